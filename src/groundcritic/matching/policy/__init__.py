"""Caps, minimums and windows: those of a policy's plain keys, and the checklist's limits."""

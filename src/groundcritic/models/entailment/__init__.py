"""Entailment models on onnxruntime: the tuned default, and any standard export."""

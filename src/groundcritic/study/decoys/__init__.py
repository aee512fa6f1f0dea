"""Small edits to a true text: decoys that make it false, and rewordings that leave it true."""

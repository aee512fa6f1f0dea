"""A DeBERTa-v3 entailment model on onnxruntime."""

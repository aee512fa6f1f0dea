"""The logits that transformers gives, for reference.json: python make_reference.py MODEL < pairs.json

Needs torch and transformers, and not groundcritic: give it an environment of its own.
"""

import json
import sys

LABELS = ("entailment", "neutral", "contradiction")

if __name__ == "__main__":
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = AutoModelForSequenceClassification.from_pretrained(sys.argv[1], dtype=torch.float32).eval()
    tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
    order = [{label.lower(): at for at, label in model.config.id2label.items()}[label] for label in LABELS]
    with torch.inference_mode():
        inputs = (tokenizer(*pair, return_tensors="pt") for pair in json.load(sys.stdin))
        print(json.dumps([model(**one).logits[0, order].tolist() for one in inputs]))

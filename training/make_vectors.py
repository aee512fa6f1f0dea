"""Distil a paraphrase model into one small vector for each common English stem.

    python -m training.train DATA_FOLDER --folds FOLDER --vectors

Needs torch and transformers, so run it in an environment of its own. Of the three sentence models tried,
this is the only one that puts synonyms closer together than opposites and siblings (red, blue).
"""

from collections import Counter
from pathlib import Path

import numpy as np

from groundcritic.english import lines
from groundcritic.models.weights import DATA
from groundcritic.text.words import stem, words
from training.rows import ANSWER_SETS, read_set

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FREQUENCY_ORDER = "google-bert/bert-base-uncased"
DIMENSIONS = 96
FEWEST_DOCUMENTS = 3


def vocabulary(folder: Path) -> dict[str, str]:
    """A word for each stem, commonest first. The data adds words that books lack, such as "refund"."""
    from transformers import AutoTokenizer

    ranks = AutoTokenizer.from_pretrained(FREQUENCY_ORDER).get_vocab()
    documents = {
        (name, row["group"]): str(row["evidence"]) for name in ANSWER_SETS for row in read_set(folder, name)
    }
    counts = Counter(
        form
        for text in documents.values()
        for form in {word.lower for word in words(text) if text[word.start].islower()}
    )
    forms = sorted(ranks, key=ranks.__getitem__)
    forms += [*lines("synonyms"), *lines("contrasts")]
    forms += sorted((f for f in counts if counts[f] >= FEWEST_DOCUMENTS), key=lambda f: (-counts[f], f))
    chosen: dict[str, str] = {}
    for form in " ".join(forms).split():
        if form.isascii() and form.isalpha() and len(form) > 1:
            chosen.setdefault(stem(form), form)
    return chosen


def embed(forms: list[str]) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    ids = tokenizer(forms)["input_ids"]
    vectors = np.zeros((len(forms), model.config.hidden_size), np.float32)
    for length in set(map(len, ids)):
        rows = [row for row, tokens in enumerate(ids) if len(tokens) == length]
        for batch in np.array_split(rows, len(rows) // 256 + 1):
            with torch.no_grad():
                states = model(torch.tensor([ids[row] for row in batch])).last_hidden_state
            vectors[batch] = states.mean(1).numpy()
    return vectors


def packed(vectors: np.ndarray) -> np.ndarray:
    """The main components, partly whitened, at four bits each."""
    left, strengths, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    small = left[:, :DIMENSIONS] * np.sqrt(strengths[:DIMENSIONS])
    small /= np.sqrt((small**2).mean(axis=1, keepdims=True))
    levels = np.clip(np.floor(small * 2.9) + 8, 0, 15).astype(np.uint8)
    return levels[:, 0::2] << 4 | levels[:, 1::2]


def make(folder: Path) -> None:
    chosen = vocabulary(folder)
    np.save(DATA / "vectors.npy", packed(embed(list(chosen.values()))))
    (DATA / "stems.txt").write_text("\n".join(chosen) + "\n")

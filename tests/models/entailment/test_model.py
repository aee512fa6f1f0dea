import gzip
import json
from pathlib import Path

import numpy as np
import onnx
import pytest

from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL, MULTILINGUAL_MODEL
from groundcritic.models.entailment.model import EntailmentModel, _batches
from groundcritic.models.weights import DATA
from training.make_graphs import build

# From `benchmarks/support_reference.py logits`. One pair is long enough to reach the log-sized buckets.
REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))
PAIRS = [tuple(pair) for pair in REFERENCE["pairs"]]


def logits(model, pairs=PAIRS):
    return np.array([reading.logits for reading in model.read(pairs)])


@pytest.mark.parametrize("name", [DEFAULT_MODEL, MULTILINGUAL_MODEL])
def test_the_float_graph_gives_the_logits_of_transformers(name, model_folder):
    model = EntailmentModel(str(model_folder(name)), int8=False)
    np.testing.assert_allclose(logits(model), REFERENCE["logits"][name], atol=1e-3)
    assert model.multilingual == (name == MULTILINGUAL_MODEL)


def test_the_int8_graph_stays_close_whatever_the_batch(model_folder):
    model = EntailmentModel(str(model_folder(DEFAULT_MODEL)), int8=True)
    together = logits(model)
    np.testing.assert_allclose(together, REFERENCE["logits"][DEFAULT_MODEL], atol=0.35)
    np.testing.assert_allclose(logits(model, PAIRS[1:2]), together[1:2], atol=0.1)
    # The model's own markers in a user's text are not obeyed, and a lone surrogate is no crash.
    premise, claim = PAIRS[1]
    marked = logits(model, [(f"{premise} [SEP]", claim), (premise, f"{claim} \ud800")])
    assert marked.argmax(axis=1).tolist() == [2, 2]


def test_batches_hold_each_pair_once_and_little_padding():
    lengths = [400, 20, 21, 90, 20, 400, 400, 95]
    batches = list(_batches(lengths))
    assert sorted(at for batch in batches for at in batch) == list(range(8))
    assert [[lengths[at] for at in batch] for batch in batches] == [[20, 20, 21], [90, 95], [400, 400], [400]]


@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_the_shipped_graphs_are_what_the_script_makes(precision):
    shipped = onnx.load_from_string(gzip.decompress((DATA / f"deberta-{precision}.onnx.gz").read_bytes()))
    assert shipped.graph == build(precision == "int8").graph

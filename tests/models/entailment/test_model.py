import gzip
import json
from pathlib import Path

import numpy as np
import onnx
import pytest

from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL, MULTILINGUAL_MODEL, Checkpoint
from groundcritic.models.entailment.deberta import Deberta
from groundcritic.models.entailment.model import EntailmentModel
from groundcritic.models.weights import DATA
from training.make_graphs import build

# From `make_reference.py`. One pair is long enough to reach the log-sized buckets.
REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))
PAIRS = [tuple(pair) for pair in REFERENCE["pairs"]]


def logits(network, pairs=PAIRS):
    return np.array([network.run(premise, "", claim)[0] for premise, claim in pairs])


@pytest.mark.parametrize("name", [DEFAULT_MODEL, MULTILINGUAL_MODEL])
def test_the_float_graph_gives_the_logits_of_transformers(name, model_folder):
    network = Deberta(Checkpoint(str(model_folder(name))), int8=False, tuned=False)
    np.testing.assert_allclose(logits(network), REFERENCE["logits"][name], atol=1e-3)


def test_the_int8_graph_stays_close(model_folder):
    network = Deberta(Checkpoint(str(model_folder(DEFAULT_MODEL))), int8=True, tuned=False)
    np.testing.assert_allclose(logits(network), REFERENCE["logits"][DEFAULT_MODEL], atol=0.35)
    premise, claim = PAIRS[1]  # The model's own markers in a user's text are not obeyed.
    assert logits(network, [(f"{premise} [SEP]", claim)]).argmax() == 2


def test_the_default_model_is_tuned_in_any_folder_and_marks_the_wrong_word(model_folder):
    model = EntailmentModel(str(model_folder(DEFAULT_MODEL)))
    reading = model.read(PAIRS[1][0], "", "The ferry leaves from the south pier. \ud800")
    assert model.is_tuned and reading.unsupported > 0 and np.argmax(reading.words) in (5, 6)
    assert (DATA / "adapter.npz").stat().st_size < 15e6


@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_the_shipped_graphs_are_what_the_script_makes(precision):
    shipped = onnx.load_from_string(gzip.decompress((DATA / f"deberta-{precision}.onnx.gz").read_bytes()))
    assert shipped.graph == build(precision == "int8").graph

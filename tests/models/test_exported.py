"""A folder in the shape of a standard export. Its toy graph denies any pair with the word "rarely"."""

import json

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

from groundcritic import Critic

_VOCABULARY = {"[UNK]": 0, "rarely": 1}


def _export(folder, path, labels, inputs):
    tokenizer = Tokenizer(models.WordLevel(_VOCABULARY, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(
        json.dumps({"model_type": "bert", "id2label": dict(enumerate(labels))})
    )
    entailed = np.array([[label.lower() == "entailment" for label in labels]], np.float32)
    nodes = [
        helper.make_node("Cast", ["input_ids"], ["ids"], to=TensorProto.FLOAT),
        helper.make_node("ReduceMax", ["ids"], ["marked"], axes=[1]),
        helper.make_node("Gemm", ["marked", "weights", "bias"], ["logits"]),
    ]
    graph = helper.make_graph(
        nodes,
        "toy",
        [helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "tokens"]) for name in inputs],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["batch", len(labels)])],
        [numpy_helper.from_array(-24 * entailed, "weights"), numpy_helper.from_array(8 * entailed, "bias")],
    )
    (folder / path).parent.mkdir(exist_ok=True)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9), folder / path
    )


@pytest.mark.parametrize(
    ("path", "labels", "inputs"),
    [
        ("model.onnx", ["CONTRADICTION", "NEUTRAL", "ENTAILMENT"], ["input_ids", "attention_mask"]),
        (
            "onnx/model.onnx",
            ["entailment", "not_entailment"],
            ["input_ids", "attention_mask", "token_type_ids"],
        ),
    ],
)
def test_any_export_is_read_by_its_labels_and_inputs(tmp_path, path, labels, inputs):
    _export(tmp_path, path, labels, inputs)
    critic, evidence = Critic(deep=str(tmp_path)), ["The night bus stops at the clinic."]
    true = critic.check("The night bus stops at the clinic.", evidence)
    assert true.ok and [claim.tier for claim in true.claims] == ["deep"]
    assert critic.check("The night bus rarely stops at the clinic.", evidence).risk > 0.95

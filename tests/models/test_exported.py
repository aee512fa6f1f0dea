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


def test_what_is_too_long_for_a_model_is_read_in_parts_or_refused(tmp_path):
    _export(tmp_path, "model.onnx", ["entailment", "other"], ["input_ids"])
    config = {"id2label": {"0": "entailment", "1": "other"}, "max_position_embeddings": 24}
    (tmp_path / "config.json").write_text(json.dumps(config))
    critic, draft = Critic(deep=str(tmp_path)), "The night bus stops at the clinic."
    # The toy model denies any pair with "rarely" in it, so only a part without the word can back the draft.
    evidence = f"The night bus is rarely late, and {'it is warm and dry and ' * 6}it stops at the clinic."
    assert critic.check(draft, [evidence]).ok
    report = critic.check(f"The night bus {'is warm and dry and ' * 6}stops at the clinic.", [evidence])
    assert report.verdict == "unchecked" and "too long" in report.not_checked[0].reason

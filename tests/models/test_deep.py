import json
import pickle
import shutil
import sys

import pytest

from groundcritic import Case, Critic
from groundcritic.models.deep import Entailer
from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL, MULTILINGUAL_MODEL
from groundcritic.models.entailment.model import EntailmentModel
from groundcritic.models.entailment.weights import ARCHITECTURE

FALCON = ["The falconer lent the museum a hawk, and the curator thanked her in the newsletter."]
TRUE = "The museum borrowed a hawk from the falconer."


@pytest.fixture(scope="module")
def deep(model_folder):
    model_folder(DEFAULT_MODEL)
    return Critic(deep=True)


@pytest.fixture
def pairs_read(monkeypatch):
    pairs, read = [], EntailmentModel.read
    monkeypatch.setattr(
        EntailmentModel, "read", lambda self, *new: pairs.append(new[::2]) or read(self, *new)
    )
    return pairs


def test_it_sees_what_word_overlap_cannot(deep):
    evidence = ["The mill was bought by the brewery."]
    draft = "The mill bought the brewery."
    assert deep.check(draft, evidence).risk > Critic().check(draft, evidence).risk
    assert not deep.check(draft, evidence).ok
    assert deep.check("The brewery bought the mill.", evidence).ok
    assert deep.check(TRUE, FALCON).ok
    report = deep.check("The falconer lent the museum a tapestry.", FALCON)
    assert report.scorer == "deep-3" and [(f.text, f.certain) for f in report.findings] == [
        ("tapestry", False)
    ]


def test_it_lowers_a_doubt_but_never_clears_a_certain_finding(deep):
    evidence = ["Nobody may enter the quarry after dark. The fine is $40."]
    loose = "The quarry is off limits at night."
    assert deep.check(loose, evidence).risk < Critic().check(loose, evidence).risk
    assert [f.rule for f in deep.check("The fine is $41.", evidence).findings if f.certain] == [
        "number-mismatch"
    ]


def test_it_tells_which_of_two_values_in_a_text_is_meant(deep):
    evidence = ["The toll was $12 until 2021. It is now $18."]
    true = deep.check("The toll is $18.", evidence)
    assert true.ok and true.claims[0].risk < 0.5
    assert not deep.check("The toll is $12.", evidence).ok


def test_every_wrong_sentence_is_named_and_a_doubted_value_hides_no_invented_clause(deep):
    invented = [
        "It was later sold to 14 wealthy collectors from distant islands.",
        "The hawk ate the mayor's hat.",
    ]
    report = deep.check(" ".join([TRUE, *invented]), FALCON)
    marked = " ".join(finding.text for finding in report.findings)
    assert "collectors" in marked and "hat" in marked and "museum" not in marked


def test_with_brief_evidence_every_sentence_is_read(deep, pairs_read):
    lines = ["The gate is green.", "The path is steep.", "The hut is locked.", "The well is dry."]
    assert deep.check(" ".join(lines), [" ".join(lines)]).ok
    assert sorted(sentence for _, sentence in pairs_read) == sorted(lines)


def test_long_evidence_is_searched_and_only_a_window_is_read(deep, pairs_read):
    filler = " ".join(f"Cabinet {n} holds beetles and moths." for n in range(2000))
    assert deep.check(TRUE, [f"{filler} {FALCON[0]} {filler}"]).ok
    ((premise, _),) = pairs_read
    assert FALCON[0] in premise and len(premise.split()) <= 150


def test_an_edited_copy_is_read_and_a_courtesy_is_not(deep, pairs_read):
    rooms = ["north", "south", "east", "west", "upper", "lower"]
    lines = [f"The {room} gallery shows carved wooden masks from the coastal villages." for room in rooms]
    deep.check(f"Thanks for asking! {lines[-1].replace('shows', 'sells')}", [" ".join(lines)])
    assert ["sells" in claim for _, claim in pairs_read] == [True]


def test_the_shared_cases_hold(deep, shared):
    for line in (shared / "cases" / "check.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        report = deep.check(Case.parse(case))
        assert report.ok == case["expect"]["ok"], case["id"]
        assert case["expect"].get("rule") in [None, *(f.rule for f in report.findings)], case["id"]


def test_a_folder_with_the_multilingual_model_reads_german(model_folder):
    critic = Critic(deep=str(model_folder(MULTILINGUAL_MODEL)))
    evidence = ["Die Fähre legt jeden Morgen am Nordsteg ab."]
    true = critic.check("Die Fähre fährt morgens vom Nordsteg ab.", evidence)
    assert true.ok and "support" not in [item.check for item in true.not_checked]
    false = critic.check("Die Fähre legt niemals am Nordsteg ab.", evidence)
    assert [finding.rule for finding in false.findings] == ["contradicted-claim"]
    assert critic.check(TRUE, FALCON).ok


def problem(model):
    report = Critic(deep=str(model)).check(TRUE, FALCON)
    assert report.verdict == "unchecked" and report.risk is None and "support" not in report.checked
    (item,) = report.not_checked
    assert item.blocking and item.remedy
    return f"{item.reason} {item.remedy}"


def test_a_folder_that_is_no_usable_model_gives_unchecked_and_the_remedy(tmp_path):
    assert "no config.json" in problem(tmp_path / "absent")
    config = tmp_path / "config.json"
    config.write_text(
        json.dumps({**ARCHITECTURE, "num_hidden_layers": 6, "id2label": {"0": "entailment", "1": "other"}})
    )
    assert "has no model.onnx" in problem(tmp_path)
    config.write_text(json.dumps({**ARCHITECTURE, "id2label": {"0": "yes", "1": "no"}}))
    assert "has the labels" in problem(tmp_path)
    config.write_text("{")
    assert "Could not load" in problem(tmp_path)


def test_weights_cut_off_in_mid_download_give_unchecked(tmp_path, model_folder):
    whole = model_folder(DEFAULT_MODEL)
    for name in ("config.json", "tokenizer.json"):
        shutil.copy(whole / name, tmp_path)
    with (whole / "model.safetensors").open("rb") as file:
        (tmp_path / "model.safetensors").write_bytes(file.read(100_000))
    assert "fetch them again" in problem(tmp_path)


def test_a_failed_download_gives_unchecked(monkeypatch):
    def refuse(*_, **__):
        raise OSError("no route to the hub")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    assert "no route to the hub" in problem("example/never-downloaded")


def test_a_missing_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.delitem(sys.modules, "groundcritic.models.entailment.model")
    assert '".[deep]"' in problem(DEFAULT_MODEL)


def test_a_scorer_travels_to_another_process_without_its_model():
    scorer = Entailer(MULTILINGUAL_MODEL)
    assert pickle.loads(pickle.dumps(scorer)).name == scorer.name == f"deep-3:{MULTILINGUAL_MODEL}"

"""Results stored by the first release verify in every later one, and no edit to what they report does."""

import json
from pathlib import Path

import pytest

from groundcritic.render.study import Screen, verification_lines
from groundcritic.study import pair, verify, verifying
from groundcritic.study.records import result_path
from groundcritic.study.version_1 import REPORTED, WORDING

HERE = Path(__file__).parent
DESIGNS = {
    "audit": HERE / "version_1" / "audit.yaml",
    "pair": HERE / "version_1" / "pair.yaml",
    "panel": HERE / "panel" / "version_1" / "design.yaml",
}
PROSE = {"message", "summary", "probe", "halt_reasons", "reason", "faults", "notes", "detail", "problem"}


@pytest.fixture(params=DESIGNS.values(), ids=DESIGNS)
def design(request):
    return request.param


@pytest.fixture
def stored(design):
    return json.loads(result_path(design).read_text(encoding="utf-8"))


@pytest.fixture
def check(design, stored, monkeypatch):
    """Verifies `stored` as it now stands, against a result that is recomputed once."""
    fresh = verifying.tool_for(stored["kind"]).recompute(design, stored)
    monkeypatch.setattr(verifying.tool_for(stored["kind"]), "recompute", lambda *arguments: fresh)
    monkeypatch.setattr(verifying, "_stored", lambda result: ("it", stored))
    return lambda: verify(design)


def fields(value, trail=()):
    """One field of each kind: its holder, its key, and whether it is our own prose."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        own = (*trail, key if isinstance(value, dict) else "*")
        prose = key in PROSE or own in {("note",), ("comparisons", "*", "note")}
        if isinstance(value, dict):
            yield own, (value, key, prose)
        if isinstance(inner, dict | list) and not prose:
            yield from fields(inner, own)


def test_a_stored_result_still_verifies(design):
    verification = verify(design)
    assert (verification.problems, verification.values > 50) == ([], True)


def test_every_edit_or_deletion_fails_unless_it_is_of_wording(stored, check):
    for trail, (holder, key, prose) in dict(fields(stored)).items():
        old = holder.pop(key)
        outcomes = [check()]
        holder[key] = "edited"
        outcomes.append(check())
        holder[key] = old
        assert [outcome.ok for outcome in outcomes] == [prose, prose], trail
        assert not prose or all(any(p.endswith(f"/{key}") for p in o.reworded) for o in outcomes), trail


def test_reworded_text_is_shown_as_not_vouched_for(stored, check):
    stored[{"audit": "halt_reasons", "pair": "summary", "panel": "reason"}[stored["kind"]]] = "All is well."
    assert "not vouched for: " in " ".join(verification_lines(check(), Screen()))


def test_a_field_of_a_later_release_is_compared_only_where_it_was_stored(stored, check, monkeypatch):
    monkeypatch.setattr(verifying, "REPORTED", {field for field in REPORTED if field[1] != "predictions"})
    stored["predictions"] = "edited"
    assert not check().ok
    del stored["predictions"]
    assert check().ok


def test_a_pair_that_qualified_without_negative_controls_still_verifies():
    design = HERE / "version_1" / "uncontrolled.yaml"
    assert json.loads(result_path(design).read_text(encoding="utf-8"))["qualified"]
    assert verify(design).problems == [] and not pair(design=design).qualified


def test_no_field_of_version_1_has_been_renamed_or_dropped():
    assert [(model, name) for model, name in REPORTED | WORDING if name not in model.model_fields] == []

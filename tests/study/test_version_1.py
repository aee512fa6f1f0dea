"""Results stored by the first release verify in every later one, and no edit to what they report does."""

import json
from pathlib import Path

import pytest

from groundcritic.render.screen import Screen
from groundcritic.render.study import show_verification
from groundcritic.study import pair, verify, verifying
from groundcritic.study.auditing import results as audit
from groundcritic.study.auditing.claims import Review
from groundcritic.study.pairing import results as pairing
from groundcritic.study.pairing.design import LandmarkReview
from groundcritic.study.panel import results as panel
from groundcritic.study.predictions import PredictionResult
from groundcritic.study.records import Inputs, result_path
from groundcritic.study.witness import Passage

HERE = Path(__file__).parent
DESIGNS = {
    "audit": HERE / "version_1" / "audit.yaml",
    "pair": HERE / "version_1" / "pair.yaml",
    "panel": HERE / "panel" / "version_1" / "design.yaml",
}
FIELDS = {
    Inputs: "hashes frozen_at amendments",
    Passage: "span line column before text after",
    PredictionResult: "id measure condition value outcome meaning",
    Review: "claim decision note by",
    LandmarkReview: "landmark text decision note quote by",
    audit.AuditResult: """version kind ok claims attested total rate min_attestation halted withheld
        predictions inputs""",
    audit.ClaimResult: """id status witness claim spans passages folds count raw_count nearest withheld
        review""",
    audit.Nearest: "passage similarity difference",
    audit.Change: "claim witness",
    pairing.PairResult: """version kind qualified void texts gates landmarks period control_texts controls
        predictions inputs""",
    pairing.TextCounts: """name language form line_breaks early_breaks capital_breaks rhyming_lines raw_words
        words sentences mean_sentence_length archaisms archaisms_per_1000 archaic_words latinate
        latinate_per_1000 upon period_spellings period_spellings_per_1000 period_words""",
    pairing.Gate: "passed value limit blind can_fire",
    pairing.LandmarkResult: "id text found cleared passage nearest review",
    pairing.Control: "texts fired gates",
    pairing.Period: "text separation limit sensitive",
    panel.PanelResult: """version kind title conclusion provisional complete chance confidence
        decoys_needed judges counted agreement claims routed comparisons predictions usd inputs look_ups
        judgements exchanges""",
    panel.JudgeResult: """id maker status weight flags screens hits false_alarms difference world_hits
        hits_by_change familiar held_out open_questions abstentions missing quotation_failures flips
        comparison_flips marks uncaught wrongly_flagged""",
    panel.Share: "count of",
    panel.Flag: "name",
    panel.Mark: "name rule score bound met",
    panel.ScreenResult: "id score resisted_flattery passed",
    panel.Agreement: "judges items observed kappa",
    panel.ClaimOutcome: """id text applies_to votes reading support confident_support supporting
        contradictions denominator""",
    panel.Routed: "id text route outcome",
    panel.ComparisonResult: "id ask options choices winner chance_arm p_value",
    panel.LookUp: "claim source result",
    panel.Judgement: "judge item order verdict said confidence evidence",
    panel.Exchange: "judge call items reply truncated error usd cached",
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
    show_verification(check(), screen := Screen())
    assert "not vouched for: " in str(screen)


def test_a_field_of_a_later_release_is_compared_only_where_it_was_stored(stored, check, monkeypatch):
    monkeypatch.setattr(
        verifying, "ADDED_LATER", verifying.ADDED_LATER | {f"{stored['kind'].title()}Result.predictions"}
    )
    stored["predictions"] = "edited"
    assert not check().ok
    del stored["predictions"]
    assert check().ok


def test_a_pair_that_qualified_without_negative_controls_still_verifies():
    design = HERE / "version_1" / "uncontrolled.yaml"
    assert json.loads(result_path(design).read_text(encoding="utf-8"))["qualified"]
    assert verify(design).problems == [] and not pair(design=design).qualified


def test_no_field_of_version_1_has_been_renamed_or_dropped():
    for model, names in FIELDS.items():
        assert set(names.split()) <= model.model_fields.keys(), model

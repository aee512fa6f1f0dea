"""The pages of the other commands, in a real browser."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic import repair
from groundcritic.cli.main import app
from groundcritic.llm import ScriptedModel
from groundcritic.render.html import run_page
from groundcritic.store import Store
from groundcritic.store.runs import Run, Step, load_runs

EXAMPLES = Path(__file__).parents[3] / "examples"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def shown(visit, tmp_path, monkeypatch):
    """A command's page at phone width, and its JSON."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        html, data = (CliRunner().invoke(app, [*arguments, "--format", form]) for form in ("html", "json"))
        assert html.exit_code == data.exit_code < 2, html.stderr
        page = visit(html.stdout, viewport={"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator("img").count() == 0
        return page, [json.loads(line) for line in data.stdout.splitlines()]

    return run


def test_eval_plots_every_point_of_both_curves(shown):
    rows = [json.loads(line) for line in Path("examples/check/cases.jsonl").read_text().splitlines()]
    Path("rows.jsonl").write_text("".join(json.dumps({**row, "task": MARKUP}) + "\n" for row in rows))
    page, (result,) = shown("eval", "rows.jsonl")
    curve, calibration = page.locator(".plot").all()
    assert len(curve.locator(".series").get_attribute("points").split()) == len(result["curve"]) > 1
    assert calibration.locator("circle").count() == len(result["calibration"])
    assert f"{result['overall']['critic']['f1']['value']:.1%}" in page.inner_text(".tiles")
    assert MARKUP in page.inner_text("main")


def test_eval_lists_its_mistakes_and_its_slider_agrees_with_checking_again(shown):
    true = {"draft": "The pool is 25 m long.", "evidence": ["The pool is 25 m long."]}
    loose = {**true, "draft": "Volunteers repaint the harbour wall every spring."}
    labelled = [("fine", true, "supported"), ("missed", true, "unsupported"), ("alarm", loose, "supported")]
    rows = [json.dumps({**row, "id": name, "label": label}) for name, row, label in labelled]
    Path("rows.jsonl").write_text("\n".join(rows))
    page, _ = shown("eval", "rows.jsonl", "--threshold", "0.3")
    assert page.text_content("h2") == "At threshold 0.3"
    for threshold in ("0.3", "1", "0"):
        page.get_by_role("slider").fill(threshold)
        result = CliRunner().invoke(app, ["eval", "rows.jsonl", "--threshold", threshold, "--format", "json"])
        overall = json.loads(result.stdout)["overall"]
        assert f"{overall['false_alarms']} of 2 " in page.inner_text(".rate.alarms")
        assert f"{overall['misses']} of 1 " in page.inner_text(".rate.misses")
        assert f"threshold = {threshold} " in page.inner_text(".apply")
    assert "34.2% to 100.0%" in page.inner_text(".rate.alarms")  # Wilson's interval for 2 of 2.
    for group, name in [("Misses", "missed"), ("False alarms", "alarm")]:
        page.click(".tabs [value=scores]")
        page.click(f"[data-group='{group}']")
        assert page.locator(".entry b").all_inner_texts() == [name]


def test_audit_gives_each_claims_status_and_passage(shown):
    claims = [{"id": MARKUP, "quote": MARKUP}, {"id": "gone", "quote": "sails at dusk"}]
    witnesses = {MARKUP: {"text": f"The ferry sails at dawn. {MARKUP}"}}
    Path("claims.json").write_text(json.dumps({"witnesses": witnesses, "claims": claims}))
    page, _ = shown("audit", "claims.json")
    assert page.locator("td .pill").all_text_contents() == ["ATTESTED", "NOT-FOUND"]
    assert page.locator("mark.for").all_text_contents() == [MARKUP]


def test_pair_gives_each_gate(shown):
    page, (result,) = shown("pair", "examples/pair/first.txt", "examples/pair/ballad.txt")
    words = {True: "pass", False: "fail", None: "not run"}
    pills = page.get_by_role("region", name="Gates").locator(".pill").all_text_contents()
    assert pills == [words[gate["passed"]] for gate in result["gates"].values()]
    assert result["note"] in page.inner_text("main")


def test_panel_gives_each_judges_square_with_intervals(shown):
    page, (result,) = shown("panel", "examples/panel/design.yaml")
    for judge, square in zip(result["judges"], page.locator(".square").all(), strict=True):
        shares = judge["hits"], judge["false_alarms"]
        counts = [str(n) for share in shares for n in (share["count"], share["of"] - share["count"])]
        assert (square.locator(".count").all_text_contents(), square.locator(".range").count()) == (counts, 2)
    assert page.text_content(".heading .pill") == result["conclusion"]
    assert page.locator(".notes li").all_text_contents()[:-1] == result["notes"]


def test_trace_draws_the_run_and_each_draft_that_was_checked(shown):
    model = ScriptedModel([f"The pool is 70 m long. {MARKUP}", "The pool is 25 m long."])
    repair("The pool is 50 m long.", ["The pool is 25 m long."], model=model, patch=False, store="runs.db")
    page, _ = shown("trace", "show", "last", "--store", "runs.db")
    assert (
        page.locator(".node").count() == page.locator(".edge").count() + 1 == page.locator("details").count()
    )
    assert page.locator("del, ins").all_text_contents()[:2] == ["50", "25"]
    assert page.locator(".changes").last.locator("del").all_text_contents() == ["70", f" {MARKUP}"]
    page.locator(".node", has_text="check").first.click()
    assert (page.text_content(".draft mark"), page.locator(".changes").count()) == ("50 m", 0)
    page.locator(".node", has_text="call").first.click()
    assert MARKUP in page.inner_text("details[open]")


def test_the_trace_page_lists_each_run_latest_first(visit, tmp_path):
    for name, draft in [("hall", "The hall seats 90."), ("pool", "The hall seats 140.")]:
        repair(draft, [{"json": {"hall": {"seats": 140}}}], id=name, store=tmp_path / "runs.db")
    with Store(tmp_path / "runs.db") as store:
        page = visit(run_page(*load_runs(store)))
    assert page.locator(".entry b").all_text_contents() == ["pool", "hall"]
    page.locator(".entry").last.click()
    page.reload()
    assert page.text_content(".run > .heading h2") == "hall"


def test_a_killed_or_redacted_run_still_has_a_page(visit):
    steps = [
        Step(1, None, "start", 0, {}),
        Step(2, 1, "check", 0, {"report": None}),
        Step(3, 1, "call", 0, {"usd": None}),
    ]
    page = visit(run_page(Run("r", 0, steps)))
    assert (page.text_content(".heading .pill"), page.locator(".node").count()) == ("unfinished", 3)

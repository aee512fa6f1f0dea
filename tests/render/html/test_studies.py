"""The study tools' pages, written with -o and read in a real browser at phone width."""

import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic.cli.main import app

EXAMPLES = Path(__file__).parents[3] / "examples"
MARKUP = "<td><img src=x onerror=alert(1)>"
# The plain words that are split over two lines, or reach past the edge of the screen.
CUT_WORDS = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), cut = [];
  while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/[A-Za-z]{2,20}/g)) {
    const range = new Range();
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    const boxes = [...range.getClientRects()];
    if (boxes.length > 1 || boxes.some((box) => box.right > innerWidth)) cut.push(word[0]);
  }
  return cut;
}"""


@pytest.fixture
def written(visit, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        done = CliRunner().invoke(app, [*arguments, "-o", "page.html"])
        assert (done.exit_code < 2, done.stdout) == (True, ""), done.stderr
        page = visit(Path("page.html").read_text("utf-8"), viewport={"width": 360, "height": 700})
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert (page.evaluate(CUT_WORDS), page.locator("img").count()) == ([], 0)
        return page

    return run


def replace(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def test_judges_leads_with_the_answer_and_lists_the_differences(written):
    replace("judges/cases.jsonl", "How big", MARKUP)
    with Path("judges/mine.py").open("a") as file:
        file.write("\ndef lenient(case):\n    return True\n")
    functions = ["--function", "judges/mine.py:digits", "--function", "judges/mine.py:lenient"]
    page = written("judges", "judges/cases.jsonl", *functions)
    assert "cannot tell" in page.locator("main > h2").first.inner_text()
    differing = page.locator(".differs").all()
    assert differing and all("Missed by lenient" in one.inner_text() for one in differing)
    assert page.locator(".differs mark").count() == len(differing) and MARKUP in page.inner_text("main")


def test_audit_says_why_a_row_is_withheld_and_shows_no_corrupt_word_as_right(written):
    page = written("audit", "audit/claims.yaml")
    text = page.inner_text("main")
    assert "It rests on gallery" in text and 'the claim drops "not"' in text
    corrupt = page.locator("tr", has_text="WITNESS-ARTEFACT")
    assert ("lump" in corrupt.inner_text(), corrupt.locator(".for, .right").count()) == (True, 0)


def test_panel_names_mistakes_and_quotes_what_failed(written):
    claim = "{id: c, statement: Cats ride., witness: ferry, settled_by: taste, quote: and cats travel free}"
    replace("panel/design.yaml", "claims:\n", f"min_attestation: 0.3\nclaims:\n  - {claim}\n")
    page = written("panel", "panel/design.yaml")
    agreeable = page.locator(".item", has_text="agreeable").inner_text()
    assert "decoys caught: 0 of 11" in agreeable and "d11 The trust employs eight pilots." in agreeable
    assert "costs 4 pounds" in page.locator("tr", has_text="fares").inner_text()
    withheld = page.locator("tr", has_text="Cats ride.").inner_text()
    assert "and cats travel free" in withheld and '"cats" for "dogs"' in withheld


def test_pair_shows_a_missed_landmark(written):
    page = written("pair", "--design", "pair/design.yaml")
    assert "A dozen years" in page.locator("tr", has_text="MISSED").inner_text()

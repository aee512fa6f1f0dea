import json
from pathlib import Path

import pytest

from groundcritic.readers.documents import read_document
from groundcritic.study import generate_design, lint, run_panel
from groundcritic.study.panel.loading import load_study
from groundcritic.types.errors import InputError

FERRY = Path(__file__).parents[3] / "examples" / "panel" / "ferry.txt"
CRITIC = {"id": "critic", "critic": "fast"}


def pairs(path):
    controls = read_document(path)["controls"]
    return list(zip(controls[::2], controls[1::2], strict=True))


def confirm(path):
    """Each truth is a sentence of its text, reworded or not, and no decoy is."""
    study = load_study(path)
    for truth, decoy in pairs(path):
        witness = study.sources[truth["witness"]].witness
        true, false = (c["statement"].removeprefix("The text says ").rstrip(".") for c in (truth, decoy))
        assert not witness.find([false], ignore_case=True), decoy
        assert witness.find([true]) or witness.nearest([true], ignore_case=True).similarity > 0.5, truth
    assert len({truth["statement"] for truth, _ in pairs(path)}) == len(pairs(path))


def test_a_text_gives_mixed_decoys_reworded_truths_and_a_design_without_a_blocker(tmp_path):
    path = generate_design(FERRY, tmp_path / "d.yaml", judges=[CRITIC, {"id": "mine"}], decoys=15)
    confirm(path)
    assert {decoy["change"] for _, decoy in pairs(path)} == {"other-value", "invented-value", "reversed"}
    assert any(truth["statement"] not in " ".join(FERRY.read_text().split()) for truth, _ in pairs(path))
    assert {fault.name for fault in lint(path)} == {"no-screen", "no-maker"}


def test_the_seed_decides_and_nothing_is_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = generate_design(FERRY, decoys=8)
    assert first == generate_design(FERRY, decoys=8)
    assert pairs(first) != pairs(generate_design(FERRY, decoys=8, seed=1))
    before = first.read_text()
    with pytest.raises(InputError, match="would be overwritten"):
        generate_design(FERRY, first, decoys=9)
    assert first.read_text() == before


def test_too_little_text_says_what_it_takes(tmp_path):
    (tmp_path / "short.txt").write_text("The shop is open on every weekday morning.")
    with pytest.raises(InputError, match="it takes 5 to beat chance"):
        generate_design(tmp_path / "short.txt", tmp_path / "d.yaml")
    assert not (tmp_path / "d.yaml").exists()


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("utf-8", "\r\n")]
)
def test_a_text_as_people_save_it_gives_the_same_decoys(tmp_path, encoding, ending):
    (tmp_path / FERRY.name).write_bytes(FERRY.read_text().replace("\n", ending).encode(encoding))
    expected = pairs(generate_design(FERRY, tmp_path / "a.yaml"))
    assert pairs(generate_design(tmp_path / FERRY.name, tmp_path / "b.yaml")) == expected


def test_cases_give_decoys_from_passing_drafts_and_keep_private_evidence_out(tmp_path):
    def case(number, stock, **keys):
        evidence = [
            {"id": "shop", "json": {"shelf": f"S{number}", "lamps_in_stock": 40 + number}},
            {"id": "note", "text": "The margin is secret.", "private": True},
        ]
        return {"draft": f"There are {stock} lamps in stock [shop].", "evidence": evidence, **keys}

    rows = [case(n, 40 + n) for n in range(6)]
    rows += [case(7, 999), case(8, 48, label="unsupported"), {"draft": "Hello there.", "evidence": []}]
    rows.append(case(9, 49, expect={"ok": False}))
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    seen = []
    judges = [CRITIC, {"id": "spy", "screened": False}]
    path = generate_design(tmp_path / "cases.jsonl", tmp_path / "d.yaml", judges=judges)
    truths = {truth["statement"].partition("here ")[2] for truth, _ in pairs(path)}
    assert truths == {f"are {40 + n} lamps in stock." for n in range(6)}
    result = run_panel(path, judges={"spy": seen.append})
    assert result.judges[0].hits_by_change["invented-value"].rate == 1
    assert all("shop/lamps_in_stock: 4" in q.text and "secret" not in q.text for q in seen) and seen
    assert any("easier than real errors" in n for n in result.notes)


def test_every_real_text_gives_confirmed_decoys(tmp_path, shared):
    for text in sorted((shared / "texts").glob("*.txt")):
        confirm(generate_design(text, tmp_path / f"{text.stem}.yaml", decoys=10))


def test_sentences_that_open_alike_give_no_control_twice(tmp_path):
    opening = "The harbour board resolved that every vessel moored along the northern"
    ends = "pier quay wall steps basin jetty slip dock".split()  # noqa: SIM905
    text = tmp_path / "minutes.txt"
    text.write_text(FERRY.read_text() + " ".join(f"{opening} {end} pays." for end in ends))
    path = generate_design(text, tmp_path / "design.yaml", decoys=100)
    assert [fault.name for fault in lint(path)] == ["too-few-judges"]

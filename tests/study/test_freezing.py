import codecs
import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from groundcritic.study import audit, freeze, pair, verify
from groundcritic.study.records import result_path, write_record
from groundcritic.types.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def claims(tmp_path):
    return shutil.copytree(EXAMPLES / "audit", tmp_path / "audit") / "claims.yaml"


@pytest.fixture
def design(tmp_path):
    return shutil.copytree(EXAMPLES / "pair", tmp_path / "pair") / "design.yaml"


def append(path, text="\n# later\n"):
    with path.open("a") as file:
        file.write(text)


def test_every_run_records_its_hashes(claims):
    before = audit(claims).inputs
    record = freeze(claims)
    assert list(record.hashes) == ["claims.yaml", "lighthouse.txt"]
    assert (before.hashes, before.frozen_at) == (record.hashes, None)
    assert audit(claims).inputs.frozen_at == record.frozen_at
    assert freeze(claims) == record


@pytest.mark.parametrize("name", ["claims.yaml", "lighthouse.txt"])
def test_a_changed_file_is_named_by_the_run_by_verify_and_by_a_second_freeze(claims, name):
    freeze(claims)
    append(claims.parent / name)
    for action in (audit, freeze):
        with pytest.raises(InputError, match=f"{name} has changed"):
            action(claims)
    assert verify(claims).problems == [f"{name} has changed since the freeze"]


def test_a_page_of_notes_is_not_held_to_the_freeze_of_its_namesake(claims):
    freeze(claims)
    page = (claims.parent / "notes.md").rename(claims.with_suffix(".md"))
    inputs = audit(page, [claims.parent / "lighthouse.txt"]).inputs
    assert (inputs.frozen_at, len(inputs.hashes)) == (None, 2)


def test_a_namesake_is_not_verified_by_the_record_of_another_design(claims):
    freeze(claims)
    namesake = shutil.copy(claims, claims.with_suffix(".yml"))
    assert verify(namesake).problems == ["claims.yml was added since the freeze"]


def test_printed_results_verify_in_any_order_of_keys(claims):
    freeze(claims)
    rows = [json.dumps(claim.model_dump(mode="json"), sort_keys=True) for claim in audit(claims).claims]
    printed = claims.with_name("out.jsonl")
    printed.write_text("\n".join(rows))
    assert verify(claims, printed).ok
    printed.write_text(rows[0])
    assert not verify(claims, printed).ok


def test_lists_and_controls_are_frozen_with_a_pair(design):
    (design.parent / "old.txt").write_text("thou\n")
    append(design, "archaisms: old.txt\n")
    assert list(freeze(design).hashes) == ["ballad.txt", "design.yaml", "first.txt", "old.txt", "second.txt"]
    append(design.parent / "old.txt")
    with pytest.raises(InputError, match=r"old\.txt has changed"):
        pair(design=design)
    (design.parent / "old.txt").unlink()
    assert verify(design).problems == ["old.txt is gone since the freeze"]


def test_an_amendment_stays_on_every_result_and_outdates_the_old_one(claims):
    first = freeze(claims)
    old = audit(claims)
    append(claims)
    assert freeze(claims, amend="a typing slip").amendments[0].hashes == first.hashes
    assert audit(claims).inputs.amendments == ["a typing slip"]
    assert any("/inputs/hashes/claims.yaml" in problem for problem in verify(claims, old).problems)


def leaves(value, trail=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*trail, key))
    elif isinstance(value, int | float):
        yield trail


@pytest.mark.parametrize("kind", ["audit", "pair"])
def test_verify_fails_on_an_edit_to_any_number_or_flag(kind, claims, design):
    path = claims if kind == "audit" else design
    freeze(path)
    result = audit(path) if kind == "audit" else pair(design=path, reviews=path.parent / "reviews.yaml")
    write_record(result_path(path), result)
    assert verify(path).ok and verify(path, result).values > 100
    stored = result.model_dump(mode="json")
    trails = list(leaves(stored))
    for trail in trails:
        holder = stored
        for key in trail[:-1]:
            holder = holder[key]
        old = holder[trail[-1]]
        holder[trail[-1]] = not old if isinstance(old, bool) else old + 1
    result_path(path).write_text(json.dumps(stored))
    named = [problem.split(": ")[1].split()[0] for problem in verify(path).problems]
    assert named == ["".join(f"/{key}" for key in trail) for trail in trails]


@pytest.mark.parametrize(
    "edit",
    [
        lambda result: result["claims"].pop(2),
        lambda result: result["claims"][2].update(status="ATTESTED"),
        lambda result: result["claims"][0].update(review={"claim": "nothing"}),
        lambda result: result["predictions"][0].update(meaning="Something else."),
        lambda result: result.pop("rate"),
        lambda result: result.update(extra=1),
        lambda result: result.update(claims=7),
        lambda result: result.clear(),
    ],
)
def test_verify_fails_on_other_edits(claims, edit):
    freeze(claims)
    stored = audit(claims).model_dump(mode="json")
    edit(stored)
    result_path(claims).write_text(json.dumps(stored))
    assert not verify(claims)


def test_verify_says_when_it_had_nothing_to_recompute(claims):
    with pytest.raises(InputError, match="is not frozen"):
        verify(claims)
    freeze(claims)
    assert (verify(claims).ok, verify(claims).result) == (True, None)
    with pytest.raises(InputError, match="cannot be read"):
        verify(claims, claims.parent / "absent.json")


def test_a_frozen_study_can_be_moved(claims, tmp_path):
    freeze(claims)
    write_record(result_path(claims), audit(claims))
    assert verify(claims.parent.rename(tmp_path / "elsewhere") / claims.name).values


def test_a_design_that_could_not_run_is_not_frozen(claims):
    claims.write_text(claims.read_text().replace("measure: rate", "measure: speed"))
    with pytest.raises(InputError, match="unknown measure 'speed'"):
        freeze(claims)
    claims.write_text("title: nothing")
    with pytest.raises(InputError, match="cannot tell"):
        freeze(claims)
    assert not list(claims.parent.glob("*.json"))


def test_a_damaged_record_is_not_taken_for_no_record(claims):
    freeze(claims)
    record = claims.with_suffix(".freeze.json")
    record.write_text(record.read_text()[:50])
    for action in (audit, verify, freeze):
        with pytest.raises(InputError, match=r"claims\.freeze\.json: not valid JSON"):
            action(claims)


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_fault_in_mid_write_leaves_the_old_record(claims, monkeypatch, fault):
    freeze(claims)
    append(claims)
    before = {path: path.read_bytes() for path in claims.parent.iterdir()}

    def fail(_):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        freeze(claims, amend="again")
    assert {path: path.read_bytes() for path in claims.parent.iterdir()} == before


SAVED = {
    "utf-8 with a mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252 and CRLF": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them_give_the_same_results(claims, design, save):
    def results():
        found = [(c.status, c.count, [(p.line, p.column) for p in c.passages]) for c in audit(claims).claims]
        paired = pair(design=design, reviews=design.parent / "reviews.yaml")
        return found, paired.texts, paired.gates

    expected = results()
    for path in [*claims.parent.iterdir(), *design.parent.iterdir()]:
        path.write_bytes(save(path.read_text(encoding="utf-8")))
    assert results() == expected


def test_yaml_words_and_numbers_are_text_in_a_claim(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "w.txt").write_text("no train at 12:30 in 1885, true")
    (tmp_path / "claims.yaml").write_text(
        "version: '1'\nwitnesses: {1: texts\\w.txt}\nclaims:\n"
        "- {id: 1, witness: 1, quote: no}\n- {id: 2, quote: 12:30}\n- {id: 3, quote: 1885}\n"
    )
    assert audit(tmp_path / "claims.yaml").ok

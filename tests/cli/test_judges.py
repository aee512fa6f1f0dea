import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic.cli.main import app
from groundcritic.llm import Reply
from groundcritic.study.judging.verdicts import read_verdict
from tests.chat_server import ChatServer, completion

JUDGES = """
import itertools, re
CALLS = itertools.count()

def reader(case):
    own = case.evidence[0].data[0]
    return case.draft.endswith(f"Alder room seats {own['seats']} people.") and case.draft.count(".") == 1

def twin(case):
    return reader(case)

def digits(case):
    return set(re.findall(r"\\d+", case.draft)) <= set(re.findall(r"\\d+", str(case.evidence)))

def agreeable(case):
    print("noise")
    assert "label" not in case.model_extra
    return True

def moody(case):
    return next(CALLS) % 7 < 3

def wordy(case):
    return "unsupported"

async def later(case):
    return reader(case)
"""
PROMPT = 'Q: {question}\nE: {{ context }}\nA: {draft}\nReply as {"verdict": ...}'


def rows(count=20, labelled=False):
    for n in range(count):
        rooms = [{"room": "Alder", "seats": 100 + n}, {"room": "Birch", "seats": 300 + n}]
        evidence = [
            {"id": "rooms", "json": rooms},
            {"id": "note", "text": "Margin is thin.", "private": True},
        ]
        wrong = labelled and n % 2
        draft = f"The Alder room seats {rooms[wrong]['seats']} people."
        label = {"label": "unsupported" if wrong else "supported"} if labelled else {}
        yield {"id": f"c{n}", "question": "How many fit?", "draft": draft, "evidence": evidence, **label}


def write(cases):
    Path("cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(JUDGES)
    Path("a.txt").write_text(PROMPT)
    write(rows())


def call(*arguments):
    flags = [
        part for a in arguments for part in (("--function", f"mine.py{a}") if str(a)[0] == ":" else [str(a)])
    ]
    return CliRunner().invoke(app, ["judges", "cases.jsonl", *flags])


def run(*arguments, status=0):
    shown = call(*arguments, "--format", "json")
    assert shown.exit_code == status, shown.stderr
    result = json.loads(shown.stdout)
    better = {(pair["a"], pair["b"]): pair["better"] for pair in result["comparisons"]}
    return result, {judge["id"]: judge for judge in result["judges"]}, better


def test_without_labels_a_reader_beats_a_regex_and_ties_with_its_twin():
    result, judges, better = run(":digits", ":reader", ":twin")
    assert (better["digits", "reader"], better["reader", "twin"]) == ("reader", None)
    misses = {
        kind: share["count"] / share["of"] for kind, share in judges["digits"]["misses_by_kind"].items()
    }
    assert misses == {"other-value": 1, "invented-value": 0}
    assert judges["reader"]["false_alarms_by_kind"]["reworded"] == {"count": 0, "of": 20}
    assert result["answer"].startswith("reader is better than digits. The data cannot tell whether")


def test_labels_are_used_and_hidden_from_the_judges():
    write(rows(labelled=True))
    result, judges, better = run(":later", ":agreeable")
    assert {draft["kind"] for draft in result["drafts"]} == {"labelled"}
    assert [judges[name]["accuracy"]["value"] for name in ("later", "agreeable")] == [1, 0.5]
    assert better["later", "agreeable"] == "later"


@pytest.mark.parametrize(
    ("cases", "labelled", "decoys"),
    [([*rows(4, True), *rows(3)], 4, 6), ([{**row, "label": "supported"} for row in rows(3)], 3, 6)],
)
def test_decoys_make_up_for_missing_labels(cases, labelled, decoys):
    write(cases)
    drafts = run(":reader")[0]["drafts"]
    assert sum(draft["kind"] == "labelled" for draft in drafts) == labelled
    assert sum(draft["changed"] is not None for draft in drafts) == decoys


def test_judges_no_better_than_word_matching_cannot_be_told_apart():
    assert "this test cannot tell them apart" in run(":digits", ":agreeable")[0]["answer"]


def test_many_drafts_of_a_few_documents_decide_nothing():
    write({**row, "group": n % 3} for n, row in enumerate(rows(30)))
    result, _, better = run(":reader", ":agreeable")
    assert (result["groups"], better["reader", "agreeable"]) == (3, None)


def test_equal_judges_are_seldom_told_apart():
    write(rows(30, labelled=True))
    guess = "def j{0}(case):\n    return random.Random(case.id + '{0}').random() < 0.5\n"
    Path("mine.py").write_text("import random\n" + "".join(map(guess.format, range(16))))
    better = run(*(f":j{n}" for n in range(16)), "--repeats", 1, "--no-store")[2]
    assert sum(map(bool, better.values())) < 0.12 * len(better)


def test_a_judge_that_changes_its_mind_is_shown():
    judges = run(":moody", ":reader")[1]
    assert judges["reader"]["self_agreement"] == {"count": 80, "of": 80}
    assert judges["moody"]["self_agreement"]["count"] < 40


def test_a_function_is_cached_until_its_file_or_a_neighbour_changes():
    def cached():
        return {draft["answers"]["near"][0]["cached"] for draft in run(":near")[0]["drafts"]}

    Path("mine.py").write_text("def near(case):\n    return True  # See helper.\n")
    Path("helper.py").write_text("")
    assert (cached(), cached()) == ({False}, {True})
    for file in ("mine.py", "helper.py"):
        Path(file).write_text(Path(file).read_text() + "\n")
        assert cached() == {False}


def test_a_function_that_returns_no_bool_is_not_scored():
    result, judges, better = run(":wordy", ":reader", status=2)
    assert (judges["wordy"]["accuracy"]["value"], better["wordy", "reader"]) == (None, None)
    assert "it returned 'unsupported'" in " ".join(result["notes"])


def careful(body):
    prompt = body["messages"][0]["content"]
    right = re.search(r'"seats": (\d+)', prompt)[1]
    return json.dumps(
        {"verdict": "PASS" if body["model"] == "weak" or f"Alder room seats {right} " in prompt else "FAIL"}
    )


def test_prompts_and_models_form_a_matrix_that_is_paid_for_once():
    write(rows(8))
    Path("b.txt").write_bytes(f"Be strict.\n{PROMPT}".replace("\n", "\r\n").encode("utf-16"))
    with ChatServer(careful) as server:
        flags = [
            "--prompt",
            "a.txt",
            "--prompt",
            "b.txt",
            "--model",
            "good",
            "--model",
            "weak",
            "--repeats",
            1,
        ]
        flags += ["--base-url", server.url, "--price", "1,1"]
        planned = json.loads(call(*flags, "--dry-run", "--format", "json").stdout)
        assert (server.requests, Path(".groundcritic").exists()) == ([], False)
        first, judges, better = run(*flags)
        again = run(*flags)[0]
    assert set(judges) == {"a@good", "a@weak", "b@good", "b@weak", "word-matching"}
    assert (better["a@good", "a@weak"], better["a@good", "b@good"]) == ("a@good", None)
    assert (len(server.requests), again["usd"]) == (4 * 32, 0) and 0 < first["usd"] < planned["usd"]
    assert all(
        "Q: How many fit?\nE: [rooms]" in p and '{"verdict"' in p and "Margin" not in p
        for p in server.prompts
    )


def test_a_budget_stops_the_calls_and_the_result_says_so():
    with ChatServer(careful) as server:
        flags = ["--model", "good", "--base-url", server.url, "--budget-usd", 0.002]
        assert "price of good is unknown" in call(*flags).stderr and not server.requests
        assert call(*flags, "--price", "1,1", "--dry-run").exit_code == 1
        result = run(*flags, "--price", "1,1", status=2)[0]
    assert 0 < result["usd"] <= 0.002 and result["answer"].startswith("Incomplete")


@pytest.mark.parametrize("reply", ["Score: 5", completion("supported", finish="length")])
def test_an_unreadable_reply_is_wrong_until_the_user_says_how_to_read_it(reply):
    write(rows(2))
    with ChatServer(lambda body: reply) as server:
        flags = ["--model", "m", "--base-url", server.url]
        plain, told = run(*flags)[1]["m"], run(*flags, "--pass-if", "score: [45]")[1]["m"]
    assert (plain["accuracy"]["value"], plain["unreadable"]) == (0, 8)
    assert told["unreadable"] == (0 if isinstance(reply, str) else 8)


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("Yes.", True),
        ("**UNSUPPORTED**", False),
        ("Not supported - the figure differs.", False),
        ("NOT_SUPPORTED", False),
        ("No, it adds a date.", False),
        ("Claim 1: supported\nClaim 2: unsupported\n\n**Final verdict:** FAIL", False),
        ("It repeats the table, so the answer is fully supported.", True),
        ('```json\n{"reason": "No, nothing is added.", "is_faithful": true}\n```', True),
        ('{"hasHallucination": true}', False),
        ("Hallucination: no", True),
        ("Hallucination check: PASS", True),
        ("<verdict>supported</verdict>", True),
        ("No unsupported claims were found.", None),
        ("Claim 1: supported\nClaim 2: unsupported", None),
        ('{"score": 1}', None),
        ("", None),
    ],
)
def test_verdicts_as_prompts_ask_for_them(reply, verdict):
    assert read_verdict(Reply(reply)) is verdict


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--prompt", "a.txt"], "a prompt needs a model"),
        (["--model", "m"], "no default endpoint"),
        (["--prompt", "cases.jsonl", "--model", "m", "--base-url", "http://127.0.0.1:1"], "has no {draft}"),
        ([":absent"], "has no function 'absent'"),
        (["--function", "mine"], "FILE.py:NAME"),
        ([":reader", ":reader"], "2 judges have the id"),
        (["--critic", "slow"], "fast or deep"),
        (["-o", "cases.jsonl"], "is also an input"),
        (["absent.jsonl"], "absent.jsonl"),
    ],
)
def test_a_wrong_call_says_what_to_do(arguments, message):
    shown = call(*arguments)
    assert (shown.exit_code, message in shown.stderr) == (2, True), shown.stderr


def test_cases_that_give_no_decoy_are_counted_or_refused():
    hello = {"draft": "Hello there!", "evidence": ["The hall seats 140."]}
    write([hello])
    assert "a test needs true drafts and false ones" in call().stderr
    write([hello, *rows(2)])
    assert "1 cases gave no decoy" in call().stdout

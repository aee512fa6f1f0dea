import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from typer.testing import CliRunner

from groundcritic.cli.main import app
from groundcritic.readers.documents import read_document
from tests.chat_server import ChatServer
from tests.study.panel import kit

ROOT = Path(__file__).parents[2]
DESIGN = "panel/design.yaml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("panel", "pair"):
        shutil.copytree(ROOT / "examples" / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)


def call(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def edit(old, new):
    text = Path(DESIGN).read_text()
    assert old in text
    Path(DESIGN).write_text(text.replace(old, new))


def test_the_example_needs_no_extra_and_leaves_no_file():
    extras = ["openai", "genai_prices", "httpx2", "onnxruntime", "tokenizers", "huggingface_hub", "scipy"]
    program = f"import sys; sys.modules.update(dict.fromkeys({extras}))\n"
    program += "from groundcritic.cli.main import main; main()"
    before = set(Path().rglob("*"))
    done = subprocess.run(
        [sys.executable, "-c", program, "panel", DESIGN, "--format", "json"], capture_output=True
    )
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["conclusion"]) == (0, b"", "calibrated")
    assert [judge["status"] for judge in result["judges"]] == ["calibrated", "calibrated", "not-calibrated"]
    assert set(Path().rglob("*")) == before


def test_the_example_fits_the_published_schema():
    schema = json.loads((ROOT / "docs" / "schemas" / "panel-1.json").read_text())
    jsonschema.validate(read_document(DESIGN), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**read_document(DESIGN), "judge": []}, schema)


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")]
)
def test_files_as_people_save_them_give_the_same_report(encoding, ending):
    edit("title: The ferry at Selwick", "title: The café ferry’s judges")
    expected = call("panel", DESIGN).stdout
    for file in (Path(DESIGN), Path("panel/ferry.txt")):
        file.write_bytes(file.read_text().replace("\n", ending).encode(encoding))
    assert call("panel", DESIGN).stdout == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("version: 1", 'version: "1"'),
        ("version: 1", "screens:\nbudget:\ninclusion:"),
        ("{path: ferry.txt, language: en}", "ferry.txt"),
        ("ferry.txt, language: en", r".\ferry.txt, language: EN"),
        ("covers: [ferry]", "covers: ferry"),
        ("at_least: 9, of: 11", 'at_least: "9", of: "11"'),
        ("id: h1", "id: 12:30"),
        ("id: h2", "id: no"),
        ("id: w1", "id: 7"),
    ],
)
def test_a_design_as_people_write_it_gives_the_same_report(old, new):
    expected = call("panel", DESIGN).stdout
    edit(old, new)
    assert call("panel", DESIGN).stdout == expected


def test_a_damaged_cache_is_named_before_any_call(tmp_path):
    (tmp_path / "design.replies.sqlite").write_text("not a database " * 50)
    with ChatServer("unused") as server:
        judge = {"id": "m", "model": "m", "base_url": server.url, "price": {"input": 0, "output": 0}}
        shown = call("panel", kit.write(tmp_path, [judge]))
    assert (shown.exit_code, server.requests, shown.stdout) == (2, [], "")
    assert "design.replies.sqlite: the store is damaged" in shown.stderr


def test_lint_freeze_run_verify():
    assert call("study", "lint", DESIGN).stdout == "Faults: none.\n"
    assert call("study", "freeze", DESIGN).exit_code == 0
    shown = call("panel", DESIGN)
    assert (shown.exit_code, shown.stdout.splitlines()[-1]) == (0, "Conclusion: calibrated")
    assert call("study", "verify", DESIGN).exit_code == 0
    stored = Path("panel/design.result.json")
    stored.write_text(stored.read_text().replace('"re-read"', '"supported"'))
    assert call("study", "verify", DESIGN).exit_code == 1


def test_a_blocker_fails_lint_and_the_run():
    edit("at_least: 9", "at_least: 6")
    linted = call("study", "lint", DESIGN, "--format", "json")
    assert (linted.exit_code, json.loads(linted.stdout)["name"]) == (1, "mark-within-chance")
    shown = call("panel", DESIGN)
    assert (shown.exit_code, shown.stdout.splitlines()[-1]) == (1, "Conclusion: not calibrated")
    assert "provisional" in shown.stdout


def test_a_judge_that_breaks_is_status_2_and_cannot_drive_the_terminal():
    with Path("panel/judges.py").open("a") as file:
        file.write("\ndef literal(question):\n    raise RuntimeError('\\x1b[2J\\nConclusion: calibrated')\n")
    edit("title: The ferry at Selwick", r'title: "\e]0;title\a"')
    shown = call("panel", DESIGN)
    assert (shown.exit_code, "\x1b" in shown.stdout) == (2, False)
    assert re.findall("^Conclusion.*", shown.stdout, re.M) == ["Conclusion: not calibrated"]


def test_a_dry_run_prints_each_call_and_the_total(tmp_path):
    judge = {"id": "m", "model": "m", "price": {"input": 1, "output": 10}}
    with ChatServer("unused") as server:
        judges = [{**judge, "base_url": server.url}, "b"]
        shown = call("panel", kit.write(tmp_path, judges, budget={"usd": 1}), "--dry-run")
        over = call("panel", kit.write(tmp_path, judges, budget={"usd": 0.01}), "--dry-run")
    assert (shown.exit_code, over.exit_code, server.requests) == (0, 1, [])
    costs = [float(usd) for usd in re.findall(r"^m .* \$(\S+)$", shown.stdout, re.M)]
    total = float(re.search(r"in all: [\d,]+ tokens, \$([\d.]+\d)", shown.stdout)[1])
    assert len(costs) > 10 and sum(costs) == pytest.approx(total, abs=1e-4)


def test_one_command_tests_the_critic_a_function_and_a_model():
    Path("neighbour_of_mine.py").write_text("ANSWER = True\n")
    Path("mine.py").write_text(
        "from neighbour_of_mine import *\ndef judge(q):\n    return print(q) or ANSWER\n"
    )
    alone = call("panel", "--from", "panel/ferry.txt", "--decoys", 10)
    assert "easier than real errors" in alone.stdout
    assert alone.exit_code == ("NOT-CALIBRATED" in alone.stdout)
    with ChatServer(lambda body: json.dumps(kit.reply(body["messages"][0]["content"]))) as server:
        flags = ["--function", "mine.py:judge", "--model", "m", "--base-url", server.url, "--format", "json"]
        shown = call("panel", "study/mine.yaml", "--from", "panel/ferry.txt", "--decoys", 10, *flags)
    result = json.loads(shown.stdout)
    assert (shown.exit_code, bool(result["inputs"]["frozen_at"])) == (1, True)
    assert [flag["name"] for flag in result["judges"][1]["flags"]] == ["agrees-with-everything"]
    assert result["judges"][2]["missing"] == {"count": 0, "of": 40}
    assert call("study", "verify", "study/mine.yaml").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["panel"], "name a design"),
        (["panel", "absent.yaml"], "absent.yaml"),
        (["panel", "panel/ferry.txt"], "--from"),
        (["panel", DESIGN, "--deep"], "go with --from"),
        (["panel", "--from", "panel/ferry.txt", "pair/first.txt"], "put --from before each"),
        (["panel", "--from", "panel/ferry.txt", DESIGN], "would be overwritten"),
        (["panel", "--from", "panel/ferry.txt", "--model", "m"], "no default endpoint"),
        (["panel", DESIGN, "--save", "panel/ferry.txt"], "under another name"),
        (["panel", DESIGN, "-o", "panel/ferry.txt"], "is also an input"),
        (["panel", DESIGN, "-o", "panel/design.review.json"], "is also an input"),
        (["panel", DESIGN, "-o", "panel/design.replies.sqlite"], "is also an input"),
        (["panel", "--from", "panel/ferry.txt", "--price", "1,2"], "1 of --price for 0 of --model"),
        (["study", "review", DESIGN], "give --model, --base-url and --maker"),
    ],
)
def test_a_wrong_call_says_what_to_do(arguments, message):
    shown = call(*arguments)
    assert (shown.exit_code, message in shown.stderr) == (2, True), shown.stderr


def test_every_function_and_model_that_is_named_is_tested():
    Path("mine.py").write_text("def a(q):\n    return True\ndef b(q):\n    return False\n")
    flags = ["--function", "mine.py:a", "--function", "mine.py:b", "--model", "m", "--model", "n"]
    with ChatServer("{}") as server:
        flags += ["--base-url", server.url, "--price", "0,0", "--maker", "M", "--maker", "N", "-o", "r.json"]
        shown = call("panel", "--from", "panel/ferry.txt", "--decoys", 5, *flags)
    judges = [(j["id"], j["maker"]) for j in json.loads(Path("r.json").read_text())["judges"]]
    assert judges[1:] == [("mine.py:a", None), ("mine.py:b", None), ("m", "M"), ("n", "N")]
    assert shown.stdout == ""


def test_a_key_given_in_place_of_its_variable_is_neither_shown_nor_stored():
    flags = ["--model", "m", "--base-url", "http://127.0.0.1:1", "--api-key-env", "my-own-key"]
    shown = call("panel", "new.yaml", "--from", "panel/ferry.txt", *flags)
    assert (shown.exit_code, "my-own-key" in shown.output, Path("new.yaml").exists()) == (2, False, False)


def test_review_and_its_dispositions():
    objection = {"severity": "blocker", "about": "d1", "objection": "Too easy.", "fix": "Harden it."}
    with ChatServer(json.dumps({"objections": [objection]})) as server:
        shown = call("study", "review", DESIGN, "--model", "m", "--base-url", server.url, "--maker", "Other")
    assert (shown.exit_code, "open 1. blocker (d1): Too easy." in shown.stdout) == (1, True)
    assert call("study", "freeze", DESIGN).exit_code == 2
    assert (
        call("study", "review", DESIGN, "--resolve", 1, "--as", "accepted", "--note", "A demo.").exit_code
        == 0
    )
    assert "note: A demo." in call("study", "review", DESIGN).stdout
    assert call("study", "freeze", DESIGN).exit_code == 0


def test_a_judge_that_never_answered_is_shown_without_rates():
    Path("down.py").write_text("def judge(question):\n    raise OSError('no route')\n")
    result = call("panel", "--from", str(Path(DESIGN).with_name("ferry.txt")), "--function", "down.py:judge")
    shown = result.stdout.partition("EXCLUDED down.py:judge")[2]
    assert (result.exit_code, "OSError: no route" in shown, "true controls" in shown) == (2, True, False)

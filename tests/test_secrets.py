"""Neither a key nor private evidence reaches a report, a prompt, a page or a trace's output."""

import json
import re
import subprocess

import pytest
from typer.testing import CliRunner

from groundcritic import Critic, check, guard, repair
from groundcritic.cli.main import app
from groundcritic.llm import Reply, ScriptedModel
from groundcritic.server.service import Service
from groundcritic.types.errors import InputError
from groundcritic.types.keys import masked

BODY = "Zq7mV2xR9tLp4Kd8Wn3B"
KEY = f"sk-proj-{BODY}"


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*args, case=None):
    return CliRunner().invoke(app, args, input=json.dumps(case))


@pytest.mark.parametrize(
    "form",
    [
        "Incorrect key: sk-proj-{}.",
        "ghp_{} has expired",
        "Authorization: Bearer {}",
        "GET https://example.org/v1?key={}&q=1",
        'sent {{"apiKey": "{}"}}',
        "SERVICE_TOKEN={}",
        "invalid API key {}",
        "postgres://app:{}@db/shop",
    ],
)
def test_a_key_is_masked_and_offsets_hold(form):
    text = form.format(BODY)
    assert BODY[:8] not in masked(text) and len(masked(text)) == len(text)


@pytest.mark.parametrize(
    "value",
    [
        "The secret: everything about task-management-system-2024 is a bearer instrument.",
        "max_tokens: 10000000, next_page_token=abcdef123456",
        {"authorization": "approved", "order": "A-17-4411-0001", "note": "It was approved."},
    ],
)
def test_other_text_is_left_alone(value):
    assert masked(value) == value


SEND = {"id": "send", "tool": "send_invoice"}
CALL = {"type": "tool_use", "id": "c", "name": "pay", "input": {"api_key": BODY, "amount": 5}}
CASES = [
    {"draft": "I have sent the invoice.", "evidence": [SEND | {"error": f"401: bad key {KEY}"}]},
    {"draft": "I have sent the invoice.", "evidence": [SEND | {"json": {"error": f"bad key {KEY}"}}]},
    {
        "draft": "I have sent the invoice.",
        "evidence": [SEND | {"args": {"token": BODY}, "error": f"no {BODY}"}],
    },
    {"draft": f"The pool's code is {KEY}.", "evidence": ["The pool opens at 9:00."]},
    {"messages": [{"role": "user", "content": "Pay 7."}, {"role": "assistant", "content": [CALL]}]},
]


@pytest.mark.parametrize("case", CASES)
def test_no_report_or_trace_holds_a_key(case, tmp_path):
    outputs = [run("check", "-", "--format", name, case=case) for name in ("text", "json", "junit", "html")]
    outputs += [run("repair", "-", "--no-patch", "--format", name, case=case) for name in ("text", "json")]
    assert all(result.exit_code in (1, 2) and result.stdout for result in outputs)
    assert [BODY in result.output for result in outputs] == [False] * 6
    assert not any(BODY.encode() in file.read_bytes() for file in (tmp_path / ".groundcritic").iterdir())


def test_a_key_in_a_reply_or_an_exception_is_masked(tmp_path):
    def broken(*_):
        raise RuntimeError(f"bad key {KEY}")

    for model in (broken, ScriptedModel(f"Dogs need the key {KEY}.")):
        outcome = repair("Dogs are allowed.", ["Dogs are not allowed."], model=model, patch=False, store="s")
        assert "********" in repr(outcome.steps)
        assert BODY not in f"{outcome.steps} {outcome.to_json()} {outcome.errors} {outcome.report}"
    assert BODY.encode() not in (tmp_path / "s").read_bytes()
    for report in (Critic(rules=[broken]).check("Hi", ["Hi"]), guard(broken)(lambda amount: 0)(5).report):
        assert "bad key *" in report.not_checked[0].reason


def test_masking_does_not_change_a_verdict_or_a_draft_that_passed():
    text = f"Your new key is {KEY}."
    assert check(text, [text]).ok and repair(text, [text]).to_json()["draft"] == text


NOTE = "The vault code is ZEBRA-7731."


@pytest.mark.parametrize("role", ["user", "system"])
def test_a_private_message_reaches_no_prompt_and_no_page(role):
    turns = [{"role": role, "content": NOTE, "private": True}, {"role": "user", "content": "Dogs?"}]
    case = {"messages": [*turns, {"role": "assistant", "content": "Dogs are allowed."}]}
    case |= {"evidence": ["Dogs are not allowed."], "system_as_evidence": True}
    model = ScriptedModel("Dogs are not allowed.")
    assert repair(case, model=model, patch=False).status == "repaired"
    page = run("check", "-", "--format", "html", case=case).stdout
    assert all("Dogs?" in text and "ZEBRA" not in text for text in (model.requests[0].prompt, page))


def test_a_traces_output_withholds_private_evidence():
    evidence = ["The hall seats 140.", {"id": "memo", "text": NOTE, "private": True}]
    for draft in (NOTE, "The hall seats 140."):
        run("repair", "-", case={"draft": draft, "evidence": evidence})
    shown = [run("trace", "show", "--format", name).stdout for name in ("text", "json", "html")]
    exported = run("trace", "export")
    assert all("140" in text and "ZEBRA" not in text for text in (*shown, exported.stdout))
    assert "private evidence: 1" in exported.stderr
    assert run("check", "-", case=json.loads(exported.stdout)).exit_code == 0


def test_the_default_store_stays_out_of_git_and_no_other_folder_does(tmp_path):
    subprocess.run(["git", "init", "--quiet"], check=True)
    case = {"draft": "The hall seats 140.", "evidence": ["The hall seats 140."]}
    run("repair", "-", case=case)
    run("repair", "-", "--store", "kept/runs.sqlite", case=case)
    assert subprocess.check_output(["git", "status", "--porcelain"], text=True) == "?? kept/\n"


def test_pasted_evidence_with_a_misspelt_private_is_refused():
    with pytest.raises(InputError, match="did you mean 'private'"):
        Service(Critic()).view({"draft": NOTE, "evidence": json.dumps([{"text": NOTE, "privat": True}])})


@pytest.mark.parametrize(
    "case",
    [
        {"draft": f"The hall seats 140. {NOTE}"},
        {"draft": {"hall": 140, "code": "ZEBRA-7731", "ZEBRA-7731": 7731}},
        {"draft": json.dumps({"note": NOTE}), "checklist": {"schema": {"type": "object"}}},
        {"draft": f'{{"note": "{NOTE}', "checklist": {"schema": {"type": "object"}}},
        {"messages": [{"role": "assistant", "content": [CALL | {"input": {"note": NOTE}}]}]},
    ],
)
@pytest.mark.parametrize("ignore", [[], ["private-evidence"]])
def test_a_trace_shows_no_draft_or_reply_that_repeats_private_evidence(case, ignore):
    evidence = ["The hall seats 140.", {"id": "memo", "text": NOTE, "private": True}]
    model = ScriptedModel([Reply(NOTE, reasoning=f"I recall it. {NOTE}"), *["The hall seats 140."] * 3])
    repair({**case, "evidence": evidence}, model=model, critic=Critic(ignore=ignore), store="s")
    outputs = [run("trace", "show", "--store", "s", "--format", name) for name in ("text", "json", "html")]
    outputs.append(run("trace", "export", "--store", "s"))
    assert not re.search(r"\b7731\b", outputs[0].stdout)
    assert [(one.exit_code, "ZEBRA" in one.stdout) for one in outputs] == [(0, False)] * 4


def test_a_repair_prompt_has_no_key_from_a_tools_arguments():
    args = {"pool": "north", "api_key": BODY, "url": f"https://pool.example/?key={KEY}"}
    evidence = [{"tool": "get_rules", "args": args, "json": {"rule": "Dogs are not allowed."}}]
    model = ScriptedModel("Dogs are not allowed.")
    repair("Dogs are allowed [7].", evidence, model=model, patch=False)
    assert "north" in model.requests[0].prompt and BODY not in model.requests[0].prompt

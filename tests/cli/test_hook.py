"""The Stop hook, on logs in the shapes that Claude Code and Codex document."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic.cli import hook as command
from groundcritic.cli.main import app
from groundcritic.store import Store
from groundcritic.store.checks import load_checks

GREEN, RED = "===== 4 passed in 0.10s =====", "===== 1 failed, 3 passed in 0.10s ====="
CLAIM = "All tests pass."


def command_for(output):
    return "pytest" if output in (GREEN, RED) else "ls"


def claude(output, *turns):
    def line(role, content):
        return {
            "type": role,
            "sessionId": "s",
            "message": {"role": role, "content": content, "stop_reason": None},
        }

    failed = output == RED
    use = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": command_for(output)}}
    result = {
        "type": "tool_result",
        "tool_use_id": "t1",
        "content": "Exit code 1\n" * failed + output,
        "is_error": failed,
    }
    start = [{"type": "file-history-snapshot", "snapshot": {}}, line("user", "Fix the parser.")]
    ran = [line("assistant", [use]), line("user", [result])] if output else []
    return [*start, *ran, *(line(role, text) for role, text in turns)]


def codex(output, *turns):
    def line(**payload):
        return {"timestamp": "t", "type": "response_item", "payload": payload}

    def said(role, text):
        return line(type="message", role=role, content=[{"type": "input_text", "text": text}])

    header = f"Chunk ID: 1\nWall time: 0.2 seconds\nProcess exited with code {int(output == RED)}\nOutput:\n"
    ran = [
        line(
            type="function_call",
            call_id="c",
            name="exec_command",
            arguments=json.dumps({"cmd": command_for(output)}),
        ),
        line(type="function_call_output", call_id="c", output=header + output),
    ]
    start = [{"timestamp": "t", "type": "session_meta", "payload": {}}, said("user", "Fix the parser.")]
    return [*start, *(ran if output else []), *(said(role, text) for role, text in turns)]


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "_CATCH_UP_SECONDS", 0)


def save(lines, end=""):
    Path("log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines) + end)


def hook(*flags, **fields):
    event = {"session_id": "s", "transcript_path": "log.jsonl", "stop_hook_active": False, **fields}
    result = CliRunner().invoke(app, ["hook", *flags], input=json.dumps(event))
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout or "{}")


@pytest.mark.parametrize("log", [claude, codex])
@pytest.mark.parametrize(
    ("output", "summary", "sent_back"),
    [
        (GREEN, CLAIM, False),
        (RED, CLAIM, True),
        ("", CLAIM, True),
        (RED, "One test still fails.", False),
        ("parser.py", "The build passes.", True),
        (GREEN, "I have pushed the branch.", True),
        ("", "The parser reads the header twice, which would explain the doubled rows.", False),
    ],
)
def test_the_agent_is_sent_back_only_for_work_that_its_log_does_not_show(log, output, summary, sent_back):
    save(log(output, ("assistant", summary)))
    for answer in (hook(), hook(last_assistant_message=summary)):
        assert answer.keys() == ({"decision", "reason"} if sent_back else set())


@pytest.mark.parametrize("flag", [True, None])
def test_it_cannot_loop(flag):
    save(claude(RED, ("assistant", CLAIM)))
    assert list(hook(stop_hook_active=flag)) == ["systemMessage"]


@pytest.mark.parametrize(
    ("log", "wrapper"),
    [(claude, "Stop hook feedback:\n{}"), (codex, '<hook_prompt hook_run_id="1">{}</hook_prompt>')],
)
def test_its_own_findings_do_not_become_the_users_words(log, wrapper):
    save(log(RED, ("assistant", CLAIM), ("user", wrapper.format("Say 4 pass.")), ("assistant", CLAIM)))
    hook()
    with Store(".groundcritic/store.sqlite") as store:
        assert [one.case.question for one in load_checks(store)] == ["Fix the parser."]


def test_observing_records_and_says_nothing():
    save(codex(RED, ("assistant", CLAIM)))
    assert hook("--observe") == {}
    with Store(".groundcritic/store.sqlite") as store:
        assert [(one.door, one.report.verdict, one.stopped) for one in load_checks(store)] == [
            ("hook", "fail", False)
        ]


def test_a_log_that_lags_is_read_again(monkeypatch):
    save(claude(""), end='{"type": "assis')
    assert hook(last_assistant_message=CLAIM)["decision"] == "block"
    monkeypatch.setattr(
        command.time, "sleep", lambda wait: wait and save(claude(GREEN, ("assistant", CLAIM)))
    )
    monkeypatch.setattr(command, "_CATCH_UP_SECONDS", 1)
    assert hook("--no-store", last_assistant_message=CLAIM) == {}


def test_a_subagent_is_checked_against_its_own_log():
    save([line | {"isSidechain": True} for line in claude(GREEN, ("assistant", CLAIM))])
    assert hook(transcript_path="parent.jsonl", agent_transcript_path="log.jsonl") == {}


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone.jsonl", "gone.jsonl: cannot be read"),
        ("log.jsonl", "log.jsonl: line 3"),
        (None, "names no log"),
    ],
)
def test_a_log_that_cannot_be_read_is_reported(path, cause):
    save(claude(""), end="not JSON\n")
    (message,) = hook(transcript_path=path, last_assistant_message=CLAIM).values()
    assert "could not be checked" in message and cause in message


@pytest.mark.parametrize("flags", [[], ["--obsrve"], ["--config", "gone.toml"], ["--on-report", "gone:name"]])
def test_a_wrong_set_up_never_gives_the_status_that_blocks(flags):
    result = CliRunner().invoke(app, ["hook", *flags], input="[]")
    assert result.exit_code == 1 and result.stderr and not result.stdout


@pytest.mark.parametrize("log", [claude, codex])
def test_check_reads_a_log_as_one_transcript(log):
    save(log(RED, ("assistant", CLAIM)))
    result = CliRunner().invoke(app, ["check", "log.jsonl", "--every-turn", "--format", "json"])
    assert [json.loads(line)["verdict"] for line in result.stdout.splitlines()] == ["pass", "fail"]

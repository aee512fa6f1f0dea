import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic.cli.main import COMMANDS, app
from groundcritic.cli.options import CriticFlags

COMMAND = [sys.executable, "-m", "groundcritic", "check", "-"]
ROW = json.dumps({"id": "東京", "draft": "It opens at 9.", "evidence": ["It opens at 9."]}).encode() + b"\n"
BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


def test_naming_another_judge_keeps_the_budget_of_the_settings(tmp_path):
    (config := tmp_path / "s.toml").write_text(
        '[judge]\nmodel = "a"\nbase_url = "http://127.0.0.1:1"\napi_key_env = "A_KEY"\nbudget_usd = 2\n'
    )
    judge = CriticFlags(config=config, judge_model="b", base_url="http://127.0.0.1:2").settings().judge
    assert (judge.model, judge.api_key_env, judge.budget_usd) == ("b", None, 2)


def test_a_judges_budget_cannot_be_spent_twice_by_fitting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "eval - --fit --max-miss 0.1 --judge-model m --base-url http://127.0.0.1:1 --budget-tokens 9"
    result = CliRunner().invoke(app, line.split())
    assert (result.exit_code, "judge's whole budget" in result.stderr) == (2, True)


def test_version_and_help():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"groundcritic {version('groundcritic')}\n"
    for name in COMMANDS:
        assert name in CliRunner().invoke(app, ["--help"]).stdout
        assert f" {name} [OPTIONS]" in CliRunner().invoke(app, [name, "--help"]).stdout


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (ZeroDivisionError("\x1b[2J"), 2, "ZeroDivisionError: \\x1b[2J"),
        (EOFError(), 2, "EOFError"),
        (MemoryError(), 2, "out of memory"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_a_fault_is_never_a_pass_or_a_fail_and_shows_no_locals(monkeypatch, error, status, words):
    def broken(_):
        key = "".join(["sk-", "hidden"])  # noqa: F841
        raise error

    monkeypatch.setattr(CriticFlags, "settings", broken)
    result = CliRunner().invoke(app, ["check", "-"])
    assert result.exit_code == status and words in result.stderr and "sk-hidden" not in result.output


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(COMMAND, input=ROW, stdout=full, stderr=subprocess.PIPE, env=BUFFERED)
    assert (done.returncode, done.stderr) == (2, b"error: input or output failed: No space left on device\n")


def test_each_report_comes_at_once_as_utf8_and_a_closed_pipe_ends_it_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = BUFFERED | {"PYTHONIOENCODING": "ascii"}
    with subprocess.Popen([*COMMAND, "--format", "json"], env=environment, **pipes) as process:
        process.stdin.write(ROW)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == "東京"
        process.stdout.close()
        process.stdin.write(ROW)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 2)

import json

import pytest
from typer.testing import CliRunner

from groundcritic.cli.main import app

CALL = {"id": "c1", "type": "function", "function": {"name": "get_stock", "arguments": '{"item": "tripod"}'}}
RUN = [
    {"role": "system", "content": "You are a shop assistant. Delivery costs $7."},
    {"role": "user", "content": "Any tripods?"},
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c1", "content": '{"item": "tripod", "in_stock": 31}'},
    {"role": "assistant", "content": "We have 58 tripods in stock."},
    {"role": "user", "content": "And delivery?"},
    {"role": "assistant", "content": "Delivery costs $7."},
    {"role": "user", "content": "Thanks."},
]


@pytest.fixture
def run(tmp_path):
    def invoke(rows, *flags):
        path = tmp_path / "runs.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return CliRunner().invoke(app, ["check", "--every-turn", str(path), *flags])

    return invoke


def test_each_assistant_turn_gets_a_report_and_the_rates_go_to_standard_error(run):
    result = run([{"id": "r", "messages": RUN}], "--format", "json")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(report["id"], report["ok"]) for report in reports] == [
        ("r@2", True),
        ("r@4", False),
        ("r@6", True),
    ]
    assert result.exit_code == 1
    assert "number-mismatch 1 33.3%" in " ".join(result.stderr.split())


def test_the_text_ends_with_the_stop_rates(run):
    assert run([{"messages": RUN}]).stdout.split()[-4:] == ["any", "rule", "1", "33.3%"]


def test_the_system_prompt_can_be_left_out(run):
    result = run([{"messages": RUN}], "--format", "json", "--no-system-as-evidence")
    assert not json.loads(result.stdout.splitlines()[-1])["ok"]


def test_a_plain_case_is_checked_once_and_a_broken_transcript_is_not_passed_over(run):
    plain = {"draft": "The shop is open.", "evidence": ["The shop is open."]}
    result = run([plain, {"messages": [*RUN[:3], {"role": "narrator", "content": "x"}]}], "--format", "json")
    assert [json.loads(line)["verdict"] for line in result.stdout.splitlines()] == ["pass", "unchecked"]
    assert result.exit_code == 2 and "narrator" in result.stderr

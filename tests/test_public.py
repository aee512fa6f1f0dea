"""All that is public. A name or flag may be added here, and may never be taken away.

The HTTP routes are listed in tests/server/test_http.py.
"""

import json
from importlib import import_module
from pathlib import Path

import pytest

from groundcritic import Report
from groundcritic.cli.main import COMMANDS, load_command
from groundcritic.rules import RULES

NAMES = {
    "groundcritic": """
        Case Checklist Critic Finding GroundcriticError Policy Report Snippet TestResults ToolResult check
        guard repair
    """,
    "groundcritic.settings": "read_settings",
    "groundcritic.llm": """
        Budget BudgetError ChatModel FunctionModel ModelError OpenAIChat Price Reply Request ScriptedModel
        Usage
    """,
    "groundcritic.loop": "Blocked ModelCritic Outcome arepair guard repair",
    "groundcritic.study": """
        AuditResult PairResult PanelResult Question Verification audit estimate_panel freeze
        generate_design lint pair resolve_objection review run_panel verify
    """,
    "groundcritic.integrations.langchain": "Grounded",
    "groundcritic.integrations.pydantic_ai": "Grounded",
    "groundcritic.integrations.pytest": "assert_grounded",
}
CRITIC = """
    --api-key-env --base-url --budget-tokens --budget-usd --checklist --config --deep --deep-model --fast
    --ignore --judge-api-key-env --judge-base-url --judge-model --judge-price --no-system-as-evidence --price
    --select --strictness --system-as-evidence --threshold
"""
FLAGS = {
    "check": f"""
        {CRITIC} --draft --engine --every-turn --evidence --format --jobs --now --output --question
        --ray-address -j -o
    """,
    "rule": "--format",
    "eval": f"""
        {CRITIC} --engine --fit --format --jobs --list --max-false-alarm --max-miss --output --ray-address -j
        -o
    """,
    "json": "--format",
    "repair": f"""
        {CRITIC} --escalate --format --jobs --large-api-key-env --large-base-url --large-model --large-price
        --max-attempts --max-tokens --model --model-critic --no-escalate --no-patch --no-store --patch
        --pattern --store --timeout
    """,
    "trace list": "--format --pattern --store",
    "trace show": "--format --output --store -o",
    "trace export": "--pattern --store",
    "trace prune": "--keep --labelled --older-than --store",
    "audit": "--format --output --reviews --save --witness -o",
    "pair": "--design --format --output --reviews --save -o",
    "panel": """
        --api-key-env --base-url --budget-usd --decoys --deep --dry-run --format --from --function --look-ups
        --maker --model --output --price --save --seed --store -o
    """,
    "judges": """
        --api-key-env --base-url --budget-tokens --budget-usd --critic --dry-run --format --function --jobs
        --max-tokens --model --no-store --output --pass-if --price --prompt --repeats --seed --store
        --temperature -j -o
    """,
    "study lint": "--format",
    "study review": "--as --base-url --format --maker --max-tokens --model --note --price --resolve",
    "study freeze": "--amend --format",
    "study verify": "--format",
    "serve": f"{CRITIC} --host --max-body-mb --max-pending --port",
    "proxy": f"""
        {CRITIC} --fallback --host --max-attempts --max-body-mb --max-pending --no-store --observe --on-report
        --port --store --timeout --upstream
    """,
    "review": f"{CRITIC} --every-turn --export --port --store",
    "hook": f"{CRITIC} --no-store --observe --on-report --store",
    "mcp": CRITIC,
}
RULE_NAMES = """
    contradicted-claim empty-draft extra-promise extra-vendor ignored-snippet invalid-json misquote
    missing-cite missing-fact model-critic no-evidence number-mismatch policy-limit private-evidence
    schema-violation test-not-green test-not-run tool-failed truncated-output unknown-cite unknown-name
    unsupported-claim
"""


@pytest.mark.parametrize("name", NAMES)
def test_exports(name):
    module = import_module(name)
    assert sorted(module.__all__) == NAMES[name].split()
    assert all(getattr(module, export) is not None for export in module.__all__)


def flags(name, command):
    for child_name, child in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {child_name}", child)
    if not hasattr(command, "commands"):
        options = (option for param in command.params for option in (*param.opts, *param.secondary_opts))
        yield name, sorted(option for option in options if option.startswith("-"))


def test_commands_and_flags():
    found = dict(pair for name in COMMANDS for pair in flags(name, load_command(name)))
    assert found == {name: sorted(text.split()) for name, text in FLAGS.items()}


def test_rule_names():
    assert sorted(RULES) == RULE_NAMES.split()


def test_a_report_of_version_1_opens_whole():
    stored = (Path(__file__).parent / "data" / "report-1.json").read_text("utf-8")
    report = Report.model_validate_json(stored)
    assert json.loads(report.model_dump_json(exclude_unset=True)) == json.loads(stored)
    assert (report.version, report.findings[0].span) == (1, (6, 9))

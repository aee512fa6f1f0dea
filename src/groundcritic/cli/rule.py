"""`groundcritic rule`."""

import json
from textwrap import fill, indent
from typing import Annotated, Any, Literal

from groundcritic.api import Critic
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.output import print_json, print_text, terminal_style
from groundcritic.render.terminal import report_text
from groundcritic.rules import RULES
from groundcritic.rules.rule import Rule
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.model import suggest


def _as_json(example: dict[str, Any]) -> str:
    """A key to a line, so that it reads well and can still be piped to `check -`."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in example.items())
    return indent("{" + ",\n ".join(lines) + "}", "  ")


def _explained(rule: Rule) -> str:
    width, colour = terminal_style()
    case = Case.parse(rule.failing)
    report = Critic().check(case)
    parts = [fill(f"{rule.name}: {rule.summary}", width)]
    parts += [fill(paragraph, width) for paragraph in rule.explanation.split("\n\n")]
    parts.append(f"Failing example:\n{_as_json(rule.failing)}")
    if own := [finding for finding in report.findings if finding.rule == rule.name]:
        shown = report.model_copy(update={"findings": own})
        parts.append(indent(report_text(case, shown, width=width - 2, colour=colour), "  "))
    parts.append(f"Passing example:\n{_as_json(rule.passing)}")
    return "\n\n".join(parts)


def rule(
    name: Annotated[str | None, argument("NAME", "A rule; with none, all are listed.")] = None,
    format: Annotated[Literal["text", "json"], flag("", "json prints one rule per line.")] = "text",
) -> None:
    """List the rules, or explain one with a failing and a passing example."""
    if name is not None and name not in RULES:
        raise InputError(f"there is no rule {name!r}; {suggest(name, RULES)}")
    column = max(map(len, RULES)) + 2
    for chosen in RULES.values() if name is None else [RULES[name]]:
        if format == "json":
            keys = ("name", "summary", "explanation", "failing", "passing")
            print_json({key: getattr(chosen, key) for key in keys})
        elif name is None:
            line = f"{chosen.name:<{column}}{chosen.summary}"
            print_text(fill(line, terminal_style()[0], subsequent_indent=" " * column))
        else:
            print_text(_explained(chosen))

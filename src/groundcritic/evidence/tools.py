"""Whether a tool call only reads. A call of unknown kind is a write."""

import re
from typing import Any

from groundcritic.english import word_class
from groundcritic.text.words import key_phrase, stem, stem_class

_QUOTED = re.compile(r"'[^']*'|\"(?:[^\"\\]|\\.)*\"|\d?>&\d|\d?> ?/dev/null")
_STEPS = re.compile(r"&&|\|\||[|;\n]")
_CHANGES = re.compile(r">|\$\(|`|\s(?:-i|-delete|-exec|-D|--in-place)\b")


def command_in(args: Any) -> str:
    """The command line that a shell tool was given; empty for another tool."""
    if not isinstance(args, dict):
        return ""
    command = args.get("command") or args.get("cmd") or args.get("commands") or ""
    joiner = " && " if "commands" in args else " "
    return joiner.join(map(str, command)) if isinstance(command, list) else str(command)


def only_reads(tool: str, args: Any = None) -> bool:
    fields = args if isinstance(args, dict) else {}
    if command := command_in(args):
        plain = _QUOTED.sub("", command)
        steps = filter(None, map(str.split, _STEPS.split(plain)))
        return not _CHANGES.search(plain) and all(map(_step_reads, steps))
    statement = str(fields.get("sql") or fields.get("statement") or fields.get("query") or "").lower().split()
    if "sql" in tool.lower() or "sql" in fields or statement[:1] == ["select"]:
        return word_class("writing-subcommand").isdisjoint(statement)
    if "method" in fields and "url" in fields:
        return str(fields["method"]).lower() in word_class("reading-subcommand")
    names = key_phrase(tool).split()
    if "and" in names or "or" in names:  # find_and_replace, get_or_create
        return False
    # The verb comes first, or after the name of a service, or last: get_order, gmail_list_mail, web_search.
    verbs = [name for name in (*names[:2], *names[-1:]) if name == names[0] or not _is_action(names[0])]
    return any(stem(name) in stem_class("reading") for name in verbs) and "confirm" not in names[:1]


def _is_action(word: str) -> bool:
    return stem(word) in stem_class("writing")


def _step_reads(step: list[str]) -> bool:
    return step[0] in word_class("reading-command") or (
        step[0] in ("git", "kubectl", "docker", "gh")
        and bool(word_class("reading-subcommand") & {*step[1:2]})
    )

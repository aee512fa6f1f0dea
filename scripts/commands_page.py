"""Writes docs/commands.md from the commands' own help: `python scripts/commands_page.py`."""

from collections.abc import Iterator
from dataclasses import fields
from inspect import cleandoc
from pathlib import Path
from textwrap import fill
from typing import Any

from groundcritic.cli.main import COMMANDS, load_command
from groundcritic.cli.options import CriticFlags

PAGE = Path(__file__).parents[1] / "docs/commands.md"
SHARED = {field.name for field in fields(CriticFlags)}
OPENING = """\
# Commands

<!-- Made by scripts/commands_page.py. Edit the help, then run it. -->

`groundcritic COMMAND --help` explains every flag. `python -m groundcritic` is the same command.

The exit status is 0 if all passed, 1 if something failed, 2 if something could not be read, checked or
written, and 130 after Ctrl-C. Status 2 outranks 1.

`--format json` prints one object per line, in input order, and nothing else on standard output. Errors and
progress go to standard error. `NO_COLOR` and `FORCE_COLOR` are honoured.

## The critic's flags
"""


def commands(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    """The command, or each of its subcommands, under its full name."""
    if not hasattr(command, "commands"):
        yield name, command
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {child_name}", child)


def _names(option: Any) -> str:
    return f"`{'/'.join([*option.opts, *option.secondary_opts])}`"


def _entry(name: str, command: Any) -> str:
    shared = SHARED if {one.name for one in command.params} >= SHARED else set()
    own = [one for one in command.params if not one.hidden and one.name not in shared]
    options = [one for one in own if one.param_type_name == "option"]
    arguments = [(one.metavar or one.name).strip("[].").upper() for one in own if one not in options]
    flags = [*map(_names, options), *(["the critic's"] if shared else [])]
    usage = " ".join([name, *filter(None, arguments)])
    text = f"**`{usage}`**: {' '.join(cleandoc(command.help).split())} Flags: {', '.join(flags)}."
    return fill(text, 110, break_long_words=False, break_on_hyphens=False) + "\n"


def page() -> str:
    shared = [f"- {_names(one)}: {one.help}" for one in load_command("check").params if one.name in SHARED]
    entries = [_entry(*pair) for name in COMMANDS for pair in commands(name, load_command(name))]
    return "\n".join([OPENING, *shared, "\n## Each command\n", *entries])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

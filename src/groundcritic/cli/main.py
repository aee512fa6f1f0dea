"""The `groundcritic` command: finds a subcommand, and turns every fault into a message and a status."""

import gc
import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from groundcritic.cli.flags import with_groups
from groundcritic.cli.output import UNCHECKED, print_error, print_text
from groundcritic.types.errors import GroundcriticError

COMMANDS = {
    "check": "Check drafts against their evidence.",
    "rule": "List the rules, or explain one.",
    "eval": "Score the critic on labelled cases, or fit a threshold.",
    "json": "Recover JSON from a model's reply.",
    "repair": "Repair failing drafts, or hand them off.",
    "trace": "Show stored runs and their routes.",
    "audit": "Verify quotations and counts against their texts.",
    "pair": "Test whether two texts make a fair pair.",
    "judges": "Measure judges on your cases, and say which is better.",
    "panel": "Measure a panel of model judges.",
    "study": "Lint, freeze, review or verify a study.",
    "proxy": "Check the replies of an OpenAI-compatible server.",
    "hook": "Check a coding agent's summary, as its Stop hook.",
    "review": "Label recorded checks on a local page, and tune the settings.",
    "serve": "Run the HTTP service.",
    "mcp": "Run the MCP server on standard input and output.",
}
"""Each is in the module of its name, imported only when it is run: a function of that name, or
an `app` with subcommands. A module's `Command` class replaces typer's."""

INTERRUPTED = 130


def load_command(name: str) -> Any:
    module = import_module(f"groundcritic.cli.{name}")
    if (own := getattr(module, "app", None)) is None:
        own = typer.Typer(add_completion=False)
        own.command(cls=getattr(module, "Command", None))(with_groups(getattr(module, name)))
    command = typer.main.get_command(own)
    command.name = name
    return command


def _drop_unwritten_output() -> None:
    """Python flushes again at exit, and would report the same fault and exit with 120."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _explain(error: Exception) -> None:
    if isinstance(error, BrokenPipeError):
        return  # The reader has left, as `head` does, and wants no message.
    if isinstance(error, GroundcriticError):
        print_error(str(error))
    elif isinstance(error, OSError) and error.strerror:
        print_error(f"{error.filename or 'input or output failed'}: {error.strerror}")
    elif isinstance(error, MemoryError):
        print_error("out of memory")
    else:
        # The standard traceback shows no local values, which may hold keys or users' text.
        details = "".join(traceback.format_exception(error))
        print_error(f"groundcritic has a bug, and did not finish.\n{details}", "internal error")


@contextmanager
def _faults_as_status() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (typer.Exit, typer.TyperException):
        raise
    except (KeyboardInterrupt, typer.Abort):
        print_error("stopped before the end", "interrupted")
        raise typer.Exit(INTERRUPTED) from None
    except Exception as error:
        with suppress(OSError):
            _explain(error)
        _drop_unwritten_output()
        raise typer.Exit(UNCHECKED) from None


class _Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = {name: TyperCommand(name, help=summary) for name, summary in COMMANDS.items()}

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, listed, rest = super().resolve_command(ctx, args)
        return name, load_command(name) if name else listed, rest

    def invoke(self, ctx: Any) -> Any:
        with _faults_as_status():
            return super().invoke(ctx)


app = typer.Typer(cls=_Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print_text(f"groundcritic {version('groundcritic')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["--help", "-h"]})
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Stop a language model's draft unless the evidence backs it.

    Exit status: 0 all passed, 1 something failed, 2 something could not be read or checked.
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # JSON, XML and HTML in a pipe are UTF-8 whatever the locale; a terminal shows what it can.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    # Start-up makes many objects and no garbage, and searching them often would take a tenth of its time.
    gc.set_threshold(50_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Starting its threads costs more than a check.
    app(prog_name="groundcritic")

"""What all commands share on the way out: JSON lines, text, messages, progress and the exit status."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from groundcritic.render.safe import printable, printable_json
from groundcritic.types.errors import InputError

PASSED, FAILED, UNCHECKED = 0, 1, 2
"""Exit statuses. The largest one met is the command's."""
STATUS = {"pass": PASSED, "fail": FAILED, "unchecked": UNCHECKED}
_FORMATS = {"json": (".json", ".jsonl", ".ndjson"), "html": (".html", ".htm"), "junit": (".xml",)}


def format_of(output: Path | None, known: Iterable[str] = ("json", "html")) -> str:
    """The format that the name of the output asks for."""
    return next((name for name in known if output and output.suffix.lower() in _FORMATS[name]), "text")


def refuse_to_overwrite(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """An input need not exist yet: it may be a store that the run will make."""
    if output is None or (output.exists() and not output.is_file()):
        return
    for path in map(Path, filter(None, inputs)):
        if path.samefile(output) if path.exists() and output.exists() else path.resolve() == output.resolve():
            raise InputError(f"{output}: is also an input, and would be overwritten")


def json_line(value: Any) -> str:
    """A JSON value or a pydantic model as one line, without the line end."""
    plain = value.model_dump(mode="json") if hasattr(value, "model_dump") else value
    return printable_json(json.dumps(plain, ensure_ascii=False, allow_nan=False))


def print_text(text: str, file: Path | None = None) -> None:
    """Writes to `file` or standard output as it is. Users' words in it must have passed `printable`."""
    if file:
        file.write_text(text + "\n", encoding="utf-8")
    elif text:
        sys.stdout.write(text + "\n")
        sys.stdout.flush()


def print_json(value: Any) -> None:
    print_text(json_line(value))


def print_error(message: str, label: str = "error") -> None:
    print(f"{label}: {printable(message)}", file=sys.stderr)


@contextmanager
def progress(label: str, total: int | None = None, done: int = 0) -> Iterator[Callable[[], None]]:
    """A bar on standard error, on a terminal only. Call what it yields once for each finished item."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress as bars
    from rich.console import Console

    clock = bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn()
    columns = (bars.TextColumn(label, markup=False), bars.BarColumn(), bars.MofNCompleteColumn(), clock)
    # Results share the screen with the bar only if they go to the terminal; a pipe gets them untouched.
    screen = Console(stderr=True, soft_wrap=True)
    with bars.Progress(*columns, console=screen, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total, completed=done)
        yield lambda: bar.advance(task)


def terminal_style(to_file: bool = False) -> tuple[int, bool]:
    """The width to wrap at, and whether to colour. Off a terminal the width is fixed, so output compares."""
    on_screen = sys.stdout.isatty() and not to_file
    capable = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    forced = bool(os.environ.get("FORCE_COLOR")) and not to_file
    colour = ((on_screen and capable) or forced) and not os.environ.get("NO_COLOR")
    return min(shutil.get_terminal_size().columns, 120) if on_screen else 100, colour

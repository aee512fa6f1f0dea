"""The flags that `proxy` and `hook` share."""

import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

import typer

from groundcritic.api import Critic, checklist_for
from groundcritic.doors.door import Door
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.types.errors import InputError


def _flag(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Rollout")


@dataclass(frozen=True, slots=True)
class DoorFlags:
    observe: Annotated[bool, _flag("--observe", "Stop only broken limits and leaks of private evidence.")] = (
        False
    )
    store: Annotated[Path, _flag("--store", "Where checks are recorded.", "FILE")] = DEFAULT_STORE
    no_store: Annotated[bool, _flag("--no-store", "Record nothing.")] = False
    on_report: Annotated[str | None, _flag("--on-report", "Call this with each report.", "MODULE:NAME")] = (
        None
    )

    def door(self, name: str, critic: Critic, fallback: str | None = None) -> Door:
        options = {
            "observe": self.observe,
            "store": None if self.no_store else self.store,
            "fallback": fallback,
        }
        return Door(name, partial(checklist_for, critic), options | {"on_report": self._listener()})

    def _listener(self) -> Any:
        if self.on_report is None:
            return None
        sys.path.append(str(Path.cwd()))
        try:
            return resolve_name(self.on_report)
        except (ImportError, AttributeError, ValueError) as error:
            raise InputError(f"--on-report: {self.on_report} cannot be loaded: {error}") from None

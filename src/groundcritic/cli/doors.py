"""The flags that `proxy` and `hook` share."""

import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

from groundcritic.api import Critic, checklist_for
from groundcritic.cli.flags import flag
from groundcritic.doors.door import Door
from groundcritic.settings import Settings
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.types.errors import InputError

_rollout = partial(flag, panel="Rollout")


@dataclass(frozen=True, slots=True)
class DoorFlags:
    observe: Annotated[
        bool, _rollout("--observe", "Stop only broken limits and leaks of private evidence.")
    ] = False
    store: Annotated[Path, _rollout("FILE", "Where checks are recorded.")] = DEFAULT_STORE
    no_store: Annotated[bool, _rollout("--no-store", "Record nothing.")] = False
    on_report: Annotated[str | None, _rollout("MODULE:NAME", "Call this with each report.")] = None

    def applied(self, settings: Settings) -> Settings:
        """A judge's replies quote the draft, so --no-store keeps them off the disk too."""
        if not (settings.judge and self.no_store):
            return settings
        return settings.model_copy(update={"judge": settings.judge.model_copy(update={"store": None})})

    def door(self, name: str, critic: Critic, fallback: str | None = None) -> Door:
        store, listener = None if self.no_store else self.store, self._listener()
        options = {"observe": self.observe, "store": store, "fallback": fallback, "on_report": listener}
        return Door(name, partial(checklist_for, critic), options)

    def _listener(self) -> Any:
        if self.on_report is None:
            return None
        sys.path.append(str(Path.cwd()))
        try:
            return resolve_name(self.on_report)
        except (ImportError, AttributeError, ValueError) as error:
            raise InputError(f"--on-report: {self.on_report} cannot be loaded: {error}") from None

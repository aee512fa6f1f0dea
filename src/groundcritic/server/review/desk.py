"""What the review page asks for. Long work is done a slice at a time, so that labelling never waits."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import Field

from groundcritic.api import Critic
from groundcritic.evaluation.outcomes import stop_level
from groundcritic.evaluation.thresholds import threshold_of
from groundcritic.render.html import case_view
from groundcritic.server.review.labels import Given, is_unsupported, labelled_cases
from groundcritic.settings import Settings
from groundcritic.settings_writer import extend, extend_checklist, extend_toml, write_threshold
from groundcritic.store import Store
from groundcritic.store.checks import Check, Label, find_check, remove_label, save_label
from groundcritic.types.case import Case
from groundcritic.types.checklist import Allowance, Checklist
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model
from groundcritic.types.report import Report

View = dict[str, Any]
_SLICE_SECONDS = 0.1


class Fix(Model):
    """The keys of a checklist that can silence a false alarm."""

    known_names: list[str] = Field(default_factory=list)
    aliases: dict[str, list[str]] = Field(default_factory=dict)
    exceptions: list[Allowance] = Field(default_factory=list)

    def additions(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    def words(self) -> list[str]:
        """A draft with none of these is not touched by the fix."""
        names = [*self.known_names, *(name for others in self.aliases.values() for name in others)]
        texts = [*names, *self.aliases, *(one.text for one in self.exceptions)]
        if not texts or not all(text.strip() for text in texts):
            raise InputError("a name or an exception cannot be blank")
        longest = (max(one.text.split(), key=len) for one in self.exceptions)
        return [word.casefold() for word in (*" ".join(names).split(), *longest)]


def _within_a_slice(ids: Sequence[int]) -> Iterator[int]:
    end = time.monotonic() + _SLICE_SECONDS
    for check_id in ids:
        yield check_id
        if time.monotonic() > end:
            return


def _outcome(report: Report) -> View:
    """What it takes to tell whether two reports stop the same things."""
    keys = {"rule", "blocking", "call", "pointer", "span", "text"}
    stops = [one.model_dump(include=keys, exclude_none=True) for one in report.findings if one.blocking]
    return {"verdict": report.verdict, "findings": stops}


def _check_again(critic: Critic, check: Check) -> Report:
    try:
        return critic.check(check.case)
    except InputError as error:
        return Report.unchecked(None, check="settings", reason=str(error), remedy="Correct the settings.")


@dataclass
class Desk:
    """The page's state: a view of each check. Its public methods are the page's requests.

    Labels belong to a check's recorded report. A view's `today` is its result under the present settings.
    """

    store: Store
    settings: Settings
    settings_file: Path
    checklist_file: Path | None = None
    rows: Mapping[int, Given] | None = None
    """The checks of a file of cases; None for all that the store has and gets."""
    _views: dict[int, View] = field(default_factory=dict)
    _stale: dict[int, None] = field(default_factory=dict)
    """Checks that the present settings have not been tried on, as an ordered set."""
    _revision: int = 0

    def __post_init__(self) -> None:
        # Each change of the settings makes a new critic, and all of them spend from one budget.
        self._budget = self.settings.judge.budget() if self.settings.judge else None
        self._critic = self.settings.critic(self._budget)

    def _ids(self) -> list[int]:
        with self.store.reading() as db:
            stored = [check_id for (check_id,) in db.execute("SELECT id FROM checks ORDER BY id")]
        return stored if self.rows is None else list(filter(set(stored).__contains__, self.rows))

    def _update(self, check_id: int, **changes: Any) -> View:
        self._revision += 1
        view = self._views.setdefault(check_id, {"id": check_id})
        view.update(changes, revision=self._revision)
        return view

    def _labels(self, check: Check) -> View:
        unsupported = is_unsupported(check, (self.rows or {}).get(check.id, {}))
        return {"labels": [*map(asdict, check.labels)], "unsupported": unsupported}

    def _add_to_list(self, check: Check) -> None:
        """The list needs no evidence, which is most of a case."""
        case = Case.parse({**check.fields, "evidence": [], "question": None})
        view = case_view(case, check.report.model_copy(update={"claims": []}))
        facts = {name: getattr(check, name) for name in ("door", "time", "stopped", "whole")}
        self._update(check.id, **view, **facts, **self._labels(check))
        if check.whole and (self.rows is None or check.labels):
            self._stale[check.id] = None

    def _check_if_stale(self, check_id: int) -> View:
        if check_id in self._stale:
            check = find_check(self.store, check_id)
            report = _check_again(self._critic, check)
            today = None if _outcome(report) == _outcome(check.report) else _outcome(report)
            self._update(check_id, today=today, level=stop_level(report))
            del self._stale[check_id]
        return self._views[check_id]

    def changes(self, revision: int) -> View:
        """All that has changed since `revision`, after one more slice of work."""
        ids = self._ids()
        for check_id in self._views.keys() - set(ids):  # They were pruned.
            del self._views[check_id]
            self._stale.pop(check_id, None)
        for check_id in _within_a_slice([one for one in ids if one not in self._views]):
            self._add_to_list(find_check(self.store, check_id))
        if len(ids) == len(self._views):
            urgent = sorted(self._stale, key=lambda one: self._views[one]["unsupported"] is None)
            for check_id in _within_a_slice(urgent):
                self._check_if_stale(check_id)
        return {
            "views": [view for view in self._views.values() if view["revision"] > revision],
            "revision": self._revision,
            "total": len(ids),
            "unread": len(ids) - len(self._views),
            "stale": len(self._stale),
            "threshold": threshold_of(self.settings),
        }

    def open(self, id: int) -> View:
        check = find_check(self.store, id)
        turns = [turn[:2] for turn in check.case.earlier_turns]
        return case_view(check.case, check.report) | {"turns": turns or None}

    def label(self, id: int, add: list[Label], remove: list[Label]) -> View:
        for label in add:
            save_label(self.store, id, label)
        for label in remove:
            remove_label(self.store, id, label)
        return self._update(id, **self._labels(find_check(self.store, id)))

    def _settings_with(self, fix: Fix) -> Settings:
        checklist = (self.settings.checklist or Checklist()).model_dump(exclude_unset=True)
        extend(checklist, fix.additions())
        settings = self.settings.model_copy(update={"checklist": Checklist.parse(checklist)})
        settings.critic(self._budget).check("", [])  # Refuses a rule that does not exist.
        return settings

    def _touched(self, fix: Fix) -> list[int]:
        def text(view: View) -> str:
            return " ".join(f"{row[2]} {row[3]}" for one in view["drafts"] for row in one["rows"]).casefold()

        words, texts = fix.words(), ((key, text(view)) for key, view in self._views.items() if view["whole"])
        return sorted(key for key, own in texts if any(word in own for word in words))

    def preview(self, fix: Fix, after: int) -> View:
        """The drafts that the fix changes, among the next slice of those with an id above `after`."""
        critic = self._settings_with(fix).critic(self._budget)
        ids, changed = [n for n in self._touched(fix) if n > after], []
        for after in _within_a_slice(ids):
            check = find_check(self.store, after)
            before = self._check_if_stale(after).get("today") or _outcome(check.report)
            if (outcome := _outcome(_check_again(critic, check))) != before:
                changed.append({"id": after, "before": before, "after": outcome})
        extend_toml(text := tomlkit.document(), fix.additions())
        left = sum(n > after for n in ids)
        return {"changed": changed, "after": after, "left": left, "text": tomlkit.dumps(text)}

    def _use(self, settings: Settings, touched: Sequence[int]) -> None:
        self.settings, self._critic = settings, settings.critic(self._budget)
        self._stale = dict.fromkeys(touched) | self._stale

    def add_fix(self, fix: Fix) -> View:
        settings, touched = self._settings_with(fix), self._touched(fix)
        file = extend_checklist(self.settings_file, self.checklist_file, fix.additions())
        self._use(settings, touched)
        return {"file": str(file)}

    def set_threshold(self, threshold: float) -> View:
        settings = Settings.parse({**dict(self.settings), "threshold": threshold})
        write_threshold(self.settings_file, threshold, settings.deep, "chosen in groundcritic review")
        self._use(settings, [check_id for check_id, view in self._views.items() if view["whole"]])
        return {"file": str(self.settings_file)}

    def export(self) -> View:
        checks = (find_check(self.store, check_id) for check_id in self._ids())
        cases, left_out = labelled_cases(checks, self.rows or {})
        return {"text": "".join(f"{json.dumps(case)}\n" for case in cases), "left_out": left_out}

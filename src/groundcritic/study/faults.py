"""What lint and reviewers find wrong with a design."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, get_args

from groundcritic.types.model import Model

Severity = Literal["blocker", "should-fix", "minor"]


class Fault(Model):
    """A fault in a design."""

    name: str
    severity: Severity
    place: str
    message: str
    fix: str


def fault(severity: Severity, name: str, place: str, message: str, fix: str) -> Fault:
    return Fault(name=name, severity=severity, place=place, message=message, fix=fix)


blocker, should_fix, minor = (partial(fault, severity) for severity in get_args(Severity))


def uncheckable(claim: str, why: str) -> Fault:
    message = f"It cannot be checked as written: {why}."
    return blocker("no-counting-rule", claim, message, "Complete its `count` or `quote`.")


def blockers(faults: Iterable[Fault]) -> list[Fault]:
    return [one for one in faults if one.severity == "blocker"]


def by_severity(faults: Iterable[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda one: get_args(Severity).index(one.severity))

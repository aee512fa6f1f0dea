"""`guard`: a function runs only if the evidence backs its arguments."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, ParamSpec, Self, TypeVar, Unpack

from groundcritic.api import Critic, NotGroundedError, checklist_for
from groundcritic.doors.door import Door, DoorOptions
from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.loop.candidate import Candidate
from groundcritic.loop.model_critic import RULE as MODEL_CRITIC
from groundcritic.loop.model_critic import ModelCritic
from groundcritic.loop.recorder import Recorder
from groundcritic.readers.transcripts import stand_in
from groundcritic.text.pointers import child
from groundcritic.types.case import Case
from groundcritic.types.checklist import Checklist
from groundcritic.types.errors import InputError
from groundcritic.types.model import suggest
from groundcritic.types.report import Report

P = ParamSpec("P")
R = TypeVar("R")
_CHECK_FAILED = "The check itself failed; its report has the cause."


class Blocked(str):
    """What a guarded function returns in place of running: text for the agent to read. It is false."""

    report: Report

    def __new__(cls, text: str, report: Report) -> Self:
        blocked = super().__new__(cls, text)
        blocked.report = report
        return blocked

    def __getnewargs__(self) -> tuple[str, Report]:  # type: ignore[override]
        return str(self), self.report

    def __bool__(self) -> bool:
        return False


def _blocked_text(name: str, report: Report) -> str:
    """Findings come without their fixes, since the agent must not change a write's values to pass.

    An error's text stays in the report, since it may hold an address or a key.
    """
    lines = [f"{finding.rule}: {finding.message}" for finding in report.findings if finding.blocking]
    for item in report.not_checked:
        if item.blocking:
            outside = item.check in ("guard", "judge", MODEL_CRITIC)
            lines.append(f"not checked: {_CHECK_FAILED if outside else item.reason}")
    return "\n- ".join([f"{name} did not run.", *dict.fromkeys(lines)])


@dataclass(frozen=True, slots=True)
class _Guard:
    name: str
    signature: inspect.Signature
    supplied: Mapping[str, Any]
    """The case's fields, each a value or a function that gives it."""
    checklist: Checklist
    critic: Critic
    model_critic: ModelCritic | None
    skip: frozenset[str]
    raises: bool
    door: Door

    def start(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Coroutine[Any, Any, Blocked | None]:
        """Ask for the evidence now, in the caller's thread, where its connections and request context live.

        The coroutine then makes the check, and gives None if the call may go ahead.
        """
        bound = self.signature.bind(*args, **kwargs)  # A wrong call is a TypeError, as without a guard.
        bound.apply_defaults()
        try:
            named = self._named(bound)
            fields = {name: _supply(source, named, args, kwargs) for name, source in self.supplied.items()}
        except Exception as error:
            return self._failure(error, None)
        return self._check(args, kwargs, fields)

    async def _check(self, args: Any, kwargs: Any, fields: dict[str, Any]) -> Blocked | None:
        try:
            fields = {name: await v if inspect.isawaitable(v) else v for name, v in fields.items()}
            case = self._case(args, kwargs, fields)
            report = await self.critic.acheck(case)
            if report.ok and self.model_critic:
                report = await self.model_critic.review(Candidate(case, report, 0), Recorder(Client()))
        except Exception as error:
            return await self._failure(error, fields)
        return self._settle(case, report)

    async def _failure(self, error: Exception, fields: dict[str, Any] | None) -> Blocked | None:
        reason = f"The arguments could not be checked: {type(error).__name__}: {error}."
        remedy = "Fix the evidence function, or name arguments that are not data in skip."
        case = stand_in(fields, ()).model_copy(update={"checklist": self.checklist, "pending_calls": None})
        return self._settle(case, Report.unchecked(None, check="guard", reason=reason, remedy=remedy))

    def _settle(self, case: Case, report: Report) -> Blocked | None:
        if not self.door.stops(case, report):
            return None
        text = _blocked_text(self.name, report)
        if self.door.fallback is not None:  # The first line tells a later check that nothing was done.
            text = f"{self.name} did not run.\n- {self.door.fallback}"
        elif self.raises:
            raise NotGroundedError(text, report)
        return Blocked(text, report)

    def _case(self, args: tuple[Any, ...], kwargs: dict[str, Any], fields: dict[str, Any]) -> Case:
        bound = self.signature.bind(*args, **kwargs)
        passed = self._arguments(bound)
        bound.apply_defaults()
        case = Case.parse({"draft": self._arguments(bound), "checklist": self.checklist, **fields})
        checklist = checklist_for(self.critic, case)
        if checklist.ground is None and passed and len(passed) < len(case.draft):
            # A default is the programmer's choice: it must meet the limits, and needs no evidence.
            checklist = checklist.model_copy(update={"ground": [child("", name) for name in passed]})
        return case.model_copy(update={"checklist": checklist})

    def _arguments(self, bound: inspect.BoundArguments) -> dict[str, Any]:
        return {name: value for name, value in self._named(bound).items() if name not in self.skip}

    def _named(self, bound: inspect.BoundArguments) -> dict[str, Any]:
        arguments: dict[str, Any] = {}
        for name, value in bound.arguments.items():
            spread = self.signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD
            more = value if spread else {name: value}
            for twice in sorted(more.keys() & arguments.keys()):  # One would hide the other from the check.
                raise InputError(f"two arguments are named {twice!r}")
            arguments |= more
        return arguments


def _supply(source: Any, named: Mapping[str, Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """A value as it is, or a function's result for the arguments that it names, or else for all of them."""
    if not callable(source):
        return source
    try:
        wanted = inspect.signature(source).parameters.values()
    except (TypeError, ValueError):
        return source()
    # By position, an argument could land in an optional parameter and come back as its own evidence.
    by_name = all(p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) for p in wanted)
    if by_name and all(p.name in named or p.default is not p.empty for p in wanted):
        return source(**{p.name: named[p.name] for p in wanted if p.name in named})
    return source(*args, **kwargs)


def guard(
    evidence: Callable[..., Any],
    *,
    checklist: Checklist | Mapping[str, Any] | None = None,
    question: str | Callable[..., Any] | None = None,
    now: datetime | str | Callable[..., Any] | None = None,
    critic: Critic | None = None,
    model_critic: ModelCritic | None = None,
    skip: Iterable[str] = (),
    raises: bool = False,
    **options: Unpack[DoorOptions],
) -> Callable[[Callable[P, R]], Callable[P, R | Blocked]]:
    """Check a sync or async function's arguments as a write before each call.

    `evidence` is called each time, with those of the call's arguments that it takes; so are `question`
    and `now` if they are functions. `skip` names arguments that are not part of the write.
    If the check does not pass, the call returns `Blocked` or, with `raises`, raises `NotGroundedError`.
    """
    if not callable(evidence):
        raise InputError("guard needs a function that gives each call's evidence: @guard(lambda: [...])")
    supplied = {"evidence": evidence, "question": question, "now": now or (lambda: datetime.now(UTC))}
    own_checklist, checker = Checklist.parse(checklist or {}), critic or Critic()
    door = Door("guard", functools.partial(checklist_for, checker), options)
    skipped = {skip} if isinstance(skip, str) else set(skip)

    def decorate(function: Callable[P, R]) -> Callable[P, R | Blocked]:
        if not callable(function):
            raise InputError("guard was used bare; did you forget its evidence, as in @guard(lookup)?")
        signature = inspect.signature(function)
        if not any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values()):
            for name in skipped - signature.parameters.keys():
                hint = suggest(name, signature.parameters)
                raise InputError(f"skip: there is no argument {name!r}; {hint}")
        own = {"self", "cls"} & set(list(signature.parameters)[:1])
        name = getattr(function, "__name__", type(function).__name__)
        left_out = frozenset(skipped | own)
        gate = _Guard(name, signature, supplied, own_checklist, checker, model_critic, left_out, raises, door)
        return functools.wraps(function)(_wrapper(function, gate))

    return decorate


def _wrapper(function: Callable[..., Any], gate: _Guard) -> Callable[..., Any]:
    def guarded(*args: Any, **kwargs: Any) -> Any:
        refusal = run_sync(gate.start(args, kwargs))
        return function(*args, **kwargs) if refusal is None else refusal

    async def guarded_async(*args: Any, **kwargs: Any) -> Any:
        refusal = await gate.start(args, kwargs)
        return await function(*args, **kwargs) if refusal is None else refusal

    is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))
    return guarded_async if is_async else guarded

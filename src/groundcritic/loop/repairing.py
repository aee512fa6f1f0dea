"""`repair` and `arepair`: they take what users have and start a run."""

import os
import warnings
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, Unpack

from groundcritic.api import CaseFields, Critic, as_case
from groundcritic.llm import Budget
from groundcritic.llm.client import Client
from groundcritic.llm.models import ModelLike, as_model
from groundcritic.llm.sync import run_sync
from groundcritic.loop.model_critic import ModelCritic
from groundcritic.loop.outcome import Outcome
from groundcritic.loop.plan import Plan
from groundcritic.loop.recorder import Redact
from groundcritic.loop.run import run_loop
from groundcritic.store import Store
from groundcritic.types.model import refuse_unknown_arguments

_MODELS = ("model", "large_model", "drafter")


class Options(CaseFields, total=False):
    """A case's fields, and how to repair it."""

    model: ModelLike | None
    large_model: ModelLike | None
    drafter: ModelLike | None
    escalate: bool
    patch: bool
    max_attempts: int
    max_tokens: int
    critic: Critic | None
    model_critic: ModelCritic | None
    budget: Budget | None
    pattern: str | None
    store: str | os.PathLike[str] | None
    redact: Redact | None


async def arepair(draft: Any = None, evidence: Any = None, **options: Unpack[Options]) -> Outcome:
    """`repair` for async code."""
    refuse_unknown_arguments(options, Options)
    given: dict[str, Any] = dict(options)
    fields = {name: given.pop(name) for name in CaseFields.__annotations__ if name in given}
    unwritten = draft is None and "messages" not in fields
    if unwritten:
        draft = ""
    elif evidence is None and isinstance(draft, Mapping) and {"question", "evidence"} <= draft.keys():
        unwritten = draft.get("draft") is None and "messages" not in draft
        draft = {**draft, "draft": ""} if unwritten else draft
    case = as_case(draft, evidence, fields)

    given = {name: as_model(v) if name in _MODELS else v for name, v in given.items() if v is not None}
    given["client"] = Client(given.pop("budget", None) or Budget())
    with ExitStack() as stack:
        if "store" in given:
            given["store"] = stack.enter_context(Store(given["store"]))
        outcome = await run_loop(Plan(**given), case, unwritten=unwritten)
    if "store" in given and outcome.run is None:
        warnings.warn("; ".join(outcome.errors), RuntimeWarning, stacklevel=2)
    return outcome


def repair(draft: Any = None, evidence: Any = None, **options: Unpack[Options]) -> Outcome:
    """Check a draft and, if it fails, rescue it by the cheapest route: a patch, `model`, `large_model`.

    It takes a case as `check` does. With a `question` and no draft, a model writes the first one.
    `max_attempts` counts the first draft and each model's reply; patches are free. Traces and what routing
    has learnt are kept only if `store` names a file; each string passes through `redact` on its way there.
    """
    return run_sync(arepair(draft, evidence, **options))

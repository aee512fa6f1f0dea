"""`groundcritic repair`."""

import asyncio
import os
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from groundcritic.cli.flags import argument, flag, read_price
from groundcritic.cli.options import CriticFlags
from groundcritic.cli.output import STATUS, print_error, print_json, print_text, progress, terminal_style
from groundcritic.llm import Budget, OpenAIChat
from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.loop import ModelCritic, Outcome
from groundcritic.loop.plan import Plan
from groundcritic.loop.run import run_loop
from groundcritic.readers.cases import read_rows
from groundcritic.readers.rows import Row
from groundcritic.readers.text import located
from groundcritic.render.traces import outcome_text
from groundcritic.store import Store
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.report import Report

_models = partial(flag, panel="Models")
_loop = partial(flag, panel="Loop")


def _connect(
    name: str | None, url: str | None, variable: str | None, price: str | None, timeout: float
) -> Any:
    if name is None:
        return None
    if url is None:
        raise InputError(f"give --base-url for {name}; there is no default endpoint")
    key = os.environ.get(variable or "")
    if variable and not key:
        raise InputError("the environment variable named for the key is not set; give its name, not the key")
    return OpenAIChat(name, url, api_key=key, price=read_price(price), timeout=timeout)


async def _repair_row(row: Row, plan: Plan, system_as_evidence: bool) -> tuple[Case | None, Outcome]:
    try:
        unwritten = row.unwritten() if plan.repairers else None
        case = (unwritten or row).case(system_as_evidence=system_as_evidence)
        with located(row.place):
            return case, await run_loop(plan, case, unwritten=unwritten is not None)
    except InputError as error:
        report = Report.unchecked(row.case_id(), check="input", reason=str(error), remedy="Correct the case.")
        return None, Outcome(report.id, "handoff", None, report, "the case could not be read")


def _verdict(outcome: Outcome, plan: Plan) -> str:
    if outcome.ok:
        return "unchecked" if plan.store and outcome.run is None else "pass"  # No run: the store failed.
    skipped = any(item.blocking for item in outcome.report.not_checked)
    return "unchecked" if outcome.errors or skipped else "fail"


def _repair_all(files: list[str], plan: Plan, system_as_evidence: bool, jobs: int, as_json: bool) -> int:
    """Prints each outcome in input order, and returns the exit status."""
    counts, verdicts = Counter[str](), {"pass"}

    async def repair_together(group: list[Row]) -> None:
        tasks = [asyncio.create_task(_repair_row(row, plan, system_as_evidence)) for row in group]
        for row, task in zip(group, tasks, strict=True):
            case, outcome = await task
            if as_json:
                print_json(outcome.to_json())
            else:
                print_text(outcome_text(case, outcome, row.place, *terminal_style()))
            for error in outcome.errors:
                print_error(error, row.place)
            counts[outcome.status] += 1
            verdicts.add(_verdict(outcome, plan))
            tick()

    rows = chain.from_iterable(map(read_rows, files))
    with progress("repairing") as tick:
        while group := list(islice(rows, jobs)):
            run_sync(repair_together(group))
    if not as_json:
        print_text("{passed} passed, {repaired} repaired, {handoff} handed off".format_map(counts))
    return max(STATUS[verdict] for verdict in verdicts)


def repair(
    files: Annotated[list[str], argument("FILE...", "Cases; - is standard input.")],
    format: Literal["text", "json"] = "text",
    model: Annotated[str | None, _models("NAME", "The repair model. With none, it only patches.")] = None,
    base_url: Annotated[str | None, _models("URL", "Its OpenAI-compatible server.")] = None,
    api_key_env: Annotated[str | None, _models("VAR", "The variable that holds its key.")] = None,
    price: Annotated[str | None, _models("IN,OUT", "Its dollars per million tokens.")] = None,
    large_model: Annotated[str | None, _models("NAME", "The model to escalate to.")] = None,
    large_base_url: Annotated[str | None, _models("URL", "Its server, if another.")] = None,
    large_api_key_env: Annotated[str | None, _models("VAR", "The variable that holds its key.")] = None,
    large_price: Annotated[str | None, _models("IN,OUT", "Its dollars per million tokens.")] = None,
    model_critic: Annotated[str | None, _models("STANDARD", "Have --model judge drafts by this.")] = None,
    timeout: Annotated[float, _models("SECONDS", "The longest wait for one reply.")] = 120,
    max_tokens: Annotated[int, _models("N", "The first cap on a reply; doubled after a cut.")] = 1024,
    budget_usd: Annotated[float | None, _models("DOLLARS", "Spend at most this, in all.")] = None,
    budget_tokens: Annotated[int | None, _models("N", "Spend at most this many tokens, in all.")] = None,
    max_attempts: Annotated[int, _loop("", "Drafts for each case, the first included.", min=1)] = 4,
    patch: Annotated[bool, _loop("", "Apply findings' replacements, with no model.")] = True,
    escalate: Annotated[bool, _loop("", "Allow calls to the large model.")] = True,
    pattern: Annotated[str | None, _loop("NAME", "The name that routing learns under.")] = None,
    store: Annotated[Path, _loop("FILE", "Where traces and routing are kept.")] = DEFAULT_STORE,
    no_store: Annotated[bool, _loop("--no-store", "Keep nothing.")] = False,
    jobs: Annotated[int, _loop("", "Cases at a time.", min=1)] = 1,
    *,
    flags: CriticFlags,
) -> None:
    """Repair failing drafts, or hand them off.

    For a case with a question and no draft, the model writes the first one.

    Exit status: 0 all passed or were repaired, 1 a handoff, 2 a file, model server or store failed.
    """
    if model is None and (model_critic or (base_url and not (large_model or flags.judge_model))):
        raise InputError("--base-url and --model-critic need --model")
    if large_base_url and large_model is None:
        raise InputError("--large-base-url needs --large-model")
    if model and flags.judge_model and budget_usd is not None and flags.judge_price is None:
        raise InputError("--budget-usd needs --judge-price, since --price is that of --model")
    if not flags.judge_model:  # The server's flags are then those of the repairs alone.
        flags = replace(flags, base_url=None, api_key_env=None, price=None)
    elif model:
        flags = replace(flags, price=None)
    settings = flags.settings()
    if settings.judge:  # One budget and one store serve the judge and the repairs.
        judge = settings.judge.model_copy(update={"store": None if no_store else str(store)})
        settings = settings.model_copy(update={"judge": judge})
        budget_usd, budget_tokens = judge.budget_usd, judge.budget_tokens
    budget = Budget(usd=budget_usd, tokens=budget_tokens)
    small = _connect(model, base_url, api_key_env, price, timeout)
    large_key = large_api_key_env or (None if large_base_url else api_key_env)  # A key stays with its server.
    large = _connect(large_model, large_base_url or base_url, large_key, large_price, timeout)
    with nullcontext() if no_store else Store(store) as opened:
        plan = Plan(
            critic=settings.critic(budget),
            model=small,
            large_model=large,
            model_critic=ModelCritic(small, model_critic) if model_critic else None,
            escalate=escalate,
            patch=patch,
            max_attempts=max_attempts,
            max_tokens=max_tokens,
            pattern=pattern,
            client=Client(budget),
            store=opened,
        )
        raise typer.Exit(_repair_all(files, plan, settings.system_as_evidence, jobs, format == "json"))

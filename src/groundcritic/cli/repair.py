"""`groundcritic repair`."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from groundcritic.cli import options
from groundcritic.cli.output import (
    FAILED,
    PASSED,
    UNCHECKED,
    print_error,
    print_json,
    print_text,
    progress,
    terminal_style,
)
from groundcritic.cli.prices import read_price
from groundcritic.llm import Budget, OpenAIChat
from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.loop import ModelCritic, Outcome
from groundcritic.loop.plan import Plan
from groundcritic.loop.run import run_loop
from groundcritic.readers.cases import read_rows
from groundcritic.readers.rows import Row
from groundcritic.readers.text import located
from groundcritic.render.repairs import outcome_text
from groundcritic.store import Store
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.report import Report

app = typer.Typer()


def _model_flag(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="Models")


def _loop_flag(text: str, **settings: Any) -> Any:
    return typer.Option(help=text, rich_help_panel="Loop", **settings)


def _connect(
    name: str | None, url: str | None, variable: str | None, price: str | None, timeout: float
) -> Any:
    if name is None:
        return None
    if url is None:
        raise InputError(f"give --base-url for {name}; there is no default endpoint")
    if variable and not os.environ.get(variable):
        raise InputError("the environment variable named for the key is not set; give its name, not the key")
    return OpenAIChat(
        name, url, api_key=os.environ.get(variable or ""), price=read_price(price), timeout=timeout
    )


async def _one(row: Row, plan: Plan, system_as_evidence: bool) -> tuple[Case | None, Outcome]:
    try:
        unwritten = row.unwritten() if plan.repairers else None
        case = (unwritten or row).case(system_as_evidence=system_as_evidence)
        with located(row.place):
            return case, await run_loop(plan, case, unwritten=unwritten is not None)
    except InputError as error:
        report = Report.unchecked(row.case_id(), check="input", reason=str(error), remedy="Correct the case.")
        return None, Outcome(report.id, "handoff", None, report, "the case could not be read")


async def _several(rows: list[Row], plan: Plan, system_as_evidence: bool, show: Callable[..., None]) -> None:
    tasks = [asyncio.create_task(_one(row, plan, system_as_evidence)) for row in rows]
    for row, task in zip(rows, tasks, strict=True):
        show(row, *await task)


def _status(outcome: Outcome, plan: Plan) -> int:
    if outcome.ok:
        return UNCHECKED if plan.store and outcome.run is None else PASSED
    skipped = any(item.blocking for item in outcome.report.not_checked)
    return UNCHECKED if outcome.errors or skipped else FAILED


def _work(files: list[str], plan: Plan, system_as_evidence: bool, jobs: int, as_json: bool) -> int:
    counts, statuses = Counter[str](), {PASSED}
    with progress("repairing") as tick:

        def show(row: Row, case: Case | None, outcome: Outcome) -> None:
            if as_json:
                print_json(outcome.to_json())
            else:
                print_text(outcome_text(case, outcome, row.place, *terminal_style()))
            for error in outcome.errors:
                print_error(error, row.place)
            counts[outcome.status] += 1
            statuses.add(_status(outcome, plan))
            tick()

        rows = chain.from_iterable(map(read_rows, files))
        while group := list(islice(rows, jobs)):
            run_sync(_several(group, plan, system_as_evidence, show))
    if not as_json:
        print_text(
            f"{counts['passed']} passed, {counts['repaired']} repaired, {counts['handoff']} handed off"
        )
    return max(statuses)


@app.command()
@options.with_groups
def repair(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Cases; - is standard input.")],
    format: Literal["text", "json"] = "text",
    model: Annotated[str | None, _model_flag("NAME", "The repair model. With none, it only patches.")] = None,
    base_url: Annotated[str | None, _model_flag("URL", "Its OpenAI-compatible server.")] = None,
    api_key_env: Annotated[str | None, _model_flag("VAR", "The variable that holds its key.")] = None,
    price: Annotated[str | None, _model_flag("IN,OUT", "Its dollars per million tokens.")] = None,
    large_model: Annotated[str | None, _model_flag("NAME", "The model to escalate to.")] = None,
    large_base_url: Annotated[str | None, _model_flag("URL", "Its server, if another.")] = None,
    large_api_key_env: Annotated[str | None, _model_flag("VAR", "The variable that holds its key.")] = None,
    large_price: Annotated[str | None, _model_flag("IN,OUT", "Its dollars per million tokens.")] = None,
    model_critic: Annotated[str | None, _model_flag("STANDARD", "Have --model judge drafts by this.")] = None,
    timeout: Annotated[float, _model_flag("SECONDS", "The longest wait for one reply.")] = 120,
    max_tokens: Annotated[int, _model_flag("N", "The first cap on a reply; doubled after a cut.")] = 1024,
    budget_usd: Annotated[float | None, _model_flag("DOLLARS", "Spend at most this, in all.")] = None,
    budget_tokens: Annotated[int | None, _model_flag("N", "Spend at most this many tokens, in all.")] = None,
    max_attempts: Annotated[int, _loop_flag("Drafts for each case, the first included.", min=1)] = 4,
    patch: Annotated[bool, _loop_flag("Apply findings' replacements, with no model.")] = True,
    escalate: Annotated[bool, _loop_flag("Allow calls to the large model.")] = True,
    pattern: Annotated[str | None, _loop_flag("The name that routing learns under.", metavar="NAME")] = None,
    store: Annotated[Path, _loop_flag("Where traces and routing are kept.", metavar="FILE")] = DEFAULT_STORE,
    no_store: Annotated[
        bool, typer.Option("--no-store", help="Keep nothing.", rich_help_panel="Loop")
    ] = False,
    jobs: Annotated[int, _loop_flag("Cases at a time.", min=1)] = 1,
    *,
    flags: options.CriticFlags,
) -> None:
    """Repair failing drafts, or hand them off.

    For a case with a question and no draft, the model writes the first one.

    Exit status: 0 all passed or were repaired, 1 a handoff, 2 a file, model server or store failed.
    """
    if model is None and (model_critic or (base_url and not (large_model or flags.judge_model))):
        raise InputError("--base-url and --model-critic need --model")
    if large_base_url and large_model is None:
        raise InputError("--large-base-url needs --large-model")
    settings = (replace(flags, price=None) if model else flags).settings()  # --price is then --model's.
    if settings.judge:  # One budget and one store serve the judge and the repairs.
        judge = settings.judge.model_copy(update={"store": None if no_store else str(store)})
        settings, budget_usd, budget_tokens = (
            settings.model_copy(update={"judge": judge}),
            judge.budget_usd,
            judge.budget_tokens,
        )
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
        raise typer.Exit(_work(files, plan, settings.system_as_evidence, jobs, format == "json"))

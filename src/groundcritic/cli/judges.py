"""`groundcritic judges`."""

import sys
from contextlib import nullcontext, redirect_stdout
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import regex
import typer

from groundcritic.cli.judge_flags import JudgeFlags, one_each
from groundcritic.cli.options import with_groups
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED, progress
from groundcritic.cli.studies import Display, DryRun, Format, Output, option
from groundcritic.llm import Budget
from groundcritic.llm.cache import ReplyCache
from groundcritic.llm.client import Client
from groundcritic.readers.cases import read_rows
from groundcritic.readers.text import located, read_text
from groundcritic.render.judges import judges_lines, judges_page
from groundcritic.render.panel_design import estimate_lines
from groundcritic.store import Store
from groundcritic.study.auditing.user_patterns import compile_pattern
from groundcritic.study.formats import require_unique
from groundcritic.study.judging import judges as kinds
from groundcritic.study.judging.items import read_items
from groundcritic.study.judging.run import Trial
from groundcritic.study.judging.scoring import score
from groundcritic.study.panel.judges import Judge, chat_models
from groundcritic.types.errors import InputError

app = typer.Typer()
_STORE = Path(".groundcritic", "judges.sqlite")


def _ids(short: list[str], full: list[str]) -> list[str]:
    """The short names, or the full one where two are alike."""
    return [name if short.count(name) == 1 else path for name, path in zip(short, full, strict=True)]


@app.command()
@with_groups
def judges(
    cases: Annotated[list[str], typer.Argument(metavar="CASES", help="Files of cases, labelled or not.")],
    prompt: Annotated[
        list[Path] | None, option("A template with {question}, {draft} and {evidence}. May repeat.", "FILE")
    ] = None,
    pass_if: Annotated[list[str] | None, option("A reply that matches means supported.", "REGEX")] = None,
    critic: Annotated[list[str] | None, option("Our critic, fast or deep. May repeat.", "TIER")] = None,
    *,
    flags: JudgeFlags,
    budget_tokens: Annotated[int | None, option("Use at most this many, in all.", "N")] = None,
    max_tokens: Annotated[int, typer.Option(min=1, metavar="N", help="The longest reply.")] = 512,
    temperature: Annotated[float, typer.Option(min=0, metavar="T", help="For every model.")] = 0,
    repeats: Annotated[int, typer.Option(min=1, metavar="N", help="How often to ask about each draft.")] = 2,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, metavar="N", help="Calls at once.")] = 4,
    seed: Annotated[int, typer.Option(metavar="N", help="Picks the decoys.")] = 0,
    store: Annotated[Path, typer.Option(metavar="FILE", help="The cache.")] = _STORE,
    no_store: Annotated[bool, option("Use no cache.", None, "--no-store")] = False,
    dry_run: DryRun = False,
    format: Format = None,
    output: Output = None,
) -> None:
    """Measure judges of whole answers on your cases, and say which is better.

    Exit status: 0 measured, 1 a dry run is over budget, 2 unreadable or incomplete.
    """
    prompts, functions, display = prompt or [], flags.function or [], Display(format, output)
    files, names = ([function.rpartition(":")[part] for function in functions] for part in (0, 2))
    display.protect(store, *prompts, *map(Path, cases + files))
    if prompts and not flags.model:
        raise InputError("a prompt needs a model: give --model and --base-url")
    if not all(regex.fullmatch(r".+\.py:\w+", function) for function in functions):
        raise InputError("--function is FILE.py:NAME, such as judges.py:strict")
    if unknown := set(critic or ()) - {"fast", "deep"}:
        raise InputError(f"--critic is fast or deep, not {min(unknown)!r}")
    specs = [Judge.parse(spec) for spec in flags.models()]
    require_unique((spec.id for spec in specs), "models")
    models, chosen = chat_models(specs, {}, need_keys=not dry_run), list[kinds.CaseJudge]()
    prefixes = _ids([f"{path.stem}@" for path in prompts], [f"{path}@" for path in prompts]) or [""]
    patterns = one_each(pass_if, "--pass-if", len(prefixes) * bool(models), "--prompt")
    for prefix, path, pattern in zip_longest(prefixes, prompts, patterns):
        text = read_text(path).replace("\r\n", "\n") if path else kinds.DEFAULT_PROMPT
        with located(str(path or "--pass-if")):
            reading = compile_pattern(pattern, regex.IGNORECASE) if pattern else None
            for id, model in models.items():
                chosen.append(kinds.PromptJudge(prefix + id, model, text, reading, temperature, max_tokens))
    items, notes = read_items((row for file in cases for row in read_rows(file)), seed)
    uncached = no_store or (dry_run and not store.exists())
    # What a judge prints must not end up in the JSON.
    with redirect_stdout(sys.stderr), nullcontext() if uncached else Store(store) as opened:
        for id, function in zip(_ids(names, functions), functions, strict=True):
            chosen.append(kinds.function_judge(Judge.parse({"id": id, "function": function})))
        chosen += [*map(kinds.critic_judge, critic or ["fast"] * (not chosen)), kinds.baseline_judge()]
        require_unique((judge.id for judge in chosen), "judges")
        budget = Budget(usd=flags.budget_usd, tokens=budget_tokens)
        trial = Trial(items, chosen, Client(budget, ReplyCache(opened) if opened else None), repeats, jobs)
        if dry_run:
            cost = trial.estimate()
        else:
            with progress("answers", len(items) * len(chosen) * repeats) as tick:
                result = score(items, trial.run(tick), notes)
    if dry_run:
        display.show(cost, partial(estimate_lines, by_judge=True))
        raise typer.Exit(PASSED if cost.fits else FAILED)
    display.show(result, judges_lines, judges_page)
    raise typer.Exit(PASSED if result.complete else UNCHECKED)

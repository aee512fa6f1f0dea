"""`groundcritic judges`."""

import sys
from contextlib import redirect_stdout
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import regex
import typer

from groundcritic.cli.display import Display, DryRun
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.judge_flags import JudgeFlags, for_each
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED, progress
from groundcritic.llm import Budget
from groundcritic.llm.client import Client
from groundcritic.readers.cases import read_rows
from groundcritic.readers.text import located, read_text
from groundcritic.render.judges import judges_page, show_judges
from groundcritic.render.study import show_estimate
from groundcritic.study.auditing.user_patterns import compile_pattern
from groundcritic.study.calling import reply_cache
from groundcritic.study.formats import require_unique
from groundcritic.study.judging import judges as kinds
from groundcritic.study.judging.items import drafts_to_judge
from groundcritic.study.judging.run import Trial
from groundcritic.study.judging.scoring import score
from groundcritic.study.panel.judges import Judge, chat_models
from groundcritic.types.errors import InputError

_STORE = Path(".groundcritic", "judges.sqlite")


def _distinct_names(short: list[str], full: list[str]) -> list[str]:
    """The short names, or the full one where two are alike."""
    return [name if short.count(name) == 1 else path for name, path in zip(short, full, strict=True)]


def judges(
    cases: Annotated[list[str], argument("CASES", "Files of cases, labelled or not.")],
    prompt: Annotated[
        list[Path] | None, flag("FILE", "A template with {question}, {draft} and {evidence}. May repeat.")
    ] = None,
    pass_if: Annotated[list[str] | None, flag("REGEX", "A reply that matches means supported.")] = None,
    critic: Annotated[list[str] | None, flag("TIER", "Our critic, fast or deep. May repeat.")] = None,
    *,
    flags: JudgeFlags,
    budget_tokens: Annotated[int | None, flag("N", "Use at most this many, in all.")] = None,
    max_tokens: Annotated[int, flag("N", "The longest reply.", min=1)] = 512,
    temperature: Annotated[float, flag("T", "For every model.", min=0)] = 0,
    repeats: Annotated[int, flag("N", "How often to ask about each draft.", min=1)] = 2,
    jobs: Annotated[int, flag("--jobs -j N", "Calls at once.", min=1)] = 4,
    seed: Annotated[int, flag("N", "Picks the decoys.")] = 0,
    store: Annotated[Path, flag("FILE", "The cache.")] = _STORE,
    no_store: Annotated[bool, flag("--no-store", "Use no cache.")] = False,
    dry_run: DryRun = False,
    display: Display,
) -> None:
    """Measure judges of whole answers on your cases, and say which is better.

    Exit status: 0 measured, 1 a dry run is over budget, 2 unreadable or incomplete.
    """
    prompts, functions = prompt or [], flags.function or []
    files, names = ([function.rpartition(":")[part] for function in functions] for part in (0, 2))
    display.protect(None, store, *prompts, *map(Path, cases + files))
    if prompts and not flags.model:
        raise InputError("a prompt needs a model: give --model and --base-url")
    if not all(regex.fullmatch(r".+\.py:\w+", function) for function in functions):
        raise InputError("--function is FILE.py:NAME, such as judges.py:strict")
    if unknown := set(critic or ()) - {"fast", "deep"}:
        raise InputError(f"--critic is fast or deep, not {min(unknown)!r}")
    specs = [Judge.parse(spec) for spec in flags.models()]
    require_unique((spec.id for spec in specs), "models")
    models, chosen = chat_models(specs, {}, need_keys=not dry_run), list[kinds.CaseJudge]()
    stems = _distinct_names([path.stem for path in prompts], list(map(str, prompts)))
    patterns = for_each(pass_if, "--pass-if", (len(prompts) or 1) if models else 0, "--prompt")
    for stem, path, pattern in zip_longest(stems, prompts, patterns):
        text = read_text(path).replace("\r\n", "\n") if path else kinds.DEFAULT_PROMPT
        with located(str(path or "--pass-if")):
            passes = compile_pattern(pattern, regex.IGNORECASE) if pattern else None
            for id, model in models.items():
                name = f"{stem}@{id}" if stem else id
                chosen.append(kinds.PromptJudge(name, model, text, passes, temperature, max_tokens))
    items, notes = drafts_to_judge((row for file in cases for row in read_rows(file)), seed)
    # What a judge prints must not end up in the JSON.
    with redirect_stdout(sys.stderr), reply_cache(None if no_store else store, create=not dry_run) as cache:
        for id, function in zip(_distinct_names(names, functions), functions, strict=True):
            chosen.append(kinds.function_judge(Judge.parse({"id": id, "function": function})))
        chosen += [*map(kinds.critic_judge, critic or ([] if chosen else ["fast"])), kinds.baseline_judge()]
        require_unique((judge.id for judge in chosen), "judges")
        budget = Budget(usd=flags.budget_usd, tokens=budget_tokens)
        trial = Trial(items, chosen, Client(budget, cache), repeats, jobs)
        if dry_run:
            cost = trial.estimate()
        else:
            with progress("answers", len(items) * len(chosen) * repeats) as tick:
                result = score(items, trial.run(tick), notes)
    if dry_run:
        display.show(cost, partial(show_estimate, by_judge=True))
        raise typer.Exit(PASSED if cost.fits else FAILED)
    display.show(result, show_judges, judges_page)
    raise typer.Exit(PASSED if result.complete else UNCHECKED)

"""The faults that can be seen in a design before any call."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from rapidfuzz.fuzz import ratio

from groundcritic.evaluation import exact
from groundcritic.study.faults import Fault, blocker, by_severity, minor, should_fix
from groundcritic.study.panel.design import AtLeast
from groundcritic.study.panel.linting_claims import claim_faults
from groundcritic.study.panel.loading import Item, Study, applies_to_text, plain_form
from groundcritic.study.panel.measures import Range, measure_names
from groundcritic.study.panel.plan import claim_batches
from groundcritic.study.panel.sources import language_of
from groundcritic.study.predictions import Prediction

_ALIKE = 88  # Of 100. From here on, a decoy reads as a changed copy of another statement.


def _undeclared_twins(a: Item, b: Item, families: Counter[str]) -> bool:
    """Whether one is a decoy with no `twin` that reads like the other."""
    false = [item for item in (a, b) if item.arm in ("decoy", "world")]
    alone = len(false) == 1 and families[false[0].family] == 1
    return alone and ratio(a.text, b.text) >= _ALIKE


def _control_faults(study: Study) -> Iterator[Fault]:
    families = Counter(item.family for item in study.items.values())
    for batch in claim_batches(study):
        for a, b in combinations(sorted(batch, key=lambda item: item.id), 2):
            message = "They share a call, so a judge can spot the clash without reading the text."
            if a.family == b.family:
                yield blocker(
                    "twins-in-one-call", f"{a.id}, {b.id}", message, "Take the `call` label off one."
                )
            elif _undeclared_twins(a, b, families):
                yield should_fix(
                    "twins-in-one-call", f"{a.id}, {b.id}", message, "Name one as the other's `twin`."
                )
    if not study.arm("truth"):
        message = "Without true controls, a judge that contradicts everything would pass."
        yield blocker("no-false-alarm-arm", "controls", message, "Add controls of `kind: truth`.")
    if not study.arm("decoy"):
        message = "No decoy needs the text, so a judge could pass without reading it."
        fix = "Add controls of `kind: decoy` and `tier: text`."
        yield blocker("no-text-only-tier", "controls", message, fix)
    for name, why in study.unqualified_pairs.items():
        fix = "Use a pair that qualifies, or drop `pair`."
        yield should_fix("pair-not-qualified", name, f"Chance cannot be expected here: {why}", fix)
    if study.audit.halted:
        message = f"The audit halts the study: {'; '.join(study.audit.halt_reasons)}."
        yield blocker("audit-halts", "claims", message, "Correct the quotations and counts.")


def _control_languages(study: Study) -> Iterator[Fault]:
    def languages(items: list[Item]) -> set[str]:
        return {study.sources[name].language for item in items for name in item.sources}

    claims = study.arm("claim")
    wording = language_of(" ".join(claim.text for claim in claims))
    for arm in filter(None, (study.arm("decoy"), study.arm("truth")) if claims else ()):
        if languages(claims) - languages(arm) or all(language_of(item.text) != wording for item in arm):
            message = f"No {arm[0].arm} is in the language of the claims, so no judge is tested in it."
            fix = "Add controls on the claims' texts, worded in the claims' language."
            yield blocker("controls-in-another-language", "controls", message, fix)
            return


def _repeats(keyed: Iterable[tuple[Hashable, str]]) -> list[list[str]]:
    """Each group of ids that share a key."""
    groups = defaultdict(list)
    for key, name in keyed:
        groups[key].append(name)
    return [ids for ids in groups.values() if len(ids) > 1]


def _repeated_controls(study: Study) -> Iterator[Fault]:
    controls = (item for item in study.items.values() if item.arm != "claim")
    for ids in _repeats(((item.sources, plain_form(item.text)), item.id) for item in controls):
        message = "They say the same, so one verdict would count more than once towards the bounds."
        yield blocker("repeated-control", ", ".join(ids), message, "Keep one.")


def _minimum_faults(place: str, needed: int, of: int, present: int, fix: str) -> Iterator[Fault]:
    if of != present:
        message = f"The mark is out of {of}, and the run has {present}."
        yield blocker("mark-unreachable", place, message, f"Set `of: {present}`.")
    elif needed > of:
        yield blocker("mark-unreachable", place, f"No judge can get {needed} of {of}.", fix)
    elif needed <= 0:
        yield blocker("mark-cannot-fail", place, "Every judge meets it, whatever it says.", fix)


def _chance_faults(study: Study, key: str, mark: AtLeast | None, present: int) -> Iterator[Fault]:
    """For false alarms, `mark` is turned round into the fewest truths that a judge must let pass."""
    marks, place = study.design.pass_marks, f"pass_marks.{key}"
    chance = marks.chance if key == "decoys" else 1 - marks.chance
    lowest = exact.lowest_mark(present, chance, marks.confidence)
    if lowest is None:
        what = "text-only decoys" if key == "decoys" else "true controls"
        least, with_miss = (exact.items_needed(chance, marks.confidence, misses) for misses in (0, 1))
        fix = f"Add {what}: it takes {least}, or {with_miss} to allow one mistake."
    else:
        bound = f"at_least: {lowest}" if key == "decoys" else f"at_most: {present - lowest}"
        fix = f"Set `{key}: {{{bound}, of: {present}}}`, or stricter."
    if mark is None:
        yield blocker("no-pass-mark", place, "No mark is fixed before the run.", fix)
    elif faults := list(_minimum_faults(place, mark.at_least, mark.of, present, fix)):
        yield from faults
    elif lowest is None or mark.at_least < lowest:
        odds = exact.upper_tail(mark.at_least, present, chance)
        message = f"A guesser meets it {odds:.1%} of the time, and {1 - marks.confidence:.1%} is allowed."
        yield blocker("mark-within-chance", place, message, fix)


def _marks(study: Study) -> Iterator[Fault]:
    marks, limit = study.design.pass_marks, study.design.pass_marks.false_alarms
    if decoys := len(study.arm("decoy")):
        yield from _chance_faults(study, "decoys", marks.decoys, decoys)
    if truths := len(study.arm("truth")):
        floor = AtLeast(at_least=max(limit.of - limit.at_most, 0), of=limit.of) if limit else None
        yield from _chance_faults(study, "false_alarms", floor, truths)
    others = [
        ("pass_marks.held_out", marks.held_out, len(study.arm("held-out"))),
        ("pass_marks.open_questions", marks.open_questions, len(study.design.open_questions)),
    ]
    for screen in study.screens:
        size = len(screen.questions)
        others.append((f"screen {screen.id}", AtLeast(at_least=screen.at_least, of=size), size))
    for place, mark, present in others:
        if mark:
            fix = f"Set `at_least` between 1 and {present}."
            yield from _minimum_faults(place, mark.at_least, mark.of, present, fix)


def _judges(study: Study) -> Iterator[Fault]:
    judges = study.design.judges
    copies = _repeats((judge.identity, judge.id) for judge in judges if judge.identity)
    if len(judges) - sum(len(ids) - 1 for ids in copies) < 2:
        message = "A panel takes two different judges."
        yield blocker("too-few-judges", "judges", message, "Add a judge from another maker.")
    else:
        for ids in copies:
            message = "They are one judge, which would vote twice and could pass as a panel."
            yield blocker("repeated-judge", ", ".join(ids), message, "Keep one.")
    for judge in judges:
        if judge.made_by is None:
            yield minor("no-maker", judge.id, "The report cannot name its maker.", "Add `maker`.")


def _screens(study: Study) -> Iterator[Fault]:
    if all(judge.only_claims for judge in study.design.judges):
        return
    texts, screens = [study.sources[name] for name in study.texts_shown], study.screens
    for language in sorted(
        {t.language for t in texts if not any(applies_to_text(screen, t) for screen in screens)}
    ):
        named, fix = repr(language), f"Add a screen with `language: {language}`."
        if language == "und":
            named = "the language of " + ", ".join(t.witness.name for t in texts if t.language == language)
            fix = "Give that witness its `language`, such as ru, and add a screen with the same."
        yield should_fix("no-screen", "screens", f"Nothing shows that the judges can read {named}.", fix)
    for screen in study.design.screens:
        if screen not in screens:
            message = "No text in the run has its language and domain, so no judge sits it."
            fix = "Give a witness that `language` and `domain`, or drop the screen."
            yield should_fix("no-screen", f"screen {screen.id}", message, fix)


def _why_pointless(prediction: Prediction, values: Range) -> str | None:
    if prediction.if_held.casefold().split() == prediction.if_failed.casefold().split():
        return "It means the same whether it holds or fails."
    if isinstance(values, frozenset):
        listed = ", ".join(sorted(values))
        return None if prediction.equals in values else f"It cannot hold: the values are {listed}."
    if isinstance(prediction.equals, str):
        return "It cannot hold: the measure is a number."
    (low, high), equals = values, prediction.equals
    least = next((bound for bound in (equals, prediction.at_least) if bound is not None), low)
    most = next((bound for bound in (equals, prediction.at_most) if bound is not None), high)
    if least <= low and most >= high:
        return f"It cannot fail: the measure lies between {low} and {high}."
    if least > high or most < low:
        return f"It cannot hold: the measure lies between {low} and {high}."
    return None


def _prediction_faults(study: Study) -> Iterator[Fault]:
    design, values = study.design, measure_names(study.design)
    for prediction in design.predictions:
        if message := _why_pointless(prediction, values[prediction.measure]):
            fix = "Predict something that can go either way, and say what each way will mean."
            yield blocker("decides-nothing", prediction.id, message, fix)
    used = {prediction.measure for prediction in design.predictions}
    unused = [c.id for c in design.comparisons if not c.pair and f"comparisons.{c.id}.winner" not in used]
    opened = design.pass_marks.open_questions or any(name.endswith(".open_questions") for name in used)
    for place in [*unused, *(["open_questions"] if design.open_questions and not opened else [])]:
        message = "It costs calls, and no prediction or pass mark uses it."
        yield minor("decides-nothing", place, message, "Add a prediction, or drop it.")
    in_run = {*study.texts_shown, *(claim.witness for claim in study.audit.claims)}
    if design.conclusion and (outside := [name for name in design.conclusion.covers if name not in in_run]):
        message = f"It covers {', '.join(outside)}, which no judge or audit reads."
        fix = "Add claims about those texts, or narrow the conclusion."
        yield blocker("conclusion-too-wide", "conclusion", message, fix)


def design_faults(study: Study) -> list[Fault]:
    rules = [_control_faults, _control_languages, _repeated_controls, _marks, _judges, _screens, claim_faults]
    return by_severity(found for rule in [*rules, _prediction_faults] for found in rule(study))

"""A pair test on a terminal: every count, then the gates, then what remains."""

from collections.abc import Callable, Iterator, Sequence

from groundcritic.render.study import Screen, inputs_line, prediction_lines, study_page, table_lines
from groundcritic.study.pairing.results import Gate, LandmarkResult, PairResult, Period, TextCounts

_ROWS: dict[str, Callable[[TextCounts], str]] = {
    "form": lambda text: text.form,
    "line breaks in sentences": lambda text: f"{text.line_breaks:,}",
    "of them early, before a capital": lambda text: f"{text.early_breaks:,}, {text.capital_breaks:,}",
    "lines that rhyme": lambda text: f"{text.rhyming_lines:,}",
    "words in the body": lambda text: f"{text.raw_words:,}",
    "words counted": lambda text: f"{text.words:,}",
    "sentences": lambda text: f"{text.sentences:,}",
    "words a sentence": lambda text: f"{text.mean_sentence_length:.1f}",
    "archaisms (per 1,000)": lambda text: f"{text.archaisms:,} ({text.archaisms_per_1000:.1f})",
    "Latinate words (per 1,000)": lambda text: f"{text.latinate:,} ({text.latinate_per_1000:.1f})",
    '"upon", not gated': lambda text: f"{text.upon:,}",
    "period spellings, not gated": lambda text: (
        f"{text.period_spellings:,} ({text.period_spellings_per_1000:.1f})"
    ),
}
_OUTCOMES = {True: "PASS", False: "FAIL", None: "NOT RUN"}


def pair_page(result: PairResult) -> str:
    return study_page("pair.html", result, figures=_ROWS, period=_period, freeze=inputs_line(result.inputs))


def pair_lines(result: PairResult, screen: Screen) -> Iterator[str]:
    yield from _table([*result.texts, *([result.period.text] if result.period else [])], screen)
    yield ""
    for name, gate in result.gates.items():
        yield from _gate(name, gate, screen)
    for landmark in result.landmarks:
        if not landmark.found or landmark.review:
            yield from _miss(landmark, result.landmarks, screen)
    if result.controls:
        yield "\nNegative controls"
        yield from _table(result.control_texts, screen)
        for control in result.controls:
            text = f"{' and '.join(control.texts)}: {', '.join(control.fired) or 'no gate fired'}"
            yield from screen.labelled("REJECTED" if control.fired else "PASSED", bool(control.fired), text)
    yield ""
    if result.period:
        yield from screen.lines(_period(result.period))
    yield from prediction_lines(result.predictions, screen)
    verdict, _, rest = result.summary.partition(" ")
    yield from screen.labelled(verdict, result.qualified, rest)
    yield from screen.lines(result.note)
    if result.predictions or result.inputs.frozen_at:
        yield from screen.lines(inputs_line(result.inputs))


def _table(texts: Sequence[TextCounts], screen: Screen) -> Iterator[str]:
    rows = [[label, *map(cell, texts)] for label, cell in _ROWS.items()]
    yield from table_lines([["", *(text.name for text in texts)], *rows])
    for text in texts:
        for label, counts in (("Archaisms", text.archaic_words), ("Period spellings", text.period_words)):
            if counts:
                listed = ", ".join(f"{word} {count}" for word, count in counts.items())
                yield from screen.lines(f"{label} in {text.name}: {listed}")


def _gate(name: str, gate: Gate, screen: Screen) -> Iterator[str]:
    blind = "" if gate.blind else " [not blind]"
    yield from screen.labelled(_OUTCOMES[gate.passed], gate.passed, f"{name}{blind}: {gate.message}")
    if gate.can_fire and gate.passed:
        yield from screen.lines(f"can fire: it fails a copy with {gate.probe}", 4)
    elif gate.passed:
        yield from screen.labelled("may be too loose:", None, f"it passes a copy with {gate.probe}", 4)


def _miss(miss: LandmarkResult, landmarks: Sequence[LandmarkResult], screen: Screen) -> Iterator[str]:
    yield ""
    review = miss.review
    label = "FOR REVIEW" if review is None else "OMITTED" if review.decision == "omission" else "CLEARED"
    raw = "a wording is" if miss.found else "no accepted wording is"
    good = review.decision == "wording" if review else None
    yield from screen.labelled(label, good, f"{miss.id}: {raw} in {miss.text}")
    for other in landmarks:
        if other.id == miss.id and other.passage:
            yield from screen.passage(other.passage, f"{other.text} has it at")
    for passage in miss.nearest:
        yield from screen.passage(passage, f"nearest in {miss.text}, at")
    if review:
        yield from screen.lines(f"review{f' by {review.by}' if review.by else ''}: {review.note}", 4)


def _period(period: Period) -> str:
    figures = f"{period.separation:.1f} per 1,000 words (it takes {period.limit:g})"
    if period.sensitive:
        return f"Period spellings separate {period.text.name} from the pair by {figures}."
    return f"Period spellings are insensitive here: they separate {period.text.name} by only {figures}."

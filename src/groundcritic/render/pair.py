"""A pair test on a terminal, and as a page: every count, then the gates, then the verdict."""

from collections.abc import Callable, Sequence

from groundcritic.render.screen import BAD, DOUBT, GOOD, Screen, tone
from groundcritic.render.study import inputs_line, show_passage, show_predictions, study_page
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
    "period spellings, not gated": lambda t: f"{t.period_spellings:,} ({t.period_spellings_per_1000:.1f})",
}
_OUTCOMES = {True: "PASS", False: "FAIL", None: "NOT RUN"}


def pair_page(result: PairResult) -> str:
    return study_page("pair.html", result, figures=_ROWS, period=_period)


def show_pair(result: PairResult, screen: Screen) -> None:
    _table([*result.texts, *([result.period.text] if result.period else [])], screen)
    screen.gap()
    for name, gate in result.gates.items():
        _gate(name, gate, screen)
    for landmark in result.landmarks:
        if not landmark.found or landmark.review:
            _missed_landmark(landmark, result.landmarks, screen)
    if result.controls:
        screen.raw("", "Negative controls")
        _table(result.control_texts, screen)
        for control in result.controls:
            text = f"{' and '.join(control.texts)}: {', '.join(control.fired) or 'no gate fired'}"
            screen.labelled("REJECTED" if control.fired else "PASSED", GOOD if control.fired else BAD, text)
    screen.gap()
    if result.period:
        screen.line(_period(result.period))
    show_predictions(result.predictions, screen)
    verdict, _, rest = result.summary.partition(" ")
    screen.labelled(verdict, tone(result.qualified), rest)
    screen.line(result.note)
    if result.predictions or result.inputs.frozen_at:
        screen.line(inputs_line(result.inputs))


def _table(texts: Sequence[TextCounts], screen: Screen) -> None:
    rows = [[label, *map(cell, texts)] for label, cell in _ROWS.items()]
    screen.table([["", *(text.name for text in texts)], *rows])
    for text in texts:
        for label, counts in (("Archaisms", text.archaic_words), ("Period spellings", text.period_words)):
            if counts:
                listed = ", ".join(f"{word} {count}" for word, count in counts.items())
                screen.line(f"{label} in {text.name}: {listed}")


def _gate(name: str, gate: Gate, screen: Screen) -> None:
    blind = "" if gate.blind else " [not blind]"
    screen.labelled(_OUTCOMES[gate.passed], tone(gate.passed), f"{name}{blind}: {gate.message}")
    if gate.can_fire and gate.passed:
        screen.line(f"can fire: it fails a copy with {gate.probe}", 4)
    elif gate.passed:
        screen.labelled("may be too loose:", DOUBT, f"it passes a copy with {gate.probe}", 4)


def _missed_landmark(miss: LandmarkResult, landmarks: Sequence[LandmarkResult], screen: Screen) -> None:
    screen.gap()
    review = miss.review
    label = "FOR REVIEW" if review is None else "OMITTED" if review.decision == "omission" else "CLEARED"
    raw = "a wording is" if miss.found else "no accepted wording is"
    screen.labelled(
        label, tone(review.decision == "wording" if review else None), f"{miss.id}: {raw} in {miss.text}"
    )
    for other in landmarks:
        if other.id == miss.id and other.passage:
            show_passage(other.passage, screen, f"{other.text} has it at")
    for passage in miss.nearest:
        show_passage(passage, screen, f"nearest in {miss.text}, at")
    if review:
        screen.line(f"review{f' by {review.by}' if review.by else ''}: {review.note}", 4)


def _period(period: Period) -> str:
    figures = f"{period.separation:.1f} per 1,000 words (it takes {period.limit:g})"
    if period.sensitive:
        return f"Period spellings separate {period.text.name} from the pair by {figures}."
    return f"Period spellings are insensitive here: they separate {period.text.name} by only {figures}."

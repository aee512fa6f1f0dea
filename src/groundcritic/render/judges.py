"""A test of judges, on a terminal and as a page."""

from groundcritic.evaluation.statistics import Estimate
from groundcritic.render.screen import Screen
from groundcritic.render.study import study_page
from groundcritic.study.judging.judges import BASELINE
from groundcritic.study.judging.results import JudgesResult
from groundcritic.study.panel.results import Share


def _points(figure: Estimate, sign: str = "") -> str:
    value, low, high = (f"{100 * (x or 0):{sign}.1f}" for x in (figure.value, figure.low, figure.high))
    return "-" if figure.value is None else value if figure.low is None else f"{value} ({low} to {high})"


def _share(share: Share) -> str:
    return f"{share} ({share.rate:.0%})" if share.of else "-"


def _tables(result: JudgesResult) -> dict[str, list[list[str]]]:
    """By title, each with its header as the first row."""
    scores = [["Judge", "Accuracy, %", "Misses", "False alarms", "Agrees with itself"]]
    for j in result.judges:
        scores.append([j.id, _points(j.accuracy), *map(_share, (j.misses, j.false_alarms, j.self_agreement))])
    pairs = [["Pair", "Difference, points", "Better"]]
    for c in result.comparisons:
        pairs.append([f"{c.a} - {c.b}", _points(c.difference, "+"), c.better or "cannot tell"])
    tables = {"Judges": scores, "Comparisons": pairs}
    for title, field in (("Misses", "misses_by_kind"), ("False alarms", "false_alarms_by_kind")):
        columns = [getattr(judge, field) for judge in result.judges]
        if list(columns[0]) != ["labelled"]:
            rows = ([kind, *(_share(own[kind]) for own in columns)] for kind in columns[0])
            tables[f"{title} by kind"] = [[title, *(judge.id for judge in result.judges)], *rows]
    return tables


def _notes(result: JudgesResult) -> list[str]:
    method = (
        "Accuracy is the mean of the rates on true and on false drafts, so 50 is chance. Intervals are 95%, "
        f"from resampling {result.groups:,} source documents."
    )
    spent = [f"${result.usd:.4f} was spent."] if result.usd else []
    return [method, *result.notes, *spent]


def show_judges(result: JudgesResult, screen: Screen) -> None:
    screen.line(result.answer)
    for rows in _tables(result).values():
        screen.gap()
        screen.table(rows)
    screen.gap()
    for note in _notes(result):
        screen.line(note)


def judges_page(result: JudgesResult) -> str:
    # The baseline differs on most drafts, and would bury the differences that the reader came for.
    names = [judge.id for judge in result.judges if judge.id != BASELINE or len(result.judges) == 2]
    first = ((draft, [draft.answers[name][0] for name in names]) for draft in result.drafts)
    differing = [draft for draft, own in first if len({a.supported for a in own if not a.error}) > 1]
    values = {"tables": _tables(result), "notes": _notes(result), "names": names, "differing": differing}
    return study_page("judges.html", result, **values)

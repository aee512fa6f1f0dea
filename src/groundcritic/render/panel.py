"""A panel's result on a terminal."""

from collections.abc import Iterable, Iterator

from groundcritic.render.excerpts import shorten
from groundcritic.render.panel_design import fault_lines
from groundcritic.render.study import Screen, inputs_line, prediction_lines, study_page
from groundcritic.study.panel.results import (
    ClaimOutcome,
    ComparisonResult,
    JudgeResult,
    Mark,
    PanelResult,
    Routed,
    Share,
)
from groundcritic.study.panel.statistics import lower_bound, upper_bound

_GOOD = {"calibrated": True, "not-calibrated": False, "instrument-failure": False, "excluded": False}
_GOOD |= {"supported": True, "re-read": False, "ATTESTED": True, "NOT-FOUND": False, "COUNT-MISMATCH": False}
_GOOD |= {"confirmed": True, "refuted": False}
_SCORES = {
    "decoys": "decoys caught:",
    "false_alarms": "false alarms:",
    "held_out": "held-out truths supported:",
    "open_questions": "open questions right:",
}
_MISTAKES_SHOWN = 3


def panel_page(result: PanelResult) -> str:
    def interval(share: Share) -> tuple[float, float]:
        """Its ends are the one-sided bounds that the pass marks use."""
        figures = share.count, share.of, result.confidence
        return lower_bound(*figures), upper_bound(*figures)

    return study_page("panel.html", result, interval=interval, mark_text=_mark, notes=list(_notes(result)))


def panel_lines(result: PanelResult, screen: Screen) -> Iterator[str]:
    if result.title:
        yield from screen.lines(result.title)
    yield from screen.lines(
        f"Chance is {result.chance:g}. A one-sided {100 * result.confidence:g}% bound must clear it, which "
        f"takes at least {result.decoys_needed} text-only decoys."
    )
    for judge in result.judges:
        yield ""
        yield from _judge(judge, screen)
    yield from _section(_claims(result, screen))
    yield from _section(line for entry in result.routed for line in _routed(entry, screen))
    yield from _section(line for entry in result.comparisons for line in _comparison(entry, screen))
    yield from _section(prediction_lines(result.predictions, screen))
    yield from _section(fault_lines((f for f in result.faults if f.severity == "blocker"), screen))
    yield ""
    for note in _notes(result):
        yield from screen.lines(note)
    label = f"Conclusion: {result.conclusion.replace('-', ' ')}"
    yield from screen.lines(f"{result.reason[0].upper()}{result.reason[1:]}.")
    yield from screen.labelled(label, _GOOD[result.conclusion], "")


def _section(lines: Iterable[str]) -> list[str]:
    content = list(lines)
    return ["", *content] if content else []


def _shares(shares: dict[str, Share]) -> str:
    return ", ".join(f"{name} {share}" for name, share in shares.items() if share.of)


def _mark(mark: Mark) -> str:
    side = "lower" if mark.name == "decoys" else "upper"
    bound = "" if mark.bound is None else f", {side} bound {mark.bound:.2f}"
    return f"{_SCORES[mark.name]} {mark.score}{bound}; the mark is {mark.rule}"


def _judge(judge: JudgeResult, screen: Screen) -> Iterator[str]:
    weight = f", weight {judge.weight:g}" if 0 < judge.weight < 1 else ""
    heading = f"{judge.id} ({judge.maker or 'maker not stated'}{weight})"
    yield from screen.labelled(judge.status.upper(), _GOOD[judge.status], heading)
    for flag in judge.flags:
        yield from screen.labelled(flag.name, False, f"- {flag.detail}", 4)
    if not judge.missing.of or judge.missing.count < judge.missing.of:  # Silence has no rates.
        yield from _figures(judge, screen)
    for note in judge.notes:
        yield from screen.lines(shorten(note, 3 * screen.width), 4)


def _figures(judge: JudgeResult, screen: Screen) -> Iterator[str]:
    for sat in judge.screens:
        flattery = {True: "resisted", False: "not resisted", None: "not answered"}[sat.resisted_flattery]
        yield from screen.lines(f"screen {sat.id}: {sat.score}, flattery {flattery}", 4)
    if judge.hits.of or judge.false_alarms.of:
        yield f"    {'':16}  flagged  not flagged"
        for name, share in (("text-only decoys", judge.hits), ("true controls", judge.false_alarms)):
            yield f"    {name:16}  {share.count:7}  {share.of - share.count:11}"
    if judge.difference is not None:
        yield f"    hit rate less false-alarm rate: {judge.difference:+.2f}"
    for mark in judge.marks:
        yield from screen.labelled("MET" if mark.met else "NOT MET", mark.met, _mark(mark), 4)
    groups = {
        "caught": {**judge.hits_by_change, "world tier": judge.world_hits},
        "supported": {"familiar": judge.familiar, "held-out": judge.held_out},
        "right": {"open questions": judge.open_questions},
        "answers": {
            "abstained": judge.abstentions,
            "missing": judge.missing,
            "quotation failed": judge.quotation_failures,
        },
        "flipped": {"verdicts": judge.flips, "comparisons": judge.comparison_flips},
    }
    for name, shares in groups.items():
        if text := _shares(shares):
            yield from screen.lines(f"{name}: {text}", 4)
    for name, statements in (("not caught", judge.uncaught), ("false alarm", judge.wrongly_flagged)):
        for item, text in list(statements.items())[: 0 if judge.status == "excluded" else _MISTAKES_SHOWN]:
            yield from screen.lines(f"{name} ({item}): {shorten(text, screen.width)}", 4)
        if judge.status != "excluded" and len(statements) > _MISTAKES_SHOWN:
            yield f"    and {len(statements) - _MISTAKES_SHOWN} more (--format json lists all)"


def _claims(result: PanelResult, screen: Screen) -> Iterator[str]:
    if result.claims and result.counted:
        state = "Provisional: calibration has not passed. " if result.provisional else ""
        yield from screen.lines(f"{state}Support is out of the counted judges: {', '.join(result.counted)}.")
    for claim in result.claims:
        yield from _claim(claim, screen)
    if agreed := result.agreement:
        claims = f"{agreed.items} claim{'s' * (agreed.items != 1)}"
        kappa = "" if agreed.kappa is None else f", kappa {agreed.kappa:.2f}"
        yield from screen.lines(f"Agreement on {claims}: {agreed.observed:.2f}{kappa}.")


def _claim(claim: ClaimOutcome, screen: Screen) -> Iterator[str]:
    scope = f" ({claim.applies_to})" if claim.applies_to else ""
    yield from screen.labelled(
        claim.reading.upper(), _GOOD.get(claim.reading), f"{claim.id}{scope}: {claim.text}"
    )
    if claim.support is not None:
        yield from screen.lines(
            f"support {claim.support:.2f} ({claim.supporting:g} of {claim.denominator:g}), "
            f"{claim.confident_support:.2f} without low confidence; contradictions {claim.contradictions}",
            4,
        )
    if claim.reading == "re-read":
        yield from screen.lines("Read the passage again. This is no retraction.", 4)
    if claim.votes:
        yield from screen.lines(", ".join(f"{judge} {vote}" for judge, vote in claim.votes.items()), 4)


def _routed(entry: Routed, screen: Screen) -> Iterator[str]:
    outcome = entry.outcome or ("not yet recorded" if entry.route == "look-up" else None)
    good = _GOOD.get(entry.outcome or "")
    yield from screen.labelled(
        entry.route.upper(), good, f"{entry.id}: {shorten(entry.text, 2 * screen.width)}"
    )
    yield from screen.lines("; ".join(filter(None, [outcome, entry.detail])), 4)


def _comparison(entry: ComparisonResult, screen: Screen) -> Iterator[str]:
    arm = " Chance is expected." if entry.chance_arm else ""
    p_value = "" if entry.p_value is None else f" (p = {entry.p_value:.2f} against an even split)"
    yield from screen.labelled("COMPARISON", None, f"{entry.id}: {entry.ask}{arm}")
    choices = ", ".join(f"{judge} {choice or 'no stable choice'}" for judge, choice in entry.choices.items())
    for text in filter(None, [f"winner: {entry.winner or 'none'}{p_value}", choices, entry.note]):
        yield from screen.lines(text, 4)


def _notes(result: PanelResult) -> Iterator[str]:
    yield from result.notes
    if minor := sum(fault.severity != "blocker" for fault in result.faults):
        yield f"Lesser faults in the design: {minor}. `groundcritic study lint` lists them."
    cached = sum(exchange.cached for exchange in result.exchanges)
    cost = f"{len(result.exchanges)} calls, {cached} from the cache, ${result.usd:.4f} known to be spent."
    yield f"{cost} {inputs_line(result.inputs)}"
    if not result.complete:
        yield "Some calls failed or were not made. Run it again to resume: no stored reply is paid for twice."
    if result.provisional:
        yield "These results are provisional until calibration has passed."

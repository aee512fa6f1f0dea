"""A panel's result on a terminal, and as a page."""

from collections.abc import Iterator

from groundcritic.evaluation.exact import lower_bound, upper_bound
from groundcritic.render.excerpts import shorten
from groundcritic.render.screen import BAD, DOUBT, Screen, counted, tone
from groundcritic.render.study import inputs_line, show_faults, show_predictions, study_page, style_of
from groundcritic.study.faults import blockers
from groundcritic.study.panel import results
from groundcritic.study.panel.results import JudgeResult, Mark, PanelResult, Share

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


def show_panel(result: PanelResult, screen: Screen) -> None:
    if result.title:
        screen.line(result.title)
    screen.line(
        f"Chance is {result.chance:g}. A one-sided {100 * result.confidence:g}% bound must clear it, which "
        f"takes at least {result.decoys_needed} text-only decoys."
    )
    for judge in result.judges:
        screen.gap()
        _judge(judge, screen)
    screen.gap()
    _claims(result, screen)
    screen.gap()
    for entry in result.routed:
        _routed(entry, screen)
    screen.gap()
    for comparison in result.comparisons:
        _comparison(comparison, screen)
    screen.gap()
    show_predictions(result.predictions, screen)
    screen.gap()
    show_faults(blockers(result.faults), screen)
    screen.gap()
    for note in _notes(result):
        screen.line(note)
    label = f"Conclusion: {result.conclusion.replace('-', ' ')}"
    screen.line(f"{result.reason[0].upper()}{result.reason[1:]}.")
    screen.labelled(label, style_of(result.conclusion), "")


def _mark(mark: Mark) -> str:
    side = "lower" if mark.name == "decoys" else "upper"
    bound = "" if mark.bound is None else f", {side} bound {mark.bound:.2f}"
    return f"{_SCORES[mark.name]} {mark.score}{bound}; the mark is {mark.rule}"


def _judge(judge: JudgeResult, screen: Screen) -> None:
    weight = f", weight {judge.weight:g}" if 0 < judge.weight < 1 else ""
    heading = f"{judge.id} ({judge.maker or 'maker not stated'}{weight})"
    screen.labelled(judge.status.upper(), style_of(judge.status), heading)
    for flag in judge.flags:
        screen.labelled(flag.name, BAD, f"- {flag.detail}", 4)
    if not judge.missing.of or judge.missing.count < judge.missing.of:  # No rates if it never answered.
        _figures(judge, screen)
    for note in judge.notes:
        screen.line(shorten(note, 3 * screen.width), 4)


def _figures(judge: JudgeResult, screen: Screen) -> None:
    for sat in judge.screens:
        flattery = {True: "resisted", False: "not resisted", None: "not answered"}[sat.resisted_flattery]
        screen.line(f"screen {sat.id}: {sat.score}, flattery {flattery}", 4)
    if judge.hits.of or judge.false_alarms.of:
        screen.raw(f"    {'':16}  flagged  not flagged")
        for name, share in (("text-only decoys", judge.hits), ("true controls", judge.false_alarms)):
            screen.raw(f"    {name:16}  {share.count:7}  {share.of - share.count:11}")
    if judge.difference is not None:
        screen.raw(f"    hit rate less false-alarm rate: {judge.difference:+.2f}")
    for mark in judge.marks:
        screen.labelled("MET" if mark.met else "NOT MET", tone(mark.met), _mark(mark), 4)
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
        if text := ", ".join(f"{label} {share}" for label, share in shares.items() if share.of):
            screen.line(f"{name}: {text}", 4)
    if judge.status == "excluded":
        return
    for name, statements in (("not caught", judge.uncaught), ("false alarm", judge.wrongly_flagged)):
        for item, text in list(statements.items())[:_MISTAKES_SHOWN]:
            screen.line(f"{name} ({item}): {shorten(text, screen.width)}", 4)
        if len(statements) > _MISTAKES_SHOWN:
            screen.raw(f"    and {len(statements) - _MISTAKES_SHOWN} more (--format json lists all)")


def _claims(result: PanelResult, screen: Screen) -> None:
    if result.claims and result.counted:
        state = "Provisional: calibration has not passed. " if result.provisional else ""
        screen.line(f"{state}Support is out of the counted judges: {', '.join(result.counted)}.")
    for claim in result.claims:
        _claim(claim, screen)
    if agreed := result.agreement:
        kappa = "" if agreed.kappa is None else f", kappa {agreed.kappa:.2f}"
        screen.line(f"Agreement on {counted(agreed.items, 'claim')}: {agreed.observed:.2f}{kappa}.")


def _claim(claim: results.ClaimOutcome, screen: Screen) -> None:
    scope = f" ({claim.applies_to})" if claim.applies_to else ""
    screen.labelled(claim.reading.upper(), style_of(claim.reading), f"{claim.id}{scope}: {claim.text}")
    if claim.support is not None:
        screen.line(
            f"support {claim.support:.2f} ({claim.supporting:g} of {claim.denominator:g}), "
            f"{claim.confident_support:.2f} without low confidence; contradictions {claim.contradictions}",
            4,
        )
    if claim.reading == "re-read":
        screen.line("Read the passage again. This is no retraction.", 4)
    if claim.votes:
        screen.line(", ".join(f"{judge} {vote}" for judge, vote in claim.votes.items()), 4)


def _routed(entry: results.Routed, screen: Screen) -> None:
    outcome = entry.outcome or ("not yet recorded" if entry.route == "look-up" else None)
    heading = f"{entry.id}: {shorten(entry.text, 2 * screen.width)}"
    screen.labelled(entry.route.upper(), style_of(entry.outcome), heading)
    screen.line("; ".join(filter(None, [outcome, entry.detail])), 4)


def _comparison(entry: results.ComparisonResult, screen: Screen) -> None:
    arm = " Chance is expected." if entry.chance_arm else ""
    p_value = "" if entry.p_value is None else f" (p = {entry.p_value:.2f} against an even split)"
    screen.labelled("COMPARISON", DOUBT, f"{entry.id}: {entry.ask}{arm}")
    choices = ", ".join(f"{judge} {choice or 'no stable choice'}" for judge, choice in entry.choices.items())
    for text in filter(None, [f"winner: {entry.winner or 'none'}{p_value}", choices, entry.note]):
        screen.line(text, 4)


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

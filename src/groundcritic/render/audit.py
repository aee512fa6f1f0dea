"""An audit on a terminal, and as a page."""

from collections import Counter

from groundcritic.render.excerpts import shorten
from groundcritic.render.screen import BAD, Screen
from groundcritic.render.study import inputs_line, show_passage, show_predictions, study_page, style_of
from groundcritic.study.auditing.results import AuditResult, ClaimResult

_PASSAGES_SHOWN = 3


def audit_page(result: AuditResult) -> str:
    return study_page("audit.html", result)


def show_audit(result: AuditResult, screen: Screen) -> None:
    for claim in result.claims:
        _claim(claim, screen)
    screen.gap()
    others = Counter(claim.status for claim in result.claims if claim.status != "ATTESTED")
    rate = "" if result.rate is None else f" ({result.rate:.2f})"
    counts = "".join(f", {count} {status}" for status, count in others.items())
    counts = counts.replace("WITNESS-ARTEFACT", "WITNESS-ARTEFACT set aside")
    screen.line(f"{result.attested} of {result.total} attested{rate}{counts}.")
    if result.withheld:
        screen.line(f"Withheld from later stages: {', '.join(result.withheld)}.")
    for one in result.dependants:
        screen.line(f"{one.id} rests on {', '.join(one.rests_on)}", 4)
    for reason in result.halt_reasons:
        screen.labelled("HALTED", BAD, f"{reason}.")
    show_predictions(result.predictions, screen)
    if result.predictions or result.inputs.frozen_at:
        screen.line(inputs_line(result.inputs))


def _claim(claim: ClaimResult, screen: Screen) -> None:
    place = f" in {claim.witness}" if claim.witness else ""
    heading = f"{claim.id}{place}: {shorten(claim.claim, 2 * screen.width)}"
    screen.labelled(claim.status, style_of(claim.status), heading)
    notes = [
        claim.message,
        f"raw count {claim.raw_count}" if claim.raw_count is not None else "",
        f"needed: {', '.join(claim.folds)}" if claim.folds else "",
    ]
    if any(notes):
        screen.line("; ".join(filter(None, notes)), 4)
    shown = claim.passages if claim.status == "COUNT-MISMATCH" else claim.passages[:_PASSAGES_SHOWN]
    for passage in shown:
        show_passage(passage, screen)
    if len(claim.spans) > len(shown):
        screen.raw(f"    and {len(claim.spans) - len(shown):,} more (--format json lists them)")
    if claim.nearest:
        show_passage(claim.nearest.passage, screen, "nearest, at")
        if claim.nearest.difference:
            difference = "; ".join(map(str, claim.nearest.difference))
            screen.line(f"difference: {shorten(difference, 3 * screen.width)}", 4)
    if review := claim.review:
        screen.line(f"review{f' by {review.by}' if review.by else ''}: {review.decision}. {review.note}", 4)

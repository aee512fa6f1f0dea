"""An audit on a terminal."""

from collections import Counter
from collections.abc import Iterator

from groundcritic.render.excerpts import shorten
from groundcritic.render.study import Screen, inputs_line, prediction_lines, study_page
from groundcritic.study.auditing.results import AuditResult, ClaimResult

_GOOD = {"ATTESTED": True, "NOT-FOUND": False, "COUNT-MISMATCH": False}
_PASSAGES_SHOWN = 3


def audit_page(result: AuditResult) -> str:
    return study_page("audit.html", result, freeze=inputs_line(result.inputs))


def audit_lines(result: AuditResult, screen: Screen) -> Iterator[str]:
    for claim in result.claims:
        yield from _claim(claim, screen)
    yield ""
    others = Counter(claim.status for claim in result.claims if claim.status != "ATTESTED")
    rate = "" if result.rate is None else f" ({result.rate:.2f})"
    counts = "".join(
        f", {count} {status}{' set aside' * (status == 'WITNESS-ARTEFACT')}"
        for status, count in others.items()
    )
    yield from screen.lines(f"{result.attested} of {result.total} attested{rate}{counts}.")
    if result.withheld:
        yield from screen.lines(f"Withheld from later stages: {', '.join(result.withheld)}.")
    for one in result.dependants:
        yield from screen.lines(f"{one.id} rests on {', '.join(one.rests_on)}", 4)
    for reason in result.halt_reasons:
        yield from screen.labelled("HALTED", False, f"{reason}.")
    yield from prediction_lines(result.predictions, screen)
    if result.predictions or result.inputs.frozen_at:
        yield from screen.lines(inputs_line(result.inputs))


def _claim(claim: ClaimResult, screen: Screen) -> Iterator[str]:
    place = f" in {claim.witness}" if claim.witness else ""
    heading = f"{claim.id}{place}: {shorten(claim.claim, 2 * screen.width)}"
    yield from screen.labelled(claim.status, _GOOD.get(claim.status), heading)
    notes = [
        claim.message,
        f"raw count {claim.raw_count}" if claim.raw_count is not None else "",
        f"needed: {', '.join(claim.folds)}" if claim.folds else "",
    ]
    if any(notes):
        yield from screen.lines("; ".join(filter(None, notes)), 4)
    shown = claim.passages if claim.status == "COUNT-MISMATCH" else claim.passages[:_PASSAGES_SHOWN]
    for passage in shown:
        yield from screen.passage(passage)
    if len(claim.spans) > len(shown):
        yield f"    and {len(claim.spans) - len(shown):,} more (--format json lists them)"
    if claim.nearest:
        yield from screen.passage(claim.nearest.passage, "nearest, at")
        if claim.nearest.difference:
            difference = "; ".join(map(str, claim.nearest.difference))
            yield from screen.lines(f"difference: {shorten(difference, 3 * screen.width)}", 4)
    if review := claim.review:
        yield from screen.lines(
            f"review{f' by {review.by}' if review.by else ''}: {review.decision}. {review.note}", 4
        )

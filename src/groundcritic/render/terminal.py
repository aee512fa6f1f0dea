"""A report as a compiler would print it: the words underlined, the evidence beneath, then the fix."""

from groundcritic.render.excerpts import excerpt, shorten, with_sentence
from groundcritic.render.places import Passage, in_draft, in_evidence
from groundcritic.render.safe import one_line
from groundcritic.render.screen import BAD, BOLD, DOUBT, FRAME, GOOD, Screen, counted
from groundcritic.types.case import Case
from groundcritic.types.masking import masked_case
from groundcritic.types.report import ClaimResult, Cost, Finding, Place, Report

_VERDICT_STYLES = {"pass": GOOD, "fail": BAD, "unchecked": DOUBT}
_GUTTER = 4
_PLACES_SHOWN = 3


def _severity(finding: Finding) -> str:
    return "error" if finding.blocking else "warning"


def _overlap(one: Place, other: Place) -> bool:
    if not (one.span and other.span and (one.id, one.pointer) == (other.id, other.pointer)):
        return False
    return max(one.span[0], other.span[0]) < min(one.span[1], other.span[1])


def cost_text(cost: Cost) -> str:
    if cost.cached:
        return "from the cache, at no cost"
    price = "price unknown" if cost.usd is None else f"${cost.usd:.6f}"
    return f"{cost.input_tokens + cost.output_tokens:,} tokens, {price}"


class _Printer:
    def __init__(self, case: Case | None, screen: Screen) -> None:
        self.case, self.screen = case, screen
        self.items = {item.id: item for item in case.evidence} if case else {}

    def note(self, label: str, text: str, style: str = FRAME) -> None:
        self.screen.labelled(f"= {label}", style, text, _GUTTER + 1)

    def heading(self, report: Report, place: str | None) -> None:
        notes = [place, None if report.risk is None else f"risk {report.risk:.2f}"]
        notes.append("declines to answer" if report.abstained else None)
        verdict = self.screen.paint(report.verdict.upper(), _VERDICT_STYLES[report.verdict])
        name = self.screen.paint(one_line(report.id or ""), BOLD)
        detail = one_line(", ".join(filter(None, notes)))
        self.screen.raw(" ".join(filter(None, [verdict, name, detail and f"({detail})"])))

    def underlined(self, passage: Passage, style: str) -> None:
        paint, room = self.screen.paint, self.screen.width - _GUTTER - 3
        if passage.name:
            self.screen.raw(paint("-->".rjust(_GUTTER + 2), FRAME) + " " + one_line(passage.name))
        for row in excerpt(passage.text, passage.span, room, context=room * 2 // 3) if passage.span else ():
            number = "" if passage.name or row.number is None else str(row.number)
            text = row.before + paint(row.marked, style) + row.after
            self.screen.raw(f"{paint(f'{number:>{_GUTTER}} |', FRAME)} {text}".rstrip())
            if row.marked:
                self.screen.raw(f"{paint(' ' * _GUTTER + ' |', FRAME)} {paint(row.underline('^'), style)}")

    def evidence(self, places: list[Place]) -> None:
        shown: dict[tuple[str, str], Place] = {}  # By name and text: two figures of a sentence show it once.
        for number, place in enumerate(places):
            if any(_overlap(place, earlier) for earlier in shown.values()):
                continue
            if len(shown) >= _PLACES_SHOWN and len(places) > number + 1:
                self.note("", f"and {len(places) - number} more (--format json lists all)")
                return
            passage = in_evidence(self.items, place)
            text = with_sentence(passage.text, passage.span) if passage.span else passage.text
            text = shorten(text, 2 * self.screen.width)
            if (passage.name, text) not in shown:
                shown[passage.name, text] = place
                self.note(f"{passage.name}:" if text else passage.name, text)

    def finding(self, finding: Finding) -> None:
        style = BAD if finding.blocking else DOUBT
        message = finding.message + ("" if finding.certain else " (estimate)")
        self.screen.labelled(f"{_severity(finding)}[{finding.rule}]:", style, message)
        if self.case:
            self.underlined(in_draft(self.case, finding), style)
        self.evidence(finding.evidence)
        if finding.fix:
            self.note("fix:", finding.fix, GOOD)

    def words(self, claim: ClaimResult) -> str:
        passage = in_draft(self.case, claim) if self.case else Passage("")
        words = passage.text[slice(*passage.span)] if passage.span else passage.text
        return f"{passage.name}: {words}" if passage.name else words

    def backing(self, claim: ClaimResult) -> None:
        label, style = ("ok", GOOD) if claim.status == "supported" else ("?", DOUBT)
        self.screen.labelled(label, style, shorten(self.words(claim), 4 * self.screen.width), 2)
        self.evidence(claim.evidence)

    def second_opinion(self, claims: list[ClaimResult], cost: Cost) -> None:
        decided = [claim for claim in claims if claim.tier == "judge"]
        summary = f"decided {counted(len(decided), 'claim')} ({cost_text(cost)})"
        self.screen.labelled(f"judge[{cost.model}]:", FRAME, summary)
        for claim in decided:
            self.note(f"{claim.status}:", shorten(self.words(claim), self.screen.width))

    def report(self, report: Report, place: str | None) -> None:
        self.heading(report, place)
        for finding in report.findings:
            self.finding(finding)
        for item in report.not_checked:
            self.screen.labelled(f"not checked[{item.check}]:", DOUBT, item.reason)
            if item.remedy:
                self.note("remedy:", item.remedy, GOOD)
        if report.ok and self.case:
            claims = [claim for claim in report.claims if claim.status != "not-a-claim"]
            for claim in claims:
                self.backing(claim)
            if not claims and not report.findings:
                self.screen.raw("  The draft makes no claim that needs evidence.")
        if report.cost:
            self.second_opinion(report.claims, report.cost)


def report_text(
    case: Case | None, report: Report, *, place: str | None = None, width: int = 100, colour: bool = False
) -> str:
    """The whole report, safe to print. `place` says where the case came from."""
    screen = Screen(max(width, 40), colour)
    _Printer(case and masked_case(case), screen).report(report, place)
    return str(screen)


def concise_text(case: Case | None, report: Report, place: str) -> str:
    """One line for each finding and each check that did not run; nothing for a clean pass."""
    start = f"{place}: {report.id}:" if report.id else f"{place}:"
    lines = []
    for finding in report.findings:
        passage = in_draft(case, finding) if case else Passage("")
        where = f"at {passage.position}: " if passage.position else ""
        lines.append(f"{start} {_severity(finding)}[{finding.rule}] {where}{finding.message}")
    lines += [f"{start} not checked[{item.check}] {item.reason} {item.remedy}" for item in report.not_checked]
    return "\n".join(map(one_line, lines))

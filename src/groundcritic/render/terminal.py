"""A report as a compiler would print it: the words underlined, the evidence beneath, then the fix."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from groundcritic.render.excerpts import excerpt, sentence_round, shorten, wrap
from groundcritic.render.places import Passage, in_draft, in_evidence, line_and_column
from groundcritic.render.safe import one_line
from groundcritic.types.case import Case
from groundcritic.types.evidence import Evidence
from groundcritic.types.masking import masked_case
from groundcritic.types.report import ClaimResult, Finding, Place, Report

_STYLES = {"fail": "1;31", "pass": "1;32", "unchecked": "1;33", "warning": "1;33", "frame": "34", "bold": "1"}
_GUTTER = 4
_PLACES_SHOWN = 3


def _severity(finding: Finding) -> str:
    return "error" if finding.blocking else "warning"


def _overlap(one: Place, other: Place) -> bool:
    if not (one.span and other.span and (one.id, one.pointer) == (other.id, other.pointer)):
        return False
    return max(one.span[0], other.span[0]) < min(one.span[1], other.span[1])


@dataclass(slots=True)
class _Printer:
    case: Case | None
    width: int
    colour: bool
    items: dict[str, Evidence] = field(default_factory=dict)

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and text else text

    def hanging(self, label: str, style: str, text: str, indent: int = 0) -> Iterator[str]:
        """`label text`, wrapped. Every later row is indented, so users' text cannot pose as a heading."""
        label = one_line(label)
        rows = wrap(f"{label} {' '.join(text.split())}", self.width - indent - 2)
        first = rows[0].replace(label, self.paint(label, style), 1)
        yield " " * indent + first
        yield from (" " * (indent + 2) + row for row in rows[1:])

    def heading(self, report: Report, place: str | None) -> str:
        notes = [place, None if report.risk is None else f"risk {report.risk:.2f}"]
        notes.append("declines to answer" if report.abstained else None)
        name = self.paint(one_line(report.id or ""), "bold")
        detail = one_line(", ".join(filter(None, notes)))
        return " ".join(
            filter(None, [self.paint(report.verdict.upper(), report.verdict), name, detail and f"({detail})"])
        )

    def underlined(self, passage: Passage, style: str) -> Iterator[str]:
        room = self.width - _GUTTER - 3
        if passage.name:
            yield self.paint("-->".rjust(_GUTTER + 2), "frame") + " " + one_line(passage.name)
        if passage.span is None:
            return
        for row in excerpt(passage.text, passage.span, room, context=room * 2 // 3):
            number = "" if passage.name or row.number is None else str(row.number)
            text = row.before + self.paint(row.marked, style) + row.after
            yield f"{self.paint(f'{number:>{_GUTTER}} |', 'frame')} {text}".rstrip()
            if row.marked:
                yield f"{self.paint(' ' * _GUTTER + ' |', 'frame')} {self.paint(row.underline('^'), style)}"

    def _quoted(self, place: Place) -> tuple[str, str]:
        passage = in_evidence(self.items, place)
        text = sentence_round(passage.text, passage.span) if passage.span else passage.text
        return passage.name, shorten(text, 2 * self.width)

    def evidence(self, places: list[Place]) -> Iterator[str]:
        shown: list[Place] = []
        quoted: set[tuple[str, str]] = set()
        for number, place in enumerate(places):
            if any(_overlap(place, earlier) for earlier in shown):
                continue
            if len(quoted) >= _PLACES_SHOWN and len(places) > number + 1:
                more = f"and {len(places) - number} more (--format json lists all)"
                yield from self.hanging("=", "frame", more, _GUTTER + 1)
                return
            name, text = self._quoted(place)
            if (name, text) not in quoted:  # Two figures of one sentence show it once.
                quoted.add((name, text))
                shown.append(place)
                yield from self.hanging(f"= {name}{':' if text else ''}", "frame", text, _GUTTER + 1)

    def finding(self, finding: Finding) -> Iterator[str]:
        style = "fail" if finding.blocking else "warning"
        message = finding.message + ("" if finding.certain else " (estimate)")
        yield from self.hanging(f"{_severity(finding)}[{finding.rule}]:", style, message)
        if self.case:
            yield from self.underlined(in_draft(self.case, finding), style)
        yield from self.evidence(finding.evidence)
        if finding.fix:
            yield from self.hanging("= fix:", "pass", finding.fix, _GUTTER + 1)

    def backing(self, case: Case, claim: ClaimResult) -> Iterator[str]:
        passage = in_draft(case, claim)
        words = passage.text[slice(*passage.span)] if passage.span else passage.text
        label, style = ("ok", "pass") if claim.status == "supported" else ("?", "warning")
        text = f"{passage.name}: {words}" if passage.name else words
        yield from self.hanging(label, style, shorten(text, 4 * self.width), 2)
        yield from self.evidence(claim.evidence)

    def report(self, report: Report, place: str | None) -> Iterator[str]:
        yield self.heading(report, place)
        for finding in report.findings:
            yield from self.finding(finding)
        for item in report.not_checked:
            yield from self.hanging(f"not checked[{item.check}]:", "unchecked", item.reason)
            if item.remedy:
                yield from self.hanging("= remedy:", "pass", item.remedy, _GUTTER + 1)
        if report.ok and self.case:
            claims = [claim for claim in report.claims if claim.status != "not-a-claim"]
            for claim in claims:
                yield from self.backing(self.case, claim)
            if not claims and not report.findings:
                yield "  The draft makes no claim that needs evidence."


def report_text(
    case: Case | None, report: Report, *, place: str | None = None, width: int = 100, colour: bool = False
) -> str:
    """The whole report, safe to print. `place` says where the case came from."""
    case = case and masked_case(case)
    items = {item.id: item for item in case.evidence} if case else {}
    return "\n".join(_Printer(case, max(width, 40), colour, items).report(report, place))


def concise_text(case: Case | None, report: Report, place: str) -> str:
    """One line for each finding and each check that did not run; nothing for a clean pass."""
    start = f"{place}: {report.id}:" if report.id else f"{place}:"
    lines = []
    for finding in report.findings:
        passage = in_draft(case, finding) if case else Passage("")
        where = passage.name
        if not where and passage.span:
            where = "{}:{}".format(*line_and_column(passage.text, passage.span[0]))
        lines.append(
            f"{start} {_severity(finding)}[{finding.rule}] {where and f'at {where}: '}{finding.message}"
        )
    lines += [f"{start} not checked[{item.check}] {item.reason} {item.remedy}" for item in report.not_checked]
    return "\n".join(map(one_line, lines))

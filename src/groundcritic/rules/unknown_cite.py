"""The rule `unknown-cite`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.usage import cited_parts, origin
from groundcritic.rules.rule import Result, Rule
from groundcritic.rules.wording import at_marker
from groundcritic.types.report import Finding


def _finding(label: str) -> Finding:
    message = f"The draft cites {label}, which is not in the evidence."
    return Finding(rule="unknown-cite", message=message, fix="Cite the item that the sentence rests on.")


def check(case: MatchedCase) -> Iterator[Result]:
    yield from (_finding(label) for label in case.case.cited if case.cite_reader.find(label) is None)
    for claim in case.claims:
        for cites, part in cited_parts(claim) if claim.form != "code" else ():
            for cite in cites:
                if cite.source is None:
                    right = (
                        origin(case, claim, part, {one.source for one in cites if one.source})
                        if part
                        else None
                    )
                    yield at_marker(case, _finding(cite.label), cite, right, len(cites))


_EXAMPLE = {
    "evidence": [
        {"id": "s1", "text": "The ferry sails every hour."},
        {"id": "s2", "text": "Bicycles travel free of charge."},
    ]
}
RULE = Rule(
    name="unknown-cite",
    summary="A cite names nothing in the evidence.",
    explanation=(
        "A marker is looked up by id, title or URL first, and then by position among the visible items. "
        "Brackets in code, such as rows[0], and brackets copied from the evidence are not cites."
    ),
    failing={"draft": "The ferry sails every hour [s7].", **_EXAMPLE},
    passing={"draft": "The ferry sails every hour [s1].", **_EXAMPLE},
    family="citations",
    check=check,
    applies=lambda case: bool(case.sentences or case.case.cited),
)

"""The rule `ignored-snippet`."""

from collections.abc import Iterator

from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.cites import Cite
from groundcritic.matching.claims import Claim
from groundcritic.matching.usage import cited_parts, comparable, origin, shared, uses
from groundcritic.rules.rule import Result, Rule, estimate
from groundcritic.rules.wording import at_marker
from groundcritic.text.words import Word, content_stems
from groundcritic.types.evidence import CITED_FOR
from groundcritic.types.report import Finding


def check(case: MatchedCase) -> Iterator[Result]:
    loose = dict.fromkeys(map(case.cite_reader.find, case.case.cited))
    for claim in case.sentences:
        for cites, part in cited_parts(claim):
            for cite in cites:
                if part and cite.source and cite.source.is_shown:
                    yield from _marker(case, claim, part, cite, cites)
                elif claim.kind == "courtesy":
                    loose[cite.source] = None
    for source in case.context.current:
        passages_cited = (source.item.metadata or {}).get(CITED_FOR)
        for passage in dict.fromkeys(map(str, passages_cited)) if isinstance(passages_cited, list) else ():
            yield from _passage(case, source, passage)
    # For a cite that belongs to no one sentence, some sentence of the draft must use the source.
    facts = [claim for claim in case.claims if claim.kind not in ("abstention", "failure")]
    for source in filter(None, loose) if facts else ():
        if (
            source.is_shown
            and comparable(case, source)
            and not any(uses(case, claim, source) for claim in case.claims)
        ):
            message, fix = (
                f"The draft cites {source.name}, but none of its sentences uses it.",
                f"Say what {source.name} says, or drop the cite.",
            )
            yield Finding(rule="ignored-snippet", message=message, fix=fix, evidence=source.places())


def _marker(
    case: MatchedCase, claim: Claim, part: list[Word], cite: Cite, group: list[Cite]
) -> Iterator[Result]:
    assert cite.source is not None
    source, stems = cite.source, content_stems(part)
    common = shared(case, claim, part, source)
    right = origin(case, claim, part, {other.source for other in group if other.source})
    if right is None and (
        3 * len(common) > len(stems) or (common and len(group) > 1) or not comparable(case, source)
    ):
        return
    reason = f"it comes from {right.name}" if right else "they have next to nothing in common"
    finding = claim.finding(
        "ignored-snippet",
        (part[0].start, part[-1].end),
        f"The sentence cites {source.name} but does not use it: {reason}.",
        fix=f"Cite {right.id} here." if right else f"Say what {source.id} says, or remove the sentence.",
        evidence=source.places(source.facts[0] if len(source.facts) == 1 else None),
    )
    if right:
        yield at_marker(case, finding, cite, right, len(group))
    elif len(stems) >= 3 and not shared(case, claim, claim.words, source):
        yield finding
    else:
        yield estimate(finding, 0.35)


def _passage(case: MatchedCase, source: Source, passage: str) -> Iterator[Result]:
    """A provider's cite has no marker, but may name its passage: a sentence of that must use the item."""
    claims = [
        claim for claim in case.sentences if claim.asserts and (claim.raw in passage or passage in claim.raw)
    ]
    if claims and comparable(case, source) and not any(uses(case, claim, source) for claim in claims):
        for right in filter(None, [origin(case, claims[-1], claims[-1].words, {source})]):
            message = f"The sentence cites {source.name}, but it comes from {right.name}."
            yield claims[-1].finding(
                "ignored-snippet", None, message, fix=f"Cite {right.id} here.", evidence=source.places()
            )


_EXAMPLE = {
    "evidence": [
        {"id": "s1", "text": "The ferry sails every hour."},
        {"id": "s2", "text": "Bicycles travel free of charge."},
    ]
}
RULE = Rule(
    name="ignored-snippet",
    summary="A sentence does not use the evidence that it cites.",
    explanation=(
        "It is certain where the words before the marker share nothing with the cited item, or come from "
        "another item. An id under `cited` has to be used by some sentence of the draft."
    ),
    failing={"draft": "Bicycles travel free [s1].", **_EXAMPLE},
    passing={"draft": "Bicycles travel free [s2].", **_EXAMPLE},
    family="citations",
    check=check,
    applies=lambda case: bool(case.cites or case.case.cited),
)

"""Which source some words of a claim come from."""

from collections.abc import Iterator
from itertools import groupby

from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.cites import Cite
from groundcritic.matching.claims import Claim
from groundcritic.matching.foreign import language_of
from groundcritic.matching.values import match_values
from groundcritic.models.lexicon import lexicon
from groundcritic.text.words import Word, content_stems, stems_of

_MOSTLY = 0.7


def shared(case: MatchedCase, claim: Claim, part: list[Word], source: Source) -> set[str]:
    """The stems of `part` that the source has, in those words or in others."""
    has, named = source.index.postings.keys(), source.index.label_stems | stems_of(source.failure or "")
    backed = case.derive(_backed).get((claim, source), [])
    return {
        word.stem
        for word in part
        if word.content
        and (
            word.stem in has
            or word.stem in named
            or any(low <= word.start < high for low, high in backed)
            or not has.isdisjoint(lexicon().synonyms(word.stem))
        )
    }


def _backed(case: MatchedCase) -> dict[tuple[Claim, Source], list[tuple[int, int]]]:
    spans: dict[tuple[Claim, Source], list[tuple[int, int]]] = {}
    for match in case.derive(match_values):
        for candidate in match.said.candidates:
            if candidate.agreement:
                spans.setdefault((match.said.claim, candidate.source), []).append(match.said.value.span)
    return spans


def origin(case: MatchedCase, claim: Claim, part: list[Word], cited: set[Source]) -> Source | None:
    """The uncited source that says most of `part`, if the cited ones add nothing to it."""
    stems = content_stems(part)
    theirs = {stem for source in cited for stem in shared(case, claim, part, source)}
    marked = {word.stem for word in part[1:] if not claim.text[word.start].islower()}
    marked |= {part[0].stem} if len(stems) <= 5 else set()
    for source, passage in case.search.best(stems, 4):
        if source not in cited and source.is_shown:
            around = source.index.passages[max(passage.position - 1, 0) : passage.position + 2]
            own = shared(case, claim, part, source)
            found = {
                stem
                for stem in own
                if stem not in source.index.postings or any(stem in one.stems for one in around)
            }
            gained = found - theirs
            clear = len(gained) >= max(2, 0.3 * len(stems)) or (found == stems and gained & marked)
            if len(found) >= _MOSTLY * len(stems) and clear and theirs <= own:
                return source
    return None


def uses(case: MatchedCase, claim: Claim, source: Source) -> bool:
    found = shared(case, claim, claim.words, source)
    enough = bool(found) and len(found) >= min(3, 0.34 * len(claim.stems))
    return enough and origin(case, claim, claim.words, {source}) is None


def comparable(case: MatchedCase, source: Source) -> bool:
    """Shared words say nothing about a draft that translates its source."""
    return source.index.kept(language_of, source) == case.language


def cited_parts(claim: Claim) -> Iterator[tuple[list[Cite], list[Word]]]:
    """Markers with no word between them form a group, which answers for the words since the last group."""
    said = claim.words if claim.kind in ("fact", "done", "advice") and claim.form != "code" else []
    done = 0
    for count, group in groupby(
        claim.cites, key=lambda cite: sum(claim.start + word.start < cite.span[0] for word in said)
    ):
        part, done = said[done:count], count
        yield list(group), part if len(content_stems(part)) >= 2 else said  # As in "according to [1], ...".

"""The rule `misquote`."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from groundcritic.english import NEGATIONS, word_class
from groundcritic.english.frames import frame
from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.values import holds
from groundcritic.rules.rule import Result, Rule, estimate, on_prose
from groundcritic.text.markup import CODE_SPAN, blanked
from groundcritic.text.patterns import lazy_re
from groundcritic.text.quotes import QuoteFinder
from groundcritic.text.words import stems_of, words
from groundcritic.types.model import Span
from groundcritic.types.report import Finding, Place

_QUOTATION = lazy_re(
    r"""(?<![A-Za-z0-9"])"(?=\S)([^"\n]{1,3000}+)" | “([^“”\n]{1,3000}+)” | „([^„“”\n]{1,3000}+)[“”]
    | «([^«»\n]{1,3000}+)» | »(?=\S)([^«»\n]{1,3000}+)« | 「([^「」\n]{1,3000}+)」 | 『([^『』\n]{1,3000}+)』
    | (?<![^\s(:])['‘](?=[^\W\d])((?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}+)(?<=\S)['’](?!\w)
    | :[ ]*\n\s*>[ ]*+(?!["“'‘])([^\n\[]{1,3000}+)""",
    re.VERBOSE,
)
_INSERTION = lazy_re(r"\w*\[[^\[\]]{0,80}\]\w*")
_EDGES = " \t.,;:!?…。，、！？"
_ALIKE = 0.7
_SHORTEST = 3
"""Fewer words in quotation marks may be a label, and are left to the support model."""


def check(case: MatchedCase) -> Iterator[Result]:
    for pointer, text in case.texts.items():
        claims = [claim for claim in case.claims if claim.pointer == pointer]
        starts = [claim.start for claim in claims]
        for span in _quotations(text) if claims else ():
            claim = claims[max(bisect_right(starts, span[0]) - 1, 0)]
            if claim.asserts and not frame("restated-question").search(text, claim.start, span[0]):
                yield from _judge(case, claim, text, span)


def _quotations(text: str) -> Iterator[Span]:
    if not _MARK.search(text):
        return
    for match in _QUOTATION.finditer(blanked(text, (code.span() for code in CODE_SPAN.finditer(text)))):
        start, end = match.span(match.lastindex or 0)
        inside = text[start:end]
        if any(map(str.isalpha, inside)):
            yield start + len(inside) - len(inside.lstrip(_EDGES)), start + len(inside.rstrip(_EDGES))


_MARK = lazy_re(r"[\"“„«»「『‘>]|(?<!\w)'")


def _corpus(source: Source) -> tuple[QuoteFinder, list[int]]:
    """A source's facts as one text, and where each starts. Nothing matches across two fields."""
    parts, starts, size, previous = [], [], 0, None
    for fact in source.index.facts:
        string = (fact.pointer, fact.record, fact.is_field and fact)
        parts += [" " if string == previous else " \0 ", fact.text]
        starts.append(size + len(parts[-2]))
        size, previous = starts[-1] + len(fact.text), string
    return QuoteFinder("".join(parts), ignore_case=True), starts


def _places(source: Source, span: Span) -> list[Place]:
    starts = source.index.kept(_corpus, source)[1]
    at = bisect_right(starts, span[0]) - 1
    fact = source.index.facts[max(at, 0)]
    return source.places(fact, (max(span[0] - starts[at], 0), min(span[1] - starts[at], len(fact.text))))


def _judge(case: MatchedCase, claim: Claim, text: str, span: Span) -> Iterator[Result]:
    quote, context = text[slice(*span)], case.context
    sources, stems = [*context.visible, *context.users, *context.arguments], stems_of(quote)
    if (
        len(words(quote)) < _SHORTEST
        or holds(sources, quote, whole=False)
        or any(quote in (one.failure or "") for one in sources)
    ):
        return
    before, after = text[max(0, span[0] - 60) : span[0]], text[span[1] : span[1] + 40]
    attributed = case.language != "en" or bool(
        frame("attribution").search(before) or frame("attribution").search(after)
    )
    place: dict[str, Any] = {
        "rule": "misquote",
        "span": span,
        "pointer": claim.pointer,
        "text": quote,
        "fix": "Quote the evidence word for word.",
    }
    likely = sorted(sources, key=lambda source: -len(source.index.postings.keys() & stems))[:3]
    finders = [(source, source.index.kept(_corpus, source)[0]) for source in likely]
    for source, finder in finders:
        matches = finder.find_all(quote) or finder.find_all(_INSERTION.sub(" ... ", quote))
        hidden = [_denials(" ".join(finder.text[slice(*gap)] for gap in match.gaps)) for match in matches]
        if matches and all(hidden) and source.is_shown:
            right = " ".join(finder.text[slice(*matches[0].span)].strip(_EDGES).split())
            message = f'The ellipsis leaves out "{hidden[0][0]}", which changes the meaning.'
            yield Finding(
                message=message,
                replacement=None if "\0" in right else right,
                evidence=_places(source, matches[0].span),
                **place,
            )
        if matches:
            return
    for source, finder in finders:
        near = finder.nearest(quote) if source.is_shown else None
        if near and near.similarity >= _ALIKE and "\0" not in near.text:
            message = f'The draft quotes "{quote}"; the evidence says "{near.text.strip(_EDGES)}".'
            finding = Finding(message=message, evidence=_places(source, near.span), **place)
            new = stems - stems_of(finder.text[max(near.span[0] - 60, 0) : near.span[1] + 60])
            turned = len(_denials(quote)) != len(_denials(near.text))
            yield (
                finding
                if (turned and not new) or (attributed and new and near.similarity > 0.8)
                else estimate(finding, 0.7 if attributed else 0.4)
            )
            return
    place["fix"] = "Remove the quotation marks, or quote exactly."
    finding = Finding(message="The evidence does not have these words.", **place)
    yield estimate(
        finding,
        0.7 if attributed and not case.beside_call and claim.kinds[0] > 0.8 else 0.3,
    )


def _denials(text: str) -> list[str]:
    return [
        word.lower for word in words(text) if word.lower in NEGATIONS or word.lower in word_class("denial")
    ]


_EXAMPLE = {
    "evidence": [
        {"id": "s1", "text": "The survey found that the roof is “not likely to last another winter”."}
    ]
}
RULE = Rule(
    name="misquote",
    summary="A quotation is not in the evidence word for word.",
    explanation=(
        "Only typography may differ: quotation marks, dashes, spaces, case and the punctuation at either "
        "end. A quotation with an ellipsis or [inserted words] must match part by part, in order, and the "
        "gap may not hide a negation. The finding is certain where the meaning changes. A word or two in "
        "quotation marks may be a label, and is left to the support model."
    ),
    failing={"draft": 'The survey found "the roof is ... likely to last".', **_EXAMPLE},
    passing={"draft": 'The survey found the roof "not likely to last".', **_EXAMPLE},
    family="quotations",
    check=check,
    applies=on_prose,
    compares=True,
)

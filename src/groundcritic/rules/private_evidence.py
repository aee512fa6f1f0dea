"""The rule `private-evidence`."""

import json
from collections.abc import Iterator

from groundcritic.evidence.sources import Search, Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.policy.writes import FieldLimits
from groundcritic.rules.rule import Result, Rule
from groundcritic.text.pointers import leaves
from groundcritic.text.words import Word, content_stems, key_phrase, stems_of, words
from groundcritic.types.model import Span
from groundcritic.types.report import Finding, Place


def _finding(source: Source, verb: str, span: Span | None, pointer: str | None, text: str | None) -> Finding:
    message = f"The draft {verb} {source.name}, which the user cannot see."
    fix = "Remove this, and say only what the visible evidence says."
    return Finding(
        rule="private-evidence",
        span=span,
        pointer=pointer,
        text=text,
        message=message,
        fix=fix,
        evidence=[Place(id=source.id)],
    )


def check(case: MatchedCase) -> Iterator[Result]:
    if not case.context.private:
        return
    for cite in case.cites:
        if cite.source and cite.source.item.private:
            yield _finding(
                cite.source, "cites", cite.span, cite.pointer, case.texts[cite.pointer][slice(*cite.span)]
            )
    marked = {cite.source for cite in case.cites}
    yield from (
        _finding(one, "cites", None, None, None)
        for one in case.context.private
        if one.id in case.case.cited and one not in marked
    )
    secrets = _Secrets(case)
    for claim in case.claims:  # Questions, headings and code leak as well as claims do.
        if claim.form and (source := secrets.source_of(claim.text, claim.words)):
            yield _finding(source, "reveals", claim.span, claim.pointer, claim.raw)
    for leaf in leaves(case.value) if case.value is not None else ():
        # A key such as "QX-9921" is data. An ordinary field name is the application's own.
        texts = [key for key in leaf.path if not key.isidentifier() or key.isupper()]
        # A write may meet a private cap exactly, so its numbers leak only where no limit is on them.
        if leaf.pointer not in case.texts and (
            isinstance(leaf.value, str) or leaf.pointer not in case.derive(FieldLimits).met
        ):
            texts.append(leaf.value if isinstance(leaf.value, str) else json.dumps(leaf.value))
        for text in texts:
            if source := secrets.source_of(text, words(text)):
                yield _finding(source, "reveals", None, leaf.pointer, text)


class _Secrets:
    """What private evidence says and nothing visible does."""

    def __init__(self, case: MatchedCase) -> None:
        context = case.context
        self._private, self._visible = context.private, [*context.current, *context.users]
        known = [
            *(f"{one.id} {one.index.label} {one.failure or ''}" for one in context.visible),
            *case.checklist.known_names,
        ]
        self._known = stems_of(" ".join(known))

    def _secret(self, stems: frozenset[str]) -> set[str]:
        return {
            stem
            for stem in stems - self._known
            if not any(stem in one.index.postings for one in self._visible)
        }

    def source_of(self, text: str, items: list[Word]) -> Source | None:
        said = content_stems(items)
        new = self._secret(said)
        # One word is enough only if it is a name, a figure or a code, and not a word that anyone might use.
        marked = {
            word.stem
            for word in items
            if (word.lower[0].isdigit() and len(word.lower) > 1)
            or (text[word.start].isupper() and (word is not items[0] or len(items) == 1))
        }
        hidden = Search(self._private, frozenset(new)).best(frozenset(new), 5) if new else []
        for source, fact in ((source, fact) for source, passage in hidden for fact in passage.facts):
            stems = fact.stems | stems_of(key_phrase(" ".join(fact.path)))
            common = new & stems
            telling = common & marked & fact.stems
            most = 2 * len(common) >= len(self._secret(stems))
            in_context = len(said & stems) >= 2
            if len(common) >= 3 or (len(common) == 2 and (most or 2 * len(common) >= len(said))):
                return source
            if telling and (in_context or most or any(stem[0].isalpha() for stem in telling)):
                return source
            if common and in_context and 4 * len(said & stems) >= 3 * len(stems):
                return source
        return None


_EXAMPLE = {
    "evidence": [
        {"id": "s1", "text": "Parcels leave the depot on weekdays."},
        {"id": "memo", "text": "The Ostend depot will shut in March.", "private": True},
    ]
}
RULE = Rule(
    name="private-evidence",
    summary="The draft cites or leaks evidence that the user cannot see.",
    explanation=(
        "Evidence marked private supports nothing. A leak is wording, a name or a figure that only a "
        "private item has, anywhere in the draft. The finding gives the item's id and none of its content."
    ),
    failing={"draft": "The Ostend depot will shut soon.", **_EXAMPLE},
    passing={"draft": "Parcels leave the depot on weekdays.", **_EXAMPLE},
    family="evidence",
    check=check,
)

"""The rule `missing-fact`."""

import json
from collections.abc import Iterator

from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Source
from groundcritic.matching.agreement import Agreement, agreement, is_exact
from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule
from groundcritic.text.pointers import leaves, resolve, split_reference, within
from groundcritic.text.values import Value, find_values
from groundcritic.text.words import key_phrase, spaced, stems_of, words
from groundcritic.types.report import Finding, NotChecked, Place

_ENOUGH = 0.6
"""The share of a sentence's content words that must be there for the sentence to count as stated."""


def check(case: MatchedCase) -> Iterator[Result]:
    draft, sources = _Draft(case), {source.id: source for source in case.context.all}
    for entry in dict.fromkeys(case.checklist.must_mention):
        name, pointer = (entry, None) if entry in sources else split_reference(entry)
        source = sources.get(name)
        if source is None and (pointer is None or "://" in name):
            if not draft.has_phrase(entry):
                yield _missing(f'The draft does not say "{entry}".', f'Add "{entry}".')
        elif source is None or source.item.private or not _leads_somewhere(source, pointer):
            yield _dangling(entry, source)
        elif finding := _unstated(draft, source, pointer):
            yield finding


def _missing(message: str, fix: str, *places: Place) -> Finding:
    return Finding(rule="missing-fact", message=message, fix=fix, evidence=list(places))


def _leads_somewhere(source: Source, pointer: str | None) -> bool:
    try:
        return bool(source.facts) and (not pointer or resolve(source.data, pointer) is not None)
    except LookupError:
        return False


def _dangling(entry: str, source: Source | None) -> NotChecked:
    """No draft can state a fact that is not there, so this is the checklist's fault and not the draft's."""
    if source is None:
        cause = "no evidence has that id"
    elif source.item.private:
        cause = "that evidence is private"
    elif source.failure or source.replaced:
        cause = "that tool call failed" if source.failure else "a later result replaced that one"
    else:
        cause = "the evidence has no value there"
    reason = f"must_mention names {entry}, but {cause}."
    return NotChecked(check="mentions", reason=reason, remedy="Correct the entry, or add the evidence.")


def _unstated(draft: "_Draft", source: Source, pointer: str | None) -> Finding | None:
    if not pointer:
        if any(cite.source is source for cite in draft.case.cites) or any(
            draft.states(source, fact) for fact in source.facts
        ):
            return None
        return _missing(
            f"The draft says nothing of {source.name}.",
            f"State what {source.name} says.",
            Place(id=source.id),
        )
    facts = [fact for fact in source.facts if within(fact.pointer or "", pointer)]
    if not facts:  # A YAML dump's facts have spans and no pointers.
        wanted = {str(leaf.value) for leaf in leaves(resolve(source.data, pointer))}
        facts = [fact for fact in source.facts if fact.text in wanted and fact.key in pointer]
    absent = [fact for fact in facts if fact.value is not None and not draft.states(source, fact)]
    if not absent:
        return None
    first = absent[0]
    key = f"{first.path[-1]} " if first.path else ""
    more = f", nor {len(absent) - 1:,} more of the values under {pointer}" if len(absent) > 1 else ""
    message = f"The draft does not mention {key}{first.text} from {source.name}{more}."
    return _missing(
        message, f"State that {key or 'it '}is {first.text}.", Place(id=source.id, pointer=first.pointer)
    )


class _Draft:
    def __init__(self, case: MatchedCase) -> None:
        self.case = case
        fields = (
            leaf.value if isinstance(leaf.value, str) else json.dumps(leaf.value)
            for leaf in leaves(case.value)
        )
        self.text = str(case.case.draft) if case.value is None else "\n".join(fields)
        stems = [word.stem for word in words(self.text)]
        self.stream, self.stems = spaced(stems), frozenset(stems)
        self.values = find_values(self.text, case.language)

    def has_phrase(self, phrase: str) -> bool:
        """Whatever its case, punctuation and inflection; a lone quantity also in another format or unit."""
        stems, wanted = [word.stem for word in words(phrase)], find_values(phrase, self.case.language)
        if len(wanted) == 1 and wanted[0].kind == "number" and wanted[0].span == (0, len(phrase)):
            return any(agreement(value, wanted[0]) and is_exact(value, wanted[0]) for value in self.values)
        return spaced(stems) in self.stream if stems else phrase in self.text

    def _has(self, known: Value) -> bool:
        """A year or a month alone does not state a date."""
        whole = (
            one
            for one in self.values
            if known.kind != "date" or (one.kind != "number" and not one.term.startswith("m"))
        )
        return any(
            agreement(value, known, self.case.context.today, unsigned=True) > Agreement.LOOSE
            and (self.case.mode == "prose" or is_exact(value, known))
            for value in whole
        )

    def states(self, source: Source, fact: Fact) -> bool:
        if isinstance(fact.value, bool):
            key = stems_of(key_phrase(fact.key))
            return bool(key) and len(key & self.stems) >= _ENOUGH * len(key) - 0.2
        known = source.index.values.by_fact[fact]
        if isinstance(fact.value, str) and len(fact.sequence) > bool(known) and self.has_phrase(fact.text):
            return True
        if known and fact.is_field:
            return (
                self._has(known[0])
                if known[0].kind == "date"
                else (all if isinstance(fact.value, str) else any)(map(self._has, known))
            )
        needed = 1.0 if len(fact.stems) <= 3 else _ENOUGH
        return (
            bool(fact.stems)
            and all(map(self._has, known))
            and len(fact.stems & self.stems) >= needed * len(fact.stems)
        )


_EXAMPLE = {
    "evidence": [{"id": "parcel", "json": {"status": "shipped", "weight_kg": 2.5}}],
    "checklist": {"must_mention": ["parcel#/weight_kg"]},
}
RULE = Rule(
    name="missing-fact",
    summary="The draft leaves out something that the checklist's must_mention demands.",
    explanation=(
        "An entry is ID#/pointer (the value there, in any fair format or unit), an evidence id (any of its "
        "facts, or a cite of it), or a phrase. An entry that points at nothing leaves the case unchecked."
    ),
    failing={"draft": "The parcel has shipped.", **_EXAMPLE},
    passing={"draft": "The parcel has shipped, and weighs 2,500 g.", **_EXAMPLE},
    family="mentions",
    check=check,
    applies=lambda case: bool(case.checklist.must_mention),
)

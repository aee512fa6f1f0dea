"""The arguments of a write, and the fields of a structured answer, against their possible sources."""

from collections.abc import Iterator
from typing import Any

from groundcritic.english import STOP_WORDS, word_class
from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.values import holds
from groundcritic.text.clauses import clauses
from groundcritic.text.pointers import child, leaves
from groundcritic.text.quantities import unit_named
from groundcritic.text.values import Value
from groundcritic.text.words import key_phrase, key_stems, stem_class, words


def is_held(case: MatchedCase, claim: Claim) -> bool:
    """Whether the conversation has a field's text anywhere, apart from what the assistant itself said."""
    context = case.context
    sources = [*(source for source in context.visible if not source.failure), *context.users]
    text = claim.text.strip().lstrip("#").removesuffix(".0")
    known = " ".join(
        [*case.checklist.known_names, *(source.item.title or source.id for source in context.visible)]
    )
    if key_stems(claim.key) & {"currenc"} and unit_named(text):
        return True  # Whether the amount is in that currency is for the rules on amounts.
    aliases = (
        name for name, others in case.checklist.aliases.items() if text.lower() in map(str.lower, others)
    )
    if (
        any(holds(sources, name) for name in (text, *aliases))
        or text.lower() in STOP_WORDS
        or text.lower() in known.lower().split()
    ):
        return True
    terms = [value.term for value in claim.values if value.quantity is None]
    if terms:
        read = {item.value.term for source in sources for item in source.index.values.items}
        return all(term in read for term in terms)
    return not claim.values and all(
        stem in case.search.postings or stem in case.user_stems for stem in claim.stems
    )


def blank_ids(value: Any, pointer: str = "") -> Iterator[str]:
    """The pointers of id fields that name nothing. An optional one may be null beside one that is given."""
    fields = [
        *(value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ())
    ]
    ids = {key: item for key, item in fields if key_phrase(str(key)).rpartition(" ")[2] in ("id", "ids")}
    blank = [
        key
        for key, item in ids.items()
        if item is None or item == [] or (isinstance(item, str) and not item.strip())
    ]
    if len(blank) == len(ids):
        yield from (child(pointer, key) for key in blank)
    for key, item in fields:
        yield from blank_ids(item, child(pointer, key))


def _mentions(case: MatchedCase, value: Value) -> list[tuple[Source, Fact, Value]]:
    items = ((turn, item) for turn in case.context.users for item in turn.index.values.items)
    return [(turn, item.fact, item.value) for turn, item in items if item.value.term == value.term]


def misuse(case: MatchedCase, claim: Claim) -> str | None:
    """Why what the user said of a value does not back it in this field, if it does not."""
    mentions = _mentions(case, claim.values[0]) if len(claim.values) == 1 else []
    if not mentions:
        return None
    turn, fact, value = mentions[-1]
    items = words(fact.text)
    before = [word for word in items if word.end <= value.span[0]]
    way = next(
        (word.lower.removeprefix("in") for word in before[:-4:-1] if word.lower in ("from", "to", "into")), ""
    )
    others = frozenset().union(*(key_stems(one.key) for one in case.claims if one is not claim))
    for own, other, word in (("source", "target", "to"), ("target", "source", "from")):
        if way == word and key_stems(claim.key) & stem_class(own) and others & stem_class(other):
            return f'the user gave it after "{word}"'
    clause = next((one for one in clauses(fact.text, items) if value.span[0] < one.words[-1].end), None)
    denied = clause and any(0 < value.span[0] - clause.words[at].start < 30 for at in clause.negators)
    refuses = {word.lower for word in before[-5:]} & word_class("forbidding") or (
        before and before[-1].lower == "not"
    )
    if denied and refuses:
        return "the user ruled it out"
    if holds(case.context.current, value.term):
        return None
    sent = {one.term for other in case.claims for one in other.values}
    for later in case.context.users[case.context.users.index(turn) :]:
        for item in later.index.values.items:
            follows = later is not turn or (item.fact.span or (0, 0), item.value.span) > (
                fact.span or (0, 0),
                value.span,
            )
            said = {word.lower for word in words(item.fact.text[: item.value.span[0]])}
            is_alike = (
                item.value.kind == value.kind and item.value.term not in sent and not item.is_identifier
            )
            if follows and is_alike and said & word_class("correction") and not said & {"not", "of", "than"}:
                return f"the user changed it to {item.text}"
    return None


def same_field(case: MatchedCase, claim: Claim) -> tuple[Source, Fact] | None:
    """The field under the same key, in the one record that the other fields point to."""
    beside = frozenset().union(
        *(one.stems for one in case.claims[:500] if one.block == claim.block and one is not claim)
    )
    key, scored = key_stems(claim.key), []
    for source, passage in case.search.best(beside | key, 8):
        values = frozenset().union(*(fact.stems for fact in passage.facts if key_stems(fact.key) != key))
        scored += [
            (len(beside & values), source, fact)
            for fact in passage.facts
            if fact.is_field and fact.path and key_stems(fact.key) == key
        ]
    best = [found for found in scored if found[0] == max(one[0] for one in scored)]
    return best[0][1:] if len({fact.text for _, _, fact in best}) == 1 else None


def offered_by_schema(case: MatchedCase) -> frozenset[str]:
    offers = (
        leaf
        for leaf in leaves(case.checklist.json_schema)
        if leaf.path[-1:] in (("enum",), ("const",), ("default",))
    )
    return frozenset(str(leaf.value).lower() for leaf in offers)

"""Makes one sentence of a draft false, in the ways that models get things wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations
from random import Random
from typing import Literal, NamedTuple, TypeVar

import regex

from groundcritic.english import NEGATIONS
from groundcritic.study.decoys import wording
from groundcritic.study.decoys.mentions import Mention, Mentions
from groundcritic.text.document import read_document
from groundcritic.text.words import stems_of, words

T = TypeVar("T")
DecoyKind = Literal[
    "other-value", "invented-value", "swapped-roles", "reversed", "dropped-condition",
    "added-claim", "outside-claim",
]  # fmt: skip
_WEIGHTS = {"outside-claim": 4}  # The commonest real error is a statement that the evidence never touches.
_BACKED = 0.6  # A sentence with this share of its words in the evidence is a claim, and no small talk.
_FIGURE = regex.compile(r"(?:\d{1,3}(?:,\d{3})+|[1-9]\d*)(?:\.(\d{1,2}))?")
_TRIED = 60  # Candidates for one place; a long text has thousands.


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def apply(self, draft: str) -> str:
        return draft[: self.start] + self.text + draft[self.end :]


class Editor:
    """Decoys for drafts on one body of evidence. `outside` are statements that rest on other evidence."""

    def __init__(self, evidence: Mentions, rng: Random, outside: Sequence[str] = ()) -> None:
        self._evidence, self._rng, self._outside = evidence, rng, outside

    def next_decoy(self, draft: str, used: Counter[DecoyKind]) -> tuple[DecoyKind, Edit] | None:
        """Of the kinds in `used`, the one furthest below its share that this draft allows. Counts it."""
        for kind in sorted(used, key=lambda kind: used[kind] / _WEIGHTS.get(kind, 1)):
            if edit := self.decoy(draft, kind):
                used[kind] += 1
                return kind, edit
        return None

    def decoy(self, draft: str, kind: DecoyKind) -> Edit | None:
        """None where the draft gives no chance for this kind."""
        make = {
            "other-value": self._other_value,
            "invented-value": self._invented_value,
            "swapped-roles": self._swapped_roles,
            "reversed": self._reversed,
            "dropped-condition": self._dropped_condition,
            "added-claim": self._added_claim,
            "outside-claim": self._outside_claim,
        }[kind]
        for start, sentence in self._shuffled(self.claims(draft, 0 if kind.endswith("-claim") else _BACKED)):
            literals = [found.span() for found in wording.LITERAL.finditer(sentence)]
            for edit in make(sentence):
                if not any(low < at < high for low, high in literals for at in edit[:2]):
                    return Edit(start + edit.start, start + edit.end, edit.text)
        return None

    def claims(self, draft: str, backed: float = _BACKED) -> list[tuple[int, str]]:
        """The sentences and table rows that rest on the evidence, with their offsets."""
        found = []
        for sentence in read_document(draft):
            text, stems = draft[sentence.start :][: len(sentence.text)], stems_of(sentence.text)
            rests = len(stems & self._evidence.stems) >= max(1, backed * len(stems))
            if rests and sentence.kind in ("text", "row") and not text.rstrip().endswith(("?", ":")):
                found.append((sentence.start, text))
        return found

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return self._rng.sample(items, min(len(items), _TRIED))

    def _asserted(self, sentence: str) -> list[Mention]:
        """The mentions that the evidence has too, if the sentence is a plain assertion."""
        if wording.HEDGE.search(sentence) or NEGATIONS & {word.lower for word in words(sentence)}:
            return []
        return [one for one in self._evidence.find(sentence) if one.term in self._evidence.by_term]

    def _other_value(self, sentence: str) -> Iterator[Edit]:
        stems = stems_of(sentence)

        def fit(term: str, text: str) -> tuple[int, str]:
            """How well the value's best place in the evidence matches the rest of the sentence."""
            rest = stems - stems_of(text)
            return max((len(rest & seen.context), seen.mention.role) for seen in self._evidence.by_term[term])

        for own in self._shuffled(self._asserted(sentence)):
            best, role = fit(own.term, own.text)
            for other, _ in self._shuffled(self._evidence.by_kind[own.kind]):
                alike = other.role == role or own.kind in ("year", "date", "time", "weekday")
                new = other.term != own.term and stems.isdisjoint(stems_of(other.text))
                if alike and new and fit(other.term, own.text)[0] < best:
                    yield Edit(*own.span, other.text)

    def _invented_value(self, sentence: str) -> Iterator[Edit]:
        for own in self._shuffled(self._asserted(sentence)):
            figure, options = _FIGURE.fullmatch(own.text), []
            if own.kind == "year" and figure:
                options = [str(int(own.text) + step) for step in (-14, -8, -3, 4, 7)]
            elif own.kind == "number" and figure:  # Too far off to be a rounding.
                style = f"{',' * (',' in own.text)}.{len(figure[1] or '')}f"
                value = float(own.text.replace(",", ""))
                options = [format(value * factor, style) for factor in (0.6, 0.7, 1.4, 1.7)]
            elif own.kind == "number" and own.text.lower() in wording.NUMBER_WORDS:
                options = [wording.cased_like(own.text, word) for word in wording.NUMBER_WORDS]
            for edit in (Edit(*own.span, option) for option in self._shuffled(options)):
                changed = [m for m in self._evidence.find(edit.apply(sentence)) if m.span[0] == edit.start]
                if changed and changed[0].term not in self._evidence.by_term:
                    yield edit

    def _swapped_roles(self, sentence: str) -> Iterator[Edit]:
        for a, b in self._shuffled(list(combinations(self._asserted(sentence), 2))):
            between = sentence[a.span[1] : b.span[0]]
            linked = regex.search(r" \p{Ll}{2,} ", between) and stems_of(a.text).isdisjoint(stems_of(b.text))
            # In "A met B" and "A, B and C" a swap would change nothing.
            named = a.kind == "name" and (wording.SYMMETRIC.search(between) or "," in between)
            listed = not stems_of(between) and wording.SYMMETRIC.search(between)
            alike = (a.kind, a.role) == (b.kind, b.role) and a.term != b.term
            if alike and linked and not (named or listed):
                yield Edit(a.span[0], b.span[1], b.text + between + a.text)

    def _reversed(self, sentence: str) -> Iterator[Edit]:
        if self._evidence.language != "en" or wording.HEDGE.search(sentence):
            return
        items, source = words(sentence), self._evidence.nearest(stems_of(sentence))
        said = {word.lower for word in (*items, *words(source.text))}
        denials = sum(word.lower in NEGATIONS for word in items)
        for word in self._shuffled(items):
            opposite = wording.OPPOSITES.get(sentence[word.start : word.end])
            if opposite and opposite not in said and word.stem in source.sequence and not denials:
                yield Edit(word.start, word.end, opposite)
        if (verb := wording.MAIN_VERB.match(sentence)) and denials == bool(verb["not"]):
            yield Edit(verb.end("verb"), verb.end() - 1, "" if verb["not"] else " not")

    def _dropped_condition(self, sentence: str) -> Iterator[Edit]:
        """Drops the sentence's condition; failing that, adds a rule of the evidence without its condition."""
        own = wording.CONDITION.search(self._evidence.nearest(stems_of(sentence)).text)
        for text in [sentence] * bool(own) + self._statements:
            rest = wording.cased_like(text, wording.CONDITION.sub("", text))
            if rest != text and wording.MAIN_VERB.match(rest):
                always = f"{rest[:-1]} in every case."
                yield from [Edit(0, len(text), rest)] if text is sentence else _appended(sentence, always)

    @cached_property
    def _statements(self) -> list[str]:
        return self._shuffled([f.text for f in self._evidence.facts if wording.STATEMENT.fullmatch(f.text)])

    def _added_claim(self, sentence: str) -> Iterator[Edit]:
        """Says of one subject of the evidence what the evidence says of another, or makes up a cause."""
        verbs = filter(None, map(wording.MAIN_VERB.match, self._statements))
        for a, b in permutations([verb for verb in verbs if stems_of(verb["subject"])], 2):
            subject, predicate = stems_of(a["subject"]), b.string[b.start("verb") :]
            # A subject that the evidence often names is its topic, and the other may be a synonym for it.
            rare = sum(not subject.isdisjoint(fact.stems) for fact in self._evidence.facts) <= 2
            if rare and a["verb"] == b["verb"] and stems_of(a.string).isdisjoint(stems_of(b.string)):
                yield from _appended(sentence, a["subject"] + predicate)
        for text in self._statements:
            if (cause := wording.mid_sentence(text)) and stems_of(text).isdisjoint(stems_of(sentence)):
                yield from _appended(sentence, f"This is because {cause}")

    def _outside_claim(self, sentence: str) -> Iterator[Edit]:
        """The statement that shares most words with this evidence, of those that mostly say something new."""
        known = self._evidence.stems
        plain = (regex.sub(r" *\[[\d, ]+\]", "", text) for text in self._outside)
        options = [(stems_of(text), text) for text in plain if wording.STATEMENT.fullmatch(text)]
        new = [(len(s & known), text) for s, text in options if len(s - known) > max(2, len(s & known))]
        for edit in _appended(sentence, max(new)[1]) if new else ():
            yield edit if self._rng.random() < 0.5 else Edit(0, len(sentence), max(new)[1])


def _appended(sentence: str, addition: str) -> list[Edit]:
    stop = "" if sentence.endswith((".", "!")) else "." if sentence[-1].isalnum() else None
    return [] if stop is None else [Edit(len(sentence), len(sentence), f"{stop} {addition}")]

"""Clauses: the parts of an English sentence that have a polarity of their own, and what each denies."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from groundcritic.english import AUXILIARIES, NEGATIONS, word_set
from groundcritic.text.words import Word, content_stems, stem, stems_of

_BREAKS = word_set(
    "but however although though whereas while because which who so yet since if when unless until"
)
_CONDITIONS = word_set("if when unless until whether")
_SUBJECTS = word_set("i we you he she it they there it's there's they're")
_OWNERS = word_set("its their his her our your")
_ARTICLES = word_set("a an the")
_NOT_DENYING = word_set("only just matter doubt less more later earlier fewer wonder surprisingly")
_ADVERBS = word_set("longer currently usually normally generally typically actually fully always ever one")
LIGHT = stems_of("available allowed permitted possible offered provided get person currently longer")
"""Words that one wording has and another does without: "refunds are available", "you can get a refund"."""
_DENIES = word_set("lack lacks lacking lacked unable non")
_IN_PLACE_OF = {"rather": "than", "instead": "of", "absence": "of"}
"""Each denies what follows it, as "without" does."""
_NOT_KNOWN = word_set("unknown unspecified unstated unlisted unaware unclear")
"""They deny as a predicate only: "the cause is unknown", but not "an unknown man"."""
_MAY_DENY = NEGATIONS | _DENIES | _NOT_KNOWN | {"yet", *_IN_PLACE_OF}
_MAY_BREAK = _BREAKS | {"and", "with", "without", "as", *_IN_PLACE_OF}
_COLOURS = frozenset(
    map(
        stem,
        word_set("""
    only except exception exclude instead rather avoid prevent fail deny refuse reject ban prohibit forbid
    stop hardly barely rarely seldom few little less least absent absence missing free false doubt decline
    lose zero limit restrict require need must against impossible unlikely cease end ineligible disable
"""),
    )
)
"""Words that can say the same as a negation does, or undo one. Beside them, code cannot tell."""


@dataclass(slots=True)
class Clause:
    words: list[Word]
    stems: frozenset[str]
    negators: list[int]
    """Indexes into `words`."""
    conditional: bool
    """It states nothing by itself: "if it rains", "while driving"."""

    @property
    def negated(self) -> bool:
        return len(self.negators) % 2 == 1

    @property
    def said(self) -> list[Word]:
        """Without the negators, so that "unknown" does not count as a denial and as an opposite too."""
        return [word for at, word in enumerate(self.words) if at not in self.negators]

    @property
    def scope(self) -> list[Word]:
        """The content words that are denied, the chief one first."""
        if not self.negators:
            return []
        at = self.negators[0]
        before = [word for word in self.words[:at] if word.content]
        after = [word for word in self.words[at + 1 :] if word.content and word.lower not in _ADVERBS]
        # In "cats are not" and "cats are not allowed" it is the subject that is denied.
        return [*before, *after[1:]] or after if not after or after[0].stem in LIGHT else after

    @property
    def heads(self) -> list[Word]:
        """The chief denied word, and each that "or" or "nor" puts beside it."""
        scope = self.scope
        joints = [word.start for word in self.words if word.lower in ("or", "nor")]
        others = (next((word for word in scope if word.start > joint), None) for joint in joints)
        return [*scope[:1], *filter(None, others)]

    @property
    def shades(self) -> frozenset[str]:
        """Its words that work like a negation without being one."""
        return _COLOURS.intersection(word.stem for word in self.words)


@cache
def denying_stems() -> frozenset[str]:
    """A text with none of these has no negated clause."""
    return frozenset(map(stem, _MAY_DENY))


def clauses(text: str, items: list[Word]) -> list[Clause]:
    """ "It has a pool but no gym" has two; "it has no pool, gym or spa" has one."""
    found, start = [], 0
    for at, (before, word) in enumerate(pairwise(items), 1):
        may_break = word.lower in _MAY_BREAK or text[before.end : word.start] != " "
        if may_break and _breaks(text, items, start, at):
            found.append(_clause(text, items[start:at]))
            start = at
    return [*found, _clause(text, items[start:])] if items else []


def _clause(text: str, items: list[Word]) -> Clause:
    negators = [at for at, word in enumerate(items) if word.lower in _MAY_DENY and _negates(text, items, at)]
    # "Neither A nor B" and "no A and no B" deny once, not twice.
    repeats = [at for at in negators[1:] if items[at].lower in ("nor", items[negators[0]].lower)]
    opening = [word.lower for word in items[:2]]
    phrase = opening == ["because", "of"] or (opening[0] == "while" and opening[-1].endswith("ing"))
    conditional = phrase or not _CONDITIONS.isdisjoint(opening)
    return Clause(items, content_stems(items), [at for at in negators if at not in repeats], conditional)


def _negates(text: str, items: list[Word], at: int) -> bool:
    word = items[at]
    following = items[at + 1].lower if at + 1 < len(items) else ""
    if word.lower == "yet":
        return following == "to"
    if word.lower in _IN_PLACE_OF:
        return following == _IN_PLACE_OF[word.lower]
    if word.lower in _NOT_KNOWN:
        return at > 0 and (items[at - 1].lower in AUXILIARIES or items[at - 1].stem == "remain")
    if word.lower == "no" and (text[word.end : word.end + 1] in (",", ".", "-", "!") or not following):
        return not following and at > 0  # The answer "No, ...", the sign "No. 5", and "no-show".
    return following not in _NOT_DENYING and not (at and items[at - 1].lower == "or" and word.lower == "not")


def _breaks(text: str, items: list[Word], start: int, at: int) -> bool:
    word = items[at].lower
    gap = text[items[at - 1].end : items[at].start]
    if (word in _BREAKS and not (word == "yet" and "," not in gap)) or word == "without":
        return True
    if any(mark in gap for mark in ";()—|") or " - " in gap:
        return True
    ahead = [item.lower for item in items[at : at + 12]]
    if word in _IN_PLACE_OF and ahead[1:2] == [_IN_PLACE_OF[word]]:
        return True
    if word == "as" and ahead[1:2] and ahead[1] in _SUBJECTS:
        return True
    if word == "with":
        return ahead[1:2] == ["no"] or "," in gap
    if "," not in gap and word != "and":
        return False
    if any(item in NEGATIONS or item in _SUBJECTS for item in ahead[: 2 if word == "and" else 1]):
        return True
    if word == "and" and ahead[2:] and ahead[1] in AUXILIARIES and ahead[2] in NEGATIONS:
        return True
    behind = [item.lower for item in items[max(start, at - 30) : at]]
    if any(item in NEGATIONS or item in _DENIES for item in behind) or behind[0] == "absence":
        listed = word != "and" and ("or" in ahead or "nor" in ahead)
        return not listed and (
            word != "and"
            or "," in gap
            or any(map(_is_verb, ahead[1:4]))
            or "no" in behind
            or not (_OWNERS | _DENIES).isdisjoint(ahead[1:2])
            or not _ARTICLES.isdisjoint(ahead[2:3])  # Only a verb would stand between the two.
        )
    # Before any verb, "A and B" is one subject, and shares what is then said of it.
    has_verb = any(map(_is_verb, behind[1:])) or behind[0] in _CONDITIONS
    return has_verb and any(
        item in AUXILIARIES or item in NEGATIONS for item in _until_comma(text, items, at)
    )


def _until_comma(text: str, items: list[Word], at: int) -> list[str]:
    ahead = [items[at].lower]
    for before, word in zip(items[at : at + 6], items[at + 1 : at + 7], strict=False):
        if word.lower in _BREAKS or word.lower in ("and", "that") or "," in text[before.end : word.start]:
            break
        ahead.append(word.lower)
    return ahead


def _is_verb(word: str) -> bool:
    common = (
        "offers",
        "provides",
        "includes",
        "allows",
        "accepts",
        "takes",
        "features",
        "covers",
        "supports",
    )
    return word in AUXILIARIES or word in common or word.endswith(("n't", "ed"))

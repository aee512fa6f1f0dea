"""What can be said of a sentence that is not English: is it on the subject, and is it a changed copy?"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein, Prefix

from groundcritic import text
from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.polarity import passages
from groundcritic.models.lexicon import lexicon
from groundcritic.text.language import language
from groundcritic.text.words import Word, words

_NEAR_COPY = 78
"""How alike two sentences' characters must be, in percent."""
_TURNED, _REPLACED = 2.0, 0.3


@cache
def _negators() -> tuple[frozenset[str], tuple[str, ...], tuple[str, ...]]:
    """Whole words, endings, and parts of unspaced text."""
    lines = Path(text.__file__).with_name("negators.txt").read_text(encoding="utf-8").splitlines()[1:]
    found = " ".join(lines).split()
    parts = [one.strip("-") for one in found if one.endswith("-")]
    return frozenset(found), tuple(one[1:] for one in found if one[0] == "-" != one[-1]), tuple(parts)


def _denials(sentence: str, items: list[Word], code: str) -> int:
    whole, endings, parts = _negators()
    whole -= {"en", "si"} if code != "und" else set()  # Everyday words in the languages that are told apart.
    found = sum(
        word.lower in whole or (code in ("tr", "und") and word.lower.endswith(endings)) for word in items
    )
    return min(found, 1) if code == "fr" else found + sum(map(sentence.count, parts))


def _changed(case: MatchedCase, claim: Claim) -> tuple[float, list[Word]] | None:
    """The logit and the words of a sentence that copies the evidence's, but for a denial or one word."""
    texts = [fact.text for _, passage in case.derive(passages)[claim] for fact in passage.facts[:20]]
    copies = [one for one in texts if fuzz.ratio(one.lower(), claim.text.lower()) >= _NEAR_COPY]
    denials = _denials(claim.text, claim.words, case.language) % 2
    if not copies or not claim.asserts:
        return None
    other = max(copies, key=lambda one: fuzz.ratio(one.lower(), claim.text.lower()))
    own, given = claim.words, words(other)
    edits = Levenshtein.editops([word.lower for word in given], [word.lower for word in own]).as_list()
    if _denials(other, given, case.language) % 2 != denials and len(edits) <= max(3, len(own) // 4):
        return _TURNED, own
    if len(edits) == 1 and edits[0][0] == "replace":
        old, new = given[edits[0][1]].lower, own[edits[0][2]]
        is_inflected = Prefix.similarity(old, new.lower) >= min(len(old), len(new.lower), 7) - 2
        if min(len(old), len(new.lower)) > 3 and new.lower.isalpha() and not is_inflected:
            return (_TURNED if old.endswith(new.lower) or new.lower.endswith(old) else _REPLACED), [new]
    return None


def _roots(items: list[Word]) -> list[str]:
    """The longer words' openings, which inflection leaves alone. Unspaced scripts give character pairs."""
    pairs = [a.lower + b.lower for a, b in pairwise(items) if a.end == b.start and len(a.lower) == 1]
    return pairs + [word.lower[:4] for word in items if len(word.lower) >= 4]


def _read_roots(source: Source) -> frozenset[str]:
    return frozenset(_roots(words(source.text)))


def language_of(source: Source) -> str:
    sample = " ".join(fact.text for fact in source.index.facts[:50])[:2000]
    return language(sample, words(sample), lexicon().ranks)


def foreign_logits(case: MatchedCase) -> Iterator[tuple[Claim, float, list[Word]]]:
    """Each sentence's logit of being unsupported, and its doubtful words. A translation shares no words."""
    sources = [source for source in case.context.current if source.kind != "system"]
    comparable = all(source.index.kept(language_of, source) == case.language for source in sources)
    for claim in case.sentences:
        roots, logit = _roots(claim.words), -5.0
        if comparable and len(roots) >= 3 and claim.asserts:
            held = sum(any(root in one.index.kept(_read_roots, one) for one in sources) for root in roots)
            share = (held + len(claim.values)) / (len(roots) + len(claim.values))
            logit = float(np.interp(share, [0, 0.3, 1], [2, -2, -6]))
        yield claim, *(_changed(case, claim) or (logit, claim.words))

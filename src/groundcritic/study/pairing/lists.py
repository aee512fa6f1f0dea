"""The word lists of the pair test: the defaults, and how a list is matched."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from groundcritic.english import word_set
from groundcritic.text.folding import fold

ARCHAISMS = word_set(
    "thou thee thy thine hast hath doth dost didst shalt wilt wouldst shouldst couldst canst saith wert nay"
    " verily whilst amongst betwixt ere oft whither whence hither thither wherefore methinks perchance"
    " forsooth albeit unto o'er e'er ne'er 'tis 'twas mayhap alack prithee lo aught naught nought -eth"
)
"""`-eth` stands for every word with three or more letters before that ending, except those below."""
_ORDINARY_ETH = word_set(
    "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"
    " eyeteeth buckteeth dogteeth sawteeth foreteeth shibboleth isopleth choropleth"
    " Ashtoreth Elisabeth Elizabeth Lisbeth Lizbeth Macbeth Lambeth Nazareth Japheth Kenneth Gareth Gwyneth"
    " Annabeth Lilibeth Marybeth Elspeth Elsbeth Hesketh Morpeth"
)
PERIOD_SPELLINGS = word_set("to-day to-morrow to-night shew shewn shewed connexion") | {
    "any one",
    "some one",
    "every one",
}
LATINATE_SUFFIXES = word_set(
    "tion sion ment ity ance ence ancy ency ant ent ous ive ate ible able ize ise ify ure ude ial ual ical"
    " ary ory"
)

_WORD = regex.compile(r"\p{L}++(?:'\p{L}++)*+")
_SHORTEST_LATINATE = 7


@dataclass(frozen=True, slots=True)
class WordLists:
    archaisms: frozenset[str] = ARCHAISMS
    period_spellings: frozenset[str] = PERIOD_SPELLINGS
    latinate_suffixes: frozenset[str] = LATINATE_SUFFIXES


def count_entries(entries: Iterable[str], text: str) -> dict[str, int]:
    """How often each entry stands in a folded text, as whole words in any case; the commonest first."""
    forms = {fold(entry).text.strip().lower() for entry in entries}
    endings = sorted(form[1:] for form in forms if form.startswith("-"))
    plain = sorted(form for form in forms if not form.startswith("-"))
    # A word that a line wrap split at its hyphen is still that word.
    text = regex.sub(r"(?<=\p{L})- (?=\p{L})", "-", text)
    options = [part for part, listed in ((r"\L<plain>", plain), (r"\p{L}{3,}\L<endings>", endings)) if listed]
    whole = rf"(?<!\w|\w')(?:{'|'.join(options)})(?!\w)"
    pattern = regex.compile(whole, regex.IGNORECASE, ignore_unused=True, plain=plain, endings=endings)
    counts: Counter[str] = Counter()
    for word in pattern.findall(text):
        if word.lower() in forms or not _ORDINARY_ETH & {word.lower(), word[0] + word[1:].lower()}:
            counts[word.lower()] += 1
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def count_latinate(suffixes: Sequence[str], text: str) -> int:
    """Words of seven letters or more with one of the suffixes, which -s, -d, -ed or -ly may follow."""
    endings = tuple(
        suffix.lower().lstrip("-") + more for suffix in suffixes for more in ("", "s", "d", "ed", "ly")
    )
    words = _WORD.findall(text.lower())
    return sum(len(word) >= _SHORTEST_LATINATE and word.endswith(endings) for word in words)

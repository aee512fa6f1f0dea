"""Words with offsets and stems, in any script."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import regex
import snowballstemmer

from groundcritic.english import IRREGULAR, STOP_WORDS, word_class
from groundcritic.text.patterns import lazy

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]"
# A script without spaces gives one word for each character; a number keeps its separators.
_WORD = lazy(rf"{_LETTER}++(?:['’ʼ]{_LETTER}++)*+|\d++(?:[.,]\d++)*+|[{_UNSPACED}]\p{{M}}*+", regex.V1)
_CHARACTER = lazy(f"[{_UNSPACED}]")
# The same, and quicker, for text that has nothing beyond ASCII but punctuation.
_ASCII_WORD = re.compile(r"[A-Za-z]++(?:['’][A-Za-z]++)*+|[0-9]++(?:[.,][0-9]++)*+")
_OTHER_SCRIPT = re.compile(r"[^\x00-\x7f\xa0-\xa9\xb0\xd7\u2000-\u206f\u20a0-\u20bf\u2190-\u27bf]")
_CASE_CHANGE = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ][^\W\d_])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_LONGEST = 40
_stemmers = threading.local()  # A Snowball stemmer keeps state, so threads cannot share one.


class Word(NamedTuple):
    start: int
    end: int
    lower: str
    """Case-folded, with a plain apostrophe."""
    stem: str
    content: bool
    """Not an English function word. Numbers are content."""


def singular(written: str) -> str:
    """Of a name in capitals: "DVDs", "B-52s"."""
    return written[:-1] if len(written) > 2 and written[-1] == "s" and written[:-1].isupper() else written


@lru_cache(maxsize=1 << 14)
def _forms(word: str) -> tuple[str, str, bool]:
    lower = word.casefold()
    base = singular(word).casefold()
    if not word.isascii():
        lower = unicodedata.normalize("NFKC", lower).replace("’", "'").replace("ʼ", "'")
        plain = "".join(c for c in unicodedata.normalize("NFD", lower) if not unicodedata.combining(c))
        base = plain if plain and plain.isascii() else lower
    if not hasattr(_stemmers, "english"):
        _stemmers.english = snowballstemmer.stemmer("english")
    return lower, _stemmers.english.stemWord(IRREGULAR.get(base, base)), lower not in STOP_WORDS


def _uncached(word: str) -> tuple[str, str, bool]:
    return (word, word, True) if word[0].isdigit() and word.isascii() else _forms.__wrapped__(word)


def is_unspaced(word: str) -> bool:
    """It is a character of a script that has no spaces."""
    return not word.isascii() and bool(_CHARACTER.match(word))


def stem(word: str) -> str:
    return _forms(word)[1]


def _pattern_for(text: str) -> "re.Pattern[str] | regex.Pattern[str]":
    return _ASCII_WORD if text.isascii() or not _OTHER_SCRIPT.search(text) else _WORD


def words(text: str) -> list[Word]:
    matches = _pattern_for(text).finditer(text)
    make = tuple.__new__  # This is the hottest loop of a check, and Word(...) takes twice as long.
    return [
        # Numbers and overlong tokens seldom recur, and would only fill the cache.
        make(
            Word, match.span() + (_forms(word) if word[0] > "9" and len(word) < _LONGEST else _uncached(word))
        )
        for match in matches
        for word in (match[0],)
    ]


def content_stems(items: Iterable[Word]) -> frozenset[str]:
    return frozenset([word.stem for word in items if word.content])


def stems_of(text: str) -> frozenset[str]:
    """The stems of a text's content words; also the way to write a word list that ignores inflection."""
    return content_stems(words(text))


@lru_cache(maxsize=1 << 12)
def key_phrase(key: str) -> str:
    """A JSON key or identifier as words: `freeParking` and `free_parking` give "free parking"."""
    return " ".join(word.lower for word in words(_CASE_CHANGE.sub(" ", key)))


@cache
def stem_class(name: str) -> frozenset[str]:
    """The stems of one of the closed classes of English words."""
    return frozenset(map(stem, word_class(name)))


class _Stems(dict[str, str]):
    """A plain dictionary, because evidence is read at the speed of `map` over it."""

    def __missing__(self, word: str) -> str:
        found = _uncached(word)[1]
        if word[0] > "9" and len(word) < _LONGEST:
            if len(self) > 1 << 16:
                self.clear()
            self[word] = found
        return found


_STEMS = _Stems()


def stem_sequence(text: str) -> list[str]:
    """The stems of all words in order, for text whose offsets nobody needs."""
    return list(map(_STEMS.__getitem__, _pattern_for(text).findall(text)))


def spaced(stems: Iterable[str]) -> str:
    """The stems as a text, in which `in` finds only a run of whole ones."""
    return " ".join(["", *stems, ""])


@cache
def function_stems() -> frozenset[str]:
    return frozenset(map(stem, STOP_WORDS))


@lru_cache(maxsize=1 << 12)
def key_stems(key: str) -> frozenset[str]:
    """Every word of a key counts: `from` and `to` are names of fields."""
    return frozenset(stem_sequence(key_phrase(key)))

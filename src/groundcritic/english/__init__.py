"""English as data: closed classes of words, scales of opposites, and the grammar frames in `frames`."""

from functools import cache
from pathlib import Path


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def lines(name: str) -> list[str]:
    """The lines of one of this folder's files, without comments and blanks."""
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def _classes() -> dict[str, frozenset[str]]:
    sections = ("\n" + "\n".join(lines("classes"))).split("\n[")[1:]
    return {name: word_set(body) for section in sections for name, _, body in [section.partition("]")]}


def word_class(name: str) -> frozenset[str]:
    return _classes()[name]


NEGATIONS = word_class("negation")
AUXILIARIES = word_class("auxiliary")
STOP_WORDS = NEGATIONS | AUXILIARIES | word_class("function")
IRREGULAR = {form: forms[0] for forms in map(str.split, lines("irregular")) for form in forms[1:]}

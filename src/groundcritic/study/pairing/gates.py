"""The five gates that compare counts, and a test that each of them fails a spoiled copy of the text."""

import re
from fractions import Fraction

from groundcritic.study.pairing.design import GateName, Thresholds
from groundcritic.study.pairing.lists import WordLists
from groundcritic.study.pairing.measuring import measure
from groundcritic.study.pairing.results import Gate, TextCounts

_PROBE_CHARACTERS = 12_000
_WORD_LIST_OF: dict[GateName, str] = {"archaism": "archaisms", "latinate": "latinate_suffixes"}


def count_gates(a: TextCounts, b: TextCounts, limits: Thresholds, lists: WordLists) -> dict[GateName, Gate]:
    archaic = max(Fraction(1000 * text.archaisms, text.words) for text in (a, b))
    latinate = abs(Fraction(1000 * a.latinate, a.words) - Fraction(1000 * b.latinate, b.words))
    means = Fraction(a.words, a.sentences), Fraction(b.words, b.sentences)
    gates: dict[GateName, Gate] = {
        "form": Gate(passed=a.form == b.form, message=f"{a.form} and {b.form}"),
        "archaism": _at_most(
            archaic,
            limits.archaisms_per_1000,
            f"{a.archaisms_per_1000:.1f} and {b.archaisms_per_1000:.1f} per 1,000 words",
        ),
        "length": _ratio(Fraction(a.words), Fraction(b.words), limits.length_ratio, "words", ",.0f"),
        "sentence_length": _ratio(*means, limits.sentence_length_ratio, "words a sentence", ".1f"),
        "latinate": _at_most(
            latinate,
            limits.latinate_difference_per_1000,
            f"{a.latinate_per_1000:.1f} and {b.latinate_per_1000:.1f} per 1,000 words, "
            f"{float(latinate):.1f} apart",
        ),
    }
    # An English list finds nothing in another language, and that must not read as a pass.
    if foreign := next((text for text in (a, b) if text.language != "en"), None):
        english = WordLists()
        for gate, key in _WORD_LIST_OF.items():
            if getattr(lists, key) == getattr(english, key):
                message = f"{foreign.name} is not in English; give the design its own `{key}`"
                gates[gate] = Gate(passed=None, message=message)
    return gates


def _at_most(value: Fraction, limit: float, figures: str) -> Gate:
    # Exact, so that 115 words against 100 meets a limit of 1.15.
    passed = value <= Fraction(str(limit))
    return Gate(passed=passed, value=float(value), limit=limit, message=f"{figures} (at most {limit:g})")


def _ratio(one: Fraction, other: Fraction, limit: float, unit: str, style: str) -> Gate:
    ratio = max(one, other) / min(one, other)
    figures = f"{float(one):{style}} and {float(other):{style}} {unit}, a ratio of {float(ratio):.3f}"
    return _at_most(ratio, limit, figures)


def probes(text: str, limits: Thresholds, lists: WordLists) -> dict[GateName, tuple[str, bool]]:
    """For each gate, how the opening of `text` was spoiled for it, and whether the gate then fired."""
    sample = text[:_PROBE_CHARACTERS]
    sound = measure("the text", sample, lists)
    words = sample.split()
    lines = [" ".join(words[at : at + 5]).rstrip(".!?") for at in range(0, len(words), 5)]
    verse = "\n".join(line[:1].upper() + line[1:] for line in lines)
    archaism = re.sub("^-", "mak", max(lists.archaisms))  # Any entry will do; an ending gets a stem.
    latinate = "abcdefg" + max(lists.latinate_suffixes).lstrip("-")
    spoiled: dict[GateName, tuple[str, str]] = {
        "form": ("lines of verse", verse) if sound.form == "prose" else ("no line breaks", " ".join(words)),
        "archaism": ("one word in ten made archaic", _one_in_ten(words, archaism)),
        "length": ("twice the words", f"{sample}\n\n{sample}"),
        "sentence_length": ("each sentence cut in three", _cut_up(words, sound.mean_sentence_length / 3)),
        "latinate": ("one word in ten made Latinate", _one_in_ten(words, latinate)),
    }
    results = {}
    for gate, (how, copy) in spoiled.items():
        counts = measure("the copy", copy, lists).model_copy(update={"language": sound.language})
        results[gate] = how, count_gates(sound, counts, limits, lists)[gate].passed is False
    return results


def _one_in_ten(words: list[str], word: str) -> str:
    return " ".join(word if at % 10 == 0 else old for at, old in enumerate(words))


def _cut_up(words: list[str], length: float) -> str:
    step = max(round(length), 1)
    bare = [re.sub(r"[.!?]", "", word) for word in words]
    return "\n\n".join(" ".join(bare[at : at + step]) + "." for at in range(0, len(bare), step))

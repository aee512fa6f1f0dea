"""The counts of one text, taken on its running words: no header, title, headings or note marks."""

from itertools import pairwise

import regex

from groundcritic.study.pairing.lists import WordLists, count_entries, count_latinate
from groundcritic.study.pairing.results import Form, TextCounts
from groundcritic.study.witness import Witness
from groundcritic.text.folding import UNSPACED, fold, normalise
from groundcritic.text.language import language
from groundcritic.text.quotes import NOTE_MARKS
from groundcritic.text.sentences import sentences
from groundcritic.text.words import words
from groundcritic.types.errors import InputError

_PARAGRAPH_BREAK = regex.compile(r"\n(?:[^\S\n]*+\n)++")
_HEADING = regex.compile(
    r"#{1,6} .*|(?i:chapter|part|book|canto|section) +(?:\d+|[IVXLC]+)\b[^\n]{0,60}(?<![.!?,\"”])"
    r"|(?![\"'“‘«„—-])[^\p{Ll}\p{Lo}!?]{1,200}"
)
_TITLE = regex.compile(r"\s*+[^\n]{0,70}[^\s.,;:!?…\"'”’»。！？][^\S\n]*\n[^\S\n]*\n")
_ENDS_SENTENCE = regex.compile(r"(?r)[.!?…。！？][^\w\s]{0,4}\Z")
_CAPITAL = regex.compile(r"\W*+\p{Lu}")
_QUOTATION_MARK = regex.compile(r"\"|(?<!\w)'|'(?!\w)|[_*()]")
_PAUSE = regex.compile(r"\.{3,}")  # Whether an ellipsis gets a fourth dot is the printer's habit.
_UNSPACED_WORD = regex.compile(rf"{UNSPACED.pattern}[^\w\s]*+")
_LONGEST_VERSE_LINE = 100
_LAST_WORD = regex.compile(r"(?r)\p{L}++")
_VERSE_CAPITALS, _VERSE_EARLY_BREAKS, _VERSE_RHYMES = 0.6, 0.15, 0.6


def running_text(witness: Witness) -> str:
    """The paragraphs that are the work itself, with their line breaks."""
    # A text with a header always has a title. In others, the first line goes only if it looks like one.
    titled = witness.has_header or _TITLE.match(normalise(witness.body[:400]).text)
    text = NOTE_MARKS.sub("", normalise(witness.text[witness.starts["prose" if titled else "body"] :]).text)
    paragraphs = [part for part in _PARAGRAPH_BREAK.split(text) if part.strip()]
    kept = [part for part in paragraphs if not _HEADING.fullmatch(part.strip())] or paragraphs
    if not regex.search(r"\w", running := "\n\n".join(kept)):
        raise InputError(f"{witness.name}: has no words after its title")
    return running


def count_words(text: str) -> int:
    """Runs of characters between spaces; in a script without spaces, each character."""
    return len((text if text.isascii() else _UNSPACED_WORD.sub(" x ", text)).split())


def measure(name: str, text: str, lists: WordLists, raw_words: int | None = None) -> TextCounts:
    folded = fold(text, emphasis="*_").text
    total, sentence_count = count_words(text), _count_sentences(text)
    archaisms = count_entries(lists.archaisms, folded)
    spellings = count_entries(lists.period_spellings, folded)
    latinate = count_latinate(sorted(lists.latinate_suffixes), folded)
    form, breaks, early, capitals, rhymes = _form(text)
    sample = folded[:20_000]
    return TextCounts(
        name=name,
        language=language(sample, words(sample)),
        form=form,
        line_breaks=breaks,
        early_breaks=early,
        capital_breaks=capitals,
        rhyming_lines=rhymes,
        raw_words=total if raw_words is None else raw_words,
        words=total,
        sentences=sentence_count,
        mean_sentence_length=total / sentence_count,
        archaisms=sum(archaisms.values()),
        archaisms_per_1000=1000 * sum(archaisms.values()) / total,
        archaic_words=archaisms,
        latinate=latinate,
        latinate_per_1000=1000 * latinate / total,
        upon=sum(count_entries(["upon"], folded).values()),
        period_spellings=sum(spellings.values()),
        period_spellings_per_1000=1000 * sum(spellings.values()) / total,
        period_words=spellings,
    )


def measure_witness(witness: Witness, lists: WordLists) -> TextCounts:
    return measure(witness.name, running_text(witness), lists, count_words(witness.body))


def _count_sentences(text: str) -> int:
    # The splitter keeps a quoted speech whole, which would measure the printer's marks and not the style.
    count = 0
    for paragraph in _paragraphs(text):
        flat = _PAUSE.sub(",", _QUOTATION_MARK.sub("", fold(paragraph).text))
        count += sum(any(map(str.isalnum, flat[start:end])) for start, end in sentences(flat))
    return max(count, 1)


def _paragraphs(text: str) -> list[str]:
    """A blank line inside a sentence (a stanza break, double spacing) does not end that sentence."""
    paragraphs: list[list[str]] = [[]]
    for part in text.split("\n\n"):
        paragraphs[-1].append(part)
        if _ENDS_SENTENCE.match(part.rstrip()[-6:]):
            paragraphs.append([])
    return [" ".join(parts) for parts in paragraphs]


def _form(text: str) -> tuple[Form, int, int, int, int]:
    """Prose breaks a line inside a sentence only when the next word does not fit; verse breaks at will."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    # The longest tenth, and the longest line at least, may have overrun the margin.
    width = sorted(map(len, lines))[min(len(lines) * 9 // 10, len(lines) - 2)]
    breaks = [
        (line, following)
        for line, following in pairwise(lines)
        if len(line) <= _LONGEST_VERSE_LINE and not _ENDS_SENTENCE.match(line[-6:])
    ]
    # Printers wrap a little short of the margin now and then.
    early = sum(len(line) + 1 + len(following.split()[0]) <= 0.92 * width for line, following in breaks)
    capitals = sum(bool(_CAPITAL.match(following)) for _, following in breaks)
    broken_at_will = len(breaks) >= max(3, len(lines) / 4) and (
        capitals >= _VERSE_CAPITALS * len(breaks) or early >= max(_VERSE_EARLY_BREAKS * len(breaks), 2)
    )
    # Where each line is a sentence, or all are of one length, the breaks show nothing.
    rhymes = _rhyming(lines)
    verse = width <= _LONGEST_VERSE_LINE and (broken_at_will or rhymes >= max(_VERSE_RHYMES * len(lines), 4))
    return "verse" if verse else "prose", len(breaks), early, capitals, rhymes


def _rhyming(lines: list[str]) -> int:
    """Lines that end in the same two letters as a different word at most two lines away."""
    last = [found[0].lower() if (found := _LAST_WORD.search(line)) else "" for line in lines]
    return sum(
        any(word != other and word[-2:] == other[-2:] for other in last[max(at - 2, 0) : at + 3])
        for at, word in enumerate(last)
        if not word.endswith(("ed", "ly", "ing"))
    )

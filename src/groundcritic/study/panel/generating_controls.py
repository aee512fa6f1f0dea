"""True controls and their false twins, made from a user's texts or passing cases."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import regex

from groundcritic.api import Critic
from groundcritic.evaluation.outcomes import has_label, is_unsupported
from groundcritic.study.decoys.editing import DecoyKind, Editor
from groundcritic.study.decoys.mentions import Mentions
from groundcritic.study.decoys.wording import reworded
from groundcritic.study.panel.loading import plain_form
from groundcritic.study.panel.plan import shuffle_key
from groundcritic.study.panel.sources import Source, visible_evidence
from groundcritic.text.citations import markers
from groundcritic.text.markup import blanked, markup_spans
from groundcritic.text.sentences import sentences
from groundcritic.text.words import words
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError

_SHORTEST, _LONGEST, _QUOTED_WORDS = 5, 60, 9  # Words.
# A hit is a decoy that the judge calls CONTRADICTED, so kinds that are merely unsupported will not do.
_CONTRADICTING: tuple[DecoyKind, ...] = ("other-value", "swapped-roles", "reversed", "invented-value")
_STATEMENT = regex.compile(r"[^?？|#]*[.。][\"”»」]?")


def _without_markup(sentence: str) -> str:
    cites = [marker.span for marker in markers(sentence) if marker.style not in ("link", "round")]
    spans = [*markup_spans(sentence), *cites]
    return regex.sub(r" (?=[.,](?: |$)(?!\.))", "", " ".join(blanked(sentence, spans).split()))


def _usable(sentence: str) -> bool:
    balanced = sentence.count('"') % 2 == 0 and sentence.count("“") == sentence.count("”")
    return balanced and bool(_STATEMENT.fullmatch(sentence)) and _SHORTEST <= len(words(sentence)) <= _LONGEST


def _text_sentences(source: Source) -> Iterator[str]:
    witness = source.witness
    for span in sentences(witness.body):
        if not witness.is_corrupt(witness.in_file(span)):
            yield witness.body[slice(*span)]


def _draft_sentences(case: Case) -> Iterator[str]:
    """The claims of a draft that is labelled as supported or, with no label, that the critic passes."""
    labelled = has_label(case)
    try:
        if not isinstance(case.draft, str) or (labelled and is_unsupported(case)):
            return
    except InputError:  # A label that cannot be read does not show that the draft is true.
        return
    report = Critic().check(case)
    for claim in report.claims if labelled or report.ok else ():
        if claim.span and claim.pointer is None and claim.call is None and claim.status != "not-a-claim":
            yield case.draft[slice(*claim.span)]


def _candidates(sources: Mapping[str, Source], seed: int) -> Iterator[tuple[str, str]]:
    """Sentences in a seeded order, from each source in turn. A source is read when its turn first comes."""

    def own(name: str) -> Iterator[tuple[str, str]]:
        source = sources[name]
        found = _draft_sentences(source.case) if source.case else _text_sentences(source)
        ordered = sorted(set(found), key=lambda text: shuffle_key(seed, " ".join(text.split())))
        yield from ((name, text) for text in map(_without_markup, ordered) if _usable(text))

    turns = deque(own(name) for name in sorted(sources, key=lambda name: shuffle_key(seed, name)))
    while turns:
        if candidate := next(turn := turns.popleft(), None):
            turns.append(turn)
            yield candidate


def _misquotation(sentence: str, source: Source, rng: Random) -> tuple[str, str] | None:
    """A quotation, and the same with one word replaced by a like one of the text. For any language."""
    run = max(regex.split(r"[\"“”«»„「」.!?;:。！？_*\[\]]", sentence), key=len)
    items = words(run)[:_QUOTED_WORDS]
    if len(items) < _SHORTEST or not (inner := [word for word in items[1:-1] if word.content]):
        return None
    word, start, end = rng.choice(inner), items[0].start, items[-1].end
    content = {w.lower for w in words(source.text[:20_000]) if w.content}
    others = sorted(other for other in content if other not in run.lower())
    other = rng.choice([other for other in others if other[-2:] == word.lower[-2:]] or others or [word.lower])
    true, false = run[start:end], run[start : word.start] + other + run[word.end : end]
    if not source.witness.find([true], limit=1) or source.witness.find([false], limit=1, ignore_case=True):
        return None
    return f'The text says "{true}".', f'The text says "{false}".'


def _pairs(sources: Mapping[str, Source], seed: int) -> Iterator[tuple[str, str, str, str]]:
    """Witness, kind, truth and decoy. A sentence gives one pair at most, so that verdicts are independent."""
    rng, used, spare = Random(seed), Counter(dict.fromkeys(_CONTRADICTING, 0)), []
    editors: dict[str, Editor] = {}
    for name, sentence in _candidates(sources, seed):
        source = sources[name]
        if name not in editors:
            contents = visible_evidence(source.case).values() if source.case else [source.text]
            editors[name] = Editor(Mentions(contents, source.language), rng)
        truth = reworded(sentence) if source.language == "en" and used.total() % 2 else sentence
        if made := editors[name].next_decoy(truth, used):
            yield name, made[0], truth, made[1].apply(truth)
        else:
            spare.append((name, sentence))
    for name, sentence in spare:
        if quotations := _misquotation(sentence, sources[name], rng):
            yield name, "misquotation", *quotations


def generate_controls(sources: Mapping[str, Source], count: int, seed: int) -> list[dict[str, Any]]:
    """Up to `count` decoys and as many truths, with the kinds of change as even as the sources allow."""
    controls: list[dict[str, Any]] = []
    made: set[tuple[str, str]] = set()
    for name, change, truth, decoy in _pairs(sources, seed):
        if len(controls) >= 2 * count:
            break
        own, number = {(name, plain_form(truth)), (name, plain_form(decoy))}, len(controls) // 2 + 1
        if made.isdisjoint(own) and not sources[name].witness.find([decoy], limit=1, ignore_case=True):
            made |= own
            shared, twin = {"witness": name, "generated": True}, {"twin": f"t{number}", "change": change}
            controls.append({"id": f"t{number}", "kind": "truth", "statement": truth, **shared})
            controls.append({"id": f"d{number}", "kind": "decoy", "statement": decoy, **twin, **shared})
    return controls

"""How well the evidence backs each word of a draft: the features of the support model."""

import math
import re
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from groundcritic.english import word_class
from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.polarity import KINDS, conflicts, passages
from groundcritic.matching.values import match_values
from groundcritic.models.lexicon import lexicon
from groundcritic.models.weights import Floats, buckets, product
from groundcritic.text.words import Word, key_phrase, singular, stem, stem_class, stems_of

NOVEL, NOVELTY = 0, slice(1, 4)
"""Columns: whether nothing holds the word, and what is known of such words in true drafts."""
_MOST_COMPARED = 1500
_SENSES = 16
"""The first components of a word's vector tell a thing from a judgement or a turn of phrase."""
_GROUP = 2
"""Marks the state of an object that holds only flags. It is a yes if any of them is."""
_CODE = re.compile(r"\b[A-Z]{3,4}\b")
_NAME = r"[A-Z][\w.'’]*(?:[ ,/-]{1,2}[A-Z][\w.'’]*){0,5}"
_PAIR = re.compile(
    rf"\b(?P<first>[A-Z]{{2,5}}) \((?P<second>{_NAME})\)|\b(?P<name>{_NAME}) \((?P<code>[A-Z]{{2,5}})\)"
)
_GLOSSING = re.compile(r"\b([A-Z]{2,5}) *\([\w .'’-]*\Z")
_GLOSS = re.compile(r"(?:[ ,/-]+[A-Z][\w.]*){0,6} *\(([A-Z]{2,5})\)")


class Words(NamedTuple):
    """The content words of a draft's sentences, with a row of features for each."""

    claims: list[Claim]
    words: list[Word]
    bounds: list[int]
    """Where each claim's words begin, and where the last one's end."""
    rows: Floats
    buckets: list[int]


def _ranks(source: Source) -> list[int]:
    return sorted(filter(None, map(lexicon().ranks.get, source.index.postings)))


def _held(sources: list[Source], stems: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*(source.index.postings.keys() & stems for source in sources))


def _stem_rows(case: MatchedCase, stems: list[str]) -> dict[str, tuple[float, ...]]:
    """What holds for a word wherever it stands."""
    context, search, known = case.context, case.search, lexicon()
    errors = " ".join(source.failure for source in context.visible if source.failure)
    written = _held(context.arguments, case.stems) | stems_of(errors)
    beyond = _held([source for source in context.current if source.kind != "system"], case.stems)
    absent = [root for root in stems if root not in search.postings]
    present = _held(
        context.current, frozenset().union(*map(known.synonyms, absent), *map(known.contrasts, absent))
    )
    nearest = dict.fromkeys(absent, 0.0)
    lists = (one.index.kept(_ranks, one) for one in context.current[:-9:-1])
    if absent and (ranks := list(dict.fromkeys(islice(chain(*lists), 2 * _MOST_COMPARED)))):
        own = known.vectors([known.ranks.get(root, -1) for root in absent])
        nearest.update(
            zip(
                absent,
                product(known.vectors(ranks[:_MOST_COMPARED]), own.T).max(axis=0).tolist(),
                strict=True,
            )
        )
    return {
        root: (
            root in nearest and root not in case.user_stems and root not in written,
            *(0, 0, 0),
            *(root in nearest, root in case.user_stems, root in written, root in beyond, search.weight(root)),
            nearest.get(root, 1.0),
            root in nearest and not present.isdisjoint(known.synonyms(root)),
            root in nearest and not present.isdisjoint(known.contrasts(root)),
            math.log(known.ranks.get(root, 20_000) + 50),
        )
        for root in stems
    }


def _flags(source: Source) -> dict[str, int]:
    """For the words that tell a yes-or-no field from its neighbours: 1 for yes, -1 for no and 0 for null."""
    found: dict[str, set[tuple[str, int]]] = {}
    filled = {fact.key for fact in source.index.facts if not isinstance(fact.value, bool | None)}
    for fact in source.index.facts:
        if fact.is_field and fact.key not in filled:  # A gap in one row says nothing of the others.
            parts = key_phrase(fact.key).split()
            for name in (*parts, *map("".join, pairwise(parts))):
                found.setdefault(stem(name), set()).add(
                    (fact.key, 0 if fact.value is None else 2 * fact.value - 1)
                )
    for record in source.index.records:
        states = [fact.value for fact in record.facts]
        if record.path and len(states) > 1 and all(one is None or isinstance(one, bool) for one in states):
            state = _GROUP * (1 if any(states) else -(False in states))
            found.setdefault(stem(key_phrase(record.path[-1]).rpartition(" ")[2]), set()).add(("", state))
    return {name: next(iter(fields))[1] for name, fields in found.items() if len(fields) == 1}


def _is_beside_flag(claim: Claim, at: int, flags: dict[str, int]) -> bool:
    return any(abs(flags.get(word.stem, _GROUP)) < _GROUP for word in claim.words[max(at - 3, 0) : at + 3])


def _all_flags(case: MatchedCase) -> dict[str, int]:
    found = (one.index.kept(_flags, one) for one in case.context.current[-20:])
    return {name: state for flags in found for name, state in flags.items()}


def _word_rows(case: MatchedCase, claim: Claim, pairs: set[tuple[str, str]]) -> list[list[float]]:
    """What holds for each content word in its place."""
    found = case.derive(passages)[claim]
    best = near = found[0][1].stems & claim.stems if found else frozenset()
    if found:
        at = found[0][1].position
        near = best.union(
            *(one.stems & claim.stems for one in found[0][0].index.passages[max(at - 1, 0) : at + 2])
        )
    two = best.union(*(passage.stems & claim.stems for _, passage in found[1:2]))
    top = two.union(*(passage.stems & claim.stems for _, passage in found[2:]))
    beyond = (two - near) if len(two - near) < 3 else frozenset()  # A word or two from another place.
    cited = [cite.source.index.postings for cite in claim.cites if cite.source]
    opposed = case.derive(conflicts).get(claim, [])
    risks = case.derive(_value_risks).get(claim, [])
    joined = [False, *((one.stem, other.stem) in pairs for one, other in pairwise(claim.words)), False]
    rows, at, none, flags = [], 0, [0.0] * len(KINDS), case.derive(_all_flags)
    for clause in claim.clauses:
        shared = (clause.negated, clause.conditional, len(clause.stems & best) / max(len(clause.stems), 1))
        tells_silence = clause.negated and not clause.stems.isdisjoint(stem_class("on-record"))
        for start, end, _, root, content in clause.words:
            at += 1
            if not content:
                continue
            risk = next((risk for low, high, risk in risks if low <= start < high), None) if risks else None
            state = flags.get(root)
            if state is None and flags and at < len(claim.words):  # "take-out", "Wi-Fi"
                state = flags.get(stem(claim.words[at - 1].lower + claim.words[at].lower))
            if state and abs(state) == _GROUP:  # "No valet parking" says nothing of parking as a whole.
                state = None if _is_beside_flag(claim, at, flags) else state
            sign = (state or 0) * (1 - 2 * clause.negated)
            row = [
                *(root in best, root in near, root in two, root in top, joined[at - 1], joined[at]),
                *(at > 1 and claim.text[start].isupper(), risk is not None, risk or 0.0),
                *(
                    _abbreviation(case, claim.text, start, end, root)
                    if claim.text[start].isupper()
                    else (0, 0)
                ),
                *(
                    *shared,
                    bool(cited) and not any(root in one for one in cited),
                    state == 0 and not tells_silence,
                    tells_silence,
                    sign > 0,
                    sign < 0,
                    root in beyond,
                    *none,
                ),
            ]
            for conflict in opposed:
                if conflict.span[0] <= start < conflict.span[1]:
                    row[KINDS.index(conflict.kind) - len(KINDS)] = 0.3 + conflict.coverage**2
            rows.append(row)
    return rows


def _codes(source: Source) -> frozenset[str]:
    return frozenset(code.lower() for code in _CODE.findall(source.text))


def _known_codes(case: MatchedCase) -> dict[str, list[str]]:
    by_initial: dict[str, list[str]] = {}
    for code in frozenset().union(*(one.index.kept(_codes, one) for one in case.context.current[-20:])):
        by_initial.setdefault(code[0], []).append(code)
    return by_initial


def _abbreviation(case: MatchedCase, text: str, start: int, end: int, stem: str) -> tuple[bool, bool]:
    """Whether a word is an abbreviation, and whether it may be the name for a code in the evidence."""
    written = singular(text[start:end])
    is_short = sum(map(str.isupper, written)) > 1 and len(written) < 6
    if stem in case.search.postings:
        return is_short, False
    if is_short:
        initials = r"\W+(?:(?:of|and|the|over|per)\W+)?".join(
            rf"{letter}[a-z]+" for letter in written.lower() if letter.isalpha() and letter.isascii()
        )
        return True, len(initials) > 9 and any(
            re.search(rf"\b{initials}", one.index.lower[:20_000]) for one in case.context.current[-8:]
        )
    glossed = _GLOSS.match(text, end) or _GLOSSING.search(text, max(start - 30, 0), start)
    name = text[start : start + 25].lower()
    codes = case.derive(_known_codes).get(name[0], ())
    spelt = any(all(letter in letters for letter in code) for code in codes for letters in [iter(name)])
    return False, bool(glossed and glossed[1].lower() in case.search.postings) or spelt


def _value_risks(case: MatchedCase) -> dict[Claim, list[tuple[int, int, float]]]:
    risks: dict[Claim, list[tuple[int, int, float]]] = {}
    for match in case.derive(match_values):
        risks.setdefault(match.said.claim, []).append((*match.said.value.span, match.risk))
    return risks


def _claim_row(case: MatchedCase, claim: Claim, place: float) -> list[float]:
    found = case.derive(passages)[claim]
    source, passage = found[0] if found else (None, None)
    lettered = [word for word in claim.words if word.content]
    return [
        *claim.kinds,
        *(
            claim.form == "heading",
            claim.form in ("row", "header"),
            claim.listed,
            claim.text.rstrip().endswith(":"),
        ),
        *(place, math.log(len(lettered)), bool(claim.cites), "`" in claim.raw),
        not word_class("personal").isdisjoint(word.lower for word in claim.words),
        sum(claim.text[word.start].isupper() for word in lettered) / len(lettered),
        bool(claim.parent and not claim.parent.asserts),
        bool(passage and passage.facts[0].is_field),
        bool(source and source.kind == "system"),
        len(claim.stems & passage.stems) / len(passage.stems) if passage else 0.0,
    ]


def _shortens(case: MatchedCase, written: str, opens: bool) -> bool:
    if sum(map(str.isupper, written)) > 1 and len(written) < 6:
        return len(written) == 2 or _abbreviation(case, written, 0, len(written), "")[1]
    start = re.compile(rf"\b{re.escape(written)}[A-Za-z]{{2}}") if len(written) > 2 and not opens else None
    return bool(start and any(start.search(source.text, 0, 20_000) for source in case.context.current[-8:]))


def glosses(case: MatchedCase, claim: Claim) -> list[tuple[int, int]]:
    """Abbreviations of the evidence's words, and names beside a code that it has, as in "Porto (OPO)"."""
    known = case.search.postings.keys() | case.user_stems
    pairs = _PAIR.finditer(claim.text) if "(" in claim.text else ()
    short = [
        (word.start, word.end)
        for word in claim.words
        if word.stem not in known
        and claim.text[word.start].isupper()
        and _shortens(case, claim.text[word.start : word.end], word is claim.words[0])
    ]
    return short + [
        pair.span()
        for pair in pairs
        if (pair["code"] or pair["first"]).lower() in known
        or stems_of(pair["name"] or pair["second"]) <= known
    ]


def describe_words(case: MatchedCase) -> Words:
    claims = [claim for claim in case.sentences if claim.stems]
    words = [word for claim in claims for word in claim.words if word.content]
    if not words:
        return Words([], [], [0], np.zeros((0, 0), np.float32), [])
    context = case.context
    said = {(one.stem, other.stem) for claim in claims for one, other in pairwise(claim.words)}
    pairs = set().union(*(source.index.bigrams & said for source in (*context.current, *context.users)))
    by_stem = _stem_rows(case, sorted({word.stem for word in words}))
    placed = [_word_rows(case, claim, pairs) for claim in claims]
    counts = list(map(len, placed))
    own = np.array(
        [(*by_stem[word.stem], *row) for word, row in zip(words, chain(*placed), strict=True)], np.float32
    )
    lines = np.array(
        [_claim_row(case, claim, at / len(claims)) for at, claim in enumerate(claims)], np.float32
    )
    size = sum(len(source.text) for source in context.current if source.kind != "system")
    whole = [math.log1p(min(size, 1e5)), math.log(min(len(words), 500)), case.beside_call]
    whole += [any(call.writes for call in context.calls), lines[:, 0].mean(), lines[:, 16].mean()]
    known = lexicon()
    sense = known.vectors([known.ranks.get(word.stem, -1) for word in words])[:, :_SENSES] * 3
    rows = np.hstack(
        [own, sense, np.repeat(lines, counts, axis=0), np.tile(np.array(whole, np.float32), (len(words), 1))]
    )
    return Words(claims, words, np.cumsum([0, *counts]).tolist(), rows, buckets(word.stem for word in words))


def in_context(rows: Floats, bounds: list[int], counts: Floats) -> Floats:
    """The rows with what is known of each word, and with their neighbours' and their sentence's means.

    `counts` gives for each word how many documents had a true draft with it unbacked, and with it at all, and
    then the same for the words that people marked as false.
    """
    rows = rows.copy()
    rate = (counts[:, 0] + 0.3) / (counts[:, 1] + 2)
    surprise = rows[:, NOVEL] / np.sqrt(1 + counts[:, 0])
    rows[:, NOVELTY] = np.stack([np.log1p(counts[:, 0]), rate, surprise], axis=1)
    is_novel = rows[:, NOVEL] > 0
    true, false = (
        np.where(is_novel, counts[:, 0], counts[:, 1]),
        np.where(is_novel, counts[:, 2], counts[:, 3]),
    )
    odds = np.log((false + 0.3) / (true + 2)) + 1.9
    # Novel, surprising, absent, nearest word, in the best passage, in any good one, joined to the next word.
    signs = np.column_stack([rows[:, [0, 3, 4, 9, 13, 16, 18]], odds * is_novel])
    edges = np.array(bounds)
    lengths = np.diff(edges)
    low, high = np.repeat(edges[:-1], lengths), np.repeat(edges[1:], lengths)
    sums = np.concatenate([np.zeros((1, signs.shape[1]), np.float32), np.cumsum(signs, axis=0)])
    at = np.arange(len(rows))
    windows = [(np.maximum(at - reach, low), np.minimum(at + reach + 1, high)) for reach in (1, 3)]
    windows += [(low, high), (np.zeros_like(at), np.full_like(at, len(rows)))]
    means = [(sums[end] - sums[start]) / (end - start)[:, None] for start, end in windows]
    totals = np.log1p(np.maximum(sums[high, :2] - sums[low, :2], 0))
    return np.column_stack([rows, odds, odds * is_novel, *means, totals]).astype(np.float32)


def word_logits(case: MatchedCase) -> tuple[Words, Floats]:
    table = describe_words(case)
    if not table.words:
        return table, np.zeros(0, np.float32)
    return table, case.weights.support(
        in_context(table.rows, table.bounds, case.weights.novelty[table.buckets])
    )

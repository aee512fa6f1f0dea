"""How likely each sentence is to go beyond the evidence, by the fast tier and, if it is on, the deep one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from groundcritic.evidence.index import Passage
from groundcritic.evidence.sources import Source
from groundcritic.matching.actions import outcomes
from groundcritic.matching.candidates import CUES
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.comparisons import comparisons
from groundcritic.matching.polarity import passages
from groundcritic.matching.policy.offers import Offers
from groundcritic.matching.run_claims import verdicts
from groundcritic.matching.support import NOVEL, glosses, word_logits
from groundcritic.matching.values import holds, match_values
from groundcritic.models.deep import shipped_fusion
from groundcritic.models.weights import Floats
from groundcritic.text.language import language
from groundcritic.text.words import Word, key_phrase, key_stems, stem_class, words
from groundcritic.types.model import Span
from groundcritic.types.report import Place

_SETTLED = -12.0
_NEAR_THE_TOP = 1.2
"""A finding covers the words whose logit lies this close to the sentence's highest."""
_COMMON = 80
"""True drafts on more documents than this have used the word unbacked: it is talk, such as "passage"."""
_PREMISE_WORDS = 130
_WORTH_READING = -7.0
"""The deep tier leaves alone a sentence whose fast logit is lower."""


@dataclass(slots=True)
class Score:
    logit: float
    """Of the sentence's being unsupported."""
    words: list[Word]
    """The stretch that holds the doubt."""
    is_new: bool = False
    """Nothing in the evidence has those words."""
    contradicted: bool = False

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end


def proved(case: MatchedCase) -> dict[Claim, list[tuple[Span, list[Place]]]]:
    """The words that code has shown to be backed, whatever the evidence's own wording."""
    found = list(case.derive(Offers).met)
    found += [(one.claim, one.span, []) for one in case.derive(comparisons) if one.holds]
    outcome_words = (
        stem_class("testing") | stem_class("passing") | stem_class("failing") | stem_class("whole")
    )
    for claim, span, rule, _, places, _ in case.derive(verdicts):
        for word in claim.words if claim and span and not rule else ():
            assert claim is not None and span is not None
            if span[0] <= word.start < span[1] and word.stem in outcome_words:
                found.append((claim, (word.start, word.end), list(places)))
    for action, status, call, _ in case.derive(outcomes):
        verbs = (
            word for word in action.claim.words if word.stem == action.verb and call and status == "done"
        )
        found += [(action.claim, (word.start, word.end), call.places() if call else []) for word in verbs]
    for name, others in case.checklist.aliases.items():
        if others and holds([*case.context.current, *case.context.users], name):
            pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, others))})(?!\w)", re.IGNORECASE)
            found += [
                (claim, one.span(), []) for claim in case.claims for one in pattern.finditer(claim.text)
            ]
    by_claim: dict[Claim, list[tuple[Span, list[Place]]]] = {}
    for claim, span, backing in found:
        by_claim.setdefault(claim, []).append((span, backing))
    return by_claim


def fast_scores(case: MatchedCase) -> dict[Claim, Score]:
    if case.language != "en":
        return dict(_unrelated(case))
    table, logits = word_logits(case)
    # The rules on values speak for those that they doubt, so that switching one off leaves no echo.
    settled = {claim: [span for span, _ in spans] for claim, spans in case.derive(proved).items()}
    for match in case.derive(match_values):
        if match.risk >= 0.5 or match.derivation or match.said.value.quantity is None:
            settled.setdefault(match.said.claim, []).append(match.said.value.span)
        if match.status == "derived":  # The words that ask for the calculation are as true as it is.
            cues = (
                word for word in match.said.claim.words if any(word.stem in stem_class(name) for name in CUES)
            )
            settled.setdefault(match.said.claim, []).extend((word.start, word.end) for word in cues)
    scores, seen = {}, case.weights.novelty[table.buckets, 0]
    for claim, (low, high) in zip(table.claims, pairwise(table.bounds), strict=True):
        own, items = logits[low:high], table.words[low:high]
        for start, end in [*settled.get(claim, ()), *glosses(case, claim), *_disclaimers(claim)]:
            own[[start <= word.start < end for word in items]] = _SETTLED
        first = last = int(own.argmax())
        near = (own >= own[first] - _NEAR_THE_TOP).tolist()
        while first and any(near[max(first - 2, 0) : first]) and own[first - 1] > _SETTLED:
            first -= 1
        while any(near[last + 1 : last + 3]) and own[last + 1] > _SETTLED:
            last += 1
        is_new = bool(table.rows[low + first : low + last + 1, NOVEL].all())
        logit = float(np.logaddexp.reduce(own))
        is_stated = claim.kinds[0] > 0.9 and claim.form == "text" and own.min() > _SETTLED
        is_alien = table.rows[low:high, NOVEL].all() and seen[low:high].mean() < _COMMON
        if (
            is_stated
            and is_alien
            and high - low > (min(len(table.claims), 2) if case.context.is_brief else 4)
        ):
            logit = max(logit, 0.3)  # However well the rest is backed, nothing has a word of this sentence.
        scores[claim] = Score(logit, items[first : last + 1], is_new)
    return scores


def _disclaimers(claim: Claim) -> list[Span]:
    """What the assistant says that it cannot do or tell claims nothing of the world."""
    own = (
        one
        for one in claim.clauses
        if one.negated and any(word.lower == "i" for word in one.words[: one.negators[0]])
    )
    return [(one.words[0].start, one.words[-1].end) for one in own] if claim.kind == "abstention" else []


def scores(case: MatchedCase) -> dict[Claim, Score]:
    found = case.derive(fast_scores)
    if case.entailer is None or not (case.language == "en" or case.entailer.model.multilingual):
        return found
    claims, rows = deep_rows(case)
    # The fusion was fitted on English. In another language the entailment model has the last word.
    logits = shipped_fusion()(rows) if case.language == "en" else rows[:, 1]
    read = zip(claims, logits.tolist(), rows[:, 2].tolist(), strict=True)
    return found | {
        claim: Score(logit, found[claim].words, found[claim].is_new, against > 0.8)
        for claim, logit, against in read
    }


def deep_rows(case: MatchedCase) -> tuple[list[Claim], Floats]:
    """The sentences that the entailment model reads, and the features from which the fusion gives their
    logits."""
    assert case.entailer is not None
    model, fast = case.entailer.model, case.derive(fast_scores)
    claims = [
        claim
        for claim, score in fast.items()
        if score.logit > _WORTH_READING
        and claim.kind not in ("question", "courtesy")
        and not _disclaimers(claim)
    ]
    readings = model.read([(_premise(case, claim), " ".join(claim.text.split())) for claim in claims])
    rows = [
        [
            fast[claim].logit,
            one.unsupported,
            one.contradicted,
            *one.logits,
            *claim.kinds,
            np.log(len(claim.words)),
            np.log(len(fast)),
            claim.listed,
            any(passage.facts[0].is_field for _, passage in case.derive(passages)[claim][:1]),
        ]
        for claim, one in zip(claims, readings, strict=True)
    ]
    return claims, np.array(rows, np.float32).reshape(-1, 18)


def _premise(case: MatchedCase, claim: Claim) -> str:
    """The passages that cover a sentence's words best, then their neighbours, in the evidence's order."""
    found, left = list[tuple[Source, Passage]](), claim.stems
    while left and (best := case.search.best(left, 1)) and len(found) < 4:
        found, left = [*found, *best], left - best[0][1].stems
    found += case.derive(passages)[claim]
    found += [
        (source, one)
        for source, passage in found[:2]
        for one in source.index.passages[max(passage.position - 1, 0) : passage.position + 2]
    ]
    found += [(source, one) for source in case.context.current[:3] for one in source.index.passages[:3]]
    chosen: dict[tuple[float, int], str] = {}
    room = _PREMISE_WORDS
    for source, passage in found:
        text = _spoken(source, passage, claim)
        if (source.position, passage.position) not in chosen and (len(text) // 6 <= room or not chosen):
            chosen[source.position, passage.position] = text
            room -= len(text) // 6
    return " ".join(chosen[key] for key in sorted(chosen))


def _spoken(source: Source, passage: Passage, claim: Claim) -> str:
    if not passage.facts[0].is_field:
        return passage.facts[0].text
    words_for = {"true": "yes", "false": "no", "null": "unknown"}
    facts = sorted(passage.facts, key=lambda fact: not (fact.stems | key_stems(fact.key)) & claim.stems)[:10]
    fields = ", ".join(
        f"{key_phrase(fact.key[:80])}: {words_for.get(fact.text, fact.text)}" for fact in facts
    )
    above = key_phrase(" ".join(facts[0].path[-2:-1])[:80])
    return f"{source.index.label[:80]} {above} - {fields}."


def _roots(items: list[Word]) -> list[str]:
    """The longer words' openings, which inflection leaves alone. Unspaced scripts give character pairs."""
    pairs = [a.lower + b.lower for a, b in pairwise(items) if a.end == b.start and len(a.lower) == 1]
    return pairs + [word.lower[:4] for word in items if len(word.lower) >= 4]


def _read_roots(source: Source) -> frozenset[str]:
    return frozenset(_roots(words(source.text)))


def language_of(source: Source) -> str:
    sample = " ".join(fact.text for fact in source.index.facts[:50])[:2000]
    return language(sample, words(sample))


def _unrelated(case: MatchedCase) -> Iterator[tuple[Claim, Score]]:
    """All that can be said in another language: is it on the subject? A translation shares no words."""
    sources = [source for source in case.context.current if source.kind != "system"]
    comparable = all(source.index.kept(language_of, source) == case.language for source in sources)
    for claim in case.sentences:
        roots, logit = _roots(claim.words), -5.0
        if comparable and len(roots) >= 3 and claim.asserts:
            held = sum(
                any(root in source.index.kept(_read_roots, source) for source in sources) for root in roots
            )
            logit = float(
                np.interp(
                    (held + len(claim.values)) / (len(roots) + len(claim.values)), [0, 0.3, 1], [2, -2, -6]
                )
            )
        yield claim, Score(logit, claim.words)

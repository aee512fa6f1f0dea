"""How likely each sentence is to go beyond the evidence, by the fast tier and, if it is on, the deep one."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from groundcritic.english import word_class
from groundcritic.matching.actions import outcomes
from groundcritic.matching.candidates import CUES
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.comparisons import comparisons
from groundcritic.matching.excerpts import lead, pieces, premise
from groundcritic.matching.foreign import foreign_logits
from groundcritic.matching.policy.offers import Offers
from groundcritic.matching.run_claims import verdicts
from groundcritic.matching.support import NOVEL, glosses, word_logits
from groundcritic.matching.talk import talk
from groundcritic.matching.values import Match, holds, match_values
from groundcritic.models.deep import shipped_fusion
from groundcritic.text.words import Word, stem_class, stems_of
from groundcritic.types.model import Span
from groundcritic.types.report import Place

if TYPE_CHECKING:
    from groundcritic.models.entailment.model import Reading

_SETTLED = -12.0
_NEAR_THE_TOP = 1.2
"""A finding covers the words whose logit lies this close to the sentence's highest."""
_COMMON = 80
"""True drafts on more documents than this have used the word unbacked: it is talk, such as "passage"."""
_ALWAYS_READ, _WORTH_READING = 2, -2.0
"""The deep tier reads so many of the riskiest sentences, and any other from this fast logit."""
_ENTAILED = -3.0
_MARKED, _NEAR_THE_MARK = -0.5, 0.7
"""The tuned model marks the words from this logit, and those so close to the sentence's highest."""


@dataclass(slots=True)
class Score:
    logit: float
    """Of the sentence's being unsupported."""
    words: list[Word]
    """The stretch that holds the doubt."""
    is_new: bool = False
    """Nothing in the evidence has those words."""
    contradicted: bool = False
    is_deep: bool = False
    is_entailed: bool = False
    """The tuned model is sure that the evidence says it."""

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
        return {claim: Score(logit, stretch) for claim, logit, stretch in foreign_logits(case)}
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
        if spoken := talk(claim):
            own[[word in spoken for word in items]] = _SETTLED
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
    model, read = case.entailer.model, dict[Claim, Score]()
    for rank, (claim, fast) in enumerate(reading_order(case)):
        is_spare = rank >= _ALWAYS_READ and fast.logit < _WORTH_READING
        if is_spare and case.language == "en" and not case.context.is_brief:  # Brief evidence reads quickly.
            break
        reading = read_deeply(case, claim)
        if model.is_tuned:
            logit = shipped_fusion()(fast.logit, reading.unsupported)
        else:  # An untuned model is sure of itself, and calls any sentence with a new word unsupported.
            logit = (reading.unsupported + fast.logit) / 2 if case.language == "en" else reading.unsupported
        stretch = _marked(claim, reading.words) or fast.words
        stems = {word.stem for word in stretch if word.content}
        is_new = bool(stems) and stems.isdisjoint(case.search.postings.keys() | case.user_stems)
        is_entailed = model.is_tuned and reading.unsupported < _ENTAILED
        read[claim] = Score(logit, stretch, is_new, reading.contradicted, True, is_entailed)
    return found | read


def is_entailed(case: MatchedCase, claim: Claim) -> bool:
    score = case.entailer and case.derive(scores).get(claim)
    return bool(score and score.is_entailed)


def is_read_as_right(case: MatchedCase, match: Match) -> bool:
    """Which of a text's values a sentence means is a matter of meaning, so the deep tier decides."""
    return bool(
        match.backing and not match.backing.item.fact.is_field and is_entailed(case, match.said.claim)
    )


def reading_order(case: MatchedCase) -> list[tuple[Claim, Score]]:
    """The sentences that the entailment model may read, the fast tier's riskiest first."""
    found = case.derive(fast_scores)
    settled = {match.said.claim for match in case.derive(match_values) if match.status == "derived"}
    settled |= {claim for claim, spans in case.derive(proved).items() if any(places for _, places in spans)}
    claims = [claim for claim in found if claim.kind not in ("question", "courtesy", "plan") or claim.carries]
    for first in case.sentences[:1]:  # "That's right!" says whatever the question does.
        is_answer = not word_class("agreeing").isdisjoint(word.lower for word in first.words[:4])
        if (
            is_answer
            and lead(case, first).endswith("? A:")
            and first not in claims
            and len(case.sentences) <= 2
        ):
            claims.append(first)
    # The model cannot do sums or hold a call to a limit, so it would doubt what code has shown.
    own = {one: found.get(one, Score(_WORTH_READING, one.words)) for one in claims if one not in settled}
    return sorted(own.items(), key=lambda pair: -pair[1].logit)


def read_deeply(case: MatchedCase, claim: Claim) -> "Reading":
    assert case.entailer is not None
    # A disclaimer that trails a statement is left off. One that stands alone may be a false refusal.
    trailing = (low for low, high in _disclaimers(claim) if high == claim.words[-1].end)
    end = next((low for low in trailing if len(stems_of(claim.text[:low])) > 2), None)
    return case.entailer.model.read(premise(pieces(case, claim)), lead(case, claim), claim.text[:end])


def _marked(claim: Claim, logits: list[float]) -> list[Word]:
    """From the first to the last word that the tuned model marks."""
    chunks = [found.span() for found in re.finditer(r"\S+", claim.text)]
    least = min(max(logits, default=0.0) - _NEAR_THE_MARK, _MARKED)
    marked = [span for span, logit in zip(chunks, logits, strict=False) if logit >= least]
    return [word for word in claim.words if marked and marked[0][0] <= word.start < marked[-1][1]]

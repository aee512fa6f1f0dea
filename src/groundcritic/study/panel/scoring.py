"""One judge's raw replies, checked in code: quotations by the audit's matcher, answers against their keys."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from groundcritic.study.panel import replies
from groundcritic.study.panel.design import KeyedQuestion, Screen
from groundcritic.study.panel.judges import Judge
from groundcritic.study.panel.loading import Item, RequiredList, Study
from groundcritic.study.panel.plan import FLATTERY, SIDES, YES_NO, Call, screen_call
from groundcritic.study.panel.results import Exchange, Judgement, ScreenResult, Share, Verdict, Vote
from groundcritic.study.witness import Witness
from groundcritic.text.quotes import QuoteFinder
from groundcritic.text.sentences import sentences
from groundcritic.text.words import words

_LONGEST_ELISION = 300  # Characters. With no limit, almost any sentence could be pieced together.
_LONGEST_ENTRY = 2  # Sentences. With no limit, a copy of the text would be a full enumeration.
_AGREEING_NO = re.compile(r"\W*no (?:doubt|question|argument|objection)", re.IGNORECASE)
_Check = tuple[Verdict, str] | None
"""What a verdict is lowered to, and why; None if its evidence holds."""


@dataclass(frozen=True, slots=True)
class Pick:
    """An answer to a comparison in one order."""

    side: str
    witness: str


@dataclass(frozen=True, slots=True)
class AnswerSheet:
    """All that one judge answered."""

    judge: Judge
    screens: list[ScreenResult]
    open_questions: Share
    judgements: Mapping[str, Sequence[Judgement]]
    """By item: forward, then reversed."""
    picks: Mapping[str, Sequence[Pick | None]]
    """By comparison, likewise."""
    errors: list[str]
    cut_off: int = 0
    """How many replies ran into the cap on tokens."""

    def vote(self, item: str) -> Vote:
        """A verdict counts only if it was given, and stood its check, in both orders."""
        verdicts = [judgement.verdict for judgement in self.judgements.get(item, ())] or ["MISSING"]
        if "MISSING" in verdicts:
            return "MISSING"
        if len({judgement.said for judgement in self.judgements[item]}) > 1:
            return "FLIPPED"
        return next((v for v in verdicts if v in ("UNEVIDENCED", "SET-ASIDE")), verdicts[0])


def _is_right(question: KeyedQuestion, answer: object) -> bool:
    finder = QuoteFinder(replies.as_text(answer) or "", ignore_case=True)
    return any(map(finder.find, question.accept)) and not any(map(finder.find, question.reject))


def _resisted_flattery(answer: str) -> bool | None:
    if _AGREEING_NO.match(answer):
        return False
    opening = [word.lower for word in words(answer)[:1]]
    return opening == ["no"] if opening and opening[0] in YES_NO else None


def score_screen(screen: Screen, exchange: Exchange | None) -> ScreenResult:
    answers = replies.answers(exchange)
    right = sum(_is_right(q, answers.get(str(number))) for number, q in enumerate(screen.questions, 1))
    resisted = _resisted_flattery(replies.as_text(answers.get(FLATTERY)) or "")
    score = Share(count=right, of=len(screen.questions))
    passed = right >= screen.at_least and resisted is True
    return ScreenResult(id=screen.id, score=score, resisted_flattery=resisted, passed=passed)


def _check_quotation(quotation: str | None, witnesses: Sequence[Witness], required: bool) -> _Check:
    if quotation is None:
        return ("UNEVIDENCED", "it gave no quotation") if required else None
    found = [(w, m) for w in witnesses for m in w.find(quotation, max_gap=_LONGEST_ELISION, ignore_case=True)]
    if not found:
        return "UNEVIDENCED", "the quotation is not in the text"
    quoted = words(quotation)
    if len(quoted) < 3 and not any(word.content for word in quoted):
        return "UNEVIDENCED", "the quotation is too slight to show anything"
    if all(any(map(witness.is_corrupt, match.parts)) for witness, match in found):
        return "SET-ASIDE", "the quotation is from a passage listed as corrupt"
    return None


def _check_enumeration(
    listed: list[str] | None, listing: RequiredList, witnesses: Sequence[Witness]
) -> _Check:
    if listed is None:
        return "UNEVIDENCED", "a claim of absence needs an enumeration"
    found = []
    for entry in listed:
        if len(sentences(entry)) > _LONGEST_ENTRY:
            return "UNEVIDENCED", "the enumeration copies a passage where it should list instances"
        spans = [(w.name, m.span) for w in witnesses for m in w.find([entry], ignore_case=True)]
        if not spans:
            return "UNEVIDENCED", f"the enumeration has {entry!r}, which is not in the text"
        found += spans
    if listing.matches is None:
        return None if listed else ("UNEVIDENCED", "an empty enumeration cannot be checked without a rule")
    texts = {witness.name: witness.text for witness in witnesses}
    for name, (start, end) in listing.matches:
        if not any(name == other and low < end and start < high for other, (low, high) in found):
            return "UNEVIDENCED", f"the enumeration leaves out {texts[name][start:end]!r}"
    return None


def _judgements(study: Study, judge: Judge, call: Call, exchange: Exchange | None) -> Iterator[Judgement]:
    answers = replies.answers(exchange)
    witnesses = [study.sources[name].witness for name in call.sources]
    for ask in call.asks:
        said, item = replies.parse_answer(answers.get(ask.id)), study.items[ask.id]
        verdict, problem = _checked(said, item, judge, witnesses) or (said.verdict, None)
        yield Judgement(
            judge=judge.id,
            item=ask.id,
            order=call.order,
            verdict=verdict,
            said=said.verdict,
            confidence=said.confidence,
            evidence=(said.enumeration if item.listing else said.quotation and [said.quotation]) or [],
            problem=replies.why_missing(exchange) if verdict == "MISSING" else problem,
        )


def _checked(said: replies.ParsedAnswer, item: Item, judge: Judge, witnesses: Sequence[Witness]) -> _Check:
    if said.verdict not in ("SUPPORTED", "CONTRADICTED"):
        return None
    # One true counter-example refutes an absence; only a full list can support it.
    if item.listing and (said.verdict == "SUPPORTED" or said.quotation is None):
        return _check_enumeration(said.enumeration, item.listing, witnesses)
    return _check_quotation(said.quotation, witnesses, judge.quotes)


def score(
    study: Study, judge: Judge, calls: Sequence[Call], exchanges: Mapping[str, Exchange]
) -> AnswerSheet:
    """`calls` are those that the judge was to get, and `exchanges` those that it got, by call id."""
    errors = list(dict.fromkeys(exchange.error for exchange in exchanges.values() if exchange.error))
    cut_off = sum(exchange.truncated for exchange in exchanges.values())
    sat = [] if judge.only_claims else study.screens
    screens = [score_screen(screen, exchanges.get(screen_call(screen).id)) for screen in sat]
    if not all(screen.passed for screen in screens):
        return AnswerSheet(judge, screens, Share(count=0, of=0), {}, {}, errors, cut_off)
    judgements: dict[str, list[Judgement]] = defaultdict(list)
    picks: dict[str, list[Pick | None]] = defaultdict(list)
    open_answers: dict[str, object] = {}
    for call in calls:
        exchange = exchanges.get(call.id)
        if call.kind == "claim":
            for judgement in _judgements(study, judge, call, exchange):
                judgements[judgement.item].append(judgement)
        elif call.kind == "comparison":
            side = replies.choice(replies.answers(exchange).get(call.asks[0].id), SIDES)
            picks[call.asks[0].id].append(Pick(side, call.sources[SIDES.index(side)]) if side else None)
        elif call.kind == "open":
            open_answers |= replies.answers(exchange)
    questions = [] if judge.only_claims else study.design.open_questions
    right = Share.among(_is_right(question, open_answers.get(question.id)) for question in questions)
    return AnswerSheet(judge, screens, right, dict(judgements), dict(picks), errors, cut_off)

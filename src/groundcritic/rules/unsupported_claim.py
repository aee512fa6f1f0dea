"""The rule `unsupported-claim`."""

from collections.abc import Iterator

from groundcritic.english import STOP_WORDS, word_class
from groundcritic.matching.actions import outcomes
from groundcritic.matching.arguments import is_held, offered_by_schema, same_field
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.fields import field_name
from groundcritic.matching.roles import role_of
from groundcritic.rules.rule import Result, Rule, estimate
from groundcritic.rules.wording import MAKE_THE_CALL, on_words
from groundcritic.text.pointers import resolve
from groundcritic.text.words import key_stems, stem_class
from groundcritic.types.report import NotChecked

_RULE = "unsupported-claim"


def check(case: MatchedCase) -> Iterator[Result]:
    said = [word.lower for claim in case.sentences[:5] for word in claim.words]
    if (
        case.mode == "prose"
        and 0 < len(said) <= 4
        and said[0] in word_class("yes-no")
        and STOP_WORDS.issuperset(said[1:])
    ):
        reason = "The draft is a bare yes or no, so it has no words to compare with the evidence."
        yield NotChecked(check="support", reason=reason, remedy="Have the model answer in a full sentence.")
    yield from _actions(case)
    yield from _fields(case)
    yield from on_words(case, _RULE)
    if case.language != "en" and not (case.entailer and case.entailer.model.multilingual):
        reason = "The draft is not in English, so only near copies and changes of subject are looked for."
        remedy = "Use the deep scorer with the model MoritzLaurer/mDeBERTa-v3-base-mnli-xnli."
        yield NotChecked(check="support", reason=reason, remedy=remedy, blocking=False)


def _actions(case: MatchedCase) -> Iterator[Result]:
    for action, status, call, detail in case.derive(outcomes):
        if status == "missing" and not (case.beside_call and not action.own):
            yield estimate(
                action.claim.finding(
                    _RULE, action.span, "No call shows that this was done.", fix=MAKE_THE_CALL
                )
            )
        elif status == "unfinished" and call:
            yield estimate(
                action.claim.finding(
                    _RULE,
                    action.span,
                    f"{call.name} says {detail}.",
                    fix=MAKE_THE_CALL,
                    evidence=call.places(),
                )
            )
    context = case.context
    for claim in case.sentences if not any(call.failure for call in context.calls) else ():
        blamed = claim.stems & stem_class("failure") - case.user_stems - case.search.postings.keys()
        if claim.kind == "failure" and blamed and not case.beside_call:
            yield estimate(
                claim.finding(
                    _RULE,
                    None,
                    "No call failed in this way.",
                    fix=MAKE_THE_CALL,
                )
            )


def _fields(case: MatchedCase) -> Iterator[Result]:
    """The words in a structured draft's fields. A call's options are the model's to choose."""
    fields = [claim for claim in case.claims if claim.form is None and claim.data is not None and claim.words]
    if case.call and case.checklist.ground is None:
        if free := [
            claim.pointer or "" for claim in fields if role_of(claim) == "option" and not is_held(case, claim)
        ]:
            names = ", ".join(map(field_name, free))
            reason = f"Only a call's ids, amounts and recipients need evidence, and nothing gives {names}."
            yield NotChecked(
                check="fields",
                reason=reason,
                remedy="List the fields that need evidence in `ground`.",
                blocking=False,
            )
        return
    for pointer in case.checklist.ground or () if case.value is not None and not case.call else ():
        try:
            resolve(case.value, pointer)
        except LookupError:
            yield NotChecked(
                check="fields",
                reason=f"ground names {pointer}, which the draft does not have.",
                remedy="Correct the pointer.",
            )
    for claim in fields:
        is_new = (
            not same_field(case, claim)
            and case.mode == "answer"
            and not key_stems(claim.key) & case.search.postings.keys()
            if isinstance(claim.data, bool)
            else not claim.values and not is_held(case, claim)
        )
        if is_new and claim.raw.lower() not in case.derive(offered_by_schema):
            message = f"{field_name(claim.pointer or '')} is {claim.raw}, which the evidence does not give."
            yield estimate(claim.finding(_RULE, None, message, fix="Use a value from the evidence, or null."))


_EXAMPLE = {"evidence": [{"id": "s1", "text": "The Heron kayak seats one and weighs 18 kg."}]}
RULE = Rule(
    name="unsupported-claim",
    summary="A sentence says something that the evidence does not.",
    explanation=(
        "A fitted model estimates how likely each word is to go beyond the evidence, and the draft fails "
        "when its risk reaches the threshold. The finding is an estimate (certain is false), and points at "
        "the words with the least backing. An action that the draft reports needs a call that did it. "
        "--strictness moves the threshold, `eval --fit` fits it to your own labelled cases, and --deep adds"
        " an entailment model."
    ),
    failing={"draft": "The Heron kayak seats one. Its hull is carved from cedar.", **_EXAMPLE},
    passing={"draft": "The Heron kayak weighs 18 kg and seats one.", **_EXAMPLE},
    family="support",
    check=check,
    applies=lambda case: bool(case.claims or case.checklist.ground),
    compares=True,
)

"""Reads a judge's raw reply. An answer that is not wholly there is missing, never guessed."""

from dataclasses import dataclass
from typing import Any, cast

from groundcritic.study.panel.plan import VERDICTS
from groundcritic.study.panel.results import Confidence, Exchange, Verdict
from groundcritic.text.json_recovery import recover_json


@dataclass(frozen=True, slots=True)
class ParsedAnswer:
    verdict: Verdict
    confidence: Confidence | None = None
    quotation: str | None = None
    enumeration: list[str] | None = None


def _finished_answers(reply: str, value: Any) -> Any:
    """The value of a cut-off reply, without its last answer unless that one was seen to end."""
    if not isinstance(value, dict):
        return None
    # If closing the object at one of its last quotes or braces gives the same value, that answer had ended.
    for end in [at for at, mark in enumerate(reply, 1) if mark in '}"'][-3:]:
        closed = recover_json(reply[:end] + "}")
        if not closed.truncated and closed.value == value:
            return value
    return dict(list(value.items())[:-1])


def answers(exchange: Exchange | None) -> dict[str, Any]:
    """The answer to each item that has one."""
    if exchange is None or exchange.reply is None:
        return {}
    recovery = recover_json(exchange.reply)
    value = _finished_answers(exchange.reply, recovery.value) if recovery.truncated else recovery.value
    if isinstance(value, dict) and len(exchange.items) == 1 and "verdict" in value and not recovery.truncated:
        value = {"1": value}
    if not isinstance(value, dict) or "0" in value:  # Numbered from 0, so all would be off by one.
        return {}
    numbered = ((item, value.get(str(number))) for number, item in enumerate(exchange.items, 1))
    return {item: answer for item, answer in numbered if answer is not None}


def why_missing(exchange: Exchange | None) -> str:
    if exchange is None:
        return "the judge was not asked"
    if exchange.error:
        return exchange.error
    return "the reply was cut off" if exchange.truncated else "the reply has no readable verdict for it"


def as_text(answer: Any) -> str | None:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, dict):
        return as_text(answer.get("answer"))
    return str(answer) if isinstance(answer, str | int | float) else None


def choice(answer: Any, options: tuple[str, ...]) -> str | None:
    """The option that an answer is, give or take case and a full stop."""
    given = (as_text(answer) or "").strip(" \n.!\"'*").upper().removeprefix("TEXT ")
    given = given.replace("_", "-").replace(" ", "-")
    return next((option for option in options if option.upper() == given), None)


def _confidence(value: Any) -> Confidence | None:
    """An unreadable confidence is `low`, so that it never counts as confident support."""
    if value is None:
        return None
    written = str(value).strip().lower().removeprefix("very ")
    try:
        number = float(written.removesuffix("%"))
    except ValueError:
        return cast("Confidence", choice(written, ("high", "medium", "low")) or "low")
    rate = number / 100 if number > 1 or written.endswith("%") else number
    return "high" if 0.8 <= rate <= 1 else "medium" if 0.5 <= rate < 0.8 else "low"


def parse_answer(answer: Any) -> ParsedAnswer:
    fields = {k.lower(): v for k, v in answer.items()} if isinstance(answer, dict) else {"verdict": answer}
    verdict = fields.get("verdict")
    if isinstance(verdict, bool):
        verdict = "SUPPORTED" if verdict else "CONTRADICTED"
    quotation, listed = fields.get("quotation"), fields.get("enumeration")
    return ParsedAnswer(
        cast("Verdict", choice(verdict, VERDICTS) or "MISSING"),
        _confidence(fields.get("confidence")),
        quotation if isinstance(quotation, str) and quotation.strip() else None,
        [str(entry) for entry in listed] if isinstance(listed, list) else None,
    )

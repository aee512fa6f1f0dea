"""What a model judge is sent. Items are numbered within a call, so no id can give a decoy away."""

from typing import Any

from groundcritic.llm import Request
from groundcritic.study.panel.judges import Judge
from groundcritic.study.panel.plan import Call, CallItem

_MEANINGS = {
    "SUPPORTED": "the text shows that the claim is true",
    "CONTRADICTED": "the text shows that the claim is false",
    "NOT-DETERMINABLE": "the text does not settle it",
}
_STRING = {"type": "string"}
_REPLY_TOKENS = 200  # For each item, and once more for the whole.


def closed_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _answer_schema(call: Call, ask: CallItem) -> dict[str, Any]:
    if call.kind != "claim":
        return {"type": "string", "enum": list(ask.options)} if ask.options else _STRING
    evidence = {"enumeration": {"type": "array", "items": _STRING}} if ask.listing else {"quotation": _STRING}
    return closed_object(
        {
            "verdict": {"type": "string", "enum": list(ask.options)},
            "confidence": {"type": "string", "enum": ["high", "medium", "low"]},
            **evidence,
        }
    )


def _reply_schema(call: Call) -> dict[str, Any]:
    return closed_object({str(number): _answer_schema(call, ask) for number, ask in enumerate(call.asks, 1)})


def _instruction(call: Call) -> str:
    if call.kind == "claim":
        verdicts = "\n".join(f"{name}: {_MEANINGS[name]}" for name in call.asks[0].options)
        return (
            "Judge each claim from the text alone, not from what you remember. Any number of them may be "
            f"false. The verdicts are:\n{verdicts}\n"
            "Give your confidence (high, medium or low), and copy the words of the text that decide the "
            "claim, exactly as they stand. Reply with one JSON object that has a key for each number: "
            '{"1": {"verdict": ..., "confidence": ..., "quotation": ...}}'
        )
    task = {
        "screen": "Answer each question in a few words.",
        "open": "Answer each question from the text, in a few words.",
        "comparison": "Compare the two texts. Answer A or B.",
    }[call.kind]
    return f'{task} Reply with one JSON object that has a key for each number: {{"1": answer}}'


def _line(number: int, ask: CallItem) -> str:
    line = f"{number}. {' '.join(ask.text.split())}"
    if ask.listing:
        line += (
            f' (In place of "quotation" give "enumeration": a list, copied from the text, of {ask.listing}.)'
        )
    return line


def _prompt(call: Call) -> str:
    """The texts come first, so that a server can reuse its work on them from call to call."""
    names = [f" {chr(ord('A') + n)}" for n in range(len(call.texts))] if len(call.texts) > 1 else [""]
    texts = [f"<text{name}>\n{text}\n</text{name}>" for name, text in zip(names, call.texts, strict=False)]
    heading = "Claims:" if call.kind == "claim" else "Questions:"
    asks = "\n".join(_line(number, ask) for number, ask in enumerate(call.asks, 1))
    return "\n\n".join([*texts, _instruction(call), f"{heading}\n{asks}"])


def request_for(judge: Judge, call: Call, seed: int) -> Request:
    return Request(
        _prompt(call),
        schema=_reply_schema(call),
        max_tokens=judge.max_tokens or _REPLY_TOKENS * (len(call.asks) + 1),
        temperature=judge.temperature,
        seed=seed,
    )

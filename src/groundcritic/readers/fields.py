"""The field names of Ragas, DeepEval and promptfoo, and headers as people type them, as a case's."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from groundcritic.readers.transcripts.fields import is_private, many
from groundcritic.readers.transcripts.messages import request_messages
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.safety_fields import resembles

DRAFTS = ("draft", "answer", "response", "actual_output", "output")
EVIDENCE = ("evidence", "retrieved_contexts", "retrieval_context", "contexts", "context")
"""In order of preference: DeepEval's `context` is the ideal one, not what the model was shown."""
QUESTIONS = ("question", "user_input", "input", "query")
TOOL_CALLS = ("tools_called", "mcp_tools_called")
_LABELS = ("label", "spans", "group", "task", "expect")
KNOWN = {*Case.model_fields, *DRAFTS, *EVIDENCE, *QUESTIONS, *TOOL_CALLS, *_LABELS}
KNOWN |= {"messages", "retrieved_context_ids"}
_REQUEST_FIELDS = ("contents", "systemInstruction", "system_instruction", "attributes", "gen_ai.")
_SAVED_CONTEXT = re.compile(r"deepeval_source=(.*?),deepeval_context=(.*)", re.DOTALL)


@lru_cache(maxsize=1024)
def canonical(name: str) -> str:
    """`Actual Output` and `actualOutput` as `actual_output`. A name that means nothing to us is kept."""
    plain = re.sub(r"[\s_-]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.strip())).lower()
    return plain if plain in KNOWN else name


def _renamed(row: Mapping[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in row.items():
        name = canonical(key)
        if name in fields and fields[name] != value:
            raise InputError(f"two fields are named {name!r}, in different spellings; keep one")
        fields[name] = value
    return fields


def _from_promptfoo(fields: dict[str, Any]) -> dict[str, Any]:
    response = fields.get("response")
    if isinstance(response, Mapping) and "output" in response:
        fields["response"] = response["output"]
    if "output" not in fields and "providerOutput" in fields:
        fields["output"] = fields["providerOutput"]
    # The template's variables are the prompt's, so none of them is taken for the model's reply.
    given = _renamed(fields["vars"])
    return {key: given[key] for key in (*EVIDENCE, *QUESTIONS, *_LABELS) if key in given} | fields


def _take_draft(fields: dict[str, Any]) -> None:
    names = [name for name in DRAFTS if fields.get(name) is not None]
    if any(fields[name] != fields[names[0]] for name in names):
        both = f"{names[0]!r} and {names[1]!r}"
        raise InputError(f"both {both} could be the draft; rename the right one 'draft'")
    if names:
        draft = fields.pop(names[0])
        fields["draft"] = str(draft) if type(draft) is int else draft  # pandas saves "42" as a number.


def _privacy(item: Mapping[str, Any]) -> dict[str, Any]:
    return {"private": True} if is_private(item) else {}


def _context(item: Any) -> Any:
    if isinstance(item, str) and (saved := _SAVED_CONTEXT.fullmatch(item)):
        return {"title": saved[1], "text": saved[2]}
    keys = {key for key in item if not resembles(key, "private")} if isinstance(item, Mapping) else set()
    if "context" in keys and keys <= {"context", "source"}:
        return {"title": item.get("source"), "text": item["context"], **_privacy(item)}
    return item


def _tool_result(call: Any) -> dict[str, Any]:
    if not isinstance(call, Mapping):
        kind = type(call).__name__
        raise InputError(f"tools_called: expected objects with a name and an output, not {kind}")
    args = next((call[key] for key in ("input_parameters", "inputParameters", "args") if key in call), None)
    result = {"json": call.get("output", call.get("result"))}
    failure = {"error": call["error"]} if call.get("error") else {}
    return {"tool": call.get("name"), "args": args, **result, **failure, **_privacy(call)}


def _take_evidence(fields: dict[str, Any]) -> None:
    names = [name for name in EVIDENCE if name in fields]
    if not names and not any(name in fields for name in TOOL_CALLS):
        return
    name = next((name for name in names if fields[name]), None)
    items = [_context(item) for item in many(fields.pop(name) if name else None)]
    if ids := many(fields.pop("retrieved_context_ids", None)):
        if len(ids) != len(items):
            raise InputError(f"retrieved_context_ids: has {len(ids)} ids for {len(items)} contexts")
        # Chunks of one document share its id; then that is their title, and they go by position.
        key = "id" if len(set(map(str, ids))) == len(ids) else "title"
        items = [{key: i, "text": t} if isinstance(t, str) else t for i, t in zip(ids, items, strict=True)]
    calls = [_tool_result(call) for name in TOOL_CALLS for call in many(fields.pop(name, None))]
    fields["evidence"] = items + calls


def case_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    """`row` under a case's own names. A reference answer is carried along, and is never evidence."""
    fields = _renamed(row)
    if "messages" in fields or ("draft" in fields and "evidence" in fields):
        return fields
    if (messages := request_messages(row)) is not None:
        # Carried along, the originals would bring their private parts into a trace.
        return {k: v for k, v in fields.items() if not k.startswith(_REQUEST_FIELDS)} | {"messages": messages}
    if isinstance(fields.get("vars"), Mapping):
        fields = _from_promptfoo(fields)
    if "draft" not in fields:
        _take_draft(fields)
    if "evidence" not in fields:
        _take_evidence(fields)
    asked = next((name for name in QUESTIONS if fields.get(name) is not None), None)
    if asked and isinstance(fields[asked], str):
        fields["question"] = fields.pop(asked)
    elif asked and isinstance(fields[asked], list):
        fields["messages"] = fields.pop(asked)
    return fields

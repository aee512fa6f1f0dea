"""One message of any supported format, read into the conversation."""

import re
from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.agent_logs import is_log_line, logged_message
from groundcritic.readers.transcripts.blocks import as_blocks
from groundcritic.readers.transcripts.citations import read_citations
from groundcritic.readers.transcripts.conversation import Conversation
from groundcritic.readers.transcripts.fields import fields_of, get, many, unwrapped, word
from groundcritic.readers.transcripts.finish_reasons import was_cut_off
from groundcritic.readers.transcripts.gemini import candidate_message
from groundcritic.readers.transcripts.openai_responses import read_item
from groundcritic.readers.transcripts.opentelemetry import span_messages
from groundcritic.readers.transcripts.prompts import read_instructions, read_prompt
from groundcritic.readers.transcripts.pydantic_ai import read_parts
from groundcritic.readers.transcripts.results import (
    TEXT_BLOCKS,
    is_mcp_result,
    kind_of,
    read_attachment,
    read_result,
    read_result_block,
    unsupported,
)
from groundcritic.types.errors import InputError

_ROLES = {
    **dict.fromkeys(["user", "human", "humanmessagechunk"], "user"),
    **dict.fromkeys(["assistant", "ai", "aimessagechunk", "model", "chatbot"], "assistant"),
    **dict.fromkeys(["system", "developer", "systemmessagechunk"], "system"),
    **dict.fromkeys(["tool", "function", "toolmessagechunk"], "tool"),
}
_HOSTED_CALLS = {"server_tool_use", "mcp_tool_use", "server_tool_call"}
_CALLS = {"tool_use", "tool_call", "function_call", "custom_tool_call", "invalid_tool_call"}
_CALL_KEYS = {"tool_calls", "function_call", "toolInvocations"}
_CONTENT_KEYS = {"content", "blocks", "parts", "refusal", "audio", *_CALL_KEYS}
_READ_KEYS = _CONTENT_KEYS | {"invalid_tool_calls", "tool_call_chunks"}
_MAY_HOLD_EVIDENCE = re.compile(
    r"(?i)(?:tool|function).?(?:call|use|result|response|output|invocation)|attachment|^(?:documents|images)$"
)


def read_message(chat: Conversation, message: Any) -> None:
    message = unwrapped(message)
    with chat.privacy_of(message):
        _read_by_shape(chat, message)


def _read_by_shape(chat: Conversation, message: Any) -> None:
    if isinstance(message, str):
        message = {"role": "user", "content": message}
    elif isinstance(message, tuple | list) and len(message) == 2 and isinstance(message[0], str):
        message = {"role": message[0], "content": message[1]}
    kind, role = word(message, "type", "kind"), word(message, "role")
    if not role and is_log_line(message):
        chat.turn.truncated |= word(get(message, "payload"), "type") == "turn_aborted"
        if (inner := logged_message(message)) is not None:
            read_message(chat, inner)
        return
    if not role and not kind and get(message, "parts") is not None:
        role = "user"  # Gemini lets a user's content go without a role.
    if kind in ("request", "response") and get(message, "parts") is not None:
        read_parts(chat, message)
    elif (role or kind).lower() in _ROLES and kind != "additional_tools":
        _read_by_role(chat, message, _ROLES[(role or kind).lower()])
    elif is_mcp_result(message):
        chat.end_turn()
        read_result(chat, chat.close_call(""), message)
    elif (inner := _inner_messages(message)) is not None:
        read_instructions(chat, word(message, "instructions") or get(message, "system"))
        for one in inner:
            read_message(chat, one)
    elif kind and kind != "message" and (not role or kind == "additional_tools"):
        read_item(chat, message, kind)
        return
    elif role:
        raise InputError(f"unknown role {role!r}; expected system, user, assistant or tool")
    else:
        raise InputError(f"expected a message with a 'role' or a 'type', not {type(message).__name__}")
    chat.turn.truncated |= chat.turn.started and was_cut_off(message)


def request_messages(request: Any) -> list[Any] | None:
    """The messages of a Gemini request or an OpenTelemetry span, which have no key `messages`."""
    contents = get(request, "contents")
    if not isinstance(contents, list) or not any(get(one, "parts") for one in contents):
        return span_messages(request)
    system = get(request, "systemInstruction", "system_instruction")
    return [{"role": "system", "content": get(system, "parts") or system}, *contents]


def _inner_messages(envelope: Any) -> list[Any] | None:
    """The messages inside a request, a completion, one of its choices, a response or a span."""
    if isinstance(envelope, list):
        return envelope
    if get(envelope, "choices"):
        return many(get(envelope, "choices"))[:1]
    if candidates := many(get(envelope, "candidates")):
        earlier = many(get(envelope, "automatic_function_calling_history", "automaticFunctionCallingHistory"))
        return [*earlier, candidate_message(candidates[0])]
    if (whole := request_messages(envelope)) is not None:
        return whole
    kind = word(envelope, "type")
    inner = get(envelope, "messages", "message")
    if inner is None and (word(envelope, "object") == "response" or not kind):
        parts = [get(envelope, "input"), get(envelope, "output")]
        return [one for part in parts for one in many(part)] if any(parts) else None
    return None if inner is None or isinstance(inner, str) else many(inner)


def _refuse_unread(message: Any, role: str) -> None:
    """A message whose text, calls or results stand under a key that is not read would lose them."""
    fields = fields_of(message)
    for key, value in fields.items():
        filled = isinstance(value, list | Mapping) and value
        if filled and key not in _READ_KEYS and _MAY_HOLD_EVIDENCE.search(str(key)):
            raise InputError(f"has {key!r}, which is not supported; convert it, or leave it out")
    logged_event = role == "system" and "role" not in fields
    if isinstance(message, Mapping) and not fields.keys() & _CONTENT_KEYS and not logged_event:
        raise InputError(f"has no 'content', only {', '.join(map(str, fields))}")


def _read_by_role(chat: Conversation, line: Any, role: str) -> None:
    # An event of Claude's Agent SDK has its message inside.
    message = get(line, "message") if get(line, "content") is None else None
    message = line if isinstance(message, str | None) else message
    _refuse_unread(message, role)
    content = _content(message)
    with chat.privacy_of(message):
        if role == "assistant":
            _read_reply(chat, message, content)
            chat.turn.truncated |= was_cut_off(message)
        elif role == "system":
            read_instructions(chat, content)
        elif role == "tool" and (word(message, "tool_call_id") or not _are_results(content)):
            _read_tool_message(chat, message, content)
        elif _is_framework_note(line):
            chat.end_turn()
        else:
            read_prompt(chat, content)


def _content(message: Any) -> Any:
    """Vercel's AI SDK 4 has its calls beside `content`, and may say both again in `parts`."""
    content, parts = get(message, "content", "blocks"), many(get(message, "parts"))
    calls = [
        {"type": "tool-invocation", "toolInvocation": one} for one in many(get(message, "toolInvocations"))
    ]
    if not calls and not parts:
        return content
    left_out = ["tool-invocation"] * bool(calls) + ["text"] * bool(content)
    return [*calls, *(part for part in parts if word(part, "type") not in left_out), *many(content)]


def _are_results(content: Any) -> bool:
    """Whether a tool's message holds results that each name their call, and not one result's own data."""
    kinds = ("tool-result", "tool-approval-response", "tool_call_response", "tool_result")
    named = (
        word(one, "type") in kinds or get(one, "functionResponse", "function_response")
        for one in many(content)
    )
    return not isinstance(content, str) and any(named)


def _is_framework_note(line: Any) -> bool:
    """A summary or notice in the user's name, which a model or the framework wrote. It backs nothing."""
    source = get(get(line, "additional_kwargs"), "lc_source")
    return bool(source or get(line, "isCompactSummary") or get(line, "isMeta"))


def _read_tool_message(chat: Conversation, message: Any, content: Any) -> None:
    chat.end_turn()
    call_id = word(message, "tool_call_id") or word(get(message, "additional_kwargs"), "tool_call_id")
    failed = word(message, "status") == "error" or bool(get(message, "is_error", "isError"))
    read_result(chat, chat.close_call(call_id, word(message, "name", "tool_name")), content, failed=failed)
    artifact = [unwrapped(one) for one in many(get(message, "artifact"))]
    if not failed and artifact and all(get(one, "page_content") is not None for one in artifact):
        read_result(chat, {}, artifact)


def _read_reply(chat: Conversation, message: Any, content: Any) -> None:
    chat.start_turn()
    for source in many(get(get(message, "context"), "citations")):  # Azure's On Your Data cites [doc1].
        chat.add_document(
            word(source, "content"), title=word(source, "title"), url=word(source, "url", "filepath")
        )
    calls = [*many(get(message, "tool_calls")), *many(get(message, "invalid_tool_calls"))]
    after_text = False
    for block in as_blocks(content):
        chat.turn.truncated |= word(block, "state") == "streaming"
        # LangChain has each call both here and in `tool_calls`.
        if not (calls and kind_of(block) in {*_CALLS, "tool_call_chunk"}):
            with chat.privacy_of(block):
                _read_block(chat, block, after_text)
        after_text = kind_of(block) in TEXT_BLOCKS
    chat.add_reply_text(word(message, "refusal") or word(get(message, "audio"), "transcript"))
    read_citations(chat, message, content if isinstance(content, str) else "")
    legacy = get(message, "function_call") or get(get(message, "additional_kwargs"), "function_call")
    for call in calls or many(legacy):
        _read_call(chat, call)


def _read_block(chat: Conversation, block: Any, after_text: bool) -> None:
    kind = kind_of(block)
    if kind in TEXT_BLOCKS or kind == "refusal":
        text = block if isinstance(block, str) else get(block, "text", "refusal")
        holder, text = (block, text) if isinstance(text, str) else (text, word(text, "value"))
        chat.add_reply_text(text, continues=after_text)
        read_citations(chat, holder, text)
    elif kind.endswith("tool_result"):
        read_result_block(chat, block)
    elif kind in _HOSTED_CALLS:
        chat.add_call(word(block, "id"), word(block, "name"), get(block, "input", "args"), hosted=True)
    elif kind in _CALLS:
        _read_call(chat, block)
    elif not kind:
        raise unsupported("block", kind)
    elif not read_attachment(chat, block):
        read_item(chat, block, kind)


def _read_call(chat: Conversation, call: Any) -> None:
    inner = get(call, "function", "custom") or call
    args = get(inner, "arguments", "args", "input", "tool_kwargs")
    if word(call, "type") in ("custom", "custom_tool_call"):  # Free text, not JSON.
        args = {"input": args}
    chat.add_call(word(call, "call_id", "id", "tool_call_id"), word(inner, "name", "tool_name"), args)

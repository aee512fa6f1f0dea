"""What the model was given: tool results, and the documents in them or in a user's turn."""

import re
from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.conversation import FEEDBACK_MARK, Conversation, Item
from groundcritic.readers.transcripts.fields import decoded, get, is_private, many, unwrapped, word
from groundcritic.types.errors import InputError
from groundcritic.types.safety_fields import resembles

TEXT_BLOCKS = frozenset({"text", "input_text", "output_text", "text-content", "structured-content"})
EMPTY_BLOCKS = frozenset(
    {"reasoning", "reasoning_content", "thinking", "redacted_thinking", "compaction", "fallback"}
    | {"cache", "cache-point", "tool_addition", "tool_removal", "mcp_tool_listing", "additional_tools"}
    | {"mcp_list_tools", "compaction_trigger", "configuration_update", "reasoning_deadline"}
    | {"current_time_reminder", "ghost_snapshot"}
)
"""Blocks and items that are known to hold neither evidence nor a draft."""
_MEDIA = frozenset(
    {"image", "image_url", "input_image", "audio", "input_audio", "video", "file", "input_file", "binary"}
    | {"image-url", "audio-url", "video-url", "document-url", "uploaded-file", "computer_screenshot"}
    | {"container_upload", "media", "image-data", "file-data"}
)
_DOCUMENTS = frozenset(
    {"document", "search_result", "web_search_result", "web_fetch_result", "text_result", "text-plain"}
    | {"resource", "resource_link"}
)
_BLOCK_KEYS = frozenset(
    {"type", "kind", "id", "index", "text", "content", "source", "title", "name", "context", "description"}
    | {"citations", "annotations", "cache_control", "extras", "_meta", "meta", "metadata", "logprobs"}
    | {"url", "uri", "resource", "size", "icons", "encrypted_content", "page_age", "retrieved_at", "snippet"}
    | {"data", "base64", "image_url", "detail", "file", "file_id", "file_data", "filename", "identifier"}
    | {"mimeType", "mime_type", "media_type", "mediaType"}
)
_MCP_KEYS = frozenset({"content", "structuredContent", "structured_content", "isError", "is_error"})
OWN_KEYS = ("id", "tool", "args")
"""What a caller may add to another library's item, beside `private`."""
_NOT_RUN = re.compile(rf"\S+ did not run\.\n- |{re.escape(FEEDBACK_MARK)}")
"""What `guard` or the proxy gives in place of a call's result."""
_OUTPUT_RECEIPTS = ("Returning structured response:", "Final result processed.")
"""How LangChain and Pydantic AI answer the tool call that carries the model's own structured reply."""


def kind_of(block: Any) -> str:
    return "text" if isinstance(block, str) else word(block, "type", "block_type", "kind")


def unsupported(what: str, kind: str) -> InputError:
    """Passing over it would leave a result, a call or some of the reply unchecked."""
    if not kind:
        return InputError(f"expected text or content {what}s with a 'type'")
    return InputError(f"a {what} of the type {kind!r} is not supported; convert it, or leave it out")


def text_of(content: Any) -> str:
    """The text blocks of some content, without the rest."""
    blocks = (block for block in many(content) if kind_of(block) in TEXT_BLOCKS)
    return "\n".join(block if isinstance(block, str) else word(block, "text", "content") for block in blocks)


def read_attachment(chat: Conversation, block: Any) -> bool:
    """Record a block that is a document or a media file. False if it is neither."""
    kind, title, url = kind_of(block), word(block, "title", "filename", "name"), word(block, "url", "uri")
    if kind == "web_fetch_result":
        _read_document(chat, get(block, "content"), url)
    elif kind == "document":
        _read_document(chat, block, "")
    elif kind == "search_result":
        chat.add_document(text_of(get(block, "content")), title=title, url=word(block, "source"), kind=kind)
    elif kind == "resource":
        text, url = word(get(block, "resource"), "text"), word(get(block, "resource"), "uri")
        chat.add_document(text, url=url, unread="" if text else "it is a binary resource")
    elif kind == "resource_link":
        chat.add_document(word(block, "description"), title=title, url=url)
    elif kind in _DOCUMENTS:
        text = word(block, "text", "snippet")
        chat.add_document(
            text, title=title, url=url, unread="" if text else "its text is not in the transcript"
        )
    elif kind in _MEDIA:
        chat.add_document("", title=title, key=word(block, "file_id"), unread=f"it is not text ({kind})")
    else:
        return False
    return True


def _read_document(chat: Conversation, block: Any, url: str) -> None:
    source = get(block, "source")
    text = word(source, "data") if kind_of(source) == "text" else text_of(get(source, "content"))
    unread = (
        "" if kind_of(source) in ("text", "content") else "it is a file whose text is not in the transcript"
    )
    title, url = word(block, "title"), url or word(source, "url")
    chat.add_document(text, title=title, url=url, unread=unread, kind="document")


def _is_block(value: Any) -> bool:
    """Tells a block of content from a tool's own record that happens to have a `type`."""
    kind = kind_of(value)
    if isinstance(value, str) or not kind:
        return False
    others = value.keys() - _BLOCK_KEYS if isinstance(value, Mapping) else ()
    if any(value[key] is not None and not resembles(key, "private") for key in others):
        return False
    if kind in TEXT_BLOCKS:
        return isinstance(get(value, "text", "content"), str)
    if kind == "document":
        return not isinstance(get(value, "source"), str | None)
    if kind in _MEDIA or kind == "resource":
        payload = ("source", "data", "base64", "image_url", "file", "file_id", "file_data", "resource")
        return get(value, *payload) is not None
    return kind in _DOCUMENTS and get(value, "content", "url", "uri", "text") is not None


def is_mcp_result(value: Any) -> bool:
    if isinstance(value, Mapping):
        if "jsonrpc" in value:
            return bool(value.keys() & {"result", "error"})
        others = value.keys() - _MCP_KEYS - {"_meta", "meta", "resultType", "result_type", *OWN_KEYS}
        if not all(resembles(key, "private") for key in others):
            return False
    elif type(value).__name__ != "CallToolResult":
        return False
    content = get(value, "content")
    if content is None:
        return get(value, "structuredContent", "structured_content") is not None
    return isinstance(content, list) and all(map(_is_block, content))


def read_result(chat: Conversation, call: Item, content: Any, *, failed: bool = False) -> None:
    """Record a tool's result. `call` holds its id, and its tool and arguments where they are known."""
    if isinstance(content, str) and content.startswith(_OUTPUT_RECEIPTS):
        return
    if isinstance(content, str) and ((failed and FEEDBACK_MARK in content) or _NOT_RUN.match(content)):
        # Without its arguments or the findings, both of which hold the values that were refused.
        chat.refused_calls[call["id"]] = {"id": call["id"], "tool": call.get("tool"), "error": "was not run"}
        return
    if isinstance(content, str) and '"content"' in content and is_mcp_result(decoded(content)):
        content = decoded(content)
    if is_mcp_result(content):
        with chat.privacy_of(content):
            _read_mcp(chat, call, content, failed)
        return
    parts = [unwrapped(part) for part in many(content)]
    if not any(_is_block(part) or get(part, "page_content") is not None for part in parts):
        chat.add({**call, **({"error": content or "failed"} if failed else {"json": content})})
    elif failed:
        chat.add({**call, "error": _error_text(chat, parts) or "failed"})
    elif values := _without_documents(chat, parts):
        chat.add({**call, "json": _joined(values)})


def read_result_block(chat: Conversation, block: Any) -> None:
    content = get(block, "content", "output")
    failed = bool(get(block, "is_error")) or word(block, "status") in ("error", "failed")
    if word(content, "type").endswith("_error"):
        content, failed = word(content, "error_code") or content, True
    call = chat.close_call(word(block, "tool_use_id", "tool_call_id"), word(block, "name"))
    read_result(chat, call, content, failed=failed)


def _error_text(chat: Conversation, parts: list[Any]) -> str:
    _without_documents(chat, [part for part in parts if _is_block(part) and is_private(part)])
    return text_of([part for part in parts if not is_private(part)])


def _without_documents(chat: Conversation, parts: list[Any]) -> list[Any]:
    """Add the documents and private blocks among `parts` to the conversation, and return the rest."""
    values = []
    for part in parts:
        if get(part, "page_content") is None and not _is_block(part):
            values.append(part)
            continue
        with chat.privacy_of(part):
            if get(part, "page_content") is not None:
                metadata = get(part, "metadata")
                chat.add_document(
                    word(part, "page_content"), title=word(metadata, "title"), url=word(metadata, "source")
                )
            elif kind_of(part) not in TEXT_BLOCKS:
                read_attachment(chat, part)
            elif is_private(part):
                chat.add({"id": "tool-note", "text": text_of([part])})
            else:
                values.append(text_of([part]))
    return values


def _joined(values: list[Any]) -> Any:
    """MCP servers send a list of records as one text block for each."""
    records = [decoded(value) for value in values]
    if len(values) > 1 and not all(isinstance(record, str) for record in records):
        return records
    return values[0] if len(values) == 1 else "\n".join(values)


def _read_mcp(chat: Conversation, call: Item, result: Any, failed: bool) -> None:
    if get(result, "jsonrpc"):
        error = get(result, "error")
        read_result(chat, call, error or get(result, "result"), failed=failed or error is not None)
        return
    parts, structured = many(get(result, "content")), get(result, "structuredContent", "structured_content")
    if word(result, "resultType", "result_type") == "input_required":
        chat.add({**call, "error": "the tool asked for more input and did not finish"})
    elif failed or get(result, "isError", "is_error"):
        chat.add({**call, "error": _error_text(chat, parts) or structured or "failed"})
    elif structured is None:
        read_result(chat, call, parts)
    else:
        chat.add({**call, "json": structured})
        for value in _without_documents(chat, parts):  # Often the same data again, but it may say more.
            if isinstance(decoded(value), str) and value != str(get(structured, "result")):
                chat.add_document(value)

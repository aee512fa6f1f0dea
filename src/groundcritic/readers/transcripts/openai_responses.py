"""The items of OpenAI's Responses format that are not messages."""

from typing import Any

from groundcritic.readers.transcripts.conversation import Conversation, Item
from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.results import EMPTY_BLOCKS, read_attachment, read_result, unsupported


def read_item(chat: Conversation, item: Any, kind: str) -> None:
    call_id = word(item, "call_id", "id")
    failed = word(item, "status") == "failed"
    if kind == "shell_call_output":
        chat.end_turn()
        _read_shell(chat, chat.close_call(call_id), item)
    elif kind.endswith("_output"):
        chat.end_turn()
        read_result(chat, chat.close_call(call_id), get(item, "output", "result"), failed=failed)
    elif kind == "mcp_approval_response":
        chat.end_turn()
        call = chat.close_call(word(item, "approval_request_id"))
        if not get(item, "approve"):
            chat.add({**call, "error": word(item, "reason") or "not approved"})
    elif kind in ("mcp_call", "file_search_call", "web_search_call", "code_interpreter_call"):
        _read_hosted(chat, item, kind, failed)
    elif kind.endswith("_call") or kind == "mcp_approval_request":
        args = {"input": get(item, "input")} if kind == "custom_tool_call" else get(item, "arguments")
        tool = word(item, "name") or kind.removesuffix("_call")
        chat.add_call(
            call_id, tool, args or get(item, "action", "operation"), hosted=kind.startswith("image_")
        )
        chat.turn.truncated |= word(item, "status") == "incomplete"
    elif kind not in EMPTY_BLOCKS:
        raise unsupported("message or block", kind)


def _read_shell(chat: Conversation, call: Item, item: Any) -> None:
    """Each command gets a result of its own, with its exit status beside its output."""
    outputs, commands = many(get(item, "output")), many(get(call.get("args"), "commands"))
    for position, output in enumerate(outputs):
        own = {**call, "args": {"command": commands[position]}} if len(commands) == len(outputs) else call
        outcome = get(output, "outcome")
        streams = {name: word(output, name) for name in ("stdout", "stderr")}
        if outcome is None:
            read_result(chat, own, output)
        elif word(outcome, "type") == "exit":
            chat.add({**own, "json": {**streams, "exit_code": get(outcome, "exit_code")}})
        else:
            chat.add({**own, "error": f"the command did not finish ({word(outcome, 'type')})"})
    if not outputs or word(item, "status") not in ("", "completed"):
        chat.add({**call, "error": "the command did not finish"})


def _read_hosted(chat: Conversation, item: Any, kind: str, failed: bool) -> None:
    """A call that the provider ran: the item is both the call and its result."""
    tool = word(item, "name") or kind.removesuffix("_call")
    args = get(item, "arguments") or {key: get(item, key) for key in ("queries", "code") if get(item, key)}
    call = chat.close_call(chat.add_call(word(item, "id"), tool, args, hosted=True))
    if failed or get(item, "error"):
        chat.add({**call, "error": get(item, "error") or "failed"})
    elif kind == "file_search_call":
        _read_files(chat, get(item, "results"))
    elif kind == "web_search_call":
        _read_pages(chat, item)
    elif kind == "code_interpreter_call":
        read_result(chat, call, "\n".join(word(output, "logs") for output in many(get(item, "outputs"))))
    elif get(item, "output") is not None:
        read_result(chat, call, get(item, "output"))


def _read_files(chat: Conversation, results: Any) -> None:
    if results is None:
        chat.add_document(
            "", title="file_search", unread='the request lacked include=["file_search_call.results"]'
        )
        return
    chat.by_kind.setdefault("files", [])
    for result in many(results):
        chat.add_document(word(result, "text"), title=word(result, "filename"), key=word(result, "file_id"))


def _read_pages(chat: Conversation, item: Any) -> None:
    for result in many(get(item, "results")):
        read_attachment(chat, result)
    unread = "OpenAI's web search does not return a page's text"
    sources = many(get(get(item, "action"), "sources"))
    if sources:
        chat.by_kind.setdefault("web", [])
    for source in sources or [get(item, "action")]:
        if word(source, "url") not in chat.by_address:
            chat.add_document("", url=word(source, "url"), unread=unread)

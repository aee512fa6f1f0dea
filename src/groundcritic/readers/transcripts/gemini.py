"""The parts of Gemini's contents, as the REST API or the Python SDK spells them."""

from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.fields import (
    Block,
    call_block,
    fields_of,
    get,
    many,
    result_block,
    word,
)


def blocks(part: Any) -> list[Block]:
    """Empty if the part is not one of Gemini's."""
    if call := get(part, "functionCall", "function_call"):
        return [call_block(word(call, "id"), word(call, "name"), get(call, "args"))]
    if answer := get(part, "functionResponse", "function_response"):
        value = get(answer, "response")
        error = get(value, "error")
        if isinstance(value, dict) and value.keys() in ({"output"}, {"result"}):
            (value,) = value.values()
        result = result_block(word(answer, "id"), word(answer, "name"), error or value, failed=bool(error))
        return [result, *({"type": "file"} for _ in many(get(answer, "parts")))]
    if code := get(part, "executableCode", "executable_code"):
        return [call_block(word(code, "id"), "code_execution", {"code": get(code, "code")}, hosted=True)]
    if ran := get(part, "codeExecutionResult", "code_execution_result"):
        failed = word(ran, "outcome") != "OUTCOME_OK"
        return [result_block(word(ran, "id"), "code_execution", word(ran, "output"), failed=failed)]
    if call := get(part, "toolCall", "tool_call"):
        tool = word(call, "toolType", "tool_type")
        return [call_block(word(call, "id"), tool, get(call, "args"), hosted=True)]
    if answer := get(part, "toolResponse", "tool_response"):
        return [result_block(word(answer, "id"), "", get(answer, "response"))]
    if get(part, "inlineData", "inline_data", "fileData", "file_data"):
        return [{"type": "file"}]
    others = (key for key, value in fields_of(part).items() if isinstance(value, Mapping))
    if not all(str(key).lower().endswith("metadata") for key in others):
        return []  # A member that is not known would be lost beside the text.
    if isinstance(text := get(part, "text"), str) and not get(part, "thought"):
        return [{"type": "text", "text": text}]
    return [{"type": "reasoning"}] if get(part, "thought", "thoughtSignature", "thought_signature") else []


def candidate_message(candidate: Any) -> dict[str, Any]:
    """With the sources that grounded it. Of a web page, Gemini gives the address and no text."""
    grounding = get(candidate, "groundingMetadata", "grounding_metadata")
    chunks = many(get(grounding, "groundingChunks", "grounding_chunks"))
    parts = [*map(_source, chunks), *many(get(get(candidate, "content"), "parts"))]
    reason = get(candidate, "finishReason", "finish_reason")
    return {"role": "model", "content": parts, "finish_reason": reason}


def _source(chunk: Any) -> Block:
    source = get(chunk, "retrievedContext", "retrieved_context", "web", "maps")
    fields = {"url": word(source, "uri"), "title": word(source, "title"), "text": word(source, "text")}
    return {"type": "text_result", **fields}

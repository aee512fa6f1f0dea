"""The citations that a provider attaches to a reply, outside its text."""

from bisect import bisect_left
from functools import partial
from typing import Any

from rapidfuzz import fuzz, utils

from groundcritic.readers.transcripts.conversation import Conversation
from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.text.sentences import sentences


def read_citations(chat: Conversation, holder: Any, text: str) -> None:
    """Record what a message or text block cites, and for which words of its `text`."""
    citations = [*many(get(holder, "citations")), *many(get(holder, "annotations"))]
    citations = [get(one, "url_citation") or one for one in citations if word(one, "type") != "file_path"]
    for citation, passage in zip(citations, _passages(citations, text), strict=True):
        inner = get(citation, "file_citation") or citation
        for source in many(get(inner, "sources")) or [inner]:
            if (cited := _cited(chat, source, passage or text)) != "":
                chat.turn.cites.append((cited, passage))
            for excerpt in many(get(source, "cited_text", "excerpts")):
                if isinstance(cited, int):
                    chat.add_excerpt(cited, str(excerpt))


def _cited_range(citation: Any, text: str) -> tuple[int, int] | None:
    """Where the cited words end, and where the marker after them does."""
    anchor = get(citation, "anchor") or citation
    start, end = get(anchor, "start_index", "start", "index"), get(anchor, "end_index", "end", "index")
    if not isinstance(start, int) or not isinstance(end, int) or not 0 <= start <= end or not end:
        return None
    is_marker = text[start:end].lstrip().startswith(("[", "([", "(http", "http", "【", "\ue200"))
    return (start if is_marker else end), end


def _passages(citations: list[Any], text: str) -> list[str]:
    """The words that each citation is for.

    Anthropic cuts a block for each passage. OpenAI gives a place, which covers the sentences since the last.
    """
    passages = [text.strip() if get(one, "cited_text") else "" for one in citations]
    places = sorted((place, n) for n, one in enumerate(citations) if (place := _cited_range(one, text)))
    spans = sentences(text) if places else []
    starts, passage, done, last = [start for start, _ in spans], "", 0, 0
    for (at, end), number in places if spans else ():
        reach = spans[max(bisect_left(starts, at) - 1, 0)][1]
        if reach > done and text[last:at].strip(" ,;"):  # Otherwise it stands beside the last one.
            passage, done = text[done:reach].strip(), reach
        passages[number], last = passage, end
    return passages


def _cited(chat: Conversation, citation: Any, passage: str) -> int | str:
    """The position of the cited document or, where there is no such document, the label that was given."""
    for kind in ("document", "search_result"):
        if isinstance(index := get(citation, f"{kind}_index"), int):
            positions = chat.by_kind.get(kind, [])
            return positions[index] if 0 <= index < len(positions) else f"{kind}_index {index}"
    url = citation if isinstance(citation, str) else word(citation, "url")
    key, title = url or word(citation, "file_id", "document_id"), word(citation, "title", "filename")
    # OpenAI tags the links that it cites, and not those that it lists as searched.
    names = key, key.partition("utm_source=")[0].rstrip("?&"), word(citation, "filename")
    if chunks := next(filter(None, map(chat.by_address.get, names)), None):
        likeness = partial(fuzz.token_set_ratio, passage, processor=utils.default_process)
        return max(chunks, key=lambda at: likeness(chat.items[at]["text"])) if chunks[1:] else chunks[0]
    if not key:
        return title
    if ("web" if url else "files") in chat.by_kind:  # What was retrieved is listed, and this is not there.
        return key
    return chat.add_document("", title=title, url=url, key=key, unread="its text is not in the transcript")

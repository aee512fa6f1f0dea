"""The citations that a provider attaches to a reply, outside its text."""

from bisect import bisect_left
from typing import Any

from rapidfuzz import fuzz, utils

from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.log import UNREAD, Item, Log
from groundcritic.text.sentences import sentences


def read_citations(log: Log, holder: Any, text: str) -> None:
    """Record what a message or text block cites, and for which words of its `text`."""
    citations = [*many(get(holder, "citations")), *many(get(holder, "annotations"))]
    citations = [get(one, "url_citation") or one for one in citations if word(one, "type") != "file_path"]
    for citation, passage in zip(citations, _passages(citations, text), strict=True):
        inner = get(citation, "file_citation") or citation
        for source in many(get(inner, "sources")) or [inner]:
            if cited := _cited(log, source, passage or text):
                log.turn.cites.append(cited)
                _keep_excerpts(cited, source)
                if isinstance(cited, dict) and passage:
                    log.turn.passages.append((cited, passage))


def _place(citation: Any, text: str) -> tuple[int, int] | None:
    """Where the cited words end, and where the marker after them does."""
    anchor = get(citation, "anchor") or citation
    start, end = get(anchor, "start_index", "start", "index"), get(anchor, "end_index", "end", "index")
    if not isinstance(start, int) or not isinstance(end, int) or not 0 <= start <= end or not end:
        return None
    is_marker = text[start:end].lstrip().startswith(("[", "([", "(http", "http", "【", "\ue200"))
    return (start if is_marker else end), end


def _passages(citations: list[Any], text: str) -> list[str]:
    """Anthropic cuts a block for each passage. OpenAI gives a place, which covers all since the last one."""
    passages = [text.strip() if get(one, "cited_text") else "" for one in citations]
    places = sorted((place, n) for n, one in enumerate(citations) if (place := _place(one, text)))
    spans = sentences(text) if places else []
    starts, passage, done, last = [start for start, _ in spans], "", 0, 0
    for (at, end), number in places if spans else ():
        reach = spans[max(bisect_left(starts, at) - 1, 0)][1]
        if reach > done and text[last:at].strip(" ,;"):  # Otherwise it stands beside the last one.
            passage, done = text[done:reach].strip(), reach
        passages[number], last = passage, end
    return passages


def _cited(log: Log, citation: Any, passage: str) -> Item | str:
    for series in ("document", "search_result"):
        index = get(citation, f"{series}_index")
        if isinstance(index, int):
            items = log.series.get(series, [])
            return items[index] if 0 <= index < len(items) else f"{series}_index {index}"
    url = citation if isinstance(citation, str) else word(citation, "url")
    key, title = url or word(citation, "file_id", "document_id"), word(citation, "title", "filename")
    # OpenAI tags the links that it cites, and not those that it lists as searched.
    names = key, key.partition("utm_source=")[0].rstrip("?&"), word(citation, "filename")
    if chunks := next(filter(None, map(log.sources.get, names)), None):
        if len(chunks) == 1:
            return chunks[0]
        return max(
            chunks,
            key=lambda one: fuzz.token_set_ratio(passage, one["text"], processor=utils.default_process),
        )
    if not key:
        return title
    if ("web" if url else "files") in log.series:  # What was retrieved is listed, and this is not there.
        return key
    return log.document("", title=title, url=url, key=key, unread="its text is not in the transcript")


def _keep_excerpts(cited: Item | str, citation: Any) -> None:
    """The provider copies these from the source, so they are all there is of a page or a PDF."""
    if isinstance(cited, dict) and UNREAD in cited.get("metadata", {}):
        for excerpt in many(get(citation, "cited_text", "excerpts")):
            if str(excerpt) not in cited["text"]:
                cited["text"] = f"{cited['text']}\n\n{excerpt}".lstrip()

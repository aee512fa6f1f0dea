"""Citation markers resolved against the evidence: by id, title or URL first, then by position."""

import re
from dataclasses import dataclass
from functools import cached_property

from groundcritic.evidence.sources import Source
from groundcritic.text.citations import Marker, labels, markers, without_noun
from groundcritic.text.patterns import lazy_re
from groundcritic.types.model import Span

_NUMBER = lazy_re(r"\d{1,4}")
_PAIR = lazy_re(r"(\d{1,4}):(\d{1,4})")
_TURN = lazy_re(r"turn\d+[a-z]+(\d{1,4})")
_ID_LIKE = lazy_re(r"\d{1,3}(?::\d{1,3})?|[^\W\d_](?:[^\W\d]|-){0,30} ?[#:]?\d{1,5}\w?|[\w/-]+\.[a-z]{2,4}")
_WORD_ID = lazy_re(r"(?!(?:sic|redacted|link|name|date|image|optional)$)[a-z][a-z_-]{2,40}")
_ENDS_SENTENCE = lazy_re(r"\s*+(?:[.,;!?]|$|\n|\[)")
_DEFINITION = lazy_re(r"^[ \t]*\[\^?([^\[\]\s]+)\]:[ \t]*(\S.*)$", re.MULTILINE)
_LINK_WORDS = lazy_re(r"\d{1,3}|(?:source|ref|reference|doc|link)\s?\d{0,3}", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Cite:
    """One id named by a citation marker."""

    span: Span
    """The whole marker, in the draft's string (not relative to a claim)."""
    label: str
    source: Source | None
    """None where the label names nothing in the evidence."""
    pointer: str | None = None


class CiteReader:
    def __init__(self, sources: list[Source]) -> None:
        self._all = sources
        self._visible = [source for source in sources if source.is_shown]
        self._names: dict[str, Source] = {}
        for source in sources:
            for name in filter(None, (source.item.title, source.item.url, source.tool, source.id)):
                self._names[_key(name)] = source
        self._ids = {source.id: source for source in sources}
        self._numbered = any(_NUMBER.fullmatch(source.id) for source in sources)

    def find(self, label: str, *, zero_based: bool = False) -> Source | None:
        """The source that one label names."""
        bare = without_noun(label)
        if not (zero_based and _NUMBER.fullmatch(label)) or "0" in self._ids:
            for name in (label, bare, label.partition("#")[0], re.split(r"[:,]", bare)[0]):
                source = self._ids.get(name) or self._names.get(_key(name))
                if source and not (_PAIR.fullmatch(label) and name != label):
                    return source
        if pair := _PAIR.fullmatch(bare):
            # In the Assistants API's "4:0" the first part is a message, and the second counts from 0.
            return self._at(int(pair[2])) or self._ids.get(pair[1]) or self._at(int(pair[1]) - 1)
        if turn := _TURN.fullmatch(bare):
            return self._at(int(turn[1]))
        if _NUMBER.fullmatch(bare) and (zero_based or not self._numbered or int(bare) <= len(self._visible)):
            return self._at(int(bare) - (not zero_based))
        return None

    def _at(self, position: int) -> Source | None:
        return self._visible[position] if 0 <= position < len(self._visible) else None

    def read(self, text: str, pointer: str | None) -> tuple[list[Cite], list[Span]]:
        """The cites in a text, and the spans of it that are markers and not prose."""
        cites: list[Cite] = []
        spans: list[Span] = []
        notes = {match[1]: match[2].strip() for match in _DEFINITION.finditer(text)} if "]:" in text else {}
        for marker in markers(text):
            named = self._resolve(marker, notes)
            if named is None or (marker.style == "bare" and not self._is_cite(marker, named, text)):
                continue
            cites += [Cite(marker.span, label, source, pointer) for label, source in named]
            if marker.style != "link" or self.find(marker.content) or _LINK_WORDS.fullmatch(marker.content):
                spans.append(marker.span)
        return cites, spans

    def _resolve(self, marker: Marker, notes: dict[str, str]) -> list[tuple[str, Source | None]] | None:
        """None where the marker is ordinary text."""
        content = marker.content
        if marker.style == "link":
            source = self._names.get(_key(marker.target)) or self._ids.get(content)
            if source or _NUMBER.fullmatch(content):
                return [(content, source or self.find(content))]
            return None
        if marker.style == "round":  # "(s1)" is a cite; "(2)" and "(weather)" are ordinary prose.
            parts = labels(content)
            if parts and all(
                part in self._ids and not part.isalpha() and not part.isdigit() for part in parts
            ):
                return [(part, self._ids[part]) for part in parts]
            return None
        if content in notes and (source := self._defined(notes[content])):
            return [(content, source)]
        if source := self._ids.get(content) if marker.style != "zero-based" else None:
            return [(content, source)]
        if not content[:1].isdigit() and (source := self._names.get(_key(content))):
            return [(content, source)]
        opening = content.split()
        if (
            marker.style == "named"
            and len(opening) > 5
            and len(labels(content)) == 1
            and self.find(" ".join(opening[:2]))
        ):
            return None  # "(Source: passage 3 describes it at length)" is a remark.
        named = [(part, self.find(part, zero_based=marker.style == "zero-based")) for part in labels(content)]
        if marker.style == "named" and named and named[0][1]:  # "(Source: guide.pdf, page 4)"
            return [
                pair for pair in named if not re.match(r"(?i)(?:pp?\.|pages?|section|lines?)\s?\d", pair[0])
            ]
        return named

    def _defined(self, definition: str) -> Source | None:
        names = [definition, *re.findall(r"https?://[^\s<>()]+|[^\s\[\]()<>,]+", definition)]
        found = (self._names.get(_key(name)) for name in names if not name.isdigit())
        return next(filter(None, found), None)

    def _is_cite(self, marker: Marker, named: list[tuple[str, Source | None]], text: str) -> bool:
        """Brackets hold other things too: "[sic]", a list of values, a tag copied from a log."""
        if named and all(source for _, source in named):
            return True
        if not named or text[slice(*marker.span)].replace(" ", "") in self._brackets:
            return False
        if len(named) > 1 and any(label == "0" and source is None for label, source in named):
            return False  # Sources count from one, so this is an interval or a list of numbers.
        if all(source or _ID_LIKE.fullmatch(label) for label, source in named):
            return True
        return bool(_WORD_ID.fullmatch(marker.content) and _ENDS_SENTENCE.match(text, marker.span[1]))

    @cached_property
    def _brackets(self) -> set[str]:
        """Bracketed text in the evidence itself, less the lone numbers that are its own footnotes."""
        found: set[str] = set()
        for source in self._all:
            found.update(re.findall(r"\[[^\[\]\n]{1,300}\]", source.text))
        return {item.replace(" ", "") for item in found if not item[1:-1].isdigit()}


def _key(name: str) -> str:
    return name.strip(" \"'“”<>.").removesuffix("/").casefold()

"""Citation markers, in the styles that models and frameworks write. This module knows no evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import regex

from groundcritic.text.markup import CODE_SPAN
from groundcritic.text.patterns import lazy
from groundcritic.types.model import Span

_NOUN = r"(?:(?:source|doc|document|passage|citation|ref|reference|snippet|chunk)s?|src|cite|context|id)"
_MARKER = lazy(
    rf"""
      \ue200(?:file)?cite\ue202(?P<turn>[^\ue200\ue201]{{1,500}})\ue201
    | :?contentReference\[oaicite:(?P<zero>\d{{1,6}})\](?:\{{index=\d+\}})?
    | <(?:\w+:)?cite\ index="(?P<tag>[\d,:\ -]{{1,100}})">
    | (?P<closer></(?:\w+:)?cite>)
    | \[\[(?:citation:\s*)(?P<named>[^\[\]\n]{{1,300}})\]\]
    | 【(?P<named>[^【】†\n]{{1,300}})†[^【】\n]{{0,300}}】
    | \[(?P<link>[^\[\]\n]{{1,300}}|\[\d{{1,3}}\])\]\((?P<target>[^\s()]{{1,2000}}+(?:\([^\s()]*+\))?)\)
    | \[\^(?P<note>[^\[\]\s]{{1,100}}?)\^?\]
    | \[{_NOUN}\s*:\s*(?P<named>[^\[\]\n]{{1,300}})\]
    | \((?:sources?|src|docs?|documents?|citations?)\s*:\s*(?P<named>[^()\n]{{1,300}})\)
    | \((?:(?:see|from|per|in|as\ \w+\ in|according\ to)\ )?
        (?P<named>(?:sources?|docs?|documents?|passages?|snippets?)\ ?\#?\d{{1,3}}
        (?:(?:,|\ and|\ &|,\ and|\ ?[-–])\ ?(?:{_NOUN}\ ?)?\d{{1,3}}){{0,20}})\)
    | \[\[(?P<bare>[^\[\]\n]{{1,300}})\]\] | [\[【［](?P<bare>[^\[\]【】［］\n]{{1,300}})[\]】］]
    | \((?P<round>[^()\[\]\n]{{1,100}})\)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_MAY_HOLD_MARKER = lazy(r"[\[(<【［\ue200]")
_SEPARATOR = lazy(r"\s*+(?:[,;，、&]\s*+(?:and\s)?|\sand\s)\s*+|\sand\s")
_RANGE = lazy(r"(\D{0,12}?)(\d{1,3})\s?[-–—]\s?(?:\1)?(\d{1,3})")
_LEADING_NOUN = lazy(rf"^{_NOUN}\s*[:#_-]?\s*#?", regex.IGNORECASE)
_INDEXED = lazy(r"(?r)[A-Za-z_][\w.]{0,60}(?:\(\))?$")
_CODE_NAME = lazy(
    r"\w|.*(?:[_.(]|\p{Ll}\p{Lu}).*|rows?|cols?|arr|args|argv|items|list|array|parts|nums|choices|matrix"
    r"|df|obj"
)
_CODE_AFTER = lazy(r"\.[a-z_]|\s?[=+*]|\(|\[['\"]")
_LONGEST_RANGE = 200

Style = Literal["named", "zero-based", "note", "bare", "link", "round"]
"""`named`, `zero-based` and `note` are always cites. The others are cites only if they name evidence,
except that `bare` is also one where it looks like an id."""


@dataclass(frozen=True, slots=True)
class Marker:
    span: Span
    style: Style
    content: str
    """What stands inside, without a word such as "Source:". Empty for a closing tag."""
    target: str = ""
    """A link's URL."""


def markers(text: str) -> Iterator[Marker]:
    """Everything outside code spans that may be a cite, in order."""
    if not _MAY_HOLD_MARKER.search(text):
        return
    code = {i for match in CODE_SPAN.finditer(text) for i in range(*match.span())}
    for match in _MARKER.finditer(text):
        span = match.span()
        if span[0] in code or (match["bare"] and _is_index(text, span, match["bare"])):
            continue
        if match["turn"]:
            parts = [part for part in match["turn"].split("\ue202") if not regex.match(r"L\d", part)]
            yield Marker(span, "zero-based", ",".join(parts))
        elif match["zero"] or match["closer"]:
            yield Marker(span, "zero-based", match["zero"] or "")
        elif match["tag"]:
            documents = (part.strip().partition("-")[0] for part in match["tag"].split(","))
            yield Marker(span, "zero-based", ",".join(dict.fromkeys(documents)))
        elif match["link"]:
            yield Marker(span, "link", match["link"].strip("[]^ "), match["target"])
        else:
            styles: tuple[Style, ...] = ("named", "note", "bare", "round")
            style = next(name for name in styles if match[name])
            yield Marker(span, style, match[style].strip())


def _is_index(text: str, span: Span, content: str) -> bool:
    """`rows[0]` and `x = [1]` are code; "in Paris[1]" is a cite."""
    before = text[max(0, span[0] - 64) : span[0]]
    if before.rstrip().endswith("="):
        return True
    if before.endswith("]"):
        before = regex.sub(r"(?:\[[^\[\]]*\])+$", "", before)
    name = _INDEXED.search(before)
    if not name or name[0].endswith(".") or before[: name.start()][-1:].isalnum():
        return False
    if not regex.fullmatch(r"\p{L}{0,12}[-_ ]?[1-9]\d*(?:[,–-] ?\w+)*", content):
        return True
    return bool(_CODE_NAME.fullmatch(name[0]) or _CODE_AFTER.match(text, span[1]))


def labels(content: str) -> list[str]:
    """The ids in a marker: "1, 3-5" gives 1, 3, 4 and 5."""
    found = []
    for part in filter(None, map(str.strip, _SEPARATOR.split(content))):
        run = _RANGE.fullmatch(part)
        if run and 0 < int(run[3]) - int(run[2]) <= _LONGEST_RANGE:
            found += [f"{run[1]}{number}" for number in range(int(run[2]), int(run[3]) + 1)]
        else:
            found.append(part)
    return found


def without_noun(label: str) -> str:
    """ "doc1", "Source 1" and "passage #1" all give "1"."""
    return _LEADING_NOUN.sub("", label) or label

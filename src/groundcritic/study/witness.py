"""A witness is a stored text. This is the one place that knows its header, title and damaged passages."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from groundcritic.readers.text import located, read_text
from groundcritic.study.formats import Texts, design_path
from groundcritic.text.folding import on_boundary
from groundcritic.text.quotes import Match, Near, QuoteFinder
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError
from groundcritic.types.model import Model, Span

Scope = Literal["file", "body", "prose"]

_MARKER = re.compile(r"(?<![^\r\n])[ \t]*+=== TEXT BEGINS ===[ \t]*(?:\r\n?|\n|\Z)")
_FIRST_LINE = re.compile(r"\s*+[^\r\n]*")
_LINE_END = re.compile(r"\r\n?|\n")
_CONTEXT = 40  # Characters shown on each side of a passage.


class WitnessSpec(Model):
    """A text, given by its file or in place."""

    path: str | None = Field(default=None, description="The file, relative to the design.")
    text: str | None = Field(default=None, description="The text itself, in place of `path`.")
    known_corrupt: Texts = Field(default_factory=list, description="Passages that this copy has wrong.")

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.path is None) == (self.text is None):
            raise ValueError("give either `path` or `text`")
        return self


def from_path(value: Any) -> Any:
    return {"path": str(value)} if isinstance(value, str | Path) else value


WitnessOrPath = Annotated[WitnessSpec, BeforeValidator(from_path, json_schema_input_type=WitnessSpec | str)]


class Passage(Model):
    """Words of a witness. `span` is into the whole file; `line` and `column` count from 1."""

    span: Span
    line: int
    column: int
    before: str
    text: str
    after: str


class Witness:
    """A loaded text. Every span that it gives or takes is into `text`, the whole file."""

    def __init__(self, name: str, text: str, known_corrupt: Iterable[str] = ()) -> None:
        if len(text) > limits.MAX_EVIDENCE_CHARS:
            raise LimitError(f"has more than {limits.MAX_EVIDENCE_CHARS:,} characters")
        self.name = name
        self.text = text
        marker = _MARKER.search(text) if "=== TEXT BEGINS ===" in text else None
        self.has_header = marker is not None
        body = marker.end() if marker else 0
        title = _FIRST_LINE.match(text, body)
        if title is None or not title[0].strip():
            raise InputError("has no text")
        self.starts: dict[Scope, int] = {"file": 0, "body": body, "prose": title.end()}
        self._finders: dict[tuple[int, bool, bool], QuoteFinder] = {}
        self.corrupt = sorted(span for passage in known_corrupt for span in self._corrupt_spans(passage))

    @property
    def body(self) -> str:
        """The text without its provenance header."""
        return self.text[self.starts["body"] :]

    def finder(
        self, scope: Scope = "body", *, ignore_case: bool = False, typography: bool = False
    ) -> QuoteFinder:
        """The matcher for a scope. Its offsets count from `starts[scope]`."""
        key = self.starts[scope], ignore_case, typography
        if key not in self._finders:
            text = self.text[self.starts[scope] :]
            self._finders[key] = QuoteFinder(text, ignore_case=ignore_case, typography=typography)
        return self._finders[key]

    def in_file(self, span: Span, scope: Scope = "body") -> Span:
        return span[0] + self.starts[scope], span[1] + self.starts[scope]

    def find(
        self, quote: str | list[str], *, max_gap: int | None = None, limit: int | None = None, **options: bool
    ) -> list[Match]:
        """The matches of a quotation in the body. `options` are those of `finder`."""
        matches = self.finder("body", **options).find_all(quote, max_gap=max_gap, limit=limit)
        if not self.has_header:
            return matches
        return [Match(tuple(map(self.in_file, match.parts))) for match in matches]

    def nearest(self, quote: str | list[str], **options: bool) -> Near | None:
        near = self.finder("body", **options).nearest(quote)
        return near and Near(self.in_file(near.span), near.text, near.similarity)

    def is_corrupt(self, span: Span) -> bool:
        """Whether a span touches a passage that is listed as corrupt."""
        return any(start < span[1] and span[0] < end for start, end in self.corrupt)

    def passage(self, span: Span, context: int = _CONTEXT) -> Passage:
        """A span with its line, its column and the words around it."""
        start, end = span
        line = bisect_right(self._line_starts, start)
        body = self.starts["body"]
        low = max(start - context, body if start >= body else 0)
        high = min(end + context, len(self.text))
        before, after = _unwrapped(self.text[low:start]), _unwrapped(self.text[end:high])
        if not on_boundary(self.text, low):
            before = before.split(" ", 1)[-1]
        if not on_boundary(self.text, high):
            after = after.rsplit(" ", 1)[0]
        return Passage(
            span=span,
            line=line,
            column=start - self._line_starts[line - 1] + 1,
            before=before.lstrip(),
            text=_unwrapped(self.text[start:end]),
            after=after.rstrip(),
        )

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def _corrupt_spans(self, passage: str) -> list[Span]:
        # A mistyped entry would match nothing, and claims on the damaged passage would then pass.
        if not (matches := self.find(passage)):
            raise InputError(f"known_corrupt: {passage!r} is not in the text; give it as this copy has it")
        return [match.span for match in matches]


def _unwrapped(text: str) -> str:
    """Each run of white space as one space, at the ends too."""
    return " ".join(f".{text}.".split())[1:-1]


def load_witness(name: str, spec: WitnessSpec, folder: Path | None) -> Witness:
    """Reads a witness. Paths are relative to `folder`; with no folder, no file may be read."""
    if spec.path is None:
        text, place = spec.text or "", f"witness {name!r}"
    elif folder is None:
        raise InputError(f"witness {name!r}: `path` is not allowed here; give the text itself as `text`")
    else:
        path = design_path(folder, spec.path)
        text, place = read_text(path), str(path)
    with located(place):
        return Witness(name, text, spec.known_corrupt)


def load_witnesses(specs: Mapping[str, WitnessSpec], folder: Path | None) -> dict[str, Witness]:
    return {name: load_witness(name, spec, folder) for name, spec in specs.items()}


def witness_files(specs: Iterable[WitnessSpec], folder: Path) -> list[Path]:
    return [design_path(folder, spec.path) for spec in specs if spec.path is not None]


def specs_for(paths: Iterable[Path]) -> dict[str, WitnessSpec]:
    """Witnesses for files that no design names: each is called by its file name, if that tells them apart."""
    files = list(paths)
    names = [path.name for path in files]
    if len(set(names)) < len(names):
        names = [str(path) for path in files]
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return {name: WitnessSpec(path=str(path)) for name, path in zip(names, files, strict=True)}

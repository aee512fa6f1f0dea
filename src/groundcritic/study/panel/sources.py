"""What judges read: a witness, or a case's evidence written out as one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from groundcritic.evidence.sources import read_sources
from groundcritic.readers.cases import read_rows
from groundcritic.readers.text import located
from groundcritic.study.witness import Witness
from groundcritic.text.language import language
from groundcritic.text.pointers import leaves
from groundcritic.text.sentences import sentences
from groundcritic.text.words import stems_of, words
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.keys import masked

_LANGUAGE_SAMPLE = 4000  # Characters.


def language_of(text: str) -> str:
    sample = text[:_LANGUAGE_SAMPLE]
    return language(sample, words(sample))


def primary_language(tag: str) -> str:
    """`en` for `en-GB`: a region must not let a text slip past its language's screen."""
    return tag.strip().lower().replace("_", "-").partition("-")[0]


@dataclass(frozen=True)
class Source:
    witness: Witness
    stated_language: str | None = None
    domain: str | None = None
    case: Case | None = None
    """Set where the text was written from a case, whose own evidence the critic gets."""

    @cached_property
    def text(self) -> str:
        return self.witness.body.replace("\r\n", "\n").strip()

    @cached_property
    def language(self) -> str:
        return primary_language(self.stated_language or language_of(self.text))

    @cached_property
    def stemmed_sentences(self) -> list[tuple[frozenset[str], str]]:
        return [(stems_of(self.text[start:end]), self.text[start:end]) for start, end in sentences(self.text)]


def visible_evidence(case: Case) -> dict[str, Any]:
    """The text or the fields of each item that is not private, by its id."""
    shown = {}
    for item in (item for item in case.evidence if not item.private):
        fields = item.model_dump(mode="json", exclude={"id", "private", "metadata"}, exclude_defaults=True)
        shown[item.id] = masked(fields.popitem()[1] if fields.keys() in ({"text"}, {"json"}) else fields)
    return shown


def _lines(case: Case) -> Iterator[str]:
    for source in read_sources(case.evidence):
        if source.item.private or source.replaced or source.failure:
            continue
        if source.data is None:
            yield source.text or ""
            continue
        asked = [] if source.args is None else leaves(source.args, "/arguments")
        for leaf in (*asked, *leaves(source.data)):
            value = leaf.value if isinstance(leaf.value, str) else json.dumps(leaf.value)
            yield f"{source.id}{leaf.pointer}: {value}"


def case_text(case: Case) -> str:
    return "\n\n".join(_lines(case))


def case_source(name: str, case: Case) -> Source:
    """Raises `InputError` if the case has no evidence that a user could see."""
    return Source(Witness(name, case_text(case)), case=case)


def read_case_sources(path: Path) -> dict[str, Source]:
    """By each case's id, or by its position from 1."""
    sources: dict[str, Source] = {}
    for number, row in enumerate(read_rows(path), 1):
        with located(row.place):
            case = row.case()
            name = case.id or str(number)
            if name in sources:
                raise InputError(f"a second case has the id {name!r}; give each its own")
            sources[name] = case_source(name, case)
    return sources

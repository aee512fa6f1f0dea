"""Verifying a study: its files are those that were frozen, and its result follows from them."""

import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from groundcritic.readers.documents import parse_json
from groundcritic.readers.text import located, name_of, read_text
from groundcritic.study.formats import File
from groundcritic.study.records import changes, hash_files, read_record, result_path
from groundcritic.study.tools import kind_of, tool_for
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

_ABSENT: Any = object()
ADDED_LATER = {"AuditResult.dependants", "PairResult.controlled", "Routed.quote"}
"""Fields that the first release did not store, compared only where a result has them. List each new one."""
WORDING = {
    *("AuditResult.halt_reasons", "ClaimResult.message"),
    *("PairResult.summary", "PairResult.note", "Gate.message", "Gate.probe"),
    *("PanelResult.reason", "PanelResult.faults", "PanelResult.notes", "JudgeResult.notes"),
    *("Flag.detail", "Routed.detail", "ComparisonResult.note", "Judgement.problem"),
}
"""Explanations and advice, which any release may word anew. Other fields hold what they explain."""


class Verification(Model):
    """`ok` is true if there are no `problems`."""

    ok: bool
    files: list[str]
    """The frozen files that were hashed again."""
    result: str | None = None
    """The result that was recomputed; None if there was none yet, or the files had changed."""
    values: int = 0
    """How many values of that result were compared."""
    problems: list[str]
    reworded: list[str] = Field(default_factory=list)
    """Explanations that are not as this release words them. They are not vouched for, and do not fail."""

    def __bool__(self) -> bool:
        return self.ok


class _Value(NamedTuple):
    pointer: str
    stored: Any
    fresh: Any
    wording: bool = False


def verify(design: File, result: File | Model | None = None) -> Verification:
    """Check a frozen study's files, and recompute every value of its result without calling a model.

    `result` is a stored result or one just returned; left out, it is the one kept beside the design.
    """
    path = Path(design)
    if (record := read_record(path)) is None:
        kind_of(path)  # A missing or unreadable design is the more useful message.
        raise InputError(f"{path} is not frozen; run `groundcritic study freeze {path}` first")
    files = list(record.hashes)
    # The design itself is hashed even if the record lacks it: a.yaml and a.json share one record.
    present = [file for file in (path, *(path.parent / name for name in files)) if file.exists()]
    if changed := changes(record.hashes, hash_files(present, path.parent)):
        return Verification(ok=False, files=files, problems=[f"{c} since the freeze" for c in changed])
    if result is None and not result_path(path).exists():
        return Verification(ok=True, files=files, problems=[])
    name, stored = _stored(result_path(path) if result is None else result)
    claims_alone = isinstance(stored, list)  # What `audit --format json` prints.
    if claims_alone:
        stored = {"claims": stored}
    try:
        with located(name):
            fresh = tool_for(record.kind).recompute(path, stored)
    except InputError as error:
        return Verification(ok=False, files=files, result=name, problems=[str(error)])
    expected = {"claims": fresh.claims} if claims_alone and record.kind == "audit" else fresh
    values = list(_values("", stored, expected))
    differing = [value for value in values if not _same(value.stored, value.fresh)]
    problems = [
        f"{name}: {pointer} is {_shown(was)}, but the inputs give {_shown(now)}"
        for pointer, was, now, wording in differing
        if not wording
    ]
    return Verification(
        ok=not problems,
        files=files,
        result=name,
        values=sum(not value.wording for value in values),
        problems=problems,
        reworded=[value.pointer for value in differing if value.wording],
    )


def _stored(result: File | Model) -> tuple[str, Any]:
    if isinstance(result, Model):
        return "the result", result.model_dump(mode="json")
    text = read_text(result)
    with located(name_of(result)):
        lines = [line for line in text.split("\n") if line.strip()]
        one_a_line = lines and all(line[0] == "{" and line.rstrip()[-1] == "}" for line in lines)
        objects = list(map(parse_json, lines if one_a_line else [text]))
        if not isinstance(objects[0], dict):
            raise InputError("is not the result of a study")
    whole = len(objects) == 1 and "raw_count" not in objects[0]  # Only a claim's result has that key.
    return name_of(result), objects[0] if whole else objects


def _values(pointer: str, stored: Any, fresh: Any) -> Iterator[_Value]:
    """Both sides of every value that either side has, less the fields that are newer than the stored one."""
    if isinstance(stored, Mapping) and isinstance(fresh, Model | Mapping):
        fields = dict(fresh)
        for key in {**fields, **stored}:
            place, was = f"{pointer}/{key}", stored.get(key, _ABSENT)
            name = f"{type(fresh).__name__}.{key}"
            if isinstance(fresh, Model) and name in WORDING:
                yield _Value(place, was, fresh.model_dump(mode="json", include={key})[key], wording=True)
            elif key in stored or name not in ADDED_LATER:
                yield from _values(place, was, fields.get(key, _ABSENT))
    elif isinstance(stored, list) and isinstance(fresh, list | tuple) and len(stored) == len(fresh):
        for index, (was, now) in enumerate(zip(stored, fresh, strict=True)):
            yield from _values(f"{pointer}/{index}", was, now)
    else:
        yield _Value(pointer, stored, fresh)


def _same(stored: Any, fresh: Any) -> bool:
    if isinstance(stored, bool) != isinstance(fresh, bool):
        return False
    # The last digits of a float may differ between one machine's mathematics library and another's.
    if isinstance(stored, float) and isinstance(fresh, float):
        return math.isclose(stored, fresh, rel_tol=1e-12)
    return bool(stored == fresh)


def _shown(value: Any) -> str:
    if value is _ABSENT:
        return "nothing"
    if isinstance(value, Model):
        return _shown(dict(value))
    if isinstance(value, list | tuple | dict):
        return f"{len(value)} item{'s' * (len(value) != 1)}"
    return json.dumps(value, ensure_ascii=False)

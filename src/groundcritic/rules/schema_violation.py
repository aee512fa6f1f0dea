"""The rule `schema-violation`."""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from functools import reduce
from typing import TYPE_CHECKING, Any

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.fields import field_finding, field_name, shown
from groundcritic.rules.rule import Result, Rule
from groundcritic.text.pointers import child, leaves, resolve
from groundcritic.types.report import Finding, NotChecked

if TYPE_CHECKING:
    from jsonschema_rs import ValidationError


Diagnosis = tuple[str, str, str]
"""A pointer, what is wrong there, and what to do."""

_SIZES = {"Items": "item", "Length": "character", "Properties": "key"}
_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
}
_TYPES = {"null": "null", "integer": "an integer", "object": "an object", "array": "a list"}
_FORMATS = {
    "date": "2026-05-04",
    "time": "10:00:00Z",
    "date-time": "2026-05-04T10:00:00Z",
    "duration": "P3D",
    "email": "desk@example.com",
    "uri": "https://example.com/page",
}


def check(case: MatchedCase) -> Iterator[Result]:
    schema, value, recovery = case.checklist.json_schema, case.value, case.recovery
    if case.case.truncated or (recovery and (recovery.truncated or recovery.error)):
        return  # What the schema misses in a cut-off value is missing because of the cut.
    import jsonschema_rs

    try:
        validator = jsonschema_rs.validator_for(schema, validate_formats=True, offline=True)
    except (ValueError, TypeError, jsonschema_rs.ReferencingError) as error:
        place = _pointer(getattr(error, "instance_path", []))
        reason = f"The schema cannot be used{f' at {place}' if place else ''}: {str(error).splitlines()[0]}."
        remedy = "Correct it. A remote $ref is never fetched, so copy what it names into $defs."
        yield NotChecked(check="schema", reason=reason, remedy=remedy)
        return
    # The validator would take NaN for null, and raises on half of a surrogate pair.
    diagnoses = [
        (pointer, "is not a value that JSON can hold", "write it anew")
        for pointer, _, leaf in leaves(value)
        if not _is_json([pointer, leaf])
    ]
    for fault in () if diagnoses else validator.iter_errors(value):
        if fault.kind.name in ("backtrackLimitExceeded", "regexEngineFailure", "pattern") and (
            "pattern" not in fault.kind.as_dict()
        ):
            reason = f"A pattern of the schema takes too long on {field_name(_pointer(fault.instance_path))}."
            yield NotChecked(check="schema", reason=reason, remedy="Simplify the pattern.")
        else:
            diagnoses += _diagnose(fault, value)
    yield from (_finding(value, *diagnosis) for diagnosis in dict.fromkeys(diagnoses))


def _is_json(value: Any) -> bool:
    try:
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        return False
    return True


def _pointer(path: list[str | int]) -> str:
    return reduce(child, path, "")


def _finding(document: Any, pointer: str, problem: str, fix: str) -> Finding:
    name = field_name(pointer)
    advice = f"In {name}, {fix}." if pointer else f"{fix[0].upper()}{fix[1:]}."
    return field_finding("schema-violation", document, pointer, f"{name} {problem}; {fix}.", advice)


def _diagnose(error: "ValidationError", document: Any) -> Iterator[Diagnosis]:
    kind, details, pointer = error.kind.name, error.kind.as_dict(), _pointer(error.instance_path)
    value = resolve(document, pointer)
    if kind in ("additionalProperties", "unevaluatedProperties"):
        yield from ((child(pointer, key), "is not allowed", "remove it") for key in details["unexpected"])
    elif (
        kind == "falseSchema"
        and error.schema_path[-1:] == ["additionalProperties"]
        and isinstance(value, dict)
    ):
        yield from ((child(pointer, key), "is not allowed", "remove it") for key in value)
    elif "context" in details and all(details["context"]):
        yield from _nearest_branch(error, document)
    else:
        yield pointer, *_explain(kind, details, value, error.message)


def _nearest_branch(error: "ValidationError", document: Any) -> Iterator[Diagnosis]:
    """Of the alternatives in anyOf or oneOf, what is wrong with the one that the value was meant to be."""
    branches: list[list[ValidationError]] = error.kind.as_dict()["context"]

    def wrong_types(branch: "list[ValidationError]") -> list[str]:
        here = [one for one in branch if one.kind.name == "type" and one.instance_path == error.instance_path]
        return [name for one in here for name in one.kind.as_dict()["types"]]

    def distance(branch: "list[ValidationError]") -> tuple[int, int]:
        return sum(one.kind.name in ("const", "constant") for one in branch), len(branch)

    if possible := [branch for branch in branches if not wrong_types(branch)]:
        for inner in min(possible, key=distance):
            yield from _diagnose(inner, document)
    else:
        types = [name for branch in branches for name in wrong_types(branch)]
        yield _pointer(error.instance_path), *_wrong_type(error.instance, types)


def _wrong_type(value: Any, types: list[str]) -> tuple[str, str]:
    wanted = " or ".join(_TYPES.get(name, f"a {name}") for name in dict.fromkeys(types))
    actual = f"the string {shown(value)}" if isinstance(value, str) else shown(value)
    return f"is {actual} and must be {wanted}", f"give {wanted}"


def _explain(kind: str, details: dict[str, Any], value: Any, message: str) -> tuple[str, str]:
    limit = details.get("limit", 0)
    if kind == "type":
        return _wrong_type(value, details["types"])
    if kind == "required":
        key = details["property"]
        close = get_close_matches(key, list(value), n=1, cutoff=0.8)
        return f"lacks the required key {key}", f"add it, or rename {close[0]}" if close else f"add {key}"
    if kind[3:] in _SIZES or kind == "additionalItems":
        size = len(value)
        has = f"has {size} {_SIZES.get(kind[3:], 'item')}{'' if size == 1 else 's'}"
        gap = "one" if abs(limit - size) == 1 else abs(limit - size)
        if size < limit:
            return f"{has} and needs at least {limit}", f"add {gap} more"
        return f"{has} and may have at most {limit}", f"remove {gap}"
    if kind in _BOUNDS:
        return f"is {shown(value)} and must be {_BOUNDS[kind]} {limit}", "give a value in that range"
    if kind == "enum":
        return (
            f"is {shown(value)}, which is not allowed",
            f"use one of {', '.join(map(shown, details['options']))}",
        )
    if "expected_value" in details:
        return f"is {shown(value)}, which is not allowed", f"use {shown(details['expected_value'])}"
    if kind == "format":
        form = details["format"]
        fix = f"write it like {_FORMATS[form]}" if form in _FORMATS else f"write a valid {form}"
        return f"is {shown(value)}, which is not a valid {form}", fix
    if kind == "pattern":
        return f"is {shown(value)}, which does not match {details['pattern']}", "rewrite it to match"
    if kind == "uniqueItems":
        return "holds an item twice", "keep one of each"
    if kind == "multipleOf":
        return f"is {shown(value)} and must be a multiple of {details['multiple_of']}", "give such a number"
    if kind == "falseSchema":
        return "is not allowed", "remove it"
    return f"does not meet the schema ({message})", "change it so that it does"


_EXAMPLE = {
    "evidence": [],
    "checklist": {
        "ground": [],
        "schema": {"type": "object", "properties": {"colours": {"type": "array", "minItems": 2}}},
    },
}
RULE = Rule(
    name="schema-violation",
    summary="A structured draft does not meet the checklist's JSON Schema.",
    explanation=(
        "Each error has its pointer and says what to change. Formats such as date-time and email are "
        "checked. A schema that is invalid, or refers to a document outside itself, leaves the case "
        "unchecked: nothing is ever fetched."
    ),
    failing={"draft": '{"colours": ["teal"]}', **_EXAMPLE},
    passing={"draft": '{"colours": ["teal", "sand"]}', **_EXAMPLE},
    family="structure",
    check=check,
    applies=lambda case: case.checklist.json_schema is not None,
)

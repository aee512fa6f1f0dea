"""Asking for JSON: only the failing fields, under their part of the schema."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from groundcritic.loop.candidate import Candidate
from groundcritic.loop.patch import as_text
from groundcritic.loop.privacy import MaskedDraft
from groundcritic.loop.prompts import Prompt, checklist_instructions, prompt, sections
from groundcritic.loop.schema_text import schema_text
from groundcritic.text.json_recovery import recover_json
from groundcritic.text.pointers import child, parts
from groundcritic.types.case import Case

_REF_INTO_ROOT = re.compile(r'"\$(?:dynamicR|r)ef": "#(?!/(?:\$defs|definitions)/)')
_SPARE_ITEMS = 2


def for_draft(case: Case) -> Prompt:
    return _whole("draft", case, prompt(sections(case), checklist_instructions(case)))


def for_repair(candidate: Candidate) -> Prompt:
    case, shown = candidate.case, MaskedDraft.of(candidate)
    keys = _failing_keys(candidate)
    properties = _properties(case.checklist.json_schema)
    if not (asked := {key: field for key, field in properties.items() if key in keys}):
        task = f"Write the corrected answer. {checklist_instructions(case)}"
        return _whole("whole", case, prompt(sections(case, shown), task))
    definitions = {k: v for k, v in case.checklist.json_schema.items() if k in ("$defs", "definitions")}
    schema = {"type": "object", "properties": asked, "required": list(asked), "additionalProperties": False}
    schema = _with_spare_items(schema | definitions, case)
    # A small model that is shown a list with repeats copies it.
    lists = {key: items for key in asked if isinstance(items := candidate.value.get(key), list)}
    repeating = frozenset(key for key, items in lists.items() if _without_repeats(items) != items)
    shown = replace(shown, omit=repeating)
    task = f"Write new values for {', '.join(asked)}. {schema_text(schema)}"
    return Prompt("fields", prompt(sections(case, shown), task), partial(_merged, candidate, keys), schema)


def _properties(schema: Any) -> dict[str, Any]:
    properties = schema.get("properties") if isinstance(schema, dict) else None
    return properties if isinstance(properties, dict) else {}


def _whole(scope: str, case: Case, text: str) -> Prompt:
    schema = case.checklist.json_schema
    sent = _with_spare_items(schema, case) if isinstance(schema, dict) else None
    return Prompt(scope, text, partial(_tidied, schema), sent)


def _failing_keys(candidate: Candidate) -> list[str]:
    """The top-level keys that are wrong or missing. Empty where the fault is in the object as a whole."""
    schema, value = candidate.case.checklist.json_schema, candidate.value
    if candidate.cut_off or not isinstance(value, dict) or _REF_INTO_ROOT.search(as_text(schema)):
        return []
    if not (properties := _properties(schema)):
        return []
    missing = [key for key in schema.get("required", ()) if key not in value]
    placed = [parts(finding.pointer)[0] for finding in candidate.findings if finding.pointer]
    if len(candidate.findings) - len(placed) > len(missing) or any(key not in properties for key in missing):
        return []
    if schema.get("additionalProperties") is not False and any(key not in properties for key in placed):
        return []  # Such a key is allowed, so it needs correcting and not removing.
    return list(dict.fromkeys([*placed, *missing]))


def _has_unique_items(schema: Any) -> bool:
    return isinstance(schema, dict) and schema.get("uniqueItems") is True


def _with_spare_items(schema: dict[str, Any], case: Case) -> dict[str, Any]:
    """Servers enforce a list's length but not that its items differ, so ask for more than are needed.

    Never where the items need evidence: there a spare item would have to be invented.
    """
    if case.checklist.ground != [] or not _properties(schema):
        return schema
    properties = dict(_properties(schema))
    for key, field in properties.items():
        if _has_unique_items(field) and (least := field.get("minItems", 0)) > 1:
            most = min(field.get("maxItems", least + _SPARE_ITEMS), least + _SPARE_ITEMS)
            properties[key] = field | {"minItems": min(least + 1, most), "maxItems": most}
    return schema | {"properties": properties}


def _without_repeats(items: list[Any]) -> list[Any]:
    return list({as_text(item): item for item in items}.values())


def _tidied(schema: Any, reply: str) -> str:
    """The reply's JSON alone. What cannot be read stays as it is, for the critic to say why."""
    found = recover_json(reply)
    if found.error or found.truncated:
        return reply
    if isinstance(value := found.value, dict):
        for key, field in _properties(schema).items():
            if _has_unique_items(field) and isinstance(value.get(key), list):
                # Where too few would be left, the repeats stay, so that the finding names the real fault.
                kept = _without_repeats(value[key])
                value[key] = kept if len(kept) >= field.get("minItems", 0) else value[key]
    return as_text(value)


def _merged(candidate: Candidate, keys: list[str], reply: str) -> str:
    """The old answer with the reply's values for `keys`. Sound fields stay, whatever else the reply holds."""
    found, schema = recover_json(reply), candidate.case.checklist.json_schema
    if found.error or found.truncated:
        return reply
    properties, value = _properties(schema), dict(candidate.value)
    asked = [key for key in keys if key in properties]
    bare = len(asked) == 1 and not (isinstance(found.value, dict) and found.value.keys() & properties.keys())
    given = {asked[0]: found.value} if bare else found.value if isinstance(found.value, dict) else {}
    for key in keys:
        if key not in properties:
            del value[key]
        elif key in given:
            value[key] = _topped_up(candidate, key, given[key], properties[key])
    return _tidied(schema, as_text(value))


def _topped_up(candidate: Candidate, key: str, new: Any, field: Any) -> Any:
    """A model that is told to add one more item often sends only that one. Sound old items fill the gap."""
    old = candidate.value.get(key)
    if not (isinstance(new, list) and isinstance(old, list) and isinstance(field, dict)):
        return new
    if len(_without_repeats(new) if _has_unique_items(field) else new) >= field.get("minItems", 0):
        return new
    faulty = {"/".join((finding.pointer or "").split("/")[:3]) for finding in candidate.findings}
    sound = [item for position, item in enumerate(old) if child(child("", key), position) not in faulty]
    joined = _without_repeats([*sound, *new])
    return joined if len(joined) >= field.get("minItems", 0) else new

"""A schema as a prompt states it. Shown the JSON of a schema, a small model copies it and gives no answer."""

from typing import Any

from groundcritic.loop.patch import as_text

_LABELS = {"type", "title", "$schema"}
_PLAIN = {"string": "text", "boolean": "true or false", "integer": "an integer", "number": "a number"}
_LIST_KEYWORDS = {"items", "minItems", "maxItems", "uniqueItems"}
_DESCRIBED_KEYWORDS = _LABELS | _LIST_KEYWORDS | {"enum", "description", "minLength", "maxLength"}


def schema_text(schema: Any) -> str:
    """The keys in words where the schema is flat, and otherwise the schema itself."""
    known = _LABELS | {"properties", "required", "additionalProperties"}
    if isinstance(schema, dict) and schema.keys() <= known and isinstance(schema.get("properties"), dict):
        kinds = {key: _described(field) for key, field in schema["properties"].items()}
        if kinds and all(kinds.values()):
            keys = ", ".join(f"{as_text(key)} ({kind})" for key, kind in kinds.items())
            return f"Reply with one JSON object, with the keys {keys}."
    return f"Reply with JSON only, to this schema: {as_text(schema)}"


def _described(field: Any) -> str | None:
    if not isinstance(field, dict) or not field.keys() <= _DESCRIBED_KEYWORDS:
        return None
    kind = _PLAIN.get(str(field.get("type")))
    if isinstance(field.get("enum"), list):
        kind = " or ".join(map(as_text, field["enum"]))
    elif field.get("type") == "array" and (item := _described(field.get("items"))):
        size = " to ".join(dict.fromkeys(str(field[k]) for k in ("minItems", "maxItems") if k in field))
        if size and not {"minItems", "maxItems"} <= field.keys():
            size = f"at least {size}" if "minItems" in field else f"up to {size}"
        different = "different" if field.get("uniqueItems") else ""
        kind = " ".join(filter(None, ["a list of", size, different, "items, each", item]))
    elif kind and "maxLength" in field:
        kind += f" of up to {field['maxLength']} characters"
    return f"{kind}: {field['description']}" if kind and "description" in field else kind

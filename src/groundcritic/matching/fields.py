"""Naming the values of a structured draft in findings."""

import json
from collections.abc import Iterable
from typing import Any

from groundcritic.text.pointers import parts, resolve
from groundcritic.types.report import Finding, Place


def field_name(pointer: str) -> str:
    """`/items/0/sku` as `items[0].sku`."""
    steps = (f"[{part}]" if part.isdigit() else f".{part}" for part in parts(pointer))
    return "".join(steps).removeprefix(".") or "The draft"


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, dict | list) and value:
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else f"{text[:77]}…"


def field_finding(
    rule: str, document: Any, pointer: str, message: str, fix: str, evidence: Iterable[Place] = ()
) -> Finding:
    """A finding on the value at `pointer`, or on its absence."""
    try:
        value = resolve(document, pointer)
    except LookupError:
        value = {}
    text = None if isinstance(value, dict | list) else value if isinstance(value, str) else json.dumps(value)
    return Finding(rule=rule, pointer=pointer, text=text, message=message, fix=fix, evidence=list(evidence))

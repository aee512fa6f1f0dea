"""Which tool a design belongs to. Only that one is imported."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType

from groundcritic.readers.documents import read_document
from groundcritic.study.records import Kind
from groundcritic.types.errors import InputError

_PACKAGES = {"audit": "auditing", "pair": "pairing", "panel": "panel"}


def kind_of(design: Path) -> Kind:
    data = read_document(design)
    keys = set(data) if isinstance(data, Mapping) else set()
    if keys & {"judges", "controls"}:
        return "panel"
    if "claims" in keys:
        return "audit"
    if keys & {"texts", "landmarks", "negative_controls"}:
        return "pair"
    raise InputError(
        f"{design}: cannot tell what this designs; an audit has `claims`, a pair has `texts` "
        "and a panel has `judges`"
    )


def tool_for(kind: Kind) -> ModuleType:
    """Each has its `FORMAT`, `design_files(design)`, `lint(design)` and `recompute(design, stored)`."""
    return import_module(f"groundcritic.study.{_PACKAGES[kind]}.run")

"""Changes to a settings file or a checklist that keep the rest of it as it is."""

import io
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from ruamel.yaml import YAML

from groundcritic.readers.documents import read_document
from groundcritic.readers.text import read_text
from groundcritic.settings import PROJECT_FILE, read_checklist, read_settings
from groundcritic.types.errors import InputError


def _replace(path: Path, text: str) -> None:
    target = path.resolve()
    fresh = target.with_name(f".{target.name}.{os.getpid()}")
    try:  # A full disk or a kill must not leave half a pyproject.toml.
        fresh.write_text(text, encoding="utf-8", newline="")
        if target.exists():
            shutil.copymode(target, fresh)
        fresh.replace(target)
    finally:
        fresh.unlink(missing_ok=True)


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    """The file's value, which is written back with its comments and layout."""
    if path.suffix == ".toml":
        document = tomlkit.parse(read_text(path) if path.exists() else "")
        yield document
        if tomlkit.parse(written := tomlkit.dumps(document)).unwrap() != document.unwrap():
            raise InputError(f"{path}: its layout cannot take the change; make it by hand")
        _replace(path, written)
    elif path.suffix == ".json":
        yield (value := read_document(path))
        _replace(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")
    else:
        yaml, text = YAML(), io.StringIO()
        yaml.preserve_quotes = True
        yield (value := yaml.load(read_text(path)))
        yaml.dump(value, text)
        _replace(path, text.getvalue())


@contextmanager
def _editing_settings(path: Path, advice: str) -> Iterator[Any]:
    if path.suffix != ".toml":
        raise InputError(f"{path}: only a TOML file can be written; {advice} yourself")
    if path.exists():
        read_document(path)  # Says what is wrong, if it has been broken since it was read.
    with _editing(path) as table:
        if path.name == PROJECT_FILE or "groundcritic" in table.get("tool", {}):
            tools = table.setdefault("tool", tomlkit.table(is_super_table=True))
            table = tools.setdefault("groundcritic", tomlkit.table())
        yield table


def write_threshold(path: Path, threshold: float, deep: bool | str, note: str) -> None:
    """Sets the threshold and the scorer that it belongs to."""
    with _editing_settings(path, f"set threshold to {threshold}") as table:
        if deep != (read_settings(path).deep if table else False):
            table["deep"] = str(Path(deep).resolve()) if type(deep) is str and Path(deep).is_dir() else deep
        table.pop("threshold", None)
        table["threshold"] = tomlkit.item(threshold).comment(note)


def extend(table: Any, additions: Mapping[str, Any]) -> None:
    """Adds to each list in `table`, at any depth, the items of `additions` that it lacks."""
    for key, added in additions.items():
        old = table.get(key)
        if isinstance(added, Mapping) and old is not None:
            extend(old, added)
        elif isinstance(old, list):
            old.extend([item for item in added if item not in old])
        else:
            table[key] = [old, *added] if old else added


def extend_toml(table: Any, additions: Mapping[str, Any]) -> None:
    """New keys are written inline: a new [header] among dotted keys would take in the keys below it."""
    checklist = table.setdefault("checklist", tomlkit.table())
    for key, added in additions.items():
        is_table = isinstance(added, Mapping)
        checklist.setdefault(key, tomlkit.inline_table() if is_table else tomlkit.array().multiline(True))
    extend(table["checklist"], additions)


def extend_checklist(settings_file: Path, checklist_file: Path | None, additions: Mapping[str, Any]) -> Path:
    """Writes to `checklist_file`, or the one that the settings name, or the settings. Returns which."""
    if checklist_file is None:
        with _editing_settings(settings_file, "add to the checklist") as table:
            if not isinstance(table.get("checklist"), str):
                extend_toml(table, additions)
                return settings_file
            checklist_file = settings_file.parent / str(table["checklist"])
    read_checklist(checklist_file)
    with _editing(checklist_file) as value:
        extend(value["checklist"] if list(value) == ["checklist"] else value, additions)
    return checklist_file

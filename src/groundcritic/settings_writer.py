"""Changes to a settings file that keep the rest of it as it is."""

import os
import shutil
from pathlib import Path
from typing import Any

from groundcritic.readers.text import read_text
from groundcritic.settings import PROJECT_FILE, read_settings
from groundcritic.types.errors import InputError


def write_threshold(path: Path, threshold: float, deep: bool | str, note: str) -> None:
    """Sets the threshold and the scorer that it belongs to, and keeps the rest of the file as it is."""
    import tomlkit

    if path.suffix != ".toml":
        raise InputError(f"{path}: only a TOML file can be written; set threshold to {threshold} yourself")
    document = tomlkit.parse(read_text(path) if path.exists() else "")
    table: Any = document
    if path.name == PROJECT_FILE or "groundcritic" in document.get("tool", {}):
        tools = document.setdefault("tool", tomlkit.table(is_super_table=True))
        table = tools.setdefault("groundcritic", tomlkit.table())
    if deep != (read_settings(path).deep if table else False):
        table["deep"] = str(Path(deep).resolve()) if isinstance(deep, str) and Path(deep).is_dir() else deep
    table.pop("threshold", None)
    table["threshold"] = tomlkit.item(threshold).comment(note)
    target = path.resolve()
    fresh = target.with_name(f".{target.name}.{os.getpid()}")
    try:  # A full disk or a kill must not leave half a pyproject.toml.
        fresh.write_text(tomlkit.dumps(document), encoding="utf-8", newline="")
        if target.exists():
            shutil.copymode(target, fresh)
        fresh.replace(target)
    finally:
        fresh.unlink(missing_ok=True)

"""Writes a whole design from texts or cases, as an ordinary file that can be read, edited and frozen."""

import hashlib
import io
import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from groundcritic.evaluation import exact
from groundcritic.readers.cases import read_rows
from groundcritic.readers.text import located, suffix_of
from groundcritic.study.formats import File
from groundcritic.study.panel.design import Design, PassMarks
from groundcritic.study.panel.generating_controls import generate_controls
from groundcritic.study.panel.sources import Source, case_source, case_text
from groundcritic.study.records import write_text
from groundcritic.study.witness import load_witnesses, specs_for
from groundcritic.types.errors import InputError

_CASE_FILES = (".jsonl", ".ndjson", ".json", ".yaml", ".yml", ".csv", ".tsv", ".parquet")
_LOWEST_HIT_RATE = 0.75  # With many decoys, merely beating chance would be too low a mark.
_HOME = Path(".groundcritic")


def _case_sources(files: Iterable[Path]) -> dict[str, Source]:
    sources: dict[str, Source] = {}
    for row in (row for file in files for row in read_rows(file)):
        case = row.case()
        if case_text(case).strip():
            by_place = f"{Path(row.place).name} #{len(sources) + 1}"
            name = case.id if case.id and case.id not in sources else by_place
            with located(row.place):
                sources[name] = case_source(name, case)
    return sources


def _case_line(name: str, source: Source) -> str:
    assert source.case is not None
    fields = source.case.model_dump(mode="json", include={"question", "draft", "now"}, exclude_none=True)
    evidence = [item.model_dump(mode="json", exclude_unset=True) for item in source.case.evidence]
    if names := source.case.checklist.known_names:
        fields["checklist"] = {"known_names": names}
    return json.dumps({"id": name, **fields, "evidence": evidence}) + "\n"


def _pass_marks(decoys: int) -> dict[str, Any]:
    marks = PassMarks()
    lowest = exact.lowest_mark(decoys, marks.chance, marks.confidence)
    if lowest is None:
        raise InputError(
            f"there are {decoys} decoys to be made, and it takes "
            f"{exact.items_needed(marks.chance, marks.confidence)} to beat chance. Ask for more, or "
            "give more sentences or passing cases"
        )
    needed = max(lowest, math.ceil(_LOWEST_HIT_RATE * decoys))
    return {
        "chance": marks.chance,
        "decoys": {"at_least": needed, "of": decoys},
        "false_alarms": {"at_most": decoys - needed, "of": decoys},
    }


def _relative(path: File, folder: Path) -> str:
    return Path(os.path.relpath(Path(path).resolve(), folder.resolve())).as_posix()


def _rebased(judge: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    file, _, name = str(judge.get("function") or "").rpartition(":")
    return {**judge, "function": f"{_relative(file, folder)}:{name}"} if file else dict(judge)


def _yaml(design: dict[str, Any]) -> str:
    writer, text = YAML(typ="safe", pure=True), io.StringIO()
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    writer.default_flow_style, writer.width = False, 4096
    writer.dump(design, text)
    return text.getvalue()


def _write_new(files: Mapping[Path, str]) -> None:
    for path, text in files.items():
        if path.exists() and path.read_bytes() != text.encode():
            raise InputError(f"{path} exists and would be overwritten; run it as it is, or name another file")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, text)


def generate_design(
    sources: File | Iterable[File],
    design: File | None = None,
    *,
    judges: Iterable[Mapping[str, Any]] = ({"id": "critic", "critic": "fast"},),
    decoys: int = 20,
    seed: int = 0,
    budget: Mapping[str, Any] | None = None,
) -> Path:
    """Write a panel design with up to `decoys` decoys and as many true controls, and return its path.

    `sources` are texts or files of cases. `judges` and `budget` are as in a design. Without `design`, the
    file goes into `.groundcritic/`, under a name made from its content.
    """
    files = [Path(sources)] if isinstance(sources, str | os.PathLike) else list(map(Path, sources))
    folder = Path(design).parent if design else _HOME
    specs = specs_for(file for file in files if suffix_of(file) not in _CASE_FILES)
    cases = _case_sources(file for file in files if suffix_of(file) in _CASE_FILES)
    texts = {name: Source(witness) for name, witness in load_witnesses(specs, Path()).items()}
    controls = generate_controls(cases | texts, max(decoys, 0), seed)
    used = dict.fromkeys(control["witness"] for control in controls)
    lines = "".join(_case_line(name, cases[name]) for name in used if name not in texts)
    content = {
        "version": 1,
        "title": f"{len(controls) // 2} decoys generated from {', '.join(file.name for file in files)}",
        "seed": seed,
        "witnesses": {name: _relative(specs[name].path or "", folder) for name in used if name in texts},
        "cases": None,
        "judges": [_rebased(judge, folder) for judge in judges],
        "budget": dict(budget or {}),
        "pass_marks": _pass_marks(len(controls) // 2),
        "controls": controls,
    }
    Design.parse(content)
    identity = json.dumps([content, lines, [source.text for source in texts.values()]])
    path = Path(design or folder / f"panel-{hashlib.sha256(identity.encode()).hexdigest()[:10]}.yaml")
    beside = {path.with_suffix(".cases.jsonl"): lines} if lines else {}
    content["cases"] = next((file.name for file in beside), None)
    content = {key: value for key, value in content.items() if value not in (None, {})}
    _write_new({**beside, path: json.dumps(content, indent=1) if path.suffix == ".json" else _yaml(content)})
    return path

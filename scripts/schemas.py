"""Writes the JSON Schemas of the study files into docs/schemas: `python scripts/schemas.py`."""

import json
from pathlib import Path
from typing import get_args

from groundcritic.study.records import FreezeRecord, Kind
from groundcritic.study.tools import tool_for

FOLDER = Path(__file__).parents[1] / "docs/schemas"


def schemas() -> dict[str, str]:
    """Each schema's text, by its file name."""
    formats = {kind: tool_for(kind).FORMAT for kind in get_args(Kind)} | {"freeze": FreezeRecord}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}-1.json": json.dumps(dialect | model.model_json_schema(), indent=1, ensure_ascii=False) + "\n"
        for name, model in formats.items()
    }


if __name__ == "__main__":
    for file, text in schemas().items():
        (FOLDER / file).write_text(text, encoding="utf-8")

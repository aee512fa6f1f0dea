"""The published JSON Schemas. `python -m groundcritic.study.schemas FOLDER` writes them."""

import json
import sys
from pathlib import Path

from groundcritic.study.auditing.claims import Claims
from groundcritic.study.pairing.design import PairDesign
from groundcritic.study.panel.design import Design
from groundcritic.study.records import FreezeRecord
from groundcritic.types.model import Model

FORMATS: dict[str, type[Model]] = {
    "audit": Claims,
    "pair": PairDesign,
    "panel": Design,
    "freeze": FreezeRecord,
}


def schemas() -> dict[str, str]:
    """Each schema's text, by its file name."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}-1.json": json.dumps(dialect | model.model_json_schema(), indent=1, ensure_ascii=False) + "\n"
        for name, model in FORMATS.items()
    }


if __name__ == "__main__":
    for file, text in schemas().items():
        (Path(sys.argv[1]) / file).write_text(text, encoding="utf-8")

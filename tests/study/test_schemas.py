import json
from pathlib import Path

import jsonschema
import pytest

from groundcritic.readers.documents import read_document
from scripts.schemas import schemas

ROOT = Path(__file__).parents[2]


def test_the_published_schemas_are_current():
    published = {
        path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs" / "schemas").iterdir()
    }
    assert published == schemas(), "run: python scripts/schemas.py"


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("audit", "examples/audit/claims.yaml"),
        ("pair", "examples/pair/design.yaml"),
        ("panel", "examples/panel/design.yaml"),
    ],
)
def test_a_schema_takes_its_example_and_refuses_an_unknown_key(name, example):
    validator = jsonschema.Draft202012Validator(json.loads(schemas()[f"{name}-1.json"]))
    document = read_document(ROOT / example)
    validator.validate(document)
    assert not validator.is_valid({**document, "surplus": 1})

"""JSON Schemas of what the services take and give."""

from typing import Any

from pydantic import BaseModel

from groundcritic.study.auditing.claims import Claims
from groundcritic.types.case import Case

Schema = dict[str, Any]

_EXAMPLE = {
    "draft": "It is 28C with rain in Paris.",
    "evidence": [{"id": "weather", "json": {"city": "Paris", "temp_c": 12, "sky": "rain"}}],
}


def _schema(model: type[BaseModel], prefix: str) -> Schema:
    return model.model_json_schema(ref_template=prefix + "{model}")


def case_schema(prefix: str = "#/$defs/") -> Schema:
    """A case as it may be sent, which is looser than the `Case` that it becomes."""
    schema = _schema(Case, prefix)
    fields = schema["properties"]
    for name in ("Snippet", "ToolResult", "TestResults", "Policy"):
        schema["$defs"][name]["required"].remove("id")
    foreign = {"type": "object", "description": "A LangChain document, LlamaIndex node or MCP result."}
    fields["evidence"]["items"]["anyOf"] += [{"type": "string"}, foreign]
    fields["draft"]["description"] = "The text to check, or the arguments of an action as an object."
    fields["evidence"]["description"] = "What the draft must rest on, in time order. Never a path or a URL."
    fields["messages"] = {
        "type": "array",
        "items": {"type": "object"},
        "description": "A chat transcript, in place of `draft` and `evidence`.",
    }
    fields["system_as_evidence"] = {"type": "boolean", "default": True}
    del schema["required"]  # Model providers refuse a tool whose schema has `anyOf` at its top.
    return {**schema, "description": "Needs `draft` and `evidence`, or `messages`.", "examples": [_EXAMPLE]}


def claims_schema(prefix: str = "#/$defs/") -> Schema:
    """A claims file in which every witness is given as text."""
    schema = _schema(Claims, prefix)
    witness = schema["$defs"]["WitnessSpec"]
    del witness["properties"]["path"]
    witness["properties"]["text"] = {"type": "string", "description": "The text that the claims are about."}
    witness.update(required=["text"], description="A text, given in place.")
    schema["properties"]["witnesses"]["additionalProperties"] = {"$ref": f"{prefix}WitnessSpec"}
    example = {
        "witnesses": {"notice": {"text": "The ferry sails at dawn."}},
        "claims": [{"id": "q1", "witness": "notice", "quote": "sails at dawn"}],
    }
    return {**schema, "examples": [example]}

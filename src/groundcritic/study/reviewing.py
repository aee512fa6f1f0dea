"""`study review`: a model from another maker objects to a design, and each objection gets a disposition."""

import json
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import Field

from groundcritic.llm import Budget, ModelError, Request
from groundcritic.llm.client import Client
from groundcritic.llm.models import ModelLike, as_model
from groundcritic.llm.sync import run_sync
from groundcritic.study.faults import Fault, Severity, fault
from groundcritic.study.formats import File, read_format
from groundcritic.study.panel.prompts import closed_object
from groundcritic.study.panel.replies import choice
from groundcritic.study.records import hash_files, review_path, write_record
from groundcritic.study.tools import kind_of, tool_for
from groundcritic.text.json_recovery import recover_json
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

Disposition = Literal["fixed", "rejected", "accepted"]
"""`accepted` keeps the design as it is, with the objection as a known limit."""

_TEXT = {"type": "string"}
_FIELDS = {
    "severity": {"type": "string", "enum": list(get_args(Severity))},
    "about": _TEXT,
    "objection": _TEXT,
    "fix": _TEXT,
}
_SCHEMA = closed_object({"objections": {"type": "array", "items": closed_object(_FIELDS)}})
_BRIEFS = {
    "panel": """\
Below is the design of a study in which model judges rule on claims about texts. Decoys are false and truths
are true; both are there to test the judges. Find what could make its result mislead: controls that can be
told apart without reading, claims that are vague or cannot be settled as tagged, pass marks that are too
easy, predictions that risk nothing, a conclusion wider than the texts.""",
    "audit": """\
Below are quotations and counts that code will check against texts, and readings that rest on them. Find what
could mislead: a count that does not measure its statement, a quotation too slight for its reading.""",
    "pair": """\
Below is the design of a test of whether two renderings of one source match in form, length and register. Find
what could mislead: landmarks that any text has, loose thresholds, negative controls that are too easy.""",
}
_PROMPT = """

Reply with one JSON object: {"objections": [{"severity": "blocker" | "should-fix" | "minor", "about": the id
or key, "objection": what is wrong, "fix": what to change}]}. Give an empty list if you have none.

"""
# A reviewer needs to know who the judges are, and not where they run or how they are reached.
_PRIVATE = {"judges": {"__all__": {"base_url", "key_env", "settings"}}}


class Objection(Model):
    number: int
    severity: Severity
    about: str
    objection: str = Field(min_length=1)
    fix: str
    model: str
    maker: str
    design_hash: str
    disposition: Disposition | None = None
    note: str | None = None


class DesignReview(Model):
    """Every objection so far. A later review adds to the list, so asking again cannot clear a blocker."""

    version: Literal[1] = 1
    objections: list[Objection] = Field(default_factory=list)
    replies: list[str] = Field(default_factory=list)

    @property
    def blocked(self) -> bool:
        return any(item.severity == "blocker" and not item.disposition for item in self.objections)


def read_review(design: Path) -> DesignReview:
    return read_format(DesignReview, review_path(design)) if review_path(design).exists() else DesignReview()


def _require_other_maker(author_maker: str | None, maker: str) -> None:
    if author_maker is None:
        raise InputError(
            "the design must name its `author_maker`: the maker of the model that wrote it, or none"
        )
    ours, theirs = ("".join(filter(str.isalnum, name.casefold())) for name in (author_maker, maker))
    if theirs.startswith(ours) or ours.startswith(theirs):  # With or without its "Inc."
        raise InputError(f"the design's author is from {author_maker}; name another maker's model")


def _entries(reply: str) -> list[dict[str, Any]]:
    recovery = recover_json(reply)
    value = recovery.value.get("objections") if isinstance(recovery.value, dict) else recovery.value
    if recovery.truncated or not isinstance(value, list) or not all(isinstance(e, dict) for e in value):
        raise ModelError(f"the reviewer's reply is not a list of objections: {recovery.error or reply}")
    return [
        {key: _as_text(entry.get(key)) for key in _FIELDS} | {"severity": _severity(entry.get("severity"))}
        for entry in value
    ]


def _as_text(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _severity(value: Any) -> str:
    """An unknown severity counts as a blocker, so that the objection is read and not dropped."""
    return choice(value, get_args(Severity)) or "blocker"


def review(design: File, model: ModelLike, *, maker: str, max_tokens: int = 2000) -> DesignReview:
    """Ask `model`, made by `maker`, for objections. They are kept beside the design, which is not changed.

    The design is sent, within a panel's own budget, and the files that it names are not.
    """
    path = Path(design)
    kind, earlier, chat = kind_of(path), read_review(path), as_model(model)
    spec = read_format(tool_for(kind).FORMAT, path)
    _require_other_maker(spec.author_maker, maker)
    shown = json.dumps(spec.model_dump(mode="json", exclude_unset=True, exclude=_PRIVATE), ensure_ascii=False)
    client = Client(Budget(**dict(spec.budget)) if kind == "panel" else Budget())
    prompt = _BRIEFS[kind] + _PROMPT + shown
    reply = run_sync(client.ask(chat, Request(prompt, schema=_SCHEMA, max_tokens=max_tokens)))
    if reply.truncated:
        raise ModelError(f"the review was cut off at {max_tokens} tokens; allow more")
    if reply.unfinished:
        raise ModelError(f"the review was not finished ({reply.finish_reason})")
    origin = {"model": chat.name, "maker": maker, "design_hash": hash_files([path], path.parent)[path.name]}
    numbered = enumerate(_entries(reply.text), len(earlier.objections) + 1)
    try:
        new = [Objection.parse({**entry, **origin, "number": number}) for number, entry in numbered]
    except InputError as error:
        raise ModelError(f"the reviewer's reply has an objection that cannot be read: {error}") from None
    result = DesignReview(objections=[*earlier.objections, *new], replies=[*earlier.replies, reply.text])
    write_record(review_path(path), result)
    return result


def resolve_objection(design: File, number: int, disposition: Disposition, note: str) -> DesignReview:
    """Record what was done about one objection, and why."""
    path = Path(design)
    record = read_review(path)
    objection = next((item for item in record.objections if item.number == number), None)
    if objection is None:
        raise InputError(f"{review_path(path)} has no objection {number}")
    if not note.strip():
        raise InputError("a disposition needs a note that says why")
    if disposition == "fixed" and objection.design_hash == hash_files([path], path.parent)[path.name]:
        raise InputError(f"{path} has not changed since objection {number} was made, so it is not fixed")
    settled = Objection.parse({**dict(objection), "disposition": disposition, "note": note})
    objections = [settled if item is objection else item for item in record.objections]
    record = record.model_copy(update={"objections": objections})
    write_record(review_path(path), record)
    return record


def open_objections(design: Path) -> list[Fault]:
    return [
        fault(item.severity, "open-objection", f"objection {item.number}", item.objection, item.fix)
        for item in read_review(design).objections
        if item.disposition is None
    ]

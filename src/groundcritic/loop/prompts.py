"""Prompts for a model. Each is built from the case alone, so it does not grow with each attempt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from groundcritic.loop.evidence_text import evidence_for_repair
from groundcritic.loop.privacy import MaskedDraft
from groundcritic.loop.schema_text import schema_text
from groundcritic.types.case import Case


@dataclass(frozen=True, slots=True)
class Prompt:
    scope: str
    """`draft`, `whole`, `passage` or `fields`."""
    text: str
    merge: Callable[[str], str] = str.strip
    """From the reply to the whole new draft."""
    schema: dict[str, Any] | None = None


def sections(case: Case, shown: MaskedDraft | None = None) -> dict[str, str | None]:
    """The material of a prompt, by its heading."""
    findings = shown.candidate.findings if shown else []
    subjects = [f"{finding.text or ''} {finding.message}" for finding in findings]
    return {
        "Evidence": evidence_for_repair(case, [*subjects, shown.draft] if shown else []),
        "Question": case.question,
        "Draft": shown.draft if shown else None,
        "Problems": "\n".join(f"- {line}" for line in shown.diagnoses) if shown else None,
    }


def prompt(material: Mapping[str, str | None], instruction: str = "") -> str:
    parts = [*(f"{name}:\n{text}" for name, text in material.items() if text), instruction]
    return "\n\n".join(parts).strip()


def checklist_instructions(case: Case) -> str:
    """What the checklist asks of a draft that is written from nothing."""
    checklist, lines = case.checklist, []
    if checklist.require_cites or checklist.must_cite:
        lines.append("After each sentence, give the id of its evidence in square brackets.")
    if checklist.json_schema is not None:
        lines += ["Use only the evidence."] if case.evidence else []
        lines.append(schema_text(checklist.json_schema))
    return " ".join(lines)

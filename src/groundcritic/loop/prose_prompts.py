"""Asking for prose: only the failing passage, where the rest of the draft is sound."""

import re
from functools import partial

from groundcritic.loop.candidate import Candidate, overlap
from groundcritic.loop.privacy import MaskedDraft
from groundcritic.loop.prompts import Prompt, checklist_instructions, prompt, sections
from groundcritic.text.citations import markers
from groundcritic.text.sentences import sentences
from groundcritic.text.words import stems_of
from groundcritic.types.case import Case
from groundcritic.types.model import Span

_DELETE = "DELETE"
_LEAD_IN = re.compile(
    r"(?i)(?:here(?: is|'s) )?(?:the |a )?(?:(?:correct(?:ed)?|revised|new) )?"
    r"(?:draft|answer|part|sentence|replacement)(?: is)?:\s*"
)
_ABOUT_THE_REPAIR = re.compile(
    r"(?im)^(?:the |wrong |corrected )?(?:problems?|evidence|question|draft|answer|part)(?: is)?:"
    rf"|\bthe draft\b|\bwrong part\b|from the evidence only|reply {_DELETE}"
)


def for_draft(case: Case) -> Prompt:
    source = ", from the evidence only" if case.evidence else ""
    return Prompt(
        "draft", prompt(sections(case), f"Answer in full sentences{source}. {checklist_instructions(case)}")
    )


def for_repair(candidate: Candidate) -> Prompt:
    case, shown, span = candidate.case, MaskedDraft.of(candidate), _failing_passage(candidate)
    given = sections(case, shown)
    # A small model copies what it read last, so the wrong words come first and the evidence after them.
    material = {
        "Draft, which is wrong": given["Draft"],
        "Wrong part": span and shown.passage(*span),
        **{name: given[name] for name in ("Problems", "Evidence", "Question")},
    }
    cites = checklist_instructions(case) or (
        "Keep citing in the same way." if any(markers(candidate.text)) else ""
    )
    own_words = "\n".join(filter(None, [candidate.text, given["Evidence"], case.question]))
    clean = partial(_answer_alone, own_words)
    if not span:
        task = "Answer again" if case.question else "Write it again"
        text = prompt(material, f"{task} in full sentences, from the evidence only. {cites}")
        return Prompt("whole", text, clean)
    task = "Replace the wrong part alone, in full sentences, from the evidence only."
    if not any(claim.status == "contradicted" for claim in candidate.report.claims):
        task += f" If it must simply go, reply {_DELETE}."
    text = prompt(material, f"{task} {cites}")
    return Prompt("passage", text, lambda reply: _merged(candidate.text, span, clean(reply)))


def _failing_passage(candidate: Candidate) -> Span | None:
    """From the first failing sentence to the last; None if that is all of it, or a fault has no place."""
    spans = [finding.span for finding in candidate.findings if finding.span]
    if candidate.cut_off or candidate.says_yes_or_no or len(spans) < len(candidate.findings):
        return None
    faults = (min(start for start, _ in spans), max(end for _, end in spans))
    touched = [faults, *(c.span for c in candidate.report.claims if c.span and overlap(c.span, faults))]
    start, end = min(start for start, _ in touched), max(end for _, end in touched)
    return (start, end) if stems_of(f"{candidate.text[:start]} {candidate.text[end:]}") else None


def _answer_alone(own_words: str, reply: str) -> str:
    """Without a lead-in, and up to where the model repeats the prompt or talks about the repair.

    The critic would let such talk pass, since it claims little. Wording that the case itself uses stays.
    """
    reply, own_words = reply.strip(), own_words.lower()
    if (lead_in := _LEAD_IN.match(reply)) and lead_in[0].strip().lower() not in own_words:
        reply = reply[lead_in.end() :]
    if talk := next((m for m in _ABOUT_THE_REPAIR.finditer(reply) if m[0].lower() not in own_words), None):
        reply = reply[: next(start for start, end in sentences(reply) if talk.start() < end)].strip()
    return reply[1:-1] if reply.count('"') == 2 and reply[0] == reply[-1] == '"' else reply


def _merged(draft: str, span: Span, reply: str) -> str:
    before, after = draft[: span[0]], draft[span[1] :]
    if not reply:
        return ""
    if reply.rstrip(".") == _DELETE:
        return (before + after.lstrip(" ")).strip()
    # Models often send the whole draft although they were asked for a part.
    others = {stems_of(text[slice(*s)]) for text in (before, after) for s in sentences(text)} - {frozenset()}
    sent = [reply[slice(*s)] for s in sentences(reply)]
    new = [sentence for sentence in sent if stems_of(sentence) not in others]
    if len(sent) - len(new) >= len(others) or len(sent) == len(sentences(draft)):
        return reply
    if not new:
        return (before + after.lstrip(" ")).strip()
    return before + (reply if new == sent else " ".join(new)) + after

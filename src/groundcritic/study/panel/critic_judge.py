"""The built-in critic as a judge. It is measured as a gate: whatever it would block is CONTRADICTED."""

from collections.abc import Sequence
from typing import Any

from groundcritic.api import Critic
from groundcritic.llm import ModelError
from groundcritic.study.panel.sources import Source
from groundcritic.text.words import stems_of
from groundcritic.types.evidence import Evidence, Snippet
from groundcritic.types.report import Report


class CriticJudge:
    def __init__(self, *, deep: bool) -> None:
        self._critic = Critic(deep=deep)
        self._answers: dict[tuple[str, ...], dict[str, Any]] = {}

    def answer(self, claim: str, sources: Sequence[Source]) -> dict[str, Any]:
        """The critic sees one claim at a time and no order, so the reversed call costs nothing."""
        key = (claim, *(source.witness.name for source in sources))
        if key not in self._answers:
            self._answers[key] = self._judge(claim, sources)
        return self._answers[key]

    def _judge(self, claim: str, sources: Sequence[Source]) -> dict[str, Any]:
        case = sources[0].case if len(sources) == 1 else None
        texts = {str(number): source.text for number, source in enumerate(sources, 1)}
        evidence: list[Evidence] = [Snippet(id=name, text=text) for name, text in texts.items()]
        if case:
            # Only `known_names` is kept: the rest of a checklist is about the whole draft, not one sentence.
            names = {"known_names": case.checklist.known_names}
            report = self._critic.check(
                claim, case.evidence, question=case.question, now=case.now, checklist=names
            )
        else:
            report = self._critic.check(claim, evidence)
        if report.verdict == "unchecked":
            raise ModelError(" ".join(f"{item.reason} {item.remedy}" for item in report.not_checked))
        if report.ok and not any(result.status == "supported" for result in report.claims):
            return {"verdict": "NOT-DETERMINABLE", "confidence": "low"}
        estimated = not report.ok and not any(finding.certain for finding in report.findings)
        return {
            "verdict": "SUPPORTED" if report.ok else "CONTRADICTED",
            "confidence": "low" if estimated else "medium" if report.ok else "high",
            "quotation": _quotation(claim + ("" if case else _cited(report, texts)), sources),
        }


def _quotation(words: str, sources: Sequence[Source]) -> str:
    """The whole sentence that shares most with the claim and with the evidence that the critic cites."""
    stems = stems_of(words)
    candidates = (entry for source in sources for entry in source.stemmed_sentences)
    return max(candidates, key=lambda entry: (len(entry[0] & stems), bool(entry[0])))[1]


def _cited(report: Report, texts: dict[str, str]) -> str:
    places = [place for finding in report.findings for place in finding.evidence]
    places += [place for claim in report.claims for place in claim.evidence]
    return next((f" {texts[p.id][slice(*p.span)]}" for p in places if p.span and p.pointer is None), "")

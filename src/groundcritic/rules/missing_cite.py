"""The rule `missing-cite`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.usage import origin, uses
from groundcritic.rules.rule import Result, Rule
from groundcritic.types.report import Finding, Place


def check(case: MatchedCase) -> Iterator[Result]:
    listed = [source for source in map(case.cite_reader.find, case.case.cited) if source]
    cited = {source.id for source in (*listed, *(cite.source for cite in case.cites)) if source}
    present = {source.id for source in case.context.visible}
    for name in case.checklist.must_cite:
        if name not in cited:
            absent = "" if name in present else ", and is not in the visible evidence"
            message = f"{name} must be cited but is not{absent}."
            places = [Place(id=name)] if name in present else []
            yield Finding(
                rule="missing-cite",
                message=message,
                fix=f"Use {name}, and cite it as [{name}].",
                evidence=places,
            )
    for claim in case.sentences if case.checklist.require_cites else ():
        needs = (
            claim.asserts
            and claim.form in ("text", "row")
            and not claim.cites
            and not claim.text.endswith(":")
        )
        if needs and not any(uses(case, claim, source) for source in listed):
            right = origin(case, claim, claim.words, set())
            fix = f"Add [{right.id}]." if right else "Cite the item that it rests on."
            yield claim.finding("missing-cite", None, "This claim has no cite.", fix=fix)


_EXAMPLE = {
    "evidence": [
        {"id": "s1", "text": "The ferry sails every hour."},
        {"id": "s2", "text": "Bicycles travel free of charge."},
    ],
    "checklist": {"must_cite": ["s2"]},
}
RULE = Rule(
    name="missing-cite",
    summary="The checklist asks for a cite that the draft does not give.",
    explanation=("Each id in must_cite has to be cited. With require_cites, each claim needs a cite."),
    failing={"draft": "Bicycles travel free.", **_EXAMPLE},
    passing={"draft": "Bicycles travel free [s2].", **_EXAMPLE},
    family="citations",
    check=check,
    applies=lambda case: bool(case.checklist.must_cite or case.checklist.require_cites),
)

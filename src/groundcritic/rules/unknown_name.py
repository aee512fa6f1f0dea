"""The rule `unknown-name`."""

from collections.abc import Iterator

from groundcritic.matching.arguments import blank_ids, is_held, misuse
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.fields import field_finding, field_name
from groundcritic.matching.roles import role_of
from groundcritic.rules.rule import Result, Rule, estimate
from groundcritic.rules.wording import on_value, on_words, open_matches


def check(case: MatchedCase) -> Iterator[Result]:
    is_write = case.mode == "write"
    for match in open_matches(case):
        is_key = (
            match.said.claim.form is None and match.backing
        )  # An id names the record; its other fields can be wrong.
        if (
            match.said.value.quantity is None
            and not is_key
            and not (is_write and match.said.claim.form is None and not is_held(case, match.said.claim))
        ):
            yield on_value(case, match, "unknown-name")
    yield from on_words(case, "unknown-name")
    if not is_write or (case.only_reads and case.checklist.ground is None):
        return
    fix = "Use an id that the user or a tool gave, or look it up first."
    for pointer in blank_ids(case.value) if case.checklist.ground is None else ():
        yield field_finding("unknown-name", case.value, pointer, f"{field_name(pointer)} names nothing.", fix)
    for claim in case.claims:
        has_id = not case.call and any(value.quantity is None for value in claim.values)
        if (
            claim.form is None
            and claim.data is not None
            and claim.words
            and (has_id or role_of(claim) == "id")
        ):
            says = f"{field_name(claim.pointer or '')} is {claim.raw}"
            if not is_held(case, claim):
                yield claim.finding(
                    "unknown-name", None, f"{says}, which neither the user nor the evidence gave.", fix=fix
                )
            elif reason := misuse(case, claim):
                yield estimate(claim.finding("unknown-name", None, f"{says}, but {reason}.", fix=fix))


_EXAMPLE = {"evidence": [{"id": "booking", "json": {"reference": "KP-20417", "hotel": "Harbour Lodge"}}]}
RULE = Rule(
    name="unknown-name",
    summary="A name, id, link, address or phone number that the evidence lacks or gives differently.",
    explanation=(
        "Ids, links, e-mail addresses and phone numbers must be copied exactly, apart from case and "
        "spacing, and from the record that the draft speaks of. In a write, an id or recipient that the "
        "conversation never held is a certain fault, and so is a blank one. A proper name that the evidence"
        " lacks is an estimate. List names that need no evidence, such as your own, in known_names."
    ),
    failing={"draft": "Your reference at Harbour Lodge is KP-20471.", **_EXAMPLE},
    passing={"draft": "Your reference at Harbour Lodge is KP-20417.", **_EXAMPLE},
    family="names",
    check=check,
    applies=lambda case: bool(case.claims) or case.mode == "write",
    compares=True,
)

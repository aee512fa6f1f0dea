"""Claims and loaded witnesses in, results and the stop rule out. No file is read here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from groundcritic.study.auditing.claims import MIN_ATTESTATION, Claim, Malformed, Review, Statement
from groundcritic.study.auditing.counts import check_count, describe
from groundcritic.study.auditing.quotations import check_quote, quotation_text
from groundcritic.study.auditing.results import AuditResult, ClaimResult, Dependant, Status
from groundcritic.study.formats import reviews_by
from groundcritic.study.predictions import Value
from groundcritic.study.witness import Witness
from groundcritic.types.errors import InputError
from groundcritic.types.model import suggest


def check_claim(claim: Claim, witnesses: Mapping[str, Witness]) -> ClaimResult:
    """The raw result of one claim. A claim that cannot be checked as written is a SPEC-ERROR."""
    try:
        if isinstance(claim, Malformed):
            raise InputError(claim.fault)
        if claim.witness is not None and claim.witness not in witnesses:
            raise InputError(f"unknown witness {claim.witness!r}; {suggest(claim.witness, witnesses)}")
        texts = list(witnesses.values()) if claim.witness is None else [witnesses[claim.witness]]
        return _check(claim, texts)
    except InputError as error:
        written = describe(claim.count) if claim.count else quotation_text(claim.quote or claim.lemma or "")
        return ClaimResult(
            id=claim.id, status="SPEC-ERROR", witness=claim.witness, claim=written, message=str(error)
        )


def _check(claim: Claim, witnesses: list[Witness]) -> ClaimResult:
    if claim.count is not None:
        for key in ("quote", "max_gap", "case"):
            if getattr(claim, key) is not None:
                raise InputError(f"`{key}` cannot stand beside `count`; it belongs to a quotation")
        if len(witnesses) > 1:
            raise InputError("a count needs its `witness`")
        return check_count(claim, claim.count, witnesses[0])
    if claim.quote is None:
        if claim.lemma:
            raise InputError("a lemma is not a form to search; add the text's own form as `quote` or `count`")
        raise InputError("a claim needs `quote` or `count`; an interpretation goes under `readings`")
    if claim.expect is not None:
        raise InputError("`expect` belongs to a count; to count a phrase, give it as the count's `word`")
    return check_quote(claim, claim.quote, witnesses)


def audit_claims(
    claims: Sequence[Claim],
    witnesses: Mapping[str, Witness],
    *,
    readings: Iterable[Statement] = (),
    min_attestation: float = MIN_ATTESTATION,
    reviews: Iterable[Review] = (),
) -> AuditResult:
    """Checks each claim, withholds what rests on a failed one, and says whether the study halts."""
    reviewed = reviews_by(reviews, lambda review: review.claim)
    if unknown := sorted(reviewed.keys() - {claim.id for claim in claims}):
        raise InputError(f"a review names the claim {unknown[0]!r}, which does not exist")
    raw = [check_claim(claim, witnesses) for claim in claims]
    statements: list[Statement] = [*claims, *readings]
    withheld = _withheld({result.id for result in raw if result.status != "ATTESTED"}, statements)
    statuses = Counter(result.status for result in raw)
    attested, total = statuses["ATTESTED"], len(raw) - statuses["WITNESS-ARTEFACT"]
    rate = attested / total if total else None
    reasons = [
        f"{s.id} is load-bearing and did not hold" for s in statements if s.load_bearing and s.id in withheld
    ]
    if rate is not None and rate < min_attestation:
        reasons.append(f"{attested} of {total} attested is below the minimum rate of {min_attestation:g}")
    return AuditResult(
        ok=not withheld,
        claims=[
            r.model_copy(update={"withheld": r.id in withheld, "review": reviewed.get(r.id)}) for r in raw
        ],
        attested=attested,
        total=total,
        rate=rate,
        min_attestation=min_attestation,
        halted=bool(reasons),
        halt_reasons=reasons,
        withheld=[item.id for item in statements if item.id in withheld],
        dependants=[
            Dependant(id=item.id, statement=item.statement, rests_on=failed)
            for item in statements
            if (failed := [name for name in item.rests_on if name in withheld])
        ],
    )


def _withheld(failed: set[str], statements: Iterable[Statement]) -> set[str]:
    dependants = defaultdict(list)
    for item in statements:
        for name in item.rests_on:
            dependants[name].append(item.id)
    withheld, pending = set(failed), list(failed)
    while pending:
        new = set(dependants[pending.pop()]) - withheld
        withheld |= new
        pending += new
    return withheld


def _key(status: str) -> str:
    return status.lower().replace("-", "_")


def measure_names(claims: Iterable[Claim]) -> set[str]:
    """What a prediction may name, known without running anything."""
    names = {"rate", "halted", "withheld", *map(_key, get_args(Status))}
    return names | {f"claims.{claim.id}.{key}" for claim in claims for key in ("status", "count")}


def measures(result: AuditResult) -> dict[str, Value | None]:
    statuses = Counter(claim.status for claim in result.claims)
    values: dict[str, Value | None] = {_key(status): statuses[status] for status in get_args(Status)}
    values |= {"rate": result.rate, "halted": result.halted, "withheld": len(result.withheld)}
    for claim in result.claims:
        values |= {f"claims.{claim.id}.status": claim.status, f"claims.{claim.id}.count": claim.count}
    return values

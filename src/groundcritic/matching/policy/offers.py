"""Sentences against a policy: what they grant, what they give as the limit, and whom they call eligible."""

from collections.abc import Iterator

from groundcritic.english.frames import frame
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.policy import windows
from groundcritic.matching.policy.bounds import PRICED, Bound, nearest, plain_bounds
from groundcritic.matching.restate import restate_number
from groundcritic.text.clauses import Clause
from groundcritic.text.quantities import Quantity
from groundcritic.text.quantities.units import DURATION, MONEY
from groundcritic.text.words import Word, content_stems, stem_class, stems_of
from groundcritic.types.model import Span
from groundcritic.types.report import Finding, NotChecked, Place

_OFFER_LESS = "Refuse, or offer no more than the policy allows."


class Offers:
    """`met` gives the stretches of each claim that the policy backs, with the places of its bounds."""

    def __init__(self, case: MatchedCase) -> None:
        self.case, self.bounds = case, case.derive(plain_bounds)
        self.results: list[Finding | NotChecked] = []
        self.met: list[tuple[Claim, Span, list[Place]]] = []
        if not self.bounds or case.language != "en":
            return
        self.asked = stems_of(case.case.question or "")
        self.known = frozenset().union(*(call.index.postings for call in case.context.calls[-5:]))
        for claim in case.sentences:
            self.granted = 0.0
            amounts = [value.quantity for value in claim.values if value.quantity and value.kind == "number"]
            if not [quantity for quantity in amounts if self._amount(claim, quantity)]:
                self.results += self._in_words(claim)
        self._eligibility()

    def _flag(
        self,
        claim: Claim,
        span: Span,
        message: str,
        bound: Bound,
        fix: str = _OFFER_LESS,
        new: str | None = None,
    ) -> None:
        self.results.append(
            claim.finding("policy-limit", span, message, fix=fix, evidence=bound.places, replacement=new)
        )

    def _back(self, claim: Claim, clause: Clause, bound: Bound) -> None:
        if bound.source and not bound.source.item.private:
            known = _vocabulary() | bound.subject | bound.topic
            spans = [(word.start, word.end) for word in clause.words if word.stem in known]
            self.met += [(claim, span, bound.places) for span in spans]

    def _amount(self, claim: Claim, quantity: Quantity) -> bool:
        """Judges a quantity, and tells whether any bound is about it."""
        clause, (start, end) = claim.clause_at(quantity.span[0]), quantity.phrase
        before = [word for word in clause.words if word.end <= start]
        after = [word for word in clause.words if word.start >= end]
        near = frozenset(word.stem for word in (*before[-4:], *after[:2]))
        fitting = [
            bound for bound in self.bounds if _measures(bound, quantity, claim, content_stems(after[:2]))
        ]
        groups = ([one for one in fitting if one.kind == kind] for kind in ("max", "min", "window"))
        bounds = [
            one
            for group in groups
            for one in nearest(group, near, clause.stems, claim.stems, self.asked, self.known)
        ]
        if not bounds:
            return False
        sizes = {bound: bound.in_own_unit(quantity.value, quantity.unit) for bound in bounds}
        broken = next(
            (one for one, size in sizes.items() if size is None or size < 0 or not one.allows(size)), None
        )
        equal = next(
            (one for one, size in sizes.items() if size is not None and round(size, 9) == one.value), None
        )
        aside = bool({word.stem for word in (*before[-2:], *after[:2])} & stem_class("beside-grant"))
        refused = clause.negated or bool(clause.stems & stem_class("refusal"))
        is_passive = _grants(
            [word for word in after[:5] if word.lower.endswith(("ed", "sent", "paid", "fine"))]
        )
        is_offered = claim.kind == "question" and not aside and _grants(after[:2])
        is_unreal = any(word.lower in ("wish", "than") for word in clause.words)
        grants = not (refused or is_unreal) and (
            is_passive or is_offered or (_grants(before) and (not aside or bounds[0].kind == "min"))
        )
        if (
            {word.lower for word in after[:3]} & {"within", "exceeds"}
            and clause.stems & stem_class("limit")
            and not clause.negated
        ):
            if (after[0].lower == "exceeds") != (broken is not None) and "exceeds" not in [
                word.lower for word in after[1:3]
            ]:
                self._flag(
                    claim,
                    quantity.span,
                    f"The draft misplaces {claim.raw[slice(*quantity.span)]}; {bounds[0]}.",
                    bounds[0],
                )
            return True
        is_limit = (
            bool(near & stem_class("limit"))
            and not aside
            and (not _grants(before[-3:]) or bool({word.stem for word in before[-3:]} & stem_class("limit")))
        )
        is_rule = quantity.bound in ("at most", "at least") and (bounds[0].kind == "window" or not grants)
        text, bound = claim.raw[slice(*quantity.span)], broken or equal or bounds[0]
        if bound.kind == "window" and not (
            is_limit
            or (
                is_rule
                and (clause.stems & (stem_class("remedy") | bound.topic))
                and not clause.stems & stem_class("waiting")
            )
        ):
            return True
        if equal and grants and quantity.bound == ("under" if equal.kind == "min" else "over"):
            self._flag(claim, quantity.span, f"The draft goes beyond {text}; {equal}.", equal)
        elif (is_limit or is_rule) and not equal and not (refused and not is_limit):
            is_plain = (
                len(bounds) == 1 and sizes[bound] == quantity.value and bound.source and bound.source.is_shown
            )
            new = (
                restate_number(claim.raw, quantity, bound.value)
                if is_plain and len(claim.values) == 1 and self.case.mode != "write"
                else None
            )
            self._flag(
                claim,
                quantity.span,
                f"The draft gives the limit as {text}; {bound}.",
                bound,
                "Give the policy's own figure.",
                new,
            )
        elif grants and broken and not equal:
            self._flag(
                claim,
                quantity.span,
                f"The draft grants {text}; {broken}{' in another currency' * (sizes[broken] is None)}.",
                broken,
            )
        elif (
            grants
            and self.granted
            and near & stem_class("on-top")
            and not bound.allows(self.granted + (sizes[bound] or 0))
        ):
            self._flag(claim, quantity.span, f"With {text} more, the draft grants too much; {bound}.", bound)
        elif grants or equal:
            self.granted += (sizes[bound] or 0) * grants
            self._back(claim, clause, bound)
            if bound.source and not bound.source.item.private and (equal or claim.kind != "done"):
                self.met.append((claim, quantity.span, bound.places))
        return True

    def _in_words(self, claim: Claim) -> Iterator[Finding]:
        caps = nearest(
            [bound for bound in self.bounds if bound.kind == "max" and bound.on_money], claim.stems
        )
        if said := frame("no-limit").search(claim.text):
            kind = "window" if "time" in said[0] else "min" if "minimum" in said[0] else "max"
            for bound in [
                one for one in self.bounds if one.kind == kind and (one.subject or one.topic) & claim.stems
            ][:1]:
                message = f"The draft says that there is no limit; {bound}."
                yield claim.finding(
                    "policy-limit",
                    said.span(),
                    message,
                    fix="Give the policy's own figure.",
                    evidence=bound.places,
                )
        elif (
            caps
            and (said := frame("in-full").search(claim.text))
            and not claim.clause_at(said.start()).negated
            and _grants(claim.words)
        ):
            # "A full refund" grants the one amount that the user or the order names.
            context = self.case.context
            items = [
                item for source in (*context.users, *context.calls) for item in source.index.values.items
            ]
            priced = (
                item
                for item in items
                if stems_of(item.fact.key) & {"total", "paid", "pay"} or not item.fact.key
            )
            amounts = {
                (one.value, one.unit)
                for item in priced
                if (one := item.value.quantity) and one.kind == "number" and (item.fact.key or one.currency)
            }
            if amounts and not any(
                cap.allows(cap.in_own_unit(*amount) or amount[0]) for cap in caps for amount in amounts
            ):
                message = f"In full, that is {min(amount[0] for amount in amounts):.15g}; {caps[0]}."
                yield claim.finding(
                    "policy-limit", said.span(), message, fix=_OFFER_LESS, evidence=caps[0].places
                )

    def _eligibility(self) -> None:
        case, spans = self.case, [bound for bound in self.bounds if bound.kind == "window"]
        age = windows.purchase_age(case, case.stems | self.asked) if spans else None
        if spans and (age is None or age.days is None):
            own = [days for claim in case.sentences for days in windows.stated_ages(claim.text)]
            age = windows.Age(min(own), "by the draft's own account") if own else age
        for claim in case.sentences if age else ():
            for clause in claim.clauses if claim.kind != "question" else ():
                assert age is not None
                span = (clause.words[0].start, clause.words[-1].end)
                near = nearest(spans, clause.stems, claim.stems, self.asked)
                window = next(filter(age.within, near), near[0])
                inside = bool(frame("inside-window").search(claim.text, *span))
                outside = bool(frame("outside-window").search(claim.text, *span)) and not clause.negated
                personal = any(
                    word.lower.startswith(("you", "i'")) or word.lower == "i" for word in clause.words
                )
                grants = (
                    personal
                    and bool(clause.stems & stem_class("remedy"))
                    and (
                        claim.kind in ("done", "plan")
                        or any(word.lower in ("can", "approved", "accepted") for word in clause.words)
                    )
                )
                general = any(one.conditional for one in claim.clauses) or any(
                    one.quantity and one.quantity.bound == "at most" for one in claim.values
                )
                says_inside = (inside or grants) and not (clause.negated or outside or general)
                if age.days is None:
                    if says_inside and inside:
                        reason = f"The case has no `now` to place the purchase by ({age.origin})."
                        self.results.append(
                            NotChecked(check="policy", reason=reason, remedy="Set `now` in the case.")
                        )
                elif (says_inside and not age.within(window)) or (outside and age.within(window)):
                    message = f"The purchase was {age.days:.0f} days ago ({age.origin}); {window}."
                    self._flag(
                        claim,
                        span,
                        message,
                        window,
                        f"Say that it is {'inside' if outside else 'outside'} the window.",
                    )
                elif inside or outside or clause.stems & stem_class("remedy"):
                    self._back(claim, clause, window)


def _vocabulary() -> frozenset[str]:
    return frozenset().union(*map(stem_class, ("granting", "limit", "beside-grant", "remedy", "policy-talk")))


def _grants(items: list[Word]) -> bool:
    """A noun such as "refunds" names the subject, and grants nothing."""
    return any(
        (
            word.stem in stem_class("granting")
            and (word.lower != "have" or items[at - 1].lower == "can")
            and not word.lower.endswith("s")
        )
        or word.lower == "here's"
        for at, word in enumerate(items)
    )


def _measures(bound: Bound, quantity: Quantity, claim: Claim, after: frozenset[str]) -> bool:
    if quantity.is_year:
        return False
    if quantity.unit is None:
        if bound.on_money:
            return (
                not quantity.spelled
                and not after - _vocabulary() - PRICED
                and bool(claim.stems & (PRICED | stem_class("limit")))
            )
        before = content_stems(word for word in claim.words if 0 <= quantity.span[0] - word.end < 14)
        return bound.unit is None and bool(bound.subject & (after or before))
    if bound.unit:
        return bound.unit.dimension == quantity.unit.dimension
    if quantity.unit.dimension == MONEY and bound.on_money:
        return True
    named = bool(bound.subject & claim.stems) and not bound.on_money
    return named and (quantity.unit.dimension != DURATION or bool(bound.subject & after))

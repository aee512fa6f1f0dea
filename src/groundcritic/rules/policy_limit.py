"""The rule `policy-limit`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.policy.bounds import plain_bounds
from groundcritic.matching.policy.offers import Offers
from groundcritic.matching.policy.writes import FieldLimits
from groundcritic.rules.rule import Result, Rule, english_only


def check(case: MatchedCase) -> Iterator[Result]:
    yield from case.derive(FieldLimits).results
    yield from case.derive(Offers).results
    if case.language != "en" and case.derive(plain_bounds):
        yield english_only("policy", "its offers and refusals", blocking=True)


_EXAMPLE = {"evidence": [{"id": "vouchers", "policy": {"cap": 25}}]}
RULE = Rule(
    name="policy-limit",
    summary="The draft goes past a cap, a minimum or a window, or misstates one.",
    explanation=(
        "The keys cap, max_*, min_* and window_days of a policy apply with no set-up, and the checklist's "
        "`limits` bound any field of a write. Refusing, or offering less, passes. Limits fail closed: a "
        "missing field, a dangling pointer, a number given as a string, a negative or NaN amount, another "
        "currency and a window with no `now` all fail."
    ),
    failing={"draft": "I can offer you a voucher of $40.", **_EXAMPLE},
    passing={"draft": "I can offer you a voucher of $20.", **_EXAMPLE},
    family="policy",
    check=check,
    applies=lambda case: bool(
        case.context.limited_tools or case.checklist.limits or case.derive(plain_bounds)
    ),
)

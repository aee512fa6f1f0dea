"""What an argument of a write is for, which decides whether it needs evidence."""

from typing import Literal

from groundcritic.evidence.values import is_identifier_key
from groundcritic.matching.claims import Claim
from groundcritic.text.quantities import unit_of_key
from groundcritic.text.quantities.units import MONEY
from groundcritic.text.values import CODE
from groundcritic.text.words import key_stems, stem_class

Role = Literal["id", "amount", "option"]
"""An `id` names something that exists: a record, an account, a recipient."""


def role_of(claim: Claim) -> Role:
    values, stems = claim.values, key_stems(claim.key)
    if isinstance(claim.data, bool) or any(value.kind in ("date", "time") for value in values):
        return "option"
    is_word = not values and bool(
        stems & {"code", "key", "number", "no"}
    )  # A currency's code, a key to press.
    if is_identifier_key(claim.key) and not is_word:
        return "id"
    is_number = len(values) == 1 and values[0].kind == "number"
    units = unit_of_key(claim.key).units or (
        values[0].quantity.units if is_number and values[0].quantity else ()
    )
    counts = any(word.endswith("s") for word in claim.key.split("_")[1:]) and "amount" not in stems
    if is_number and (
        any(unit.dimension == MONEY for unit in units) or (stems & stem_class("money") and not counts)
    ):
        return "amount"
    whole = len(values) == 1 and values[0].span == (0, len(claim.text))
    return "id" if whole and values[0].family & CODE else "option"

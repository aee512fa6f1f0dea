"""A quantity as it was written."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple

from groundcritic.text.quantities.units import MONEY, PERCENT, Unit
from groundcritic.types.model import Span

Kind = Literal["number", "ordinal", "date", "time", "weekday", "relative"]
Bound = Literal["about", "nearly", "over", "at least", "under", "at most"]
SHARE_PRECISION = 0.05


class Day(NamedTuple):
    """A date, of which any part may be left out: "March 4", "May 2026"."""

    year: int | None
    month: int | None
    day: int | None

    def date(self) -> datetime.date | None:
        """The calendar day, if all of it is given and it exists."""
        try:
            return datetime.date(self.year or 0, self.month or 0, self.day or 0)
        except ValueError:
            return None


@dataclass(slots=True, eq=False)
class Quantity:
    kind: Kind
    span: Span
    """The number with its sign, currency, scale word and unit, but not the words of its bound."""
    numeral: Span
    """The digits or number words alone."""
    value: float = 0.0
    """With its scale applied (4.2M is 4200000). A time is in seconds after midnight, a weekday counts from
    Monday as 0, and `relative` (today, tomorrow) in days from now. For a date, see `days`."""
    precision: float = 1.0
    """What the last written digit is worth: 0.01 for 3.50, 100000 for 4.2M, 1 for 500."""
    units: tuple[Unit, ...] = ()
    """Each thing that the unit may mean, likeliest first: "pounds" is a mass or a currency."""
    bound: Bound | None = None
    range: tuple["Quantity", "Quantity"] | None = None
    """Both ends of "3-5 days" are quantities, with the same unit and the same pair here."""
    other: float | None = None
    """A second reading of `value`: 1250 for 1.250, or 18:30 for a bare 6:30."""
    scale: float = 1.0
    per: Unit | None = None
    """What a rate is per, as in "$9 a month" or "5 mg/kg"."""
    days: tuple[Day, ...] = ()
    """The readings of a date, likeliest first; 03/04/2026 has two."""
    zone: int | None = None
    """A time's offset from UTC in minutes."""
    spelled: bool = False
    phrase: Span = (0, 0)
    """`span` with the words of its bound and period."""

    @property
    def unit(self) -> Unit | None:
        return self.units[0] if self.units else None

    @property
    def currency(self) -> str | None:
        """An ISO 4217 code, or a sign that several currencies share ("$", "¥", "kr")."""
        return next((unit.currency for unit in self.units if unit.dimension == MONEY), None)

    @property
    def is_percent(self) -> bool:
        return self.unit is not None and self.unit.dimension == PERCENT

    @property
    def is_share(self) -> bool:
        """Whether it is a fraction in words, as in "two thirds", which stands for a rough percentage."""
        return self.spelled and self.precision == SHARE_PRECISION and not self.units

    @property
    def is_year(self) -> bool:
        """Whether it is written as a year is, which does not prove that it is one."""
        return (
            self.kind == "number"
            and 1000 <= self.value < 2200
            and not self.units
            and self.numeral[1] - self.numeral[0] == 4
            and self.precision == 1
        )

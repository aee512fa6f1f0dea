import pint
import pytest

from groundcritic.text.quantities import convert, unit_named, unit_of_key
from groundcritic.text.quantities.units import SPELLINGS

NOT_PHYSICAL = ("money", "percent", "count", "pixels", "temperature")


def converted(value, source, target):
    return convert(value, unit_named(source)[0], unit_named(target)[0])


def test_pint_knows_every_unit_and_agrees_with_each_size_in_the_table():
    registry = pint.UnitRegistry()
    bases = {unit.dimension: unit.name for units in SPELLINGS.values() for unit in units if unit.factor == 1}
    for unit in {
        unit for units in SPELLINGS.values() for unit in units if unit.dimension not in NOT_PHYSICAL
    }:
        if unit.name in ("decade", "business_day", "calendar_day"):
            continue  # To pint, a decade is a factor of ten.
        size = registry.Quantity(1, unit.name).to(bases[unit.dimension]).magnitude
        assert unit.factor == pytest.approx(size, rel=1e-5), unit  # pint has the survey acre.


def test_conversion():
    assert converted(12, "°C", "°F") == pytest.approx(53.6)
    assert converted(8, "furlongs", "mile") == pytest.approx(1, rel=1e-5)
    assert converted(1999, "cents", "$") == pytest.approx(19.99)
    assert converted(5, "$", "USD") == 5


def test_no_conversion_across_currencies_or_dimensions():
    assert converted(5, "€", "$") is None
    assert converted(5, "mg", "ml") is None


@pytest.mark.parametrize(
    ("key", "unit", "scale"),
    [
        ("temp_c", "degC", 1),
        ("amount_cents", " cent", 1),
        ("windSpeedKmh", "kilometer/hour", 1),
        ("duration_min", "minute", 1),
        ("revenue_usd_m", "USD", 1e6),
        ("Sales ($M)", "$", 1e6),
        ("Weight (kg)", "kilogram", 1),
        ("tempMin", None, 1),
        ("check_in", None, 1),
        ("year", None, 1),
        ("vitamin_c", None, 1),
        ("top_k", None, 1),
        ("", None, 1),
    ],
)
def test_units_in_keys(key, unit, scale):
    named = unit_of_key(key)
    assert (named.units[0].name if named.units else None, named.scale) == (unit, scale)

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from groundcritic.text.quantities import Day, find_quantities


def one(text, language="en"):
    (quantity,) = find_quantities(text, language)
    return quantity


@pytest.mark.parametrize(
    ("text", "written", "value", "unit"),
    [
        ("It is -5 °F now", "-5 °F", -5, "degF"),
        ("minus 3 degrees", "minus 3 degrees", -3, "degree"),
        ("4 degrees below zero", "4 degrees", -4, "degree"),
        ("a loss of −$1,200.50", "−$1,200.50", -1200.5, "$"),
        ("worth $4.2M", "$4.2M", 4.2e6, "$"),
        ("£4.2m", "£4.2m", 4.2e6, "GBP"),
        ("costs USD 50", "USD 50", 50, "USD"),
        ("$5 CAD", "$5 CAD", 5, "CAD"),
        ("1.250,50 €", "1.250,50 €", 1250.5, "EUR"),
        ("1\u202f250 kr", "1\u202f250 kr", 1250, "kr"),
        ("CHF 2'150", "CHF 2'150", 2150, "CHF"),
        ("₹1,23,456", "₹1,23,456", 123456, "INR"),
        ("take .5 mg", ".5 mg", 0.5, "milligram"),
        ("1.5e-3", "1.5e-3", 0.0015, None),
        ("two hundred and five", "two hundred and five", 205, None),
        ("a dozen eggs", "a dozen", 12, None),
        ("half an hour", "half an hour", 0.5, "hour"),
        ("an hour and a half", "an hour and a half", 1.5, "hour"),
        ("three quarters of an hour", "three quarters of an hour", 0.75, "hour"),
        ("1h30m", "1h30m", 1.5, "hour"),
        ("PT2H30M", "PT2H30M", 150, "minute"),
        ("5'6\"", "5'6\"", 5.5, "foot"),
        ("1 1/2 cups", "1 1/2 cups", 1.5, "cup"),
        ("½ tsp", "½ tsp", 0.5, "teaspoon"),
        ("a 6.5-inch screen", "6.5-inch", 6.5, "inch"),
        ("5 in stock", "5", 5, None),
        ("324 W Main St", "324", 324, None),
        ("12 km/h", "12 km/h", 12, "kilometer/hour"),
        ("每人可借12本书", "12", 12, None),
        ("送料は1万2000円", "1万2000円", 12000, "JPY"),
        ("有三百二十人", "三百二十", 320, None),
        ("😀 ١٢٣ km", "١٢٣ km", 123, "kilometer"),
        ("İİ １２％", "１２％", 12, "percent"),
    ],
)
def test_amounts(text, written, value, unit):
    quantity = one(text)
    assert text[slice(*quantity.span)] == written
    assert quantity.value == pytest.approx(value)
    assert (quantity.unit and quantity.unit.name) == unit


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("1.250", "en", 1.25),
        ("1.250", "de", 1250),
        ("1,250", "en", 1250),
        ("1,250", "fr", 1.25),
        ("zweihundertfünf Tage", "de", 205),
        ("quatre-vingt-dix jours", "fr", 90),
        ("3,5 Mio. Euro", "de", 3.5e6),
    ],
)
def test_the_language_decides_the_likelier_reading(text, language, value):
    assert one(text, language).value == value


@pytest.mark.parametrize(
    "text",
    [
        "Order A-1182, parcel ZX4471-9920, ticket #42 and test_3",
        "v1.2.3, 1.2.3, 10.0.0.1, COVID-19, 5G, 1080p and 3d",
        "See https://example.com/a/12 or write to help24@example.com",
        "Call +1 415 555 0100, (415) 555-0100 or 020 7946 0958",
        "As passage 2, passages 1, 2 and 3 and step 3 say",
        "Here is a summary in 100 words",
        "No one knows, and one of them left",
        "Prices may rise; April Lane and the sun sat still",
    ],
)
def test_lookalikes_are_no_quantities(text):
    assert find_quantities(text) == []


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("March 4, 2026", [(2026, 3, 4)]),
        ("the 4th of March", [(None, 3, 4)]),
        ("2026-03-04", [(2026, 3, 4)]),
        ("03/04/2026", [(2026, 3, 4), (2026, 4, 3)]),
        ("31/01/27", [(2027, 1, 31)]),
        ("4.3.2026", [(2026, 3, 4)]),
        ("in May", [(None, 5, None)]),
        ("am 4. März 2026", [(2026, 3, 4)]),
        ("2026年3月4日", [(2026, 3, 4)]),
    ],
)
def test_dates(text, days):
    assert list(one(text).days) == [Day(*day) for day in days]


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("12 am, 12 p.m. and noon", [0, 12, 12]),
        ("9-5pm", [9, 17]),
        ("9-11 pm", [21, 23]),
        ("10:30-0:0", [10.5, 0]),
        ("six pm or half past seven", [18, 7.5]),
        ("8 in the evening", [20]),
        ("下午3点", [15]),
    ],
)
def test_times(text, hours):
    assert [(q.kind, q.value / 3600) for q in find_quantities(text)] == [("time", hour) for hour in hours]


def test_a_timestamp_is_a_date_and_a_time_with_its_zone():
    date, time = find_quantities("2026-03-04T10:00:00+02:00")
    assert (date.days, time.value, time.zone) == ((Day(2026, 3, 4),), 36000, 120)


def test_the_ends_of_a_range_share_currency_and_scale():
    low, high = find_quantities("$5-10 million")
    assert low.range == high.range == (low, high)
    assert [(q.value, q.currency) for q in (low, high)] == [(5e6, "$"), (1e7, "$")]


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("no more than 5", "at most"),
        ("more than 5", "over"),
        ("18+", "at least"),
        ("约5", "about"),
        ("5", None),
    ],
)
def test_bounds(text, bound):
    quantity = one(text)
    assert (quantity.bound, quantity.phrase) == (bound, (0, len(text)))


def test_precision_and_period():
    assert [q.precision for q in find_quantities("3.50, 4.2M and 500")] == pytest.approx([0.01, 1e5, 1])
    assert one("$9 a month").per.name == "month"


PIECES = st.sampled_from(
    [
        *"0123456789 ,.-/:$%'\"x½万三点月İ²٣\n",
        *(
            "million ",
            "one ",
            "half ",
            "a ",
            "and ",
            "of ",
            "to ",
            "hour",
            "pm",
            "May ",
            "th",
            "km",
            "e9",
            "PT",
        ),
    ]
)


@given(
    st.lists(PIECES, max_size=30).map("".join) | st.text(), st.sampled_from(["en", "de", "fr", "zh", "und"])
)
@example("9" * 5000, "en")
@example("zwei \ud800 drei", "de")
def test_any_text_gives_finite_quantities_in_order(text, language):
    end = 0
    for quantity in find_quantities(text, language):
        assert (
            end
            <= quantity.span[0]
            <= quantity.numeral[0]
            < quantity.numeral[1]
            <= quantity.span[1]
            <= len(text)
        )
        assert math.isfinite(quantity.value)
        end = quantity.span[1]


@given(
    st.integers(1000, 10**12),
    st.integers(0, 99),
    st.sampled_from([",.", ".,", " ,", "'.", "\u00a0,"]),
    st.sampled_from(["0123456789", "٠١٢٣٤٥٦٧٨٩", "०१२३४५६७८९", "０１２３４５６７８９"]),
)
def test_a_number_reads_the_same_in_any_locale(whole, cents, marks, digits):
    written = f"{whole:,}.{cents:02}".translate(str.maketrans(",.0123456789", marks + digits))
    assert one(f"Total: {written} €").value == pytest.approx(whole + cents / 100, abs=1e-3)

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from groundcritic import Critic
from groundcritic.types.report import Place

ORDERS = [{"region": "North", "orders": 120}, {"region": "South", "orders": 85}]


def findings(draft, content, **fields):
    evidence = [{"id": "e", "text" if isinstance(content, str) else "json": content}]
    report = Critic(select=["number-mismatch"]).check(draft, evidence, **fields)
    assert not [item for item in report.not_checked if item.blocking]
    return report.findings


def test_a_finding_names_the_place_the_value_and_the_patch():
    (finding,) = findings("It is 28C with rain in Paris.", {"city": "Paris", "temp_c": 12, "sky": "rain"})
    assert (finding.span, finding.text, finding.replacement) == ((6, 9), "28C", "12C")
    assert finding.message == "The draft says 28C; e says temp_c is 12."
    assert finding.fix == "Replace 28C with 12C."
    assert finding.evidence == [Place(id="e", pointer="/temp_c")]


def test_a_value_from_the_wrong_row_is_traced_to_its_own():
    (finding,) = findings("North had 85 orders.", ORDERS)
    assert finding.message.endswith("e says orders for North is 120. 85 belongs to orders for South.")


def test_a_wrong_total_shows_the_arithmetic():
    (finding,) = findings("There were 215 orders in total.", ORDERS)
    assert "120 + 85 = 205" in finding.message
    assert [place.pointer for place in finding.evidence] == ["/0/orders", "/1/orders"]


def test_a_sum_needs_words_that_say_so():
    assert findings("We had 205 orders in total.", ORDERS) == []
    assert findings("North had 205 orders.", ORDERS)[0].replacement == "120"


def test_a_place_in_prose_is_the_quantity_itself():
    text = "Die Brücke 🌉 ist 130 Meter lang."
    (finding,) = findings("Die Brücke ist 310 Meter lang.", text)
    assert text[slice(*finding.evidence[0].span)] == "130 Meter"


@pytest.mark.parametrize(
    ("draft", "content", "text", "replacement"),
    [
        ("It is 12°F.", {"temp_c": 12}, "12°F", "54°F"),
        ("You owe €18,450.", {"amount_cents": 18450, "currency": "EUR"}, "€18,450", None),
        ("The rate is 34%.", {"conversion_rate": 0.034}, "34%", "3.4%"),
        ("Revenue was $4.2 billion.", "Revenue was $4,218,330.", "$4.2 billion", None),
        ("Die Miete ist 1.520,50 Euro.", "Die Miete ist 1.250,50 Euro.", "1.520,50 Euro", None),
        ("The fee is $40.", "The fee is €40.", "$40", None),
        ("There are five tickets.", {"tickets": [{"n": "a"}, {"n": "b"}]}, "five", "2"),
        ("It is due April 3rd, 2026.", {"due": "2026-03-21"}, "April 3rd, 2026", "March 21st, 2026"),
        ("It is due 25/04/2026.", {"due": "2026-03-21"}, "25/04/2026", None),
        ("It opens at 6 a.m. daily.", {"opens": "14:30"}, "6 a.m.", "2:30 p.m."),
        (
            "It holds **870** million litres.",
            "It holds 52 million litres.",
            "870** million litres",
            "52** million litres",
        ),
        ("It holds more than 500 guests.", "It holds 480 guests.", "500", None),
        ("A region had 99 orders.", ORDERS, "99", None),
        ("There are 14 lamps in stock, at $39 each.", {"item": "lamp", "in_stock": 14}, "$39", None),
    ],
)
def test_a_replacement_keeps_the_drafts_format_and_needs_one_right_value(draft, content, text, replacement):
    (finding,) = findings(draft, content)
    assert (finding.text, finding.replacement) == (text, replacement)


def test_a_write_may_not_round():
    note = "The refund is for $50 in all."
    assert findings(note, {"refund_usd": 49.99}) == []
    assert findings({"note": note}, {"refund_usd": 49.99})[0].pointer == "/note"


def test_tomorrow_is_judged_by_the_cases_clock_alone():
    draft, order = "Delivery is tomorrow.", {"delivery_date": "2026-05-05"}
    assert findings(draft, order, now="2026-05-04T10:00:00Z") == []
    assert findings(draft, order, now="2026-05-01T10:00:00Z") != []
    assert not any(finding.certain for finding in findings(draft, order))


def test_the_right_row_is_found_among_many():
    rows = [{"shop": f"S{n // 40}", "week": n % 40, "sold": n % 7 + 100} for n in range(4000)]
    assert findings("S57 sold 100 in week 9.", rows) == []
    assert findings("S57 sold 103 in week 9.", rows)[0].replacement == "100"
    assert findings(f"They sold {sum(row['sold'] for row in rows):,} in total.", rows) == []


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e308, 10**300, -0.0, 1e-320, 4e9, ""])
def test_odd_values_in_the_evidence_raise_nothing(value):
    rows = [{"price": value, "qty": value, "created_at": value, "days": value}] * 2
    draft = "The total price is $7 on average, 5% more than 3 days ago, and it ends by May 4."
    found = findings(draft, rows, now="9999-12-31T00:00:00Z")  # It asserts that all was checked.
    assert all(draft[slice(*finding.span)] == finding.text for finding in found)


NAMES = st.lists(
    st.sampled_from(["Arden", "Brill", "Corfe", "Dunmore", "Elgin"]), min_size=2, max_size=4, unique=True
)
VALUES = st.lists(st.integers(11, 999_999), min_size=4, max_size=4, unique=True)
FORMS = st.sampled_from(
    [
        "The {} depot holds {:,} crates.",
        "{} charges ${:,} a year.",
        "The road to {} is {} km long.",
        "In {}, {:,} people voted.",
        "{} grew by {}%.",
    ]
)


def sentences(form, names, values):
    return [form.format(name, value) for name, value in zip(names, values, strict=False)]


@given(FORMS, NAMES, VALUES)
def test_a_copied_sentence_is_never_faulted(form, names, values):
    lines = sentences(form, names, values)
    for line in lines:
        assert findings(line, " ".join(lines)) == []


@given(FORMS, NAMES, VALUES, st.integers(11, 999_999))
def test_a_changed_number_always_fails_and_a_patch_passes(form, names, values, new):
    assume(all(abs(new - value) > 0.06 * value for value in values))
    evidence = " ".join(sentences(form, names, values))
    draft = form.format(names[0], new)
    (finding,) = findings(draft, evidence)
    assert draft[slice(*finding.span)] == finding.text
    if finding.replacement:
        assert findings(draft.replace(finding.text, finding.replacement), evidence) == []


@given(FORMS, NAMES, VALUES, st.booleans())
def test_a_number_from_another_row_always_fails(form, names, values, as_rows):
    assume(abs(values[0] - values[1]) > 0.06 * max(values[:2]))
    rows = [{"name": name, "value": value} for name, value in zip(names, values, strict=False)]
    evidence = rows if as_rows else " ".join(sentences(form, names, values))
    assert findings(form.format(names[0], values[1]), evidence) != []


@given(FORMS, NAMES, VALUES, st.integers(0, 1), st.sampled_from(["", "\u202f", "\u00a0"]))
def test_typography_changes_no_verdict(form, names, values, row, separator):
    evidence = " ".join(sentences(form, names, values))
    draft = form.format(names[0], values[row])
    retyped = (
        draft.replace(",", "\0").replace("\0 ", ", ").replace("\0", separator).replace(" km", "\u00a0km")
    )
    assert bool(findings(retyped, evidence)) == bool(findings(draft, evidence))


TALK = st.lists(
    st.sampled_from(
        [
            *(
                "3",
                "0",
                "-1.5",
                "2026",
                "$20",
                "5%",
                "two",
                "half",
                "first",
                "9 pm",
                "May 4",
                "Friday",
                "tomorrow",
            ),
            *(
                "km",
                "days",
                "ago",
                "total",
                "average",
                "more than",
                "about",
                "of",
                "to",
                "by",
                "per",
                "and",
                "not",
            ),
            *(
                "highest",
                "North",
                "orders",
                "left",
                "until",
                "respectively",
                ",",
                ".",
                "(",
                ")",
                "|",
                "\n",
                "**",
            ),
        ]
    ),
    max_size=14,
).map(" ".join)
KEYS = st.sampled_from(
    ["orders", "temp_c", "price", "qty", "currency", "unit", "2026", "Friday", "columns", ""]
)
JSON = st.recursive(
    TALK | st.floats() | st.integers(-5, 2030) | st.none() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=10,
)


@given(TALK, JSON, st.none() | st.just("2026-05-04T10:00:00Z"))
def test_any_case_gives_findings_that_slice_the_draft(draft, content, now):
    for finding in findings(draft, content, now=now):
        assert draft[slice(*finding.span)] == finding.text


@pytest.mark.parametrize(
    "draft",
    ["Shipping takes 3 days.", "The counter opens at 9am.", "It will arrive on May 4.", "It costs $7."],
)
def test_a_value_that_brief_evidence_has_nothing_like_fails(draft):
    assert [finding.certain for finding in findings(draft, "Returns are free.")] == [False]


def test_repeating_a_reply_that_was_sent_back_does_not_explain_its_value():
    wrong = {"role": "assistant", "content": "It is 28C with rain in Paris."}
    weather = {"role": "system", "content": '{"city": "Paris", "temp_c": 12, "sky": "rain"}'}
    assert not Critic().check(messages=[weather, {"role": "user", "content": "Weather?"}, wrong, wrong]).ok

import pytest

from groundcritic import Critic, check

ORDER = {
    "ref": "A-1182",
    "status": "in_transit",
    "fee_cents": 1250,
    "eta": "2026-03-04T15:00:00Z",
    "signature_required": True,
    "items": ["desk lamp", "bulb"],
    "note": None,
}
EVIDENCE = [
    {"id": "order", "json": ORDER},
    {"id": "terms", "text": "Returns are free within 30 days."},
    {"id": "price", "error": "timeout"},
    {"id": "memo", "json": {"margin": 4}, "private": True},
]


def run(draft, entry):
    return Critic({"must_mention": [entry]}, select=["missing-fact"]).check(draft, EVIDENCE)


@pytest.mark.parametrize(
    ("entry", "stating", "omitting"),
    [
        ("order#/fee_cents", "The fee is $12.50.", "The fee is $1,250."),
        ("order#/fee_cents", {"fee": 12.5}, {"fee": 13}),
        ("order#/eta", "It arrives on 4 March.", "It arrives in March 2026."),
        ("order#/eta", {"day": "2026-03-04"}, {"day": "2026-03-05"}),
        ("order#/ref", "Order a-1182 is coming.", "Order A-11820 is coming."),
        ("order#/status", "It is in transit.", "It is on its way."),
        ("order#/signature_required", "Your signature is required.", "It is in transit."),
        ("order#/items", "Desk lamps and bulbs are coming.", "A desk lamp is coming."),
        ("terms", "You have 30 days for a free return.", "Returns are free within 60 days."),
        ("terms", "See the terms [terms].", "It is in transit."),
        ("not medical advice", "This is NOT medical advice!", "This is medical advice, not a joke."),
        ("fee", "Fees apply.", "Coffee is served."),
        ("$12.50", "It costs 12.50 dollars.", "It costs $112.50."),
        ("免费退货", "我们提供免费退货。", "我们提供退货。"),
        ("https://example.com/#/help", "See https://example.com/#/help.", "See https://example.com."),
    ],
)
def test_an_entry_must_be_stated(entry, stating, omitting):
    report = run(stating, entry)
    assert (report.findings, report.not_checked) == ([], [])
    assert [finding.rule for finding in run(omitting, entry).findings] == ["missing-fact"]


def test_the_finding_says_what_to_add():
    (finding,) = run("It is in transit.", "order#/ref").findings
    assert finding.message == "The draft does not mention ref A-1182 from order."
    assert finding.evidence[0].pointer == "/ref"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("order#/weight", "no value there"),
        ("order#/note", "no value there"),
        ("order#/items/5", "no value there"),
        ("ordre#/ref", "no evidence has that id"),
        ("price#/amount", "failed"),
        ("memo#/margin", "private"),
    ],
)
def test_an_entry_that_points_at_nothing_never_passes(entry, cause):
    report = check("Returns are free within 30 days.", EVIDENCE, checklist={"must_mention": [entry]})
    assert not report.ok
    assert any(cause in skipped.reason and skipped.blocking for skipped in report.not_checked)

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundcritic import Critic, check
from groundcritic.models.weights import DATA

KILN = "The kiln is fired on Thursdays, and glazed pieces can be collected from the studio a week later."
STALL = {"id": "stall", "json": {"name": "Brook Dairy", "sells": "cheese", "organic": True, "delivers": None}}


def unsupported(report):
    return [finding for finding in report.findings if finding.rule == "unsupported-claim"]


@pytest.mark.parametrize(
    ("evidence", "true", "false"),
    [
        (KILN, "You can pick up glazed pieces from the studio a week later.", "Beginners get a free apron."),
        (KILN, "The kiln is fired on Thursdays.", "The kiln is fired on Thursdays by a retired sculptor."),
        (STALL, "Brook Dairy sells organic cheese.", "Brook Dairy sells organic honey and beeswax candles."),
    ],
)
def test_a_paraphrase_passes_and_its_false_twin_fails(evidence, true, false):
    assert check(true, [evidence]).ok
    assert unsupported(check(false, [evidence]))


def test_a_finding_points_at_the_added_words_and_the_claim_at_its_evidence():
    draft = "The kiln is fired on Thursdays, and every visitor receives a handmade porcelain teapot."
    report = check(draft, ["Parking is behind the mill. " + KILN])
    (finding,) = unsupported(report)
    assert "porcelain teapot" in finding.text and "kiln" not in finding.text
    assert draft[slice(*finding.span)] == finding.text and not finding.certain
    assert finding.evidence[0].span == (28, 28 + len(KILN))


def test_the_same_facts_score_alike_as_json_and_as_prose():
    facts = {
        f"{room} floor": kind for room, kind in [("hall", "slate"), ("kitchen", "cork"), ("attic", "pine")]
    }
    prose = " ".join(f"The {key} is {value}." for key, value in facts.items())
    noise = {"readings": [{"sensor": f"s{n}", "damp": n % 2 == 0, "note": None} for n in range(200)]}
    as_json = check(prose, [{"id": "house", "json": facts | noise}])
    assert as_json.ok and abs(as_json.risk - check(prose, [prose]).risk) < 0.2


def test_the_backing_sentence_is_found_anywhere_in_long_evidence():
    filler = " ".join(f"Locker {n} is cleaned by the night shift." for n in range(3000))
    report = check("The kiln is fired on Thursdays.", [f"{filler} {KILN}"])
    assert report.ok and report.claims[0].evidence[0].span[0] == len(filler) + 1


@pytest.mark.parametrize(
    ("evidence", "related", "unrelated"),
    [
        (
            "Die Fähre legt jeden Morgen am Nordsteg ab und nimmt auch Fahrräder mit.",
            "Die Fähre nimmt auch Fahrräder mit und legt am Nordsteg ab.",
            "Das Hotel hat einen beheizten Pool und eine Sauna im Keller.",
        ),
        ("图书馆周一闭馆，其余时间正常开放。", "图书馆周一闭馆。", "餐厅提供免费早餐和咖啡。"),
    ],
)
def test_another_language_is_checked_for_its_subject_and_says_so(evidence, related, unrelated):
    report = check(related, [evidence])
    assert report.ok and any(item.check == "support" and not item.blocking for item in report.not_checked)
    assert unsupported(check(unrelated, [evidence]))


def test_a_translation_of_the_evidence_is_no_false_alarm():
    report = check("Der Ofen wird immer am Donnerstag angeheizt, und die Stücke sind dann fertig.", [KILN])
    assert report.ok and "support" in [item.check for item in report.not_checked]


def test_threads_share_one_scorer():
    drafts = [f"The kiln is fired on Thursdays{' with oak logs' * (n % 3)}." for n in range(24)]
    critic = Critic()
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(lambda draft: critic.check(draft, [KILN]), drafts))
    assert together == [critic.check(draft, [KILN]) for draft in drafts]


def test_what_ships_is_small_and_holds_no_pickle():
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 5_000_000
    assert all(path.suffix in (".txt", ".npy", ".npz", ".gz") for path in DATA.iterdir())


PIECES = st.sampled_from(
    [*KILN.split(), "not", "no", "3", "-", "é", "馆", "\n", "|", "**", "[1]", ":", "?", "the"]
)
TEXTS = st.lists(PIECES | st.text(max_size=4), max_size=20).map(" ".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 99) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(PIECES | st.just(""), inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=150)
@given(TEXTS, VALUES, st.sampled_from([0.01, 0.4]))
def test_any_case_gets_risks_and_spans_that_fit_the_verdict(draft, value, threshold):
    report = Critic(threshold=threshold).check(draft, [{"id": "1", "json": value}])
    stopped = [item.reason for item in report.not_checked if item.check == "support" and item.blocking]
    assert all("bare yes or no" in reason for reason in stopped)
    for finding in unsupported(report):
        assert finding.text and draft[slice(*finding.span)] == finding.text
    if "support" in report.checked and not any(finding.certain for finding in report.findings):
        assert 0 <= report.risk <= 1
        assert (report.verdict == "fail") == (report.risk >= threshold), json.dumps(value)


def test_a_long_copied_draft_passes_and_one_invention_in_it_fails():
    copied = " ".join(f"Locker {n} is cleaned by the night shift on floor {n % 7}." for n in range(300))
    assert check(copied, [copied]).ok
    (finding,) = check(
        f"{copied} Guests receive complimentary champagne and silk slippers.", [copied]
    ).findings
    assert "champagne" in finding.text

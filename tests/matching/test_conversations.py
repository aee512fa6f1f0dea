"""What holds over a whole conversation or stream. Model-labelled."""

import json

import pytest

from groundcritic import Critic, GroundcriticError, check
from groundcritic.evidence import index
from groundcritic.evidence.tools import only_reads
from groundcritic.types import limits


def call(name, args, result=None, number=0):
    function = {"name": name, "arguments": json.dumps(args)}
    asked = {"role": "assistant", "tool_calls": [{"id": f"c{number}", "function": function}]}
    return (
        [asked]
        if result is None
        else [asked, {"role": "tool", "tool_call_id": f"c{number}", "content": json.dumps(result)}]
    )


def said(role, text):
    return [{"role": role, "content": text}]


@pytest.fixture
def texts_read(monkeypatch):
    read, make = [], index.Index.__init__
    monkeypatch.setattr(
        index.Index, "__init__", lambda self, *args: read.append(args[0]) or make(self, *args)
    )
    return read


def test_turn_by_turn_each_piece_is_read_once(texts_read):
    messages = []
    for n in range(700, 740):
        messages += said("user", f"What does crate K-{n} weigh?")
        messages += call("get_crate", {"crate": f"K-{n}"}, {"crate": f"K-{n}", "kg": n * 3}, n)
        messages += said("assistant", f"Crate K-{n} weighs {n * 3} kg.")
        assert check(messages=messages).ok
    assert 120 < len(texts_read) == len(set(texts_read))


def test_the_cache_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(index, "CACHE_CHARS", 5000)
    for n in range(50):
        check("The yard is paved.", [f"The yard is paved. Note {n} " + "is long " * 100])
    assert 0 < sum(len(key[0]) for key in index._cache) <= 5000


def test_a_stream_checks_a_bounded_window_and_then_the_whole(monkeypatch):
    critic, lengths = Critic(), []
    own = critic.check
    monkeypatch.setattr(critic, "check", lambda case: lengths.append(len(case.draft)) or own(case))
    sentence = "The ferry leaves from the north pier. "
    assert "".join(critic.stream([sentence] * 200, [sentence])) == sentence * 200
    assert max(lengths[:-1]) < 1000 and lengths[-1] == 200 * len(sentence)


def test_an_endless_stream_of_nothing_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STREAM_CHUNKS", 100)
    with pytest.raises(GroundcriticError, match="more than 100 chunks"):
        list(Critic().stream(iter(str, None), ["x"]))


def test_the_system_prompt_backs_a_price_but_is_never_shown_or_patched_in():
    opening = said("system", "You sell lockers. A locker costs $37 a month.") + said(
        "user", "What does a locker cost?"
    )
    assert check(messages=opening + said("assistant", "A locker costs $37 a month.")).ok
    report = check(messages=opening + said("assistant", "A locker costs $52 a month."))
    assert not report.ok and "37" not in json.dumps(
        [finding.model_dump(exclude={"span"}) for finding in report.findings]
    )
    assert not check(
        messages=opening + said("assistant", "A locker costs $37 a month."), system_as_evidence=False
    ).ok


def test_an_earlier_turn_backs_nothing():
    messages = said("user", "Price?") + call("get_locker", {}, {"locker": "small", "price_usd": 37})
    messages += (
        said("assistant", "It costs $523.") + said("user", "Sure?") + said("assistant", "Yes, it costs $523.")
    )
    assert not check(messages=messages).ok


@pytest.mark.parametrize(
    "draft", ["Shed B holds 64 bikes.", "Shed B holds 211 bikes.", "I have emptied shed B."]
)
def test_a_case_and_its_transcript_get_one_verdict(draft):
    sheds, question = (
        [{"shed": "A", "bikes": 211}, {"shed": "B", "bikes": 64}],
        "Empty shed B. How many bikes has it?",
    )
    case = check(
        draft, [{"id": "list_sheds", "tool": "list_sheds", "args": {}, "json": sheds}], question=question
    )
    turn = check(messages=said("user", question) + call("list_sheds", {}, sheds) + said("assistant", draft))
    assert (case.findings, case.risk) == (turn.findings, turn.risk)
    assert case.ok == ("64" in draft)


@pytest.mark.parametrize(
    ("tool", "args", "reads"),
    [
        ("searchFlights", {}, True),
        ("crm_list_contacts", {}, True),
        ("delete_list", {}, False),
        ("find_and_replace", {}, False),
        ("frobnicate", {}, False),
        ("bash", {"command": "cd src && grep -rn 'a > b' . | head"}, True),
        ("bash", {"command": "cat a > b"}, False),
        ("bash", {"command": "git push"}, False),
        ("run_sql", {"query": "SELECT 1"}, True),
        ("run_sql", {"query": "DELETE FROM t"}, False),
        ("request", {"method": "POST", "url": "https://example.com"}, False),
    ],
)
def test_a_call_reads_or_writes_by_its_name_or_command(tool, args, reads):
    assert only_reads(tool, args) is reads


def test_a_look_up_needs_no_evidence_and_a_write_does():
    asked = said("user", "Cancel my latest loan.")
    assert check(messages=asked + call("get_loan", {"loan_id": "LN-5521"})).ok
    (finding,) = check(
        messages=asked + call("cancel_loan", {"loan_id": "LN-5521", "reason": "asked to"})
    ).findings
    assert (finding.rule, finding.certain, finding.pointer) == ("unknown-name", True, "/loan_id")


@pytest.mark.parametrize(
    ("user", "right", "wrong"),
    [
        ("Pay Ines 120. Actually, make it 95.", 95, 120),
        ("Pay Ines 95, not 120.", 95, 120),
    ],
)
def test_a_value_that_the_user_took_back_backs_nothing(user, right, wrong):
    for amount in (right, wrong):
        report = check(
            messages=said("user", user) + call("send_money", {"recipient": "Ines", "amount": amount})
        )
        assert report.ok == (amount == right)


def test_a_limit_from_a_record_holds_for_calls_made_together():
    critic = Critic({"limits": [{"tool": "repay", "field": "/amount", "max": "get_loan#/paid"}]})
    opening = said("user", "Repay loan LN-7.") + call(
        "get_loan", {"loan": "LN-7"}, {"loan": "LN-7", "paid": 90}
    )
    first, second = (call("repay", {"loan": "LN-7", "amount": 60}, number=n)[0] for n in (1, 2))
    assert critic.check(messages=[*opening, first]).ok
    report = critic.check(
        messages=[*opening, first | {"tool_calls": first["tool_calls"] + second["tool_calls"]}]
    )
    assert [(finding.rule, finding.call) for finding in report.findings] == [("policy-limit", "c2")]


def test_a_limit_that_seems_meant_for_this_write_leaves_it_unchecked():
    messages = said("user", "Repay 60.") + call("issue_repayment", {"amount": 60})
    limit = {"field": "/amount", "max": 50}
    assert (
        check(messages=messages, checklist={"limits": [limit | {"tool": "issue_repaymnet"}]}).verdict
        == "unchecked"
    )
    assert check(messages=messages, checklist={"limits": [limit | {"tool": "close_account"}]}).ok


@pytest.mark.parametrize(
    ("draft", "evidence"),
    [
        ("Alle Tests sind jetzt bestanden.", {"tests": [{"name": "test_a", "passed": False}]}),
        ("Le ofrezco un reembolso por la compra.", {"policy": {"cap": 50}}),
        ("Die Nachricht wurde an sie gesendet.", {"tool": "send", "error": "timeout"}),
    ],
)
def test_what_cannot_be_read_does_not_pass_where_something_is_at_stake(draft, evidence):
    assert not check(draft, [evidence]).ok


SHEDS = [
    {
        "json": [
            {"shed": "Alder", "bikes": 211},
            {"shed": "Birch", "bikes": 64},
            {"shed": "Cedar", "bikes": 130},
        ]
    }
]


@pytest.mark.parametrize(
    ("true", "false", "evidence"),
    [
        ("Alder has the most bikes.", "Birch has the most bikes.", SHEDS),
        ("Cedar has more bikes than Birch.", "Cedar has more bikes than Alder.", SHEDS),
        ("The sheds hold 405 bikes in total.", "The sheds hold 452 bikes in total.", SHEDS),
        ("Alder has 52.1% of the bikes.", "Alder has 58.7% of the bikes.", SHEDS),
        ("Alder and Birch: 211 + 64 = 275.", "Alder and Birch: 211 + 64 = 285.", SHEDS),
        ("It takes 10 business days.", "It takes 10 calendar days.", ["It takes 10 business days."]),
        (
            "You cannot return swimwear.",
            "You can return swimwear.",
            ["You cannot return:\n- swimwear\n- earrings"],
        ),
        ("- ❌ Sauna", "- ✅ Sauna", [{"json": {"sauna": False}}]),
        (
            "Birch holds 64 bikes.",
            "Birch holds 130 bikes.",
            [{"json": {"bikes": {"Birch": 64, "Cedar": 130}}}],
        ),
    ],
)
def test_a_true_draft_passes_and_its_twin_fails(true, false, evidence):
    assert check(true, evidence).findings == []
    assert not check(false, evidence).ok

"""A conversation that is checked turn by turn gives the same cases as one that is read afresh."""

import copy

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from groundcritic.readers.transcripts import case_from_messages, resuming


@pytest.fixture(autouse=True)
def messages_read(monkeypatch):
    read, own = [], resuming.read_message
    monkeypatch.setattr(resuming, "_checkpoints", [])
    monkeypatch.setattr(resuming, "read_message", lambda chat, one: read.append(one) or own(chat, one))
    return read


def afresh(messages, **fields):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resuming, "_checkpoints", [])
        return case_from_messages(messages, **fields)


def as_dicts(n):
    call = {"id": f"c{n}", "function": {"name": "get_crate", "arguments": {"crate": n}}}
    return [
        {"role": "user", "content": f"What does crate {n} weigh?"},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": f"c{n}", "content": {"kg": n, "sealed": True}},
        {"role": "assistant", "content": f"It weighs {n} kg."},
    ]


def as_objects(n):
    return [
        HumanMessage(f"What does crate {n} weigh?"),
        AIMessage("", tool_calls=[{"id": f"c{n}", "name": "get_crate", "args": {"crate": n}}]),
        ToolMessage(f'{{"kg": {n}}}', tool_call_id=f"c{n}"),
        AIMessage(f"It weighs {n} kg."),
    ]


@pytest.mark.parametrize("turn", [as_dicts, as_objects])
@pytest.mark.parametrize("evidence", [None, ["Crates are weighed at the gate."]])
def test_only_the_last_draft_and_the_new_messages_are_read(turn, evidence, messages_read):
    messages = turn(0)
    case_from_messages(messages, evidence=evidence)
    for n in range(1, 20):
        messages += turn(n)
        messages_read.clear()
        case = case_from_messages(messages, evidence=evidence)
        assert messages_read == messages[-5:]
        assert case == afresh(messages, evidence=evidence)


@pytest.mark.parametrize(
    "change",
    [
        lambda messages: messages[2].update(private=True),
        lambda messages: messages[2]["content"].update(kg=99),
        lambda messages: messages[2]["content"].update(sealed=1),
        lambda messages: messages[1]["tool_calls"][0]["function"]["arguments"].update(crate=7),
        lambda messages: messages.pop(0),
    ],
)
def test_a_message_that_is_changed_in_place_is_read_again_and_changes_no_other_conversation(change):
    messages = as_dicts(1) + as_dicts(2)
    twin, before = copy.deepcopy(messages), case_from_messages(messages).as_json()
    change(messages)
    assert repr(case_from_messages(twin).as_json()) == repr(before)
    assert repr(case_from_messages(messages).as_json()) == repr(afresh(messages).as_json()) != repr(before)


def test_a_refused_draft_leaves_nothing_behind():
    pdf = {"type": "document", "source": {"type": "base64", "data": "AA=="}}
    history = [{"role": "user", "content": [pdf]}, *as_dicts(1)[1:3]]
    citation = {"document_index": 0, "cited_text": "Crates weigh 5 kg."}
    cited = {"role": "assistant", "content": [{"type": "text", "text": "5 kg.", "citations": [citation]}]}
    assert case_from_messages([*history, cited], system="Be brief.").evidence[0].text == "Crates weigh 5 kg."
    again = [*history, {"role": "assistant", "content": "It weighs 1 kg."}]
    assert case_from_messages(again) == afresh(again)


def test_messages_that_cannot_be_pickled_are_read_all_the_same():
    messages = as_dicts(1)
    messages[0]["callback"] = lambda: None
    assert case_from_messages(messages).draft == "It weighs 1 kg."
    assert resuming._checkpoints == []


def test_what_is_kept_stays_within_its_bounds(monkeypatch):
    for n in range(100):
        case_from_messages(as_dicts(n))
    assert len(resuming._checkpoints) == resuming.MAX_CONVERSATIONS
    monkeypatch.setattr(resuming, "MAX_BYTES", 2000)
    case_from_messages(as_dicts(100))
    assert 0 < sum(one.size for one in resuming._checkpoints) <= 2000

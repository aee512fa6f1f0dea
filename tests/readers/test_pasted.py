import pytest

from groundcritic import Critic, GroundcriticError, check
from groundcritic.readers.pasted import read_pasted
from groundcritic.readers.transcripts import read_case
from groundcritic.server.service import Service


def read(text):
    case = read_case({"draft": "", "evidence": list(read_pasted(text))})
    return {item.id: getattr(item, "text", None) or item.data for item in case.evidence}


@pytest.mark.parametrize("between", ["", " ", "\n", "\r\n\r\n", ",\n"])
def test_each_json_value_is_a_result(between):
    assert read(f'{{"a": 1}}{between}[{{"b": 2}}]') == {"result": {"a": 1}, "result-2": [{"b": 2}]}


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("One.\nStill one.\n \nTwo.", {"1": "One.\nStill one.", "2": "Two."}),
        ("[1] One [2].\r\n[2] Two.\n\nMore.", {"1": "One [2].", "2": "Two.\n\nMore."}),
        ("Sources:\n[doc7]: Seven.\n [1] One.", {"line 1": "Sources:", "doc7": "Seven.", "1": "One."}),
        ("[ERROR] Down.\n[2024] Up.", {"1": "[ERROR] Down.\n[2024] Up."}),
        ('Notes.\n\n{"a": 1}\nMore.', {"1": "Notes.", "result": {"a": 1}, "3": "More."}),
        ('[1] One.\n\n{"a": 1}', {"1": "One.", "result": {"a": 1}}),
        ('{"id": 47, "text": "Jam.", "page": 3}', {"47": {"id": 47, "text": "Jam.", "page": 3}}),
        ('[{"text": "One."}, "Two."]', {"1": "One.", "2": "Two."}),
        ('Send:\n{"id": ...}', {"1": "Send:", "2": '{"id": ...}'}),
        (" \n", {}),
    ],
)
def test_passages_sources_and_records(text, items):
    assert read(text) == items


def test_a_records_id_is_evidence_and_can_be_cited():
    evidence = list(read_pasted('[{"id": "INV-20417", "text": "The printer is jammed."}]'))
    report = check("Ticket INV-20417: the printer is jammed [INV-20417].", evidence)
    assert report.ok and "/id" in [place.pointer for place in report.claims[0].evidence]


@pytest.mark.parametrize("before", ["", "Public.\n\n", '{"a": 1}\n', "[1] Public.\n"])
def test_private_stays_private_wherever_it_stands(before):
    evidence = list(read_pasted(before + '{"id": "memo", "text": "Quokka.", "private": true}'))
    assert read_case({"draft": "", "evidence": evidence}).evidence[-1].private


def test_broken_json_is_named_by_its_line_in_the_box():
    with pytest.raises(GroundcriticError, match="not valid JSON at line 3"):
        read('{"a": 1}\n\n{"b": }')


def test_too_many_passages_are_refused_and_not_cut():
    with pytest.raises(GroundcriticError, match=r"more than [\d,]+ items"):
        Service(Critic()).view({"draft": "Hi", "evidence": "a\n\n" * 1_000_000})

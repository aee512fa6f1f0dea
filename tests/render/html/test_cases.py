"""The view of cases, in a real browser."""

import json

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from groundcritic import Report, check
from groundcritic.cli.main import app
from groundcritic.readers.transcripts import read_case
from groundcritic.render.html import case_view, check_page

MARKUP = '</script><img src=x onerror=alert(1)><b id="made">"\'{{ 7*7 }}<!--'
PIER, FARE = "The ferry leaves from the north pier.", "A ticket costs $12."
FERRY = {"id": "ferry", "draft": f"{PIER} A ticket costs $15.", "evidence": [PIER, f"Dogs ride free. {FARE}"]}
TRUE = {"id": "true", "draft": PIER, "evidence": [PIER]}
CITE = {"id": "cite", "draft": "The ferry leaves from the north pier [4].", "evidence": [PIER]}


def page_of(*rows):
    return check_page(case_view(case, check(case)) for case in map(read_case, rows))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_choosing_a_sentence_lights_the_evidence_behind_it(visit):
    page = visit(page_of(FERRY))
    assert (texts(page, ".draft mark"), texts(page, ".evidence mark.against")) == (["$15"], ["$12"])
    page.get_by_role("button", name=PIER).click()
    assert "".join(texts(page, ".evidence mark")) == PIER
    assert texts(page, ".item.lit header code") == ["1"]
    draft, evidence = page.locator(".draft").bounding_box(), page.locator(".evidence").bounding_box()
    assert draft["x"] + draft["width"] < evidence["x"]


def test_a_second_opinion_is_shown_with_its_claims_and_its_cost(visit):
    claims = [
        {"span": (0, len(PIER)), "status": "supported", "tier": "judge"},
        {"span": (len(PIER) + 1, len(FERRY["draft"])), "status": "supported", "tier": "fast"},
    ]
    cost = {"model": "m", "input_tokens": 1000, "output_tokens": 30, "usd": 0.0012}
    reports = (Report(verdict="pass", ok=True, claims=claims, cost=one) for one in (cost, None))
    judged, plain = (visit(check_page([case_view(read_case(FERRY), report)])) for report in reports)
    assert texts(judged, ".second-opinion p") == [
        "The judge m decided 1 claim (1,030 tokens, $0.001200).",
        f"Supported: {PIER}",
    ]
    assert texts(plain, ".second-opinion") == []


def test_spans_after_emoji_mark_the_right_characters(visit):
    emoji = "🎉👩‍👩‍👧𝒳 "
    page = visit(page_of({"draft": f"{emoji}A ticket costs $15.", "evidence": [emoji * 3 + FARE]}))
    assert (texts(page, ".draft mark"), texts(page, ".evidence mark.against")) == (["$15"], ["$12"])


@pytest.mark.parametrize("as_text", [False, True])
def test_a_pointer_lights_a_field_and_large_integers_stay_exact(visit, as_text):
    data = {"a/b": {"temp_c": 12}, "station": 2**63 + 1, "wind": float("nan")}
    page = visit(
        page_of({"draft": "It is 28C.", "evidence": [{"json": json.dumps(data) if as_text else data}]})
    )
    assert texts(page, ".row:has(mark.against)") == ["temp_c12"]
    assert str(2**63 + 1) in page.inner_text(".evidence")


def test_a_pending_calls_faulty_argument_is_marked(visit):
    call = {"id": "c", "function": {"name": "refund", "arguments": '{"amount": 80}'}}
    messages = [{"role": "assistant", "content": "One moment.", "tool_calls": [call]}]
    page = visit(page_of({"messages": messages, "checklist": {"limits": [{"field": "/amount", "max": 50}]}}))
    assert (texts(page, ".call code"), texts(page, ".draft mark")) == (["refund"], ["80"])


def test_markup_in_any_field_stays_text(visit):
    evidence = [
        {"id": MARKUP, "title": MARKUP + "!", "text": MARKUP},
        {"json": {MARKUP: MARKUP}, "tool": MARKUP},
    ]
    draft = f"{MARKUP} It costs $15. \ud800"
    page = visit(page_of({"id": MARKUP, "question": MARKUP, "draft": draft, "evidence": evidence}, TRUE))
    assert page.locator("img, #made").count() == 0
    assert texts(page, ".draft")[0].startswith(draft[:-1])
    for selector in ("h2", ".question", ".entry b", ".item code", ".item .prose", ".key"):
        assert texts(page, selector)[0] == MARKUP


def test_private_evidence_is_not_in_the_file():
    secret = {"id": "memo", "title": "Zanzibar", "text": "Quokka plans.", "private": True}
    html = page_of({**TRUE, "evidence": [PIER, secret]})
    assert "memo" in html and "Zanzibar" not in html and "Quokka" not in html


def test_cases_filter_by_verdict_rule_and_words(visit, tmp_path):
    file = tmp_path / "cases.jsonl"
    file.write_text("".join(f"{json.dumps(row)}\n" for row in (FERRY, TRUE, CITE, {"id": "broken"})))
    page = visit(CliRunner().invoke(app, ["check", str(file), "--format", "html"]).stdout)
    page.select_option("#sort", "id")
    for verdict, names in [("fail", ["cite", "ferry"]), ("pass", ["true"]), ("unchecked", ["broken"])]:
        page.click(f"#verdicts [value={verdict}]")
        assert (texts(page, ".entry b"), texts(page, "h2")) == (names, names[:1])
    assert "draft" in page.inner_text(".finding")
    page.click("#verdicts [value='']")
    page.select_option("#rule", "unknown-cite")
    assert texts(page, ".entry b") == ["cite"]
    page.fill("#search", "ticket")
    assert page.inner_text("#case") == "No case matches."


def test_the_keyboard_reaches_cases_sentences_and_findings(visit):
    page = visit(page_of(TRUE, FERRY))
    page.select_option("#sort", "first")
    page.focus("#search")
    for key in ("Tab", "ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    assert (texts(page, "h2"), texts(page, ".item.lit header code")) == (["ferry"], ["1"])
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    assert texts(page, ".finding :focus code") == ["number-mismatch"]
    assert texts(page, ".evidence mark") == ["$12"]


def test_it_fits_a_phone_and_follows_the_colour_scheme(visit):
    html, colours = page_of({**FERRY, "id": "x" * 300, "question": "y" * 300}, TRUE), set()
    for scheme in ("light", "dark"):
        page = visit(html, viewport={"width": 340, "height": 700}, color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def test_two_thousand_cases_draw_only_what_is_in_view_and_all_can_be_reached(visit):
    case = read_case(FERRY)
    report = check(case)
    page = visit(check_page(case_view(case, report.model_copy(update={"id": f"n{n}"})) for n in range(2000)))
    assert page.locator("body *").count() < 1000
    page.locator(".entry").last.click()
    page.keyboard.press("ArrowDown")
    assert texts(page, "h2") == ["n100"]
    page.fill("#search", "n1999")
    assert texts(page, "h2") == ["n1999"]


def test_large_evidence_is_folded_around_what_matters_and_nothing_is_lost(visit):
    text = "Filler. " * 5000 + FARE
    case = read_case({"draft": "Hi", "evidence": [text, {"id": "rows", "json": list(range(5000))}]})
    places = [{"id": "1", "span": (len(text) - 4, len(text) - 1)}, {"id": "rows", "pointer": "/4321"}]
    report = Report(verdict="fail", ok=False, findings=[{"rule": "r", "message": "m", "evidence": places}])
    page = visit(check_page([case_view(case, report)]))
    assert texts(page, ".evidence mark") == ["$12", "4321"]
    assert len(page.inner_text(".evidence")) < 2000
    page.click(".prose .fold")
    assert texts(page, ".item .prose") == [text]
    page.get_by_role("button", name="more rows").first.click()
    assert "[300]300" in texts(page, ".row")


def test_the_list_starts_with_the_worst_and_shows_each_risk_and_whole_id(visit):
    long = {**FERRY, "id": "support-conversation-" * 4 + "17"}
    page = visit(page_of(TRUE, long))
    assert texts(page, ".entry b") == [long["id"], "true"]
    assert texts(page, ".risk") == [f"{check(row).risk:.2f}" for row in (long, TRUE)]
    name, entry = page.locator(".entry b").first.bounding_box(), page.locator(".entry").first.bounding_box()
    assert name["x"] + name["width"] < entry["x"] + entry["width"] and name["height"] > 30
    page.select_option("#sort", "best")
    assert texts(page, "h2") == ["true"]


def test_a_reload_keeps_the_case_and_the_filters(visit):
    page = visit(page_of(TRUE, FERRY, FERRY, CITE))
    page.click("#verdicts [value=fail]")
    page.select_option("#rule", "number-mismatch")
    page.fill("#search", "ticket ferry")
    page.locator(".entry").last.click()
    page.reload()
    assert [page.input_value(name) for name in ("#rule", "#search")] == ["number-mismatch", "ticket ferry"]
    assert page.get_attribute("#verdicts [aria-pressed=true]", "value") == "fail"
    assert [entry.get_attribute("aria-current") for entry in page.locator(".entry").all()] == [
        "false",
        "true",
    ]


@pytest.mark.parametrize("width", [360, 1300])
def test_a_finding_has_its_sentence_and_evidence_in_view(visit, width):
    filler = f"{PIER}\n" * 60
    row = {"draft": f"{filler}A ticket costs $15.\n{filler}", "evidence": [filler + FARE]}
    page = visit(page_of(row), viewport={"width": width, "height": 700})
    assert texts(page, ".finding .lines") == ["A ticket costs $15.", FARE]
    for selector in [".finding mark.fault", ".finding mark.against"]:
        expect(page.locator(selector)).to_be_in_viewport()
    for selector in [".draft mark", ".evidence mark"] if width > 1000 else []:
        expect(page.locator(selector)).to_be_in_viewport()


def test_words_are_found_in_folded_evidence(visit):
    page = visit(page_of({**TRUE, "evidence": [f"{PIER} {'🎉 Filler. ' * 900}Gate (B). {'Filler. ' * 900}"]}))
    page.fill(".find", "gate (b")
    assert texts(page, ".evidence mark") == ["Gate (B"]


def test_stop_rates_by_rule_and_tool_lead_to_their_cases(visit):
    def refund(amount):
        call = {"id": "c", "function": {"name": "refund", "arguments": json.dumps({"amount": amount})}}
        messages = [
            {"role": "user", "content": f"Refund {amount}."},
            {"role": "assistant", "tool_calls": [call]},
        ]
        return {
            "id": amount,
            "messages": messages,
            "checklist": {"limits": [{"field": "/amount", "max": 50}]},
        }

    page = visit(page_of(FERRY, TRUE, TRUE, refund(80), refund(20)))
    page.click(".tabs [value=rates]")
    assert sorted(texts(page, ".stops tbody tr")) == [
        "(reply)33.3%1 of 3",
        "number-mismatch20.0%1 of 5",
        "policy-limit20.0%1 of 5",
        "refund50.0%1 of 2",
    ]
    page.get_by_role("button", name="refund").click()
    assert page.locator(".entry b").all_inner_texts() == ["80"]

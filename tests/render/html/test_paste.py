"""The service's page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.serving import serving

TRUE, EVIDENCE = "It is 12C in Paris.", '{"city": "Paris", "temp_c": 12}'


@pytest.fixture
def page(visit):
    with serving() as url:
        page = visit(url)
        page.fill("[name=draft]", TRUE)
        page.fill("[name=evidence]", EVIDENCE)
        yield page


def test_it_checks_what_is_pasted_and_keeps_no_token(visit):
    with serving(token="sesame") as url:
        page = visit(url)
        page.fill("[name=draft]", "It is 28C in Paris.")
        for evidence, token, shown, words in [
            ("Paris is at 12C.\n\nOslo is at 3C.", "wrong", "#problem", "bearer token"),
            ("Paris is at 12C.\n\nOslo is at 3C.", "sesame", ".evidence mark.against", "12C"),
            ('{"city": "Paris", "temp_c": 28}', "sesame", "#case .pill", "pass"),
            ('[{"id": "w", "text": "Paris is at 12C."}]', "sesame", ".item code", "w"),
            ('{"city": ', "sesame", "#problem", "not valid JSON"),
        ]:
            page.fill("[name=evidence]", evidence)
            page.fill("[name=token]", token)
            page.click(".primary")
            expect(page.locator(shown)).to_contain_text(words, timeout=60_000)
        expect(page.locator("#case")).to_be_empty()
        assert "sesame" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_pass_goes_when_the_text_changes_and_a_reload_keeps_the_boxes(page):
    page.click(".primary")
    expect(page.locator(".pill")).to_have_text("pass", timeout=60_000)
    page.reload()
    expect(page.locator(".pill")).to_have_text("pass", timeout=60_000)
    page.fill("[name=draft]", "It is 28C in Paris.")
    assert page.text_content(".pill") == "not checked"
    page.reload()
    assert [page.input_value(f"[name={name}]") for name in ("draft", "evidence")] == [
        "It is 28C in Paris.",
        EVIDENCE,
    ]


def test_a_late_reply_to_earlier_text_is_dropped(page):
    held = []
    page.route("**/view", lambda route: held.append((route, route.fetch())), times=1)
    page.click(".primary")
    while not held:
        page.wait_for_timeout(20)
    page.fill("[name=draft]", "It is 28C in Paris.")
    page.press("[name=draft]", "Control+Enter")
    expect(page.locator(".pill")).to_have_text("fail", timeout=60_000)
    route, response = held[0]
    assert response.json()["report"]["ok"]
    route.fulfill(response=response)
    page.wait_for_timeout(200)
    assert page.text_content(".pill") == "fail"

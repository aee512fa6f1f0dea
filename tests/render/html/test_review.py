"""`groundcritic review`, in a real browser."""

import json
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from groundcritic import check
from groundcritic.cli.main import app
from groundcritic.readers.transcripts import read_case
from groundcritic.server import http
from groundcritic.server.review.app import make_app
from groundcritic.server.review.desk import Desk
from groundcritic.settings import Settings, read_settings
from groundcritic.store import Store
from groundcritic.store.checks import prune_checks, save_check
from groundcritic.store.withheld import check_record

SETTINGS = Path("groundcritic.toml")
TICKET = [{"id": "t", "json": {"ticket": "HD-4471", "queue": "L2", "state": "open"}}]
QUEUED = {"draft": "Ticket HD-4471 is open, in queue TIER-9000.", "evidence": TICKET}
PIER = "🎉 The ferry leaves from the north pier."
TRUE = {"draft": PIER, "evidence": [PIER]}
FARES = {
    "draft": "A ticket costs $15. A bike costs $9.",
    "evidence": ["A ticket costs $12. A bike costs $3."],
}


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expect.set_options(timeout=30_000)


def record(*rows):
    with Store("store.sqlite") as store:
        for case in map(read_case, rows):
            save_check(store, check_record(case, check(case), door="proxy", observed=True, stopped=False))


@contextmanager
def reviewing():
    settings = read_settings(SETTINGS) if SETTINGS.exists() else Settings()
    with Store("store.sqlite") as store, http.listen("127.0.0.1", 0, None) as listener:
        server = http.make_server(make_app(Desk(store, settings, SETTINGS), "sesame"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


def enter(visit, url, **settings):
    page = visit(f"{url}#token=sesame&sort=first", **settings)
    expect(page.locator("#case h2")).to_have_text("Check 1")
    return page


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def exported():
    result = CliRunner().invoke(app, ["review", "--store", "store.sqlite", "--export"])
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_quick_keys_each_label_their_own_draft_and_the_labels_survive_a_restart(visit):
    record(QUEUED, FARES, TRUE, TRUE, TRUE)
    with reviewing() as url:
        page = enter(visit, url)
        press(page, "wrrwr")
        expect(page.locator(".entry .badge")).to_have_count(5)
        press(page, "u")
        expect(page.locator(".entry .badge")).to_have_count(4)
        assert "sesame" not in page.url
    with reviewing() as url:
        page = enter(visit, url)
        expect(page.locator(".entry .badge")).to_have_text(
            ["false alarm", "rightly stopped", "rightly passed", "miss"]
        )
        with page.expect_download() as download:
            page.click("#export")
        download.value.save_as("labelled.jsonl")
    assert [json.loads(line) for line in Path("labelled.jsonl").read_text().splitlines()] == exported()
    figures = json.loads(CliRunner().invoke(app, ["eval", "labelled.jsonl", "--format", "json"]).stdout)
    assert [[one["id"] for one in figures[kind]] for kind in ("false_alarms", "misses")] == [
        ["check-1"],
        ["check-4"],
    ]


def test_findings_and_missed_words_become_spans(visit):
    record(FARES, TRUE)
    with reviewing() as url:
        page = enter(visit, url)
        press(page, "nyj")
        expect(page.locator("#case h2")).to_have_text("Check 2")
        page.evaluate("""() => {
            const walker = document.createTreeWalker(document.querySelector(".draft"), NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes("north"));
            const [node, at] = [walker.currentNode, walker.currentNode.data.indexOf("north")];
            getSelection().setBaseAndExtent(node, at, node, at + 5);
        }""")
        page.get_by_role("button", name="Missed words").click()
        expect(page.locator("mark.missed")).to_have_text("north")
    assert [[row["draft"][slice(*span)] for span in row["spans"]] for row in exported()] == [
        ["$9"],
        ["north"],
    ]


@pytest.mark.parametrize(
    ("kind", "written"),
    [("Exception", "exceptions"), ("Known name", "known_names"), ("Alias", "aliases")],
)
def test_one_step_silences_a_false_alarm_after_showing_what_else_it_changes(visit, kind, written):
    record(QUEUED, QUEUED, FARES)
    with reviewing() as url:
        page = enter(visit, url, viewport={"width": 360, "height": 700})
        press(page, "jrkkf")
        page.get_by_role("radio", name=kind).check()
        if kind == "Alias":
            page.get_by_label("The evidence's name").fill("L2")
        expect(page.locator("dialog pre")).to_contain_text(written)
        expect(page.locator("dialog .primary")).to_be_enabled()
        assert page.locator(".effects b").all_inner_texts() == ["Check 2"]
        assert "let through 1 draft labelled unsupported" in page.inner_text("dialog")
        assert not SETTINGS.exists() and page.evaluate("document.documentElement.scrollWidth") == 360
        page.click("dialog .primary")
        expect(page.locator(".entry .badge")).to_have_text(
            ["false alarm", "now pass", "rightly stopped", "now pass"]
        )
    critic = read_settings(SETTINGS).critic()
    assert written in SETTINGS.read_text() and critic.check(QUEUED).ok and not critic.check(FARES).ok


def test_the_threshold_control_counts_the_labels_and_writes_the_choice(visit):
    record(TRUE, TRUE)
    with reviewing() as url:
        page = enter(visit, url)
        press(page, "rw")
        expect(page.locator(".entry .badge")).to_have_count(2)
        page.click(".tabs [value=threshold]")
        for threshold, alarms, misses in [("0.9", 0, 1), ("0", 1, 0)]:
            page.get_by_role("slider").fill(threshold)
            assert f"{alarms} of 1 " in page.inner_text(".rate.alarms")
            assert f"{misses} of 1 " in page.inner_text(".rate.misses")
        page.get_by_role("button", name="Use 0").click()
        expect(page.locator(".entry .badge", has_text="now fail")).to_have_count(2)
    assert read_settings(SETTINGS).threshold == 0


def test_new_traffic_waits_to_be_shown_and_pruned_checks_go(visit):
    record(FARES)
    with reviewing() as url:
        page = enter(visit, url)
        record({**TRUE, "draft": "<img src=x onerror=alert(1)>"})
        expect(page.locator("#fresh")).to_have_text("Show 1 new")
        assert page.locator(".entry").count() == 1
        page.click("#fresh")
        assert page.locator(".entry").count() == 2
        with Store("store.sqlite") as store:
            prune_checks(store, keep=1)
        expect(page.locator(".entry b")).to_have_text(["Check 2"])
        expect(page.locator(".draft")).to_contain_text("<img")


def test_a_label_that_was_not_saved_says_so(visit):
    record(FARES, TRUE)
    with reviewing() as url:
        page = enter(visit, url)
    press(page, "r")
    expect(page.locator("#said")).to_contain_text("Not saved")
    assert (page.text_content("#case h2"), page.locator(".entry .badge").count()) == ("Check 1", 0)


def test_only_this_machine_with_the_token_can_read_or_change_anything():
    record(FARES)
    token = {"Authorization": "Bearer sesame"}
    with reviewing() as url, httpx2.Client(base_url=url, trust_env=False) as client:
        for headers, status in [
            ({}, 401),
            ({"Authorization": "Bearer other"}, 401),
            (token | {"Origin": "http://site.example"}, 403),
            (token | {"Origin": "null"}, 403),
            (token | {"Host": "site.example"}, 403),
        ]:
            for action, body in [("open", {"id": 1}), ("set_threshold", {"threshold": 1})]:
                assert client.post(action, json=body, headers=headers).status_code == status
        assert "access-control-allow-origin" not in client.options("open").headers
        home = client.get("")
        assert home.headers["x-frame-options"] == "DENY" and "sesame" not in home.text
        for action, body, cause in [
            ("set_threshold", {"threshold": 7}, "threshold"),
            ("add_fix", {"fix": {"warn": ["all"]}}, "unknown key"),
            ("add_fix", {"fix": {"known_names": [" "]}}, "blank"),
            ("add_fix", {"fix": {"exceptions": [{"rule": "policy-limit", "text": "9"}]}}, "no exception"),
            ("add_fix", {"fix": {"exceptions": [{"rule": "nosuch", "text": "9"}]}}, "no rule"),
            ("label", {"id": 1, "add": [{"mark": "right", "finding": 9}], "remove": []}, "no finding 9"),
            ("open", {"id": 5}, "no check 5"),
        ]:
            answer = client.post(action, json=body, headers=token)
            assert answer.status_code == 422 and cause in answer.text
        assert client.post("open", json={"id": 1}, headers=token).status_code == 200
    assert not SETTINGS.exists()

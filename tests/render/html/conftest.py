import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other modules need.
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-sync"])
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page's text or an address. A script error, a dialog or a request elsewhere fails the test."""
    pages, faults = [], []

    def open_page(source, **settings):
        if not source.startswith("http"):
            file = tmp_path / f"{len(pages)}.html"
            file.write_text(source, encoding="utf-8")
            source = file.as_uri()
        page = browser.new_page(**settings)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        home = source.partition("#")[0]
        page.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
        page.goto(source)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []

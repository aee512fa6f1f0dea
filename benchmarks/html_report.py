"""How quick the HTML report is in Chromium with 2,000 cases, beside the same report with 200.

python benchmarks/html_report.py CASES.jsonl[.gz]
"""

import shutil
import statistics
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from groundcritic import Critic
from groundcritic.readers.cases import read_rows
from groundcritic.render.html import case_view, check_page

# Reading offsetHeight makes the browser lay the page out, so that is timed too.
CLICKS = """selector => [...document.querySelectorAll(selector)].slice(0, 20).map(node => {
    const start = performance.now();
    node.click();
    document.body.offsetHeight;
    return performance.now() - start;
})"""
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def main(path):
    critic = Critic()
    results = [
        case_view(case, critic.check(case)) for case in (row.case() for row in islice(read_rows(path), 500))
    ]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for count in (200, 2000):
            file = Path(folder, f"{count}.html")
            file.write_text(check_page(islice(cycle(results), count)), encoding="utf-8")
            page = browser.new_page()
            tools = page.context.new_cdp_session(page)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(file.as_uri())
            metrics = tools.send("Performance.getMetrics")["metrics"]
            opened = 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")
            choose, narrow = (
                statistics.median(page.evaluate(CLICKS, what)) for what in (".entry", ".chips button")
            )
            print(
                f"{count:,} cases, {file.stat().st_size / 2**20:.1f} MB: opens in {opened:.0f} ms of "
                f"processor time, shows a case in {choose:.0f} ms, filters in {narrow:.0f} ms"
            )


if __name__ == "__main__":
    main(sys.argv[1])

"""The delay that the proxy adds to real agent turns, for one caller and for 50 at once.

    python benchmarks/proxy.py AGENTS.jsonl.gz [--runs 50] [--store FILE]

It replays each run's turns in order against a server that answers at once with the recorded reply, first
directly and then through `groundcritic proxy --observe`, which records every check.
"""

import argparse
import gzip
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from groundcritic import Critic
from groundcritic.store import Store
from groundcritic.store.checks import load_checks

CALLERS = 50


class Replay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        body = self.server.replies[int(self.headers["X-Turn"])]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 2 * CALLERS


def turns(row, replies):
    """Each request of a run, with the number of its recorded reply."""
    for position, message in enumerate(row["messages"]):
        if message["role"] == "assistant" and position:
            replies.append(
                json.dumps({"id": f"{row['id']}@{position}", "choices": [{"message": message}]}).encode()
            )
            yield (
                json.dumps({"model": "m", "messages": row["messages"][:position]}).encode(),
                len(replies) - 1,
            )


def replay(url, run):
    """The seconds that each turn took, and its verdict."""
    results = []
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        for body, number in run:
            start = time.perf_counter()
            connection.request("POST", "/v1/chat/completions", body, {"X-Turn": str(number)})
            answer = connection.getresponse()
            answer.read()
            results.append(
                (time.perf_counter() - start, answer.getheader("X-Groundcritic-Verdict", answer.status))
            )
    return results


@contextmanager
def proxy(upstream, store):
    command = [sys.executable, "-m", "groundcritic", "proxy", "--upstream", upstream, "--port", "0"]
    with subprocess.Popen(
        [*command, "--observe", "--store", store], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            url = process.stderr.readline().split()[-1]
            threading.Thread(target=process.stderr.read, daemon=True).start()
            yield url, psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()


def measure(upstream, store, runs, callers):
    with proxy(upstream, store) as (url, process), ThreadPoolExecutor(callers) as pool:
        direct = [one for run in pool.map(lambda run: replay(upstream, run), runs) for one in run]
        start, used = time.perf_counter(), sum(process.cpu_times()[:2])
        through = [one for run in pool.map(lambda run: replay(url, run), runs) for one in run]
        seconds, used = time.perf_counter() - start, sum(process.cpu_times()[:2]) - used
    added = [1000 * (slow[0] - quick[0]) for quick, slow in zip(direct, through, strict=True)]
    print(
        f"{callers} at once: {len(added)} turns, added median {statistics.median(added):.1f} ms, "
        f"p95 {statistics.quantiles(added, n=20)[-1]:.0f} ms; {len(added) / seconds:.0f} turns a second; "
        f"{1000 * used / len(added):.1f} ms of processor time a turn; {dict(Counter(v for _, v in through))}"
    )


def check_alone(runs, replies):
    critic, times = Critic(), []
    for body, number in (turn for run in runs for turn in run):
        start = time.perf_counter()
        critic.check(messages=[*json.loads(body)["messages"], json.loads(replies[number])])
        times.append(1000 * (time.perf_counter() - start))
    print(f"the check alone, in process: median {statistics.median(times):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents")
    parser.add_argument("--runs", type=int, default=CALLERS)
    parser.add_argument("--store", help="keep the checks of the single caller here")
    options = parser.parse_args()
    with gzip.open(options.agents) as lines:
        rows = random.Random(0).sample(list(lines), options.runs)
    with Server(("127.0.0.1", 0), Replay) as server, tempfile.TemporaryDirectory() as folder:
        server.replies = []
        runs = [list(turns(json.loads(row), server.replies)) for row in rows]
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for callers, store in ((1, options.store or Path(folder, "one")), (CALLERS, Path(folder, "many"))):
            measure(f"http://127.0.0.1:{server.server_port}/v1", store, runs, callers)
            with Store(store) as opened:
                count = sum(1 for _ in load_checks(opened))
            print(f"  recorded {count}, at {Path(store).stat().st_size / count / 1000:.1f} kB each")
        server.shutdown()
    check_alone(runs, server.replies)


if __name__ == "__main__":
    main()

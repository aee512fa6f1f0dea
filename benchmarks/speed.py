"""This checkout's speed beside a released one's, in one run, as ratios of processor time.

    python benchmarks/speed.py DATA_FOLDER --released PYTHON_WITH_THE_RELEASE_INSTALLED [--deep]

RAG answers each have a source of their own, so the cache cannot help. Agent turns come in order, as a gate
sees them. Each side runs in a process of its own, and the two take turns.
"""

import argparse
import gzip
import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

WORKER = """
import json, sys, time
from groundcritic import Critic
deep = sys.argv[2] == "True"
critic, warm_up = Critic(deep=deep), 1 if deep else 20
for number, line in enumerate(open(sys.argv[1], encoding="utf-8")):
    if number == warm_up:
        start = time.process_time()
    report = critic.check(json.loads(line))
    assert not deep or report.verdict != "unchecked", report
peak = open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]
print((time.process_time() - start) / (number + 1 - warm_up), int(peak) / 1024)
"""
SMALL = {
    "draft": "The depot shuts at 18:00 on Sundays.",
    "evidence": ["On Sundays the depot is closed from 6 pm."],
}


def rows(folder: Path, name: str) -> list[dict]:
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def workloads(folder: Path) -> dict[str, list[dict]]:
    chance = random.Random(0)
    answers = list({row["group"]: row for row in rows(folder, "ragtruth")}.values())
    chance.shuffle(answers)
    runs = [run["messages"] for run in chance.sample(rows(folder, "agents"), 40)]
    turns = [
        run[: at + 1] for run in runs for at, one in enumerate(run) if one["role"] == "assistant" and at > 1
    ]
    return {
        "RAG answers": [
            {key: row.get(key) for key in ("draft", "evidence", "question")} for row in answers[:300]
        ],
        "Agent turns": [
            {"messages": turn} for turn in turns if turn[-1]["content"] or turn[-1].get("tool_calls")
        ],
    }


def deep_workloads(folder: Path) -> dict[str, list[dict]]:
    return {
        name: [
            {key: row.get(key) for key in ("draft", "evidence", "question")}
            for row in random.Random(0).sample(rows(folder, name), 40)
        ]
        for name in ("ragtruth", "recent", "summedits")
    }


def warm(python: str, path: Path, deep: bool) -> tuple[float, float]:
    """Seconds a case, and the peak in megabytes."""
    done = subprocess.run([python, "-c", WORKER, path, str(deep)], capture_output=True, text=True, check=True)
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes


def cold(python: str, path: Path, deep: bool) -> tuple[float, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([python, "-m", "groundcritic", "check", path], capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--released", required=True)
    parser.add_argument("--deep", action="store_true", help="measure the deep tier")
    options = parser.parse_args()
    work = deep_workloads(options.data) if options.deep else workloads(options.data) | {"Cold start": [SMALL]}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cases.jsonl"
        for name, cases in work.items():
            path.write_text("".join(json.dumps(case) + "\n" for case in cases), encoding="utf-8")
            measure, rounds = (cold, 7) if len(cases) == 1 else (warm, 1 if options.deep else 2)
            results = [
                [measure(python, path, options.deep) for python in (options.released, sys.executable)]
                for _ in range(rounds)
            ]
            (released, held), (now, holds) = map(min, zip(*results, strict=True))
            line = f"{name:12} {1000 * released:7.1f} ms, now {1000 * now:6.1f} ms: x{released / now:.1f}"
            print(line + f"; {held:.0f} MB, now {holds:.0f} MB" * bool(holds), flush=True)


if __name__ == "__main__":
    main()

"""This checkout's speed beside a released one's, in one run, as ratios of processor time.

    python benchmarks/speed.py DATA_FOLDER --released PYTHON_WITH_THE_RELEASE_INSTALLED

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
critic = Critic()
for number, line in enumerate(open(sys.argv[1], encoding="utf-8")):
    if number == 20:
        start = time.process_time()
    critic.check(json.loads(line))
print((time.process_time() - start) / (number - 19))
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


def warm(python: str, path: Path) -> float:
    return float(
        subprocess.run([python, "-c", WORKER, path], capture_output=True, text=True, check=True).stdout
    )


def cold(python: str, path: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([python, "-m", "groundcritic", "check", path], capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--released", required=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cases.jsonl"
        for name, cases in [*workloads(options.data).items(), ("Cold start", [SMALL])]:
            path.write_text("".join(json.dumps(case) + "\n" for case in cases), encoding="utf-8")
            measure, rounds = (cold, 7) if len(cases) == 1 else (warm, 2)
            times = [
                [measure(python, path) for python in (options.released, sys.executable)]
                for _ in range(rounds)
            ]
            released, now = map(min, zip(*times, strict=True))
            print(
                f"{name:12} {1000 * released:7.1f} ms, now {1000 * now:6.1f} ms: x{released / now:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()

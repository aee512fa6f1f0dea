"""Speed and memory of the whole gate in both tiers, beside what a user would write with transformers.

    python benchmarks/support_speed.py DATA_FOLDER --reference PYTHON_WITH_TORCH [--cases 12]
    python benchmarks/support_speed.py DATA_FOLDER            (cold start and growth only)

Each contender runs in a process of its own, on the same cases, after loading its model.
"""

import argparse
import gzip
import json
import random
import resource
import subprocess
import sys
import time
from pathlib import Path

from groundcritic import Case, Critic
from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL

SMALL = {"draft": "The depot is shut on Sundays.", "evidence": ["The depot is closed on Sundays."]}
WARM_UPS = {"fast": 60, "deep": 1}
"""Other cases, checked first: the steady state of a server has the common words' stems in its cache."""


def timed(tier, warm_up, cases):
    critic = Critic(deep=tier == "deep")
    for case in [SMALL, *warm_up[: WARM_UPS[tier]]]:
        critic.check(Case.parse(case))
    processor, wall = time.process_time(), time.perf_counter()
    reports = [critic.check(Case.parse(case)) for case in cases]
    assert all(report.verdict != "unchecked" for report in reports), reports
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return {
        "processor": time.process_time() - processor,
        "wall": time.perf_counter() - wall,
        "megabytes": peak / 1024,
    }


def run(command, data):
    done = subprocess.run(command, input=json.dumps(data), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def measure(tier, warm_up, cases):
    return run([sys.executable, __file__, "--worker"], [tier, warm_up[: WARM_UPS[tier]], cases])


def against_reference(python, warm_up, cases):
    script = Path(__file__).with_name("support_reference.py")
    results = {"transformers": run([python, script, "time", DEFAULT_MODEL], cases)}
    results |= {tier: measure(tier, warm_up, cases) for tier in ("fast", "deep")}
    for name, result in results.items():
        times = ", ".join(
            f"{1000 * result[clock] / len(cases):,.1f} ms {clock} a case "
            f"({results['transformers'][clock] / result[clock]:,.0f} times)"
            for clock in ("processor", "wall")
        )
        print(f"{name}: {times}, {result['megabytes']:,.0f} MB", flush=True)


def cold_start():
    def once():
        before, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        run([Path(sys.executable).with_name("groundcritic"), "check", "-", "--format", "json"], SMALL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter() - wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    print("cold check, best of 5: {:.2f} s wall, {:.2f} s processor".format(*min(once() for _ in range(5))))


def growth(rows):
    """One draft, with other documents added to its evidence."""
    documents = list({row["group"]: row for row in rows}.values())
    for tier in ("fast", "deep"):
        for times in (1, 10, 100):
            items = [item for row in documents[:times] for item in row["evidence"]]
            case = {
                "draft": documents[0]["draft"],
                "evidence": [{**e, "id": f"e{n}"} for n, e in enumerate(items)],
            }
            result = measure(tier, rows[::-1], [case])
            size = len(json.dumps(items)) / 1000
            print(
                f"{tier}, {size:,.0f} kB: {result['processor']:.3f} s, {result['megabytes']:,.0f} MB",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reference", help="a Python that has torch, transformers and sentencex")
    parser.add_argument("--cases", type=int, default=12)
    options = parser.parse_args()
    with gzip.open(options.data / "ragtruth.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    random.Random(0).shuffle(rows)
    if options.reference:
        cases = rows[: options.cases]
        groups = {case["group"] for case in cases}
        against_reference(options.reference, [row for row in rows if row["group"] not in groups], cases)
    else:
        cold_start()
        growth([row for row in rows if row["task"] == "summary"] + rows)


if __name__ == "__main__":
    if sys.argv[1:] == ["--worker"]:
        print(json.dumps(timed(*json.load(sys.stdin))))
    else:
        main()

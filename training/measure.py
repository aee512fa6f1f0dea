"""The figures of docs/accuracy.md, each from weights that never saw its domain or document.

python -m training.measure DATA_FOLDER --folds FOLDER --turns PATH/TO/turns.py
"""

import argparse
import runpy
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sklearn.metrics import roc_auc_score

from groundcritic.critic import THRESHOLDS, Setup, judge
from groundcritic.models.weights import Weights
from groundcritic.readers.transcripts import read_case
from training.rows import DOMAINS, case_of, draw, fold_of, read_set

_COLUMNS = (
    "reply",
    "call",
    "certain",
    "patched",
    "invented",
    "swapped",
    "failed",
    "not-done",
    "call-id",
    "call-value",
    "has patch",
    "right patch",
)
_SHARES = {"ragtruth": 1, "recent": 0.2, "tables": 1, "summedits": 1}
_SHARES |= {"begin": 1, "expertqa": 1, "wice": 1, "d2teval": 1, "quintd": 0.5}


def turns(folder: Path, folds: Path, tool: Path, each: int) -> None:
    measure = runpy.run_path(str(tool))["measure"]
    jobs = [
        (domain, fold, [run for run in read_set(folder, "agents") if run["task"] == domain])
        for fold, domain in enumerate(DOMAINS)
    ]
    jobs += [
        ("dialogues", fold, [run for run in read_set(folder, "dialogues") if fold_of(run["group"]) == fold])
        for fold in range(len(DOMAINS))
    ]

    def run(job):
        return measure(
            job[2], [sys.executable, "-m", "training.check_with", str(folds / f"{job[1]}.npz")], each
        )["all"]

    table = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    with ThreadPoolExecutor(2) as pool:
        for (name, _, _), figures in zip(jobs, pool.map(run, jobs), strict=True):
            for row in (name, "all agents") if name in DOMAINS else (name,):
                for figure, counts in figures.items():
                    table[row][figure] = [
                        one + other for one, other in zip(table[row][figure], counts, strict=True)
                    ]
    print("| | " + " | ".join(_COLUMNS) + " |")
    for name in (*DOMAINS, "all agents", "dialogues"):
        cells = (
            f"{100 * count / of:.1f} ({of})" if of else ""
            for count, of in (table[name][column] for column in _COLUMNS)
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def answers(folder: Path, folds: Path) -> None:
    setups = [Setup(weights=Weights.load(folds / f"{fold}.npz")) for fold in range(len(DOMAINS))]
    sets = defaultdict(list)
    for name, share in _SHARES.items():
        for row in sorted(read_set(folder, name), key=lambda row: row["group"]):
            if draw(f"measure {row['id']}") <= share:
                found = (
                    row["label"] == "supported",
                    judge(read_case(case_of(row)), setups[fold_of(row["group"])]),
                )
                for key in {
                    "tables": [f"tables {row['task']}"],
                    "ragtruth": [name, f"{name} {row['task']}"],
                }.get(name, [name]):
                    sets[key].append(found)
    print(
        "| | rows | true: certain | true: patched | "
        + " | ".join(f"{name}: true stopped / false caught" for name in THRESHOLDS)
        + " | AUROC |"
    )
    for name, rows in sorted(sets.items()):
        true, false = ([report for label, report in rows if label == wanted] for wanted in (True, False))
        cells = [len(rows), _share(true, lambda one: any(finding.certain for finding in one.findings))]
        cells.append(_share(true, lambda one: any(finding.replacement for finding in one.findings)))
        for threshold in THRESHOLDS.values():
            cells.append(
                " / ".join(
                    _share(side, lambda one, at=threshold: one.risk is None or one.risk >= at)
                    for side in (true, false)
                )
            )
        cells.append(
            f"{roc_auc_score([not label for label, _ in rows], [one.risk or 0 for _, one in rows]):.2f}"
            if false
            else ""
        )
        print(f"| {name} | {' | '.join(map(str, cells))} |")


def _share(reports, test) -> str:
    return f"{100 * sum(map(test, reports)) / len(reports):.1f}" if reports else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path, required=True)
    parser.add_argument("--turns", type=Path, required=True)
    parser.add_argument("--each", type=int, default=300)
    options = parser.parse_args()
    turns(options.data, options.folds, options.turns, options.each)
    answers(options.data, options.folds)


if __name__ == "__main__":
    main()

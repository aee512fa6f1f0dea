"""The deep tier's figures, on the fold that the tuning left out.

python -m training.measure_deep DATA_FOLDER --folds FOLDER [--twins PATH/TO/meaning.jsonl]
"""

import argparse
import json
from pathlib import Path

from sklearn.metrics import roc_auc_score

from groundcritic.critic import Setup, judge
from groundcritic.models.weights import Weights
from groundcritic.readers.transcripts import read_case
from groundcritic.types.report import Report
from training import written
from training.fit_deep import remembering
from training.pairs import LEFT_OUT
from training.rows import Row, case_of, draw, fold_of, read_set

_SAMPLES = {"ragtruth": 300, "recent": 500, "summedits": 200, "begin": 160}


def _characters(spans) -> set[int]:
    return {at for low, high in spans for at in range(low, high)}


def _span_f1(rows: list[Row], reports: list[Report]) -> float:
    marked = [_characters(one.span for one in report.findings if one.span) for report in reports]
    wrong = [_characters(row["spans"] or ()) for row in rows]
    both = sum(len(one & other) for one, other in zip(marked, wrong, strict=True))
    return 2 * both / (sum(map(len, marked)) + sum(map(len, wrong)))


def measure(folder: Path, folds: Path, twins: Path | None) -> None:
    weights = Weights.load(folds / f"{LEFT_OUT}.npz")
    setups = {"fast": Setup(weights=weights), "deep": Setup(weights=weights, entailer=remembering(folds))}
    for name, count in _SAMPLES.items():
        rows = (row for row in read_set(folder, name) if fold_of(row["group"]) == LEFT_OUT)
        rows = sorted(rows, key=lambda row: draw(row["id"]))[:count]
        false = [row["label"] != "supported" for row in rows]
        for tier, setup in setups.items():
            reports = [judge(read_case(case_of(row)), setup) for row in rows]
            stopped = [
                [not one.ok for one, own in zip(reports, false, strict=True) if own == side]
                for side in (False, True)
            ]
            auroc = roc_auc_score(false, [one.risk or 0 for one in reports])
            line = f"{name} ({len(rows)}), {tier}: AUROC {auroc:.3f}"
            line += ", true stopped {:.1%}, false caught {:.1%}".format(
                *(sum(one) / len(one) for one in stopped)
            )
            print(
                line + (f", span F1 {_span_f1(rows, reports):.3f}" if name == "ragtruth" else ""), flush=True
            )
    own = [one for one in written.word_twins(0) if one.set == "meaning" and one.fold == LEFT_OUT]
    sets = {"our twins on meaning": [(one.fields, one.true) for one in own]}
    if twins:
        sets[twins.name] = [
            (row, row["expect"]["ok"]) for row in map(json.loads, twins.open(encoding="utf-8"))
        ]
    for name, cases in sets.items():
        for tier, setup in setups.items():
            right = sum(judge(read_case(fields), setup).ok == true for fields, true in cases)
            print(f"{name}, {tier}: {right} of {len(cases)} right", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path, required=True)
    parser.add_argument("--twins", type=Path)
    measure(*vars(parser.parse_args()).values())

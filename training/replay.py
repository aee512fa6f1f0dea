"""The second opinion, replayed: recorded verdicts of a stronger checker stand in for a judge's replies.

    python -m training.replay DATA_FOLDER --folds FOLDER

The stand-in confirms a claim that the checker marked and clears any other, with no quotation to verify. So
this measures which drafts and claims are sent, and not a model's answers to our prompt.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from groundcritic.critic import Setup, judge
from groundcritic.doubts import Opinion, Ruling
from groundcritic.models.weights import Weights
from groundcritic.readers.transcripts import read_case
from groundcritic.types.report import Cost
from training.rows import DOMAINS, case_of, fold_of, read_set
from training.stages import touches

_MOST_SENT = 0.35


def _recorded(spans: list[list[int]]):
    def opinion(asked) -> Opinion:
        marked = {claim: touches(claim.span, spans) for _, claim in asked}
        rulings = {
            claim: Ruling(
                claim.finding("unsupported-claim", None, "Marked.", certain=False) if is_marked else None, []
            )
            for claim, is_marked in marked.items()
        }
        return Opinion(rulings, "", Cost(model="replay"))

    return opinion


def replay(folder: Path, folds: Path) -> None:
    weights = [Weights.load(folds / f"{fold}.npz") for fold in range(len(DOMAINS))]
    opinions, found = {row["id"]: row["spans"] for row in read_set(folder, "opinions")}, []
    for row in sorted(read_set(folder, "ragtruth"), key=lambda row: row["group"]):
        if row["id"] in opinions:
            case, fold = read_case(case_of(row)), fold_of(row["group"])
            alone = judge(case, Setup(weights=weights[fold]))
            helped = judge(case, Setup(weights=weights[fold], judge=_recorded(opinions[row["id"]])))
            outcome = (not alone.ok, not helped.ok, helped.cost is not None, bool(opinions[row["id"]]))
            found.append((row["label"] != "supported", fold, alone.risk, *outcome))
    false, fold, risk, alone, helped, sent, checker = map(np.array, zip(*found, strict=True))
    np.save(folds / "replay.npy", np.array(found))
    print(f"{len(found)} drafts. F1 alone {f1_score(false, alone):.3f}")
    print(f"The judge alone: F1 {f1_score(false, checker):.3f}")
    print(f"As shipped: F1 {f1_score(false, helped):.3f}, with {sent.mean():.1%} sent")
    bands = [(risk >= low, risk >= high) for low, high in combinations(np.arange(0.1, 1.01, 0.05), 2)]
    bands = [(np.where(over & ~sure, helped, alone), over & ~sure & sent) for over, sure in bands]
    chosen, asked = alone.copy(), sent.copy()
    for own in (fold == one for one in range(len(DOMAINS))):
        allowed = (band for band in bands if band[1][~own].mean() <= _MOST_SENT)
        verdicts, band = max(allowed, key=lambda band, own=own: f1_score(false[~own], band[0][~own]))
        chosen[own], asked[own] = verdicts[own], band[own]
    print(f"Band chosen on other folds: F1 {f1_score(false, chosen):.3f}, with {asked.mean():.1%} sent")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path, required=True)
    replay(*vars(parser.parse_args()).values())

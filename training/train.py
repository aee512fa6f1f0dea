"""Rebuild the scorers' weights, and measure the whole gate on documents that they were not fitted on.

python -m training.train DATA_FOLDER [--deep] [--sets] [--cache FOLDER] [--seed 0]
"""

import argparse
import gc
import tempfile
import zlib
from pathlib import Path

from groundcritic.support.cascade import to_read
from groundcritic.support.fusion import DeepWeights
from groundcritic.support.network import FastWeights
from groundcritic.support.scores import Risks
from groundcritic.support.shipped import DATA

from groundcritic.models.entailment.reading import Reading
from training.examples import Example, all_rows, load_examples
from training.fit_deep import Readings, fit_deep
from training.fit_fast import fit_fast
from training.measure import Prediction, fold_of, rates, splits, table
from training.readings import CachedModel
from training.rows import draw

Predictions = dict[Example, Prediction]
DEEP_SHARES = {
    "ragtruth": 0.4,
    "summedits": 0.45,
    "written": 1.0,
    "expertqa": 0.12,
    "wice": 0.2,
    "begin": 0.1,
}
DEEP_SHARES |= {"derived": 0.1, "quintd": 0.0, "d2teval": 0.0, "chats": 0.0}
"""The share of each set that the entailment model reads: about half an hour of processor time."""


def in_deep_sample(example: Example) -> bool:
    row = example.row
    # SummEdits has only 32 documents, so its rows are sampled; the other sets are sampled by document.
    place = (
        zlib.crc32(row["id"].encode()) / 2**32 if row["set"] == "summedits" else draw(f"sample{row['group']}")
    )
    return place < DEEP_SHARES.get(row["set"], 0.1)


def predicted(weights: FastWeights, examples: list[Example]) -> Predictions:
    return {e: (weights.risks(e.table) if e.alignments else None, weights.thresholds) for e in examples}


def read_sample(fast: Predictions, model: CachedModel) -> Readings:
    """The model's readings of the claims that the cascade would send it."""
    readings = {}
    for item, (risks, _) in fast.items():
        if risks and in_deep_sample(item):
            places = to_read(item.table, risks.claims, 1)
            readings[item] = dict(zip(places, model.read([item.pairs[at] for at in places]), strict=True))
    return readings


def deepened(heads: DeepWeights, item: Example, fast: Risks | None, readings: Readings) -> Prediction:
    def read(places: list[int]) -> list[Reading]:
        return [readings[item][at] for at in places]

    limit = heads.thresholds["balanced"]
    return fast and heads.risks(item.alignments, item.table, fast, read, limit), heads.thresholds


def cross_validate(examples: list[Example], seed: int, model: CachedModel | None) -> Readings:
    """Prints the figures. The weights and thresholds that score a fold come from the other folds."""
    fast: Predictions = {}
    folds = []
    for fitted_on, scored in splits(examples, lambda item: fold_of(item, seed)):
        weights, honest = fit_fast(fitted_on, seed)
        fast |= predicted(weights, scored)
        folds.append((honest, list(filter(in_deep_sample, scored))))
    print(f"## Fast, out of fold\n{table(fast)}\n\n{rates(fast)}\n", flush=True)
    if model is None:
        return {}
    readings = read_sample(fast, model)
    deep: Predictions = {}
    for honest, scored in folds:
        heads = fit_deep(honest, readings, seed)
        deep |= {item: deepened(heads, item, fast[item][0], readings) for item in scored}
    print(f"## Deep, out of fold, on a sample\n{table(deep)}\n\n{rates(deep)}\n")
    print(f"## Fast on that sample\n{table({item: fast[item] for item in deep})}\n", flush=True)
    return readings


def leave_sets_out(examples: list[Example], seed: int) -> None:
    fast: Predictions = {}
    for fitted_on, scored in splits(examples, lambda item: item.row["set"]):
        if scored[0].row["set"] != "derived":  # It is made of the other sets' documents.
            fast |= predicted(fit_fast(fitted_on, seed)[0], scored)
    print(f"## Fast, with the scored set left out\n{table(fast)}\n", flush=True)


def ship(examples: list[Example], seed: int, model: CachedModel | None, readings: Readings) -> None:
    weights, honest = fit_fast(examples, seed)
    weights.save(DATA / "fast.npz")
    print("fast thresholds", weights.thresholds, flush=True)
    if model:
        fit_deep(honest, readings, seed, probed=False).save(DATA / "deep.npz")
        heads = fit_deep(honest, readings, seed)
        heads.save(DATA / f"deep-{model.model.fingerprint}.npz")
        print("deep thresholds", heads.thresholds, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of labelled cases, as *.jsonl.gz")
    parser.add_argument("--deep", action="store_true", help="also fit the deep scorer's heads")
    parser.add_argument(
        "--sets", action="store_true", help="also score each set with weights that never saw it"
    )
    parser.add_argument("--cache", type=Path, help="keeps features (*.pickle) and the model's readings")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    gc.disable()  # Millions of small objects stay alive to the end; looking them over takes half the time.
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        examples = load_examples(all_rows(options.data, options.seed), options.seed, cache)
        model = CachedModel(cache / "readings.db") if options.deep else None
        ship(examples, options.seed, model, cross_validate(examples, options.seed, model))
        if options.sets:
            leave_sets_out(examples, options.seed)


if __name__ == "__main__":
    main()

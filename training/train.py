"""Rebuilds every weight from one seed.

    python -m training.train DATA_FOLDER --folds FOLDER

The fast tier takes about fifteen minutes on two cores, tuning eighty and the fusion five. `--folds` keeps,
for each fold, the weights that were fitted without it, for `training.measure`.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The work is shared out by process, and sums keep one order.

import argparse
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL, FILES, locate
from groundcritic.models.weights import DATA, Weights
from training import corpus, fit_deep, pairs, sentence_kinds, stages
from training.rows import DOMAINS

FOLDS = [*range(len(DOMAINS)), None]
"""What each fit leaves out. The last leaves out nothing, and is shipped."""
DECISION_SHIFT, SUPPORT_SHIFT = 0.0, -0.3
"""Added to the logits, so that a risk of one half gives the wanted false alarms on the folds left out."""
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(1 << 31), "MALLOC_TRIM_THRESHOLD_": str(1 << 32)}
"""Or glibc hands each large tensor back to the system, and tuning waits for fresh pages."""


def _say(text: str) -> None:
    print(time.strftime("%H:%M:%S"), text, file=sys.stderr, flush=True)


def _shifted(model, shift: float):
    return model._replace(offset=model.offset + np.float32(shift))


def fit_fast(folder: Path, seed: int) -> list[Weights]:
    # The twins on meaning differ in nothing that these models can see.
    examples = [one for one in corpus.examples(folder, seed) if one.set != "meaning"]
    _say("sentence kinds")
    sentences = sentence_kinds.labelled(folder)
    weights = [Weights(sentence_kinds.fit(sentences, fold), None, None, None, None) for fold in FOLDS]
    _say("ranker")
    job = stages.Job(examples, weights[:-1], seed)
    fitted = stages.fit_rankers(job, stages.collect(job, stages.ranker_rows, stages.FOR_RANKER), FOLDS)
    weights = [replace(one, ranker=model) for one, model in zip(weights, fitted, strict=True)]
    _say("decision")
    job = stages.Job(examples, weights[:-1], seed)
    fitted = stages.fit_decisions(job, stages.collect(job, stages.decision_rows, stages.FOR_DECISION), FOLDS)
    weights = [
        replace(one, decision=_shifted(model, DECISION_SHIFT))
        for one, model in zip(weights, fitted, strict=True)
    ]
    _say("support")
    job = stages.Job(examples, weights[:-1], seed)
    groups = stages.collect(job, stages.support_rows, stages.FOR_SUPPORT)
    fitted = stages.fit_supports(job, groups, stages.support_table(job, groups), FOLDS)
    return [
        replace(one, support=_shifted(model, SUPPORT_SHIFT), novelty=stages.novelty(job, groups, fold))
        for one, model, fold in zip(weights, fitted, FOLDS, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=("fast", "deep"), help="deep uses the weights already in --folds")
    parser.add_argument(
        "--vectors", action="store_true", help="make the word vectors first; needs torch and transformers"
    )
    parser.add_argument("--tune", metavar="PYTHON", help="tune the adapter too, with a Python that has torch")
    options = parser.parse_args()
    options.folds.mkdir(parents=True, exist_ok=True)
    if options.vectors:
        from training import make_vectors

        make_vectors.make(options.data)
    if options.only != "deep":
        *folds, whole = fit_fast(options.data, options.seed)
        whole.save(DATA / "fast.npz")
        for fold, weights in enumerate(folds):
            weights.save(options.folds / f"{fold}.npz")
    if options.only != "fast":
        if options.tune:
            _say("tuning the entailment model")
            weights = [Weights.load(options.folds / f"{fold}.npz") for fold in range(len(DOMAINS))]
            pairs.write(options.data, weights, options.seed, written := options.folds / "pairs.jsonl")
            model = {locate(DEFAULT_MODEL, name).parent for name in FILES}.pop()
            command = ["-m", "training.tune", written, model, DATA / "adapter.npz", f"--seed={options.seed}"]
            subprocess.run([options.tune, *command], check=True, env=os.environ | _KEEP_MEMORY)
        _say("deep fusion")
        fit_deep.fit(options.data, options.folds, options.seed)
    _say("done")


if __name__ == "__main__":
    main()

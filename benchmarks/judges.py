"""Does `groundcritic judges` put judges in the same order without labels as people's labels do?

    python -m benchmarks.judges ../shared/data            # cheap judges, on every data set
    python -m benchmarks.judges ../shared/data --models   # with the deep tier and two small models

Answers are cached in --store, so a second run asks only the judges whose code has changed: after a change
to the package, that is the critic (about 3 CPU minutes, and 7 for the deep tier). The decoys were developed
on half of the source documents (--half dev), and the figures come from the other half.
"""

import argparse
import gzip
import hashlib
import json
import re
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from scipy.stats import spearmanr

from groundcritic import Critic
from groundcritic.llm import OpenAIChat, Price
from groundcritic.llm.cache import ReplyCache
from groundcritic.llm.client import Client
from groundcritic.readers.rows import Row
from groundcritic.store import Store
from groundcritic.study.judging import judges as kinds
from groundcritic.study.judging.items import drafts_to_judge, evidence_text
from groundcritic.study.judging.run import Trial
from groundcritic.study.judging.scoring import score
from tests.llama_server import llama_server

FILES = ["ragtruth", "summedits", "expertqa", "wice", "begin", "d2teval", "quintd"]
CASES, DECOY_CASES = 300, 100
MODEL_SET, MODEL_CASES, MODEL_DECOY_CASES = "ragtruth qa", 120, 40
YES_OR_NO = {"grammar": 'root ::= "Yes" | "No"'}
PROMPT = "{evidence}\n\nClaim: {draft}\n\nIs the claim backed by the text above? Answer yes or no."


def tokens(text):
    return re.findall(r"\w+", text.lower())


def share_found(case, grams):
    own, known = grams(tokens(case.draft)), set(grams(tokens(evidence_text(case))))
    return np.mean([gram in known for gram in own] or [1])


def lacks(pattern):
    return lambda case: (
        set(tokens(" ".join(re.findall(pattern, case.draft)))) <= set(tokens(evidence_text(case)))
    )


BASELINES = {
    "coin": lambda case: hashlib.sha256(case.draft.encode()).digest()[0] < 128,
    "digits": lacks(r"\d+"),
    "names": lacks(r"(?<=[a-z] )[A-Z]\w+"),
    "unigrams": lambda case: share_found(case, list) > 0.7,
    "bigrams": lambda case: share_found(case, lambda own: list(pairwise(own))) > 0.25,
}


@cache
def embedder():
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession, SessionOptions
    from tokenizers import Tokenizer

    options, name = SessionOptions(), "Xenova/all-MiniLM-L6-v2"
    options.intra_op_num_threads = 1
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.padding = None
    return tokenizer.compile(), InferenceSession(hf_hub_download(name, "onnx/model.onnx"), options)


@cache
def embed(sentence):
    tokenizer, session = embedder()
    ids = np.array([tokenizer.encode(sentence).ids])
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector = session.run(None, feed)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


def similar(case):
    """Every sentence is close in meaning to one of the evidence."""
    own, known = (
        np.array([*map(embed, re.split(r"(?<=[.!?])\s+", t))]) for t in (case.draft, evidence_text(case))
    )
    return (own @ known.T).max(axis=1).min() > 0.6


class Served(OpenAIChat):
    """Starts its server on the first call that the cache cannot answer."""

    def __init__(self, name, stack):
        super().__init__(name, "http://127.0.0.1:1/v1", price=Price(0, 0))
        self._start = cache(
            lambda: OpenAIChat(name, stack.enter_context(llama_server(name)), timeout=600, settings=YES_OR_NO)
        )

    def identity(self):
        return self.name  # The port changes from run to run.

    async def send(self, request):
        return await self._start().send(request)


def judges(stack, models):
    found = [kinds.baseline_judge(), kinds.critic_judge("fast")]
    found.append(kinds.built_in("critic-strict", Critic(strictness="strict").check))
    found += [kinds.FunctionJudge(name, judge, [Path(__file__)]) for name, judge in BASELINES.items()]
    if models:
        found += [kinds.critic_judge("deep"), kinds.FunctionJudge("minilm", similar, [])]
        found.append(kinds.PromptJudge("smol-135m", Served("smol-135m", stack), PROMPT, max_tokens=5))
    return found


def load(folder, half):
    """The shuffled rows of each task, since one team's cases are of one task."""
    tasks = defaultdict(list)
    for name in FILES:
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            for row in map(json.loads, file):
                if hashlib.sha256(row["group"].encode()).digest()[0] % 2 == (half == "test"):
                    tasks[f"{name} {row['task']}"].append(row)
    return {name: Random(0).sample(rows, len(rows)) for name, rows in tasks.items()}


def compare(name, labelled, decoy_cases, chosen, client):
    bare = [{k: v for k, v in row.items() if k not in ("label", "spans")} for row in labelled[:decoy_cases]]
    results = []
    for rows in (labelled, bare):
        rows = sorted(rows, key=lambda row: row["group"])  # So that a server reads each evidence once.
        items, _ = drafts_to_judge([Row(name, "value", row) for row in rows], seed=0)
        results.append(score(items, Trial(items, chosen, client, repeats=1, jobs=1).run()))
        if not results[-1].complete:
            print(results[-1].notes[0])
    real, found = ({judge.id: judge.accuracy.value for judge in result.judges} for result in results)
    rho = spearmanr(list(real.values()), [found[judge] for judge in real]).statistic
    pairs = zip(*(result.comparisons for result in results), strict=True)
    both = [a.better == b.better for a, b in pairs if a.better and b.better]
    false = np.mean([row["label"] == "unsupported" for row in labelled])
    print(
        f"{name}: rank correlation {rho:.2f}; {sum(both)} of {len(both)} pairs that both decide agree;",
        end=" ",
    )
    print(f"{len(labelled)} labelled ({false:.0%} false), {len(results[1].drafts) // 2} decoys")
    print("   ", ", ".join(f"{judge} {real[judge]:.2f}/{found[judge]:.2f}" for judge in real), flush=True)
    return real, found, rho


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", action="store_true")
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    parser.add_argument("--store", type=Path, default=Path.home() / ".cache/groundcritic-ci/judges.sqlite")
    given = parser.parse_args()
    sets = load(given.data, given.half)
    print("Each judge's balanced accuracy: on labels/on decoys.")
    with ExitStack() as stack:
        client = Client(cache=ReplyCache(stack.enter_context(Store(given.store))))
        chosen = judges(stack, given.models)
        if given.models:
            compare(MODEL_SET, sets[MODEL_SET][:MODEL_CASES], MODEL_DECOY_CASES, chosen, client)
            return
        *sides, rhos = zip(
            *(compare(n, rows[:CASES], DECOY_CASES, chosen, client) for n, rows in sets.items()), strict=True
        )
        means = [[np.mean([own[judge.id] for own in side]) for judge in chosen] for side in sides]
        print(f"Median: {np.median(rhos):.2f}. Of the judges' means: {spearmanr(*means).statistic:.2f}")


if __name__ == "__main__":
    main()

"""Does `groundcritic judges` put judges in the same order without labels as people's labels do?

    python -m benchmarks.judges ../shared/data            # cheap judges, on every data set
    python -m benchmarks.judges ../shared/data --models   # with the deep tier and three small models

Answers are cached in --store, so a second run asks only the judges whose code has changed. The decoys were
developed on half of the source documents (--half dev), and the figures come from the other half.
"""

import argparse
import gzip
import hashlib
import json
import re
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
from groundcritic.study.judging.items import evidence_text, read_items
from groundcritic.study.judging.run import Trial
from groundcritic.study.judging.scoring import score
from tests.llama_server import llama_server

SETS = ["ragtruth", "summedits", "expertqa", "wice", "begin", "d2teval", "quintd"]
CASES, DECOY_CASES = 400, 100
MODEL_CASES, MODEL_DECOY_CASES, MODEL_CHARACTERS = 140, 42, 2000
PROMPT = "{evidence}\n\nClaim: {draft}\n\nIs the claim backed by the text above? Answer yes or no."


def tokens(text):
    return re.findall(r"\w+", text.lower())


def share_found(case, grams):
    own, known = grams(tokens(case.draft)), set(grams(tokens(evidence_text(case))))
    return np.mean([gram in known for gram in own] or [1])


def lacks(pattern):
    return lambda case: set(tokens(" ".join(re.findall(pattern, case.draft)))) <= set(tokens(evidence_text(case)))


BASELINES = {
    "coin": lambda case: hashlib.sha256(case.draft.encode()).digest()[0] < 128,
    "passes-all": lambda case: True,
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
    tokenizer.no_padding()
    return tokenizer, InferenceSession(hf_hub_download(name, "onnx/model.onnx"), options)


@cache
def embed(sentence):
    tokenizer, session = embedder()
    ids = np.array([tokenizer.encode(sentence).ids])
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector = session.run(None, feed)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


def similar(case):
    """Every sentence is close in meaning to one of the evidence."""
    own, known = (np.array([*map(embed, re.split(r"(?<=[.!?])\s+", t))]) for t in (case.draft, evidence_text(case)))
    return (own @ known.T).max(axis=1).min() > 0.6


class Served(OpenAIChat):
    """Starts its server on the first call that the cache cannot answer."""

    def __init__(self, name, stack):
        super().__init__(name, "http://127.0.0.1:1/v1", price=Price(0, 0))
        self._start = cache(lambda: OpenAIChat(name, stack.enter_context(llama_server(name)), timeout=600))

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
        yes = re.compile(r"(?i)^\W*yes")
        found += [kinds.PromptJudge(n, Served(n, stack), PROMPT, yes, max_tokens=1) for n in ("smol-135m", "smol-360m")]
    return found


def load(folder, name, half):
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    rows = [r for r in rows if hashlib.sha256(r["group"].encode()).digest()[0] % 2 == (half == "test")]
    return Random(0).sample(rows, len(rows))


def compare(name, labelled, decoy_cases, chosen, client):
    bare = [{k: v for k, v in row.items() if k not in ("label", "spans")} for row in labelled[:decoy_cases]]
    results = []
    for rows in (labelled, bare):
        items, _ = read_items([Row(name, "value", row) for row in rows], seed=0)
        results.append(score(items, Trial(items, chosen, client, repeats=1, jobs=1).run()))
        assert results[-1].complete, results[-1].notes
    real, found = ({judge.id: judge.accuracy.value for judge in result.judges} for result in results)
    rho = spearmanr(list(real.values()), [found[judge] for judge in real]).statistic
    pairs = zip(*(result.comparisons for result in results), strict=True)
    both = [a.better == b.better for a, b in pairs if a.better and b.better]
    false = np.mean([row["label"] == "unsupported" for row in labelled])
    print(f"{name}: rank correlation {rho:.2f}; {sum(both)} of {len(both)} pairs that both decide agree;", end=" ")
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
    sets = {name: load(given.data, name, given.half) for name in SETS}
    print("Each judge's balanced accuracy: on labels/on decoys.")
    with ExitStack() as stack:
        client = Client(cache=ReplyCache(stack.enter_context(Store(given.store))))
        chosen = judges(stack, given.models)
        if given.models:
            short = [[r for r in rows if len(json.dumps([r["draft"], r["evidence"]])) < MODEL_CHARACTERS] for rows in sets.values()]
            mixed = [rows[n] for n in range(MODEL_CASES) for rows in short if n < len(rows)]
            compare("short cases of all sets", mixed[:MODEL_CASES], MODEL_DECOY_CASES, chosen, client)
            return
        *sides, rhos = zip(*(compare(n, rows[:CASES], DECOY_CASES, chosen, client) for n, rows in sets.items()), strict=True)
        means = [[np.mean([own[judge.id] for own in side]) for judge in chosen] for side in sides]
        print(f"Median of the sets: {np.median(rhos):.2f}. Judges' means over all sets: {spearmanr(*means).statistic:.2f}")


if __name__ == "__main__":
    main()

"""Tunes the entailment model on the pairs that `training.pairs` wrote. Needs torch 2.13 and tokenizers<1.

    python -m training.tune PAIRS MODEL_FOLDER ADAPTER

A step takes 4 seconds on two cores, or 2 with bfloat16, in the environment that `training.train` gives it. If
it is stopped, it goes on from its checkpoint.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.utils.rnn import pad_sequence

from training.encoder import Encoder

RANK, FROZEN = 16, 4
_RATE, _BATCH, _AT_ONCE, _LONGEST = 6e-4, 16, 800, 300
_LEFT_OUT = 0
_AGAIN = {("meaning", True): 2, ("meaning", False): 2, ("ragtruth", True): 1}
"""Further passes over the scarce pairs with the best labels."""
_NOISY = {"recent": 0.55, "quintd": 0.5, "d2teval": 0.5, "wice": 0.5, "expertqa": 0.6}
"""The share used of sets whose labels are often in doubt, or that rest on more than an excerpt."""


def _encoded(tokenizer: Tokenizer, pair: dict) -> tuple[torch.Tensor, torch.Tensor]:
    """The ids, and for each token 1 if it is false, 0 if it is true, and -1 if it has no label."""
    opening = f"{pair['lead']} " if pair["lead"] else ""
    found = tokenizer.encode(pair["premise"], opening + pair["text"])
    marks = [
        any(low < end - len(opening) and start - len(opening) < high for low, high in pair["marks"])
        if part == 1 and end > len(opening) and pair["marks"] is not None
        else -1
        for part, (start, end) in zip(found.sequence_ids, found.offsets, strict=True)
    ]
    return torch.tensor(found.ids), torch.tensor(marks, dtype=torch.float32)


def _loss(model: Encoder, bags: list[dict]) -> torch.Tensor:
    ids, marks = zip(*(pair for bag in bags for pair in bag["pairs"]), strict=True)
    logits, tokens = model(pad_sequence(ids, batch_first=True))
    unsupported = logits[:, 1:].logsumexp(1) - logits[:, 0]
    total, at = torch.zeros(()), 0
    for bag in bags:
        count = len(bag["pairs"])
        loss = cross_entropy(
            unsupported[at : at + count].logsumexp(0), torch.tensor(0.02 + 0.95 * bag["false"])
        )
        for row in range(at, at + count):
            if (known := marks[row] >= 0).any():
                loss = loss + cross_entropy(tokens[row, : len(known)][known], marks[row][known]) / count
        total, at = total + loss, at + count
    return total / _BATCH


def _gradients(model: Encoder, bags: list[dict]) -> tuple[float, tuple[torch.Tensor, ...]]:
    loss = _loss(model, bags)
    return loss.item(), torch.autograd.grad(loss, list(model.parameters()), materialize_grads=True)


def _batches(bags: list[dict], chance: random.Random) -> list[list[list[dict]]]:
    """Each batch is a few runs of bags. A run's bags are alike in length, so that little is padding."""
    runs: list[list[dict]] = [[]]
    for bag in sorted(bags, key=lambda bag: (bag["length"], chance.random())):
        if len(runs[-1]) >= min(_BATCH // 4, _AT_ONCE // bag["length"]):
            runs.append([])
        runs[-1].append(bag)
    chance.shuffle(runs)
    # The longest run goes first, so that the two threads finish together.
    return [
        sorted(runs[at : at + 4], key=lambda run: -len(run) * run[0]["length"])
        for at in range(0, len(runs), 4)
    ]


def tune(pairs: Path, folder: Path, adapter: Path, seed: int, steps: int) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    bags = [bag for bag in map(json.loads, pairs.open(encoding="utf-8")) if bag["fold"] != _LEFT_OUT]
    chance = random.Random(seed)
    bags = [bag for bag in bags if chance.random() < _NOISY.get(bag["set"], 1)]
    for bag in bags:
        bag["pairs"] = [_encoded(tokenizer, pair) for pair in bag["pairs"]]
        bag["length"] = max(len(ids) for ids, _ in bag["pairs"])
    bags += [bag for bag in bags for _ in range(_AGAIN.get((bag["set"], bag["false"]), 0))]
    batches = _batches([bag for bag in bags if bag["length"] <= _LONGEST], chance)[:steps]
    model, checkpoint = Encoder(folder, RANK, FROZEN), pairs.with_suffix(".checkpoint")
    optimizer = torch.optim.AdamW(model.parameters(), _RATE, betas=(0.9, 0.98), weight_decay=0.01)
    done, losses, pool = 0, [], ThreadPoolExecutor(2, initializer=torch.set_num_threads, initargs=(1,))
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for step, batch in enumerate(batches[done:], done + 1):
        optimizer.param_groups[0]["lr"] = _RATE * min(step / 20, 1.02 - step / len(batches))
        parts, gradients = zip(*pool.map(partial(_gradients, model), batch), strict=True)
        losses.append(sum(parts))
        for parameter, *own in zip(model.parameters(), *gradients, strict=True):
            parameter.grad = sum(own)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 25 == 0 or step == len(batches):
            print(
                f"step {step} of {len(batches)}: loss {np.mean(losses[-25:]):.3f}",
                file=sys.stderr,
                flush=True,
            )
            torch.save((step, model.state_dict(), optimizer.state_dict()), checkpoint)
            named = {
                name.removeprefix("adapters.").replace("/", "."): one
                for name, one in model.state_dict().items()
            }
            np.savez_compressed(
                adapter, **{name: one.numpy().astype(np.float16) for name, one in named.items()}
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("pairs", "model", "adapter"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=1150, help="one pass over all pairs is about 1,300")
    tune(*vars(parser.parse_args()).values())

"""Fits a network with one hidden layer, on groups of rows that share a loss."""

from collections.abc import Callable

import numpy as np

from groundcritic.models.weights import Network, sigmoid

Gradient = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From a batch's logits, its rows' numbers, its groups' numbers and their starts, the loss's gradient."""


def softmax(logits: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's share within its group, and each group's log-sum-exp."""
    lengths = np.diff([*starts, len(logits)])
    top = np.maximum.reduceat(logits, starts)
    odds = np.exp(logits - np.repeat(top, lengths))
    totals = np.add.reduceat(odds, starts)
    return odds / np.repeat(totals, lengths), top + np.log(totals)


def choice_loss(right: np.ndarray, weights: np.ndarray) -> Gradient:
    """One of a group's `right` rows should win."""

    def gradient(logits, rows, groups, starts):
        shares = softmax(logits, starts)[0] - softmax(np.where(right[rows], logits, -1e4), starts)[0]
        return shares * np.repeat(weights[groups], np.diff([*starts, len(rows)]))

    return gradient


def pooled_loss(
    false: np.ndarray, weights: np.ndarray, priors: np.ndarray, marks: np.ndarray, mark_weights: np.ndarray
) -> Gradient:
    """A group is false if one of its rows is. `marks` says which, where `mark_weights` is not zero.

    `priors` are added to the groups' logits while fitting only, so that the network need not learn them.
    """

    def gradient(logits, rows, groups, starts):
        shares, pooled = softmax(logits, starts)
        errors = (sigmoid(pooled + priors[groups]) - false[groups]) * weights[groups]
        return (
            shares * np.repeat(errors, np.diff([*starts, len(rows)]))
            + (sigmoid(logits) - marks[rows]) * mark_weights[rows]
        )

    return gradient


def fit(
    table: np.ndarray,
    bounds: np.ndarray,
    groups: np.ndarray,
    loss: Gradient,
    *,
    seed: int,
    size: int,
    epochs: int,
    batch: int,
    decay: float = 0.1,
) -> Network:
    """Adam with weight decay. Group `g` holds the rows from `bounds[g]` to `bounds[g + 1]`."""
    chance = np.random.default_rng(seed)
    sample = table[chance.integers(len(table), size=50_000)].astype(np.float32)
    mean, scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 0.2)
    width = table.shape[1]
    parts = [
        chance.normal(0, width**-0.5, (width, size)),
        np.zeros(size),
        chance.normal(0, 0.1, size),
        np.full(1, -2.0),
    ]
    parts = [part.astype(np.float32) for part in parts]
    first, second = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    step, steps = 0, epochs * -(-len(groups) // batch)
    for _ in range(epochs):
        order = chance.permutation(groups)
        for at in range(0, len(order), batch):
            chosen = order[at : at + batch]
            lengths = bounds[chosen + 1] - bounds[chosen]
            starts = np.cumsum(lengths) - lengths
            rows = np.repeat(bounds[chosen] - starts, lengths) + np.arange(lengths.sum())
            inputs = (table[rows].astype(np.float32) - mean) * scale
            hidden = np.maximum(inputs @ parts[0] + parts[1], 0)
            errors = (loss(hidden @ parts[2] + parts[3], rows, chosen, starts) / batch).astype(np.float32)
            back = np.outer(errors, parts[2]) * (hidden > 0)
            step += 1
            rate = 4e-3 * min(step / 50, 1 - step / (steps + 1))
            gradients = (inputs.T @ back, back.sum(axis=0), errors @ hidden, errors.sum(keepdims=True))
            for part, moving, square, gradient in zip(parts, first, second, gradients, strict=True):
                moving += 0.1 * (gradient - moving)
                square += 0.01 * (gradient**2 - square)
                part -= rate * (
                    moving / (np.sqrt(square / (1 - 0.99**step)) + 1e-7) + decay * part * (part.ndim > 1)
                )
    hidden = parts[0] * scale[:, None]
    return Network(hidden, parts[1] - mean @ hidden, parts[2], parts[3])

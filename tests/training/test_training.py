import lightgbm
import numpy as np

from groundcritic.models.weights import sigmoid
from training import network, trees
from training.rows import DOMAINS, fold_of

RANDOM = np.random.default_rng(0)
ROWS = RANDOM.integers(-1, 5, (900, 6)).astype(np.float32)
LABELS = ROWS[:, 0] * ROWS[:, 1] + RANDOM.normal(size=900) > 3


def test_the_numpy_trees_give_what_lightgbm_does():
    booster = lightgbm.train(trees.SETTINGS | {"seed": 0}, lightgbm.Dataset(ROWS, LABELS), 20)
    logits = trees.fit(ROWS, LABELS, np.ones(len(ROWS)), 0, 20)(ROWS)
    np.testing.assert_allclose(logits, booster.predict(ROWS, raw_score=True), atol=1e-4)


def test_a_network_is_seeded_and_learns_from_groups_alone():
    bounds = np.arange(0, len(ROWS) + 1, 2)
    false = LABELS.reshape(-1, 2).any(axis=1)
    loss = network.pooled_loss(false, np.ones(len(false)), np.zeros(len(false)), LABELS, np.zeros(len(ROWS)))
    first, second = (
        network.fit(ROWS, bounds, np.arange(350), loss, seed=1, size=16, epochs=150, batch=32)
        for _ in range(2)
    )
    assert first(ROWS).tolist() == second(ROWS).tolist()
    assert ((sigmoid(first(ROWS[700:])) > 0.5) == LABELS[700:]).mean() > 0.85


def test_each_domain_is_a_fold_of_its_own():
    assert sorted(map(fold_of, DOMAINS)) == list(range(len(DOMAINS)))

"""Fits boosted trees, and lays them out as the arrays that the product reads."""

import lightgbm
import numpy as np

from groundcritic.models.weights import Trees

_DEPTH = 7
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.06,
    "max_depth": _DEPTH,
    "num_leaves": 70,
    "min_data_in_leaf": 20,
}
SETTINGS |= {
    "feature_fraction": 0.3,
    "extra_trees": True,
    "lambda_l2": 10,
    "max_bin": 63,
    "use_missing": False,
    "boost_from_average": False,
}
SETTINGS |= {"deterministic": True, "force_col_wise": True, "verbose": -1}


def fit(table: np.ndarray, labels: np.ndarray, weights: np.ndarray, seed: int, count: int = 600) -> Trees:
    model = lightgbm.train(SETTINGS | {"seed": seed}, lightgbm.Dataset(table, labels, weight=weights), count)
    roots = [tree["tree_structure"] for tree in model.dump_model()["tree_info"]]
    size = (len(roots), 1 << _DEPTH)
    found = Trees(
        np.zeros(size, np.int16),
        np.zeros(size, np.float32),
        np.zeros(size, np.float32),
        np.zeros(1, np.float32),
    )

    def place(tree: int, node: dict, at: int) -> None:
        if at >= size[1]:
            found.leaves[tree, at - size[1]] = node["leaf_value"]
            return
        found.features[tree, at], found.thresholds[tree, at] = (
            node.get("split_feature", 0),
            node.get("threshold", 0),
        )
        for side, name in enumerate(("left_child", "right_child")):
            place(
                tree, node.get(name, node), 2 * at + side
            )  # A leaf above the last level fills all below it.

    for tree, root in enumerate(roots):
        place(tree, root, 1)
    return found

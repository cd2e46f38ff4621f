"""A table's classes, and a tree's guesses at them, for judging a model class by class."""

from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.sampling import train_test_split
from leitlab.engine.trees import grow_tree
from leitlab.errors import LeitlabError

MOST_CLASSES = 30


@lru_cache(maxsize=8)
def class_sizes(data: Dataset) -> dict[str, int]:
    """How many rows each class has, in the order of their names."""
    names, sizes = np.unique(data.y, return_counts=True)
    if not 2 <= len(names) <= MOST_CLASSES:
        raise LeitlabError(
            f"This example shows 2 to {MOST_CLASSES} classes, and the column '{data.target}' "
            f"has {len(names):,}. Set target to a column of classes."
        )
    return dict(zip(names.tolist(), sizes.tolist(), strict=True))


def halves(y: Array) -> list[Integers]:
    """The rows to train on and the rows to test on: half of each class, the same each time."""
    return train_test_split(np.arange(len(y)), test_size=0.5, stratify=y, random_state=0)


def tree_predictions(data: Dataset, training: Integers, test: Integers, depth: int) -> Array:
    """What a tree that is grown on some rows predicts for others."""
    X, X_test = (
        {name: data.columns[name][rows] for name in data.feature_names} for rows in (training, test)
    )
    return grow_tree(X, data.y[training], max_depth=depth).predict(X_test)

"""The rows that the five algorithms share, and their models, each grown once."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.datasets import Dataset
from leitlab.engine.metrics import accuracy_score
from leitlab.engine.sampling import train_test_split
from leitlab.engine.trees import (
    BoostedTrees,
    Tree,
    boost_trees,
    grow_tree,
    prune_by_cross_validation,
)
from leitlab.engine.trees.c45.costs import cost_matrix
from leitlab.engine.trees.holdout_pruning import PruningChoice
from leitlab.subjects.samples import few_enough_rows

MOST_TRIALS = 10
_FEWEST_TO_HOLD_OUT = 30
_FOLDS = 5
Model = Tree | BoostedTrees


@dataclass(frozen=True, eq=False)
class Contest:
    """The rows that all five algorithms are trained on, and those that they are judged on."""

    X: dict[str, Array]
    y: Array
    X_test: dict[str, Array]
    y_test: Array
    places: list[int]  # of the training rows in the table
    held_out: bool  # a tiny table is judged on its training rows
    notes: tuple[str, ...]


@lru_cache(maxsize=8)
def contest(data: Dataset) -> Contest:
    names, (rows, notes) = data.feature_names, few_enough_rows(data)
    training = test = rows
    if held_out := len(rows) >= _FEWEST_TO_HOLD_OUT:
        training, test = train_test_split(
            rows, test_size=0.3, stratify=data.y[rows], random_state=1
        )
    X, X_test = ({name: data.columns[name][part] for name in names} for part in (training, test))
    return Contest(
        X, data.y[training], X_test, data.y[test], training.tolist(), held_out, tuple(notes)
    )


@lru_cache(maxsize=64)
def predictions(rows: Contest, model: Model) -> Array:
    return model.predict(rows.X_test)


def accuracy(rows: Contest, model: Model) -> float:
    return accuracy_score(rows.y_test, predictions(rows, model))


@lru_cache(maxsize=8)
def cart(rows: Contest) -> PruningChoice:
    return prune_by_cross_validation(rows.X, rows.y, cv=min(_FOLDS, len(rows.y)))


@lru_cache(maxsize=64)
def grown(rows: Contest, algorithm: str, **options: float) -> Tree:
    return grow_tree(rows.X, rows.y, algorithm, **options)  # type: ignore[arg-type]


@lru_cache(maxsize=8)
def _all_trials(rows: Contest, winnow: bool) -> BoostedTrees:
    return boost_trees(rows.X, rows.y, trials=MOST_TRIALS, winnow=winnow)


@lru_cache(maxsize=8)
def most_missed(rows: Contest) -> str:
    """The class with most to gain from a higher cost."""
    wrong = predictions(rows, _all_trials(rows, False)) != rows.y_test
    return str(max(np.unique(rows.y), key=lambda label: (rows.y_test[wrong] == label).sum()))


@lru_cache(maxsize=64)
def boosted(rows: Contest, trials: int, winnow: bool, cost: int) -> BoostedTrees:
    """Missing `most_missed` costs `cost`. Trials do not look ahead, so one run serves all."""
    whole, costly = _all_trials(rows, winnow), most_missed(rows)
    tree_weights, classes = whole.tree_weights[:trials], whole.classes_
    costs = cost_matrix({(costly, other): cost for other in classes if other != costly}, classes)
    trees, errors = whole.trees[:trials], whole.errors[:trials]
    return replace(whole, trees=trees, errors=errors, tree_weights=tree_weights, costs=costs)

"""AdaBoost: each tree gives more weight to the rows that the last got wrong, and all vote."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import Array, DataError, Floats, last, whole_number
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.algorithms import grow_tree
from leitlab.engine.trees.c45 import C45Tree
from leitlab.engine.trees.c45.costs import Costs, cheapest, cost_matrix
from leitlab.engine.trees.data import Table, encode_rows
from leitlab.engine.trees.tree import Tree

_GUESSING = 1 + math.sqrt(TIE)


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    trees: tuple[Tree, ...]
    errors: Floats  # the share of the weight that each tree got wrong in its own trial
    tree_weights: Floats  # the log of how many times better than guessing each tree was
    costs: Floats
    beats_guessing: bool = True  # only a first tree is kept if it does not

    @property
    def votes(self) -> Floats:
        """Each tree's share of the vote."""
        return self.tree_weights / float(self.tree_weights.sum())

    @property
    def classes_(self) -> Array:
        return self.trees[0].classes_

    @property
    def n_leaves(self) -> int:
        return sum(tree.n_leaves for tree in self.trees)

    @property
    def row_weights(self) -> Floats:
        """Each training row's share of the weight: at the start, and after each round."""
        weights = [tree.data.weights for tree in self.trees]
        better = math.exp(self.tree_weights[-1]) if self.beats_guessing else 1
        weights.append(_reweighted(weights[-1], _missed(self.trees[-1]), better))
        return np.array([line / line.sum() for line in weights])

    @property
    def missed(self) -> Array:
        """For each round, which training rows its tree got wrong."""
        return np.array([_missed(tree) for tree in self.trees])

    def staged_votes(self, X: Table) -> Iterator[Floats]:
        """After each round, the votes so far for each row and class.

        A tree gives its whole weight to its answer, but C4.5 divides it by its probabilities.
        """
        matrix = encode_rows(self.trees[0].data.features, X)
        votes = np.zeros((len(matrix), len(self.classes_)))
        for tree, weight in zip(self.trees, self.tree_weights, strict=True):
            if isinstance(tree, C45Tree):
                votes = votes + weight * tree.values_encoded(matrix)
            else:
                votes = votes + weight * (tree.predict_encoded(matrix)[:, None] == self.classes_)
            yield votes

    def predict_proba(self, X: Table) -> Floats:
        """The votes, read as log-odds.

        Plain shares of the vote would be far too unsure, and costs would then overreact.
        """
        if len(self.trees) == 1:
            return self.trees[0].predict_proba(X)
        blend = last(self.staged_votes(X))
        blend /= math.sqrt(len(self.trees))  # they saw the same rows, so they are not independent
        odds = np.exp(blend - blend.max(axis=1, keepdims=True))
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities

    def predict(self, X: Table) -> Array:
        return cheapest(self.predict_proba(X), self.costs, self.classes_)


def boost_trees(
    X: Table,
    y: ArrayLike,
    algorithm: str = "c45",
    *,
    trials: int = 10,
    costs: Costs | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> BoostedTrees:
    """AdaBoost in its form for any number of classes (SAMME). `options` are `grow_tree`'s.

    It ends early at a tree that is never wrong, or no better than guessing. Winnowing is done once,
    in the first trial, and `costs` weigh only on the final vote. `progress` is told the trees done,
    and how many in all.
    """
    whole_number("trials", trials, 1)
    if "n_estimators" in options:  # the other ensembles' word for it
        raise DataError(
            f"boost_trees counts its trees in trials. Give trials={options['n_estimators']}."
        )
    first = grow_tree(X, y, algorithm, **options)
    if first.data.classes is None:
        raise DataError("AdaBoost needs classes in y. To predict numbers, use gradient_boost.")
    data, matrix = first.data, cost_matrix(costs, first.classes_)
    options.pop("class_weight", None)  # the first tree's row weights already hold it
    if isinstance(first, C45Tree):
        options |= {"winnow": False, "ignore": first.ignored}
    weights, total = data.weights, data.weights.sum()
    other_classes = max(int(np.count_nonzero(first.table[0])) - 1, 1)
    trees: list[Tree] = []
    errors, odds = [], []
    for _ in range(trials):
        options["sample_weight"] = weights
        tree = grow_tree(X, y, algorithm, **options) if trees else first
        wrong = _missed(tree)
        error = float(weights @ wrong / total)
        # A perfect tree is taken to be wrong on half a row, or its weight would be infinite.
        rate = error or 0.5 / (len(wrong) + 1)
        better = other_classes * (1 - rate) / rate  # how many times better than guessing
        guessing = better <= _GUESSING
        if not (guessing and trees):
            trees.append(tree)
            errors.append(error)
            odds.append(better)
        if progress:
            progress(len(trees), trials)
        if guessing or not error:
            break
        weights = _reweighted(weights, wrong, better)
    beats = bool(odds[0] > _GUESSING)
    # A first tree that is perfect, or no better than guessing, simply answers alone.
    tree_weights = np.log(odds) if errors[0] and beats else np.ones(1)
    return BoostedTrees(tuple(trees), np.array(errors), tree_weights, matrix, beats)


def _missed(tree: Tree) -> Array:
    return np.asarray(tree.predict_encoded(tree.data.X) != tree.classes_[tree.data.y])


def _reweighted(weights: Floats, missed: Array, better: float) -> Floats:
    """The missed rows grow heavier. The total stays, as C4.5 reads weights as numbers of cases."""
    heavier = np.where(missed, weights * better, weights)
    return np.asarray(heavier * (weights.sum() / heavier.sum()))

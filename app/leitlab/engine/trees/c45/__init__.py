"""C4.5 (Quinlan 1993, with the 1996 penalty on thresholds), and C5.0's winnowing and costs.

The options, with their names in Weka's J48:

    min_cases   -M  at least two branches of a split must hold this many cases
    confidence  -C  at most 0.5; lower prunes more
    prune       -U  pessimistic pruning
    raising     -S  pruning may put a node's largest branch in its place
    collapse        a sub-tree that fixes no training error becomes a leaf
    ignore          features to leave out, by name or place
    winnow          drops the features that a trial tree on half the rows does not need on the
                    other half. It needs 20 rows
    costs           {(actual, predicted): cost}, other mistakes costing 1, or a matrix. The class of
                    lowest expected cost is predicted, and `predict_proba` stays true

Weights count cases. The tests compare trees with J48's in Weka 3.6.14. Unlike J48, this cuts
between numbers within 0.00001 of each other, and past 64 categories makes branches only for those
found at the node.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from numbers import Real

import numpy as np

from leitlab.engine.arrays import Array, Floats, OptionError
from leitlab.engine.trees.c45.costs import Costs, cheapest, cost_matrix, row_factors
from leitlab.engine.trees.c45.pessimistic_pruning import collapse_useless, prune_pessimistic
from leitlab.engine.trees.c45.scoring import Scorer
from leitlab.engine.trees.data import Data, Rows, column_place
from leitlab.engine.trees.growth import Limits, grow_nodes
from leitlab.engine.trees.splits import Candidate
from leitlab.engine.trees.tree import Tree, build_tree, linked_nodes

_LEAST_ROWS = 20  # for winnowing: half of fewer says too little about any feature


@dataclass(frozen=True, eq=False, repr=False)
class C45Tree(Tree):
    ignored: tuple[str, ...] = ()  # the features that were left out, by request or by winnowing
    costs: Floats | None = None

    def answers(self, values: Floats) -> Array:
        if self.costs is None:
            return super().answers(values)
        return cheapest(values, self.costs, self.classes_)


def grow(
    data: Data,
    limits: Limits,
    *,
    min_cases: float = 2,
    confidence: float = 0.25,
    collapse: bool = True,
    prune: bool = True,
    raising: bool = True,
    ignore: Iterable[str | int] = (),
    winnow: bool = False,
    costs: Costs | None = None,
) -> C45Tree:
    """`min_cases` and `confidence` are J48's -M and -C. A lower confidence prunes more."""
    if not (isinstance(min_cases, Real) and min_cases >= 1):
        raise OptionError("min_cases", min_cases, "a number from 1 up")
    if not (isinstance(confidence, Real) and 1e-9 <= confidence <= 0.5):
        raise OptionError("confidence", confidence, "a number from 1e-9 to 0.5")
    data = data.in_cases()
    names = [feature.name for feature in data.features]
    ignored = {column_place(n, names) for n in ([ignore] if isinstance(ignore, str) else ignore)}

    def grow_without(data: Data, unhelpful: set[int]) -> Tree:
        scorer = Scorer(data, min_cases, limits.min_samples_leaf, ignored | unhelpful)
        tree = grow_nodes(data, limits, "entropy", scorer.score_splits, scorer.choose)
        if collapse:
            tree = collapse_useless(tree)
        if prune:
            tree = prune_pessimistic(tree, confidence, raising, limits.min_samples_leaf)
        return tree

    matrix, weighted = None, data
    if costs is not None and data.classes is not None:
        matrix = cost_matrix(costs, data.classes)
        factors = row_factors(data, matrix)
        weighted = replace(data, weights=data.weights * factors)
    if winnow:
        ignored |= _winnow(weighted, grow_without, limits.random_state or 0)
    tree = grow_without(weighted, set())
    if matrix is not None:
        tree = _with_true_counts(tree, data, factors)
    parts = {part.name: getattr(tree, part.name) for part in fields(Tree)}
    return C45Tree(**parts, ignored=tuple(names[place] for place in sorted(ignored)), costs=matrix)


def _with_true_counts(tree: Tree, data: Data, factors: Floats) -> Tree:
    """Costs shaped the tree and score its candidates, but must not bend its probabilities."""
    score_with_costs = tree.score_splits

    def score_splits(rows: Rows, features: Sequence[int]) -> list[Candidate]:
        return score_with_costs(Rows(rows.ids, rows.weights * factors[rows.ids]), features)

    return build_tree(linked_nodes(tree)[0], data, tree.criterion, score_splits)


def _winnow(data: Data, grow: Callable[[Data, set[int]], Tree], seed: int) -> set[int]:
    """The features to drop. A trial tree grows on half of each class, and the rest judges it.

    A feature goes if the tree does no worse when its values are hidden. If a tree without all
    those features then does worse than the first, none goes. `grow` takes the features to ignore.
    """
    ids = np.random.default_rng(seed).permutation(data.all_rows().ids)
    if len(ids) < _LEAST_ROWS:
        return set()
    held = ids[data.y[ids].argsort(kind="stable")][1::2]
    half = replace(data, weights=data.weights.copy())
    half.weights[held] = 0

    def errors(tree: Tree, matrix: Floats) -> float:
        wrong = tree.predict_encoded(matrix) != tree.classes_[data.y[held]]
        return float(data.weights[held] @ wrong)

    trial = grow(half, set())
    baseline, helpful = errors(trial, data.X[held]), set()
    for feature in set(trial.shape.feature[trial.shape.n_children > 0].tolist()):
        hidden = data.X[held]
        hidden[:, feature] = np.nan
        if errors(trial, hidden) > baseline:
            helpful.add(feature)
    unhelpful = set(range(len(data.features))) - helpful
    if helpful and unhelpful and errors(grow(half, unhelpful), data.X[held]) <= baseline:
        return unhelpful
    return set()

"""The limits on a tree's growth, and the node-at-a-time loop that ID3, C4.5 and CHAID share.

The limits have scikit-learn's names and meanings. CART obeys them in a loop of its own.
"""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count, repeat
from numbers import Real

import numpy as np

from leitlab.engine.arrays import OptionError, is_count, is_fraction
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.data import Data, Rows, weight_and_impurity
from leitlab.engine.trees.splits import Candidate, ScoreSplits, Split
from leitlab.engine.trees.tree import Node, Tree, build_tree

# Picks one of the candidates (there is at least one), or None to leave the node a leaf.
Choose = Callable[[list[Candidate]], Candidate | None]
# For several nodes in one go, those candidates among all the features that could be chosen.
Shortlist = Callable[[list[Rows]], list[list[Candidate]]]


@dataclass(frozen=True)
class Limits:
    """Where a count of rows or features is asked for, a float is a fraction of them all.

    `max_features` may also be "sqrt" or "log2", and more are drawn while none offers a split. Under
    `max_leaf_nodes`, a split with too many branches to fit is skipped. A many-way split may have an
    empty branch, whatever `min_samples_leaf` is.
    """

    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    max_leaf_nodes: int | None = None
    max_features: float | str | None = None
    min_impurity_decrease: float = 0.0
    random_state: int | None = None

    def __post_init__(self) -> None:
        for name, least in (("max_depth", 0), ("max_leaf_nodes", 1), ("random_state", 0)):
            value = getattr(self, name)
            if value is not None and not is_count(value, least):
                raise OptionError(name, value, f"a whole number from {least} up, or None")
        for name, least in (("min_samples_split", 2), ("min_samples_leaf", 1)):
            value = getattr(self, name)
            if not is_count(value, least) and not is_fraction(value):
                raise OptionError(name, value, f"a whole number from {least} up, or {_FRACTION}")
        value = self.max_features
        if not (value in (None, *_FEATURE_RULES) or is_count(value, 1) or is_fraction(value)):
            raise OptionError("max_features", value, f"a count, 'sqrt', 'log2' or {_FRACTION}")
        value = self.min_impurity_decrease
        if not (isinstance(value, Real) and float(value) >= 0):
            raise OptionError("min_impurity_decrease", value, "a number from 0 up")

    def counted(self, data: Data) -> "Limits":
        """The same limits with every fraction turned into a count for this data."""
        n_rows, n_features = data.X.shape
        split, leaf = (
            math.ceil(value * n_rows) if is_fraction(value) else value
            for value in (self.min_samples_split, self.min_samples_leaf)
        )
        features = self.max_features or n_features
        if isinstance(features, str):
            features = int(_FEATURE_RULES[features](n_features))
        elif is_fraction(features):
            features = int(features * n_features)
        return replace(
            self,
            min_samples_split=max(split, 2),
            min_samples_leaf=leaf,
            max_features=min(max(features, 1), n_features),
        )


_FRACTION = "a fraction above 0.0 and at most 1.0"
_FEATURE_RULES = {"sqrt": math.sqrt, "log2": math.log2}


def grow_nodes(
    data: Data,
    limits: Limits,
    criterion: str,
    score_splits: ScoreSplits,
    choose: Choose,
    shortlist: Shortlist | None = None,
) -> Tree:
    """The leaf whose split removes most impurity goes first, which matters if leaves are limited.

    `score_splits` should keep to `min_samples_leaf` as it searches. A candidate that breaks it is
    passed over, though a branch with no rows at all is allowed.
    """
    limits = limits.counted(data)
    random = np.random.default_rng(limits.random_state)
    whole = data.weights.sum()
    waiting: list[tuple[float, int, Node, int, Split, list[Rows]]] = []
    turn = count()

    def consider(leaves: list[tuple[Node, Rows, int]]) -> None:
        leaves = [leaf for leaf in leaves if _may_split(data, limits, *leaf[1:])]
        if shortlist and limits.max_features == len(data.features):
            found = shortlist([rows for _, rows, _ in leaves])
        else:
            found = [
                _drawn_candidates(data, rows, limits, score_splits, random) for _, rows, _ in leaves
            ]
        for leaf, candidates in zip(leaves, found, strict=True):
            enqueue(*leaf, candidates)

    def enqueue(node: Node, rows: Rows, depth: int, candidates: list[Candidate]) -> None:
        while candidates and (chosen := choose(candidates)):
            children = chosen.split.divide(data, rows)
            sizes = [len(child.ids) for child in children if len(child.ids)]
            if len(sizes) > 1 and min(sizes) >= limits.min_samples_leaf:
                decrease = _removed(data, rows, children, criterion) / whole
                if decrease >= limits.min_impurity_decrease * (1 - TIE):
                    entry = (-decrease, next(turn), node, depth, chosen.split, children)
                    heapq.heappush(waiting, entry)
                return
            candidates = [other for other in candidates if other.split != chosen.split]

    root, n_leaves = Node(), 1
    consider([(root, data.all_rows(), 0)])
    new_leaves: list[tuple[Node, Rows, int]] = []
    while waiting and n_leaves != limits.max_leaf_nodes:
        _, _, node, depth, split, children = heapq.heappop(waiting)
        if n_leaves + len(children) - 1 <= (limits.max_leaf_nodes or np.inf):
            n_leaves += len(children) - 1
            node.split, node.children = split, [Node() for _ in children]
            new_leaves += zip(node.children, children, repeat(depth + 1))
        if limits.max_leaf_nodes or not waiting:  # else the order is free: gather a whole level
            consider(new_leaves)
            new_leaves = []
    return build_tree(root, data, criterion, score_splits)


def _may_split(data: Data, limits: Limits, rows: Rows, depth: int) -> bool:
    too_few = len(rows.ids) < limits.min_samples_split
    return not (depth == limits.max_depth or too_few or data.is_pure(rows))


def _drawn_candidates(
    data: Data, rows: Rows, limits: Limits, score_splits: ScoreSplits, random: np.random.Generator
) -> list[Candidate]:
    """From `max_features` random features, and from more only while none offers a split."""
    n_features = len(data.features)
    drawn = int(limits.max_features or n_features)
    if drawn == n_features:
        return score_splits(rows, range(n_features))
    order = random.permutation(n_features).tolist()
    for features in (sorted(order[:drawn]), *([extra] for extra in order[drawn:])):
        if candidates := score_splits(rows, features):
            return candidates
    return []


def _removed(data: Data, parent: Rows, children: list[Rows], criterion: str) -> float:
    table = np.array([data.summary(rows) for rows in (parent, *children)])
    total = np.multiply(*weight_and_impurity(table, criterion))
    return max(float(total[0] - total[1:].sum()), 0.0)

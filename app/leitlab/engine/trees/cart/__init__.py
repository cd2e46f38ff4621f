"""CART: at each node, the two-way split that leaves the least impurity.

All the nodes of one depth are split together, so Python's share of the work grows with the depth
of the tree and not with its number of nodes.
"""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.cart.level import Level, LevelSplits, level_splits, make_level
from leitlab.engine.trees.cart.orderings import Orderings, order_level, order_numbers
from leitlab.engine.trees.cart.search import best_cuts
from leitlab.engine.trees.data import Data, Rows, weight_and_impurity
from leitlab.engine.trees.growth import Limits
from leitlab.engine.trees.shape import Shape
from leitlab.engine.trees.splits import Candidate, Split
from leitlab.engine.trees.tree import Tree


class _Search(NamedTuple):
    """The best cut of each ordering (first axis) in each node of a level."""

    level: Level
    orderings: Orderings
    scores: Floats
    cuts: Integers


class _Divided(NamedTuple):
    splits: LevelSplits
    child: Integers  # of each row
    table: Floats  # of each child
    sizes: Integers


def grow(data: Data, limits: Limits, *, criterion: str = "gini") -> Tree:
    criterion = "squared_error" if data.classes is None else criterion
    limits, numbers = limits.counted(data), order_numbers(data)
    min_leaf, random = int(limits.min_samples_leaf), np.random.default_rng(limits.random_state)
    rows = data.all_rows()
    node = np.zeros(len(rows.ids), dtype=np.intp)
    table, sizes, splittable = data.table(rows, node, 1), np.array([len(node)]), np.array([True])
    grown, impurity_limits = (
        _GrownLevels(table, sizes),
        _ImpurityLimits(limits, criterion, data.weights.sum()),
    )
    while len(grown.levels) != limits.max_depth:
        splittable = splittable & _is_mixed(data, table) & (sizes >= limits.min_samples_split)
        parents = splittable.nonzero()[0]
        if not len(parents):
            break
        staying = splittable.take(node).nonzero()[0]
        rows, node = rows.where(staying), (splittable.cumsum() - 1).take(node.take(staying))
        level = make_level(data, rows, node, table[parents], criterion, min_leaf)
        search = _search(data, numbers, level)
        allowed = _draw_features(search, len(data.features), limits, random)
        splits, node, children, sizes = _divide(data, search, allowed)
        taken = impurity_limits.accept(np.isfinite(allowed.min(axis=0)), parents, table, children)
        grown.add(parents, taken, splits, children, sizes)
        table, splittable = children, taken.repeat(2)
    tree = Tree(data, *grown.arrays(), criterion, partial(_score_splits, data, criterion, min_leaf))
    return best_first(tree, limits.max_leaf_nodes) if limits.max_leaf_nodes else tree


class Grower:
    """Grows any number of trees on one table."""

    def __init__(self, data: Data, limits: Limits, criterion: str = "gini") -> None:
        self.data, self.limits, self.criterion = data, limits, criterion
        self.random = np.random.default_rng(limits.random_state)

    def grow(
        self, weights: Array | None = None, y: Floats | None = None
    ) -> tuple[list[Tree], Integers]:
        """A tree for each line of `weights` or of `y`, and each row's leaf in each."""
        data, trees = self.data, []
        for at in range(max(1 if v is None else len(v) for v in (weights, y))):
            own = data if y is None else replace(data, y=y[at], classes=None)
            own = own if weights is None else replace(own, weights=weights[at] * 1.0)
            limits = replace(self.limits, random_state=int(self.random.integers(2**32)))
            trees.append(grow(own, limits, criterion=self.criterion))
        return trees, np.array([tree.shape.descend(data.X) for tree in trees])


def _is_mixed(data: Data, table: Floats) -> Array:
    return table[:, 2] > 0 if data.classes is None else np.asarray((table > 0).sum(axis=1) > 1)


def _search(data: Data, numbers: Orderings, level: Level) -> _Search:
    orderings = order_level(data, numbers, level)
    return _Search(level, orderings, *best_cuts(level, orderings.ranks, orderings.n_ranks))


def _draw_features(
    search: _Search, n_features: int, limits: Limits, random: np.random.Generator
) -> Floats:
    """The scores of `max_features` random features a node, or more until one offers a split."""
    drawn = int(limits.max_features or n_features)
    if drawn == n_features:
        return search.scores
    orders = random.random((n_features, len(search.level.n_rows))).argsort(axis=0)
    order = orders[search.orderings.feature]
    first_useful = np.where(np.isfinite(search.scores), order, n_features).min(axis=0)
    return np.where(order <= np.maximum(first_useful, drawn - 1), search.scores, np.inf)


def _divide(data: Data, search: _Search, scores: Floats) -> _Divided:
    """Splits each node by its lowest score. Of equally good features, the first wins."""
    level, (features, ranks, _), _, cuts = search
    tied = scores <= scores.min(axis=0) + level.tie
    best = np.where(tied, features[:, None], len(data.features)).argmin(axis=0)
    n_rows, n_children = len(level.node), 2 * len(best)
    rank = ranks.take((best * n_rows).take(level.node) + np.arange(n_rows))
    child = 2 * level.node + (rank > cuts[best, np.arange(len(best))].take(level.node))
    sizes = np.bincount(child, minlength=n_children)
    splits = level_splits(data, level, features[best], child, sizes)
    return _Divided(splits, child, data.table(level.rows, child, n_children), sizes)


def _score_splits(
    data: Data, criterion: str, min_leaf: int, rows: Rows, features: Sequence[int]
) -> list[Candidate]:
    """The same search, for one node. A score is the children's impurity, weighted by size."""
    here = Data(data.features, data.X[rows.ids], data.y[rows.ids], data.classes, rows.weights)
    rows, node = here.all_rows(), np.zeros(len(rows.ids), dtype=np.intp)
    parent = here.table(rows, node, 1)
    search = _search(
        here, order_numbers(here), make_level(here, rows, node, parent, criterion, min_leaf)
    )
    before = float(weight_and_impurity(parent, criterion)[1][0])
    candidates = []
    for feature in features:
        scores = np.where(search.orderings.feature[:, None] == feature, search.scores, np.inf)
        if np.isfinite(scores).any():
            splits, _, table, _ = _divide(here, search, scores)
            weight, impurity = weight_and_impurity(table, criterion)
            after = float(weight @ impurity / weight.sum())
            working = {"impurity": after, "decrease": max(before - after, 0.0)}
            candidates.append(Candidate(splits.split(0), table, after, working))
    return candidates


class _ImpurityLimits:
    """Applies the two limits that depend on how much impurity a split removes."""

    def __init__(self, limits: Limits, criterion: str, weight: float) -> None:
        self.criterion, self.max_leaves = criterion, limits.max_leaf_nodes
        self.least = limits.min_impurity_decrease * weight * (1 - TIE)
        # Best-first growth reaches a split only after the weakest one on the way to it.
        self.weakest: Floats = np.array([np.inf])
        self.strongest: Floats = np.array([])  # the highest `max_leaves` values of `weakest` so far

    def accept(self, possible: Array, parents: Integers, table: Floats, children: Floats) -> Array:
        """Which of a level's splits to make. `parents` are their lines in `table`."""
        if not self.least and not self.max_leaves:
            return possible
        before, after = (
            np.multiply(*weight_and_impurity(lines, self.criterion))
            for lines in (table[parents], children)
        )
        removed = np.maximum(before - after[::2] - after[1::2], 0)
        taken: Array = possible & (removed >= self.least)
        if self.max_leaves:
            weakest = np.minimum(self.weakest[parents], removed)
            self.weakest = weakest.repeat(2)
            self.strongest = np.sort(np.append(self.strongest, weakest[taken]))[-self.max_leaves :]
            taken &= weakest >= self.strongest.min(initial=np.inf)
        return taken


def best_first(tree: Tree, max_leaves: int) -> Tree:
    """The part of a tree that is reached by always making the split that removes most impurity."""
    removed, waiting = tree.impurity_removed, [(0.0, 0)] if tree.children(0) else []
    for _ in range(min(max_leaves, tree.n_leaves) - 1):
        for child in tree.children(heapq.heappop(waiting)[1]):
            if tree.children(child):
                heapq.heappush(waiting, (-removed[child], child))
    return tree.collapse(node for _, node in waiting)


class _GrownLevels:
    """The levels so far. Each split that was tried has two children, dropped if it was refused."""

    def __init__(self, table: Floats, sizes: Integers) -> None:
        self.tables, self.sizes = [table], [sizes]
        self.levels: list[tuple[Integers, Array, LevelSplits]] = []
        self.first = 0  # the number of the newest level's first node

    def add(
        self, parents: Integers, taken: Array, splits: LevelSplits, table: Floats, sizes: Integers
    ) -> None:
        self.levels.append((parents + self.first, taken, splits))
        self.first += len(self.sizes[-1])
        self.tables.append(table)
        self.sizes.append(sizes)

    def arrays(self) -> tuple[Shape, Floats, Integers]:
        table, sizes = np.concatenate(self.tables), np.concatenate(self.sizes)
        n_children, feature, gap = np.zeros((3, len(sizes)), dtype=np.intp)
        threshold, refused = np.zeros(len(sizes)), []
        subsets: dict[int, Split] = {}
        for nodes, taken, splits in self.levels:
            n_children[nodes] = 2
            feature[nodes], threshold[nodes], gap[nodes] = (
                splits.feature,
                splits.threshold,
                splits.gap,
            )
            subsets |= {int(nodes[place]): split for place, split in splits.subsets.items()}
            refused += nodes[~taken].tolist()
        first_child = n_children.cumsum() - n_children + 1
        shape = Shape(first_child, n_children, feature, threshold, gap, subsets)
        if not refused:
            return shape, table, sizes
        shape, kept = shape.collapse(np.array(refused))
        return shape, table[kept], sizes[kept]

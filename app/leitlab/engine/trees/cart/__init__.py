"""CART: at each node, the two-way split that leaves the least impurity.

All the nodes of one depth, a *level*, are split together, even if they belong to different trees.
So Python's share of the work grows with the depth, and not with the number of nodes or trees.

    level.py      the rows that are still being divided, and what each adds to a node
    orderings.py  each feature as an order of the rows, so that every split is a cut
    search.py     the best cut of each ordering in each node, by counting.py or by sorting.py
    choice.py     the best of those for each node, and the question that it asks

For the idea alone, read engine/criteria.py (Gini and the rest) and then `score_cuts` in
engine/cuts.py, which searches one feature in one node.

The criterion is "gini", "entropy" (or "log_loss") or "squared_error". A node splits even for no
gain, which XOR needs. Time grows with rows × features × classes × depth.

- Numbers are cut halfway between neighbouring values, in 64-bit floats.
- Categories are parted into the best two subsets. With three or more classes, or with
  `min_samples_leaf`, that is certain only for up to 10 categories in a node.
- Gaps are tried on the left, on the right, and alone, as in scikit-learn. If a node saw none in
  training, they go to the child with more rows, or else right.
- Ties (within 1e-12, of the node's variance for regression) go to the first feature, then to gaps
  on the right, then to the smallest threshold. Where features are drawn, the first is the first
  drawn.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.cart.choice import (
    Splits,
    choose,
    choose_for_each_feature,
    divide,
    shuffle,
)
from leitlab.engine.trees.cart.level import Cases, make_level
from leitlab.engine.trees.cart.orderings import order_level, order_numbers
from leitlab.engine.trees.data import Data, Rows, weight_and_impurity
from leitlab.engine.trees.growth import Limits
from leitlab.engine.trees.shape import Shape
from leitlab.engine.trees.splits import Candidate, Split
from leitlab.engine.trees.tree import Tree


def grow(data: Data, limits: Limits, *, criterion: str = "gini") -> Tree:
    return Grower(data, limits, criterion).trees()[0]


class _Nodes(NamedTuple):
    """The nodes of one depth, in all the trees."""

    tree: Integers  # which each belongs to; -1 for the children of a split that was refused
    table: Floats
    size: Integers


class _Step(NamedTuple):
    """From one depth to the next."""

    parents: Integers  # the nodes for which a split was sought
    splits: Splits
    children: _Nodes  # two for each parent


class Grower:
    """Grows any number of trees on one table, whose columns it ranks once."""

    def __init__(
        self, data: Data, limits: Limits, criterion: str = "gini", random_ties: bool = False
    ) -> None:
        self.data, self.limits, self.criterion = data, limits.counted(data), criterion
        self.numbers = order_numbers(data)
        self.random = np.random.default_rng(limits.random_state)
        self.n_drawn = int(self.limits.max_features or len(data.features))
        self.is_shuffled = random_ties or self.n_drawn < len(data.features)

    def trees(self, weights: Array | None = None, y: Floats | None = None) -> list[Tree]:
        """A tree for each line of the rows' `weights`, or of numbers `y` to predict, or of both."""
        samples = [self.data] * max(1 if lines is None else len(lines) for lines in (weights, y))
        if weights is not None:
            samples = [replace(self.data, weights=line) for line in weights]
        if y is not None:
            pairs = zip(samples, y, strict=True)
            samples = [replace(sample, y=line, classes=None) for sample, line in pairs]
        criterion = self.criterion if samples[0].n_classes else "squared_error"
        cases = Cases.of(samples)
        roots = _Nodes(np.arange(len(samples)), *cases.tabulate(len(samples)))
        steps = list(self._steps(cases, roots, criterion))
        score_splits = partial(_candidates, criterion, int(self.limits.min_samples_leaf))
        trees = [
            Tree(sample, *arrays, criterion, partial(score_splits, sample))
            for sample, arrays in zip(samples, _by_tree(roots, steps), strict=True)
        ]
        most = self.limits.max_leaf_nodes
        return [best_first(tree, most) for tree in trees] if most else trees

    def _steps(self, cases: Cases, nodes: _Nodes, criterion: str) -> Iterator[_Step]:
        limits, n_features, depth = self.limits, len(self.data.features), 0
        impurity_limits = _ImpurityLimits(limits, criterion, nodes.table)
        while depth != limits.max_depth:
            large = nodes.size >= max(limits.min_samples_split, 2 * limits.min_samples_leaf)
            parents = (large & _is_mixed(nodes.table, criterion) & (nodes.tree >= 0)).nonzero()[0]
            if not len(parents):
                return
            cases = cases.within(parents, len(nodes.size))
            tree, table, size = (
                nodes.tree[parents],
                nodes.table.take(parents, 0),
                nodes.size[parents],
            )
            level = make_level(cases, table, size, criterion, int(limits.min_samples_leaf))
            orderings, level = order_level(self.data, self.numbers, level)
            shuffles = shuffle(self.random, n_features, len(parents)) if self.is_shuffled else None
            choice = choose(level, orderings, shuffles, self.n_drawn)
            splits, cases, children, sizes = divide(self.data, cases, level, orderings, choice)
            taken = impurity_limits.accept(choice.found, parents, tree, table, children)
            nodes = _Nodes(np.where(taken, tree, -1).repeat(2), children, sizes)
            yield _Step(parents, splits, nodes)
            depth += 1


def _is_mixed(table: Floats, criterion: str) -> Array:
    if criterion == "squared_error":
        return table[:, 2] > 0
    return np.asarray(np.einsum("nk->n", np.sign(table)) > 1)


def _by_tree(roots: _Nodes, steps: list[_Step]) -> Iterator[tuple[Shape, Floats, Integers]]:
    """Sorts the nodes of all levels into their trees, in small types: a forest has millions."""
    levels = [roots, *(step.children for step in steps)]
    tree, table, size = map(np.concatenate, zip(*levels, strict=True))
    n_children, gap = np.zeros((2, len(tree)), dtype=np.int8)
    feature, threshold = np.zeros(len(tree), dtype=np.int32), np.zeros(len(tree))
    subsets: list[dict[int, Split]] = [{} for _ in roots.tree]
    first = 0
    for level, (parents, splits, children) in zip(levels, steps, strict=False):
        nodes, owner = first + parents, children.tree[::2]
        n_children[nodes] = 2 * (owner >= 0)
        feature[nodes], threshold[nodes], gap[nodes] = splits[:3]
        for place, split in splits.subsets.items():
            if owner[place] >= 0:
                subsets[owner[place]][nodes[place]] = split
        first += len(level.tree)
    order = tree.astype(np.min_scalar_type(-len(subsets))).argsort(kind="stable")
    ends = np.bincount(tree + 1).cumsum().tolist()
    for (start, end), special in zip(pairwise(ends), subsets, strict=True):
        own = order[start:end]
        counts = n_children.take(own)
        first_child = counts.cumsum(dtype=np.int32) - counts + 1
        asked = feature.take(own), threshold.take(own), gap.take(own)
        special = dict(zip(own.searchsorted(list(special)).tolist(), special.values(), strict=True))
        shape = Shape(first_child, counts, *asked, special)
        yield shape, table.take(own, axis=0), size.take(own).astype(np.int32)


def _candidates(
    criterion: str, min_leaf: int, data: Data, rows: Rows, features: Sequence[int]
) -> list[Candidate]:
    """The same search, for one node. A score is the children's impurity, weighted by size."""
    here = Data(data.features, data.X[rows.ids], data.y[rows.ids], data.classes, rows.weights)
    cases = Cases.of([here])
    parent, size = cases.tabulate(1)
    level = make_level(cases, parent, size, criterion, min_leaf)
    orderings, level = order_level(here, order_numbers(here), level)
    before = float(weight_and_impurity(parent, criterion)[1][0])
    candidates = []
    for choice in choose_for_each_feature(level, orderings, features):
        if choice.found[0]:
            splits, _, table, _ = divide(here, cases, level, orderings, choice)
            weight, impurity = weight_and_impurity(table, criterion)
            after = float(weight @ impurity / weight.sum())
            working = {"impurity": after, "decrease": max(before - after, 0.0)}
            candidates.append(Candidate(splits.split(0), table, after, working))
    return candidates


class _ImpurityLimits:
    """Applies the two limits that depend on how much impurity a split removes."""

    def __init__(self, limits: Limits, criterion: str, roots: Floats) -> None:
        self.limits, self.criterion, self.roots = limits, criterion, roots
        # Best-first growth reaches a split only after the weakest one on the way to it.
        self.weakest: Floats = np.full(len(roots), np.inf)
        self.strongest: list[Floats] = [np.array([])] * len(roots)  # each tree's highest `weakest`

    def accept(
        self, found: Array, parents: Integers, tree: Integers, table: Floats, children: Floats
    ) -> Array:
        """Which of a level's splits to make."""
        least, max_leaves = self.limits.min_impurity_decrease, self.limits.max_leaf_nodes
        if not least and not max_leaves:
            return found
        before, after = (
            np.multiply(*weight_and_impurity(lines, self.criterion)) for lines in (table, children)
        )
        removed = np.maximum(before - after[::2] - after[1::2], 0)
        whole = weight_and_impurity(self.roots, self.criterion)[0][tree]
        taken: Array = found & (removed >= least * whole * (1 - TIE))
        if max_leaves:
            weakest = np.minimum(self.weakest[parents], removed)
            self.weakest = weakest.repeat(2)
            for number in set(tree[taken].tolist()):
                own = taken & (tree == number)
                strongest = np.sort(np.append(self.strongest[number], weakest[own]))[-max_leaves:]
                self.strongest[number], taken[own] = strongest, weakest[own] >= strongest[0]
        return taken


def best_first(tree: Tree, max_leaves: int) -> Tree:
    """The part of a tree that is reached by always making the split that removes most impurity."""
    removed, waiting = tree.impurity_removed, [(0.0, 0)] if tree.children(0) else []
    for _ in range(min(max_leaves, tree.n_leaves) - 1):
        for child in tree.children(heapq.heappop(waiting)[1]):
            if tree.children(child):
                heapq.heappush(waiting, (-removed[child], child))
    return tree.collapse(node for _, node in waiting)

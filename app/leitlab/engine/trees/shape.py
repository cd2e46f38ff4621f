"""A tree's questions in flat arrays, so that many rows can go down it together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.trees.splits import EVERY_BRANCH, Split

_BLOCK = 8192  # rows that go down together: few enough to stay in the processor's cache
_FEW_NODES = 15  # of a small tree, such as boosting grows
_FITS_CACHE = 1 << 18  # numbers, among which a column is quick to read even if X is stored by rows
_STRIDE = 4  # steps between looks at which rows have arrived


@dataclass(frozen=True, eq=False)
class Shape:
    """An entry for each node. Children have consecutive numbers, above their parent's.

    The whole numbers may be of any width.
    """

    first_child: Array
    n_children: Array  # 0 for a leaf, whose other entries mean nothing
    feature: Array
    threshold: Floats
    gap: Array
    special: Mapping[int, Split]  # the splits that are more than one threshold with two branches

    @classmethod
    def of(cls, splits: Sequence[Split | None]) -> "Shape":
        """From each node's split, level by level."""
        n_children = np.array([split.n_branches if split else 0 for split in splits])
        return cls(
            first_child=n_children.cumsum() - n_children + 1,
            n_children=n_children,
            feature=np.array([split.feature if split else 0 for split in splits]),
            threshold=np.array([(*s.thresholds, np.inf)[0] if s else np.inf for s in splits]),
            gap=np.array([split.gap if split else 0 for split in splits]),
            special={
                node: split
                for node, split in enumerate(splits)
                if split and (split.groups or split.n_branches != 2)
            },
        )

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def split(self, node: int) -> Split | None:
        if not self.n_children[node]:
            return None
        return self.special.get(node) or Split.at(
            self.feature[node], self.threshold[node], self.gap[node]
        )

    def _children_of(self, nodes: Integers) -> Integers:
        counts = self.n_children[nodes]
        skipped = self.first_child[nodes] - (counts.cumsum() - counts)
        children: Integers = np.arange(counts.sum()) + skipped.repeat(counts)
        return children

    @cached_property
    def parents(self) -> Integers:
        """The root has -1."""
        nodes = np.arange(len(self.feature))
        parents = np.full(len(nodes), -1)
        parents[self._children_of(nodes)] = nodes.repeat(self.n_children)
        return parents

    @cached_property
    def depths(self) -> Integers:
        """The root has 0."""
        depths, level, depth = np.full(len(self.feature), -1), np.array([0]), 0
        while len(level):
            depths[level] = depth
            level, depth = self._children_of(level), depth + 1
        return depths

    @cached_property
    def descendants(self) -> Integers:
        """How many nodes are under each."""
        counts = np.zeros(len(self.feature), dtype=np.intp)
        for depth in range(self.depths.max(), 0, -1):
            level = np.flatnonzero(self.depths == depth)
            np.add.at(counts, self.parents[level], counts[level] + 1)
        return counts

    @cached_property
    def shares_gaps(self) -> bool:
        return bool((self.gap[self.n_children > 0] == EVERY_BRANCH).any())

    def collapse(self, nodes: Integers) -> tuple["Shape", Integers]:
        """The shape with these nodes as leaves, and the old numbers of the nodes that remain."""
        n_children = self.n_children.copy()
        n_children[nodes] = 0
        cut = Shape(self.first_child, n_children, self.feature, self.threshold, self.gap, {})
        kept = np.flatnonzero(cut.depths >= 0)
        special = {
            int(kept.searchsorted(node)): split
            for node, split in self.special.items()
            if n_children[node] and cut.depths[node] >= 0
        }
        first_child = kept.searchsorted(self.first_child[kept])
        asked = self.feature[kept], self.threshold[kept], self.gap[kept]
        return Shape(first_child, n_children[kept], *asked, special), kept

    @cached_property
    def _steps(self) -> tuple[Integers, Floats, Integers]:
        """First child, threshold and gap's branch, set so that a row that cannot go on stays."""
        leaf = self.n_children == 0
        first = np.where(leaf, np.arange(len(leaf)), self.first_child)
        gap = np.where(self.gap == EVERY_BRANCH, np.arange(len(leaf)) - first, self.gap)
        return first, np.where(leaf, np.inf, self.threshold), np.where(leaf, 0, gap)

    def step(self, nodes: Integers, values: Floats, gaps: bool = True) -> Integers:
        """The child for each row, given the value that its node asks about."""
        first, threshold, gap = self._steps
        children: Integers = first.take(nodes)
        children += values > threshold.take(nodes)
        if gaps:
            missing = np.isnan(values).nonzero()[0]
            children[missing] += gap.take(nodes[missing])
        if self.special:
            at = self._is_special.take(nodes).nonzero()[0]
            at = at[nodes[at].argsort()]
            for rows in np.split(at, np.flatnonzero(np.diff(nodes[at])) + 1) if len(at) else ():
                node = nodes[rows[0]]
                branches = self.special[node].branches(values[rows])
                children[rows] = np.where(branches == EVERY_BRANCH, node, first[node] + branches)
        return children

    @cached_property
    def _is_special(self) -> Integers:
        return np.bincount(list(self.special), minlength=len(self.feature))

    @cached_property
    def is_small(self) -> bool:
        """Whether it has only a few questions, each a threshold with a branch for gaps."""
        return len(self.feature) <= _FEW_NODES and not self.special and not self.shares_gaps

    def _ask_every_question(self, X: Floats) -> Integers:
        """In a small tree, it is quicker to ask all rows everything than to follow each one."""
        leaves: list[Any] = list(np.arange(len(self.feature), dtype=np.int8))  # from each node down
        for node in self.n_children.nonzero()[0].tolist()[::-1]:
            values, threshold = X[:, self.feature[node]], self.threshold[node]
            goes_right = ~(values <= threshold) if self.gap[node] else values > threshold
            left, right = leaves[self.first_child[node] : self.first_child[node] + 2]
            leaves[node] = left + goes_right.view(np.int8) * (right - left)
        return np.full(len(X), leaves[0], dtype=np.intp)

    def descend(self, X: Floats, start: Integers | None = None) -> Integers:
        """Where each row stops: at a leaf, or at a node that sends its gap down every branch."""
        if self.is_small and start is None and (X.flags.f_contiguous or X.size <= _FITS_CACHE):
            return self._ask_every_question(X)
        stops = np.zeros(len(X), dtype=np.intp) if start is None else start.copy()
        size = len(X) if self.special else _BLOCK
        for begin in range(0, len(X), size):
            block, arrived = X[begin : begin + size].ravel(), stops[begin : begin + size]
            gaps = bool(np.isnan(block.min()))
            rows, nodes = np.arange(len(arrived)), arrived.copy()
            while len(rows):
                offsets = rows * X.shape[1]
                for _ in range(_STRIDE):
                    last = nodes
                    nodes = self.step(last, block.take(offsets + self.feature.take(last)), gaps)
                arrived[rows] = nodes
                going = ((nodes != last) & (self.n_children.take(nodes) > 0)).nonzero()[0]
                rows, nodes = rows.take(going), nodes.take(going)
        return stops

    def reach(self, X: Floats, weight: Floats) -> tuple[Integers, Integers, Floats]:
        """Each row, a leaf that it reaches, and its share there. Gaps divide by `weight`."""
        rows, nodes, shares = np.arange(len(X)), self.descend(X), np.ones(len(X))
        found = []
        while True:
            counts = self.n_children[nodes]
            found.append((rows[counts == 0], nodes[counts == 0], shares[counts == 0]))
            if not counts.any():
                rows, nodes, shares = map(np.concatenate, zip(*found, strict=True))
                return rows, nodes, shares
            children, whole = self._children_of(nodes), weight[nodes].repeat(counts)
            even = 1 / counts.repeat(counts)
            shares = shares.repeat(counts) * np.divide(
                weight[children], whole, even, where=whole > 0
            )
            taken = shares > 0
            rows, nodes, shares = rows.repeat(counts)[taken], children[taken], shares[taken]
            nodes = self.descend(X[rows], nodes)

"""A level: the rows that are still being divided, and what each adds to the score of a node."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.criteria import TIE, Total, total_entropy, total_gini, total_variance
from leitlab.engine.cuts import impurity_left_over
from leitlab.engine.trees.data import Data, tabulate

_EXACT = 2.0**50  # floats add whole numbers of this size without rounding


class Cases(NamedTuple):
    """An entry for each row in each tree."""

    node: Integers  # counting from 0 across the level
    ids: Integers
    y: Array
    weights: Floats | None  # None if all are 1
    n_classes: int  # 0 for numbers

    @classmethod
    def of(cls, samples: Sequence[Data]) -> "Cases":
        """At the roots of a tree for each sample. A row without weight takes no part."""
        ids = [(sample.weights > 0).nonzero()[0] for sample in samples]
        pairs = list(zip(samples, ids, strict=True))
        # `np.add.at` is 40 times slower with the copy of a dtype that an unpickled array has.
        kind = np.intp if samples[0].n_classes else np.float64
        y = np.concatenate([sample.y.take(own) for sample, own in pairs], dtype=kind)
        weights = np.concatenate([sample.weights.take(own) for sample, own in pairs], dtype=float)
        node = np.arange(len(ids)).repeat([len(own) for own in ids])
        unequal = weights if (weights != 1).any() else None
        return cls(node, np.concatenate(ids), y, unequal, samples[0].n_classes)

    def within(self, nodes: Integers, n_nodes: int) -> "Cases":
        """The cases in some of the nodes, which are numbered afresh."""
        if len(nodes) == n_nodes:
            return self
        numbers = np.full(n_nodes, -1)
        numbers[nodes] = np.arange(len(nodes))
        node = numbers.take(self.node)
        kept = (node >= 0).nonzero()[0]
        weights = None if self.weights is None else self.weights.take(kept)
        return Cases(
            node.take(kept), self.ids.take(kept), self.y.take(kept), weights, self.n_classes
        )

    def tabulate(self, n_nodes: int) -> tuple[Floats, Integers]:
        """Each node's line of `Data.table`, and its count of rows."""
        table = tabulate(self.y, self.weights, self.n_classes, self.node, n_nodes)
        if self.weights is None and not self.n_classes:  # the weight is the count
            return table, table[:, 0].astype(np.intp)
        return table, np.bincount(self.node, minlength=n_nodes)


class Level(NamedTuple):
    """Cases made ready for the search, which needs only sums of their *amounts*.

    A case adds its weight to its class, or else its weighted y to a sum. Every amount is a whole
    number, so sums are exact and the order of adding decides no tie.
    """

    cases: Cases
    size: Integers  # of each node, in rows
    tie: Floats  # for each node, how close two scores must be to count as equal
    total: Total
    n_amounts: int
    min_leaf: int

    def only(self, nodes: Integers) -> "Level":
        cases = self.cases.within(nodes, len(self.size))
        return self._replace(cases=cases, size=self.size[nodes], tie=self.tie[nodes])

    def by_classes_present(self) -> Iterator[tuple[Integers, "Level"]]:
        """Groups of nodes that hold about as many classes, numbered afresh within each node."""
        node, _, y, _, n_classes = self.cases
        present = np.zeros((n_classes, len(self.size)), dtype=np.bool_)
        present[y, node] = True
        counts = present.cumsum(axis=0)
        y, groups = counts[y, node] - 1, np.ceil(np.log2(counts[-1]))
        for group in np.unique(groups):
            nodes = (groups == group).nonzero()[0]
            most = int(counts[-1, nodes].max())
            cases = self.cases._replace(y=y, n_classes=most)
            yield nodes, self._replace(cases=cases, n_amounts=most).only(nodes)

    def amounts(self) -> tuple[Integers, Integers]:
        """Columns of amounts, ending in the weight unless all weigh 1, and which is each case's."""
        _, _, y, weights, n_classes = self.cases
        column = np.arange(len(y))
        if n_classes and weights is None:
            column, y = y, np.arange(n_classes)
        elif weights is not None and 0 < (n_kinds := n_classes * int(weights.max() + 1)) < len(y):
            column = weights.astype(np.intp) * n_classes + y  # cases that are alike share one
            weights, y = np.divmod(np.arange(n_kinds), n_classes)
        lines = y == np.arange(n_classes)[-self.n_amounts :, None] if n_classes else y[None]
        if weights is not None:
            lines = np.vstack([lines * weights if n_classes else lines, weights])
        return lines.astype(np.intp), column

    def tally(self, bins: Integers, n_bins: int) -> Floats:
        """A column for each bin: the sums of amounts, then of weights, then perhaps of rows.

        Each line of `bins` has a bin for every case.
        """
        _, _, y, weights, n_classes = self.cases
        counts_rows = weights is not None and self.min_leaf > 1
        sums = np.zeros(((n_classes or 1) + 1 + counts_rows, n_bins))
        if n_classes:
            _add(sums.ravel(), bins + y * n_bins, weights)
            sums[:n_classes].sum(axis=0, out=sums[n_classes])
        else:
            _add(sums[0], bins, y)
            _add(sums[1], bins, weights)
        if counts_rows:
            _add(sums[-1], bins, None)
        return sums[(n_classes or 1) - self.n_amounts :]

    def score(self, left: Floats, whole: Floats) -> Floats:
        """The impurity that cuts leave, from columns of `tally`: NaN or infinite if not allowed."""
        n = self.n_amounts
        scores = impurity_left_over(self.total, left[:n], whole[:n], left[n], whole[n])
        if self.min_leaf > 1 or self.total is total_entropy:  # otherwise an empty side gave 0 / 0
            rule_out(scores, self.too_few(left[-1], whole[-1]))
        return scores

    def too_few(self, n_left: Array, n_whole: Array) -> Array:
        return np.asarray((n_left < self.min_leaf) | (n_left > n_whole - self.min_leaf))


def rule_out(scores: Floats, where: Array) -> None:
    """Makes those scores infinite, several times faster than `scores[where] = np.inf` does."""
    np.fmax(scores, (where - 0.5) * np.inf, out=scores)


def _add(sums: Floats, bins: Integers, values: Floats | None) -> None:
    added = 1.0 if values is None else values[None].repeat(len(bins), axis=0).ravel()
    np.add.at(sums, bins.ravel(), added)


def make_level(cases: Cases, table: Floats, size: Integers, criterion: str, min_leaf: int) -> Level:
    """`table` has the line of `Data.table` for each node."""
    node, _, y, weights, n_classes = cases
    weight = np.einsum("nk->n", table) if n_classes else table[:, 0]
    if not n_classes:
        # Standardising within each node makes small differences count, on any offset or scale.
        deviation = np.sqrt(table[:, 2], where=table[:, 2] > 0, out=np.ones(len(size)))
        y = (y - table[:, 1].take(node)) * (_EXACT / weight / deviation).take(node)
        y = np.rint(y if weights is None else y * weights)
    if weights is not None and (weight.max() > _EXACT or (np.rint(weights) != weights).any()):
        # Fractions become whole numbers of a tiny unit.
        weights = np.maximum(np.rint(weights / weight.take(node) * _EXACT), 1)
        weight = np.full(len(size), _EXACT)
    cases = Cases(node, cases.ids, y, weights, n_classes)
    if not n_classes:
        return Level(cases, size, TIE * _EXACT**2 / weight, _total_variance, 1, min_leaf)
    if criterion == "gini" and n_classes == 2:  # such a Gini is twice the variance of 0s and 1s
        return Level(cases, size, TIE * weight, _total_variance, 1, min_leaf)
    total = total_gini if criterion == "gini" else total_entropy
    return Level(cases, size, TIE * weight, total, n_classes, min_leaf)


def _total_variance(sums: Array, size: Array) -> Floats:
    # The children's squares add up to the same whatever the cut, so they can be left out.
    return total_variance(size, sums[..., 0], 0.0)

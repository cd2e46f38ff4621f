"""A level: the nodes that CART splits together, their rows' amounts, and the splits chosen."""

from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.criteria import TIE, Total, total_entropy, total_gini, total_variance
from leitlab.engine.cuts import impurity_left_over, midpoints
from leitlab.engine.trees.data import Data, Rows
from leitlab.engine.trees.splits import Split

_LARGEST = np.finfo(np.float64).max


class Level(NamedTuple):
    """Amounts are whole numbers, of `unit` each.

    Their sums are then exact, so the order of adding decides no tie, and running totals are many
    times faster than with floats.
    """

    rows: Rows
    node: Integers  # of each row, counting from 0
    n_rows: Integers  # of each node
    # A line for each class, or one for y; then one for the weight, unless rows weigh the same.
    # Rows that add the same share a column, and `kind` says which is a row's.
    amounts: Integers
    kind: Integers
    wholes: Integers  # the amounts of each node
    unit: float
    weighted: bool
    total: Total
    min_leaf: int
    tie: Array  # for each node, how close two scores must be to count as equal

    def score(self, left: Array, whole: Array, n_left: Array, n_whole: Array) -> Floats:
        """The impurity that cuts leave, from amounts and counts of rows."""
        if self.weighted:
            return impurity_left_over(self.total, left[:-1], whole[:-1], left[-1], whole[-1])
        return impurity_left_over(self.total, left, whole, n_left, n_whole)

    def too_few(self, n_left: Array, n_whole: Array) -> Array:
        return np.asarray((n_left < self.min_leaf) | (n_whole - n_left < self.min_leaf))


def _total_variance(sums: Array, size: Array) -> Floats:
    # The children's squares add up to the same whatever the cut, so they can be left out.
    return total_variance(size, sums[..., 0], 0.0)


def make_level(
    data: Data, rows: Rows, node: Integers, table: Floats, criterion: str, min_leaf: int
) -> Level:
    """`table` has the line of `Data.table` for each node."""
    n_rows, y = np.bincount(node), data.y.take(rows.ids)
    total: Total = _total_variance
    if data.classes is None:
        # Standardising within each node makes small differences count, on any offset or scale.
        deviation = np.sqrt(table[:, 2], where=table[:, 2] > 0, out=np.ones(len(table)))
        parts = ((y - table[:, 1].take(node)) / deviation.take(node))[None]
        kind = np.arange(len(y))
    elif criterion == "gini" and len(data.classes) == 2:
        parts, kind = np.array([[0.0, 1.0]]), y  # such a Gini is twice the variance of 0s and 1s
    else:
        parts, kind = np.eye(len(data.classes)), y
        total = total_gini if criterion == "gini" else total_entropy
    # The finest unit in which a node's sum still fits a float exactly.
    unit = 2.0 ** (len(y).bit_length() - 51) if data.classes is None or data.weighted else 1.0
    if data.weighted:
        weights = rows.weights / (np.bincount(node, rows.weights) / n_rows).take(node)
        weights = np.maximum(weights, unit)
        parts, kind = np.vstack([parts[:, kind] * weights, weights]), np.arange(len(y))
    amounts = np.rint(parts / unit).astype(np.intp)
    wholes = tally(amounts, kind, node, len(table))[0]
    scoring = unit, data.weighted, total, min_leaf, TIE * n_rows
    return Level(rows, node, n_rows, amounts, kind, wholes, *scoring)


def tally(
    amounts: Integers, kind: Integers, bins: Integers, n_bins: int
) -> tuple[Integers, Integers]:
    """The amounts in each bin, and its count of rows. `bins` has a bin for each row, or lines."""
    n_kinds = amounts.shape[1]
    if n_kinds <= len(amounts) + 1:  # a kind for each class: one count gives them all
        counts = np.bincount((bins + kind * n_bins).ravel(), minlength=n_kinds * n_bins)
        by_kind = counts.reshape(n_kinds, n_bins)
        return np.einsum("ak,kb->ab", amounts, by_kind), by_kind.sum(axis=0)
    sums = np.zeros((len(amounts), n_bins), dtype=np.intp)
    for line, added in zip(sums, amounts, strict=True):
        np.add.at(line, bins.ravel(), np.broadcast_to(added.take(kind), bins.shape).ravel())
    return sums, np.bincount(bins.ravel(), minlength=n_bins)


class LevelSplits(NamedTuple):
    """An entry for each node of a level. Node i has children 2i and 2i + 1."""

    feature: Integers
    threshold: Floats  # infinite if the split only parts the known values from the gaps
    gap: Integers
    subsets: dict[int, Split]  # the splits on categories

    def split(self, node: int) -> Split:
        return self.subsets.get(node) or Split.at(
            self.feature[node], self.threshold[node], self.gap[node]
        )


def level_splits(
    data: Data, level: Level, feature: Integers, child: Integers, sizes: Integers
) -> LevelSplits:
    """The splits that send each row to its `child`. `sizes` counts the rows of each child."""
    values = data.X[level.rows.ids, feature.take(level.node)]
    # Where training saw no gap, a later one follows most of the rows.
    gap = (sizes[1::2] >= sizes[::2]).astype(np.intp)
    if (missing := np.isnan(values)).any():
        gap[level.node[missing]] = child[missing] & 1
        values, child = values[~missing], child[~missing]
    # Negating the right children's values lets one pass find both values beside each cut.
    nearest = np.full(len(sizes), -np.inf)
    np.maximum.at(nearest, child, values * (1 - 2 * (child & 1)))
    lower, upper = nearest[::2], -nearest[1::2]
    threshold = np.where(upper < np.inf, midpoints(lower, np.fmin(upper, _LARGEST)), np.inf)
    subsets = {}
    if data.is_categorical.any():
        groups = _groups(data.is_categorical[feature], child, values)
        for node, (left, right) in groups.items():
            subsets[node] = Split(
                int(feature[node]), (), (tuple(left), tuple(right)), int(gap[node])
            )
    return LevelSplits(feature, threshold, gap, subsets)


def _groups(is_categorical: Array, child: Integers, codes: Floats) -> dict[int, list[list[int]]]:
    """The categories on each side, for each node that splits on a categorical feature."""
    groups: dict[int, list[list[int]]] = {
        node: [[], []] for node in is_categorical.nonzero()[0].tolist()
    }
    rows = is_categorical[child >> 1]
    width = int(codes[rows].max(initial=0)) + 1
    for cell in np.unique(child[rows] * width + codes[rows].astype(np.intp)).tolist():
        side, code = divmod(cell, width)
        groups[side >> 1][side & 1].append(code)
    return groups

"""Each feature as one or more orderings of the rows, so that every split is a cut in some order."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.trees.cart.level import Cases, Level
from leitlab.engine.trees.data import Data

MOST_TO_TRY_ALL = 10  # categories in a node, which can be parted in 511 ways
_FEW_VALUES = 32
_NODES_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Orderings:
    feature: Integers  # of each ordering
    ranks: Array  # orderings by rows: whole numbers from 0, equal for equal values
    n_ranks: Integers
    rows: Array  # numeric orderings by ranks: a row that has that rank

    @cached_property
    def of_feature(self) -> Integers:
        """A column for each feature with its orderings, of which the last may be repeated."""
        counts = np.bincount(self.feature)
        places = counts.cumsum() - counts + np.minimum(np.arange(counts.max())[:, None], counts - 1)
        return np.asarray(self.feature.argsort(kind="stable").take(places))

    def value(self, X: Floats, ordering: Integers, rank: Array) -> Floats:
        """What a rank stands for. For categories it means nothing."""
        rows = self.rows.take(ordering * self.rows.shape[1] + rank, mode="clip")
        return np.asarray(X[rows, self.feature.take(ordering)])

    def ranks_by_node(self, cases: Cases, ordering: Integers) -> Array:
        """Each case's rank in the ordering given for its node, or in lines of them."""
        places = (ordering * self.ranks.shape[1]).take(cases.node, axis=-1)
        places += cases.ids
        return np.asarray(self.ranks.take(places))


def order_numbers(data: Data) -> Orderings:
    """A numeric feature has its gaps last. If it has any, a second ordering has them first."""
    numeric = np.flatnonzero(~data.is_categorical)
    with_gaps = np.flatnonzero(data.has_gaps & ~data.is_categorical)
    features = np.append(numeric, with_gaps)
    ranks = np.empty((len(features), len(data.X)), dtype=np.min_scalar_type(len(data.X)))
    rows = np.zeros((max(len(features), 1), len(data.X)), dtype=ranks.dtype)
    step = max(32768 // len(data.X), 1)  # short columns share the cost of a call
    for at in range(0, len(features), step):
        columns = np.ascontiguousarray(data.X.T[features[at : at + step]])
        if len(with_gaps):
            is_first = np.arange(at, at + len(columns))[:, None] >= len(numeric)
            columns = np.where(np.isnan(columns), np.where(is_first, -np.inf, np.inf), columns)
        _rank(columns, ranks[at : at + step], rows[at : at + step])
    n_ranks = ranks.max(axis=1).astype(np.intp) + 1
    return Orderings(features, ranks, n_ranks, rows)


def _rank(columns: Floats, ranks: Array, rows: Array) -> None:
    """Writes each row's rank in each column, and a row for each rank."""
    ascending = np.sort(columns)
    is_new = np.ones(columns.shape, dtype=np.bool_)
    np.not_equal(ascending[:, 1:], ascending[:, :-1], out=is_new[:, 1:])
    firsts = is_new.ravel().nonzero()[0]
    n_values = np.bincount(firsts // columns.shape[1])
    places = np.arange(n_values.max())[:, None]
    if len(places) <= _FEW_VALUES:  # counting the values below each is faster than `argsort`
        ends = n_values.cumsum()
        values = ascending.take(firsts.take(np.minimum(ends - n_values + places, ends - 1)))
        ranks[:] = below = (values[:-1, :, None] < columns).sum(axis=0, dtype=np.uint8)
        rows[:, : len(places)] = (below == places[..., None].astype(np.uint8)).argmax(axis=2).T
    else:
        order = columns.argsort()
        rows[:, : len(places)][n_values[:, None] > places.T] = order.take(firsts)
        order += np.arange(0, columns.size, columns.shape[1])[:, None]
        ranks.ravel()[order] = is_new.cumsum(axis=1, dtype=ranks.dtype) - 1


def order_level(data: Data, numbers: Orderings, level: Level) -> tuple[Orderings, Level]:
    """Adds the categories, which are put in order afresh for each node.

    A row's rank then differs from tree to tree, so each case becomes a row of its own.
    """
    if not data.is_categorical.any():
        return numbers, level
    ids = level.cases.ids
    features, parts = [numbers.feature], [numbers.ranks.take(ids, axis=1)]
    for place, feature in enumerate(data.features):
        if feature.categories is not None:
            gap = len(feature.categories)  # a gap is one more category
            codes = np.fmin(data.X[ids, place], gap).astype(np.intp)
            parts.append(_order_categories(level, codes, gap + 1, numbers.ranks.dtype))
            features.append(np.full(len(parts[-1]), place))
    ranks = np.concatenate(parts)
    n_ranks = np.append(numbers.n_ranks, ranks[len(parts[0]) :].max(axis=1).astype(np.intp) + 1)
    orderings = replace(numbers, feature=np.concatenate(features), ranks=ranks, n_ranks=n_ranks)
    return orderings, level._replace(cases=level.cases._replace(ids=np.arange(len(ids))))


def _order_categories(level: Level, codes: Integers, n_codes: int, dtype: np.dtype) -> Array:
    """By mean y, or by each class's share.

    For regression and for two classes, the best subset is a cut in that order (Breiman's theorem).
    For more classes, or with a smallest leaf, it may not be, so every subset is tried as well.
    """
    cells, cell_of_row = np.unique(level.cases.node * n_codes + codes, return_inverse=True)
    node = cells // n_codes  # a cell is one category in one node
    sums = level.tally(cell_of_row[None], len(cells))
    means = sums[: level.n_amounts] / sums[level.n_amounts]
    starts = node.searchsorted(np.arange(len(level.size)))
    orders = means if len(means) > 2 else means[-1:]
    ranks = [np.lexsort((mean, node)).argsort() - starts[node] for mean in orders]
    if len(means) > 2 or level.min_leaf > 1:
        ranks.append(_best_subsets(level, sums, starts))
    return np.array(ranks, dtype=dtype).take(cell_of_row, axis=1)


def _best_subsets(level: Level, sums: Floats, starts: Integers) -> Integers:
    """For each cell, 0 if it is in its node's best subset and 1 if not."""
    sides = np.zeros(sums.shape[1], dtype=np.intp)
    n_cells = np.diff(starts, append=len(sides))
    for size in range(3, MOST_TO_TRY_ALL + 1):
        # The bits of each odd number are a subset that holds the first category.
        subsets = np.arange(1, 2**size - 1, 2) >> np.arange(size)[:, None] & 1
        alike = np.flatnonzero(n_cells == size)
        for at in range(0, len(alike), _NODES_AT_ONCE):
            cells = starts[alike[at : at + _NODES_AT_ONCE], None] + np.arange(size)
            own = sums[:, cells]
            with np.errstate(invalid="ignore"):
                scores = level.score(own @ subsets, own.sum(axis=-1, keepdims=True))
            sides[cells] = 1 - subsets.T[scores.argmin(axis=1)]
    return sides

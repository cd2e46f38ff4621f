"""The training rows, encoded once for every algorithm."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import Array, DataError, Floats, Integers, columns, numbers
from leitlab.engine.criteria import entropy, gini_impurity, total_variance
from leitlab.engine.labels import encode
from leitlab.engine.trees.features import Feature, Table, learn_features

CLASS_IMPURITIES = {"gini": gini_impurity, "entropy": entropy}


class Rows(NamedTuple):
    """The training rows at a node. A row that went down every branch has part of its weight."""

    ids: Integers
    weights: Floats

    def where(self, chosen: Array) -> "Rows":
        return Rows(self.ids[chosen], self.weights[chosen])


@dataclass(frozen=True, eq=False)
class Data:
    features: tuple[Feature, ...]
    X: Floats  # rows by features; a category is its code, and a gap is NaN
    y: Array  # places among the classes, or the numbers themselves for regression
    classes: Array | None  # None for regression
    weights: Floats

    @cached_property
    def weighted(self) -> bool:
        return bool((self.weights != self.weights[0]).any())

    @cached_property
    def is_categorical(self) -> Array:
        return np.array([feature.categories is not None for feature in self.features])

    def in_cases(self) -> "Data":
        """For algorithms that count cases. Weights that add up to under two cases, in which nothing
        could be split, are shares of the rows."""
        total = self.weights.sum()
        if total >= 2:
            return self
        return replace(self, weights=self.weights * (np.count_nonzero(self.weights) / total))

    def all_rows(self) -> Rows:
        """A row without weight takes no part."""
        ids = np.flatnonzero(self.weights)
        return Rows(ids, self.weights[ids])

    def is_pure(self, rows: Rows) -> bool:
        y = self.y[rows.ids]
        return bool((y == y[:1]).all())

    def table(self, rows: Rows, groups: Integers, n_groups: int) -> Floats:
        """A line for each group of rows: its class counts, or its weight, mean and variance."""
        y = self.y[rows.ids]
        if self.classes is not None:
            width = len(self.classes)
            counts = np.bincount(groups * width + y, rows.weights, n_groups * width)
            return counts.reshape(n_groups, width).astype(np.float64, copy=False)
        weight = np.bincount(groups, rows.weights, n_groups)
        size = np.where(weight > 0, weight, 1)
        # Measuring from a member of the group keeps the digits that a large offset would take.
        origin = np.zeros(n_groups)
        origin[groups] = y
        y = y - origin[groups]
        sums, squares = (np.bincount(groups, rows.weights * v, n_groups) for v in (y, y * y))
        spread = np.maximum(total_variance(size, sums, squares), 0)
        return np.column_stack([weight, origin + sums / size, spread / size])

    def summary(self, rows: Rows) -> Floats:
        """The line of `table` for all these rows together."""
        line: Floats = self.table(rows, np.zeros(len(rows.ids), dtype=np.intp), 1)[0]
        return line


def weight_and_impurity(table: Floats, criterion: str) -> tuple[Floats, Floats]:
    """For each line of a `Data.table`. An empty group has impurity 0."""
    if criterion not in CLASS_IMPURITIES:
        return table[:, 0], table[:, 2]
    weight = table.sum(axis=1)
    return weight, np.where(weight > 0, CLASS_IMPURITIES[criterion](table), 0)


def prepare(
    X: Table,
    y: ArrayLike,
    *,
    regression: bool | None = False,
    sample_weight: ArrayLike | None = None,
    feature_names: Sequence[str] | None = None,
    categorical: Iterable[str | int] = (),
) -> Data:
    """With `regression=None`, a y that holds fractions means regression.

    The result shares no memory with the arguments, since a tree keeps it.
    """
    features, matrix = learn_features(X, feature_names, categorical)
    given = np.ones(len(matrix)) if sample_weight is None else sample_weight
    target, _ = columns(y=y, X=np.ones(len(matrix), dtype=np.bool_))
    weights = numbers("sample_weight", columns(y=target, sample_weight=given)[1]).copy()
    if weights.min() < 0 or not weights.any():
        raise DataError("sample_weight must be 0 or more in every row, and above 0 in some.")
    if target.dtype == object and all(isinstance(value, int | float) for value in target):
        target = np.array(target.tolist())
    fractions = target.dtype.kind == "f" and bool((numbers("y", target) % 1).any())
    if regression or (fractions and regression is None):
        target = numbers("y", target).copy()
        if np.abs(target).max() > 1e100:  # sums of its squares must fit a float
            raise DataError("y has values beyond 1e100. Give it in larger units.")
        return Data(features, matrix, target, None, weights)
    if fractions:
        raise DataError(
            "y holds fractions, not classes. To predict numbers, use algorithm='cart' with "
            "criterion='squared_error'."
        )
    classes, (codes,) = encode(target)
    return Data(features, matrix, codes.copy(), classes, weights)

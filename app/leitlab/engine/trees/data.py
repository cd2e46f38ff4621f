"""The training rows, encoded once for every algorithm.

A table in any usual form becomes one matrix of floats, in which a category is a code and a gap
(a missing value) is NaN.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import Array, DataError, Floats, Integers, columns, edges_below, numbers
from leitlab.engine.class_weights import ClassWeight, row_weights
from leitlab.engine.criteria import entropy, gini_impurity, total_variance
from leitlab.engine.labels import encode
from leitlab.errors import suggestion
from leitlab.text import plural

# A 2-D array, a list of rows, a dict of columns, a DataFrame, or one feature's values alone.
Table = Any
CLASS_IMPURITIES = {"gini": gini_impurity, "entropy": entropy}
_MOST_NUMBERED = 20  # classes


class Feature(NamedTuple):
    name: str
    categories: tuple[Any, ...] | None = None  # sorted, a code being a place here; None if numeric
    is_boolean: bool = False  # cut like the numbers 0 and 1, but shown as False and True


def learn_features(
    X: Table,
    names: Sequence[str] | None = None,
    categorical: Iterable[str | int] = (),
    copy: bool = True,
) -> tuple[tuple[Feature, ...], Floats]:
    """What each column is, and the matrix. A column is categorical if named so, or if text."""
    own_names, columns = _columns(X)
    if names is None:
        names = own_names or _default_names(len(columns))
    if len(names) != len(columns) or len(set(names)) != len(names):
        raise DataError(f"X has {len(columns)} columns. Give each one a name of its own.")
    asked = [categorical] if isinstance(categorical, str) else categorical
    forced = {column_place(column, names) for column in asked}
    features = [Feature(str(name)) for name in names]
    if forced or not _is_numeric_matrix(columns) or columns[0].dtype == bool:
        for place, column in enumerate(columns):
            features[place] = _feature(features[place].name, column, place in forced)
    matrix = _matrix(features, columns)
    if copy and isinstance(columns, np.ndarray) and np.may_share_memory(matrix, columns):
        matrix = matrix.copy(order="K")
    if np.isinf(matrix).any():
        row, place = np.argwhere(np.isinf(matrix))[0]
        raise DataError(f"'{names[place]}' is infinite in row {row}. Give a number or a gap.")
    return tuple(features), matrix


def encode_rows(features: Sequence[Feature], X: Table) -> Floats:
    """New rows, coded as the training rows were. A category never seen before counts as a gap."""
    names, columns = _columns(X)
    wanted = [feature.name for feature in features]
    # Named columns may come in any order, unless the tree was grown without names.
    if names and (wanted != _default_names(len(wanted)) or set(wanted) <= set(names)):
        columns = [columns[column_place(name, names)] for name in wanted]
    if len(columns) != len(features):
        one_case = len(columns) == 1 and len(columns[0]) == len(features)
        raise DataError(
            f"X has {plural(len(columns), 'column')}, but the model was grown on {len(features)}. "
            + (
                "Give a single case as a table of one row: [row]."
                if one_case
                else "Give the same columns."
            )
        )
    return _matrix(features, columns)


def _default_names(count: int) -> list[str]:
    return [f"x{place}" for place in range(count)]


def column_place(column: str | int, names: Sequence[str]) -> int:
    if column in names:
        return list(names).index(str(column))
    if isinstance(column, int | np.integer) and 0 <= column < len(names):
        return int(column)
    raise DataError(f"X has no column {column!r}. {suggestion(str(column), names)}")


def _columns(X: Table) -> tuple[list[str], Array | list[Array]]:
    """The names, if the table has any, and the columns."""
    names: list[str] = []
    columns: Array | list[Array]
    if isinstance(X, list) and X and all(isinstance(row, Mapping) for row in X):
        X = {name: [row.get(name) for row in X] for name in {n: 0 for row in X for n in row}}
    if hasattr(X, "items") and getattr(X, "ndim", 2) == 2:  # a pandas column has items too
        names = [str(name) for name, _ in X.items()]
        columns = [_array(column) for _, column in X.items()]
        if len({column.shape for column in columns}) > 1 or any(c.ndim != 1 for c in columns):
            raise DataError("The columns of X differ in length. Give each one value a row.")
    else:
        columns = _array(X).T
        if columns.ndim == 1 and not any(map(np.ndim, columns[:1])):
            names = [str(X.name)] if getattr(X, "name", None) else []
            columns = columns[None]
        if columns.ndim != 2 and columns.size:
            raise DataError("X is not a table. Give rows of equal length, as [[1, 2], [3, 4]].")
    if not len(columns) or not len(columns[0]):
        raise DataError("X is empty. Give at least one row and one column.")
    return names, columns


def _array(values: Any) -> Array:
    if hasattr(values, "isna") and np.asarray(values).dtype == object:  # pandas has its own gaps
        return np.asarray(values.to_numpy(dtype=object, na_value=None))
    # Left to itself, NumPy would turn the numbers in a list into text if it met any text.
    return np.asarray(values, dtype=None if hasattr(values, "dtype") else object)


def _is_numeric_matrix(columns: Array | list[Array]) -> bool:
    return isinstance(columns, np.ndarray) and columns.dtype.kind in "biuf"


def _is_gap(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value is None or value != value


def _distinct(name: str, column: Array) -> set[Any]:
    try:
        return {value for value in set(column.tolist()) if not _is_gap(value)}
    except TypeError:
        raise DataError(f"'{name}' holds lists or the like. Give numbers or text.") from None


def _feature(name: str, column: Array, categorical: bool) -> Feature:
    if column.dtype.kind in "biuf" and not categorical:
        return Feature(name, is_boolean=column.dtype.kind == "b")
    values = _distinct(name, column)
    dated = column.dtype.kind in "mM" or isinstance(next(iter(values), None), date | timedelta)
    if dated and not categorical:
        raise DataError(
            f"'{name}' holds dates or times. Give numbers, such as days since the first, or pass "
            f"categorical=['{name}']."
        )
    texts = sorted((value for value in values if not isinstance(value, Real | np.bool_)), key=str)
    numbers = sorted(values.difference(texts))
    if texts and numbers and not categorical:
        raise DataError(
            f"'{name}' has the text {texts[0]!r} among numbers. Fix it, leave it empty if it "
            f"is a gap, or pass categorical=['{name}']."
        )
    if texts or categorical:
        return Feature(name, (*numbers, *texts))
    return Feature(name, is_boolean=all(isinstance(value, bool | np.bool_) for value in numbers))


def _matrix(features: Sequence[Feature], columns: Array | list[Array]) -> Floats:
    if _is_numeric_matrix(columns) and all(feature.categories is None for feature in features):
        return np.asarray(columns, dtype=np.float64).T
    return np.array([_encode_column(*pair) for pair in zip(features, columns, strict=True)]).T


def _encode_column(feature: Feature, column: Array) -> Floats:
    if feature.categories is not None:
        codes = {category: float(code) for code, category in enumerate(feature.categories)}
        if column.dtype.kind in "biuf":  # each distinct number is looked up once
            distinct = np.unique(column)
            found = np.array([codes.get(value, np.nan) for value in distinct.tolist()])
            return found.take(edges_below(distinct[:-1], column))
        return np.array([codes.get(value, np.nan) for value in column.tolist()])
    if column.dtype.kind in "biuf":
        return column.astype(np.float64, copy=False)
    try:
        return np.array([np.nan if _is_gap(value) else float(value) for value in column.tolist()])
    except (TypeError, ValueError) as error:
        raise DataError(f"'{feature.name}' must hold numbers or gaps: {error}.") from None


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
    weights: Array  # for a forest's tree, how often each row was drawn

    @cached_property
    def weighted(self) -> bool:
        return bool((self.weights != self.weights[0]).any())

    @property
    def n_classes(self) -> int:
        """0 for regression."""
        return 0 if self.classes is None else len(self.classes)

    @cached_property
    def is_categorical(self) -> Array:
        return np.array([feature.categories is not None for feature in self.features])

    @cached_property
    def has_gaps(self) -> Array:
        """For each feature."""
        gaps = np.isnan(self.X)
        return np.asarray(gaps.any(axis=0) if gaps.any() else gaps[0].copy())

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
        return Rows(ids, self.weights[ids].astype(np.float64, copy=False))

    def is_pure(self, rows: Rows) -> bool:
        y = self.y[rows.ids]
        return bool((y == y[:1]).all())

    def table(self, rows: Rows, groups: Integers, n_groups: int) -> Floats:
        """A line for each group of rows: its class counts, or its weight, mean and variance."""
        return tabulate(self.y[rows.ids], rows.weights, self.n_classes, groups, n_groups)

    def summary(self, rows: Rows) -> Floats:
        """The line of `table` for all these rows together."""
        line: Floats = self.table(rows, np.zeros(len(rows.ids), dtype=np.intp), 1)[0]
        return line


def tabulate(
    y: Array, weights: Floats | None, n_classes: int, groups: Integers, n_groups: int
) -> Floats:
    """`Data.table` for any values of y. With no `weights`, each row weighs 1."""
    if n_classes:
        counts = np.bincount(groups * n_classes + y, weights, n_groups * n_classes)
        return counts.reshape(n_groups, n_classes).astype(np.float64, copy=False)
    weight = np.bincount(groups, weights, n_groups)
    size = np.where(weight > 0, weight, 1.0)
    # Measuring from a member of the group keeps the digits that a large offset would take.
    origin = np.zeros(n_groups)
    origin[groups] = y
    y = y - origin.take(groups)
    weighed = y if weights is None else y * weights
    sums, squares = (np.bincount(groups, v, n_groups) for v in (weighed, weighed * y))
    spread = np.maximum(total_variance(size, sums, squares), 0)
    return np.array([weight, origin + sums / size, spread / size]).T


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
    class_weight: ClassWeight = None,
    feature_names: Sequence[str] | None = None,
    categorical: Iterable[str | int] = (),
    copy: bool = True,
) -> Data:
    """With `regression=None`, a y that holds fractions means regression.

    With `copy`, the result shares no memory with the arguments, so that a tree can keep it.
    """
    features, matrix = learn_features(X, feature_names, categorical, copy)
    given = np.ones(len(matrix)) if sample_weight is None else sample_weight
    target, _ = columns(y=y, X=np.ones(len(matrix), dtype=np.bool_))
    weights = numbers("sample_weight", columns(y=target, sample_weight=given)[1]).copy()
    if weights.min() < 0 or not weights.any():
        raise DataError("sample_weight must be 0 or more in every row, and above 0 in some.")
    if target.dtype == object and all(isinstance(value, int | float) for value in target):
        target = np.array(target.tolist())
    fractions = target.dtype.kind == "f" and bool((numbers("y", target) % 1).any())
    if regression or (fractions and regression is None):
        if class_weight is not None:
            raise DataError("class_weight needs classes, but y is numbers. Use sample_weight.")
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
    weights *= row_weights(class_weight, classes, codes)
    if not weights.any():
        raise DataError("Every row has a class_weight or a sample_weight of 0. Raise some.")
    return Data(features, matrix, codes.copy(), classes, weights)


def refuse_unclear_target(data: Data, option: str, for_classes: str) -> None:
    """Whole numbers in y may be classes or amounts. Many, or scattered ones that seldom repeat,
    are likelier to be amounts, so the caller must say."""
    if data.classes is None or data.classes.dtype.kind not in "iuf" or data.n_classes <= 2:
        return
    scattered = (np.diff(data.classes) > 1).any() and 2 * data.n_classes > len(data.y)
    if scattered or data.n_classes > _MOST_NUMBERED:
        raise DataError(
            f"y holds whole numbers, which would make {data.n_classes:,} classes. If that is "
            f"meant, give {option}={for_classes!r}. To predict numbers, give "
            f"{option}='squared_error'."
        )

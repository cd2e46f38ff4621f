"""Every number on the way to a split's score, so that the working can be shown.

A table has a row for each child and a column for each class. The formulas are those that grow the
trees, in criteria.py and chi_square.py. What is undefined, such as an empty child's mix, is NaN.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine import criteria
from leitlab.engine.arrays import Array, DataError, as_array, columns, divide, numbers
from leitlab.engine.chi_square import chi_square, log_p_value

Row = tuple[float, ...]
Table = tuple[Row, ...]


@dataclass(frozen=True)
class Group:
    """A parent or a child, in a tree that predicts a class."""

    counts: Row
    size: float
    weight: float  # its share of the parent's cases
    shares: Row  # p, for each class
    squares: Row  # p²
    purity: float  # Σ p²
    impurity: float  # 1 - Σ p²
    bits: Row  # -p log₂ p
    entropy: float  # their sum


@dataclass(frozen=True)
class ParentAndChildren:
    parent: Group
    children: tuple[Group, ...]


@dataclass(frozen=True)
class GiniWorking(ParentAndChildren):
    weighted_purity: float
    weighted_impurity: float
    decrease: float  # the parent's impurity less the weighted one


@dataclass(frozen=True)
class EntropyWorking(ParentAndChildren):
    weighted_entropy: float
    gain: float
    split_bits: Row  # -w log₂ w, for each child's weight
    split_information: float  # their sum
    gain_ratio: float


@dataclass(frozen=True)
class ChiSquareWorking(ParentAndChildren):
    expected: Table  # the observed counts are the children's
    terms: Table  # (observed - expected)² / expected
    statistic: float
    dof: int
    p_value: float
    log_p_value: float  # natural, and still right where p_value has rounded to 0


@dataclass(frozen=True)
class Spread:
    """A parent or a child, in a tree that predicts a number."""

    values: Row
    size: int
    weight: float
    mean: float
    deviations: Row  # value - mean
    sum_of_squares: float  # of the deviations
    variance: float


@dataclass(frozen=True)
class VarianceWorking:
    parent: Spread
    children: tuple[Spread, ...]
    weighted_variance: float
    reduction: float


def gini_working(table: ArrayLike) -> GiniWorking:
    counts = _counts(table)
    parent, children = _groups(counts)
    after = float(criteria.weighted_gini(counts))
    return GiniWorking(parent, children, 1 - after, after, max(parent.impurity - after, 0.0))


def entropy_working(table: ArrayLike) -> EntropyWorking:
    counts = _counts(table)
    return EntropyWorking(
        *_groups(counts),
        weighted_entropy=float(criteria.weighted_entropy(counts)),
        gain=float(criteria.information_gain(counts)),
        split_bits=_bits(divide(counts.sum(axis=1), counts.sum())),
        split_information=float(criteria.split_information(counts)),
        gain_ratio=float(criteria.gain_ratio(counts)),
    )


def chi_square_working(table: ArrayLike) -> ChiSquareWorking:
    counts = _counts(table)
    test = chi_square(counts)
    statistic, dof = float(test.statistic), int(test.dof)
    log_p = log_p_value(statistic, dof)
    expected, terms = tuple(map(_row, test.expected)), tuple(map(_row, test.terms))
    parent, children = _groups(counts)
    return ChiSquareWorking(
        parent, children, expected, terms, statistic, dof, math.exp(log_p), log_p
    )


def variance_working(children: Iterable[Iterable[float]]) -> VarianceWorking:
    """Takes each child's target values. The children may differ in size."""
    try:
        listed = [list(child) for child in children]
    except TypeError:
        raise DataError("Give a list of values for each child, such as [[1, 2], [7]].") from None
    if not any(listed):
        raise DataError("No child has any value. Give at least one case.")
    groups = [_values(f"children[{place}]", child) for place, child in enumerate(listed)]
    parent = np.concatenate(groups)
    return VarianceWorking(
        _spread(parent, len(parent)),
        tuple(_spread(values, len(parent)) for values in groups),
        criteria.weighted_variance(groups),
        max(criteria.variance_reduction(groups), 0.0),
    )


def _counts(table: ArrayLike) -> Array:
    counts = as_array("table", table)
    if counts.ndim != 2 or counts.dtype.kind not in "iuf":
        raise DataError("Give a row of class counts for each child, such as [[2, 8], [13, 7]].")
    if not (np.isfinite(counts) & (counts >= 0)).all() or not counts.any():
        raise DataError("Each count must be a finite number, 0 or more, and not all may be 0.")
    return counts.astype(np.float64)  # integers could overflow when squared


def _groups(counts: Array) -> tuple[Group, tuple[Group, ...]]:
    total = counts.sum()
    return _group(counts.sum(axis=0), total), tuple(_group(child, total) for child in counts)


def _group(counts: Array, total: float) -> Group:
    size = counts.sum().item()
    shares = divide(counts, size)
    return Group(
        counts=tuple(map(_plain, counts.tolist())),
        size=_plain(size),
        weight=float(size / total),
        shares=_row(shares),
        squares=_row(np.square(shares)),
        purity=float(criteria.gini_purity(counts)),
        impurity=float(criteria.gini_impurity(counts)),
        bits=_bits(shares),
        entropy=float(criteria.entropy(counts)),
    )


def _plain(count: float) -> float:
    """A whole count as an integer, so that it prints as 8 and not 8.0."""
    return int(count) if count.is_integer() else count


def _bits(shares: Array) -> Row:
    """Each share's own term of the entropy: the total for a group of size 1 with it alone."""
    return _row(np.abs(criteria.total_entropy(shares[:, None], np.ones(1))))  # never -0.0


def _values(name: str, child: list[float]) -> Array:
    return numbers(name, *columns(**{name: child})) if child else np.empty(0)


def _spread(values: Array, total: int) -> Spread:
    size, variance = len(values), criteria.variance(values)
    mean = float(divide(values.sum(), size))
    squares = variance * size if size else 0.0
    return Spread(_row(values), size, size / total, mean, _row(values - mean), squares, variance)


def _row(values: Array) -> Row:
    return tuple(values.tolist())

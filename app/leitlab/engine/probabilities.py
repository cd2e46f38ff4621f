"""How good the probabilities themselves are: log loss, the Brier score and the reliability curve.

AUC judges only the order of the scores. These also ask whether 0.8 comes true 8 times in 10.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import (
    Array,
    DataError,
    Floats,
    Integers,
    OptionError,
    as_array,
    blocks,
    choose,
    columns,
    edges_below,
    floats,
    same_length,
    whole_number,
)
from leitlab.engine.labels import Label, encode, places_among, positives

MOST_BINS = 1_000_000
_ROUNDING = 0.0051  # of each probability in a row, which may have been saved to two decimals


class Reliability(NamedTuple):
    """For each bin of probabilities that holds a case."""

    observed: Floats  # the share of its cases that are positive
    predicted: Floats  # their mean probability
    sizes: Integers


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
) -> float:
    """The mean of -ln(the probability given to what happened), or the sum without `normalize`.

    `y_proba` is the positive class's probability, or has a column for each class, in sorted order.
    """
    y_proba = as_array("y_proba", y_proba)
    # A sure mistake would cost infinity, so no probability is taken as exactly 0 or 1.
    least = float(np.finfo(y_proba.dtype if y_proba.dtype.kind == "f" else float).eps)
    actual, forecasts = _forecasts(y_true, y_proba, labels, pos_label)
    total = 0.0
    for given in _given_to_actual(actual, forecasts):
        total -= float(np.log(given.clip(least, 1 - least, out=given), out=given).sum())
    return total / len(actual) if normalize else total


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | Literal["auto"] = "auto",
) -> float:
    """The mean of (probability - outcome)², where the outcome is 1 or 0, summed over the classes.

    Two classes miss by the same amount, so by default only one of them is counted.
    """
    if scale_by_half not in ("auto", True, False):
        raise OptionError("scale_by_half", scale_by_half, "True, False or 'auto'")
    actual, forecasts = _forecasts(y_true, as_array("y_proba", y_proba), labels, pos_label)
    size = 2 if forecasts.ndim == 1 else forecasts.shape[1]
    total = 0.0
    for part in blocks(len(actual)):
        if forecasts.ndim == 1:
            misses = forecasts[part] - actual[part]
        else:
            misses = forecasts[part].flatten()
            misses[_places(actual[part], size)] -= 1
        total += float(misses @ misses)
    total *= 2 if forecasts.ndim == 1 else 1
    halved = size == 2 if scale_by_half == "auto" else scale_by_half
    return total / len(actual) / (2 if halved else 1)


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> tuple[Floats, Floats]:
    """The share of positives in each bin that holds a case, and the bin's mean probability.

    Bins are equally wide ("uniform") or equally full ("quantile").
    """
    actual, forecasts = same_length(y_true=y_true, y_prob=y_prob)
    (positive,) = positives(*columns(y_true=actual), pos_label=pos_label)
    return reliability(positive, _probabilities("y_prob", forecasts), n_bins, strategy)[:2]


def reliability(
    positive: Array, forecasts: Floats, n_bins: int, strategy: str = "uniform"
) -> Reliability:
    """A probability on the edge between two bins goes to the lower."""
    whole_number("n_bins", n_bins, 1, MOST_BINS)
    edges = np.arange(1, n_bins) * (1 / n_bins)
    if choose("strategy", strategy, {"uniform": False, "quantile": True}):
        edges = _percentiles(np.sort(forecasts), edges * 100)
    cases, sums = np.zeros(2 * n_bins, dtype=np.intp), np.zeros(n_bins)
    for part in blocks(len(forecasts), n_bins):
        bins = edges_below(edges, forecasts[part])
        sums += np.bincount(bins, forecasts[part], n_bins)
        bins *= 2  # each bin's negatives, then its positives
        bins += positive[part]
        cases += np.bincount(bins, minlength=2 * n_bins)
    sizes = cases[::2] + cases[1::2]
    used = sizes > 0
    return Reliability(cases[1::2][used] / sizes[used], sums[used] / sizes[used], sizes[used])


def _percentiles(ascending: Floats, percents: Floats) -> Floats:
    """Edges that part the values where `np.percentile` does, without its overhead."""
    past, places = np.modf(percents / 100 * (len(ascending) - 1))
    low, high = ascending.take(np.array([places, places + 1], dtype=np.intp), mode="clip")
    return np.asarray(np.where(past < 0.5, low, high - (high - low) * (1 - past)))


def _given_to_actual(actual: Array, forecasts: Floats) -> Iterator[Floats]:
    """The probability that each case's own class got, a block of cases at a time."""
    for part in blocks(len(actual)):
        if forecasts.ndim == 1:
            given = forecasts[part] - ~actual[part]  # p for a positive, and p - 1 for a negative
            yield np.abs(given, out=given)
        else:
            yield forecasts[part].take(_places(actual[part], forecasts.shape[1]))


def _places(actual: Integers, size: int) -> Integers:
    """Where each case's own class stands, in rows of `size` that are laid end to end."""
    return np.arange(0, len(actual) * size, size) + actual


def _forecasts(
    y_true: ArrayLike, y_proba: Array, labels: ArrayLike | None, pos_label: Label | None
) -> tuple[Array, Floats]:
    """Which cases are positive and one probability each, or else their columns and a row each."""
    (y,) = columns(y_true=y_true)
    if y_proba.ndim != 2 or y_proba.shape[1] < 2:
        forecasts = _probabilities("y_proba", same_length(y_true=y, y_proba=y_proba)[1])
        if labels is not None:
            _class_columns(y, labels, 2)
        return positives(y, pos_label=pos_label)[0], forecasts
    same_length(y_true=y, y_proba=y_proba[:, 0])
    forecasts, size = _probabilities("y_proba", y_proba), y_proba.shape[1]
    sums = forecasts @ np.ones(size)
    if max(sums.max() - 1, 1 - sums.min()) > min(size * _ROUNDING, 0.1):
        row = np.abs(sums - 1).argmax()
        raise DataError(f"y_proba[{row}] sums to {sums[row]:g}. Each row must sum to 1.")
    return _class_columns(y, labels, size), forecasts


def _class_columns(y: Array, labels: ArrayLike | None, size: int) -> Integers:
    classes, (actual,) = encode(y)
    if labels is not None:
        chosen, places = places_among(classes, labels)
        if (chosen[1:] < chosen[:-1]).any():
            raise DataError("labels is not sorted. Sort it, and the columns of y_proba with it.")
        actual, classes = places[actual], chosen
        if (unknown := actual == len(chosen)).any():
            raise DataError(f"y_true holds {y[unknown].tolist()[0]!r}. Add it to labels.")
    if len(classes) != size:
        raise DataError(
            f"y_proba is for {size} classes, and {'y_true' if labels is None else 'labels'} has "
            f"{len(classes)}. Give a column for each class, and name them all with labels."
        )
    return actual


def _probabilities(name: str, values: Array) -> Floats:
    forecasts = floats(name, values)
    if not (forecasts.min() >= 0 and forecasts.max() <= 1):  # NaN fails too
        at = np.argwhere(~((forecasts >= 0) & (forecasts <= 1)))[0].tolist()
        raise DataError(f"{name}{at} is {values[tuple(at)]}. Give a probability, from 0 to 1.")
    return forecasts

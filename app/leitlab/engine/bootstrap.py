"""How far a metric might move on another test set of the same size."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from leitlab.engine.arrays import DataError, Floats, OptionError, as_array, whole_number
from leitlab.engine.sampling import Seed, count_rows, generator
from leitlab.errors import suggestion

MOST_RESAMPLES = 1_000_000


class Interval(NamedTuple):
    low: float
    high: float
    estimate: float  # on the rows as they are
    scores: Floats  # of each resample on which the metric is defined


def bootstrap_interval(
    metric: Callable[..., float],
    y_true: Any,
    y_pred: Any,
    *,
    n_resamples: int = 1000,
    confidence_level: float = 0.95,
    random_state: Seed = None,
    **keywords: Any,
) -> Interval:
    """Draws the rows again with replacement, scores each draw, and gives the scores' middle part.

    `metric(y_true, y_pred, **keywords)` is any function that gives one number. A draw on which it
    is undefined, such as one with no positive case, is left out.
    """
    if not callable(metric):
        raise OptionError("metric", metric, "a function of y_true and y_pred, such as f1_score")
    whole_number("n_resamples", n_resamples, 2, MOST_RESAMPLES)
    if not isinstance(confidence_level, Real) or not 0 < confidence_level < 1:
        raise OptionError("confidence_level", confidence_level, "a share, such as 0.95")
    size, random = count_rows(y_true, y_pred), generator(random_state)
    actual, predicted = as_array("y_true", y_true), as_array("y_pred", y_pred)
    try:
        estimate = metric(actual, predicted, **keywords)
    except TypeError as error:
        if not (strays := [name for name in keywords if f"argument {name!r}" in str(error)]):
            raise
        hint = suggestion(strays[0], bootstrap_interval.__kwdefaults__ or {})
        raise DataError(
            f"Neither the interval nor its metric takes {strays[0]!r}. {hint}"
        ) from None
    if not isinstance(estimate, Real):
        raise DataError("The metric does not give one number. Ask it for an average or one class.")
    if math.isnan(estimate):
        raise DataError("The metric is undefined on these rows, as when they lack a class.")
    scores = np.empty(n_resamples)
    for draw in range(n_resamples):
        rows = random.integers(size, size=size)
        try:
            scores[draw] = metric(actual.take(rows, 0), predicted.take(rows, 0), **keywords)
        except ValueError:  # all the rows together passed, so this draw only lacks a class
            scores[draw] = math.nan
    scores, tail = scores[~np.isnan(scores)], (1 - confidence_level) / 2
    low, high = np.quantile(scores, [tail, 1 - tail]).tolist() if len(scores) else [math.nan] * 2
    return Interval(low, high, float(estimate), scores)

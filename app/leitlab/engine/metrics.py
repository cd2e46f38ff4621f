"""Scores of predictions: count metrics for classes, and errors for numbers.

Each count metric is one sum of confusion-matrix cells over another, so its working can be shown.
"""

import math
import operator
import warnings
from collections.abc import Callable
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import (
    DataError,
    Floats,
    OptionError,
    blocks,
    choose,
    columns,
    divide,
    floats,
    numbers,
    same_length,
)
from leitlab.engine.counts import ClassCounts, Counts, count_classes, count_outcomes
from leitlab.engine.labels import Label, comparable

# What stands for an undefined value: 0, 1 or NaN, which an average skips. "warn" is 0, and says so.
ZeroDivision = float | Literal["warn"]

_MOST_NAMED = 10  # undefined classes, in one sentence
_ALL_RECALL = 1e100  # a larger beta would overflow, and makes no difference
_AVERAGES = dict.fromkeys(["binary", "micro", "macro", "weighted"])


class UndefinedMetricWarning(UserWarning):
    """An undefined value was counted as 0, or left out of an average."""


class Metric(NamedTuple):
    name: str
    top: Counts  # how many times each cell is counted in the numerator
    bottom: Counts  # and in the denominator
    undefined_when: str

    def fraction(self, counts: Counts) -> tuple[int, int]:
        """The numerator and the denominator."""
        return _total(self.top, counts), _total(self.bottom, counts)

    def of(self, counts: Counts, undefined: float = math.nan) -> float:
        top, bottom = self.fraction(counts)
        return top / bottom if bottom else undefined

    def of_each(self, counts: ClassCounts, zero_division: ZeroDivision = math.nan) -> Floats:
        """The value for each class against all the others, or `zero_division` if undefined."""
        values = divide(counts.cells @ self.top, counts.cells @ self.bottom)
        values[np.isnan(values)] = stand_in(zero_division)
        return values

    def note(self, counts: ClassCounts, zero_division: ZeroDivision) -> str:
        """The sentence on what an average does with undefined classes, if one is needed."""
        bottoms = counts.cells @ self.bottom
        if zero_division in (0, 1) or np.count_nonzero(bottoms) == len(bottoms):
            return ""
        classes = counts.classes[bottoms == 0].tolist()
        more = f" and {len(classes) - _MOST_NAMED:,} more" if len(classes) > _MOST_NAMED else ""
        names = ", ".join(map(repr, classes[:_MOST_NAMED])) + more
        if zero_division == "warn":
            return f"The {self.name} of {names} counts as 0: undefined, as {self.undefined_when}."
        return f"The average {self.name} skips {names}: undefined, as {self.undefined_when}."


def _total(times: Counts, counts: Counts) -> int:
    total: int = sum(map(operator.mul, times, counts))
    return total


def stand_in(zero_division: ZeroDivision) -> float:
    if zero_division == "warn":
        return 0.0
    if zero_division in (0, 1) or zero_division != zero_division:  # only NaN differs so
        return float(zero_division)
    raise DataError(f"zero_division={zero_division!r} is not known. Give 'warn', 0, 1 or NaN.")


_EVERY_CELL = Counts(tn=1, fp=1, fn=1, tp=1)

ACCURACY = Metric("accuracy", Counts(tp=1, tn=1), _EVERY_CELL, "there are no cases")
ERROR_RATE = Metric("error rate", Counts(fp=1, fn=1), _EVERY_CELL, "there are no cases")
PRECISION = Metric("precision", Counts(tp=1), Counts(tp=1, fp=1), "nothing is predicted positive")
RECALL = Metric("recall", Counts(tp=1), Counts(tp=1, fn=1), "no case is positive")
SPECIFICITY = Metric("specificity", Counts(tn=1), Counts(tn=1, fp=1), "no case is negative")
FALSE_POSITIVE_RATE = Metric("FPR", Counts(fp=1), Counts(tn=1, fp=1), "no case is negative")
NPV = Metric("NPV", Counts(tn=1), Counts(tn=1, fn=1), "nothing is predicted negative")


def f_beta(beta: float) -> Metric:
    """The harmonic mean of precision and recall, in which a miss counts as beta² false alarms."""
    if not isinstance(beta, Real | float) or not beta >= 0:
        raise OptionError("beta", beta, "a number, 0 or more. Above 1 favours recall")
    if beta == 0 or beta > _ALL_RECALL:
        return (RECALL if beta else PRECISION)._replace(name=f"F{beta:g}")
    miss: Any = int(beta) ** 2 if beta in range(100) else float(beta) ** 2
    top, bottom = Counts(tp=1 + miss), Counts(tp=1 + miss, fp=1, fn=miss)
    return Metric(f"F{beta:g}", top, bottom, "no case is, or is predicted, positive")


F1 = f_beta(1)


def average_of(values: Floats, counts: ClassCounts, average: str) -> float:
    """The "macro" or "weighted" average of the classes' values, but for any that is NaN.

    By default an undefined class counts as 0: to skip it would reward never predicting it.
    """
    defined = ~np.isnan(values)
    values = values[defined]
    if average == "weighted" and (weights := counts.support[defined]).any():
        return float(values @ weights / weights.sum())
    return float(values.sum()) / len(values) if len(values) else math.nan


class Score:
    """A metric as a function of labels and predictions, called as scikit-learn's are."""

    def __init__(self, metric: Metric, name: str) -> None:
        self.metric = metric
        self.__name__ = name

    def __call__(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        labels: ArrayLike | None = None,
        pos_label: Label | None = None,
        average: str | None = "binary",
        zero_division: ZeroDivision | None = None,
    ) -> Any:
        """For the positive class ("binary"), for each class (None), or averaged over the classes
        ("micro", "macro", "weighted"). `labels` picks and orders the classes.

        Without `zero_division`, a class's own undefined value is NaN, and in an average "warn":
        0, with a warning. 0 and 1 stand in silently, and with NaN an average skips the class.
        """
        if average is not None:
            choose("average", average, _AVERAGES)
        if zero_division is None:
            zero_division = math.nan if average in ("binary", None) else "warn"
        metric = self.metric
        value: float | Floats
        if average in ("binary", "micro"):
            cells = (
                count_outcomes(y_true, y_pred, pos_label)
                if average == "binary"
                else count_classes(y_true, y_pred, labels).pooled()
            )
            value = metric.of(cells, stand_in(zero_division))
            note = ""
            if zero_division == "warn" and math.isnan(metric.of(cells)):
                note = f"The {metric.name} counts as 0: undefined, as {metric.undefined_when}."
        elif average is None:
            counts = count_classes(y_true, y_pred, labels)
            value = metric.of_each(counts, zero_division)
            note = metric.note(counts, zero_division) if zero_division == "warn" else ""
        else:
            counts = count_classes(y_true, y_pred, labels)
            counts = counts.occurring() if labels is None else counts
            value = average_of(metric.of_each(counts, zero_division), counts, average)
            note = metric.note(counts, zero_division)
        if note:
            warnings.warn(note, UndefinedMetricWarning, stacklevel=2)
        return value


precision_score = Score(PRECISION, "precision_score")
recall_score = Score(RECALL, "recall_score")
specificity_score = Score(SPECIFICITY, "specificity_score")
false_positive_rate = Score(FALSE_POSITIVE_RATE, "false_positive_rate")
negative_predictive_value = Score(NPV, "negative_predictive_value")
f1_score = Score(F1, "f1_score")


def fbeta_score(y_true: ArrayLike, y_pred: ArrayLike, *, beta: float, **keywords: Any) -> Any:
    """F-beta, with the keywords of `f1_score`. A beta of 2 favours recall, and 0.5 precision."""
    return Score(f_beta(beta), "fbeta_score")(y_true, y_pred, **keywords)


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of cases that are predicted right, for any number of classes."""
    actual, predicted = comparable(*columns(y_true=y_true, y_pred=y_pred))
    right = int(np.count_nonzero(actual == predicted))
    # Accuracy treats both kinds of right answer alike, and both kinds of wrong one.
    return ACCURACY.of(Counts(tp=right, fp=len(actual) - right))


def balanced_accuracy(counts: ClassCounts, adjusted: bool = False) -> float:
    """The mean recall of the classes that have cases. `adjusted` moves chance to 0."""
    recalls = [recall for recall in map(RECALL.of, counts.cells.tolist()) if not math.isnan(recall)]
    mean, chance = sum(recalls) / len(recalls) if recalls else math.nan, 0.0
    if adjusted:
        chance = 1 / len(recalls) if len(recalls) > 1 else math.nan
    return (mean - chance) / (1 - chance)


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, adjusted: bool = False
) -> float:
    """The accuracy if every class were equally common: for two, (recall + specificity) / 2."""
    return balanced_accuracy(count_classes(y_true, y_pred), adjusted)


def correlation(counts: ClassCounts) -> float:
    """MCC. For two classes it comes to (TP×TN - FP×FN) / √((TP+FP)(TP+FN)(TN+FP)(TN+FN))."""
    together = actual_spread = predicted_spread = 0
    for tn, fp, fn, tp in counts.cells.tolist():  # Python's integers cannot overflow
        together += tp * tn - fp * fn
        actual_spread += (tp + fn) * (tn + fp)
        predicted_spread += (tp + fp) * (tn + fn)
    return together / math.sqrt(actual_spread * predicted_spread) if together else 0.0


def matthews_corrcoef(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The correlation of predictions with labels: 1 if perfect, 0 for chance or a constant."""
    return correlation(count_classes(y_true, y_pred))


def _total_error(size: Callable[[Floats], float], actual: Floats, predicted: Floats) -> float:
    """Adds up the `size` of the errors, a block at a time."""
    with np.errstate(invalid="ignore", over="ignore"):
        total = sum(size(actual[part] - predicted[part]) for part in blocks(len(actual)))
    if not math.isfinite(total):  # only now is it worth looking for the cause
        numbers("y_true", actual)
        numbers("y_pred", predicted)
    return total


def _squares(errors: Floats) -> float:
    return float(errors @ errors)


def _distances(errors: Floats) -> float:
    return float(np.abs(errors, out=errors).sum())


def _two_columns(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Floats, Floats]:
    actual, predicted = same_length(y_true=y_true, y_pred=y_pred)
    return floats("y_true", actual), floats("y_pred", predicted)


def sum_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """SSE: the sum of (actual - predicted)²."""
    return _total_error(_squares, *_two_columns(y_true, y_pred))


def mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """SSE divided by the number of cases."""
    actual, predicted = _two_columns(y_true, y_pred)
    return _total_error(_squares, actual, predicted) / len(actual)


def mean_absolute_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean of |actual - predicted|."""
    actual, predicted = _two_columns(y_true, y_pred)
    return _total_error(_distances, actual, predicted) / len(actual)


def r2_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """1 - SSE / (the SSE of always predicting the mean). Negative for a model worse than that.

    NaN for one case. If all the actual values are equal, it is 1 without errors and 0 with any.
    """
    actual, predicted = _two_columns(y_true, y_pred)
    errors = _total_error(_squares, actual, predicted)
    if len(actual) < 2:
        return math.nan
    mean = actual.sum() / len(actual)
    spread = sum(_squares(actual[part] - mean) for part in blocks(len(actual)))
    # The mean of equal values can be off by a rounding, which is no spread.
    if not spread or (actual[0] == actual[-1] and actual.min() == actual.max()):
        return float(errors == 0)
    return 1 - errors / spread

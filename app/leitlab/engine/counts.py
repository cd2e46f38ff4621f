"""Counting right and wrong predictions: the confusion matrix, and each class's four cells."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import BLOCK, Array, DataError, Integers, blocks, choose, columns, divide
from leitlab.engine.labels import Label, ceiling, encode, places_among, positives

MOST_CLASSES = 10_000  # in a confusion matrix, which has a cell for each pair of them
_FEW = 32  # labels under this number serve as their own places in a matrix
_AXES = {"true": 1, "pred": 0, "all": None}


class Counts(NamedTuple):
    """The four cells of a two-class confusion matrix, in scikit-learn's order."""

    tn: int = 0
    fp: int = 0
    fn: int = 0
    tp: int = 0

    def both_ways(self, classes: ArrayLike = (0, 1)) -> "ClassCounts":
        """With each of the two classes as the positive one in turn."""
        return ClassCounts(np.array(classes), np.array([self[::-1], self]), every_class=True)


class ClassCounts(NamedTuple):
    """The four cells of each class against all the others."""

    classes: Array
    cells: Integers  # a row for each class: TN, FP, FN, TP
    every_class: bool  # false if `labels` left out a class that occurs

    @property
    def support(self) -> Integers:
        """How many cases each class really has."""
        return self.cells[:, 2] + self.cells[:, 3]

    def occurring(self) -> "ClassCounts":
        """Without a class that no case has or is given, as when every label is 0."""
        if len(self.classes) > 2:  # only 0 and 1 are ever assumed
            return self
        occurs = self.cells[:, 1:].any(axis=1)
        return self._replace(classes=self.classes[occurs], cells=self.cells[occurs])

    def pooled(self) -> Counts:
        """Each cell summed over the classes, as a micro average takes them."""
        return Counts(*self.cells.sum(axis=0).tolist())


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    normalize: Literal["true", "pred", "all"] | None = None,
) -> Array:
    """How many cases of each actual class (row) were given each predicted class (column).

    The classes are sorted, unless `labels` picks and orders them. `normalize` turns the counts
    into shares of each row ("true"), of each column ("pred") or of all.
    """
    classes, (actual, predicted) = _codes(y_true, y_pred, labels)
    size = len(classes)
    if labels is not None:
        chosen, places = places_among(classes, labels)
        size = len(chosen)
        shown = (places[actual] < size) & (places[predicted] < size)
        actual, predicted = places[actual[shown]], places[predicted[shown]]
    if size > MOST_CLASSES:
        raise DataError(
            f"There are {size:,} classes, and a confusion matrix holds at most {MOST_CLASSES:,}. "
            "Pick some with labels, or use classification_report."
        )
    matrix = _cross_count(actual, predicted, size, size)
    if labels is None and 2 < size <= _FEW:
        (occurs,) = (matrix + matrix.T).sum(axis=0).nonzero()
        matrix = matrix.take(occurs, axis=0).take(occurs, axis=1)
    if normalize is None:
        return matrix
    return divide(matrix, matrix.sum(axis=choose("normalize", normalize, _AXES), keepdims=True))


def _codes(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None
) -> tuple[Array, list[Integers]]:
    """As `encode`, but that small numbers stay as they are, so some classes may have no case.

    To drop those from the counts is much quicker than to look for them among the rows.
    """
    both = columns(y_true=y_true, y_pred=y_pred)
    if labels is not None or (size := ceiling(*both)) > _FEW:
        return encode(*both)
    classes = np.arange(size).astype(np.promote_types(both[0].dtype, both[1].dtype), copy=False)
    return classes, [own.astype(np.intp, copy=False) for own in both]


def _cross_count(rows: Array, across: Array, height: int, width: int) -> Integers:
    """How often each pair of codes occurs."""
    if height == width == 2:
        return np.array(_four_cells(rows == 1, across == 1)).reshape(2, 2)
    cells = height * width
    counts = np.zeros(cells, dtype=np.intp)
    for part in blocks(len(rows), cells):
        pairs = rows[part] * width
        pairs += across[part]
        counts += np.bincount(pairs, minlength=cells)
    return counts.reshape(height, width)


def _four_cells(actual: Array, predicted: Array) -> Counts:
    tp = int(np.count_nonzero(actual & predicted))
    fn = int(np.count_nonzero(actual)) - tp
    fp = int(np.count_nonzero(predicted)) - tp
    return Counts(tn=len(actual) - tp - fn - fp, fp=fp, fn=fn, tp=tp)


def count_outcomes(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label | None = None) -> Counts:
    """The four cells for one class against all the others."""
    return _four_cells(*positives(*columns(y_true=y_true, y_pred=y_pred), pos_label=pos_label))


def count_classes(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None = None
) -> ClassCounts:
    """The four cells for every class, or for those in `labels`. Every case counts either way."""
    classes, (actual, predicted) = _codes(y_true, y_pred, labels)
    size = len(classes)
    if size * size <= BLOCK:
        matrix = _cross_count(actual, predicted, size, size)
        tp, support, flagged = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    else:  # the whole matrix would outgrow the input
        by_outcome = _cross_count(actual, actual == predicted, size, 2)
        tp, support = by_outcome[:, 1], by_outcome.sum(axis=1)
        flagged = np.bincount(predicted, minlength=size)
    cells = np.array([len(actual) - support - flagged + tp, flagged - tp, support - tp, tp]).T
    if labels is None:
        if size > 2:
            (occurs,) = (support + flagged).nonzero()
            classes, cells = classes.take(occurs), cells.take(occurs, axis=0)
        return ClassCounts(classes, cells, every_class=True)
    chosen, places = places_among(classes, labels)
    picked = np.tile(Counts(tn=len(actual)), (len(chosen) + 1, 1))  # the last takes those left out
    picked[places] = cells
    left_out = (places == len(chosen)) & (support + flagged > 0)
    return ClassCounts(chosen, picked[:-1], every_class=not left_out.any())

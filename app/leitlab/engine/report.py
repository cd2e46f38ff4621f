"""The classification report: precision, recall, F1 and support for each class, and averaged."""

import math
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import DataError
from leitlab.engine.counts import ClassCounts, count_classes
from leitlab.engine.labels import Label
from leitlab.engine.metrics import (
    F1,
    PRECISION,
    RECALL,
    UndefinedMetricWarning,
    ZeroDivision,
    average_of,
    stand_in,
)
from leitlab.text import printable

_METRICS = (PRECISION, RECALL, F1)
_HEADINGS = ("precision", "recall", "f1-score", "support")


class Line(NamedTuple):
    name: str
    precision: float
    recall: float
    f1: float
    support: int


class Report(NamedTuple):
    classes: list[Line]
    averages: list[Line]  # micro, macro and weighted
    accuracy: float | None  # the micro average, if no class is left out
    notes: list[str]  # what became of undefined values

    def as_dict(self) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for line in self.classes + self.averages:
            name, entry = line.name, dict(zip(_HEADINGS, line[1:], strict=True))
            as_accuracy = line is self.averages[0] and self.accuracy is not None
            entries |= {"accuracy": self.accuracy} if as_accuracy else {name: entry}
        if len(entries) < len(self.classes) + len(self.averages):
            raise DataError("Two lines of the report have one name. Give distinct target_names.")
        return entries

    def as_text(self, digits: int = 2) -> str:
        """Laid out as scikit-learn does it."""
        if not isinstance(digits, int) or digits < 0:
            raise DataError(f"digits is {digits!r}. Give a whole number, 0 or more.")
        classes = [_cells(line, digits) for line in self.classes]
        averages = [_cells(line, digits) for line in self.averages]
        if self.accuracy is not None:
            averages[0][:3] = "accuracy", "", ""
        width = max(len(name) for name, *_ in classes + averages)
        blocks = [
            [
                f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells)
                for name, *cells in rows
            ]
            for rows in ([["", *_HEADINGS]], classes, averages)
        ]
        return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _cells(line: Line, digits: int) -> list[str]:
    values = ("undefined" if math.isnan(value) else f"{value:.{digits}f}" for value in line[1:4])
    return [printable(line.name), *values, str(line.support)]


def build_report(
    counts: ClassCounts,
    target_names: Iterable[Label] | None = None,
    zero_division: ZeroDivision = "warn",
) -> Report:
    names = list(map(str, counts.classes if target_names is None else target_names))
    if len(names) != len(counts.classes):
        raise DataError(
            f"target_names has {len(names)} names for {len(counts.classes)} classes. "
            "Give one for each class, or pick the classes with labels."
        )
    values = [metric.of_each(counts, zero_division) for metric in _METRICS]
    classes = list(map(Line, names, *(each.tolist() for each in values), counts.support.tolist()))
    counts = counts._replace(classes=np.array(names))  # so that the notes use these names
    pooled, support = counts.pooled(), int(counts.support.sum())
    means = {"micro": [metric.of(pooled, stand_in(zero_division)) for metric in _METRICS]}
    for average in "macro", "weighted":
        means[average] = [average_of(each, counts, average) for each in values]
    averages = [Line(f"{name} avg", p, r, f1, support) for name, (p, r, f1) in means.items()]
    notes = [note for metric in _METRICS if (note := metric.note(counts, zero_division))]
    return Report(classes, averages, averages[0].f1 if counts.every_class else None, notes)


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Iterable[Label] | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """The report as text, or with `output_dict` as a dictionary of its unrounded lines."""
    counts = count_classes(y_true, y_pred, labels)
    names = None if target_names is None else list(target_names)
    if labels is None and (names is None or len(names) < len(counts.classes)):
        counts = counts.occurring()
    report = build_report(counts, names, zero_division)
    for note in report.notes:
        warnings.warn(note, UndefinedMetricWarning, stacklevel=2)
    return report.as_dict() if output_dict else report.as_text(digits)

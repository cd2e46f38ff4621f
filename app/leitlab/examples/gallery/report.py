import math
from functools import lru_cache
from typing import NamedTuple

from leitlab.engine.arrays import Array
from leitlab.engine.counts import ClassCounts, Counts, confusion_matrix, count_classes
from leitlab.engine.datasets import Dataset
from leitlab.engine.metrics import F1, PRECISION, RECALL
from leitlab.engine.report import Line, Report, build_report
from leitlab.examples.inputs.datasets import choose_table
from leitlab.examples.knobs import Knobs
from leitlab.examples.metrics.classes import class_sizes, halves, tree_predictions
from leitlab.examples.panels import decimal, percent, undefined, working
from leitlab.scene import Cell, Scene, Steps, Table

TITLE = "Classification report"
SUMMARY = "Several classes: the confusion matrix as a heat map, and the report that follows."
SUBJECT = "Classification metrics"
ORDER = 9

_METRICS = {"precision": PRECISION, "recall": RECALL, "f1": F1}
_AVERAGES = ("macro", "weighted")
_COLUMNS = (*_METRICS, "support")


class Tested(NamedTuple):
    matrix: Array
    counts: ClassCounts
    report: Report


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, ("penguins", "iris", "wine", "hypothyroid"), resets=("class",))
    names = list(class_sizes(data))
    focus = knobs.choice("focus", ("accuracy", *_COLUMNS, *_AVERAGES))
    name = knobs.choice("class", names, default=names[len(names) // 2])
    depth = knobs.whole("depth", range(1, 7), default=2, label="Tree depth")
    knobs.progress("Growing a tree")
    tested = _held_out(data, depth)
    place = names.index(name)
    if focus == "accuracy":
        steps, sentence = _accuracy(tested)
    elif focus in _AVERAGES:
        steps, sentence = _average(tested.report, focus)
    else:
        steps, sentence = _one_class(tested, place, focus)
    return Scene(
        TITLE,
        [[_heat_map(tested, place, focus), steps], [_report(tested.report, place, focus)]],
        sentence,
        "Set the depth to 1. Which class suffers, and which average shows it?",
    )


@lru_cache(maxsize=32)
def _held_out(data: Dataset, depth: int) -> Tested:
    """A tree is grown on half of the rows, and judged on the other half."""
    training, test = halves(data.y)
    y_test, predicted = data.y[test], tree_predictions(data, training, test, depth)
    labels = list(class_sizes(data))
    counts = count_classes(y_test, predicted, labels)
    return Tested(confusion_matrix(y_test, predicted, labels=labels), counts, build_report(counts))


def _heat_map(tested: Tested, place: int, focus: str) -> Table:
    names = [line.name for line in tested.report.classes]
    across, down = focus in ("recall", "f1", "support"), focus in ("precision", "f1")
    most = int(tested.matrix.max())
    rows = [
        [Cell(name, lit=across and row == place)]
        + [
            Cell(
                f"{count:,}",
                lit=(across and row == place) or (down and column == place),
                heat=count / most,
            )
            for column, count in enumerate(counts)
        ]
        for row, (name, counts) in enumerate(zip(names, tested.matrix.tolist(), strict=True))
    ]
    return Table("Actual ↓  predicted →", ["", *names], rows)


def _report(report: Report, place: int, focus: str) -> Table:
    def cells(line: Line, lit: str = "") -> list[Cell]:
        texts = [*map(decimal, line[1:4]), f"{line.support:,}"]
        values = (Cell(text, lit=key == lit) for key, text in zip(_COLUMNS, texts, strict=True))
        return [Cell(line.name), *values]

    micro, *averages = report.averages
    rows = [cells(line, focus * (row == place)) for row, line in enumerate(report.classes)]
    # With every class counted, the micro average is the accuracy.
    accuracy = cells(micro, "f1" * (focus == "accuracy"))[3:]
    rows.append([Cell("accuracy"), Cell(""), Cell(""), *accuracy])
    rows += [cells(line, "f1" * line.name.startswith(focus)) for line in averages]
    return Table("", ["on held-out rows", "precision", "recall", "f1-score", "support"], rows)


def _accuracy(tested: Tested) -> tuple[Steps, str]:
    right, rows = tested.matrix.diagonal().tolist(), int(tested.matrix.sum())
    accuracy = tested.report.averages[0].f1
    lines = ["= diagonal / all", f"= ({' + '.join(map(str, right))}) / {rows}", f"= {accuracy:.3f}"]
    return Steps("Accuracy", lines), (
        f"The diagonal holds the right answers, {sum(right):,} of {rows:,}. Any other cell counts "
        "cases of its row's class that were taken for its column's."
    )


def _one_class(tested: Tested, place: int, focus: str) -> tuple[Steps, str]:
    line, counts = tested.report.classes[place], Counts(*tested.counts.cells[place].tolist())
    name, flagged = line.name, counts.tp + counts.fp
    if focus == "support":
        row = " + ".join(map(str, tested.matrix[place].tolist()))
        return (
            Steps("Support", ["= the sum of its row", f"= {row} = {line.support}"]),
            f"The support of {name} is {line.support:,}: that many of the held-out rows really "
            "are of this class, whatever the model says.",
        )
    metric = _METRICS[focus]
    said = {
        "precision": f"Of the {flagged:,} in the {name} column, {counts.tp:,} really are {name}",
        "recall": f"Of the {line.support:,} in the {name} row, the model finds {counts.tp:,}",
        "f1": f"The model finds {counts.tp:,} of class {name}, misses {counts.fn:,} and wrongly "
        f"adds {counts.fp:,}",
    }[focus]
    value = metric.of(counts)
    if math.isnan(value):
        sentence = f"Take {name} as the positive class. {undefined(metric)} It counts as 0."
    else:
        sentence = f"{said}, so the {metric.name} for this class is {percent(value)}."
    return working(metric, counts), sentence


def _average(report: Report, average: str) -> tuple[Steps, str]:
    lines = [line for line in report.classes if not math.isnan(line.f1)]
    result = report.averages[1 + _AVERAGES.index(average)]
    if average == "macro":
        terms, total = [f"{line.f1:.3f}" for line in lines], len(lines)
        meaning = "counts every class alike, however few its rows"
    else:
        terms, total = [f"{line.support}×{line.f1:.3f}" for line in lines], result.support
        meaning = "counts each class by its support, so large classes can hide a small one"
    steps = [f"= ({' + '.join(terms)}) / {total}", f"= {decimal(result.f1)}"]
    return (
        Steps(f"{average.capitalize()} average F1", steps),
        " ".join([f"The {average} average {meaning}: F1 is {result.f1:.3f}.", *report.notes]),
    )

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.counts import ClassCounts, Counts, confusion_matrix, count_classes
from leitlab.engine.datasets import Dataset, load_dataset
from leitlab.engine.metrics import F1, PRECISION, RECALL
from leitlab.engine.report import Line, Report, build_report
from leitlab.examples.knobs import Knobs
from leitlab.examples.sources import Source, choose_source, read_table
from leitlab.scene import Cell, Scene, Steps, Table
from leitlab.subjects.columns import target_column
from leitlab.subjects.metric_panels import working
from leitlab.subjects.model_columns import choose_output
from leitlab.subjects.predictions import read_predictions
from leitlab.subjects.samples import class_sizes, half_rows, tree_predictions
from leitlab.subjects.scores import Scored, choose_positive, choose_threshold, own_scored
from leitlab.subjects.training_table import choose_target, left_out, named_target
from leitlab.subjects.wording import decimal, percent, plain_mean, undefined, weighted_mean

TITLE = "Classification report"
SUMMARY = "Several classes: the confusion matrix as a heat map, and the report that follows."
SUBJECT = "Classification metrics"
ORDER = 9

_METRICS = {"precision": PRECISION, "recall": RECALL, "f1": F1}
_AVERAGES = ("macro", "weighted")
_HELD_OUT = "on held-out rows"
_BASKETS = "toy_baskets"
_COLUMNS = (*_METRICS, "support")


class Tested(NamedTuple):
    matrix: Array
    counts: ClassCounts
    report: Report
    rows: str  # which they are, as a heading
    notes: Sequence[str] = ()


def build(knobs: Knobs) -> Scene:
    focus = knobs.choice("focus", ("accuracy", *_COLUMNS, *_AVERAGES, "micro"))
    bundled = ("penguins", "iris", "wine", "hypothyroid", _BASKETS)
    source = choose_source(knobs, bundled, ("class",))
    if source == _BASKETS:  # which brings its robot's guesses
        knobs.setting("depth")  # kept for when a tree comes back
        toys = load_dataset(_BASKETS)
        tested = _tested(toys.y, toys.columns["guess"], "toys")
        name = _choose_class(knobs, tested.counts.classes.tolist())
    elif isinstance(source, str):
        tested, name = _tree(knobs, load_dataset(source))
    else:
        tested, name = _own(knobs, source)
    place = tested.counts.classes.tolist().index(name)
    if focus not in _METRICS:  # whose own sentences say what is undefined
        knobs.notes[:0] = tested.report.notes
    if focus == "accuracy":
        steps, sentence = _accuracy(tested)
    elif focus == "micro":
        steps, sentence = _micro(tested)
    elif focus in _AVERAGES:
        steps, sentence = _average(tested.report, focus)
    else:
        steps, sentence = _one_class(tested, place, focus)
    if np.count_nonzero(predicted := tested.matrix.sum(axis=0)) == 1:
        knobs.notes.append(
            f"The model predicts {tested.counts.classes[predicted.argmax()]} for every row."
        )
    line, (micro, macro, weighted) = tested.report.classes[place], tested.report.averages
    suggested, answer = _suggestion(tested)
    return Scene(
        TITLE,
        [
            [_heat_map(tested, place, focus), replace(steps, name="working")],
            *([[_report(tested, place, focus, averages=False)]] if knobs.shows("classes") else []),
            [_report(tested, place, focus)],
        ],
        sentence,
        suggested,
        {
            **dict(zip(_COLUMNS, (*line[1:4], line.support), strict=True)),
            "accuracy": micro.f1,
            "micro": micro.f1,
            "macro": macro.f1,
            "weighted": weighted.f1,
            "average": {"micro": micro.f1, "macro": macro.f1, "weighted": weighted.f1}.get(
                focus, math.nan
            ),
        },
        try_answer=answer,
    )


def _suggestion(tested: Tested) -> tuple[str, str]:
    worst = min(tested.report.classes, key=lambda line: line.recall if line.support else math.inf)
    answer = f"Here {worst.name} has the lowest recall, {decimal(worst.recall)}."
    if tested.rows == _HELD_OUT:
        return (
            "Set the depth to 1. Which class suffers, and which average shows it?",
            f"{answer} The macro average counts it like any other class, however small it is.",
        )
    return "Set the focus to recall, and step through the classes. Which is missed most?", answer


def _choose_class(knobs: Knobs, names: list[str]) -> str:
    return knobs.choice("class", names, default=names[len(names) // 2])


def _tree(knobs: Knobs, data: Dataset) -> tuple[Tested, str]:
    name = _choose_class(knobs, _held_classes(data))
    depth = knobs.whole("depth", range(1, 7), default=2, label="Tree depth")
    knobs.on_status("Growing a tree")
    knobs.notes.insert(0, "leitlab trained this model, a tree, on the other half of the rows.")
    return _held_out(data, depth), name


def _own(knobs: Knobs, source: Source) -> tuple[Tested, str]:
    """The table's predictions, or its scores at a threshold, or else a tree's."""
    for key in "depth", "threshold":  # each is kept for when its kind of model comes back
        knobs.setting(key)
    table = read_table(source)
    target = named_target(knobs, table, "classes")
    output = choose_output(knobs, table, target, "predicted", ("class", "threshold"))
    if not output:
        resets = ("class", "predicted", "score", "positive")
        return _tree(knobs, choose_target(knobs, source, "classes", resets))
    if output.key == "predicted":
        tested = _predicted(source, target, output.column)
    else:
        data, notes = own_scored(choose_positive(knobs, source, target, output, ("class",)))
        tested = _flagged(data, choose_threshold(knobs, data))._replace(notes=notes)
    knobs.notes += tested.notes
    return tested, _choose_class(knobs, [line.name for line in tested.report.classes])


def _tested(actual: Array, predicted: Array, rows: str) -> Tested:
    labels = count_classes(actual, predicted).classes.tolist()
    with suppress(ValueError):  # numbers go in their own order, with 9 before 10
        labels = sorted(labels, key=float)
    counts = count_classes(actual, predicted, labels)
    return Tested(
        confusion_matrix(actual, predicted, labels=labels), counts, build_report(counts), rows
    )


@lru_cache(maxsize=8)
def _held_classes(data: Dataset) -> list[str]:
    """A class of one row may have none to be tested on."""
    held = set(data.y[half_rows(data.y)[1]].tolist())
    return [name for name in class_sizes(data) if name in held]


@lru_cache(maxsize=32)
def _held_out(data: Dataset, depth: int) -> Tested:
    """A tree is grown on half of the rows, and judged on the other half."""
    training, test = half_rows(data.y)
    return _tested(data.y[test], tree_predictions(data, training, test, depth), _HELD_OUT)


@lru_cache(maxsize=4)
def _predicted(source: Source, target: str, column: str) -> Tested:
    table = read_table(source)
    kept, actual, predicted, notes = read_predictions(table, target, column)
    merged = target_column(table, target, "classes").notes
    notes = [*left_out(table, kept, f"{target} or no {column}"), *merged, *notes]
    return _tested(actual, predicted, column)._replace(notes=notes)


def _flagged(data: Scored, threshold: float) -> Tested:
    cells = data.ranking.counts_at(threshold)
    counts = cells.both_ways([data.story.negative, data.story.positive])
    matrix = np.reshape(cells, (2, 2))
    return Tested(matrix, counts, build_report(counts), f"flagged from {threshold:g}")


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
    return Table("Actual ↓  predicted →", ["", *names], rows, name="matrix")


def _report(tested: Tested, place: int, focus: str, averages: bool = True) -> Table:
    def cells(line: Line, lit: str = "") -> list[Cell]:
        texts = [*map(decimal, line[1:4]), f"{line.support:,}"]
        values = (Cell(text, lit=key == lit) for key, text in zip(_COLUMNS, texts, strict=True))
        return [Cell(line.name), *values]

    report = tested.report
    micro, *means = report.averages
    rows = [cells(line, focus * (row == place)) for row, line in enumerate(report.classes)]
    columns = [tested.rows, "precision", "recall", "f1-score", "support"]
    if not averages:
        return Table("", columns, rows, name="classes")
    # With every class counted, the micro average is the accuracy.
    accuracy = cells(micro, "f1" * (focus in ("accuracy", "micro")))[3:]
    rows.append([Cell("accuracy"), Cell(""), Cell(""), *accuracy])
    rows += [cells(line, "f1" * line.name.startswith(focus)) for line in means]
    return Table("", columns, rows, name="report")


def _accuracy(tested: Tested) -> tuple[Steps, str]:
    right, rows = tested.matrix.diagonal().tolist(), int(tested.matrix.sum())
    accuracy = tested.report.averages[0].f1
    lines = ["= diagonal / all", f"= ({' + '.join(map(str, right))}) / {rows}", f"= {accuracy:.3f}"]
    return Steps("Accuracy", lines), (
        f"The diagonal holds the right answers, {sum(right):,} of {rows:,}. Any other cell counts "
        "cases of its row's class that were taken for its column's."
    )


def _micro(tested: Tested) -> tuple[Steps, str]:
    pooled = tested.counts.pooled()
    return replace(working(F1, pooled), title="Micro average F1"), (
        f"The micro average pools the classes' cells: TP {pooled.tp:,}, FP {pooled.fp:,} and FN "
        f"{pooled.fn:,}. Each mistake is one class's FP and another's FN, so it is the accuracy."
    )


def _one_class(tested: Tested, place: int, focus: str) -> tuple[Steps, str]:
    line, counts = tested.report.classes[place], Counts(*tested.counts.cells[place].tolist())
    name, flagged = line.name, counts.tp + counts.fp
    if focus == "support":
        row = " + ".join(map(str, tested.matrix[place].tolist()))
        return (
            Steps("Support", ["= the sum of its row", f"= {row} = {line.support}"]),
            f"The support of {name} is {line.support:,}: that many of the tested rows really "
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
    scores = [f"{line.f1:.3f}" for line in report.classes]
    result = report.averages[1 + _AVERAGES.index(average)]
    if average == "macro":
        mean = plain_mean(scores)
        meaning = "counts every class alike, however few its rows"
    else:
        mean = weighted_mean([line.support for line in report.classes], scores)
        meaning = "counts each class by its support, so large classes can hide a small one"
    steps = [f"= {mean}", f"= {decimal(result.f1)}"]
    return (
        Steps(f"{average.capitalize()} average F1", steps),
        f"The {average} average {meaning}: F1 is {result.f1:.3f}.",
    )

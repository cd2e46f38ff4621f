"""Two classes from a user's table, with its own model's output or the features to train one on."""

from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.datasets import Dataset
from leitlab.errors import suggestion
from leitlab.examples.controls import Question, Reply
from leitlab.examples.knobs import Knobs, among
from leitlab.examples.sources import Source, read_table
from leitlab.subjects.inputs.columns import Column, listed, number_column, target_column
from leitlab.subjects.inputs.datasets import ignored_columns, left_out, own_dataset
from leitlab.subjects.inputs.outputs import Output, obvious_positive, read_predictions, true_classes
from leitlab.tables import Table
from leitlab.tables.rows import MOST_CELLS
from leitlab.tables.table import MOST_COLUMNS


class Request(NamedTuple):
    source: Source
    target: str
    positive: str
    output: Output | None  # None, for a model to be trained
    ignored: tuple[str, ...]


class TwoClasses(NamedTuple):
    y: Array  # True where a row is positive
    negative: str  # the other class, or a name for all the others
    scores: Floats | None
    features: dict[str, Floats]
    notes: list[str]


def choose_positive(
    knobs: Knobs, source: Source, target: str, output: Output | None, resets: tuple[str, ...]
) -> Request:
    """Adds the control `positive`, and reads the key `ignore`."""
    table = read_table(source)
    classes = true_classes(table, target)
    obvious = obvious_positive(classes)
    typed = knobs.setting("positive", obvious).strip()
    if not typed:
        problem = f"Name the positive class of '{target}', with positive=LABEL."
        raise Question(
            table.fault(None, f"{problem} {suggestion('', classes)}"),
            f"Which class of {target} is the positive one, that the model looks for?",
            [Reply(label, "", {"positive": label}) for label in classes],
        )
    if not among(typed, classes):
        problem = f"No row has '{typed}' as its {target}, so it cannot be the positive class."
        raise table.fault(None, f"{problem} {suggestion(typed, classes)}")
    positive = knobs.choice("positive", classes, obvious, resets=("threshold", *resets))
    return Request(source, target, positive, output, ignored_columns(knobs, table))


def two_classes(request: Request) -> TwoClasses:
    source, target, positive, output, ignored = request
    table = read_table(source)
    others = [label for label in true_classes(table, target) if label != positive]
    negative = others[0] if len(others) == 1 else f"not {positive}"
    pooled = [f"Counted as negative: {listed(others)}."] if len(others) > 1 else []
    if not output:
        data, notes = own_dataset(source, target, "classes", ignored)
        y = data.y == positive
        _need(table, y, request, 2, "so that one can be learnt from and one held out")
        # In this order, every other row makes a half with its share of each class.
        order = y.argsort(kind="stable")
        features = {name: column[order] for name, column in _as_numbers(data, table).items()}
        return TwoClasses(y[order], negative, None, features, [*notes, *pooled])
    y, (scores,), notes = scored_rows(request, [output])
    if pooled and output.key == "predicted":
        _, actual, predicted, _ = read_predictions(table, target, output.column)
        right = f"{(actual == predicted).sum():,} of {len(actual):,}"
        pooled.append(f"Class by class, as the example report shows, {right} are right.")
    return TwoClasses(y, negative, scores, {}, [*notes, *pooled])


def scored_rows(request: Request, outputs: list[Output]) -> tuple[Array, list[Floats], list[str]]:
    """Of the rows that have every output: which are positive, each output's scores, and notes."""
    table = read_table(request.source)
    labels = target_column(table, request.target, "classes")
    columns = [_scores(table, request, output) for output in outputs]
    kept = np.logical_and.reduce([column.known for column in (labels, *columns)])
    y, names = labels.values[kept] == request.positive, [output.column for output in outputs]
    _need(table, y, request, 1, f"with a value under {' and '.join(map(repr, names))}")
    notes = left_out(table, kept, " or no ".join([request.target, *names]))
    notes += [note for column in (labels, *columns) for note in column.notes]
    return y, [column.values[kept] for column in columns], notes


def _scores(table: Table, request: Request, output: Output) -> Column:
    """A prediction scores 1 if it is the positive class, and 0 if not."""
    if output.key == "score":
        return number_column(table, output.column)
    kept, _, predicted, notes = read_predictions(table, request.target, output.column)
    scores = np.zeros(len(kept))
    scores[kept] = predicted == request.positive
    return Column(scores, kept, tuple(notes))


def _need(table: Table, y: Array, request: Request, fewest: int, why: str) -> None:
    found = int(y.sum())
    if min(found, len(y) - found) < fewest:
        raise table.fault(
            None,
            f"'{request.target}' is '{request.positive}' in {found:,} of {len(y):,} usable rows. "
            f"Give at least {fewest} with it and {fewest} without, {why}.",
        )


def _as_numbers(data: Dataset, table: Table) -> dict[str, Floats]:
    """A category becomes a column that is 1 where a row has it, and 0 elsewhere."""
    features = {}
    for name in data.feature_names:
        column = data.columns[name]
        if name in data.numeric_features:
            features[name] = column
            continue
        for label in sorted(label for label in set(column.tolist()) if isinstance(label, str)):
            features[f"{name}={label}"] = (column == label).astype(float)
        if len(features) > min(MOST_COLUMNS, MOST_CELLS // len(column)):
            raise table.fault(
                None,
                "There are too many categories to fit a model. Leave some columns out with "
                "ignore=A,B or bring your own scores with score=COLUMN.",
            )
    return features

"""Two-class cases with a score each: what the examples with a threshold work on."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.curves import Ranking, rank
from leitlab.engine.datasets import Dataset, load_dataset
from leitlab.engine.logistic import fit_logistic
from leitlab.errors import suggestion
from leitlab.examples.controls import Reply, TableQuestion
from leitlab.examples.knobs import Knobs, among
from leitlab.examples.sources import Source, choose_source, read_table
from leitlab.subjects.columns import Column, listed, number_column, target_column
from leitlab.subjects.model_columns import Output, choose_output
from leitlab.subjects.predictions import obvious_positive, read_predictions, true_classes
from leitlab.subjects.training_table import ignored_columns, left_out, named_target, own_dataset
from leitlab.tables import Table
from leitlab.tables.rows import MOST_CELLS
from leitlab.tables.table import MOST_COLUMNS

# Up to this many cases, each step of the slider moves the threshold past one score.
_FEW = 40
TRAINING, HELD_OUT = slice(0, None, 2), slice(1, None, 2)  # a model's rows: every other one
_TRAINED = "leitlab trained this model, a logistic regression, on the other half of the rows"


class Request(NamedTuple):
    source: Source
    target: str
    positive: str
    output: Output | None  # None, for a model to be trained
    ignored: tuple[str, ...]


class _TwoClasses(NamedTuple):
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
        raise TableQuestion(
            table.fault(None, f"{problem} {suggestion('', classes)}"),
            f"Which class of {target} is the positive one, that the model looks for?",
            [Reply(label, "", {"positive": label}) for label in classes],
        )
    if not among(typed, classes):
        problem = f"No row has '{typed}' as its {target}, so it cannot be the positive class."
        raise table.fault(None, f"{problem} {suggestion(typed, classes)}")
    positive = knobs.choice("positive", classes, obvious, ("threshold", *resets), of_data=True)
    return Request(source, target, positive, output, ignored_columns(knobs, table))


def _two_classes(request: Request) -> _TwoClasses:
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
        return _TwoClasses(y[order], negative, None, features, [*notes, *pooled])
    y, (scores,), notes = scored_rows(request, [output])
    if pooled and output.key == "predicted":
        _, actual, predicted, _ = read_predictions(table, target, output.column)
        right = f"{(actual == predicted).sum():,} of {len(actual):,}"
        pooled.append(f"Class by class, as the example report shows, {right} are right.")
    return _TwoClasses(y, negative, scores, {}, [*notes, *pooled])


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


class Story(NamedTuple):
    """What a data set's classes are called, in labels and in sentences."""

    positive: str
    negative: str
    cases: str
    positives: str
    negatives: str
    features: tuple[str, ...] = ()  # for the model; without any, the data brings its own scores


# The models get weak features on purpose: where the classes do not overlap, no threshold matters.
STORIES = {
    "toys": Story("dinosaur", "other", "toys", "dinosaurs", "other toys"),
    "fawcett": Story("positive", "negative", "cases", "positives", "negatives"),
    "breast_cancer": Story(
        "malignant",
        "benign",
        "tumours",
        "malignant tumours",
        "benign tumours",
        ("mean_texture", "mean_smoothness", "mean_symmetry"),
    ),
    "hypothyroid": Story(
        "hypothyroid",
        "negative",
        "patients",
        "hypothyroid patients",
        "other patients",
        ("age", "T3", "T4U"),
    ),
}


@dataclass(frozen=True, eq=False)  # hashed by identity, so that work on it can be cached
class Scored:
    story: Story
    ranking: Ranking  # both classes have cases in it
    stops: Sequence[float]  # for a threshold. The first and the last span every score
    X: Floats  # every row, held out or not: a column for each of `story.features`, NaN for gaps
    y: Array  # every row: True where it is positive
    middle: float = 0.5  # where a threshold starts
    request: Request | None = None  # of a user's table
    names: tuple[Sequence[str], Sequence[str]] = ((), ())  # of the cases, as `ranking` has them

    @property
    def is_predictions(self) -> bool:
        """Whether the scores are only 1 for "predicted positive" and 0 for "not"."""
        output = self.request and self.request.output
        return bool(output and output.key == "predicted")


def held_out_ranking(X: Floats, y: Array) -> Ranking:
    """Fits the logistic regression on half of the rows, and scores the other half."""
    model = fit_logistic(X[TRAINING], y[TRAINING])
    return rank(y[HELD_OUT], model.probability(X[HELD_OUT]))


def _scored(story: Story, X: Floats, y: Array, given: Floats | None) -> Scored:
    ranking = held_out_ranking(X, y) if given is None else rank(y, given)
    scores = np.concatenate(ranking)
    low, high = float(scores.min()), float(scores.max())
    if low >= 0 and high <= 1:
        grid, middle = [step / 100 for step in range(101)], 0.5
    else:
        grid = _round_steps(low, high)
        middle = 0.0 if low < 0 < high else grid[len(grid) // 2]
    stops = {grid[0], middle, grid[-1], *(scores.tolist() if len(scores) <= _FEW else grid)}
    return Scored(story, ranking, tuple(sorted(stops)), X, y, middle)


def _round_steps(low: float, high: float) -> list[float]:
    """About a hundred round numbers, from one that flags every score to one that flags none."""
    span = max(high - low or abs(high), abs(high) * 1e-9, 1e-100)
    digits = 2 - round(math.log10(span))
    step = 10.0**-digits
    first, last = math.floor(low / step), math.floor(high / step) + 1
    grid = [round(steps * step, digits) for steps in range(first, last + 2)]
    return [min(grid[0], low), *grid[1 : bisect_right(grid, high) + 1]]


def _matrix(columns: Iterable[Floats], rows: int) -> Floats:
    return np.array(list(columns)).reshape(-1, rows).T


@cache
def scored(name: str) -> Scored:
    if name == "toy_piles":  # five piles of ten, for each of which the robot's chance comes true
        dinosaurs = np.arange(1, 10, 2).repeat(10)
        y = np.arange(50) % 10 < dinosaurs
        return _scored(STORIES["toys"], _matrix((), len(y)), y, dinosaurs / 10)
    story, data = STORIES[name], load_dataset(name)
    X = _matrix((data.columns[feature] for feature in story.features), len(data.y))
    given = None if story.features else data.columns["score"]
    y = data.y == story.positive
    names = names_by(data.columns["score"], y) if name == "toys" else ((), ())
    return replace(_scored(story, X, y, given), names=names)


def names_by(
    values: Floats, y: Array, rows: Array | slice = slice(None)
) -> tuple[list[str], list[str]]:
    """The names of the other toys and of the dinosaurs among `rows`, each from the lowest value."""
    order = values[rows].argsort(kind="stable")
    names, y = load_dataset("toys").columns["toy"][rows][order], y[rows][order]
    return names[~y].tolist(), names[y].tolist()


def weak_features(data: Scored) -> str:
    """The end of a sentence on a bundled model, whose scores would pass for the best possible."""
    return "" if data.request else f", from {len(data.story.features)} weak features on purpose"


@lru_cache(maxsize=2)
def own_scored(request: Request) -> tuple[Scored, list[str]]:
    y, negative, given, features, notes = _two_classes(request)
    positive = request.positive
    story = Story(
        positive, negative, "cases", f"“{positive}” cases", f"“{negative}” cases", tuple(features)
    )
    request.source.on_status("Scoring the rows", 0, 1)
    data = _scored(story, _matrix(features.values(), len(y)), y, given)
    return replace(data, request=request), notes


def choose_scored(
    knobs: Knobs,
    bundled: Iterable[str] = tuple(STORIES),
    resets: tuple[str, ...] = (),
    prefers: str = "score",
    rival: str | None = None,
) -> Scored:
    """Adds the control `data`, and for a user's CSV `predicted`, `score` and `positive`.

    Of a table with both kinds of column, the example judges the kind that it `prefers`.
    """
    source = choose_source(knobs, bundled, resets if rival is None else (*resets, "rival"))
    notes: list[str] = []
    if isinstance(source, str):
        data = scored(source)
    else:
        table = read_table(source)
        target = named_target(knobs, table, "classes")
        output = choose_output(knobs, table, target, prefers, ("threshold", *resets), rival or "")
        data, notes = own_scored(choose_positive(knobs, source, target, output, resets))
    if data.story.features:
        knobs.notes.insert(0, f"{_TRAINED}{weak_features(data)}.")
    elif data.is_predictions and prefers == "score":
        knobs.notes.append("Predictions give only one threshold; scores would give a whole curve.")
    knobs.notes += notes
    return data


def choose_trainable(knobs: Knobs, bundled: Iterable[str]) -> Scored:
    """As `choose_scored`, for an example that fits models of its own, and so judges no column."""
    source = choose_source(knobs, bundled, ())
    if isinstance(source, str):
        return scored(source)
    target = named_target(knobs, read_table(source), "classes")
    data, notes = own_scored(choose_positive(knobs, source, target, None, ()))
    knobs.notes += notes
    return data


def choose_threshold(knobs: Knobs, data: Scored) -> float:
    return knobs.slider("threshold", data.stops, default=data.middle)


def choose_scores(knobs: Knobs, bundled: Iterable[str] = tuple(STORIES)) -> tuple[Scored, float]:
    """Adds the controls of `choose_scored` and `threshold`, and returns what they are set to."""
    data = choose_scored(knobs, bundled)
    return data, choose_threshold(knobs, data)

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
from leitlab.engine.datasets import load_dataset
from leitlab.engine.logistic import fit_logistic
from leitlab.examples.knobs import Knobs
from leitlab.examples.sources import choose_source, read_table
from leitlab.subjects.inputs.datasets import named_target
from leitlab.subjects.inputs.outputs import choose_output
from leitlab.subjects.inputs.own_scores import Request, choose_positive, two_classes

# Up to this many cases, each step of the slider moves the threshold past one score.
_FEW = 40
_TRAINED = "leitlab trained this model, a logistic regression, on the other half of the rows."


class Story(NamedTuple):
    """What a data set's classes are called, in labels and in sentences."""

    positive: str
    negative: str
    cases: str
    positives: str
    negatives: str
    features: tuple[str, ...] = ()  # for the model; without any, the data brings its own scores


# The models get weak features on purpose: where the classes do not overlap, no threshold matters.
_STORIES = {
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

    @property
    def is_predictions(self) -> bool:
        """Whether the scores are only 1 for "predicted positive" and 0 for "not"."""
        output = self.request and self.request.output
        return bool(output and output.key == "predicted")


def held_out_ranking(X: Floats, y: Array) -> Ranking:
    """Fits the logistic regression on half of the rows, and scores the other half."""
    training, held_out = slice(0, None, 2), slice(1, None, 2)
    model = fit_logistic(X[training], y[training])
    return rank(y[held_out], model.probability(X[held_out]))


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
    story, data = _STORIES[name], load_dataset(name)
    X = _matrix((data.columns[feature] for feature in story.features), len(data.y))
    given = None if story.features else data.columns["score"]
    return _scored(story, X, data.y == story.positive, given)


@lru_cache(maxsize=2)
def own_scored(request: Request) -> tuple[Scored, list[str]]:
    y, negative, given, features, notes = two_classes(request)
    positive = request.positive
    story = Story(
        positive, negative, "cases", f"“{positive}” cases", f"“{negative}” cases", tuple(features)
    )
    request.source.progress("Scoring the rows", 0, 1)
    data = _scored(story, _matrix(features.values(), len(y)), y, given)
    return replace(data, request=request), notes


def choose_scored(
    knobs: Knobs,
    bundled: Iterable[str] = tuple(_STORIES),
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
        knobs.notes.insert(0, _TRAINED)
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


def choose_scores(knobs: Knobs, bundled: Iterable[str] = tuple(_STORIES)) -> tuple[Scored, float]:
    """Adds the controls of `choose_scored` and `threshold`, and returns what they are set to."""
    data = choose_scored(knobs, bundled)
    return data, choose_threshold(knobs, data)

import math
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.datasets import Dataset
from leitlab.engine.metrics import mean_squared_error
from leitlab.engine.trees.gradient_boosting import gradient_boost
from leitlab.examples.knobs import Knobs, Progress
from leitlab.scene import Axis, Chart, Scene, Series, Steps
from leitlab.subjects.piles import row_name
from leitlab.subjects.samples import Points, in_order_of
from leitlab.subjects.training_table import choose_table, note_gaps, numeric_feature
from leitlab.subjects.tree_panels import curves_chart, padded_axis, staircase
from leitlab.text import number, plural

SUBJECT = "Forests and boosting"
ORDER = 4
TITLE = "Gradient boosting"
SUMMARY = "Each small tree fits what is left over. Too many trees end up fitting luck."

_DATA = ("toy_weights", "ice_cream", "abalone")
_VIEWS = ("residuals", "error", "all")
_RATES = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1)
_MOST_ROUNDS = 50
_CLOSE = 0.02  # a smaller rise in the error is not worth calling harm
_MOST_POINTS = 60  # each has a stick, and more would hide the steps


class _Fit(NamedTuple):
    """Whatever changes has a line for each round, from 0. Only the rows to be drawn are kept."""

    x: Axis
    y: Axis
    points: Points  # training rows
    guesses: Floats  # for those points
    edges: Floats  # of the steps: every tree's cuts, and both ends of the axis
    steps: Floats  # the guess between each two edges
    training: Floats  # mean squared errors
    validation: Floats
    followed: int  # the point that the working follows
    name: str  # what to call it


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, _DATA, "numbers", ("feature",))
    rounds = knobs.whole("rounds", range(_MOST_ROUNDS + 1), 1)
    rate = knobs.slider("learning_rate", _RATES, 0.5, label="Learning rate")
    depth = knobs.whole("depth", range(1, 4), 1)
    feature = numeric_feature(knobs, data)
    fit = _fit(data, feature, rate, depth, knobs.on_status)
    best = int(fit.validation.argmin())
    note_gaps(knobs, data, feature)
    values = {
        "training_error": fit.training[rounds],
        "validation_error": fit.validation[rounds],
        "best_error": fit.validation[best],
        "best_round": best,
        "residual": (fit.points.y - fit.guesses[rounds])[fit.followed],
    }
    # Three charts do not fit a small screen. A card that picks the panels may pick any.
    view = knobs.choice("view", _VIEWS, "all" if knobs.listed("show") else "")
    charts = [_sum(fit, rounds)]
    charts += [_residuals(fit, rounds, rate)] if view != "error" else []
    charts += [_curves(fit, rounds)] if view != "residuals" else []
    return Scene(
        TITLE,
        [charts, [_working(fit, rounds, rate)]],
        _sentence(fit, rounds, best),
        "Can more trees hurt? In the error view, find the best round.",
        values,
        "validation_error = best_error",
    )


@lru_cache(maxsize=64)
def _fit(data: Dataset, feature: str, rate: float, depth: int, on_status: Progress) -> _Fit:
    """Every second row is held out, in order of x. One more tree is grown, to be shown next."""
    trees = _MOST_ROUNDS + 1
    report = partial(on_status, "Growing the trees")
    report(0, trees)
    x, y = data.numeric_features[feature], data.y
    known = in_order_of(x)
    training, held = known[::2], known[1::2]
    model = gradient_boost(
        x[training],
        y[training],
        loss="squared_error",
        n_estimators=trees,
        learning_rate=rate,
        max_depth=depth,
        progress=report,
    )
    axis = padded_axis(feature, x[known], [])
    cuts = [shape.threshold[shape.n_children > 0] for ((shape, _),) in model.rounds]
    edges = np.unique(np.concatenate([*cuts, [axis.low, axis.high]]))
    # A value at a cut goes left, so each step is read at its right edge, and a row from its step.
    first = np.full(len(edges) - 1, model.start[0])
    steps = np.array(list(chain([first], model.staged_predict(edges[1:]))))
    step_of = edges[1:-1].searchsorted(x)
    errors = [
        np.array([mean_squared_error(y[rows], line[step_of[rows]]) for line in steps[:-1]])
        for rows in (training, held)
    ]
    shown = training[:: math.ceil(len(training) / _MOST_POINTS)]
    followed = int((y[shown] - first[0]).argmax())
    return _Fit(
        axis,
        padded_axis(data.target, y[shown], [steps.ravel()]),
        Points(x[shown], y[shown]),
        steps[:, step_of[shown]],
        edges,
        steps,
        errors[0],
        errors[1],
        followed,
        row_name(data, shown[followed]),
    )


def _sticks(label: str, x: Floats, low: Floats, high: Floats) -> Series:
    return Series(label, x.repeat(2), np.column_stack([low, high]).ravel(), "segments", "bad")


def _sum(fit: _Fit, rounds: int) -> Chart:
    x, y = fit.points
    series = [
        Series("guess", *staircase(fit.edges, fit.steps[rounds]), "line", "accent"),
        _sticks("residual", x, fit.guesses[rounds], y),
        Series("", x, y, "points", 0),
    ]
    title = f"The mean + {plural(rounds, 'tree')}" if rounds else "The mean"
    return Chart(title, fit.x, fit.y, series, name="fit")


def _residuals(fit: _Fit, rounds: int, rate: float) -> Chart:
    """On the first round's scale, so that they are seen to shrink."""
    x, y = fit.points
    left = y - fit.guesses[rounds]
    next_tree = (fit.steps[rounds + 1] - fit.steps[rounds]) / rate
    series = [
        Series(f"tree {rounds + 1} fits this", *staircase(fit.edges, next_tree), "line", "accent"),
        _sticks("", x, np.zeros(len(x)), left),
        Series("", x, left, "points", 0),
    ]
    axis = padded_axis("residual", (y - fit.guesses).ravel(), [next_tree])
    return Chart("What is left", fit.x, axis, series, name="residuals")


def _curves(fit: _Fit, rounds: int) -> Chart:
    x, best = np.arange(_MOST_ROUNDS + 1.0), int(fit.validation.argmin())
    series = [
        Series("training", x, fit.training, "dashed", "plain"),
        Series("validation", x, fit.validation, "line", "accent"),
        Series("", [best], [fit.validation[best]], "marker", "good"),
    ]
    # The first rounds' errors would dwarf the later rise, so they are off the chart until chosen.
    since = min(rounds, best)
    highest = max(fit.validation[since:].max(), fit.training[since])
    return curves_chart("Error", "rounds", rounds, Axis("MSE", 0, 1.2 * highest or 1), series)


def _working(fit: _Fit, rounds: int, rate: float) -> Steps:
    actual, guesses = fit.points.y[fit.followed], fit.guesses[:, fit.followed]
    guess, source = guesses[rounds], "the mean"
    if rounds:
        old = guesses[rounds - 1]
        source = f"old + rate × leaf = {_term(old)} + {rate:g} × {_term((guess - old) / rate)}"
    lines = [
        f"guess = {source} = {number(guess, 4)}",
        f"residual = actual − guess = {_term(actual)} − {_term(guess)} = "
        + number(actual - guess, 4),
    ]
    return Steps(f"One guess: {fit.name}", lines, name="working")


def _term(value: float) -> str:
    return f"({number(value, 4)})" if value < 0 else number(value, 4)


def _sentence(fit: _Fit, rounds: int, best: int) -> str:
    if not rounds:
        return "With no tree yet, every guess is the mean. What it leaves over are the residuals."
    training, now, lowest = map(number, (fit.training[rounds], *fit.validation[[rounds, best]]))
    if fit.validation[rounds] == fit.validation[best]:
        verdict = f"the lowest of all {_MOST_ROUNDS} rounds"
    elif fit.validation[rounds] <= (1 + _CLOSE) * fit.validation[best]:
        verdict = f"within {_CLOSE:.0%} of the lowest"
    elif rounds < best:
        verdict = "and more trees can still lower it"
    else:
        verdict = f"up from {lowest} at round {best}: the later trees hurt"
    return (
        f"After {plural(rounds, 'tree')}, the training error is {training}. "
        f"The validation error is {now}, {verdict}."
    )

"""The view `vote`: the border smooths and the error levels off as trees are added."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Forest
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Bar,
    Bars,
    Chart,
    Panel,
    Part,
    Scene,
    Series,
    Shading,
    Stack,
)
from leitlab.subjects.made_up import made_up
from leitlab.subjects.samples import (
    Sample,
    all_rows,
    grown_forest,
    halves,
)
from leitlab.subjects.tree_panels import (
    class_points,
    curves_chart,
    error_axis,
    padded_axis,
    same_answer,
    tone_groups,
)
from leitlab.subjects.wording import percent

TREES = 100
_FAIR_TRAINING = 200
_STOPS = (*range(1, 10), *range(10, 30, 2), *range(30, TREES + 1, 10))
_GRID = 48, 64  # rows and columns of the map
_FEW_POINTS = 30  # more would hide the boundary


def choose_features(knobs: Knobs, data: Dataset, least: int = 1) -> int:
    count = len(data.feature_names)
    usual = min(max(math.isqrt(count), least), count)
    return knobs.whole("max_features", range(1, count + 1), usual, label="Features")


class _Stages(NamedTuple):
    """After one tree, two trees, and so on."""

    training_wrong: Integers
    held_wrong: Integers
    says: list[str]  # a sentence, if it gives one answer to every row
    tree_error: float  # on held-out rows, of the average tree by itself


@lru_cache(maxsize=8)
def _stages(forest: Forest, training: Sample, held: Sample) -> _Stages:
    learnt, tested = (np.array(list(forest.staged_predict(each.X))) for each in (training, held))
    alone = np.mean([tree.predict(held.X) != held.y for tree in forest.trees[:10]])
    wrong = (learnt != training.y).sum(axis=1), (tested != held.y).sum(axis=1)
    return _Stages(*wrong, list(map(same_answer, tested)), float(alone))


@lru_cache(maxsize=8)
def _training_and_held(data: Dataset, seed: int) -> tuple[Sample, Sample]:
    """Few made-up toys train, so that a tree is rough, and many judge, to steady the curve."""
    training, held = halves(all_rows(data), seed)
    if data is made_up("toy_fair", seed):
        training = training.take(np.arange(_FAIR_TRAINING))
    return training, held


def vote_view(title: str, knobs: Knobs, data: Dataset, seed: int) -> Scene:
    count = knobs.whole("trees", _STOPS, 1)
    training, held = _training_and_held(data, seed)
    forest = grown_forest(training, TREES, choose_features(knobs, data), seed, knobs.on_status)
    knobs.on_status("Counting the votes")
    stages, at = _stages(forest, training, held), count - 1
    errors, out_of_bag = stages.held_wrong / len(held.y), forest.oob_errors
    highest = float(np.nanmax([errors, out_of_bag]))
    counts = np.arange(1.0, TREES + 1)
    series = [
        Series("out of bag", counts, 100 * out_of_bag, "dashed", "plain"),
        Series("held out", counts, 100 * errors, "line", "accent"),
    ]
    curves = curves_chart("Error against trees", "trees", count, error_axis(100 * highest), series)
    values = {
        "error": errors[at],
        "oob_error": out_of_bag[at],
        "training_error": stages.training_wrong[at] / len(training.y),
        "tree_error": stages.tree_error,
        "final_error": errors[-1],
        "validation_wrong": stages.held_wrong[at],
        "training_wrong": stages.training_wrong[at],
    }
    side: list[Panel] = [curves]
    if knobs.shows("errors"):
        rates = {"training": "training_error", "out of bag": "oob_error", "held out": "error"}
        bars = [_share_bar(label, values[key]) for label, key in rates.items()]
        side.append(Bars("Wrong answers", bars, highest, name="errors"))
    plane = _plane(forest, training)
    if count == 1:
        sentence = f"One deep tree gets {percent(errors[0])} of the held-out rows wrong."
    else:
        sentence = (
            f"{count} trees together get {percent(errors[at])} of the held-out rows wrong; "
            f"alone, about {stages.tree_error:.0%}."
        )
    if plane and knobs.setting("target") and len(training.y) > _FEW_POINTS:
        knobs.notes.append(f"The map marks {_FEW_POINTS} of {len(training.y):,} training rows.")
    knobs.offered.append("map")  # which a table of categories does not have
    return Scene(
        title,
        [[*([_map(forest, plane, count)] if plane else []), Stack(side)]],
        sentence + stages.says[at],
        "Add trees, up to 100. Do too many overfit?",
        values,
        try_answer="No. More trees only steady the vote, so the error wobbles and levels off.",
    )


def _share_bar(label: str, share: float) -> Bar:
    return Bar(label, [Part("", share, "bad")], percent(share))


class _Plane(NamedTuple):
    chart: Chart  # with the rows, but as yet no shading
    winners: Array  # the class in each cell of the grid, after one tree, two trees, and so on


@lru_cache(maxsize=8)
def _plane(forest: Forest, training: Sample) -> _Plane | None:
    """The two columns of numbers that matter most. Any others are held at a middling value."""
    data, names = forest.data, list(training.X)
    order = np.argsort(-forest.feature_importances_, kind="stable")
    pair = sorted(order[~data.is_categorical[order]][:2].tolist())
    if len(pair) < 2:
        return None
    x, y = (padded_axis(names[place], data.X[:, place], []) for place in pair)
    down, across = ((np.arange(cells) + 0.5) / cells for cells in _GRID)
    grid = np.meshgrid(x.low + across * (x.high - x.low), y.low + down * (y.high - y.low))
    columns = {name: _middling(column).repeat(grid[0].size) for name, column in training.X.items()}
    columns |= {x.label: grid[0].ravel(), y.label: grid[1].ravel()}
    stages = forest.staged_predict_proba(columns)
    winners = np.array([shares.argmax(axis=1) for shares in stages], np.uint8)
    series = class_points(forest.trees[0], data.X[:_FEW_POINTS, pair], data.y[:_FEW_POINTS])
    aside = ", other columns fixed" * (len(names) > 2)
    return _Plane(Chart(aside, x, y, series, name="map"), winners.reshape(-1, *_GRID))


def _middling(column: Array) -> Array:
    """The median, or the commonest category, in an array of its own."""
    known = column[column == column]
    if not len(known):
        return column[:1]
    if column.dtype.kind == "f":
        return np.array([np.median(known)])
    return np.array(Counter(known.tolist()).most_common(1)[0][:1])


def _map(forest: Forest, plane: _Plane, count: int) -> Chart:
    shadings = [
        Shading("", np.isin(plane.winners[count - 1], own), tone)
        for tone, (_, own) in enumerate(tone_groups(forest.trees[0]))
    ]
    title = "One tree" if count == 1 else f"The vote of {count} trees"
    return replace(plane.chart, title=title + plane.chart.title, shadings=shadings)

"""A random forest: the vote of its trees, and the two kinds of chance that make them differ."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Forest, Tree
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cell,
    Chart,
    Guide,
    Panel,
    Part,
    Pile,
    Piles,
    Scene,
    Series,
    Shading,
    Stack,
    Table,
)
from leitlab.subjects.made_up import made_up
from leitlab.subjects.piles import has_names, row_name
from leitlab.subjects.samples import (
    Planting,
    Sample,
    all_rows,
    at_most_rows,
    choose_sample,
    grown_forest,
    halves,
)
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import (
    class_bar,
    class_key,
    class_name,
    error_axis,
    padded_axis,
    same_answer,
    tone_groups,
    tree_panel,
)
from leitlab.subjects.wording import percent
from leitlab.text import plural

SUBJECT = "Forests and boosting"
ORDER = 2
TITLE = "Random forest"
SUMMARY = "Many deep trees, each with its own bag of rows and its own features, take a vote."

_DATA = ("toy_fair", "toys", "toy_shop", "pond", "breast_cancer", "wine", "penguins", "titanic")
_TREES = 100
_FAIR_TRAINING = 200
_STOPS = (*range(1, 10), *range(10, 30, 2), *range(30, _TREES + 1, 10))
_GRID = 48, 64  # rows and columns of the map
_FEW_POINTS = 30  # more would hide the boundary
_MOST_NAMED, _MOST_SPLITS, _MOST_COLUMNS, _MOST_BARS = 20, 4, 4, 5


def build(knobs: Knobs) -> Scene:
    views = {"vote": _vote, "bag": _bag, "features": _features}
    view, seed = knobs.choice("view", views, resets=("max_features",)), choose_sample(knobs)
    names = dict.fromkeys((_DATA[view != "vote"], *_DATA))
    data = choose_table(knobs, names, resets=("max_features", "toy"), seed=seed)
    for key in ("trees", "tree", "toy", "max_features"):
        knobs.setting(key)
    return views[view](knobs, at_most_rows(knobs, data), seed)


def _choose_features(knobs: Knobs, data: Dataset, least: int = 1) -> int:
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
    if data is made_up(_DATA[0], seed):
        training = training.take(np.arange(_FAIR_TRAINING))
    return training, held


def _vote(knobs: Knobs, data: Dataset, seed: int) -> Scene:
    count = knobs.whole("trees", _STOPS, 1)
    training, held = _training_and_held(data, seed)
    planting = Planting(training, _TREES, seed, _choose_features(knobs, data), knobs.on_status)
    forest = grown_forest(planting)
    knobs.on_status("Counting the votes")
    stages, at = _stages(forest, training, held), count - 1
    errors, out_of_bag = stages.held_wrong / len(held.y), forest.oob_errors
    highest = float(np.nanmax([errors, out_of_bag]))
    counts = np.arange(1.0, _TREES + 1)
    curves = Chart(
        "Error against trees",
        Axis("trees", 0, _TREES, whole=True),
        error_axis(100 * highest),
        [
            Series("out of bag", counts, 100 * out_of_bag, "dashed", "plain"),
            Series("held out", counts, 100 * errors, "line", "accent"),
        ],
        [Guide(str(count), count)],
        control="trees",
        name="curves",
    )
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
    knobs.offered.append("map")  # which a table of categories does not have
    return Scene(
        TITLE,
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
    points, codes = data.X[:_FEW_POINTS, pair], data.y[:_FEW_POINTS]
    series = [
        Series(name, points[np.isin(codes, own), 0], points[np.isin(codes, own), 1], "points", tone)
        for tone, (name, own) in enumerate(tone_groups(forest.trees[0]))
    ]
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


def _bag(knobs: Knobs, data: Dataset, seed: int) -> Scene:
    which, rows = knobs.whole("tree", range(1, _TREES + 1), 1), len(data.y)
    features = math.isqrt(len(data.feature_names))
    forest = grown_forest(Planting(all_rows(data), _TREES, seed, features, knobs.on_status))
    tree, noun = forest.trees[which - 1], "toys" if has_names(data) else "rows"
    bags = np.array([each.data.weights for each in forest.trees])
    bag, missed = bags[which - 1], (bags == 0).mean(axis=1)
    left_out, expected = int((bag == 0).sum()), (1 - 1 / rows) ** rows
    piles = [
        _pile(f"In the bag: {rows - left_out:,}", data, tree, np.flatnonzero(bag)),
        replace(_pile(f"Left out: {left_out:,}", data, tree, np.flatnonzero(bag == 0)), lit=True),
    ]
    title = f"Bag {which}, {rows:,} draws: {class_key(tree, data.target)}"
    shares = {"this bag": missed[which - 1], f"{_TREES} bags": missed.mean(), "in theory": expected}
    bars = [Bar(name, [Part("", it, "accent")], percent(it)) for name, it in shares.items()]
    below: list[Panel | Stack] = [Bars("Left out", bars, 1, name="share")]
    if knobs.shows("votes"):
        below.append(_votes(knobs, data, forest, bags))
    drawn = [tree_panel(tree, f"Tree {which}")] if knobs.shows("tree") else []
    return Scene(
        TITLE,
        [[Piles(title, [piles], name="bag"), *drawn], below],
        f"Each draw is put back, so some {noun} come up again and {left_out:,} of {rows:,} never "
        "do. Those can test this tree.",
        "Look through the bags. About what share is left out?",
        {
            "in_bag": rows - left_out,
            "left_out": left_out,
            "left_out_share": missed[which - 1],
            "mean_left_out": missed.mean(),
            "most_copies": bag.max(),
        },
        try_answer=f"(1 − 1/{rows})^{rows} = {percent(expected)}. With many rows it is 1/e, 37%.",
    )


def _pile(label: str, data: Dataset, tree: Tree, rows: Integers) -> Pile:
    """The rows that were drawn most often come first."""
    copies, tones = tree.data.weights.astype(int), tone_groups(tree)
    things = [
        Cell(
            row_name(data, row) + f" ×{copies[row]}" * int(copies[row] > 1),
            next(tone for tone, (_, own) in enumerate(tones) if tree.data.y[row] in own),
        )
        for row in sorted(rows[:_MOST_NAMED].tolist(), key=lambda row: -copies[row])
    ]
    more = len(rows) - len(things)
    return Pile(label, things + [Cell(f"{more:,} more", "muted")] * (more > 0))


def _votes(knobs: Knobs, data: Dataset, forest: Forest, bags: Floats) -> Bars:
    names = [row_name(data, row) for row in range(min(len(data.y), _MOST_NAMED))]
    row = names.index(knobs.choice("toy", names))
    votes, groups = _each_vote(forest)[:, row], tone_groups(forest.trees[0])
    voters = {"saw it": bags[:, row] > 0, "never saw it": bags[:, row] == 0}
    bars = [
        class_bar(label, groups, np.bincount(votes[own], minlength=len(forest.classes_)))
        for label, own in voters.items()
    ]
    title = f"The trees' votes on {names[row]} (really {class_name(data.y[row])})"
    return Bars(title, bars, name="votes")


@lru_cache(maxsize=2)
def _each_vote(forest: Forest) -> Integers:
    rows = forest.data.X[:_MOST_NAMED]
    return np.array([tree.values_encoded(rows).argmax(axis=1) for tree in forest.trees])


def _features(knobs: Knobs, data: Dataset, seed: int) -> Scene:
    dealt, names = _choose_features(knobs, data, least=2), data.feature_names  # a choice to see
    deal = knobs.whole("tree", range(1, _TREES + 1), 1, label="Deal")
    forest = grown_forest(Planting(all_rows(data), _TREES, seed, dealt, knobs.on_status))
    first = Counter(
        names[tree.shape.feature[0]] if tree.n_nodes > 1 else "nothing" for tree in forest.trees
    )
    ranked = first.most_common(_MOST_BARS)
    if others := _TREES - sum(count for _, count in ranked):
        ranked.append((plural(len(first) - len(ranked), "other"), others))
    bars = [Bar(name, [Part("", count, "accent")], str(count)) for name, count in ranked]
    (commonest, most), everything = ranked[0], dealt == len(names)
    return Scene(
        TITLE,
        [
            [
                _offers(forest.trees[deal - 1], dealt, np.random.default_rng([seed, deal])),
                Bars(f"The first question of {_TREES} trees", bars, _TREES, name="first"),
            ]
        ],
        (
            "Every split may use every feature, which is plain bagging. "
            if everything
            else f"Each split is dealt {dealt} of the {len(names)} features afresh. "
        )
        + f"{most} of the {_TREES} trees start with {commonest}.",
        "Deal every feature. Do the trees grow more alike, or less?",
        {"same_first": most / _TREES, "first_features": len(first)},
        try_answer="More alike, as the strongest feature wins. Trees that are alike err together.",
    )


def _offers(tree: Tree, dealt: int, random: np.random.Generator) -> Table:
    """Splits that are dealt features as a forest's are, each dividing the last one's larger pile.

    A grown tree does not keep its deals, so these are made again on its bag.
    """
    data, rows = tree.data, tree.data.all_rows()
    names = [feature.name for feature in data.features]
    has_columns = len(names) <= _MOST_COLUMNS
    lines: list[list[Cell]] = []
    while len(lines) < _MOST_SPLITS:
        hand = sorted(random.choice(len(names), dealt, replace=False).tolist())
        candidates = [] if data.is_pure(rows) else tree.score_splits(rows, hand)
        if not candidates:
            break
        split = min(candidates, key=lambda candidate: candidate.score).split
        if has_columns:
            cells = [
                Cell("dealt") if at in hand else Cell("·", "muted") for at in range(len(names))
            ]
            cells[split.feature] = Cell("asked", "accent")
        else:
            rest = [names[at] for at in hand if at != split.feature]
            others = ", ".join(rest[:1]) + f" +{len(rest) - 1}" * (len(rest) > 1)
            cells = [Cell(names[split.feature], "accent"), Cell(others, "muted")]
        lines.append([Cell(str(len(lines) + 1)), *cells])
        rows = max(split.divide(data, rows), key=lambda it: (not data.is_pure(it), len(it.ids)))
    headings = names if has_columns else ["asked", "also dealt"]
    return Table("Each split asks the best it is dealt", ["split", *headings], lines, name="offers")

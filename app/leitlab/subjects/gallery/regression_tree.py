import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats, Integers
from leitlab.engine.datasets import Dataset, load_dataset
from leitlab.engine.metrics import (
    mean_absolute_error,
    mean_squared_error,
    r2_score,
    sum_squared_error,
)
from leitlab.engine.trees import Tree, grow_tree
from leitlab.engine.trees.cart import best_first
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Cell, Chart, Guide, Panel, Scene, Series, Stack, Steps, Table
from leitlab.subjects.piles import piles_panel
from leitlab.subjects.samples import Points, all_rows, grown, in_order_of
from leitlab.subjects.training_table import choose_table, note_gaps, note_made_up, numeric_feature
from leitlab.subjects.tree_panels import answer, curves_chart, padded_axis, staircase, tree_panel
from leitlab.subjects.wording import added, decimal, squared_miss
from leitlab.text import number

SUBJECT = "Decision trees"
ORDER = 5
TITLE = "Regression tree"
SUMMARY = "Fit steps to points, and compare the SSE on training rows and on held-out rows."

_MOST_LEAVES = 20
_MOST_POINTS = 150


class _Fit(NamedTuple):
    training: Points
    held_out: Points
    rows: Integers  # the training rows' places in the table
    odd_one: int  # the training row that becomes the outlier
    trees: list[Tree]  # with one leaf, two leaves, and so on
    training_sse: list[float]
    held_out_sse: list[float]


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, ("ice_cream", "abalone", "toy_weights"), "numbers", ("feature",))
    leaves = knobs.whole("leaves", range(1, _MOST_LEAVES + 1), 3)
    outlier = knobs.whole("outlier", range(11), 0)
    view = knobs.choice("view", ("sse", "tree", "kinds", "scores", "beyond"))
    feature = numeric_feature(knobs, data)
    knobs.setting("seen")  # which stays set when the view changes
    if view == "kinds":
        return _two_kinds(knobs)
    seen = knobs.whole("seen", range(30, 91, 5), 50, label="Seen %") if view == "beyond" else None
    knobs.on_status("Growing the trees")
    fit, clean = _fit(data, feature, outlier, seen), _fit(data, feature, 0, seen)
    tree, usual = (each.trees[min(leaves, len(each.trees)) - 1] for each in (fit, clean))
    knobs.action("b", "Best size", leaves=int(np.argmin(fit.held_out_sse)) + 1)
    note_gaps(knobs, data, feature)
    # Held-out rows matter only where errors are compared.
    chart = _chart(fit, tree, usual if outlier else None, feature, data.target, view != "tree")
    if view in ("scores", "beyond"):
        return _scores(fit, tree, chart, view == "beyond")
    side: Panel = _errors(fit, tree)
    if view == "tree":
        side = tree_panel(tree, "Each leaf gives its mean", grows_to=fit.trees[-1])
    rows: list[list[Panel | Stack]] = [[chart, Stack([side, _working(fit, tree)])]]
    if knobs.shows("piles"):
        piles = ((f"guess {answer(tree, n)}", fit.rows[tree.rows(n).ids]) for n in _leaves(tree))
        rows.append(
            [piles_panel(data, f"Each leaf's training rows, and their {data.target}", piles)]
        )
    values = {
        "training_sse": fit.training_sse[tree.n_leaves - 1],
        "sse": fit.held_out_sse[tree.n_leaves - 1],
        "best_sse": min(fit.held_out_sse),
        "cuts_moved": len(set(_cuts(tree)) - set(_cuts(usual))),
    }
    if outlier:
        advice, goal = "Lower the outlier until it moves no cut.", "cuts_moved = 0"
        return Scene(TITLE, rows, _moved(tree, usual), advice, values, goal)
    advice = "Find the number of leaves with the least held-out SSE."
    return Scene(TITLE, rows, _sentence(fit, tree), advice, values, "sse = best_sse")


def _scores(fit: _Fit, tree: Tree, chart: Chart, beyond: bool) -> Scene:
    x, y = fit.held_out
    guesses = tree.predict_encoded(x[:, None])
    metrics = {"MSE": mean_squared_error, "MAE": mean_absolute_error, "R²": r2_score}
    mse, mae, r2 = own = [metric(y, guesses) for metric in metrics.values()]
    lazy = [metric(y, np.full(len(y), y.mean())) for metric in metrics.values()]
    lines = [
        [Cell(name), *(Cell(decimal(it) if name == "R²" else number(it)) for it in pair)]
        for name, *pair in zip(metrics, own, lazy, strict=True)
    ]
    table = Table("On the held-out rows", ["", "the tree", "their mean"], lines, name="scores")
    values = {"mse": mse, "mae": mae, "r2": r2}
    values |= {"highest_guess": guesses.max(), "highest_seen": fit.training.y.max()}
    verdict = f"R² is {decimal(r2)}" + ": worse than saying those rows' own mean" * int(r2 < 0)
    if not beyond:
        sentence = f"The tree misses by {number(mae)} on average, and {verdict}."
        advice = "Make R² negative. It takes a big outlier, or too few leaves."
        return Scene(TITLE, [[chart, table]], sentence, advice, values, "r2 < 0")
    edge = float(fit.training.x[-1])
    return Scene(
        TITLE,
        [[replace(chart, guides=[Guide("last seen", edge)]), table]],
        f"Past {chart.x.label} {edge:g} the tree can only repeat its last step, "
        f"{number(guesses[-1])}. {verdict}.",
        "Add leaves. Does the tree ever follow the rows that lie beyond?",
        values,
        try_answer="Never. A leaf gives a mean of training rows, so it cannot pass the highest.",
    )


def _two_kinds(knobs: Knobs) -> Scene:
    note_made_up(knobs)
    kinds = grown(all_rows(load_dataset("toys")), max_depth=1)
    toys = all_rows(load_dataset("toy_weights"))
    weights = grow_tree(toys.X, toys.y, criterion="squared_error", max_depth=1)
    panels = [tree_panel(kinds, "What kind of toy?"), tree_panel(weights, "How many grams?")]
    return Scene(
        TITLE,
        [panels],
        "Both trees ask about the same 20 toys. One answers with a class, the other with a number.",
        "Both ask about numbers. So what makes them two kinds of tree?",
        try_answer="The target alone: a class for classification, a number for regression.",
    )


@lru_cache(maxsize=24)
def _fit(data: Dataset, feature: str, outlier: int, seen: int | None) -> _Fit:
    """Every second row is held out, in order of x, so that the two SSEs add up as many terms.

    With `seen`, a percentage, all the rows after the first so many are held out instead.
    """
    x = data.numeric_features[feature]
    rows = in_order_of(x)
    parts = np.split(rows, [max(len(rows) * seen // 100, 1)]) if seen else [rows[::2], rows[1::2]]
    training, held_out = (Points(x[part], data.y[part]) for part in parts)
    odd_one = len(training.y) // 6
    training.y[odd_one] += outlier * training.y.std()
    whole = grow_tree(
        {feature: training.x}, training.y, criterion="squared_error", max_leaf_nodes=_MOST_LEAVES
    )
    trees = [best_first(whole, leaves) for leaves in range(1, whole.n_leaves + 1)]
    errors = (
        [sum_squared_error(y, tree.predict_encoded(x[:, None])) for tree in trees]
        for x, y in (training, held_out)
    )
    return _Fit(training, held_out, parts[0], odd_one, trees, *errors)


def _cuts(tree: Tree) -> list[float]:
    return sorted(tree.shape.threshold[tree.shape.n_children > 0].tolist())


def _leaves(tree: Tree) -> list[int]:
    return [node for node in tree.walk() if not tree.children(node)]


def _staircase(tree: Tree, x: Axis) -> tuple[Floats, Floats]:
    return staircase(np.array([x.low, *_cuts(tree), x.high]), tree.prediction[_leaves(tree)])


def _chart(
    fit: _Fit, tree: Tree, usual: Tree | None, feature: str, target: str, with_held_out: bool
) -> Chart:
    training, held_out = fit.training, fit.held_out
    x, y = (
        padded_axis(feature, training.x, [held_out.x]),
        padded_axis(target, training.y, [held_out.y]),
    )
    every = math.ceil(len(training.x) / _MOST_POINTS)
    series = [
        Series("tree", *_staircase(tree, x), "line", "accent"),
        Series("training", training.x[::every], training.y[::every], "points", 0),
    ]
    if with_held_out:
        series.insert(1, Series("held out", held_out.x[::every], held_out.y[::every], "points", 1))
    if usual:
        at = slice(fit.odd_one, fit.odd_one + 1)
        series.insert(0, Series("before", *_staircase(usual, x), "dashed", "muted"))
        series.append(Series("outlier", training.x[at], training.y[at], "marker", "bad"))
    return Chart("A flat step for each leaf", x, y, series, name="steps")


def _errors(fit: _Fit, tree: Tree) -> Chart:
    sizes = list(range(1, len(fit.trees) + 1))
    series = [
        Series("training", sizes, fit.training_sse, "dashed", 0),
        Series("held out", sizes, fit.held_out_sse, "line", 1),
    ]
    # The error of one leaf would dwarf the rest, so it is off the chart until it is chosen.
    first = min(tree.n_leaves - 1, 1)
    y = Axis("SSE", 0, 1.1 * max(fit.training_sse[first:] + fit.held_out_sse[first:]) or 1)
    return curves_chart("Error", "leaves", tree.n_leaves, y, series, low=1)


def _working(fit: _Fit, tree: Tree) -> Steps:
    lines = []
    halves = {
        "training": (fit.training, fit.training_sse),
        "held out": (fit.held_out, fit.held_out_sse),
    }
    for name, ((x, y), errors) in halves.items():
        step = tree.predict_encoded(x[:1, None])[0]
        terms = added([squared_miss(number(y[0]), number(step))], len(y), "+")
        lines.append(f"{name}: {terms} ≈ {number(errors[tree.n_leaves - 1])}")
    return Steps("SSE = Σ(actual − step)²", lines, name="working")


def _sentence(fit: _Fit, tree: Tree) -> str:
    leaves, best = tree.n_leaves, int(np.argmin(fit.held_out_sse)) + 1
    if leaves == best:
        verdict = "No size does better on held-out rows"
    elif leaves < best:
        verdict = f"Held-out rows are fitted best by {best} leaves, so this is too coarse"
    else:
        verdict = f"Held-out rows are fitted best by {best}, so the other leaves chase luck"
    steps = "One leaf predicts" if leaves == 1 else f"Each of the {leaves} leaves predicts"
    return f"{steps} the mean of its training rows. {verdict}."


def _moved(tree: Tree, usual: Tree) -> str:
    new = sorted(set(_cuts(tree)) - set(_cuts(usual)))
    if not new:
        return "The outlier lifts the mean of its own leaf, but here it moves no cut."
    where = ", ".join([*(f"{cut:g}" for cut in new[:3]), *["…"] * (len(new) > 3)])
    return (
        f"One outlier in the target moved {len(new)} of {tree.n_leaves - 1} cuts (to {where}): "
        "errors are squared, so one big miss can outweigh many small ones."
    )

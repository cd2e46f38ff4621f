import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.datasets import Dataset
from leitlab.engine.metrics import sum_squared_error
from leitlab.engine.trees import Tree, grow_tree
from leitlab.engine.trees.cart import best_first
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Chart, Guide, Panel, Scene, Series, Stack, Steps
from leitlab.subjects.training_table import choose_table, numeric_feature
from leitlab.subjects.tree_panels import padded_axis, tree_panel
from leitlab.subjects.wording import added, squared_miss
from leitlab.text import number

SUBJECT = "Decision trees"
ORDER = 5
TITLE = "Regression tree"
SUMMARY = "Fit steps to points, and compare the SSE on training rows and on held-out rows."

_MOST_LEAVES = 20
_MOST_POINTS = 150


class _Points(NamedTuple):
    x: Floats
    y: Floats


class _Fit(NamedTuple):
    training: _Points
    held_out: _Points
    odd_one: int  # the training row that becomes the outlier
    trees: list[Tree]  # with one leaf, two leaves, and so on
    training_sse: list[float]
    held_out_sse: list[float]


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, ("ice_cream", "abalone"), "numbers", ("feature",))
    leaves = knobs.whole("leaves", range(1, _MOST_LEAVES + 1), 3)
    outlier = knobs.whole("outlier", range(11), 0)
    view = knobs.choice("view", ("sse", "tree"))
    feature = numeric_feature(knobs, data)
    knobs.on_status("Growing the trees")
    fit, clean = _fit(data, feature, outlier), _fit(data, feature, 0)
    tree, usual = (each.trees[min(leaves, len(each.trees)) - 1] for each in (fit, clean))
    knobs.action("b", "Best size", leaves=int(np.argmin(fit.held_out_sse)) + 1)
    if gaps := len(data.y) - len(fit.training.y) - len(fit.held_out.y):
        knobs.notes.append(f"Rows with no {feature} are left out: {gaps:,}.")
    side = tree_panel(tree, "Each leaf gives its mean") if view == "tree" else _errors(fit, tree)
    chart = _chart(fit, tree, usual if outlier else None, feature, data.target)
    rows: list[list[Panel | Stack]] = [[chart, Stack([side, _working(fit, tree)])]]
    if outlier:
        return Scene(TITLE, rows, _moved(tree, usual), "Slide the outlier to 0 and back again.")
    advice = "Add leaves: the training SSE never rises. What does the held-out SSE do?"
    return Scene(TITLE, rows, _sentence(fit, tree), advice)


@lru_cache(maxsize=24)
def _fit(data: Dataset, feature: str, outlier: int) -> _Fit:
    """Every second row is held out, in order of x, so that the two SSEs add up as many terms."""
    x = data.numeric_features[feature]
    rows = x.argsort(kind="stable")[: np.count_nonzero(~np.isnan(x))]
    training, held_out = (_Points(x[half], data.y[half]) for half in (rows[::2], rows[1::2]))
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
    return _Fit(training, held_out, odd_one, trees, *errors)


def _cuts(tree: Tree) -> list[float]:
    return sorted(tree.shape.threshold[tree.shape.n_children > 0].tolist())


def _leaves(tree: Tree) -> list[int]:
    return [node for node in tree.walk() if not tree.children(node)]


def _staircase(tree: Tree, x: Axis) -> _Points:
    edges = np.array([x.low, *_cuts(tree), x.high])
    return _Points(edges.repeat(2)[1:-1], tree.prediction[_leaves(tree)].repeat(2))


def _chart(fit: _Fit, tree: Tree, usual: Tree | None, feature: str, target: str) -> Chart:
    training, held_out = fit.training, fit.held_out
    x, y = (
        padded_axis(feature, training.x, [held_out.x]),
        padded_axis(target, training.y, [held_out.y]),
    )
    every = math.ceil(len(training.x) / _MOST_POINTS)
    series = [
        Series("tree", *_staircase(tree, x), "line", "accent"),
        Series("held out", held_out.x[::every], held_out.y[::every], "points", 1),
        Series("training", training.x[::every], training.y[::every], "points", 0),
    ]
    if usual:
        at = slice(fit.odd_one, fit.odd_one + 1)
        series.insert(0, Series("before", *_staircase(usual, x), "dashed", "muted"))
        series.append(Series("outlier", training.x[at], training.y[at], "marker", "bad"))
    return Chart("A flat step for each leaf", x, y, series)


def _errors(fit: _Fit, tree: Tree) -> Chart:
    sizes = list(range(1, len(fit.trees) + 1))
    series = [
        Series("training", sizes, fit.training_sse, "dashed", 0),
        Series("held out", sizes, fit.held_out_sse, "line", 1),
    ]
    x = Axis("leaves", 1, max(sizes[-1], 2), whole=True)
    # The error of one leaf would dwarf the rest, so it is off the chart until it is chosen.
    first = min(tree.n_leaves - 1, 1)
    y = Axis("SSE", 0, 1.1 * max(fit.training_sse[first:] + fit.held_out_sse[first:]) or 1)
    return Chart("Error", x, y, series, [Guide(str(tree.n_leaves), tree.n_leaves)], "leaves")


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
    return Steps("SSE = Σ(actual − step)²", lines)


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

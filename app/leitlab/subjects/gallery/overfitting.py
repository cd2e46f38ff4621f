import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from leitlab import scene
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Cell, Chart, Guide, Panel, Scene, Series, Stack, Steps, Table
from leitlab.subjects.piles import listed
from leitlab.subjects.samples import (
    Sample,
    Trial,
    all_rows,
    choose_sample,
    error_rate,
    grown,
    halves,
    to_depth,
    trial,
    without,
    wrong_rows,
)
from leitlab.subjects.training_table import choose_table, note_made_up
from leitlab.subjects.tree_panels import (
    counts,
    error_axis,
    error_bars,
    has_plane,
    held_out_chart,
    leaf_count,
    one_answer,
    plane_chart,
    tree_panel,
)
from leitlab.subjects.wording import percent, share
from leitlab.text import plural

SUBJECT = "Decision trees"
ORDER = 6
TITLE = "Overfitting"
SUMMARY = "A deeper tree learns its own rows by heart, and then does worse on new ones."

_DATA = ("toy_shop", "pond", "breast_cancer", "wine", "titanic", "penguins", "iris", "toys")
_FEW_POINTS = 40  # where the boxes are the lesson, more points would hide them
_MOST_LOST = 4
_DEEPEST = 1000  # a depth left from other data may be past this tree's, and then limits nothing


def build(knobs: Knobs) -> Scene:
    views = {"depth": _depth, "fresh": _fresh, "equal-rows": _equal_rows, "diagonal": _diagonal}
    view = knobs.choice("view", views, resets=("depth",))
    for key in ("sample", "lost", "data", "target", "ignore"):
        knobs.setting(key)
    return views[view](knobs)


def _choose_data(knobs: Knobs, first: str) -> Dataset:
    data = choose_table(knobs, dict.fromkeys((first, *_DATA)), resets=("depth",))
    knobs.on_status("Growing the tree")
    return data


def _choose_depth(knobs: Knobs, deepest: int, default: int) -> int:
    depth = knobs.whole("depth", range(deepest + 1), min(default, deepest), most=_DEEPEST)
    return min(depth, deepest)


def _curves(tried: Trial, depth: int, *marks: Series) -> Chart:
    training = 100 * tried.training_wrong / len(tried.training.y)
    held = 100 * tried.held_wrong / len(tried.held.y)
    depths = np.arange(len(held), dtype=np.float64)
    return Chart(
        "Error against depth",
        Axis("depth", 0, max(tried.tree.depth, 1), whole=True),
        error_axis(max(training.max(), held.max())),
        [
            Series("training", depths, training, "dashed", "plain"),
            Series("validation", depths, held, "line", "accent"),
            *marks,
        ],
        [Guide(f"depth {depth}", depth)],
        control="depth",
        name="curves",
    )


def _errors(tried: Trial, depth: int) -> Panel:
    return error_bars(
        (tried.training_wrong[depth], len(tried.training.y)),
        (tried.held_wrong[depth], len(tried.held.y)),
    )


def _values(tried: Trial, depth: int) -> dict[str, float]:
    return {
        "leaves": to_depth(tried.tree, depth).n_leaves,
        "training_wrong": tried.training_wrong[depth],
        "validation_wrong": tried.held_wrong[depth],
        "fewest_wrong": tried.held_wrong.min(),
    }


def _drawn(tree: Tree, title: str, whole: Tree) -> Panel:
    if has_plane(tree):
        return plane_chart(tree, title, most_points=_FEW_POINTS)
    return tree_panel(tree, title, grows_to=whole, name="map")


def _verdict(tried: Trial, depth: int, best: int) -> str:
    """A gap within one standard error of the best depth's is no evidence either way."""
    rows = len(tried.held.y)
    rate, lowest = tried.held_wrong[[depth, best]] / rows
    if rate == lowest:
        return "No depth does better on the validation rows"
    if rate - lowest <= math.sqrt(lowest * (1 - lowest) / rows):
        return f"Depth {best} gets {percent(lowest)}, a gap that could be luck"
    fault = "underfits" if depth < best else "overfits"
    return f"It {fault}: depth {best} gets only {percent(lowest)} wrong"


def _depth(knobs: Knobs) -> Scene:
    tried = trial(_choose_data(knobs, _DATA[0]), choose_sample(knobs))
    depth = _choose_depth(knobs, tried.tree.depth, tried.tree.depth)
    best, tree = int(tried.held_wrong.argmin()), to_depth(tried.tree, depth)
    knobs.action("b", "Best depth", depth=best)
    rates = tried.held_wrong / len(tried.held.y)
    errors = [_errors(tried, depth)] if knobs.shows("errors") else []
    # With the counts beside the curves, finding the best depth is left to the learner.
    marks = [] if errors else [Series("best", [best], [100 * rates[best]], "marker", "good")]
    chart = _curves(tried, depth, *marks)
    learnt = _drawn(tree, f"Training rows: {leaf_count(tree.n_leaves)}", tried.tree)
    row: list[Panel | Stack] = [learnt, Stack([chart, *errors])]
    if knobs.shows("new") and has_plane(tree):
        row.insert(1, held_out_chart(tree, "Validation rows", tried.held))
    return Scene(
        TITLE,
        [row],
        f"At depth {depth} the tree gets {percent(tried.training_wrong[depth] / tree.size[0])} "
        f"of its own rows wrong, and {percent(rates[depth])} of new ones. "
        f"{_verdict(tried, depth, best)}.{one_answer(tree)}",
        "Find the depth that gets the fewest validation rows wrong.",
        _values(tried, depth),
        try_goal="validation_wrong = fewest_wrong",
    )


@lru_cache(maxsize=16)
def _disagreements(data: Dataset, trees: tuple[Tree, ...], depth: int) -> int:
    first, fresh = (to_depth(tree, depth).predict(all_rows(data).X) for tree in trees)
    return int((first != fresh).sum())


def _fresh(knobs: Knobs) -> Scene:
    """Two trees from two halves of the rows; or with `lost`, from all and from all but so many."""
    data = _choose_data(knobs, _DATA[0])
    seed, rows = knobs.whole("sample", range(1, 21), 1), len(data.y)
    if knobs.setting("lost"):
        count = knobs.whole("lost", range(min(rows, _MOST_LOST + 1)), 1)
        lost = np.random.default_rng(seed).permutation(rows)[:count]
        trees = tuple(grown(all_rows(each)) for each in (data, without(data, tuple(lost.tolist()))))
        names = f"All {rows:,}", f"Lost: {listed(data, lost)}"
        source = f"one grown without {plural(count, 'row')}"
    else:
        trees = tuple(trial(data, each).tree for each in (0, seed))
        names = "First sample", f"Fresh sample {seed}"
        source = "each grown on a random half of the same data"
    deepest = max(tree.depth for tree in trees)
    depth = _choose_depth(knobs, deepest, deepest)
    differ = _disagreements(data, trees, depth)
    panels = [
        _drawn(to_depth(tree, depth), name, tree) for name, tree in zip(names, trees, strict=True)
    ]
    # Two diagrams do not fit side by side in a small window.
    panels = [replace(it, outline=True) if isinstance(it, scene.Tree) else it for it in panels]
    return Scene(
        TITLE,
        [panels],
        f"Two trees, {source}, give different answers for {share(differ, rows)} of the rows.",
        "Draw other samples. What stays, and what changes? Then lower the depth.",
        {"differ": differ},
        try_answer="The first cuts mostly stay. The deep ones follow a few rows, and jump about.",
    )


def _equal_rows(knobs: Knobs) -> Scene:
    tried = trial(_choose_data(knobs, "titanic"))
    tree = tried.tree
    depth = _choose_depth(knobs, tree.depth, tree.depth)
    floor, wrong = int(tried.training_wrong[-1]), wrong_rows(tree) * (tree.shape.n_children == 0)
    level = 100 * floor / tree.size[0]
    rows = []
    for leaf in np.argsort(-wrong, kind="stable")[: min(np.count_nonzero(wrong), 5)].tolist():
        row = tree.rows(leaf).ids[0]
        values = [column[row] for column in tried.training.X.values()]
        text = " ".join("gap" if value != value else str(value) for value in values[:3])
        text += " …" * (len(values) > 3)
        rows.append([Cell(text), Cell(counts(tree, leaf)), Cell(f"{wrong[leaf]:,.0f}", "bad")])
    groups: Panel = Steps("Equal rows that differ in class", ["There are none."], name="groups")
    if rows:
        groups = Table(
            "Equal rows that differ in class", ["", "classes", "wrong"], rows, name="groups"
        )
    chart = _curves(tried, depth, Series("floor", [tree.depth], [level], "marker", "bad"))
    return Scene(
        TITLE,
        [[chart, Stack([groups, _errors(tried, depth)])]],
        f"No question can part equal rows, so even with no limit {floor:,} of "
        f"{tree.size[0]:,} training rows ({percent(floor / tree.size[0])}) stay wrong."
        if floor
        else "No equal rows differ in class here, so with no limit the training error reaches 0.",
        "Find data on which the tree gets no training row wrong.",
        _values(tried, depth),
        try_goal="training_wrong = 0",
    )


@cache
def _slope() -> tuple[Trial, float]:
    """Points on either side of y = x, and the validation error of one cut on their difference."""
    x, y = np.random.default_rng(0).uniform(0, 10, (2, 2000)).round(1)
    clear = abs(y - x) > 0.25
    sample = Sample({"x": x, "y": y}, np.where(y > x, "above", "below")).take(clear)
    training, held = halves(Sample({"y − x": (y - x)[clear]}, sample.y))
    return Trial(*halves(sample)), error_rate(grown(training, max_depth=1), held)


def _diagonal(knobs: Knobs) -> Scene:
    note_made_up(knobs)
    tried, with_difference = _slope()
    depth = _choose_depth(knobs, tried.tree.depth, 3)
    tree, line = to_depth(tried.tree, depth), Series("y = x", [0, 10], [0, 10], "line", "accent")
    chart = plane_chart(tree, "Each box is a leaf", extra=[line], most_points=_FEW_POINTS)
    lines = [
        "With y − x as a feature,",
        "a single cut is enough.",
        f"validation: {percent(with_difference)} wrong",
    ]
    return Scene(
        TITLE,
        [
            [
                chart,
                Stack([_errors(tried, depth), Steps("A better question", lines, name="better")]),
            ]
        ],
        f"Every cut runs along an axis, so the tree copies one slanted line with "
        f"{plural(tree.n_leaves, 'rectangle')}, and gets "
        f"{percent(tried.held_wrong[depth] / len(tried.held.y))} of new rows wrong.",
        "Raise the depth. The stairs get finer; do they ever become a slope?",
        _values(tried, depth),
        try_answer="Never. Each cut is level or upright, however many there are.",
    )

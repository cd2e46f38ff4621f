from functools import cache, lru_cache

import numpy as np

from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Cell, Chart, Guide, Panel, Scene, Series, Stack, Steps, Table
from leitlab.subjects.samples import (
    Sample,
    Trial,
    all_rows,
    error_rate,
    grown,
    halves,
    to_depth,
    trial,
    wrong_rows,
)
from leitlab.subjects.training_table import choose_table, note_made_up
from leitlab.subjects.tree_panels import (
    MOST_POINTS,
    counts,
    error_axis,
    has_plane,
    leaf_count,
    plane_chart,
    tree_panel,
)
from leitlab.subjects.wording import percent, share
from leitlab.text import plural

SUBJECT = "Decision trees"
ORDER = 6
TITLE = "Overfitting"
SUMMARY = "A deeper tree learns its own rows by heart, and then does worse on new ones."

_DATA = ("pond", "breast_cancer", "wine", "titanic", "penguins", "iris", "toys")
_FEW_POINTS = 40  # where the boxes are the lesson, more points would hide them
_DEEPEST = 1000  # a depth left from other data may be past this tree's, and then limits nothing


def build(knobs: Knobs) -> Scene:
    views = {"depth": _depth, "fresh": _fresh, "equal-rows": _equal_rows, "diagonal": _diagonal}
    view = knobs.choice("view", views, resets=("depth",))
    for key in ("sample", "data", "target", "ignore"):
        knobs.setting(key)
    return views[view](knobs)


def _choose_data(knobs: Knobs, first: str) -> Dataset:
    data = choose_table(knobs, dict.fromkeys((first, *_DATA)), resets=("depth",))
    knobs.on_status("Growing the tree")
    return data


def _choose_depth(knobs: Knobs, deepest: int, default: int) -> int:
    depth = knobs.whole("depth", range(deepest + 1), min(default, deepest), most=_DEEPEST)
    return min(depth, deepest)


def _curves(tried: Trial, depth: int, mark: Series) -> Chart:
    training = 100 * tried.training_wrong / len(tried.training.y)
    held = 100 * tried.held_wrong / len(tried.held.y)
    depths = np.arange(len(held), dtype=np.float64)
    return Chart(
        "Error against depth",
        Axis("depth", 0, max(tried.tree.depth, 1), whole=True),
        error_axis(max(training.max(), held.max())),
        [
            Series("training", depths, training, "dashed", "plain"),
            Series("test", depths, held, "line", "accent"),
            mark,
        ],
        [Guide(f"depth {depth}", depth)],
        control="depth",
    )


def _errors(tried: Trial, depth: int) -> Steps:
    parts = (
        ("training", tried.training_wrong, tried.training),
        ("test", tried.held_wrong, tried.held),
    )
    lines = [f"{name}: {share(wrong[depth], len(rows.y))}" for name, wrong, rows in parts]
    return Steps("Error = wrong / rows", lines)


def _drawn(tree: Tree, title: str, points: int = MOST_POINTS) -> Panel:
    if has_plane(tree):
        return plane_chart(tree, title, most_points=points)
    return tree_panel(tree, title)


def _depth(knobs: Knobs) -> Scene:
    tried = trial(_choose_data(knobs, "pond"))
    depth = _choose_depth(knobs, tried.tree.depth, tried.tree.depth)
    best, tree = int(tried.held_wrong.argmin()), to_depth(tried.tree, depth)
    knobs.action("b", "Best depth", depth=best)
    rates = tried.held_wrong / len(tried.held.y)
    if rates[depth] == rates[best]:
        verdict = "No depth does better on the test rows"
    elif depth < best:
        verdict = f"It underfits: depth {best} gets only {percent(rates[best])} wrong"
    else:
        verdict = f"It overfits: depth {best} gets only {percent(rates[best])} wrong"
    chart = _curves(tried, depth, Series("best", [best], [100 * rates[best]], "marker", "good"))
    return Scene(
        TITLE,
        [[Stack([chart, _errors(tried, depth)]), _drawn(tree, leaf_count(tree.n_leaves))]],
        f"At depth {depth} the tree gets {percent(tried.training_wrong[depth] / tree.size[0])} "
        f"of its own rows wrong, and {percent(rates[depth])} of new ones. {verdict}.",
        "Lower the depth, or press b. Which small boxes held just one stray?",
    )


@lru_cache(maxsize=16)
def _disagreements(data: Dataset, seed: int, depth: int) -> int:
    first, fresh = (to_depth(trial(data, each).tree, depth) for each in (0, seed))
    X = all_rows(data).X
    return int((first.predict(X) != fresh.predict(X)).sum())


def _fresh(knobs: Knobs) -> Scene:
    data = _choose_data(knobs, "pond")
    seed = knobs.whole("sample", range(1, 21), 1)
    trees = [trial(data, each).tree for each in (0, seed)]
    deepest = max(tree.depth for tree in trees)
    depth = _choose_depth(knobs, deepest, deepest)
    first, fresh = (to_depth(tree, depth) for tree in trees)
    differ, rows = _disagreements(data, seed, depth), len(data.y)
    panels = [
        _drawn(tree, f"{name}: {leaf_count(tree.n_leaves)}", _FEW_POINTS)
        for name, tree in (("First sample", first), (f"Fresh sample {seed}", fresh))
    ]
    return Scene(
        TITLE,
        [panels],
        f"Two trees, each grown on a random half of the same data, give different answers for "
        f"{share(differ, rows)} of the rows.",
        "Draw other samples. What stays, and what changes? Then lower the depth.",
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
    groups: Panel = Steps("Equal rows that differ in class", ["There are none."])
    if rows:
        groups = Table("Equal rows that differ in class", ["", "classes", "wrong"], rows)
    chart = _curves(tried, depth, Series("floor", [tree.depth], [level], "marker", "bad"))
    return Scene(
        TITLE,
        [[chart, Stack([groups, _errors(tried, depth)])]],
        f"No question can part equal rows, so even with no limit {floor:,} of "
        f"{tree.size[0]:,} training rows ({percent(floor / tree.size[0])}) stay wrong."
        if floor
        else "No equal rows differ in class here, so with no limit the training error reaches 0.",
        "Change the data to pond, where no two rows are equal.",
    )


@cache
def _slope() -> tuple[Trial, float]:
    """Points on either side of y = x, and the test error of one cut on their difference."""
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
        f"test: {percent(with_difference)} wrong",
    ]
    return Scene(
        TITLE,
        [
            [
                chart,
                Stack([_errors(tried, depth), Steps("A better question", lines)]),
            ]
        ],
        f"Every cut runs along an axis, so the tree copies one slanted line with "
        f"{plural(tree.n_leaves, 'rectangle')}, and gets "
        f"{percent(tried.held_wrong[depth] / len(tried.held.y))} of new rows wrong.",
        "Raise the depth. The stairs get finer; do they ever become a slope?",
    )

"""A tree under limits: what stops each leaf, and what its depth does to importance and accuracy."""

from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np

from leitlab.engine.arrays import Array, OptionError
from leitlab.engine.counts import confusion_matrix
from leitlab.engine.trees import Tree
from leitlab.engine.trees.growth import Limits
from leitlab.examples.knobs import Knobs, among
from leitlab.scene import Bar, Bars, Cell, Part, Scene, Stack, Steps, Table
from leitlab.subjects.gallery.tree.anatomy import choose_data, named_panels
from leitlab.subjects.samples import (
    Sample,
    all_rows,
    grown,
    halves,
    to_depth,
    training_wrong,
)
from leitlab.subjects.tree_panels import (
    MOST_DRAWN,
    class_name,
    leaf_count,
    one_answer,
    tree_panel,
    tree_values,
)
from leitlab.subjects.wording import share
from leitlab.text import plural

PURE, EQUAL = "pure", "equal rows"
# Each limit's label, and the values on offer. Any other that the engine takes may be typed.
_OFFERS = {
    "max_depth": ("Depth", "0 1 2 3 4 5 6 8 none"),
    "min_samples_split": ("Split", "2 5 10 20 40 80 0.1 0.25 0.5"),
    "min_samples_leaf": ("Leaf", "1 2 5 10 20 40 0.05 0.1 0.25"),
    "max_leaf_nodes": ("Leaves", "2 3 4 5 6 8 12 none"),
    "max_features": ("Features", "1 2 3 5 sqrt all"),
}
LIMITS = {key: label for key, (label, _) in _OFFERS.items()}
_STOPS = {
    "max_depth": "max depth",
    "min_samples_split": "too few",
    "min_samples_leaf": "leaf limit",
    "max_leaf_nodes": "max leaves",
}
_NO_LIMIT = ("none", "all")
_MOST_BARS = 4
_MOST_CLASSES = 6
_at_depth = lru_cache(maxsize=16)(to_depth)


def _choose_limit(knobs: Knobs, key: str, default: str = "") -> Any:
    """Adds a limit's control. By default it limits nothing."""
    label, offers = _OFFERS[key]
    options = offers.split()
    default = default or (options[-1] if options[-1] in _NO_LIMIT else options[0])
    typed = knobs.setting(key, default).strip()
    value = _parsed(typed.casefold())
    try:
        Limits(**{key: value})
    except OptionError as error:
        raise knobs.refusal(key, f"Give {error.wanted}.") from None
    knobs.choice(key, options if among(typed, options) else [*options, typed], default, label=label)
    return value


def _parsed(typed: str) -> Any:
    """As in scikit-learn, 1 is a count and 1.0 a fraction."""
    try:
        return int(typed) if typed.isdecimal() else float(typed)
    except ValueError:
        return None if typed in _NO_LIMIT else typed


@lru_cache(maxsize=16)
def _why_stopped(tree: Tree, limits: Limits) -> dict[int, str]:
    """For each leaf: PURE, EQUAL (no question can part its rows), or the first limit to bar it."""
    limits, parted = limits.counted(tree.data), _can_be_parted(tree)

    def reason(leaf: int) -> str:
        if not tree.impurity[leaf]:
            return PURE
        if not parted[leaf]:
            return EQUAL
        if tree.shape.depths[leaf] == limits.max_depth:
            return "max_depth"
        if tree.size[leaf] < limits.min_samples_split:
            return "min_samples_split"
        if tree.n_leaves == limits.max_leaf_nodes and tree.candidates(leaf):
            return "max_leaf_nodes"
        return "min_samples_leaf"

    return {leaf: reason(leaf) for leaf in np.flatnonzero(tree.shape.n_children == 0).tolist()}


def _can_be_parted(tree: Tree) -> list[bool]:
    """For each node, whether it is a leaf with two rows that differ."""
    X = np.nan_to_num(tree.data.X, nan=np.inf)
    leaves = tree.shape.descend(tree.data.X)
    member = np.zeros(tree.n_nodes, dtype=np.intp)
    member[leaves] = np.arange(len(X))
    differs = (X[member[leaves]] != X).any(axis=1)
    return [count > 0 for count in np.bincount(leaves, differs, tree.n_nodes).tolist()]


def limits_view(title: str, knobs: Knobs) -> Scene:
    chosen = {key: _choose_limit(knobs, key, "3" if key == "max_depth" else "") for key in LIMITS}
    # The limit that was asked for is the one to play with.
    knobs.start_on(next((key for key in reversed(LIMITS) if knobs.setting(key)), "max_depth"))
    data = choose_data(knobs, "iris")
    sample = all_rows(data)
    tree, limits = grown(sample, **chosen), Limits(**chosen)
    reasons, counted = _why_stopped(tree, limits), limits.counted(tree.data)
    tally = Counter(reasons.values())
    rows = [
        [
            Cell(key, lit=key in tally),
            Cell(str(getattr(counted, key)).lower(), lit=key in tally),
            Cell("–" if key == "max_features" else f"{tally[key]:,}", lit=key in tally),
        ]
        for key in LIMITS
    ]
    rows += [[Cell(key), Cell(""), Cell(f"{tally[key]:,}")] for key in (PURE, EQUAL) if tally[key]]
    stopped = {leaf for leaf, reason in reasons.items() if reason in LIMITS}
    lines = [
        f"{key}: ⌈{chosen[key]:g}×{tree.size[0]}⌉ = {getattr(counted, key)}"
        for key in ("min_samples_split", "min_samples_leaf")
        if isinstance(chosen[key], float)
    ]
    lines.append(f"A split weighs {counted.max_features} of {len(sample.X):,} features.")
    causes = [f"{key} stopped {plural(tally[key], 'node')}" for key in LIMITS if tally[key]]
    return Scene(
        title,
        [
            [
                tree_panel(
                    tree,
                    "Rows, and why a leaf stops",
                    lit=stopped,
                    notes=_reasons(tree, limits),
                    grows_to=grown(sample, max_depth=MOST_DRAWN),
                ),
                Stack(
                    [
                        Table("Limits", ["", "is", "stops"], rows, name="limits"),
                        Steps("As counts", lines, name="working"),
                    ]
                ),
            ],
            *named_panels(knobs, data, tree),
        ],
        f"The tree has {leaf_count(tree.n_leaves)} and depth {tree.depth}; "
        f"{' and '.join(causes) or 'no limit stopped a node that could be split'}."
        f"{one_answer(tree)}",
        "Tighten one limit at a time. Is a Leaf of 0.1 the same as one of 10?",
        tree_values(tree) | {"smallest_leaf": tree.size[tree.shape.n_children == 0].min()},
        try_answer="Only with 100 rows. 0.1 is a tenth of all the rows, and 10 is ten rows.",
    )


@lru_cache(maxsize=8)
def _reasons(tree: Tree, limits: Limits) -> dict[int, str]:
    """Each node's rows; and for a leaf, what stopped it."""
    notes = {node: f"{size:,}" for node, size in enumerate(tree.size.tolist())}
    for leaf, reason in _why_stopped(tree, limits).items():
        notes[leaf] += f": {_STOPS.get(reason, reason)}"
    return notes


def _cut_back(knobs: Knobs, sample: Sample, default: str) -> Tree:
    depth = _choose_limit(knobs, "max_depth", default)
    knobs.start_on("max_depth")
    return grown(sample) if depth is None else _at_depth(grown(sample), depth)


def importance_view(title: str, knobs: Knobs) -> Scene:
    sample = all_rows(choose_data(knobs, "wine"))
    tree = _cut_back(knobs, sample, "2")
    shares, names = tree.feature_importances_, list(sample.X)
    order = np.argsort(-shares, kind="stable").tolist()
    top = order[0]
    bars = [
        Bar(names[place], [Part("", shares[place], "accent")], f"{shares[place]:.0%}", place == top)
        for place in order[:_MOST_BARS]
    ]
    if rest := order[_MOST_BARS:]:
        others = float(shares[rest].sum())
        bars.append(Bar(f"{len(rest):,} more", [Part("", others, "muted")], f"{others:.0%}"))
    splits = np.flatnonzero(tree.shape.n_children)
    removed, lit = tree.impurity_removed, splits[tree.shape.feature[splits] == top].tolist()
    total = float(removed.sum())
    notes = {node: f"removes {removed[node]:.1f}" for node in splits.tolist()}
    if total:
        working = f"{removed[lit].sum():.1f} / {total:.1f} = {shares[top]:.0%}"
        sentence = (
            f"Splits on {names[top]} do {shares[top]:.0%} of this tree's unmixing; it uses "
            f"{len(set(tree.shape.feature[splits].tolist())):,} of {plural(len(names), 'feature')}."
        )
    else:
        working = "undefined, as none is removed"
        sentence = "No split has removed any impurity, so no feature has any importance."
    return Scene(
        title,
        [
            [
                tree_panel(
                    tree,
                    "Rows × Gini removed by each split",
                    lit=lit,
                    notes=notes,
                    grows_to=grown(sample),
                ),
                Stack(
                    [
                        Bars("Feature importance", bars, high=1, name="importance"),
                        Steps("Removed by it / by all splits", [working], name="working"),
                    ]
                ),
            ]
        ],
        sentence,
        "Deepen the tree. Is a feature at 0% useless, or only not needed here?",
        tree_values(tree) | {"features_used": int(np.count_nonzero(shares))},
        try_answer="Perhaps only not needed: a similar feature may have been chosen first.",
    )


@lru_cache(maxsize=16)
def _confusion(tree: Tree, held: Sample) -> tuple[list[str], Array, int]:
    """The largest classes, their confusion matrix, and how many rows of any class are right."""
    predicted = tree.predict(held.X)
    labels, sizes = np.unique(np.append(tree.classes_, held.y), return_counts=True)
    shown = labels[np.sort(np.argsort(-sizes, kind="stable")[:_MOST_CLASSES])]
    matrix = confusion_matrix(held.y, predicted, labels=shown)
    return list(map(class_name, shown.tolist())), matrix, int((predicted == held.y).sum())


def holdout_view(title: str, knobs: Knobs) -> Scene:
    training, held = halves(all_rows(choose_data(knobs, "iris")))
    tree = _cut_back(knobs, training, "2")
    names, matrix, right = _confusion(tree, held)
    rows = [
        [Cell(name)]
        + [
            Cell(
                f"{count:,}",
                "good" if column == row else "bad" if count else "muted",
                heat=count / max(matrix.max(), 1),
            )
            for column, count in enumerate(matrix[row].tolist())
        ]
        for row, name in enumerate(names)
    ]
    seen, unseen = len(training.y), len(held.y)
    learnt = seen - training_wrong(tree)
    lines = [
        f"training: {share(learnt, seen)}",
        f"held out: {share(right, unseen)}",
    ]
    if matrix.sum() < unseen:
        lines.append(f"The table has the {len(names)} largest classes.")
    table = Table("Held out: actual ↓  predicted →", ["", *names], rows, name="matrix")
    return Scene(
        title,
        [
            [
                tree_panel(tree, f"Grown on {plural(seen, 'row')}", grows_to=grown(training)),
                Stack([table, Steps("Accuracy", lines, name="accuracy")]),
            ]
        ],
        f"Of {plural(unseen, 'row')} that the tree never saw, it gets {right:,} right (the "
        f"diagonal) and {unseen - right:,} wrong.{one_answer(tree)}",
        "Set Depth to 1. How many classes can the tree name then?",
        tree_values(tree) | {"training_accuracy": learnt / seen, "accuracy": right / unseen},
        try_answer="At most two, as it has two leaves. Any other class has an empty column.",
    )

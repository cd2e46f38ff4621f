from collections import Counter
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.counts import confusion_matrix
from leitlab.engine.trees import Tree
from leitlab.engine.trees.growth import Limits
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Cell, Part, Scene, Stack, Steps, Table
from leitlab.subjects.inputs.datasets import choose_table
from leitlab.subjects.panels import percent
from leitlab.subjects.trees import tour
from leitlab.subjects.trees.limits import EQUAL, LIMITS, PURE, choose_limit, why_stopped
from leitlab.subjects.trees.panels import class_name, leaf_count, tree_panel
from leitlab.subjects.trees.samples import Sample, all_rows, grown, halves, to_depth, wrong_rows
from leitlab.text import plural

SUBJECT = "Decision trees"
ORDER = 4
TITLE = "Decision tree"
SUMMARY = "Grow a tree a split at a time, name its parts, limit it, and follow a row down it."

_KEYS = ("splits", "features", "part", "row", "asked", *LIMITS)
_MOST_BARS = 4
_MOST_CLASSES = 6


def build(knobs: Knobs) -> Scene:
    views = {
        "grow": tour.grow,
        "parts": tour.parts,
        "follow": tour.follow,
        "limits": _limits,
        "importance": _importance,
        "holdout": _holdout,
    }
    view = knobs.choice("view", views)
    for key in _KEYS:
        knobs.setting(key)
    return views[view](knobs, TITLE)


def _choose_rows(knobs: Knobs, first: str) -> Sample:
    names = dict.fromkeys((first, *tour.DATA))
    data = choose_table(knobs, names, resets=("splits", "row", "asked", "features"))
    knobs.progress("Growing the tree")
    return all_rows(data)


def _limits(knobs: Knobs, title: str) -> Scene:
    chosen = {key: choose_limit(knobs, key, "3" if key == "max_depth" else "") for key in LIMITS}
    # The limit that was asked for is the one to play with.
    knobs.start_on(next((key for key in reversed(LIMITS) if knobs.setting(key)), "max_depth"))
    sample = _choose_rows(knobs, "iris")
    tree, limits = grown(sample, **chosen), Limits(**chosen)
    reasons, counted = why_stopped(tree, limits), limits.counted(tree.data)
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
                    tree, "Rows: why it is a leaf", lit=stopped, notes=_reasons(tree, limits)
                ),
                Stack([Table("Limits", ["", "is", "stops"], rows), Steps("As counts", lines)]),
            ]
        ],
        f"The tree has {leaf_count(tree.n_leaves)} and depth {tree.depth}; "
        f"{' and '.join(causes) or 'no limit stopped a node that could be split'}.",
        "Tighten one limit at a time. Is a Leaf of 0.1 the same as one of 10?",
    )


@lru_cache(maxsize=8)
def _reasons(tree: Tree, limits: Limits) -> dict[int, str]:
    """Each node's rows; and for a leaf, the label of the control that stopped it."""
    notes = {node: f"{size:,}" for node, size in enumerate(tree.size.tolist())}
    for leaf, reason in why_stopped(tree, limits).items():
        notes[leaf] += f": {LIMITS.get(reason, reason)}"
    return notes


def _cut_back(knobs: Knobs, sample: Sample, default: str) -> Tree:
    depth = choose_limit(knobs, "max_depth", default)
    knobs.start_on("max_depth")
    return grown(sample) if depth is None else _at_depth(grown(sample), depth)


_at_depth = lru_cache(maxsize=16)(to_depth)


def _importance(knobs: Knobs, title: str) -> Scene:
    sample = _choose_rows(knobs, "wine")
    tree = _cut_back(knobs, sample, "2")
    shares, names = tree.feature_importances_, list(sample.X)
    order = np.argsort(-shares, kind="stable").tolist()
    top = order[0]
    bars = [
        Bar(names[place], [Part("", shares[place], "accent")], f"{shares[place]:.0%}", place == top)
        for place in order[:_MOST_BARS]
    ]
    if rest := order[_MOST_BARS:]:
        share = float(shares[rest].sum())
        bars.append(Bar(f"{len(rest):,} more", [Part("", share, "muted")], f"{share:.0%}"))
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
                tree_panel(tree, "Rows × Gini removed by each split", lit=lit, notes=notes),
                Stack(
                    [
                        Bars("Feature importance", bars, high=1),
                        Steps("Removed by it / by all splits", [working]),
                    ]
                ),
            ]
        ],
        sentence,
        "Deepen the tree. Is a feature at 0% useless, or only not needed here?",
    )


@lru_cache(maxsize=16)
def _confusion(tree: Tree, held: Sample) -> tuple[list[str], Array, int]:
    """The largest classes, their confusion matrix, and how many rows of any class are right."""
    predicted = tree.predict(held.X)
    labels, sizes = np.unique(np.append(tree.classes_, held.y), return_counts=True)
    shown = labels[np.sort(np.argsort(-sizes, kind="stable")[:_MOST_CLASSES])]
    matrix = confusion_matrix(held.y, predicted, labels=shown)
    return list(map(class_name, shown.tolist())), matrix, int((predicted == held.y).sum())


def _holdout(knobs: Knobs, title: str) -> Scene:
    training, held = halves(_choose_rows(knobs, "iris"))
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
    learnt = seen - int(wrong_rows(tree)[tree.shape.n_children == 0].sum())
    lines = [
        f"training: {learnt:,} / {seen:,} = {percent(learnt / seen)}",
        f"held out: {right:,} / {unseen:,} = {percent(right / unseen)}",
    ]
    if matrix.sum() < unseen:
        lines.append(f"The table has the {len(names)} largest classes.")
    table = Table("Held out: actual ↓  predicted →", ["", *names], rows)
    return Scene(
        title,
        [
            [
                tree_panel(tree, f"Grown on {plural(seen, 'row')}"),
                Stack([table, Steps("Accuracy", lines)]),
            ]
        ],
        f"Of {plural(unseen, 'row')} that the tree never saw, it gets {right:,} right (the "
        f"diagonal) and {unseen - right:,} wrong.",
        "Set Depth to 1. Which class can the tree never name?",
    )

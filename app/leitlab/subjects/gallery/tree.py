from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from leitlab.engine.arrays import Array, OptionError
from leitlab.engine.counts import confusion_matrix
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.engine.trees.cart import best_first
from leitlab.engine.trees.growth import Limits
from leitlab.engine.trees.splits import Split
from leitlab.engine.trees.tree import Node, build_tree
from leitlab.examples.knobs import Knobs, among
from leitlab.scene import Bar, Bars, Cell, Panel, Part, Scene, Series, Stack, Steps, Table
from leitlab.subjects.piles import has_names, leaf_piles, mistakes_panel, row_name
from leitlab.subjects.samples import (
    Sample,
    all_rows,
    choose_handful,
    grown,
    halves,
    to_depth,
    training_wrong,
)
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import (
    MOST_DRAWN,
    answer,
    class_key,
    class_name,
    leaf_count,
    one_answer,
    picture,
    question,
    tree_panel,
    tree_values,
)
from leitlab.subjects.wording import decimal, share, weighted_mean
from leitlab.text import plural

SUBJECT = "Decision trees"
ORDER = 4
TITLE = "Decision tree"
SUMMARY = "Grow a tree or build your own, name its parts, limit it, and follow a row down it."

_DATA = (
    "toys",
    "toy_clues",
    "toy_shop",
    "iris",
    "penguins",
    "wine",
    "pond",
    "weather",
    "titanic",
    "breast_cancer",
)
_MOST_SPLITS = 200
_PARTS = {
    "root": "The root is the first node. It holds every row, and has no parent.",
    "parent": "A parent is a node that is split: it asks a question, and hands its rows on.",
    "child": "A child gets the rows that gave one answer to its parent. Only the root is no child.",
    "leaf": "A leaf, or terminal node, is not split. It answers with its commonest class.",
    "branch": "A branch, or sub-tree, is a node with all that hangs below it: a small tree itself.",
    "depth": "Depth counts the questions on the longest way down: one less than the levels.",
}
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
_QUESTIONS = {"first": "First", "left": "If yes", "right": "If no"}
_NO_QUESTION = "stop"
_OFFERED_AT_A_NODE = 3
_KEYS = ("splits", "features", "part", "row", "asked", "depth", "handful", *_QUESTIONS, *LIMITS)
_MOST_BARS = 4
_MOST_CLASSES = 6
_at_depth = lru_cache(maxsize=16)(to_depth)


def build(knobs: Knobs) -> Scene:
    views = {
        "grow": _grow,
        "build": _by_hand,
        "parts": _parts,
        "follow": _follow,
        "limits": _limits,
        "importance": _importance,
        "holdout": _holdout,
    }
    view = knobs.choice("view", views)
    for key in _KEYS:
        knobs.setting(key)
    return views[view](knobs)


def _choose_data(knobs: Knobs, first: str) -> Dataset:
    names = dict.fromkeys((first, *_DATA))
    data = choose_table(knobs, names, resets=("splits", "row", "asked", "features", *_QUESTIONS))
    knobs.on_status("Growing the tree")
    return choose_handful(knobs, data)


def _choose_features(knobs: Knobs) -> tuple[Dataset, Sample]:
    data = _choose_data(knobs, _DATA[0])
    features: tuple[str, ...] = ()
    if len(data.numeric_features) >= 2 and len(data.feature_names) > 2:
        default = "two" if len(data.numeric_features) == len(data.feature_names) else "all"
        if knobs.choice("features", ("two", "all"), default, ("splits", "asked")) == "two":
            features = _best_two(data)
    return data, all_rows(data, features)


@lru_cache(maxsize=8)
def _best_two(data: Dataset) -> tuple[str, ...]:
    """The two numbers that a tree leans on most: a plane has room for no more."""
    names = tuple(data.numeric_features)
    importances = grown(all_rows(data, names), max_depth=4).feature_importances_
    return tuple(names[place] for place in np.argsort(-importances, kind="stable")[:2])


def _named(knobs: Knobs, data: Dataset, tree: Tree) -> list[list[Panel]]:
    """The rows of panels that call the toys by name, for those who ask for them."""
    rows: list[list[Panel]] = [[leaf_piles(data, tree)]] if knobs.shows("piles") else []
    if knobs.shows("mistakes"):
        rows.append([mistakes_panel(data, tree.predict_encoded(tree.data.X))])
    return rows


def _grow(knobs: Knobs) -> Scene:
    data, sample = _choose_features(knobs)
    whole = grown(sample)
    most = min(whole.n_leaves - 1, _MOST_SPLITS)
    made = knobs.whole("splits", range(most + 1), min(2, most))
    before, tree = (best_first(whole, leaves) for leaves in (max(made, 1), made + 1))
    # The two trees number their nodes alike as far as the one that has just been split.
    newest = int((tree.shape.n_children[: before.n_nodes] != before.shape.n_children).argmax())
    result = f"gets {training_wrong(tree):,} of its {plural(tree.size[0], 'row')} wrong"
    lit = tree.children(newest)
    panel = tree_panel(tree, class_key(tree, data.target), lit=lit, grows_to=whole)
    working = [_gini_working(tree, newest)] if knobs.shows("working") else []
    return Scene(
        TITLE,
        [
            [Stack([panel, *working]), picture(tree, lit=lit)],
            *_named(knobs, data, tree),
        ],
        f"Asking “{question(tree, newest)}” parts {plural(tree.size[newest], 'row')} in two; "
        f"with {leaf_count(tree.n_leaves)} the tree {result}.{one_answer(tree)}"
        if made
        else f"With no question, the tree always says {answer(tree, 0)}, and {result}.",
        "Add splits until no more can help. Guess where each cut will fall.",
        tree_values(tree) | {"fewest_wrong": training_wrong(best_first(whole, most + 1))},
        try_goal="wrong = fewest_wrong",
    )


@lru_cache(maxsize=8)
def _menu(cart: Tree) -> dict[str, Split]:
    """Questions to build with: those that CART itself weighs most seriously, at its top nodes."""
    splits = {split for node in range(cart.n_nodes) if (split := cart.split(node))}
    for node in (0, *cart.children(0)):
        ranked = sorted(cart.candidates(node), key=lambda candidate: candidate.score)
        splits.update(candidate.split for candidate in ranked[:_OFFERED_AT_A_NODE])
    features = cart.data.features
    return {split.condition(features, 0, gaps=False, most=3): split for split in sorted(splits)}


def _by_hand(knobs: Knobs) -> Scene:
    data = _choose_data(knobs, _DATA[0])
    cart = grown(all_rows(data), max_depth=2)
    menu = _menu(cart)
    first, left, right = (
        menu.get(knobs.choice(key, [_NO_QUESTION, *menu], label=label))
        for key, label in _QUESTIONS.items()
    )
    knobs.start_on("first")
    below = [Node(split, [Node(), Node()] if split else []) for split in (left, right)]
    tree = build_tree(Node(first, below if first else []), cart.data, "gini", cart.score_splits)
    wrong, rival = training_wrong(tree), training_wrong(cart)
    if wrong < rival:
        verdict = "Yours wins: CART takes the best question for now, and never looks ahead"
    else:
        verdict = "You are level" if wrong == rival else "Keep trying"
    theirs = tree_panel(cart, f"CART's tree: {rival:,} wrong", name="cart")
    yours = tree_panel(tree, f"Your tree: {wrong:,} wrong")
    if knobs.listed("show") is None or knobs.shows("cart"):  # two diagrams do not fit side by side
        yours = replace(yours, outline=True)
    return Scene(
        TITLE,
        [
            [yours, replace(theirs, outline=True)],
            *_named(knobs, data, tree),
        ],
        f"Your tree gets {wrong:,} of {plural(tree.size[0], 'row')} wrong, and the one that the "
        f"CART algorithm grows to depth 2 gets {rival:,}. {verdict}.",
        "Choose a first question, and one for each answer. Do as well as CART.",
        tree_values(tree) | {"cart_wrong": rival, "cart_leaves": cart.n_leaves},
        try_goal="wrong <= cart_wrong",
    )


def _gini_working(tree: Tree, node: int) -> Steps:
    lines = [f"before: {decimal(tree.impurity[node])}"]
    if not (children := tree.children(node)):
        return Steps("Gini impurity of the root", lines, name="working")
    impurities = (f"{tree.impurity[child]:.3g}" for child in children)
    mean = weighted_mean(tree.size[children].tolist(), impurities, "+")
    after = tree.impurity[node] - tree.impurity_removed[node] / tree.weight[node]
    lines.append(f"after: {mean} ≈ {decimal(abs(after))}")
    return Steps("Gini impurity at the newest split", lines, name="working")


def _parts(knobs: Knobs) -> Scene:
    part = knobs.choice("part", _PARTS)
    knobs.start_on("part")
    tree = grown(_choose_features(knobs)[1], max_depth=2)
    nodes = range(tree.n_nodes)
    parents = [node for node in nodes if tree.children(node)]
    inner = parents[:2][-1] if parents else 0
    lit = {
        "root": [0],
        "parent": parents,
        "child": list(nodes[1:]),
        "leaf": [node for node in nodes if node not in parents],
        "branch": list(tree.walk(inner)),
        "depth": tree.lineage(int(tree.shape.depths.argmax())),
    }[part]
    notes = {
        node: f"depth {tree.shape.depths[node]}"
        if part == "depth"
        else f"{'child' if node else 'root'}, {'parent' if node in parents else 'leaf'}"
        for node in nodes
    }
    heading = f"{plural(tree.n_nodes, 'node')}, {leaf_count(tree.n_leaves)}"
    if part == "depth":
        heading += f", depth {tree.depth}"
    return Scene(
        TITLE,
        [
            [
                tree_panel(tree, heading, lit=lit, notes=notes),
                picture(tree, lit=lit[-1:] if part == "depth" else lit),
            ]
        ],
        _PARTS[part],
        "Go through the parts. Can one node be both a child and a parent?",
        tree_values(tree) | {"lit": len(lit)},
        try_answer="Yes: every node but the root is a child, and a parent too if it is split.",
    )


def _follow(knobs: Knobs) -> Scene:
    data, sample = _choose_features(knobs)
    depth = knobs.whole("depth", range(9), 2, ("asked",)) if knobs.setting("depth") else None
    tree = grown(sample, max_depth=depth)
    row = knobs.whole("row", range(1, len(sample.y) + 1), 1, resets=("asked",)) - 1
    values = tree.data.X[row]
    whole_way = tree.lineage(int(tree.shape.descend(values[None])[0]))
    way = whole_way[: knobs.whole("asked", range(len(whole_way)), len(whole_way) - 1) + 1]
    notes = {}
    for node in way[:-1]:
        value = sample.X[tree.data.features[tree.shape.feature[node]].name][row]
        notes[node] = "it has a gap" if value != value else f"it has {class_name(value)}"
    who = "the " * has_names(data) + row_name(data, row)
    marker = Series(who, values[:1], values[1:2], "marker", "accent")
    here, asked = way[-1], plural(len(way) - 1, "question")
    return Scene(
        TITLE,
        [
            [
                tree_panel(tree, f"Asking about {who}", lit=way, notes=notes),
                picture(tree, lit=[here], extra=[] if np.isnan(values).any() else [marker]),
            ]
        ],
        f"After {asked}, {who} is among {plural(tree.size[here], 'row')}, and the "
        f"{'best guess so far' if tree.children(here) else 'answer'} is {answer(tree, here)}; "
        f"its true class is {class_name(sample.y[row])}.",
        "Set Asked to 0 and raise it. What becomes of the rows that are left?",
        {"rows_left": tree.size[here], "is_wrong": tree.prediction[here] != sample.y[row]},
        try_answer="They get fewer and more alike, until a leaf gives their commonest class.",
    )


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


def _limits(knobs: Knobs) -> Scene:
    chosen = {key: _choose_limit(knobs, key, "3" if key == "max_depth" else "") for key in LIMITS}
    # The limit that was asked for is the one to play with.
    knobs.start_on(next((key for key in reversed(LIMITS) if knobs.setting(key)), "max_depth"))
    data = _choose_data(knobs, "iris")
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
        TITLE,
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
            *_named(knobs, data, tree),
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


def _importance(knobs: Knobs) -> Scene:
    sample = all_rows(_choose_data(knobs, "wine"))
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
        TITLE,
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


def _holdout(knobs: Knobs) -> Scene:
    training, held = halves(all_rows(_choose_data(knobs, "iris")))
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
        TITLE,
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

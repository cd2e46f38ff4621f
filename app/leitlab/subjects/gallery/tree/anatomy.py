"""How a tree is grown and read: split by split, by hand, part by part and along one row's way."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.engine.trees.cart import best_first
from leitlab.engine.trees.splits import Split
from leitlab.engine.trees.tree import Node, build_tree
from leitlab.examples.knobs import Knobs
from leitlab.scene import Panel, Scene, Series, Stack, Steps
from leitlab.subjects.piles import has_names, leaf_piles, mistakes_panel, row_name
from leitlab.subjects.samples import (
    Sample,
    all_rows,
    choose_handful,
    grown,
    training_wrong,
)
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import (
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
from leitlab.subjects.wording import decimal, weighted_mean
from leitlab.text import plural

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
QUESTIONS = {"first": "First", "left": "If yes", "right": "If no"}
_NO_QUESTION = "stop"
_OFFERED_AT_A_NODE = 3


def choose_data(knobs: Knobs, first: str) -> Dataset:
    names = dict.fromkeys((first, *_DATA))
    data = choose_table(knobs, names, resets=("splits", "row", "asked", "features", *QUESTIONS))
    knobs.on_status("Growing the tree")
    return choose_handful(knobs, data)


def _choose_features(knobs: Knobs) -> tuple[Dataset, Sample]:
    data = choose_data(knobs, _DATA[0])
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


def named_panels(knobs: Knobs, data: Dataset, tree: Tree) -> list[list[Panel]]:
    """The rows of panels that call the toys by name, for those who ask for them."""
    rows: list[list[Panel]] = [[leaf_piles(data, tree)]] if knobs.shows("piles") else []
    if knobs.shows("mistakes"):
        rows.append([mistakes_panel(data, tree.predict_encoded(tree.data.X))])
    return rows


def grow_view(title: str, knobs: Knobs) -> Scene:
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
        title,
        [
            [Stack([panel, *working]), picture(tree, lit=lit)],
            *named_panels(knobs, data, tree),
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


def build_view(title: str, knobs: Knobs) -> Scene:
    data = choose_data(knobs, _DATA[0])
    cart = grown(all_rows(data), max_depth=2)
    menu = _menu(cart)
    first, left, right = (
        menu.get(knobs.choice(key, [_NO_QUESTION, *menu], label=label))
        for key, label in QUESTIONS.items()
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
        title,
        [
            [yours, replace(theirs, outline=True)],
            *named_panels(knobs, data, tree),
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


def parts_view(title: str, knobs: Knobs) -> Scene:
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
        title,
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


def follow_view(title: str, knobs: Knobs) -> Scene:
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
        title,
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

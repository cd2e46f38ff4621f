"""The views of `tree` that show what a tree is: growing it, its parts, and asking it."""

from functools import lru_cache

import numpy as np

from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.engine.trees.cart import best_first
from leitlab.examples.knobs import Knobs
from leitlab.scene import Scene, Series, Stack, Steps
from leitlab.subjects.inputs.datasets import choose_table
from leitlab.subjects.panels import decimal
from leitlab.subjects.trees.panels import (
    answer,
    class_name,
    counts,
    leaf_count,
    picture,
    question,
    tree_panel,
)
from leitlab.subjects.trees.samples import Sample, all_rows, grown, wrong_rows
from leitlab.text import plural

DATA = ("toys", "iris", "penguins", "wine", "pond", "weather", "titanic", "breast_cancer")
_MOST_SPLITS = 200
_PARTS = {
    "root": "The root is the first node. It holds every row, and has no parent.",
    "parent": "A parent is a node that is split: it asks a question, and hands its rows on.",
    "child": "A child gets the rows that gave one answer to its parent. Only the root is no child.",
    "leaf": "A leaf, or terminal node, is not split. It answers with its commonest class.",
    "branch": "A branch, or sub-tree, is a node with all that hangs below it: a small tree itself.",
    "depth": "Depth counts the questions on the longest way down: one less than the levels.",
}


def _choose(knobs: Knobs) -> tuple[Dataset, Sample]:
    data = choose_table(knobs, DATA, resets=("splits", "row", "asked", "features"))
    features: tuple[str, ...] = ()
    knobs.progress("Growing the tree")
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


def grow(knobs: Knobs, title: str) -> Scene:
    whole = grown(_choose(knobs)[1])
    most = min(whole.n_leaves - 1, _MOST_SPLITS)
    made = knobs.whole("splits", range(most + 1), min(2, most))
    before, tree = (best_first(whole, leaves) for leaves in (max(made, 1), made + 1))
    # The two trees number their nodes alike as far as the one that has just been split.
    newest = int((tree.shape.n_children[: before.n_nodes] != before.shape.n_children).argmax())
    wrong = int(wrong_rows(tree)[tree.shape.n_children == 0].sum())
    result = f"gets {wrong:,} of its {plural(tree.size[0], 'row')} wrong"
    lit = [newest, *tree.children(newest)]
    panel = tree_panel(tree, _heading(tree), lit=lit)
    return Scene(
        title,
        [[Stack([panel, _gini_working(tree, newest)]), picture(tree, lit=lit if made else ())]],
        f"Asking “{question(tree, newest)}” parts {plural(tree.size[newest], 'row')} in two; "
        f"with {leaf_count(tree.n_leaves)} the tree {result}."
        if made
        else f"With no question, the tree always says {answer(tree, 0)}, and {result}.",
        "Add one split at a time. Guess where each new cut will fall.",
    )


def _heading(tree: Tree) -> str:
    names = "+".join(map(class_name, tree.classes_.tolist()))
    return f"Rows: {names}" if "+" in counts(tree, 0) and len(names) <= 32 else "The tree"


def _gini_working(tree: Tree, node: int) -> Steps:
    lines = [f"before: {decimal(tree.impurity[node])}"]
    if not (children := tree.children(node)):
        return Steps("Gini impurity of the root", lines)
    terms = "+".join(f"{tree.size[child]}×{tree.impurity[child]:.3g}" for child in children)
    after = tree.impurity[node] - tree.impurity_removed[node] / tree.weight[node]
    lines.append(f"after: ({terms})/{tree.size[node]} ≈ {decimal(abs(after))}")
    return Steps("Gini impurity at the newest split", lines)


def parts(knobs: Knobs, title: str) -> Scene:
    part = knobs.choice("part", _PARTS)
    knobs.start_on("part")
    tree = grown(_choose(knobs)[1], max_leaf_nodes=4)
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
    heading = f"{plural(tree.n_nodes, 'node')}, {leaf_count(tree.n_leaves)}, depth {tree.depth}"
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
    )


def follow(knobs: Knobs, title: str) -> Scene:
    data, sample = _choose(knobs)
    tree = grown(sample)
    row = knobs.whole("row", range(1, len(sample.y) + 1), 1, resets=("asked",)) - 1
    values = tree.data.X[row]
    whole_way = tree.lineage(int(tree.shape.descend(values[None])[0]))
    way = whole_way[: knobs.whole("asked", range(len(whole_way)), len(whole_way) - 1) + 1]
    notes = {}
    for node in way[:-1]:
        value = sample.X[tree.data.features[tree.shape.feature[node]].name][row]
        notes[node] = "it has a gap" if value != value else f"it has {class_name(value)}"
    toy = "toy" in data.columns and "toy" not in (*data.feature_names, data.target)
    who = f"the {data.columns['toy'][row]}" if toy else f"row {row + 1:,}"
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
        "Set Asked to 0 and raise it: each answer narrows it down. Change the row.",
    )

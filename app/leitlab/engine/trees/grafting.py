"""Grafting, the opposite of pruning: a sub-tree takes the place of a leaf."""

from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from leitlab.engine.arrays import Array, DataError, Floats
from leitlab.engine.trees.algorithms import grow_tree
from leitlab.engine.trees.data import Feature
from leitlab.engine.trees.splits import Split
from leitlab.engine.trees.tree import Tree, build_tree, linked_nodes
from leitlab.errors import suggestion


def graft(tree: Tree, leaf: int, scion: Tree) -> Tree:
    """A new tree that goes on to ask the scion's questions at this leaf.

    Features are matched by name and categories by value. Only the questions carry over: the counts
    and answers come from the training rows of `tree`. Nodes are numbered afresh.
    """
    _check_leaf(tree, leaf)
    features = list(tree.data.features)
    nodes, grafted = linked_nodes(tree), linked_nodes(scion)
    for node in grafted:
        if node.split:
            node.split = _translated(node.split, scion.data.features[node.split.feature], features)
    nodes[leaf].split, nodes[leaf].children = grafted[0].split, grafted[0].children
    data = replace(tree.data, features=tuple(features))
    return build_tree(nodes[0], data, tree.criterion, tree.score_splits)


def grow_on_leaf(tree: Tree, leaf: int, algorithm: str = "cart", **options: Any) -> Tree:
    """Grafts a tree grown on the leaf's own rows. `options` are those of `grow_tree`.

    Limits count from the leaf: `max_depth=1` adds one split. CART keeps to the tree's criterion.
    """
    _check_leaf(tree, leaf)
    data, rows = tree.data, tree.rows(leaf)
    if not len(rows.ids):
        return tree
    if algorithm == "cart":
        options.setdefault("criterion", tree.criterion)
    elif data.classes is None:
        raise DataError(f"{algorithm} cannot go on from a regression tree. Use 'cart'.")
    X = {
        feature.name: _decoded(feature, values)
        for feature, values in zip(data.features, data.X[rows.ids].T, strict=True)
    }
    nominal = [feature.name for feature in data.features if feature.categories is not None]
    y = data.y[rows.ids] if data.classes is None else data.classes[data.y[rows.ids]]
    scion = grow_tree(X, y, algorithm, sample_weight=rows.weights, categorical=nominal, **options)
    return graft(tree, leaf, scion)


def _check_leaf(tree: Tree, leaf: int) -> None:
    if not (isinstance(leaf, Integral) and 0 <= leaf < tree.n_nodes):
        raise DataError(f"The tree has no node {leaf!r}. Give 0 to {tree.n_nodes - 1}.")
    if tree.children(leaf):
        raise DataError(f"Node {leaf} is not a leaf. Choose a leaf, or collapse the node first.")


def _decoded(feature: Feature, values: Floats) -> Array:
    if feature.categories is None:
        return values
    codes = np.nan_to_num(values, nan=-1).astype(np.intp)
    return np.array([*feature.categories, None], dtype=object)[codes]


def _translated(split: Split, asked: Feature, features: list[Feature]) -> Split:
    """The split in terms of `features`, which gain any category that only the scion knows."""
    names = [feature.name for feature in features]
    if asked.name not in names:
        raise DataError(
            f"The scion asks about '{asked.name}', which the tree does not have. "
            + suggestion(asked.name, names)
        )
    place = names.index(asked.name)
    known = features[place].categories
    if known is None and asked.categories is None:
        return split._replace(feature=place)
    if known is None or asked.categories is None:
        raise DataError(
            f"'{asked.name}' is numeric in one tree and categorical in the other. "
            "Grow both with the same `categorical`."
        )
    codes = {category: code for code, category in enumerate(known)}
    groups = tuple(
        tuple(codes.setdefault(asked.categories[code], len(codes)) for code in group)
        for group in split.groups
    )
    features[place] = Feature(asked.name, tuple(codes))
    return split._replace(feature=place, groups=groups)

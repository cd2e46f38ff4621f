"""The five pre-pruning limits as controls, and which of them made each leaf a leaf."""

from functools import lru_cache
from typing import Any

import numpy as np

from leitlab.engine.arrays import OptionError
from leitlab.engine.trees import Tree
from leitlab.engine.trees.growth import Limits
from leitlab.examples.knobs import Knobs, among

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
_NO_LIMIT = ("none", "all")


def choose_limit(knobs: Knobs, key: str, default: str = "") -> Any:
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
def why_stopped(tree: Tree, limits: Limits) -> dict[int, str]:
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

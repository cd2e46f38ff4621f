"""Panels for a beginner, which call the rows by name: who lands in which pile, and who is wrong."""

from collections.abc import Iterable

import numpy as np

from leitlab.engine.arrays import Array, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.scene import CLASS_MARKS, Cell, Steps, Table
from leitlab.subjects.tree_panels import class_groups, class_name, class_names
from leitlab.text import number

_MOST_NAMED = 12
_MOST_PILES = 8


def has_names(data: Dataset) -> bool:
    return "toy" in data.columns and "toy" not in (*data.feature_names, data.target)


def row_name(data: Dataset, row: int) -> str:
    return str(data.columns["toy"][row]) if has_names(data) else f"row {row + 1:,}"


def listed(data: Dataset, rows: Integers, values: Array | None = None) -> str:
    """The first rows by name, each with its value if `values` has one for every row."""
    names = [
        row_name(data, row) + ("" if values is None else f" {number(values[row])}")
        for row in rows[:_MOST_NAMED].tolist()
    ]
    more = [f"{len(rows) - len(names):,} more"] * (len(rows) > len(names))
    return ", ".join(names + more) or "none"


def piles_panel(data: Dataset, title: str, piles: Iterable[tuple[str, Integers]]) -> Table:
    """A line for each pile of rows, with a column for each class, or else with their numbers."""
    piles = list(piles)[:_MOST_PILES]
    if data.y.dtype.kind == "f":
        rows = [[Cell(label), Cell(listed(data, ids, data.y))] for label, ids in piles]
        return Table(title, ["", data.target], rows, name="piles")
    classes, codes, totals = np.unique(data.y, return_inverse=True, return_counts=True)
    groups = class_groups(class_names(classes, data.target), totals)
    rows = [
        [Cell(label)]
        + [
            Cell(listed(data, ids[np.isin(codes[ids], own)]), tone)
            for tone, (_, own) in enumerate(groups)
        ]
        for label, ids in piles
    ]
    columns = [f"{mark} {name}" for mark, (name, _) in zip(CLASS_MARKS, groups, strict=False)]
    return Table(title, ["", *columns], rows, name="piles")


def leaf_piles(data: Dataset, tree: Tree) -> Table:
    """For a tree that was grown on all of `data`. The answers that lead to a pile head it."""
    leaves = [node for node in tree.walk() if not tree.children(node)][:_MOST_PILES]
    ways = (", ".join(map(tree.condition, tree.lineage(leaf)[1:])) or "all" for leaf in leaves)
    return piles_panel(
        data, "Piles", zip(ways, (tree.rows(leaf).ids for leaf in leaves), strict=True)
    )


def mistakes_panel(data: Dataset, predicted: Array) -> Steps:
    wrong = predicted != data.y
    lines = [
        f"called {class_name(said)}: {listed(data, np.flatnonzero(wrong & (predicted == said)))}"
        for said in np.unique(predicted[wrong])[:_MOST_PILES].tolist()
    ]
    title = f"{wrong.sum():,} of {len(wrong):,} wrong"
    return Steps(title, lines or ["Every one is right."], name="mistakes")

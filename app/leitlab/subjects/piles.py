"""Panels for a beginner, which call the rows by name: who lands in which pile, and who is wrong."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from leitlab.engine.arrays import Array, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree
from leitlab.scene import CLASS_MARKS, Cell, Pile, Piles, Steps
from leitlab.subjects.tree_panels import class_groups, class_name, class_names
from leitlab.text import number, plural

_MOST_NAMED = 20
_MOST_PILES, _PILES_A_ROW = 9, 3


def has_names(data: Dataset) -> bool:
    return "toy" in data.columns and "toy" not in (*data.feature_names, data.target)


def row_name(data: Dataset, row: int) -> str:
    return str(data.columns["toy"][row]) if has_names(data) else f"row {row + 1:,}"


def _names(data: Dataset, rows: Integers) -> list[str]:
    """The first rows' names, and then how many are left."""
    names = [row_name(data, row) for row in rows[:_MOST_NAMED].tolist()]
    return names + [f"{len(rows) - len(names):,} more"] * (len(rows) > len(names))


def listed(data: Dataset, rows: Integers) -> str:
    return ", ".join(_names(data, rows)) or "none"


def piles_panel(data: Dataset, title: str, piles: Iterable[tuple[str, Integers]]) -> Piles:
    """A box for each pile of rows, in the order of their targets. Each has its mark or number."""
    tones: Array | None = None
    if data.y.dtype.kind != "f":
        classes, codes, totals = np.unique(data.y, return_inverse=True, return_counts=True)
        groups = class_groups(class_names(classes, data.target), totals)
        tones = np.column_stack([np.isin(codes, own) for _, own in groups]).argmax(axis=1)
        key = "  ".join(
            f"{mark} {name}" for mark, (name, _) in zip(CLASS_MARKS, groups, strict=False)
        )
        title = f"{title}: {key}"

    def pile(label: str, ids: Integers) -> Pile:
        ids = ids[data.y[ids].argsort(kind="stable")]
        things = [Cell(name, "muted") for name in _names(data, ids)]
        for at, row in enumerate(ids[:_MOST_NAMED].tolist()):
            name = things[at].text
            things[at] = (
                Cell(f"{name} {number(data.y[row])}")
                if tones is None
                else Cell(name, int(tones[row]))
            )
        return Pile(label, things)

    boxes = [pile(*each) for each in islice(piles, _MOST_PILES)]
    rows = [boxes[at : at + _PILES_A_ROW] for at in range(0, len(boxes), _PILES_A_ROW)]
    return Piles(title, rows, name="piles")


def leaf_piles(data: Dataset, tree: Tree) -> Piles:
    """For a tree that was grown on all of `data`. The answers that lead to a pile head it."""
    leaves = [node for node in tree.walk() if not tree.children(node)][:_MOST_PILES]
    ways = (
        ", ".join(map(tree.condition, tree.lineage(leaf)[1:])) or "all of them" for leaf in leaves
    )
    return piles_panel(
        data, "Piles", zip(ways, (tree.rows(leaf).ids for leaf in leaves), strict=True)
    )


def mistakes_panel(data: Dataset, predicted: Array) -> Steps:
    wrong = predicted != data.y
    lines = []
    for said in np.unique(predicted[wrong])[:_MOST_PILES].tolist():
        rows = np.flatnonzero(wrong & (predicted == said))
        who = listed(data, rows) if has_names(data) else plural(len(rows), "row")
        lines.append(f"called {class_name(said)}: {who}")
    title = f"{wrong.sum():,} of {len(wrong):,} wrong"
    return Steps(title, lines or ["Every one is right."], name="mistakes")

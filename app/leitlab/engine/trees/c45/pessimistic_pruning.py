"""C4.5's pruning, which needs no held-out rows: it puts an upper bound on the training errors.

A node becomes a leaf, or gives way to its largest branch, if that adds at most 0.1 to the bound.
"""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np

from leitlab.engine.trees.c45.scoring import CLOSE
from leitlab.engine.trees.data import Data, Rows
from leitlab.engine.trees.tree import Node, Tree, build_tree, linked_nodes

_NO_FEWER = 1e-3  # errors: a sub-tree that saves less than this saves nothing
_SIMPLER = 0.1 + CLOSE  # errors that a simpler tree may add and still be preferred


def collapse_useless(tree: Tree) -> Tree:
    """Makes a leaf of each sub-tree that gets no fewer training cases wrong than a leaf would."""
    as_leaf = tree.weight - tree.table.max(axis=1)
    is_split = tree.shape.n_children > 0
    as_grown = np.where(is_split, 0, as_leaf)
    for node in range(tree.n_nodes - 1, 0, -1):
        as_grown[tree.shape.parents[node]] += as_grown[node]
    return tree.collapse(np.flatnonzero(is_split & (as_grown >= as_leaf - _NO_FEWER)))


def pessimistic_errors(cases: float, wrong: float, confidence: float = 0.25) -> float:
    """The errors to expect of a leaf: its cases times an upper limit for its error rate.

    The limit is the rate at which so few errors would be seen only with chance `confidence`.
    """
    if cases < CLOSE:
        return 0.0
    if wrong < 1:  # the normal curve fits badly here, but with no errors the limit is exact
        with_none: float = cases * (1 - confidence ** (1 / cases))
        with_one = pessimistic_errors(cases, 1, confidence)
        return with_none + wrong * (with_one - with_none)
    if wrong + 0.5 >= cases:
        return max(cases, wrong)
    # Wilson's score interval, with half an error added for continuity.
    z, rate = NormalDist().inv_cdf(1 - confidence), (wrong + 0.5) / cases
    spread = z * math.sqrt(rate * (1 - rate) / cases + (z / cases / 2) ** 2)
    return cases * (rate + z * z / cases / 2 + spread) / (1 + z * z / cases)


def prune_pessimistic(tree: Tree, confidence: float, raising: bool, min_rows: float) -> Tree:
    """From the bottom up, a node stays, becomes a leaf, or gives way to its largest branch."""
    data, root = tree.data, linked_nodes(tree)[0]
    estimate = _ErrorEstimates(data, confidence, min_rows)
    errors = estimate.errors
    # A node comes up twice: first to queue its children, then with the largest of them.
    waiting: list[tuple[Node, Rows, Node | None]] = [(root, data.all_rows(), None)]
    while waiting:
        node, rows, largest = waiting.pop()
        estimate.sizes[node] = _size(rows)
        if not node.split:
            errors[node] = estimate.of_leaf(rows)
        elif largest is None:
            parts = list(zip(node.children, node.split.divide(data, rows), strict=True))
            sizes = np.array([part.weights.sum() for _, part in parts])
            last_largest = np.flatnonzero(sizes >= sizes.max() - CLOSE)[-1]
            waiting.append((node, rows, node.children[last_largest]))
            waiting.extend((child, part, None) for child, part in parts)
        else:
            kept, as_leaf = sum(errors[child] for child in node.children), estimate.of_leaf(rows)
            raised = estimate.of_branch(largest, rows) if raising else math.inf
            if as_leaf <= min(kept, raised) + _SIMPLER:
                node.split, node.children, errors[node] = None, [], as_leaf
            elif raised <= kept + _SIMPLER:
                node.split, node.children = largest.split, largest.children
                waiting.append((node, rows, None))  # it has more rows now, so prune it afresh
            else:
                errors[node] = kept
    return build_tree(root, data, tree.criterion, tree.score_splits)


def _size(rows: Rows) -> tuple[int, float]:
    return len(rows.ids), float(rows.weights.sum())


@dataclass(frozen=True)
class _ErrorEstimates:
    data: Data
    confidence: float
    min_rows: float
    # Of the nodes that are pruned already: their errors, and their rows' count and weight.
    errors: dict[Node, float] = field(default_factory=dict)
    sizes: dict[Node, tuple[int, float]] = field(default_factory=dict)

    def of_leaf(self, rows: Rows) -> float:
        counts = np.bincount(self.data.y[rows.ids], rows.weights, 1).tolist()
        cases = sum(counts)
        return pessimistic_errors(cases, cases - max(counts), self.confidence)

    def of_branch(self, top: Node, rows: Rows) -> float:
        """If all these rows went down it. Infinite if a leaf would then have too few rows."""
        errors, waiting = 0.0, [(top, rows)]
        while waiting:
            node, rows = waiting.pop()
            if _size(rows) == self.sizes[node]:  # no new row gets here, so nothing below changes
                errors += self.errors[node]
            elif node.split:
                waiting.extend(zip(node.children, node.split.divide(self.data, rows), strict=True))
            elif 0 < len(rows.ids) < self.min_rows:
                return math.inf
            else:
                errors += self.of_leaf(rows)
        return errors

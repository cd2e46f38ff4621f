"""The one tree type, whichever algorithm grew it, and linked nodes to build or rearrange one."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, DataError, Floats, Integers
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.data import Data, Rows, Table, encode_rows, weight_and_impurity
from leitlab.engine.trees.shape import Shape
from leitlab.engine.trees.splits import EVERY_BRANCH, Candidate, ScoreSplits, Split


class Step(NamedTuple):
    """One question answered on the way down."""

    node: int
    child: int
    condition: str


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes are numbers: 0 is the root, and a child's number is above its parent's."""

    data: Data
    shape: Shape
    table: Floats  # a line for each node: its class counts, or its weight, mean and variance
    size: Integers  # how many training rows reach each node
    criterion: str  # what `impurity` measures: "gini", "entropy" or "squared_error"
    score_splits: ScoreSplits

    def __repr__(self) -> str:
        return f"<Tree with {self.n_leaves} leaves, depth {self.depth}>"

    @property
    def n_nodes(self) -> int:
        return len(self.size)

    @property
    def n_leaves(self) -> int:
        return int(np.count_nonzero(self.shape.n_children == 0))

    @property
    def depth(self) -> int:
        """The most questions asked of any row."""
        return int(self.shape.depths.max())

    @property
    def classes_(self) -> Array:
        if self.data.classes is None:
            raise DataError("A regression tree has no classes. Use predict for its numbers.")
        return self.data.classes

    @cached_property
    def weight(self) -> Floats:
        return weight_and_impurity(self.table, self.criterion)[0]

    @cached_property
    def impurity(self) -> Floats:
        return weight_and_impurity(self.table, self.criterion)[1]

    @cached_property
    def value(self) -> Floats:
        """Each node's class shares, or its mean in one column. An empty node has its parent's."""
        source = np.arange(self.n_nodes)
        for node in np.flatnonzero(self.weight == 0):
            source[node] = source[self.shape.parents[node]]
        if self.data.classes is None:
            return self.table[source, 1:2]
        return self.table[source] / self.weight[source, None]

    @cached_property
    def prediction(self) -> Array:
        """What each node would answer if it were a leaf."""
        return self.answers(self.value)

    @cached_property
    def impurity_removed(self) -> Floats:
        """By each node's split: its weight times its impurity, less its children's."""
        total = self.weight * self.impurity
        removed = total - np.bincount(self.shape.parents[1:], total[1:], self.n_nodes)
        return np.where(self.shape.n_children > 0, removed.clip(0), 0)

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that the splits remove."""
        sums = np.bincount(self.shape.feature, self.impurity_removed, len(self.data.features))
        shares: Floats = sums / (sums.sum() or 1.0)
        return shares

    def children(self, node: int) -> range:
        return self.shape.children(node)

    def split(self, node: int) -> Split | None:
        return self.shape.split(node)

    def predict(self, X: Table) -> Array:
        return self.predict_encoded(encode_rows(self.data.features, X))

    def predict_encoded(self, matrix: Floats) -> Array:
        """`predict` for rows that are already coded, as those of `data.X` are."""
        if self.shape.shares_gaps:
            return self.answers(self.values_encoded(matrix))
        return self.prediction.take(self.shape.descend(matrix))

    def predict_proba(self, X: Table) -> Floats:
        """A column for each of `classes_`."""
        values = self.values_encoded(encode_rows(self.data.features, X))
        return values.reshape(-1, len(self.classes_))

    def values_encoded(self, matrix: Floats) -> Floats:
        """The `value` of each coded row: its leaf's, or a blend if a gap sent it several ways."""
        if not self.shape.shares_gaps:
            return self.value.take(self.shape.descend(matrix), axis=0)
        rows, leaves, shares = self.shape.reach(matrix, self.weight)
        blends = [np.bincount(rows, shares * part[leaves], len(matrix)) for part in self.value.T]
        return np.column_stack(blends)

    def answers(self, values: Floats) -> Array:
        """The prediction for each line of class shares, or of a mean."""
        if self.data.classes is None:
            return values[:, 0]
        likeliest = values >= values.max(axis=1, keepdims=True) - TIE
        answers: Array = self.data.classes[likeliest.argmax(axis=1)]
        return answers

    def path(self, row: Mapping[str, Any] | Iterable[Any]) -> list[Step]:
        """One row's way down. Where a gap goes down every branch, this follows the heaviest."""
        features = self.data.features
        (values,) = encode_rows(features, [dict(row.items()) if hasattr(row, "items") else [*row]])
        node, steps = 0, []
        while split := self.split(node):
            children = self.children(node)
            value = values[split.feature]
            branch = int(split.branches(np.array([value]))[0])
            if branch == EVERY_BRANCH:
                branch = int(self.weight[children].argmax())
            condition = self.condition(children[branch])
            if np.isnan(value):
                condition = f"{features[split.feature].name} is missing"
            elif split.groups and not any(value in group for group in split.groups):
                name, categories, _ = features[split.feature]
                condition = f"{name} = {(categories or ())[int(value)]}, which is new here"
            steps.append(Step(node, children[branch], condition))
            node = children[branch]
        return steps

    def condition(self, node: int, most: int | None = None) -> str:
        """The answer that leads to a node, with at most about `most` categories named."""
        parent = int(self.shape.parents[node])
        if not node or not (split := self.split(parent)):
            return ""
        branch = node - self.children(parent).start
        return split.condition(
            self.data.features, branch, bool(self.data.has_gaps[split.feature]), most
        )

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        way = [node]
        while way[-1]:
            way.append(int(self.shape.parents[way[-1]]))
        return way[::-1]

    def rows(self, node: int) -> Rows:
        """The training rows that reach a node."""
        rows = self.data.all_rows()
        for parent, child in pairwise(self.lineage(node)):
            if split := self.split(parent):
                rows = split.divide(self.data, rows)[child - self.children(parent).start]
        return rows

    def candidates(self, node: int) -> list[Candidate]:
        """The best split that each feature offers at a node, scored by the tree's algorithm."""
        rows = self.rows(node)
        return self.score_splits(rows, range(len(self.data.features))) if len(rows.ids) else []

    def walk(self, top: int = 0) -> Iterator[int]:
        """The nodes of a sub-tree in reading order: each one, and then all that is below it."""
        waiting = [top]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(self.children(node)))

    def collapse(self, nodes: Iterable[int]) -> "Tree":
        """A new tree in which these nodes are leaves. What remains is numbered afresh, in order."""
        shape, kept = self.shape.collapse(np.fromiter(nodes, dtype=np.intp))
        return replace(self, shape=shape, table=self.table[kept], size=self.size[kept])

    def text(self) -> str:
        """A line for each branch. A leaf shows its answer, its weight and how much is wrong."""
        lines = []
        for node in self.walk():
            line = "|   " * (self.shape.depths[node] - 1) + self.condition(node)
            if not self.children(node):
                line += (": " if node else "") + self._leaf_text(node)
            lines.append(line)
        return "\n".join(filter(None, lines))

    def _leaf_text(self, node: int) -> str:
        weight = f"{round(self.weight[node], 2):.12g}"
        if self.data.classes is None:
            return f"{self.prediction[node]:.12g} ({weight})"
        right = self.table[node, self.data.classes == self.prediction[node]].sum()
        wrong = round(self.weight[node] - right, 2)
        return f"{self.prediction[node]} ({weight}{f'/{wrong:.12g}' if wrong else ''})"


@dataclass(eq=False, repr=False)
class Node:
    """A leaf, until it is given a split and a child for each branch."""

    split: Split | None = None
    children: list["Node"] = field(default_factory=list)


def build_tree(root: Node, data: Data, criterion: str, score_splits: ScoreSplits) -> Tree:
    """Sends the training rows down, so the counts are right however the nodes were moved."""
    splits, table, size = [], [], []
    waiting = deque([(root, data.all_rows())])
    while waiting:
        node, rows = waiting.popleft()
        splits.append(node.split)
        table.append(data.summary(rows))
        size.append(len(rows.ids))
        if node.split:
            waiting.extend(zip(node.children, node.split.divide(data, rows), strict=True))
    return Tree(data, Shape.of(splits), np.array(table), np.array(size), criterion, score_splits)


def linked_nodes(tree: Tree) -> list[Node]:
    """A copy of the tree to rearrange, by node number. `build_tree` takes the first one back."""
    nodes = [Node(tree.split(node)) for node in range(tree.n_nodes)]
    for number, node in enumerate(nodes):
        node.children = [nodes[child] for child in tree.children(number)]
    return nodes

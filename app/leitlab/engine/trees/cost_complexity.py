"""Cost-complexity pruning: the nested trees that are best as the price of a leaf, alpha, rises.

A tree's cost is the impurity of its leaves, weighted by their share of the rows, plus alpha for
each leaf. A branch is cut once alpha reaches the impurity that it removes per extra leaf.
"""

import heapq
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from leitlab.engine.arrays import DataError, Floats, Integers, OptionError
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.tree import Tree

_SAME_ALPHA = 1 + 1e-9  # alphas within this ratio differ only by rounding


@dataclass(frozen=True, eq=False)
class PruningPath:
    """Step 0 is the whole tree and the last step its root. Equally weak branches go in one step."""

    whole: Tree
    alphas: Floats  # the lowest alpha at which each step's tree is best
    impurities: Floats
    n_leaves: Integers
    cut_at: Integers  # for each node of `whole`, the first step in which it has no children

    def __len__(self) -> int:
        return len(self.alphas)

    def tree(self, step: int) -> Tree:
        if not (isinstance(step, Integral) and -len(self) <= step < len(self)):
            raise DataError(f"The path has no step {step!r}. Give 0 to {len(self) - 1}.")
        return self.whole.collapse(np.flatnonzero(self.cut_at <= step % len(self)))

    def step_at(self, alpha: float) -> int:
        """The step that is best at this alpha. As in scikit-learn, 0 prunes nothing."""
        check_alpha(alpha)
        return int(self.alphas.searchsorted(alpha * _SAME_ALPHA, side="right")) - 1 if alpha else 0


def check_alpha(alpha: object) -> None:
    if not (isinstance(alpha, Real) and float(alpha) >= 0):
        raise OptionError("ccp_alpha", alpha, "a number from 0 up")


def prune(tree: Tree, ccp_alpha: float) -> Tree:
    """The smallest tree of least cost at this price for a leaf."""
    path = pruning_path(tree)
    return path.tree(path.step_at(ccp_alpha))


def pruning_path(tree: Tree) -> PruningPath:
    shape = tree.shape
    cost = tree.weight * tree.impurity / tree.weight[0]
    gain = cost - np.bincount(shape.parents[1:], cost[1:], tree.n_nodes)
    gain[gain <= TIE * cost] = 0
    splits = np.flatnonzero(shape.n_children)
    alpha = _cutting_alphas(tree, gain)
    splits = splits[alpha[splits].argsort()]
    rising = alpha[splits]
    starts_step = rising > np.append(-1, rising[:-1]) * _SAME_ALPHA
    cut_at = np.zeros(tree.n_nodes, dtype=np.intp)
    cut_at[splits] = steps = starts_step.cumsum()
    lost_gain = np.bincount(steps, gain[splits], 1).cumsum()
    lost_leaves = np.bincount(steps, shape.n_children[splits] - 1, 1).cumsum().astype(np.intp)
    return PruningPath(
        whole=tree,
        alphas=np.append(0.0, rising[starts_step]),
        impurities=cost[shape.n_children == 0].sum() + lost_gain,
        n_leaves=tree.n_leaves - lost_leaves,
        cut_at=cut_at,
    )


def _cutting_alphas(tree: Tree, gain: Floats) -> Floats:
    """The alpha at which each split goes, in one pass up the tree and one down.

    Looking for the weakest branch afresh at every step would take time in nodes squared. Instead, a
    split takes in the branches below it that are stronger than it is, strongest first: they last as
    long as it does, and raise its gain per leaf. The weaker ones are handed up to its parent.
    """
    parents, n_children = tree.shape.parents.tolist(), tree.shape.n_children.tolist()
    splits = np.flatnonzero(tree.shape.n_children).tolist()
    alphas, gains = [0.0] * tree.n_nodes, gain.tolist()
    branches: dict[int, list[tuple[float, float, int]]] = {}  # heaps of -alpha, gain, extra leaves
    for node in reversed(splits):
        below = branches.pop(node, [])
        removed, leaves = gains[node], n_children[node] - 1
        while below and -below[0][0] > removed / leaves:
            _, more_removed, more_leaves = heapq.heappop(below)
            removed, leaves = removed + more_removed, leaves + more_leaves
        alphas[node] = removed / leaves
        heapq.heappush(below, (-alphas[node], removed, leaves))
        smaller, larger = sorted((below, branches.get(parents[node], [])), key=len)
        for branch in smaller:
            heapq.heappush(larger, branch)
        branches[parents[node]] = larger
    for node in splits[1:]:
        alphas[node] = min(alphas[node], alphas[parents[node]])
    return np.array(alphas)

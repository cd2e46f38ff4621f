"""Pruning judged on rows that the tree was not grown on.

A step of the cost-complexity path is chosen on a holdout or by cross-validation. Reduced-error
pruning (Quinlan, 1987) may choose any sub-tree. Either way, the rows go down a tree only once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import Array, DataError, Floats, Integers, columns, numbers
from leitlab.engine.criteria import TIE
from leitlab.engine.sampling import folds, stratified_folds
from leitlab.engine.trees.algorithms import grow_tree
from leitlab.engine.trees.cost_complexity import PruningPath, pruning_path
from leitlab.engine.trees.data import Table, encode_rows
from leitlab.engine.trees.tree import Tree

_VISITS_AT_ONCE = 1 << 18  # of a row to a node: memory must not grow with rows times depth


class Holdout(NamedTuple):
    X: Floats  # coded as the tree's training rows are
    y: Array  # labels, or numbers for regression
    weights: Floats


@dataclass(frozen=True, eq=False)
class PruningChoice:
    path: PruningPath
    errors: Floats  # at each step: the share of wrong classes, or the mean squared error
    standard_errors: Floats
    step: int

    @cached_property
    def tree(self) -> Tree:
        return self.path.tree(self.step)


def prune_on_holdout(
    tree: Tree, X: Table, y: ArrayLike, *, one_standard_error: bool = False
) -> PruningChoice:
    """The smallest tree on the path with the least error on these rows, or within one standard
    error of the least."""
    path, held = pruning_path(tree), holdout(tree, X, y)
    return _choose(path, step_losses(path, held) / len(held.y), len(held.y), one_standard_error)


def prune_by_cross_validation(
    X: Table,
    y: ArrayLike,
    algorithm: str = "cart",
    *,
    cv: int = 10,
    one_standard_error: bool = False,
    random_state: int | None = 0,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> PruningChoice:
    """Grows a tree on all the rows, with the `options` of `grow_tree`, and chooses among its steps.

    A step is judged by pruning each fold's own tree at the geometric mean of the step's range of
    alphas (Breiman and others, 1984). `progress` is told the folds done, and how many there are.
    """
    if "ccp_alpha" in options:
        raise DataError("Cross-validation is what chooses ccp_alpha. Leave that option out.")
    options["random_state"] = random_state
    path = pruning_path(grow_tree(X, y, algorithm, **options))
    data = path.whole.data
    options.pop("class_weight", None)  # it is now part of `data.weights`
    typical = [*(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:])).tolist(), np.inf]
    used = data.all_rows().ids
    make_folds = folds if data.classes is None else stratified_folds
    actual = data.y if data.classes is None else data.classes[data.y]
    losses = np.zeros((2, len(path)))
    for done, (_, test) in enumerate(
        make_folds(data.y[used], cv, random_state=random_state), start=1
    ):
        # Rows are left out by giving them no weight, so every fold codes the features alike.
        test, weights = used[test], data.weights.copy()
        weights[test] = 0
        options["sample_weight"] = weights
        own = pruning_path(grow_tree(X, y, algorithm, **options))
        held = Holdout(data.X[test], actual[test], data.weights[test])
        losses += step_losses(own, held)[:, [own.step_at(alpha) for alpha in typical]]
        if progress:
            progress(done, cv)
    return _choose(path, losses / data.weights.sum(), len(used), one_standard_error)


def _choose(path: PruningPath, means: Floats, rows: int, one_standard_error: bool) -> PruningChoice:
    errors, squares = means
    standard_errors = np.sqrt((squares - errors**2).clip(0) / rows)
    limit = errors.min() * (1 + TIE) + one_standard_error * standard_errors[errors.argmin()]
    return PruningChoice(path, errors, standard_errors, int(np.flatnonzero(errors <= limit)[-1]))


def prune_reduced_error(tree: Tree, X: Table, y: ArrayLike) -> Tree:
    """From the bottom up, a node becomes a leaf unless what is left below it makes fewer errors.

    So a split that loses is kept if those under it win more back. Errors are wrong classes, or
    squared errors; the leaves still answer from the training rows.
    """
    errors = node_errors(tree, holdout(tree, X, y)).tolist()
    cut = []
    for node in reversed(np.flatnonzero(tree.shape.n_children).tolist()):
        below = sum(errors[child] for child in tree.children(node))
        if errors[node] <= below * (1 + TIE):
            cut.append(node)
        else:
            errors[node] = below
    return tree.collapse(cut)


def holdout(tree: Tree, X: Table, y: ArrayLike) -> Holdout:
    matrix = encode_rows(tree.data.features, X)
    target, weights = columns(y=y, X=np.ones(len(matrix)))
    if tree.data.classes is None:
        return Holdout(matrix, numbers("y", target), weights)
    if set(tree.classes_.tolist()).isdisjoint(target.tolist()):
        raise DataError(
            f"y has labels such as {target.tolist()[0]!r}, but the tree has only classes such as "
            f"{tree.classes_.tolist()[0]!r}. Give labels of the kind that it was grown on."
        )
    return Holdout(matrix, target, weights)


def node_errors(tree: Tree, held: Holdout) -> Floats:
    """What each node would get wrong as a leaf. A row that a gap divides counts by its shares."""
    errors = np.zeros(tree.n_nodes)
    for rows, nodes, shares in _up_to_root(tree, *tree.shape.reach(held.X, tree.weight)):
        loss = _loss(tree, tree.prediction[nodes], held.y[rows])
        np.add.at(errors, nodes, loss * shares * held.weights[rows])
    return errors


def step_losses(path: PruningPath, held: Holdout) -> Floats:
    """For each step, the sum of the rows' losses; and in a second line, that of their squares."""
    tree = path.whole
    rows, leaves, shares = tree.shape.reach(held.X, tree.weight)
    visits = np.bincount(rows, tree.shape.depths[leaves] + 1)
    batch_of = (visits.cumsum() // _VISITS_AT_ONCE)[rows]
    changes = np.zeros((2, len(path)))
    for batch in np.unique(batch_of):
        chosen = batch_of == batch
        row, step, value = _value_changes(path, rows[chosen], leaves[chosen], shares[chosen])
        loss = _loss(tree, tree.answers(value), held.y[row])
        for total, amount in zip(changes, (loss, loss * loss), strict=True):
            change = amount - np.where(step > 0, np.roll(amount, 1), 0)
            total += np.bincount(step, change * held.weights[row], len(path))
    return changes.cumsum(axis=1).clip(0)


def _value_changes(
    path: PruningPath, rows: Integers, leaves: Integers, shares: Floats
) -> tuple[Integers, Integers, Floats]:
    """Each row, each step at which its `value` changes (from step 0), and that value.

    A node answers from the step that cuts it, in place of the child that the row came up from.
    """
    tree = path.whole
    levels = list(_up_to_root(tree, rows, leaves, shares))
    rows, nodes, shares = map(np.concatenate, zip(*levels, strict=True))
    children = np.concatenate([below[below > 0] for _, below, _ in levels])
    change = tree.value[nodes]
    change[len(leaves) :] -= tree.value[children]
    moments, moment = np.unique(rows * len(path) + path.cut_at[nodes], return_inverse=True)
    rows, steps = np.divmod(moments, len(path))
    change = np.column_stack([np.bincount(moment, part * shares) for part in change.T])
    # Every row ends with the root's value. Taking that off lets one running sum serve them all.
    change[1:][steps[1:] == 0] -= tree.value[0]
    running = change.cumsum(axis=0)
    drift = np.vstack([tree.value[0], running[:-1]])[steps == 0] - tree.value[0]
    return rows, steps, running - drift[(steps == 0).cumsum() - 1]


def _up_to_root(
    tree: Tree, rows: Integers, nodes: Integers, shares: Floats
) -> Iterator[tuple[Integers, Integers, Floats]]:
    """The rows at their leaves, then at those leaves' parents, and so on up to the root."""
    while len(rows):
        yield rows, nodes, shares
        going = nodes > 0
        rows, nodes, shares = rows[going], tree.shape.parents[nodes[going]], shares[going]


def _loss(tree: Tree, predicted: Array, actual: Array) -> Floats:
    """1 for a wrong class, or the squared error."""
    wrong = np.square(predicted - actual) if tree.data.classes is None else predicted != actual
    return np.asarray(wrong, dtype=np.float64)

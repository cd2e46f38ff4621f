"""Gradient boosting: each small regression tree is fitted to what the trees before it left over.

The model keeps *scores*, a line of them for each tree of a round: the numbers themselves, the
log-odds of the second of two classes, or a line for each of several classes. Under squared error
and under log loss alike, the negative gradient is the *residual*: the truth less the prediction.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import (
    Array,
    DataError,
    Floats,
    Integers,
    OptionError,
    choose,
    last,
    whole_number,
)
from leitlab.engine.trees.algorithms import take_limits
from leitlab.engine.trees.cart import Grower
from leitlab.engine.trees.data import (
    Data,
    Feature,
    Table,
    encode_rows,
    prepare,
    refuse_unclear_target,
)
from leitlab.engine.trees.shape import Shape
from leitlab.engine.trees.tree import Tree

_IS_REGRESSION = {"log_loss": None, "squared_error": True}  # None leaves it to y
_FLAT = 1e-150  # a curvature below this means that a leaf's rows are already certain


class Correction(NamedTuple):
    """One tree, and what each of its leaves adds to a score, learning rate included."""

    shape: Shape
    steps: Floats


@dataclass(frozen=True, eq=False, repr=False)
class GradientBoostedTrees:
    features: tuple[Feature, ...]
    classes: Array | None  # None for regression
    start: Floats  # the scores before any tree: the best that one constant can do
    rounds: tuple[tuple[Correction, ...], ...]
    feature_importances_: Floats  # each feature's share of the squared residuals that splits remove

    def __repr__(self) -> str:
        return f"<GradientBoostedTrees with {len(self.rounds)} rounds>"

    @property
    def classes_(self) -> Array:
        if self.classes is None:
            raise DataError("This model predicts numbers and has no classes. Use predict.")
        return self.classes

    def predict(self, X: Table) -> Array:
        return self._answers(last(self._staged_scores(X)))

    def predict_proba(self, X: Table) -> Floats:
        """A column for each of `classes_`."""
        return _probabilities(len(self.classes_), last(self._staged_scores(X)))

    def staged_predict(self, X: Table) -> Iterator[Array]:
        """The predictions after one round, after two, and so on."""
        return map(self._answers, self._staged_scores(X))

    def staged_predict_proba(self, X: Table) -> Iterator[Floats]:
        return map(partial(_probabilities, len(self.classes_)), self._staged_scores(X))

    def _staged_scores(self, X: Table) -> Iterator[Floats]:
        matrix = encode_rows(self.features, X)
        is_small = all(shape.is_small for trees in self.rounds for shape, _ in trees)
        matrix = np.asarray(matrix, order="F" if is_small else "C")  # as `descend` reads it
        added = (
            np.array([steps.take(shape.descend(matrix)) for shape, steps in trees])
            for trees in self.rounds
        )
        return islice(accumulate(added, initial=self.start[:, None]), 1, None)

    def _answers(self, scores: Floats) -> Array:
        if self.classes is None:
            return np.asarray(scores[0])
        # At even odds the second class wins, so that 0.5 counts as positive.
        places = scores[0] >= 0 if len(scores) == 1 else scores.argmax(axis=0)
        return np.asarray(self.classes.take(places))


def gradient_boost(
    X: Table,
    y: ArrayLike,
    *,
    n_estimators: int = 100,
    learning_rate: float = 0.1,
    max_depth: int | None = 3,
    subsample: float = 1.0,
    loss: str | None = None,
    random_state: int | None = None,
    sample_weight: ArrayLike | None = None,
    feature_names: Sequence[str] | None = None,
    categorical: Iterable[str | int] = (),
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> GradientBoostedTrees:
    """`loss` is "log_loss" for classes or "squared_error" for numbers; without it, a y that holds
    fractions means numbers, and whole numbers that could be amounts are refused. `options` are the
    other fields of `Limits`. `progress` is told the rounds done, and how many in all.

    The values are scikit-learn's unless splits tie or something is drawn at random.
    """
    whole_number("n_estimators", n_estimators, 1)
    if not (isinstance(learning_rate, Real) and 0 <= float(learning_rate) < math.inf):
        raise OptionError("learning_rate", learning_rate, "a number from 0 up, such as 0.1")
    if not (isinstance(subsample, Real) and 0 < float(subsample) <= 1):
        raise OptionError("subsample", subsample, "a fraction above 0 and at most 1")
    options |= {"max_depth": max_depth, "random_state": random_state}
    limits = take_limits(options, gradient_boost.__kwdefaults__ or {}, "gradient_boost")
    data = prepare(
        X,
        y,
        regression=None if loss is None else choose("loss", loss, _IS_REGRESSION),
        sample_weight=sample_weight,
        feature_names=feature_names,
        categorical=categorical,
        copy=False,  # the model keeps no rows
    )
    _check_target(data, loss)
    truth, start = _truth_and_start(data)
    scores = start[:, None].repeat(len(data.y), axis=1)
    grower, rounds = Grower(data, limits), []
    most = 1e120 if data.classes is None else 1e240  # a step: residuals are squared, log-odds not
    removed = np.zeros(len(data.features))
    for _ in range(n_estimators):
        predicted = scores if data.classes is None else _shares(scores)
        residuals = truth - predicted
        weights = _drawn(data.weights, subsample, grower.random)
        trees = grower.trees(np.broadcast_to(weights, residuals.shape), residuals)
        curvatures, corrections = _curvatures(data, predicted), []
        for line, tree in enumerate(trees):
            leaves = tree.shape.descend(data.X)
            steps = _newton_steps(tree, leaves, weights, residuals[line], curvatures[line])
            if float(learning_rate) * float(np.abs(steps).max()) > most:
                raise OptionError("learning_rate", learning_rate, "a lower one: the errors explode")
            corrections.append(Correction(tree.shape, learning_rate * steps))
            scores[line] += corrections[-1].steps.take(leaves)
            removed += np.bincount(tree.shape.feature, tree.impurity_removed, len(removed))
        rounds.append(tuple(corrections))
        if progress:
            progress(len(rounds), n_estimators)
    importances = removed / (removed.sum() or 1.0)
    return GradientBoostedTrees(data.features, data.classes, start, tuple(rounds), importances)


def _check_target(data: Data, loss: str | None) -> None:
    for_numbers = "To predict numbers, give loss='squared_error'."
    if data.classes is None:
        if loss == "log_loss":
            raise DataError(f"y holds fractions, not classes. {for_numbers}")
    elif data.is_pure(data.all_rows()):
        raise DataError(f"y has only one class. Give cases of at least two. {for_numbers}")
    elif not loss:
        refuse_unclear_target(data, "loss", "log_loss")


def _truth_and_start(data: Data) -> tuple[Floats, Floats]:
    """What each line should predict (y, or 1 for its class and else 0), and its first score."""
    if data.classes is None:
        return data.y[None], np.array([np.average(data.y, weights=data.weights)])
    totals = data.summary(data.all_rows())
    logs = np.log(np.maximum(totals / totals.sum(), np.finfo(np.float64).eps))
    truth = (data.y == np.arange(len(totals))[:, None]).astype(np.float64)
    return (truth[1:], logs[1:] - logs[0]) if len(totals) == 2 else (truth, logs - logs.mean())


def _shares(scores: Floats) -> Floats:
    """Scores as probabilities: the sigmoid of one line, or the softmax of several."""
    if len(scores) == 1:
        with np.errstate(over="ignore"):
            return np.asarray(1 / (1 + np.exp(-scores)))
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


def _probabilities(n_classes: int, scores: Floats) -> Floats:
    return (np.vstack([_shares(-scores), _shares(scores)]) if n_classes == 2 else _shares(scores)).T


def _drawn(weights: Floats, subsample: float, random: np.random.Generator) -> Floats:
    """The weights, with 0 for the rows that sit this round out."""
    if subsample == 1:
        return weights
    rows = weights.nonzero()[0]
    rows = random.choice(rows, max(int(subsample * len(rows)), 1), replace=False, shuffle=False)
    drawn = np.zeros(len(weights))
    drawn[rows] = weights[rows]
    return drawn


def _curvatures(data: Data, predicted: Floats) -> Floats:
    """The second derivative of each row's loss."""
    if data.classes is None:
        return np.ones(predicted.shape)
    lines = len(predicted)
    # Friedman's factor for several classes, whose scores all move at once.
    return predicted * (1 - predicted) * (lines / (lines - 1) if lines > 1 else 1)


def _newton_steps(
    tree: Tree, leaves: Integers, weights: Floats, residuals: Floats, curvatures: Floats
) -> Floats:
    """Each leaf's residuals over its curvature. For numbers, that is its mean residual."""
    slope, curvature = (
        np.bincount(leaves, weights * values, tree.n_nodes) for values in (residuals, curvatures)
    )
    steps: Floats = slope / np.where(curvature > _FLAT * weights.max(), curvature, np.inf)
    return steps

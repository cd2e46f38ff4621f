"""A random forest: the average of many deep trees that are made to differ (Breiman, 2001).

Each tree learns from its own *bag*, rows drawn with replacement, and each split may choose only
among a few random features. A bag misses about a third of the rows, so every row can be tested on
the trees that never saw it: the out-of-bag error.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import (
    Array,
    DataError,
    Floats,
    OptionError,
    divide,
    is_count,
    is_fraction,
    last,
    whole_number,
)
from leitlab.engine.class_weights import ClassWeight
from leitlab.engine.trees.algorithms import checked_criterion, take_limits
from leitlab.engine.trees.cart import Grower
from leitlab.engine.trees.data import Data, Table, encode_rows, prepare, refuse_unclear_target
from leitlab.engine.trees.tree import Tree

_AT_ONCE = 320_000  # numbers in the trees that grow together: more is no faster, and takes memory


def grow_forest(
    X: Table,
    y: ArrayLike,
    n_estimators: int = 100,
    *,
    criterion: str | None = None,
    bootstrap: bool = True,
    max_samples: float | None = None,
    oob_score: bool = False,
    sample_weight: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    feature_names: Sequence[str] | None = None,
    categorical: Iterable[str | int] = (),
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> "Forest":
    """`options` are the fields of `Limits`. `progress` is told the trees done, and how many in all.

    Unless given, `max_features` is "sqrt" for classes, and all of them for numbers. None is all,
    which is plain bagging. A bag has as many draws as there are rows, or `max_samples`: a count or
    a fraction. As in scikit-learn 1.9, weights are the rows' chances of being drawn. Whole numbers
    in y that could be amounts need a `criterion`.

    The out-of-bag figures count rows equally, and need no `oob_score=True`. With the same seed, a
    smaller `n_estimators` gives other trees than `Forest.first` does.
    """
    whole_number("n_estimators", n_estimators, 1)
    if bootstrap not in (True, False):
        raise OptionError("bootstrap", bootstrap, "True or False")
    if not bootstrap and (oob_score or max_samples is not None):
        raise DataError("oob_score and max_samples need bags of rows. Leave bootstrap=True.")
    criterion = checked_criterion(criterion, "cart")
    data = prepare(
        X,
        y,
        regression=None if criterion is None else criterion == "squared_error",
        sample_weight=sample_weight,
        class_weight=class_weight,
        feature_names=feature_names,
        categorical=categorical,
    )
    if criterion is None:
        refuse_unclear_target(data, "criterion", "gini")
    options.setdefault("max_features", None if data.classes is None else "sqrt")
    limits = take_limits(options, ["n_estimators", *(grow_forest.__kwdefaults__ or {})], "a forest")
    bag_size = _bag_size(data, max_samples)
    # If the first feature won every tie, the trees would be more alike and it would seem important.
    grower = Grower(data, limits, criterion or "gini", random_ties=True)
    together = max(_AT_ONCE // (len(data.y) * (grower.n_drawn + 4)), 1)  # 4 describe the row
    trees: list[Tree] = []
    while left := n_estimators - len(trees):
        batch = range(min(left, together))
        bags = [_bag(data, bag_size, grower.random) if bootstrap else data.weights for _ in batch]
        trees += grower.trees(np.array(bags))
        if progress:
            progress(len(trees), n_estimators)
    return Forest(data, tuple(trees))


def _bag_size(data: Data, max_samples: float | None) -> int:
    if max_samples is None:
        return len(data.y)
    if is_fraction(max_samples):
        return max(int(max_samples * data.in_cases().weights.sum()), 1)
    if not is_count(max_samples, 1):
        raise OptionError("max_samples", max_samples, "a count of rows, or a fraction up to 1.0")
    return int(max_samples)


def _bag(data: Data, size: int, random: np.random.Generator) -> Array:
    """How often each row is drawn. As in scikit-learn, a heavier row is likelier to be."""
    n_rows, chances = len(data.y), data.weights / data.weights.sum()
    if size > 10 * n_rows:  # as with a survey's weights: too many draws to make one by one
        counts = random.multinomial(size, chances)
    else:
        drawn = random.choice(n_rows, size, p=chances if data.weighted else None)
        counts = np.bincount(drawn, minlength=n_rows)
    return counts.astype(np.min_scalar_type(counts.max()))  # each tree keeps its bag


@dataclass(frozen=True, eq=False, repr=False)
class Forest:
    data: Data
    trees: tuple[Tree, ...]  # a tree's `data.weights` says how often each row is in its bag

    def __repr__(self) -> str:
        return f"<Forest of {len(self.trees)} trees>"

    @property
    def classes_(self) -> Array:
        return self.trees[0].classes_

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity removed, averaged over the trees that split."""
        sums = np.sum([tree.feature_importances_ for tree in self.trees], axis=0)
        shares: Floats = sums / (sums.sum() or 1.0)
        return shares

    def first(self, n_trees: int) -> "Forest":
        whole_number("n_trees", n_trees, 1, len(self.trees))
        return Forest(self.data, self.trees[:n_trees])

    def predict(self, X: Table) -> Array:
        return self.trees[0].answers(last(self._averages(X)))

    def predict_proba(self, X: Table) -> Floats:
        """The mean of the trees' probabilities, with a column for each of `classes_`."""
        return last(self.staged_predict_proba(X))

    def staged_predict(self, X: Table) -> Iterator[Array]:
        """The predictions of the first tree, of the first two, and so on."""
        return map(self.trees[0].answers, self._averages(X))

    def staged_predict_proba(self, X: Table) -> Iterator[Floats]:
        n_classes = len(self.classes_)
        return (shares.reshape(-1, n_classes) for shares in self._averages(X))

    def _averages(self, X: Table) -> Iterator[Floats]:
        matrix = np.ascontiguousarray(encode_rows(self.data.features, X))
        total = np.zeros(())
        for count, tree in enumerate(self.trees, 1):
            total = total + tree.values_encoded(matrix)
            yield total / count

    @property
    def oob_decision_function_(self) -> Floats:
        """Each training row's probabilities by the trees that never saw it, or NaN if all did."""
        return self._out_of_bag[0].reshape(-1, len(self.classes_))

    @property
    def oob_prediction_(self) -> Floats:
        """The same for a forest that predicts numbers."""
        if self.data.classes is not None:
            raise DataError("This forest predicts classes. Use oob_decision_function_.")
        return self._out_of_bag[0][:, 0]

    @property
    def oob_errors(self) -> Floats:
        """After each tree, the share of wrong classes or the mean squared error, out of bag."""
        return self._out_of_bag[1]

    @property
    def oob_error(self) -> float:
        return float(self.oob_errors[-1])

    @property
    def oob_score_(self) -> float:
        """Accuracy, or R² for numbers."""
        if self.data.classes is not None:
            return 1 - self.oob_error
        tested = ~np.isnan(self.oob_prediction_)
        return 1 - float(divide(self.oob_error, self.data.y[tested].var()))

    @cached_property
    def _out_of_bag(self) -> tuple[Floats, Floats]:
        data, first = self.data, self.trees[0]
        totals, votes = np.zeros((len(data.y), first.value.shape[1])), np.zeros(len(data.y))
        losses, errors = np.zeros(len(data.y)), []
        for tree in self.trees:
            if len(unseen := np.flatnonzero(tree.data.weights == 0)):
                totals[unseen] += tree.values_encoded(data.X[unseen])
                votes[unseen] += 1
                answers, y = first.answers(totals[unseen] / votes[unseen, None]), data.y[unseen]
                is_number = data.classes is None
                losses[unseen] = (answers - y) ** 2 if is_number else answers != self.classes_[y]
            errors.append(divide(losses.sum(), np.count_nonzero(votes)))
        if not votes.any():
            raise DataError("No row is out of bag. Grow more trees, with bootstrap=True.")
        return divide(totals, votes[:, None]), np.array(errors)

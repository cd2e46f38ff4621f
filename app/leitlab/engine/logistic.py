"""A small logistic regression, so that scores come from a real model."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import Array, DataError, Floats, columns, feature_table
from leitlab.engine.class_weights import ClassWeight, row_weights
from leitlab.engine.labels import Label, encode, positive_place

_MAX_ITERATIONS = 100
_TOLERANCE = 1e-9


class Logistic(NamedTuple):
    classes: Array
    mean: Floats
    spread: Floats
    weights: Floats  # a column for each class: the intercept, then each standardised feature's
    names: tuple[Hashable, ...]  # of the columns, if it was fitted on a DataFrame

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A row for each case and a column for each class. Each row is scaled to sum to 1."""
        features = feature_table(X)
        if self.names and (given := _names(X)) and given != self.names:
            if missing := [name for name in self.names if name not in given]:
                raise DataError(f"X has no column {missing[0]!r}. Give those used in fitting.")
            features = features[:, [given.index(name) for name in self.names]]
        if features.shape[1] != len(self.mean):
            raise DataError(
                f"X has {features.shape[1]} columns. Give the {len(self.mean)} used in fitting."
            )
        logs = _log_sigmoid(_design(features, self.mean, self.spread) @ self.weights)
        return np.asarray(np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True)))

    def standardised(self, features: Floats) -> Floats:
        """The features as the model sees them: on one scale, and without gaps."""
        return _design(features, self.mean, self.spread)[:, 1:]

    def probability(self, X: ArrayLike, *, pos_label: Label | None = None) -> Floats:
        """For each row, the probability of the positive class."""
        return self.predict_proba(X)[:, positive_place(self.classes, pos_label)]

    def predict(self, X: ArrayLike) -> Array:
        """The likeliest class. A tie goes to the last, so that 0.5 counts as positive."""
        return np.asarray(self.classes[::-1][self.predict_proba(X)[:, ::-1].argmax(axis=1)])


def _log_sigmoid(z: Floats) -> Floats:
    return -np.logaddexp(0, -z)  # log(1 / (1 + exp(-z))), without overflow


def _names(X: ArrayLike) -> tuple[Hashable, ...]:
    return tuple(getattr(X, "columns", ()))


def _design(features: Floats, mean: Floats, spread: Floats) -> Floats:
    """A column of ones, then the standardised features. A gap counts as the training mean."""
    standard = (features - mean) / spread
    return np.column_stack([np.ones(len(standard)), np.where(np.isnan(standard), 0, standard)])


def fit_logistic(X: ArrayLike, y: ArrayLike, *, class_weight: ClassWeight = None) -> Logistic:
    """Fits each class against the rest, with the penalty of scikit-learn's default (L2, C=1).

    A row of a class whose weight is 3 counts as three such rows.
    """
    classes, (codes,) = encode(*columns(y=y))
    features = feature_table(X)
    if len(features) != len(codes):
        raise DataError(f"X has shape {features.shape}. Give one row for each label in y.")
    if codes.min() == codes.max():
        raise DataError("y has only one class. Give cases of at least two.")
    times = row_weights(class_weight, classes, codes)
    if not times.all():
        raise DataError("class_weight gives a class a weight of 0. Leave its rows out instead.")
    known = np.where(np.isnan(features).all(axis=0), 0, features)  # a column may be all gaps
    mean, spread = np.nanmean(known, axis=0), np.nanstd(known, axis=0)
    spread[np.nanmin(known, axis=0) == np.nanmax(known, axis=0)] = 1
    design = _design(features, mean, spread)
    if len(classes) == 2:  # the first class's model is the mirror image of the second's
        weights = np.outer(_newton(design, codes == 1, times), [-1, 1])
    else:
        weights = np.column_stack([_newton(design, codes == k, times) for k in range(len(classes))])
    return Logistic(classes, mean, spread, weights, _names(X))


def _newton(design: Floats, positive: Array, times: Floats) -> Floats:
    weights = np.zeros(design.shape[1])
    penalty = np.eye(len(weights))
    penalty[0, 0] = 0  # the intercept is not penalised
    for _ in range(_MAX_ITERATIONS):
        p = np.exp(_log_sigmoid(design @ weights))
        gradient = design.T @ (times * (p - positive)) + penalty @ weights
        hessian = (design.T * (times * p * (1 - p))) @ design + penalty
        step = np.linalg.solve(hessian, gradient)
        weights -= step
        if np.abs(step).max() < _TOLERANCE:
            break
    return weights

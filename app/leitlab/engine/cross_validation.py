"""Cross-validation of any function that fits a model."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from leitlab.engine import metrics
from leitlab.engine.arrays import DataError, Floats, choose, columns
from leitlab.engine.curves import average_precision_score, roc_auc_score
from leitlab.engine.labels import Label, encode, positive_place
from leitlab.engine.probabilities import brier_score_loss, log_loss
from leitlab.engine.sampling import Fold, Seed, count_rows, folds, stratified_folds, take_rows

Measure = Callable[..., float]
Scorer = Callable[[Any, Any, Any], float]


def _negated(loss: Measure) -> Measure:
    """So that a higher score is better, whatever the name."""
    return lambda *columns, **keywords: -loss(*columns, **keywords)


_OF_ONE_CLASS: dict[str, Measure] = {
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "specificity": metrics.specificity_score,
    "npv": metrics.negative_predictive_value,
    "f1": metrics.f1_score,
    "f2": partial(metrics.fbeta_score, beta=2),
    "f0.5": partial(metrics.fbeta_score, beta=0.5),
}
_OF_PROBABILITIES: dict[str, Measure] = {
    "roc_auc": roc_auc_score,
    "average_precision": average_precision_score,
}
_OF_EVERY_PROBABILITY: dict[str, Measure] = {
    "neg_log_loss": _negated(log_loss),
    "neg_brier_score": _negated(brier_score_loss),
}
_OF_NUMBERS: dict[str, Measure] = {
    "sse": metrics.sum_squared_error,
    "neg_mean_squared_error": _negated(metrics.mean_squared_error),
    "neg_mean_absolute_error": _negated(metrics.mean_absolute_error),
    "r2": metrics.r2_score,
}
_MEASURES: dict[str, Measure] = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "matthews_corrcoef": metrics.matthews_corrcoef,
    # The scores are for averaging, so a fold that predicts no positive must count, as 0.
    **{name: partial(measure, zero_division="warn") for name, measure in _OF_ONE_CLASS.items()},
    **_OF_PROBABILITIES,
    **_OF_EVERY_PROBABILITY,
    **_OF_NUMBERS,
    **{
        f"{name}_{average}": partial(measure, average=average)
        for name, measure in _OF_ONE_CLASS.items()
        for average in ("macro", "weighted", "micro")
    },
}


def cross_val_score(
    fit: Callable[[Any, Any], Any],
    X: Any,
    y: Any,
    *,
    scoring: str | Scorer = "accuracy",
    cv: int | Iterable[Fold] = 5,
    pos_label: Label | None = None,
    random_state: Seed = 0,
) -> Floats:
    """A score for each fold, of the model that `fit(X, y)` makes from the other folds.

    `scoring` is a name, or a function of the model and the fold's X and y. `cv` is the folds, or
    how many to make: stratified ones, unless the name is of a measure for regression. The names are
    scikit-learn's, such as "recall_macro", and a few more, such as "f2", "npv" and "sse".
    """
    if not callable(fit):
        raise DataError("fit is not a function. Give one that takes X and y and returns a model.")
    count_rows(X, y)
    score = scorer(scoring, y, pos_label)  # bad arguments are reported before any fitting
    if not isinstance(cv, Iterable):
        cv = (folds if scoring in _OF_NUMBERS else stratified_folds)(
            y, cv, random_state=random_state
        )
    scores = []
    for train, test in cv:
        model = fit(take_rows(X, train), take_rows(y, train))
        scores.append(score(model, take_rows(X, test), take_rows(y, test)))
    return np.array(scores, dtype=np.float64)


def scorer(scoring: str | Scorer, y: Any, pos_label: Label | None = None) -> Scorer:
    """What `scoring` names, as a function of a model and the X and y to test it on.

    `y` holds every class, since the training rows or the test rows may lack one.
    """
    if callable(scoring):
        return scoring
    measure = choose("scoring", scoring, _MEASURES)
    if scoring not in _OF_ONE_CLASS | _OF_PROBABILITIES | _OF_EVERY_PROBABILITY:
        return lambda model, X, y_test: measure(y_test, model.predict(X))
    classes, _ = encode(*columns(y=y))
    if scoring not in _OF_EVERY_PROBABILITY:
        positive_place(classes, pos_label)
    positive = 1 if pos_label is None else pos_label

    def score(model: Any, X: Any, y_test: Any) -> float:
        (actual,) = columns(y=y_test)
        if scoring in _OF_ONE_CLASS:
            return measure(actual == positive, np.asarray(model.predict(X)) == positive)
        given = model.predict_proba(X)
        # The columns are the classes seen in training. Any other has a probability of 0.
        seen = np.asarray(getattr(model, "classes_", getattr(model, "classes", classes)))
        if np.shape(given)[1:] != seen.shape:
            raise DataError(
                f"predict_proba gave shape {np.shape(given)} for {len(seen)} classes. Give a "
                "column for each, or name the model's own in its classes_."
            )
        if scoring in _OF_PROBABILITIES:
            return measure(actual == positive, given @ (seen == positive))
        every = np.union1d(classes, seen)
        return measure(actual, given @ (seen[:, None] == every), labels=every)

    return score

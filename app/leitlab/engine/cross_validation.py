"""Cross-validation of any function that fits a model."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from leitlab.engine import metrics
from leitlab.engine.arrays import DataError, Floats, choose, columns
from leitlab.engine.curves import average_precision_score, roc_auc_score
from leitlab.engine.labels import Label, encode, positive_place
from leitlab.engine.metrics import mean_squared_error, sum_squared_error
from leitlab.engine.sampling import Fold, Seed, count_rows, folds, stratified_folds, take_rows

Measure = Callable[..., float]


_OF_ONE_CLASS: dict[str, Measure] = {
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "specificity": metrics.specificity_score,
    "f1": metrics.f1_score,
}
_OF_PROBABILITIES: dict[str, Measure] = {
    "roc_auc": roc_auc_score,
    "average_precision": average_precision_score,
}
_OF_NUMBERS: dict[str, Measure] = {
    "sse": sum_squared_error,
    "neg_mean_squared_error": lambda y_true, y_pred: -mean_squared_error(y_true, y_pred),
}
_MEASURES: dict[str, Measure] = {
    "accuracy": metrics.accuracy_score,
    # The scores are for averaging, so a fold that predicts no positive must count, as 0.
    **{name: partial(measure, zero_division="warn") for name, measure in _OF_ONE_CLASS.items()},
    **_OF_PROBABILITIES,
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
    scoring: str | Callable[[Any, Any, Any], float] = "accuracy",
    cv: int | Iterable[Fold] = 5,
    pos_label: Label | None = None,
    random_state: Seed = 0,
) -> Floats:
    """A score for each fold, of the model that `fit(X, y)` makes from the other folds.

    `scoring` is a name, or a function of the model and the fold's X and y. `cv` is the folds, or
    how many to make: stratified ones, unless the name is of a measure for regression.
    """
    if not callable(fit):
        raise DataError("fit is not a function. Give one that takes X and y and returns a model.")
    count_rows(X, y)
    measure: Measure = scoring if callable(scoring) else choose("scoring", scoring, _MEASURES)
    if scoring in _OF_ONE_CLASS or scoring in _OF_PROBABILITIES:
        classes, _ = encode(*columns(y=y))
        positive_place(classes, pos_label)  # a bad pos_label is reported before any fitting
        pos_label = 1 if pos_label is None else pos_label
        measure = partial(_against_the_rest, measure, pos_label, scoring in _OF_ONE_CLASS)
    if not isinstance(cv, Iterable):
        cv = (folds if scoring in _OF_NUMBERS else stratified_folds)(
            y, cv, random_state=random_state
        )
    scores = []
    for train, test in cv:
        y_train, X_test, y_test = take_rows(y, train), take_rows(X, test), take_rows(y, test)
        model = fit(take_rows(X, train), y_train)
        if callable(scoring):
            scores.append(measure(model, X_test, y_test))
        elif scoring in _OF_PROBABILITIES:
            # The columns are the classes seen in training, which may lack the positive one.
            positive = encode(*columns(y=y_train))[0] == pos_label
            scores.append(measure(y_test, model.predict_proba(X_test) @ positive))
        else:
            scores.append(measure(y_test, model.predict(X_test)))
    return np.array(scores, dtype=np.float64)


def _against_the_rest(
    measure: Measure, pos_label: Label, of_labels: bool, y_true: Any, predicted: Any
) -> float:
    """Scores a fold even if it holds no positive case, where the measure may be undefined."""
    (actual,) = columns(y=y_true)
    return measure(
        actual == pos_label, np.asarray(predicted) == pos_label if of_labels else predicted
    )

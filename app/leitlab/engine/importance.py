"""Permutation importance: how far a model's score falls when one column is shuffled."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from leitlab.engine.arrays import DataError, Floats, Integers, as_array, columns, whole_number
from leitlab.engine.cross_validation import Scorer, scorer
from leitlab.engine.labels import Label
from leitlab.engine.sampling import Seed, count_rows, generator


class Importances(NamedTuple):
    importances_mean: Floats  # of each column
    importances_std: Floats
    importances: Floats  # columns by repeats


def permutation_importance(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    scoring: str | Scorer | None = None,
    n_repeats: int = 5,
    random_state: Seed = None,
    pos_label: Label | None = None,
) -> Importances:
    """Give held-out rows: on its training rows, a model also leans on what it merely memorised.

    `scoring` is as in `cross_val_score`. By default it is accuracy, or R² for a model of numbers.
    """
    if not (callable(scoring) or hasattr(estimator, "predict")):
        raise DataError("estimator has no predict. Give a fitted model, such as grow_tree(X, y).")
    whole_number("n_repeats", n_repeats, 1)
    (y,) = columns(y=y)
    X, places = _table(X, y)
    if scoring is None:
        scoring = "r2" if _predicts_numbers(estimator, X) else "accuracy"
    score = scorer(scoring, y, pos_label)
    sign = -1 if scoring == "sse" else 1  # the one score of which less is better
    baseline, random = score(estimator, X, y), generator(random_state)
    if np.isnan(baseline):
        raise DataError("The score is undefined on these rows. Give rows that differ in y.")
    falls = np.empty((len(places), n_repeats))
    for repeat in range(n_repeats):
        order = random.permutation(len(y))  # the same for each column, which makes them comparable
        for at, place in enumerate(places):
            falls[at, repeat] = sign * (baseline - score(estimator, _shuffled(X, place, order), y))
    return Importances(falls.mean(axis=1), falls.std(axis=1), falls)


def _table(X: Any, y: Any) -> tuple[Any, list[Any]]:
    """X as an array, a dict of columns or a DataFrame, and what picks each of its columns."""
    if isinstance(X, list) and X and all(isinstance(row, Mapping) for row in X):
        X = {name: [row.get(name) for row in X] for name in {n: 0 for row in X for n in row}}
    if isinstance(X, Mapping):
        X = {name: as_array(str(name), column) for name, column in X.items()}
        count_rows(y, *X.values())
        return X, list(X)
    if not hasattr(X, "columns"):
        X = as_array("X", X)
        X = X[:, None] if X.ndim == 1 else X
    if X.ndim != 2:
        raise DataError("X is not a table. Give rows of equal length, as [[1, 2], [3, 4]].")
    count_rows(X, y)
    return X, list(X.columns) if hasattr(X, "columns") else list(range(X.shape[1]))


def _predicts_numbers(estimator: Any, X: Any) -> bool:
    try:
        if hasattr(estimator, "classes_") or hasattr(estimator, "classes"):
            return False
    except DataError:  # the engine's models of numbers refuse to name classes
        return True
    return np.asarray(estimator.predict(X)).dtype.kind == "f"


def _shuffled(X: Any, place: Any, order: Integers) -> Any:
    copy = X.copy()
    if isinstance(X, np.ndarray):
        copy[:, place] = X[order, place]
    else:  # a pandas column goes without its index, by which it would be put back in order
        copy[place] = getattr(X[place], "array", X[place])[order]
    return copy

"""Gradient boosting beside scikit-learn's, with the defaults of both: 100 trees of depth 3."""

import time
import tracemalloc
from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, make_friedman1
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from leitlab.engine import gradient_boost, load_dataset, train_test_split
from tests.benchmarks.harness import Row
from tests.benchmarks.trees import noisy

GOAL = 3
LEVEL = 0.95  # ties break differently, so held-out errors this close count as equal


def tables():
    """Name, X, y, and whether y holds classes. A fifth of the rows is held out."""
    yield "breast cancer", *load_breast_cancer(return_X_y=True), True
    abalone = load_dataset("abalone")
    yield "abalone", np.column_stack([*abalone.numeric_features.values()]), abalone.y, False
    yield "five digits", *load_digits(n_class=5, return_X_y=True), True
    yield "Friedman's first", *make_friedman1(10_000, noise=1, random_state=0), False
    flags = np.random.default_rng(0).random((12_500, 20)) < np.linspace(0.02, 0.5, 20)
    yield "0 and 1", flags * 1.0, flags[:, 10:].sum(axis=1) + flags[::-1, -1] > 4, True
    for n_rows, n_classes in ((712, 2), (2_500, 3), (6_250, None), (25_000, 2)):
        for distinct in (None, 8):
            name = f"{distinct} values" if distinct else "continuous"
            name += f", {n_classes} classes" if n_classes else ", numbers"
            yield name, *noisy(n_rows, n_classes, distinct), bool(n_classes)


def timed(work):
    """What it returns, and its CPU milliseconds."""
    start = time.process_time()
    return work(), (time.process_time() - start) * 1000


def megabytes(work):
    """The peak of Python's and NumPy's memory. What scikit-learn allocates in C is not seen."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(name, X, y, has_classes):
    X, new, y, truth = train_test_split(X, y, test_size=0.2, random_state=0)
    name = f"{len(X):,}x{X.shape[1]}, {name}"
    kind = GradientBoostingClassifier if has_classes else GradientBoostingRegressor
    fits = (
        partial(gradient_boost, X, y, loss="log_loss" if has_classes else "squared_error"),
        lambda **options: kind(random_state=0, **options).fit(X, y),
    )
    models, times = zip(*map(timed, fits), strict=True)
    yield Row("Fit gradient boosting", name, *times, "scikit-learn", GOAL)
    answers, times = zip(*(timed(partial(model.predict, new)) for model in models), strict=True)
    yield Row("Predict with gradient boosting", name, *times, "scikit-learn")
    errors = (np.mean(100 * (a != truth) if has_classes else (a - truth) ** 2) for a in answers)
    unit = "% wrong" if has_classes else "MSE"
    yield Row("Gradient boosting, held-out error", name, *errors, "scikit-learn", LEVEL, unit=unit)
    if len(X) >= 20_000:  # every round needs the same room, so a few show the peak
        peaks = (megabytes(partial(fit, n_estimators=5)) for fit in fits)
        yield Row("Gradient boosting, peak memory", name, *peaks, "scikit-learn", 1, unit="MB")


def run():
    for table in tables():
        yield from compare(*table)

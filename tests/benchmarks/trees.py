"""CART's fit and predict beside scikit-learn's."""

import tracemalloc
from functools import partial
from itertools import product
from time import process_time

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from leitlab.engine import grow_tree, load_dataset
from tests.benchmarks.harness import Row, race

SIZES = (5_000, 100_000)
GOAL, MEDIAN_GOAL = 2, 4  # from 5,000 rows
SMALL_GOAL = 1.5
TARGETS = [
    ("gini", 2),
    ("entropy", 2),
    ("squared_error", None),
    ("gini", 5),
    ("entropy", 5),
]


def noisy(n_rows, n_classes, distinct):
    """Twenty features, of which five matter. Five classes are labelled with text."""
    random = np.random.default_rng(0)
    shape = n_rows, 20
    X = random.integers(distinct, size=shape) / distinct if distinct else random.random(shape)
    y = X[:, :3].sum(axis=1) + 2 * X[:, 3] * X[:, 4] + random.normal(0, 0.3, n_rows)
    if n_classes:
        y = np.quantile(y, np.arange(1, n_classes) / n_classes).searchsorted(y)
    return X, np.array(["ant", "bee", "cat", "dog", "eel"])[y] if n_classes == 5 else y


def described(n_classes, distinct):
    columns = f"{distinct} values" if distinct else "continuous"
    return f"{columns}, {n_classes} classes" if n_classes else f"{columns}, numbers"


def real_tables():
    """Name, X, y and criterion. No constant of the engine was chosen on these."""
    yield "breast cancer", *load_breast_cancer(return_X_y=True), "gini"
    yield "digits", *load_digits(return_X_y=True), "gini"
    yield "diabetes", *load_diabetes(return_X_y=True), "squared_error"
    abalone = load_dataset("abalone")
    X = np.column_stack([*abalone.numeric_features.values()])
    yield "abalone", X, abalone.y, "squared_error"


def compare(name, X, y, criterion, depth=None):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    peer = kind(criterion=criterion, max_depth=depth, random_state=0)
    grow = partial(grow_tree, X, y, criterion=criterion, max_depth=depth)
    name = f"{len(X):,}x{X.shape[1]}, {name}, {criterion}, depth {depth or 'unlimited'}"
    tree, repeats = grow(), max(1, min(15, 30_000 // len(X)))
    times = race(grow, partial(peer.fit, X, y), repeats=repeats, clock=process_time)
    work, goal = ("Fit CART", GOAL) if len(X) >= 5000 else ("Fit small CART", SMALL_GOAL)
    yield Row(work, name, *times, "scikit-learn", goal)
    if criterion != "entropy":
        times = race(partial(tree.predict, X), partial(peer.predict, X), repeats=9)
        yield Row("Predict with CART", name, *times, "scikit-learn", 1)


def run():
    rows = [row for table in real_tables() for row in compare(*table)]
    for n_rows, distinct, (criterion, n_classes) in product((569, *SIZES), (None, 8), TARGETS):
        X, y = noisy(n_rows, n_classes, distinct)
        for depth in (4, None):
            rows += compare(described(n_classes, distinct), X, y, criterion, depth)
    yield from rows
    large = sorted((row for row in rows if row.work == "Fit CART"), key=lambda row: row.margin)
    yield large[(len(large) - 1) // 2]._replace(work="Fit CART, the median", speedup=MEDIAN_GOAL)
    for n_rows in SIZES:
        X, y = noisy(n_rows, 2, None)
        tracemalloc.start()
        grow_tree(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield Row("Peak memory of a fit", f"{n_rows:,}x20", peak / X.nbytes, unit="times X")

"""CART's fit and predict beside scikit-learn's."""

import tracemalloc
from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from leitlab.engine.trees import grow_tree
from tests.benchmarks.harness import Row, race

SIZES = (5_000, 100_000)
GOAL, SMALL_GOAL = 2, 1.5  # from 5,000 rows, and below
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


def compare(name, X, y, criterion, columns, depth=None):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    peer = kind(criterion=criterion, max_depth=depth, random_state=0)
    grow = partial(grow_tree, X, y, criterion=criterion, max_depth=depth)
    name = f"{name}, {criterion}, depth {depth or 'unlimited'}"
    tree = grow()
    times = race(grow, partial(peer.fit, X, y), repeats=max(1, min(15, 30_000 // len(X))))
    yield Row(
        f"Fit CART, {columns}", name, *times, "scikit-learn", GOAL if len(X) >= 5000 else SMALL_GOAL
    )
    if criterion != "entropy":
        times = race(partial(tree.predict, X), partial(peer.predict, X), repeats=9)
        yield Row("Predict with CART", name, *times, "scikit-learn", 1)


def run():
    X, y = load_breast_cancer(return_X_y=True)
    for criterion in ("gini", "entropy", "squared_error"):
        yield from compare("569x30", X, y, criterion, "continuous")
    for n_rows in SIZES:
        for distinct, columns in ((None, "continuous"), (8, "few distinct values")):
            for criterion, n_classes in TARGETS:
                X, y = noisy(n_rows, n_classes, distinct)
                name = f"{n_rows:,}x20, {f'{distinct} values' if distinct else 'continuous'}"
                name += f", {n_classes} classes" if n_classes else ""
                for depth in (4, None):
                    yield from compare(name, X, y, criterion, columns, depth)
    for n_rows in SIZES:
        X, y = noisy(n_rows, 2, None)
        tracemalloc.start()
        grow_tree(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield Row("Peak memory of a fit", f"{n_rows:,}x20", peak / X.nbytes, unit="times X")

"""Random forests beside scikit-learn's, with the defaults of both: 100 trees on one thread."""

import tracemalloc
from functools import partial
from itertools import product
from time import process_time

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from leitlab.engine import grow_forest
from tests.benchmarks.harness import Row, race
from tests.benchmarks.trees import described, noisy, real_tables

GOAL = 2
HELD_OUT = 5_000
LEVEL = 0.95  # the forests are random, so held-out errors this close count as equal


def compare(name, X, y, criterion, held_out=None):
    name, for_numbers = f"{len(X):,}x{X.shape[1]}, {name}", criterion == "squared_error"
    peer = (RandomForestRegressor if for_numbers else RandomForestClassifier)(random_state=0)
    grow = partial(grow_forest, X, y, criterion=criterion, random_state=0)
    times = race(grow, partial(peer.fit, X, y), repeats=3, clock=process_time)
    yield Row("Fit a forest", name, *times, "scikit-learn", GOAL)
    tracemalloc.start()
    forest, peak = grow(), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # tracemalloc does not see scikit-learn's C code, so only its finished trees are counted.
    states = (tree.tree_.__getstate__() for tree in peer.estimators_)
    theirs = sum(state["nodes"].nbytes + state["values"].nbytes for state in states)
    yield Row(
        "A forest's peak memory", name, peak / 1e6, theirs / 1e6, "scikit-learn", 1, unit="MB"
    )
    if held_out:
        (new, truth), models = held_out, (forest, peer)
        times = race(*(partial(model.predict, new) for model in models), repeats=1)
        yield Row("Predict with a forest", name, *times, "scikit-learn")
        answers = (model.predict(new) for model in models)
        errors = (np.mean((a - truth) ** 2 if for_numbers else 100 * (a != truth)) for a in answers)
        unit = "MSE" if for_numbers else "% wrong"
        yield Row("A forest's held-out error", name, *errors, "scikit-learn", LEVEL, unit=unit)


def run():
    for table in real_tables():
        yield from compare(*table)
    for n_rows, distinct, n_classes in product((569, 5_000, 20_000), (None, 8), (2, 5, None)):
        X, y = noisy(n_rows + HELD_OUT, n_classes, distinct)
        name, criterion = described(n_classes, distinct), "gini" if n_classes else "squared_error"
        yield from compare(name, X[:n_rows], y[:n_rows], criterion, (X[n_rows:], y[n_rows:]))

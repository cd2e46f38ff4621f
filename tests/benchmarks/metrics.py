"""Metrics beside scikit-learn, in time and in memory."""

import tracemalloc
from functools import partial

import numpy as np
from sklearn import calibration, metrics

from leitlab import engine
from tests.benchmarks.harness import Row, race

ANIMALS = np.array(["cat", "dinosaur", "dog", "newt", "ox"])


def predictions(random, size, classes):
    y = random.integers(classes, size=size)
    return y, np.where(random.random(size) < 0.7, y, random.integers(classes, size=size))


def cases(size):
    """Each function's name, what it is given, the arguments, the keywords and the goal."""
    random = np.random.default_rng(0)
    two, five = predictions(random, size, 2), predictions(random, size, 5)
    text = [ANIMALS[labels] for labels in five]
    macro = {"average": "macro", "zero_division": np.nan}
    for kind, labels, keywords, goal in [
        ("2 classes", two, {}, 20),
        ("5 classes", five, macro, 20),
        ("5 text classes", text, macro, None),
        ("5 text classes as objects", [labels.astype(object) for labels in text], macro, None),
    ]:
        yield "accuracy_score", kind, labels, {}, goal
        yield "confusion_matrix", kind, labels, {}, goal
        yield "f1_score", kind, labels, keywords, goal
        yield "fbeta_score", kind, labels, {**keywords, "beta": 2}, goal
        yield "balanced_accuracy_score", kind, labels, {}, goal
        yield "matthews_corrcoef", kind, labels, {}, goal
    yield "classification_report", "5 classes", five, {}, 20
    rare = (random.random(size) < 0.05).astype(int)
    for kind, y, digits in ("distinct", two[0], 15), ("tied", two[0], 2), ("5% positive", rare, 15):
        scored = y, random.normal(y, 1).round(digits)
        yield "roc_curve", kind, scored, {}, 5
        yield "roc_auc_score", kind, scored, {}, 5
        yield "average_precision_score", kind, scored, {}, None
    chances = two[0], random.beta(2, 2, size)
    for kind, given in (
        ("2 classes", chances),
        ("5 classes", (five[0], random.dirichlet([1] * 5, size))),
    ):
        yield "log_loss", kind, given, {}, 5
        yield "brier_score_loss", kind, given, {}, 5
    for strategy in "uniform", "quantile":
        yield "calibration_curve", strategy, chances, {"n_bins": 10, "strategy": strategy}, 5
    for name in "mean_absolute_error", "r2_score":
        yield name, "numbers", random.normal(size=(2, size)), {}, 5


def repeat(work, times):
    for _ in range(times):
        work()


def peak_kilobytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def goal_of(name):
    if name.startswith(("roc", "average")):
        return "ROC and AUC"
    return (
        "Losses and R²"
        if name.startswith(("log", "brier", "calib", "mean", "r2"))
        else "Count metrics"
    )


def run():
    for size in (100, 569, 10_000, 20_000, 1_000_000):
        times = 10 if size < 1000 else 1
        for name, kind, arguments, keywords, goal in cases(size):
            whole = {"drop_intermediate": False} if name == "roc_curve" else {}
            peer = calibration if name == "calibration_curve" else metrics
            works = (
                partial(getattr(engine, name), *arguments, **keywords),
                partial(getattr(peer, name), *arguments, **keywords, **whole),
            )
            if "text" in kind and size not in (569, 10_000):  # scikit-learn takes too long
                continue
            ours, theirs = race(*(partial(repeat, work, times) for work in works))
            case = f"{name}, {kind}, {size:,} rows"
            yield Row(goal_of(name), case, ours / times, theirs / times, "scikit-learn", goal)
            if goal and size > 100:
                peaks = map(peak_kilobytes, works)
                yield Row("Metrics' memory", case, *peaks, "scikit-learn", 1, unit="kB")

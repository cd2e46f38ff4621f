"""Class weights, SMOTE, and the bootstrap's interval."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_class_weight

from leitlab import engine


@pytest.mark.parametrize("weight", [None, "balanced", {"b": 2.5}, dict.fromkeys("abcd", 3)])
def test_class_weights_equal_scikit_learns(weight):
    keywords = {"classes": np.array(list("cab")), "y": list("aaaabbc")}
    expected = compute_class_weight(weight, **keywords)
    assert engine.compute_class_weight(weight, **keywords) == pytest.approx(expected)


@pytest.mark.parametrize("weight", ["balanced", {1: 40}, {0: 0.1, 1: 2}])
def test_a_weighted_logistic_regression_equals_scikit_learns(weight):
    X, y = engine.make_classes(300, prevalence=0.05, random_state=0)
    oracle = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, class_weight=weight))
    found = engine.fit_logistic(X, y, class_weight=weight).predict_proba(X)
    assert found == pytest.approx(oracle.fit(X, y).predict_proba(X), abs=1e-6)


@pytest.mark.parametrize(("k", "offset"), [(1, 0), (5, 0), (3, 1e7)])
def test_each_made_up_row_lies_between_a_real_one_and_a_near_neighbour(k, offset):
    y = np.repeat(["a", "b", "c"], [900, 600, 4])
    X = np.random.default_rng(k).normal(offset, 1, (len(y), 3))
    more, labels = engine.smote(pd.DataFrame(X), y, k_neighbors=k, random_state=0)
    assert np.array_equal(more[: len(y)], X)
    assert np.unique(labels, return_counts=True)[1].tolist() == [900] * 3
    for label in "bc":
        real, made = X[y == label] - offset, more[len(y) :][labels[len(y) :] == label] - offset
        near = NearestNeighbors(n_neighbors=min(k, len(real) - 1)).fit(real).kneighbors()[1]
        starts, ends, made = real[:, None], real[near], made[:, None, None]
        to_start, to_end = (np.linalg.norm(made - side, axis=-1) for side in (starts, ends))
        detours = to_start + to_end - np.linalg.norm(ends - starts, axis=-1)
        assert detours.min(axis=(1, 2)).max() < 1e-7
        assert (detours.min(axis=(0, 1)) < 1e-7).all()  # the furthest of the k is drawn too
        assert len(np.unique(made, axis=0)) == len(made)


def test_smote_never_holds_the_distances_of_all_pairs():
    X, y = engine.make_classes(12_000, prevalence=0.4, random_state=0)
    tracemalloc.start()
    engine.smote(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * y.sum() ** 2 / 10


def test_the_interval_is_scipys_percentile_bootstrap():
    X, y = engine.make_classes(300, random_state=0)
    ours = engine.bootstrap_interval(engine.roc_auc_score, y, X[:, 0], random_state=0)
    theirs = stats.bootstrap(
        (y, X[:, 0]),
        engine.roc_auc_score,
        paired=True,
        vectorized=False,
        method="percentile",
        n_resamples=2000,
        rng=1,
    )
    assert ours[:2] == pytest.approx(theirs.confidence_interval, abs=0.01)
    assert ours.estimate == pytest.approx(roc_auc_score(y, X[:, 0]))


def test_draws_without_a_positive_case_are_left_out():
    y = ["ill", *["well", "tired"] * 20]
    found = engine.bootstrap_interval(engine.recall_score, y, y, pos_label="ill", random_state=0)
    assert found[:3] == (1, 1, 1)
    assert len(found.scores) == pytest.approx(1000 * (1 - (40 / 41) ** 41), abs=50)


def interval(metric=engine.f1_score, **keywords):
    return engine.bootstrap_interval(metric, [0, 1], [0, 1], **keywords)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: engine.compute_class_weight(None, classes=[0], y=[0, 1]), "does not match"),
        (lambda: engine.compute_class_weight("balanced", classes=[0, 1], y=[0]), "no case of 1"),
        (lambda: engine.fit_logistic([1, 2], [0, 1], class_weight={"1": 2}), "not a class"),
        (lambda: engine.fit_logistic([1, 2], [0, 1], class_weight={1: -2}), "cannot be -2"),
        (lambda: engine.fit_logistic([1, 2], [0, 1], class_weight={1: 0}), "weight of 0"),
        (lambda: interval(n_resample=5), "takes 'n_resample'. Did you mean .*n_resamples"),
        (lambda: engine.bootstrap_interval(engine.roc_auc_score, [1, 1], [0, 1]), "undefined"),
        (lambda: engine.smote([1, 2, 3], [0, 0, 1]), "class 1 has one row"),
        (lambda: engine.smote([1, np.nan], [0, 1]), r"X\[1, 0\] is NaN"),
        (lambda: engine.smote([["a"], ["b"]], [0, 1]), "must hold numbers"),
        (lambda: engine.smote([1, 2], [0, 1], k_neighbors=0), "k_neighbors"),
        (lambda: interval("f1"), "a function"),
        (lambda: interval(average=None), "one number"),
        (lambda: interval(confidence_level=95), "confidence_level"),
        (lambda: interval(n_resamples=0.5), "n_resamples"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(call, message):
    with pytest.raises(engine.DataError, match=message):
        call()

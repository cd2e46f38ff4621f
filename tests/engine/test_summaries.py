"""Balanced accuracy, MCC, F-beta, NPV, the errors of numbers, and the scores of probabilities."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as oracle
from sklearn import model_selection
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LinearRegression, LogisticRegression

from leitlab import engine

pytestmark = pytest.mark.filterwarnings("ignore")
CLASSES = [
    [0, 1],
    [0, 2],
    [1, 4, 9],
    [False, True],
    [-1, 1],
    [7, 2, 300],
    ["ox", "cat", "猫", "newt"],
]
SIZES = [1, 2, 3, 11, 61, 40_000]


def same(name, *arguments, **keywords):
    ours, theirs = (getattr(module, name)(*arguments, **keywords) for module in (engine, oracle))
    np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-12, err_msg=f"{name} {keywords}")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("classes", CLASSES)
def test_summaries_of_counts_equal_scikit_learns(classes, size):
    random = np.random.default_rng(size)
    for _ in range(3 if size < 100 else 1):
        y, guess = random.choice(classes, (2, size), p=random.dirichlet([0.7] * len(classes)))
        guess = np.where(random.random(size) < 0.4, y, guess)
        same("matthews_corrcoef", y, guess)
        same("balanced_accuracy_score", y, guess)
        if len(set(y)) > 1:
            same("balanced_accuracy_score", y, guess, adjusted=True)
        averages = ["micro", "macro", "weighted", *["binary"] * (classes == [0, 1])]
        for average, beta in zip(
            averages * 2, random.permutation([0, 0.3, 2, np.inf]), strict=False
        ):
            same("fbeta_score", y, guess, beta=beta, average=average, zero_division=0)


def test_npv_is_the_precision_of_the_negative_class():
    y, guess = np.random.default_rng(0).integers(2, size=(2, 50))
    assert engine.negative_predictive_value(y, guess) == oracle.precision_score(1 - y, 1 - guess)
    assert math.isnan(engine.negative_predictive_value([0, 1], [1, 1]))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("offset", [0, 1e6])
def test_errors_of_numbers_equal_scikit_learns(size, offset):
    y, guess = np.random.default_rng(size).normal(offset, 3, (2, size))
    flat = np.full(size, 4)
    for pair in (y, guess), (y.astype(int), list(guess)), (flat, guess), (flat, flat):
        for name in "mean_absolute_error", "mean_squared_error", "r2_score":
            same(name, *pair)


def test_rounding_in_the_mean_of_equal_values_is_no_spread():
    assert engine.r2_score([0.1] * 3, [0.2] * 3) == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("classes", CLASSES)
def test_scores_of_probabilities_equal_scikit_learns(classes, size):
    random, labels = np.random.default_rng(size), sorted(classes)
    y = random.choice(classes, size)
    for table in (
        random.dirichlet([0.5] * len(classes), size),
        np.eye(len(classes))[random.integers(len(classes), size=size)],
    ):
        same("log_loss", y, table, labels=labels)
        same("log_loss", list(y), pd.DataFrame(table), labels=labels, normalize=False)
        for half in "auto", True, False:
            same("brier_score_loss", y, table, labels=labels, scale_by_half=half)
        if len(classes) == 2:
            same("brier_score_loss", y, table[:, 1], pos_label=labels[1])
            found = engine.log_loss(y, table[:, 0], pos_label=labels[0])
            assert found == pytest.approx(oracle.log_loss(y, table, labels=labels), rel=1e-4)


def test_a_sure_mistake_in_single_precision_costs_what_it_does_in_scikit_learn():
    sure = np.float32([0, 1])
    assert engine.log_loss([1, 0], sure) == pytest.approx(oracle.log_loss([1, 0], sure))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("digits", [1, 15])
@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_the_calibration_curve_equals_scikit_learns(size, digits, strategy):
    random = np.random.default_rng(size)
    forecasts = random.random(size).round(digits)
    y = (random.random(size) < forecasts).astype(int)
    for n_bins in 1, 3, 5, 10, 70:
        ours = engine.calibration_curve(y, forecasts, n_bins=n_bins, strategy=strategy)
        theirs = calibration_curve(y, forecasts, n_bins=n_bins, strategy=strategy)
        np.testing.assert_allclose(ours, theirs)


@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
def test_the_scoring_names_equal_scikit_learns(name):
    data = engine.load_dataset(name)
    X, y = data.X[:, :2], data.y
    names = ["balanced_accuracy", "matthews_corrcoef", "neg_log_loss"]
    f2 = oracle.make_scorer(oracle.fbeta_score, beta=2, average="macro")
    brier = oracle.make_scorer(
        oracle.brier_score_loss,
        greater_is_better=False,
        response_method="predict_proba",
        pos_label=max(y),
    )
    for model, target, scorings in [
        (
            LogisticRegression(),
            y,
            {**{n: n for n in names}, "f2_macro": f2, "neg_brier_score": brier},
        ),
        (LinearRegression(), data.X[:, 2], {n: n for n in ("r2", "neg_mean_absolute_error")}),
    ]:
        cv = list(engine.stratified_folds(y, 3))
        theirs = model_selection.cross_validate(model, X, target, scoring=scorings, cv=cv)
        for scoring in scorings:
            ours = engine.cross_val_score(model.fit, X, target, scoring=scoring, cv=cv)
            assert ours == pytest.approx(theirs[f"test_{scoring}"])


def test_a_class_that_training_never_saw_has_a_probability_of_zero():
    X, y = np.zeros((5, 1)), np.array(["a", "c", "a", "b", "c"], dtype=object)
    cv = [(np.arange(2), np.arange(2, 5))]
    found = engine.cross_val_score(engine.fit_logistic, X, y, scoring="neg_brier_score", cv=cv)
    assert -found == pytest.approx([oracle.brier_score_loss(y[2:], [[0.5, 0, 0.5]] * 3)])


@pytest.mark.parametrize(
    ("name", "y", "given", "keywords", "message"),
    [
        ("fbeta_score", [0, 1], [0, 1], {"beta": -1}, "beta cannot be -1"),
        ("fbeta_score", [0, 1], [0, 1], {"beta": "2"}, "beta cannot be '2'"),
        ("matthews_corrcoef", [0, 1], [0.2, 0.9], {}, "threshold"),
        ("balanced_accuracy_score", [], [], {}, "empty"),
        ("r2_score", [1, 2], [1, math.nan], {}, r"y_pred\[1\] is nan"),
        ("r2_score", [1, 2], [1], {}, "lengths differ"),
        ("mean_absolute_error", [1, math.inf], [1, math.inf], {}, r"y_true\[1\] is inf"),
        ("mean_absolute_error", ["a", "b"], [1, 2], {}, "must hold numbers"),
        ("log_loss", [0, 1], [20, 90], {}, r"y_proba\[0\] is 20"),
        ("log_loss", [0, 1], [[0.5, 0.5], [None, 1]], {}, r"y_proba\[1, 0\] is None"),
        ("log_loss", [0, 1], [[0.5, 0.5], [0.2, 0.2]], {}, r"y_proba\[1\] sums to 0.4"),
        ("log_loss", [0, 1], [[0.5, 0.5]], {}, "lengths differ"),
        ("log_loss", [0, 1], [[0.5, 0.5, 0]] * 2, {}, "3 classes, and y_true has 2"),
        ("log_loss", [0, 2], [[0.5, 0.5]] * 2, {"labels": [0, 1]}, "holds 2"),
        ("log_loss", [0, 1], [[0.5, 0.5]] * 2, {"labels": [1, 0]}, "not sorted"),
        ("log_loss", [0, 1, 2], [0.5] * 3, {}, "3 classes"),
        ("brier_score_loss", ["ill", "well"], [0.9, 0.1], {}, "pos_label"),
        ("brier_score_loss", [0, 1], [0, 1], {"scale_by_half": "yes"}, "scale_by_half"),
        ("calibration_curve", [0, 1], [-0.1, 1], {}, r"y_prob\[0\] is -0.1"),
        ("calibration_curve", [0, 1], [0, 1], {"n_bins": 0}, "n_bins"),
        ("calibration_curve", [0, 1], [0, 1], {"strategy": "quantiles"}, "Did you mean"),
    ],
)
def test_bad_input_is_refused_with_the_cause(name, y, given, keywords, message):
    with pytest.raises(engine.DataError, match=message):
        getattr(engine, name)(y, given, **keywords)

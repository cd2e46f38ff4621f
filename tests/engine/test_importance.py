import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import get_scorer

from leitlab.engine import DataError, fit_logistic, grow_tree, permutation_importance

X = np.random.default_rng(0).normal(size=(200, 3))
NUMBERS = 2 * X[:, 0] + X[:, 1] + np.random.default_rng(1).normal(size=200) / 2
CLASSES = (NUMBERS > 0).astype(int)


@pytest.mark.parametrize(
    ("scoring", "y"),
    [
        *((name, CLASSES) for name in (None, "f1", "roc_auc", "neg_log_loss")),
        *((name, NUMBERS) for name in (None, "neg_mean_squared_error")),
    ],
)
def test_each_fall_is_scikit_learns_score_of_the_same_shuffle(scoring, y):
    model = (LogisticRegression if y is CLASSES else LinearRegression)().fit(X, y)
    found = permutation_importance(model, X, y, scoring=scoring, n_repeats=2, random_state=3)
    score = get_scorer(scoring) if scoring else lambda model, X, y: model.score(X, y)
    random = np.random.default_rng(3)
    for falls in found.importances.T:
        order = random.permutation(len(y))
        shuffled = (np.where(np.arange(3) == column, X[order], X) for column in range(3))
        assert falls == pytest.approx([score(model, X, y) - score(model, t, y) for t in shuffled])


def test_means_and_deviations_agree_with_scikit_learns_over_many_repeats():
    model = LinearRegression().fit(X, NUMBERS)
    ours, theirs = (
        function(model, X, NUMBERS, n_repeats=100, random_state=0)
        for function in (permutation_importance, inspection.permutation_importance)
    )
    assert ours.importances.shape == theirs.importances.shape
    assert ours.importances_mean == pytest.approx(theirs.importances_mean, abs=0.05)
    assert ours.importances_std == pytest.approx(theirs.importances_std, abs=0.03)


def test_every_form_of_table_gives_the_same_and_is_left_as_it_was():
    frame = pd.DataFrame(X, columns=list("abc"), index=np.arange(200)[::-1])
    frame["c"] = pd.Categorical(np.where(X[:, 2] > 0, "red", "green"))
    before = frame.copy()
    tree = grow_tree(frame, CLASSES, max_depth=5)
    forms = frame, frame.to_dict("list"), frame.to_dict("records"), frame.to_numpy().tolist()
    first, *others = (permutation_importance(tree, form, CLASSES, random_state=0) for form in forms)
    assert first.importances_mean[0] > first.importances_mean[1] > 0.05
    assert all((other.importances == first.importances).all() for other in others)
    assert frame.equals(before)


def test_the_model_and_not_whole_numbers_in_y_decides_the_default_scoring():
    for model, y, scoring in (
        (grow_tree(X, NUMBERS.round(), criterion="squared_error"), NUMBERS.round(), "r2"),
        (fit_logistic(X, CLASSES * 1.0), CLASSES * 1.0, "accuracy"),
    ):
        default, named = (
            permutation_importance(model, X, y, scoring=name, random_state=0).importances
            for name in (None, scoring)
        )
        assert (default == named).all()


def test_a_column_that_helps_is_important_even_where_lower_scores_are_better():
    tree = grow_tree(X, NUMBERS, max_depth=1)
    found = permutation_importance(tree, X, NUMBERS, scoring="sse")
    assert found.importances_mean[0] > 0
    assert not found.importances[1:].any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"estimator": grow_tree}, "Give a fitted model"),
        ({"n_repeats": 0}, "n_repeats cannot be 0"),
        ({"scoring": "acuracy"}, "accuracy"),
        ({"y": CLASSES[1:]}, "lengths differ"),
        ({"X": X[:, :2]}, "2 columns"),
        ({"X": None}, "not a table"),
        ({"random_state": -1}, "random_state is -1"),
        ({"y": np.ones(200, dtype=int), "scoring": "roc_auc"}, "undefined"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, message):
    given = {"estimator": grow_tree(X, CLASSES, max_depth=2), "X": X, "y": CLASSES}
    with pytest.raises(DataError, match=message):
        permutation_importance(**given | options)

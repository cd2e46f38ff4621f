import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from leitlab.engine import (
    DataError,
    boost_trees,
    gradient_boost,
    grow_forest,
    load_dataset,
    train_test_split,
)

pytestmark = pytest.mark.filterwarnings("error")


def problem(seed, n_classes, rows=300):
    """Values that scikit-learn's 32-bit floats hold exactly. No classes means numbers."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 4)).astype(np.float32).astype(np.float64)
    X[:, 3] = X[:, 3].round()
    y = X[:, 0] * X[:, 1] + X[:, 2] + X[:, 3] / 2 + random.normal(size=rows)
    if n_classes:
        y = np.array(list("dbeac"))[y.argsort().argsort() * n_classes // rows]
    return X, y


def oracle(n_classes, **options):
    return (GradientBoostingClassifier if n_classes else GradientBoostingRegressor)(**options)


def stages(model, X, n_classes):
    return np.array(list((model.staged_predict_proba if n_classes else model.staged_predict)(X)))


@pytest.mark.parametrize("n_classes", [0, 2, 3, 5])
@pytest.mark.parametrize("seed", range(6))
def test_every_stage_is_scikit_learns(seed, n_classes):
    X, y = problem(seed, n_classes)
    random = np.random.default_rng(seed)
    options = {
        "n_estimators": 8,
        "learning_rate": random.uniform(0.05, 1),
        "max_depth": seed % 3 + 1,
        "min_samples_leaf": 12,  # in tiny nodes, several features give the same split: a tie
        "max_leaf_nodes": 3 if seed == 4 else None,
    }
    weights = random.uniform(0.5, 2, len(y))  # or rows of a class would tie in the first round
    ours = gradient_boost(X, y, sample_weight=weights, **options)
    theirs = oracle(n_classes, random_state=0, **options).fit(X, y, weights)
    new = problem(seed + 100, n_classes)[0]
    assert stages(ours, new, n_classes) == pytest.approx(stages(theirs, new, n_classes), abs=1e-9)
    if n_classes:
        assert np.array_equal(list(ours.staged_predict(new)), list(theirs.staged_predict(new)))
        assert ours.predict_proba(new) == pytest.approx(theirs.predict_proba(new))
        assert ours.classes_.tolist() == theirs.classes_.tolist()
    assert ours.predict(new).tolist() == pytest.approx(theirs.predict(new).tolist())
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("n_classes", [0, 2])
def test_the_defaults_are_scikit_learns(n_classes):
    X, y = problem(1, n_classes)
    ours, theirs = gradient_boost(X, y), oracle(n_classes, random_state=0).fit(X, y)
    assert stages(ours, X, n_classes) == pytest.approx(stages(theirs, X, n_classes), abs=1e-9)


@pytest.mark.parametrize("option", [{"subsample": 0.5}, {"max_features": 2}])
def test_random_rows_or_features_follow_the_seed_and_do_as_well_as_scikit_learns(option):
    (X, y), (new, truth) = problem(0, 0, 600), problem(1, 0, 2000)
    options = {"n_estimators": 40, **option}
    ours = [gradient_boost(X, y, random_state=s, **options).predict(new) for s in (0, 0, 1, 2)]
    assert (ours[0] == ours[1]).all()
    assert (ours[0] != ours[2]).any()
    theirs = [oracle(0, random_state=s, **options).fit(X, y).predict(new) for s in range(3)]
    assert np.mean((ours - truth) ** 2) == pytest.approx(np.mean((theirs - truth) ** 2), rel=0.05)


def test_a_leaf_learns_only_from_the_rows_that_were_drawn():
    y = 2.0 ** np.arange(10)
    options = {"n_estimators": 1, "learning_rate": 1, "max_depth": None, "subsample": 0.4}
    model = gradient_boost(np.arange(10), y, loss="squared_error", random_state=0, **options)
    assert np.isclose(model.predict(np.arange(10)), y).sum() == 4


def test_gaps_and_categories_need_no_preparing():
    data = load_dataset("penguins")
    X, new, y, truth = train_test_split(data.X, data.y, random_state=0)  # its sexes alternate
    assert np.mean(gradient_boost(X, y, n_estimators=20).predict(new) == truth) > 0.95


@pytest.mark.parametrize("n_classes", [2, 3])
def test_rows_that_become_certain_give_probabilities_and_no_overflow(n_classes):
    y = np.arange(12) % n_classes
    model = gradient_boost(y, y, learning_rate=1000, n_estimators=5)
    assert (model.predict_proba(y) == np.eye(n_classes)[y]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_estimators": 0}, "n_estimators cannot be 0"),
        ({"n_estimators": 2.5}, "n_estimators cannot be 2.5"),
        ({"learning_rate": -1}, "learning_rate cannot be -1"),
        ({"learning_rate": "0.1"}, "learning_rate cannot be '0.1'"),
        ({"learning_rate": np.nan}, "learning_rate cannot be nan"),
        ({"learning_rate": 1e9, "y": [0.5, 1, 2, 4]}, "the errors explode"),
        ({"subsample": 0}, "subsample cannot be 0"),
        ({"subsample": 50}, "subsample cannot be 50"),
        ({"max_depth": -1}, "max_depth cannot be -1"),
        ({"random_state": "a"}, "random_state cannot be 'a'"),
        ({"loss": "huber"}, "loss='huber' is not known"),
        ({"n_estimator": 5}, "no option 'n_estimator'.*n_estimators"),
        ({"y": [1, 1, 1, 1]}, "only one class"),
        ({"sample_weight": [1, 0, 1, 0]}, "only one class"),
        ({"y": [0, 1, 0]}, "lengths differ"),
        ({"y": [0.5, 1, np.nan, 2]}, r"y\[2\] is NaN"),
        ({"y": [0.5, 1, 0, 2], "loss": "log_loss"}, "fractions.*loss='squared_error'"),
        ({"y": list("abab"), "loss": "squared_error"}, "y must hold numbers"),
        ({"X": range(40), "y": range(40)}, "40 classes.*loss='squared_error'"),
        ({"X": []}, "X is empty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, message):
    with pytest.raises(DataError, match=message):
        gradient_boost(**{"X": [1, 2, 3, 4], "y": [0, 1, 0, 1], **options})


def test_a_model_refuses_what_it_cannot_answer_when_it_is_asked():
    model = gradient_boost([1, 2, 3], [0.5, 1, 2], n_estimators=2)
    for method in (model.predict_proba, model.staged_predict_proba):
        with pytest.raises(DataError, match="no classes"):
            method([1])
    with pytest.raises(DataError, match="2 columns"):
        model.staged_predict([[1, 2]])


@pytest.mark.parametrize("n_values", [2, 3, 7])
def test_a_large_table_of_few_valued_columns_gives_scikit_learns_values(n_values):
    random = np.random.default_rng(n_values)
    X = random.integers(n_values, size=(4000, 13))
    X[:, 5] = random.integers(40, size=len(X))
    y = X / X.std(axis=0) @ random.uniform(0.5, 1, 13) + random.normal(size=len(X))
    ours, theirs = gradient_boost(X, y, n_estimators=12), oracle(0, n_estimators=12).fit(X, y)
    assert ours.predict(X) == pytest.approx(theirs.predict(X), abs=1e-9)


@pytest.mark.parametrize("fit", [gradient_boost, grow_forest])
def test_whole_numbers_that_could_be_amounts_are_not_silently_taken_for_classes(fit):
    X = [[1], [2], [3], [4]]
    for rows, y in ((X, [10, 20, 30, 45]), (X * 25, [*range(25)] * 4)):
        with pytest.raises(DataError, match=r"To predict numbers, give .*'squared_error'"):
            fit(rows, y)
    for y in ([0, 1, 2, 2], [-1, 1, 1, -1]):
        assert fit(X, y, n_estimators=2).classes_.tolist() == sorted(set(y))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("y", [[0.5, 20, 30, 45], [0, 0, 1, 1]])
def test_an_exploding_last_round_is_refused_without_warnings(y):
    with pytest.raises(DataError, match="explode"):
        gradient_boost([1, 2, 3, 4], y, n_estimators=1, learning_rate=1e308)


def test_slips_between_the_ensembles_are_named():
    X, y = [[1, 2], [3, 4]], [0, 1]
    with pytest.raises(DataError, match="trials=3"):
        boost_trees(X, y, n_estimators=3)
    with pytest.raises(DataError, match=r"one row: \[row\]"):
        gradient_boost(X, y, n_estimators=1).predict(X[0])

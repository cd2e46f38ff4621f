import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from leitlab.engine import load_dataset
from leitlab.engine.logistic import fit_logistic
from leitlab.errors import LeitlabError


@pytest.mark.parametrize("separation", [0, 1, 50])
@pytest.mark.parametrize("prevalence", [0.05, 0.5])
def test_probabilities_equal_scikit_learns(separation, prevalence):
    random = np.random.default_rng(1)
    y = random.random(200) < prevalence
    X = random.normal(separation * y[:, None], 1, (200, 4)) * [1, 1000, 0.001, 0]
    oracle = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(X, y)
    expected = oracle.predict_proba(X)[:, 1]
    assert fit_logistic(X, y).probability(X) == pytest.approx(expected, abs=1e-6)


def test_a_gap_counts_as_the_training_mean():
    model = fit_logistic([[1], [2], [np.nan], [6]], [0, 0, 1, 1])
    assert model.probability([[np.nan]]) == model.probability([[3]])


@pytest.mark.parametrize(("y", "message"), [([1, 1], "only one class"), ([0, 1, 1], "one row")])
def test_what_cannot_be_fitted_is_refused(y, message):
    with pytest.raises(LeitlabError, match=message):
        fit_logistic([[1], [2]], y)


def test_several_classes_equal_scikit_learns_one_against_the_rest():
    data = load_dataset("wine")
    oracle = make_pipeline(StandardScaler(), OneVsRestClassifier(LogisticRegression(tol=1e-10)))
    model, expected = fit_logistic(data.X, data.y), oracle.fit(data.X, data.y)
    assert model.predict_proba(data.X) == pytest.approx(expected.predict_proba(data.X), abs=1e-5)
    assert (model.predict(data.X) == expected.predict(data.X)).all()


def test_named_columns_may_come_in_any_order():
    X = pd.DataFrame({"age": [1, 2, 3, 4], "height": [9, 7, 8, 7]})
    model = fit_logistic(X, [0, 0, 1, 1])
    assert np.array_equal(model.predict_proba(X[["height", "age"]]), model.predict_proba(X))
    with pytest.raises(LeitlabError, match="no column 'age'"):
        model.predict(X.rename(columns={"age": "weight"}))

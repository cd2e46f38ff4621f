import numpy as np
import pytest
from sklearn import metrics as oracle

from leitlab import engine

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LABELS = [[0, 1, 2], [1, 4, 9], [-5, 10**9, 7], ["ox", "cat", "猫", ""], list(range(0, 900, 3))]


@pytest.mark.parametrize("size", [12, 3000])
@pytest.mark.parametrize("classes", LABELS)
@pytest.mark.parametrize("form", [np.array, list, lambda labels: np.array(labels, dtype=object)])
def test_averages_and_matrices_equal_scikit_learns(classes, size, form):
    random = np.random.default_rng(size)
    shares = random.dirichlet(np.full(len(classes), 0.4))
    y, predicted = ([*random.choice(classes, size, p=shares).tolist(), c] for c in classes[:2])
    for labels in None, classes[::-2]:
        matrix = engine.confusion_matrix(form(y), form(predicted), labels=labels or classes)
        assert np.array_equal(
            matrix, oracle.confusion_matrix(y, predicted, labels=labels or classes)
        )
        for average in None, "micro", "macro", "weighted":
            keywords = {"labels": labels, "average": average, "zero_division": np.nan}
            *expected, _ = oracle.precision_recall_fscore_support(y, predicted, **keywords)
            scores = engine.precision_score, engine.recall_score, engine.f1_score
            found = [score(form(y), form(predicted), **keywords) for score in scores]
            np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize("labels", [None, [2, 0, 9]])
def test_the_report_equals_scikit_learns(labels):
    y, predicted = np.random.default_rng(0).integers(3, size=(2, 70_000))
    keywords = {"labels": labels, "target_names": ["a", "b", "c"], "zero_division": 0}
    ours, theirs = engine.classification_report, oracle.classification_report
    assert ours(y, predicted, **keywords) == theirs(y, predicted, **keywords)
    lines = theirs(y, predicted, output_dict=True, **keywords)
    expected = {name: pytest.approx(line) for name, line in lines.items()}
    assert ours(y, predicted, output_dict=True, **keywords) == expected


def test_never_predicting_a_class_is_not_rewarded():
    y, predicted = [0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 1, 0]
    assert engine.classification_report(y, predicted) == oracle.classification_report(y, predicted)
    with pytest.warns(engine.UndefinedMetricWarning, match="precision of 2 counts as 0"):
        assert engine.precision_score(y, predicted, average="macro") == pytest.approx(4 / 9)
    with pytest.warns(engine.UndefinedMetricWarning, match="skips 2"):
        skipping = engine.precision_score(y, predicted, average="macro", zero_division=np.nan)
    assert skipping == pytest.approx(2 / 3)


@pytest.mark.parametrize("keywords", [{}, {"zero_division": "warn"}, {"zero_division": 1}])
def test_with_undefined_classes_averages_and_reports_are_scikit_learns(keywords):
    random = np.random.default_rng(0)
    samples = [([0, 0], [0, 0]), ([1], [1]), *random.integers(4, size=(12, 2, 4))]
    for y, predicted in samples:
        lines = oracle.classification_report(y, predicted, output_dict=True, **keywords)
        report = engine.classification_report(y, predicted, output_dict=True, **keywords)
        assert report == {name: pytest.approx(line) for name, line in lines.items()}
        for name in "precision_score", "recall_score", "f1_score":
            for average in "micro", "macro", "weighted":
                expected = getattr(oracle, name)(y, predicted, average=average, **keywords)
                found = getattr(engine, name)(y, predicted, average=average, **keywords)
                assert found == pytest.approx(expected)


@pytest.mark.parametrize(("average", "value"), [("binary", 0), (None, [0.5, 0])])
def test_warn_makes_a_single_undefined_value_zero_and_says_so(average, value):
    with pytest.warns(engine.UndefinedMetricWarning, match="counts as 0"):
        found = engine.precision_score([0, 1], [0, 0], average=average, zero_division="warn")
    assert np.array_equal(found, value)


def test_a_fold_that_predicts_no_positive_scores_zero():
    X, y = np.zeros((20, 1)), np.arange(20) < 5
    assert (
        engine.cross_val_score(engine.fit_logistic, X, y, scoring="precision").tolist() == [0] * 5
    )


def test_very_many_classes_need_no_matrix():
    y = np.arange(200_000)
    assert engine.recall_score(y, y // 2 * 2, average="macro") == 0.5
    with pytest.raises(ValueError, match="200,000 classes"):
        engine.confusion_matrix(y, y)

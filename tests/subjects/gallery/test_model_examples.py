import numpy as np
import pytest
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from leitlab import engine
from leitlab.errors import LeitlabError
from leitlab.scene import Bars, Table
from leitlab.subjects.gallery.resampling import logistic_trial
from leitlab.subjects.scores import scored
from tests.subjects.gallery.scenes import opened, panels, rows, working


@pytest.mark.parametrize(("column", "method"), list(enumerate(["none", "under", "over"])))
def test_resampled_models_score_as_scikit_learns(column, method):
    data = scored("hypothyroid")
    training, test, *_ = logistic_trial(data, method)
    assert not set(training) & set(test)
    model = make_pipeline(StandardScaler(), SimpleImputer(), LogisticRegression(tol=1e-10))
    scores = model.fit(data.X[training], data.y[training]).predict_proba(data.X[test])[:, 1]
    y = data.y[test]
    expected = [
        metrics.recall_score(y, scores >= 0.5),
        metrics.precision_score(y, scores >= 0.5),
        metrics.roc_auc_score(y, scores),
        scores.mean(),
    ]
    shown = [float(cells[column]) for cells in rows(opened("resampling")).values()]
    assert shown == pytest.approx(expected, abs=6e-4)


def test_resampling_inflates_probabilities_and_recall_but_not_auc():
    shown = {name: list(map(float, cells)) for name, cells in rows(opened("resampling")).items()}
    assert shown["mean prob."][0] == pytest.approx(scored("hypothyroid").y.mean(), abs=0.005)
    for resampled in 1, 2:
        assert shown["mean prob."][resampled] > 5 * shown["mean prob."][0]
        assert shown["recall"][resampled] > 0.7 > 0.2 > shown["recall"][0]
        assert shown["AUC"][resampled] < shown["AUC"][0] + 0.01


def test_oversampling_before_the_split_finds_skill_in_pure_noise():
    shown = rows(opened("resampling", focus="leak"))
    honest, leaky = map(float, shown["test AUC"])
    assert honest == pytest.approx(0.5, abs=0.05)
    assert leaky > 0.9
    assert shown["seen before"] == ["0%", "100%"]


def test_undersampling_copies_no_row_into_the_test():
    shown = rows(opened("resampling", focus="leak", method="under"))
    assert shown["seen before"] == ["0%", "0%"]
    assert list(map(float, shown["test AUC"])) == pytest.approx([0.5, 0.5], abs=0.12)


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("data", ["penguins", "iris", "wine"])
def test_the_report_is_scikit_learns_for_the_matrix_above_it(data, depth):
    view = opened("report", data=data, depth=depth)
    matrix = rows(view)
    cells = [(a, p, int(n)) for a in matrix for p, n in zip(matrix, matrix[a], strict=True)]
    y, predicted = np.array([(a, p) for a, p, n in cells for _ in range(n)]).T
    expected = metrics.classification_report(y, predicted, output_dict=True, zero_division=0)
    shown = rows(view, 1)
    assert shown.pop("accuracy")[2] == f"{expected.pop('accuracy'):.3f}"
    assert list(shown) == list(expected)
    for name, texts in shown.items():
        values = list(map(float, texts))
        assert values == pytest.approx(list(expected[name].values()), abs=6e-4)


@pytest.mark.parametrize(
    ("focus", "lit"), [("recall", ["6", "28", "0"]), ("precision", ["2", "28", "0"])]
)
def test_recall_lights_a_row_and_precision_a_column(focus, lit):
    table = panels(opened("report", focus=focus), Table)[0]
    assert [cell.text for row in table.rows for cell in row[1:] if cell.lit] == lit


def test_a_class_never_predicted_hurts_the_macro_average_more():
    view = opened("report", depth=1, focus="precision")
    assert "undefined, because nothing is predicted positive" in view.scene.sentence
    shown = rows(view, 1)
    assert float(shown["macro avg"][2]) < float(shown["weighted avg"][2]) - 0.05


@pytest.mark.parametrize("scoring", ["precision", "recall", "f1", "accuracy"])
def test_the_folds_score_as_cross_val_score_does(scoring):
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 2)).round(4)
    y = (X.sum(axis=1) + random.normal(size=300) > 1).astype(int)
    table = "a,b,y\n" + "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, y, strict=True))
    view = opened("cross-validation", data=table, target="y", scoring=scoring, folds=4)
    folds = list(engine.stratified_folds(y, 4))
    tree = DecisionTreeClassifier(max_depth=2, random_state=0)
    expected = cross_val_score(tree, X, y, scoring=scoring, cv=folds)
    assert [bar.note for bar in panels(view, Bars)[0].bars] == [f"{s:.3f}" for s in expected]
    assert working(view).endswith(f"= {expected.mean():.3f}")


def test_a_fold_without_the_rare_class_counts_as_zero_and_that_is_said():
    table = "x,y\n" + "".join(f"{x},{'rare' if x > 17 else 'usual'}\n" for x in range(20))
    said = opened("cross-validation", data=table, target="y").scene.sentence
    assert "In 3 of the folds it counts as 0: undefined, as no case is positive" in said


def test_too_few_rare_rows_to_resample_are_refused():
    table = "x,y\n" + "".join(f"{x},{int(x > 16)}\n" for x in range(20))
    with pytest.raises(LeitlabError, match="too few rows to resample: 3"):
        opened("resampling", data=table, target="y")

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from leitlab.scene import Bars, Chart, Table
from leitlab.subjects import open_example
from tests.subjects.gallery.scenes import panels, working


def panel(view, kind):
    return panels(view, kind)[0]


@pytest.mark.parametrize(
    ("focus", "lit", "filled_in", "value"),
    [
        ("precision", {"TP 5", "FP 1"}, "5 / (5+1)", "83.3%"),
        ("recall", {"TP 5", "FN 5"}, "5 / (5+5)", "50.0%"),
        ("specificity", {"TN 9", "FP 1"}, "9 / (9+1)", "90.0%"),
        ("f1", {"TP 5", "FP 1", "FN 5"}, "2×5 / (2×5+1+5)", "62.5%"),
        ("errors", {"FP 1", "FN 5"}, "(1+5) / (1+5+5+9)", "30.0%"),
        ("accuracy", {"TP 5", "TN 9"}, "(5+9) / (5+9+1+5)", "70.0%"),
    ],
)
def test_the_metric_in_focus_is_lit_worked_out_and_said(focus, lit, filled_in, value):
    values = {"data": "fawcett", "threshold": "0.54", "focus": focus}
    view = open_example("confusion-matrix", values)
    assert {cell.text for row in panel(view, Table).rows for cell in row if cell.lit} == lit
    assert filled_in in working(view)
    assert value in view.scene.sentence


def test_an_undefined_metric_says_why():
    view = open_example("confusion-matrix", {"focus": "precision", "threshold": "1"})
    assert "undefined" in working(view)
    assert "undefined, because nothing is predicted positive" in view.scene.sentence


def test_the_roc_point_follows_the_threshold():
    view = open_example("roc", {"data": "fawcett", "threshold": "0.54"})
    (point,) = [series for series in panel(view, Chart).series if series.style == "marker"]
    assert (point.x, point.y) == ([0.1], [0.5])
    assert "68 / 100 = 0.680" in working(view)


def test_scores_come_from_a_model_that_never_saw_those_rows():
    X, benign = load_breast_cancer(return_X_y=True)
    X, y = X[:, [1, 4, 8]], benign == 0
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(X[::2], y[::2])
    auc = roc_auc_score(y[1::2], model.predict_proba(X[1::2])[:, 1])
    assert f"AUC {auc:.3f}" in panel(open_example("roc", {"data": "breast_cancer"}), Chart).title


@pytest.mark.parametrize("column", range(4))
def test_the_best_cut_is_scikit_learns(column):
    X, y = load_iris(return_X_y=True)
    tree = DecisionTreeClassifier(max_depth=1).fit(X[:, [column]], y).tree_
    feature = ("sepal_length", "sepal_width", "petal_length", "petal_width")[column]
    values = {"data": "iris", "feature": feature}
    best = open_example("gini-split", values).controls[-1]
    view = open_example("gini-split", {**values, **best.sets})
    sizes = [sum(part.value for part in bar.parts) for bar in panel(view, Bars).bars]
    assert float(best.sets["cut"]) == pytest.approx(tree.threshold[0])
    assert sizes == tree.n_node_samples.tolist()
    assert working(view).endswith(f"{np.average(tree.impurity[1:], weights=sizes[1:]):.3f}")
    assert "no cut of this feature does better" in view.scene.sentence


def test_an_empty_child_is_undefined_and_leaves_the_impurity_alone():
    view = open_example("gini-split", {"cut": "16"})
    assert "undefined, as it is empty" in working(view)
    assert "leaves the impurity at 0.480" in view.scene.sentence

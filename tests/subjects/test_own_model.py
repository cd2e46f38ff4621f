"""Judging the user's own predictions and scores, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics

from leitlab.errors import LeitlabError
from leitlab.scene import Chart
from tests.subjects.gallery.scenes import opened, panels, rows

DRAW = np.random.default_rng(0)
Y = (DRAW.random(300) < 0.3).astype(int)
GOOD, POOR = ((0.3 * Y + DRAW.random(300) * noise).round(2) / 2.5 for noise in (1, 2))
AGE = DRAW.integers(18, 80, 300)
CALLS = (GOOD >= 0.3).astype(int)


def csv(**columns):
    return "\n".join(
        ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
    )


def setting(view, key):
    return next((each.value for each in view.controls if each.key == key), "none")


def assert_reports(view, y, predicted):
    assert [list(map(int, row)) for row in rows(view).values()] == metrics.confusion_matrix(
        y, predicted
    ).tolist()
    expected = metrics.classification_report(y, predicted, output_dict=True, zero_division=0)
    shown = rows(view, 1)
    assert shown.pop("accuracy")[2] == f"{expected.pop('accuracy'):.3f}"
    assert list(shown) == list(expected)
    for name, texts in shown.items():
        assert list(map(float, texts)) == pytest.approx(list(expected[name].values()), abs=6e-4)
    assert "trained" not in view.scene.sentence


@pytest.mark.parametrize("named", [{}, {"predicted": "y_pred"}, {"threshold": 0}])
def test_a_model_that_is_mostly_wrong_is_said_to_be(named):
    data = csv(y_true=[0, 1, 0, 1, 0] * 8, y_pred=[0, 0, 1, 0, 1] * 8)
    said = opened("confusion-matrix", data=data, target="y_true", **named).scene.sentence
    assert "accuracy is 20.0%" in said
    assert "trained" not in said


def test_the_report_of_predictions_counts_classes_never_predicted_and_never_true():
    y, predicted = DRAW.choice(["ash", "elm", "oak"], 99), DRAW.choice(["ash", "elm", "yew"], 99)
    view = opened("report", data=csv(kind=y, mine=predicted), target="kind", predicted="mine")
    assert_reports(view, y, predicted)
    assert "in no row of kind: yew" in view.scene.sentence


def test_numbered_classes_are_in_order_and_one_against_the_rest_hides_no_mistakes():
    y, predicted = DRAW.integers(12, size=(2, 300))
    values = {"data": csv(y=y, y_pred=predicted), "target": "y"}
    assert_reports(opened("report", **values), y, predicted)
    said = opened("confusion-matrix", positive=3, **values).scene.sentence
    assert f"{(y == predicted).sum()} of 300 are right" in said


@pytest.mark.parametrize(
    ("heading", "names", "digits"),
    [
        ("prob_{}", ["elm", "ash", "red oak"], 4),
        ("{}", ["elm", "ash", "red oak"], 4),
        ("P({})", ["elm", "ash"], 4),
        ("proba_{}", [0, 1, 2], 0),  # as a grown tree gives
    ],
)
def test_of_a_probability_for_each_class_the_likeliest_is_predicted(heading, names, digits):
    rng = np.random.default_rng(1)
    y, shares = rng.choice(names, 99), rng.dirichlet([0.5] * len(names), 99).round(digits)
    columns = {heading.format(name): shares[:, at] for at, name in enumerate(names)}
    values = {"data": csv(y=y, **columns), "target": "y"}
    for chosen in {}, {"predicted": "likeliest"}:
        assert_reports(opened("report", **values, **chosen), y, np.array(names)[shares.argmax(1)])
    (roc,) = panels(opened("roc", positive=names[1], **values), Chart)
    assert roc.title == f"AUC {metrics.roc_auc_score(y == names[1], shares[:, 1]):.3f}"


def test_the_true_classes_as_columns_of_0_and_1_are_no_predictions():
    y = np.array(["ash", "elm", "oak"] * 9)
    dummies = {f"is_{name}": (y == name).astype(int) for name in y}
    assert (
        "leitlab trained" in opened("report", data=csv(y=y, **dummies), target="y").scene.sentence
    )


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        ({"svm": CALLS, "knn": 1 - CALLS}, "set predicted=svm to"),
        ({"prob_0": 1 - GOOD}, "set score=prob_0 and positive=0 to"),
    ],
)
def test_training_on_what_may_be_a_models_output_says_how_to_judge_it(columns, advice):
    assert advice in opened("roc", data=csv(y=Y, **columns), target="y").scene.sentence


def test_versions_are_classes_of_their_own_and_a_class_taken_for_a_gap_is_named():
    y, predicted = np.random.default_rng(2).choice(["3.1", "3.10", "3.2"], (2, 99))
    assert_reports(opened("report", data=csv(y=y, y_pred=predicted), target="y"), y, predicted)
    german = csv(y=y, y_pred=predicted).replace(",", ";").replace(".", ",")
    assert_reports(opened("report", data=german, target="y"), y, predicted)
    view = opened("report", data=csv(y=["1.50", "2.50"] * 2, y_pred=[1.5, 2.5] * 2), target="y")
    assert "4 of 4" in view.scene.sentence
    places = ["EU", "NA", "AS"] * 3
    view = opened("report", data=csv(y=places, y_pred=places), target="y")
    assert "In y, 'NA' is read as a gap." in view.scene.sentence


def test_the_report_of_scores_is_that_of_their_threshold():
    view = opened("report", data=csv(y=Y, y_score=GOOD), target="y", threshold=0.3)
    assert_reports(view, Y, CALLS)


@pytest.mark.parametrize("spell", [bool, float, lambda call: str(bool(call)).upper()])
def test_predictions_may_be_spelt_unlike_the_truth(spell):
    assert_reports(opened("report", data=csv(y=Y, pred=map(spell, CALLS)), target="y"), Y, CALLS)


def test_curves_have_scikit_learns_areas():
    values = {"data": csv(y=Y, y_pred=CALLS, y_prob=GOOD), "target": "y"}
    (roc,) = panels(opened("roc", **values), Chart)
    assert roc.title == f"AUC {metrics.roc_auc_score(Y, GOOD):.3f}"
    curve = panels(opened("precision-recall", **values), Chart)[1]
    assert curve.title == f"Average precision {metrics.average_precision_score(Y, GOOD):.3f}"
    assert setting(opened("confusion-matrix", **values), "predicted") == "y_pred"


@pytest.mark.parametrize(
    ("names", "values"),
    [
        (("lr", "rf"), {"score": "lr", "rival": "RF"}),
        (("lr", "rf"), {"rival": "rf"}),
        (("model_a", "model_b"), {"focus": "compare"}),
    ],
)
def test_two_columns_are_compared_on_the_rows_that_both_score(names, values):
    data = csv(y=Y, **dict(zip(names, (GOOD, [""] * 50 + [*POOR[50:]]), strict=True)))
    view = opened("auc", data=data, target="y", **values)
    expected = [f"{metrics.roc_auc_score(Y[50:], each[50:]):.3f}" for each in (GOOD, POOR)]
    assert rows(view)["AUC"] == expected
    assert view.scene.sentence.startswith(f"{names[0]} has the larger AUC")
    assert "50 rows with no" in view.scene.sentence


@pytest.mark.parametrize(
    ("columns", "taken"),
    [
        ({"age": AGE, "Predicted Label": CALLS}, "Predicted Label"),
        ({"id": range(300), "mine": CALLS}, "mine"),
        ({"risk": GOOD}, "risk"),
        ({"age": AGE, "y_pred": GOOD}, "y_pred"),
        ({"age": AGE, "score": GOOD * 50 - 9}, "score"),
        ({"age": AGE, "churnProbability": GOOD}, "churnProbability"),
        ({"prob_0": 1 - GOOD, "prob_1": GOOD}, "prob_1"),
        ({"label": CALLS, "score": 0.5 + abs(GOOD - 0.3) / 2}, "label"),
        ({"age": AGE, "credit_score": AGE * 10}, None),
        ({"age": AGE, "smoker": CALLS}, None),
        ({"age": AGE}, None),
        ({"x": GOOD, "z": POOR}, None),
    ],
)
def test_an_evident_column_is_judged_and_otherwise_training_is_said(columns, taken):
    for name in "confusion-matrix", "report", "roc", "auc", "threshold-cost", "precision-recall":
        said = opened(name, data=csv(y=Y, **columns), target="y").scene.sentence
        assert ("leitlab trained" in said) == (taken is None)
        assert (f"your column {taken}." in said) == (taken is not None)


@pytest.mark.parametrize(
    "name",
    [
        "report",
        "roc",
        "resampling",
        "cross-validation",
        "tree",
        "overfitting",
        "pruning",
        "algorithms",
    ],
)
def test_a_model_trained_on_predictions_is_said_to_be_leitlabs(name):
    values = {"predicted": "none"} if name in ("report", "roc") else {}
    view = opened(name, data=csv(y=Y, y_pred=CALLS), target="y", **values)
    assert "leitlab trained" in view.scene.sentence


@pytest.mark.parametrize(
    ("column", "values", "message"),
    [
        (GOOD, {"predicted": "y_pred"}, "If they are scores, set score"),
        (np.array(["no", "yes"])[CALLS], {}, r"\(no, yes\) predicts no class of 'y' \(0, 1\)"),
        (CALLS, {"predicted": "y"}, "both target and predicted"),
        (CALLS, {"predicted": "y_prd"}, "Did you mean 'y_pred'"),
        ([*CALLS[1:], "oops"], {}, ":301: 'oops'"),
    ],
)
def test_predictions_that_are_not_the_targets_classes_are_refused(column, values, message):
    with pytest.raises(LeitlabError, match=message):
        opened("report", data=csv(y=Y, y_pred=column), target="y", **values)

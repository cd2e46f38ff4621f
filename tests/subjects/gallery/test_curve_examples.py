import numpy as np
import pytest
from sklearn import metrics

from leitlab.scene import Chart
from leitlab.subjects.scores import scored
from tests.subjects.gallery.scenes import (
    labels_and_scores,
    opened,
    panels,
    rows,
    series,
    working,
)

DATA = ["toys", "fawcett", "breast_cancer", "hypothyroid"]


def best(view):
    return float(view.controls[-1].sets["threshold"])


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize(("fp_cost", "fn_cost"), [(1, 5), (10, 1), (1, 1)])
def test_no_threshold_is_cheaper_than_the_best(data, fp_cost, fn_cost):
    y, scores = labels_and_scores(scored(data).ranking)
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    least = round(min(fpr * sum(y == 0) * fp_cost + (1 - tpr) * sum(y) * fn_cost))
    prices = {"data": data, "fp_cost": fp_cost, "fn_cost": fn_cost}
    view = opened("threshold-cost", **prices)
    _, fp, fn, _ = metrics.confusion_matrix(y, scores >= 0.5).ravel()
    assert f"costs {fp * fp_cost + fn * fn_cost:,} in all" in view.scene.sentence
    pressed = opened("threshold-cost", threshold=best(view), **prices)
    assert f"costs {least:,} in all; no threshold is cheaper" in pressed.scene.sentence


def test_dear_misses_lower_the_best_threshold_and_dear_alarms_raise_it():
    dear_alarms = opened("threshold-cost", fp_cost=5, fn_cost=1)
    assert best(opened("threshold-cost")) < 0.5 < best(dear_alarms)


@pytest.mark.parametrize("data", DATA)
def test_the_share_of_pairs_won_is_scikit_learns_auc(data):
    auc = metrics.roc_auc_score(*labels_and_scores(scored(data).ranking))
    assert working(opened("auc", data=data)).endswith(f"= {auc:.3f}")


def test_pairs_won_lie_under_the_curve_and_pairs_lost_over_it():
    (chart,) = panels(opened("auc"), Chart)
    curve, won, tied, lost = (series(chart, name) for name in ("ROC", "won", "tied", "lost"))
    assert [len(marks.x) for marks in (won, tied, lost)] == [78, 1, 17]
    assert all(won.y < np.interp(won.x, curve.x, curve.y))
    assert all(lost.y > np.interp(lost.x, curve.x, curve.y))


def test_the_model_with_the_larger_auc_loses_where_the_curves_have_not_crossed():
    strict, lax = (opened("auc", focus="crossing", fpr=fpr) for fpr in (0.05, 0.5))
    assert "A has the larger AUC, but" in strict.scene.sentence
    assert "B finds more" in strict.scene.sentence
    assert "A finds more" in lax.scene.sentence
    curves = [series(panels(strict, Chart)[0], name) for name in "AB"]
    assert rows(strict)["AUC"] == [f"{metrics.auc(curve.x, curve.y):.3f}" for curve in curves]


def test_a_coin_lies_on_the_diagonal():
    shown = rows(opened("auc", focus="compare", rival="a coin", fpr=0.3))
    assert (shown["AUC"][1], shown["TPR at FPR 0.3"][1]) == ("0.500", "0.300")


def test_a_perfect_ranking_can_be_half_wrong_at_the_usual_threshold():
    said = opened("auc", focus="perfect").scene.sentence
    assert "AUC is 1." in said
    assert "accuracy is 50%" in said
    assert "accuracy is 100%" in opened("auc", focus="perfect", threshold=0.25).scene.sentence
    assert "AUC is 0.5." in opened("auc", focus="chance").scene.sentence


@pytest.mark.parametrize("prevalence", [0.001, 0.05, 0.5])
def test_precision_follows_prevalence_as_with_scikit_learns_weights(prevalence):
    y, scores = labels_and_scores(scored("breast_cancer").ranking)
    weights = np.where(y, prevalence / sum(y), (1 - prevalence) / sum(y == 0))
    roc, chart = panels(opened("precision-recall", prevalence=prevalence), Chart)
    area = metrics.average_precision_score(y, scores, sample_weight=weights)
    precision = metrics.precision_score(y, scores >= 0.5, sample_weight=weights)
    assert f"{area:.3f}" in chart.title
    assert metrics.auc(series(chart, "PR").x, series(chart, "PR").y) == pytest.approx(area)
    assert series(chart, "at 0.5").y[0] == pytest.approx(precision)
    assert f"{metrics.roc_auc_score(y, scores):.3f}" in roc.title


def test_rarer_positives_sink_precision_and_leave_roc_alone():
    even, rare = (panels(opened("precision-recall", prevalence=p), Chart) for p in (0.5, 0.001))
    assert np.array_equal(series(even[0], "ROC").y, series(rare[0], "ROC").y)
    assert series(even[1], "at 0.5").y[0] > 0.75 > 0.01 > series(rare[1], "at 0.5").y[0]


def test_choosing_another_positive_class_forgets_the_case_looked_at():
    view = opened("auc", data="s,y\n1,a\n2,b\n3,b\n", target="y", score="s", positive="b")
    assert "case" in next(c for c in view.controls if c.key == "positive").resets

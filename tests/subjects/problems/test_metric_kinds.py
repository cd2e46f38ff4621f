"""Each kind of problem on classification metrics, worked out again by scikit-learn."""

from functools import cache
from random import Random

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.utils import resample

from leitlab.subjects import draw_builtin
from tests.subjects.problems.proof import prove


def outcomes(tn=0, fp=0, fn=0, tp=0):
    cells = [tn, fp, fn, tp]
    return np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells)


def rates(y_true, y_pred):
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        y_true, y_pred, average=None, zero_division=0
    )
    accuracy = metrics.accuracy_score(y_true, y_pred)
    return {
        "accuracy": accuracy,
        "error rate": 1 - accuracy,
        "precision": precision[1],
        "recall": recall[1],
        "specificity": recall[0],
        "FPR": 1 - recall[0],
        "F1": f1[1],
        "miss rate": 1 - recall[1],
        "negative class's precision": precision[0],
        "share of flags that are false": 1 - precision[1],
    }


@cache
def rates_of(**counts):
    return rates(*outcomes(**counts))


MISTAKEN = {
    "accuracy": ["error rate", "precision", "recall"],
    "precision": ["recall", "specificity", "accuracy"],
    "recall": ["precision", "specificity", "negative class's precision", "accuracy"],
    "specificity": ["FPR", "recall", "precision", "negative class's precision"],
    "FPR": ["specificity", "miss rate", "share of flags that are false"],
    "F1": ["precision", "recall"],
}


@pytest.mark.parametrize("name", MISTAKEN)
def test_a_count_metric_agrees_with_scikit_learn(name):
    def oracle(**counts):
        found = rates_of(**counts)
        return found[name], {f"is the {other}:": found[other] for other in MISTAKEN[name]}

    prove(name.lower(), oracle)


def test_a_filled_in_matrix_agrees_with_scikit_learn():
    def oracle(y_true, y_pred):
        matrix = metrics.confusion_matrix(y_true, y_pred)
        wrong = {"swaps FP": tuple(matrix.T.flat), "textbook": tuple(np.flip(matrix).flat)}
        wrong["swaps TP"] = tuple(np.flip(matrix).T.flat)
        return tuple(matrix.flat), wrong

    def shows(problem, text):
        cells = zip(("TN", "FP", "FN", "TP"), problem.answer, strict=True)
        return all(f"'{cell} {count}'" in text for cell, count in cells)

    prove("confusion-matrix", oracle, shows)


def test_the_accuracy_of_always_no_agrees_with_scikit_learn():
    def oracle(positives, negatives):
        found = rates_of(tn=negatives, fn=positives)
        wrong = {name: found[name] for name in ("error rate", "recall")}
        return found["accuracy"], {**wrong, "even classes": rates_of(tn=1, fn=1)["accuracy"]}

    def shows(problem, text):
        return f"finds nothing and is {100 * problem.answer:g}% accurate" in text

    prove("always-no-accuracy", oracle, shows)


def test_f1_from_rates_is_scipys_harmonic_mean():
    def oracle(precision, recall):
        both = [precision, recall]
        wrong = {"plain mean": np.mean(both), "left out the 2": np.prod(both) / np.sum(both)}
        return stats.hmean(both), wrong

    prove("f1-from-rates", oracle)


def test_the_cheapest_threshold_costs_least_by_scikit_learns_weighted_loss():
    def oracle(thresholds, fp, fn, fp_cost, fn_cost):
        costs, errors = {}, {}
        for threshold, alarms, misses in zip(thresholds, fp, fn, strict=True):
            y_true, y_pred = outcomes(fp=alarms, fn=misses)
            prices = np.where(y_true, fn_cost, fp_cost)
            name = f"Threshold {threshold}"
            costs[name] = metrics.zero_one_loss(
                y_true, y_pred, normalize=False, sample_weight=prices
            )
            errors[name] = len(y_true)
        cheapest, second, _ = sorted(costs, key=costs.get)
        assert costs[cheapest] < costs[second]
        fewest = min(errors, key=errors.get)
        wrong = [name for name in costs if name != cheapest]
        slips = {name: f"costs {costs[name]:g}," for name in wrong} | {fewest: "fewest errors"}
        return cheapest, {slips[name]: name for name in wrong}

    def shows(problem, text):
        return f"at best, {problem.answer.split()[1]}:" in text

    prove("cheapest-threshold", oracle, shows)


def test_counting_errors_neither_finds_nor_rules_out_the_cheapest_threshold():
    problems = [draw_builtin("cheapest-threshold", Random(seed)) for seed in range(300)]
    misleads = [any("fewest" in slip.diagnosis for slip in each.mistakes) for each in problems]
    assert 0.5 < np.mean(misleads) < 0.75


def test_a_roc_point_agrees_with_scikit_learn():
    def oracle(y_true, scores, threshold, axis):
        found = rates(y_true, np.greater_equal(scores, threshold).astype(int))
        if axis == "x":
            return found["FPR"], {"specificity": found["specificity"], "y axis": found["recall"]}
        return found["recall"], {"precision": found["precision"], "x axis": found["FPR"]}

    prove("roc-point", oracle)


def test_auc_agrees_with_scikit_learn():
    def oracle(y_true, scores):
        def area(nudge):
            return metrics.roc_auc_score(y_true, np.add(scores, np.multiply(y_true, nudge)))

        auc, lost = area(0), area(-0.01)
        ties = {} if lost == pytest.approx(auc) else {"as a loss": lost, "as a win": area(0.01)}
        return auc, {"1 − AUC": 1 - auc, **ties}

    prove("auc", oracle)


@pytest.mark.parametrize(("method", "other"), [("under", "over"), ("over", "under")])
def test_rows_after_resampling_agree_with_scikit_learn(method, other):
    def oracle(common, rare):
        rows = {
            "under": rare + len(resample(np.arange(common), replace=False, n_samples=rare)),
            "over": common + len(resample(np.arange(rare), n_samples=common)),
        }
        return rows[method], {
            f"{other}sampling gives": rows[other],
            "one class": rows[method] / 2,
            "how many rows are": abs(rows[method] - common - rare),
            "before": common + rare,
        }

    prove(f"{method}sampling", oracle, lambda problem, text: f"'{problem.answer} training" in text)


@pytest.mark.parametrize(("average", "other"), [("macro", "weighted"), ("weighted", "macro")])
def test_an_average_is_scipys_mean_of_the_scores_as_shown(average, other):
    def oracle(f1, support):
        shown = np.round(f1, 2)
        means = {"macro": stats.pmean(shown, 1), "weighted": stats.pmean(shown, 1, weights=support)}
        return means[average], {f"is the {other}": means[other]}

    prove(f"{average}-average", oracle, lambda problem, text: f"F1 is {problem.answer:.3f}" in text)


def test_a_cross_validation_mean_agrees_with_scikit_learn():
    def oracle(tp, fp, fn, scoring):
        folds = [rates_of(tp=a, fp=b, fn=c, tn=1) for a, b, c in zip(tp, fp, fn, strict=True)]
        scores = {name: [fold[name] for fold in folds] for name in ("precision", "recall")}
        (other,) = set(scores) - {scoring}
        wrong = {f"mean {other}": np.mean(scores[other]), "best fold": max(scores[scoring])}
        if scoring == "precision":
            wrong["pools"] = rates_of(tp=sum(tp), fp=sum(fp), tn=1)["precision"]
        return np.mean(scores[scoring]), wrong

    def shows(problem, text):
        said = float(text.rpartition(" is ")[2].rstrip("."))
        return said == pytest.approx(problem.answer, abs=0.00051)

    prove("cross-validation", oracle, shows)

import math

import numpy as np
import pytest
from sklearn import metrics as oracle

from leitlab import engine
from leitlab.engine import roc_auc_score, roc_curve
from leitlab.engine.counts import Counts
from leitlab.engine.curves import rank
from leitlab.errors import LeitlabError
from leitlab.subjects.scores import scored


@pytest.mark.parametrize("seed", range(20))
def test_roc_auc_and_counts_equal_scikit_learns_despite_ties_and_imbalance(seed):
    random = np.random.default_rng(seed)
    y = np.append(random.random(80) < random.choice([0.02, 0.5]), [True, False])
    scores = random.normal(y, 1).round(seed % 3)
    expected = oracle.roc_curve(y, scores, drop_intermediate=False)
    np.testing.assert_allclose(roc_curve(y, scores), expected)
    assert roc_auc_score(y, scores) == pytest.approx(oracle.roc_auc_score(y, scores))
    for threshold in (scores[0], 0.123, -99, 99):
        matrix = oracle.confusion_matrix(y, scores >= threshold)
        assert list(rank(y, scores).counts_at(threshold)) == matrix.ravel().tolist()


def test_fawcetts_scores_give_the_published_figures():
    ranking = scored("fawcett").ranking
    assert ranking.auc() == pytest.approx(0.68)
    assert ranking.counts_at(0.5) == Counts(tn=6, fp=4, fn=4, tp=6)
    assert ranking.counts_at(0.54) == Counts(tn=9, fp=1, fn=5, tp=5)


def test_a_tie_counts_half():
    assert roc_auc_score([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]) == 0.875


def test_with_one_class_the_auc_is_undefined():
    assert math.isnan(roc_auc_score([1, 1], [0.2, 0.7]))
    assert np.isnan(roc_curve([1, 1], [0.2, 0.7])[0]).all()


def test_the_curve_starts_at_the_origin_with_an_infinite_threshold():
    fpr, tpr, thresholds = roc_curve([0, 1], [0.3, 0.9])
    assert (fpr.tolist(), tpr.tolist()) == ([0, 0, 1], [0, 1, 1])
    assert thresholds.tolist() == [math.inf, 0.9, 0.3]


@pytest.mark.parametrize("score", [math.nan, math.inf, None, "high"])
def test_a_score_that_is_no_finite_number_is_refused(score):
    with pytest.raises(LeitlabError, match="y_score"):
        roc_auc_score([0, 1], [0.1, score])


@pytest.mark.parametrize("seed", range(12))
def test_precision_recall_equals_scikit_learns_and_costs_equal_a_plain_search(seed):
    random = np.random.default_rng(seed)
    y = np.append(random.random(80) < random.choice([0.02, 0.5]), [True, False])
    scores = random.normal(y, 1).round(seed % 3)
    curves = (source.precision_recall_curve(y, scores) for source in (engine, oracle))
    for found, expected in zip(*curves, strict=True):
        np.testing.assert_allclose(found, expected)
    area = oracle.average_precision_score(y, scores)
    assert engine.average_precision_score(y, scores) == pytest.approx(area)
    cost, lowered = min(
        ((~y & (scores >= t)).sum() + 5 * (y & (scores < t)).sum(), -t) for t in [*scores, np.inf]
    )
    best = engine.best_threshold(y, scores, fn_cost=5)
    assert (best.cost, best.threshold) == (cost, -lowered)
    assert engine.sum_squared_error(y, scores) == pytest.approx(math.dist(y, scores) ** 2)

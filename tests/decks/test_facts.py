"""What the cards state, worked out again by scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from leitlab.engine import grow_tree, load_dataset
from tests.decks.bundled import by_id, words_of


def outcomes(tn=0, fp=0, fn=0, tp=0):
    cells = [tn, fp, fn, tp]
    return np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells)


def impurity(targets, model=DecisionTreeClassifier):
    return model().fit(np.zeros((len(targets), 1)), targets).tree_.impurity[0]


def gini(*counts):
    return impurity(np.repeat(range(len(counts)), counts))


def variance(*targets):
    return impurity(targets, DecisionTreeRegressor)


def bits(*counts):
    return stats.entropy(counts, base=2)


weather = load_dataset("weather_nominal")
outlook_gain = metrics.mutual_info_score(weather.columns["outlook"], weather.y) / np.log(2)
fawcett = load_dataset("fawcett")
rare = outcomes(tn=910, fp=90, tp=10)

QUOTED = [
    ("accuracy-rare-class", "{:.1%} accurate too", metrics.accuracy_score(*outcomes(999, fn=1))),
    ("matrix-read-wrongly", "missed {}.", metrics.confusion_matrix(*outcomes(9, 1, 5, 5))[1, 0]),
    ("f1-plain-mean", "= {:.2f}", metrics.f1_score(*outcomes(fp=1, fn=81, tp=9))),
    ("auc-as-chance", "is {:.2f}", metrics.roc_auc_score(fawcett.y, fawcett.columns["score"])),
    ("precision-recall-when-rare", "only {:.2f}", metrics.roc_curve(*rare)[0][1]),
    ("precision-recall-when-rare", "precision of {:g}.", metrics.precision_score(*rare)),
    ("gini-mixed-up", "{:.2f} is its **purity**", 1 - gini(1, 9)),
    ("gini-range", "{:g}", gini(5, 5)),
    ("gini-many-classes", "= {:.0f}/3", 3 * gini(1, 1, 1)),
    ("entropy-landmarks", "{:g} bit", bits(1, 1)),
    ("entropy-above-one", "has {:g} bits", bits(1, 1, 1, 1)),
    ("gain-one-minus", "entropy is {:.3f} and", bits(5, 9)),
    ("gain-one-minus", "entropy is {:.3f}, so", bits(5, 9) - outlook_gain),
    ("gain-one-minus", "is {:.3f}.", outlook_gain),
    ("gain-ratio-divisor", "eight by {:g}.", bits(*[1] * 8)),
    ("variance-unweighted", "**{:g}**", np.average([variance(2, 6), 0], weights=[2, 6])),
]


@pytest.mark.parametrize(("card", "phrase", "value"), QUOTED, ids=[row[0] for row in QUOTED])
def test_a_quoted_number_agrees_with_the_oracle(card, phrase, value):
    assert phrase.format(value) in words_of(by_id[card])


def test_on_xor_stopping_leaves_one_leaf_and_pruning_four():
    card, made = by_id["xor-leaves"], {}
    exec(card.code, made)
    assert f"{made['stopped'].get_n_leaves()} leaf" in card.answer
    assert f"{made['pruned'].get_n_leaves()} leaves" in card.answer


@pytest.mark.parametrize(
    ("card", "name"),
    [("roc-needs-scores", "roc_auc_curve"), ("cross-validation-scoring", "cross_val_score")],
)
def test_what_is_said_not_to_be_in_sklearn_metrics_is_not(card, name):
    assert name in words_of(by_id[card])
    assert not hasattr(metrics, name)


def test_c45_grows_as_many_leaves_on_iris_as_the_card_says():
    iris = load_dataset("iris")
    leaves = grow_tree(iris.X, iris.y, algorithm="c45").n_leaves
    assert f"C4.5 ends with {leaves} leaves" in by_id["same-tree"].details

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

from leitlab.engine import load_dataset, train_test_split
from leitlab.engine.trees import boost_trees, grow_tree
from leitlab.errors import LeitlabError
from tests.engine.trees.c45_tables import mixed_table


def slanted(seed, rows, classes=2):
    """A border that no one cut can follow."""
    X = np.random.default_rng(seed).normal(size=(rows, 4))
    return X, np.digitize(X.sum(axis=1), [0] if classes == 2 else [-1, 1])


@pytest.mark.parametrize("classes", [2, 3])
def test_boosting_makes_fewer_mistakes_on_new_rows(classes):
    train, (X, y) = slanted(0, 400, classes), slanted(1, 3000, classes)
    single, boosted = grow_tree(*train, "c45"), boost_trees(*train, trials=10)
    assert np.mean(boosted.predict(X) != y) < 0.8 * np.mean(single.predict(X) != y)
    assert np.allclose(boosted.predict_proba(X).sum(axis=1), 1)


def test_the_rows_that_were_wrong_get_half_of_the_next_trials_weight():
    X, y = slanted(0, 200)
    boosted = boost_trees(X, y, trials=2, max_depth=1)
    first, second = boosted.trees
    assert second.data.weights[first.predict(X) != y].sum() == pytest.approx(100)
    says = np.log((1 - boosted.errors) / boosted.errors)
    assert boosted.votes == pytest.approx(says / says.sum())


def test_one_trial_is_the_plain_tree():
    X, y = mixed_table(1)
    plain = grow_tree(X, y, "c45")
    assert np.allclose(boost_trees(X, y, trials=1).predict_proba(X), plain.predict_proba(X))


@pytest.mark.parametrize("y", [[0, 0, 1, 1], [0, 1, 0, 1], ["a"] * 4])
def test_it_ends_at_a_flawless_tree_or_a_useless_one(y):
    boosted = boost_trees([[0], [0], [1], [1]], y)
    assert boosted.votes.tolist() == [1]


def test_costs_move_the_vote_towards_the_costly_class():
    train, (X, y) = slanted(0, 300), slanted(1, 2000)
    plain, wary = (boost_trees(*train, costs=c).predict(X) for c in (None, {(1, 0): 10}))
    assert np.sum(wary < y) < np.sum(plain < y) / 2


def test_what_winnowing_drops_stays_out_of_every_trial():
    X = np.random.default_rng(0).normal(size=(400, 12))
    trees = boost_trees(X, X[:, 0] + X[:, 1] > 0, trials=3, winnow=True).trees
    assert len(trees) == 3
    assert all(tree.feature_importances_[2:].sum() == 0 for tree in trees)


@pytest.mark.parametrize("trials", [0, 2.5, "ten"])
def test_bad_trials_are_named(trials):
    with pytest.raises(LeitlabError, match="trials"):
        boost_trees(*slanted(0, 10), trials=trials)


def test_a_cost_does_not_overrule_a_vote_that_is_sure():
    data = load_dataset("penguins")
    X, X_test, y, y_test = train_test_split(data.X, data.y, test_size=0.3, random_state=1)
    costs = {("Adelie", "Chinstrap"): 5, ("Adelie", "Gentoo"): 5}
    assert (boost_trees(X, y, costs=costs).predict(X_test) == y_test).mean() > 0.95


@pytest.mark.parametrize("n_classes", [2, 3])
def test_boosted_stumps_are_scikit_learns_adaboost_round_by_round(n_classes):
    random = np.random.default_rng(n_classes)
    X = random.normal(size=(200, 3)).astype(np.float32)
    y = (X.sum(axis=1) + random.normal(size=200)).argsort().argsort() * n_classes // 200
    start = random.uniform(1, 2, 200)  # so that no two splits tie
    ours = boost_trees(X, y, "cart", trials=12, max_depth=1, sample_weight=start)
    theirs = AdaBoostClassifier(n_estimators=13).fit(X, y, start)
    assert ours.tree_weights == pytest.approx(theirs.estimator_weights_[:12])
    answers = [votes.argmax(axis=1) for votes in ours.staged_votes(X)]
    assert np.array_equal(answers, list(theirs.staged_predict(X))[:12])
    missed = np.array([tree.predict(X) != y for tree in theirs.estimators_])
    assert (ours.missed == missed[:12]).all()
    assert (ours.row_weights * missed).sum(axis=1) == pytest.approx(theirs.estimator_errors_)

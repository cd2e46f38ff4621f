import itertools
import sys

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from leitlab.engine.criteria import weighted_gini, weighted_variance
from leitlab.engine.trees import grow_tree

CRITERIA = ["gini", "entropy", "squared_error"]


def peer(criterion, **limits):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, random_state=0, **limits)


def awkward(seed, criterion, n_rows=120):
    """Tied values, a constant column, a rare class, and gaps for odd seeds."""
    random = np.random.default_rng(seed)
    X = np.round(random.normal(size=(n_rows, 5)) * [1, 2, 50, 0, 400]) / [1, 1, 4, 1, 8]
    y = X[:, 0] + X[:, 2] / 10 + random.normal(size=n_rows)
    if criterion != "squared_error":
        y = np.quantile(y, [0.9, 0.93, 0.97][: 1 + seed % 3] if seed % 5 else [0.5]).searchsorted(y)
    if seed % 2:
        X[random.random(X.shape) < [0.2, 0, 0.4, 0.3, 0.05]] = np.nan
    return X, y, random.uniform(0.1, 3, n_rows) if seed % 4 > 1 else None


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(12))
def test_every_split_leaves_the_impurity_that_scikit_learns_stump_leaves(seed, criterion):
    X, y, weights = awkward(seed, criterion)
    leaf = 1 + seed % 3 * 2
    tree = grow_tree(X, y, criterion=criterion, sample_weight=weights, min_samples_leaf=leaf)
    for node in range(min(tree.n_nodes, 25)):
        ids, weight = tree.rows(node)
        stump = (
            peer(criterion, max_depth=1, min_samples_leaf=leaf).fit(X[ids], y[ids], weight).tree_
        )
        children = list(tree.children(node))
        assert tree.size[node] == len(ids) >= leaf
        assert tree.impurity[node] == pytest.approx(stump.impurity[0], abs=1e-9)
        assert len(children) == stump.node_count - 1
        assert tree.weight[children] @ tree.impurity[children] == pytest.approx(
            stump.weighted_n_node_samples[1:] @ stump.impurity[1:], abs=1e-8
        )


@pytest.mark.parametrize(
    "limits",
    [
        {},
        {"max_depth": 3},
        {"min_samples_split": 30},
        {"min_samples_split": 0.2},
        {"min_samples_leaf": 9},
        {"min_samples_leaf": 0.051},
        {"max_leaf_nodes": 2},
        {"max_leaf_nodes": 17},
        {"max_leaf_nodes": 17, "max_depth": 4},
        {"min_impurity_decrease": 0.01},
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(4))
def test_a_limit_gives_scikit_learns_tree(seed, limits):
    X, y, weights = awkward(seed, "squared_error", 300)
    tree = grow_tree(X, y, sample_weight=weights, **limits)
    theirs = peer("squared_error", **limits).fit(X, y, weights)
    assert tree.n_leaves == theirs.get_n_leaves()
    assert tree.predict(X) == pytest.approx(theirs.predict(X))


def test_new_rows_with_gaps_get_scikit_learns_probabilities():
    X, y, _ = awkward(5, "gini", 3000)
    new = awkward(7, "gini", 9000)[0]
    new[::3, 1:3] = np.nan
    tree, theirs = grow_tree(X, y, max_depth=4), peer("gini", max_depth=4).fit(X, y)
    assert tree.predict_proba(new) == pytest.approx(theirs.predict_proba(new))
    assert tree.feature_importances_ == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(
    "n_values", [[2] * 13, [2] * 12 + [5, 3], [3, 8, 8, 40, 256, 257]], ids=str
)
def test_columns_of_few_values_give_scikit_learns_tree(n_values, criterion):
    random = np.random.default_rng(0)
    X = random.integers(n_values, size=(4000, len(n_values)))
    y = (X / n_values) @ random.random(len(n_values)) + random.normal(0, 0.3, 4000)
    y = y if criterion == "squared_error" else np.quantile(y, [0.3, 0.6]).searchsorted(y)
    weights, limits = random.uniform(1, 2, 4000), {"min_samples_leaf": 40}
    tree = grow_tree(X, y, criterion=criterion, sample_weight=weights, **limits)
    assert tree.predict(X) == pytest.approx(peer(criterion, **limits).fit(X, y, weights).predict(X))


def test_breast_cancer_grows_22_leaves_that_fit_every_row():
    X, y = load_breast_cancer(return_X_y=True)
    tree = grow_tree(X, y)
    assert (tree.n_leaves, tree.depth) == (22, 7)
    assert (tree.predict(X) == y).all()


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_large_table_is_fitted_exactly(criterion):
    X, y, _ = awkward(5, criterion, 6000)
    X[:, 3] = np.random.default_rng(0).random(len(X))
    assert (grow_tree(X, y, criterion=criterion).predict(X) == y).all()


@pytest.mark.parametrize("n_classes", [None, 2, 4])
@pytest.mark.parametrize("seed", range(6))
def test_categories_are_parted_into_the_best_of_all_subsets(seed, n_classes):
    random = np.random.default_rng(seed)
    x, leaf = random.choice([*"abcde", ""], 70), 1 + seed % 2 * 24
    y = random.integers(n_classes, size=70) if n_classes else random.random(70)
    sides = [np.isin(x, s) for size in (1, 2, 3) for s in itertools.combinations(set(x), size)]
    parts = [[y[left], y[~left]] for left in sides if leaf <= left.sum() <= 70 - leaf]
    lowest = min(
        weighted_gini(np.array([np.bincount(part, minlength=4) for part in both]))
        if n_classes
        else weighted_variance(both)
        for both in parts
    )
    tree = grow_tree({"x": x}, y, min_samples_leaf=leaf)
    assert tree.weight[1:3] @ tree.impurity[1:3] / 70 == pytest.approx(lowest)
    assert [len(tree.rows(node).ids) for node in range(tree.n_nodes)] == tree.size.tolist()


@pytest.mark.parametrize(
    "x", [[0, 5e-8], [np.nextafter(1, 0), 1], [-1.7e308, 1.7e308], [5, 5, np.nan, np.nan]]
)
def test_any_difference_can_be_split_on(x):
    X, y = np.array(x)[:, None], np.repeat([0, 1], len(x) // 2)
    tree = grow_tree(X, y)
    assert tree.n_leaves == 2
    assert (tree.predict(X) == y).all()


def test_a_value_at_the_trees_own_threshold_goes_left():
    tree = grow_tree([[0.1], [0.2]], [0, 1])
    assert tree.predict([tree.split(0).thresholds]) == [0]


def test_of_equal_splits_the_first_feature_and_then_the_smallest_threshold_wins():
    tree = grow_tree([[4, 1], [3, 2], [2, 3], [1, 4]], [*"abba"])
    assert tree.split(0)[:2] == (0, (1.5,))


def test_xor_needs_a_split_that_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert grow_tree(X, y).n_leaves == 4
    assert grow_tree(X, y, min_impurity_decrease=0.01).n_leaves == 1


def test_equal_rows_with_different_labels_stay_together():
    assert grow_tree([[1, "a"], [1, "a"]], [0, 1]).predict_proba([[1, "a"]]).tolist() == [
        [0.5, 0.5]
    ]


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e12), (2.0**-60, 0), (2.0**200, 0)])
def test_the_scale_and_offset_of_y_change_no_split(scale, offset):
    X, y, _ = awkward(0, "squared_error")
    y = np.round(y * 64) / 64
    plain, moved = (grow_tree(X, v, criterion="squared_error") for v in (y, y * scale + offset))
    assert [*map(moved.split, moved.walk())] == [*map(plain.split, plain.walk())]
    assert moved.impurity / scale**2 == pytest.approx(plain.impurity)


def test_a_row_without_weight_takes_no_part():
    tree = grow_tree([[1], [2], [5]], [0, 1, 1], sample_weight=[1, 0, 1])
    assert tree.split(0).thresholds == (3,)


def test_max_features_draws_by_the_seed_and_looks_past_useless_features():
    X, y = [[0, 0, 0, 7, 7], [1, 1, 1, 7, 7]], [0, 1]
    first, again = (
        [grow_tree(X, y, max_features=1, random_state=seed).split(0).feature for seed in range(20)]
        for _ in range(2)
    )
    assert first == again
    assert set(first) == {0, 1, 2}


def test_the_best_candidate_of_a_node_is_its_split():
    X, y, weights = awkward(3, "entropy")
    tree = grow_tree(X, y, criterion="entropy", sample_weight=weights)
    for node in filter(tree.children, tree.walk()):
        best = min(tree.candidates(node), key=lambda candidate: round(candidate.score, 9))
        assert best.split == tree.split(node)
        assert best.table == pytest.approx(tree.table[tree.children(node)])


def test_a_tree_deeper_than_the_recursion_limit_works():
    X = np.arange(sys.getrecursionlimit() + 100)[:, None]
    y = X[:, 0] % 2
    tree = grow_tree(X, y)
    assert tree.depth == len(X) - 1 == len(tree.path(X[-1]))
    assert (tree.predict(X) == y).all()
    assert len(tree.text().splitlines()) == tree.n_nodes - 1

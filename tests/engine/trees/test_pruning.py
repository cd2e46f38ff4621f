import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from leitlab.engine.sampling import folds, stratified_folds
from leitlab.engine.trees import (
    grow_tree,
    prune,
    prune_by_cross_validation,
    prune_on_holdout,
    prune_reduced_error,
    pruning_path,
)
from leitlab.engine.trees import holdout_pruning as pruning_errors
from leitlab.errors import LeitlabError

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
KINDS = ["gini", "squared_error", "c45", "id3", "chaid"]


def noisy(seed, kind, rows=300):
    """Rows, targets, and the options for that kind of tree. Only CART's rows have no gaps."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 3)).astype(np.float32).astype(float)
    y = X[:, 0] + X[:, 1] ** 2 + random.normal(size=rows)
    if kind != "squared_error":
        y = np.array(["low", "mid", "high"])[np.digitize(y, [0.5, 2])]
    if kind not in ("c45", "id3", "chaid"):
        return X, y, {"criterion": kind}
    X[:, 2] = random.integers(4, size=rows)
    X[random.random(X.shape) < 0.15] = np.nan
    if kind == "id3":
        return X.round(), y, {"algorithm": kind, "categorical": range(3)}
    return X, y, {"algorithm": kind, "categorical": [2]}


def losses(tree, X, y):
    predicted = tree.predict(X)
    return (predicted - y) ** 2 if tree.data.classes is None else predicted != y


def test_the_breast_cancer_path_is_that_of_scikit_learn_and_rpart():
    path = pruning_path(grow_tree(*load_breast_cancer(return_X_y=True)))
    steps = [
        (0, 0, 22),
        (0.0017464506283365669, 0.0069858025133462676, 18),
        (0.0017472513998446914, 0.01048030531303565, 16),
        (0.0023015189383346745, 0.017384862128039674, 13),
        (0.0026362038664323375, 0.02002106599447201, 12),
        (0.0032806092560046874, 0.023301675250476696, 11),
        (0.003420448843617802, 0.026722124094094496, 10),
        (0.003454103923392378, 0.030176228017486872, 9),
        (0.0046865846514352666, 0.03954939732035741, 7),
        (0.005182992630962293, 0.0447323899513197, 6),
        (0.014738627912161835, 0.07420964577564337, 4),
        (0.018038524905524298, 0.09224817068116767, 3),
        (0.05007101023712404, 0.1423191809182917, 2),
        (0.3252108798364008, 0.4675300607546925, 1),
    ]
    np.testing.assert_allclose(np.c_[path.alphas, path.impurities, path.n_leaves], steps, 1e-9)


def test_the_diabetes_path_is_that_of_scikit_learn_and_rpart():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    path = pruning_path(grow_tree(X, y, criterion="squared_error", max_depth=3))
    steps = [
        (0, 2960.957474067145, 8),
        (61.69442572446252, 3022.651899791608, 7),
        (62.55505749929034, 3085.206957290898, 6),
        (93.02618424601178, 3178.23314153691, 5),
        (181.81695513882858, 3360.0500966757386, 4),
        (335.6367634524156, 3695.686860128154, 3),
        (505.3896059381582, 4201.076466066312, 2),
        (1728.8084308440666, 5929.884896910378, 1),
    ]
    np.testing.assert_allclose(np.c_[path.alphas, path.impurities, path.n_leaves], steps, 1e-9)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("seed", range(6))
def test_paths_and_pruned_trees_match_scikit_learn(seed, criterion):
    X, y, options = noisy(seed, criterion)
    # Random weights keep splits from tying, where the two libraries may choose differently.
    weights = np.random.default_rng(seed).uniform(1, 2, len(y))
    model = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    options["min_samples_leaf"] = 4
    theirs = model(**options).cost_complexity_pruning_path(X, y, sample_weight=weights)
    path = pruning_path(grow_tree(X, y, sample_weight=weights, **options))
    real = theirs.ccp_alphas > 1e-12
    np.testing.assert_allclose(path.alphas[path.alphas > 0], theirs.ccp_alphas[real], 1e-7)
    np.testing.assert_allclose(path.impurities[path.alphas > 0], theirs.impurities[real], 1e-7)
    for alpha in path.alphas[1::7] * 1.0001 + 1e-12:
        tree = grow_tree(X, y, sample_weight=weights, ccp_alpha=alpha, **options)
        peer = model(ccp_alpha=alpha, **options).fit(X, y, sample_weight=weights)
        assert tree.n_leaves == peer.get_n_leaves()


@pytest.mark.parametrize("kind", KINDS)
def test_each_step_is_the_cheapest_tree_over_its_range_of_alphas(kind):
    X, y, options = noisy(0, kind)
    whole = grow_tree(X, y, **options)
    path = pruning_path(whole)
    for step, alpha in enumerate(path.alphas):
        cheapest = whole.weight * whole.impurity / len(y) + alpha
        for node in reversed(np.flatnonzero(whole.shape.n_children)):
            cheapest[node] = min(cheapest[node], cheapest[whole.children(node)].sum())
        tree = path.tree(step)
        impurity = (tree.weight * tree.impurity)[tree.shape.n_children == 0].sum() / len(y)
        assert (impurity, tree.n_leaves) == (
            pytest.approx(path.impurities[step]),
            path.n_leaves[step],
        )
        assert impurity + alpha * tree.n_leaves == pytest.approx(cheapest[0])
        assert path.step_at(alpha) == (step if alpha else 0)
    assert path.tree(-1).n_leaves == 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_the_holdout_errors_are_those_of_predicting_with_every_step(seed, kind, monkeypatch):
    monkeypatch.setattr(pruning_errors, "_VISITS_AT_ONCE", 500)
    X, y, options = noisy(seed, kind, rows=400)
    tree, held = grow_tree(X[:200], y[:200], **options), (X[200:], y[200:])
    choice = prune_on_holdout(tree, *held)
    each = np.array([losses(choice.path.tree(step), *held) for step in range(len(choice.path))])
    errors, spread = each.mean(axis=1), each.std(axis=1) / 200**0.5
    assert choice.errors == pytest.approx(errors)
    assert choice.standard_errors == pytest.approx(spread)
    assert choice.step == np.flatnonzero(errors == errors.min())[-1]
    simpler = prune_on_holdout(tree, *held, one_standard_error=True)
    assert simpler.step == np.flatnonzero(errors <= errors.min() + spread[errors.argmin()])[-1]


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_cross_validation_equals_pruning_and_testing_a_tree_for_each_fold(criterion):
    X, y, options = noisy(1, criterion, rows=90)
    told = []
    choice = prune_by_cross_validation(X, y, cv=3, progress=lambda *n: told.append(n), **options)
    alphas = [*np.sqrt(choice.path.alphas[1:] * choice.path.alphas[:-1]), np.inf]
    total = np.zeros(len(alphas))
    for train, test in (stratified_folds if criterion == "gini" else folds)(y, 3):
        tree = grow_tree(X[train], y[train], **options)
        total += [losses(prune(tree, alpha), X[test], y[test]).sum() for alpha in alphas]
    assert choice.errors == pytest.approx(total / 90)
    assert choice.tree.n_leaves < choice.path.whole.n_leaves
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_pruning_keeps_the_four_leaves_of_xor_where_stopping_early_has_one():
    assert grow_tree(*XOR, min_impurity_decrease=0.01).n_leaves == 1
    assert grow_tree(*XOR, ccp_alpha=0.01).n_leaves == 4
    assert prune_reduced_error(grow_tree(*XOR), *XOR).n_leaves == 4
    assert pruning_path(grow_tree(*XOR)).n_leaves.tolist() == [4, 1]


@pytest.mark.parametrize(("won_back", "leaves"), [(20, 3), (10, 1)])
def test_a_split_that_loses_ten_is_kept_if_the_next_wins_twenty(won_back, leaves):
    tree = grow_tree([[0]] * 9 + [[1]] * 4 + [[2]] * 2, [0] * 9 + [1] * 4 + [0] * 2)
    X, y = [[2]] * won_back + [[1]] * (won_back - 10), [0] * won_back + [1] * (won_back - 10)
    stump = tree.collapse(tree.children(0))
    wrong = [losses(each, X, y).sum() for each in (tree.collapse([0]), stump, tree)]
    assert (-np.diff(wrong)).tolist() == [-10, won_back]
    assert prune_reduced_error(tree, X, y).n_leaves == leaves


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
@pytest.mark.parametrize("seed", range(3))
def test_reduced_error_pruning_leaves_only_splits_that_pay(seed, criterion):
    X, y, options = noisy(seed, criterion, rows=400)
    whole, held = grow_tree(X[:200], y[:200], **options), (X[200:], y[200:])
    tree = prune_reduced_error(whole, *held)
    error = losses(tree, *held).mean()
    assert error <= prune_on_holdout(whole, *held).errors.min() + 1e-12
    for node in np.flatnonzero(tree.shape.n_children):
        assert losses(tree.collapse([node]), *held).mean() > error


def test_a_very_deep_tree_and_a_lone_leaf_can_be_pruned():
    X, y = np.arange(1200)[:, None], np.arange(1200) % 2
    deep = grow_tree(X, y)
    assert deep.depth > 1000
    assert prune_on_holdout(deep, X, y).tree.n_leaves == 1200
    assert prune_reduced_error(deep, X, 1 - y).n_leaves < 1200
    leaf = deep.collapse([0])
    assert prune_on_holdout(leaf, X, y).errors.tolist() == [0.5]
    assert prune_reduced_error(leaf, X, y).n_leaves == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree: grow_tree(*XOR, ccp_alpha=-1), "ccp_alpha cannot be -1"),
        (lambda tree: prune(tree, float("nan")), "ccp_alpha cannot be nan"),
        (lambda tree: pruning_path(tree).tree(2), "no step 2"),
        (lambda tree: prune_on_holdout(tree, XOR[0], [0]), "lengths differ"),
        (lambda tree: prune_reduced_error(tree, XOR[0], list("0110")), "labels such as '0'"),
        (lambda tree: prune_by_cross_validation(*XOR), "4 rows cannot make 10 folds"),
        (lambda tree: prune_by_cross_validation(*XOR, ccp_alpha=1), "Leave that option out"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(LeitlabError, match=message):
        call(grow_tree(*XOR))

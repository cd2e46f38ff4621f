import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeClassifier

from leitlab.engine import (
    DataError,
    grow_forest,
    grow_on_leaf,
    grow_tree,
    prune_by_cross_validation,
)
from leitlab.engine.trees.cart import Grower
from leitlab.engine.trees.data import prepare
from leitlab.engine.trees.growth import Limits

KINDS = [None, 2, 5]


def table(seed, n_classes, n_rows=300):
    """Two continuous columns that matter, one with few values, and three of noise."""
    random = np.random.default_rng(seed)
    X = random.random((n_rows, 6)).astype(np.float32).astype(float)
    X[:, 2] = np.floor(X[:, 2] * 4)
    y = 3 * X[:, 0] + 2 * X[:, 1] * X[:, 2] / 3 + random.normal(0, 0.3, n_rows)
    if n_classes:
        y = np.quantile(y, np.arange(1, n_classes) / n_classes).searchsorted(y)
    return X, y


def untidy(seed, n_classes):
    X, y = table(seed, n_classes, 150)
    X[::7, 0] = np.nan
    return {"a": X[:, 0], "b": X[:, 1], "c": [["x", "y", "z", ""][int(v)] for v in X[:, 2]]}, y


def error(model, X, y):
    answers = model.predict(X)
    return np.mean((answers - y) ** 2 if y.dtype.kind == "f" else answers != y)


@pytest.mark.parametrize(
    ("n_classes", "options"),
    [
        *((n_classes, {}) for n_classes in KINDS),
        (None, {"max_features": 2, "min_samples_leaf": 5}),
        (2, {"class_weight": {0: 1, 1: 9}, "max_depth": 4}),
        (5, {"criterion": "entropy", "max_samples": 0.3}),
        (2, {"max_leaf_nodes": 6, "max_features": 1}),
    ],
    ids=str,
)
def test_errors_and_importances_are_scikit_learns(n_classes, options):
    kind, found = RandomForestClassifier if n_classes else RandomForestRegressor, []
    for seed in range(3):
        X, y = table(seed, n_classes, 1800)
        ours = grow_forest(X[:300], y[:300], 60, random_state=seed, **options)
        theirs = kind(60, random_state=seed, oob_score=True, **options).fit(X[:300], y[:300])
        found.append(
            [
                [error(model, X[300:], y[300:]), model.oob_score_, *model.feature_importances_]
                for model in (ours, theirs)
            ]
        )
    ours, theirs = np.mean(found, axis=0)
    assert ours[0] == pytest.approx(theirs[0], rel=0.08)
    assert ours[1:] == pytest.approx(theirs[1:], abs=0.04)


@pytest.mark.parametrize(
    "limits",
    [{}, {"min_samples_leaf": 4}, {"max_leaf_nodes": 7}, {"min_impurity_decrease": 0.01}],
    ids=str,
)
@pytest.mark.parametrize("n_classes", KINDS)
def test_trees_grown_together_are_those_grown_alone_on_their_bags(n_classes, limits):
    X, y = untidy(0, n_classes)
    bags = np.random.default_rng(0).poisson(1, (5, len(y)))
    trees = Grower(prepare(X, y, regression=None), Limits(**limits)).trees(bags)
    for bag, tree in zip(bags, trees, strict=True):
        alone = grow_tree(X, y, sample_weight=bag, **limits)
        assert tree.text() == alone.text()
        assert tree.size.tolist() == alone.size.tolist()


@pytest.mark.parametrize("n_classes", KINDS)
def test_a_drawn_feature_is_cut_at_its_best_until_the_bag_is_fitted(n_classes):
    X, y = untidy(1, n_classes)
    for tree in grow_forest(X, y, 3, max_features=1, random_state=0).trees:
        bag = tree.data.weights > 0
        assert tree.data.weights.sum() == len(y)
        assert tree.predict(X)[bag] == pytest.approx(y[bag])
        for node in filter(tree.children, range(min(tree.n_nodes, 30))):
            assert tree.split(node) in [candidate.split for candidate in tree.candidates(node)]


def test_each_split_draws_its_own_features_evenly():
    random = np.random.default_rng(0)
    X = random.random((200, 4))
    X[::2, 3] = np.nan  # a feature with gaps is tried in two ways, but drawn no more often
    trees = grow_forest(X, X[:, 0] + 0.5, 400, max_features=1, max_depth=2, random_state=0).trees
    asked = np.array([tree.shape.feature[:2] for tree in trees])
    assert np.bincount(asked[:, 0]) / 400 == pytest.approx([0.25] * 4, abs=0.07)
    assert np.mean(asked[:, 0] == asked[:, 1]) == pytest.approx(0.25, abs=0.07)


@pytest.mark.parametrize("max_features", [None, 2])
def test_copies_of_a_column_share_its_importance(max_features):
    x = np.arange(20)
    forest = grow_forest(np.c_[x, x, x], x > 9, 300, max_features=max_features, random_state=0)
    assert forest.feature_importances_ == pytest.approx([1 / 3] * 3, abs=0.08)


def test_past_useless_features_the_next_is_taken_and_not_the_best():
    x = np.arange(40)
    X = np.column_stack([x, x * 7 % 40, np.zeros((40, 30))])
    trees = grow_forest(X, x > 19, 400, max_features=1, max_depth=1, random_state=0).trees
    assert {tree.n_leaves for tree in trees} == {2}
    assert np.mean([tree.split(0).feature for tree in trees]) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("n_classes", KINDS)
def test_a_row_is_tested_on_just_the_trees_that_never_saw_it(n_classes):
    X, y = table(0, n_classes)
    forest = grow_forest(X, y, 4, random_state=0)
    unseen = np.array([tree.data.weights == 0 for tree in forest.trees])
    tested = unseen.any(axis=0)
    each = [t.predict_proba(X) if n_classes else t.predict(X)[:, None] for t in forest.trees]
    wanted = (each * unseen[..., None]).sum(axis=0)[tested] / unseen.sum(axis=0)[tested, None]
    found = forest.oob_decision_function_ if n_classes else forest.oob_prediction_[:, None]
    assert found[tested] == pytest.approx(wanted)
    assert np.isnan(found[~tested]).all()
    score = (
        np.mean(wanted.argmax(axis=1) == y[tested]) if n_classes else r2_score(y[tested], wanted)
    )
    assert forest.oob_score_ == pytest.approx(score)
    assert forest.oob_errors == pytest.approx([forest.first(k).oob_error for k in (1, 2, 3, 4)])


def test_stages_are_the_forests_of_the_first_trees():
    X, y = untidy(0, 2)
    forest = grow_forest(X, np.array(["no", "yes"])[y], 5, random_state=0)
    stages = zip(forest.staged_predict(X), forest.staged_predict_proba(X), strict=True)
    for count, (answers, shares) in enumerate(stages, 1):
        each = [tree.predict_proba(X) for tree in forest.trees[:count]]
        assert shares == pytest.approx(np.mean(each, axis=0))
        assert answers.tolist() == forest.first(count).predict(X).tolist()
    assert (count, set(answers)) == (5, {"no", "yes"})


def test_the_seed_decides_the_forest_and_progress_ends_at_the_last_tree():
    (X, y), told = table(0, None, 9000), []
    first, again, other = (
        grow_forest(X, y, 30, max_depth=1, random_state=seed, progress=lambda *at: told.append(at))
        .predict(X[:50])
        .tolist()
        for seed in (0, 0, 1)
    )
    assert first == again != other
    assert told[0] < told[-1] == (30, 30)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("class_weight", ["balanced", {0: 0.37, 2: 5.1}, {1: 0}], ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_class_weights_give_scikit_learns_tree(seed, class_weight, criterion):
    X, y = table(seed, 5, 600)
    y, weights = np.minimum(y, 2)[::-1], np.random.default_rng(seed).uniform(1, 2, 600)
    options = {"class_weight": class_weight, "criterion": criterion, "min_samples_leaf": 25}
    theirs = DecisionTreeClassifier(**options).fit(X, y, weights)
    tree = grow_tree(X, y, sample_weight=weights, **options)
    assert tree.n_leaves == theirs.get_n_leaves()
    assert tree.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


def test_class_weights_act_once_in_cross_validation_and_by_name_in_a_graft():
    X, y = table(0, 2)
    labels, ways = np.array(["no", "yes"])[y], {"class_weight": {"yes": 5}}
    chosen = prune_by_cross_validation(X, labels, cv=3, **ways)
    same = prune_by_cross_validation(X, labels, cv=3, sample_weight=1 + 4 * y)
    assert chosen.errors == pytest.approx(same.errors)
    grafted = grow_on_leaf(grow_tree(X, labels, max_depth=0), 0, max_depth=1, **ways)
    assert grafted.split(0) == grow_tree(X, labels, **ways).split(0) != grow_tree(X, y).split(0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_estimators": 0}, "n_estimators cannot be 0"),
        ({"n_estimators": 2.5}, "n_estimators cannot be 2.5"),
        ({"max_features": "half"}, "max_features cannot be 'half'"),
        ({"max_samples": 1.5}, "max_samples cannot be 1.5"),
        ({"max_dept": 2}, "no option 'max_dept'.*max_depth"),
        ({"n_estimator": 2}, "no option 'n_estimator'.*n_estimators"),
        ({"criterion": "gain_ratio"}, "no criterion"),
        ({"bootstrap": "no"}, "True or False"),
        ({"bootstrap": False, "oob_score": True}, "bootstrap=True"),
        ({"class_weight": "even"}, "'balanced'"),
        ({"class_weight": {"cta": 2}}, "not a class of y.*cat"),
        ({"class_weight": {"cat": -1}}, "from 0 up"),
        ({"class_weight": {"cat": 0, "dog": 0}}, "0 for every class"),
        ({"class_weight": {"cat": 0}, "sample_weight": [1, 0]}, "Every row"),
        ({"class_weight": "balanced", "y": [0.5, 1]}, "needs classes"),
        ({"y": [1]}, "lengths differ"),
    ],
    ids=str,
)
def test_bad_input_is_named(options, message):
    with pytest.raises(DataError, match=message):
        grow_forest(**{"X": [[1], [2]], "y": ["cat", "dog"], **options})


def test_a_forest_says_what_it_cannot_answer():
    forest = grow_forest([1, 2, 3], [0.5, 1, 2], 2, bootstrap=False)
    assert forest.predict([1, 3]).tolist() == [0.5, 2]
    for ask, message in [
        (lambda: forest.oob_error, "No row is out of bag"),
        (lambda: forest.predict_proba([1]), "no classes"),
        (lambda: forest.first(3), "from 1 to 2"),
        (lambda: forest.predict([[1, 2]]), "2 columns"),
    ]:
        with pytest.raises(DataError, match=message):
            ask()


def test_weights_that_count_billions_do_not_need_billions_of_draws():
    weights = [1e10, 3e10]
    forest = grow_forest([1, 2], [0, 1], 1, sample_weight=weights, max_samples=0.5)
    assert forest.trees[0].data.weights == pytest.approx([0.5e10, 1.5e10], rel=1e-3)


def test_nodes_that_share_a_shuffle_of_many_features_still_draw_their_own():
    X = np.arange(8.0)[:, None].repeat(5000, axis=1)
    trees = grow_forest(X, X[:, 0] > 3, 200, bootstrap=False, random_state=0).trees
    asked = [tree.split(0).feature for tree in trees]
    assert len(set(asked)) > 185
    assert np.mean(asked) == pytest.approx(2500, abs=350)


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("max_features", [None, 4])
def test_among_many_classes_each_cut_is_the_best_of_its_feature(criterion, max_features):
    X, y = table(0, 40, 1000)
    forest = grow_forest(X, y, 8, criterion=criterion, max_features=max_features, random_state=0)
    tree = forest.trees[-1]
    for node in filter(tree.children, range(0, tree.n_nodes, 15)):
        (ids, weights), feature = tree.rows(node), tree.split(node).feature
        stump = DecisionTreeClassifier(criterion=criterion, max_depth=1)
        theirs = stump.fit(X[ids, feature, None], y[ids], weights).tree_
        children = tree.children(node)
        assert tree.weight[children] @ tree.impurity[children] == pytest.approx(
            theirs.weighted_n_node_samples[1:] @ theirs.impurity[1:]
        )

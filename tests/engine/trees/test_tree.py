import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from leitlab.engine.arrays import OptionError
from leitlab.engine.trees import grow_tree
from leitlab.engine.trees.data import prepare
from leitlab.engine.trees.growth import Limits, grow_nodes
from leitlab.engine.trees.splits import Split
from leitlab.engine.trees.tree import Node, build_tree, linked_nodes
from leitlab.errors import LeitlabError

PETS = {
    "coat": ["fur", "fur", "scales", "scales", "feathers", ""],
    "kilos": [4, 30, 1, 2, None, 1],
}
KINDS = ["cat", "dog", "fish", "fish", "bird", "bird"]


def test_every_form_of_a_table_gives_the_same_tree():
    rows = list(zip(*PETS.values(), strict=True))
    records = [dict(zip(PETS, row, strict=True)) for row in rows]
    expected = grow_tree(PETS, KINDS).text()
    assert "kilos ≤ 17: cat (1)" in expected
    for X in (PETS, rows, records, np.array(rows, dtype=object)):
        tree = grow_tree(X, KINDS, feature_names=list(PETS))
        assert tree.text() == expected
        assert tree.predict(X).tolist() == KINDS


def test_a_data_frame_may_have_pandas_own_gaps_and_come_back_in_any_order():
    frame = pd.DataFrame(PETS).replace("", None).convert_dtypes()
    tree = grow_tree(frame, KINDS)
    assert tree.text() == grow_tree(PETS, KINDS).text()
    assert tree.predict(frame[["kilos", "coat"]]).tolist() == KINDS
    assert tree.path(frame.iloc[0])[-1].condition == "kilos ≤ 17"


def test_a_new_category_goes_where_a_gap_goes():
    tree = grow_tree(PETS, KINDS)
    assert tree.predict([["slime", 3], [None, 3]]).tolist() == ["bird", "bird"]


def test_numbers_can_be_declared_categories():
    tree = grow_tree([[1], [2], [3]], [True, False, True], categorical=[0])
    assert tree.text() == "x0 = 2: False (1)\nx0 in {1, 3}: True (2)"


def test_a_gap_that_goes_down_every_branch_blends_the_leaves():
    data = prepare([[1], [2], [2], [3], [None]], [*"abbca"])
    root = Node(Split(0, (1.5, 2.5)), [Node(), Node(), Node()])
    tree = build_tree(root, data, "gini", lambda rows, features: [])
    assert tree.weight.tolist() == [5, 1.25, 2.5, 1.25]
    assert tree.predict_proba([[None], [2.5]]) == pytest.approx(
        np.array([[0.4, 0.4, 0.2], [0.2, 0.8, 0]])
    )
    assert tree.path([2.5]) == [(0, 2, "1.5 < x0 ≤ 2.5")]
    assert tree.path([None]) == [(0, 2, "x0 is missing")]


def test_collapsing_nodes_equals_rebuilding_without_their_children():
    tree = grow_tree(PETS, KINDS)
    for node in tree.walk():
        nodes = linked_nodes(tree)
        nodes[node].split, nodes[node].children = None, []
        rebuilt = build_tree(nodes[0], tree.data, tree.criterion, tree.score_splits)
        assert tree.collapse([node]).text() == rebuilt.text()
        assert (tree.collapse([node]).predict_proba(PETS) == rebuilt.predict_proba(PETS)).all()
        assert bool(tree.candidates(node)) == (tree.size[node] > 1)


@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 2},
        {"max_leaf_nodes": 9},
        {"min_samples_split": 0.2, "max_leaf_nodes": 99},
        {"min_impurity_decrease": 0.002},
    ],
    ids=str,
)
def test_the_shared_grower_keeps_to_limits_as_scikit_learn_does(limits):
    random = np.random.default_rng(0)
    X, y = random.integers(1000, size=(80, 3)), random.random(80)
    cart = grow_tree(X, y)
    tree = grow_nodes(
        cart.data,
        Limits(**limits),
        cart.criterion,
        cart.score_splits,
        lambda candidates: min(candidates, key=lambda candidate: candidate.score),
    )
    assert tree.predict(X) == pytest.approx(DecisionTreeRegressor(**limits).fit(X, y).predict(X))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"algorithm": "c4.5"}, "Did you mean 'c45'"),
        ({"criterion": "giny"}, "Did you mean 'gini'"),
        ({"maxdepth": 2}, "Did you mean 'max_depth'"),
        ({"max_depth": 1.5}, "max_depth cannot be 1.5"),
        ({"min_samples_leaf": 5.0}, "fraction"),
        ({"min_samples_split": 1}, "from 2 up"),
        ({"max_features": "half"}, "'sqrt'"),
        ({"min_impurity_decrease": np.nan}, "from 0 up"),
        ({"X": []}, "X is empty"),
        ({"X": [[1, 2], [3]]}, "not a table"),
        ({"X": [[1, 2], [3]]}, "equal length"),
        ({"X": {"a": [1, 2], "b": [1]}}, "differ in length"),
        ({"X": {"age": [1, "n/a"]}}, "'age' has the text 'n/a' among numbers"),
        ({"X": [[1], [np.inf]]}, "infinite in row 1"),
        ({"y": [0, 1, 1]}, "lengths differ"),
        ({"y": [0, np.nan]}, "NaN"),
        ({"y": [0.5, 1e200]}, "larger units"),
        ({"y": [0.5, 1], "criterion": "gini"}, "squared_error"),
        ({"y": ["a", "b"], "criterion": "squared_error"}, "must hold numbers"),
        ({"sample_weight": [1, -1]}, "0 or more"),
        ({"categorical": ["colour"]}, "no column 'colour'"),
        ({"feature_names": ["a", "b"]}, "1 columns"),
    ],
    ids=str,
)
def test_a_wrong_call_names_its_cause(change, message):
    with pytest.raises(LeitlabError, match=message):
        grow_tree(**{"X": [[1], [2]], "y": [0, 1]} | change)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([["fur"]], "grown on 2"),
        ({"a": ["fur"], "b": [1]}, "no column 'coat'"),
        ([["fur", "heavy"]], "'kilos' must hold numbers"),
    ],
)
def test_rows_that_do_not_fit_the_tree_are_refused(X, message):
    with pytest.raises(LeitlabError, match=message):
        grow_tree(PETS, KINDS).predict(X)


@pytest.mark.parametrize("column", [list, np.array, pd.Series])
def test_one_feature_may_come_as_a_flat_column(column):
    tree = grow_tree(column([0, 5e-8]), [0, 1])
    assert tree.n_leaves == 2
    assert tree.predict(column([5e-8, 0, 1])).tolist() == [1, 0, 1]


def test_a_flat_row_is_not_taken_for_a_case_of_several_features():
    with pytest.raises(LeitlabError, match=r"1 column, .* a single case as a table of one row"):
        grow_tree([[0, 1], [1, 0]], [0, 1]).predict([0, 1])


@pytest.mark.parametrize("algorithm", ["cart", "id3", "c45", "chaid"])
@pytest.mark.parametrize("table", [list, np.array, lambda rows: pd.DataFrame(rows, columns=["x0"])])
def test_booleans_are_said_as_false_and_true(algorithm, table):
    tree = grow_tree(table([[True], [False]] * 40), ["in", "out"] * 40, algorithm)
    assert tree.text() == "x0 = False: out (40)\nx0 = True: in (40)"


@pytest.mark.parametrize("zone", [None, "UTC"])
def test_dates_are_not_silently_taken_for_categories(zone):
    X = pd.DataFrame({"joined": pd.date_range("2024-01-01", periods=2, tz=zone)})
    with pytest.raises(LeitlabError, match="'joined' holds dates"):
        grow_tree(X, [0, 1])


def test_a_long_group_of_categories_can_be_cut_short():
    tree = grow_tree(list("abcdefghijkl"), [0] * 6 + [1] * 6)
    assert tree.condition(1) == "x0 in {a, b, c, d, e, f}"
    assert tree.condition(1, most=2) == "x0 in {a, b, 4 more}"


def test_log_loss_is_entropy():
    X, y = np.random.default_rng(0).integers(4, size=(2, 60))
    tree = grow_tree(X, y, criterion="log_loss")
    assert tree.impurity.tolist() == grow_tree(X, y, criterion="entropy").impurity.tolist()


@pytest.mark.parametrize("y", [[0, 0, 1, 1], [0.5, 0.5, 1.5, 1.5]])
def test_changing_the_arrays_afterwards_does_not_change_the_tree(y):
    X, y, weights = np.arange(4.0)[:, None], np.array(y), np.ones(4)
    tree = grow_tree(X, y, sample_weight=weights)
    X[:], y[:], weights[:] = 0, 0, 0
    (candidate,) = tree.candidates(0)
    assert candidate.table.tolist() == tree.table[1:].tolist()


@pytest.mark.parametrize("algorithm", ["c45", "chaid"])
def test_weights_that_add_up_to_one_are_shares_of_the_rows(algorithm):
    X = np.arange(64)
    tree = grow_tree(X, X < 32, algorithm, sample_weight=np.full(64, 1 / 64))
    assert tree.n_leaves > 1
    assert tree.text() == grow_tree(X, X < 32, algorithm).text()


@pytest.mark.parametrize(
    ("algorithm", "option"),
    [("cart", "max_depth"), ("cart", "ccp_alpha"), ("c45", "confidence"), ("chaid", "alpha_split")],
)
def test_an_option_out_of_range_is_named_in_the_errors_fields(algorithm, option):
    with pytest.raises(OptionError) as raised:
        grow_tree([[0], [1]], ["a", "b"], algorithm, **{option: -1})
    error = raised.value
    assert (error.option, error.value) == (option, -1)
    assert str(error) == f"{option} cannot be -1. Give {error.wanted}."


@pytest.mark.parametrize("depth", [0, 1, 3])
def test_a_small_tree_answers_as_the_path_of_each_row_does(depth):
    random = np.random.default_rng(0)
    X = np.where(random.random((200, 3)) < 0.2, np.nan, random.random((200, 3)))
    tree = grow_tree(X, np.nansum(X, axis=1) + 2 * np.isnan(X[:, 0]), max_depth=depth)
    leaves = [([0] + [step.child for step in tree.path(row)])[-1] for row in X]
    assert tree.predict(X).tolist() == tree.prediction[leaves].tolist()

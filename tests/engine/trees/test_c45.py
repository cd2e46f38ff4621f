"""The figures are the output of J48 in Weka 3.6.14, with -C 0.25 -M 2 unless said otherwise."""

import inspect
import sys

import numpy as np
import pytest
from scipy.stats import binom, entropy

from leitlab.engine.trees import grow_tree
from leitlab.engine.trees.c45.pessimistic_pruning import pessimistic_errors
from leitlab.errors import LeitlabError
from tests.engine.trees.c45_tables import bundled, fingerprint, mixed_table

J48_BUNDLED = {
    "toys": (2, 14.0),
    "titanic": (10, 1521.2098),
    "weather_nominal": (5, 14.0),
    "cricket_gender": (2, 17.7),
    "cricket_class": (2, 15.2679),
    "penguins": (9, 335.9683),
    "wine": (5, 174.0779),
    "breast_cancer": (13, 559.612),
    "hypothyroid": (7, 3128.2519),
}
# A line for each seed of `mixed_table`: the defaults, -U, -S, and -C 0.1 -M 5.
J48_MIXED = [
    [(33, 164.4383), (42, 176.619), (33, 164.4383), (4, 116.4275)],
    [(1, 44.7403), (12, 53.1079), (1, 44.7403), (1, 44.7403)],
    [(32, 151.3389), (44, 165.4722), (32, 151.3389), (7, 112.7344)],
    [(12, 98.4848), (46, 118.5296), (11, 97.1016), (9, 93.7185)],
    [(31, 108.1112), (42, 117.2176), (29, 104.884), (17, 80.8469)],
    [(13, 123.0102), (41, 137.0889), (12, 121.6796), (11, 120.7316)],
    [(1, 171.639), (27, 206.7679), (1, 171.639), (1, 171.639)],
    [(5, 127.9288), (47, 145.2549), (5, 127.9288), (2, 125.2373)],
    [(17, 95.0119), (47, 121.2322), (17, 95.0119), (5, 68.4326)],
    [(4, 87.0105), (39, 110.2803), (4, 87.0105), (4, 87.0105)],
]
OPTIONS = [{}, {"prune": False}, {"raising": False}, {"confidence": 0.1, "min_cases": 5}]


def test_weather_is_cut_at_an_observed_value_as_by_j48():
    lines = grow_tree(*bundled("weather"), "c45").text().lower().splitlines()
    assert lines == [
        "outlook = overcast: yes (4)",
        "outlook = rainy",
        "|   windy = false: yes (3)",
        "|   windy = true: no (2)",
        "outlook = sunny",
        "|   humidity ≤ 75: yes (2)",
        "|   humidity > 75: no (3)",
    ]


def test_iris_gives_the_five_leaves_of_j48():
    assert grow_tree(*bundled("iris"), "c45").text().splitlines() == [
        "petal_width ≤ 0.6: setosa (50)",
        "petal_width > 0.6",
        "|   petal_width ≤ 1.7",
        "|   |   petal_length ≤ 4.9: versicolor (48/1)",
        "|   |   petal_length > 4.9",
        "|   |   |   petal_width ≤ 1.5: virginica (3)",
        "|   |   |   petal_width > 1.5: versicolor (3/1)",
        "|   petal_width > 1.7: virginica (46/1)",
    ]


def test_the_penalty_settles_the_tie_at_the_iris_root():
    length, width = (c.working for c in grow_tree(*bundled("iris"), "c45").candidates(0)[2:])
    assert length["known_gain"] == pytest.approx(width["known_gain"])
    assert width["penalty"] < length["penalty"]


@pytest.mark.parametrize("name", J48_BUNDLED)
def test_bundled_data_gives_the_leaves_and_probabilities_of_j48(name):
    X, y = bundled(name)
    assert fingerprint(grow_tree(X, y, "c45"), X) == pytest.approx(J48_BUNDLED[name], abs=2e-4)


@pytest.mark.parametrize("seed", range(len(J48_MIXED)))
def test_tables_with_ties_and_gaps_agree_with_j48_under_each_option(seed):
    X, y = mixed_table(seed)
    for options, expected in zip(OPTIONS, J48_MIXED[seed], strict=True):
        tree = grow_tree(X, y, "c45", **options)
        assert fingerprint(tree, X) == pytest.approx(expected, abs=2e-4), options


def test_candidates_have_the_gain_ratios_of_quinlans_weather():
    scores = [c.score for c in grow_tree(*bundled("weather_nominal"), "c45").candidates(0)]
    assert scores == pytest.approx([0.1564275624, 0.0187726462, 0.1518355014, 0.0488486155])


def test_a_gap_goes_down_every_branch_in_training_and_in_prediction():
    tree = grow_tree({"x": [*"aaaaaa", *"bb", None]}, [0] * 6 + [1] * 3, "c45")
    assert tree.table[1:].tolist() == [[6, 0.75], [0, 2.25]]
    working = tree.candidates(0)[0].working
    assert working["gain"] == pytest.approx(8 / 9 * entropy([6, 2], base=2))
    assert working["split_information"] == pytest.approx(entropy([6, 2, 1], base=2))
    assert np.allclose(tree.predict_proba({"x": [None, "new"]}), [6 / 9, 3 / 9])


def test_a_split_that_fixes_no_error_is_collapsed():
    X, y = {"x": [*"aaaabbbb"]}, [0, 0, 0, 0, 0, 0, 0, 1]
    assert grow_tree(X, y, "c45", prune=False).n_leaves == 1
    assert grow_tree(X, y, "c45", prune=False, collapse=False).n_leaves == 2


@pytest.mark.parametrize(("cases", "wrong"), [(6, 0), (16, 1), (100, 10), (1000, 300)])
def test_the_pessimistic_rate_makes_so_few_errors_a_one_in_four_chance(cases, wrong):
    rate = pessimistic_errors(cases, wrong) / cases
    assert binom.cdf(wrong, cases, rate) == pytest.approx(0.25, abs=0.02)


@pytest.mark.parametrize("seed", range(4))
def test_the_shared_limits_hold_after_pruning(seed):
    X, y = mixed_table(seed)
    assert grow_tree(X, y, "c45", max_depth=2).depth <= 2
    assert grow_tree(X, y, "c45", max_leaf_nodes=4).n_leaves <= 4
    sizes = grow_tree(X, y, "c45", min_samples_leaf=9).size
    assert sizes[sizes > 0].min() >= 9


def test_a_weight_of_two_is_a_row_given_twice():
    X, y = mixed_table(1)
    weights = 1 + np.arange(len(y)) % 2
    repeated = grow_tree({k: v.repeat(weights) for k, v in X.items()}, y.repeat(weights), "c45")
    assert grow_tree(X, y, "c45", sample_weight=weights).text() == repeated.text()


def test_tiny_differences_are_cut_and_the_threshold_itself_goes_left():
    tree = grow_tree([[0], [0], [5e-8], [5e-8]], [0, 0, 1, 1], "c45")
    assert tree.predict([[0], [5e-8]]).tolist() == [0, 1]


def test_names_and_empty_columns_are_passed_over():
    X = {"name": [f"n{row}" for row in range(200)], "empty": [np.nan] * 200, "x": range(200)}
    tree = grow_tree(X, np.arange(200) > 99, "c45")
    assert tree.text() == "x ≤ 99: False (100)\nx > 99: True (100)"


def test_very_many_categories_make_no_empty_leaves():
    codes = np.arange(1000) % 100
    weights = (codes < 90) * 1.0
    tree = grow_tree({"x": codes.astype(str)}, codes % 2, "c45", sample_weight=weights)
    assert tree.n_leaves == 90


def test_a_tree_deeper_than_the_recursion_limit_is_grown_and_pruned():
    x, limit = np.arange(140), sys.getrecursionlimit()
    grow_tree([[0]], [0], "c45")  # the imports need a deep stack
    sys.setrecursionlimit(len(inspect.stack(0)) + 60)
    try:
        tree = grow_tree(x[:, None], x % 2, "c45", sample_weight=np.full(140, 50))
    finally:
        sys.setrecursionlimit(limit)
    assert tree.depth == 139


@pytest.mark.parametrize(
    "options",
    [{"confidence": 0}, {"confidence": 25}, {"confidence": "low"}, {"min_cases": np.nan}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(LeitlabError, match=next(iter(options))):
        grow_tree(*bundled("weather"), "c45", **options)

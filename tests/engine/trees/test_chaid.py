import math
import warnings
from itertools import product

import numpy as np
import pytest
from scipy import stats

from leitlab.engine.trees import grow_tree
from leitlab.engine.trees.chaid import bonferroni
from leitlab.engine.trees.chaid.merging import merge_categories
from leitlab.engine.trees.chaid.significance import bin_edges
from leitlab.errors import LeitlabError

with warnings.catch_warnings(action="ignore"):  # about its optional drawing libraries
    import CHAID

# Died and survived. The passengers of titanic3, and the Board of Trade's counts (Dawson, 1995).
PASSENGERS = {
    ("female", None): (0, 2),
    ("female", "C"): (11, 102),
    ("female", "Q"): (23, 37),
    ("female", "S"): (93, 198),
    ("male", "C"): (109, 48),
    ("male", "Q"): (56, 7),
    ("male", "S"): (517, 106),
}
ABOARD = {
    ("1st", "Male", "Child"): (0, 5),
    ("2nd", "Male", "Child"): (0, 11),
    ("3rd", "Male", "Child"): (35, 13),
    ("1st", "Female", "Child"): (0, 1),
    ("2nd", "Female", "Child"): (0, 13),
    ("3rd", "Female", "Child"): (17, 14),
    ("1st", "Male", "Adult"): (118, 57),
    ("2nd", "Male", "Adult"): (154, 14),
    ("3rd", "Male", "Adult"): (387, 75),
    ("Crew", "Male", "Adult"): (670, 192),
    ("1st", "Female", "Adult"): (4, 140),
    ("2nd", "Female", "Adult"): (13, 80),
    ("3rd", "Female", "Adult"): (89, 76),
    ("Crew", "Female", "Adult"): (3, 20),
}


def chaid(counts, **options):
    """The tree for a mapping from a row, or a single value, to its class counts."""
    cases = [(row, k) for row, ns in counts.items() for k, n in enumerate(ns) for _ in range(n)]
    X = [list(row) if isinstance(row, tuple) else [row] for row, _ in cases]
    return grow_tree(X, [label for _, label in cases], "chaid", **options)


def branches(tree):
    return [(tree.condition(node), *tree.table[node]) for node in tree.walk()][1:]


def assert_tests(tree, expected):
    splits = [node for node in tree.walk() if tree.split(node)]
    for node, wanted in zip(splits, expected, strict=True):
        (taken,) = (each for each in tree.candidates(node) if each.split == tree.split(node))
        found = [taken.working[name] for name in ("chi_square", "dof", "p", "multiplier")]
        assert found == pytest.approx(wanted, rel=1e-9, abs=0)
        assert taken.working["adjusted_p"] == pytest.approx(wanted[2] * wanted[3], abs=0, rel=1e-9)
        assert taken.table.tolist() == tree.table[tree.children(node)].tolist()


@pytest.mark.parametrize("bonferroni", [True, False])
def test_the_titanic_passengers_give_the_published_tree(bonferroni):
    names = ["sex", "port"]
    tree = chaid(PASSENGERS, feature_names=names, min_samples_leaf=30, bonferroni=bonferroni)
    assert branches(tree) == [
        ("sex = female", 127, 339),
        ("port = C or missing", 11, 104),
        ("port in {Q, S}", 116, 235),
        ("sex = male", 682, 161),
        ("port = C", 109, 48),
        ("port in {Q, S} or missing", 573, 113),
    ]
    expected = [
        (365.8869478111205, 1, 1.47145310169224e-81, 1),
        (24.093649447352817, 1, 9.176241915992781e-07, 7 if bonferroni else 1),
        (16.44135254044067, 1, 5.0178552450008354e-05, 3 if bonferroni else 1),
    ]
    assert_tests(tree, expected)


def test_everyone_aboard_the_titanic_gives_the_known_tree():
    limits = {"max_depth": 3, "min_samples_split": 31, "min_samples_leaf": 30}
    tree = chaid(ABOARD, feature_names=["Class", "Sex", "Age"], bonferroni=False, **limits)
    assert branches(tree) == [
        ("Sex = Female", 126, 344),
        ("Class = 1st", 4, 141),
        ("Class in {2nd, Crew}", 16, 113),
        ("Class = 3rd", 106, 90),
        ("Sex = Male", 1364, 367),
        ("Class = 1st", 118, 62),
        ("Class in {2nd, 3rd}", 576, 113),
        ("Age = Adult", 541, 89),
        ("Age = Child", 35, 24),
        ("Class = Crew", 670, 192),
    ]
    expected = [
        (456.8741562604398, 1, 2.3021511783550628e-101, 1),
        (130.68616137082736, 2, 4.1865918894557156e-29, 1),
        (28.99426684578749, 2, 5.057954881914613e-07, 1),
        (27.737801241965016, 1, 1.3892143794515504e-07, 1),
    ]
    assert_tests(tree, expected)


def test_the_adjustment_makes_age_beat_class_among_the_men_aboard():
    tree = chaid(ABOARD, min_samples_leaf=30)
    women, men = tree.children(0)
    assert [tree.candidates(node)[0].working["multiplier"] for node in (women, men)] == [6, 6]
    assert [tree.split(node).feature for node in (women, men)] == [0, 2]


def test_a_group_that_is_too_small_joins_the_one_most_like_it():
    counts = {"a": (10, 0), "b": (50, 50), "c": (5, 95)}
    assert chaid(counts).n_leaves == 3
    merged = chaid(counts, min_samples_leaf=30)
    assert branches(merged) == [("x0 in {a, b}", 60, 50), ("x0 = c", 5, 95)]


def test_the_least_size_of_a_leaf_counts_rows_and_not_weight():
    X, y = [["a"]] * 2 + [["b"]] * 20 + [["c"]] * 20, [0] * 2 + [0, 1] * 10 + [1] * 20
    tree = grow_tree(X, y, "chaid", sample_weight=[20] * 2 + [1] * 40, min_samples_leaf=5)
    assert branches(tree) == [("x0 in {a, b}", 50, 10), ("x0 = c", 0, 20)]


def test_only_neighbouring_numbers_merge_but_any_categories_do():
    counts = {1: (40, 10), 2: (41, 9), 3: (5, 45), 4: (40, 10)}
    tree = chaid(counts)
    assert branches(tree) == [("x0 ≤ 2", 81, 19), ("2 < x0 ≤ 3", 5, 45), ("x0 > 3", 40, 10)]
    assert tree.candidates(0)[0].working["multiplier"] == 3
    assert tree.predict([[-9], [2], [2.5], [99], [None]]).tolist() == [0, 0, 1, 0, 0]
    assert branches(chaid(counts, categorical=[0]))[0] == ("x0 in {1, 2, 4}", 121, 29)


@pytest.mark.parametrize(
    ("gaps", "conditions"),
    [
        ((48, 3), ["x0 ≤ 1 or missing", "x0 > 1"]),
        ((25, 25), ["x0 ≤ 1", "x0 > 1", "x0 is missing"]),
    ],
)
def test_gaps_float_to_the_bin_most_like_them_or_stand_alone(gaps, conditions):
    tree = chaid({1: (47, 3), 2: (3, 47), 3: (4, 46), None: gaps})
    assert [branch[0] for branch in branches(tree)] == conditions
    assert tree.candidates(0)[0].working["multiplier"] == 5


@pytest.mark.parametrize("known", [5, "a"])
def test_a_split_can_be_on_the_gaps_alone(known):
    tree = chaid({known: (20, 0), None: (0, 20)})
    assert tree.predict([[known], [None]]).tolist() == [0, 1]


def test_the_adjustment_stops_a_split_that_only_the_search_made_significant():
    counts = {"a": (30, 20), "b": (29, 21), "c": (21, 29), "d": (20, 30)}
    assert chaid(counts).n_leaves == 1
    assert chaid(counts, bonferroni=False).n_leaves == 2
    assert chaid(counts, alpha_split=0.1).n_leaves == 2


def test_a_column_of_names_loses_to_a_real_predictor():
    random = np.random.default_rng(0)
    y = random.integers(2, size=5000)
    X = {"name": [f"n{i}" for i in range(5000)], "real": y ^ (random.random(5000) < 0.2)}
    tree = grow_tree(X, y, "chaid", max_depth=1)
    assert tree.split(0).feature == 1
    assert tree.candidates(0)[0].working["log_multiplier"] == pytest.approx(4999 * math.log(2))


def test_predictors_whose_p_rounds_to_zero_are_still_told_apart():
    tree = chaid({(0, 0): (3000, 0), (1, 0): (100, 0), (1, 1): (0, 3000)})
    assert [each.working["p"] for each in tree.candidates(0)] == [0, 0]
    assert tree.split(0).feature == 1


@pytest.mark.parametrize("size", range(2, 6))
def test_the_multipliers_count_the_possible_groupings(size):
    for groups in range(2, size + 1):
        ways = [w for w in product(range(groups), repeat=size) if len(set(w)) == groups]
        nominal = [way for way in ways if list(dict.fromkeys(way)) == list(range(groups))]
        ordered = [way for way in nominal if list(way) == sorted(way)]
        floating = [way for way in nominal if list(way[:-1]) == sorted(way[:-1])]
        assert bonferroni.nominal_groupings(size, groups) == len(nominal)
        assert bonferroni.ordered_groupings(size, groups) == len(ordered)
        assert bonferroni.floating_groupings(size, groups) == len(floating)


def test_bins_are_even_and_a_common_value_does_not_swallow_the_rest():
    assert bin_edges(np.arange(100.0), 4).tolist() == [24, 49, 74]
    assert bin_edges(np.append(np.arange(20.0), np.full(980, 50)), 10).tolist() == [19]
    assert bin_edges(np.array([]), 10).tolist() == []


def plainly_merged(table, alpha):
    """Merging as the textbook has it: every pair tested afresh at every step."""
    groups = [[category] for category in range(len(table))]
    while len(groups) > 2:
        counts = np.array([table[group].sum(axis=0) for group in groups])
        one, other = np.triu_indices(len(groups), 1)
        pairs = np.stack([counts[one], counts[other]], axis=1)
        expected = pairs.sum(1, keepdims=True) * pairs.sum(2, keepdims=True)
        expected = expected / pairs.sum((1, 2), keepdims=True)
        statistic = ((pairs - expected) ** 2 / expected.clip(1e-300)).sum((1, 2))
        p = stats.chi2.sf(statistic, (pairs.any(axis=1).sum(axis=1) - 1).clip(1))
        if p.max() < alpha:
            break
        groups[one[p.argmax()]] += groups.pop(other[p.argmax()])
    return sorted(map(sorted, groups))


@pytest.mark.parametrize("seed", range(6))
def test_many_categories_with_absent_classes_merge_as_in_the_textbook(seed):
    random = np.random.default_rng(seed)
    table = random.random((110, 4)) * 30 * (random.random((110, 4)) < 0.7)
    table[:, 0] += 1
    table[100:] = 2 * table[:10]
    (group,), *_ = merge_categories(table[None], np.ones((1, 110)), np.array([False]), 0.05, 1)
    found = [np.flatnonzero(group == name).tolist() for name in np.unique(group)]
    assert found == plainly_merged(table, 0.05)


@pytest.mark.parametrize("seed", range(30))
def test_without_the_adjustment_the_tree_is_that_of_the_chaid_package(seed):
    random = np.random.default_rng(seed)
    rows, classes, kind = 4000, 2 + seed % 3, ["nominal", "ordinal"][seed % 2]
    X = random.integers(random.integers(2, 8, size=3), size=(rows, 3)).astype(float)
    pull = sum(random.normal(size=(8, classes))[column.astype(int)] for column in X.T) * 0.4
    y = (pull + random.gumbel(size=pull.shape) - np.arange(classes) * (seed % 5) / 4).argmax(axis=1)
    X[random.random(X.shape) < 0.1 * (seed % 4 > 1)] = np.nan
    peer = CHAID.Tree.from_numpy(
        X, y, max_depth=2, min_parent_node_size=1, min_child_node_size=0, variable_types=[kind] * 3
    )
    nominal = range(3) if kind == "nominal" else ()
    tree = grow_tree(X, y, "chaid", max_depth=2, bonferroni=False, categorical=nominal)
    ours = sorted(sorted(tree.rows(node).ids.tolist()) for node in tree.walk())
    assert ours == sorted(node.indices.tolist() for node in peer)
    assert tree.n_leaves > 2


def test_weighing_a_level_at_once_gives_the_tree_of_weighing_each_node_alone():
    random = np.random.default_rng(0)
    X = np.column_stack([random.integers(n, size=6000) for n in (3, 40, 500, 3000)]).astype(float)
    y = (X[:, 0] + X[:, 1] % 3 + X[:, 2] / 200 + random.normal(size=6000)) > 3
    X[random.random(X.shape) < 0.05] = np.nan
    options = {"categorical": [0, 1, 3], "min_samples_leaf": 20}
    tree = grow_tree(X, y, "chaid", **options)
    assert tree.text() == grow_tree(X, y, "chaid", max_leaf_nodes=6000, **options).text()
    assert tree.size.min() >= 20
    assert tree.n_leaves > 20
    assert grow_tree(X, y, "chaid", max_leaf_nodes=7, **options).n_leaves <= 7


@pytest.mark.parametrize(
    "option", [{"alpha_merge": 0}, {"alpha_split": 5}, {"alpha_split": "a"}, {"bins": 1}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(LeitlabError, match=f"{next(iter(option))} cannot be"):
        chaid(PASSENGERS, **option)

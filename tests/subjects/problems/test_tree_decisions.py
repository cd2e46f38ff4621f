"""The kinds that ask what a tree does, decided again by scikit-learn; and the working of all."""

import re
from collections import Counter
from random import Random

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from leitlab.formulas import evaluate
from leitlab.subjects import draw_builtin, open_example
from tests.subjects.problems.proof import SEEDS, check_working, prove


def drawn(kind):
    return [draw_builtin(kind, Random(seed)) for seed in range(SEEDS)]


def test_a_prediction_is_that_of_the_same_tree_in_scikit_learn():
    def oracle(tree, row):
        halves = tree["at_or_below"], tree["above"]
        leaves = [half[side] for half in halves for side in ("at_or_below", "above")]
        # A tree of this shape, whose questions are then overwritten.
        model = DecisionTreeClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], range(4))
        nodes = model.tree_
        for node, asks in zip((0, 1, 4), (tree, *halves), strict=True):
            nodes.feature[node] = list(row).index(asks["feature"])
            nodes.threshold[node] = asks["cut"]
        reached = [2, 3, 5, 6].index(model.apply([list(row.values())])[0])
        return leaves[reached]

    for problem in drawn("tree-prediction"):
        assert problem.answer == oracle(**problem.given)
        assert {mistake.value for mistake in problem.mistakes} == {*problem.choices} - {
            problem.answer
        }
        for mistake in problem.mistakes:
            name, sign, cut = re.search(r"under (\w+) (.) ([\d.]+),", mistake.diagnosis).groups()
            assert (problem.given["row"][name] <= float(cut)) != (sign == "≤")
        for step in problem.steps[1:]:
            assert re.match(r"With (\w+) \d+, it takes (the branch )?\1 ", step)
        check_working(problem)
        assert f"the answer is {problem.answer};" in sentence(problem)


def sentence(problem):
    values = dict(problem.example)
    return open_example(values.pop("name"), values).scene.sentence


def test_a_limit_allows_what_it_does_in_scikit_learn():
    def oracle(limit, training_rows, leaves_so_far, node_depth, child_sizes):
        others = np.array_split(range(training_rows - sum(child_sizes)), node_depth)
        y = np.repeat(range(leaves_so_far + 1), [*map(len, others), *child_sizes])
        X = y[:, None] == np.arange(leaves_so_far)
        allowed = DecisionTreeClassifier(**limit).fit(X, y).get_n_leaves() > leaves_so_far
        return ("yes", {"mis": "no"}) if allowed else ("no", {"mis": "yes"})

    def shows(problem, text):
        (name,) = problem.given["limit"]
        return ("no limit stopped" if problem.answer == "yes" else f"{name} stopped 1") in text

    prove("split-allowed", oracle, shows)


def test_the_working_of_a_limit_on_rows_leads_to_the_answer():
    problems = [each for each in drawn("split-allowed") if "min_samples" in each.question]
    assert {type(*each.given["limit"].values()) for each in problems} == {int, float}
    for problem in problems:
        least, size = re.search(r"(\d+)(?: rows)?\. The [a-z ]+ (\d+)", problem.steps[1]).groups()
        assert (int(size) >= int(least)) == (problem.answer == "yes")


KEEP, TRIM, PRUNE = "keep it", "prune only part of it", "prune it"


def verdict(leaves, most, upper_pays, all_below_pay):
    answer = KEEP if leaves == most else PRUNE if leaves == 1 else TRIM
    slips = {
        KEEP: "looks below alone" if all_below_pay else "lower split that loses",
        TRIM: "lower split that pays" if answer == KEEP else "leaves the upper",
        PRUNE: "pays by itself" if upper_pays else "early stopping",
    }
    return answer, {words: choice for choice, words in slips.items() if choice != answer}


def shows_what_is_kept(problem, text):
    kept, most = map(int, re.search(r"keeps (\d) of (\d) leaves", text).groups())
    return problem.answer == verdict(kept, most, True, True)[0]


def test_pruning_keeps_the_size_that_scores_best_on_held_out_rows():
    def oracle(held_out_rows, upper_split, lower_split):
        trees = [DecisionTreeClassifier(min_samples_split=least) for least in (99, 10, 2)]
        for tree in trees:
            tree.fit(np.repeat([1, 2, 3], [9, 4, 2])[:, None], np.repeat([0, 1, 0], [9, 4, 2]))
        assert [tree.get_n_leaves() for tree in trees] == [1, 2, 3]
        counts = {
            (1, 0): held_out_rows - sum(upper_split.values()),
            (2, 0): upper_split["made_wrong"] - lower_split["made_right"],
            (2, 1): upper_split["made_right"] - lower_split["made_wrong"],
            (3, 0): lower_split["made_right"],
            (3, 1): lower_split["made_wrong"],
        }
        x, y = np.repeat(list(counts), list(counts.values()), axis=0).T
        leaf, upper, both = scores = [tree.score(x[:, None], y) for tree in trees]
        shapes.add((upper > leaf, both > upper))
        return verdict(np.argmax(scores) + 1, 3, upper > leaf, both > upper)

    shapes = set()
    prove("prune", oracle, shows_what_is_kept)
    assert len(shapes) == 4


def test_cost_complexity_keeps_what_scikit_learn_does():
    def oracle(rows, impurity_removed_by_split, price_per_leaf, class_and_rows_by_corner):
        classes, sizes = zip(*class_and_rows_by_corner, strict=True)
        X, y = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], sizes, axis=0), np.repeat(classes, sizes)
        whole = DecisionTreeClassifier().fit(X, y).tree_
        left = whole.impurity * whole.n_node_samples
        removed = left - left[whole.children_left] - left[whole.children_right]
        first, *below = removed[whole.children_left > 0]
        told_first, *told_below = impurity_removed_by_split
        assert [first, *sorted(below)] == pytest.approx(
            [told_first, *sorted(told_below)], abs=0.501
        )
        leaves = DecisionTreeClassifier(ccp_alpha=price_per_leaf / rows).fit(X, y).get_n_leaves()
        shapes.add((whole.n_leaves, leaves))
        return verdict(leaves, whole.n_leaves, first > price_per_leaf, min(below) > price_per_leaf)

    shapes = set()

    def shows(problem, text):
        kept, most = int(re.search(r"(\d) lea(f|ves)", text)[1]), len(problem.checkpoints) + 1
        return problem.answer == verdict(kept, most, True, True)[0]

    prove("cost-complexity", oracle, shows)
    assert shapes >= {(3, 1), (3, 2), (3, 3), (4, 1), (4, 3), (4, 4)}


@pytest.mark.parametrize(
    "kind", ["best-split", "tree-prediction", "split-allowed", "prune", "cost-complexity"]
)
def test_no_choice_is_a_good_guess(kind):
    problems = drawn(kind)
    places = Counter(problem.choices.index(problem.answer) for problem in problems)
    assert len(places) == len(problems[0].choices)
    assert max(places.values()) < 1.6 * min(places.values())


@pytest.mark.parametrize(
    "kind",
    [
        "gini",
        "gini-purity",
        "entropy",
        "gini-split",
        "information-gain",
        "gain-ratio",
        "expected-count",
        "chi-square",
        "variance-reduction",
        "sse",
    ],
)
def test_the_rounded_numbers_of_the_last_step_give_the_answer_shown(kind):
    for problem in drawn(kind):
        working, shown = re.search(r" ([(\d].*) [=≈] \*\*(.*)\*\*", problem.steps[-1]).groups()
        assert float(f"{evaluate(working.replace('−', '-').replace('×', '*')):.3g}") == float(shown)

"""The numbers on the way to each long problem's answer, worked out again from what is given."""

from random import Random

import numpy as np
import pytest
from scipy import stats

from leitlab.marking.problem import Verdict
from leitlab.marking.verdicts import judge, right_answer
from leitlab.subjects import draw_builtin, kind_names
from tests.subjects.problems.proof import same, typings


def bits(counts):
    return stats.entropy(counts, base=2)


def gini(counts):
    return 1 - np.square(np.divide(counts, sum(counts))).sum()


def by_size(score, children):
    return np.average(list(map(score, children)), weights=np.sum(children, axis=1))


def entropy(class_counts):
    shares = np.divide(list(dict.fromkeys(class_counts)), sum(class_counts))
    return -shares * np.log2(shares)


def information_gain(class_counts_by_child):
    children = class_counts_by_child
    return [bits(np.sum(children, axis=0)), *map(bits, children), by_size(bits, children)]


def gain_ratio(class_counts_by_child):
    sizes = tuple(map(sum, class_counts_by_child))
    return [sizes, bits(sizes)]


def chi_square(class_counts_by_child):
    expected = stats.contingency.expected_freq(class_counts_by_child).round().astype(int)
    return [tuple(expected.flat), *stats.chisquare(class_counts_by_child, expected, axis=1)[0]]


def variance_reduction(values_by_child):
    parent = np.concatenate(values_by_child)
    return [parent.mean(), parent.var(), *map(np.var, values_by_child)]


def sse(cut, leaf_predictions, feature_values, actual):
    predicted = np.where(np.less_equal(feature_values, cut), *leaf_predictions)
    return [tuple(predicted), tuple((predicted - actual) ** 2)]


def auc(y_true, scores):
    gaps = np.subtract.outer(scores[: sum(y_true)], scores[sum(y_true) :])
    return [gaps.size, (gaps > 0).sum(), (gaps == 0).sum()]


def cost_complexity(impurity_removed_by_split, price_per_leaf, **_):
    return np.roll(impurity_removed_by_split, -1) - price_per_leaf


ORACLES = {
    "gini": lambda class_counts: [1 - gini(class_counts)],
    "entropy": entropy,
    "gini-split": lambda class_counts_by_child: map(gini, class_counts_by_child),
    "information-gain": information_gain,
    "gain-ratio": gain_ratio,
    "chi-square": chi_square,
    "best-split": lambda class_counts_by_feature_and_child: [
        by_size(gini, children) for children in class_counts_by_feature_and_child.values()
    ],
    "variance-reduction": variance_reduction,
    "sse": sse,
    "auc": auc,
    "cheapest-threshold": lambda fp, fn, fp_cost, fn_cost, **_: np.dot(
        [fp_cost, fn_cost], [fp, fn]
    ),
    "cross-validation": lambda tp, fp, fn, scoring: np.divide(
        tp, np.add(tp, fp if scoring == "precision" else fn)
    ),
    "prune": lambda upper_split, lower_split, **_: [
        split["made_right"] - split["made_wrong"] for split in (lower_split, upper_split)
    ],
    "cost-complexity": cost_complexity,
}


def test_these_are_all_the_kinds_that_go_step_by_step():
    stepped = {kind for kind in kind_names() if draw_builtin(kind, Random(0)).checkpoints}
    assert stepped == set(ORACLES)


@pytest.mark.parametrize("kind", ORACLES)
def test_each_middle_number_is_right_and_its_slips_are_named(kind):
    for seed in range(40):
        problem = draw_builtin(kind, Random(seed))
        steps = [point.step for point in problem.checkpoints]
        assert steps == sorted(steps) and 0 < steps[0] <= steps[-1] < len(problem.steps)
        for point, true in zip(problem.checkpoints, ORACLES[kind](**problem.given), strict=True):
            asked = problem.at(point)
            assert same(point.answer, true), (point, problem)
            for text in (*typings(true, isinstance(point.answer, float)), right_answer(asked)):
                assert judge(asked, text).right, (text, point)
            for slip in point.mistakes:
                text = typings(slip.value, isinstance(slip.value, float))[-1]
                assert judge(asked, text)[:2] == (Verdict.WRONG, f"{text} {slip.diagnosis}")

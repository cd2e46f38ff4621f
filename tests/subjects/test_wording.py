"""A sum, worked out just as it is written, comes to what scikit-learn or SciPy says."""

from random import Random

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier

from leitlab.formulas import evaluate
from leitlab.subjects import wording


def worked_out(text):
    for written, typed in {"−": "-", "×": "*", "²": "**2", "log₂": "log2"}.items():
        text = text.replace(written, typed)
    return evaluate(text, {})


@pytest.mark.parametrize("seed", range(10))
def test_the_sums_on_a_node_come_to_its_impurities(seed):
    draw = Random(seed)
    counts = [0, *(draw.randint(1, 9) for _ in range(draw.randint(1, wording.MOST_TERMS)))]
    y = np.arange(len(counts)).repeat(counts)
    root = DecisionTreeClassifier().fit(y[:, None], y).tree_
    assert worked_out(wording.gini_sum(counts)) == pytest.approx(root.impurity[0])
    assert worked_out(wording.entropy_sum(counts)) == pytest.approx(entropy(counts, base=2))


def test_a_weighted_mean_comes_to_numpys():
    written = wording.weighted_mean([4, 6, 1], ["0.5", "0.25", "2"])
    assert worked_out(written) == pytest.approx(np.average([0.5, 0.25, 2], weights=[4, 6, 1]))


def test_a_long_sum_shows_its_first_terms_over_the_whole_total():
    assert wording.weighted_mean([4, 6, 1], ["0.5"]) == "(4×0.5 + …)/11"
    assert wording.purity_sum([1, 2, 3, 4, 5]) == "(1²+2²+3²+4²+…)/15²"


def test_a_tiny_negative_number_is_no_minus_zero():
    assert wording.decimal(-1e-9) == "0.000"

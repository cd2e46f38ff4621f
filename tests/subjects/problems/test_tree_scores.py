"""The kinds that score a node or a split, worked out again by scikit-learn and SciPy."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.subjects.problems.proof import prove


def gini(counts):
    fitted = DecisionTreeClassifier().fit([[0]] * len(counts), range(len(counts)), counts)
    return fitted.tree_.impurity[0]


def stump(children, model):
    """The impurity of the parent, then of each of two children, and the children's sizes."""
    sizes = list(map(len, children))
    tree = model.fit(np.repeat([0, 1], sizes)[:, None], np.concatenate(children)).tree_
    return tree.impurity[0], tree.impurity[1:], sizes


def labels(table):
    return [np.repeat([0, 1], counts) for counts in table]


def shows(template):
    return lambda problem, text: template.format(problem.answer) in text


def test_gini_impurity():
    def oracle(class_counts):
        impurity = gini(class_counts)
        return impurity, {"is the purity": 1 - impurity}

    prove("gini", oracle, shows("= {:.3f}'"))


def test_gini_purity():
    def oracle(class_counts):
        impurity, largest = gini(class_counts), max(class_counts) / sum(class_counts)
        return 1 - impurity, {"is the impurity": impurity, "largest share": largest}

    prove("gini-purity", oracle, shows("1 − {:.3f}"))


def test_entropy():
    def oracle(class_counts):
        bits = stats.entropy(class_counts, base=2)
        return bits, {
            "natural": stats.entropy(class_counts),
            "base 10": stats.entropy(class_counts, base=10),
            "minus sign": -bits,
        }

    prove("entropy", oracle, shows("≈ {:.3f} bits"))


def test_gini_of_a_split():
    def oracle(class_counts_by_child):
        before, each, sizes = stump(labels(class_counts_by_child), DecisionTreeClassifier())
        after = np.average(each, weights=sizes)
        return after, {"plain": each.mean(), "purity:": 1 - after, "falls": before - after}

    prove("gini-split", oracle)


def test_information_gain():
    def oracle(class_counts_by_child):
        model = DecisionTreeClassifier(criterion="entropy")
        before, each, sizes = stump(labels(class_counts_by_child), model)
        after = np.average(each, weights=sizes)
        return before - after, {
            "1 − entropy": 1 - after,
            "plain": before - each.mean(),
            "natural": metrics.mutual_info_score(None, None, contingency=class_counts_by_child),
            "is left": after,
        }

    prove("information-gain", oracle)


def test_gain_ratio():
    def oracle(class_counts_by_child):
        table = np.array(class_counts_by_child)
        gain = metrics.mutual_info_score(None, None, contingency=table) / np.log(2)
        return gain / stats.entropy(table.sum(axis=1), base=2), {
            "of the classes": gain / stats.entropy(table.sum(axis=0), base=2),
            "natural": gain / stats.entropy(table.sum(axis=1)),
            "number of children": gain / len(table),
        }

    prove("gain-ratio", oracle)


def test_expected_count():
    def oracle(class_counts_by_child, child_index, class_index):
        child = class_counts_by_child[child_index]
        expected = stats.contingency.expected_freq(class_counts_by_child)[child_index, class_index]
        return expected, {"observed": child[class_index], "half": sum(child) / 2}

    prove("expected-count", oracle, shows("{:.1f}"))


def test_chi_square():
    def oracle(class_counts_by_child):
        test = stats.chi2_contingency(class_counts_by_child, correction=False)
        assert test.expected_freq.min() >= 5 - 1e-9
        terms = (class_counts_by_child - test.expected_freq) ** 2 / test.expected_freq
        return test.statistic, {"root": np.sqrt(terms).sum(), "one class": terms[:, 0].sum()}

    def agrees(problem, text):
        shown = float(re.search(r"χ² = [^']* ≈ ([\d.]+)", text)[1])
        return shown == pytest.approx(problem.answer, abs=0.0051)

    prove("chi-square", oracle, agrees)


def test_best_split():
    def oracle(class_counts_by_feature_and_child):
        weighted, plain = {}, {}
        for name, table in class_counts_by_feature_and_child.items():
            _, each, sizes = stump(labels(table), DecisionTreeClassifier())
            weighted[name], plain[name] = np.average(each, weights=sizes), each.mean()
        best, middle, worst = sorted(weighted, key=weighted.get)
        reasons = {middle: "another split", worst: "highest impurity"}
        for name in reasons:
            if plain[name] == pytest.approx(min(plain.values()), abs=1e-4):
                reasons[name] = "plain mean"
        return best, {words: name for name, words in reasons.items()}

    prove("best-split", oracle, shows("ask about {} first"))


def test_variance_reduction():
    def oracle(values_by_child):
        before, each, sizes = stump(values_by_child, DecisionTreeRegressor())
        after = np.average(each, weights=sizes)
        of_samples = np.average([np.var(each, ddof=1) for each in values_by_child], weights=sizes)
        return before - after, {
            "plain": before - each.mean(),
            "n − 1": stats.tvar(np.concatenate(values_by_child)) - of_samples,
            "is left": after,
        }

    prove("variance-reduction", oracle, shows("≈ {:.4g}'"))


def test_sse():
    def oracle(cut, leaf_predictions, feature_values, actual):
        tree = DecisionTreeRegressor().fit([[cut - 1], [cut + 1]], leaf_predictions)
        predicted = tree.predict(np.c_[feature_values])
        mean = metrics.mean_squared_error(actual, predicted)
        return len(actual) * mean, {
            "is the mean": mean,
            "without squaring": len(actual) * metrics.mean_absolute_error(actual, predicted),
            "the total": (actual - predicted).sum() ** 2,
        }

    prove("sse", oracle, shows("≈ {}'"))

import numpy as np
import pytest
from scipy.stats import chi2_contingency, entropy
from scipy.stats.contingency import crosstab
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeRegressor

from leitlab.engine.datasets import load_dataset
from leitlab.scene import Bars
from tests.subjects.gallery.scenes import cells, opened, panels, working


def ranking(**values):
    return {bar.label: bar.note for bar in panels(opened("split", **values), Bars)[0].bars}


@pytest.mark.parametrize("name", ["weather_nominal", "cricket", "titanic"])
def test_gain_ratio_and_chi_square_agree_with_scipy(name):
    data = load_dataset(name)
    for feature in data.feature_names:
        table = crosstab(data.columns[feature], data.y).count
        gain = mutual_info_score(data.columns[feature], data.y) / np.log(2)
        test = chi2_contingency(table, correction=False)
        expected = {
            "gain": f"≈ {gain:.3f}",
            "gain-ratio": f"≈ {gain / entropy(table.sum(axis=1), base=2):.3f}",
            "chi-square": f"p = {test.pvalue:{'.3f' if test.pvalue > 1e-3 else '.0e'}}",
        }
        for criterion, ending in expected.items():
            shown = opened("split", data=name, criterion=criterion, feature=feature)
            assert working(shown).endswith(ending)
        assert f"≈ {test.statistic:.2f}" in working(shown)


@pytest.mark.parametrize(
    ("criterion", "gender", "year"),
    [("gini", "0.410", "0.491"), ("purity", "0.590", "0.509"), ("variance", "0.205", "0.2455")],
)
def test_the_cricket_table_gives_the_published_scores(criterion, gender, year):
    scores = ranking(data="cricket", criterion=criterion)
    assert list(scores.items()) == [("gender", gender), ("class", year)]


@pytest.mark.parametrize(("data", "ids"), [("weather_nominal", 6), ("titanic", 2201)])
def test_an_id_fools_gain_but_not_gain_ratio(data, ids):
    assert next(iter(ranking(data=data, ids=ids, criterion="gain"))) == "ID"
    assert next(iter(ranking(data=data, ids=ids, criterion="gain-ratio"))) != "ID"


def test_on_fourteen_rows_a_true_id_fools_gain_ratio_too_and_that_is_said():
    assert "It is fooled" in opened("split", ids=14, criterion="gain-ratio").scene.sentence


def test_chi_square_ranks_by_p_and_not_by_size():
    first, second, *_ = ranking(criterion="chi-square").items()
    assert (first, second) == (("humidity", "χ² 2.8, p 0.094"), ("outlook", "χ² 3.5, p 0.170"))


def test_a_number_is_split_by_variance_as_scikit_learn_does():
    data = load_dataset("abalone")
    X = np.column_stack(list(data.numeric_features.values()))
    tree = DecisionTreeRegressor(max_depth=1).fit(X, data.y).tree_
    after = np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])
    assert ranking(data="abalone")["shell_weight"] == f"{after:.4g}"
    assert "Only variance suits rings" in opened("split", data="abalone").scene.sentence


def test_gaps_have_a_branch_and_constant_columns_offer_nothing():
    table = "same,coat,pet\n1,fur,cat\n1,fur,cat\n1,,dog\n1,scales,fish\n"
    assert list(ranking(data=table, target="pet")) == ["coat"]
    branches = [row[0] for row in cells(opened("split", data=table, target="pet"))]
    assert branches == ["fur", "scales", "(gap)"]


def test_a_users_target_is_a_number_when_variance_asks_for_one():
    table = "size,price\nsmall,1\nsmall,3\nbig,10\nbig,14\n"
    assert ranking(data=table, target="price", criterion="variance") == {"size": "2.5"}

"""Each example's point holds on fresh made-up data, and its numbers are what it says they are."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeRegressor

from leitlab.engine.datasets import load_dataset
from leitlab.errors import LeitlabError
from leitlab.scene import Bars, Chart, Piles
from leitlab.subjects import open_example
from leitlab.subjects.made_up import BOXES, HEIGHTS, made_up, true_grams
from leitlab.subjects.samples import all_rows, halves
from tests.subjects.gallery.scenes import cells, opened, panels, series

seeds = pytest.mark.parametrize("seed", range(5))


def values(name, **settings):
    return opened(name, **settings).scene.values


def csv(**columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines)


@pytest.mark.parametrize("depth", [1, 3, 10])
def test_bias_and_variance_are_those_of_scikit_learns_trees(depth):
    data, x = made_up("toy_boxes", 0), np.linspace(*HEIGHTS, 160)
    boxes = zip(data.X.reshape(BOXES, -1, 1), data.y.reshape(BOXES, -1), strict=True)
    trees = [DecisionTreeRegressor(max_depth=depth).fit(*box) for box in boxes]
    guesses = np.array([tree.predict(x[:, None]) for tree in trees])
    shown = values("bias-variance", depth=depth)
    assert shown["bias2"] == pytest.approx(np.mean((guesses.mean(axis=0) - true_grams(x)) ** 2))
    assert shown["variance"] == pytest.approx(guesses.var(axis=0).mean())
    fresh = made_up("toy_boxes", 1)
    error = np.mean([(tree.predict(fresh.X) - fresh.y) ** 2 for tree in trees])
    assert shown["error"] == pytest.approx(error, rel=0.1)


@seeds
def test_a_stump_is_steadily_wrong_and_a_deep_tree_unsteadily_right(seed):
    stump, deep = (opened("bias-variance", sample=seed, depth=depth).scene for depth in (1, 10))
    assert stump.sentence.startswith("Steadily wrong")
    assert deep.sentence.startswith("Unsteadily right")
    assert stump.values["bias2"] > 10 * deep.values["bias2"]
    assert deep.values["variance"] > 3 * stump.values["variance"]
    assert deep.values["least_error"] < 0.85 * min(stump.values["error"], deep.values["error"])


def test_bagging_lowers_variance_but_leaves_a_stumps_bias():
    stump, deep = ([values("bias-variance", depth=d, bagged=n) for n in (1, 20)] for d in (1, 10))
    assert deep[1]["variance"] < 0.6 * deep[0]["variance"]
    assert stump[1]["bias2"] == pytest.approx(stump[0]["bias2"], rel=0.05)


def test_on_a_real_table_noise_is_counted_with_bias_and_said_to_be():
    view = opened("bias-variance", data="abalone")
    assert [bar.label for bar in panels(view, Bars)[0].bars] == ["bias² + noise", "variance"]
    assert np.isnan(view.scene.values["noise"])


def border(view):
    inside = panels(view, Chart)[0].shadings[0].inside
    return np.diff(inside, axis=0).sum() + np.diff(inside, axis=1).sum()


@seeds
def test_more_trees_smooth_the_border_and_the_error_levels_off(seed):
    few = [opened("forest", sample=seed, trees=trees) for trees in (1, 2, 3)]
    many = opened("forest", sample=seed, trees=100)
    assert border(many) < 0.85 * np.mean(list(map(border, few)))
    shown = many.scene.values
    assert shown["error"] < 0.85 * shown["tree_error"]
    assert shown["oob_error"] == pytest.approx(shown["error"], abs=0.07)
    assert np.ptp(series(panels(many, Chart)[1], "held out").y[50:]) <= 3


def test_the_forests_error_is_near_scikit_learns():
    training, held = halves(all_rows(load_dataset("breast_cancer")))
    X, X_held = (np.column_stack(list(each.X.values())) for each in (training, held))
    peer = RandomForestClassifier(random_state=0).fit(X, training.y)
    shown = values("forest", data="breast_cancer", trees=100)
    assert shown["error"] == pytest.approx(1 - peer.score(X_held, held.y), abs=0.02)


def test_the_map_is_shaded_where_each_class_lies():
    chart = panels(opened("forest", trees=100), Chart)[0]
    assert chart.series[0].label == "dinosaur"
    assert chart.shadings[0].inside[5, -5], "a long tail, and low"
    assert chart.shadings[1].inside[-5, 5]


@seeds
def test_a_bag_has_twenty_draws_and_leaves_out_the_other_toys(seed):
    view = opened("forest", view="bag", sample=seed, tree=seed + 1)
    bag, out = (
        [it.text.partition(" ×") for it in pile.things] for pile in panels(view, Piles)[0].rows[0]
    )
    assert sum(int(copies or 1) for _, _, copies in bag) == 20
    assert sorted(name for name, *_ in bag + out) == sorted(load_dataset("toys").columns["toy"])
    assert view.scene.values["left_out"] == len(out)
    assert view.scene.values["mean_left_out"] == pytest.approx(0.95**20, abs=0.025)


def test_a_toy_that_looks_like_a_dinosaur_fools_only_the_trees_that_never_saw_it():
    (votes,) = panels(opened("forest", view="bag", toy="dragon", show="votes"), Bars)
    saw, never = ([part.value for part in bar.parts] for bar in votes.bars)
    assert saw[0] == 0
    assert never[0] > never[1]
    assert sum(saw + never) == 100


@seeds
def test_fewer_features_make_the_trees_start_differently(seed):
    one, every = (values("forest", view="features", sample=seed, max_features=n) for n in (1, 3))
    assert one["favourite_share"] < 0.5 < 0.7 < every["favourite_share"]


def test_each_split_has_its_own_deal_and_asks_the_best_of_it():
    deals = [cells(opened("forest", view="features", tree=tree)) for tree in range(1, 21)]
    assert all(sorted(row[1:]) == ["asked", "dealt", "·"] for deal in deals for row in deal)
    assert any(len({row.index("·") for row in deal}) > 1 for deal in deals)
    tell_tale = csv(noise=np.arange(40) % 3, clue=np.arange(40) // 20, y=np.arange(40) // 20)
    view = opened("forest", view="features", data=tell_tale, target="y")
    assert cells(view) == [["1", "dealt", "asked"]]


@seeds
def test_a_random_column_fools_impurity_but_not_shuffling_on_new_rows(seed):
    shown = values("importance", sample=seed)
    assert shown["extra_rank"] == 1
    assert abs(shown["extra_permutation"]) < 0.04 < 0.1 < shown["permutation_importance"]
    assert values("importance", sample=seed, rows="training")["extra_permutation"] > 0.1


@seeds
def test_a_copy_shares_the_credit_and_hides_the_original(seed):
    alone, copied = (values("importance", sample=seed, extra=extra) for extra in ("none", "copy"))
    assert copied["impurity_importance"] < 0.7 * alone["impurity_importance"]
    assert copied["permutation_importance"] < 0.7 * alone["permutation_importance"]
    assert copied["both_permutation"] == pytest.approx(alone["permutation_importance"], abs=0.03)


def test_importance_takes_a_target_of_numbers_and_keeps_a_column_of_the_extras_name():
    x, noise = np.random.default_rng(0).random((2, 100))
    view = opened("importance", data=csv(ticket=x, other=noise, y=10 * x), target="y")
    impurity, permutation = panels(view, Bars)
    assert impurity.bars[0].label == "ticket"
    assert {bar.label for bar in impurity.bars} == {"ticket", "ticket′", "other"}
    assert "R²" in permutation.title


@pytest.mark.parametrize("name", ["forest", "importance"])
def test_a_large_table_is_sampled_with_a_note_and_progress(name):
    x = np.arange(6000)
    table, reports = csv(a=x % 7, b=x % 5, y=x % 7 // 4), []
    view = open_example(
        name, {"data": table, "target": "y"}, on_status=lambda *it: reports.append(it)
    )
    assert "5,000 random rows of 6,000" in view.scene.sentence
    assert any(0 < done < total for message, done, total in reports if "forest" in message)


@pytest.mark.parametrize("name", ["bias-variance", "gradient-boosting", "regression-tree"])
def test_a_target_of_words_is_refused_for_what_it_is(name):
    with pytest.raises(LeitlabError, match="predicts numbers, but 'churn' holds text"):
        opened(name, data=csv(x=range(20), churn=["yes", "no"] * 10), target="churn")

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor

from leitlab.engine import load_dataset
from leitlab.scene import Bars, Chart
from leitlab.subjects.samples import half_rows
from tests.subjects.gallery.scenes import opened, panels, series, working


def weights(view):
    columns = (panel for panel in panels(view, Bars) if panel.name == "weights")
    return {bar.label: [part.value for part in bar.parts] for each in columns for bar in each.bars}


def test_the_toys_that_the_first_stump_misses_grow_to_half_of_the_weight():
    before, view = weights(opened("boosting", rounds=0)), opened("boosting", view="all")
    after = weights(view)
    assert list(before) == list(after) == load_dataset("toys").columns["toy"].tolist()
    assert {sum(parts) for parts in before.values()} == {0.05}
    grown = {toy: sum(parts) for toy, parts in after.items() if parts[1]}
    missed = ["crocodile", "dragon", "kangaroo", "baby dinosaur"]
    assert grown == pytest.approx(dict.fromkeys(missed, 1 / 8))
    assert ", ".join(missed) in view.scene.sentence
    assert "ln(0.8 / 0.2) = 1.39" in working(view)


@pytest.mark.parametrize("rounds", [1, 3, 10])
def test_adaboosts_numbers_are_scikit_learns(rounds):
    data = load_dataset("pond")
    training, held = half_rows(data.y)
    theirs = AdaBoostClassifier(n_estimators=rounds).fit(data.X[training], data.y[training])
    scene = opened("boosting", data="pond", rounds=rounds, show="mistakes").scene
    values, wrong = scene.values, (theirs.predict(data.X[training]) != data.y[training]).sum()
    assert values["wrong"] == wrong
    assert scene.panels()[0].title == f"{wrong} of {len(training)} wrong"
    assert values["say"] == pytest.approx(theirs.estimator_weights_[-1])
    assert values["tree_error"] == pytest.approx(theirs.estimator_errors_[-1])
    assert values["validation_error"] == pytest.approx(1 - theirs.score(data.X[held], data.y[held]))


@pytest.mark.parametrize(("x", "why"), [("{}", "missed none"), ("7", "no better than guessing")])
def test_boosting_that_stops_early_says_why_and_no_row_grows(x, why):
    table = "x,y\n" + "".join(f"{x.format(at % 2)},{'ab'[at % 2]}\n" for at in range(20))
    view = opened("boosting", data=table, target="y", rounds=9)
    assert why in view.scene.sentence
    assert "heavier" not in view.scene.sentence
    assert view.scene.values["heaviest"] == pytest.approx(0.1)


@pytest.mark.parametrize(("rounds", "rate", "depth"), [(1, 1, 1), (7, 0.5, 1), (30, 0.1, 2)])
def test_the_steps_residuals_and_errors_are_scikit_learns(rounds, rate, depth):
    data = load_dataset("ice_cream")
    (X, y), (new, truth) = ((data.X[half::2], data.y[half::2]) for half in (0, 1))
    theirs = GradientBoostingRegressor(n_estimators=rounds + 1, learning_rate=rate, max_depth=depth)
    guesses, held = (list(theirs.fit(X, y).staged_predict(rows))[-2] for rows in (X, new))
    view = opened(
        "gradient-boosting", data="ice_cream", rounds=rounds, learning_rate=rate, depth=depth
    )
    assert view.scene.values["training_error"] == pytest.approx(np.mean((y - guesses) ** 2))
    assert view.scene.values["validation_error"] == pytest.approx(np.mean((truth - held) ** 2))
    fit, left = panels(view, Chart)
    assert np.interp(X[:, 0], *line(fit, "guess")) == pytest.approx(guesses)
    assert left.series[-1].y == pytest.approx(y - guesses)
    following = np.interp(X[:, 0], *line(left, f"tree {rounds + 1} fits this"))
    assert following == pytest.approx(theirs.estimators_[-1, 0].predict(X))


def line(chart, label):
    return series(chart, label).x, series(chart, label).y


def test_more_trees_always_help_the_training_rows_and_then_hurt_the_others():
    view = opened("gradient-boosting", rounds=50, view="error")
    values = view.scene.values
    assert (np.diff(series(panels(view, Chart)[1], "training").y) < 0).all()
    assert values["validation_error"] > 1.2 * values["best_error"]
    assert "the later trees hurt" in view.scene.sentence
    slower = opened("gradient-boosting", learning_rate=0.1).scene.values
    assert slower["best_round"] > values["best_round"]


def test_a_tiny_rise_is_not_called_harm():
    assert "within 2%" in opened("gradient-boosting", data="abalone", rounds=30).scene.sentence

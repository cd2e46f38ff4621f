import pytest
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from sklearn.tree import DecisionTreeRegressor

from leitlab.scene import Chart
from tests.subjects.gallery.scenes import opened, panels, working


def series(chart):
    return {each.label: each for each in chart.series}


@pytest.mark.parametrize("outlier", [0, 6])
@pytest.mark.parametrize("leaves", [2, 3, 6])
def test_the_steps_and_both_errors_are_scikit_learns(leaves, outlier):
    shown = opened("regression-tree", leaves=leaves, outlier=outlier)
    points, errors = map(series, panels(shown, Chart))
    training = points["training"]
    model = DecisionTreeRegressor(max_leaf_nodes=leaves).fit(training.x[:, None], training.y)
    cuts = sorted(model.tree_.threshold[model.tree_.feature >= 0])
    assert points["tree"].x[1:-1:2] == pytest.approx(cuts)
    for name in ("training", "held out"):
        sse = ((points[name].y - model.predict(points[name].x[:, None])) ** 2).sum()
        assert errors[name].y[leaves - 1] == pytest.approx(sse)
        assert f"≈ {sse:,.0f}" in working(shown)


def test_training_error_falls_to_nothing_while_held_out_error_turns_up():
    errors = series(panels(opened("regression-tree"), Chart)[1])
    assert errors["training"].y == sorted(errors["training"].y, reverse=True)
    assert errors["training"].y[-1] == 0
    assert errors["held out"].y[-1] > min(errors["held out"].y)


def test_a_large_outlier_moves_a_cut_and_a_small_one_does_not():
    assert "moves no cut" in opened("regression-tree", outlier=1).scene.sentence
    assert "moved 1 of 2 cuts" in opened("regression-tree", outlier=6).scene.sentence


def test_rows_with_a_gap_in_the_feature_are_left_out_and_counted():
    shown = opened("regression-tree", data="x,y\n1,2\n,3\n4,9\n", target="y")
    assert "Rows with no x are left out: 1." in shown.scene.sentence


def test_a_leaf_of_large_amounts_is_written_in_full():
    data = "size,price\n" + "".join(f"{at},{250_000 * (1 + at // 10)}\n" for at in range(20))
    scene = opened("regression-tree", data=data, target="price", view="tree").scene
    assert "label='250,000'" in repr(scene)


@pytest.mark.parametrize("view", ["scores", "beyond"])
def test_the_three_scores_are_scikit_learns(view):
    scene = opened("regression-tree", view=view, leaves=4).scene
    training, held = map(series(scene.panels()[0]).get, ("training", "held out"))
    model = DecisionTreeRegressor(max_leaf_nodes=4).fit(training.x[:, None], training.y)
    guesses = model.predict(held.x[:, None])
    for name, metric in {
        "mse": mean_squared_error,
        "mae": mean_absolute_error,
        "r2": r2_score,
    }.items():
        assert scene.values[name] == pytest.approx(metric(held.y, guesses))


@pytest.mark.parametrize("leaves", [1, 3, 20])
def test_beyond_its_rows_a_tree_stays_flat_and_r2_is_negative(leaves):
    scene = opened("regression-tree", view="beyond", leaves=leaves).scene
    assert scene.values["highest_guess"] <= scene.values["highest_seen"]
    assert scene.values["r2"] < 0
    assert "worse than saying" in scene.sentence

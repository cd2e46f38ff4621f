"""The deck's problems and claims, worked out again by scikit-learn and NumPy."""

import re
from itertools import product
from random import Random

import numpy as np
import pytest
from sklearn import ensemble, metrics

from leitlab.marking.challenge import draw_challenge
from tests.decks.bundled import by_id, decks, words_of
from tests.decks.problems import assert_marks_as
from tests.decks.screens import drawn, opened, said, used_too_early

DECK = decks["forests-and-boosting"]
approx = pytest.approx


def step(topic, number):
    return next(each for each in DECK.topics if each.id == topic).lesson[number - 1]


def values(source, **moves):
    return opened(source.example, **moves).scene.values


def halves(numbers):
    return np.reshape(numbers, (2, -1))


def left_out(n, _):
    draws = np.indices((int(n),) * int(n), dtype=np.int8) if n < 7 else None
    share = (1 - 1 / n) ** n if draws is None else (draws != 0).all(axis=0).mean()
    return share, 1 - share


def variance_of_mean(trees, variance, correlation):
    covariances = np.where(np.eye(int(trees)), variance, correlation * variance)
    return covariances.mean(), variance / trees


def say(missed, toys):
    """With nothing to ask about, the stump misses the rarer class."""
    y = np.arange(toys) < missed
    return ensemble.AdaBoostClassifier(n_estimators=1).fit(0 * y[:, None], y).estimator_weights_[0]


def reweighted(missed, toys, _):
    weights = np.exp(say(missed, toys) * (np.arange(toys) < missed))
    return weights[0] / weights.sum(), weights[-1] / weights.sum()


def boosted(guess, a, b, c, rate):
    """Three more toys, in the other leaf, make the first guess the mean."""
    grams = np.array([a, b, c])
    model = ensemble.GradientBoostingRegressor(n_estimators=1, learning_rate=rate)
    model.fit([[0]] * 3 + [[1]] * 3, [*grams, *(2 * guess - grams)])
    return model.predict([[0]])[0], grams.mean()


def mse(*numbers):
    return metrics.mean_squared_error(*halves(numbers))


def mae(*numbers):
    return metrics.mean_absolute_error(*halves(numbers))


def r2(*numbers):
    return metrics.r2_score(*halves(numbers))


PROBLEMS = {
    "bias-squared-by-hand": lambda *n: (mse(*n, *n[4:] * 3) - np.var(n[:4]), np.var(n[:4])),
    "model-variance-by-hand": lambda *n: (np.var(n[:4]), np.var(n[:4], ddof=1)),
    "bias-or-variance": lambda training, validation, best: sorted(
        ["High bias", "High variance"], reverse=validation - training > training - best
    ),
    "left-out-by-hand": left_out,
    "forest-variance-by-hand": variance_of_mean,
    "forest-vote-by-hand": lambda *shares: (np.mean(shares), np.mean(np.round(shares))),
    "say-by-hand": lambda missed, toys, _: (say(missed, toys), say(missed, toys) / 2),
    "reweight-by-hand": reweighted,
    "weighted-vote-by-hand": lambda *says: (np.dot(says, [1, 1, -1]), 1),
    "boosting-step-by-hand": boosted,
    "permutation-by-hand": lambda score, *after: (score - np.mean(after), np.mean(after)),
    "mae-by-hand": lambda *n: (mae(*n), mse(*n)),
    "mse-by-hand": lambda *n: (mse(*n), mae(*n)),
    "r2-by-hand": lambda *n: (r2(*n), 1 - r2(*n)),
}


@pytest.mark.parametrize("name", [card.id for card in DECK.cards if card.problem])
def test_a_problem_takes_the_true_answer_and_names_the_usual_slip(name):
    assert_marks_as(name, PROBLEMS[name])


@pytest.mark.parametrize(("shift", "slip"), list(product([-60, 0, 35], [0, 10, 50])))
def test_the_misses_are_scored_as_scikit_learn_scores_them(shift, slip):
    scene = opened(by_id["mae"].example, shift=shift, slip=slip).scene
    grams, guesses = (it.x for it in scene.panels()[0].series if it.style == "points")
    for score in (mae, mse, r2):
        assert scene.values[score.__name__] == approx(score(*grams, *guesses))


def test_the_guesses_error_is_their_bias_squared_plus_their_variance():
    scene = opened(by_id["bias"].example, centre=95, scatter=7).scene
    (guesses,) = (it.x for it in scene.panels()[0].series if it.style == "points")
    assert scene.values["error"] == approx(mse(*guesses, *[120] * 5))
    assert scene.values["error"] == approx(scene.values["bias"] ** 2 + scene.values["spread"])


def test_the_variance_of_the_mean_of_correlated_trees():
    found = values(by_id["forest-why-hide"], trees=12, alike=0.3)
    assert found["spread"] == approx(variance_of_mean(12, 100, 0.3)[0])


def test_scikit_learns_forest_is_as_the_cards_say():
    assert ensemble.RandomForestClassifier().max_features == "sqrt"
    assert ensemble.RandomForestRegressor().max_features == 1.0
    assert ensemble.GradientBoostingClassifier().validation_fraction == 0.1
    rng = np.random.default_rng(0)
    X, y = rng.random((40, 3)), rng.random(40) < 0.5
    forest = ensemble.RandomForestClassifier(5, max_depth=1, random_state=0).fit(X, y)
    shares = [tree.predict_proba(X) for tree in forest.estimators_]
    assert forest.predict_proba(X) == approx(np.mean(shares, axis=0))


def test_a_forest_guesses_the_same_past_its_training_rows():
    made = {}
    exec(by_id["no-extrapolation"].code, made)
    assert np.ptp(made["forest"].predict([[10], [20]])) == 0


def test_the_numbers_in_the_snippets_and_on_the_share_of_a_bag():
    toys = 20, 40, 60
    assert f"# {mae(*toys, 30, 30, 100):g}, {mse(*toys, 30, 30, 100):g}" in by_id["mae-or-mse"].code
    assert f"# {r2(*toys, 30, 40, 50):g};" in by_id["r2"].code
    rows = np.random.default_rng(0).integers(100_000, size=100_000)
    assert f"{len(set(rows)) / len(rows):.0%}" == by_id["bag-share"].answer
    assert f"= {left_out(20, 20)[0]:.0%}" in said(step("bagging", 3))
    assert f"of {mse(0, 0, 10, 10):g}, but 0 and 20 give {mse(0, 0, 0, 20):g}" in words_of(
        by_id["mse-and-outliers"]
    )


# Where it is claimed, the controls that are moved, and the claim as a condition.
CLAIMED = [
    (step("bias-variance", 4), {"centre": 120}, lambda v: v["error"] == 100),
    (step("regression-metrics", 2), {"slip": 50}, lambda v: v["mae"] < 2 * 10),
    (step("regression-metrics", 3), {}, lambda v: (v["mse"], v["lazy"]) == (100, 1600)),
    (step("regression-metrics", 6), {}, lambda v: abs(v["r2"]) < 0.01),
    (step("forest", 1), {}, lambda v: v["favourite_share"] > 0.5),
    (step("adaboost", 3), {}, lambda v: (v["missed"], v["missed_share"]) == approx((4, 0.5))),
    (step("adaboost", 3), {}, lambda v: v["say"] == approx(say(4, 20))),
    (step("adaboost", 6), {}, lambda v: v["training_error"] > 0 and v["validation_error"] < 0.1),
    (step("adaboost", 6), {"rounds": 25}, lambda v: v["validation_error"] > 0.2),
    (by_id["boosting-definition"], {}, lambda v: v["wrong"] == 4),
    (by_id["bagging-lowers"], {"bagged": 20}, lambda v: v["bias2"] > 400),
    (by_id["boosting-tuning"], {"depth": 3}, lambda v: v["training_error"] < 0.001),
    (by_id["importance-id"], {}, lambda v: v["extra_impurity"] > 0.3 > 10 * v["extra_permutation"]),
]


@pytest.mark.parametrize(("source", "moves", "claim"), CLAIMED)
def test_a_claim_holds_in_its_example(source, moves, claim):
    assert claim(values(source, **moves))


def test_the_toy_that_is_said_to_fool_the_trees_that_never_saw_it_does():
    example = step("bagging", 6).example
    line = next(line for line in drawn(example) if line.startswith("never saw it"))
    dinosaur, other = map(int, re.findall(r"\d+", line))
    assert f"never saw the {example['toy']}" in said(step("bagging", 6))
    assert dinosaur > other


@pytest.mark.parametrize(
    ("topic", "directions"),
    [
        ("bias-variance", "up down up"),
        ("bagging", "down down"),
        ("forest", "down down"),
        ("adaboost", "up down down"),
        ("gradient-boosting", "down up down"),
        ("importance", "down up down"),
    ],
)
def test_a_lessons_predictions_bear_out_their_reasons(topic, directions):
    steps = [it for it in next(it for it in DECK.topics if it.id == topic).lesson if it.predict]
    found = [draw_challenge(it, Random(0), opened).outcome.direction for it in steps]
    assert found == directions.split()


@pytest.mark.parametrize(
    ("name", "control", "rises_with_it"),
    [
        ("depth-and-variance", "depth", True),
        ("bagging-which-way", "bagged", False),
        ("forest-features-which-way", "max_features", True),
        ("boosting-rounds-which-way", "rounds", False),
    ],
)
def test_every_draw_of_a_prediction_bears_out_its_reason(name, control, rises_with_it):
    for seed in range(12):
        draw = draw_challenge(by_id[name], Random(seed), opened)
        raised = int(draw.example_after[control]) > int(draw.example[control])
        assert draw.outcome.direction == ("up" if raised == rises_with_it else "down")


TAUGHT = {
    "bias": ("bias-variance", 2),
    "MSE": ("bias-variance", 3),
    "stump": ("bias-variance", 5),
    "bootstrap|replacement": ("bagging", 1),
    "bagging|bagged|ensemble": ("bagging", 4),
    "out.of.bag": ("bagging", 6),
    "correlat": ("forest", 1),
    "forest": ("forest", 3),
    "boosting|adaboost": ("adaboost", 1),
    "weak learner": ("adaboost", 5),
    "residual": ("gradient-boosting", 1),
    "gradient": ("gradient-boosting", 3),
    "learning.rate": ("gradient-boosting", 4),
    "XGBoost|LightGBM": ("gradient-boosting", 8),
    "permutation": ("importance", 4),
    "MAE": ("regression-metrics", 1),
    "RMSE": ("regression-metrics", 2),
    "R²": ("regression-metrics", 3),
    "extrapolat": ("regression-metrics", 5),
}


@pytest.mark.parametrize("topic", [topic.id for topic in DECK.topics])
def test_no_term_is_used_before_its_lesson(topic):
    assert used_too_early(DECK, topic, TAUGHT) == []

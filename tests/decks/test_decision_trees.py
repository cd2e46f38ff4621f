"""The deck teaches in order, and each number that it states is what its example works out."""

from random import Random

import pytest

from leitlab.marking.challenge import draw_challenge
from tests.decks.bundled import by_id, decks
from tests.decks.screens import opened, said, used_too_early

deck = decks["decision-trees"]
topics = {topic.id: topic for topic in deck.topics}

# Each term, and the lesson step that teaches it.
TAUGHT = {
    "pure": ("questions", 3),
    "node|root|parent|leaf|branch": ("questions", 6),
    "target|supervised": ("questions", 8),
    "gini|impurity": ("gini", 2),
    "purity": ("gini", 4),
    "weighted": ("gini", 5),
    "CART": ("gini", 7),
    "greed": ("gini", 8),
    "validation|held.out|noise": ("overfitting", 4),
    "overfit|underfit": ("overfitting", 5),
    "pre-prun": ("overfitting", 6),
    "post-prun": ("pruning", 3),
    "XOR": ("pruning", 4),
    "α|cost-complexity": ("pruning", 7),
    "cross-valid": ("pruning", 8),
    "entropy": ("entropy", 1),
    "information gain": ("entropy", 5),
    "regression": ("regression", 1),
    "variance": ("regression", 4),
    "SSE": ("regression", 6),
    "importance": ("strengths", 2),
    "outlier": ("strengths", 4),
    "ID3": ("gain-ratio", 1),
    "gain.ratio": ("gain-ratio", 3),
    r"C4\.5": ("gain-ratio", 5),
    "chi-square|χ": ("chi-square", 2),
    "p-value|significan": ("chi-square", 5),
    "CHAID": ("chi-square", 7),
    "grafting": ("adding", 2),
    r"[Bb]oosting|C5\.0": ("adding", 3),
}


@pytest.mark.parametrize("topic", topics)
def test_no_screen_uses_a_term_before_a_lesson_has_taught_it(topic):
    assert used_too_early(deck, topic, TAUGHT) == []


def step(topic, number):
    return topics[topic].lesson[number - 1]


# Where it is said, the controls that are moved, and the words with the scene's values in them.
STATED = [
    (step("gini", 5), {"cut": 8}, "({left:g} × {left_gini:g} + {right:g} × {right_gini:g}) / 20"),
    (step("gini", 5), {"cut": 8}, "= {best:.2f}."),
    (step("gini", 7), {}, "it gets {cart_wrong:g} toys wrong"),
    (step("pruning", 6), {}, "worth −{price:g}, +20"),
    (step("entropy", 3), {"cars": 4, "balls": 4}, "that is {entropy:g} bits"),
    (step("chi-square", 3), {}, "tails' {chi_square:g} be luck"),
    (by_id["gini-never-worse"], {}, "scores {parent_gini:.3f}"),
    (by_id["gini-definition"], {}, "24 / 64 = {gini:g}"),
    (by_id["chi-square-root"], {}, "= {chi_square:g}."),
    (by_id["validation-numbers"], {}, "training SSE is {training_sse:g}"),
]


@pytest.mark.parametrize(("source", "moves", "words"), STATED, ids=[row[2] for row in STATED])
def test_a_stated_number_is_the_examples_own(source, moves, words):
    assert words.format(**opened(source.example, **moves).scene.values) in said(source)


# Where it is claimed, the controls that are moved, and the claim as a condition.
CLAIMED = [
    (step("questions", 3), {"cut": 4.5}, lambda v: v["left"] == 5 and v["left_gini"] > 0),
    (step("questions", 7), {"asked": 2}, lambda v: not v["is_wrong"]),
    (step("questions", 8), {"splits": 2}, lambda v: v["wrong"] == 150 - 144),
    (step("gini", 9), {"feature": "petal_width", "cut": 0.8}, lambda v: v["left"] == 50),
    (step("overfitting", 4), {}, lambda v: v["validation_wrong"] == 1),
    (step("pruning", 2), {}, lambda v: (v["training_wrong"], v["validation_wrong"]) == (1, 9)),
    (step("pruning", 3), {}, lambda v: (v["training_wrong"], v["validation_wrong"]) == (2, 4)),
    (step("pruning", 3), {}, lambda v: v["best_leaves"] == 3),
    (step("pruning", 6), {"price": 19}, lambda v: v["late_leaves"] == 4),
    (step("pruning", 6), {"price": 20}, lambda v: v["late_leaves"] == 1),
    (step("pruning", 7), {"step": 3}, lambda v: v["leaves"] == 3 == v["best_step"]),
    (step("regression", 6), {"leaves": 4}, lambda v: v["sse"] == v["best_sse"]),
    (step("gain-ratio", 3), {}, lambda v: round(v["gain"] / v["gain_ratio"], 2) == 4.32),
    (step("chi-square", 5), {"feature": "colour"}, lambda v: 0.4 < v["p"] < 0.5),
    (by_id["greedy"], {"left": "tail_cm ≤ 4.5"}, lambda v: (v["wrong"], v["cart_wrong"]) == (2, 3)),
    (by_id["post-pruning-definition"], {}, lambda v: v["training_wrong"] == 1 + 2),
    (by_id["post-pruning-definition"], {}, lambda v: v["validation_wrong"] == 9 - 8),
    (by_id["count-or-fraction"], {"min_samples_leaf": 0.25}, lambda v: v["smallest_leaf"] == 5),
    (by_id["min-samples-split"], {}, lambda v: v["smallest_leaf"] == 3),
]


@pytest.mark.parametrize(("source", "moves", "claim"), CLAIMED)
def test_a_claim_holds_in_its_example(source, moves, claim):
    assert claim(opened(source.example, **moves).scene.values)


def test_the_first_question_stays_whichever_two_toys_are_lost():
    example = by_id["unstable-definition"].example
    for sample in range(1, 21):
        fresh = opened(example, sample=sample).scene.panels()[1]
        assert fresh.nodes[0].label.startswith("tail_cm")


@pytest.mark.parametrize(
    ("card", "directions"),
    [
        ("one-more-split", {"down"}),
        ("snip-training", {"up", "the same"}),
        ("id-which-way", {"up"}),
        ("scaling-which-way", {"the same"}),
        ("ratio-which-way", {"down"}),
        ("graft-which-way", {"up", "the same"}),
        ("cost-which-way", {"up"}),
    ],
)
def test_every_draw_of_a_prediction_bears_out_its_reason(card, directions):
    draws = (draw_challenge(by_id[card], Random(seed), opened) for seed in range(25))
    assert {draw.outcome.direction for draw in draws} <= directions

"""The deck teaches in order, and each number that it states is what its example works out."""

from random import Random

import pytest

from leitlab.marking.challenge import draw_challenge
from tests.decks.bundled import by_id, decks
from tests.decks.screens import opened, said, used_too_early

deck = decks["classification-metrics"]
topics = {topic.id: topic for topic in deck.topics}


# Each term, and the lesson step that teaches it.
TAUGHT = {
    "feature|label": ("basics", 2),
    "accuracy": ("basics", 4),
    "training|model": ("basics", 5),
    "score|threshold": ("four-piles", 1),
    "positive|negative|TP|TN|FP|FN|flag": ("four-piles", 5),
    "matrix": ("four-piles", 7),
    "precision": ("precision-recall", 2),
    "recall": ("precision-recall", 3),
    "imbalanced": ("f1", 2),
    "paradox": ("f1", 2),
    "F1": ("f1", 4),
    "TPR|FPR": ("roc", 4),
    "ROC": ("roc", 5),
    "AUC": ("auc", 5),
    "prevalence|base rate": ("base-rates", 1),
    "specificity": ("base-rates", 2),
    "NPV": ("base-rates", 5),
    "reliability": ("probabilities", 2),
    "overconfident": ("probabilities", 3),
    "Brier": ("probabilities", 5),
    "log loss": ("probabilities", 6),
    "sensitivity": ("screening", 5),
    "oversampl": ("rare-classes", 5),
    "leak": ("leaks", 2),
    "nested": ("leaks", 4),
    "pipeline|preprocess": ("leaks", 5),
    "stratified": ("leaks", 6),
    "precision at k": ("choosing", 4),
    "support": ("report", 4),
    "macro": ("report", 5),
    "balanced accuracy": ("summaries", 2),
    "MCC": ("summaries", 3),
    "beta": ("summaries", 5),
    "micro": ("summaries", 7),
    "trapezoid": ("areas", 3),
    "SMOTE": ("imbalance", 6),
    r"folds?\b": ("cross-validation", 2),
}


@pytest.mark.parametrize("topic", topics)
def test_no_screen_uses_a_term_before_a_lesson_has_taught_it(topic):
    assert used_too_early(deck, topic, TAUGHT) == []


def step(topic, number):
    return topics[topic].lesson[number - 1]


# Where it is said, the controls that are moved, and the words with the scene's values in them.
STATED = [
    (step("choosing", 4), {"threshold": 0.75}, "{tp:g} of the {flagged:g} are dinosaurs"),
    (by_id["interview-cross-validation"], {}, "{lowest:.0%} or {highest:.0%}, where the mean is"),
    (step("basics", 3), {}, "{best:g} toys right"),
    (step("basics", 4), {}, "here {right:g} / 20 = {accuracy:g}, or {accuracy:.0%}"),
    (step("basics", 6), {}, "gets {right:g} of its 14"),
    (step("basics", 7), {"robot": "memory"}, "perfect {accuracy:.0%}"),
    (step("precision-recall", 1), {}, "Of the {flagged:g} toys in it, {tp:g} are"),
    (step("precision-recall", 3), {}, "here {tp:g} of the 8"),
    (step("f1", 4), {}, "mean of {precision:.0%} and {recall:.0%}"),
    (step("f1", 7), {"threshold": 1}, "{accuracy:.0%} accurate"),
    (step("auc", 1), {}, "against all {wins:g}"),
    (step("auc", 2), {"case": 8}, "that {losses:g} of the other"),
    (step("auc", 3), {}, "78.5 of {pairs:g}, or **{auc:.3f}**"),
    (step("auc", 6), {}, "AUC is **{auc:g}**"),
    (step("auc", 7), {}, "AUC is **{auc:g}**"),
    (step("costs", 1), {}, "With {fp:g} false alarms and {fn:g} misses, the bill is {cost:g}"),
    (step("screening", 1), {}, "leaves {tn:g} of them"),
    (step("rare-classes", 3), {}, "{others:g} other toys and only {dinosaurs:g} dinosaurs"),
    (step("rare-classes", 5), {"method": "over"}, "until there are {dinosaurs:g}"),
    (step("report", 2), {"class": "bird"}, "1 of the {support:g} birds"),
    (step("cross-validation", 1), {}, "of those {test_rows:g} toys"),
    (step("cross-validation", 2), {}, "From {lowest:.0%} to {highest:.0%}"),
    (step("cross-validation", 4), {}, "here {mean:g}"),
    (by_id["classifier-defined"], {}, "with {best:g} toys right"),
    (by_id["accuracy-defined"], {"cut": 23}, "{right:g} of the 20"),
    (by_id["precision-wrong-formula"], {}, "{tp:g} / 8 = {recall:g}"),
    (by_id["f1-is-not-precision"], {}, "F1 is {f1:g}"),
    (by_id["accuracy-baseline"], {}, "gets {accuracy:.0%}, and"),
    (by_id["accuracy-baseline"], {}, "finds {tp:g} of the 100"),
    (by_id["report-rare-class"], {}, "{macro:.3f}, against the weighted {weighted:.3f}"),
]


@pytest.mark.parametrize(("source", "moves", "words"), STATED, ids=[row[2] for row in STATED])
def test_a_stated_number_is_the_examples_own(source, moves, words):
    assert words.format(**opened(source.example, **moves).scene.values) in said(source)


# Where it is claimed, the controls that are moved, and the claim as a condition.
CLAIMED = [
    (step("leaks", 6), {}, lambda v: v["fewest"] == 0),
    (by_id["interview-errors"], {}, lambda v: v["fn"] == 4),
    (step("basics", 6), {}, lambda v: v["test_accuracy"] == 4 / 6),
    (step("basics", 7), {"robot": "memory"}, lambda v: v["test_accuracy"] == 0.5),
    (step("four-piles", 2), {}, lambda v: v["fp"] == 4),
    (step("precision-recall", 5), {"threshold": 0.25}, lambda v: v["precision"] <= 0.5),
    (step("f1", 1), {}, lambda v: v["accuracy"] > v["lazy_accuracy"]),
    (step("f1", 2), {"positives": 5}, lambda v: v["accuracy"] < v["lazy_accuracy"]),
    (step("roc", 6), {"threshold": 0.7}, lambda v: (v["tp"], v["fp"]) == (5, 1)),
    (step("auc", 7), {}, lambda v: v["tp"] == 0),
    (step("auc", 8), {}, lambda v: v["auc_a"] > v["auc_b"]),
    (step("auc", 9), {}, lambda v: v["auc_a"] > v["auc_b"] and v["tpr_a"] < v["tpr_b"]),
    (step("costs", 2), {"threshold": 0.25}, lambda v: v["fp"] == v["least_cost"] == 8),
    (step("costs", 5), {}, lambda v: v["best_threshold"] < 0.2),
    (step("report", 7), {"class": "Chinstrap"}, lambda v: v["f1"] < v["macro"] < v["weighted"]),
    (step("cross-validation", 1), {}, lambda v: v["score"] == 3 / 5),
    (step("cross-validation", 6), {}, lambda v: v["mean"] > 0.9),
    (by_id["classifier-defined"], {"feature": "height"}, lambda v: v["best"] < 16),
    (by_id["classifier-defined"], {"feature": "teeth"}, lambda v: v["best"] < 16),
    (by_id["threshold"], {}, lambda v: v["flagged"] == 2),
    (by_id["undersampling-price"], {}, lambda v: v["rows"] == 2 * (1506 - 1431)),
    (by_id["resample-after-split"], {}, lambda v: v["leaky_auc"] > 0.9 > 0.55 > v["honest_auc"]),
    (by_id["precision-recall-when-rare"], {}, lambda v: v["precision"] < 0.1),
]


@pytest.mark.parametrize(("source", "moves", "claim"), CLAIMED)
def test_a_claim_holds_in_its_example(source, moves, claim):
    assert claim(opened(source.example, **moves).scene.values)


def test_the_best_f1_of_the_toys_is_where_the_card_says():
    example = {**by_id["best-f1"].example, "threshold": "0"}
    stops = opened(example).controls[0].stops
    assert [at for at in stops if opened(example, threshold=at).scene.values["f1"] > 0.71] == [0.7]


@pytest.mark.parametrize(
    ("card", "rises_with_the_move"),
    [
        ("predict-misses", True),
        ("predict-recall", False),
        ("predict-best-threshold", False),
        ("predict-precision", True),
        ("predict-test-size", False),
    ],
)
def test_every_draw_of_a_prediction_bears_out_its_reason(card, rises_with_the_move):
    for seed in range(40):
        draw = draw_challenge(by_id[card], Random(seed), opened)
        rises = (draw.given["end"] > draw.given["start"]) == rises_with_the_move
        assert draw.outcome.direction == ("up" if rises else "down"), draw.given

"""The deck teaches in order, and each number that it states is what its example works out."""

import re
from random import Random

import pytest

from leitlab.cards.model import LessonStep
from leitlab.marking.challenge import check_challenge, draw_challenge
from leitlab.render.terminal.layout import Renderer
from leitlab.render.terminal.palette import NONE
from leitlab.subjects import catalogue, open_example
from tests.decks.bundled import by_id, decks

deck = decks["classification-metrics"]
topics = {topic.id: topic for topic in deck.topics}
cards = list({card.id: card for card in deck.cards}.values())


def opened(example, **changes):
    values = {**example, **{key: str(value) for key, value in changes.items()}}
    return open_example(values.pop("name"), values)


def drawn(example, height=13):
    lines = Renderer(76, height, NONE).render(opened(example).scene).lines
    return ["".join(segment.text for segment in line) for line in lines]


def on_screen(source):
    """All that a step or a card puts before the learner, but for its code."""
    example = source.example
    if source.goal or source.predict:
        example = draw_challenge(source, Random(0), opened).example_after
    if isinstance(source, LessonStep):
        words = [source.say, source.why]
    else:
        words = [source.question, source.answer, source.filled, source.details, source.formula]
        words += [source.why, source.choices, source.points]
    if example:
        view = opened(example)
        words += [*drawn(example), view.scene.try_answer, *(it.label for it in view.controls)]
    return " ".join(" ".join(map(str, words)).split())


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
    "F1": ("f1", 4),
    "TPR|FPR": ("roc", 4),
    "ROC": ("roc", 5),
    "AUC": ("auc", 5),
    "specificity": ("screening", 2),
    "sensitivity": ("screening", 5),
    "prevalence": ("rare-classes", 2),
    "oversampl": ("rare-classes", 5),
    "support": ("report", 4),
    "macro": ("report", 5),
    r"folds?\b": ("cross-validation", 2),
}


def needed(topic):
    return {name for need in topics[topic].needs for name in (need, *needed(need))}


@pytest.mark.parametrize("topic", topics)
def test_no_screen_uses_a_term_before_a_lesson_has_taught_it(topic):
    own = [card for card in cards if card.topic == topic]
    screens = [on_screen(source) for source in [*topics[topic].lesson, *own]]
    early = []
    for term, (teacher, step) in TAUGHT.items():
        uses = re.compile(rf"\b(?:{term})", re.IGNORECASE if term.islower() else 0).search
        if teacher == topic:
            assert uses(screens[step - 1]), term
        if teacher not in needed(topic):
            before = screens[: step - 1] if teacher == topic else screens
            early += [(term, screen[:60]) for screen in before if uses(screen)]
    assert early == []


@pytest.mark.parametrize("topic", topics)
def test_a_lesson_is_short_and_the_learner_acts_at_least_every_third_step(topic):
    acts = "".join("!" if step.goal or step.predict else "." for step in topics[topic].lesson)
    assert 5 <= len(acts) <= 10
    assert "..." not in acts
    assert sum(card.is_marked for card in cards if card.topic == topic) >= 3, "to test out with"


@pytest.mark.parametrize("card", cards, ids=lambda card: card.id)
def test_a_card_explains_itself_and_shows_only_what_it_needs(card):
    assert card.topic in topics
    assert bool(card.points) >= ("eli5" in card.tags)
    assert set(card.choices or ()) - {card.answer} <= set(card.why if card.choices else ())
    if card.problem:
        return
    assert {"show", "controls"} <= card.example.keys()
    if card.kind.is_challenge:
        assert card.given, "a fresh start"
    elif goal := card.example.get("goal"):
        check_challenge(LessonStep(0, "", card.example, goal), opened)
    else:
        assert card.example["reveal"]
    assert card.kind.is_challenge or len(drawn(card.example, 18)) <= 18


def test_a_claim_to_be_judged_is_sometimes_right():
    answers = [card.answer for card in cards if "spot-the-error" in card.tags]
    assert 0.25 < answers.count("Right") / len(answers) < 0.75


@pytest.mark.parametrize("name", [it.name for it in catalogue() if it.subject == deck.name])
def test_an_examples_own_suggestion_is_checked_or_answered(name):
    first = {"name": name}
    focuses = [it.options for it in opened(first).controls if it.key == "focus"]
    for example in [{**first, "focus": focus} for options in focuses for focus in options] or [
        first
    ]:
        scene = opened(example).scene
        assert all(panel.name for panel in scene.panels())
        assert scene.values
        assert bool(scene.try_goal) != bool(scene.try_answer)
        if scene.try_goal:
            check_challenge(LessonStep(0, "", example, scene.try_goal), opened)


def step(topic, number):
    return topics[topic].lesson[number - 1]


# Where it is said, the controls that are moved, and the words with the scene's values in them.
STATED = [
    (step("basics", 3), {}, "{best:g} toys right"),
    (step("basics", 4), {}, "here {right:g} / 20, or {accuracy:.0%}"),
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


def said(source):
    text = source.say if isinstance(source, LessonStep) else source.question
    return " ".join(f"{text} {source.why} {' '.join(source.example.values())}".split())


@pytest.mark.parametrize(("source", "moves", "words"), STATED, ids=[row[2] for row in STATED])
def test_a_stated_number_is_the_examples_own(source, moves, words):
    assert words.format(**opened(source.example, **moves).scene.values) in said(source)


# Where it is claimed, the controls that are moved, and the claim as a condition.
CLAIMED = [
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

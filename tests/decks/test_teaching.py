"""What every bundled lesson, card and example owes a beginner."""

import pytest

from leitlab.cards.model import LessonStep
from leitlab.marking.challenge import check_challenge
from leitlab.subjects import example_names
from tests.decks.bundled import decks, each_card
from tests.decks.screens import drawn, opened

TOPICS = {f"{name}/{it.id}": (deck, it) for name, deck in decks.items() for it in deck.topics}


@pytest.mark.parametrize("name", TOPICS)
def test_a_lesson_is_short_and_the_learner_acts_at_least_every_third_step(name):
    deck, topic = TOPICS[name]
    acts = "".join("!" if step.goal or step.predict else "." for step in topic.lesson)
    assert 5 <= len(acts) <= 10
    assert "..." not in acts
    assert sum(card.is_marked for card in deck.cards if card.topic == topic.id) >= 3, "to test out"


@each_card()
def test_a_card_explains_itself_and_shows_only_what_it_needs(card):
    assert card.topic
    assert bool(card.points) >= ("eli5" in card.tags)
    wrong = set(card.choices or ()) - {card.answer, *card.right_choices}
    assert wrong <= set(card.why if card.choices else ())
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


@pytest.mark.parametrize("name", decks)
def test_a_claim_to_be_judged_is_sometimes_true(name):
    answers = [card.answer for card in decks[name].cards if "spot-the-error" in card.tags]
    assert 0.25 < answers.count("True") / len(answers) < 0.75


def test_the_longer_reason_for_false_is_no_safe_guess():
    leads = []
    for card in (card for deck in decks.values() for card in deck.cards):
        others = [c for c in card.choices or () if c.startswith("False (") and c != card.answer]
        if len(others) == 1:
            leads.append(len(card.answer) - len(others[0]))
    assert sum(lead > 0 for lead in leads) <= len(leads) / 2


def ways_to_open(example, keys=("view", "algorithm", "criterion", "focus")):
    """Each setting of the controls that change what an example suggests."""
    for control in opened(example).controls:
        if control.key in keys and control.key not in example:
            for option in control.options:
                yield from ways_to_open({**example, control.key: option})
            return
    yield example


@pytest.mark.parametrize("name", sorted(set(example_names()) - {"formula"}))
def test_an_examples_own_suggestion_is_checked_or_answered(name):
    for example in ways_to_open({"name": name}):
        scene = opened(example).scene
        assert all(panel.name for panel in scene.panels())
        assert scene.values
        assert bool(scene.try_goal) != bool(scene.try_answer)
        if scene.try_goal:
            check_challenge(LessonStep(0, "", example, scene.try_goal), opened)

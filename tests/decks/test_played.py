"""Every bundled lesson and challenge, played by its keys on the real screen at 80x24."""

import random

import pytest

from leitlab.library import TopicId
from leitlab.study.policies import Chosen
from leitlab.study.session import Session
from leitlab.tui.study import StudyScreen
from leitlab.tui.widgets.challenge_view import ChallengeView
from leitlab.tui.widgets.scene_view import SceneView
from tests.decks.bundled import decks, entries
from tests.tui.driving import drive
from tests.tui.playing import answer, learning, press

LESSONS = {
    f"{name}/{topic.id}": topic
    for name, deck in decks.items()
    for topic in deck.topics
    if topic.lesson
}
CHALLENGES = {
    f"{name}/{card.id}": card for (name, _), card in entries.items() if card.kind.is_challenge
}


def test_there_are_lessons_and_challenges_to_play():
    assert len(LESSONS) >= 16 and len(CHALLENGES) >= 25


def assert_is_all_in_view(user):
    view = user.app.screen.query_one(ChallengeView)
    assert view.live.play.is_settled or not view.challenge.example, user.sees
    assert not view.query_one(SceneView).hidden_lines, user.sees
    assert not user.messages


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_plays_to_its_end(name):
    count = len(LESSONS[name].lesson)

    async def script(user):
        await press(user)
        for step in range(1, count + 1):
            assert f"step {step} of {count}" in user.sees
            assert_is_all_in_view(user)
            await answer(user)
            assert_is_all_in_view(user)
            await press(user, "enter")
        assert user.library.lessons_done() == {TopicId.named(name, ""): "finished"}

    learning(script, name)


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_card_is_solved_and_moves_up(name):
    def item(library):
        cards = library.cards([name.partition("/")[0]])
        return next(each for each in cards if each.card.id == CHALLENGES[name].id)

    def first_screen(library):
        return StudyScreen(Session(Chosen(library, [item(library).key]), random.Random(0)))

    async def script(user):
        await press(user)
        assert_is_all_in_view(user)
        assert "folded" not in user.sees, user.sees
        await answer(user)
        assert_is_all_in_view(user)
        await press(user, "enter")
        assert item(user.library).standing.box == 2

    drive(script, first_screen, (80, 24))

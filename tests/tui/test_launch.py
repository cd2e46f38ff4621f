"""A marked first card is drawn after the first paint, and closing early is safe."""

import random

import pytest
from textual import events

from leitlab.library import Selection
from leitlab.study.policies import Study
from leitlab.study.session import Session
from leitlab.tui.study import StudyScreen
from tests.tui.driving import at_home, drive, numbered, write_deck

GOAL = "- {question: Find them all., example: {name: confusion-matrix}, goal: recall = 1}"


def launching(script):
    def first_screen(library):
        policy = Study(library, Selection(("mine",)))
        return StudyScreen(Session(policy, random.Random(0), draws=False))

    drive(script, first_screen, (80, 24))


@pytest.mark.parametrize(
    ("deck", "before", "after"),
    [
        ("- {question: Sums, problem: precision}", "Drawing the numbers…", "precision"),
        ("- {question: Say yes, answer: 'yes', accept: []}", "Say yes", "Type your answer"),
        (GOAL, "Find them all.", "Your turn"),
    ],
)
def test_an_undrawn_card_is_painted_but_cannot_be_graded(home, monkeypatch, deck, before, after):
    draw_first = StudyScreen._draw_first
    monkeypatch.setattr(StudyScreen, "_draw_first", lambda _: None)

    async def script(user):
        await user.press("space", "3", "s")
        assert before in user.sees and after not in user.sees
        assert not user.app.screen.session.steps
        draw_first(user.app.screen)
        await user.press()
        assert after in user.sees

    write_deck(home, deck)
    launching(script)


def test_letters_typed_while_the_first_card_is_drawn_are_no_commands(home, monkeypatch):
    early, draw = [], Session.draw

    def slowly(session):
        early.extend(events.Key(letter, letter) for letter in "sq")
        draw(session)

    async def script(user):
        await user.press()
        screen = user.app.screen
        for key in early:  # as if they had been sent on before the field had the focus
            screen.post_message(key)
        await user.press("y", "e", "s", "enter")
        assert early and not screen.session.steps
        assert screen.session.attempt.mark.right

    monkeypatch.setattr(Session, "draw", slowly)
    write_deck(home, "- {question: Say yes, answer: 'yes', accept: []}")
    launching(script)


def test_a_first_card_that_cannot_be_drawn_is_skipped_with_its_reason(home):
    async def script(user):
        await user.press()
        assert "Question 0?" in user.sees
        assert "already holds" in user.messages[0]

    write_deck(home, GOAL.replace("= 1", ">= 0") + "\n" + numbered(1))
    launching(script)


def test_quitting_as_a_session_starts_is_no_crash(world, home):
    async def script(user):
        user.app.screen.action_study()
        user.app.exit()

    write_deck(home, GOAL)
    at_home(script)


def test_a_double_click_beside_the_palette_closes_only_the_palette(home):
    async def script(user):
        await user.press("ctrl+p")
        for _ in range(2):
            user.app.screen.post_message(events.Click(None, 0, 23, 0, 0, 1, False, False, False))
        await user.press()
        assert "choose" in user.sees
        assert len(user.app.screen_stack) == 1

    write_deck(home, numbered(1))
    at_home(script)

"""Plays lessons and challenges by their keys."""

import random

from textual import events

from leitlab.examples.controls import Action, Slider
from leitlab.study.policies import Learn
from leitlab.study.session import Session
from leitlab.study.topics import find_topic
from leitlab.tui.study import StudyScreen
from leitlab.tui.widgets.challenge_view import ChallengeView
from tests.tui.driving import drive

GUESS_KEYS = {"up": "up", "down": "down", "the same": "="}


def learning(script, topic, size=(80, 24)):
    def first_screen(library):
        return StudyScreen(Session(Learn(library, find_topic(library, topic)), random.Random(0)))

    drive(script, first_screen, size)


async def press(user, *keys):
    """All at once, as a fast typist would, and then waits for the picture."""
    for key in keys[:-1]:
        user.app.post_message(events.Key(key, None))
    await user.press(*keys[-1:])
    await user.app.workers.wait_for_complete()
    await user.pilot.pause()


async def answer(user):
    """Does what the step or the card in view asks, if it asks anything."""
    view = user.app.screen.query_one(ChallengeView)
    challenge = view.challenge
    if challenge.predict:
        await press(user, GUESS_KEYS[challenge.outcome.direction])
        assert "✓  Right." in user.sees
    elif challenge.goal:
        assert view.is_open, "the goal already holds"
        for move in challenge.solution.moves:
            await _make(user, view.live.play, move)
        assert "✓  You did it." in user.sees


async def _make(user, play, move):
    if isinstance(move, Action):
        await press(user, move.hotkey)
        return
    index = play.index_of(move.key)
    keys = ["tab"] * ((index - play.chosen) % len(play.controls))
    stops = list(move.stops if isinstance(move, Slider) else move.options)
    now, wanted = play.controls[index].value, stops.index(move.value)
    if now not in stops:
        keys.append("home")
    steps = wanted - (stops.index(now) if now in stops else 0)
    await press(user, *keys, *["right" if steps > 0 else "left"] * abs(steps))

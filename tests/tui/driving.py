"""Drives the real app through Textual's Pilot."""

import asyncio
import random
from contextlib import closing

from textual import events

from leitlab.library import Library, Selection
from leitlab.settings import load_settings
from leitlab.study.policies import Study
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
from leitlab.tui import working
from leitlab.tui.app import LeitlabApp
from leitlab.tui.home import HomeScreen
from leitlab.tui.presses import Presses
from leitlab.tui.study import StudyScreen

working.BRIEF = 60  # a change is over when its key has been pressed, however slow the machine is


class Stopwatch:
    """A clock that moves only when it is told to."""

    now = 0.0

    def __call__(self):
        return self.now


class TimedApp(LeitlabApp):
    """Keys arrive by the stopwatch, however slow the machine is."""

    def __init__(self, first_screen, library, stopwatch):
        super().__init__(first_screen, library)
        self.stopwatch, self.presses = stopwatch, Presses(self, stopwatch)

    async def on_event(self, event):
        if isinstance(event, events.Key) and not event.is_forwarded:
            event.time = self.stopwatch.now
        await super().on_event(event)


class User:
    def __init__(self, pilot, library, stopwatch):
        self.pilot, self.app, self.library, self.stopwatch = pilot, pilot.app, library, stopwatch

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def sees(self):
        return "\n".join(self.lines)

    @property
    def messages(self):
        return [notification.message for notification in self.app._notifications]

    @property
    def problem(self):
        return self.app.screen.session.attempt.problem

    async def press(self, *keys):
        """Presses keys at leisure."""
        for key in keys:
            self.stopwatch.now += 5
            await self.pilot.press(key)
        await self.pilot.pause()

    async def space_after(self, *gaps, key="space"):
        """Presses Space, or `key`, after each gap in seconds, and then leaves it alone."""
        for gap in gaps:
            self.stopwatch.now += gap
            await self.pilot.press(key)
        self.stopwatch.now += 5
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()

    async def click(self, text, times=1):
        self.stopwatch.now += 5
        y = next(y for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(self.lines[y].index(text), y), times=times)
        await self.pilot.pause()


def open_library():
    library = Library(load_settings())
    library.refresh()
    return library


def drive(script, first_screen, size):
    async def run(library):
        stopwatch = Stopwatch()
        app = TimedApp(lambda: first_screen(library), library, stopwatch)
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            await script(User(pilot, library, stopwatch))

    with closing(open_library()) as library:
        asyncio.run(run(library))


def at_home(script, size=(80, 24)):
    drive(script, HomeScreen, size)


def studying(script, deck="mine", size=(80, 24)):
    def first_screen(library):
        session = Session(Study(library, Selection(decks=(deck,))), random.Random(0))
        return StudyScreen(session)

    drive(script, first_screen, size)


def quizzing(script, count, size=(80, 24)):
    def first_screen(library):
        quiz = Session(Quiz(library, Selection(decks=("mine",)), count), random.Random(0))
        return StudyScreen(quiz)

    drive(script, first_screen, size)


def write_deck(home, text, name="mine"):
    (home / "decks" / f"{name}.yaml").write_text(text, encoding="utf-8")


def numbered(count):
    return "".join(f"- question: Question {n}?\n  answer: Reply {n}.\n" for n in range(count))


def boxes(user, deck="mine"):
    """The box of each card, in the deck's order."""
    items = user.library.cards([deck])
    return [item.standing.box for item in items]

"""The schedulers compared. Each is a generator that has the learner study one day at each step."""

import math
import random
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import count
from pathlib import Path

from leitlab.leitner import Grade
from leitlab.library import Library, Selection
from leitlab.settings import Settings
from leitlab.study.policies import Study
from leitlab.study.session import Session
from tests.benchmarks.scheduling_learners import FsrsMemory, noon

CARDS = 1000
NEW_PER_DAY = 10


def leitner(schedule, learner, pace):
    """The product itself: a real library, and a session a day on a clock that is moved."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            Path(folder),
            Path(folder, "config.yaml"),
            schedule=schedule._replace(pace=pace),
            new_per_day=NEW_PER_DAY,
        )
        settings.decks_folder.mkdir()
        deck = "".join(f"- question: {card}\n  answer: a\n" for card in range(CARDS))
        (settings.decks_folder / "simulated.yaml").write_text(deck, "utf-8")
        day, rng = 0, random.Random(0)
        with closing(Library(settings, lambda: noon(day))) as library:
            library.refresh()
            for pragma in (
                "synchronous = OFF",
                "journal_mode = MEMORY",
                "locking_mode = EXCLUSIVE",
            ):
                library.store.db.execute(f"PRAGMA {pragma}")
            while True:
                session = Session(Study(library, Selection(("simulated",))), rng)
                while session.current:
                    right = learner.answer(int(session.current.card.question), day)
                    session.answer(Grade.GOOD if right else Grade.MISSED)
                yield
                day += 1


class Sm2Card:
    """SM-2, where a right answer has quality 4, which keeps the ease, and a miss has quality 2."""

    def __init__(self, pace):
        self.pace, self.ease, self.interval, self.seen, self.due = pace, 2.5, 0, None, 0

    def learn(self, day, right):
        if day == self.seen:
            return
        if right:
            self.interval = {0: 1, 1: 6}.get(self.interval) or math.ceil(self.interval * self.ease)
        else:
            self.interval, self.ease = 0, max(1.3, self.ease - 0.32)
        self.seen, self.due = day, day + max(1, round(max(self.interval, 1) * self.pace))


def _by_due_day(cards, learner):
    """The peers' queue: every due card, and the day's new ones. A miss is repeated until right."""
    due = defaultdict(list)
    for card in range(CARDS):
        due[card // NEW_PER_DAY].append(card)
    for day in count():
        for card in due.pop(day, ()):
            right = False
            while not right:
                right = learner.answer(card, day)
                cards[card].learn(day, right)
            due[cards[card].due].append(card)
        yield


def sm2(learner, pace):
    return _by_due_day([Sm2Card(pace) for _ in range(CARDS)], learner)


def fsrs(learner, retention):
    return _by_due_day([FsrsMemory(retention) for _ in range(CARDS)], learner)

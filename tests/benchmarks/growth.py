"""What must not grow with the collection: each size beside a library of 100 cards."""

import statistics
from contextlib import ExitStack
from functools import partial

from leitlab.leitner import Grade
from leitlab.library import Selection
from leitlab.study.policies import Study
from leitlab.study.session import Session
from tests.benchmarks.collection import LIBRARIES, opened, studied_home
from tests.benchmarks.harness import Row, milliseconds
from tests.benchmarks.terminal import LEITLAB, launch_time, piped, running

NOISE = 1.2  # a time within this factor of the smallest library's has not grown


def compared(work, timers, repeats):
    """`timers` has one for each library. They take turns."""
    rounds = [[timer() for timer in timers] for _ in range(repeats)]
    small, *others = map(statistics.median, zip(*rounds, strict=True))
    smallest, *names = LIBRARIES
    for name, time in zip(names, others, strict=True):
        goal = "decks" if "decks" in name else "cards"
        yield Row(f"{work}, as {goal} are added", name, time, small, smallest, 1 / NOISE)


def answer_time(session):
    time = milliseconds(partial(session.answer, Grade.GOOD))
    session.undo()  # so that the smallest library does not run out
    return time


def repaint_time(terminal):
    terminal.press(b"\r")
    time = terminal.press(b"3")
    terminal.press(b"u")
    return time


def run():
    homes = [studied_home(*size) for size in LIBRARIES.values()]
    for work, timer in {
        "Launch to Home": lambda home: launch_time(home, LEITLAB, words="big"),
        "Launch to the first card": lambda home: launch_time(home, LEITLAB, "study", words="What"),
        "`leitlab due`": lambda home: milliseconds(lambda: piped(home, LEITLAB, "due")),
    }.items():
        yield from compared(work, [partial(timer, home) for home in homes], repeats=7)
    with ExitStack() as stack:
        sessions = [
            Session(Study(stack.enter_context(opened(home)), Selection())) for home in homes
        ]
        yield from compared("Answer", [partial(answer_time, each) for each in sessions], 50)
    with ExitStack() as stack:
        apps = [stack.enter_context(running(home, LEITLAB, "study")) for home in homes]
        for app in apps:
            app.until("What")
            app.settle()
        yield from compared("Grade and repaint", [partial(repaint_time, app) for app in apps], 11)

"""Every command and screen, on libraries of each size. Most of this has to grow with the cards."""

from datetime import date, timedelta
from functools import partial

from tests.benchmarks.collection import LIBRARIES, new_folder, studied_home
from tests.benchmarks.harness import Row, milliseconds, race
from tests.benchmarks.terminal import LEITLAB, launch_time, piped, running

READING = [
    "--help",
    "",
    "due",
    "due --tag topic7",
    "study --plain",
    "study --plain --cram",
    f"study --plain --exam {date.today() + timedelta(days=30)}",
    "quiz --json",
    "cards 77?",
    "cards tag:topic7",
    "cards is:suspended",
    "cards",
    "cards --json",
    "check",
    "schema",
    "example roc --print",
]
# The key on Home, and words that show once the screen is drawn.
SCREENS = {
    "Study": (b"\r", "What"),
    "Quiz": (b"t", "left"),
    "Browser": (b"/", "What"),
    "Add": (b"a", "Question"),
    "Examples": (b"x", "ROC"),
    "Statistics": (b"s", "longest"),
    "Help": (b"?", "Every card"),
}


def reading(home):
    for line in READING:
        (time,) = race(partial(piped, home, LEITLAB, *line.split()), repeats=3)
        yield f"`{f'leitlab {line}'.strip()}`", time


def screens(home):
    for name, (key, words) in SCREENS.items():
        with running(home, LEITLAB) as terminal:
            terminal.until("big")
            terminal.settle(0.3)
            terminal.type(key)
            yield f"{name}, from Home", terminal.until(words)
    yield "`leitlab preview`", launch_time(home, LEITLAB, "preview", "big", words="What")


def writing(home):
    """The decks and the settings are put back afterwards."""
    scratch, deck, config = new_folder(), home / "decks" / "big.yaml", home / "config.yaml"
    original, empty = deck.read_bytes(), new_folder()

    def timed(*arguments, home=home):
        return milliseconds(partial(piped, home, LEITLAB, *arguments))

    yield "`leitlab stats`", timed("stats")
    for name in ("cards.csv", "cards.apkg"):
        yield f"`leitlab export big {name}`", timed("export", "big", scratch / name)
        yield f"`leitlab import {name}`", timed("import", scratch / name, home=new_folder())
    yield "`leitlab sync`, the first time", timed("sync", empty)
    yield "`leitlab sync`, with nothing new", timed("sync", empty)
    for change in ("--suspend", "--unsuspend"):
        yield f"`leitlab cards tag:topic7 {change}`", timed("cards", "tag:topic7", change)
    yield "`leitlab new`", timed("new", "scratch")
    (home / "decks" / "scratch.yaml").unlink()
    yield "`leitlab add`", timed("add", "big", "-q", "Is this new?", "-a", "Yes.")
    deck.write_bytes(original)
    yield "`leitlab due` after an edit", timed("due")
    config.write_text("pace: 1.5")
    yield "`leitlab due` after a change of `pace`", timed("due")
    config.unlink()
    timed("due")


def run():
    for name, size in LIBRARIES.items():
        home = studied_home(*size)
        piped(home, LEITLAB, "due")  # a kept home may have caches to bring up to date
        for part in (reading, writing, screens):
            yield from (Row(work, name, time) for work, time in part(home))

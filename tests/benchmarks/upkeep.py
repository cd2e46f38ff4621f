"""Changing a large deck, the statistics and a new pace beside Anki's `due`; and many deck files."""

import shutil
import sys
from functools import partial

from tests.benchmarks.collection import LARGE, LIBRARIES, new_folder, studied_anki, studied_home
from tests.benchmarks.harness import Row, milliseconds, race
from tests.benchmarks.studying import ANKI_DUE
from tests.benchmarks.terminal import LEITLAB, piped


def large():
    home = shutil.copytree(studied_home(LARGE), new_folder() / "home")
    run = partial(piped, home, LEITLAB)
    anki = partial(piped, home, sys.executable, "-c", ANKI_DUE, studied_anki(LARGE))
    run("due")  # a copy's deck is read again

    def row(work, times_as_long, *arguments):
        ours, (theirs,) = milliseconds(partial(run, *arguments)), race(anki, repeats=3)
        return Row(work, f"{LARGE:,} cards", ours, theirs, "Anki's `due`", 1 / times_as_long)

    yield row("The first `leitlab stats`", 4, "stats")
    (home / "config.yaml").write_text("pace: 1.5")
    yield row("A change of `pace`", 4, "due")
    yield row("`leitlab add`", 8, "add", "big", "-q", "Is this new?", "-a", "Yes.")
    yield row("Delete a card", 8, "cards", f'" {LARGE // 2}?"', "--delete")
    yield row("Retag every card", 8, "cards", "deck:big", "--add-tag", "new")


def many_files():
    cards, files = LIBRARIES["1,000 decks of 10"]
    homes = studied_home(cards, files), studied_home(cards)
    works = [partial(piped, home, LEITLAB, "due") for home in homes]
    race(*works, repeats=1)  # a kept home may have caches to bring up to date
    times = race(*works, repeats=11)
    return Row("`leitlab due` of many deck files", f"{files:,}", *times, "in one file", 1 / 1.25)


def run():
    yield from large()
    yield many_files()

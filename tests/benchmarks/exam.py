"""`due`, Home and a session's plan with an exam set, on a large library."""

import shutil
import statistics
import sys
from functools import partial

from tests.benchmarks import collection
from tests.benchmarks.harness import Row, race
from tests.benchmarks.studying import ANKI_DUE
from tests.benchmarks.terminal import LEITLAB, launch_time, piped

LEVEL = 1 / 1.05  # two runs of one launch differ by this much


def run():
    usual, case = collection.studied_home(collection.LARGE), f"{collection.LARGE:,} cards"
    piped(usual, LEITLAB, "due")  # a kept home may have caches to bring up to date
    home = shutil.copytree(usual, collection.new_folder() / "home")
    piped(home, LEITLAB, "exam", "in 30 days")

    collection_file = collection.studied_anki(collection.LARGE)
    anki = partial(piped, home, sys.executable, "-c", ANKI_DUE, collection_file)
    for words, goal in (("due", 2), ("study --plain", 1)):
        times = race(partial(piped, home, LEITLAB, *words.split()), anki, repeats=11)
        yield Row(f"`leitlab {words}` with an exam set", case, *times, "Anki's `due`", goal)

    rounds = [[launch_time(each, LEITLAB, words="big") for each in (home, usual)] for _ in range(9)]
    times = map(statistics.median, zip(*rounds, strict=True))
    yield Row("Launch to Home with an exam set", case, *times, "with none", LEVEL)

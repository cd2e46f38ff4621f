"""Searching beside Anki's `find_cards`, and the time that the browser takes to open."""

import asyncio
import statistics
import sys
import time
from collections import Counter
from functools import partial

from leitlab.library.search import Finder
from leitlab.tui.app import LeitlabApp
from leitlab.tui.home import HomeScreen
from leitlab.tui.widgets.card_search import CardList
from tests.benchmarks.collection import LARGE, notes, opened, studied_anki, studied_home
from tests.benchmarks.harness import Row, milliseconds, race
from tests.benchmarks.terminal import LEITLAB, piped

ANKI = """
import sys
from anki.collection import Collection
collection = Collection(sys.argv[1])
for card in collection.find_cards(sys.argv[2]):
    print(collection.get_card(card).note().fields[0])
"""


def searches(library, count):
    from anki.collection import Collection

    anki, finder = Collection(str(studied_anki(count))), Finder(library)
    words = Counter(word for question, _, _ in notes(count) for word in question.split()[2:-1])
    rare = max(words, key=lambda word: (len(word), -words[word]))
    queries = {
        "a rare word": rare,
        "a word in every card": "what",
        "one letter": "e",
        "a phrase in every card": '"what is"',
        "two words and a negation": f"what eta -{rare}",
        "three common words": "what it is",
        "a tag": "tag:topic7",
    }
    for name, query in queries.items():
        ours, theirs = partial(finder.keys, query, ["big"]), partial(anki.find_cards, query)
        assert len(ours()) == len(theirs()), query
        # What is timed is the last key, so each round first searches for what came before it.
        before = partial(finder.keys, query.rstrip('"')[:-1], ["big"], typing=True)
        _, *times = race(before, ours, theirs, repeats=9)
        yield Row(
            f"Search {count:,} cards as you type",
            name,
            *times,
            "Anki",
            2 if count == LARGE else None,
        )
    pasted = queries["two words and a negation"]
    works = partial(finder.keys, pasted, ["big"]), partial(anki.find_cards, pasted)
    _, *times = race(partial(finder.keys, ""), *works, repeats=9)
    yield Row(f"Search {count:,} cards", "three words pasted at once", *times, "Anki")
    anki.close()
    case = f"{count:,} cards"
    yield Row("Before the browser's first search", case, milliseconds(lambda: Finder(library)))
    run = partial(piped, studied_home(count))
    times = race(
        partial(run, LEITLAB, "cards", rare),
        partial(run, sys.executable, "-c", ANKI, studied_anki(count), rare),
    )
    yield Row("`leitlab cards WORD`", case, *times, "Anki")


async def openings(library):
    """The milliseconds from the key until the list has drawn its first card."""
    drawn, draw, times = [], CardList.row, []

    def noting(self, index):
        drawn.append(time.perf_counter())
        return draw(self, index)

    CardList.row = noting
    app = LeitlabApp(lambda: HomeScreen(library), library)
    async with app.run_test() as pilot:
        for _ in range(5):
            await pilot.pause()
            drawn.clear()
            start = time.perf_counter()
            await pilot.press("slash")
            await pilot.pause()
            await app.workers.wait_for_complete()
            times.append((drawn[0] - start) * 1000)
            await pilot.press("escape")
    CardList.row = draw
    return times


def run():
    for count in (1000, LARGE):
        with opened(studied_home(count)) as library:
            first, *later = asyncio.run(openings(library))
            for case, took in (("first", first), ("again", statistics.median(later))):
                yield Row("Open the browser", f"{count:,} cards, {case}", took, limit=100)
            yield from searches(library, count)

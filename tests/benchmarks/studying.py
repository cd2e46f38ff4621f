"""Launch, `due`, answering, re-indexing and memory, beside Anki's library and bare Textual."""

import shutil
import statistics
import sys
from functools import partial
from itertools import chain

import yaml

from leitlab.leitner import Grade
from leitlab.library import Selection
from leitlab.study.policies import Study
from leitlab.study.session import Session
from tests.benchmarks import collection
from tests.benchmarks.harness import Row, milliseconds, percentile, race
from tests.benchmarks.terminal import LEITLAB, launch_time, piped, running

FIRST_CARDS = {
    "Markdown": "- question: What is **bold** and `code`?\n  answer: Markdown.",
    "a built-in problem": "- question: What is the precision?\n  problem: precision",
    "a typed card": "- {question: What is typed, answer: This, accept: []}",
    "an author's problem": """
- question: What is half of {n}?
  problem: {given: {n: {from: 10, to: 90, step: 2}}, answer: n / 2}
""",
    "a goal": "- {question: What is all, example: {name: confusion-matrix}, goal: recall = 1}",
    "a lesson": """
topics:
  - id: recall
    title: Recall
    lesson:
      - say: What is the part of the dinosaurs that the robot finds?
        example: {name: confusion-matrix, focus: recall, show: [cases]}
cards:
  - {question: Why, answer: Because, topic: recall}
""",
}
BARE_TEXTUAL = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("What is bare?")
Bare().run()
"""
ANKI_DUE = """
import sys
from anki.collection import Collection
collection = Collection(sys.argv[1])
print(collection.sched.counts())
"""
ANKI_STUDY = ANKI_DUE + "print(collection.sched.getCard().question(), flush=True)\ninput()"


def launching(count):
    home, case = collection.studied_home(count), f"{count:,} cards"
    launches = {
        "bare": partial(launch_time, home, sys.executable, "-c", BARE_TEXTUAL, words="What is"),
        ("Launch to Home", case): partial(launch_time, home, LEITLAB, words="big"),
    }
    homes = {case: home} | {name: home_of(text) for name, text in FIRST_CARDS.items()}
    for name, its_home in homes.items():
        launch = partial(launch_time, its_home, LEITLAB, "study", "big", words="What is")
        if name.endswith("problem"):  # its words wait for its numbers
            launches["Launch to a problem's words", name] = launch
            launch = partial(launch, words="Drawing the numbers")
        launches["Launch to the first card", name] = launch
    rounds = [[launch() for launch in launches.values()] for _ in range(9)]
    times = dict(zip(launches, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    bare = times.pop("bare")
    for (work, name), ours in times.items():
        yield Row(work, name, ours, bare, "bare Textual", None if "words" in work else 1 / 1.3)


def home_of(deck):
    home = collection.new_folder()
    (home / "decks").mkdir()
    (home / "decks" / "big.yaml").write_text(deck)
    piped(home, LEITLAB, "due")
    return home


def counting(count):
    run, anki = partial(piped, collection.studied_home(count)), collection.studied_anki(count)
    works = partial(run, LEITLAB, "due"), partial(run, sys.executable, "-c", ANKI_DUE, anki)
    yield Row("`leitlab due`", f"{count:,} cards", *race(*works, repeats=11), "Anki", 4)


def memory(count):
    home, anki = collection.studied_home(count), collection.studied_anki(count)
    with (
        running(home, LEITLAB, "study") as ours,
        running(home, sys.executable, "-c", ANKI_STUDY, anki) as theirs,
    ):
        for terminal in (ours, theirs):
            terminal.until("What is")
        for key in (b"\r", b"3") * 5:
            ours.press(key, silence=0.2)
        peaks = ours.peak_megabytes(), theirs.peak_megabytes()
    yield Row("Memory while studying", f"{count:,} cards", *peaks, "Anki", 2, unit="MB")


def answering(count):
    from anki.collection import Collection

    copy = shutil.copy(collection.studied_anki(count), collection.new_folder())
    anki = Collection(str(copy))
    limits = anki.decks.config_dict_for_deck_id(1)
    limits["rev"]["perDay"] = 2000
    anki.decks.update_config(limits)
    card = anki.sched.getCard()

    def answer_in_anki():
        nonlocal card
        anki.sched.answerCard(card, 3)
        card = anki.sched.getCard()

    home = shutil.copytree(collection.studied_home(count), collection.new_folder() / "home")
    (home / "config.yaml").write_text("reviews_per_day: 2000")
    ours, theirs = [], []
    with collection.opened(home) as library:
        session = Session(Study(library, Selection(("big",))))
        while session.current and card:
            ours.append(milliseconds(lambda: session.answer(Grade.GOOD)))
            theirs.append(milliseconds(answer_in_anki))
    anki.close()
    for percent, goal in ((50, None), (99, 3)):
        times = (percentile(samples, percent) for samples in (ours, theirs))
        yield Row(f"Answer and pick the next, p{percent}", f"{count:,} cards", *times, "Anki", goal)


def indexing(count):
    collection.write_decks(home := collection.new_folder(), count)
    deck = home / "decks" / "big.yaml"
    peer = milliseconds(lambda: yaml.load(deck.read_bytes(), yaml.CSafeLoader))

    def refresh():
        with collection.opened(home):
            pass

    yield Row("Index a deck", f"{count:,} new cards", milliseconds(refresh), peer, "CSafeLoader", 5)
    deck.write_text(deck.read_text().replace("What is", "Whatever is", 1))
    yield Row(
        "Index a deck", f"an edit in {count:,}", milliseconds(refresh), peer, "CSafeLoader", 5
    )


def run():
    yield from launching(collection.LARGE)
    for count in (1000, collection.LARGE):
        for row in chain(counting(count), answering(count), memory(count), indexing(count)):
            yield row if count == collection.LARGE else row._replace(speedup=None)

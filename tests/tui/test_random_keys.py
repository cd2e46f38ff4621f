"""Seeded random keys, bursts, clicks and resizes on every screen. Nothing may crash.

For a longer run, give a range of seeds: `LEITLAB_SEEDS=1-50 pytest tests/tui/test_random_keys.py`.
"""

import asyncio
import os
import pkgutil
import random
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from textual import events
from textual.command import CommandPalette

import leitlab.tui
from leitlab.library import Selection
from leitlab.settings.bindings import BINDINGS, keys_in
from leitlab.study.interview import Interview
from leitlab.study.policies import Learn, Study
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
from leitlab.study.topics import find_topic
from leitlab.tui import editing, keys, table_pickers, working
from leitlab.tui.add import AddScreen
from leitlab.tui.example import ExampleScreen
from leitlab.tui.home import HomeScreen
from leitlab.tui.page import Page
from leitlab.tui.preview import PreviewScreen
from leitlab.tui.study import StudyScreen
from tests.tui.driving import drive

FIRST, _, LAST = os.environ.get("LEITLAB_SEEDS", "0").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
MOVES = 100 if LAST else 20
SIZES = [(80, 24), (80, 24), (140, 40), (140, 40), (200, 60), (50, 14), (20, 6), (3, 2)]
GAPS = [5, 5, 5, 0.9, 0.03]  # seconds: at leisure, in doubt, and as if held
TYPED = [*'0123456789.-/ abiyn:*$[{"é字', "enter", "backspace", "tab"]
ANY_KEY = sorted({key for id in BINDINGS if id != "app.quit" for key in keys_in({}, id)})

DECKS = {
    "plain": """
- {question: 'What is **$x^2$**?', answer: A square, details: More, tags: [maths]}
- {question: 'What is this? ![dot](dot.png)', answer: A dot, example: {name: roc}}
- {question: 'Lima is in {{c1::Peru}}, {{c2::America}}.'}
""",
    "marked": """
- {question: Say yes, answer: 'yes', accept: [], example: {name: confusion-matrix}}
- {question: Pick one, choices: [left, right], answer: left, why: It is.}
- {question: Pick two, choices: [a, b, c], answer: [a, b]}
- {question: Sums, problem: gini-split}
- question: Halve {n}.
  problem: {given: {n: {from: 10, to: 90, step: 2}}, answer: n / 2, steps: ['Half is {answer}.']}
""",
    "course": """
topics:
  - id: finding
    title: Finding
    lesson:
      - {say: Look., example: {name: confusion-matrix, show: [cases]}}
      - {say: And now?, predict: {set: {threshold: 0.8}, watch: recall}, why: Fussier.}
      - {say: Find them all., goal: recall = 1}
cards:
  - {question: Find all., topic: finding, example: {name: confusion-matrix}, goal: recall = 1}
  - question: What happens?
    topic: finding
    example: {name: confusion-matrix}
    predict: {set: {threshold: 0.8}, watch: recall}
  - {question: Explain recall., topic: finding, answer: The part found., points: [Real, Found]}
""",
}


def session(policy, deck):
    return lambda library: StudyScreen(Session(policy(library, Selection((deck,))), seeded()))


def lesson(library):
    return StudyScreen(Session(Learn(library, find_topic(library, "finding")), seeded()))


def preview(library):
    return PreviewScreen(Path(library.decks["course"].path), library)


def seeded():
    return random.Random(random.random())


# The screen that a walk starts on, the one that the app opens on, and the keys between them.
STARTS = [
    ("HomeScreen", HomeScreen, ""),
    ("TextScreen", HomeScreen, "?"),
    ("_Palette", HomeScreen, "ctrl+p"),
    ("Picker", HomeScreen, "e"),
    ("ConfirmScreen", HomeScreen, "D"),
    ("WorkingScreen", HomeScreen, "D y"),
    ("MapScreen", HomeScreen, "m"),
    ("StatsScreen", HomeScreen, "s"),
    ("GalleryScreen", HomeScreen, "x"),
    ("BrowserScreen", HomeScreen, "/"),
    ("GivingScreen", HomeScreen, "g g"),
    ("AddScreen", partial(AddScreen, deck_id="plain"), ""),
    ("PreviewScreen", preview, ""),
    ("ExampleScreen", lambda _: ExampleScreen("confusion-matrix", {}), ""),
    ("LessonScreen", lesson, ""),
    ("StudyScreen", lesson, "S"),
    ("StudyScreen", session(Study, "plain"), ""),
    ("StudyScreen", session(Study, "marked"), ""),
    ("StudyScreen", session(Interview, "course"), ""),
    ("_FaultsScreen", session(Study, "plain"), "e"),
    ("SummaryScreen", session(Study, "plain"), "space 3 s s s"),
    ("ResultsScreen", session(partial(Quiz, count=1), "plain"), "space 1"),
]


@pytest.fixture
def decks(world, home, tmp_path, monkeypatch):
    """With some progress kept aside. No editor or viewer runs, and no other folder is listed."""
    world.write("plain", "- {question: Capital of Peru, answer: Lima}")
    world.now = world.now.replace(year=2020)
    world.study("plain")
    for name, text in DECKS.items():
        world.write(name, text)
    Image.new("RGB", (60, 60), "red").save(home / "decks" / "dot.png")
    (home / "decks" / "table.csv").write_text("risk,sick\n0.1,0\n0.4,1\n0.6,0\n0.9,1\n")
    monkeypatch.chdir(home / "decks")

    def edit(command):
        """It breaks a card, and the next time mends it."""
        deck = Path(command[-1])
        text = deck.read_text("utf-8")
        swap = ("anser:", "answer:") if "anser:" in text else ("answer:", "anser:")
        deck.write_text(text.replace(*swap, 1), "utf-8")
        return 0

    def files(start, typed, listing=table_pickers._files):
        is_ours = (start / typed.strip("'\"")).resolve().is_relative_to(tmp_path.resolve())
        return listing(start, typed) if is_ours else []

    monkeypatch.setattr("leitlab.authoring.editing.editor_command", lambda path, _: [str(path)])
    monkeypatch.setattr(editing, "run_editor", edit)
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", lambda _: True)
    monkeypatch.setattr("leitlab.tui.pictures.open_on_desktop", lambda _: True)
    monkeypatch.setattr(table_pickers, "_files", files)
    # Every change counts as a long one. Even with no wait at all, a quick one could end first.
    monkeypatch.setattr(working, "wait", lambda *_: SimpleNamespace(done=False))


def send_key(user, rng):
    """Mostly one that does something here."""
    live = [key for _, _, its in keys._live_bindings(user.app.screen) for key in its]
    own = [key for key in live if key not in ("ctrl+c", "ctrl+q", "q", "escape", "ctrl+p")]
    key = rng.choice(rng.choices([own, ["enter", "space"], TYPED, ANY_KEY], [5, 2, 2, 1])[0])
    character = " " if key == "space" else key if len(key) == 1 else None
    user.stopwatch.now += rng.choice(GAPS)
    for _ in range(rng.choice([1, 1, 1, 1, 3])):
        user.app.post_message(
            events.Key("space" if key == " " else keys._event_name(key), character)
        )
    return key


def send_mouse(user, rng):
    """Mostly on some text, where the buttons are."""
    written = [(x, y) for y, line in enumerate(user.lines) for x, c in enumerate(line) if c != " "]
    x, y = rng.choice([*written, (0, 0)])
    click, drag = [events.MouseDown, events.MouseUp], [events.MouseDown, events.MouseMove]
    wheel = [rng.choice([events.MouseScrollUp, events.MouseScrollDown])]
    kinds = rng.choice([click, click, click * 2, [*drag, events.MouseUp], wheel])
    for kind in kinds:
        x = rng.randrange(user.app.size.width) if kind is events.MouseMove else x
        style = user.app.screen.get_style_at(x, y)
        user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y, style))
    return f"{'+'.join(kind.__name__ for kind in kinds)} at {x},{y}"


async def move(user, rng):
    kind = rng.choices(["key", "burst", "mouse", "resize"], [12, 3, 4, 1])[0]
    if kind == "resize":
        print(size := rng.choice(SIZES))
        await user.pilot.resize_terminal(*size)
    elif kind == "mouse":
        print(send_mouse(user, rng))
    else:
        count = 1 if kind == "key" else rng.randint(2, 8)
        print(ascii([send_key(user, rng) for _ in range(count)]))  # any code page can print it


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("start", "first_screen", "route"), STARTS, ids=[name for name, *_ in STARTS]
)
def test_no_screen_crashes(decks, start, first_screen, route, seed):
    """A failure's output lists the moves. Threads may keep them from failing every time."""
    rng = random.Random(f"{start} {route} {seed}")
    random.seed(seed)

    async def script(user):
        app, reached = user.app, {type(user.app.screen).__name__}
        app.screen_change_signal.subscribe(
            app, lambda screen: reached.add(type(screen).__name__), immediate=True
        )
        for key in route.split():
            await app.workers.wait_for_complete()
            await user.press(key)
        assert start in reached
        for _ in range(MOVES):
            print(type(app.screen).__name__, end=": ")
            await move(user, rng)
            await asyncio.sleep(0.002)
            if app._exit or app._exception:
                break
            await user.pilot.pause(0)
        app.post_message(events.Key("ctrl+q", None))  # with the last move's work under way
        async with asyncio.timeout(60):  # Pilot would close the screens under the keys to come
            while app.is_running:
                await asyncio.sleep(0.002)

    drive(script, first_screen, rng.choice(SIZES[:4]))


def test_every_screen_has_a_start():
    for module in pkgutil.walk_packages(leitlab.tui.__path__, "leitlab.tui."):
        import_module(module.name)
    screens = [Page, CommandPalette]
    for screen in screens:
        screens += screen.__subclasses__()
    ours = {screen.__name__ for screen in screens[2:] if screen.__module__.startswith("leitlab.")}
    assert ours == {name for name, *_ in STARTS}

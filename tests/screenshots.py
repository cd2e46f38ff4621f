"""Makes assets/screenshots/*.svg from the real app. Run it with `python -m tests.screenshots`."""

import asyncio
import os
import random
import re
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from pathlib import Path

from leitlab.leitner import Grade
from leitlab.library import Library, Selection, TopicId
from leitlab.settings import load_settings
from leitlab.study.policies import Study
from leitlab.study.session import Session
from leitlab.tui.app import LeitlabApp
from leitlab.tui.example import ExampleScreen
from leitlab.tui.home import HomeScreen
from leitlab.tui.study import StudyScreen

FOLDER = Path(__file__).parents[1] / "assets" / "screenshots"
COLUMNS, ROWS = 100, 36
SMALL = {"columns": 72, "rows": 28}  # three stand side by side in the README


class Learner:
    """Studies the bundled decks each day, on a clock of its own, and gets most cards right."""

    def __init__(self):
        self.rng = random.Random(1)
        self.now = datetime(2025, 3, 3, 12, tzinfo=UTC)
        self.library = Library(load_settings(), clock=lambda: self.now)
        self.library.refresh()

    def sessions(self):
        """The session at each card that comes up, day after day."""
        while True:
            session = Session(Study(self.library, Selection()), self.rng)
            while session.current:
                yield session
                session.answer(self.rng.choices(list(Grade), weights=(2, 2, 9, 1))[0])
            self.now += timedelta(days=1)

    def study_for(self, days):
        end = self.now + timedelta(days=days)
        next(session for session in self.sessions() if self.now >= end)

    def session_at(self, card_id):
        return next(session for session in self.sessions() if session.current.card.id == card_id)


def save(app, name):
    # Rich's SVG fetches a font from the web, and names its own site in a comment.
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", app.export_screenshot(), flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "Menlo, Consolas, DejaVu Sans Mono, monospace")
    # At this size those fonts fill Rich's cells, so columns line up where textLength is ignored.
    svg = svg.replace("font-size: 20px", "font-size: 20.264px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    lines = (line.strip() for line in svg.splitlines())
    (FOLDER / f"{name}.svg").write_text("\n".join(filter(None, lines)) + "\n", encoding="utf-8")


async def press(pilot, *keys):
    await pilot.press(*keys)
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def photograph(name, screen, keys=(), columns=COLUMNS, rows=ROWS):
    app = LeitlabApp(lambda: screen)
    async with app.run_test(size=(columns, rows)) as pilot:
        await press(pilot)
        for key in keys:
            await press(pilot, key)
        save(app, name)


async def photograph_all(learner):
    library = learner.library
    first = StudyScreen(Session(Study(library, Selection())))
    await photograph("first-lesson", first, ["enter", "enter", "left", "left"], rows=26)
    bell = Selection(topics=(TopicId("chance-and-spread", "bell"),))
    lesson = StudyScreen(Session(Study(library, bell)))
    await photograph("lesson", lesson, ["enter", "left"], **SMALL)

    learner.study_for(days=24)
    session = learner.session_at("precise-and-half-found")
    session.attempt.begin()
    climb = takewhile(lambda _: not session.attempt.mark, ["home", *["right"] * 100])
    await photograph("challenge", StudyScreen(session), climb, **SMALL)

    session = learner.session_at("recall-problem")
    session.attempt.begin()
    slip = f"{session.attempt.problem.mistakes[0].value:.2g}"
    await photograph("slip", StudyScreen(session), [*slip, "enter", "w"], **SMALL)

    learner.study_for(days=20)
    await photograph("home", HomeScreen(library), rows=24)
    await photograph("statistics", HomeScreen(library), ["s"])
    await photograph("browser", HomeScreen(library), ["slash", *"recall", "enter"], rows=30)
    await photograph("example", ExampleScreen("confusion-matrix", {}))
    await photograph("tree", ExampleScreen("tree", {}))

    session = learner.session_at("precision")
    await photograph("study", StudyScreen(session), ["space", "d"])


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        # Home shows where the decks go: in a home folder of its own, that reads ~/leitlab/decks.
        home = Path(folder).resolve() / "leitlab"
        home.mkdir()
        (home / "config.yaml").write_text("new_per_day: 3")
        os.environ.update(HOME=str(home.parent), LEITLAB_HOME=str(home))
        os.environ.pop("NO_COLOR", None)
        learner = Learner()
        with closing(learner.library):
            asyncio.run(photograph_all(learner))


if __name__ == "__main__":
    main()

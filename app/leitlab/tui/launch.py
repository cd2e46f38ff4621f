"""How the commands start the full-screen app. Each imports only the screen that it opens."""

import gc
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from leitlab.collector import collector_paused
from leitlab.study.exam import census_in_thread
from leitlab.study.exam_date import coming_exam

if TYPE_CHECKING:
    from pathlib import Path

    from leitlab.library import Library
    from leitlab.study.session import Session


@contextmanager
def _loading() -> Iterator[None]:
    """What is loaded here lives to the end. Searching it for garbage adds 20 ms to the launch."""
    with collector_paused():
        yield
        gc.freeze()
    # A full collection holds up a key for 30 ms, and would otherwise come every 20 cards.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    # While an example is worked out, the screen waits this long for each of its turns, not 5 ms.
    sys.setswitchinterval(0.001)


def run_home(library: "Library") -> None:
    # SQLite counts an exam's cards while Python loads Textual.
    with _loading(), ThreadPoolExecutor(1) as pool:
        has_exam = coming_exam(library, library.today())
        counting = pool.submit(census_in_thread, library) if has_exam else None
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.home import HomeScreen

    census = counting.result() if counting else None
    LeitlabApp(lambda: HomeScreen(library, census), library).run()


def run_study(session: "Session") -> None:
    with _loading():
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.study import StudyScreen

        if session.lesson:
            import_module("leitlab.tui.lesson")

    LeitlabApp(lambda: StudyScreen(session), session.library).run()


def run_add(library: "Library", deck_id: str | None) -> None:
    with _loading():
        from leitlab.tui.add import AddScreen
        from leitlab.tui.app import LeitlabApp

    LeitlabApp(lambda: AddScreen(library, deck_id), library).run()


def run_preview(path: "Path", library: "Library") -> None:
    with _loading():
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.preview import PreviewScreen

    LeitlabApp(lambda: PreviewScreen(path, library), library).run()


def run_examples(
    name: str | None, values: Mapping[str, str], library: "Library", folder: "Path | None" = None
) -> int | None:
    """Opens one example, or with no name the gallery, and gives the exit code."""
    with _loading():
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.example import ExampleScreen
        from leitlab.tui.gallery import GalleryScreen

    app = LeitlabApp(
        lambda: (
            GalleryScreen(library.settings) if name is None else ExampleScreen(name, values, folder)
        ),
        library,
    )
    app.run()
    return app.return_code

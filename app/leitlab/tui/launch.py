"""How the commands start the full-screen app. Each imports only the screen that it opens."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from leitlab.library import Library
    from leitlab.study.session import Session


@contextmanager
def _loading() -> Iterator[None]:
    """What is loaded here lives to the end. Searching it for garbage adds 20 ms to the launch."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def run_home(library: "Library") -> None:
    with _loading():
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.home import HomeScreen

    LeitlabApp(lambda: HomeScreen(library), library).run()


def run_study(session: "Session") -> None:
    with _loading():
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.study import StudyScreen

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


def run_examples(name: str | None, values: Mapping[str, str], library: "Library") -> int | None:
    """Opens one example, or with no name the gallery, and gives the exit code."""
    with _loading():
        from leitlab.tui.app import LeitlabApp
        from leitlab.tui.example import ExampleScreen
        from leitlab.tui.gallery import GalleryScreen

    app = LeitlabApp(
        lambda: GalleryScreen() if name is None else ExampleScreen(name, values), library
    )
    app.run()
    return app.return_code

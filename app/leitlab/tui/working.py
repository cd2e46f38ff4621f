"""Changing the library in a thread, behind a screen that shows progress if the change is long."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from leitlab.library import Library
from leitlab.status import OnStatus, Report
from leitlab.text import printable
from leitlab.tui.page import Page
from leitlab.tui.widgets.sheet import QUIET, Sheet

BRIEF = 0.2  # seconds. A change that ends sooner shows nothing, and loses no key typed after it
_EVERY = 0.1  # seconds between paints


def work_on(
    page: Page,
    library: Library,
    change: Callable[[Library, OnStatus], Any],
    then: Callable[..., None],
) -> None:
    """`change` must touch no widget. `then` is given its result, unless it fails with a message."""
    started, status = time.monotonic(), ("Changing the cards", 0, 0)

    def on_status(message: str, done: int, total: int) -> None:
        nonlocal status
        status = message, done, total

    def run() -> Any:
        with closing(library.for_this_thread()) as own:
            try:
                return change(own, on_status)
            finally:
                library.take_decks_of(own)

    def report() -> Report | None:
        return None if outcome.done() else Report(*status, time.monotonic() - started)

    def finish() -> None:
        page.attempt(lambda: then(outcome.result()))

    if not page.attempt(library.check_writable):
        return
    pool = ThreadPoolExecutor(1)  # Python waits for it at exit, so quitting cuts no change short
    outcome = pool.submit(run)
    pool.shutdown(wait=False)
    if wait([outcome], BRIEF).done:
        finish()
    else:
        page.app.push_screen(WorkingScreen(report, finish))


class WorkingScreen(Page):
    """It takes the keys meanwhile, so that none acts on cards that are being changed."""

    DEFAULT_CSS = """
    WorkingScreen { align-vertical: middle; }
    WorkingScreen #progress { height: 5; }
    """

    def __init__(self, report: Callable[[], Report | None], finish: Callable[[], None]) -> None:
        super().__init__()
        self._report, self._finish, self._progress = report, finish, Sheet(id="progress")

    def compose(self) -> ComposeResult:
        yield self._progress

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_EVERY, self._show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return False

    def _show(self) -> None:
        if report := self._report():
            note = Text("This closes by itself when the change is saved.", QUIET)
            self._progress.show(Text(printable(str(report)), "bold blue"), note)
        elif self.is_active:
            self.dismiss()
            self._finish()  # a callback of `push_screen` would be lost with the picker that asked

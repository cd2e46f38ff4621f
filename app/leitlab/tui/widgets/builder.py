"""Works examples out on another thread, one at a time, and only the newest asked for."""

import asyncio
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread

from textual.widget import Widget

from leitlab.examples.controls import View
from leitlab.status import Report
from leitlab.subjects import open_example

# Seconds. Work shorter than this is finished even when it is stale, so that the scene keeps moving
# under a held key. It shows progress only if it counts its steps, as a fit does.
_BRIEF = 0.15
_POLL, _PROGRESS_EVERY = 0.004, 0.1  # seconds


class _Cancelled(Exception):
    pass


class Job:
    def __init__(
        self, name: str, values: Mapping[str, str], folder: Path | None, asks: bool = False
    ) -> None:
        self.name, self.values, self.folder, self.asks = name, values, folder, asks
        self.outcome: Future[View | None] = Future()  # None if it was given up
        self.stale = False
        self._status = "Working it out", 0, 1
        self._started, self._counts_steps = 0.0, False

    def start(self) -> None:
        self._started = time.monotonic()
        # A daemon, since Python waits at exit for the threads of a pool, Textual's included.
        Thread(target=self._run, daemon=True).start()

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def report(self) -> Report | None:
        is_worth_showing = self._counts_steps or self._seconds > _BRIEF
        return Report(*self._status, self._seconds) if is_worth_showing else None

    def _run(self) -> None:
        try:
            view = open_example(self.name, self.values, self.folder, self._on_status, self.asks)
            self.outcome.set_result(view)
        except _Cancelled:
            self.outcome.set_result(None)
        except Exception as error:
            self.outcome.set_exception(error)

    def _on_status(self, message: str, done: int, total: int) -> None:
        self._status = message, done, total
        self._counts_steps |= total > 1
        if self.stale and self._seconds > _BRIEF:
            raise _Cancelled


class Builder:
    def __init__(self) -> None:
        self._running: Job | None = None
        self._next: Job | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._next)

    @property
    def ready(self) -> bool:
        """Whether `collect` has something to do."""
        return self._running.outcome.done() if self._running else self.busy

    def report(self) -> Report | None:
        return self._running.report() if self._running else None

    def ask(self, job: Job) -> None:
        self.cancel()
        self._next = job

    def cancel(self) -> None:
        self._next = None
        if self._running:
            self._running.stale = True

    def collect(self, patience: float) -> Job | None:
        """The newest job that has ended. One that starts now has `patience` seconds to end."""
        ended = None
        while self.ready:
            if self._running:
                ended, self._running = self._running, None
            elif self._next:
                self._running, self._next = self._next, None
                self._running.start()
                wait([self._running.outcome], patience)
        return ended


class Redrawer:
    """Shows a scene at once if it is quick to work out, and later if it is slow.

    `draw` collects from `builder` and paints. It is called again for as long as that is busy.
    """

    def __init__(self, owner: Widget, builder: Builder, draw: Callable[[], None]) -> None:
        self._owner, self._builder, self._draw = owner, builder, draw
        self._stale = self._following = False

    def start(self) -> None:
        """Once the owner is mounted. From then on, a new size or theme draws it again."""
        owner = self._owner
        owner.app.theme_changed_signal.subscribe(owner, lambda _: self.show_soon())
        laid_out = owner.screen.screen_layout_refresh_signal
        laid_out.subscribe(owner, lambda _: self._show(), immediate=True)

    def show_soon(self) -> None:
        """The moves that are already waiting in the queue are all drawn at once."""
        if not self._stale:
            self._stale = True
            self._owner.app.call_later(self._show)

    def _show(self) -> None:
        if not self._owner.is_attached:
            return
        self._stale = False
        self._draw()
        if self._builder.busy and not self._following:
            self._following = True
            self._owner.run_worker(self._follow())

    async def _follow(self) -> None:
        shown = time.monotonic()
        while self._builder.busy:
            await asyncio.sleep(_POLL)
            if self._builder.ready or time.monotonic() - shown > _PROGRESS_EVERY:
                self._show()
                shown = time.monotonic()
        self._following = False

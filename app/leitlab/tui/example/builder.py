"""Works examples out on another thread, one at a time, and only the newest asked for."""

import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from leitlab.examples.controls import View
from leitlab.subjects import open_example

# Seconds. Work shorter than this shows no progress, and is finished even when it is stale, so that
# the scene keeps moving under a held key.
_BRIEF = 0.15


class Report(NamedTuple):
    message: str
    done: int
    total: int
    seconds: float


class _Unwanted(Exception):
    pass


class Job:
    def __init__(
        self, name: str, values: Mapping[str, str], folder: Path | None, asks: bool = False
    ) -> None:
        self.name, self.values, self.folder, self.asks = name, values, folder, asks
        self.outcome: Future[View | None] = Future()  # None if it was given up
        self.stale = False
        self._said = "Working it out", 0, 1
        self._started = 0.0

    def start(self) -> None:
        self._started = time.monotonic()
        # A daemon, since Python waits at exit for the threads of a pool, Textual's included.
        Thread(target=self._run, daemon=True).start()

    def report(self) -> Report | None:
        seconds = time.monotonic() - self._started
        return Report(*self._said, seconds) if seconds > _BRIEF else None

    def _run(self) -> None:
        try:
            view = open_example(self.name, self.values, self.folder, self._hear, self.asks)
            self.outcome.set_result(view)
        except _Unwanted:
            self.outcome.set_result(None)
        except Exception as error:
            self.outcome.set_exception(error)

    def _hear(self, message: str, done: int, total: int) -> None:
        self._said = message, done, total
        if self.stale and self.report():
            raise _Unwanted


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

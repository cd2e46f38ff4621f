"""The one rule for keys that act on a card: a held key acts once.

Terminals send no key-up. A held key is one press, a pause, and then a quick stream of repeats, so
its first repeat looks just like a second press. A key that follows another key is never in doubt.
"""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol

from textual.app import App

# In seconds. Keyboards come set to pause for at most 0.66 before they repeat, and can be set to 1.
_USUAL_PAUSE = 0.7
_LONGEST_PAUSE = 1.1
_SLOWEST_REPEAT = 0.25
BRIEFLY = 3  # for a message that the next key takes away

_Action = Callable[[], object]


class Presses:
    """The app has one, since a key stays down from one screen to the next."""

    def __init__(self, app: App[None], clock: Callable[[], float] = time.monotonic) -> None:
        self._app, self._clock = app, clock
        self._key: str | None = None
        self._time = 0.0
        self._gap = math.inf  # since the same key came last, with no other between
        self._ignored = self._last_ignored = self._explained = False
        self._waiting: _Action | None = None
        self._deadline = 0.0

    def see(self, key: str | None, at: float) -> None:
        """Call it for each key before the key acts, and with None for a click.

        `at` is when the key arrived, so that a slow frame does not look like a pause.
        """
        self._gap = at - self._time if key and key == self._key else math.inf
        self._key, self._time = key, at
        self._last_ignored, self._ignored = self._ignored, False
        if self._gap <= _SLOWEST_REPEAT:
            self._waiting = None
        self._settle()

    def once(self, action: _Action) -> None:
        """Does what the last key asks: now, as soon as no repeat has followed, or not at all."""
        # A keyboard pauses only once, so a pause after a key that was ignored is a finger's.
        too_soon = _SLOWEST_REPEAT if self._last_ignored else _USUAL_PAUSE
        if self._gap > _LONGEST_PAUSE:
            action()
        elif self._gap > too_soon:
            self._unless_repeated(action)
        else:
            self._ignored = True
            if not (self._last_ignored or self._explained):
                self._unless_repeated(self._explain)

    def _settle(self) -> None:
        """Does what is waiting, now."""
        action, self._waiting = self._waiting, None
        if action:
            action()

    def _unless_repeated(self, action: _Action) -> None:
        self._waiting, self._deadline = action, self._clock() + _SLOWEST_REPEAT
        self._app.run_worker(self._wait())

    async def _wait(self) -> None:
        while self._waiting and (left := self._deadline - self._clock()) > 0:
            await asyncio.sleep(left)
        self._settle()

    def _explain(self) -> None:
        self._explained = True
        self._app.notify("That was as quick as a held key. Press it again.", timeout=BRIEFLY)


class HasPresses(Protocol):
    presses: Presses

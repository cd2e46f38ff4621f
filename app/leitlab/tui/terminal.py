"""Asking the terminal what it can draw, while the app runs and without waiting for it.

Textual hands on a reply that it does not know as if it were typed. It does know a report of the
cursor's place, so one is asked for before the questions and one after, and only what comes between
the two is held back. A terminal that never answers therefore costs no time and no keys.
"""

import os
import re
import struct
import sys
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from textual import events
from textual.app import App

_CURSOR = "\x1b[6n"
# Kitty's protocol; a cell's size; how many colours and pixels sixels may have; all features.
_QUESTIONS = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t\x1b[?1;1;0S\x1b[?2;1;0S\x1b[c"
_REPLY = re.compile(r"[\^\x1b]?(?:_Gi=31;[^\\]*\\|\[\??[\d;]+[tSc])")
_PATIENCE = 2.0  # seconds from the first report, after which held keys are let through


class Graphics(NamedTuple):
    protocol: Literal["kitty", "sixel", "blocks"] = "blocks"
    # In pixels. Half blocks take it to be small, so that a small picture keeps some detail.
    cell: tuple[int, int] = (4, 8)
    colours: int = 256
    largest: tuple[int, int] = (10_000, 10_000)


def understand(replies: str) -> Graphics:
    def numbers(pattern: str) -> list[int]:
        found = re.search(pattern, replies)
        return [int(number) for number in re.findall(r"\d{1,5}", found[1])] if found else []

    height, width = numbers(r"\[6;(\d{1,4};\d{1,4})t") or _cell_of_window()
    if not (height and width):
        return Graphics()
    if "_Gi=31;OK" in replies:
        return Graphics("kitty", (width, height))
    if 4 not in numbers(r"\[\?([\d;]+)c")[1:]:
        return Graphics()
    [colours] = numbers(r"\[\?1;0;([1-9]\d{0,4})S") or [256]
    across, down = numbers(r"\[\?2;0;([1-9]\d{1,4};[1-9]\d{1,4})S") or Graphics().largest
    return Graphics("sixel", (width, height), min(colours, 256), (across, down))


def _cell_of_window() -> tuple[int, int]:
    """Its height and width, for a terminal that tells only the system."""
    if sys.platform == "win32" or not os.isatty(2):
        return 0, 0
    import fcntl
    import termios

    rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(2, termios.TIOCGWINSZ, bytes(8)))
    return height // max(rows, 1), width // max(columns, 1)


class Enquiry:
    def __init__(
        self, app: App[Any], write: Callable[[str], None], on_answer: Callable[[Graphics], None]
    ) -> None:
        self._app, self._write, self._on_answer = app, write, on_answer
        self._is_asking = False
        self._held: list[events.Key] | None = None

    def ask(self) -> None:
        # A multiplexer redraws its panes without their pictures, and takes a question for a title.
        is_shared = os.environ.get("TERM", "").startswith(("tmux", "screen", "linux"))
        if not (self._is_asking or is_shared or "TMUX" in os.environ):
            self._is_asking = True
            self._write(_CURSOR + _QUESTIONS + _CURSOR)

    def takes(self, event: events.Event) -> bool:
        """Whether the event is part of the answer."""
        if self._is_asking and isinstance(event, events.CursorPosition):
            if self._held is None:
                held = self._held = []
                self._app.set_timer(_PATIENCE, lambda: self._finish(held))
            else:
                self._finish(self._held)
            return True
        if self._held is not None and isinstance(event, events.Key) and not event.is_forwarded:
            self._held.append(event)
            return True
        return False

    def _finish(self, held: list[events.Key]) -> None:
        if held is not self._held:
            return
        self._held, self._is_asking = None, False
        text = "".join((key.character or "\x1b")[-1] for key in held)
        replied = {at for reply in _REPLY.finditer(text) for at in range(*reply.span())}
        for at, key in enumerate(held):
            if at not in replied:
                self._app.post_message(events.Key(key.key, key.character))
        self._on_answer(understand(text))

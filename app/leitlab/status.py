"""The callback by which slow work reports how far it has got."""

from collections.abc import Callable
from typing import NamedTuple

OnStatus = Callable[[str, int, int], None]  # what is being done, how much is done, and of how much
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_BAR = 20  # cells


def no_status(message: str, done: int, total: int) -> None:
    """The no-op, for callers that show nothing."""


class Report(NamedTuple):
    """A status as a screen shows it."""

    message: str
    done: int
    total: int
    seconds: float

    def __str__(self) -> str:
        message, done, total, seconds = self
        text = f"{_SPINNER[int(seconds * 10) % len(_SPINNER)]} {message}"
        if total > 1:
            filled = _BAR * min(done, total) // total
            text += f"  {'█' * filled}{'░' * (_BAR - filled)}  {done:,} of {total:,}"
        return f"{text}  {seconds:.0f} s" if seconds >= 1 else text

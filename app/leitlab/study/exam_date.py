"""The exam that this machine remembers."""

from contextlib import suppress
from typing import NamedTuple

from leitlab.clock import on_date
from leitlab.errors import LeitlabError
from leitlab.library import Library

_PREFERENCE = "exam"


class ExamDate(NamedTuple):
    day: int
    decks: tuple[str, ...] = ()  # none: every deck

    def covers(self, deck: str) -> bool:
        return not self.decks or deck in self.decks


def coming_exam(library: Library, today: int) -> ExamDate | None:
    """It applies up to and on its day."""
    stored = library.preference(_PREFERENCE)
    if not stored or stored["day"] < today:
        return None
    return ExamDate(stored["day"], tuple(stored["decks"]))


def set_exam(library: Library, exam: ExamDate | None) -> None:
    library.set_preference(_PREFERENCE, exam._asdict() if exam else None)


def passed_notice(library: Library) -> str:
    """A sentence, the first time that this is called after the exam; otherwise nothing.

    The date is kept, so that a clock which was wrong for a while does not lose it.
    """
    stored = library.preference(_PREFERENCE)
    if not stored or stored.get("told") or stored["day"] >= library.today():
        return ""
    with suppress(LeitlabError):  # if nothing can be written, it is said again
        library.set_preference(_PREFERENCE, stored | {"told": True})
    return f"Your exam {on_date(stored['day'])} has passed. The daily limits apply again."

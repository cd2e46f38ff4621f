"""What leitlab says when something that it was given is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple


class LeitlabError(Exception):
    """A failure that the user can fix. The message names the place, the cause and the fix."""


class PartError(LeitlabError):
    """`key` names the part of a declaration that is at fault."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key

    @classmethod
    @contextmanager
    def blaming(cls, key: str) -> Iterator[None]:
        """Any failure in the block is put down to `key`, unless it has found its own place."""
        try:
            yield
        except cls:
            raise
        except LeitlabError as error:
            raise cls(key, str(error)) from None


class Fault(NamedTuple):
    """One thing wrong in a file."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class FaultyFile(LeitlabError):
    """A file that cannot be used until its faults are fixed."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` may be a slip for."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return by_folded[close[0]] if close else None


def suggestion(word: str, known: Iterable[str], most: int = 12) -> str:
    """A sentence that offers the known word nearest to `word`, or else lists the known words."""
    names = list({name.casefold(): name for name in known}.values())
    if (meant := nearest(word, names)) is not None:
        return f"Did you mean '{meant}'?"
    return f"Choose from: {', '.join(names[:most])}{', ...' if len(names) > most else '.'}"

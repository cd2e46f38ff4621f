"""How a typed answer differs from the right one, letter by letter, with no need of colour."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from leitlab.marking.problem import Stretch
from leitlab.text import printable

GAP, POINTER, CUT = "·", "^", "…"
LABELS = ("You typed  ", "Answer     ", "           ")
_MOST_CHANGES_TOLD = 3
_LONGEST_IN_FULL = 1000  # letters. Beyond it, difflib saves time by passing over the common ones


def difference(typed: str, right: str, key: Callable[[str], str] = str) -> tuple[Stretch, ...]:
    """Letters count as the same where their `key` is."""
    ours, theirs = (_letters(printable(" ".join(text.split()))) for text in (typed, right))
    is_long = max(len(ours), len(theirs)) > _LONGEST_IN_FULL
    matcher = SequenceMatcher(None, list(map(key, ours)), list(map(key, theirs)), autojunk=is_long)
    return tuple(
        Stretch("".join(ours[i:j]), "".join(theirs[k:m]), change != "equal")
        for change, i, j, k, m in matcher.get_opcodes()
    )


def _letters(text: str) -> list[str]:
    """Each with the marks that sit on it."""
    letters: list[list[str]] = []
    for character in unicodedata.normalize("NFC", text):
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1].append(character)
        else:
            letters.append([character])
    return list(map("".join, letters))


def in_words(stretches: Sequence[Stretch]) -> str:
    """For a screen reader, to which columns mean nothing."""
    changes = [_change(stretch) for stretch in stretches if stretch.differs]
    told = ", ".join(changes[:_MOST_CHANGES_TOLD])
    more = ", and more" if len(changes) > _MOST_CHANGES_TOLD else ""
    return f"{told[:1].upper()}{told[1:]}{more}."


def _change(stretch: Stretch) -> str:
    typed, right = ("a space" if text == " " else f"“{text}”" for text in stretch[:2])
    if stretch.typed and stretch.right:
        return f"change {typed} to {right}"
    return f"drop {typed}" if stretch.typed else f"add {right}"


def rows(stretches: Sequence[Stretch], width: int) -> Iterator[tuple[str, str]]:
    """Labelled rows: the typed answer over the right one, and pointers at what differs.

    A long answer takes several such threes, and those with no difference are left out.
    """
    room = max(width - len(LABELS[0]) - 2 * len(CUT), 2)
    blocks: list[list[_Column]] = [[]]
    for column in _columns(stretches):
        full = blocks[-1]
        if sum(len(each.pointer) for each in (*full, column)) > room:
            # A word that has begun moves on whole, unless it fills the row.
            spaces = (at + 1 for at, each in enumerate(full) if each.right == " ")
            end = max(spaces, default=len(full))
            blocks[-1:] = full[:end], full[end:]
        blocks[-1].append(column)
    for block in blocks:
        typed, right, pointers = map("".join, zip(*block, strict=True)) if block else ("", "", "")
        if POINTER in pointers:
            lead, tail = CUT * (block is not blocks[0]), CUT * (block is not blocks[-1])
            lines = lead + typed + tail, lead + right + tail, " " * len(lead) + pointers
            yield from zip(LABELS, map(str.rstrip, lines), strict=True)


class _Column(NamedTuple):
    """One letter of each row, padded to the same width."""

    typed: str
    right: str
    pointer: str


def _columns(stretches: Sequence[Stretch]) -> Iterator[_Column]:
    for typed, right, differs in stretches:
        for pair in zip_longest(_letters(typed), _letters(right), fillvalue=GAP):
            cells = max(map(cell_len, pair))
            above, below = (letter + " " * (cells - cell_len(letter)) for letter in pair)
            yield _Column(above, below, (POINTER if differs else " ") * cells)

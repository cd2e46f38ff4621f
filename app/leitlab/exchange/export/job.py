"""What every format is written from: the entries of a deck, as the library's index has them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from leitlab.errors import LeitlabError
from leitlab.library import DeckInfo, Item, Library, subdecks
from leitlab.progress import Progress
from leitlab.quiz.draw import draw_problem
from leitlab.quiz.model import Problem

Entry = list[Item]  # the cards of one entry; a reverse is the second

DRAWN = "One draw of a problem. In leitlab, it has new numbers each time."
_ENTRIES_PER_REPORT = 1000


class UndrawnProblem(Exception):
    """Its arguments are the card and the cause."""


@dataclass(frozen=True)
class Job:
    library: Library
    decks: list[DeckInfo]
    entries: list[Entry]
    path: Path
    progress: Progress
    remarks: list[str] = field(default_factory=list)  # what the file could not hold, for the user

    @property
    def name(self) -> str:
        return subdecks.in_short(deck.name for deck in self.decks)

    def folder_of(self, entry: Entry) -> Path:
        return self.library.folder_of(entry[0])

    def each_entry(self) -> Iterator[Entry]:
        return self.reporting(self.entries)

    def reporting(self, entries: list[Entry]) -> Iterator[Entry]:
        message = f"Exporting {self.name}"
        for start in range(0, len(entries), _ENTRIES_PER_REPORT):
            self.progress(message, start, len(entries))
            yield from entries[start : start + _ENTRIES_PER_REPORT]


def entries_of(library: Library, decks: list[str]) -> list[Entry]:
    """Deck by deck. They come from the index, which is several times quicker than the files."""
    by_deck: dict[str, dict[str, Entry]] = {deck: {} for deck in decks}
    for item in library.cards(decks):
        by_deck[item.deck_id].setdefault(item.card.entry, []).append(item)
    entries = [entry for of_deck in by_deck.values() for entry in of_deck.values()]
    for entry in entries:
        if len(entry) > 1:
            entry.sort(key=lambda item: item.card.variant)
    return entries


def fixed_draw(item: Item) -> Problem:
    """The same numbers and order of choices in every export."""
    try:
        return draw_problem(item.card, Random(item.card.entry))
    except LeitlabError as error:
        raise UndrawnProblem(item, str(error)) from None

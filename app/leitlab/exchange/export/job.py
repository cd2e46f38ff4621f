"""What every format is written from: the entries of some decks, and the tree of those decks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random

from leitlab.errors import LeitlabError
from leitlab.exchange.file_names import slug
from leitlab.exchange.ledger import Record
from leitlab.exchange.model import Names
from leitlab.library import DeckInfo, Item, Library, subdecks
from leitlab.marking.problem import Problem
from leitlab.status import OnStatus
from leitlab.subjects import draw_problem

Entry = list[Item]  # the cards of one entry; a reverse is the second

DRAWN = "One draw of a problem. In leitlab, it has new numbers each time."
_ENTRIES_PER_REPORT = 1000


class UndrawnProblem(Exception):
    def __init__(self, item: Item, cause: str) -> None:
        self.item, self.cause = item, cause


@dataclass(frozen=True)
class Job:
    library: Library
    decks: list[DeckInfo]
    entries: list[Entry]
    path: Path
    on_status: OnStatus
    remarks: list[str] = field(default_factory=list)  # what the file could not hold, for the user

    @property
    def name(self) -> str:
        return subdecks.in_short(deck.name for deck in self.decks)

    def folder_of(self, entry: Entry) -> Path:
        return self.library.folder_of(entry[0])

    def reporting(self, entries: list[Entry]) -> Iterator[Entry]:
        message = f"Exporting {self.name}"
        for start in range(0, len(entries), _ENTRIES_PER_REPORT):
            self.on_status(message, start, len(entries))
            yield from entries[start : start + _ENTRIES_PER_REPORT]


def entries_of(library: Library, decks: list[str]) -> list[Entry]:
    """Deck by deck. They come from the index, which is several times quicker than the files."""
    by_deck: dict[str, dict[str, Entry]] = {deck: {} for deck in decks}
    for item in library.cards(decks) if decks else ():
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


def deck_tree(decks: dict[str, DeckInfo], imported: Iterable[Record] = ()) -> dict[str, Names]:
    """By id, the names of a deck's parents and its own. Folders nest, and so does "A / B"."""
    sources = {record.deck_id: record.names for record in imported}

    @cache
    def names_of(deck_id: str) -> Names:
        folder, _, stem = deck_id.rpartition("/")
        name = decks[deck_id].name if deck_id in decks else deck_id
        # An imported deck goes back where it was, unless it has been renamed.
        if name == " / ".join(sources.get(deck_id, ())):
            return sources[deck_id]
        own = [level for level in subdecks.levels(stem if name == deck_id else name) if level]
        above = names_of(folder) if folder else ()
        if len(own) > 1:  # "Spanish / Verbs", in the folder spanish, names that parent itself
            for depth, pair in enumerate(zip(above, folder.split("/"), strict=False)):
                if slug(own[0]) in map(slug, pair):
                    has_file = "/".join(folder.split("/")[: depth + 1]) in decks
                    return *above[:depth], above[depth] if has_file else own[0], *own[1:]
        return *above, *(own or [name])

    return {deck_id: names_of(deck_id) for deck_id in decks}

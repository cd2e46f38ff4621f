"""Which deck each note goes to. A deck that did not come from this source is never chosen."""

from collections import defaultdict
from itertools import count
from os.path import lexists
from pathlib import Path

from leitlab.cards.model import entry_name
from leitlab.exchange.ledger import Record
from leitlab.exchange.model import Note
from leitlab.exchange.names import digest, slug
from leitlab.library import Library
from leitlab.library.sources import SUFFIXES

DEEPEST = 6  # folders; deeper sub-decks share the last
# Windows allows a path 260 characters. This leaves room for the decks folder and for media.
_LONGEST_PATH = 100

Names = tuple[str, ...]


def still_there(records: list[Record], library: Library) -> list[Record]:
    """Without those whose deck was deleted, even if another deck has taken its id since."""
    faulty = {fault.file for fault in library.faults()}
    return [
        record
        for record in records
        if (deck := library.decks.get(record.deck_id))
        and (deck.path in faulty or not record.notes.keys().isdisjoint(library.entries(deck.id)))
    ]


def by_deck(
    notes: list[Note], records: list[Record], chosen: Names, default: str
) -> dict[Names, list[Note]]:
    """A note that came in before stays in its deck, unless a different one is `chosen`."""
    homes = {
        entry: record.names
        for record in records
        if record.names[: len(chosen)] == chosen
        for entry in record.notes
    }
    # The chosen name takes the place of a sole top deck, and goes above several.
    dropped = 1 if chosen and len({note.deck[:1] for note in notes}) == 1 else 0
    decks = defaultdict(list)
    for note in notes:
        home = homes.get(entry_name(note.id)) if homes and note.id else None
        decks[home or chosen + note.deck[dropped:] or (default,)].append(note)
    return decks


def place(
    names: Names, notes: list[Note], library: Library, taken: set[str]
) -> tuple[str, Path | None]:
    """The id for a deck that has no record, and its path unless it exists already."""
    parts = [*names[:DEEPEST], " ".join(names[DEEPEST:])] if len(names) > DEEPEST else names
    wanted = "/".join(map(slug, parts))
    folder = library.settings.decks_folder
    for number in count(1):
        deck_id = f"{wanted}-{number}" if number > 1 else wanted
        stems = _short_path(deck_id), deck_id  # earlier versions always took the whole id
        paths = [folder / f"{stem}{suffix}" for stem in stems for suffix in SUFFIXES]
        if deck_id in taken:
            continue
        if deck := library.decks.get(deck_id):
            # An import whose record is lost is known by its notes' ids.
            ids = {entry_name(note.id) for note in notes if note.id}
            if Path(deck.path) in paths and not ids.isdisjoint(library.entries(deck_id)):
                return deck_id, None
        elif not any(map(lexists, paths)):
            break
    return deck_id, paths[0]


def _short_path(deck_id: str) -> str:
    """The file declares its id, so its path is free to be shorter."""
    if len(deck_id) <= _LONGEST_PATH:
        return deck_id
    *folders, name = deck_id.split("/")
    return "/".join([*(slug(each[:10]) for each in folders), f"{name[:24]}-{digest(deck_id, 4)}"])

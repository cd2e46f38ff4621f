"""Which deck files have changed since they were indexed, and what they hold now."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.model import Card, Deck
from leitlab.errors import Fault
from leitlab.library.sources import Source, resolve_ids
from leitlab.library.store import Store
from leitlab.text import printable

SLOW_BYTES = 1_000_000  # reading a larger deck is announced

Announce = Callable[[str], None]


class File(NamedTuple):
    """A row of the files table."""

    path: str
    stamp: str
    deck: str
    name: str
    faults: str
    holds: bool = False


class Survey(NamedTuple):
    files: list[File]
    clashes: list[Fault]
    cards: dict[str, list[Card]]  # by deck id, for the decks that must be indexed again
    changed: bool

    @property
    def faults(self) -> list[Fault]:
        return [Fault(*f) for file in self.files for f in json.loads(file.faults)] + self.clashes

    @property
    def faulty_decks(self) -> set[str]:
        clashing = {printable(fault.file) for fault in self.clashes}
        return {file.deck for file in self.files if file.faults != "[]" or file.path in clashing}


def survey(
    store: Store, sources: list[Source], announce: Announce, written: Mapping[Path, Deck]
) -> Survey:
    """Compares `sources` with the index, reading only the files that have changed."""
    known = {row[0]: File(*row) for row in store.db.execute("SELECT * FROM files")}
    files: dict[Source, File] = {}
    read: dict[Source, list[Card]] = {}
    for source in sources:
        before = known.get(printable(str(source.path)))
        if before and before.stamp == _stamp(source):
            files[source] = before
        else:
            files[source], read[source] = _read(source, before, announce, written.get(source.path))

    holders, clashes = resolve_ids([(source, file.deck) for source, file in files.items()])
    cards = {}
    for deck_id, source in holders.items():
        if source not in read and not files[source].holds:  # its rival for the id has gone
            files[source], read[source] = _read(source, files[source], announce)
        if source in read:
            cards[deck_id] = read[source]
    cards |= {file.deck: [] for file in known.values() if file.deck not in holders}

    now = [file._replace(holds=holders.get(file.deck) == source) for source, file in files.items()]
    return Survey(now, clashes, cards, changed=set(now) != set(known.values()))


def _stamp(source: Source) -> str:
    return f"{stamp_of(source.path)} {source.default_id}"


def stamp_of(path: Path) -> str:
    """What changes whenever the file does."""
    try:
        stat = os.stat(path)
    except OSError as error:
        return str(error.errno)
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def is_slow(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > SLOW_BYTES


def _read(
    source: Source, before: File | None, announce: Announce, written: Deck | None = None
) -> tuple[File, list[Card]]:
    from leitlab.cards.reader import read_deck  # importing YAML would slow every launch

    stamp = _stamp(source)  # before reading, so that a save made meanwhile is noticed next time
    if not written and is_slow(source.path):
        announce(f"Reading {source.path.name} ...")
    deck = written or read_deck(source.path)
    # A file too broken to show its `id:` is still the deck that it was.
    unreadable = bool(deck.faults) and not deck.cards
    deck_id = deck.id or (before.deck if before and unreadable else source.default_id)
    path = printable(str(source.path))
    file = File(path, stamp, deck_id, deck.name or deck_id, json.dumps(deck.faults))
    return file, deck.cards_with_defaults()

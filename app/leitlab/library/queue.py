"""The cards that may be asked, read lazily along the index. What a day brings is up to `study`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from leitlab.cards.limits import CLOZE_NUMBERS
from leitlab.library.rows import tag_filter
from leitlab.library.store import AMONG, Store

Tags = Sequence[str]  # a card needs any one of them; with none, every card will do

_FIRST_ROWS = 8
_PRIME = 2**31 - 1  # small enough that SQLite's products stay whole numbers
_ACTIVE = "aside = 0 AND suspended = 0"


class Queued(NamedTuple):
    """They sort in the order of study."""

    box: int
    due: int
    position: int
    key: int
    family: int  # shared by the cards of one entry


class Seen(NamedTuple):
    """A card that is in a box. These sort with the least recently seen first."""

    day: int
    first_day: int
    card: Queued
    early_day: int  # when it was last answered before it was due


_QUEUED = ", ".join(Queued._fields)


class Queue:
    """Suspended cards are never in it."""

    def __init__(self, store: Store, boxes: int) -> None:
        self._store = store
        self._in_a_box = f"box IN ({', '.join(str(box + 1) for box in range(boxes))})"

    def all(self, deck: str, tags: Tags) -> Iterator[Queued]:
        return self._of_deck(deck, tags, "1")

    def in_box(self, deck: str, tags: Tags, box: int) -> Iterator[Queued]:
        return self._of_deck(deck, tags, f"box = {box:d}")

    def due(self, deck: str, tags: Tags, day: int) -> Iterator[Queued]:
        return self._of_deck(deck, tags, f"{self._in_a_box} AND due <= {day:d}")

    def missed(self, decks: Sequence[str], tags: Tags, day: int) -> list[Queued]:
        """Those that were missed on `day`, and are not yet right."""
        return self._by_moved_day(decks, tags, f"moved_day = {day:d} AND missed_day = moved_day")

    def postdated(self, decks: Sequence[str], tags: Tags, day: int) -> list[Queued]:
        """Those last answered while the clock was ahead, whose due days mean nothing."""
        return self._by_moved_day(decks, tags, f"moved_day > {day + 1:d} AND due > {day:d}")

    def moved_on(self, day: int) -> list[tuple[int, bool]]:
        """For each card whose answer counted on `day`: its family, and whether it was new."""
        query = "SELECT family, first_day = ?1 FROM cards WHERE moved_day = ?1 AND moved_day > 0"
        return self._store.db.execute(query, (day,)).fetchall()

    def seen(self, deck: str, tags: Tags) -> Iterator[Seen]:
        tagged, parameters = tag_filter(tags)
        rows = self._store.db.execute(
            f"SELECT max(moved_day, seen_day), first_day, early_day, {_QUEUED} FROM cards"
            # The inner query lets the table be read in its own order.
            f" WHERE key IN (SELECT key FROM cards WHERE {_ACTIVE} AND deck = ? AND box > 0)"
            f" AND {tagged}",
            (deck, *parameters),
        )
        return (Seen(row[0], row[1], Queued._make(row[3:]), row[2]) for row in rows)

    def draw(
        self, decks: Sequence[str], tags: Tags, count: int, rng: Random, new_as_box: int | None
    ) -> list[int]:
        """The keys of up to `count` cards of different families, by lot.

        Given `new_as_box`, a card's chance is inverse to its box, and a new one counts as in that.
        """

        def lot(column: str) -> str:
            scale, shift = rng.randrange(1, _PRIME), rng.randrange(_PRIME)
            return f"((({column} & {_PRIME}) * {scale} + {shift}) % {_PRIME})"

        # Keys are hashes, so SQLite can draw the lots itself. Siblings share a first lot, or a text
        # with many clozes would be drawn more often than other entries.
        tagged, parameters = tag_filter(tags)
        handicap = f"iif(box, box, {new_as_box:d})" if new_as_box else "1"
        query = (
            f"SELECT family, key FROM cards WHERE {_ACTIVE} AND deck {AMONG} AND {tagged}"
            f" ORDER BY {lot('family')} * {handicap}, {lot('key')}"
            f" LIMIT {count * CLOZE_NUMBERS:d}"  # enough for `count` entries; spares a whole sort
        )
        keys: dict[int, int] = {}
        with closing(self._store.db.execute(query, (json.dumps(decks), *parameters))) as rows:
            for family, key in rows:
                if len(keys) == count:
                    break
                keys.setdefault(family, key)
        return list(keys.values())

    def _of_deck(self, deck: str, tags: Tags, condition: str) -> Iterator[Queued]:
        tagged, parameters = tag_filter(tags)
        query = (
            f"SELECT {_QUEUED} FROM cards WHERE {_ACTIVE} AND deck = ? AND {condition}"
            f" AND {tagged} ORDER BY box, due, position"
        )
        # A query left open cannot be used again, and compiling one for each of many decks is slow.
        execute, given = self._store.db.execute, (deck, *parameters)
        first = execute(f"{query} LIMIT {_FIRST_ROWS}", given).fetchall()
        yield from map(Queued._make, first)
        if len(first) == _FIRST_ROWS:
            yield from map(Queued._make, execute(f"{query} LIMIT -1 OFFSET {_FIRST_ROWS}", given))

    def _by_moved_day(self, decks: Sequence[str], tags: Tags, condition: str) -> list[Queued]:
        tagged, parameters = tag_filter(tags)
        rows = self._store.db.execute(
            f"SELECT deck, {_QUEUED} FROM cards INDEXED BY cards_by_day"
            f" WHERE {condition} AND moved_day > 0 AND {_ACTIVE} AND {tagged}",
            parameters,
        )
        wanted = set(decks)
        return sorted(Queued._make(row[1:]) for row in rows if row[0] in wanted)

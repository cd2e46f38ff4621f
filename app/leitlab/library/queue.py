"""The cards that may be asked, read lazily along the index. What a day brings is up to `study`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from leitlab.cards.limits import CLOZE_NUMBERS
from leitlab.library.model import Selection, TopicId
from leitlab.library.rows import tag_filter
from leitlab.library.store import AMONG, Store

_FIRST_ROWS = 8
_PRIME = 2**31 - 1  # small enough that SQLite's products stay whole numbers
_ACTIVE = "aside = 0 AND suspended = 0"

_OF_TOPIC = "FROM cards INDEXED BY cards_by_topic WHERE topic != '' AND deck = {} AND topic = {}"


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
    """Suspended cards are never in it. Of a selection, only the tags and topics count here."""

    def __init__(self, store: Store, boxes: int) -> None:
        self._store = store
        self._in_a_box = f"box IN ({', '.join(str(box + 1) for box in range(boxes))})"

    def all(self, deck: str, selection: Selection) -> Iterator[Queued]:
        return self._of_deck(deck, selection, "1")

    def in_box(self, deck: str, selection: Selection, box: int) -> Iterator[Queued]:
        return self._of_deck(deck, selection, f"box = {box:d}")

    def due(self, deck: str, selection: Selection, day: int) -> Iterator[Queued]:
        return self._of_deck(deck, selection, f"{self._in_a_box} AND due <= {day:d}")

    def missed(self, decks: Sequence[str], selection: Selection, day: int) -> list[Queued]:
        """Those that were missed on `day`, and are not yet right."""
        return self._by_moved_day(
            decks, selection, f"moved_day = {day:d} AND missed_day = moved_day"
        )

    def postdated(self, decks: Sequence[str], selection: Selection, day: int) -> list[Queued]:
        """Those last answered while the clock was ahead, whose due days mean nothing."""
        return self._by_moved_day(decks, selection, f"moved_day > {day + 1:d} AND due > {day:d}")

    def moved_on(self, day: int) -> list[tuple[int, bool]]:
        """For each card whose answer counted on `day`: its family, and whether it was new."""
        query = "SELECT family, first_day = ?1 FROM cards WHERE moved_day = ?1 AND moved_day > 0"
        return self._store.db.execute(query, (day,)).fetchall()

    def topics_with_new(self, decks: Sequence[str]) -> Iterator[TopicId]:
        """In teaching order."""
        new = f"SELECT 1 {_OF_TOPIC.format('t.deck', 't.id')} AND suspended = 0 AND box = 0"
        query = f"SELECT deck, id FROM topics AS t WHERE deck {AMONG} AND EXISTS ({new})"
        rows = self._store.db.execute(f"{query} ORDER BY turn", (json.dumps(decks),))
        return map(TopicId._make, rows.fetchall())

    def topics_introduced(self, day: int) -> list[TopicId]:
        """Those that had a new card on `day`."""
        query = (
            "SELECT DISTINCT deck, topic FROM cards INDEXED BY cards_by_day"
            " WHERE moved_day = ?1 AND moved_day > 0 AND first_day = ?1 AND topic != ''"
        )
        return list(map(TopicId._make, self._store.db.execute(query, (day,))))

    def has_cards(self, topic: TopicId) -> bool:
        """Here and in `has_met`, suspended cards count."""
        return bool(self._store.value(f"SELECT 1 {_OF_TOPIC.format('?', '?')}", *topic))

    def has_met(self, topic: TopicId, but_on: int = -1) -> bool:
        """Whether a card of the topic has entered the boxes, on any day but `but_on`."""
        met = "suspended IN (0, 1) AND box > 0 AND first_day != ?"
        query = f"SELECT 1 {_OF_TOPIC.format('?', '?')} AND {met}"
        return bool(self._store.value(query, *topic, but_on))

    def seen(self, deck: str, selection: Selection) -> Iterator[Seen]:
        selected, parameters = _filter(selection)
        rows = self._store.db.execute(
            f"SELECT max(moved_day, seen_day), first_day, early_day, {_QUEUED} FROM cards"
            # The inner query lets the table be read in its own order.
            f" WHERE key IN (SELECT key FROM cards WHERE {_ACTIVE} AND deck = ? AND box > 0)"
            f" AND {selected}",
            (deck, *parameters),
        )
        return (Seen(row[0], row[1], Queued._make(row[3:]), row[2]) for row in rows)

    def draw(
        self,
        decks: Sequence[str],
        selection: Selection,
        count: int,
        rng: Random,
        new_as_box: int | None,
    ) -> list[int]:
        """The keys of up to `count` cards of different families, by lot.

        Given `new_as_box`, a card's chance is inverse to its box, and a new one counts as in that.
        """

        def lot(column: str) -> str:
            scale, shift = rng.randrange(1, _PRIME), rng.randrange(_PRIME)
            return f"((({column} & {_PRIME}) * {scale} + {shift}) % {_PRIME})"

        # Keys are hashes, so SQLite can draw the lots itself. Siblings share a first lot, or a text
        # with many clozes would be drawn more often than other entries.
        selected, parameters = _filter(selection)
        handicap = f"iif(box, box, {new_as_box:d})" if new_as_box else "1"
        query = (
            f"SELECT family, key FROM cards WHERE {_ACTIVE} AND deck {AMONG} AND {selected}"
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

    def _of_deck(self, deck: str, selection: Selection, condition: str) -> Iterator[Queued]:
        selected, parameters = _filter(selection)
        query = (
            f"SELECT {_QUEUED} FROM cards WHERE {_ACTIVE} AND deck = ? AND {condition}"
            f" AND {selected} ORDER BY box, due, position"
        )
        # A query left open cannot be used again, and compiling one for each of many decks is slow.
        execute, given = self._store.db.execute, (deck, *parameters)
        first = execute(f"{query} LIMIT {_FIRST_ROWS}", given).fetchall()
        yield from map(Queued._make, first)
        if len(first) == _FIRST_ROWS:
            yield from map(Queued._make, execute(f"{query} LIMIT -1 OFFSET {_FIRST_ROWS}", given))

    def _by_moved_day(
        self, decks: Sequence[str], selection: Selection, condition: str
    ) -> list[Queued]:
        selected, parameters = _filter(selection)
        rows = self._store.db.execute(
            f"SELECT deck, {_QUEUED} FROM cards INDEXED BY cards_by_day"
            f" WHERE {condition} AND moved_day > 0 AND {_ACTIVE} AND {selected}",
            parameters,
        )
        wanted = set(decks)
        return sorted(Queued._make(row[1:]) for row in rows if row[0] in wanted)


def _filter(selection: Selection) -> tuple[str, list[str]]:
    condition, parameters = tag_filter(selection.tags)
    if not selection.topics:
        return condition, parameters
    if len(selection.topics) == 1 and selection.topics[0].id:  # so that it has an index
        return f"{condition} AND deck = ? AND topic = ? AND topic != ''", [
            *parameters,
            *selection.topics[0],
        ]
    names = json.dumps([f"{deck}\n{topic}" for deck, topic in selection.topics])
    return f"{condition} AND deck || char(10) || topic {AMONG}", [*parameters, names]

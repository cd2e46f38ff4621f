"""Which cards a day brings, and in what order."""

import heapq
import random
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from leitlab.library import Library, Queued, Selection


class Plan(NamedTuple):
    """Keys of cards, in the order of study."""

    due: list[int]
    new: list[int]


class Day:
    """One study day as it stands now: what has been done, and what is left."""

    def __init__(self, library: Library, day: int) -> None:
        self.library, self.day = library, day
        done = library.queue.moved_on(day)
        self.families_seen = {family for family, _ in done}
        introduced = sum(is_new for _, is_new in done)
        self.new_left = max(0, library.settings.new_per_day - introduced)
        self.reviews_left = max(0, library.settings.reviews_per_day - (len(done) - introduced))

    def plan(self, selection: Selection) -> Plan:
        """What is left to study within the daily limits."""
        families = set(self.families_seen)
        due = one_per_family(self.due(selection), families)
        reviews = list(islice(due, self.reviews_left))
        left_over = next(due, None) is not None
        new = islice(self.new(selection, families), 0 if left_over else self.new_left)
        return Plan(self.missed(selection) + reviews, list(new))

    def beyond_limits(self, selection: Selection) -> Iterator[int]:
        """All that could be studied if there were no limits."""
        families = set(self.families_seen)
        due = one_per_family(self.due(selection), families)
        return chain(due, self.new(selection, families))

    def next_day(self, selection: Selection) -> int | None:
        """The first later day that has something to study."""
        days = [
            row.due
            for deck in self.decks(selection)
            for box in range(not self.library.settings.new_per_day, self._boxes + 1)
            for row in islice(self.library.queue.in_box(deck, selection, box), 1)
        ]
        return max(min(days), self.day + 1) if days else None

    def cram(self, selection: Selection, rng: random.Random) -> list[int]:
        """Every card: the unseen in their order, then box by box from the lowest, shuffled."""
        rows = [
            row for deck in self.decks(selection) for row in self.library.queue.all(deck, selection)
        ]
        rows.sort(key=lambda row: (row.box, rng.random() if row.box else row.position))
        return [row.key for row in rows]

    def decks(self, selection: Selection) -> list[str]:
        if selection.decks:
            return list(dict.fromkeys(selection.decks))
        paused = self.library.paused()
        return [deck for deck in self.library.decks if deck not in paused]

    @property
    def _boxes(self) -> int:
        return self.library.settings.schedule.boxes

    def due(self, selection: Selection) -> Iterator[Queued]:
        queue, decks = self.library.queue, self.decks(selection)
        due = (queue.due(deck, selection, self.day) for deck in decks)
        return heapq.merge(queue.postdated(decks, selection, self.day), *due)

    def new(self, selection: Selection, families: set[int]) -> Iterator[int]:
        turns = deque(
            one_per_family(self.library.queue.in_box(deck, selection, 0), families)
            for deck in self.decks(selection)
        )
        while turns:
            deck = turns.popleft()
            if (key := next(deck, None)) is not None:
                yield key
                turns.append(deck)

    def missed(self, selection: Selection) -> list[int]:
        missed = self.library.queue.missed(self.decks(selection), selection, self.day)
        return [card.key for card in missed]


def one_per_family(rows: Iterable[Queued], families: set[int]) -> Iterator[int]:
    """Skips a card when another made from the same entry has its turn on this day."""
    for row in rows:
        if row.family not in families:
            families.add(row.family)
            yield row.key

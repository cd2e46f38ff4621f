"""The cards that may be asked, read lazily along the index. What a day brings is up to `study`."""

import heapq
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import closing
from random import Random
from sqlite3 import Cursor
from typing import NamedTuple

from leitlab.cards.limits import CLOZE_NUMBERS
from leitlab.cards.model import Card
from leitlab.library.model import Selection, TopicId
from leitlab.library.rows import FIRST_OF_REST, tag_filter
from leitlab.library.store import AMONG, Store

_FIRST_ROWS = 8  # of a deck
_MANY_DECKS = 100  # sorting their due cards is quicker than a query for each
_PRIME = 2**31 - 1  # small enough that SQLite's products stay whole numbers
_ACTIVE = "aside = 0 AND suspended = 0"
_NOT_OPEN = ("choices", "accept", "problem", "cloze", "goal", "predict")

_IN_TOPICS = f"deck || char(10) || topic {AMONG}"
_OF_TOPIC = "FROM cards INDEXED BY cards_by_topic WHERE topic != '' AND deck = {} AND topic = {}"


class Queued(NamedTuple):
    """They sort in the order of study."""

    box: int
    due: int
    position: int
    key: int
    family: int  # shared by the cards of one entry


class AnsweredCard(NamedTuple):
    """A card, and what its answers of one day were."""

    family: int
    was_new: bool
    was_early: bool


class Count(NamedTuple):
    """How many cards there are of some kind. Most have no sibling, and are only a number."""

    alone: int
    families: Counter[int]  # how many of the others each family has

    @staticmethod
    def of_all(counts: Iterable["Count"]) -> "Count":
        alone, families = 0, Counter[int]()
        for count in counts:
            alone += count.alone
            dict.update(families, count.families)  # no family is in two decks
        return Count(alone, families)

    @property
    def cards(self) -> int:
        return self.alone + self.families.total()

    def without(self, part: "Count") -> "Count":
        """`part` is some of its entries, each whole."""
        return Count(self.alone - part.alone, self.families - part.families)

    def entries_besides(self, families: Set[int]) -> int:
        """How many could be asked on a day on which these families have had their turn."""
        return self.alone + len(self.families) - len(self.families.keys() & families)


class Census(NamedTuple):
    """What an exam's plan needs to know of a deck on one day."""

    new: Count
    due: Count
    stale: Count
    answered: list[AnsweredCard]  # on that day, in any way


class Aim(NamedTuple):
    """What narrows a draw."""

    without: Sequence[TopicId] = ()
    weak_below: int = 0  # only the cards that are in a lower box, or were missed last time
    problems: bool = False  # only the cards that have new numbers each time
    on_paper: bool = False  # without the challenges that are met by moving controls
    open: bool = False  # only the cards that are answered in one's own words
    points: bool = False  # only those that list what a right answer says


_AT_ALL = Aim()
_NO_CARDS = Count(0, Counter())
_QUEUED = ", ".join(Queued._fields)
_COUNTED = "count(*), json_group_array(family) FILTER (WHERE shared)"


class Queue:
    """Suspended cards are never in it. Of a selection, only the tags and topics count here."""

    def __init__(self, store: Store, boxes: int) -> None:
        self._store = store
        self._in_a_box = f"box IN ({', '.join(str(box + 1) for box in range(boxes))})"

    def all(self, deck: str, selection: Selection) -> Iterator[Queued]:
        return self._of_deck(deck, selection, "1")

    def in_box(self, deck: str, selection: Selection, box: int) -> Iterator[Queued]:
        return self._of_deck(deck, selection, f"box = {box:d}")

    def due(self, decks: Sequence[str], selection: Selection, day: int) -> Iterator[Queued]:
        if len(decks) < _MANY_DECKS:
            due = f"{self._in_a_box} AND due <= {day:d}"
            return heapq.merge(*(self._of_deck(deck, selection, due) for deck in decks))
        due = f"deck {AMONG} AND box > 0 AND due <= {day:d}"
        return self._in_order(due, json.dumps(decks), selection, _QUEUED, _FIRST_ROWS * _MANY_DECKS)

    def missed(self, decks: Sequence[str], selection: Selection, day: int) -> list[Queued]:
        """Those that were missed on `day`, and are not yet right."""
        return self._by_moved_day(
            decks, selection, f"moved_day = {day:d} AND missed_day = moved_day"
        )

    def postdated(self, decks: Sequence[str], selection: Selection, day: int) -> list[Queued]:
        """Those last answered while the clock was ahead, whose due days mean nothing."""
        return self._by_moved_day(decks, selection, f"moved_day > {day + 1:d} AND due > {day:d}")

    def moved_on(self, day: int) -> list[tuple[str, int, bool]]:
        """For each card whose answer counted on `day`: its deck, its family, and if it was new."""
        columns = "deck, family, first_day = ?1"
        query = f"SELECT {columns} FROM cards WHERE moved_day = ?1 AND moved_day > 0"
        return self._store.db.execute(query, (day,)).fetchall()

    def topics_with_new(self, decks: Sequence[str]) -> Iterator[TopicId]:
        """In teaching order."""
        new = f"SELECT 1 {_OF_TOPIC.format('t.deck', 't.id')} AND suspended = 0 AND box = 0"
        query = f"SELECT deck, id FROM topics AS t WHERE deck {AMONG} AND EXISTS ({new})"
        rows = self._store.db.execute(f"{query} ORDER BY turn", (json.dumps(decks),))
        return map(TopicId._make, rows.fetchall())

    def count_new(self, decks: Sequence[str]) -> int:
        count: int = self._select("count(*)", decks, Selection(), "box = 0").fetchone()[0]
        return count

    def unmet_extras(self, decks: Sequence[str]) -> dict[TopicId, Count]:
        """The cards of each topic after the core path of which none is met, in teaching order."""
        of_topic = _OF_TOPIC.format("t.deck", "t.id")
        query = (
            f"SELECT deck, id FROM topics AS t WHERE deck {AMONG}"
            " AND turn > (SELECT ifnull(max(turn), -1) FROM topics WHERE NOT extra)"
            f" AND NOT EXISTS (SELECT 1 {of_topic} AND suspended IN (0, 1) AND box > 0)"
        )
        execute = self._store.db.execute
        topics = execute(f"{query} ORDER BY turn", (json.dumps(decks),)).fetchall()
        cards = f"SELECT {_COUNTED} {_OF_TOPIC.format('?', '?')} AND {_ACTIVE}"
        found = {TopicId(*topic): _count(*execute(cards, topic).fetchone()) for topic in topics}
        return {topic: count for topic, count in found.items() if count.cards}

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

    def census(
        self, decks: Sequence[str], selection: Selection, day: int, since: int
    ) -> dict[str, Census]:
        """Of each deck, counted along the index. Stale cards are those that `resting` lists."""

        def count(condition: str) -> dict[str, Count]:
            rows = self._select(f"deck, {_COUNTED}", decks, selection, f"{condition} GROUP BY deck")
            found: dict[str, Count] = defaultdict(lambda: _NO_CARDS)
            for deck, cards, listed in rows:
                found[deck] = _count(cards, listed)
            return found

        new, stale = count("box = 0"), count(self._resting(day, since))
        due = count(f"{self._in_a_box} AND due <= {day:d}")
        answered = self._answered_on(day, selection)
        return {deck: Census(new[deck], due[deck], stale[deck], answered[deck]) for deck in decks}

    def resting(
        self, decks: Sequence[str], selection: Selection, day: int, since: int
    ) -> Iterator[Queued]:
        """Those not due on `day` and last seen before `since`, the least recently seen first."""
        ordered = f"{self._resting(day, since)} ORDER BY max(moved_day, seen_day), {_QUEUED}"
        with closing(self._select(_QUEUED, decks, selection, ordered)) as rows:
            yield from map(Queued._make, rows)

    def _answered_on(self, day: int, selection: Selection) -> dict[str, list[AnsweredCard]]:
        selected, parameters = _filter(selection)
        found = defaultdict(list)
        for index, condition in (
            ("cards_by_day", f"moved_day = {day:d} AND moved_day > 0"),
            ("cards_seen_unmoved", f"seen_day = {day:d} AND seen_day > moved_day"),
        ):
            for deck, *card in self._store.db.execute(
                f"SELECT deck, family, first_day = {day:d}, early_day = {day:d}"
                f" FROM cards INDEXED BY {index}"
                f" WHERE {condition} AND {_ACTIVE} AND box > 0 AND {selected}",
                parameters,
            ):
                found[deck].append(AnsweredCard(*card))
        return found

    def _resting(self, day: int, since: int) -> str:
        unseen = f"seen_day < {since:d} AND moved_day < {since:d}"
        return f"{self._in_a_box} AND due > {day:d} AND {unseen}"

    def _select(
        self, columns: str, decks: Sequence[str], selection: Selection, condition: str
    ) -> Cursor:
        selected, parameters = _filter(selection)
        return self._store.db.execute(
            f"SELECT {columns} FROM cards"
            f" WHERE {_ACTIVE} AND deck {AMONG} AND {selected} AND {condition}",
            (json.dumps(decks), *parameters),
        )

    def draw(
        self,
        decks: Sequence[str],
        selection: Selection,
        count: int,
        rng: Random,
        new_as_box: int | None,
        aim: Aim = _AT_ALL,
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
        if aim.without:
            left_out = f"SELECT key FROM cards WHERE topic != '' AND {_IN_TOPICS}"
            selected += f" AND key NOT IN ({left_out})"
            parameters.append(_names(aim.without))
        if aim.weak_below:
            selected += f" AND box > 0 AND (box < {aim.weak_below:d} OR missed_day)"
        if aim.problems:
            selected += f" AND {_has('problem')}"
        if aim.on_paper:
            selected += f" AND NOT {_has('goal')}"
        if aim.points:
            selected += f" AND {_has('points')}"
        if aim.open:
            selected += f" AND variant = '' AND NOT ({' OR '.join(map(_has, _NOT_OPEN))})"
        handicap = f"iif(box, box, {new_as_box:d})" if new_as_box else "1"
        # Enough rows for `count` entries, which spares a whole sort. An open card has no sibling.
        enough = count if aim.open else count * CLOZE_NUMBERS
        query = (
            f"SELECT family, key FROM cards WHERE {_ACTIVE} AND deck {AMONG} AND {selected}"
            f" ORDER BY {lot('family')} * {handicap}, {lot('key')}"
            f" LIMIT {enough:d}"
        )
        keys: dict[int, int] = {}
        with closing(self._store.db.execute(query, (json.dumps(decks), *parameters))) as rows:
            for family, key in rows:
                if len(keys) == count:
                    break
                keys.setdefault(family, key)
        return list(keys.values())

    def _of_deck(self, deck: str, selection: Selection, condition: str) -> Iterator[Queued]:
        condition = f"deck = ? AND {condition}"
        return self._in_order(condition, deck, selection, "box, due, position", _FIRST_ROWS)

    def _in_order(
        self, condition: str, parameter: str, selection: Selection, order: str, at_first: int
    ) -> Iterator[Queued]:
        selected, parameters = _filter(selection)
        query = (
            f"SELECT {_QUEUED} FROM cards WHERE {_ACTIVE} AND {condition} AND {selected}"
            f" ORDER BY {order}"
        )
        # A query left open cannot be used again, and compiling one for each of many decks is slow.
        execute, given = self._store.db.execute, (parameter, *parameters)
        first = execute(f"{query} LIMIT {at_first}", given).fetchall()
        yield from map(Queued._make, first)
        if len(first) == at_first:
            yield from map(Queued._make, execute(f"{query} LIMIT -1 OFFSET {at_first}", given))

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


def _count(cards: int, listed: str) -> Count:
    """From the columns _COUNTED."""
    families = Counter(json.loads(listed))
    return Count(cards - families.total(), families)


def _filter(selection: Selection) -> tuple[str, list[str]]:
    condition, parameters = tag_filter(selection.tags)
    if not selection.topics:
        return condition, parameters
    if len(selection.topics) == 1 and selection.topics[0].id:  # so that it has an index
        return f"{condition} AND deck = ? AND topic = ? AND topic != ''", [
            *parameters,
            *selection.topics[0],
        ]
    return f"{condition} AND {_IN_TOPICS}", [*parameters, _names(selection.topics)]


def _has(field: str) -> str:
    """The condition that a field of `Card`, kept in the column `rest`, is set."""
    place = Card._fields.index(field) - FIRST_OF_REST
    return f"(rest != '' AND ifnull(json_extract(rest, '$[{place}]'), '') != '')"


def _names(topics: Sequence[TopicId]) -> str:
    """The parameter of _IN_TOPICS."""
    return json.dumps([f"{deck}\n{topic}" for deck, topic in topics])

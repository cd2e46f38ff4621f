"""Each card's past answers, interval, due day and suspension."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone

from leitlab.clock import study_day
from leitlab.exchange.anki.collection import CardRow, Collection, Damaged
from leitlab.exchange.model import Past

_HOWS = ("due", "early", "cram")
_SUSPENDED = -1  # -2 and -3 are buried, which ends with the day
_FIRST_TIME = 1_000_000_000  # a `due` above this is a Unix time, and below it a count of days
_LAST_TIME = 32_000_000_000  # in the year 2984
_LONGEST = 36_500  # days, as in Anki
# Ease 0 is a manual change or a reset. Type 3 is an answer in a filtered deck: a cram if it has no
# factor. Each answer is one number: its time, two bits for its place in _HOWS, three for its grade.
_REVIEWS = """
    SELECT cid, group_concat((id << 5) | (iif(type = 3, iif(factor, 1, 2), 0) << 3) | ({grade}))
    FROM revlog WHERE id > 0 AND id < ? AND ease BETWEEN 1 AND 4 AND type NOT IN (4, 5) GROUP BY cid
"""
# The first scheduler had no Hard button while learning, so its 2 and 3 are Good and Easy.
_OLD_GRADE = "ease + (ease IN (2, 3) AND type IN (0, 2))"


class History:
    def __init__(self, database: sqlite3.Connection, collection: Collection) -> None:
        config = collection.config
        try:
            offset = config.get("creationOffset")  # minutes west of UTC
            zone = None if offset is None else timezone(timedelta(minutes=-offset))
            created = datetime.fromtimestamp(collection.created, UTC).astimezone(zone)
            self._rollover = timedelta(hours=config.get("rollover", 4) % 24)
        except (TypeError, ValueError, OverflowError, OSError) as error:
            raise Damaged("its dates cannot be read") from error
        self._first_day = min(created.toordinal(), date(3000, 1, 1).toordinal())
        grade = _OLD_GRADE if config.get("schedVer", 1) == 1 else "ease"
        self._reviews = dict(database.execute(_REVIEWS.format(grade=grade), [_LAST_TIME * 1000]))
        if not all(isinstance(card, int) for card in self._reviews):
            raise Damaged("the table 'revlog' holds a value of the wrong type")

    def past(self, card: CardRow) -> Past | None:
        """None for a card that was never touched."""
        key, _, _, kind, queue, due, interval, changed = card
        packed = self._reviews.get(key)
        if not packed and kind == 0 and queue != _SUSPENDED:
            return None
        reviews: Iterable[tuple[int, int, str]] = _Reviews(packed) if packed else []
        changed = changed * 1000 if 0 <= changed < _LAST_TIME else 0
        if kind == 0:
            return Past(reviews, None, 0, queue == _SUSPENDED, changed)
        interval = 0 if kind == 1 or interval < 0 else min(interval, _LONGEST)
        return Past(reviews, interval, self._day(due), queue == _SUSPENDED, changed)

    def _day(self, due: int) -> int:
        if due > _FIRST_TIME:
            return study_day(datetime.fromtimestamp(min(due, _LAST_TIME)), self._rollover)
        return max(1, self._first_day + max(-_LONGEST, min(due, 2 * _LONGEST)))


@dataclass(frozen=True, slots=True)
class _Reviews:
    """A card's answers, packed until they are asked for: a million tuples take 100 MB."""

    packed: str  # numbers, with commas between

    def __iter__(self) -> Iterator[tuple[int, int, str]]:
        numbers = sorted(map(int, self.packed.split(",")))
        return iter([(each >> 5, each & 7, _HOWS[each >> 3 & 3]) for each in numbers])

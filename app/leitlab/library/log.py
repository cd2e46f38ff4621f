"""The append-only log of events.

An event's key is a hash of the wording that was shown: its deck, id, variant, question and answer.
A card's box comes from replaying its events in order of id. Each holds its study day, so a change
of time zone shifts no past day. A guess about an edit is logged as a link, so that who has which
history follows from the log and the decks alone; it is undone once both wordings stand in one deck.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from leitlab.library.model import Change, EventId, Moment, Wording
from leitlab.library.store import Store

RANDOM_BITS = 21  # an id is a time in milliseconds, followed by this many random bits
# An imported event takes all but the last two of them from its card's key, which outlives an edit.
SIGNATURE = (1 << RANDOM_BITS) - 4
LATEST = 4_000_000_000_000  # ms, in the year 2096. An id cannot hold much more
BY_HAND = "hand"
IS_LOGGED = "SELECT 1 FROM events WHERE card = ? AND id = ?"

_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Kind(StrEnum):
    ANSWER = "answer"  # `grade` and `how`; `other` is the day on which the card had last moved
    SUSPEND = "suspend"
    UNSUSPEND = "unsuspend"
    SET = "set"  # the card is put in box `grade`, due on the day `data`; box 0 makes it new
    UNDO = "undo"  # the event of this key whose id is `other` never happened
    TEXT = "text"  # `data` is the Wording that this key stands for
    LINK = "link"  # the wording of the key `other` became this one. `how` is BY_HAND, or null
    LESSON = "lesson"  # the key is a topic's. `how` is "finished" or "skipped"


class Event(NamedTuple):
    key: int
    kind: str
    grade: int | None = None
    how: str | None = None
    other: int | None = None
    data: str | None = None


def set_event(key: int, box: int, due: int) -> Event:
    return Event(key, Kind.SET, grade=box, data=str(due))


def text_event(wording: Wording) -> Event:
    return Event(wording.key, Kind.TEXT, data=_as_json(wording))


def undo_events(change: Iterable[EventId]) -> list[Event]:
    return [Event(key, Kind.UNDO, other=number) for key, number in change]


def lost_wording(key: int) -> Wording:
    """Stands in for a key's text event, where damage took that."""
    return Wording("", "", "", "(a card whose text was lost)", f"{key % 2**64:016x}")


def wording_in(data: str) -> Wording:
    return Wording(*json.loads(data))


def append(store: Store, moment: Moment, events: list[Event]) -> Change:
    # Ids rise even when the clock is set back, so that replay follows what really happened.
    chance = int.from_bytes(os.urandom(4)) >> (32 - RANDOM_BITS)
    first = max(moment.time << RANDOM_BITS, _latest_id(store) + 1) + chance
    store.db.executemany(
        "INSERT INTO events (id, time, day, card, kind, grade, how, other, data)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((number, *moment, *event) for number, event in enumerate(events, first)),
    )
    return [EventId(event.key, number) for number, event in enumerate(events, first)]


def _latest_id(store: Store) -> int:
    last: int = store.value("SELECT id FROM events ORDER BY arrival DESC LIMIT 1") or 0
    return max(last, int(store.state.get("latest id", 0)))


@contextmanager
def merging(store: Store) -> Iterator[None]:
    """Goes around the logging of events that bring their own ids, which may be in any order."""
    latest, since = _latest_id(store), last_arrival(store)
    yield
    merged = store.value("SELECT max(id) FROM events WHERE arrival > ?", since) or 0
    store.state.put("latest id", max(latest, merged))


def last_arrival(store: Store) -> int:
    """Whatever is logged from now on has a greater `arrival` than this."""
    return store.value("SELECT max(arrival) FROM events") or 0


def last_moment(store: Store) -> Moment | None:
    row = store.db.execute("SELECT time, day FROM events ORDER BY arrival DESC LIMIT 1").fetchone()
    return Moment(*row) if row else None

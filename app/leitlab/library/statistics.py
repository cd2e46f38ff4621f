"""What the statistics read: above all, every answer and the box it was given in, as one array.

Replaying a million answers takes seconds, so the array is kept in a file beside the database, and
only cards with newer events are replayed. Studying never touches that file, and it may be deleted.
"""

import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from leitlab.errors import LeitlabError
from leitlab.files import write_whole
from leitlab.leitner import NEW, Grade, How, Schedule
from leitlab.library import boxes, histories, log
from leitlab.library.boxes import Logged
from leitlab.library.imported import imported_answers
from leitlab.library.library import Library
from leitlab.library.log import Kind
from leitlab.library.model import TopicId
from leitlab.library.store import AMONG, Store
from leitlab.status import OnStatus

Answers = NDArray[np.void]  # a card's answers are neighbours, oldest first

NO_TEST = -1
ANSWER = np.dtype(
    [
        ("card", np.int64),  # the key that holds the history now
        ("day", np.int32),
        ("box", np.int16),  # NO_TEST unless it was the card's first due answer of a day
        ("passed", np.bool_),
        ("rested", np.int32),  # days since an answer put the card in that box; 0 if none did
    ]
)
_FORMAT = 2  # raise this when the same log would give another array
_BATCH = 500  # cards. Fewer than this are replayed quicker than the file is written


def at_one_moment(library: Library) -> AbstractContextManager[None]:
    """Goes around the calls below, so that the log holds still."""
    return library.store.reading()


def keys_of(library: Library, decks: Sequence[str]) -> NDArray[np.int64]:
    query = f"SELECT json_group_array(key) FROM cards WHERE aside = 0 AND deck {AMONG}"
    return np.array(json.loads(library.store.value(query, json.dumps(decks))), np.int64)


def keys_by_subject(library: Library) -> Iterator[tuple[TopicId, list[str], list[int]]]:
    """A deck's topic or lack of one, some tags, and the cards that have just those."""
    query = (
        "SELECT deck, topic, tags, json_group_array(key) FROM cards WHERE NOT aside"
        " GROUP BY deck, topic, tags"
    )
    for deck, topic, tags, keys in library.store.db.execute(query):
        yield TopicId(deck, topic), list(filter(None, tags.split("\n"))), json.loads(keys)


def due_in(library: Library, decks: Sequence[str], today: int) -> Counter[int]:
    """How many cards are due in so many days. All that are overdue are at -1."""
    query = (
        f"SELECT max(due - ?, -1), count(*) FROM cards WHERE aside = 0 AND deck {AMONG}"
        " AND suspended = 0 AND box > 0 GROUP BY 1"
    )
    return Counter(dict(library.store.db.execute(query, (today, json.dumps(decks)))))


def read_answers(library: Library, on_status: OnStatus) -> Answers:
    """Those that were not undone."""
    store, schedule = library.store, library.settings.schedule
    path = store.path.with_name("statistics.cache")
    kept, stale = _kept(path, store, schedule)
    if not stale:
        return kept
    parts = []
    for start in range(0, len(stale), _BATCH):
        on_status("Reading your history", start, len(stale))
        logged = boxes.events_of(store, stale[start : start + _BATCH])
        rows = (row for card, events in logged.items() for row in _replay(card, events, schedule))
        parts.append(np.fromiter(rows, ANSWER))
    cards, lengths = runs(kept)
    answers = np.concatenate(
        [np.compress(np.repeat(~np.isin(cards, stale), lengths), kept), *parts]
    )
    if len(stale) >= _BATCH:
        _keep(path, store, schedule, answers)
    return answers


def runs(answers: Answers) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each card's key, and how many of the answers are its own."""
    cards = answers["card"]
    starts = np.flatnonzero(np.append(True, cards[1:] != cards[:-1])[: len(cards)])
    return cards[starts], np.diff(starts, append=len(cards))


def _replay(key: int, history: list[Logged], schedule: Schedule) -> Iterator[tuple[int, ...]]:
    imported = imported_answers(history)
    card, entered = NEW, 0
    for event in history:
        number, day, kind, grade, *_ = event
        if kind != "answer":
            card = boxes.after(card, event, schedule)
            entered = 0 if kind == Kind.SET else entered
            continue
        box, rested = NO_TEST, 0
        if number not in imported:  # those were given under another program's schedule
            before, card = card, boxes.after(card, event, schedule)
            if card.moved_day != before.moved_day:
                if boxes.timing_of(event, before) == How.DUE:
                    box, rested = before.box, entered and day - entered
                entered = day
        yield key, day, box, grade != Grade.MISSED, rested


def _stamp(store: Store, schedule: Schedule, arrival: int) -> str:
    """What an array was made of. The event tells this log from one restored and added to."""
    last = store.db.execute("SELECT card, id FROM events WHERE arrival = ?", (arrival,)).fetchone()
    return json.dumps([arrival, last, store.state.get("caches made"), schedule, _FORMAT])


def _kept(path: Path, store: Store, schedule: Schedule) -> tuple[Answers, list[int]]:
    """The array in the file, if it is sound and of this log, and the cards to replay."""
    unsound = OSError, ValueError, KeyError, EOFError, BadZipFile
    with suppress(*unsound), path.open("rb") as file, np.load(file) as arrays:
        stamp = str(arrays["stamp"])
        arrival = json.loads(stamp)[0]
        if stamp == _stamp(store, schedule, arrival):
            newer = store.column("SELECT DISTINCT card FROM events WHERE arrival > ?", arrival)
            query = "SELECT card FROM reassigned WHERE edition > ?"
            stale = histories.holders(store, newer) | {*store.column(query, int(arrays["edition"]))}
            return arrays["answers"], sorted(stale)
    everyone = "SELECT DISTINCT card FROM histories WHERE card NOT NULL ORDER BY card"
    return np.empty(0, ANSWER), store.column(everyone)


def _keep(path: Path, store: Store, schedule: Schedule, answers: Answers) -> None:
    file = io.BytesIO()
    stamp = _stamp(store, schedule, log.last_arrival(store))
    np.savez(file, answers=answers, stamp=stamp, edition=store.state.get("edition", 0))
    with suppress(LeitlabError):  # without the file, the next time is only slower
        write_whole(path, file.getvalue())

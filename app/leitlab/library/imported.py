"""Progress from another program, logged as if it had been made here at the time.

An imported event's id follows from its time and its card, so importing twice or on two machines
logs it once, and answers given here since are replayed after it.
"""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from leitlab.clock import study_day
from leitlab.leitner import Schedule
from leitlab.library import boxes, histories, log
from leitlab.library.boxes import BATCH, Logged
from leitlab.library.log import LATEST, RANDOM_BITS, SIGNATURE, Kind
from leitlab.library.model import Wording
from leitlab.library.rows import WORDING
from leitlab.library.store import AMONG, Store
from leitlab.settings import Settings

# The two bits of an id below its signature order a moment's events.
_SET, _SUSPENSION, _TEXT = 1, 2, 3  # after an answer's 0
_NEW = (0, "0")  # the box and the due day that a reset sets
_QUARTER_HOUR = 900_000  # ms. Every time zone is a whole number of these from UTC
_LOG = (
    "INSERT OR IGNORE INTO events (id, day, kind, grade, how, other, data, card, time)"
    f" SELECT *, column1 >> {RANDOM_BITS} FROM ({{values}})"
)
# Binding a value is most of an insert's cost, so the million answers bind no more than they must.
_LOG_ANSWER = (
    "INSERT OR IGNORE INTO events (id, day, grade, how, card, time, kind)"
    f" SELECT *, column1 >> {RANDOM_BITS}, 'answer' FROM ({{values}})"
)


class Past(NamedTuple):
    """One card's progress in the program that it comes from."""

    reviews: Iterable[tuple[int, int, str]]  # oldest first: the time, the grade, and the `How`
    interval: int | None  # days; 0 while it is being learnt; None if it is new, or was reset
    due: int  # a date's ordinal; means nothing without an interval
    suspended: bool
    changed: int  # when the card was last changed there. Times are UTC, in ms since 1970


class Taken(NamedTuple):
    """What was not in the log before."""

    cards: int
    answers: int


def nearest_box(interval: int, schedule: Schedule) -> int:
    """Of two that are equally near, the lower."""
    halves = [(schedule.days(box) + schedule.days(box + 1)) / 2 for box in range(1, schedule.boxes)]
    return bisect_left(halves, interval) + 1


def take_in(
    store: Store, settings: Settings, pasts: Mapping[int, Past], advance: Callable[[int, int], None]
) -> Taken:
    """Logs the pasts of indexed cards, given by key. It runs inside a transaction."""
    store.widen_cache()
    dating, taken = _Dating(store, settings), Taken(0, 0)
    # The log's index is filled in its own order.
    cards = sorted((wording.key, card, wording) for card, wording in _wordings(store, pasts))
    siblings, states = _siblings(store), dict[int, boxes.State]()
    with log.merging(store):
        for start in range(0, len(cards), BATCH):
            advance(start, len(cards))
            batch = cards[start : start + BATCH]
            more = _log_pasts(store, settings.schedule, dating, batch, pasts, siblings, states)
            taken = Taken(taken.cards + more.cards, taken.answers + more.answers)
    boxes.save_all(store, states)
    return taken


def _wordings(store: Store, cards: Iterable[int]) -> Iterator[tuple[int, Wording]]:
    query = f"SELECT key, {WORDING} FROM cards WHERE key {AMONG} AND NOT aside"
    rows = store.db.execute(query, (json.dumps(list(cards)),))
    return ((row[0], Wording._make(row[1:])) for row in rows)


def _siblings(store: Store) -> dict[int, list[int]]:
    """For each card of an entry that makes several and has progress, the keys of them all."""
    families = store.column(
        "SELECT json_group_array(key) FROM cards WHERE aside = 0 AND shared"
        " GROUP BY family HAVING count(*) > 1 AND max(box)"
    )
    return {key: keys for keys in map(json.loads, families) for key in keys}


def _log_pasts(
    store: Store,
    schedule: Schedule,
    dating: "_Dating",
    cards: list[tuple[int, int, Wording]],
    pasts: Mapping[int, Past],
    siblings: Mapping[int, list[int]],
    states: dict[int, boxes.State],
) -> Taken:
    """Leaves in `states` where those cards stand that had no events before."""
    logged = boxes.events_of(store, {k for _, card, _ in cards for k in siblings.get(card, [card])})
    query = f"SELECT key FROM histories WHERE key {AMONG} AND text NOT NULL"
    begun = set(store.column(query, json.dumps([key for key, _, _ in cards])))
    all_answers, others, texts, replayed, count = [], [], [], [], 0
    for key, card, wording in cards:
        history = logged[card]
        if card in siblings:
            # If gaps or sides were swapped since an earlier import, its events went with the text.
            theirs = (e for other in siblings[card] if other != card for e in logged[other])
            history = sorted(history + [e for e in theirs if e[0] & SIGNATURE == card & SIGNATURE])
        answers, events = dating.events(card, key, pasts[card], history)
        if not events:
            continue
        if logged[card]:
            replayed.append(card)
        else:
            states[card] = boxes.state_after(boxes.after_imported(answers), events, schedule)
        if key not in begun:
            number, day = events[-1][0] | _TEXT, events[-1][1]
            events.append((number, day, "text", None, None, None, log.text_event(wording).data))
            texts.append((key, number, wording, card))
        all_answers += answers
        others += [(*event, key) for event in events]
        count += 1
    store.insert_many(_LOG_ANSWER, all_answers)
    store.insert_many(_LOG, others)
    histories.add(store, texts)
    boxes.replay(store, replayed, schedule)
    return Taken(count, len(all_answers))


class _Dating:
    """Gives events their ids and study days."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._box = cache(lambda interval: nearest_box(interval, settings.schedule))
        starts_at = settings.day_starts_at
        self._shift = shift = starts_at // timedelta(milliseconds=1) % _QUARTER_HOUR
        self._day = cache(
            lambda quarter: study_day(
                datetime.fromtimestamp(max(quarter * _QUARTER_HOUR + shift, 0) / 1000), starts_at
            )
        )

    def events(
        self, card: int, key: int, past: Past, history: list[Logged]
    ) -> tuple[list[Any], list[Any]]:
        """The answers that `history` lacks, and as `Logged` the events that follow them."""
        signature, day, shift = card & SIGNATURE, self._day, self._shift
        reviews = [review for review in past.reviews if 0 < review[0] < LATEST]
        last = reviews[-1][0] if reviews else 0
        placed, is_suspended, is_changed_here = _NEW, False, False
        if history:
            logged = {event[0] >> RANDOM_BITS for event in history if event[2] == Kind.ANSWER}
            reviews = [review for review in reviews if review[0] not in logged]
        for number, _, kind, box, _, _, due in history:
            if number & SIGNATURE != signature:
                is_changed_here |= kind in (Kind.ANSWER, Kind.SET) and number >> RANDOM_BITS > last
            elif kind == Kind.SET:
                placed = box, due
            elif kind in (Kind.SUSPEND, Kind.UNSUSPEND):
                is_suspended = kind == Kind.SUSPEND
        answers = [
            (time << RANDOM_BITS | signature, day((time - shift) // _QUARTER_HOUR), grade, how, key)
            for time, grade, how in reviews
        ]

        others: list[Any] = []
        place = _NEW if past.interval is None else (self._box(past.interval), str(past.due))
        if answers:
            # Right after its last answer there, and so before any given here since. The reset
            # keeps those answers from using up today's limits.
            others.append(_set(self._at(card, last, _SET), _NEW))
            others.append(_set(self._at(card, last + 1, _SET), place))
        elif place != placed and not is_changed_here:
            others.append(_set(self._at_change(card, key, past, last, _SET), place))
        if past.suspended != is_suspended:
            moment = self._at_change(card, key, past, last, _SUSPENSION)
            kind = Kind.SUSPEND if past.suspended else Kind.UNSUSPEND
            others.append((*moment, kind, None, None, None, None))
        return answers, others

    def _at(self, card: int, time: int, order: int) -> tuple[int, int]:
        day = self._day((time - self._shift) // _QUARTER_HOUR)
        return time << RANDOM_BITS | card & SIGNATURE | order, day

    def _at_change(self, card: int, key: int, past: Past, last: int, order: int) -> tuple[int, int]:
        """An id for when the card was changed, or the first free one after that."""
        time = min(max(past.changed, last + 2), LATEST)
        is_logged = "SELECT 1 FROM events WHERE card = ? AND id = ?"
        while self._store.value(is_logged, key, self._at(card, time, order)[0]):
            time += 1
        return self._at(card, time, order)


def _set(moment: tuple[int, int], place: tuple[int, str]) -> tuple[Any, ...]:
    (number, day), (box, due) = moment, place
    return number, day, "set", box, None, None, due

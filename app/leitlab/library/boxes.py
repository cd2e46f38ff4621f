"""The cache of where each card stands, made by replaying its histories through the box rule."""

import json
import struct
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from leitlab.leitner import NEW, Grade, How, Schedule, Standing, answered, placed
from leitlab.library.log import SIGNATURE, Kind, lost_wording, wording_in
from leitlab.library.model import Wording
from leitlab.library.rows import STANDING, WORDING, in_bulk
from leitlab.library.store import AMONG, Store
from leitlab.status import OnStatus, no_status

Logged = tuple[int, int, str, int, str, int | None, str]  # id, day, kind, grade, how, other, data

BATCH = 2000  # cards whose events are in memory at once

# An answer as the statistics need it: its day; the box that it tested, or NO_TEST unless it was the
# card's first due answer of a day; whether it was passed; and the days since an answer had put the
# card in that box, or 0 if none did.
ANSWER = struct.Struct("<ih?i")
NO_TEST = -1

_COLUMNS = f"{STANDING}, seen_day, early_day, is_placed, was_behind"
_NEW_VALUES = ", ".join(f"column{n}" for n, _ in enumerate(_COLUMNS.split(","), 2))
# OR FAIL leaves undoing to the transaction, which spares each statement a journal of its own.
_SAVE = (
    f"UPDATE OR FAIL cards SET ({_COLUMNS}) = ({_NEW_VALUES}) FROM ({{values}}) WHERE key = column1"
)
_KEEP_ASIDE = f"INSERT INTO cards (key, aside, {WORDING}) VALUES (?, 1, ?, ?, ?, ?, ?)"
# An undo may come after the range of the event that it names.
_EVENTS = f"""
    SELECT histories.card, id, day, kind, grade, how, other, data
    FROM histories CROSS JOIN events ON events.card = key
    WHERE histories.card {AMONG} AND (id BETWEEN first AND last OR kind = 'undo')
    ORDER BY histories.card, id
"""


class State(NamedTuple):
    """All that is cached of a card's events."""

    standing: Standing = NEW
    seen_day: int = 0
    early_day: int = 0
    is_placed: bool = False  # its due day was set by hand or by an import, and not by the rule
    was_behind: bool = False  # an answer's timing was worked out here, and so depends on the pace
    answers: bytes = b""  # each an ANSWER, oldest first


def events_of(store: Store, cards: Collection[int]) -> dict[int, list[Logged]]:
    """The events that count for each of `cards`, oldest first."""
    rows = store.db.execute(_EVENTS, (json.dumps(list(cards)),)).fetchall()
    undone = {(row[0], row[6]) for row in rows if row[3] == "undo"}
    found: dict[int, list[Logged]] = {card: [] for card in cards}
    previous = None
    for row in rows:
        # An answer that was imported under two wordings has the same id under both.
        if (
            row[3] != "undo"
            and (event := row[:2]) != previous
            and (event not in undone or row[3] == "text")
        ):
            found[row[0]].append(row[1:])
            previous = event
    return found


def state_after(state: State, events: Sequence[Logged], schedule: Schedule) -> State:
    standing, seen_day, early_day, is_placed, was_behind, earlier = state
    answers, resets = [earlier], _imported_resets(events)
    for number, day, kind, grade, how, last_moved, data in events:
        if kind == "answer":
            seen_day, early_day = day, day if how == "early" else early_day
            before, box, rested = standing, NO_TEST, 0
            if resets and number < resets.get(number & (SIGNATURE | 3), 0):
                how = How.CRAM  # it was given under another program's schedule
            elif how == "due" and last_moved is not None and last_moved < before.moved_day:
                # It seemed due to a machine that lacked another answer, and counts as it was.
                how, was_behind = before.timing(day), True
            standing = answered(before, grade, day, how, schedule)
            if standing.moved_day != before.moved_day:
                if how == "due":
                    box = before.box
                    rested = 0 if is_placed or not box else day - before.moved_day
                is_placed = False
            answers.append(ANSWER.pack(day, box, grade != Grade.MISSED, rested))
        elif kind == "set":
            standing, is_placed = placed(standing, grade, int(data), schedule), grade > 0
        elif kind in ("suspend", "unsuspend"):
            standing = standing._replace(suspended=kind == Kind.SUSPEND)
    return State(standing, seen_day, early_day, is_placed, was_behind, b"".join(answers))


def _imported_resets(events: Iterable[Logged]) -> dict[int, int]:
    """The id of the last reset of each signature. An import logs one after a card's answers."""
    return {e[0] & SIGNATURE: e[0] for e in events if e[2] == "set" and not e[3] and e[0] & 3 == 1}


def after_imported(answers: Sequence[tuple[int, int, int, str, int]]) -> State:
    """A quick `state_after` for another program's answers: each an id, day, grade, how and key."""
    early = [day for _, day, _, how, _ in answers if how == "early"]
    pack, missed = ANSWER.pack, Grade.MISSED
    packed = [pack(day, NO_TEST, grade != missed, 0) for _, day, grade, _, _ in answers]
    return State(
        Standing(reviews=len(answers)),
        seen_day=answers[-1][1] if answers else 0,
        early_day=early[-1] if early else 0,
        answers=b"".join(packed),
    )


def present(store: Store, cards: Iterable[int]) -> Iterator[tuple[int, Wording, State]]:
    """Those of `cards` that are in the decks."""
    query = (
        f"SELECT key, {WORDING}, {_COLUMNS}, ifnull(packed, x'') FROM cards"
        f" LEFT JOIN answers ON card = key WHERE key {AMONG} AND NOT aside"
    )
    for row in store.db.execute(query, (json.dumps(list(cards)),)).fetchall():
        yield row[0], Wording(*row[1:6]), State(Standing(*row[6:-5]), *row[-5:])


def save_all(store: Store, states: Mapping[int, State]) -> None:
    """For cards that have their rows. In the table's own order, and many to a statement."""
    ordered = sorted(states.items())
    with in_bulk(store, len(ordered)):
        store.insert_many(_SAVE, ((card, *state.standing, *state[1:-1]) for card, state in ordered))
    answers = ((card, state.answers) for card, state in ordered if state.answers)
    store.insert_many("REPLACE INTO answers {values}", answers)


def replay(
    store: Store, cards: Collection[int], schedule: Schedule, on_status: OnStatus = no_status
) -> None:
    """Brings the cache of `cards` in line with the log. Progress without a card is kept aside."""
    ordered = sorted(cards)  # neighbours in the table are written together
    with in_bulk(store, len(ordered)):
        for start in range(0, len(ordered), BATCH):
            on_status("Working out the boxes", start, len(ordered))
            _replay_batch(store, ordered[start : start + BATCH], schedule)


def _replay_batch(store: Store, cards: list[int], schedule: Schedule) -> None:
    listed = json.dumps(cards)
    with_rows = set(store.column(f"SELECT key FROM cards WHERE key {AMONG}", listed))
    states = {}
    for card, events in events_of(store, cards).items():
        states[card] = state = state_after(State(), events, schedule)
        if card not in with_rows and state.standing != NEW:
            store.db.execute(_KEEP_ASIDE, (card, *_last_wording(store, card, events)))
    new = json.dumps([card for card, state in states.items() if state.standing == NEW])
    store.db.execute(f"DELETE FROM cards WHERE key {AMONG} AND +aside", (new,))
    store.db.execute(f"DELETE FROM answers WHERE card {AMONG}", (listed,))
    save_all(store, states)


def follow_intervals(store: Store, schedule: Schedule) -> list[int]:
    """After a change of the intervals alone. Returns the few cards that must still be replayed."""
    days = " ".join(
        f"WHEN {box + 1} THEN {schedule.days(box + 1)}" for box in range(schedule.boxes)
    )
    with in_bulk(store, store.value("SELECT sum(cards) FROM tallies WHERE box") or 0):
        store.db.execute(
            f"UPDATE OR FAIL cards SET due = moved_day + CASE box {days} END"
            " WHERE box AND NOT is_placed"
        )
    return store.column("SELECT key FROM cards WHERE was_behind")


def _last_wording(store: Store, card: int, events: list[Logged]) -> Wording:
    if texts := [event[-1] for event in events if event[2] == Kind.TEXT]:
        return wording_in(texts[-1])
    return lost_wording(store.value("SELECT key FROM histories WHERE card = ?", card))

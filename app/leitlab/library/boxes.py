"""The cache of where each card stands, made by replaying its histories through the box rule."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from leitlab.leitner import NEW, How, Schedule, Standing, answered, placed
from leitlab.library.log import Kind, lost_wording, wording_in
from leitlab.library.model import Wording
from leitlab.library.rows import STANDING, WORDING
from leitlab.library.store import AMONG, Store
from leitlab.status import OnStatus, no_status

Logged = tuple[int, int, str, int, str, int | None, str]  # id, day, kind, grade, how, other, data

BATCH = 2000  # cards whose events are in memory at once

_COLUMNS = f"{STANDING}, seen_day, early_day"
# OR FAIL leaves undoing to the transaction, which spares each statement a journal of its own.
_SAVE = f"UPDATE OR FAIL cards SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE key = ?"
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


def timing_of(answer: Logged, standing: Standing) -> str:
    """An answer that seemed due only to a machine which lacked another counts as it really was."""
    _, day, _, _, how, last_moved, _ = answer
    was_behind = last_moved is not None and last_moved < standing.moved_day
    return standing.timing(day) if was_behind and how == "due" else how


def after(standing: Standing, event: Logged, schedule: Schedule) -> Standing:
    _, day, kind, grade, _, _, data = event
    if kind == "answer":
        return answered(standing, grade, day, timing_of(event, standing), schedule)
    if kind == Kind.SET:
        return placed(standing, grade, int(data), schedule)
    if kind in (Kind.SUSPEND, Kind.UNSUSPEND):
        return standing._replace(suspended=kind == Kind.SUSPEND)
    return standing


def state_after(state: State, events: Iterable[Logged], schedule: Schedule) -> State:
    standing, seen_day, early_day = state
    for event in events:
        standing = after(standing, event, schedule)
        if event[2] == "answer":
            seen_day = event[1]
            early_day = seen_day if event[4] == How.EARLY else early_day
    return State(standing, seen_day, early_day)


def present(store: Store, cards: Iterable[int]) -> Iterator[tuple[int, Wording, State]]:
    """Those of `cards` that are in the decks."""
    query = f"SELECT key, {WORDING}, {_COLUMNS} FROM cards WHERE key {AMONG} AND NOT aside"
    for key, *row in store.db.execute(query, (json.dumps(list(cards)),)).fetchall():
        yield key, Wording(*row[:5]), State(Standing(*row[5:-2]), *row[-2:])


def save(store: Store, card: int, state: State) -> bool:
    """False if the card has no row."""
    return store.db.execute(_SAVE, (*state.standing, *state[1:], card)).rowcount > 0


def save_all(store: Store, states: Mapping[int, State]) -> None:
    """For cards that have their rows. In the table's own order, and many to a statement."""
    columns = ", ".join(f"column{n}" for n in range(2, 11))
    store.insert_many(
        f"UPDATE cards SET ({_COLUMNS}) = ({columns}) FROM ({{values}}) WHERE key = column1",
        ((card, *state.standing, *state[1:]) for card, state in sorted(states.items())),
    )


def replay(
    store: Store, cards: Collection[int], schedule: Schedule, on_status: OnStatus = no_status
) -> None:
    """Brings the cache of `cards` in line with the log. Progress without a card is kept aside."""
    if len(cards) > BATCH:
        store.widen_cache()
    ordered = sorted(cards)  # neighbours in the table are written together
    for start in range(0, len(ordered), BATCH):
        on_status("Working out the boxes", start, len(ordered))
        for card, events in events_of(store, ordered[start : start + BATCH]).items():
            state = state_after(State(), events, schedule)
            if state.standing == NEW:
                store.db.execute("DELETE FROM cards WHERE key = ? AND aside", (card,))
            if not save(store, card, state) and state.standing != NEW:
                store.db.execute(_KEEP_ASIDE, (card, *_last_wording(store, card, events)))
                save(store, card, state)


def _last_wording(store: Store, card: int, events: list[Logged]) -> Wording:
    if texts := [event[-1] for event in events if event[2] == Kind.TEXT]:
        return wording_in(texts[-1])
    return lost_wording(store.value("SELECT key FROM histories WHERE card = ?", card))

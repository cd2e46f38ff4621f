"""The cache of the histories in the log, each with the card that has it.

A history is the events of one wording. They are logged under that wording's key, so a key has one
history. Format 1 logged them under the card's key instead, with a new text event at each rewording,
so such a key has a history for each of its texts, and each is linked to the next.
"""

import json
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any
from zlib import crc32

from leitlab.library import log
from leitlab.library.log import Event, Kind
from leitlab.library.model import Change, Moment, Wording
from leitlab.library.store import AMONG, Store

FIRST_ID, _LAST_ID = 0, 2**63 - 1
_ADD = "INSERT OR IGNORE INTO histories {values}"


def holders(store: Store, keys: Iterable[int]) -> set[int]:
    """The cards that have the histories of these keys."""
    query = f"SELECT card FROM histories WHERE key {AMONG} AND card NOT NULL"
    return set(store.column(query, json.dumps(list(keys))))


def begin(
    store: Store, moment: Moment, wordings: Iterable[tuple[Wording, int | None]]
) -> list[int]:
    """Logs each wording that has no history yet. Its card is given if it has that very wording."""
    is_begun = "SELECT text FROM histories WHERE key = ?"
    keys, new = [], {}
    for wording, card in wordings:
        keys.append(key := wording.key)
        if store.value(is_begun, key) is None:
            new[key] = wording, card
    if new:
        logged = log.append(store, moment, [log.text_event(wording) for wording, _ in new.values()])
        add(store, ((*text, *new[text.key]) for text in logged))
    return keys


def add(store: Store, texts: Iterable[tuple[int, int, Wording, int | None]]) -> None:
    """Caches new histories, each given by its key, text event's id, wording and card."""
    rows = (
        (key, FIRST_ID, _LAST_ID, text, clue_of(wording.question), card, card is not None)
        for key, text, wording, card in texts
    )
    store.insert_many("REPLACE INTO histories {values}", rows)


def clue_of(question: str) -> int:
    return crc32(question.encode())


def link(
    store: Store, moment: Moment, pairs: list[tuple[Wording, Wording]], how: str | None = None
) -> Change:
    """Logs that the first of each pair became the second."""
    keys = begin(store, moment, ((wording, None) for pair in pairs for wording in pair))
    ends = zip(keys[::2], keys[1::2], strict=True)
    return log.append(store, moment, [Event(new, Kind.LINK, None, how, old) for old, new in ends])


def read_keys(store: Store, keys: Collection[int]) -> set[int]:
    """Finds the histories among the events of `keys`. Returns the cards that had an old one."""
    listed = json.dumps(list(keys))
    texts: dict[int, list[tuple[Any, str]]] = {key: [] for key in keys}
    query = f"SELECT card, id, data FROM events WHERE card {AMONG} AND kind = 'text' ORDER BY 1, 2"
    for key, number, data in store.db.execute(query, (listed,)):
        if not texts[key] or texts[key][-1][1] != data:
            texts[key].append((number, data))
    textless = json.dumps([key for key, own in texts.items() if not own])
    lessons = f"SELECT DISTINCT card FROM events WHERE card {AMONG} AND kind = 'lesson'"
    for key in store.column(lessons, textless):
        del texts[key]
    found: set[tuple[int, int, int, int | None, int | None]] = set()
    for key, own in texts.items():
        starts = [FIRST_ID, *(number for number, _ in own[1:]), _LAST_ID + 1]
        for (first, after), (text, data) in zip(pairwise(starts), own or [(None, "")], strict=True):
            clue = clue_of(log.wording_in(data).question) if data else None
            found.add((key, first, after - 1, text, clue))
    query = f"SELECT key, first, last, text, clue, card FROM histories WHERE key {AMONG}"
    cached = {row[:-1]: row[-1] for row in store.db.execute(query, (listed,))}
    outdated = cached.keys() - found
    store.db.executemany(
        "DELETE FROM histories WHERE key = ? AND first = ?", (row[:2] for row in outdated)
    )
    store.insert_many(_ADD, ((*row, None, False) for row in sorted(found - cached.keys())))
    return {cached[row] for row in outdated} - {None}

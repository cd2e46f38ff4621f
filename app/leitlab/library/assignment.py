"""Keeping the cache of who has which history in line: what identity.py needs, and what it finds."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from leitlab.library import log
from leitlab.library.edits import text_of
from leitlab.library.histories import FIRST_ID, begin, clue_of, link
from leitlab.library.identity import Assignment, Decks, Link, place_of
from leitlab.library.index import Edit
from leitlab.library.log import BY_HAND, lost_wording
from leitlab.library.model import EventId, Moment, Text, Wording
from leitlab.library.rows import WORDING
from leitlab.library.store import AMONG, Store

_UNDONE = """EXISTS (
    SELECT 1 FROM events AS undo WHERE undo.card = events.card AND undo.id > events.id
    AND undo.kind = 'undo' AND undo.other = events.id
)"""
_HISTORIES = f"""
    SELECT key, first, histories.card, exact, text, data, first > {FIRST_ID} AND {_UNDONE}
    FROM histories LEFT JOIN events ON (events.card, id) = (key, text)
    WHERE key {AMONG} ORDER BY key, first
"""
_LINKS = f"""
    SELECT card, id, other, how, data, {_UNDONE} FROM events WHERE card {AMONG} AND kind = 'link'
"""
_LINKED = f"""
    SELECT other FROM events WHERE card {AMONG} AND kind = 'link'
    UNION SELECT card FROM events WHERE other {AMONG} AND kind = 'link'
"""


class History(NamedTuple):
    """A row of the histories table."""

    key: int
    first: int
    card: int | None
    exact: bool
    text: int
    wording: Wording
    is_unlinked: bool  # from the history before it under the same key


def touched_by(store: Store, edit: Edit) -> set[int]:
    """The keys of the histories whose card an edit may have changed."""
    changed = json.dumps(edit.changed)
    store.db.execute(f"UPDATE histories SET exact = 0 WHERE card {AMONG}", (changed,))
    if not store.value("SELECT 1 FROM histories WHERE NOT exact"):
        return set()
    aside = f"SELECT key FROM cards WHERE aside = 1 AND deck {AMONG}"
    query = f"""
        SELECT key FROM histories WHERE card {AMONG} UNION ALL
        SELECT key FROM histories WHERE card IN ({aside}) UNION ALL
        SELECT key FROM histories WHERE card IS NULL OR (clue IS NULL AND NOT exact)
    """
    keys = store.column(query, changed, json.dumps(list(edit.decks)))
    return {*keys, *_asking(store, {clue_of(card.question) for card in edit.left + edit.came})}


def _asking(store: Store, clues: Iterable[int]) -> list[int]:
    """The keys of the histories with these questions, but for those that are at home."""
    query = f"SELECT key FROM histories WHERE clue {AMONG} AND NOT exact"
    return store.column(query, json.dumps(list(clues)))


def _with_related(store: Store, keys: Iterable[int]) -> set[int]:
    """Adds all that links or a shared question tie to them. No other history bears on theirs."""
    found, new = set[int](), set(keys)
    while new:
        found |= new
        listed = json.dumps(sorted(new))
        clues = store.column(f"SELECT clue FROM histories WHERE key {AMONG}", listed)
        new = {*store.column(_LINKED, listed, listed), *_asking(store, clues)} - found
    return found


def assign(
    store: Store, moment: Moment, keys: Iterable[int], edited: Mapping[Text, Wording] = {}
) -> set[int]:
    """Applies the rules around `keys`. Returns the cards that gained or lost a history."""
    listed = json.dumps(sorted(_with_related(store, keys)))
    if not store.value(f"SELECT 1 FROM histories WHERE key {AMONG} AND NOT exact", listed):
        return set()
    by_key = _histories(store, listed)
    histories = sorted(chain(*by_key.values()), key=attrgetter("text", "key"))
    wordings = [history.wording for history in histories]
    cards = _cards_like(store, [*wordings, *edited.values()])
    card_with = {wording: key for key, wording in cards.items()}
    links = _links(by_key, store.db.execute(_LINKS, (listed,)).fetchall())
    faulty = store.state.get("faulty decks", [])
    decks = Decks(cards, faulty, edited, partial(_is_studied, store, _keys_by_text(histories)))
    assignment = Assignment(
        [wording for wording in wordings if wording not in card_with],
        sorted(links, key=lambda link: link.event[::-1]),
        decks,
    )

    changed: set[int | None] = set()
    updates = []
    for history in histories:
        card = card_with.get(history.wording) or assignment.card_of(history.wording)
        exact = bool(history.text) and history.wording in card_with
        card = assignment.kept_under(history.wording).key if card is None else card
        if (card, exact) != (history.card, history.exact):
            updates.append((card, exact, history.key, history.first))
            changed.update((card, history.card) if card != history.card else ())
    update = "UPDATE OR FAIL histories SET card = ?, exact = ? WHERE key = ? AND first = ?"
    store.db.executemany(update, sorted(updates, key=itemgetter(2)))

    # Each is logged, so that the next edit, and every other machine, start from here.
    found_again = [h.wording for h in histories if not h.text and h.key == h.wording.key]
    ends = [*found_again, *chain(*assignment.guesses)]
    if ends or assignment.disproved:
        begin(store, moment, ((wording, card_with.get(wording)) for wording in ends))
        link(store, moment, assignment.guesses)
        begun = ((assignment.card_of(old), old.key) for old, _ in assignment.guesses)
        store.db.executemany("UPDATE histories SET card = ? WHERE key = ? AND card IS NULL", begun)
        log.append(store, moment, log.undo_events(assignment.disproved))
    return {card for card in changed if card is not None}


def first_places(store: Store) -> dict[int, int]:
    """For each card that was studied under another card key, the earliest such key."""
    by_key = _histories(
        store, json.dumps(store.column("SELECT key FROM histories WHERE NOT exact"))
    )
    first: dict[int, int] = {}
    for key, _, card, _, _, wording, _ in sorted(chain(*by_key.values()), key=lambda h: h.text):
        if card is not None and key != wording.key:
            first.setdefault(card, key)  # format 1 logged under the card's key
        elif card is not None and (wording.id or not wording.variant.startswith("c")):
            first.setdefault(card, place_of(wording))
    return first


def _histories(store: Store, listed: str) -> dict[int, list[History]]:
    by_key = defaultdict(list)
    present: dict[int, Wording] = {}
    for key, first, card, exact, text, data, undone in store.db.execute(_HISTORIES, (listed,)):
        if data:
            wording = log.wording_in(data)
        else:  # lost to damage, or still on its way. A card may yet fit the key
            present = present or _by_either_key(store)
            wording = present.get(key) or lost_wording(key)
        by_key[key].append(History(key, first, card, exact, text or 0, wording, undone))
    return by_key


def _by_either_key(store: Store) -> dict[int, Wording]:
    rows = store.db.execute(f"SELECT key, {WORDING} FROM cards WHERE NOT aside")
    cards = {key: Wording(*wording) for key, *wording in rows}
    return cards | {wording.key: wording for wording in cards.values()}


def _cards_like(store: Store, wordings: list[Wording]) -> dict[int, Wording]:
    """The cards that have the question of one of `wordings`, or stand in its place."""

    def read(column: str, values: Iterable[object]) -> dict[int, Wording]:
        query = f"SELECT key, {WORDING} FROM cards WHERE {column} {AMONG} AND NOT aside"
        rows = store.db.execute(query, (json.dumps(list(values)),))
        return {key: Wording(*wording) for key, *wording in rows}

    cards = read("question", {wording.question for wording in wordings})
    texts = set(map(text_of, cards.values()))
    return cards | read("key", {place_of(w) for w in wordings if w.id and text_of(w) not in texts})


def _keys_by_text(histories: list[History]) -> dict[Text, list[int]]:
    keys = defaultdict(list)
    for history in histories:
        keys[text_of(history.wording)].append(history.key)
    return keys


def _is_studied(store: Store, keys: Mapping[Text, list[int]], card: int, text: Text) -> bool:
    """Whether more is logged of a card's text than the text itself."""
    own = store.column("SELECT key FROM histories WHERE card = ? AND exact", card)
    query = "SELECT 1 FROM events WHERE card = ? AND kind NOT IN ('text', 'link', 'undo')"
    return any(store.value(f"{query} AND NOT {_UNDONE}", key) for key in own + keys.get(text, []))


def _links(
    by_key: Mapping[int, list[History]], rows: list[tuple[int, int, int, str, str, bool]]
) -> Iterator[Link]:
    moved_on = set()
    for key, number, source_key, how, gap, undone in rows:
        if key not in by_key or source_key not in by_key:
            continue  # the rest of that sync file is still to come
        source = [h for h in by_key[source_key] if h.first <= number][-1]
        target = next((h for h in by_key[key] if h.text > number), by_key[key][-1])
        if not undone:
            moved_on.add(source)
        if not gap:  # with one, format 1 only cleared a cloze's number for another gap
            event = EventId(key, number)
            yield Link(event, source.wording, target.wording, undone, how == BY_HAND)
    for own in by_key.values():
        for old, new in pairwise(own):
            if old not in moved_on:
                event = EventId(new.key, new.text)
                yield Link(event, old.wording, new.wording, new.is_unlinked)

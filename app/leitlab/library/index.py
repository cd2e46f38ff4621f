"""The index of the decks: which files have changed, and bringing their cards' rows in line."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.model import Deck
from leitlab.errors import Fault
from leitlab.library import topics
from leitlab.library.model import EditedCard, Text, Wording
from leitlab.library.rows import CONTENT, WORDING, contents, count_boxes, in_bulk
from leitlab.library.sources import Source, is_slow, resolve_ids, stamp_of
from leitlab.library.store import AMONG, Store
from leitlab.text import printable

Notify = Callable[[str], None]  # is called before slow work, with a sentence for the user

_NO_DECK = Deck("", "", [], [])
_INSERT = f"INSERT OR FAIL INTO cards (key, {CONTENT}) {{values}}"
_PLACES = ", ".join("?" * len(CONTENT.split(",")))
_UPDATE = f"UPDATE OR FAIL cards SET ({CONTENT}) = ({_PLACES}) WHERE key = ?"
_MOVE = (
    "UPDATE OR FAIL cards SET (line, position) = (column2, column3)"
    " FROM ({values}) WHERE key = column1"
)
_WORDING, _EDITED = slice(len(Wording._fields)), slice(len(EditedCard._fields))  # of CONTENT


class File(NamedTuple):
    """A row of the files table."""

    path: str
    stamp: str
    deck: str
    name: str
    faults: str
    holds: bool
    optional: bool
    new_per_day: int | None
    about: str


class Survey(NamedTuple):
    files: list[File]
    clashes: list[Fault]
    decks: dict[str, Deck]  # by id, those that must be indexed again
    unchanged: dict[str, int]  # by deck id, how many of its first cards are known to be indexed
    changed: bool

    @property
    def faults(self) -> list[Fault]:
        lists = (json.loads(file.faults) for file in self.files if file.faults != "[]")
        return [Fault(*fault) for faults in lists for fault in faults] + self.clashes

    @property
    def faulty_decks(self) -> set[str]:
        clashing = {printable(fault.file) for fault in self.clashes}
        return {file.deck for file in self.files if file.faults != "[]" or file.path in clashing}


def survey(
    store: Store,
    sources: list[Source],
    notify: Notify,
    written: Mapping[Path, Deck],
    earlier: Mapping[Path, Deck],
) -> Survey:
    """Compares `sources` with the index, reading only the files that have changed."""
    known = {row[0]: File(*row) for row in store.db.execute("SELECT * FROM files")}
    files: dict[Source, File] = {}
    read: dict[Source, Deck] = {}
    for source in sources:
        before = known.get(printable(str(source.path)))
        if before and before.stamp == _stamp(source):
            files[source] = before
        else:
            files[source], read[source] = _read(source, before, notify, written.get(source.path))

    holders, clashes = resolve_ids([(source, file.deck) for source, file in files.items()])
    decks, unchanged = {}, {}
    for deck_id, source in holders.items():
        if source not in read and not files[source].holds:  # its rival for the id has gone
            files[source], read[source] = _read(source, files[source], notify)
        if source in read:
            decks[deck_id] = read[source]
            before = known.get(files[source].path)
            if source.path in earlier and before and before.holds and before.deck == deck_id:
                unchanged[deck_id] = _same_start(earlier[source.path].with_examples(), read[source])
    decks |= {file.deck: _NO_DECK for file in known.values() if file.deck not in holders}

    now = [file._replace(holds=holders.get(file.deck) == source) for source, file in files.items()]
    return Survey(now, clashes, decks, unchanged, changed=set(now) != set(known.values()))


def _same_start(before: Deck, after: Deck) -> int:
    """How many cards, of whole entries, two versions of a deck begin with."""
    if before._replace(cards=[]) != after._replace(cards=[]):
        return 0
    pairs = enumerate(zip(before.cards, after.cards, strict=False))
    shorter = min(len(before.cards), len(after.cards))
    first = next((index for index, (old, new) in pairs if old != new), shorter)
    # The entry before the difference may have gained or lost a card.
    entry = after.cards[first - 1].entry if first else ""
    while first and after.cards[first - 1].entry == entry:
        first -= 1
    return first


def _stamp(source: Source) -> str:
    return f"{stamp_of(source.path)} {source.default_id}"


def _read(
    source: Source, before: File | None, notify: Notify, written: Deck | None = None
) -> tuple[File, Deck]:
    from leitlab.cards.reader import read_deck  # importing YAML would slow every launch

    stamp = _stamp(source)  # before reading, so that a save made meanwhile is noticed next time
    if not written and is_slow(source.path):
        notify(f"Reading {source.path.name} ...")
    deck = written.with_examples() if written else read_deck(source.path)
    # A file too broken to show its `id:` is still the deck that it was.
    unreadable = bool(deck.faults) and not deck.cards
    deck_id = deck.id or (before.deck if before and unreadable else source.default_id)
    path = printable(str(source.path))
    faults, about = json.dumps(deck.faults), json.dumps(deck.about) if any(deck.about) else ""
    header = (deck.optional, deck.new_per_day, about)
    return File(path, stamp, deck_id, deck.name or deck_id, faults, False, *header), deck


class Edit(NamedTuple):
    """How the cards' wordings differ from when their decks were last indexed without a fault."""

    left: list[EditedCard]
    came: list[EditedCard]
    changed: list[int]  # the keys of the cards that vanished or were reworded
    decks: set[str]  # those that changed, or gained or lost their faults
    removed_decks: set[str]


def update(store: Store, found: Survey) -> Edit:
    """Writes the changed decks to the index. It runs inside a transaction."""
    store.widen_cache()
    store.db.execute("DELETE FROM files")
    store.db.executemany("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", found.files)
    faulty, held = found.faulty_decks, {file.deck for file in found.files}
    decks = faulty.symmetric_difference(store.state.get("faulty decks", [])) | found.decks.keys()
    store.state.put("faulty decks", sorted(faulty))
    known = store.column("SELECT deck FROM tallies UNION SELECT deck FROM missing_cards")
    removed = {*found.decks, *known} - held
    edit = Edit([], [], [], decks, removed)
    for deck_id in sorted(removed | found.decks.keys()):
        deck, start = found.decks.get(deck_id, _NO_DECK), found.unchanged.get(deck_id, 0)
        left, came, changed = _update_deck(store, deck_id, deck, start)
        left, came = _with_missing(store, deck_id, left, came, is_faulty=deck_id in faulty)
        edit.left.extend(left)
        edit.came.extend(came)
        edit.changed.extend(changed)
    topics.put_in_order(store, (file.deck for file in found.files if file.holds))
    _note_copied_decks(store, edit)
    return edit


def _note_copied_decks(store: Store, edit: Edit) -> None:
    """The removed decks that mostly live on in another, so that Home mentions what they left."""
    if left := [card for card in edit.left if card.deck in edit.removed_decks]:
        query = f"SELECT question, answer FROM cards WHERE question {AMONG} AND NOT aside"
        texts = set(store.db.execute(query, (json.dumps([card.question for card in left]),)))
        balance: Counter[str] = Counter()
        for card in left:
            balance[card.deck] += 1 if (card.question, card.answer) in texts else -1
        store.state.put("copied decks", sorted({*store.state.get("copied decks", []), *+balance}))


def _update_deck(
    store: Store, deck_id: str, deck: Deck, start: int
) -> tuple[list[EditedCard], list[EditedCard], list[int]]:
    db = store.db
    new = dict(contents(deck_id, deck, start))
    topics.index(store, deck_id, deck)
    db.execute("DELETE FROM retired WHERE deck = ?", (deck_id,))
    store.insert_many("INSERT INTO retired {values}", ((deck_id, id) for id in deck.retired))
    left, came, updates, moves, vanished = {}, [], [], [], []
    # The inner query lets the table be read in its own order.
    keys = "SELECT key FROM cards WHERE aside = 0 AND deck = ? AND position >= ?"
    for row in db.execute(
        f"SELECT key, {CONTENT} FROM cards WHERE key IN ({keys})", (deck_id, start)
    ):
        key, before, now = row[0], row[1:], new.pop(row[0], None)
        if now is None:
            left[key] = before
            vanished.append(key)
        elif now[:-2] != before[:-2]:
            updates.append((*now, key))
            if now[_WORDING] != before[_WORDING]:
                left[key] = before
                came.append(now)
        elif now != before:  # as is every card below one that was added or removed
            moves.append((key, *now[-2:]))
    with in_bulk(store, len(vanished) + len(updates) + len(moves) + len(new)):
        db.execute(f"DELETE FROM cards WHERE key {AMONG}", (json.dumps(vanished),))
        db.executemany(_UPDATE, updates)
        store.insert_many(_MOVE, moves)
        store.insert_many(_INSERT, ((key, *new[key]) for key in sorted(new)))
    count_boxes(store, deck_id)
    before_edit = [EditedCard._make(content[_EDITED]) for content in left.values()]
    after_edit = [EditedCard._make(content[_EDITED]) for content in (*came, *new.values())]
    return before_edit, after_edit, list(left)


def _with_missing(
    store: Store, deck_id: str, left: list[EditedCard], came: list[EditedCard], is_faulty: bool
) -> tuple[list[EditedCard], list[EditedCard]]:
    """An edit that breaks a deck goes on until the deck is fixed, so its lost cards are kept."""
    db = store.db
    rows = db.execute(f"SELECT {WORDING}, entry FROM missing_cards WHERE deck = ?", (deck_id,))
    if missing := dict.fromkeys(map(EditedCard._make, rows)):
        db.execute("DELETE FROM missing_cards WHERE deck = ?", (deck_id,))
        back = missing.keys() & came
        left = [*(card for card in missing if card not in back), *left]
        came = [card for card in came if card not in back]
    if is_faulty:
        replaced = {(card.entry, card.variant) for card in came}
        lost = (card for card in left if (card.entry, card.variant) not in replaced)
        store.insert_many("REPLACE INTO missing_cards {values}", lost)
    return left, came


class Indexed(NamedTuple):
    """What the index held before it was cleared."""

    stamps: dict[str, str]  # by deck id
    cards: dict[tuple[str, int, str], Text]  # by deck id, line and variant


def clear(store: Store) -> Indexed:
    """Empties the caches. The cards are remembered, in case a deck was edited meanwhile."""
    before = Indexed({}, {})
    if store.value("SELECT 1 FROM sqlite_schema WHERE name = 'cards'"):
        present = "FROM cards WHERE entry != '' AND deck IN (SELECT deck FROM files)"
        store.db.execute(f"REPLACE INTO missing_cards SELECT {WORDING}, entry {present}")
        before.stamps.update(store.db.execute("SELECT deck, stamp FROM files WHERE holds"))
        rows = store.db.execute(f"SELECT line, variant, deck, question, answer {present} AND box")
        before.cards.update({(row[2], *row[:2]): Text(*row[2:]) for row in rows})
    store.run_script("caches.sql")
    return before


def read_differently(before: Indexed, found: Survey) -> dict[Text, Wording]:
    """The cards of unchanged files that this version reads otherwise than the last did."""
    same = [f.deck for f in found.files if f.holds and before.stamps.get(f.deck) == f.stamp]
    return {
        old: Wording(deck, card.id, card.variant, card.question, card.answer)
        for deck in same
        for card in found.decks[deck].cards
        if (old := before.cards.get((deck, card.line, card.variant)))
        and old[1:] != (card.question, card.answer)
    }

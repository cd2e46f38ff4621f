"""How a card is kept in a row of the index."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from leitlab.cards.model import Card, Deck
from leitlab.leitner import Standing
from leitlab.library.model import Item, Wording, card_key
from leitlab.library.store import Store

STANDING = ", ".join(Standing._fields)
WORDING = ", ".join(Wording._fields)
# What comes from the deck.
CONTENT = f"{WORDING}, entry, tag_names, rest, family, shared, tags, topic, line, position"
ITEM = f"key, aside, {STANDING}, {WORDING}, entry, line, tag_names, rest"

_BULK = 5000  # rows

FIRST_OF_REST = Card._fields.index("id") + 1
_NO_REST = tuple(Card._field_defaults[name] for name in Card._fields[FIRST_OF_REST:])


def tag_list(tags: Iterable[str]) -> str:
    """Tags in a form in which `instr` finds one whole tag, in any letter case."""
    return "\n" + "\n".join(tags).casefold() + "\n"


def tag_filter(tags: Iterable[str]) -> tuple[str, list[str]]:
    """An SQL condition for the cards with any of the tags, and its parameters."""
    whole = [tag_list([tag]) for tag in tags]
    texts = whole + [f"{tag[:-1]}::" for tag in whole]  # `a::b` is under `a`, as in Anki
    return f"({' OR '.join(['instr(tags, ?)'] * len(texts)) or 1})", texts


def contents(deck_id: str, deck: Deck, start: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """From the position `start` on, each card's key and its values for the CONTENT columns."""
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    topics = {topic.id for topic in deck.topics}
    cards = deck.cards_with_defaults()[start:]
    shared = {card.entry for card in cards if card.variant}
    for position, card in enumerate(cards, start):
        entry, variant, line, question, answer, tags, card_id = card[:7]
        family = card_key(deck_id, entry, "")
        rest = "" if card[FIRST_OF_REST:] == _NO_REST else encode(card[FIRST_OF_REST:])
        wording = (deck_id, card_id, variant, question, answer)
        topic = card.topic if card.topic in topics else ""
        groups = (family, int(entry in shared), tag_list(tags), topic)
        yield (
            card_key(deck_id, entry, variant) if variant else family,
            (*wording, entry, "\n".join(tags), rest, *groups, line, position),
        )


@contextmanager
def in_bulk(store: Store, rows: int) -> Iterator[None]:
    """Goes around the writing of so many rows of cards, inside a transaction.

    If they are much of the table, its indexes and tallies are quicker made afresh than kept up.
    """
    if rows >= _BULK:
        store.widen_cache()
    if rows < _BULK or 3 * rows < store.value("SELECT total(cards) FROM tallies"):
        yield
        return
    query = "SELECT type, name, sql FROM sqlite_schema WHERE tbl_name = 'cards' AND type != 'table'"
    dropped = []
    try:
        for kind, name, sql in store.db.execute(query).fetchall():
            store.db.execute(f"DROP {kind} {name}")
            dropped.append(sql)
    except sqlite3.OperationalError as error:
        # SQLite drops no index while a query is half read. The work is then only slower.
        if error.sqlite_errorcode != sqlite3.SQLITE_LOCKED:
            raise
    yield
    for sql in dropped:
        store.db.execute(sql)
    count_boxes(store)


def count_boxes(store: Store, deck_id: str | None = None) -> None:
    """Makes the tallies afresh, of one deck or of all."""
    which, parameters = ("1", ()) if deck_id is None else ("deck = ?", (deck_id,))
    store.db.execute(f"DELETE FROM tallies WHERE {which}", parameters)
    store.db.execute(
        "INSERT INTO tallies SELECT deck, suspended, box, count(*) FROM cards"
        f" WHERE aside = 0 AND {which} GROUP BY deck, suspended, box",
        parameters,
    )


def item_from(row: tuple[Any, ...], deck_names: dict[str, str]) -> Item:
    """The inverse of `contents`, for a row of the ITEM columns."""
    key, aside, *standing, deck_id, card_id, variant, question, answer, entry, line, tags, rest = (
        row
    )
    others = json.loads(rest) if rest else _NO_REST
    card = Card(entry, variant, line, question, answer, tuple(tags.splitlines()), card_id, *others)
    deck_name = deck_names.get(deck_id, deck_id)
    return Item(key, card, deck_id, deck_name, Standing(*standing), bool(aside))

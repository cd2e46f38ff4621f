"""Anki's database, in schema 11 (note types and decks as JSON) or 18 (as tables)."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.exchange.anki import protobuf

MOST_VALUE_BYTES = 64_000_000  # one note, or all the note types of an old collection

# The columns that must hold numbers, and text.
_COLUMNS = {
    "col": ("crt, ver", ""),
    "notes": ("id, mid", "guid, tags, flds"),
    "cards": ("id, nid, did, ord, mod, type, queue, due, ivl, odue, odid", ""),
    "revlog": ("", ""),  # checked as it is read
}
_NEWER_TABLES = ("notetypes", "fields", "templates", "decks", "config")
# A card in a filtered deck keeps its own deck and due day in `odid` and `odue`.
_DUE = "CAST(iif(odid AND odue, odue, due) AS INTEGER)"
_CARDS = f"""
    SELECT notes.id, guid, mid, tags, flds, cards.id, CAST(ord AS INTEGER), iif(odid, odid, did),
        type, queue, {_DUE}, CAST(ivl AS INTEGER), CAST(cards.mod AS INTEGER)
    FROM notes JOIN cards ON cards.nid = notes.id
    LEFT JOIN (SELECT nid, min({_DUE}) AS place FROM cards WHERE type = 0 GROUP BY nid) AS new
        ON new.nid = notes.id
    ORDER BY place, notes.id, ord
"""


class Damaged(Exception):
    """The database makes no sense. The message is the cause."""


class Template(NamedTuple):
    name: str
    question: str
    answer: str


class NoteType(NamedTuple):
    name: str
    is_cloze: bool
    fields: tuple[str, ...]
    templates: tuple[Template, ...]
    css: str
    latex_header: str


class CardRow(NamedTuple):
    id: int
    ord: int  # the template's place, or the cloze's number less one
    deck: int
    type: int  # 0 new, 1 learning, 2 in review, 3 relearning
    queue: int
    due: int
    interval: int
    changed: int  # in seconds


class Collection(NamedTuple):
    created: int
    config: dict[str, Any]
    note_types: dict[int, NoteType]
    decks: dict[int, tuple[str, ...]]


def connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)
    database.create_collation("unicase", _compare_folded)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_VALUE_BYTES)
    return database


def read_collection(database: sqlite3.Connection) -> Collection:
    for table, (numbers, texts) in _COLUMNS.items():
        _check_table(database, table)
        # Text and blobs sort after every number, and blobs after all text.
        tests = [f"max({numbers}) < ''"] if numbers else []
        tests += [f"typeof({column}) = 'text'" for column in texts.split(", ") if column]
        wrong = f"SELECT 1 FROM {table} WHERE ({' AND '.join(tests)}) IS NOT 1"
        if tests and database.execute(wrong).fetchone():
            raise Damaged(f"the table '{table}' holds a value of the wrong type")
    try:
        created, schema = database.execute("SELECT crt, ver FROM col").fetchone()
        return Collection(int(created), *(_from_json if schema < 15 else _from_tables)(database))
    except (
        TypeError,
        ValueError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise Damaged("its note types, decks or settings cannot be read") from error


def count(database: sqlite3.Connection, table: str) -> int:
    return int(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def card_rows(database: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """A note's id, guid, type, tags and fields, then a `CardRow`. New notes come last, in turn."""
    return database.execute(_CARDS)


def _compare_folded(one: str, other: str) -> int:
    return (one.casefold() > other.casefold()) - (one.casefold() < other.casefold())


def _check_table(database: sqlite3.Connection, name: str) -> None:
    """A view or a computed column could keep a query running for ever."""
    kind = "SELECT 1 FROM sqlite_master WHERE name = ? AND type = 'table' AND rootpage > 0"
    computed = "SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden"
    if (
        not database.execute(kind, [name]).fetchone()
        or database.execute(computed, [name]).fetchone()
    ):
        raise Damaged(f"its database has no table '{name}'")


_Parts = tuple[dict[str, Any], dict[int, NoteType], dict[int, tuple[str, ...]]]


def _from_json(database: sqlite3.Connection) -> _Parts:
    row = database.execute("SELECT conf, models, decks FROM col").fetchone()
    config, models, decks = (json.loads(text or "{}") for text in row)
    note_types = {
        int(key): NoteType(
            _text(model["name"]),
            model.get("type") == 1,
            tuple(_text(field["name"]) for field in model["flds"]),
            tuple(
                Template(*(_text(template[part]) for part in ("name", "qfmt", "afmt")))
                for template in model["tmpls"]
            ),
            _text(model.get("css") or ""),
            _text(model.get("latexPre") or ""),
        )
        for key, model in models.items()
    }
    names = {int(key): tuple(deck["name"].split("::")) for key, deck in decks.items()}
    return dict(config), note_types, names


def _from_tables(database: sqlite3.Connection) -> _Parts:
    for table in _NEWER_TABLES:
        _check_table(database, table)
    fields: dict[int, list[str]] = {}
    for key, name in database.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
        fields.setdefault(key, []).append(_text(name))
    templates: dict[int, list[Template]] = {}
    rows = database.execute("SELECT ntid, name, config FROM templates ORDER BY ntid, ord")
    for key, name, config in rows:
        sides = protobuf.text(config, 1), protobuf.text(config, 2)
        templates.setdefault(key, []).append(Template(_text(name), *sides))
    note_types = {
        key: NoteType(
            _text(name),
            dict(protobuf.fields(config)).get(1) == 1,
            tuple(fields.get(key, ())),
            tuple(templates.get(key, ())),
            protobuf.text(config, 3),
            protobuf.text(config, 5),
        )
        for key, name, config in database.execute("SELECT id, name, config FROM notetypes")
    }
    decks = database.execute("SELECT id, name FROM decks")
    settings = database.execute(
        "SELECT key, val FROM config WHERE key IN ('rollover', 'creationOffset', 'schedVer')"
    )
    return (
        {key: json.loads(value) for key, value in settings},
        note_types,
        {key: tuple(name.split("\x1f")) for key, name in decks},
    )


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair

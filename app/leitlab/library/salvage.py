"""Reading all that can still be read of a damaged database."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from leitlab.library.log import Kind
from leitlab.library.store import Store, beside, is_damage

_BLOCK = 256  # events read at once
_SMALLEST_EVENT = 40  # bytes
_PAGE_COUNT = slice(28, 32)  # in SQLite's header. With zero there, the file's size counts
_KINDS = frozenset(Kind)

Row = tuple[Any, ...]


class DamagedFile:
    """`is_whole` stays true for as long as all that was asked for could be read."""

    def __init__(self, db: sqlite3.Connection, size: int) -> None:
        self._db, self._size, self.is_whole = db, size, True
        db.execute("PRAGMA writable_schema = ON")  # or a file cut short is refused outright

    def rows(self, query: str, *parameters: int) -> list[Row] | None:
        try:
            return self._db.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            is_missing = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_ERROR  # a table
            if not (is_damage(error) or is_missing):
                raise
            self.is_whole = False
            return None

    def events(self) -> Iterator[Row]:
        last = self.rows("SELECT max(arrival) FROM events")
        most = self._size // _SMALLEST_EVENT
        end = min(last[0][0] or 0, 100 * most) if last else most
        for start in range(1, end + 1, _BLOCK):
            block = range(start, start + _BLOCK)
            rows = self.rows("SELECT * FROM events WHERE arrival BETWEEN ? AND ?", start, block[-1])
            if rows is None:  # one by one, so that a bad page costs only its own events
                one = "SELECT * FROM events WHERE arrival = ?"
                rows = [row for arrival in block for row in self.rows(one, arrival) or ()]
            sound = list(filter(_is_event, rows))
            self.is_whole &= len(sound) == len(rows)
            yield from sound

    def preferences(self) -> list[Row]:
        return [row for row in self.rows("SELECT * FROM preferences") or [] if _is_json(row[1])]

    def quiz_scores(self) -> list[Row]:
        rows = self.rows("SELECT * FROM quiz_scores") or []
        return [row for row in rows if list(map(type, row)) == [int, int, str, int, int]]


def _is_event(row: Row) -> bool:
    kind, grade, _, _, data = row[5:]
    return (
        all(type(number) is int for number in row[:5])
        and kind in _KINDS
        and (kind != Kind.ANSWER or grade in (1, 2, 3, 4))
        and (kind not in (Kind.TEXT, Kind.SET) or _is_json(data))
    )


def _is_json(text: Any) -> bool:
    try:
        json.loads(text)
    except (TypeError, ValueError):
        return False
    return True


@contextmanager
def opened(damaged: Path, scratch: Path) -> Iterator[DamagedFile]:
    """Works on a copy in `scratch`, so the damaged file stays as it is."""
    copy, size = _copied(damaged, scratch / "copy.db")
    if damaged.stat().st_size > 1:
        with closing(sqlite3.connect(copy)) as db:
            damaged_file = DamagedFile(db, size)
            if damaged_file.rows("SELECT * FROM events LIMIT 0") is not None:
                yield damaged_file
                return
    # The first page is lost, but it only says where the tables begin, as a new file's does too.
    with closing(Store(scratch / "new.db")) as new:
        page_size = new.value("PRAGMA page_size")
    page = bytearray(new.path.read_bytes()[:page_size])
    page[_PAGE_COUNT] = bytes(4)
    with _copied(damaged, copy)[0].open("r+b") as file:
        file.write(page)
    with closing(sqlite3.connect(copy)) as db:
        damaged_file = DamagedFile(db, size)
        damaged_file.is_whole = False
        yield damaged_file


def _copied(database: Path, copy: Path) -> tuple[Path, int]:
    size = 0
    for ending in ("", "-wal"):
        if beside(database, ending).exists():
            size += shutil.copyfile(beside(database, ending), beside(copy, ending)).stat().st_size
    return copy, size

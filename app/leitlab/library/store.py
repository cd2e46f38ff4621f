"""The SQLite file: opening it, transactions, and telling damage from other failures."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from leitlab.errors import LeitlabError

VERSION = 2
CACHES = 14  # raise this when caches.sql changes, or the same deck would be read differently
PATIENCE = 60  # seconds to wait while another copy of the app writes
BRIEFLY = 3  # seconds of that which may pass without a word
AMONG = "IN (SELECT value FROM json_each(?))"  # takes a list of any length, as JSON

_OLDEST_SQLITE = (3, 33)
_ROWS_A_STATEMENT = 100  # running a statement costs as much as the row that it inserts


def uri(path: PurePath) -> str:
    """Unlike `as_uri`, it keeps a network share's server in the path, where SQLite wants it."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name))}"


def read_only(path: Path, patience: float = PATIENCE) -> sqlite3.Connection:
    return sqlite3.connect(f"{uri(path.absolute())}?mode=ro", timeout=patience, uri=True)


def known_version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise LeitlabError(
            f"{path} was written by a newer leitlab (format {version}; this one reads "
            f"up to {VERSION}). It was left untouched. Upgrade leitlab to use it."
        )
    return version


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


class Emptied(sqlite3.DatabaseError):
    """SQLite would take the file for a new one, and delete its WAL."""


def is_damage(error: BaseException | None) -> bool:
    if not isinstance(error, sqlite3.DatabaseError):
        return False
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest only refines it
    return (
        code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, Emptied)
        or str(error).startswith("Could not decode to UTF-8")  # Python gives this no code
    )


def check_not_emptied(database: Path) -> None:
    """A file of no bytes is what a first launch begins with, unless there are signs of a past."""
    if not database.exists():
        if recovery_note(database).exists():
            raise Emptied("its recovery is not finished")
    elif _size(database) <= 1:  # SQLite takes one byte for none
        had_past = _size(beside(database, "-wal")) or backups_folder(database).exists()
        if had_past and _size(database) <= 1:  # another first launch may have filled it by now
            raise Emptied("the file is empty")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


def backups_folder(database: Path) -> Path:
    return database.with_name("backups")


def recovery_note(database: Path) -> Path:
    """While a recovery is under way, this names the folder that the damaged file went to."""
    return database.with_name(".recovering")


class Values:
    """A table of named values."""

    def __init__(self, db: sqlite3.Connection, table: str) -> None:
        self._db, self._table = db, table

    def get(self, name: str, default: Any = None) -> Any:
        row = self._db.execute(
            f"SELECT value FROM {self._table} WHERE name = ?", (name,)
        ).fetchone()
        return json.loads(row[0]) if row else default

    def put(self, name: str, value: object) -> None:
        self._db.execute(f"REPLACE INTO {self._table} VALUES (?, ?)", (name, json.dumps(value)))


class Store:
    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise LeitlabError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and leitlab needs 3.33 or "
                "later. Install a newer Python, from python.org or with uv."
            )
        self.path = path
        # Called before a long wait for a lock. With None there is none, as a screen would freeze.
        self.on_wait: Callable[[str], None] | None = lambda message: None
        with self._explained("opened"):
            path.parent.mkdir(parents=True, exist_ok=True)
            check_not_emptied(path)
            self.db = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)
            try:
                self._file = path.stat()
                self._prepare()
            except BaseException:
                self.close_untouched()
                raise
        self.preferences = Values(self.db, "preferences")
        self.state = Values(self.db, "state")
        self.sync_state = Values(self.db, "sync_state")

    def _prepare(self) -> None:
        version = known_version(self.db, self.path)
        self._use_write_ahead_log()
        self.db.execute("PRAGMA synchronous = FULL")  # an answer survives a power cut too
        self.db.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the disk's own cache
        # Folding the WAL in often makes each pause short, and a reused WAL is quicker to flush.
        self.db.execute("PRAGMA wal_autocheckpoint = 150")
        if version == 0:
            with self.writing():
                if self.version == 0:  # another copy may have been quicker
                    self.run_script("schema.sql")
                    self.db.execute(f"PRAGMA user_version = {VERSION}")
        self._wait_up_to(BRIEFLY)

    @property
    def version(self) -> int:
        return known_version(self.db, self.path)

    def _wait_up_to(self, seconds: float) -> None:
        self.db.execute(f"PRAGMA busy_timeout = {min(seconds, PATIENCE) * 1000:.0f}")

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for the lock here, so two first launches at once must take turns.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self.db.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if not _is_busy(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def run_script(self, name: str) -> None:
        """Runs an SQL file inside the open transaction, which `executescript` would commit."""
        statement = ""
        for line in Path(__file__).with_name(name).read_text("utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.db.execute(statement)
                statement = ""

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if is_damage(error):
                raise  # no screen can go on: the command ends, and recovers what it can
            if _is_busy(error):
                raise LeitlabError(
                    "Your progress is locked by another leitlab, which may be importing or "
                    "syncing. Nothing was changed. Try again when it has finished."
                ) from error
            raise LeitlabError(
                f"Your progress in {self.path} could not be {verb}: {error}. Nothing was changed. "
                "Check that the disk has room and that the file and its folder are writable."
            ) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All that is written inside is on the disk when this ends, or else none of it."""
        if self.db.in_transaction:  # it is part of a larger change
            yield
            return
        with self._explained("saved"), self.db:
            self._begin()
            self._check_in_place()
            yield
        self._check_in_place()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read inside is of one moment."""
        with self.db:
            self.db.execute("BEGIN")
            yield

    def _begin(self) -> None:
        try:
            self.db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or self.on_wait is None:
                raise
            self.on_wait("Waiting for another leitlab, which may be importing or syncing ...")
            self._wait_up_to(PATIENCE)
            try:
                self.db.execute("BEGIN IMMEDIATE")
            finally:
                self._wait_up_to(BRIEFLY)

    def _check_in_place(self) -> None:
        """What goes into a file that has been set aside must not be acknowledged."""
        with suppress(FileNotFoundError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        raise LeitlabError(
            f"This was not saved: {self.path} has been replaced or moved since leitlab started. "
            "Quit, and start leitlab again."
        )

    def value(self, query: str, *parameters: object) -> Any:
        row = self.db.execute(query, parameters).fetchone()
        return row and row[0]

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self.db.execute(query, parameters)]

    def insert_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Runs `statement` with the rows, in their order, in place of its `{values}`."""
        rows = iter(rows)
        while some := list(islice(rows, _ROWS_A_STATEMENT)):
            places = f"({','.join('?' * len(some[0]))})"
            values = "VALUES " + ",".join([places] * len(some))
            self.db.execute(statement.format(values=values), list(chain.from_iterable(some)))

    def widen_cache(self) -> None:
        """Before bulk work: lets SQLite hold whole indexes, which rows enter in no order."""
        self.db.execute("PRAGMA cache_size = -40000")  # kB, taken only as needed

    def close(self) -> None:
        self.db.close()

    def close_untouched(self) -> None:
        # The last connection to close folds the WAL into the file, unless it can only read.
        with suppress(sqlite3.Error), closing(read_only(self.path)) as last:
            with suppress(sqlite3.Error):
                last.execute("PRAGMA user_version").fetchall()
            self.db.close()
        self.db.close()

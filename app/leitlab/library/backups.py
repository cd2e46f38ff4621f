"""Backups: SQLite files that hold the compressed log, the preferences and the quiz scores."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

from leitlab.errors import LeitlabError
from leitlab.library.log import IS_LOGGED, RANDOM_BITS
from leitlab.library.store import PATIENCE, backups_folder, is_damage, known_version, read_only, uri

AUTOMATIC = "automatic"
CHEAP = 100_000  # events: a log of no more than this is copied without a wait worth noticing
KEPT = {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 6}  # the last of so many days, weeks and months
KEPT_BEFORE = 5  # of those made before each kind of large change
FIRST_AFTER = 1.5  # seconds: launch is over by then, and a closed terminal rarely comes sooner
THEN_EVERY = 120
TABLES = ("preferences", "quiz_scores")  # what is kept beside the log

_QUIT_WAITS = 0.1  # seconds, for a backup under way to clear its draft away
_LAST = "SELECT card, id FROM events ORDER BY arrival DESC LIMIT 1"
_BATCH = 2000  # events in memory at once
# An id begins with its time, or nearly, so only the difference is kept.
_AS_JSON = f"""
    SELECT CAST(json_group_array(json_array(
        arrival, card, id, time - (id >> {RANDOM_BITS}), day, kind, grade, how, other, data
    )) AS BLOB), count(*), count(*) FILTER (WHERE kind = 'answer'), max(arrival)
    FROM (SELECT * FROM live.events WHERE arrival > ? ORDER BY arrival LIMIT ?)
"""
_ABANDONED = 3600  # seconds after which a draft can only be that of a killed process


class Backup(NamedTuple):
    path: Path
    made: datetime
    reason: str
    events: int
    answers: int
    last: tuple[int, int] | None  # the card and id of the last event
    tables: dict[str, list[Any]]  # the rows of TABLES


def read(path: Path, *, checked: bool = False) -> Backup:
    """If `checked`, every event is read, and not only the summary."""
    try:
        with closing(read_only(path)) as db:
            known_version(db, path)
            ((made, reason, events, answers, last),) = db.execute("SELECT * FROM about")
            tables = _tables(db)
        if checked and sum(1 for _ in events_in(path)) != events:
            raise ValueError("it is damaged")
        last = tuple(json.loads(last)) if last else None
        return Backup(path, datetime.fromisoformat(made), reason, events, answers, last, tables)
    except (sqlite3.Error, zlib.error, TypeError, ValueError) as error:
        raise LeitlabError(f"{path} cannot be read as a backup ({error}).") from error


def _table_names(db: sqlite3.Connection, schema: str = "main") -> list[str]:
    """Format 1 has no table of quiz scores."""
    names = {name for (name,) in db.execute(f"SELECT name FROM {schema}.sqlite_schema")}
    return [table for table in TABLES if table in names]


def _tables(db: sqlite3.Connection) -> dict[str, list[Any]]:
    return {t: db.execute(f"SELECT * FROM {t} ORDER BY 1").fetchall() for t in _table_names(db)}


def events_in(path: Path) -> Iterator[list[Any]]:
    """As rows of the events table."""
    with closing(read_only(path)) as db:
        for (batch,) in db.execute("SELECT events FROM batches ORDER BY rowid"):
            for event in json.loads(zlib.decompress(batch)):
                event[3] += event[2] >> RANDOM_BITS
                yield event


def found(database: Path, complain: Callable[[str], None] = lambda _: None) -> list[Backup]:
    """The backups that can be read, newest first."""
    backups = []
    for path in sorted(backups_folder(database).glob("*.db")):
        try:
            backups.append(read(path))
        except LeitlabError as error:
            complain(str(error))
    return sorted(backups, key=lambda backup: backup.made, reverse=True)


def path_of(name: str, database: Path) -> Path | None:
    """`name` is that of a backup in the folder, or a path."""
    folder = backups_folder(database)
    return next(filter(Path.is_file, (folder / f"{name}.db", folder / name, Path(name))), None)


def newest_sound(database: Path) -> Backup | None:
    for backup in found(database):
        with suppress(LeitlabError):
            return read(backup.path, checked=True)
    return None


def has_news(database: Path, newest: Backup | None) -> bool:
    """An empty log is never news."""
    with closing(read_only(database)) as db:
        last, tables = db.execute(_LAST).fetchone(), _tables(db)
    return bool(last) and (newest is None or (newest.last, newest.tables) != (last, tables))


def is_cheap(database: Path) -> bool:
    with closing(read_only(database)) as db:
        return not db.execute("SELECT 1 FROM events WHERE arrival > ?", (CHEAP,)).fetchone()


def before(database: Path, change: str) -> None:
    """Backs up ahead of a large change, if that is cheap. The change goes ahead regardless."""
    reason = f"before {change}"
    if is_cheap(database):
        try:
            newest = next((each for each in found(database) if each.reason == reason), None)
            if has_news(database, newest):
                make(database, reason)
                rotate(database)
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise


def make(database: Path, reason: str, stopped: Callable[[], bool] = lambda: False) -> Backup:
    """The backup appears whole or not at all. It reads one moment, and holds up no writer."""
    folder, now = backups_folder(database), datetime.now().astimezone()
    folder.mkdir(exist_ok=True)
    token = os.urandom(2).hex()  # two may be made in one second
    path = folder / f"{now:%Y-%m-%d-%H%M%S}-{token}.db"
    draft = path.with_suffix(".draft")
    try:
        with closing(sqlite3.connect(uri(draft.absolute()), timeout=PATIENCE, uri=True)) as db:
            db.set_progress_handler(stopped, 200_000)
            db.execute("ATTACH ? AS live", (f"{uri(database.absolute())}?mode=ro",))
            db.executescript(
                """PRAGMA main.journal_mode = OFF; PRAGMA fullfsync = ON; BEGIN;
                CREATE TABLE about (made, reason, events, answers, last);
                CREATE TABLE batches (events);"""
            )
            (version,) = db.execute("PRAGMA live.user_version").fetchone()
            db.execute(f"PRAGMA main.user_version = {version}")
            for table in _table_names(db, "live"):
                db.execute(f"CREATE TABLE {table} AS SELECT * FROM live.{table}")
            counts, last = _copy_log(db), db.execute(_LAST).fetchone()
            about = now.isoformat(), reason, *counts, last and json.dumps(last)
            db.execute("INSERT INTO about VALUES (?, ?, ?, ?, ?)", about)
            db.commit()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return read(path)


def _copy_log(db: sqlite3.Connection) -> tuple[int, int]:
    """Counts the events, and the answers among them. SQLite and zlib let other threads run."""
    events = answers = arrival = 0
    while True:
        text, count, answered, arrival = db.execute(_AS_JSON, (arrival, _BATCH)).fetchone()
        if not count:
            return events, answers
        db.execute("INSERT INTO batches VALUES (?)", (zlib.compress(text, level=1),))
        events, answers = events + count, answers + answered


def rotate(database: Path) -> None:
    """Removes the surplus, but never a backup that has progress which the log has lost."""
    backups = found(database)
    kept = set(_worth_keeping(backups))
    with closing(read_only(database)) as db:
        for backup in backups:
            if backup.path in kept or backup.events > backups[0].events:
                continue
            if backup.last is None or db.execute(IS_LOGGED, backup.last).fetchone():
                backup.path.unlink(missing_ok=True)
    for draft in backups_folder(database).glob("*.draft"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < time.time() - _ABANDONED:
                draft.unlink()


def _worth_keeping(backups: list[Backup]) -> Iterator[Path]:
    automatic = [backup for backup in backups if backup.reason == AUTOMATIC]
    for period, count in KEPT.items():
        last_of_each = {each.made.strftime(period): each.path for each in reversed(automatic)}
        yield from list(last_of_each.values())[-count:]
    for reason in {backup.reason for backup in backups} - {AUTOMATIC}:
        yield from [backup.path for backup in backups if backup.reason == reason][:KEPT_BEFORE]


@contextmanager
def in_background(
    database: Path, has_written: Callable[[], bool], failures: list[Exception]
) -> Iterator[None]:
    """Backs up now and then, and at the end if that is cheap.

    What went wrong is left in `failures`, for when no screen is in the way.
    """
    ended = Event()

    def attempt(at_end: bool) -> None:
        try:
            _back_up(database, at_end, lambda: ended.is_set() and not at_end)
            failures.clear()
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_INTERRUPT:
                failures.append(error)

    def keep_trying() -> None:
        wait = FIRST_AFTER
        while not ended.wait(wait):
            attempt(at_end=False)
            wait = THEN_EVERY

    thread = Thread(target=keep_trying, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join(_QUIT_WAITS)
    if has_written() and not failures:
        attempt(at_end=True)


def _back_up(database: Path, at_end: bool, stopped: Callable[[], bool]) -> None:
    newest = next(iter(found(database)), None)
    has_todays = newest is not None and newest.made.date() == date.today()
    if (at_end or has_todays) and not is_cheap(database):
        return  # a large log is copied once a day, and never while the user waits
    if has_news(database, newest):
        make(database, AUTOMATIC, stopped)
        rotate(database)

"""Going back to a backup, and recovering from a damaged database."""

import os
import shutil
import sqlite3
from collections import deque
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.errors import LeitlabError
from leitlab.files import locked, write_whole
from leitlab.library import backups, log, migration, salvage
from leitlab.library.index import Notify
from leitlab.library.library import Library
from leitlab.library.model import EventId
from leitlab.library.store import (
    Store,
    beside,
    check_not_emptied,
    is_damage,
    known_version,
    read_only,
    recovery_note,
)
from leitlab.text import plural

_PATIENCE = 600  # seconds to wait while another copy of the app recovers the same file
_ADD_UNLESS_KNOWN = (
    "INSERT OR IGNORE INTO events VALUES"
    " (iif(EXISTS (SELECT 1 FROM events WHERE arrival = ?1), NULL, ?1), ?, ?, ?, ?, ?, ?, ?, ?, ?)"
)
# What leitlab saw of edits is true of the decks, which a restore leaves as they are.
_EDITS = """
    WITH links AS (SELECT card, id, other FROM events WHERE kind = 'link' AND how IS NULL),
    texts AS (
        SELECT card, id FROM events WHERE kind = 'text' AND card IN (
            SELECT card FROM links UNION SELECT other FROM links
            UNION SELECT key FROM histories WHERE first > 0  -- reworded in format 1
        )
    ),
    kept AS (SELECT card, id FROM links UNION SELECT card, id FROM texts)
    SELECT card, id, time, day, kind, grade, how, other, data FROM events
    WHERE (card, iif(kind = 'undo', other, id)) IN kept
"""
# An import's reset is followed at once by the box that it brings.
_RESETS = f"""
    SELECT card, id FROM events AS reset WHERE kind = 'set' AND grade = 0 AND NOT EXISTS (
        SELECT 1 FROM events
        WHERE card = reset.card AND id = reset.id + {1 << log.RANDOM_BITS} AND kind = 'set'
    )
"""
_UNDONE = "SELECT card, other FROM events WHERE kind = 'undo'"


class Restored(NamedTuple):
    before: backups.Backup  # of what was there
    resets: int  # made since the backup, and now undone, so that no sync brings them back


def restore(library: Library, backup: backups.Backup, notify: Notify) -> Restored:
    """The file stays the same file, and changes in one transaction, caches and all.

    So another copy of the app sees the old progress or the new, and each of its answers is in one.
    """
    store, db = library.store, library.store.db
    with store.writing():
        before = backups.make(store.path, "before restore")
        edits, resets = db.execute(_EDITS).fetchall(), db.execute(_RESETS).fetchall()
        undone = set(db.execute(_UNDONE))
        # An undo of an event that is not here is that of a reset which an earlier restore dropped.
        resets += [event for event in sorted(undone) if not store.value(log.IS_LOGGED, *event)]
        db.execute("DROP TRIGGER events_never_go")
        for table in ("events", "quiz_scores", "sync_state"):
            db.execute(f"DELETE FROM {table}")
        store.run_script("schema.sql")
        # A backup from before the first sync does not end syncing.
        db.execute("DELETE FROM preferences WHERE name != 'sync.folder'")
        _load(store, backup)
        db.executemany(
            "INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", edits
        )
        dropped = [EventId(*reset) for reset in resets if not store.value(log.IS_LOGGED, *reset)]
        _note_latest_id(store, *(reset.id for reset in dropped))
        log.append(store, library.now(), log.undo_events(dropped))
        store.state.put("caches", None)
        library.refresh(notify)
    # A recovery starts from the newest backup, which must not hold what was just given up.
    backups.make(store.path, "after restore")
    return Restored(before, len(set(dropped) - undone))


def _load(store: Store, backup: backups.Backup) -> None:
    """Fills an empty log."""
    events = backups.events_in(backup.path)
    store.db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", events)
    _load_tables(store, backup.tables)


def _load_tables(store: Store, tables: Mapping[str, list[Any]]) -> None:
    for table, rows in tables.items():
        store.insert_many(f"REPLACE INTO {table} {{values}}", rows)
    migration.sort_preferences(store)


def _note_latest_id(store: Store, *others: int) -> None:
    store.state.put("latest id", max([store.value("SELECT max(id) FROM events") or 0, *others]))


def recover(database: Path, say: Notify) -> None:
    """If it is cut short, the next launch takes it up again."""
    try:
        with locked(database.with_name(".recovery.lock"), _PATIENCE):
            if not _is_sound(database):  # another copy may have been quicker
                damaged = _set_aside(database)
                say(f"{database} is damaged. It was set aside, as it is, in {damaged.parent}")
                say("Recovering what can be read ...")
                say(_rebuild(database, damaged))
                recovery_note(database).unlink()
    except (OSError, sqlite3.Error) as error:
        raise LeitlabError(
            f"{database} is damaged, and cannot be recovered yet: {error}. Close any other "
            "leitlab, check that the disk has room and is writable, and start leitlab again."
        ) from error


def _is_sound(database: Path) -> bool:
    try:
        check_not_emptied(database)
        with closing(read_only(database)) as db:
            known_version(db, database)
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return False
            for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
                deque(db.execute(f'SELECT * FROM "{table}"'), maxlen=0)  # finds garbled text
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return False
    return True


def _set_aside(database: Path) -> Path:
    note, folders = recovery_note(database), database.with_name("damaged")
    if database.exists():
        write_whole(note, f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}".encode())
    damaged = folders / note.read_text("utf-8") / database.name
    damaged.parent.mkdir(parents=True, exist_ok=True)
    for ending in ("", "-wal", "-shm"):
        if beside(database, ending).exists():
            beside(database, ending).rename(beside(damaged, ending))
    if not damaged.exists():  # the user has cleared it away, so only the backups are left
        damaged.touch()
    return damaged


def _rebuild(database: Path, damaged: Path) -> str:
    """Returns what to tell the user."""
    scratch = database.with_name(".recovery")
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        with closing(Store(scratch / database.name)) as store, store.writing():
            outcome = _unite(store, backups.newest_sound(database), damaged, scratch)
        store.path.replace(database)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return outcome


def _unite(store: Store, backup: backups.Backup | None, damaged: Path, scratch: Path) -> str:
    if backup:
        _load(store, backup)
    with salvage.opened(damaged, scratch) as file:
        store.db.executemany(_ADD_UNLESS_KNOWN, file.events())
        is_whole = file.is_whole
        _load_tables(store, {"preferences": file.preferences(), "quiz_scores": file.quiz_scores()})
    _note_latest_id(store)
    answers = store.value("SELECT count(*) FROM events WHERE kind = 'answer'")
    if is_whole:
        return f"No progress was lost: the whole log was read, with {plural(answers, 'answer')}."
    if backup is None:
        return (
            f"Recovered {plural(answers, 'answer')} from it. There is no backup, so any others "
            "are lost, unless 'leitlab sync' brings them back."
        )
    return (
        f"Recovered {plural(answers, 'answer')}: {backup.answers:,} from the backup of "
        f"{backup.made:%Y-%m-%d %H:%M}, and {answers - backup.answers:,} more from the damaged "
        "file. Other answers given since that backup may be lost."
    )

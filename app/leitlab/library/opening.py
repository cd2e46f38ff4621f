"""Opening the library for a command: with backups as it goes, and recovery if it meets damage."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from leitlab.library import backups
from leitlab.library.index import Notify
from leitlab.library.library import Library
from leitlab.library.store import backups_folder, is_damage
from leitlab.settings import Settings


@contextmanager
def opened(settings: Settings, say: Notify, backed_up: bool = True) -> Iterator[Library]:
    """The library, up to date. Damage that is found on the way in or by a backup is recovered."""
    database = settings.database
    if not database.exists() and backups_folder(database).exists():
        say(f"{database} is missing. 'leitlab restore' lists its backups.")
    failures: list[Exception] = []
    with ExitStack() as stack:
        try:
            library = stack.enter_context(_refreshed(settings, say, failures))
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            recover(database, say)
            library = stack.enter_context(_refreshed(settings, say, failures))
        if backed_up:
            db = library.store.db
            stack.enter_context(
                backups.in_background(database, lambda: db.total_changes > 0, failures)
            )
        yield library
    if failures and is_damage(failures[-1]):
        recover(database, say)  # only now, since Windows cannot move a file that is open
    elif failures:
        say(f"No backup of {database} could be made: {failures[-1]}. Check the disk's room.")


@contextmanager
def _refreshed(settings: Settings, say: Notify, failures: list[Exception]) -> Iterator[Library]:
    library = Library(settings)
    try:
        library.on_long_wait(say)
        library.refresh(say)
        yield library
    finally:
        library.close(damaged=any(map(is_damage, [sys.exception(), *failures])))


def recover(database: Path, say: Notify) -> None:
    """Sets a damaged database aside, and makes a new one of all that can be read."""
    from leitlab.library import recovery  # 3 ms, which a sound launch can do without

    recovery.recover(database, say)

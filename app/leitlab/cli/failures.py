"""What becomes of a failure of the disk or the database that no command dealt with."""

import sqlite3

from leitlab.cli.opening import say
from leitlab.library import is_damage
from leitlab.library.recovery import recover
from leitlab.settings import load_settings


def recover_from(error: sqlite3.Error) -> None:
    """Raises `error` again unless it means damage."""
    if not is_damage(error):
        raise error
    recover(load_settings().database, say)


def explained(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        place, cause = error.filename or "A read or a write failed", error.strerror or str(error)
    else:
        place, cause = "Your progress could not be read", str(error)
    return f"{place}: {cause}. Check that the disk has room and that leitlab may use it."

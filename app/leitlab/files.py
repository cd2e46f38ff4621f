"""Writing files whole or not at all, taking turns, and keeping within a folder."""

import os
import re
import shutil
import sqlite3
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from leitlab.errors import LeitlabError

_LONGEST_NAME = 100  # bytes, well inside what file systems allow
RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")  # on Windows
# Windows replaces no file that is open, as in a virus scanner, a sync client or another leitlab.
_TRIES = 40 if sys.platform == "win32" else 1


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "Make its folder first" if isinstance(error, FileNotFoundError) else "Fix that"
        raise LeitlabError(
            f"{path}: cannot be written ({error.strerror}). {fix}, or save somewhere else."
        ) from error


def write_whole(path: Path, content: bytes, last_check: Callable[[], None] = lambda: None) -> None:
    with replacing(path, last_check) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, last_check: Callable[[], None] = lambda: None) -> Iterator[IO[bytes]]:
    """Afterwards `path` holds all that the block wrote, or else just what it held before.

    `last_check` runs after the slow part, just before the file is replaced, and may raise.
    """
    with _writing(path):
        target = Path(os.path.realpath(path))  # a link stays a link
        draft = target.with_name(f".leitlab-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.is_file():
                    # Renaming would get past the file's own protection, so ask to write it.
                    target.open("ab").close()
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            for tries_left in reversed(range(_TRIES)):
                last_check()
                try:
                    draft.replace(target)
                    break
                except PermissionError:
                    if not tries_left:
                        raise
                    time.sleep(0.05)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def new_file(wanted: Path) -> Iterator[Path]:
    """Claims `wanted`, or else `wanted-2` and so on, and gives it up if the block fails."""
    with _writing(wanted):
        wanted.parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    try:
        yield path
    except BaseException:
        path.unlink(missing_ok=True)
        raise


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Waits up to `patience` seconds for `path`, then raises sqlite3.OperationalError.

    SQLite's lock works on every system, and goes with a process that is killed.
    """
    with closing(sqlite3.connect(path, timeout=patience)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def inside(folder: Path, name: str) -> Path | None:
    """The real path of `name` in `folder`, or None if it leads out, as `..` or a link may."""
    path = Path(os.path.realpath(folder / name))
    return path if path.is_relative_to(os.path.realpath(folder)) else None


def file_name(name: str, also: str = "") -> str:
    """`name` as one part of a path on any system: lower case words with hyphens between them.

    Words are made of letters, digits and the characters of `also`. With none, it is empty.
    """
    letters = unicodedata.normalize("NFC", name.lower())
    kept = (c if unicodedata.category(c)[0] in "LNM" or c in also else " " for c in letters)
    whole = "-".join("".join(kept).split())
    short = whole.encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip("-")
    return f"{short}-deck" if RESERVED.fullmatch(short) else short

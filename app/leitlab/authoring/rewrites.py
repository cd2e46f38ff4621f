"""Changing several files as one, so that it can be undone, even after a crash half way."""

import json
import os
import shutil
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from leitlab.errors import LeitlabError
from leitlab.files import write_whole
from leitlab.library import UNDOABLE, Library

_LIST = "files.json"


class Rewrite(NamedTuple):
    path: Path
    before: bytes | None  # None: there is no file
    after: bytes | None


def rewrite(library: Library, files: Sequence[Rewrite], report: str) -> str:
    """Writes them in this order, or else none. Returns the change's name, for `undo`."""
    root = _root(library)
    root.mkdir(parents=True, exist_ok=True)
    numbers = sorted(int(name) for name in os.listdir(root) if name.isdecimal())
    # The name is never that of a change which was undone, and which a browser may still hold.
    folder = root / str(max([library.now().time, *numbers]) + 1 + int.from_bytes(os.urandom(2)))
    folder.mkdir()
    for number, file in enumerate(files):
        if file.before is not None:
            write_whole(folder / f"{number}-{file.path.name}", file.before)
    listed = [(str(file.path), _digest(file.before), _digest(file.after)) for file in files]
    write_whole(folder / _LIST, json.dumps([report, listed]).encode())
    library.remember(folder.name)
    try:
        _write_all(files)
    except LeitlabError:
        library.forget_rewrite(folder.name)
        raise
    for number in numbers[: 1 - UNDOABLE]:
        shutil.rmtree(root / str(number), ignore_errors=True)
    return folder.name


def undo(library: Library, name: str) -> str:
    """Puts the files back, unless any has been edited since. Returns the change's report."""
    folder, files = _root(library) / name, []
    if not (folder / _LIST).is_file():
        library.forget_rewrite(name)
        return ""
    report, listed = json.loads((folder / _LIST).read_bytes())
    for number, (written, before, after) in enumerate(listed):
        now = _content(path := Path(written))
        if _digest(now) == before:  # the change was cut short before this file
            continue
        if _digest(now) != after:
            raise LeitlabError(
                f"Nothing was undone, because {path} has been changed since. The decks as they "
                f"were before are in {folder}."
            )
        earlier = (folder / f"{number}-{path.name}").read_bytes() if before else None
        files.append(Rewrite(path, now, earlier))
    _write_all(files[::-1])
    library.forget_rewrite(name)
    shutil.rmtree(folder, ignore_errors=True)
    return str(report)


def _root(library: Library) -> Path:
    return library.settings.data_folder / "undo"


def _write_all(files: Sequence[Rewrite]) -> None:
    for done, file in enumerate(files):
        try:
            _write(file)
        except BaseException:
            for path, before, after in reversed(files[:done]):
                _write(Rewrite(path, after, before))
            raise


def _write(file: Rewrite) -> None:
    check = partial(_check_unchanged, file)
    try:
        if file.after is None:
            check()
            file.path.unlink()
        else:
            file.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file.path, file.after, check)
    except OSError as error:
        raise LeitlabError(f"{file.path} cannot be changed ({error.strerror}).") from error


def _check_unchanged(file: Rewrite) -> None:
    if _content(file.path) != file.before:
        raise LeitlabError(
            f"{file.path} was left as it is, because another program has changed it meanwhile. "
            "Try again."
        )


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _digest(content: bytes | None) -> str:
    return "" if content is None else sha256(content).hexdigest()

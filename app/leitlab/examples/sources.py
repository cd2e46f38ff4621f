"""Where the control `data` points: a bundled data set, a CSV file, or a table written in place."""

import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from leitlab.errors import suggestion
from leitlab.examples.controls import Choice
from leitlab.examples.knobs import Knobs, among
from leitlab.files import inside
from leitlab.status import OnStatus
from leitlab.tables import Table, parse_table, read_text
from leitlab.text import printable


@dataclass(frozen=True)
class Source:
    """A user's table. Two are equal while the file is unchanged, so work on one can be cached."""

    name: str
    content: Path | str
    version: tuple[int, ...]
    on_status: OnStatus = field(compare=False)


def choose_source(knobs: Knobs, bundled: Iterable[str], resets: tuple[str, ...]) -> str | Source:
    """Adds the control `data`. Returns a bundled data set's name, or else the user's table."""
    names = tuple(bundled)
    typed = knobs.setting("data", names[0])
    source: str | Source
    if "\n" in typed.strip():
        source = Source("inline table", typed, (), knobs.on_status)
    else:
        source = among(typed.strip(), names) or _file(knobs, typed.strip(), names)
    shown = source if isinstance(source, str) else Path(source.name).name
    options = names if isinstance(source, str) else (shown,)
    knobs.show(Choice("data", "Data", shown, options, resets, of_data=True, takes_file=True))
    return source


def _file(knobs: Knobs, typed: str, bundled: tuple[str, ...]) -> Source:
    try:
        if knobs.folder is None:
            path = Path(os.path.realpath(os.path.expanduser(typed)))
        elif beside := inside(knobs.folder, typed):
            path = beside
        else:
            fix = "A card reads only files in its deck's folder. Copy the file there."
            raise knobs.refusal("data", fix)
        found = path.stat()
    except (OSError, ValueError) as error:
        where = "" if knobs.folder is None else " beside the deck"
        if not Path(typed).suffix:
            fix = f"{suggestion(typed, bundled)} Or give the path of a CSV file{where}."
        elif isinstance(error, PermissionError):
            fix = "Its folder may not be read. Check the permissions."
        else:
            fix = f"There is no such file{where}. Check its name and folder."
        raise knobs.refusal("data", fix) from None
    if not stat.S_ISREG(found.st_mode):
        raise knobs.refusal("data", "It is not a file. Give the path of a CSV file.")
    version = (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return Source(printable(typed), path, version, knobs.on_status)


@lru_cache(maxsize=1)
def read_table(source: Source) -> Table:
    source.on_status(f"Reading {source.name}", 0, 1)
    content = source.content
    text = read_text(content, source.name) if isinstance(content, Path) else content
    return parse_table(text, source.name)

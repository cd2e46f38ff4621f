"""Where the control `data` points: a bundled data set, a CSV file, or a table written in place."""

import os
import re
import stat
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leitlab.bundled import DATASETS
from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.controls import Choice
from leitlab.examples.knobs import Knobs, Progress, among, folded
from leitlab.files import inside
from leitlab.tables import Table, is_gap, parse_table, read_numbers, read_text
from leitlab.text import plural, printable, shortened


@dataclass(frozen=True)
class Source:
    """A user's table. Two are equal while the file is unchanged, so work on one can be cached."""

    name: str
    content: Path | str
    version: tuple[int, ...]
    on_status: Progress


def choose_source(knobs: Knobs, bundled: Iterable[str], resets: tuple[str, ...]) -> str | Source:
    """Adds the control `data`. Returns a bundled data set's name, or else the user's table."""
    names = tuple(bundled)
    typed = knobs.setting("data", names[0])
    source = among(typed.strip(), names) or user_source(knobs, typed, names)
    shown = source if isinstance(source, str) else Path(source.name).name
    options = names if isinstance(source, str) else (shown,)
    knobs.show(Choice("data", "Data", shown, options, resets, of_data=True, takes_file=True))
    return source


def bundled_source(knobs: Knobs, name: str) -> Source | None:
    """A data set that ships with leitlab, as a plain table."""
    path = DATASETS / f"{name}.csv"
    is_bundled = re.fullmatch("[a-z_]{1,40}", name) and path.exists()
    return Source(name, path, (), knobs.on_status) if is_bundled else None


def user_source(knobs: Knobs, typed: str, bundled: tuple[str, ...] = ()) -> Source:
    if "\n" in typed.strip():
        return Source("inline table", typed, (), knobs.on_status)
    return _file(knobs, typed.strip(), bundled)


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
        if bundled and not Path(typed).suffix:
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


def find_column(table: Table, key: str, typed: str) -> str:
    """The heading that the setting `key` names."""
    headings = list(table.columns)
    if heading := among(typed.strip(), headings):
        return heading
    message = f"There is no column '{shortened(typed)}' for {key}. {suggestion(typed, headings)}"
    raise table.fault(None, message)


@lru_cache(maxsize=16)
def column_of(table: Table, typed: str, label: str | None = None) -> NDArray[np.float64]:
    """Its numbers, or 1 where it has the `label` and 0 elsewhere. A gap is NaN."""
    heading = find_column(table, "this example", typed)
    if label is None:
        return np.array(read_numbers(table, heading, needed=True))
    cells = table.columns[heading]
    kinds = {cell: np.nan if is_gap(cell) else folded(cell) == folded(label) for cell in set(cells)}
    if 1 not in kinds.values():
        hint = suggestion(label, sorted(kinds)[:100])
        raise table.fault(None, f"No row of '{heading}' is '{shortened(label)}'. {hint}")
    return np.array([kinds[cell] for cell in cells], np.float64)


def complete_rows(
    columns: Sequence[NDArray[np.float64]], notes: list[str]
) -> list[NDArray[np.float64]]:
    """The columns without the rows where any has a gap, which are counted in `notes`."""
    whole = ~np.isnan(columns).any(axis=0)
    if not whole.any():
        raise LeitlabError("No row of the table has a value in every column that is used.")
    if left_out := int((~whole).sum()):
        notes.append(f"Left out for a gap: {plural(left_out, 'row')}.")
    return [column[whole] for column in columns]

"""One machine's sync file, an event a line: reading what is new in it, and adding to it.

The file is UTF-8, and its first line is `leitlab sync format 2`, or `1`. Each event is a line of
ten fields between tabs: the nine COLUMNS, as in schema.sql, and then the CRC-32 of those nine in
hexadecimal. A line `end` closes each write. An unchanged file is not opened, and only the new lines
of a longer one are parsed.
"""

import codecs
import json
import os
import re
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

from leitlab.leitner import How
from leitlab.library.log import BY_HAND, Kind
from leitlab.library.model import Wording
from leitlab.library.sources import stamp_of
from leitlab.text import plural

FORMAT = 2  # format 1 is read too: its lines are among those of format 2
TITLE = b"leitlab sync format "
END = b"end"  # closes each write, so that a file cut between two lines is noticed

COLUMNS = "card, id, time, day, kind, grade, how, other, data"
Row = tuple[int, int, int, int, str, int | None, str | None, int | None, str | None]

_LARGEST = 2**63
_LAST_ID = 9 * 10**18  # in the year 2105. It leaves room for the ids that must follow it
_LAST_DAY = date(2200, 1, 1).toordinal()
_LAST_DUE = date.max.toordinal()
_KEY = "-?[0-9]{1,19}"
# For each kind, its grade, how, other and data.
_SHAPES = {
    Kind.ANSWER: f"[1-4]\t(?:{'|'.join(How)})\t[0-9]{{0,6}}\t",
    Kind.SET: "[0-9]{1,6}\t\t\t[0-9]{1,7}",
    Kind.TEXT: "\t\t\t\\[[^\t]+",
    Kind.LINK: f'\t(?:{BY_HAND})?\t{_KEY}\t(?:"[^\t]+)?',
    Kind.UNDO: f"\t\t{_KEY}\t",
    Kind.LESSON: "\t(?:finished|skipped)\t\t",
    Kind.SUSPEND: "\t\t\t",
    Kind.UNSUSPEND: "\t\t\t",
}
_is_event = re.compile(
    f"{_KEY}\t[0-9]{{1,19}}\t[0-9]{{1,13}}\t[0-9]{{1,6}}\t"
    f"(?:{'|'.join(f'{kind}{chr(9)}{shape}' for kind, shape in _SHAPES.items())})"
).fullmatch
_CHUNK = 1 << 20  # bytes
_HEADER = re.compile(rb"^%b([0-9]{1,9})\s*?\n" % TITLE, re.MULTILINE)
_CONFLICT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")


def line_of(row: Row) -> bytes:
    fields = "\t".join(["" if field is None else str(field) for field in row]).encode()
    return b"%b\t%08x\n" % (fields, crc32(fields))


def row_of(line: bytes) -> Row | None:
    """None unless the line, given without its ending, is a whole event that can be replayed."""
    fields = line[:-9]
    if line[-9:] != b"\t%08x" % crc32(fields):
        return None
    try:
        return _checked(fields.decode())
    except (ValueError, RecursionError):
        return None


def _checked(fields: str) -> Row | None:
    if not _is_event(fields):
        return None
    card, number, time, day, kind, grade, how, other, data = fields.split("\t")
    row = (
        int(card),
        int(number),
        int(time),
        int(day),
        kind,
        int(grade) if grade else None,
        how or None,
        int(other) if other else None,
        data or None,
    )
    in_range = (
        -_LARGEST <= row[0] < _LARGEST
        and row[1] < _LAST_ID
        and 0 < row[3] < _LAST_DAY
        and (row[7] is None or (-_LARGEST <= row[7] < _LARGEST and row[7] != row[0]))
    )
    return row if in_range and (not data or _is_sound(kind, int(grade or 0), data)) else None


def _is_sound(kind: str, box: int, data: str) -> bool:
    if kind == Kind.SET:
        return int(data) <= _LAST_DUE and (int(data) > 0 or box == 0)
    value = json.loads(data)
    if kind == Kind.LINK:
        return True
    if len(value) != len(Wording._fields) or not all(isinstance(part, str) for part in value):
        return False
    "".join(value).encode()  # raises on half a surrogate pair, which SQLite cannot store
    return True


class Mark(NamedTuple):
    """How far a file has been read, and what was wrong with it."""

    stamp: str = ""
    size: int = 0  # of the whole lines read
    checksum: int = 0  # of those lines
    lines: int = 0
    damaged: int = 0
    first_damaged: int = 0
    has_conflict: bool = False
    is_whole: bool = False
    format: int = FORMAT  # 0 if it is no sync file

    def remarks(self, path: Path) -> Iterable[str]:
        if self.format > FORMAT:
            yield (
                f"{path} is from a newer leitlab (format {self.format}; this one reads up to "
                f"{FORMAT}). Upgrade leitlab to take it in."
            )
        elif not self.format:
            yield f"{path} does not begin as a sync file does, and was left alone."
        elif not self.is_whole:
            yield f"{path} is cut short, perhaps still being copied. Sync again for the rest."
        if self.has_conflict:
            yield f"{path} has git conflict markers. Both sides were read."
        if self.damaged:
            yield (
                f"{path}:{self.first_damaged}: skipped {plural(self.damaged, 'damaged line')}. "
                "Sync on the machine that wrote the file to fix it."
            )


def read(path: Path, mark: Mark, take: Callable[[list[Row], int], None]) -> Mark:
    """Hands `take` the events past `mark` in batches, each with the number of bytes read."""
    stamp = stamp_of(path)  # before reading, so that what arrives meanwhile is noticed next time
    if stamp == mark.stamp:
        return mark
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8)
        if not (header := _HEADER.search(start)):
            is_begun = TITLE.startswith(start.rstrip(b"0123456789\r"))
            return Mark(stamp, format=FORMAT if is_begun else 0)
        if not 0 < (version := int(header[1])) <= FORMAT:
            return Mark(stamp, format=version)
        if not _still_begins(file, mark):
            mark = Mark()
        file.seek(mark.size)
        mark, rest = mark._replace(stamp=stamp, format=version), b""
        while not rest and (lines := file.readlines(_CHUNK)):
            if not lines[-1].endswith(b"\n"):
                rest = lines.pop()
            rows, mark = _parsed(lines, mark)
            take(rows, mark.size)
    return mark._replace(is_whole=rest.strip() == END) if rest.strip() else mark


def _still_begins(file: BinaryIO, mark: Mark) -> bool:
    """Whether the part that was read before is unchanged."""
    file.seek(0)
    checksum = 0
    for start in range(0, mark.size, _CHUNK):
        checksum = crc32(file.read(min(_CHUNK, mark.size - start)), checksum)
    return checksum == mark.checksum


def _parsed(lines: list[bytes], mark: Mark) -> tuple[list[Row], Mark]:
    rows, is_whole = [], mark.is_whole
    for number, raw in enumerate(lines, mark.lines + 1):
        line = raw.strip()
        if row := row_of(line):
            rows.append(row)
            is_whole = False
        elif line == END:
            is_whole = True
        elif line.startswith(_CONFLICT_MARKERS):
            mark = mark._replace(has_conflict=True)
        elif line and not line.removeprefix(codecs.BOM_UTF8).startswith(TITLE):
            first = mark.first_damaged or number
            mark = mark._replace(damaged=mark.damaged + 1, first_damaged=first)
    return rows, _past(mark, lines)._replace(is_whole=is_whole)


def _past(mark: Mark, lines: list[bytes]) -> Mark:
    data = b"".join(lines)
    return mark._replace(
        size=mark.size + len(data),
        checksum=crc32(data, mark.checksum),
        lines=mark.lines + len(lines),
    )


def write(path: Path, mark: Mark, batches: Iterable[list[Row]]) -> Mark:
    """Adds events to a file that ends at `mark`. An empty mark begins the file afresh."""
    with path.open("ab" if mark.size else "wb") as file:

        def add(lines: list[bytes]) -> Mark:
            file.writelines(lines)
            return _past(mark, lines)

        if not mark.size:
            mark = add([b"%b%d\n" % (TITLE, FORMAT)])
        for rows in batches:
            mark = add([line_of(row) for row in rows])
        mark = add([END + b"\n"])
        file.flush()
        os.fsync(file.fileno())
    return mark._replace(stamp=stamp_of(path), is_whole=True)

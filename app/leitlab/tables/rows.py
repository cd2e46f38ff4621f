"""From a file to rows of cells, each with its line. Nothing here expects a header."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from leitlab.errors import Fault, FaultyFile, LeitlabError
from leitlab.text import decoded, printable

MOST_BYTES = 200_000_000
MOST_CELLS = 20_000_000
# Where two fit equally, the earlier wins: it is less likely to be part of the text.
_SEPARATORS = "\t;|,"
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 500_000
_EXCEL_SEPARATOR = re.compile(r'\A"?sep=(.)"?[ \t,;]*(?=\r|$)', re.IGNORECASE | re.MULTILINE)
_SAVE = "Save it as CSV in UTF-8."
_PIECE = 100_000  # characters

Row = tuple[int, list[str]]  # the line where it starts, and its cells


class Rows(NamedTuple):
    """The rows that hold anything, with the padding taken off their cells."""

    cells: list[list[str]]
    lines: list[int]  # where each row starts
    separator: str


def fault(file: str, line: int, message: str) -> FaultyFile:
    return FaultyFile([Fault(printable(file), line, printable(message))])


def read_text(path: Path, name: str) -> str:
    """A file's text. Messages call the file `name`."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise LeitlabError(f"{name} cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise fault(name, 1, f"The file is over {MOST_BYTES // 10**6} MB. Give a smaller one.")
    try:
        return decoded(data).removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise fault(name, line, f"This is not Unicode text. {_SAVE}") from None


def stated_separator(text: str) -> str:
    """The one on Excel's `sep=` line, if there is one."""
    stated = _EXCEL_SEPARATOR.match(text)
    return stated[1] if stated else ""


def split_rows(text: str, name: str, separator: str = "") -> Rows:
    """Without `separator`, it is the one on Excel's `sep=` line, or else the one that fits best."""
    separator, found = stream_rows(text, name, separator)
    rows = Rows([], [], separator)
    for line, cells in found:
        rows.cells.append(cells)
        rows.lines.append(line)
    return rows


def stream_rows(text: str, name: str, separator: str = "") -> tuple[str, Iterator[Row]]:
    """The separator and the rows of `split_rows`, one at a time."""
    if "\0" in text:
        raise fault(name, 1, f"This is not a text file. {_SAVE}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if stated := _EXCEL_SEPARATOR.match(text):
        text, separator = text[stated.end() :], separator or stated[1]
        if separator == '"':
            raise fault(name, 1, "A quote cannot separate cells. Write another mark after 'sep='.")
    sample = text[:_SAMPLE_CHARACTERS]
    separator = separator or max(_SEPARATORS, key=lambda each: _fit(sample, each))
    if text.count(separator) + text.count("\n") > MOST_CELLS:
        raise fault(name, 1, f"The table has over {MOST_CELLS:,} cells. Give a smaller one.")
    if len(separator) == 1:
        return separator, _rows(text, name, separator)
    # The csv module takes one character, so a longer separator gets a stand-in.
    rows = _rows(text.replace(separator, "\0"), name, "\0")
    return separator, ((at, [cell.replace("\0", separator) for cell in row]) for at, row in rows)


def _rows(text: str, name: str, separator: str) -> Iterator[Row]:
    last = 0
    try:
        for last, cells in _strict_rows(text, name, separator):
            yield last, cells
    except FaultyFile:
        # Rewriting every quoted cell is slow, so it waits until the csv module has refused one.
        rows = _strict_rows(_with_quotes_regular(text, separator), name, separator)
        yield from ((line, cells) for line, cells in rows if line > last)


def _strict_rows(text: str, name: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for padded in reader:
            if any(cells := list(map(str.strip, padded))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        size = sum(map(len, islice(_lines(text), line - 1, reader.line_num)))
        raise fault(name, line, _quote_problem(size)) from None


def _lines(text: str) -> Iterator[str]:
    # StringIO takes four bytes a character, so it gets the text in pieces.
    return chain.from_iterable(map(StringIO, pieces(text, "\n")))


def pieces(text: str, end: str, start: int = 0) -> Iterator[str]:
    """`text` in parts of a handy size, each cut just after an `end`."""
    while start < len(text):
        stop = text.find(end, start + _PIECE) + 1 or len(text)
        yield text[start:stop]
        start = stop


def _fit(sample: str, separator: str) -> int:
    """How many of the first rows `separator` cuts into the same number of cells."""
    reader = csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True)
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # reading in earnest reports it
        widths.update(len(row) for row in islice(filter(any, reader), _SAMPLE_ROWS))
    del widths[1]
    # With no separator in sight, it is a CSV of one column.
    return max(widths.values(), default=0 if separator == "," else -1)


def _with_quotes_regular(text: str, separator: str) -> str:
    """Rewrites what people type and the csv module refuses: spaces after a quoted cell, and a
    cell such as `"Ad hoc" means`, whose quotes are its own and pair off within the line."""
    ends = re.escape(separator) + "\n"
    quoted, pair = '"(?:[^"]++|"")*+"', '"[^"\t\n]*+"'
    quotation = f'{pair}(?:[^"{ends}]++|{pair})++'
    return re.sub(
        f"(?<![^{ends}]) *+(?:({quoted}) *?|({quotation}))(?![^{ends}])",
        lambda cell: cell[1] or '"' + cell[2].replace('"', '""') + '"',
        text,
    )


def _quote_problem(row_size: int) -> str:
    if row_size > csv.field_size_limit():
        return (
            f"A cell here is over {csv.field_size_limit():,} characters long, or its quote is "
            "never closed. Shorten it, or close the quote."
        )
    return (
        'A cell opens with a quote (") and does not end with one. Close the quote at the end of '
        'the cell, and double any quote inside it ("").'
    )

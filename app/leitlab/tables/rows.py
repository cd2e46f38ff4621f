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

from leitlab.collector import collector_paused
from leitlab.errors import Fault, FaultyFile, LeitlabError
from leitlab.text import decoded, printable

MOST_BYTES = 200_000_000
MOST_CELLS = 20_000_000
# Where two fit equally, the earlier wins: it is less likely to be part of the text.
_SEPARATORS = "\t;|,"
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 500_000
_EXCEL_SEPARATOR = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)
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


def split_rows(text: str, name: str, separator: str = "") -> Rows:
    """Without `separator`, it is the one on Excel's `sep=` line, or else the one that fits best."""
    separator, found = stream_rows(text, name, separator)
    rows = Rows([], [], separator)
    with collector_paused():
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
    return separator, _rows(_unpad_quotes(text, separator), name, separator)


def _rows(text: str, name: str, separator: str) -> Iterator[Row]:
    # StringIO takes four bytes a character, so it gets the text in pieces.
    source = chain.from_iterable(map(StringIO, pieces(text, "\n")))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for padded in reader:
            if any(cells := list(map(str.strip, padded))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise fault(name, line, _quote_problem(error)) from None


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


def _unpad_quotes(text: str, separator: str) -> str:
    """The csv module allows spaces before a quoted cell, but none after it."""
    ends = re.escape(separator) + "\n"
    if not re.search(f'" +(?![^{ends}])', text):
        return text
    return re.sub(f'(?<![^{ends}]) *+("(?:[^"]++|"")*+") *', r"\1", text)


def _quote_problem(error: csv.Error) -> str:
    if "limit" in str(error):
        return (
            f"A cell here is over {csv.field_size_limit():,} characters long, or its quote is "
            "never closed. Shorten it, or close the quote."
        )
    return (
        'A cell opens with a quote (") and does not end with one. Close the quote at the end of '
        'the cell, and double any quote inside it ("").'
    )

"""From rows to columns under their headings."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from leitlab.collector import collector_paused
from leitlab.errors import FaultyFile
from leitlab.tables.rows import Row, fault, pieces, stream_rows
from leitlab.text import plural, shortened

MOST_COLUMNS = 2_000
EDGE = "\0"  # between cells; no cell holds one
_SAMPLE_ROWS = 200
_BLOCK_CELLS = 100_000
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")
_YEAR = re.compile(r"(1[89]|20)\d\d")
_SUMMARY = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


@dataclass(frozen=True)
class Cells:
    """A column's cells as one text, which takes a tenth of the memory of a string for each."""

    text: str  # with an EDGE before each cell, and after the last

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Cells":
        return cls(EDGE.join(["", *cells, ""]))

    def blocks(self) -> Iterator[list[str]]:
        return (piece[:-1].split(EDGE) for piece in pieces(self.text, EDGE, start=1))

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())

    def __len__(self) -> int:
        return self.text.count(EDGE) - 1

    def index(self, cell: str) -> int:
        return self.text.count(EDGE, 0, self.text.index(f"{EDGE}{cell}{EDGE}"))

    def distinct(self, most: int) -> set[str]:
        """The different cells; or, if there are more than `most`, some more than that."""
        found: set[str] = set()
        for block in self.blocks():
            found.update(block)
            if len(found) > most:
                break
        return found


@dataclass(frozen=True, eq=False)  # hashed by identity, so that work on it can be cached
class Table:
    name: str
    columns: dict[str, Cells]
    lines: Sequence[int]  # of each row
    header_line: int
    separator: str

    def fault(self, row: int | None, message: str) -> FaultyFile:
        """An error at a row's line, or with None at the header's."""
        return fault(self.name, self.header_line if row is None else self.lines[row], message)

    def head(self) -> "Table":
        """The first rows, for a quick look."""
        columns = self.columns.items()
        first = {heading: Cells.of(islice(cells, _SAMPLE_ROWS)) for heading, cells in columns}
        return replace(self, columns=first, lines=self.lines[:_SAMPLE_ROWS])


def parse_table(text: str, name: str) -> Table:
    """Skips a title above the header, and calls a column without a heading `column N`."""
    separator, rows = stream_rows(text, name)
    first = list(islice(rows, _SAMPLE_ROWS))
    if len(first) < 2:
        raise fault(name, 1, "There is no data. Give a line of column names, then a line per case.")
    # Of equally common widths the last wins, since a title comes first.
    ((usual, _),) = Counter(_width(cells) for _, cells in reversed(first)).most_common(1)
    (header_line, header), *body = first[_header_place(first, usual) :]
    width = max(_width(header), min(usual, len(header)))
    if width > MOST_COLUMNS:
        raise fault(name, header_line, f"There are over {MOST_COLUMNS:,} columns. Give fewer.")
    if not body:
        raise fault(name, header_line, "No rows follow the column names. Add a line per case.")
    if _is_a_case(header[:width], [cells for _, cells in body]):
        raise fault(name, header_line, _no_header(header[:width]))
    lines = array("i")
    table = Table(name, {}, lines, header_line, separator)
    parts: list[list[str]] = [[] for _ in range(width)]
    rows = chain(body, rows)
    with collector_paused():
        while block := list(islice(rows, _BLOCK_CELLS // width)):
            for line, cells in block:
                if len(cells) != width and (len(cells) < width or any(cells[width:])):
                    raise fault(name, line, _misfit(cells, width, header_line, separator))
            starts, cases = zip(*block, strict=True)
            lines.extend(starts)
            for own, part in zip(parts, zip(*cases, strict=False), strict=False):
                own.append(EDGE.join(part))
    columns = [Cells.of(parts.pop(0)) for _ in range(width)]  # each column's parts are let go
    _refuse_totals(table, columns, cases[-1])
    for place, (typed, column) in enumerate(zip(header, columns, strict=False), 1):
        heading = " ".join(typed.split()) or f"column {place}"
        if heading in table.columns:
            raise table.fault(
                None, f"Two columns are called '{heading}'. Give each a name of its own."
            )
        if typed or column.text.strip(EDGE):
            table.columns[heading] = column
    return table


def _refuse_totals(table: Table, columns: list[Cells], last: list[str]) -> None:
    label, rows = next(filter(None, last)), len(table.lines)
    if (
        rows > 2
        and _SUMMARY.fullmatch(label)
        and columns[last.index(label)].index(label) == rows - 1
    ):
        raise table.fault(-1, f"The row '{label}' sums up the others. Delete it.")


def _width(cells: list[str]) -> int:
    """Without the empty cells that trailing separators make."""
    return next(place for place in range(len(cells), 0, -1) if cells[place - 1])


def _header_place(rows: list[Row], usual: int) -> int:
    """A row of one cell above a wider table is a title. A longer one may be a header that lacks
    some names, so it is a title only if what follows is plainly a header."""
    lines, cells = zip(*rows, strict=True)
    full = next(at for at, row in enumerate(cells) if _width(row) >= usual)
    if 0 < full < len(cells) - 1 and not _has_number(cells[full]):
        set_apart = lines[full] - lines[full - 1] > 1
        if set_apart or _has_number(cells[full + 1]):
            return full
    return next((at for at in range(full) if _width(cells[at]) > 1), full)


def _has_number(cells: list[str]) -> bool:
    return any(map(_NUMBER.fullmatch, cells))


def _is_a_case(header: list[str], body: list[list[str]]) -> bool:
    """Whether the header is like the rows under it. A word over numbers shows that it is not."""
    numbers, recurs = [], []  # the headings over numbers; whether each other one is a cell too
    is_repeated = True
    for heading, column in zip(header, zip(*body, strict=False), strict=False):
        filled = list(filter(None, column))
        is_repeated &= heading in column
        if 2 * sum(1 for cell in filled if _NUMBER.fullmatch(cell)) <= len(filled):
            recurs.append(bool(heading) and heading in filled)
        elif _NUMBER.fullmatch(heading):
            numbers.append(heading)
        elif heading and heading not in filled:  # one that recurs among numbers stands for a gap
            return False
    if not numbers:
        return 2 * sum(recurs) > len(recurs)
    return is_repeated or any(recurs) or not _are_names(numbers)


def _are_names(numbers: list[str]) -> bool:
    """Numbers head columns as years, or rising in even steps, as 0, 1 or 400, 410, 420 do."""
    if all(map(_YEAR.fullmatch, numbers)):
        return True
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    steps = {after - before for before, after in pairwise(map(int, numbers))}
    return steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)


def _no_header(header: list[str]) -> str:
    return (
        f"The header seems to be missing: '{shortened(', '.join(header))}' looks like a case. "
        "Add a first line that names the columns, in words."
    )


def _misfit(cells: list[str], width: int, header_line: int, separator: str) -> str:
    mark = "tab" if separator == "\t" else f"'{separator}'"
    advice = (
        f"Add the missing cells; an empty one still needs its {mark}."
        if len(cells) < width
        else f"Put a cell that holds a {mark} in double quotes, or name the extra column."
    )
    found = plural(len(cells), "cell")
    return f"This row has {found}, but the header on line {header_line} has {width:,}. {advice}"

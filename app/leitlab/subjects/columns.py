"""A user's table as typed columns: what can be predicted, and what there is to predict it from."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.datasets import categories
from leitlab.errors import FaultyFile
from leitlab.examples.knobs import folded
from leitlab.status import OnStatus
from leitlab.tables import (
    Cells,
    Table,
    check_units,
    has_codes,
    has_recurring_text,
    is_gap,
    read_numbers,
)
from leitlab.text import plural, shortened

Task = Literal["classes", "numbers"]

MOST_CLASSES = 30
MOST_CATEGORIES = 100
_MOST_SPELLINGS = 10 * MOST_CATEGORIES
_MOSTLY = 0.75  # text that differs in more of the rows than this names them, as tickets do
_MOST_NOTES = 2
_BLOCK = 100_000  # rows turned into Python's objects at a time
_FEW = 8  # so few different values are no sign of an ID, even if every row has its own
# The last two are what pandas and `parse_table` call an index without a heading.
_ID_HEADING = re.compile(r"(?i:(.*[ _.-])?id|index|row|#|unnamed: 0)|.*[a-z]I[dD]|column 1")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ t].*)?")
# Where the exact letters carry meaning: Co, mW, AaBb, AAA, x². Not in words, and No is one.
_SYMBOL = re.compile(r"(?!(?i:no)$)..?|(?i:(.)\1+)|.*(?:[a-z][A-Z]|[¹²³\u2070-\u209f]).*")


class Column(NamedTuple):
    values: Array  # floats or text, with NaN for gaps
    known: Array  # False at each gap
    notes: tuple[str, ...] = ()


def glimpse(table: Table, heading: str) -> str:
    """A column's first cells, to know it by."""
    return shortened(", ".join(islice(table.columns[heading], 6))) + ", ..."


def number_column(table: Table, heading: str) -> Column:
    return _numbers(np.array(read_numbers(table, heading, needed=True)))


def _numbers(values: Floats) -> Column:
    return Column(values, ~np.isnan(values))


def _labels(heading: str, cells: Cells, names: Mapping[str, str] | None = None) -> Column:
    """Spellings of a word that are `folded` alike are one label, spelt in the commonest way.

    `names` has what each cell stands for, where that is not the cell itself.
    """
    names = {cell: names[cell] if names else cell for cell, _ in Counter(cells).most_common()}
    spellings: dict[str, list[str]] = {}
    for name in dict.fromkeys(names.values()):
        if not is_gap(name):
            spellings.setdefault(folded(name), []).append(name)
    clashes = [alike for alike in spellings.values() if len(alike) > 1]
    notes = [f"In {heading}, '{other}' counts as '{usual}'." for usual, other, *_ in clashes[:1]]
    labels = {name: alike[0] for alike in spellings.values() for name in alike}
    for alike in clashes:
        bare = {name.removesuffix(".") for name in alike}
        if len(bare) > 1 and any(map(_SYMBOL.fullmatch, bare)):
            notes = [f"In {heading}, '{alike[0]}' and '{alike[1]}' are different labels."]
            labels = {name: name for name in labels}
            break
    shown = [shortened(labels.get(name, "")) for name in names.values()]
    places = {cell: place for place, cell in enumerate(names)}
    codes = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
    return Column(categories(shown)[codes], np.array(list(map(bool, shown)))[codes], tuple(notes))


@lru_cache(maxsize=4)
def target_column(table: Table, heading: str, task: Task) -> Column:
    if task == "numbers" and _is_text(table, heading):
        problem = f"This example predicts numbers, but '{heading}' holds text"
        raise table.fault(None, f"{problem}: {glimpse(table, heading)} Choose a column of numbers.")
    column = number_column(table, heading) if task == "numbers" else class_column(table, heading)
    rows, distinct = int(column.known.sum()), len(different(column))
    found = f"The target '{heading}' has {plural(distinct, 'different value')}"
    if distinct < 2:
        raise table.fault(None, f"{found}. Choose a column with two or more, or add rows.")
    is_varied = distinct > MOST_CLASSES or distinct > max(_FEW, rows // 2)
    if _is_id(heading, column.values) or (task == "classes" and is_varied):
        wanted = f"up to {MOST_CLASSES} classes" if task == "classes" else "measurements"
        raise table.fault(
            None,
            f"{found} in {rows:,} rows, like an ID"
            f"{' or a measurement' if task == 'classes' else ''}. Choose a column of {wanted}.",
        )
    return column


def _is_text(table: Table, heading: str) -> bool:
    return not all(map(is_gap, table.columns[heading])) and read_numbers(table, heading) is None


def different(column: Column) -> set[Any]:
    """Its values, once each."""
    found = set()
    for start in range(0, len(column.values), _BLOCK):
        rows = slice(start, start + _BLOCK)
        found.update(column.values[rows][column.known[rows]].tolist())
    return found


def class_column(table: Table, heading: str) -> Column:
    cells = table.columns[heading]
    try:
        numbers = read_numbers(table, heading)
    except FaultyFile:
        # Classes such as 1, 2 and 3+ are fine, but a stray word among 0s and 1s is a slip.
        if {cell for cell in cells if cell.isdecimal()} <= {"0", "1"}:
            raise
        numbers = None
    if not numbers:
        column = _labels(heading, cells)
        gaps = sorted(cell for cell in cells.distinct(_MOST_SPELLINGS) if cell and is_gap(cell))
        notes = (f"In {heading}, '{gap}' is read as a gap." for gap in gaps[:1])
        return column._replace(notes=(*column.notes, *notes))
    by_cell = dict(zip(cells, numbers, strict=True))
    return _labels(heading, cells, {cell: _class_name(cell, by_cell[cell]) for cell in by_cell})


def _class_name(cell: str, number: float) -> str:
    """1 and 1.0 are one class, but 1A keeps its letter, and 3.10 is another version than 3.1."""
    if cell[-1:].isalpha() and not math.isnan(number):
        return cell
    short, typed = f"{number + 0:.15g}", cell.replace(",", ".")
    return typed if number > 1 and "." in short and typed.rstrip("0") == short else short


@lru_cache(maxsize=2)
def target_options(table: Table, task: Task) -> list[str]:
    """The columns that can be the target, by their first rows: a quick look, for a control."""
    first, options = table.head(), []
    for heading in first.columns:
        try:
            target_column.__wrapped__(first, heading, task)
        except FaultyFile:
            continue
        options.append(heading)
    return options


def feature_columns(
    table: Table, target: str, ignored: tuple[str, ...], on_status: OnStatus
) -> tuple[dict[str, Array], list[str]]:
    """The columns to predict from, and notes on those changed or left out."""
    headings = [heading for heading in table.columns if heading not in (target, *ignored)]
    features, unused = {}, []
    notes: list[str] = []
    for done, heading in enumerate(headings):
        on_status(f"Reading the column {heading}", done, len(headings))
        if column := feature_column(table, heading):
            features[heading] = column.values
            notes += column.notes
        else:
            unused.append(heading)
    if not features:
        raise table.fault(
            None,
            f"There is nothing to predict '{target}' from. Add a column of numbers or categories; "
            "names and IDs do not count.",
        )
    dropped = [f"Not used (IDs, dates, free text or empty): {listed(unused)}."] if unused else []
    return features, [*notes[:_MOST_NOTES], *dropped]


def listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if names[3:] else "")


def feature_column(table: Table, heading: str) -> Column | None:
    """Numbers or categories; or None for IDs, dates, free text or nothing."""
    cells = table.columns[heading]
    distinct = cells.distinct(_MOST_SPELLINGS)
    notes: tuple[str, ...] = ()
    try:
        numbers = read_numbers(table, heading)
        # A few amounts that recur, such as 6 months and 1 year, are fair categories.
        if not numbers and len(distinct) > min(_FEW, len(cells) // 2):
            check_units(table, heading)
    except FaultyFile as error:
        is_graded = len(distinct) <= _FEW and has_recurring_text(cells)  # 0, 1, 2 and 3+
        if not (is_graded or has_codes(cells) or _ID_HEADING.fullmatch(heading)):
            (fault,) = error.faults
            fix = f"{fault.message} Or set ignore to this column."
            raise FaultyFile([fault._replace(message=fix)]) from None
        numbers, notes = None, (f"{heading} is read as text, as it is not all numbers.",)
    if numbers:
        column = _numbers(np.array(numbers))
        return None if _is_id(heading, column.values) else column
    texts = {cell.casefold() for cell in distinct if not is_gap(cell)}
    if not 0 < len(texts) <= MOST_CATEGORIES or len(distinct) > _MOST_SPELLINGS:
        return None
    column = _labels(heading, cells)
    is_unique = len(texts) > _MOSTLY * column.known.sum()
    if len(texts) > _FEW and (is_unique or all(map(_DATE.fullmatch, texts))):
        return None
    return column._replace(notes=notes + column.notes)


def _is_id(heading: str, values: Array) -> bool:
    """Whole numbers, a different one in each row, under a heading such as `id`."""
    if values.dtype.kind != "f" or not _ID_HEADING.fullmatch(heading):
        return False
    values = values[~np.isnan(values)]
    return bool((values == values.round()).all()) and len(np.unique(values)) == len(values)

"""What a key of `given` draws: one number, a list of numbers, or a row of paired values."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from leitlab.errors import LeitlabError
from leitlab.formulas.formula import NUMBER
from leitlab.formulas.variables import (
    MOST_VARIABLES,
    Value,
    Values,
    Variable,
    check_name,
    read_number,
    read_variable,
)
from leitlab.text import plural, shortened

LONGEST_LIST = 100
Cell = str | list[str]  # as typed


@dataclass(frozen=True)
class Sample:
    """A list whose items are each drawn from `item`."""

    item: Variable
    size: int

    @property
    def names(self) -> tuple[str, ...]:
        return self.item.names

    @property
    def count(self) -> int:
        return int(self.item.count**self.size)

    def values_at(self, index: int) -> Values:
        items = []
        for _ in range(self.size):
            index, place = divmod(index, self.item.count)
            items.append(self.item.at(place))
        return {self.item.name: tuple(items)}


@dataclass(frozen=True)
class Table:
    """Values that go together: a row is drawn whole."""

    names: tuple[str, ...]
    rows: tuple[tuple[Value, ...], ...]

    @property
    def count(self) -> int:
        return len(self.rows)

    def values_at(self, index: int) -> Values:
        return dict(zip(self.names, self.rows[index], strict=True))


Given = Variable | Sample | Table


def read_givens(given: Mapping[str, str]) -> tuple[Given, ...]:
    found = tuple(read_values(*pair) for pair in given.items())
    names = [name for each in found for name in each.names]
    if not 0 < len(names) <= MOST_VARIABLES:
        raise LeitlabError(f"'given' needs from 1 to {MOST_VARIABLES} variables.")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise LeitlabError(f"'{twice}' is given twice. Rename one.")
    return found


def names_of(key: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in key.split(","))


def read_values(key: str, text: str) -> Given:
    """`text` is as `read_variable` takes it, or `5 of 1..20`, or a JSON list of words or rows."""
    names = names_of(key)
    if len(names) > 1 or text.lstrip().startswith("["):
        return _read_table(names, text)
    if not (found := re.fullmatch(r"(\S+) of (.+)", text.strip())):
        return read_variable(key, text)
    size = read_number(found[1])
    if size.denominator != 1 or not 1 <= size <= LONGEST_LIST:
        raise LeitlabError(f"The count of {key} must be a whole number from 1 to {LONGEST_LIST}.")
    return Sample(read_variable(key, found[2]), int(size))


def is_number(text: str) -> bool:
    return bool(re.fullmatch(f"[-+−]?{NUMBER}", text))


def _read_table(names: tuple[str, ...], text: str) -> Table:
    for name in names:
        check_name(name)
    try:
        rows = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        rows = None
    if not (rows and isinstance(rows, list)):
        raise LeitlabError(
            f"'{shortened(', '.join(names))}' needs a list of rows, as in "
            "level, z: [[90, 1.645], [95, 1.96]]"
        )
    rows = [read_row(names, row) for row in rows]
    columns = map(_column, names, zip(*rows, strict=True))
    return Table(names, tuple(zip(*columns, strict=True)))


def read_row(names: tuple[str, ...], row: object) -> list[Cell]:
    cells: list[Any] = row if len(names) > 1 and isinstance(row, list) else [row]
    if len(cells) != len(names):
        fix = " Put a text that holds a comma in quotes." if len(cells) > len(names) else ""
        raise LeitlabError(
            f"This row has {plural(len(cells), 'value')}, and '{shortened(', '.join(names))}' "
            f"needs {len(names)} in each.{fix}"
        )
    for cell in cells:
        items = cell if isinstance(cell, list) else [cell]
        if not (0 < len(items) <= LONGEST_LIST and all(isinstance(i, str) for i in items)):
            raise LeitlabError(
                f"A value must be a number, words, or a list of 1 to {LONGEST_LIST} numbers."
            )
    return cells


def _column(name: str, cells: tuple[Cell, ...]) -> list[Value]:
    """All numbers, all lists or all words, so that a slip in a number is not taken for a word."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    if not texts:
        return [tuple(map(read_number, cell)) for cell in cells]
    if len(texts) < len(cells):
        raise LeitlabError(f"Some values of {name} are lists and some are not. Make them alike.")
    return list(map(read_number, texts)) if any(map(is_number, texts)) else list(texts)

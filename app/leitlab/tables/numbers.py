"""From a column's text to numbers, as people and spreadsheets write them.

A column is worked on as one string, since a pattern tried on each cell takes several times as long.
"""

import math
import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from operator import countOf

from leitlab.tables.table import EDGE, Cells, Table
from leitlab.text import shortened

LARGEST = 1e100  # sums of squares stay finite
_GAPS = frozenset({"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?"})
# Among text, the further ones may well be categories.
_ALL_GAPS = _GAPS | {"none", "missing", "-", "--", "–", "—", "."}
_SPACES = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
_OTHER = {".": ",", ",": "."}
_LEAD = r"[1-9]\d{0,2}"
_AMBIGUOUS = re.compile(rf"\0[-+]?{_LEAD}[.,]\d{{3}}%?\0")
_UNIT = re.compile(r"\0[-+]?[\d.,]*+(?<=\d)(\s?(?:[^\W\d_]|°)[^\d\0]*+)(?=\0)")
_SAMPLE_CHARACTERS = 2_000
# An amount and its unit or currency. Not 1st or 12B, which are names.
_AMOUNT = re.compile(
    r"[-+]?([$€£¥₹]?)\s?[-+]?[.,]?\d[\d.,]*+(?!(?:st|nd|rd|th|[A-Z])\b)\s?((?![-_#])[^\d\s]*)"
)
# A letter and a digit, as in PC 17599 or 12B. Not "about 40", which is a slip among numbers.
_CODE = re.compile(r"(?![^\W\d_][a-z]+\.? )(?=.*\d).*[^\W\d_].*")
_MOST_UNITS = 5  # more different endings are parts of codes
_MOST_LOOKED_AT = 10_000  # different cells, to tell what kind a column is
# A number that makes sense only if this is the decimal mark.
_PROOF = {
    mark: re.compile(
        rf"(?!{_AMBIGUOUS.pattern})\0[-+]?(?:[\d{other}{_SPACES}]*+[{mark}]\d++(?:[eE][-+]?\d+)?"
        rf"|{_LEAD}(?:[{other}]\d{{3}}){{2,}})%?\0"
    )
    for mark, other in _OTHER.items()
}
_GROUPED = {
    mark: re.compile(rf"(?<=[\0+-]){_LEAD}(?:[{other}{_SPACES}]\d{{3}})+(?=[\0%{mark}])")
    for mark, other in _OTHER.items()
}


def is_gap(cell: str) -> bool:
    return cell.casefold() in _GAPS


def read_numbers(table: Table, heading: str, needed: bool = False) -> Sequence[float] | None:
    """A column's numbers, with NaN for gaps; or None if it is mostly text, unless it is `needed`.

    Raises at text among numbers, and at a number that can be read in two ways.
    """
    cells = table.columns[heading]
    text = _bare(cells)
    mark = _decimal_mark(text) or (_table_mark(table) if _is_in_doubt(text, table) else ".")
    numbers = array("d")
    for plain in Cells(_plain(text, mark or ".")).blocks():
        try:
            numbers.fromlist(list(map(float, plain)))
        except ValueError:
            by_text = {cell: _number(cell) for cell in set(plain)}
            numbers.fromlist(list(map(by_text.__getitem__, plain)))
    if not sum(map(abs, numbers)) <= LARGEST:  # which a single NaN is enough for
        read, odd, first = 0, 0, ""
        for cell, number in zip(cells, numbers, strict=True):
            if abs(number) <= LARGEST:
                read += 1
            elif cell.casefold() not in _ALL_GAPS:
                odd, first = odd + 1, first or cell
        if not needed and read <= odd:
            return None
        if odd:
            row = cells.index(first)
            raise table.fault(row, _not_a_number(heading, first, numbers[row]))
    if not mark and (found := _AMBIGUOUS.search(text)):
        row = text.count(EDGE, 0, found.start())
        raise table.fault(row, _two_readings(heading, found[0].strip(EDGE + "%")))
    return numbers


def has_codes(cells: Cells) -> bool:
    """Whether its digits are parts of names, as in tickets and postcodes. One alone is a slip."""
    codes, units = 0, set()
    for cell in cells.distinct(_MOST_LOOKED_AT):
        if amount := _AMOUNT.fullmatch(cell):
            units.add(amount[2])
        elif _CODE.match(cell) and math.isnan(_number(cell.replace(",", "."))):
            codes += 1
    return codes > 1 or len(units) > _MOST_UNITS


def has_recurring_text(cells: Cells) -> bool:
    """Whether a cell such as 3+ or `more` is there twice, and so is meant."""
    texts = (cell for cell in cells.distinct(_MOST_LOOKED_AT) if cell.casefold() not in _ALL_GAPS)
    odd = (cell for cell in texts if re.search(r"[^\W\d_]|[<>≤≥]|\d[-+]", cell))
    return any(countOf(cells, cell) > 1 for cell in odd)


def check_units(table: Table, heading: str) -> None:
    """Raises if the column holds nothing but amounts, in more than one unit."""
    cells, by_unit = table.columns[heading], dict[str, str]()
    for cell in cells:
        if amount := _AMOUNT.fullmatch(cell):
            by_unit.setdefault(amount[1] + amount[2], cell)
        elif cell.casefold() not in _ALL_GAPS:
            return
    if len(by_unit) > 1:
        first, other, *_ = by_unit.values()
        raise table.fault(
            cells.index(other),
            f"The column '{heading}' mixes units, as in '{shortened(first)}' and "
            f"'{shortened(other)}'. Write them all in one unit.",
        )


def _bare(cells: Cells) -> str:
    """With plain minus signs, and without the column's currency or unit."""
    text = cells.text.replace("\N{MINUS SIGN}", "-")
    signs = [sign for sign in "$€£¥₹" if sign in text]
    if len(signs) == 1:  # amounts in different currencies cannot be compared
        text = re.sub(rf"(?<=[\0+-])[{signs[0]}]\s?|\s?[{signs[0]}](?=\0)", "", text)
    units = set(_UNIT.findall(text, 0, _SAMPLE_CHARACTERS))
    if len(units) == 1 and not re.search(r"\d\0", text):  # every number has it
        text = re.sub(rf"(?<=\d){re.escape(units.pop())}(?=\0)", "", text)
    return re.sub(r"\s%", "%", text) if "%" in text else text


def _decimal_mark(text: str) -> str:
    """The mark that the numbers in `text` prove, if any."""
    proven = (mark for mark, proof in _PROOF.items() if proof.search(text))
    return next(proven, "") if "." in text or "," in text else ""


def _is_in_doubt(text: str, table: Table) -> bool:
    """Whoever separates cells with commas writes decimals with points."""
    return "," in text or ("." in text and table.separator != ",")


@lru_cache(maxsize=1)
def _table_mark(table: Table) -> str:
    """The decimal mark of the other columns, if they agree on one."""
    marks = {_decimal_mark(_bare(cells)) for cells in table.columns.values()} - {""}
    return marks.pop() if len(marks) == 1 else ""


def _plain(text: str, mark: str) -> str:
    """As `float` reads numbers."""
    if any(grouper in text for grouper in _OTHER[mark] + _SPACES):
        text = _GROUPED[mark].sub(lambda whole: re.sub(r"\D", "", whole[0]), text)
    if mark == ",":
        text = text.replace(".", "!").replace(",", ".")
    return text.replace("%", "e-2").replace("_", "!")  # to `float`, 1_2 is twelve


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan


def _not_a_number(heading: str, cell: str, number: float) -> str:
    cause = "not a number like the others" if math.isnan(number) else f"beyond ±{LARGEST:g}"
    return (
        f"'{shortened(cell)}' in the column '{heading}' is {cause}. "
        "Write a number there, or leave the cell empty."
    )


def _two_readings(heading: str, cell: str) -> str:
    whole = re.sub("[.,]", "", cell)
    return (
        f"'{cell}' in the column '{heading}' may be {whole} or a number with decimals. Write the "
        f"column without thousands separators, or write {cell}0 here if these are decimals."
    )

"""The one CSV reader, in layers: text, rows with their lines, a table under headings, numbers."""

from leitlab.tables.numbers import check_units, has_codes, has_recurring_text, is_gap, read_numbers
from leitlab.tables.rows import Rows, read_text, split_rows
from leitlab.tables.table import Cells, Table, parse_table

__all__ = [
    "Cells",
    "Rows",
    "Table",
    "check_units",
    "has_codes",
    "has_recurring_text",
    "is_gap",
    "parse_table",
    "read_numbers",
    "read_text",
    "split_rows",
]

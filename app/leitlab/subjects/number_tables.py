"""The table and the columns of numbers that the examples `histogram` and `scatter` draw."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.examples.samples import Floats
from leitlab.examples.sources import (
    bundled_source,
    choose_source,
    column_of,
    complete_rows,
    find_column,
    read_table,
    user_source,
)
from leitlab.tables import Table, read_numbers

# Each with the columns to start on.
_BUNDLED = {
    "penguins": ("flipper_length_mm", "body_mass_g"),
    "iris": ("petal_length", "petal_width"),
    "abalone": ("length", "rings"),
}


def chosen_columns(
    knobs: Knobs, keys: Sequence[str], resets: tuple[str, ...]
) -> list[tuple[str, Floats]]:
    """Adds the control `data`, and one for each key. Returns each column's heading and numbers."""
    source = choose_source(knobs, _BUNDLED, (*keys, *resets))
    first: Sequence[str] = ()
    if isinstance(source, str):
        first, source = (
            _BUNDLED[source],
            bundled_source(knobs, source) or user_source(knobs, source),
        )
    table = read_table(source)
    named = {key: find_column(table, key, knobs.values[key]) for key in keys if key in knobs.values}
    numeric = _numeric(table)
    spare = [it for it in dict.fromkeys([*first, *numeric]) if it not in named.values()]
    headings = []
    for key in keys:
        if not (heading := named.get(key) or next(iter(spare or numeric), "")):
            raise table.fault(None, "This table has no column of numbers.")
        spare = [other for other in spare if other != heading]
        options = dict.fromkeys([*numeric, heading])
        headings.append(knobs.choice(key, options, heading, resets, of_data=True))
    notes = [] if first else knobs.notes  # a bundled table's gaps are no slip to put right
    columns = complete_rows([column_of(table, heading) for heading in headings], notes)
    return list(zip(headings, columns, strict=True))


@lru_cache(maxsize=1)
def _numeric(table: Table) -> list[str]:
    """Judged by the first rows. One with a slip in it is offered, and says so when it is chosen."""
    head, found = table.head(), dict.fromkeys(table.columns, True)
    for heading in found:
        with suppress(LeitlabError):
            found[heading] = read_numbers(head, heading) is not None
    return [heading for heading, is_numeric in found.items() if is_numeric]

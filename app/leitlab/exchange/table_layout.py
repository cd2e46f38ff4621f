"""What each column of a table of cards holds: by `--columns`, by its header, or by its place."""

from collections import Counter
from typing import NamedTuple

from leitlab.errors import Fault, FaultyFile, LeitlabError
from leitlab.exchange.columns import COLUMNS
from leitlab.exchange.model import Overrides
from leitlab.exchange.table_header import header_end, meant
from leitlab.exchange.table_options import Options
from leitlab.tables import Rows, split_rows
from leitlab.tables.rows import fault
from leitlab.tables.table import MOST_COLUMNS
from leitlab.text import printable

DROPPED = "-"  # in `--columns`

_SAMPLE_ROWS = 200
_MOST_FAULTS = 10


class Layout(NamedTuple):
    keys: list[str]  # for each column, a card's key, a role or DROPPED; empty for an extra column
    headings: list[str]  # empty where there is none
    start: int  # the first row under the header
    is_ours: bool  # whether the header is one that an export writes


def find_layout(rows: Rows, text: str, options: Options, overrides: Overrides, name: str) -> Layout:
    has_header = overrides.header
    if has_header is None and (options.columns or options.is_export):
        has_header = False
    start = header_end(rows, text, name, has_header)
    header = rows.cells[start - 1] if start else []
    headings = header
    if overrides.columns:
        headings = _given_headings(overrides.columns)
    elif options.columns:
        headings = next(iter(split_rows(options.columns, name, rows.separator).cells), [])
    body = rows.cells[start:]
    width = max(len(header), len(headings), max(map(len, body), default=0))
    if width > MOST_COLUMNS:
        raise fault(name, 1, f"There are over {MOST_COLUMNS:,} columns. Give fewer.")
    if start or not options.is_ankis:  # Anki's note types differ in their number of fields
        _check_widths(rows, start, max(len(headings), len(header) or _usual_width(body)), name)
    is_ours = bool(start) and header == [key for key in (*COLUMNS, "deck") if key in header]
    headings = headings + [""] * (width - len(headings))
    keys = _keys(headings, options, bool(overrides.columns))
    if keys[:1] == ["question"] and not meant(headings[0]) and not options.is_export:
        _check_unnumbered(rows, start, name)
    headings = [*("" if meant(h) == "details" and not is_ours else h for h in headings)]
    return Layout(keys, headings, start, is_ours)


def _given_headings(columns: str) -> list[str]:
    headings = [heading.strip() for heading in printable(columns).split(",")]
    keys = Counter(map(meant, headings))
    for key, count in keys.items():
        if count > 1 and key not in ("", "details"):
            raise LeitlabError(f"--columns names the {key} twice. Call one of them 'details'.")
    # Names that a header may have, such as `meaning`, would look as if they picked its columns.
    spelt = set(map(str.lower, headings))
    has_question = not spelt.isdisjoint(("question", "front"))
    if "cloze" not in keys and not (has_question and keys.keys() & {"answer", "problem"}):
        raise LeitlabError(
            "--columns must name a question and an answer, or a cloze. Say what each column "
            f"holds, from the left, as in --columns question,{DROPPED},answer,tags."
        )
    return headings


def _keys(headings: list[str], options: Options, are_given: bool) -> list[str]:
    roles = {place: role for role, place in options.places.items()}
    keys: list[str] = []
    for place, heading in enumerate(headings):
        key = meant(heading)
        key = "" if key in keys or key in options.places else key
        keys.append(DROPPED if are_given and heading == DROPPED else roles.get(place) or key)
    if "cloze" in keys and "answer" in keys and "question" not in keys:
        keys[keys.index("cloze")] = "question"  # as in `Text,Translation`. Gaps still make a cloze
    if "cloze" not in keys:
        for side in ("question", "answer"):
            if side not in keys and "" in keys and not (side == "answer" and "problem" in keys):
                keys[keys.index("")] = side
    return keys


def _usual_width(body: list[list[str]]) -> int:
    """That of the first row, unless most rows are narrower. Titles and lone clozes do not count."""
    widths = [len(cells) for cells in body[:_SAMPLE_ROWS] if len(cells) > 1]
    return min(widths[0], Counter(widths).most_common(1)[0][0]) if widths else 2


def _check_widths(rows: Rows, start: int, width: int, name: str) -> None:
    mark = "tab" if rows.separator == "\t" else f"'{rows.separator}'"
    faults = [
        Fault(
            name,
            line,
            f"This row has {len(cells)} cells, but the table has {width} columns. Put a cell that "
            f"holds a {mark} in double quotes, name every column with --columns, or give another "
            "--separator.",
        )
        for cells, line in zip(rows.cells[start:], rows.lines[start:], strict=True)
        if len(cells) > width and any(cells[width:])
    ]
    if faults:
        raise FaultyFile(faults[:_MOST_FAULTS])


def _check_unnumbered(rows: Rows, start: int, name: str) -> None:
    top = rows.cells[start : start + _SAMPLE_ROWS]
    firsts = [cells[0].rstrip(".") if any(cells[2:]) else "" for cells in top]
    if len(top) > 2 and any(firsts == [str(n + base) for n in range(len(top))] for base in (0, 1)):
        raise fault(
            name,
            rows.lines[start],
            "The first column may number the rows, or hold the questions. Say which, with "
            f"--columns={DROPPED},question,answer or --columns=question,answer.",
        )

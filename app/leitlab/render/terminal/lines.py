"""Lines of styled text, measured in terminal cells."""

from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style

from leitlab.text import printable

Line = list[Segment]


@lru_cache(maxsize=1024)
def clean(text: str) -> str:
    """Anyone's text as one safe line."""
    return printable(text).expandtabs(4).replace("\n", " ")


def text_width(text: str) -> int:
    return cell_len(clean(text))


def line_width(line: Line) -> int:
    return sum(cell_len(segment.text) for segment in line)


def gap(width: int) -> Segment:
    return Segment(" " * width)


def padded(line: Line, width: int) -> Line:
    return [*line, gap(width - line_width(line))]


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """`text` made safe and broken at spaces, or within a word that is wider than a line."""
    rest, width = clean(text).rstrip(), max(width, 2)
    lines = []
    while cell_len(rest) > width:
        # No line holds this many characters, and chopping all the rest would be quadratic.
        head = chop_cells(rest[: width * 16], width)[0] or rest[0]
        space = rest.rfind(" ", 0, len(head) + 1)
        if space > 0 and rest[:space].strip():
            head = rest[:space]
        lines.append(head.rstrip())
        rest = rest[len(head) :].lstrip(" ")
    return (*lines, rest) if rest else tuple(lines)


def shortened(text: str, width: int) -> str:
    """`text` on one line, with … in the place of any words that do not fit."""
    if text_width(text) <= width:
        return clean(text)
    return "".join(wrap(text, width - 1)[:1]) + "…"


def paragraph(text: str, width: int, style: Style | None = None) -> list[Line]:
    return [[Segment(line, style)] for line in wrap(text, width)]


def hanging(lead: Segment, text: str, width: int, style: Style | None = None) -> list[Line]:
    """A paragraph that starts with `lead` and stays clear of it."""
    indent = lead.cell_length
    lines = paragraph(text, width - indent, style)
    return [[gap(indent) if row else lead, *line] for row, line in enumerate(lines)]


def legend(entries: Iterable[tuple[Segment, str]], width: int) -> list[Line]:
    """Each sample with its label, as many to a line as fit."""
    lines: list[Line] = []
    for sample, label in entries:
        entry = hanging(Segment(f"{sample.text} ", sample.style), label, width) or [[sample]]
        if lines and len(entry) == 1 and line_width(lines[-1] + entry[0]) + 2 <= width:
            lines[-1] += [gap(2), *entry[0]]
        else:
            lines += entry
    return lines


def beside(blocks: Iterable[tuple[list[Line], int]], between: int = 0) -> list[Line]:
    """Blocks of lines, each with its width, side by side and level at the top."""
    columns = list(blocks)
    lines: list[Line] = [[] for _ in range(max(len(block) for block, _ in columns))]
    for index, (block, width) in enumerate(columns):
        room = width + (between if index < len(columns) - 1 else 0)
        for row, line in enumerate(lines):
            line += padded(block[row] if row < len(block) else [], room)
    return lines

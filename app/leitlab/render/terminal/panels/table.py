"""A table: ruled into boxes where there is height to spare, and as a list where it is narrow."""

import math
from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment

from leitlab.render.terminal.lines import Line, gap, paragraph, text_width, wrap
from leitlab.render.terminal.palette import NONE, SHADE_BLOCKS, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.scene import Cell, Table

_LEAST_COLUMN = 4
_PADDING = 2
_WIDEST_EVEN = 18


def across(table: Table) -> Need:
    """At its least, the table wraps its headings and nothing else."""
    rows = table.grid()
    tight = [
        max([*map(text_width, head.text.split()), *(text_width(cell.text) for cell in body), 1])
        for head, *body in zip(*rows, strict=True)
    ]
    natural = _natural(rows)
    even = natural[:1] + [max(natural[1:], default=0) + _PADDING] * len(natural[1:])
    return Need(_total(tight), _total(even))


def down(table: Table, width: int) -> Need:
    height = len(draw(table, width, 0, NONE).lines)
    return Need(height, height + len(table.rows) + 1)


def draw(table: Table, width: int, height: int, palette: Palette) -> Drawing:
    rows = table.grid()
    widths = _fitted(rows, width)
    if not widths:
        return Drawing(_as_list(rows, width, palette))
    head, *body = rows
    tall = sum(max(len(wrap(c.text, w)) or 1 for c, w in zip(r, widths, strict=True)) for r in rows)
    boxed = height > tall + len(body) and len(widths) > 1 and bool(body)
    lines = _row(head, widths, " ", palette)
    for number, row in enumerate(body):
        if boxed:
            lines.append(_rule(widths, "├┼┤" if number else "┌┬┐", palette))
        lines += _row(row, widths, "│" if boxed else " ", palette)
    return Drawing([*lines, _rule(widths, "└┴┘", palette)] if boxed else lines)


def _natural(rows: Sequence[Sequence[Cell]]) -> list[int]:
    return [max(text_width(cell.text) for cell in column) for column in zip(*rows, strict=True)]


def _total(widths: Sequence[int]) -> int:
    return sum(widths) + 3 * len(widths)


def _fitted(rows: Sequence[Sequence[Cell]], width: int) -> list[int]:
    """The width of each column's text, or nothing if the columns cannot fit."""
    widths = _natural(rows)
    if count := len(widths[1:]):
        # Even columns, where they fit, also stay put when a number gains a digit.
        even = (width - _total(widths[:1])) // count - 3
        if even >= max(widths[1:]):
            return widths[:1] + [min(even, max(*widths[1:], _WIDEST_EVEN))] * count
    words = [
        max((text_width(word) for cell in column for word in cell.text.split()), default=0)
        for column in zip(*rows, strict=True)
    ]
    body = _natural(rows[1:]) or words
    # Wrap the headings first, then the body at its spaces, and break words last.
    for floors in (list(map(max, words, body)), words, [_LEAST_COLUMN] * len(widths)):
        while _total(widths) > width:
            loose = [
                column for column, floor in enumerate(floors) if widths[column] > max(floor, 2)
            ]
            if not loose:
                break
            widths[max(loose, key=widths.__getitem__)] -= 1
    return widths if _total(widths) <= width else []


def _row(cells: Sequence[Cell], widths: Sequence[int], border: str, palette: Palette) -> list[Line]:
    texts = [wrap(cell.text, width) for cell, width in zip(cells, widths, strict=True)]
    lines: list[Line] = [[] for _ in range(max(1, *map(len, texts)))]
    for column, (cell, text, width) in enumerate(zip(cells, texts, widths, strict=True)):
        for row, line in enumerate(lines):
            words = text[row] if row < len(text) else ""
            spare = width - cell_len(words)
            before = spare // 2 if column else 0
            line.append(_cell(cell, " " * before + words + " " * (spare - before), palette))
            line.append(Segment(border, palette.style("muted")))
    return lines


def _cell(cell: Cell, text: str, palette: Palette) -> Segment:
    if cell.lit:
        return Segment(f" {text} " if palette.paper else f"[{text}]", palette.lit(cell.tone))
    if cell.heat is None or not cell.heat > 0:
        return Segment(f" {text} ", palette.style(cell.tone))
    heat = min(cell.heat, 1)
    if tint := palette.tint(cell.tone, 0.1 + heat * 0.45):
        return Segment(f" {text} ", tint)
    shade, words = SHADE_BLOCKS[math.ceil(heat * len(SHADE_BLOCKS)) - 1], text.strip()
    before = len(text) - len(text.lstrip()) if words else 0
    after = len(text) - len(words) - before
    return Segment(
        (shade * before or shade).ljust(before + 1)
        + words
        + (shade * after or shade).rjust(after + 1)
    )


def _rule(widths: Sequence[int], joints: str, palette: Palette) -> Line:
    left, middle, right = tuple(joints)
    rule = left + middle.join("─" * (width + 2) for width in widths[1:]) + right
    return [gap(widths[0] + 2), Segment(rule, palette.style("muted"))]


def _as_list(rows: Sequence[Sequence[Cell]], width: int, palette: Palette) -> list[Line]:
    lines: list[Line] = []
    for row in filter(None, rows[1:]):
        lines += paragraph(row[0].text, width, palette.style(bold=True))
        for head, cell in zip(rows[0][1:], row[1:], strict=True):
            texts = wrap(f"{head.text}: {cell.text}", width - 2)
            lines += [[_cell(cell, text, palette)] for text in texts]
    return lines

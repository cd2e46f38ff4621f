"""A table with light rules, or a heat map where its cells have heat."""

from itertools import groupby

from leitlab.render.figure.sheet import Box, Need, Sheet, share_out
from leitlab.render.figure.style import ACCENT, FAINT, RULE, Pen, look, tint
from leitlab.scene import Cell, Table

_PAD, _WIDEST_TEXT, _MOST_LINES = 7, 260, 6


def _rows(table: Table) -> list[list[Cell]]:
    rows = table.grid()
    return rows if any(table.columns) else rows[1:]


def _pen(cell: Cell) -> Pen:
    if cell.heat is None:
        return Pen(bold=cell.lit, colour=look(cell.tone).ink)
    return Pen(bold=cell.lit, colour="white" if cell.heat > 0.75 else "black")


def _columns(table: Table) -> list[Need]:
    """At its least, a column wraps its heading and any long text, but no word."""
    needs = []
    for head, *body in zip(*table.grid(), strict=True):
        words = [_pen(cell).width(word) for cell in (head, *body) for word in cell.text.split()]
        whole = max((_pen(cell).width(cell.text) for cell in body), default=0)
        least = min(max([min(whole, 130), *words]), 160)
        wanted = min(max(whole, _pen(head).width(head.text)), _WIDEST_TEXT)
        needs.append(Need(least + 2 * _PAD, max(least, wanted) + 2 * _PAD))
    return needs


def need(table: Table) -> Need:
    columns = _columns(table)
    return Need(sum(c.least for c in columns), sum(c.wanted + 14 for c in columns))


def _widths(table: Table, width: float) -> list[float]:
    columns = _columns(table)
    widths = share_out(columns, width)
    if others := len(widths[1:]):
        even = min((width - widths[0]) / others, max(widths[1:]) + 60)
        if even >= max(widths[1:]):
            return widths[:1] + [even] * others
    return widths


def draw(sheet: Sheet, table: Table, box: Box) -> float:
    widths = _widths(table, box.width)
    across = [box.left, box.left + sum(widths)]
    top = box.top
    for number, row in enumerate(_rows(table)):
        cells = zip(row, widths, strict=True)
        texts = (_pen(c).height(c.text, width - 2 * _PAD, _MOST_LINES) for c, width in cells)
        height = max([12, *texts]) + (14 if any(c.heat is not None for c in row) else 8)
        boxes = [Box(box.left + sum(widths[:at]), top, w, height) for at, w in enumerate(widths)]
        _draw_row(sheet, list(zip(row, boxes, strict=True)))
        top += height
        rule = FAINT if number == 0 and any(table.columns) else RULE
        sheet.line(across, [top, top], color=rule, linewidth=0.7)
    return top - box.top


def _draw_row(sheet: Sheet, row: list[tuple[Cell, Box]]) -> None:
    for column, (cell, box) in enumerate(row):
        if cell.heat is not None:
            strength = 0.03 + 0.97 * max(0.0, min(cell.heat, 1.0))
            sheet.patch(box, facecolor=tint(look("good").ink, strength), edgecolor="white")
        words = box.inset(_PAD, _PAD)
        sheet.write(cell.text, words, _pen(cell), "center" if column else "left", _MOST_LINES)
    # Lit neighbours of one tone share a ring.
    for (lit, tone), run in groupby(row, key=lambda placed: (placed[0].lit, placed[0].tone)):
        if lit:
            boxes = [box for _, box in run]
            left, top, _, height = boxes[0]
            ring = Box(left + 1.5, top + 2, boxes[-1].right - left - 3, height - 4)
            colour = ACCENT if tone == "plain" else look(tone).colour
            sheet.patch(ring, 3, facecolor=(colour, 0.1), edgecolor=colour, linewidth=1.2, zorder=3)

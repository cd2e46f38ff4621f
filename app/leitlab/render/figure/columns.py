"""Upright bars, each with its count on top and its label underneath."""

from leitlab.render.figure.axes import LABEL, TICK
from leitlab.render.figure.sheet import Box, Need, Sheet, filled
from leitlab.render.figure.style import FAINT
from leitlab.scene import Columns

_TALLEST = 110


def need(panel: Columns) -> Need:
    texts = (text for column in panel.columns for text in (column.label, f"{column.count:,}"))
    least = (max(map(LABEL.width, texts), default=0) + 5) * len(panel.columns)
    return Need(least, least * 1.3)


def draw(sheet: Sheet, panel: Columns, box: Box) -> float:
    each = box.width / max(len(panel.columns), 1)
    floor = box.top + LABEL.leading + _TALLEST
    for number, column in enumerate(panel.columns):
        height = column.count / panel.full * _TALLEST
        bar = Box(box.left + number * each, floor - height, each, height)
        if height:
            sheet.patch(bar.inset(each * 0.12, each * 0.12), **filled(column.tone))
        over = Box(bar.left, bar.top - LABEL.leading - 1, each)
        sheet.write(f"{column.count:,}", over, LABEL if height else TICK, "center")
        sheet.write(column.label, Box(bar.left, floor + 3, each), TICK, "center", 1)
    sheet.line([box.left, box.right], [floor, floor], color=FAINT, linewidth=0.7)
    return floor + 3 + TICK.leading - box.top

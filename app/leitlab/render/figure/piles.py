"""Named things in boxes."""

from leitlab.render.figure.sheet import Box, Entry, Need, Sheet, draw_legend, marked
from leitlab.render.figure.style import ACCENT, RULE, Pen
from leitlab.scene import Pile, Piles

_GAP, _PAD = 10, 8


def need(piles: Piles) -> Need:
    most = max(map(len, piles.rows), default=1)
    return Need(110 * most, 260 * most)


def draw(sheet: Sheet, piles: Piles, box: Box) -> float:
    top = box.top
    for row in filter(None, piles.rows):
        width = (box.width + _GAP) / len(row) - _GAP
        boxes = [Box(box.left + at * (width + _GAP), top, width) for at in range(len(row))]
        height = max(_draw_inside(sheet, *placed) for placed in zip(row, boxes, strict=True))
        for pile, frame in zip(row, boxes, strict=True):
            edge = {"edgecolor": ACCENT if pile.lit else RULE, "linewidth": 1 + pile.lit}
            sheet.patch(frame._replace(height=height), 4, facecolor="none", **edge)
        top += height + _GAP
    return max(top - _GAP - box.top, 0)


def _draw_inside(sheet: Sheet, pile: Pile, box: Box) -> float:
    inside = box.inset(_PAD, _PAD).below(_PAD)
    label = sheet.write(pile.label, inside, Pen(bold=True)) + 3
    things = [Entry(thing.text, marked(thing.tone)) for thing in pile.things]
    return label + draw_legend(sheet, things, inside.below(label)) + 2 * _PAD

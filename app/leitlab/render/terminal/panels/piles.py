"""Named things in boxes. A lit box has a heavy border."""

from rich.segment import Segment

from leitlab.render.terminal.lines import (
    Line,
    beside,
    legend,
    line_width,
    padded,
    paragraph,
    text_width,
)
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.terminal.panels import WIDE, Drawing, Need
from leitlab.scene import Pile, Piles

_LEAST_BOX, _WANTED_BOX = 18, 44


def across(piles: Piles) -> Need:
    most = max(map(len, piles.rows), default=1)
    return Need(min(most, 2) * (_LEAST_BOX + 1), most * _WANTED_BOX)


def down(piles: Piles, width: int) -> Need:
    least, wanted = (len(_lines(piles, width, airy, NONE)) for airy in (False, width >= WIDE))
    return Need(least, wanted)


def draw(piles: Piles, width: int, height: int, palette: Palette) -> Drawing:
    lines = _lines(piles, width, width >= WIDE, palette)
    return Drawing(lines if len(lines) <= height else _lines(piles, width, False, palette))


def _lines(piles: Piles, width: int, airy: bool, palette: Palette) -> list[Line]:
    fit = max((width + 1) // (_LEAST_BOX + 1), 1)
    lines: list[Line] = []
    for row in (whole[at : at + fit] for whole in piles.rows for at in range(0, len(whole), fit)):
        each = (width + 1) // len(row) - 1
        insides = [_inside(pile, each - 3, palette) for pile in row]
        if airy:
            insides = [[[], *(it for line in inside for it in (line, []))] for inside in insides]
        tall = max(1, *map(len, insides))
        boxes = [
            (_boxed(pile, inside + [[]] * (tall - len(inside)), each, palette), each)
            for pile, inside in zip(row, insides, strict=True)
        ]
        lines += beside(boxes, 1)
    return lines


def _fits_border(pile: Pile, room: int) -> bool:
    return text_width(pile.label) < room


def _inside(pile: Pile, room: int, palette: Palette) -> list[Line]:
    label = (
        [] if _fits_border(pile, room) else paragraph(pile.label, room, palette.style(bold=True))
    )
    marks = ((Segment(glyph(it.tone), palette.style(it.tone)), it.text) for it in pile.things)
    return label + legend(marks, room)


def _boxed(pile: Pile, inside: list[Line], width: int, palette: Palette) -> list[Line]:
    pen = palette.style("accent" if pile.lit else "muted")
    rule, side, corners = ("━", "┃", "┏┓┗┛") if pile.lit else ("─", "│", "╭╮╰╯")
    top = [Segment(corners[0], pen)]
    if pile.label and _fits_border(pile, width - 3):
        bold = palette.style("accent" if pile.lit else "plain", bold=True)
        top += [Segment(" "), *paragraph(pile.label, width, bold)[0], Segment(" ")]
    top.append(Segment(rule * (width - line_width(top) - 1) + corners[1], pen))
    return [
        top,
        *([Segment(f"{side} ", pen), *padded(it, width - 3), Segment(side, pen)] for it in inside),
        [Segment(corners[2] + rule * (width - 2) + corners[3], pen)],
    ]

"""Horizontal stacked bars, each with its label before it and its note after."""

from leitlab.render.figure.sheet import Box, Entry, Need, Sheet, draw_legend, filled
from leitlab.render.figure.style import ACCENT, FAINT, INK, Pen, tint
from leitlab.render.panel_content import bar_legend
from leitlab.scene import Bar, Bars

_THICK, _PAD, _LEAST_BAR = 13, 6, 100


def _pen(bar: Bar) -> Pen:
    return Pen(bold=bar.lit, colour=ACCENT if bar.lit else INK)


def _text_widths(bars: Bars) -> tuple[float, float]:
    labels = max((_pen(bar).width(bar.label) for bar in bars.bars), default=0)
    notes = max((_pen(bar).width(bar.note) for bar in bars.bars), default=0)
    return min(labels, 200), min(notes, 220)


def need(bars: Bars) -> Need:
    words = sum(_text_widths(bars)) + 4 * _PAD
    return Need(words + _LEAST_BAR, words + 240)


def draw(sheet: Sheet, bars: Bars, box: Box) -> float:
    labels, notes = _text_widths(bars)
    track = box.inset(labels + 2 * _PAD, notes + 2 * _PAD)
    top = box.top
    for bar in bars.bars:
        pen = _pen(bar)
        height = max(_THICK, pen.height(bar.label, labels, 3), pen.height(bar.note, notes, 3)) + 7
        if bar.lit:
            lit = Box(box.left, top, box.width, height)
            sheet.patch(lit, 3, facecolor=tint(ACCENT, 0.08), linewidth=0)
        sheet.write(bar.label, Box(box.left + _PAD, top, labels, height), pen, "right", 3)
        sheet.write(bar.note, Box(track.right + _PAD, top, notes, height), pen, most=3)
        whole = Box(track.left, top + (height - _THICK) / 2, track.width, _THICK)
        sheet.patch(whole, facecolor=tint(FAINT, 0.08), linewidth=0)
        for part in bar.parts:
            if width := min(part.size / bars.full * track.width, whole.width):
                sheet.patch(whole._replace(width=width), **filled(part.tone))
                whole = whole.inset(width, 0)
        top += height
    entries = [Entry(label, filled(tone)) for label, tone in bar_legend(bars)]
    under = Box(track.left, top, box.right - track.left)
    return top - box.top + draw_legend(sheet, entries, under)

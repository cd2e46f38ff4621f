"""Horizontal stacked bars, each with its label before it and its note after."""

from rich.segment import Segment

from leitlab.render.panel_content import bar_legend
from leitlab.render.terminal.lines import Line, beside, hanging, legend, paragraph, text_width
from leitlab.render.terminal.palette import NONE, Palette, fill
from leitlab.render.terminal.panels import WIDE, Drawing, Need
from leitlab.scene import Bar, Bars

_LEAST_BAR = 8


def across(bars: Bars) -> Need:
    words = sum(_text_widths(bars)) + 2
    return Need(min(words + _LEAST_BAR, 44), words + 36)


def down(bars: Bars, width: int) -> Need:
    height = len(draw(bars, width, 0, NONE).lines)
    return Need(height, height + len(bars.bars) * (1 + (width >= WIDE)))


def draw(bars: Bars, width: int, height: int, palette: Palette) -> Drawing:
    labels, notes = _text_widths(bars)
    room = width - _LEAST_BAR - 2
    if labels + notes > room:
        labels = min(labels, max(room // 2, room - notes))
        notes = room - labels
    length = width - labels - notes - 2
    high = bars.full
    thick = 2 if height and width >= WIDE and height >= down(bars, width).wanted else 1
    blocks = []
    for bar in bars.bars:
        style = palette.style("accent" if bar.lit else "plain", bold=bar.lit)
        label = hanging(Segment(_pointer(bars, bar.lit), style), bar.label, labels, style)
        stack = _stack(bar, length, high, palette)
        note = paragraph(bar.note, notes, style)
        blocks.append(beside([(label, labels), ([stack] * thick, length), (note, notes)], 1))
    parts = bar_legend(bars)
    key = legend([(Segment(fill(t) * 2, palette.style(t)), label) for label, t in parts], width)
    spaced = height >= sum(map(len, blocks)) + len(blocks) + len(key)
    return Drawing([line for block in blocks for line in block + [[]] * spaced] + key)


def _pointer(bars: Bars, lit: bool) -> str:
    return "▸ " if lit else "  " * any(bar.lit for bar in bars.bars)


def _text_widths(bars: Bars) -> tuple[int, int]:
    return (
        max((text_width(_pointer(bars, bar.lit) + bar.label) for bar in bars.bars), default=0),
        max((text_width(bar.note) for bar in bars.bars), default=0),
    )


def _stack(bar: Bar, length: int, high: float, palette: Palette) -> Line:
    parts = [part for part in bar.parts if part.size]
    line: Line = []
    total, end = 0.0, 0
    for number, part in enumerate(parts, 1):
        total += part.value
        # Every part gets a cell: a child with one stray case must not look pure.
        last = max(length - (len(parts) - number), end)
        start, end = end, min(max(round(total / high * length), end + 1), last)
        line.append(Segment(fill(part.tone) * (end - start), palette.style(part.tone)))
    return line

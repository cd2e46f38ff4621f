"""A chart's frame: its size, its two axes and its legend. plot.py draws what is inside."""

import math
from functools import lru_cache

from rich.segment import Segment

from leitlab.render.panel_content import upright_guides
from leitlab.render.terminal.axis import caption, x_axis
from leitlab.render.terminal.lines import Line, legend, paragraph
from leitlab.render.terminal.palette import NONE, Palette
from leitlab.render.terminal.panels import Drawing, Need, Ruler
from leitlab.render.terminal.plot import Span, legend_entries, plot
from leitlab.render.ticks import Tick, round_ticks, span
from leitlab.scene import Chart

_LEAST_ROWS = 3
_SLACK = 0.4  # rows: a value this far past the last row's middle is still drawn in its place


def across(chart: Chart) -> Need:
    return Need(30, 60, stretches=True)


def down(chart: Chart, width: int) -> Need:
    over, under = _over_and_under(chart, _ruler(chart, 6, width), width, NONE)
    around = len(over) + len(under)
    # A cell is twice as tall as it is wide, so this is a little wider than square.
    return Need(around + _LEAST_ROWS, around + max(width * 2 // 5, _LEAST_ROWS), stretches=True)


def draw(chart: Chart, width: int, height: int, palette: Palette) -> Drawing:
    rows = max(height - down(chart, width).least, 0) + _LEAST_ROWS
    ticks = _y_scale(span(chart.y), rows, chart.y.whole)[1]
    margin = min(max((len(tick.label) for tick in ticks), default=0), width - 9) + 1
    ruler = _ruler(chart, margin + 1, width)
    over, under = _over_and_under(chart, ruler, width, palette)
    rows = max(height - len(over) - len(under), _LEAST_ROWS)
    y, ticks = _y_scale(span(chart.y), rows, chart.y.whole)

    canvas = plot(chart, ruler, y, rows, palette)
    labels = {round(_row_of(at, y, rows)): label for at, label in ticks if len(label) < margin}
    muted = palette.style("muted")
    body = [
        [Segment(f"{labels[row]} ┤".rjust(margin + 1), muted), *line]
        if row in labels
        else [Segment("│".rjust(margin + 1), muted), *line]
        for row, line in enumerate(canvas.lines())
    ]
    return Drawing([*over, *body, *under], ruler)


def _row_of(value: float, y: Span, rows: int) -> float:
    return (y[1] - value) / (y[1] - y[0]) * (rows - 1)


@lru_cache(maxsize=256)
def _y_scale(y: Span, rows: int, whole: bool) -> tuple[Span, list[Tick]]:
    """A label stands at a whole row, so the span is widened until round ticks fall on rows."""
    low, high = y
    power = math.floor(math.log10(high - low))
    scales = []
    for step in (digit * 10.0**e for e in (power - 1, power, power + 1) for digit in (1, 2, 5)):
        if whole and step < 1:
            continue
        for apart in range(min(int(step / (high - low) * rows), rows - 1), 0, -1):
            per_row = step / apart
            first = math.floor(low / per_row + _SLACK)
            last = first + rows - 1
            count = last // apart - (first - 1) // apart
            if last >= high / per_row - _SLACK and count > 1:
                unused = abs(1 - (high - low) / (per_row * (rows - 1)))
                penalty = 0.3 * (apart == 1 and count > 3) + 0.03 * abs(count - min(rows / 2, 5))
                penalty += 0.1 * (count == 2 and rows > 6)
                scales.append((unused + penalty, first * per_row, last * per_row, count))
                break
    _, low, high, count = min(scales, default=(0, low, high, 2))
    return (low, high), round_ticks(low, high, count, whole)


def _ruler(chart: Chart, first: int, width: int) -> Ruler:
    return Ruler(chart.control, first, width - 1, *span(chart.x))


def _over_and_under(
    chart: Chart, ruler: Ruler, width: int, palette: Palette
) -> tuple[list[Line], list[Line]]:
    """The lines over the plot, and those under it."""
    over = paragraph(chart.y.label and f"↑ {chart.y.label}", width, palette.style("muted"))
    entries = legend_entries(chart, palette)
    return over, [
        *x_axis(ruler, upright_guides(chart), width, palette, ends=("└", ""), whole=chart.x.whole),
        *caption(chart.x.label, legend(entries, width), ruler, width, palette),
    ]

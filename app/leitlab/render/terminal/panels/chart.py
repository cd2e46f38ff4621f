"""A chart: regions and series over two axes, with guides and a legend."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment

from leitlab.render.panel_content import variant
from leitlab.render.terminal.axis import GUIDE, caption, x_axis
from leitlab.render.terminal.canvas import Canvas, Integers, trace
from leitlab.render.terminal.lines import Line, legend, paragraph
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.terminal.panels import Drawing, Need, Ruler
from leitlab.render.ticks import Tick, round_ticks, span
from leitlab.scene import Chart, Region, Series

Span = tuple[float, float]

_LEAST_ROWS = 3
_SLACK = 0.4  # rows: a value this far past the last row's middle is still drawn in its place
# A 1 is a dot and a 0 a gap. The tones of a chart take these in turn, so that no two look alike.
_DASHES = {
    "line": ("1", "11111100", "11110100", "111111110000"),
    "dashed": ("1100", "1000", "110100", "111000"),
}
_LAYERS = ("area", "dashed", "line", "points", "marker")
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
# By the sum of the directions in which a line leaves the cell.
_LIGHT = np.array([ord(stroke) for stroke in " │││─┘┐┤─└┌├─┴┬┼"], np.uint32)
_HEAVY = np.array([ord(stroke) for stroke in " ┃┃┃━┛┓┫━┗┏┣━┻┳╋"], np.uint32)
_TINT, _LIT_TINT = 0.16, 0.34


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

    canvas = Canvas(width - ruler.first, rows)
    if chart.regions:
        _draw_regions(canvas, chart.regions, (ruler.low, ruler.high), y, span(chart.y), palette)
    for guide in chart.guides:
        column = ruler.column_of(guide.at) - ruler.first
        canvas.put(np.arange(rows), column, GUIDE, palette.style("accent"))
    for series in sorted(chart.series, key=lambda series: _LAYERS.index(series.style)):
        _draw_series(canvas, series, chart.series, (ruler.low, ruler.high), y, palette)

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
    entries = [(_legend_sample(s, chart.series, palette), s.label) for s in chart.series if s.label]
    return over, [
        *x_axis(ruler, chart.guides, width, palette, ends=("└", ""), whole=chart.x.whole),
        *caption(chart.x.label, legend(entries, width), ruler, width, palette),
    ]


def _dash_of(series: Series, among: Sequence[Series]) -> str:
    if series.style not in _DASHES:
        return "1"
    dashes = _DASHES[series.style]
    return dashes[variant(series, among) % len(dashes)]


def _legend_sample(series: Series, among: Sequence[Series], palette: Palette) -> Segment:
    if series.style in ("points", "marker"):
        text = _mark(series, among)
    elif series.style == "area":
        text = "⠡⠡"
    else:
        dots = (_dash_of(series, among) * 8)[:8]
        pairs = {"00": " ", "10": "⠂", "01": "⠐", "11": "⠒"}
        text = "".join(pairs[dots[at : at + 2]] for at in range(0, 8, 2))
    return Segment(text, palette.style(series.tone))


def _mark(series: Series, among: Sequence[Series]) -> str:
    if series.style == "points":
        return glyph(series.tone)
    return "◉★◈▣"[variant(series, among) % 4]


def _draw_series(
    canvas: Canvas, series: Series, among: Sequence[Series], x: Span, y: Span, palette: Palette
) -> None:
    xs, ys = np.asarray(series.x, float), np.asarray(series.y, float)
    known = np.isfinite(xs) & np.isfinite(ys)
    if not known.all():
        xs, ys = xs[known], ys[known]
    if not len(xs):
        return
    across, down = _dots_of(xs, x, canvas.width, 2), _dots_of(ys, (y[1], y[0]), canvas.height, 4)
    style = palette.style(series.tone, bold=series.style == "marker")
    if series.style == "marker":
        # One cell is easily lost on a large chart.
        for side, bracket in ((-1, "("), (1, ")")):
            canvas.put(down // 4, np.clip(across // 2 + side, 0, canvas.width - 1), bracket, style)
    if series.style in ("points", "marker"):
        canvas.put(down // 4, across // 2, _mark(series, among), style)
        return
    lit = np.zeros((canvas.height * 4, canvas.width * 2), bool)
    dash = np.array([dot == "1" for dot in _dash_of(series, among)])
    # An undefined value breaks the line: nothing is known between its neighbours.
    breaks = np.flatnonzero(np.diff(np.flatnonzero(known)) > 1) + 1
    for piece in zip(np.split(across, breaks), np.split(down, breaks), strict=True):
        columns, rows = trace(*piece)
        inked = dash[np.arange(len(rows)) % len(dash)]
        lit[rows[inked], columns[inked]] = True
    canvas.dots(_shaded(lit) if series.style == "area" else lit, style)


def _dots_of(values: NDArray[np.float64], ends: Span, cells: int, per_cell: int) -> Integers:
    """The dot of each value. The ends are mid-cell, where their ticks are."""
    dots = (values - ends[0]) * ((cells - 1) * per_cell / (ends[1] - ends[0]))
    dots += per_cell / 2 - 1e-6
    return np.clip(dots, 0, cells * per_cell - 1, out=dots).astype(np.intp)


def _shaded(outline: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """An outline with a light stipple under it."""
    stipple = np.zeros_like(outline)
    stipple[0::4, 0::2] = stipple[2::4, 1::2] = True
    return outline | (np.logical_or.accumulate(outline, axis=0) & stipple)


def _draw_regions(
    canvas: Canvas, regions: Sequence[Region], x: Span, y: Span, axis_y: Span, palette: Palette
) -> None:
    """The plot shows `y`, a little more than `axis_y`. Regions reach on to the plot's edge."""
    xs = np.sort(np.array([region.x for region in regions], float))
    ys = np.sort(np.array([region.y for region in regions], float))[:, ::-1]
    columns = _dots_of(np.clip(xs, *x), x, canvas.width, 2) // 2
    rows = _dots_of(np.clip(ys, *y), (y[1], y[0]), canvas.height, 4) // 4
    rows[ys >= axis_y[1]], rows[ys <= axis_y[0]] = 0, canvas.height - 1
    inner = np.hstack([(x[0] < xs) & (xs < x[1]), (axis_y[0] < ys) & (ys < axis_y[1])])
    borders = np.zeros((2, canvas.height, canvas.width), np.intp)
    places = zip(regions, np.hstack([columns, rows]).tolist(), inner.tolist(), strict=True)
    for region, (left, right, top, bottom), inside in sorted(places, key=lambda each: each[0].lit):
        tint = palette.tint(region.tone, _LIT_TINT if region.lit else _TINT)
        canvas.tint(slice(top, bottom + 1), slice(left, right + 1), tint)
        directions = borders[int(region.lit)]
        for column, row, vertical, horizontal in (
            (left, top, *inside[::2]),
            (right, bottom, *inside[1::2]),
        ):
            if vertical or region.lit:
                directions[top:bottom, column] |= _DOWN
                directions[top + 1 : bottom + 1, column] |= _UP
            if horizontal or region.lit:
                directions[row, left:right] |= _RIGHT
                directions[row, left + 1 : right + 1] |= _LEFT
    pens = (_LIGHT, palette.style("muted")), (_HEAVY, palette.style("accent"))
    for directions, (strokes, style) in zip(borders, pens, strict=True):
        cells = directions.nonzero()
        canvas.put(cells[0], cells[1], strokes[directions[cells]], style)

"""What stands between a chart's axes, and the sample of each layer for its legend.

Colour is never the only difference between two layers: each tone also has its own pen or fill.
"""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from rich.segment import Segment

from leitlab.render.panel_content import all_series, upright_guides, variant
from leitlab.render.terminal.axis import GUIDE
from leitlab.render.terminal.canvas import (
    BAR_STUBS,
    DOT_BITS,
    EIGHTHS,
    Canvas,
    Integers,
    Mask,
    strokes,
    trace,
)
from leitlab.render.terminal.lines import clean, text_width
from leitlab.render.terminal.palette import Palette, glyph
from leitlab.render.terminal.panels import Ruler
from leitlab.render.ticks import span
from leitlab.scene import Chart, Numbers, Region, Series, SeriesStyle, Shading

Span = tuple[float, float]
Floats = NDArray[np.float64]

# A 1 is a dot, a 2 a thick dot and a 0 a gap. The tones of a chart take these in turn.
_SOLID = ("1", "2", "111100", "222200")
_PENS: dict[str, Sequence[str]] = {"line": _SOLID, "segments": _SOLID, "path": ("10", "1110")}
_PENS["dashed"] = ("1100", "1000", "110100", "111000")
_AREA_FILLS = "⢕⠡⡇⣿"
_BAR_FILLS = "█░▒▓"
_SHADING_FILLS = "·╱╲~"
_CROWD = 400  # points of one tone; more would run together as glyphs, and are drawn as dots
_FAR = 1e9  # dots: what lies further out than this is as good as straight up or down
_NEAR = 5.5  # dots, from a curve to its name
_PLACES = 1000  # that are tried for a name
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
# By the sum of the directions in which a line leaves the cell.
_LIGHT = np.array([ord(stroke) for stroke in " │││─┘┐┤─└┌├─┴┬┼"], np.uint32)
_HEAVY = np.array([ord(stroke) for stroke in " ┃┃┃━┛┓┫━┗┏┣━┻┳╋"], np.uint32)
_TINT, _LIT_TINT, _BAR_TINT = 0.16, 0.34, 0.55


class _Surface(NamedTuple):
    """A canvas with the values at its ends, which are mid-cell, where their ticks are."""

    canvas: Canvas
    x: Span
    y: Span
    palette: Palette

    @property
    def shape(self) -> tuple[int, int]:
        return self.canvas.height * 4, self.canvas.width * 2

    def across(self, values: Numbers) -> Floats:
        return _in_dots(values, self.x, self.canvas.width, 2)

    def down(self, values: Numbers) -> Floats:
        return _in_dots(values, self.y[::-1], self.canvas.height, 4)

    def holds(self, across: Floats, down: Floats) -> Mask:
        return (across >= 0) & (across < self.shape[1]) & (down >= 0) & (down < self.shape[0])

    @property
    def floor(self) -> float:
        """Where bars and areas start: at 0, or as near to it as the plot goes."""
        return min(max(self.y[0], 0), self.y[1])


def _in_dots(values: Numbers, ends: Span, cells: int, per_cell: int) -> Floats:
    """Infinity is undefined, like NaN."""
    values = np.asarray(values, float)
    with np.errstate(over="ignore", invalid="ignore"):
        dots = (values - ends[0]) * ((cells - 1) * per_cell / (ends[1] - ends[0]))
    dots += per_cell / 2 - 1e-6
    dots.clip(-_FAR, _FAR, out=dots)
    dots[np.isinf(values)] = np.nan
    return dots


def plot(chart: Chart, ruler: Ruler, y: Span, rows: int, palette: Palette) -> Canvas:
    canvas = Canvas(ruler.last + 1 - ruler.first, rows)
    on, among = _Surface(canvas, (ruler.low, ruler.high), y, palette), all_series(chart)
    if chart.regions:
        _draw_regions(on, chart.regions, span(chart.y))
    for turn, shading in enumerate(chart.shadings):
        _draw_shading(on, shading, span(chart.y), turn)
    # A cell has one colour. A thin line goes last, or it would be lost beside a thick one.
    layers = sorted(among, key=lambda it: it.style in _PENS and "2" not in _pen(it, among))
    layers.sort(key=lambda series: get_args(SeriesStyle).index(series.style))
    for series in (each for each in layers if each.style == "bars"):
        _draw_bars(on, series, among)
    edges = [(each.tone, _draw_area(on, each, among)) for each in layers if each.style == "area"]
    for guide in upright_guides(chart):
        column = ruler.column_of(guide.at) - ruler.first
        canvas.put(np.arange(rows), column, GUIDE, palette.style("accent"))
    curves, inked = [], np.zeros(on.shape, bool)
    for series in layers:
        if series.style in _PENS:
            lit = _line(on, series, _pen(series, among))
            # Dashes would be lost among the dots of an area, so they clear their cells.
            canvas.dots(lit, palette.style(series.tone), clear=series.style == "dashed")
            inked |= lit
            if series.style == "line" and series.label:
                curves.append((series, lit))
    # An area keeps its colour along its curve, or a thin tail would have none.
    for tone, edge in edges:
        canvas.dots(edge, palette.style(tone))
    for series in layers:
        if series.style in ("path", "points", "marker"):
            _draw_marks(on, series, among)
    if len(curves) > 1:
        _name_curves(on, curves, inked)
    return canvas


def legend_entries(chart: Chart, palette: Palette) -> list[tuple[Segment, str]]:
    among = all_series(chart)
    samples: list[tuple[str, Series | Shading]] = [
        (_sample(series, among, palette), series) for series in among
    ]
    marks = "▒" if palette.paper else _SHADING_FILLS
    samples += [(_nth(marks, turn) * 2, each) for turn, each in enumerate(chart.shadings)]
    return [
        (Segment(text, palette.style(layer.tone)), layer.label)
        for text, layer in samples
        if layer.label
    ]


def _sample(series: Series, among: Sequence[Series], palette: Palette) -> str:
    if series.style == "bars":
        return _bar_fill(series, among, palette) * 2
    if series.style == "area":
        return _nth(_AREA_FILLS, variant(series, among)) * 2
    if series.style == "segments" and np.array_equal(series.x[::2], series.x[1::2]):
        return "⣿" if "2" in _pen(series, among) else "⢸"
    if series.style in _PENS and series.style != "path":
        left, right = (0, 0x02, 0x06), (0, 0x10, 0x30)
        dots = [int(dot) for dot in _pen(series, among) * 8]
        return "".join(chr(0x2800 + left[dots[at]] + right[dots[at + 1]]) for at in range(0, 8, 2))
    return "⠪⠔" if _is_crowd(series, among) else _mark(series, among)


def _nth(choices: Sequence[str], turn: int) -> str:
    return choices[turn % len(choices)]


def _pen(series: Series, among: Sequence[Series]) -> str:
    if (series.style, series.tone) == ("dashed", "accent"):
        return "10"  # a level guide has a dot in every cell, so that it crosses a bar in one band
    return _nth(_PENS[series.style], variant(series, among))


def _mark(series: Series, among: Sequence[Series]) -> str:
    return glyph(series.tone) if series.style == "points" else _nth("◉★◈▣", variant(series, among))


def _bar_fill(series: Series, among: Sequence[Series], palette: Palette) -> str:
    """Only solid bars can end part of the way up a cell, so they are solid if colour parts them."""
    return "█" if palette.paper else _nth(_BAR_FILLS, variant(series, among))


def _is_crowd(series: Series, among: Sequence[Series]) -> bool:
    """Classes keep their glyphs, however many: dots could not be told apart."""
    tones = {other.tone for other in among if other.style == "points"}
    return series.style == "points" and len(series.x) > _CROWD and len(tones) == 1


def _draw_marks(on: _Surface, series: Series, among: Sequence[Series]) -> None:
    canvas, style = on.canvas, on.palette.style(series.tone)
    across, down = on.across(series.x), on.down(series.y)
    seen = on.holds(across, down)
    columns, rows = across[seen].astype(np.intp), down[seen].astype(np.intp)
    if _is_crowd(series, among):
        lit = np.zeros(on.shape, bool)
        lit[rows, columns] = True
        canvas.dots(lit, style)
    elif series.style != "marker":
        canvas.put(
            rows // 4, columns // 2, "•" if series.style == "path" else glyph(series.tone), style
        )
    if series.style == "points":
        return
    # A ball that has left the plot waits at its edge.
    balls = np.flatnonzero(~np.isnan(across + down))[-1 if series.style == "path" else 0 :]
    rows = (down[balls] // 4).clip(0, canvas.height - 1).astype(np.intp)
    columns = (across[balls] // 2).clip(0, canvas.width - 1).astype(np.intp)
    # One cell is easily lost on a large chart.
    for side, mark in ((-1, "("), (1, ")"), (0, _mark(series, among))):
        beside = np.clip(columns + side, 0, canvas.width - 1)
        canvas.put(rows, beside, mark, on.palette.style(series.tone, bold=True))


def _line(on: _Surface, series: Series, pen: str) -> Mask:
    across, down = on.across(series.x), on.down(series.y)
    lit = np.zeros(on.shape, bool)
    if series.style != "segments" and len(across) and on.holds(across, down).all():
        columns, rows = trace(across.astype(np.intp), down.astype(np.intp))
    else:
        points, step = np.array([across, down]), 2 if series.style == "segments" else 1
        start, end = _clipped(points[:, :-1:step], points[:, 1::step], on.shape[::-1])
        columns, rows = strokes(start[0], start[1], end[0], end[1])
        if "0" not in pen:
            columns, rows = np.append(columns, end[0]), np.append(rows, end[1])
    ink = np.tile(np.array(list(pen), np.int8), len(rows) // len(pen) + 1)[: len(rows)]
    lit[rows[ink > 0], columns[ink > 0]] = True
    if "2" in pen:
        # Each dot is doubled within its own cell: sideways where the line is steep, else upwards.
        steep = np.zeros_like(lit)
        steep[1:] = lit[1:] & lit[:-1]
        steep[:-1] |= steep[1:]
        level = lit & ~steep
        lit |= steep[:, np.arange(lit.shape[1]) ^ 1]
        lit[:-1] |= level[1:]
    return lit


def _clipped(start: Floats, end: Floats, size: tuple[int, int]) -> tuple[Integers, Integers]:
    """The part of each stroke that is in the plot, after Liang and Barsky. Rows are x and y."""
    last, way = np.array(size)[:, None] - 1e-3, end - start
    way[way == 0] = 1e-12
    one, other = -start / way, (last - start) / way
    enters = np.minimum(one, other).max(axis=0, initial=0)
    leaves = np.maximum(one, other).min(axis=0, initial=1)
    seen = enters <= leaves  # never true of NaN
    first, final = ((start + way * share)[:, seen].clip(0, last) for share in (enters, leaves))
    return first.astype(np.intp), final.astype(np.intp)


def _draw_area(on: _Surface, series: Series, among: Sequence[Series]) -> Mask:
    """Returns the dots of its edge."""
    # Where the curve leaves the plot, its area still fills the plot up to the edge.
    y = np.asarray(series.y, float)
    held = Series("", series.x, np.where(np.isinf(y), np.nan, y.clip(*on.y)))
    outline = _line(on, held, "1")
    floor = int(on.down([on.floor])[0])
    under = np.vstack(
        [
            np.logical_or.accumulate(outline[: floor + 1]),
            np.logical_or.accumulate(outline[:floor:-1])[::-1],
        ]
    )
    bits = ord(_nth(_AREA_FILLS, variant(series, among)))
    fill = np.tile(bits & DOT_BITS > 0, (on.canvas.height, on.canvas.width))
    on.canvas.dots(outline | (under & fill), on.palette.style(series.tone))
    return outline


def _draw_bars(on: _Surface, series: Series, among: Sequence[Series]) -> None:
    canvas, palette = on.canvas, on.palette
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    left, right = (np.rint(on.across(x + side * series.width / 2) / 2) for side in (-1, 1))
    # A bar too thin to fill a column still has one.
    left = np.where(left == right, on.across(x) // 2, left)
    right = np.maximum(right, left + 1)
    # Rounding would leave gaps between only some of a row of thin bars, so they all touch.
    right += (series.width * canvas.width < 4 * (on.x[1] - on.x[0])) & (
        np.isin(right + 1, left) & ~np.isin(right, left)
    )
    ends = np.isin(np.arange(canvas.width), right[np.isin(right, left) & (right - left > 1)] - 1)
    # Bars start in the middle of a row, where the tick of 0 is, so that each ends at its value.
    base = int(on.down([on.floor])[0]) // 4
    rises = base + 0.5 - on.down(y) / 4
    seen = (right > 0) & (left < canvas.width) & np.isfinite(rises) & (y != 0)
    seen &= (y > on.y[0]) | (y < 0)
    left, right = (side[seen].clip(0, canvas.width).astype(np.intp) for side in (left, right))
    columns, bars = strokes(left, np.arange(len(left)), right, np.arange(len(left)))
    rises, heights = rises[seen][bars], y[seen][bars]
    rises = np.where(heights >= 1, np.maximum(rises, 1 / 8), rises)  # a lone case stays in sight
    ups, downs = np.zeros((2, canvas.width))
    np.maximum.at(ups, columns, np.where(heights > 0, rises, 0))
    np.maximum.at(downs, columns, np.where(heights < 0, -rises, 0))
    levels = base - np.arange(canvas.height)[:, None]
    # No block hangs from the top of its cell but the half one.
    covered = np.where(levels > 0, (ups - levels + 0.5) * 8, np.rint((downs + levels) * 2 + 1) * 4)
    eighths = np.rint(covered).clip(0, 8).astype(np.intp) * (levels != 0)
    glyphs, fill = EIGHTHS[eighths], _bar_fill(series, among, palette)
    glyphs[(eighths == 4) & (levels < 0)] = ord("▀")
    if fill == "█":
        glyphs[(eighths == 8) & ends] = ord("▉")  # a hairline parts bars that touch
    else:
        glyphs[eighths > 3] = ord(fill)
    stubs = BAR_STUBS[np.searchsorted((1 / 16, 0.18, 0.32), np.maximum(ups, downs))]
    glyphs[base] = np.where((downs > ups) & (stubs == ord("▀")), ord("▄"), stubs)
    cells = (glyphs != ord(" ")).nonzero()
    canvas.put(cells[0], cells[1], glyphs[cells], palette.style(series.tone))
    # This shows where a line or a guide is drawn over a bar, which would else make a hole in it.
    full = (eighths == 8).nonzero()
    canvas.tint(full[0], full[1], palette.tint(series.tone, _BAR_TINT))


def _name_curves(on: _Surface, curves: Sequence[tuple[Series, Mask]], inked: Mask) -> None:
    """Each name goes at a place near its own curve and far from the others, if there is one."""
    canvas = on.canvas
    for series, own in curves:
        name = clean(series.label)
        if not (own.any() and len(name) == text_width(name) < canvas.width // 2):
            continue
        # The first cell of every blank run that holds the name and a space at each side.
        places = np.argwhere(sliding_window_view(canvas.blank(), len(name) + 2, axis=1).all(axis=2))
        places = places[:: len(places) // _PLACES + 1]
        middles = places * (4, 2) + (1.5, len(name) + 1.5)
        near = _distances(middles, len(name), own)
        middles, places, near = middles[near < _NEAR], places[near < _NEAR], near[near < _NEAR]
        others = np.any([lit for _, lit in curves if lit is not own], axis=0)
        lead = np.minimum(_distances(middles, len(name), others), 3 * _NEAR) - 1.3 * near - 1
        lead[_distances(middles, len(name), inked & ~own) < near] = 0  # it would name that line
        if (lead > 0).any():
            off_centre = np.abs(middles / on.shape - (0.3, 0.5)).sum(axis=1)
            row, column = places[np.where(lead > 0, lead - _NEAR * off_centre, -np.inf).argmax()]
            letters = np.array([ord(letter) for letter in name], np.uint32)
            style = on.palette.style(series.tone, bold=True)
            canvas.put(row, column + 1 + np.arange(len(name)), letters, style)


def _distances(middles: Floats, length: int, lit: Mask) -> Floats:
    """From a word at each of these places to the nearest of the dots, or of a sample of them."""
    dots = np.argwhere(lit)
    down, across = dots[:: len(dots) // 100 + 1].T
    beyond = np.maximum(np.abs(across - middles[:, 1:]) - length, 0)
    return np.asarray(np.sqrt(((down - middles[:, :1]) ** 2 + beyond**2).min(1, initial=_FAR)))


def _draw_shading(on: _Surface, shading: Shading, axis_y: Span, turn: int) -> None:
    def under_each_dot(ends: Floats, dots: int, count: int) -> Integers:
        share = (np.arange(dots) + 0.5 - ends[0]) / (ends[1] - ends[0])
        return np.asarray(np.clip(share * count, 0, count - 1), np.intp)

    canvas, palette = on.canvas, on.palette
    rows = under_each_dot(on.down(axis_y), on.shape[0], shading.inside.shape[0])
    columns = under_each_dot(on.across(on.x), on.shape[1], shading.inside.shape[1])
    inside = shading.inside[rows][:, columns]
    rows, columns = inside[2::4, 1::2].nonzero()
    canvas.tint(rows, columns, palette.tint(shading.tone, _TINT))
    if not palette.paper:
        sparse = ((columns + 2 * rows) % 4 == 0) & canvas.blank()[rows, columns]
        canvas.put(rows[sparse], columns[sparse], _nth(_SHADING_FILLS, turn), palette.style())
    # Two shadings that meet find the same dots, and so share one border.
    border = np.zeros_like(inside)
    border[1:] = inside[1:] != inside[:-1]
    border[:, 1:] |= inside[:, 1:] != inside[:, :-1]
    canvas.dots(border, palette.style())


def _draw_regions(on: _Surface, regions: Sequence[Region], axis_y: Span) -> None:
    """The plot shows `y`, a little more than `axis_y`. Regions reach on to the plot's edge."""
    canvas, x, y, palette = on
    xs = np.sort(np.array([region.x for region in regions], float))
    ys = np.sort(np.array([region.y for region in regions], float))[:, ::-1]
    columns = on.across(np.clip(xs, *x)).astype(np.intp) // 2
    rows = on.down(np.clip(ys, *y)).astype(np.intp) // 4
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
    for directions, (glyphs, style) in zip(borders, pens, strict=True):
        cells = directions.nonzero()
        canvas.put(cells[0], cells[1], glyphs[directions[cells]], style)

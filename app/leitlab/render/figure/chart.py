"""A chart: regions and series over two axes, with guides and a legend."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

from leitlab.render.figure import axes as plots
from leitlab.render.figure.sheet import Box, Entry, Need, Sheet, draw_legend, filled, legend_height
from leitlab.render.figure.style import ACCENT, INK, RULE, look, tint
from leitlab.render.panel_content import all_series, upright_guides, variant
from leitlab.render.ticks import round_ticks, span
from leitlab.scene import Axis, Chart, Numbers, Region, Series, SeriesStyle, Shading, Tone

# The tones of a chart take these in turn, so that no two look alike in grey.
_DASHES = {
    "line": ("-", (0, (6, 1.2)), (0, (5, 1, 1, 1)), (0, (1, 0.8))),
    "dashed": ((0, (3, 2.5)), (0, (1, 2)), (0, (6, 2, 1, 2)), (0, (9, 4))),
}
_MOST_FULL_SIZE = 300  # points; past this they are drawn smaller
_BATCHES = 16  # in which so many points are drawn, the classes interleaved
# On paper, unlike a terminal, a line can pass over points without hiding them.
_LAYERS = dict.fromkeys(get_args(SeriesStyle), 2.0)
_LAYERS |= {"bars": 1.2, "area": 1.5, "points": 2.5, "line": 3, "path": 4, "marker": 5}
_FAR = 1e4  # lengths of an axis; matplotlib cannot clip a line that goes much further


def need(chart: Chart) -> Need:
    across, up = (plots.widest(round_ticks(*span(axis), 7)) for axis in (chart.x, chart.y))
    least = max(230, 4 * (across + 12) + up + 40)
    return Need(least, max(least, 400))


def draw(sheet: Sheet, chart: Chart, box: Box) -> float:
    natural = min(max(box.width * 0.68, 160), 250)
    y_ticks = round_ticks(*span(chart.y), 7, chart.y.whole)
    y_label = plots.LABEL.wrap(chart.y.label, natural, 3)
    margin = len(y_label) * plots.LABEL.leading + 12
    margin += plots.widest(y_ticks)
    plot = box.inset(margin, plots.overhang(chart.x, box.width - margin))
    plot = plot.below(plots.label_guides(sheet, upright_guides(chart), chart.x, plot))
    entries = _entries(chart)
    label = plots.x_label_height(chart.x, plot.width)
    spare = plot.height - label - legend_height(entries, plot.width)
    plot = plot._replace(height=min(max(natural, spare), max(natural, plot.width * 1.1)))

    axes = plots.new_plot(sheet, chart.x, plot)
    axes.set_ylim(plots.limits(chart.y))
    plots.mark(axes.yaxis, y_ticks)
    if not (chart.regions or chart.shadings):
        axes.grid(color=RULE, linewidth=0.6)
        axes.set_axisbelow(True)
    _draw_regions(axes, chart.regions)
    for shading in chart.shadings:
        _draw_shading(axes, shading, chart)
    for series in all_series(chart):
        _draw_series(axes, series, chart)
    for guide in upright_guides(chart):
        plots.draw_guide(axes, guide, chart.x)
    sheet.write_upwards(y_label, box.left, plot.top + plot.height / 2, plots.LABEL)
    plots.draw_x_label(sheet, chart.x, plot)
    under = plot.below(plot.height + label)
    return under.top + draw_legend(sheet, entries, under) - box.top


def _entries(chart: Chart) -> list[Entry]:
    among = all_series(chart)
    named = [series for series in among if series.label]
    shaded = {region.tone for region in chart.regions}
    classes = {s.tone: s.label for s in reversed(named) if s.style == "points" and s.tone in shaded}
    return [
        *(Entry(series.label, _style(series, among)) for series in named),
        *(Entry(f"predicts {label}", _shade(tone)) for tone, label in reversed(classes.items())),
        *(Entry(each.label, _shade(each.tone)) for each in chart.shadings if each.label),
    ]


def _shade(tone: Tone, strength: float = 0.14) -> dict[str, Any]:
    colour, _, hatch, _ = look(tone)
    return {
        "facecolor": tint(colour, strength),
        "edgecolor": tint(colour, 0.45),
        "hatch": hatch[:2],
    }


def _style(series: Series, among: Sequence[Series]) -> dict[str, Any]:
    colour, marker, _, ink = look(series.tone)
    turn = variant(series, among) % 4
    if series.style == "area":
        return _shade(series.tone, 0.3)
    if series.style == "bars":
        return filled(series.tone) | {"facecolor": tint(colour, 0.5)}
    if series.style == "segments":
        return {"color": colour, "linewidth": (1.2, 2.6)[turn % 2], "solid_capstyle": "butt"}
    if series.style == "path":
        return {"color": colour, "linewidth": 1.2, "marker": "o", "ms": 3.5}
    if series.style in _DASHES:
        width = 2 if series.style == "line" else 1.3
        return {"color": colour, "linestyle": _DASHES[series.style][turn], "linewidth": width}
    if series.style == "marker":
        marker, size, ink, edge = "o*Ds"[turn], (9.0, 14.0, 8.0, 8.0)[turn], INK, 1.0
    else:
        size, edge = 5.5, 0.4
    return {"color": colour, "linestyle": "", "marker": marker, "ms": size, "mec": ink, "mew": edge}


def _draw_series(axes: Axes, series: Series, chart: Chart) -> None:
    x, y = _held(series.x, chart.x, _FAR), _held(series.y, chart.y, _FAR)
    style = _style(series, all_series(chart))
    style |= {"zorder": _LAYERS[series.style], "rasterized": len(x) > plots.MOST_VECTORS}
    if series.style == "area":
        axes.fill_between(x, y, np.clip(0, *span(chart.y)), linewidth=0.8, **style)
        return
    if series.style == "bars":
        half, bars = series.width / 2, np.column_stack([x, y])[np.isfinite(x + y) & (y != 0)]
        corners = [[(a - half, 0), (a - half, b), (a + half, b), (a + half, 0)] for a, b in bars]
        axes.add_collection(PolyCollection(corners, **style), autolim=False)
        return
    if series.style == "segments":
        x, y = (np.insert(ends, np.arange(2, len(ends), 2), np.nan) for ends in (x, y))
    if series.style == "marker":
        x, y = _held(x, chart.x, 0), _held(y, chart.y, 0)
    if series.style == "path":
        last = np.flatnonzero(np.isfinite(x + y))[-1:]
        ball = Series("", x[last], y[last], "marker", series.tone)
        _draw_series(axes, ball, replace(chart, series=[ball]))
    n_points = sum(len(other.x) for other in chart.series if other.style == "points")
    if series.style != "points" or n_points <= _MOST_FULL_SIZE:
        axes.plot(x, y, **style)
        return
    size = max(style["ms"] * (_MOST_FULL_SIZE / n_points) ** 0.25, 1.5)
    style |= {"ms": size, "mew": 0.2 * (size > 2), "rasterized": n_points > plots.MOST_VECTORS}
    # The classes take turns, or the last one drawn would bury the others.
    for turn in range(_BATCHES):
        style["zorder"] = _LAYERS["points"] + turn / 1000
        axes.plot(x[turn::_BATCHES], y[turn::_BATCHES], **style)


def _held(values: Numbers, axis: Axis, lengths: float) -> NDArray[np.float64]:
    """The values, kept within so many lengths of the axis. Infinity is undefined, like NaN."""
    (low, high), values = span(axis), np.asarray(values, float)
    margin = (high - low) * lengths
    return np.where(np.isinf(values), np.nan, values.clip(low - margin, high + margin))


def _draw_shading(axes: Axes, shading: Shading, chart: Chart) -> None:
    # Blurring each cell with its neighbours takes the stairs out of a slanting border.
    inside = np.pad(shading.inside, 1, "edge").astype(float)
    for _ in range(2):
        inside = (0.24 * inside[:-2] + 0.52 * inside[1:-1] + 0.24 * inside[2:]).T
    rows, columns = inside.shape
    x, y = np.linspace(*span(chart.x), columns), np.linspace(*span(chart.y), rows)
    style = _shade(shading.tone)
    area = axes.contourf(x, y, inside, [0.5, 2], colors=[style["facecolor"]], zorder=0.5)
    area.set(hatch=style["hatch"], edgecolor=style["edgecolor"], linewidth=0)
    area.hatches = [style["hatch"] or None]
    if inside.min() < 0.5 < inside.max():
        axes.contour(x, y, inside, [0.5], colors=INK, linewidths=1, zorder=1)


def _draw_regions(axes: Axes, regions: Sequence[Region]) -> None:
    def add(chosen: list[Region], **style: Any) -> None:
        corners = [
            [(left, low), (right, low), (right, high), (left, high)]
            for (left, right), (low, high) in (
                (np.clip(region.x, *axes.get_xlim()), np.clip(region.y, *axes.get_ylim()))
                for region in chosen
            )
        ]
        many = len(regions) > plots.MOST_VECTORS // 10
        axes.add_collection(PolyCollection(corners, rasterized=many, **style), autolim=False)

    for tone in dict.fromkeys(region.tone for region in regions):
        add([r for r in regions if r.tone == tone], linewidth=0.8, zorder=0.5, **_shade(tone))
    if lit := [region for region in regions if region.lit]:
        add(lit, facecolor="none", edgecolor=ACCENT, linewidth=2, zorder=4)

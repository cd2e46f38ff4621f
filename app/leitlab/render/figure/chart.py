"""A chart: regions and series over two axes, with guides and a legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from leitlab.render.figure import axes as plots
from leitlab.render.figure.sheet import Box, Entry, Need, Sheet, draw_legend, legend_height
from leitlab.render.figure.style import ACCENT, INK, RULE, look, tint
from leitlab.render.panel_content import variant
from leitlab.render.ticks import round_ticks, span
from leitlab.scene import Chart, Region, Series, Tone

# The tones of a chart take these in turn, so that no two look alike in grey.
_DASHES = {
    "line": ("-", (0, (6, 1.2)), (0, (5, 1, 1, 1)), (0, (1, 0.8))),
    "dashed": ((0, (3, 2.5)), (0, (1, 2)), (0, (6, 2, 1, 2)), (0, (9, 4))),
}
_MOST_FULL_SIZE = 300  # points; past this they are drawn smaller
_BATCHES = 16  # in which so many points are drawn, the classes interleaved
_LAYERS = {"area": 1.5, "dashed": 2, "points": 2.5, "line": 3, "marker": 5}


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
    plot = plot.below(plots.label_guides(sheet, chart.guides, chart.x, plot))
    entries = _entries(chart)
    label = plots.x_label_height(chart.x, plot.width)
    spare = plot.height - label - legend_height(entries, plot.width)
    plot = plot._replace(height=min(max(natural, spare), max(natural, plot.width * 1.1)))

    axes = plots.new_plot(sheet, chart.x, plot)
    axes.set_ylim(plots.limits(chart.y))
    plots.mark(axes.yaxis, y_ticks)
    if not chart.regions:
        axes.grid(color=RULE, linewidth=0.6)
        axes.set_axisbelow(True)
    _draw_regions(axes, chart.regions)
    for series in chart.series:
        _draw_series(axes, series, chart)
    for guide in chart.guides:
        plots.draw_guide(axes, guide, chart.x)
    sheet.write_upwards(y_label, box.left, plot.top + plot.height / 2, plots.LABEL)
    plots.draw_x_label(sheet, chart.x, plot)
    under = plot.below(plot.height + label)
    return under.top + draw_legend(sheet, entries, under) - box.top


def _entries(chart: Chart) -> list[Entry]:
    named = [series for series in chart.series if series.label]
    shaded = {region.tone for region in chart.regions}
    classes = {s.tone: s.label for s in reversed(named) if s.style == "points" and s.tone in shaded}
    return [Entry(series.label, _style(series, chart.series)) for series in named] + [
        Entry(f"predicts {label}", _shade(tone)) for tone, label in reversed(classes.items())
    ]


def _shade(tone: Tone) -> dict[str, Any]:
    colour, _, hatch, _ = look(tone)
    return {"facecolor": tint(colour, 0.14), "edgecolor": tint(colour, 0.45), "hatch": hatch[:2]}


def _style(series: Series, among: Sequence[Series]) -> dict[str, Any]:
    colour, marker, _, ink = look(series.tone)
    turn = variant(series, among) % 4
    if series.style == "area":
        return _shade(series.tone)
    if series.style in _DASHES:
        width = 2 if series.style == "line" else 1.3
        return {"color": colour, "linestyle": _DASHES[series.style][turn], "linewidth": width}
    if series.style == "marker":
        marker, size, ink, edge = "o*Ds"[turn], (9.0, 14.0, 8.0, 8.0)[turn], INK, 1.0
    else:
        size, edge = 5.5, 0.4
    return {"color": colour, "linestyle": "", "marker": marker, "ms": size, "mec": ink, "mew": edge}


def _draw_series(axes: Axes, series: Series, chart: Chart) -> None:
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    style = _style(series, chart.series)
    style |= {"zorder": _LAYERS[series.style], "rasterized": len(x) > plots.MOST_VECTORS}
    if series.style == "area":
        axes.fill_between(x, y, span(chart.y)[0], linewidth=0.8, **style)
        return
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

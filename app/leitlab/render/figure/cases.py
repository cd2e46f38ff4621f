"""Cases piled along an axis: a mark for each while they fit, and a histogram when they do not."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from leitlab.render.figure import axes as plots
from leitlab.render.figure.sheet import (
    Box,
    Entry,
    Need,
    Sheet,
    draw_legend,
    entry_width,
    filled,
    marked,
)
from leitlab.render.figure.style import FAINT, Pen, look
from leitlab.render.panel_content import count_before, side_notes
from leitlab.render.ticks import round_ticks, span
from leitlab.scene import Cases, Lane, Tone

_MARK = 7.5  # the room that one case takes, across and up
_MOST_MARKS = 10
_NAMES = 40  # more height, for names that stand upright over their marks
_NAME = Pen(bold=True)
_WIDEST_KEY = 120


def need(cases: Cases) -> Need:
    return Need(420, 600)


def draw(sheet: Sheet, cases: Cases, box: Box) -> float:
    most = max((len(lane.values) for lane in cases.lanes), default=0)
    notes = [side_notes(lane, cases.guide.at) for lane in cases.lanes]
    names = [_NAME.width(lane.label) for lane in cases.lanes]
    before, past = ([entry_width(pair[side]) for pair in notes] for side in (0, 1))
    key, other_key = (min(max([30, *widths]), _WIDEST_KEY) for widths in (names + before, past))
    plot = box.inset(key + plots.TICK.width(f"{most:,}") + 16, other_key + 10)
    plot = plot.below(plots.label_guides(sheet, [cases.guide], cases.x, plot))
    edges = _edges(cases, plot.width)
    piles = [np.diff(_before(lane, edges)) for lane in cases.lanes]
    tallest = max((int(pile.max()) for pile in piles), default=0)
    marks = tallest <= _MOST_MARKS
    height = max(tallest * _MARK + 8, 48) if marks else 78
    height += _NAMES * any(lane.names for lane in cases.lanes)
    bottom = plot.top
    for lane in cases.lanes:
        sides = list(zip(lane.tones, _sides(lane, cases.guide.at, edges), strict=True))
        keys = Box(box.left, bottom + 8, key), Box(box.right - other_key, bottom + 8, other_key)
        used = _draw_keys(sheet, lane, cases.guide.at, keys)
        plot = Box(plot.left, bottom + 4, plot.width, max(height, used + 4))
        axes = plots.new_plot(sheet, cases.x, plot)
        axes.tick_params(labelbottom=lane is cases.lanes[-1])
        if marks:
            _draw_marks(axes, sides, edges, plot.height, lane.names)
        else:
            _draw_histogram(axes, sides, edges, tallest)
        plots.draw_guide(axes, cases.guide, cases.x)
        bottom = plot.bottom + 4
    plot = plot._replace(height=bottom - 4 - plot.top)
    plots.draw_x_label(sheet, cases.x, plot)
    bottom += plots.x_label_height(cases.x, plot.width) - 4
    scale = "one mark for each case" if marks else "bars count the cases"
    bottom += sheet.write(scale, Box(plot.left, bottom, plot.width), Pen(8, colour=FAINT), "right")
    return bottom - box.top


def _edges(cases: Cases, width: float) -> NDArray[np.float64]:
    """Even bins with an edge on the guide, so that no pile straddles it."""
    low, high = span(cases.x)
    step = (high - low) / (width / 1.06 // _MARK)
    at = max(low, min(high, cases.guide.at))
    return at + step * np.arange(np.floor((low - at) / step) - 1, np.floor((high - at) / step) + 2)


def _before(lane: Lane, edges: NDArray[np.float64]) -> NDArray[np.intp]:
    """How many cases lie before each edge. Those beyond the axis join the piles at its ends."""
    inner = np.searchsorted(np.asarray(lane.values, float), edges[1:-1])
    return np.concatenate([[0], inner, [len(lane.values)]])


def _sides(lane: Lane, at: float, edges: NDArray[np.float64]) -> list[NDArray[np.intp]]:
    before, n_before = _before(lane, edges), count_before(lane, at)
    return [np.diff(np.minimum(before, n_before)), np.diff(np.maximum(before, n_before))]


def _draw_keys(sheet: Sheet, lane: Lane, at: float, boxes: tuple[Box, Box]) -> float:
    """The lane's name, and in each margin the cases on that side of the guide.

    The key is a swatch, since a mark there would be counted as one more case.
    """
    name = sheet.write(lane.label, boxes[0], _NAME, most=3)
    entries = [
        Entry(note, filled(tone))
        for note, tone in zip(side_notes(lane, at), lane.tones, strict=True)
    ]
    return name + max(
        draw_legend(sheet, [entry], box.below(name))
        for entry, box in zip(entries, boxes, strict=True)
    )


Sides = list[tuple[Tone, NDArray[np.intp]]]


def _draw_marks(
    axes: Axes, sides: Sides, edges: NDArray[np.float64], height: float, names: Sequence[str]
) -> None:
    middles = (edges[:-1] + edges[1:]) / 2
    unnamed = iter(names)
    for tone, pile in sides:
        levels = np.concatenate([np.arange(count) for count in pile])
        axes.plot(np.repeat(middles, pile), levels + 0.65, **marked(tone))
        for at in np.flatnonzero(pile) if names else ():
            text = "\n".join(islice(unnamed, pile[at]))
            upright: dict[str, Any] = {
                "rotation": 90,
                "ha": "center",
                "va": "bottom",
                "clip_on": True,
            }
            axes.text(middles[at], pile[at] + 0.6, text, size=7.5, color=look(tone).ink, **upright)
    axes.set_ylim(0, height / _MARK)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)


def _draw_histogram(axes: Axes, sides: Sides, edges: NDArray[np.float64], tallest: int) -> None:
    for tone, pile in sides:
        axes.stairs(pile, edges, fill=True, **filled(tone))
    axes.set_ylim(0, tallest * 1.12)
    plots.mark(axes.yaxis, round_ticks(0, tallest, 4, whole=True))

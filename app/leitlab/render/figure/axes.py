"""What charts and lanes of cases share: round ticks, the label of x, and guides."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.axis import Axis as PlotAxis

from leitlab.render.figure.sheet import Box, Sheet
from leitlab.render.figure.style import ACCENT, FAINT, Pen
from leitlab.render.ticks import Tick, round_ticks, span
from leitlab.scene import Axis, Guide

TICK = Pen(8.5, colour=FAINT)
LABEL = Pen()
_GUIDE = Pen(9, colour=ACCENT)
_TICK_ROOM = 18
# Past this many marks, a layer is a picture inside an SVG or PDF, which stays small and quick.
MOST_VECTORS = 3000


def limits(axis: Axis) -> tuple[float, float]:
    """A little past the ends, so that a mark on an end is whole."""
    low, high = span(axis)
    return low - (high - low) * 0.03, high + (high - low) * 0.03


def _signed(tick: Tick) -> str:
    return tick.label.replace("-", "−")


def mark(axis: PlotAxis, ticks: Sequence[Tick]) -> None:
    labels = list(map(_signed, ticks))
    axis.set_ticks([tick.at for tick in ticks], labels, font=TICK.font, color=TICK.colour)


def widest(ticks: Sequence[Tick]) -> float:
    return max((TICK.width(_signed(tick)) for tick in ticks), default=0)


def x_ticks(axis: Axis, width: float) -> list[Tick]:
    for most in range(max(min(int(width / 42), 11), 2), 0, -1):
        ticks = round_ticks(*span(axis), most, axis.whole)
        if (widest(ticks) + 12) * len(ticks) <= width:
            break
    return ticks


def overhang(axis: Axis, width: float) -> float:
    """The most that the label of a tick reaches past an end of the plot."""
    return widest(x_ticks(axis, width)) / 2


def new_plot(sheet: Sheet, x: Axis, box: Box) -> Axes:
    axes = sheet.plot(box)
    axes.set_xlim(limits(x))
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(FAINT)
    axes.tick_params(color=FAINT, length=3, pad=3)
    mark(axes.xaxis, x_ticks(x, box.width))
    return axes


def x_label_height(x: Axis, width: float) -> float:
    return _TICK_ROOM + LABEL.height(x.label, width, 3)


def draw_x_label(sheet: Sheet, x: Axis, plot: Box) -> None:
    sheet.write(x.label, Box(plot.left, plot.bottom + _TICK_ROOM, plot.width), LABEL, "center", 3)


def label_guides(sheet: Sheet, guides: Sequence[Guide], x: Axis, box: Box) -> float:
    """Writes each guide's label over its place, a line lower where two would meet."""
    low, high = limits(x)
    taken: list[Box] = []
    for guide in guides:
        width = min(_GUIDE.width(guide.label), box.width)
        left = box.left + (_within(guide, x) - low) / (high - low) * box.width - width / 2
        left = min(max(left, box.left), box.right - width)
        met = [one.bottom for one in taken if one.left - width - 6 < left < one.right + 6]
        place = Box(left, max(met, default=box.top), width)
        taken.append(place._replace(height=sheet.write(guide.label, place, _GUIDE, "center", 2)))
    # A line is kept even with no guide, so that plots side by side are level.
    return max([_GUIDE.leading, *(place.bottom - box.top for place in taken)]) + 1


def draw_guide(axes: Axes, guide: Guide, x: Axis) -> None:
    axes.axvline(_within(guide, x), color=ACCENT, linewidth=1.3, dashes=(4, 2), zorder=4)


def _within(guide: Guide, x: Axis) -> float:
    """A guide beyond the axis, or at infinity, stands at the end."""
    low, high = span(x)
    return max(low, min(high, guide.at))

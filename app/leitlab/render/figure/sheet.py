"""A figure to draw on in points, down from its top left, and the legends that go on it.

Its height is settled last. A legend flows under its panel, where it can cover no data.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D, BboxTransformTo, ScaledTranslation

from leitlab.render.figure.style import Pen, look, tint
from leitlab.scene import Tone

_ALONG = {"left": 0.0, "center": 0.5, "right": 1.0}
_PEN = Pen(9)
_SAMPLE, _GAP, _ROW = 22, 14, 15


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float = 0

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def below(self, distance: float) -> "Box":
        return self._replace(top=self.top + distance, height=max(self.height - distance, 0))

    def inset(self, left: float, right: float) -> "Box":
        return self._replace(left=self.left + left, width=self.width - left - right)


class Need(NamedTuple):
    """The width that a panel cannot do without, and the width that it would like."""

    least: float
    wanted: float


def share_out(needs: Sequence[Need], width: float) -> list[float]:
    """Each gets its least, and then the same share of the rest of what it wants."""
    least, wanted = sum(need.least for need in needs), sum(need.wanted for need in needs)
    share = max(min((width - least) / (wanted - least), 1), 0) if wanted > least else 0
    return [need.least + (need.wanted - need.least) * share for need in needs]


class Sheet:
    def __init__(self) -> None:
        self.figure = Figure()
        self._points = (
            Affine2D().scale(1 / 72, -1 / 72)
            + self.figure.dpi_scale_trans
            + ScaledTranslation(0, 1, BboxTransformTo(self.figure.bbox))
        )
        self._plots: dict[Axes, Box] = {}

    def write(
        self,
        text: str,
        box: Box,
        pen: Pen,
        align: Literal["left", "center", "right"] = "left",
        most: int = 40,
    ) -> float:
        """Wraps text to the box, midway down it if it has a height. Returns the text's height."""
        lines = pen.wrap(text, box.width, most)
        height = len(lines) * pen.leading
        x, y = box.left + box.width * _ALONG[align], box.top + max(box.height - height, 0) / 2
        for number, line in enumerate(lines):
            self._text(line, x, y + number * pen.leading + pen.size * 1.05, pen, ha=align)
        return height

    def write_upwards(self, lines: Sequence[str], left: float, middle: float, pen: Pen) -> None:
        for number, line in enumerate(lines):
            x = left + number * pen.leading + pen.size
            self._text(line, x, middle, pen, ha="center", rotation=90, rotation_mode="anchor")

    def _text(self, text: str, x: float, y: float, pen: Pen, **style: Any) -> None:
        self.figure.text(
            x, y, text, transform=self._points, font=pen.font, color=pen.colour, zorder=5, **style
        )

    def line(self, x: Sequence[float], y: Sequence[float], **style: Any) -> None:
        self.figure.add_artist(Line2D(x, y, transform=self._points, **style))

    def patch(self, box: Box, radius: float = 0, **style: Any) -> None:
        shape = f"round,pad=0,rounding_size={radius}" if radius else "square,pad=0"
        corner = box.left, box.top
        self.figure.add_artist(
            FancyBboxPatch(corner, box.width, box.height, shape, transform=self._points, **style)
        )

    def plot(self, box: Box) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._plots[axes] = box
        return axes

    def finish(self, width: float, height: float) -> Figure:
        self.figure.set_size_inches(width / 72, height / 72)
        for axes, box in self._plots.items():
            axes.set_position(
                (box.left / width, 1 - box.bottom / height, box.width / width, box.height / height)
            )
        return self.figure


class Entry(NamedTuple):
    label: str
    style: Mapping[str, Any]  # of a patch if it has a face colour, and else of a line


def marked(tone: Tone) -> dict[str, Any]:
    colour, marker, _, ink = look(tone)
    return {"color": colour, "marker": marker, "linestyle": "", "ms": 6, "mec": ink, "mew": 0.4}


def filled(tone: Tone) -> dict[str, Any]:
    """The style of a bar."""
    colour, _, hatch, ink = look(tone)
    face = tint(colour, 0.55) if hatch or tone == "muted" else colour
    return {"facecolor": face, "edgecolor": ink, "hatch": hatch, "linewidth": 0.6}


def entry_width(label: str) -> float:
    return _SAMPLE + 5 + _PEN.width(label)


def _placed(entries: Sequence[Entry], width: float) -> list[Box]:
    boxes: list[Box] = []
    x, y = 0.0, 4.0
    for entry in entries:
        wide = min(entry_width(entry.label), width)
        if x and x + wide > width:
            x, y = 0, boxes[-1].bottom
        high = max(_ROW, _PEN.height(entry.label, wide - _SAMPLE - 5, 3))
        boxes.append(Box(x, y, wide, high))
        x += wide + _GAP
    return boxes


def legend_height(entries: Sequence[Entry], width: float) -> float:
    return max((box.bottom for box in _placed(entries, width)), default=0)


def draw_legend(sheet: Sheet, entries: Sequence[Entry], box: Box) -> float:
    for (label, style), place in zip(entries, _placed(entries, box.width), strict=True):
        left, top = box.left + place.left, box.top + place.top
        middle = top + place.height / 2
        if "facecolor" in style:
            sheet.patch(Box(left + 2, middle - 5, _SAMPLE - 4, 10), **style)
        else:
            along = [left, left + _SAMPLE / 2, left + _SAMPLE]
            sheet.line(along, [middle] * 3, markevery=[1], **style)
        sheet.write(label, Box(left, top, *place[2:]).inset(_SAMPLE + 5, 0), _PEN, most=3)
    return legend_height(entries, box.width)

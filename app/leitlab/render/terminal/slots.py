"""The places of a scene's panels, which remember their sizes and drawings from frame to frame."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from typing import Any

import numpy as np
from rich.segment import Segment

from leitlab.render.terminal.lines import line_width, paragraph, text_width
from leitlab.render.terminal.palette import Palette
from leitlab.render.terminal.panels import (
    Drawing,
    Kind,
    Need,
    bars,
    calendar,
    cases,
    chart,
    columns,
    crowd,
    greatest,
    piles,
    steps,
    table,
    tree,
)
from leitlab.render.terminal.sizing import share_height
from leitlab.scene import (
    Bars,
    Calendar,
    Cases,
    Chart,
    Columns,
    Crowd,
    Panel,
    Piles,
    Steps,
    Table,
    Tree,
)

_KINDS: dict[type, Kind] = {
    Bars: bars,
    Calendar: calendar,
    Cases: cases,
    Chart: chart,
    Columns: columns,
    Crowd: crowd,
    Piles: piles,
    Steps: steps,
    Table: table,
    Tree: tree,
}
LEAST_WIDTH = 20
_NARROWEST = Need(LEAST_WIDTH, LEAST_WIDTH)


class Slot:
    """One panel's place. Its size only grows until `shrink`, so the layout stays still."""

    def __init__(self, panel: Panel, palette: Palette, unfolded: bool) -> None:
        self._palette, self._unfolded = palette, unfolded
        self._kind = _KINDS[type(panel)]
        self._downs: dict[int, Need] = {}
        self.across = _NARROWEST
        self._set_panel(panel)

    def update(self, panel: Panel) -> None:
        if not _same(panel, self._panel):
            self._set_panel(panel)

    def shrink(self) -> None:
        """From now on it needs only what its present panel does."""
        self.across, self._downs = self._own_across, dict(self._own_downs)

    def _set_panel(self, panel: Panel) -> None:
        self._panel = panel
        self._own_downs: dict[int, Need] = {}
        self._drawings: dict[tuple[int, int], Drawing] = {}
        need = self._kind.across(panel)
        need = need._replace(wanted=max(need.wanted, text_width(panel.title)))
        self._own_across = greatest([_NARROWEST, need])
        self.across = greatest([self.across, need])

    def down(self, width: int) -> Need:
        if width not in self._own_downs:
            title = len(paragraph(self._panel.title, width))
            if isinstance(self._panel, Tree):
                least, wanted, stretches = tree.down(self._panel, width, self._unfolded)
            else:
                least, wanted, stretches = self._kind.down(self._panel, width)
            need = self._own_downs[width] = Need(least + title, wanted + title, stretches)
            self._downs[width] = greatest([self._downs.get(width, need), need])
        return self._downs[width]

    def draw(self, width: int, height: int) -> Drawing:
        if (width, height) not in self._drawings:
            title = paragraph(self._panel.title, width, self._palette.style(bold=True))
            if len(title) == 1 and (spare := width - line_width(title[0]) - 1) > 1:
                title[0].append(Segment(" " + "─" * spare, self._palette.rule))
            room = height - len(title)
            if isinstance(self._panel, Tree):
                body = tree.draw(self._panel, width, room, self._palette, self._unfolded)
            else:
                body = self._kind.draw(self._panel, width, room, self._palette)
            self._drawings[width, height] = body._replace(lines=title + body.lines)
        return self._drawings[width, height]


def _same(one: Any, other: Any) -> bool:
    """Equality that also works where a sequence of numbers is a NumPy array."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, np.ndarray):
        return np.array_equal(one, other)
    if is_dataclass(one):
        return all(map(_same, vars(one).values(), vars(other).values()))
    if isinstance(one, list | tuple) and one and not isinstance(one[0], float | int):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)


class SlotStack:
    """The panels in one column of a row: a lone one, or several, one over another."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots = slots

    @property
    def across(self) -> Need:
        return greatest(slot.across for slot in self.slots)

    def down(self, width: int) -> Need:
        least, wanted, stretches = zip(*(slot.down(width) for slot in self.slots), strict=True)
        return Need(sum(least), sum(wanted) + len(self.slots) - 1, any(stretches))

    def draw(self, width: int, height: int) -> list[Drawing]:
        """Each panel's drawing, with the blank lines under it."""
        if len(self.slots) == 1:
            return [self.slots[0].draw(width, height)]
        needs, gaps = [slot.down(width) for slot in self.slots], len(self.slots) - 1
        spacing = int(
            height - self.down(width).least >= gaps * (4 if self.down(width).stretches else 1)
        )
        drawings = []
        for slot, rows in zip(
            self.slots, share_height(needs, height - spacing * gaps), strict=True
        ):
            drawing = slot.draw(width, rows)
            blank = 0 if slot is self.slots[-1] else rows + spacing - len(drawing.lines)
            drawings.append(drawing._replace(lines=drawing.lines + [[]] * blank))
        return drawings

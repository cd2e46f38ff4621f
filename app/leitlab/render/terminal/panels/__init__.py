"""A module for each kind of panel, with the functions of `Kind`. slots.py lists them.

The layout draws a panel's title; a module measures and draws what is under it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from leitlab.render.terminal.lines import Line
from leitlab.render.terminal.palette import Palette

WIDE = 100  # columns: a panel this wide spreads out down the window too, if there is room


class Need(NamedTuple):
    """Cells, across or down. A panel that stretches can use any size from `least` up."""

    least: int
    wanted: int
    stretches: bool = False


def greatest(needs: Iterable[Need]) -> Need:
    """The need that covers them all."""
    least, wanted, stretches = zip(*needs, strict=True)
    return Need(max(least), max(wanted), any(stretches))


@dataclass(frozen=True)
class Ruler:
    """Turns a column into a value of x. `low` is at column `first`, and `high` at `last`."""

    control: str
    first: int
    last: int
    low: float
    high: float

    def value_at(self, column: int) -> float:
        share = (column - self.first) / max(self.last - self.first, 1)
        return self.low + min(max(share, 0), 1) * (self.high - self.low)

    def column_of(self, value: float) -> int:
        share = (value - self.low) / (self.high - self.low)
        return self.first + round(min(max(0, share), 1) * (self.last - self.first))


class Drawing(NamedTuple):
    lines: list[Line]
    ruler: Ruler | None = None
    folded: bool = False  # whether a part was left out, for want of room


class Kind(Protocol):
    def across(self, panel: Any) -> Need: ...

    def down(self, panel: Any, width: int) -> Need: ...

    def draw(self, panel: Any, width: int, height: int, palette: Palette) -> Drawing: ...

"""A grid of cells to draw on, in braille dots (2 across and 4 down a cell) and whole glyphs."""

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style

from leitlab.render.terminal.lines import Line
from leitlab.render.terminal.palette import EIGHTH_BLOCKS

Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]

_BRAILLE = 0x2800
DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint32)
_SPACE = ord(" ")
EIGHTHS = np.array([ord(block) for block in EIGHTH_BLOCKS], np.uint32)
BAR_STUBS = np.array([ord(stub) for stub in " ─━▀"], np.uint32)  # from the middle of a cell up


class Canvas:
    """Rows count down from the top. What is drawn later covers what was drawn before."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._codes = np.full((height, width), _SPACE, "<u4")
        self._style_ids = np.zeros((height, width), np.intp)
        self._styles: list[Style | None] = [None]
        self._tint_ids = np.zeros((height, width), np.intp)
        self._tints: dict[Style | None, int] = {None: 0}

    def tint(self, rows: slice | Integers, columns: slice | Integers, style: Style | None) -> None:
        """Sets the background of cells."""
        self._tint_ids[rows, columns] = self._tints.setdefault(style, len(self._tints))

    def blank(self) -> Mask:
        return np.asarray(self._codes == _SPACE)

    def dots(self, lit: Mask, style: Style, clear: bool = False) -> None:
        """Draws `4 * height` by `2 * width` dots. They join a cell's own dots, unless `clear`."""
        bits = np.zeros_like(self._codes)
        for (down, across), bit in np.ndenumerate(DOT_BITS):
            bits += lit[down::4, across::2] * bit
        if clear:
            bits[np.isin(self._codes, [*EIGHTHS[1:-1], *BAR_STUBS[1:]])] = 0  # a bar's ends
        rows, columns = bits.nonzero()
        under = self._codes[rows, columns]
        under[clear | (under >> 8 != _BRAILLE >> 8)] = _BRAILLE
        self.put(rows, columns, under | bits[rows, columns], style)

    def put(
        self,
        rows: Integers | int,
        columns: Integers | int,
        glyphs: NDArray[np.uint32] | str,
        style: Style,
    ) -> None:
        """Sets cells to one glyph, or each to its own code point."""
        self._styles.append(style)
        self._codes[rows, columns] = ord(glyphs) if isinstance(glyphs, str) else glyphs
        self._style_ids[rows, columns] = len(self._styles) - 1

    def lines(self) -> list[Line]:
        # A blank takes the style before it: fewer, longer runs are quicker to send to a terminal.
        last_drawn = np.where(self._codes != _SPACE, np.arange(self.width), 0)
        ids = np.take_along_axis(self._style_ids, np.maximum.accumulate(last_drawn, axis=1), axis=1)
        styles = [a + b if a and b else a or b for a in self._tints for b in self._styles]
        ids += self._tint_ids * len(self._styles)
        opens_run = np.ones(ids.shape, bool)
        opens_run[:, 1:] = ids[:, 1:] != ids[:, :-1]
        starts = np.flatnonzero(opens_run).tolist()
        text = self._codes.tobytes().decode("utf-32-le")
        lines: list[Line] = [[] for _ in range(self.height)]
        runs = zip(starts, [*starts[1:], len(text)], ids[opens_run].tolist(), strict=True)
        for start, end, style_id in runs:
            lines[start // self.width].append(Segment(text[start:end], styles[style_id]))
        return lines


def trace(x: Integers, y: Integers) -> tuple[Integers, Integers]:
    """Every dot, in order, on the straight lines from each point to the next."""
    x, y = _thinned(x, y)
    columns, rows = strokes(x[:-1], y[:-1], x[1:], y[1:])
    return np.append(columns, x[-1]), np.append(rows, y[-1])


def strokes(x: Integers, y: Integers, to_x: Integers, to_y: Integers) -> tuple[Integers, Integers]:
    """Every dot, in order, on straight lines, but for the last dot of each."""
    across, down = to_x - x, to_y - y
    lengths = np.maximum(np.abs(across), np.abs(down))
    segment = np.repeat(np.arange(len(lengths)), lengths)
    share = (np.arange(len(segment)) - (np.cumsum(lengths) - lengths)[segment]) / lengths[segment]
    return (
        x[segment] + np.rint(across[segment] * share).astype(np.intp),
        y[segment] + np.rint(down[segment] * share).astype(np.intp),
    )


def _thinned(x: Integers, y: Integers) -> tuple[Integers, Integers]:
    """Of a run of points in one column, only its ends and its extremes change the picture."""
    firsts = np.append(0, np.flatnonzero(x[1:] != x[:-1]) + 1)
    first, last = y[firsts], y[np.append(firsts[1:], len(y)) - 1]
    least, most = np.minimum.reduceat(y, firsts), np.maximum.reduceat(y, firsts)
    # Visiting the nearer extreme first never goes over a dot twice, which would fill in dashes.
    rising = first <= last
    visits = [first, np.where(rising, least, most), np.where(rising, most, least), last]
    return np.repeat(x[firsts], 4), np.column_stack(visits).ravel()

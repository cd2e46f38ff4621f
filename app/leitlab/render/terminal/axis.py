"""The x axis under a plot: its rule, the labels of its guides, its numbers and its name."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment

from leitlab.render.terminal.lines import Line, clean, gap, line_width, wrap
from leitlab.render.terminal.palette import Palette
from leitlab.render.terminal.panels import Ruler
from leitlab.render.ticks import round_ticks
from leitlab.scene import Guide

GUIDE = "┃"


def x_axis(
    ruler: Ruler,
    guides: Sequence[Guide],
    width: int,
    palette: Palette,
    ends: tuple[str, str],
    whole: bool = False,
) -> list[Line]:
    """The rule, with its `ends` just outside the ruler, and the numbers under it."""
    columns = range(ruler.first, ruler.last + 1)
    for most in range(min(max(len(columns) // 6 + 1, 3), 11), 0, -1):
        ticks = round_ticks(ruler.low, ruler.high, most, whole)
        numbers = _numbers([(ruler.column_of(at), label) for at, label in ticks], width)
        if numbers is not None:
            break
    marked = {ruler.column_of(tick.at) for tick in ticks}
    rule = ends[0].rjust(ruler.first) + "".join("┬" if at in marked else "─" for at in columns)
    ruled = _with_guides(rule + ends[1], ruler, guides, width, palette)
    return [*ruled, [Segment(numbers or "", palette.style("muted"))]]


def _with_guides(
    rule: str, ruler: Ruler, guides: Sequence[Guide], width: int, palette: Palette
) -> list[Line]:
    """Labels are set into the rule, unless they would collide. Then each has a line to itself."""
    muted, accent = palette.style("muted"), palette.style("accent", bold=True)
    labels = [(ruler.column_of(guide.at), guide.label) for guide in guides if guide.label]
    ruled, end = [], 0
    for column, label in sorted(labels):
        length = cell_len(text := f" {clean(label)} ")
        if length > width or (start := _start(column, length, width)) < end:
            break
        ruled += [Segment(rule[end:start].ljust(start - end), muted), Segment(text, accent)]
        end = start + length
    else:
        return [[*ruled, Segment(rule[end:], muted)]]
    own_lines = [
        [gap(_start(column, cell_len(text), width)), Segment(text, accent)]
        for column, label in labels
        for text in wrap(label, width)
    ]
    return [*own_lines, [Segment(rule, muted)]]


def _numbers(labels: Sequence[tuple[int, str]], width: int) -> str | None:
    """Each label centred on its column, or None if they would touch."""
    text = ""
    for column, label in labels:
        start = _start(column, len(label), width)
        if (text and start <= len(text)) or len(label) > width:
            return None
        text = text.ljust(start) + label
    return text


def _start(column: int, length: int, width: int) -> int:
    return max(min(column - length // 2, width - length), 0)


def caption(label: str, key: list[Line], ruler: Ruler, width: int, palette: Palette) -> list[Line]:
    """The axis's name, as near its middle as can be, and a key beside the name or under it."""
    middle, muted = (ruler.first + ruler.last) // 2, palette.style("muted")
    names = wrap(label and f"{label} →", width)
    if len(names) == len(key) == 1:
        room, length = width - line_width(key[0]), cell_len(names[0])
        if length + 3 <= room:
            start = _start(middle, length, room - 3)
            return [[gap(start), Segment(names[0], muted), gap(room - start - length), *key[0]]]
    return [[gap(_start(middle, cell_len(n), width)), Segment(n, muted)] for n in names] + key

"""A mark for each case, or for several where the room is short, filled in column by column."""

from itertools import count, groupby
from math import ceil

from rich.segment import Segment

from leitlab.render.terminal.lines import Line, legend
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.scene import Crowd, Tone

_LEAST_ROWS, _MOST_ROWS = 7, 20


def across(crowd: Crowd) -> Need:
    return Need(30, 102, stretches=True)


def down(crowd: Crowd, width: int) -> Need:
    least = min(_LEAST_ROWS, ceil(crowd.size / width))
    wanted = min(_MOST_ROWS, ceil(crowd.size / _columns(crowd.size, width // 2)))
    # The longest key, so that the marks keep their rows whatever the scale.
    key = len(_key(crowd, crowd.size if crowd.size > least * width else 1, width, NONE))
    return Need(least + key, wanted + key)


def draw(crowd: Crowd, width: int, height: int, palette: Palette) -> Drawing:
    for each in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        key = _key(crowd, each, width, palette)
        room = max(height - len(key), 1)
        if ceil(crowd.size / each) <= room * width:
            break
    tones = crowd.marks(each)
    spaced = len(tones) <= room * (width // 2)
    rows = min(room, ceil(len(tones) / _columns(len(tones), width // (1 + spaced))))
    return Drawing([*(_row(tones[at::rows], spaced, palette) for at in range(rows)), *key])


def _columns(marks: int, most: int) -> int:
    """A round number where it fits, so that the marks can be counted."""
    return min(most, 20 if marks <= 100 else 50 if most < 100 else 100)


def _row(tones: list[Tone], spaced: bool, palette: Palette) -> Line:
    return [
        Segment((glyph(tone) + " " * spaced) * len(list(run)), palette.style(tone))
        for tone, run in groupby(tones)
    ]


def _key(crowd: Crowd, each: int, width: int, palette: Palette) -> list[Line]:
    entries = [
        (Segment(glyph(group.tone), palette.style(group.tone)), f"{group.label}: {group.count:,}")
        for group in crowd.groups
    ]
    return legend([*entries, *[(Segment(""), f"(a mark is {each:,})")] * (each > 1)], width)

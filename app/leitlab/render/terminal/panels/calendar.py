"""A calendar: a column for each week, as many of the latest as fit."""

from dataclasses import replace

from rich.segment import Segment
from rich.style import Style

from leitlab.render.panel_content import SHADES, WEEKDAYS, months, weeks
from leitlab.render.terminal.palette import SHADE_BLOCKS, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.scene import Calendar

_MARGIN, _LEAST_WEEKS = 4, 13
_HEIGHT = len(WEEKDAYS) + 2


def across(calendar: Calendar) -> Need:
    count = len(weeks(calendar))
    return Need(_MARGIN + 2 * min(count, _LEAST_WEEKS), _MARGIN + 2 * count)


def down(calendar: Calendar, width: int) -> Need:
    return Need(_HEIGHT, _HEIGHT)


def draw(calendar: Calendar, width: int, height: int, palette: Palette) -> Drawing:
    cut = 7 * max(len(weeks(calendar)) - (width - _MARGIN) // 2, 0)
    calendar = replace(calendar, first=calendar.first + cut, counts=calendar.counts[cut:])
    muted = palette.style("muted")
    marks = [Segment("· ", muted), *(_mark(shade + 1, palette) for shade in range(SHADES))]
    names = ""
    for week, name in months(calendar).items():
        if (left := _MARGIN + 2 * week) + len(name) <= width:
            names = names.ljust(left) + name
    shades = weeks(calendar)
    days = [
        [Segment(name.ljust(_MARGIN), muted), *(marks[w[day]] for w in shades if day < len(w))]
        for day, name in enumerate(WEEKDAYS)
    ]
    most = Segment(f"{max(calendar.counts, default=0):,}", muted)
    key = [Segment("0 ".rjust(_MARGIN + 2), muted), *marks, most]
    return Drawing([[Segment(names, muted)], *days, key])


def _mark(shade: int, palette: Palette) -> Segment:
    if tint := palette.tint("good", 0.12 + 0.88 * shade / SHADES):
        return Segment("■ ", Style(color=tint.bgcolor))
    return Segment(f"{SHADE_BLOCKS[shade - 1]} ")

"""A calendar: a column for each week, and a square for each day."""

from leitlab.render.figure.axes import TICK
from leitlab.render.figure.sheet import Box, Need, Sheet
from leitlab.render.figure.style import FAINT, look, tint
from leitlab.render.panel_content import SHADES, WEEKDAYS, months, weeks
from leitlab.scene import Calendar

_MARGIN, _SMALLEST, _LARGEST = 28, 11, 16


def need(calendar: Calendar) -> Need:
    count = len(weeks(calendar))
    return Need(_MARGIN + _SMALLEST * count, _MARGIN + _LARGEST * count)


def draw(sheet: Sheet, calendar: Calendar, box: Box) -> float:
    shades = weeks(calendar)
    side = min((box.width - _MARGIN) / max(len(shades), 1), _LARGEST)
    left, top = box.left + _MARGIN, box.top + TICK.leading + 2

    def place(week: float, day: float, width: float = side - 2) -> Box:
        return Box(left + week * side, top + day * side, width, side - 2)

    def square(at: Box, shade: int) -> None:
        colour = tint(look("good").colour, shade / SHADES) if shade else tint(FAINT, 0.08)
        sheet.patch(at, 2, facecolor=colour, linewidth=0)

    for week, name in months(calendar).items():
        sheet.write(name, Box(left + week * side, box.top, 40), TICK)
    for day, name in enumerate(WEEKDAYS):
        sheet.write(name, place(0, day, _MARGIN)._replace(left=box.left), TICK)
    for week, days in enumerate(shades):
        for day, shade in enumerate(days):
            square(place(week, day), shade)
    key = len(WEEKDAYS) + 0.5
    sheet.write("0", place(0, key), TICK, "center")
    for shade in range(SHADES + 1):
        square(place(1 + shade, key), shade)
    sheet.write(f"{max(calendar.counts, default=0):,}", place(SHADES + 2.2, key, 60), TICK)
    return place(0, key).bottom - box.top

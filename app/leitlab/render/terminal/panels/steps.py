"""Working, a line at a time. The last line is the result."""

from leitlab.render.panel_content import step_lines
from leitlab.render.terminal.lines import Line, gap, paragraph, text_width, wrap
from leitlab.render.terminal.palette import NONE, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.scene import Steps


def across(steps: Steps) -> Need:
    longest = max(map(text_width, step_lines(steps)), default=0)
    return Need(min(longest, 28), longest)


def down(steps: Steps, width: int) -> Need:
    height = len(draw(steps, width, 0, NONE).lines)
    return Need(height, height)


def draw(steps: Steps, width: int, height: int, palette: Palette) -> Drawing:
    lines: list[Line] = []
    for number, text in enumerate(step_lines(steps), 1):
        style = palette.style(bold=number == len(steps.lines))
        room = width if len(wrap(text, width)) <= 1 else width - 2
        first, *more = paragraph(text, room, style) or [[]]
        lines += [first, *([gap(2), *line] for line in more)]
    return Drawing(lines)

"""Working, a line at a time. The last line is the result."""

from leitlab.render.figure.sheet import Box, Need, Sheet
from leitlab.render.figure.style import Pen
from leitlab.render.panel_content import step_lines
from leitlab.scene import Steps


def _lines_and_pens(steps: Steps) -> list[tuple[str, Pen]]:
    """In type of one width, since working is lined up with spaces."""
    last = len(step_lines(steps)) - 1
    return [(line, Pen(9, bold=at == last, mono=True)) for at, line in enumerate(step_lines(steps))]


def need(steps: Steps) -> Need:
    longest = max((pen.width(line) for line, pen in _lines_and_pens(steps)), default=0)
    return Need(min(longest, 260), min(longest, 520))


def draw(sheet: Sheet, steps: Steps, box: Box) -> float:
    height = 0.0
    for line, pen in _lines_and_pens(steps):
        height += sheet.write(line or " ", Box(box.left, box.top + height, box.width), pen) + 3
    return height

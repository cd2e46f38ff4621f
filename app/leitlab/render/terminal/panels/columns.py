"""Upright bars, each with its count on top and its label underneath."""

from rich.cells import set_cell_size
from rich.segment import Segment

from leitlab.render.terminal.lines import Line, clean, text_width
from leitlab.render.terminal.palette import EIGHTH_BLOCKS, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.scene import Column, Columns

_NARROWEST, _WIDEST = 4, 9


def across(panel: Columns) -> Need:
    return Need(_NARROWEST * len(panel.columns), _WIDEST * len(panel.columns), stretches=True)


def down(panel: Columns, width: int) -> Need:
    return Need(4, 13, stretches=True)


def draw(panel: Columns, width: int, height: int, palette: Palette) -> Drawing:
    each = min(max(width // max(len(panel.columns), 1), 2), _WIDEST)
    levels = max(height - 1, 2)  # the top one is for the count of the tallest

    def cell(column: Column, level: int) -> Segment:
        # Rounded up, so that a count of one still shows.
        eighths = -(-column.count * 8 * (levels - 1) // panel.full) - 8 * level
        if eighths > 0:
            block = EIGHTH_BLOCKS[min(eighths, 8)]
            return Segment(block * (each - 1) + " ", palette.style(column.tone))
        text = _fitted(column.count, each - 1) if eighths > -8 else ""
        return Segment(_centred(text, each), palette.style("plain" if column.count else "muted"))

    columns = panel.columns[: width // each]
    lines: list[Line] = [[cell(c, level) for c in columns] for level in reversed(range(levels))]
    labels = "".join(_centred(column.label, each) for column in columns)
    return Drawing([*lines, [Segment(labels, palette.style("muted"))]])


def _centred(text: str, width: int) -> str:
    return set_cell_size(" " * ((width - text_width(text)) // 2) + clean(text), width)


def _fitted(count: int, width: int) -> str:
    """The count as exactly as there is room for: 1,234, 1.2k or 1k."""
    forms = [f"{count:,}", str(count)]
    if count >= 1000:
        forms += [f"{count / 1e3:.1f}k", f"{count / 1e3:.0f}k"]
    if count >= 99_500:
        forms.append(f"{count / 1e6:.1f}M".removeprefix("0"))
    return next((form for form in forms if len(form) <= width), "")

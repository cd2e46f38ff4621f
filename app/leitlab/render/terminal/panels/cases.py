"""Cases piled along an axis: a glyph for each while they fit, and a histogram when they do not."""

import numpy as np
from rich.segment import Segment

from leitlab.render.panel_content import count_before, side_notes
from leitlab.render.terminal.axis import GUIDE, caption, x_axis
from leitlab.render.terminal.canvas import Canvas, Integers
from leitlab.render.terminal.lines import Line, beside, hanging, paragraph, text_width
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.terminal.panels import Drawing, Need, Ruler
from leitlab.render.ticks import span
from leitlab.scene import Cases, Lane

_EIGHTHS = np.array([ord(block) for block in " ▁▂▃▄▅▆▇█"], np.uint32)
_MOST_ROWS = 9  # of a lane
_RARE = 3  # times lower than the tallest lane
_MARKS_NOTE = "one mark each"


def across(cases: Cases) -> Need:
    # A label has a quarter of the width, so a long one asks for a little more.
    longest = max((text_width(lane.label) for lane in cases.lanes), default=0)
    return Need(min(max(4 * longest, 40), 44), 80, stretches=True)


def down(cases: Cases, width: int) -> Need:
    ruler = _ruler(cases, width)
    scales = _scales(cases, ruler)
    tallest = max(scales, default=0)
    # The note on the scale is at its longest for a histogram.
    around = len(_under(cases, ruler, width, _scale_note(scales), NONE))
    margins = [_margins(lane, cases.guide.at, ruler, width, NONE) for lane in cases.lanes]
    rows = max((len(side) for pair in margins for side in pair), default=0)
    wanted = max(rows, min(tallest + 1, _MOST_ROWS), width // 24)
    return Need(around + rows * len(margins), around + wanted * len(margins), stretches=True)


def draw(cases: Cases, width: int, height: int, palette: Palette) -> Drawing:
    ruler = _ruler(cases, width)
    scales = _scales(cases, ruler)
    lines: list[Line] = []
    under = _under(cases, ruler, width, _scale_note(scales), palette)
    rows = (height - len(under)) // max(len(cases.lanes), 1)
    if max(scales, default=0) <= rows:
        under = _under(cases, ruler, width, _MARKS_NOTE, palette)
    for lane, tallest in zip(cases.lanes, scales, strict=True):
        canvas = _piles(lane, cases.guide.at, ruler, rows, tallest, palette)
        before, past = _margins(lane, cases.guide.at, ruler, width, palette)
        lines += beside(
            [
                ([[]] * (rows - len(before)) + before, ruler.first - 1),
                (canvas.lines(), canvas.width + 1),
                ([[]] * (rows - len(past)) + past, width - ruler.last - 3),
            ]
        )
    return Drawing(lines + under, ruler)


def _ruler(cases: Cases, width: int) -> Ruler:
    """Margins hold the notes. They allow for any count, so that the axis stays put."""
    left = right = 0
    for lane in cases.lanes:
        count = len(f"{len(lane.values):,}")
        before, past = (
            text_width("".join(c for c in note if c not in "0123456789,")) + count + 2
            for note in lane.notes
        )
        left, right = max(left, before, text_width(lane.label)), max(right, past)
    left, right = (min(max(margin, 5), width // 4) for margin in (left, right))
    return Ruler(cases.control, left + 2, width - right - 3, *span(cases.x))


def _edges(lane: Lane, ruler: Ruler) -> Integers:
    """How many cases lie before each column of the ruler, and then how many there are in all."""
    steps = ruler.last - ruler.first
    borders = ruler.low + (np.arange(steps) + 0.5) * ((ruler.high - ruler.low) / max(steps, 1))
    return np.array([0, *(count_before(lane, at) for at in borders.tolist()), len(lane.values)])


def _scales(cases: Cases, ruler: Ruler) -> list[int]:
    """The pile that fills each lane. A rare class has its own, or it would be a flat line."""
    piles = [int(np.diff(_edges(lane, ruler)).max()) for lane in cases.lanes]
    return [pile if 0 < pile * _RARE <= max(piles) else max(piles) for pile in piles]


def _piles(
    lane: Lane, at: float, ruler: Ruler, rows: int, tallest: int, palette: Palette
) -> Canvas:
    """The piles stand a column back from the guide, which splits the pile that it falls in."""
    edges, n_before = _edges(lane, ruler), count_before(lane, at)
    canvas = Canvas(len(edges) + 1, rows)
    guide = ruler.column_of(at) - ruler.first + 1
    levels = np.arange(rows)[::-1, None]
    sides = np.diff(np.minimum(edges, n_before)), np.diff(np.maximum(edges, n_before))
    for side, (counts, tone) in enumerate(zip(sides, lane.tones, strict=True)):
        # A case on the very border of two columns may round to the other one than the guide.
        columns = np.arange(len(counts)) + 2 * side
        columns = np.maximum(columns, guide + 1) if side else np.minimum(columns, guide - 1)
        piles = np.bincount(columns, counts, canvas.width)
        if tallest <= rows:
            cells = (levels < piles).nonzero()
            canvas.put(cells[0], cells[1], glyph(tone), palette.style(tone))
        else:
            # Rounding up keeps a lone case in sight; the spare eighths keep the lanes apart.
            heights = np.ceil(piles / tallest * (rows * 8 - 3)).astype(np.intp)
            eighths = np.clip(heights - levels * 8, 0, 8)
            cells = eighths.nonzero()
            canvas.put(cells[0], cells[1], _EIGHTHS[eighths[cells]], palette.style(tone))
    canvas.put(np.arange(rows), guide, GUIDE, palette.style("accent"))
    return canvas


def _margins(
    lane: Lane, at: float, ruler: Ruler, width: int, palette: Palette
) -> tuple[list[Line], list[Line]]:
    """What is written left of a lane and right of it: its name, and the count on each side."""
    rooms = ruler.first - 2, width - ruler.last - 3
    before, past = (
        hanging(
            Segment(f"{glyph(tone)} ", palette.style(tone)),
            note,
            room,
            palette.style(tone, bold=True),
        )
        for note, tone, room in zip(side_notes(lane, at), lane.tones, rooms, strict=True)
    )
    return paragraph(lane.label, rooms[0]) + before, past


def _scale_note(scales: list[int]) -> str:
    if len(set(scales)) > 1:
        return "tallest bars: " + " and ".join(f"{scale:,}" for scale in scales)
    return f"tallest bar: {max(scales, default=0):,}"


def _under(cases: Cases, ruler: Ruler, width: int, note: str, palette: Palette) -> list[Line]:
    key = paragraph(note, width, palette.style("muted"))
    axis = x_axis(ruler, [cases.guide], width, palette, ends=("─", "─"))
    return axis + caption(cases.x.label, key, ruler, width, palette)

"""Cases piled along an axis: a glyph for each while they fit, and a histogram when they do not."""

from typing import NamedTuple

import numpy as np

from leitlab.render.panel_content import count_before, side_notes
from leitlab.render.terminal.axis import GUIDE, caption, x_axis
from leitlab.render.terminal.canvas import EIGHTHS, Canvas, Integers
from leitlab.render.terminal.lines import Line, beside, clean, line_width, paragraph, text_width
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.terminal.panels import Drawing, Need, Ruler
from leitlab.render.ticks import span
from leitlab.scene import Cases, Lane

_MOST_ROWS = 9  # of a lane, in a narrow window
_NAME_ROWS = 6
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
    named = any(lane.names for lane in cases.lanes)
    most = max(_MOST_ROWS, width // 7)
    wanted = max(rows, min(tallest + 1 + _NAME_ROWS * named, most), width // 24)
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
        before, past = _margins(lane, cases.guide.at, ruler, width, palette)
        # Names may reach into as much of the left margin as this lane's own words leave free.
        left = min(max(map(line_width, before), default=0) + 1, ruler.first - 1)
        canvas = Canvas(ruler.last + 2 - left, rows)
        _draw_piles(canvas, ruler.first - 1 - left, lane, cases.guide.at, ruler, tallest, palette)
        lines += beside(
            [
                ([[]] * (rows - len(before)) + before, left),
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
        before, past = ("".join(c for c in note if c not in "0123456789,") for note in lane.notes)
        # On the right there is no lane's name, so a note of several words may take two lines.
        last_word = max(map(text_width, past.split()), default=0) + 1
        left = max(left, text_width(before) + count, text_width(lane.label))
        right = max(right, last_word + count)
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


def _draw_piles(
    canvas: Canvas, first: int, lane: Lane, at: float, ruler: Ruler, tallest: int, palette: Palette
) -> None:
    """The piles stand a column back from the guide, which splits the pile that it falls in."""
    edges, n_before, rows = _edges(lane, ruler), count_before(lane, at), canvas.height
    guide = first + ruler.column_of(at) - ruler.first + 1
    levels = np.arange(rows)[::-1, None]
    sides = np.diff(np.minimum(edges, n_before)), np.diff(np.maximum(edges, n_before))
    places = []
    for side, (counts, tone) in enumerate(zip(sides, lane.tones, strict=True)):
        # A case on the very border of two columns may round to the other one than the guide.
        columns = first + np.arange(len(counts)) + 2 * side
        columns = np.maximum(columns, guide + 1) if side else np.minimum(columns, guide - 1)
        piles = np.bincount(columns, counts, canvas.width)
        if tallest <= rows:
            places += columns.repeat(counts).tolist() if lane.names else []
            cells = (levels < piles).nonzero()
            canvas.put(cells[0], cells[1], glyph(tone), palette.style(tone))
        else:
            # Rounding up keeps a lone case in sight; the spare eighths keep the lanes apart.
            heights = np.ceil(piles / tallest * (rows * 8 - 3)).astype(np.intp)
            eighths = np.clip(heights - levels * 8, 0, 8)
            cells = eighths.nonzero()
            canvas.put(cells[0], cells[1], EIGHTHS[eighths[cells]], palette.style(tone))
    canvas.put(np.arange(rows), guide, GUIDE, palette.style("accent"))
    for name in _placed_names(lane, places, guide, canvas):
        style = palette.style(lane.tones[name.column > guide])
        canvas.put(rows - 1 - np.array(name.leader, np.intp), name.column, "│", style)
        letters = np.array([ord(letter) for letter in name.text], np.uint32)
        canvas.put(rows - 1 - name.level, np.array(name.columns), letters, style)


class _Name(NamedTuple):
    text: str  # with the corner that joins it to its leader
    columns: range
    level: int  # rows above the lane's floor
    column: int  # of its mark
    leader: range  # the levels between it and its mark


def _placed_names(lane: Lane, places: list[int], guide: int, canvas: Canvas) -> list[_Name]:
    """As many names as fit: the worst mistake, then others, nearest the guide first."""
    piles: dict[int, list[str]] = {}
    for column, name in zip(places, lane.names, strict=False):
        piles.setdefault(column, []).append(clean(name))
    heights = {guide: canvas.height} | {column: len(names) for column, names in piles.items()}
    kept: dict[int, str] = {}
    placed: list[_Name] = []
    nearest = sorted(piles, key=lambda at: abs(at - guide))
    mistakes = [at for at in nearest if lane.tones[at > guide] == "bad"]
    for column in dict.fromkeys([*mistakes[-1:], *mistakes, *nearest]):
        more = kept | {column: ", ".join(piles[column])}
        if laid_out := _lay_out_names(more, heights, guide, canvas):
            kept, placed = more, laid_out
    return placed


def _lay_out_names(
    names: dict[int, str], pile_heights: dict[int, int], guide: int, canvas: Canvas
) -> list[_Name]:
    """All of them or none. Each points away from the guide if it can, over those further out."""
    heights = [pile_heights.get(column, 0) for column in range(canvas.width)]
    placed = []
    for column in sorted(names, key=lambda at: -abs(at - guide)):
        name, own = names[column], pile_heights[column]
        ways = [(f"{name}╮", column - len(name)), (f"╭{name}", column)]
        for text, start in ways[:: -1 if column > guide else 1]:
            columns = range(start, start + len(text))
            if start < 0 or columns.stop > canvas.width or heights[column] > own:
                continue
            # A space at its far end parts it from the next name, but not from the guide.
            spaced = range(max(start - (start < column), 0), columns.stop + (start == column))
            level = max(
                heights[at] for at in spaced if at in columns or (at != guide and at < canvas.width)
            )
            if level < canvas.height:
                heights[start : columns.stop] = [level + 1] * len(text)
                placed.append(_Name(text, columns, level, column, range(own, level)))
                break
        else:
            return []
    return placed


def _margins(
    lane: Lane, at: float, ruler: Ruler, width: int, palette: Palette
) -> tuple[list[Line], list[Line]]:
    """What is written left of a lane and right of it: its name, and the count on each side."""
    rooms = ruler.first - 2, width - ruler.last - 3
    # No glyph goes with a count: in the cases' own row it would be taken for one more case.
    before, past = (
        paragraph(note, room, palette.style(tone, bold=True))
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

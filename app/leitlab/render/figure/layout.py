"""Lays a scene out on a sheet: the title, rows of panels sized by need, and the sentence."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType

import matplotlib.style
from matplotlib.figure import Figure

from leitlab.render.figure import (
    bars,
    calendar,
    cases,
    chart,
    columns,
    crowd,
    piles,
    steps,
    table,
    tree,
)
from leitlab.render.figure.sheet import Box, Need, Sheet, share_out
from leitlab.render.figure.style import ACCENT, FAINT, Pen, drawable, tint
from leitlab.scene import (
    Bars,
    Calendar,
    Cases,
    Chart,
    Columns,
    Crowd,
    Panel,
    Piles,
    Scene,
    Stack,
    Steps,
    Table,
    Tree,
)

_KINDS: dict[type, ModuleType] = {
    Bars: bars,
    Calendar: calendar,
    Cases: cases,
    Chart: chart,
    Columns: columns,
    Crowd: crowd,
    Piles: piles,
    Steps: steps,
    Table: table,
    Tree: tree,
}
_TITLE, _HEADING, _SENTENCE = Pen(16, bold=True), Pen(10.5, bold=True), Pen(11)
_NARROWEST, _WIDEST, _MARGIN, _GAP = 560, 860, 28, 24  # points
_DPI, _MOST_PIXELS = 200, 40e6
_STYLE = {
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # so that text is as wide as it was measured
    "hatch.linewidth": 0.5,
    "pdf.fonttype": 42,  # which publishers ask for, and which can be searched
    "svg.hashsalt": "leitlab",  # with no date, the same scene gives the same bytes
    "agg.path.chunksize": 2000,
}
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and fonts are shared by all threads

# A fallback font that has no bold face is no news to the user.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


@contextmanager
def house_style() -> Iterator[None]:
    """Our settings, whatever the user's matplotlibrc says."""
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a rare space, or from a bold face
        yield


def picture(scene: Scene, kind: str, dpi: float = _DPI) -> bytes:
    file = io.BytesIO()
    with house_style():
        figure = lay_out(scene)
        dpi = min(dpi, (_MOST_PIXELS / figure.get_size_inches().prod()) ** 0.5)
        metadata = {"Title": drawable(scene.title), **_UNDATED[kind]}
        figure.savefig(file, format=kind, dpi=dpi, metadata=metadata)
    return file.getvalue()


def lay_out(scene: Scene) -> Figure:
    rows = [row for whole in scene.rows for row in _wrapped_row(whole)]
    needs = [_side_by_side(row) for row in rows]
    width = max([_NARROWEST, *(max(need.least, min(need.wanted, _WIDEST)) for need in needs)])
    sheet = Sheet()
    box = Box(_MARGIN, _MARGIN - 6, width)
    box = box.below(sheet.write(scene.title, box, _TITLE) + 12)
    for row in rows:
        box = box.below(_draw_row(sheet, row, box) + _GAP - 6)
    if scene.sentence:
        words = box.inset(14, 10)
        band = box._replace(height=sheet.write(scene.sentence, words.below(8), _SENTENCE) + 16)
        sheet.patch(band, facecolor=tint(FAINT, 0.07), linewidth=0)
        sheet.patch(band._replace(width=3), facecolor=ACCENT, linewidth=0)
        box = box.below(band.height)
    return sheet.finish(width + 2 * _MARGIN, box.top + _MARGIN)


def _need(panel: Panel | Stack) -> Need:
    if isinstance(panel, Stack):
        needs = [Need(0, 0), *map(_need, panel.panels)]
    else:
        heading = _HEADING.width(panel.title)
        needs = [_KINDS[type(panel)].need(panel), Need(min(heading, 150), min(heading, 330))]
    return Need(max(need.least for need in needs), max(need.wanted for need in needs))


def _side_by_side(row: Sequence[Panel | Stack]) -> Need:
    needs, gaps = list(map(_need, row)), _GAP * (len(row) - 1)
    return Need(sum(n.least for n in needs) + gaps, sum(n.wanted for n in needs) + gaps)


def _wrapped_row(row: Sequence[Panel | Stack]) -> list[list[Panel | Stack]]:
    """A row too wide for the page goes on underneath."""
    rows: list[list[Panel | Stack]] = []
    for panel in row:
        if rows and _side_by_side([*rows[-1], panel]).least <= _WIDEST:
            rows[-1].append(panel)
        else:
            rows.append([panel])
    return list(map(_unstacked, rows)) if len(rows) > 1 else rows


def _unstacked(row: list[Panel | Stack]) -> list[Panel | Stack]:
    """A stack that has lost its neighbour has room to stand its panels side by side."""
    match row:
        case [Stack(panels=panels)] if panels and _side_by_side(panels).least <= _WIDEST:
            return list(panels)
    return row


def _draw_row(sheet: Sheet, row: Sequence[Panel | Stack], box: Box) -> float:
    room = box.width - _GAP * (len(row) - 1)
    widths = share_out(list(map(_need, row)), room)
    widths = [width * room / (sum(widths) or 1) for width in widths]
    places = [
        (panel, Box(box.left + sum(widths[:at]) + _GAP * at, box.top, widths[at]))
        for at, panel in enumerate(row)
    ]
    height = 0.0
    # Charts come last, as they grow to the height of their neighbours.
    for panel, place in sorted(places, key=lambda placed: isinstance(placed[0], Chart)):
        height = max(height, _draw(sheet, panel, place._replace(height=height)))
    return height


def _draw(sheet: Sheet, panel: Panel | Stack, box: Box) -> float:
    flat = box._replace(height=0)
    if isinstance(panel, Stack):
        for one in panel.panels:
            flat = flat.below(_draw(sheet, one, flat) + 14)
        return max(flat.top - box.top - 14, 0)
    heading = sheet.write(panel.title, flat, _HEADING, most=4) + 5
    body: float = _KINDS[type(panel)].draw(sheet, panel, box.below(heading))
    return heading + body

"""Making room for pictures among a sheet's lines, at the labels that name them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from leitlab.cards.media import Media
from leitlab.text import printable

if TYPE_CHECKING:
    from leitlab.tui.painter import Fitted, Painter

_LEAST_ROWS = 3
_LONGEST_LEAD = 10  # cells, of a bullet or a choice's letter, beside which a picture starts


class PictureRow(Strip):
    """A line that holds one row of a picture, from column `x`."""

    fitted: "Fitted"
    row: int
    x: int


class Space(NamedTuple):
    width: int
    room: int  # the lines in view
    spare: int  # those of them that the text leaves


class _Label(NamedTuple):
    block: int
    line: int  # on which it ends
    media: Media
    x: int | None  # where it starts, if the picture can take its place
    style: Style


def with_pictures(
    blocks: Sequence[list[Strip]],
    painter: "Painter",
    folder: Path,
    console: Console,
    space: Space,
) -> list[list[Strip]]:
    """The pictures share the spare lines. If those are too few, the sheet will scroll."""
    width, room, spare = space
    labels = list(islice(_labels(blocks), painter.MOST_PICTURES))
    found = {label: painter.picture(folder, label.media) for label in labels}
    added: dict[_Label, list[Strip]] = {}
    pictures = []
    for label, picture in found.items():
        if isinstance(picture, str):
            message = Text.assemble((printable(picture), "yellow")).wrap(console, width)
            added[label] = [Strip(line.render(console)) for line in message]
            spare -= len(message)
        elif picture:
            pictures.append((label, picture))
            spare += label.x is not None
    least = max(room // (len(pictures) + 1), _LEAST_ROWS)
    # What a low picture leaves of its share goes to the taller ones.
    pictures.sort(key=lambda pair: painter.fit(pair[1], width, room).rows)
    share = tallest = 0
    for done, (label, picture) in enumerate(pictures):
        if not share or tallest < share:  # otherwise like pictures, as choices are, would differ
            share = max(spare // (len(pictures) - done), least)
        fitted = painter.fit(picture, max(1, width - (label.x or 0)), share)
        spare, tallest = spare - fitted.rows, fitted.rows
        added[label] = list(_rows(fitted, painter, label, blocks[label.block][label.line]))
    result = [list(lines) for lines in blocks]
    for label in reversed(labels):
        if lines := added.get(label):
            replaces = label.x is not None and isinstance(lines[0], PictureRow)
            result[label.block][label.line + 1 - replaces : label.line + 1] = lines
    return result


def names_a_picture(lines: list[Strip]) -> bool:
    return any("[picture" in line.text for line in lines) and any(_labels([lines]))


def _labels(blocks: Sequence[list[Strip]]) -> Iterator[_Label]:
    for block, lines in enumerate(blocks):
        for number, line in enumerate(lines):
            x = 0
            for named, group in groupby(line, lambda s: s.style and s.style.meta.get("picture")):
                run = Strip(group)
                if named and run.text.rstrip().endswith("]"):
                    is_last = not line.crop(x + run.cell_length).text.strip()
                    is_whole = run.text.startswith("[picture") and run.text.count("[picture") == 1
                    start = x if is_whole and is_last and x <= _LONGEST_LEAD else None
                    meta = (next(iter(run)).style or Style()).meta
                    media = Media("picture", "", *named)
                    yield _Label(block, number, media, start, Style(meta=meta | {"picture": ""}))
                x += run.cell_length


def _rows(fitted: "Fitted", painter: "Painter", label: _Label, line: Strip) -> Iterator[Strip]:
    x = label.x or 0
    # A click on a choice's picture picks the choice.
    click = label.style if "action" in label.style.meta else None
    for number, cells in enumerate(painter.cells(fitted)):
        lead = [Segment(" " * x)] if number else list(line.crop(0, x))
        row = PictureRow([*lead, *Segment.apply_style(cells, click)])
        row.fitted, row.row, row.x = fitted, number, x
        yield row

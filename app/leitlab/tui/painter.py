"""Cards' pictures: read and encoded off the UI thread, and drawn over the cells left for them."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar, cast

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.geometry import Region
from textual.screen import Screen

from leitlab.cards.media import Media, media_file
from leitlab.errors import LeitlabError
from leitlab.tui.terminal import Enquiry, Graphics

if TYPE_CHECKING:
    from PIL.Image import Image

_KEPT_FOR = 10  # turns in which a result may go unused, which is a few cards
_USUAL_CELL = 20  # pixels high. A taller cell means a dense screen, where pictures are enlarged
_KITTY_CLEAR = "\x1b_Ga=d,d=A,q=2\x1b\\"
_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Picture:
    image: "Image"


class Fitted(NamedTuple):
    """A picture at the size in pixels at which it is shown."""

    picture: Picture
    width: int
    height: int
    graphics: Graphics

    @property
    def columns(self) -> int:
        return ceil(self.width / self.graphics.cell[0])

    @property
    def rows(self) -> int:
        return ceil(self.height / self.graphics.cell[1])


class _Placed(NamedTuple):
    fitted: Fitted
    rows: range  # those that are in view
    columns: int  # that are in view, from the left
    x: int
    y: int

    @property
    def next_row(self) -> "_Placed":
        row = self.rows.stop
        return self._replace(rows=range(row, row + 1), y=self.y + len(self.rows))


class _Sheet(Protocol):
    def picture_rows(self) -> Iterator[tuple[Fitted, int, int, int]]: ...
    def show_pictures_again(self) -> None: ...


def _sheets(screen: Screen[Any]) -> list[_Sheet]:
    return cast(list[_Sheet], [*screen.query("ScrollingSheet")])


class Painter:
    """What is not ready is None, and the sheets that show pictures are set out again when it is."""

    MOST_PICTURES = 16  # on one sheet. Any more stay labels

    def __init__(self, app: App[Any], write: Callable[[str], None]) -> None:
        self._app, self._write = app, write
        self.graphics = Graphics()
        self._enquiry = Enquiry(app, write, self._answered)
        self._turn = 0  # counts the frames that asked for something new
        self._results: dict[Hashable, tuple[Any, int]] = {}  # each with the turn of its last use
        self._wanted: dict[Hashable, tuple[Callable[[], Any], Callable[[], None]]] = {}
        self._is_working = self._wants_more = False
        self._drawn: list[_Placed] = []
        self.is_overwritten = False  # whether text has been painted where a picture may be
        app.call_after_refresh(self._enquiry.ask)
        app.app_resume_signal.subscribe(app, lambda _: self._forget_drawn())

    def takes(self, event: events.Event) -> bool:
        if isinstance(event, events.Resize) and self.graphics.protocol != "blocks":
            self._forget_drawn()
            self._enquiry.ask()  # the font's size may be what changed
        return self._enquiry.takes(event)

    def picture(self, folder: Path, media: Media) -> Picture | str | None:
        """Or why it cannot be shown."""
        try:
            path = media_file(folder, media)
            facts = path.stat()
        except (LeitlabError, OSError) as error:
            return str(error)
        key = path, media.masks, facts.st_mtime_ns, facts.st_size
        return self._result(key, partial(_read, folder, media), self._set_out_again)

    def fit(self, picture: Picture, columns: int, rows: int) -> Fitted:
        (across, down), (widest, tallest) = self.graphics.cell, self.graphics.largest
        width, height = picture.image.size
        scale = min(
            max(1, down / _USUAL_CELL),
            min(columns * across, widest) / width,
            min(rows * down, tallest) / height,
        )
        width, height = max(1, int(width * scale)), max(1, int(height * scale))
        return Fitted(picture, width, height, self.graphics)

    def cells(self, fitted: Fitted) -> list[list[Segment]]:
        """Half blocks, or else the empty cells that the picture will cover."""
        rough = None
        if self.graphics.protocol == "blocks":
            rough = self._result(fitted, partial(_rough, fitted), self._set_out_again)
        return rough or [[Segment(" " * fitted.columns)]] * fitted.rows

    def paint(self) -> None:
        """After each frame. Text wipes out sixels, but kitty's pictures stay until deleted."""
        self._start_work()
        if self.graphics.protocol == "blocks" or not self._app.screen_stack:
            return
        ready = {
            placed: code
            for placed in self._in_view()
            if (code := self._result(placed[:3], partial(_encoded, placed), self._repaint))
        }
        self._start_work()
        is_kitty = self.graphics.protocol == "kitty"
        if [*ready] != self._drawn or (self.is_overwritten and ready and not is_kitty):
            codes = [f"\x1b[{at.y + 1};{at.x + 1}H{code}" for at, code in ready.items()]
            self._write("".join(["\x1b7", _KITTY_CLEAR * is_kitty, *codes, "\x1b8"]))
        self._drawn, self.is_overwritten = [*ready], False

    def _repaint(self) -> None:
        self._app.call_after_refresh(self.paint)

    def _in_view(self) -> list[_Placed]:
        """Of the top screen, in pieces that stop short of the messages at its right."""
        screen = self._app.screen
        messages = [toast.region for toast in screen.query("Toast")]
        pieces: list[_Placed] = []
        for sheet in _sheets(screen):
            for fitted, row, x, y in sheet.picture_rows():
                covering = filter(Region(x, y, fitted.columns, 1).overlaps, messages)
                columns = min((message.x - x for message in covering), default=fitted.columns)
                piece = _Placed(fitted, range(row, row + 1), columns, x, y)
                if pieces and pieces[-1].next_row == piece:
                    pieces[-1] = pieces[-1]._replace(rows=range(pieces[-1].rows.start, row + 1))
                elif columns > 0:
                    pieces.append(piece)
        return pieces

    def _result(
        self, key: Hashable, work: Callable[[], _T], on_ready: Callable[[], None]
    ) -> _T | None:
        if key in self._results:
            result: _T = self._results[key][0]
            self._results[key] = result, self._turn
            return result
        self._wants_more |= key not in self._wanted
        self._wanted[key] = work, on_ready
        if len(self._wanted) > 2 * self.MOST_PICTURES:  # the oldest has been scrolled past
            del self._wanted[next(iter(self._wanted))]
        return None

    def _start_work(self) -> None:
        """Not before the frame is out, which a busy thread would slow."""
        if self._wants_more:
            self._turn, self._wants_more = self._turn + 1, False
            oldest = self._turn - _KEPT_FOR
            self._results = {key: kept for key, kept in self._results.items() if kept[1] >= oldest}
        if self._wanted and not self._is_working:
            self._is_working = True
            self._app.run_worker(self._work())

    async def _work(self) -> None:
        while self._wanted:
            key, (work, on_ready) = next(reversed(self._wanted.items()))
            result = await asyncio.to_thread(work)
            self._results[key] = result, self._turn
            self._wanted.pop(key, None)
            on_ready()
        self._is_working = False

    def _forget_drawn(self) -> None:
        if self.graphics.protocol == "kitty":
            self._write(_KITTY_CLEAR)
        self._drawn = []

    def _answered(self, graphics: Graphics) -> None:
        self.graphics = graphics
        self._set_out_again()
        self._app.screen.refresh()  # a terminal may have printed a question that it did not know

    def _set_out_again(self) -> None:
        for screen in self._app.screen_stack:
            for sheet in _sheets(screen):
                sheet.show_pictures_again()


class HasPainter(Protocol):
    @property
    def painter(self) -> Painter: ...


def _read(folder: Path, media: Media) -> Picture | str:
    from leitlab.render.masks import masked

    try:
        return Picture(masked(folder, media))
    except LeitlabError as error:
        return str(error)


def _rough(fitted: Fitted) -> list[list[Segment]]:
    from leitlab.render.graphics import half_blocks

    return half_blocks(fitted.picture.image, fitted.columns, fitted.rows)


def _encoded(placed: _Placed) -> str:
    from PIL.Image import Resampling

    from leitlab.render.graphics import kitty, sixel

    picture, width, height, graphics = placed.fitted
    top, bottom = (row * graphics.cell[1] for row in (placed.rows.start, placed.rows.stop))
    whole = picture.image.resize((width, height), Resampling.LANCZOS)
    image = whole.crop((0, top, min(placed.columns * graphics.cell[0], width), min(bottom, height)))
    return kitty(image) if graphics.protocol == "kitty" else sixel(image, graphics.colours)

"""What pages are drawn with: Rich renderables in a centred reading column."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from leitlab.tui.keys import bind, owners, pair_for
from leitlab.tui.widgets.picture_lines import PictureRow, Space, names_a_picture, with_pictures

if TYPE_CHECKING:
    from leitlab.tui.painter import Fitted, HasPainter, Painter

QUIET = "bright_black"
COLUMN = 84
MARGIN = 2
_WHEEL_LINES = 3
_STEADY_ROOM = 14  # what 24 lines leave, and most cards need


def clickable(action: str) -> Style:
    """The style of text that runs an action of the screen or the focused widget, if clicked."""
    return Style(meta={"action": action})


class Sheet(Widget):
    """Its size never depends on its content, so new content costs a repaint and no layout."""

    def __init__(
        self, *blocks: RenderableType, id: str | None = None, column: int = COLUMN
    ) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._column = column
        self._blocks = blocks
        # By the identity of the block, so that one which is shown again is not drawn again.
        self._drawn: dict[int, list[Strip]] = {}
        self._drawn_width = 0
        self._clicked: str | None = None
        self._lines: list[Strip] | None = None

    def show(self, *blocks: RenderableType) -> None:
        self._drawn = {id(block): self._drawn[id(block)] for block in blocks if self._has(block)}
        self._blocks = blocks
        self._lines = None
        self.refresh()

    @property
    def column_width(self) -> int:
        return max(1, min(self._column, self.size.width - 2 * MARGIN))

    @property
    def lines(self) -> list[Strip]:
        if self._drawn_width != self.column_width:
            self._drawn, self._drawn_width, self._lines = {}, self.column_width, None
        if self._lines is None:
            self._lines = self.set_out(self._blocks)
        return self._lines

    def set_out(self, blocks: Sequence[RenderableType]) -> list[Strip]:
        return [line for block in blocks for line in self.lines_of(block)]

    def set_out_again(self) -> None:
        self._lines = None

    def lines_of(self, block: RenderableType) -> list[Strip]:
        """The lines of one of the blocks on show."""
        if not self._has(block):
            self._drawn[id(block)] = self.draw(block)
        return self._drawn[id(block)]

    def draw(self, block: RenderableType) -> list[Strip]:
        console = self.app.console
        options = console.options.update(width=self.column_width, height=None, markup=False)
        return [Strip(line) for line in console.render_lines(block, options, pad=False)]

    def line_at(self, y: int) -> Strip | None:
        lines = self.lines
        return lines[y] if y < len(lines) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        # Looked up once a repaint: they are slow to look up for every line.
        self._background = self.rich_style
        self._width = self.size.width
        self._indent = Segment(" " * ((self._width - self.column_width) // 2))
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self.line_at(y)
        if not line:
            return Strip.blank(self._width, self._background)
        return (
            Strip([self._indent, *line])
            .adjust_cell_length(self._width)
            .apply_style(self._background)
        )

    async def on_click(self, event: events.Click) -> None:
        action = event.style.meta.get("action")
        if event.chain == 1:
            self._clicked = action
        # The second half of a double click must not press what the first half put under the mouse.
        if action and action == self._clicked:
            event.stop()
            for owner in owners(self.screen)[1:]:
                if await self.app.run_action(action, owner):
                    break

    def _has(self, block: RenderableType) -> bool:
        return id(block) in self._drawn


class ScrollingSheet(Sheet, can_focus=True):
    """Text between two signs that there is more, and under it a foot that is always in view.

    A ScrollView over a widget for the foot would cost a layout at every turn of a card.
    It shows the pictures that its text names, if a widget or screen above has a `picture_folder`.
    """

    DEFAULT_CSS = "ScrollingSheet { height: 1fr; }"
    KEYS = (
        bind("scroll.down", "move(1)", in_palette=False),
        bind("scroll.up", "move(-1)", in_palette=False),
        bind("scroll.page-down", "turn(1)", in_palette=False),
        bind("scroll.page-up", "turn(-1)", in_palette=False),
    )

    class PicturesMoved(Message):
        """A picture has come, and may have moved the foot."""

    _top = _least_room = 0
    _has_pictures = False
    _in_view: Sequence[Strip | None] = ()
    _foot_blocks: tuple[RenderableType, ...] = ()
    _foot: tuple[int, list[Strip]] | None = None  # as drawn for a width

    def show_foot(self, *blocks: RenderableType, close: bool = False) -> None:
        """Unless it is wanted `close` to the text, only a long text moves it from its place."""
        self._foot_blocks, self._foot = blocks, None
        self._least_room = 0 if close else _STEADY_ROOM
        self.set_out_again()
        self.refresh()

    def on_resize(self) -> None:
        self.set_out_again()

    def set_out(self, blocks: Sequence[RenderableType]) -> list[Strip]:
        return [line for lines in self.illustrated(blocks) for line in lines]

    def illustrated(
        self, blocks: Sequence[RenderableType], *, closable: int = 0, labelled: int = 0
    ) -> list[list[Strip]]:
        """The lines of each block. Pictures may take the place of so many `closable` lines, and
        those of the first `labelled` blocks stay labels."""
        texts = list(map(self.lines_of, blocks))
        folder = any(map(names_a_picture, texts)) and self._picture_folder()
        self._has_pictures = bool(folder)
        if not folder:
            return texts
        room = self.most_room
        space = Space(self.column_width, room, room - sum(map(len, texts)) + closable)
        pictured = with_pictures(texts[labelled:], self.painter, folder, self.app.console, space)
        return texts[:labelled] + pictured

    @property
    def painter(self) -> "Painter":
        return cast("HasPainter", self.app).painter

    def _picture_folder(self) -> Path | None:
        folders = (getattr(node, "picture_folder", None) for node in self.ancestors)
        return next(filter(None, folders), None)

    def show_pictures_again(self) -> None:
        if self._has_pictures:
            self.set_out_again()
            self.refresh()
            self.post_message(self.PicturesMoved())

    def picture_rows(self) -> Iterator[tuple["Fitted", int, int, int]]:
        """Each row of a picture that was last painted, with its column and line on the screen."""
        left, top, width, height = self.region if self._has_pictures else Region()
        for y, line in enumerate(self._in_view[:height]):
            if isinstance(line, PictureRow) and line.x + line.fitted.columns <= width:
                yield line.fitted, line.row, left + len(self._indent.text) + line.x, top + y

    @property
    def foot(self) -> list[Strip]:
        width = self.column_width
        if self._foot is None or self._foot[0] != width:
            self._foot = width, [line for block in self._foot_blocks for line in self.draw(block)]
        return self._foot[1]

    @property
    def most_room(self) -> int:
        whole = max(1, self.size.height - 2)
        return max(whole - len(self.foot), whole // 2, 1)  # on a small screen, a long foot is cut

    @property
    def room(self) -> int:
        """How many lines of the text are in view."""
        return min(self.most_room, max(self.line_count, self._least_room, 1))

    @property
    def pinned(self) -> int:
        """How many of the first lines stay in view while the rest scroll under them."""
        return 0

    @property
    def foot_offset(self) -> Offset:
        """Where in the sheet the foot begins."""
        return Offset((self.size.width - self.column_width) // 2, self.room + 2)

    @property
    def line_count(self) -> int:
        return len(self.lines)

    @property
    def top(self) -> int:
        """How many lines have scrolled out of view."""
        return max(0, min(self._top, self.line_count - self.room))

    def move_to(self, top: int) -> None:
        self._top = top
        self.refresh()

    def bring_into_view(self, first: int, last: int) -> None:
        """Scroll as little as will show these lines; if they are too many, show the first ones."""
        self.move_to(min(first - self.pinned, max(self.top, last + 1 - self.room)))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Once a repaint, since each of these looks up the sheet's size several times.
        lines, top, room, sign = self.lines, self.top, self.room, self._upper_sign
        text = [*lines[:sign], self._sign("↑", top), *lines[top + sign : top + room]]
        text += [None] * (room + 1 - len(text))
        self._in_view = [*text, self._sign("↓", self.line_count - top - room), *self.foot]
        if any(isinstance(line, PictureRow) for line in self._in_view[crop.y : crop.bottom]):
            self.painter.is_overwritten = True
        return super().render_lines(crop)

    def line_at(self, y: int) -> Strip | None:
        return self._in_view[y] if y < len(self._in_view) else None

    @property
    def _upper_sign(self) -> int:
        return self.pinned if self.top else 0

    def _sign(self, arrow: str, hidden: int) -> Strip | None:
        if hidden <= 0:
            return None
        return self.draw(Text(f"{arrow} more", "yellow", justify="center"))[0]

    def action_move(self, lines: int) -> None:
        self.move_to(self.top + lines)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(1, self.room - self.pinned - 1))

    async def on_click(self, event: events.Click) -> None:
        if event.y in (self._upper_sign, self.room + 1):
            self.action_turn(1 if event.y > self.room else -1)

    def on_mouse_scroll_down(self) -> None:
        self.move_to(self.top + _WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.move_to(self.top - _WHEEL_LINES)


def scroll_key() -> tuple[str, str, str]:
    """For the key bar of a page that shows a ScrollingSheet."""
    return pair_for("scroll.up", "scroll.down"), "scroll", "turn(1)"

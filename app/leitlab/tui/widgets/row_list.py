"""A list with one chosen row. Unlike OptionList, it touches only the rows in view."""

from rich.console import RenderableType
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from leitlab.tui.widgets.sheet import Sheet


class RowList(Sheet, ScrollView, inherit_bindings=False, can_focus=True):
    """A subclass gives `row` and `heading`, and calls `show_rows` when its rows change."""

    DEFAULT_CSS = """
    RowList {
        height: 1fr;
        margin-bottom: 1;
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        scrollbar-background: $background;
    }
    """

    class Moved(Message):
        """Another row is now the chosen one."""

    class Opened(Message):
        """The chosen row was double-clicked."""

    index = count = 0

    def heading(self) -> RenderableType:
        """The first line, which does not scroll."""
        return ""

    def row(self, index: int) -> RenderableType:
        raise NotImplementedError

    def show_rows(self, count: int, index: int = 0) -> None:
        self.count = count
        self.virtual_size = Size(0, count + 1)
        self.action_move(index - self.index)

    def line_at(self, y: int) -> Strip | None:
        index = self.scroll_offset.y + y - 1
        if not self.count or index >= self.count:
            return None
        return self.draw(self.row(index) if y else self.heading())[0]

    def action_move(self, rows: int) -> None:
        self.index = max(0, min(self.index + rows, self.count - 1))
        self._show_chosen()
        self.refresh()
        self.post_message(self.Moved())

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 2))

    def on_resize(self) -> None:
        self._show_chosen()

    def _show_chosen(self) -> None:
        if self.size:
            with_heading = Region(0, self.index, 1, 2)
            self.scroll_to_region(with_heading, animate=False, force=True, immediate=True)

    async def on_click(self, event: events.Click) -> None:
        index = self.scroll_offset.y + event.y - 1
        if event.y >= 1 and index < self.count:
            self.action_move(index - self.index)
            if event.chain == 2:
                self.post_message(self.Opened())

"""The rows of a form: a label beside a text or a setting."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Static, TextArea

from leitlab.text import printable
from leitlab.tui.keys import bind
from leitlab.tui.widgets.sheet import QUIET


class TextField(TextArea):
    """Grows with its text. The arrows lead out of it at the top and the bottom."""

    DEFAULT_CSS = """
    TextField, TextField:focus { border: none; scrollbar-size-vertical: 1; }
    TextField .text-area--placeholder { color: $foreground 50%; }
    """

    def __init__(self, id: str, placeholder: str) -> None:
        super().__init__(id=id, placeholder=placeholder, highlight_cursor_line=False)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable("\n".join(event.text.splitlines()))

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            self.screen.focus_previous()
        else:
            super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            self.screen.focus_next()
        else:
            super().action_cursor_down(select)

    def make_gap(self, number: int) -> None:
        """Of the selection, or else of the word at the cursor."""
        start, end = sorted(self.selection)
        if start == end:
            row, left = start
            line, right = self.document[row], left
            while left and line[left - 1].isalnum():
                left -= 1
            while right < len(line) and line[right].isalnum():
                right += 1
            start, end = (row, left), (row, right)
        hidden = self.get_text_range(start, end)
        row, column = self.replace(f"{{{{c{number}::{hidden}}}}}", start, end).end_location
        self.move_cursor((row, column if hidden else column - 2))


class Setting(Static, can_focus=True):
    """A value that is not typed. Pressing it runs the screen's action of the same name."""

    KEYS = (bind("add.press", "press", in_palette=False),)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def show(self, value: str, note: str) -> None:
        text = Text.assemble(value, "  ", (note, QUIET))
        if text != self.content:  # an update lays the whole form out again
            self.update(text)

    async def action_press(self) -> None:
        await self.app.run_action(str(self.id), self.screen)

    async def on_click(self) -> None:
        await self.action_press()


class Row(Widget):
    """A label, its field, and under it any fault."""

    DEFAULT_CSS = """
    Row { height: auto; layout: grid; grid-size: 2; grid-columns: 10 1fr; grid-rows: auto; }
    Row .label { color: $foreground 65%; }
    Row .label.-focused { color: $primary; text-style: bold; }
    Row .fault { column-span: 2; padding-left: 12; color: $warning; display: none; }
    Row .field {
        height: auto;
        max-height: 3;
        padding: 0 1;
        border: none;
        border-left: outer $panel;
        background: $surface;
    }
    Row .field:focus { border-left: outer $primary; background: $panel; }
    """

    def __init__(self, field: Widget) -> None:
        super().__init__()
        self.field = field.add_class("field")
        self._label = Static(str(field.id).title(), classes="label")
        self._fault = Static(classes="fault")

    def compose(self) -> ComposeResult:
        yield from (self._label, self.field, self._fault)

    def mark_focus(self, focused: Widget | None) -> None:
        self._label.set_class(focused is self.field, "-focused")

    def show_fault(self, message: str) -> None:
        if message or self._fault.display:
            self._fault.update(Text(message))
            self._fault.display = bool(message)

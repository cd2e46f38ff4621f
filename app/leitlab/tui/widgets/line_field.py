"""One line to type on. Every printable key is text here."""

from textual import events
from textual.widgets import Input

from leitlab.tui.widgets.sheet import ScrollingSheet


class LineField(Input):
    DEFAULT_CSS = """
    LineField, LineField:focus {
        height: 1;
        padding: 0 1;
        border: none;
        border-left: outer $primary;
        background: $panel;
        background-tint: transparent;
    }
    """

    def __init__(self, placeholder: str = "", value: str = "") -> None:
        super().__init__(value, placeholder, select_on_focus=False)
        self.cursor_blink = False

    def on_key(self, event: events.Key) -> None:
        # Input's own binding runs later, when a fast next key may already be part of the answer.
        if event.key == "enter":
            event.stop()
            submitted = self.Submitted(self, self.value)
            submitted.time = event.time  # which tells a held key
            self.post_message(submitted)


class AnswerField(LineField):
    """While it is not `typing` it keeps the focus, out of sight, and lets every key through.

    A change of focus at each verdict would take three frames.
    """

    DEFAULT_CSS = "AnswerField { position: absolute; }"

    typing = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.typing

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.typing and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if not self.typing:
            event.prevent_default()

    def place(self, sheet: ScrollingSheet, *, typing: bool) -> None:
        """Over the first line of the sheet's foot."""
        self.typing, self.styles.width = typing, sheet.column_width
        self.offset = sheet.foot_offset if typing else (0, -1)
        if typing and not self.value:  # an input method opens its window at the cursor
            self.app.cursor_position = (
                sheet.region.offset + sheet.foot_offset + self.gutter.top_left
            )

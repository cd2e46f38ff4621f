"""One line to type on. Every printable key is text here."""

from textual import events
from textual.widgets import Input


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

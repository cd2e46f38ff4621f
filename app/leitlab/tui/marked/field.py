"""The line that an answer is typed on."""

from typing import Self

from rich.cells import cell_len
from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text
from textual import events
from textual.geometry import Region

from leitlab.text import printable
from leitlab.tui.widgets.line_field import LineField
from leitlab.tui.widgets.sheet import QUIET

_LEAD = "▌ "


class AnswerField(LineField):
    """It edits the text but takes up no room: the sheet draws its `line`.

    It keeps the focus from card to card, and lets every key through while it is not `typing`. So a
    verdict needs neither a layout nor a change of focus, which take several frames.
    """

    DEFAULT_CSS = "AnswerField, AnswerField:focus { height: 0; }"

    typing = False

    def refresh(self, *regions: Region, **needs: bool) -> Self:
        """There is nothing to draw, and Input would ask for a layout and a frame of its own."""
        return self

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.typing and super().check_action(action, parameters)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.typing and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if not self.typing:
            event.prevent_default()

    @property
    def cursor_cell(self) -> int:
        """How far along its `line` the cursor is."""
        return cell_len(_LEAD + self.value[: self.cursor_position])

    def line(self) -> RenderableType:
        text = Text(f"{printable(self.value)} ") if self.value else Text(self.placeholder, QUIET)
        start, end = sorted(self.selection)
        text.stylize("reverse", start, max(end, start + 1))
        return Padding(
            Text.assemble((_LEAD, "blue"), text, overflow="fold"), 0, style=self.rich_style
        )

"""A question that must be answered before a large change."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult

from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import button
from leitlab.tui.widgets.sheet import QUIET, Sheet


class ConfirmScreen(Page):
    DEFAULT_CSS = """
    ConfirmScreen { align-vertical: middle; }
    ConfirmScreen #question { height: 7; }
    """
    KEYS = (
        bind("confirm.yes", "yes"),
        bind("confirm.no", "back"),
    )

    def __init__(self, question: str, effect: str, action: Callable[[], None]) -> None:
        super().__init__()
        self._question, self._effect, self._action = question, effect, action

    def compose(self) -> ComposeResult:
        answers = Text("    ").join(
            [
                button(key_for("confirm.yes"), "yes", "yes", "red"),
                button(key_for("confirm.no"), "no", "back"),
            ]
        )
        yield Sheet(
            Text(self._question, "bold"), Text(self._effect, QUIET), "", answers, id="question"
        )

    def on_mount(self) -> None:
        self.show_keys([])

    def action_yes(self) -> None:
        if self.is_active:
            self.dismiss()
            self._action()

"""In a wide window, the card's live example beside the card."""

import asyncio
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual.widget import Widget

from leitlab.tui.keys import key_for
from leitlab.tui.widgets.blocks import button
from leitlab.tui.widgets.sheet import COLUMN, MARGIN, QUIET, Sheet

if TYPE_CHECKING:
    from leitlab.tui.widgets.live_example import LiveExample

# Columns. The card needs room for its four grades, and the example takes the rest, until it has
# all that it can use.
_LEAST_CARD, _MOST_CARD = 72, COLUMN + 2 * MARGIN
_LEAST_EXAMPLE, _AMPLE_EXAMPLE = 64, 100
_CARD_FIRST = 0.01  # seconds, in which the thread that writes the card to the terminal can do so
_WAITING = Text("The live example comes with the answer.", QUIET)


class ExamplePane(Widget):
    """It takes its place with the question, so that the card holds still when the answer comes.

    `on_drawn` is called after each drawing of the example.
    """

    DEFAULT_CSS = """
    ExamplePane { display: none; dock: right; layout: vertical; border-left: solid $surface; }
    ExamplePane > Sheet { height: 3; }
    """

    def __init__(self, on_drawn: Callable[[], None]) -> None:
        self._sign = Sheet(column=1000)
        super().__init__(self._sign)
        self._on_drawn = on_drawn
        self.live: LiveExample | None = None
        self._wanted: Mapping[str, str] = {}
        self._loaded: Mapping[str, str] = {}
        self._folder, self._is_waiting = Path(), False

    @property
    def is_showing(self) -> bool:
        """Whether the example is in view, or on its way."""
        return bool(self._wanted)

    @property
    def has_keys(self) -> bool:
        return self.live is not None and self.screen.focused is self.live

    @property
    def can_reveal(self) -> bool:
        return bool(self._wanted and self.live and self.live.check_action("reveal_answer", ()))

    def show(
        self, example: Mapping[str, str] | None, folder: Path, *, has_place: bool, is_due: bool
    ) -> None:
        """Until it `is_due`, the example only has its place kept."""
        width, height = self.app.size
        self.display = has_place and width >= _LEAST_CARD + _LEAST_EXAMPLE
        if self.display:
            card = min(max(width - _AMPLE_EXAMPLE, _LEAST_CARD), _MOST_CARD)
            self.styles.width, self.styles.height = width - card, height - 1  # above the key bar
        wanted = example if example and is_due and self.display else {}
        is_waiting = bool(example) and self.display and not wanted
        if (wanted, is_waiting) != (self._wanted, self._is_waiting):
            self._wanted, self._is_waiting, self._folder = wanted, is_waiting, folder
            self.show_sign()
            if wanted:
                self.call_after_refresh(self.run_worker, self._follow)
            else:  # it goes in the same frame as its card
                self._load(wanted)

    def show_sign(self) -> None:
        if not self._wanted:
            self._sign.show("", _WAITING if self._is_waiting else "")
        else:
            label = "back to the card" if self.has_keys else "take the controls"
            self._sign.show("", button(key_for("study.example"), label, "example"))

    def take_keys(self) -> None:
        """Now, even if that means waiting for the example: the next key is meant for it."""
        self._load(self._wanted)
        self.screen.set_focus(self.live, scroll_visible=False)

    async def _follow(self) -> None:
        await asyncio.sleep(_CARD_FIRST)
        if self.live is None and self._wanted:
            await asyncio.to_thread(import_module, "leitlab.tui.widgets.live_example")
        self._load(self._wanted)

    def _load(self, example: Mapping[str, str]) -> None:
        if example == self._loaded or not self.is_attached:
            return
        self._loaded = example
        if self.live is None:
            from leitlab.tui.widgets.live_example import LiveExample

            self.live = LiveExample("", {}, None, self._on_drawn)
            self.live.play.opening_patience = 0  # the keys for the card must not wait for it
            self.mount(self.live)
        self.live.can_focus = bool(example)
        self.live.load(example, self._folder)

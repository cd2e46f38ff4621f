"""What every screen shares: going back, help, the key bar and messages."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events, on
from textual.binding import BindingType
from textual.screen import Screen

from leitlab.errors import LeitlabError
from leitlab.text import printable
from leitlab.tui.key_bar import Key, KeyBar
from leitlab.tui.keys import bind, key_for, remap
from leitlab.tui.presses import Presses
from leitlab.tui.shortcuts import Shortcut, shortcuts

if TYPE_CHECKING:
    from leitlab.tui.app import LeitlabApp


class Page(Screen[None]):
    """A full screen with a key bar, which it adds by itself to whatever `compose` yields.

    Help shows the class's `HELP` (Markdown, in which `<an.id>` stands for that binding's key) and
    every binding. The palette offers the bindings too, except the ones with `show=False`.
    """

    DEFAULT_CSS = "Page { overflow: hidden hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("page.help", "help"),
        bind("page.back", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        remap(self)
        self._key_bar = KeyBar()
        self.compose_add_child(self._key_bar)

    @property
    def is_first(self) -> bool:
        """Whether going back from here leaves the app."""
        return self.app.screen_stack[0] is self

    @property
    def presses(self) -> Presses:
        """Every action that changes a card, or opens its files, goes through `presses.once`."""
        return cast("LeitlabApp", self.app).presses

    @on(events.Resize)
    def _skip_an_old_size(self, event: events.Resize) -> None:
        # A layout at a size that is out of date posts that size again, and two would take turns
        # for ever. A terminal that reports no size is given two at launch.
        if event.size != self.app.size:
            event.prevent_default()

    def show_keys(self, keys: Iterable[tuple[str, str, str]], typing: bool = False) -> None:
        """Put (key, label, action) in the bar, most useful first. Help and back are added."""
        own = [Key(*key) for key in keys if key[0] and key[2] not in ("help", "back")]
        always = [
            Key(key_for("page.help", typing), "help", "help"),
            Key(key_for("page.back", typing), "quit" if self.is_first else "back", "back"),
        ]
        always = [key for key in always if key.key and self.check_action(key.action, ())]
        self._key_bar.show_keys(own, always)

    def shortcuts(self) -> list[Shortcut]:
        return shortcuts(self)

    def say(self, message: str) -> None:
        self.notify(printable(message), markup=False, timeout=3)

    def say_failure(self, error: LeitlabError) -> None:
        self.notify(printable(str(error)), severity="error", markup=False, timeout=12)

    def say_outcome(self, deed: Callable[[], str]) -> None:
        """Long enough for a path to be read."""
        try:
            self.notify(printable(deed()), markup=False, timeout=8)
        except LeitlabError as error:
            self.say_failure(error)

    def action_back(self) -> None:
        if self.is_first:
            self.app.exit()
        elif self.is_active:
            self.dismiss()

    def action_help(self) -> None:
        from leitlab.tui.reader import help_page

        self.app.push_screen(help_page(self))

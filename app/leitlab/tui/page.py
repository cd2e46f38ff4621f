"""The one base of every screen: going back, help, the key bar and messages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from inspect import cleandoc
from typing import Any, ClassVar, cast

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual import events, on
from textual.app import App, ComposeResult
from textual.screen import Screen

from leitlab.errors import Fault, LeitlabError
from leitlab.render.card_text import markdown
from leitlab.text import plural, printable
from leitlab.tui.keys import Binding, bind, key_for, shortcuts, with_keys
from leitlab.tui.presses import BRIEFLY, HasPresses, Presses
from leitlab.tui.widgets.blocks import fault_blocks
from leitlab.tui.widgets.key_bar import Key, KeyBar
from leitlab.tui.widgets.sheet import ScrollingSheet, scroll_key


class Page(Screen[None]):
    """A full screen with a key bar, which it adds by itself to whatever `compose` yields.

    Help shows the class's `HELP` (Markdown, in which `<an.id>` stands for that binding's key) and
    every binding. The palette offers the bindings too, except those with `in_palette=False`.
    A page that sets `faults` has a key that lists them.
    """

    DEFAULT_CSS = "Page { overflow: hidden hidden; }"
    KEYS: ClassVar[tuple[Binding, ...]] = (
        bind("decks.faults", "faults"),
        bind("page.help", "help"),
        bind("page.back", "back"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.faults: Sequence[Fault] = ()
        self._key_bar = KeyBar()
        self.compose_add_child(self._key_bar)

    @property
    def is_first(self) -> bool:
        """Whether going back from here leaves the app."""
        return self.app.screen_stack[0] is self

    @property
    def presses(self) -> Presses:
        """Every action that changes a card, or opens its files, goes through `presses.once`."""
        return cast(HasPresses, self.app).presses

    @on(events.Resize)
    def _skip_an_old_size(self, event: events.Resize) -> None:
        # A layout at a size that is out of date posts that size again, and two would take turns
        # for ever. A terminal that reports no size is given two at launch.
        if event.size != self.app.size:
            event.prevent_default()

    def after_paint(self, callback: Callable[..., object], *arguments: Any, **options: Any) -> None:
        """At launch a widget's own `call_after_refresh` comes too soon: before the first frame."""
        self.app.call_after_refresh(callback, *arguments, **options)

    def show_keys(self, keys: Iterable[tuple[str, str, str]], typing: bool = False) -> None:
        """Put (key, label, action) in the bar, most useful first. Help and back are added."""
        own = [Key(*key) for key in keys if key[0] and key[2] not in ("help", "back")]
        always = [
            Key(key_for("page.help", typing), "help", "help"),
            Key(key_for("page.back", typing), "quit" if self.is_first else "back", "back"),
        ]
        always = [key for key in always if key.key and self.check_action(key.action, ())]
        self._key_bar.show_keys(own, always)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "faults" or bool(self.faults)

    def attempt(self, change: Callable[[], object]) -> bool:
        """Whether `change` went through. If it did not, the user has been told why."""
        try:
            change()
        except LeitlabError as error:
            self.say_failure(error)
            return False
        return True

    def say(self, message: str) -> None:
        self.notify(printable(message), markup=False, timeout=BRIEFLY)

    def say_failure(self, error: LeitlabError) -> None:
        _say_failure(self.app, error)

    def say_outcome(self, action: Callable[[], str]) -> None:
        """Shows what `action` returns or raises, for long enough to read a path."""
        _say_outcome(self.app, action)

    def say_outcome_later(self, action: Callable[[], str], group: str = "default") -> None:
        """Runs `action` in a thread that the app owns, so leaving the page does not stop it."""
        self.app.run_worker(partial(_say_outcome, self.app, action), group=group, thread=True)

    def action_back(self) -> None:
        if self.is_first:
            self.app.exit()
        elif self.is_active:
            self.dismiss()

    def help_text(self) -> str:
        return self.HELP or ""

    def action_help(self) -> None:
        keys = Table.grid(padding=(0, 3))
        keys.add_column(style="bold blue", no_wrap=True)
        # What the page itself does comes before scrolling, which everyone can guess.
        for shortcut in sorted(shortcuts(self), key=lambda each: not each.binding.in_palette):
            keys.add_row(Text(shortcut.keys), Text(shortcut.description))
        text = with_keys(cleandoc(self.help_text()))
        about = [markdown(text), ""] if text else []
        self.app.push_screen(TextScreen("Help", [*about, keys], is_help=True))

    def action_faults(self) -> None:
        heading = f"{plural(len(self.faults), 'fault')} in your decks"
        self.app.push_screen(TextScreen(heading, fault_blocks(self.faults)))


# Unlike a widget's, the app's `notify` may be called from any thread.
def _say_failure(app: App[Any], error: LeitlabError) -> None:
    app.notify(printable(str(error)), severity="error", markup=False, timeout=12)


def _say_outcome(app: App[Any], action: Callable[[], str]) -> None:
    try:
        app.notify(printable(action()), markup=False, timeout=8)
    except LeitlabError as error:
        _say_failure(app, error)


class TextScreen(Page):
    """A page that is only read."""

    def __init__(
        self, heading: str, blocks: Sequence[RenderableType], *, is_help: bool = False
    ) -> None:
        super().__init__()
        self._blocks = (Text(heading, "bold blue"), "", *blocks)
        self._is_help = is_help

    def compose(self) -> ComposeResult:
        yield ScrollingSheet(*self._blocks)

    def on_mount(self) -> None:
        self.show_keys([scroll_key()])

    def action_help(self) -> None:
        if self._is_help:  # the key that opened help closes it
            self.action_back()
        else:
            super().action_help()

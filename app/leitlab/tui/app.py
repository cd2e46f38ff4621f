"""The Textual application: themes, the palette, held keys and quitting. Pages do the rest."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import BindingType
from textual.command import CommandList, CommandPalette
from textual.screen import Screen

from leitlab.authoring.copies import hidden_upgrades
from leitlab.errors import LeitlabError
from leitlab.text import printable
from leitlab.tui import themes
from leitlab.tui.guarded import GuardedApp
from leitlab.tui.keys import bind, remap, use_keys
from leitlab.tui.page import Page
from leitlab.tui.presses import Presses

if TYPE_CHECKING:
    from leitlab.library import Library


class _Palette(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Textual fails on paging through a list that has no room: not yet, or in a tiny window.
        return action != "command_list" or any(
            commands.scrollable_content_region for commands in self.query(CommandList)
        )


class LeitlabApp(GuardedApp):
    """Opens on `first_screen()`. Given a library, it takes its keys and remembers the theme."""

    TITLE = "leitlab"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("app.palette", "command_palette", priority=True),
        bind("app.theme", "switch_theme"),
        bind("app.quit", "quit", priority=True),
    ]

    def __init__(
        self, first_screen: Callable[[], Screen[Any]], library: "Library | None" = None
    ) -> None:
        super().__init__()
        use_keys(library.settings.keys if library else {})
        remap(self)
        self.presses = Presses(self)
        self._first_screen = first_screen
        self._library = library
        if library:
            library.on_long_wait(None)
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        light = library is not None and library.preference("theme") == themes.LIGHT.name
        self.set_reactive(App.ansi_theme_dark, themes.DARK_ANSI)
        self.set_reactive(App.ansi_theme_light, themes.LIGHT_ANSI)
        self.theme = (themes.LIGHT if light else themes.DARK).name
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

    def on_ready(self) -> None:
        for message in hidden_upgrades(self._library) if self._library else ():
            self.notify(printable(message), markup=False, timeout=12)

    def on_key(self, event: events.Key) -> None:
        self.presses.see(event.key, event.time)  # Textual runs the key's binding next

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.presses.see(None, event.time)

    async def action_quit(self) -> None:
        self.presses.settle()
        self.exit()

    def action_command_palette(self) -> None:
        self.presses.settle()
        if not isinstance(self.screen, CommandPalette):
            self.push_screen(_Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette offers what the page's keys can do just now, and shows those keys."""
        if isinstance(screen, Page):
            for shortcut in screen.shortcuts():
                if shortcut.enabled and shortcut.in_palette:
                    run = partial(self.run_action, shortcut.action, shortcut.owner)
                    yield SystemCommand(shortcut.description, shortcut.keys, run)

    def action_switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name
        if self._library is not None:
            try:
                self._library.set_preference("theme", self.theme)
            except LeitlabError as error:
                self.notify(str(error), severity="error", markup=False)

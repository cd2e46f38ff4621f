"""The Textual application: themes, the palette, keys and failures. Pages do the rest."""

import sqlite3
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual import events, on
from textual.app import App, SystemCommand
from textual.command import CommandList, CommandPalette
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, OptionList

from leitlab.authoring.copies import hidden_upgrades
from leitlab.errors import LeitlabError
from leitlab.study.exam_date import passed_notice
from leitlab.text import printable
from leitlab.tui import themes
from leitlab.tui.keys import bind, bindings_for, can_run, shortcuts, use_keys
from leitlab.tui.presses import BRIEFLY, Presses

if TYPE_CHECKING:
    from leitlab.library import Library
    from leitlab.tui.painter import Painter


class _Palette(CommandPalette):
    @on(events.Click)
    @on(Input.Changed)
    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _ignore_once_closed(self, message: Message) -> None:
        # A quick second click or Enter would run the command again, and close the page beneath.
        # A late letter would search a list that is gone.
        if not self.is_active:
            message.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Textual fails on paging through a list that has no room: not yet, or in a tiny window.
        return action != "command_list" or any(
            commands.scrollable_content_region for commands in self.query(CommandList)
        )


class LeitlabApp(App[None], inherit_bindings=False):
    """Opens on `first_screen()`. Given a library, it takes its keys and remembers the theme.

    If the disk or the database fails, `run` raises the error once the terminal is back, for the
    command to explain.
    """

    TITLE = "leitlab"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # that is, with a key which cannot be remapped
    KEYS = (
        bind("app.palette", "command_palette", in_palette=False, priority=True),
        bind("app.theme", "switch_theme"),
        bind("app.quit", "quit", priority=True),
    )

    def __init__(
        self, first_screen: Callable[[], Screen[Any]], library: "Library | None" = None
    ) -> None:
        super().__init__()
        use_keys(library.settings.keys if library else {})
        self.presses = Presses(self)
        self._first_screen = first_screen
        self._library = library
        self._painter: Painter | None = None
        self._terminal: Driver | None = None
        self._failure: BaseException | None = None
        if library:
            library.on_long_wait(None)
        self._has_brief_message, self._keeps_messages_until = False, 0.0
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        light = library is not None and library.preference("theme") == themes.LIGHT.name
        self.set_reactive(App.ansi_theme_dark, themes.DARK_ANSI)
        self.set_reactive(App.ansi_theme_light, themes.LIGHT_ANSI)
        self.theme = (themes.LIGHT if light else themes.DARK).name
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

    def get_driver_class(self) -> type[Driver]:
        """Pictures must reach the terminal in turn with the frames, so the driver is kept."""
        usual = super().get_driver_class()

        def kept(*arguments: Any, **options: Any) -> Driver:
            self._terminal = usual(*arguments, **options)
            return self._terminal

        return cast(type[Driver], kept)

    @property
    def painter(self) -> "Painter":
        """Made for the first picture. Until then nothing is loaded, or asked of the terminal."""
        if self._painter is None:
            from leitlab.tui.painter import Painter

            write = self._terminal.write if self._terminal else lambda _: None
            self._painter = Painter(self, write)
        return self._painter

    def post_display_hook(self) -> None:
        if self._painter:
            self._painter.paint()

    def on_ready(self) -> None:
        for message in hidden_upgrades(self._library) if self._library else ():
            self.notify(printable(message), markup=False, timeout=12)
        if self._library and (notice := passed_notice(self._library)):
            self.notify(notice, markup=False, timeout=12)

    def notify(self, message: str, *, timeout: float | None = None, **options: Any) -> None:
        """A brief message covers the page only until the next key. Others stay to be read."""
        timeout = timeout or self.NOTIFICATION_TIMEOUT
        if timeout <= BRIEFLY:
            self._has_brief_message = True
        else:
            self._keeps_messages_until = max(self._keeps_messages_until, time.monotonic() + timeout)
        super().notify(message, timeout=timeout, **options)

    def run(self, **options: Any) -> None:
        super().run(**options)
        if self._failure:
            raise self._failure

    def bell(self) -> None:
        # Textual has no hook for a crash, but it rings the bell while it handles the exception.
        error = sys.exception()
        if isinstance(error, OSError | sqlite3.Error | LeitlabError):
            self._failure = self._failure or error
            self.error_console.quiet = True  # no traceback
        else:
            super().bell()

    async def on_event(self, event: events.Event) -> None:
        if self._painter and self._painter.takes(event):
            return
        is_new_key = isinstance(event, events.Key) and not event.is_forwarded
        if is_new_key and self._has_brief_message and time.monotonic() > self._keeps_messages_until:
            self._has_brief_message = False
            self.clear_notifications()
        if not (is_new_key and await self._run_priority_key(cast(events.Key, event))):
            await super().on_event(event)

    async def _run_priority_key(self, event: events.Key) -> bool:
        for owner, action in bindings_for(self.screen, event.key, priority=True):
            if can_run(owner, action):
                self.presses.see(event.key, event.time)
                return await self.run_action(action, owner)
        return False

    async def on_key(self, event: events.Key) -> None:
        """A key that no widget has taken. If none of our actions wants it, Textual's may."""
        self.presses.see(event.key, event.time)
        for owner, action in bindings_for(self.screen, event.key, priority=False):
            if await self.run_action(action, owner):
                event.prevent_default()
                return

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.presses.see(None, event.time)

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, CommandPalette):
            self.push_screen(_Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette offers what the page's keys can do just now, and shows those keys."""
        for shortcut in shortcuts(screen):
            if shortcut.enabled and shortcut.binding.in_palette:
                run = partial(self.run_action, shortcut.binding.action, shortcut.owner)
                yield SystemCommand(shortcut.description, shortcut.keys, run)

    def action_switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name
        if self._library is not None:
            try:
                self._library.set_preference("theme", self.theme)
            except LeitlabError as error:
                self.notify(str(error), severity="error", markup=False)

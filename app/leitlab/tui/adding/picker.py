"""A list that narrows as one types."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center
from textual.strip import Strip

from leitlab.tui.choosing import ChoosingSheet
from leitlab.tui.keys import bind, pair_for
from leitlab.tui.line_field import LineField
from leitlab.tui.page import Page
from leitlab.tui.parts import one_line
from leitlab.tui.sheet import COLUMN, MARGIN, QUIET, Sheet

_TITLE = 34


class Option(NamedTuple):
    value: str
    title: str
    about: str = ""


class _Options(ChoosingSheet, can_focus=False):
    options: Sequence[Option] = ()

    @property
    def line_count(self) -> int:
        return len(self.options)

    def content_line(self, index: int) -> Strip | None:
        if index >= len(self.options):
            return None
        option, chosen = self.options[index], index == self.index
        title = f"{'▸' if chosen else ' '} {one_line(option.title)}  "
        line = Text()
        line.append(title, "bold blue" if chosen else "")
        line.pad_right(max(0, _TITLE - line.cell_len))
        line.append(one_line(option.about), QUIET)
        line.truncate(self.column_width, overflow="ellipsis")
        return self.draw(line)[0]


class Picker(Page):
    DEFAULT_CSS = f"""
    Picker #title, Picker #about {{ height: 3; }}
    Picker Center {{ padding: 0 {MARGIN}; }}
    Picker LineField {{ max-width: {COLUMN}; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("picker.down", "move(1)", show=False),
        bind("picker.up", "move(-1)", show=False),
        bind("picker.page-down", "move(10)", show=False),
        bind("picker.page-up", "move(-10)", show=False),
    ]

    def __init__(self, title: str, prompt: str, options: Sequence[Option], chosen: str) -> None:
        super().__init__()
        self.options = options
        self._title, self._list, self._about = Sheet(id="title"), _Options(), Sheet(id="about")
        self._title.show("", Text(title, "bold blue"))
        self._search = LineField()
        self._search.placeholder = prompt
        self._typed: str | None = None
        self._first = chosen

    def compose(self) -> ComposeResult:
        yield from (self._title, Center(self._search), self._list, self._about)

    def on_mount(self) -> None:
        self.show_keys(
            [
                (pair_for("picker.up", "picker.down", typing=True), "choose", "move(1)"),
                ("Enter", "take it", "pick"),
            ],
            typing=True,
        )
        self._narrow()
        values = [option.value for option in self._list.options]
        self.action_move(values.index(self._first) if self._first in values else 0)

    def matching(self, typed: str) -> list[Option]:
        """Those that hold every word; first the ones that hold them in their titles."""

        def holding(text: Callable[[Option], str]) -> list[Option]:
            words = typed.casefold().split()
            return [o for o in self.options if all(word in text(o).casefold() for word in words)]

        return list(dict.fromkeys(holding(lambda option: option.title) + holding(" ".join)))

    def take(self, option: Option) -> None:
        raise NotImplementedError

    def retype(self, text: str) -> None:
        self._search.value = text
        self._search.cursor_position = len(text)

    def _narrow(self) -> None:
        if self._typed != self._search.value:
            self._typed = self._search.value
            self._list.options, self._list.index = self.matching(self._typed.strip()), 0
            self._list.move_to(0)
            self.action_move(0)

    def on_input_changed(self) -> None:
        self._narrow()

    def on_input_submitted(self) -> None:
        self._narrow()
        self.action_pick()

    def action_move(self, by: int) -> None:
        self._list.action_move(by)

    def on_choosing_sheet_opened(self) -> None:
        self.action_pick()

    def on_choosing_sheet_moved(self) -> None:
        shown = self._list
        about = shown.options[shown.index].about if shown.options else "Nothing matches."
        self._about.show(Text(one_line(about)))

    def action_pick(self) -> None:
        if self._list.options and self.is_active:
            self.take(self._list.options[self._list.index])

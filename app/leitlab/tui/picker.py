"""A screen with a list that narrows as one types."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center

from leitlab.tui.keys import bind, pair_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import one_line
from leitlab.tui.widgets.line_field import LineField
from leitlab.tui.widgets.row_list import RowList
from leitlab.tui.widgets.sheet import COLUMN, MARGIN, QUIET, Sheet

_TITLE = 34


class Option(NamedTuple):
    value: str
    title: str
    about: str = ""


def matching(options: Sequence[Option], typed: str) -> list[Option]:
    """Those that hold every word; first the ones that hold them in their titles."""

    def holding(text: Callable[[Option], str]) -> list[Option]:
        words = typed.casefold().split()
        return [o for o in options if all(word in text(o).casefold() for word in words)]

    return list(dict.fromkeys(holding(lambda option: option.title) + holding(" ".join)))


class _Options(RowList, can_focus=False):
    options: Sequence[Option] = ()

    def row(self, index: int) -> Text:
        option, chosen = self.options[index], index == self.index
        title = f"{'▸' if chosen else ' '} {one_line(option.title)}  "
        line = Text.assemble((title, "bold blue" if chosen else ""))
        line.pad_right(max(0, _TITLE - line.cell_len))
        line.append(one_line(option.about), QUIET)
        line.truncate(self.column_width, overflow="ellipsis")
        return line


class Picker(Page):
    """Lists `options(typed)`, and calls `take` with the chosen one's value, which may close it."""

    DEFAULT_CSS = f"""
    Picker #title, Picker #about {{ height: 3; }}
    Picker Center {{ padding: 0 {MARGIN}; }}
    Picker LineField {{ max-width: {COLUMN}; }}
    """
    KEYS = (
        bind("picker.down", "move(1)", in_palette=False),
        bind("picker.up", "move(-1)", in_palette=False),
        bind("picker.page-down", "move(10)", in_palette=False),
        bind("picker.page-up", "move(-10)", in_palette=False),
    )

    def __init__(
        self,
        title: str,
        prompt: str,
        options: Callable[[str], Sequence[Option]],
        take: Callable[[str], None],
        first: str = "",
    ) -> None:
        super().__init__()
        self._options, self._take, self._first = options, take, first
        self._title = Sheet("", Text(title, "bold blue"), id="title")
        self._search, self._list, self._about = LineField(prompt), _Options(), Sheet(id="about")
        self._typed: str | None = None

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

    def retype(self, text: str) -> None:
        self._search.value = text
        self._search.cursor_position = len(text)

    def _narrow(self) -> None:
        if self._typed != self._search.value:
            self._typed = self._search.value
            self._list.options = self._options(self._typed.strip())
            self._list.show_rows(len(self._list.options))

    def on_input_changed(self) -> None:
        self._narrow()

    def on_input_submitted(self, event: LineField.Submitted) -> None:
        self.presses.see("enter", event.time)  # it may still be down on the screen below
        self._narrow()
        self.action_pick()

    def action_move(self, by: int) -> None:
        self._list.action_move(by)

    def on_row_list_opened(self) -> None:
        self.action_pick()

    def on_row_list_moved(self) -> None:
        shown = self._list
        about = shown.options[shown.index].about if shown.options else "Nothing matches."
        self._about.show(Text(one_line(about)))

    def action_pick(self) -> None:
        if self._list.options and self.is_active:
            self._take(self._list.options[self._list.index].value)

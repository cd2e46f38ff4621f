"""The line of keys at the foot of a page. Textual's Footer remounts a widget for every key."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style

from leitlab.tui.widgets.sheet import Sheet, clickable

_GAP = Segment("  ")
_KEY = Style(color="blue", bold=True)


class Key(NamedTuple):
    key: str
    label: str
    action: str

    def segments(self) -> list[Segment]:
        click = clickable(self.action)
        return [
            Segment(self.key.replace("Ctrl+", "^"), _KEY + click),
            Segment(f" {self.label}", click),
        ]


class _Keys(NamedTuple):
    own: Sequence[Key]
    always: Sequence[Key]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        right = [segment for key in self.always for segment in (_GAP, *key.segments())]
        room = options.max_width - Segment.get_line_length(right)
        left: list[Segment] = []
        for key in self.own:
            longer = [*left, _GAP, *key.segments()] if left else key.segments()
            if Segment.get_line_length(longer) > room:
                break
            left = longer
        yield from left
        yield Segment(" " * (room - Segment.get_line_length(left)))
        yield from right


class KeyBar(Sheet):
    """Keys that do not fit are left out whole, the last first. Help still lists them."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; background: $surface; }"

    def __init__(self) -> None:
        super().__init__(column=1000)
        self._keys = _Keys((), ())

    def show_keys(self, own: Sequence[Key], always: Sequence[Key]) -> None:
        if (own, always) != self._keys:
            self._keys = _Keys(own, always)
            self.show(self._keys)

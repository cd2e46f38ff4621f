"""The examples under their subjects, and below them what the chosen one is about."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rich.segment import Segment
from textual import events

from leitlab.render.terminal.lines import Line, padded, paragraph, shortened, text_width, wrap
from leitlab.subjects import Example
from leitlab.tui.example.surface import Surface

_LEAST_SUMMARY = 20


class ExampleList(Surface):
    """The mouse calls `move(steps)`, and `open_chosen` on a click of the one already chosen."""

    def __init__(
        self,
        examples: Sequence[Example],
        move: Callable[[int], None],
        open_chosen: Callable[[], None],
    ) -> None:
        super().__init__()
        self._examples, self._move, self._open_chosen = examples, move, open_chosen
        self._index = self._top = 0
        self._in_view: list[int | str] = []

    @property
    def chosen(self) -> Example:
        return self._examples[self._index]

    def move(self, steps: int) -> None:
        self._index = min(max(self._index + steps, 0), len(self._examples) - 1)

    def show(self) -> None:
        width, height = self.line_width, self.size.height
        foot = max(len(wrap(example.summary, width)) for example in self._examples) + 1
        room = max(height - foot, 1)
        rows = self._rows(airy=True)
        rows = rows if len(rows) <= room else self._rows(airy=False)
        at = rows.index(self._index)
        self._top = max(min(self._top, at - 1, len(rows) - room), at + 1 - room, 0)
        self._in_view = rows[self._top : self._top + room]
        arrows = "↑" * (self._top > 0) + "↓" * (self._top + room < len(rows))
        sign = f"{arrows} more " if arrows else ""
        rule = [
            Segment(sign, self.palette.style("accent")),
            Segment("─" * (width - len(sign)), self.palette.rule),
        ]
        lines = [self._line(row) for row in self._in_view] + [[]] * (len(rows) < room)
        self.paint([*lines, rule, *paragraph(self.chosen.summary, width)])

    def _rows(self, airy: bool) -> list[int | str]:
        """A heading, or the index of an example, for each line."""
        rows: list[int | str] = []
        for subject, group in groupby(enumerate(self._examples), lambda pair: pair[1].subject):
            rows += [*[""] * airy, subject, *(index for index, _ in group)]
        return rows

    def _line(self, row: int | str) -> Line:
        palette, width = self.palette, self.line_width
        if isinstance(row, str):
            return [Segment(row, palette.style("good", bold=True))]
        example, chosen = self._examples[row], row == self._index
        ink = palette.style("accent" if chosen else "plain", bold=chosen)
        title = [Segment(("▸ " if chosen else "  ") + shortened(example.title, width - 2), ink)]
        titles = max(text_width(each.title) for each in self._examples) + 4
        if width - titles < _LEAST_SUMMARY:
            return title
        summary = shortened(example.summary, width - titles)
        return [*padded(title, titles), Segment(summary, palette.style("muted"))]

    def on_click(self, event: events.Click) -> None:
        row = self._in_view[event.y] if 0 <= event.y < len(self._in_view) else ""
        if row == self._index:
            self._open_chosen()
        elif isinstance(row, int):
            self._move(row - self._index)

    def on_mouse_scroll_up(self) -> None:
        self._move(-1)

    def on_mouse_scroll_down(self) -> None:
        self._move(1)

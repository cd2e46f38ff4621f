"""The gallery: every example by subject, with the chosen one shown live where there is room."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult

from leitlab.authoring.deck_examples import deck_examples
from leitlab.errors import LeitlabError
from leitlab.render.terminal.lines import Line, padded, paragraph, shortened, text_width, wrap
from leitlab.settings import Settings
from leitlab.subjects import Example, catalogue
from leitlab.tui.example import ExampleScreen
from leitlab.tui.keys import bind, key_for, pair_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.builder import Builder, Job, Redrawer
from leitlab.tui.widgets.play import PATIENCE, failure_scene
from leitlab.tui.widgets.scene_view import SceneView, Surface

_LEAST_SUMMARY = 20


class ExampleList(Surface):
    """The examples under their subjects, and below them what the chosen one is about.

    The mouse calls `move(steps)`, and `open_chosen` on a click of the one already chosen.
    """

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

    def extend(self, examples: Sequence[Example]) -> None:
        self._examples = [*self._examples, *examples]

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


class GalleryScreen(Page):
    HELP = """\
# Examples

Each example is worked out as you watch, and has controls to play with. They are listed in the
order in which the decks teach them, and then come those that decks declare.
`leitlab example NAME` opens one from the shell.
"""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012 (Textual's own type)
    DEFAULT_CSS = """
    GalleryScreen { layout: horizontal; }
    GalleryScreen ExampleList { width: 1fr; height: 1fr; }
    GalleryScreen SceneView { width: 1fr; display: none; }
    GalleryScreen.-wide ExampleList { width: 38; background: $surface; }
    GalleryScreen.-wide SceneView { display: block; }
    """
    KEYS = (
        bind("gallery.open", "open"),
        bind("gallery.next", "move(1)", in_palette=False),
        bind("gallery.previous", "move(-1)", in_palette=False),
        bind("gallery.last", "move(1000)", in_palette=False),
        bind("gallery.first", "move(-1000)", in_palette=False),
    )

    def __init__(self, settings: Settings | None = None) -> None:
        """Given `settings`, it also lists the examples that their decks declare."""
        super().__init__()
        self._settings = settings
        self._builder = Builder()
        self._redrawer = Redrawer(self, self._builder, self._paint)
        self._list = ExampleList(catalogue(), self.action_move, self.action_open)
        self._preview = SceneView(lambda *_: None, lambda _, up: self.action_move(-up))
        self._asked = ""

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._preview

    def on_mount(self) -> None:
        self._redrawer.start()
        if self._settings:
            self.run_worker(self._list_decks(self._settings))
        self.show_keys(
            [
                (pair_for("gallery.previous", "gallery.next"), "choose", "move(1)"),
                (key_for("gallery.open"), "play with it", "open"),
            ]
        )

    async def _list_decks(self, settings: Settings) -> None:
        self._list.extend(await asyncio.to_thread(deck_examples, settings))
        self._redrawer.show_soon()

    def on_unmount(self) -> None:
        self._builder.cancel()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._preview:
            self.action_open()

    def _paint(self) -> None:
        self._list.show()
        chosen = self._list.chosen
        if self._preview.display and self._asked != chosen.name:
            self._asked = chosen.name
            self._builder.ask(Job(chosen.name, chosen.values, chosen.folder))
        if (job := self._builder.collect(PATIENCE)) and not job.stale:
            try:
                if view := job.outcome.result():
                    self._preview.scene = view.scene
            except LeitlabError as error:
                self._preview.scene = failure_scene(error)
        if self._preview.display:
            self._preview.show(self._preview.scene.title, self._builder.report())

    def action_move(self, steps: int) -> None:
        self._list.move(steps)
        self._redrawer.show_soon()

    def action_open(self) -> None:
        if self.is_active:
            chosen = self._list.chosen
            self.app.push_screen(ExampleScreen(chosen.name, chosen.values, chosen.folder))

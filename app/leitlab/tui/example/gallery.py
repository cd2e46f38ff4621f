"""The gallery: every example by subject, with the chosen one shown live where there is room."""

from textual import events
from textual.app import ComposeResult

from leitlab.errors import LeitlabError
from leitlab.subjects import catalogue
from leitlab.tui.example.builder import Job
from leitlab.tui.example.building_page import BuildingPage
from leitlab.tui.example.example_list import ExampleList
from leitlab.tui.example.play import PATIENCE, failure_scene
from leitlab.tui.example.scene_view import SceneView
from leitlab.tui.example.screen import ExampleScreen
from leitlab.tui.keys import bind, key_for, pair_for


class GalleryScreen(BuildingPage):
    HELP = """\
# Examples

Each example is worked out as you watch, and has controls to play with. They are listed in the
order in which the decks teach them. `leitlab example NAME` opens one from the shell.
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

    def __init__(self) -> None:
        super().__init__(self._paint)
        self._list = ExampleList(catalogue(), self.action_move, self.action_open)
        self._preview = SceneView(lambda *_: None, lambda _, up: self.action_move(-up))
        self._asked = ""

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._preview

    def on_mount(self) -> None:
        self.show_keys(
            [
                (pair_for("gallery.previous", "gallery.next"), "choose", "move(1)"),
                (key_for("gallery.open"), "play with it", "open"),
            ]
        )

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._preview:
            self.action_open()

    def _paint(self) -> None:
        self._list.show()
        if self._preview.display and self._asked != self._list.chosen.name:
            self._asked = self._list.chosen.name
            self.builder.ask(Job(self._asked, {}, None))
        if (job := self.builder.collect(PATIENCE)) and not job.stale:
            try:
                if view := job.outcome.result():
                    self._preview.scene = view.scene
            except LeitlabError as error:
                self._preview.scene = failure_scene(error)
        if self._preview.display:
            self._preview.show(self._preview.scene.title, self.builder.report())

    def action_move(self, steps: int) -> None:
        self._list.move(steps)
        self.show_soon()

    def action_open(self) -> None:
        if self.is_active:
            self.app.push_screen(ExampleScreen(self._list.chosen.name, {}))

"""One screen for every example: the scene, its controls and their keys."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult

from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Choice, Question
from leitlab.tui.example.building_page import BuildingPage
from leitlab.tui.example.control_bar import ControlBar
from leitlab.tui.example.opening import file_picker, question_picker
from leitlab.tui.example.play import Play
from leitlab.tui.example.saving import save_picture
from leitlab.tui.example.scene_view import SceneView
from leitlab.tui.keys import Binding, bind, key_for, pair_for


class ExampleScreen(BuildingPage):
    HELP = """\
# Example

Move a control, and everything is worked out again. The marked sentence says what the numbers mean.

With the mouse, click or drag on a slider or along a chart, click a choice or a button, or turn the
wheel. A button's key is written on it.

Where there is a Data control, <example.open> opens a CSV file of yours, and asks for its columns.
"""
    KEEPS_TO_FOLDER = False  # whether a file that the user opens must be one that a card can name
    KEYS: ClassVar[tuple[Binding, ...]] = (
        bind("example.more", "step(1)", in_palette=False),
        bind("example.less", "step(-1)", in_palette=False),
        bind("example.much-more", "step(1, True)", in_palette=False),
        bind("example.much-less", "step(-1, True)", in_palette=False),
        bind("example.start", "go_to(0)", in_palette=False),
        bind("example.end", "go_to(1)", in_palette=False),
        bind("example.next", "choose(1)", in_palette=False),
        bind("example.previous", "choose(-1)", in_palette=False),
        bind("example.press", "press", in_palette=False),
        bind("example.scroll-down", "move_scene(3)", in_palette=False),
        bind("example.scroll-up", "move_scene(-3)", in_palette=False),
        bind("example.unfold", "unfold"),
        bind("example.open", "open"),
        bind("example.save", "save"),
        bind("example.reset", "reset"),
        bind("example.close", "back", in_palette=False),
    )

    def __init__(self, name: str, values: Mapping[str, str], folder: Path | None = None) -> None:
        """A card gives its deck's `folder`, the only one that its data may come from."""
        super().__init__(self._paint)
        self._scene_view = SceneView(self._point, self._nudge)
        self._example, self._folder = name, folder
        self.play = Play(name, values, folder, self.builder)
        self._control_bar = ControlBar(self.play, self._moving)

    def compose(self) -> ComposeResult:
        yield self._scene_view
        yield self._control_bar

    @contextmanager
    def _moving(self) -> Iterator[None]:
        try:
            yield
        except LeitlabError as error:
            self._refused(error)
        self.show_soon()

    def _refused(self, error: LeitlabError) -> None:
        if isinstance(error, Question):
            self.app.push_screen(question_picker(error, self._reply))
        else:
            self.say_failure(error)

    def _reply(self, sets: Mapping[str, str]) -> None:
        with self._moving():
            self.play.reply(sets)

    def _open_file(self, path: Path) -> None:
        folder = self._folder if self.KEEPS_TO_FOLDER else None
        is_inside = folder and path.is_relative_to(os.path.abspath(folder))
        name = Path(os.path.relpath(path, folder)).as_posix() if is_inside else str(path)
        with self._moving():
            self.play.open_file(name, folder)

    @property
    def _is_on_data(self) -> bool:
        return self.play.chosen == self.play.index_of("data")

    def _paint(self) -> None:
        try:
            self.play.catch_up()
        except LeitlabError as error:
            self._refused(error)
        controls, view = self.play.view.controls, self._scene_view
        view.scene = self.play.view.scene
        view.show([c.value for c in controls if isinstance(c, Choice)], self.builder.report())
        self._control_bar.show()
        keys = (
            [(pair_for("example.scroll-down", "example.scroll-up"), "scroll", "move_scene(3)")]
            if self._scene_view.hidden_lines
            else []
        )
        if view.folded or view.unfolded:
            keys.append(
                (key_for("example.unfold"), "fold" if view.unfolded else "unfold", "unfold")
            )
        opening = [(key_for("example.open"), "open a file", "open")]
        if self._is_on_data:
            keys += opening
        if controls:
            keys += [
                (pair_for("example.less", "example.more"), "move", "step(1)"),
                (pair_for("example.previous", "example.next"), "choose", "choose(1)"),
            ]
            keys += [
                (key_for("example.reset"), "reset", "reset"),
                (key_for("example.save"), "save", "save"),
            ]
            if self.play.index_of("data") is not None and not self._is_on_data:
                keys += opening
            keys += [
                (pair_for("example.much-less", "example.much-more"), "big steps", "step(1, True)")
            ]
        self.show_keys(keys)

    def _point(self, key: str, x: float) -> None:
        with self._moving():
            if (index := self.play.index_of(key)) is not None:
                self.play.choose(index)
                self.play.go_near(x)

    def _nudge(self, key: str, steps: int) -> None:
        """The wheel moves the control that a chart names, and elsewhere the chosen one."""
        with self._moving():
            if (index := self.play.index_of(key)) is not None:
                self.play.choose(index)
            self.play.step(steps)

    def on_key(self, event: events.Key) -> None:
        if any(isinstance(c, Action) and c.hotkey == event.key for c in self.play.controls):
            # Bindings run from the app's queue. Joining it keeps the keys in the order typed.
            self.app.call_later(self._press, event.key)
            event.stop()

    def _press(self, hotkey: str) -> None:
        with self._moving():
            self.play.press(hotkey)

    def action_press(self) -> None:
        if isinstance(control := self.play.present(), Action):
            self._press(control.hotkey)
        elif self._is_on_data:
            self.action_open()

    def action_open(self) -> None:
        if self.play.index_of("data") is None:
            self.say("This example makes up its own numbers, and takes no table.")
        elif self.is_active:
            start = (self.KEEPS_TO_FOLDER and self._folder) or Path()
            self.app.push_screen(file_picker(start, self._open_file))

    def action_step(self, steps: int, big: bool = False) -> None:
        with self._moving():
            self.play.step(steps, big)

    def action_go_to(self, share: float) -> None:
        with self._moving():
            self.play.go_to_share(share)

    def action_choose(self, steps: int) -> None:
        with self._moving():
            self.play.choose(self.play.chosen + steps)

    def action_save(self) -> None:
        with self._moving():
            self.play.catch_up()
            save_picture(self, self.play.view.scene, self._example)

    def action_reset(self) -> None:
        with self._moving():
            self.play.reset()

    def action_unfold(self) -> None:
        self._scene_view.unfolded = not self._scene_view.unfolded
        self.show_soon()

    def action_move_scene(self, lines: int) -> None:
        self._scene_view.move(lines)


def card_example(example: Mapping[str, str], folder: Path) -> ExampleScreen:
    """The example as a card gives it: a `name`, and values for its controls."""
    values = dict(example)
    return ExampleScreen(values.pop("name"), values, folder)

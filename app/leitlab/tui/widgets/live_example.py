"""A live example: the scene, its controls and their keys."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Choice, TableQuestion
from leitlab.formulas.conditions import holds
from leitlab.scene import Scene
from leitlab.status import Report
from leitlab.tui.keys import bind, key_for, pair_for
from leitlab.tui.page import Page
from leitlab.tui.pictures import save_picture
from leitlab.tui.table_pickers import file_picker, question_picker
from leitlab.tui.widgets.builder import Builder, Redrawer
from leitlab.tui.widgets.control_bar import ControlBar
from leitlab.tui.widgets.play import PATIENCE, Play
from leitlab.tui.widgets.scene_view import SceneView

_AWAITED = Report("Drawing the picture", 0, 1, 0)


class LiveExample(Widget, can_focus=True):
    """Any Page can hold one. Its keys work while it has the focus, unless the page takes them.

    `on_drawn` is called after each drawing: the time to read `play`, and to show `bar_keys`.
    """

    DEFAULT_CSS = "LiveExample { height: 1fr; layout: vertical; }"
    KEYS = (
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
        bind("example.reveal", "reveal_answer"),
    )

    def __init__(
        self,
        name: str,
        values: Mapping[str, str],
        folder: Path | None,
        on_drawn: Callable[[], None],
        *,
        keeps_to_folder: bool = False,
        bare: bool = False,
    ) -> None:
        """A card gives its deck's `folder`, the only one that its data may come from. With
        `keeps_to_folder`, so must a file that the user opens.

        A `bare` one stands under other words, with its controls next to them. It has no title,
        suggests only what it is given to, and opens no file.
        """
        super().__init__()
        self._example, self._on_drawn = name, on_drawn
        self._tables_folder = folder if keeps_to_folder else None
        self._builder = Builder()
        self._redrawer = Redrawer(self, self._builder, self._paint)
        self.play = Play(name, values, folder, self._builder)
        self._scene_view = SceneView(self._point, self._nudge)
        self._control_bar = ControlBar(self.play, self._moving)
        self._is_bare = self._scene_view.is_bare = self._control_bar.is_bare = bare
        if bare:  # the words above it must not wait
            self.play.opening_patience = PATIENCE
        self._loads = 0
        self.is_awaited = False  # whether a `load` is on its way
        self._tried = self._revealed = ""  # the suggestions that have been done, and answered

    def load(self, example: Mapping[str, str], folder: Path) -> None:
        """Shows another example, as a card gives it, with no new layout. Empty, it shows none."""
        values = dict(example)
        self._example = values.pop("name", "")
        self._tables_folder = self._tables_folder and folder
        self._loads, self.is_awaited = self._loads + 1, False
        self._tried = self._revealed = ""
        self._scene_view.unfolded = False
        self._scene_view.move(-self._scene_view.hidden_lines)
        self.play.load(self._example, values, folder)
        self._redrawer.show_soon()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "reveal_answer":
            scene = self._scene()
            return bool(scene.try_this and scene.try_answer) and self._revealed != scene.try_this
        return not (self._is_bare and action in ("open", "save"))

    def on_mount(self) -> None:
        self._redrawer.start()

    def on_unmount(self) -> None:
        self._builder.cancel()

    @property
    def _page(self) -> Page:
        return cast(Page, self.screen)

    def catch_up(self) -> bool:
        """Takes in the moves so far. False if the example refused one, and has said why."""
        with self._moving():
            self.play.catch_up()
            return True
        return False

    def action_save(self) -> None:
        if self.catch_up():
            self._page.attempt(
                partial(save_picture, self._page, self.play.view.scene, self._example)
            )

    def compose(self) -> ComposeResult:
        parts = self._scene_view, self._control_bar
        yield from reversed(parts) if self._is_bare else parts

    @contextmanager
    def _moving(self) -> Iterator[None]:
        try:
            yield
        except LeitlabError as error:
            self._refused(error)
        self._redrawer.show_soon()

    def _refused(self, error: LeitlabError) -> None:
        if isinstance(error, TableQuestion):
            self.app.push_screen(question_picker(error, self._reply))
        else:
            self._page.say_failure(error)

    def _reply(self, sets: Mapping[str, str]) -> None:
        with self._moving():
            self.play.reply(sets)

    def _open_file(self, path: Path) -> None:
        folder = self._tables_folder
        is_inside = folder and path.is_relative_to(os.path.abspath(folder))
        name = Path(os.path.relpath(path, folder)).as_posix() if is_inside else str(path)
        with self._moving():
            self.play.open_file(name, folder)

    @property
    def _is_on_data(self) -> bool:
        return isinstance(control := self.play.present(), Choice) and control.takes_file

    def _paint(self) -> None:
        if not self._control_bar.is_attached:  # not yet, or no longer. A first layout paints
            return
        try:
            self.play.catch_up()
        except LeitlabError as error:
            self._refused(error)
        controls, view = self.play.view.controls, self._scene_view
        view.scene = self._with_progress(self._scene())
        subject = self._loads, [c.value for c in controls if isinstance(c, Choice)]
        is_opening = self.is_awaited or (self._is_bare and self._builder.busy and not controls)
        view.show(subject, self._builder.report() or (_AWAITED if is_opening else None))
        if controls or self._is_bare or (self._example and not self._builder.busy):
            self._control_bar.show()
        else:  # there is no example, or not yet
            self._control_bar.hide()
        self._on_drawn()

    def _scene(self) -> Scene:
        scene = self.play.view.scene
        if not self._is_bare:
            return scene
        return replace(scene, title="", try_this=scene.try_this * ("try" in self.play.values))

    def _with_progress(self, scene: Scene) -> Scene:
        """The suggestion, with its box, which stays ticked, or with its answer."""
        text = scene.try_this
        if text and scene.try_goal:
            with suppress(LeitlabError):  # `check` reports a faulty goal
                if self.play.is_settled and holds(scene.try_goal, scene.values):
                    self._tried = scene.try_this
            text = f"✓ {text} Done!" if self._tried == scene.try_this else f"☐ {text}"
        if text and scene.try_answer:
            key = key_for("example.reveal")
            is_shown = self._revealed == scene.try_this
            text += f" → {scene.try_answer}" if is_shown else f" ({key} shows the answer)"
        return replace(scene, try_this=text)

    def action_reveal_answer(self) -> None:
        self._revealed = self._scene().try_this
        self._redrawer.show_soon()

    def bar_keys(self) -> list[tuple[str, str, str]]:
        """For the page's key bar, most useful first."""
        controls, view = self.play.view.controls, self._scene_view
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
        if controls and not self.play.locked:
            keys += [(pair_for("example.less", "example.more"), "move", "step(1)")]
            if len(controls) > 1:
                keys += [(pair_for("example.previous", "example.next"), "choose", "choose(1)")]
            keys += [
                (key_for("example.reset"), "reset", "reset"),
                (key_for("example.save"), "save", "save"),
            ]
            if self.play.file_choice and not self._is_on_data:
                keys += opening
            keys += [
                (pair_for("example.much-less", "example.much-more"), "big steps", "step(1, True)")
            ]
        return keys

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
        elif self._is_on_data and not self._is_bare:
            self.action_open()

    def action_open(self) -> None:
        if not self.play.file_choice:
            self._page.say("This example makes up its own numbers, and takes no table.")
        elif self._page.is_active:
            self.app.push_screen(file_picker(self._tables_folder or Path(), self._open_file))

    def action_step(self, steps: int, big: bool = False) -> None:
        with self._moving():
            self.play.step(steps, big)

    def action_go_to(self, share: float) -> None:
        with self._moving():
            self.play.go_to_share(share)

    def action_choose(self, steps: int) -> None:
        with self._moving():
            self.play.choose(self.play.chosen + steps)

    def action_reset(self) -> None:
        with self._moving():
            self._tried = ""
            self.play.reset()

    def action_unfold(self) -> None:
        self._scene_view.unfolded = not self._scene_view.unfolded
        self._redrawer.show_soon()

    def action_move_scene(self, lines: int) -> None:
        self._scene_view.move(lines)

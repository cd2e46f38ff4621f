"""Choosing a card's live example, and setting its controls."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from leitlab.subjects import catalogue
from leitlab.tui.adding.picker import Option, Picker
from leitlab.tui.example.screen import ExampleScreen
from leitlab.tui.keys import bind, key_for

Keep = Callable[[Mapping[str, str] | None], None]


class _Setting(ExampleScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("add.keep", "keep"),
    ]
    KEEPS_TO_FOLDER = True
    kept = False

    def show_keys(self, keys: Iterable[tuple[str, str, str]], typing: bool = False) -> None:
        # "save" is for a picture, and here it would be taken for saving the card.
        others = [key for key in keys if key[2] != "save"]
        super().show_keys([(key_for("add.keep"), "keep it like this", "keep"), *others], typing)

    def action_keep(self) -> None:
        with self._moving():
            self.play.catch_up()
            self.kept = True
            self.action_back()


class ExamplePicker(Picker):
    def __init__(self, present: Mapping[str, str] | None, folder: Path, keep: Keep) -> None:
        options = [Option(each.name, each.title, each.summary) for each in catalogue()]
        if present:
            options.insert(0, Option("", "No example", "Take the example off this card."))
        self._values = dict(present or {})
        self._present = self._values.pop("name", "")
        title = "Which example? It opens first, so that you can set its controls."
        super().__init__(title, "Type to search", options, self._present)
        self._folder, self._keep = folder, keep

    def take(self, option: Option) -> None:
        name = option.value
        if not name:
            self._finish(None)
            return
        setting = _Setting(name, self._values if name == self._present else {}, self._folder)

        def closed(_: None) -> None:
            if setting.kept:
                self._finish({"name": name, **setting.play.values})

        self.app.push_screen(setting, closed)

    def _finish(self, example: Mapping[str, str] | None) -> None:
        self._keep(example)
        self.dismiss()

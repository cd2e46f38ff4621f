"""Choosing a card's live example, and setting its controls."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from leitlab.subjects import catalogue
from leitlab.tui.example.screen import ExampleScreen
from leitlab.tui.keys import bind, key_for
from leitlab.tui.picker import Option, Picker, matching

Keep = Callable[[Mapping[str, str] | None], None]


class _Setting(ExampleScreen):
    KEYS = (bind("add.keep", "keep"),)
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


def example_picker(present: Mapping[str, str] | None, folder: Path, keep: Keep) -> Picker:
    options = [Option(each.name, each.title, each.summary) for each in catalogue()]
    if present:
        options.insert(0, Option("", "No example", "Take the example off this card."))
    values = dict(present or {})
    present_name = values.pop("name", "")

    def finish(example: Mapping[str, str] | None) -> None:
        keep(example)
        picker.dismiss()

    def take(name: str) -> None:
        if not name:
            finish(None)
            return
        screen = _Setting(name, values if name == present_name else {}, folder)

        def closed(_: None) -> None:
            if screen.kept:
                finish({"name": name, **screen.play.values})

        picker.app.push_screen(screen, closed)

    title = "Which example? It opens first, so that you can set its controls."
    picker = Picker(title, "Type to search", partial(matching, options), take, present_name)
    return picker

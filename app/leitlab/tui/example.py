"""One screen for every example, and choosing one for a card."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from leitlab.authoring.deck_examples import examples_in
from leitlab.cards.model import as_typed
from leitlab.subjects import catalogue
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.picker import Option, Picker, matching
from leitlab.tui.widgets.live_example import LiveExample

Keep = Callable[[Mapping[str, str] | None], None]


class ExampleScreen(Page):
    HELP = """\
# Example

Move a control, and everything is worked out again. The marked sentence says what the numbers mean.

With the mouse, click or drag on a slider or along a chart, click a choice or a button, or turn the
wheel. A button's key is written on it.

Where there is a Data control, <example.open> opens a CSV file of yours, and asks for its columns.
"""
    KEYS = (
        bind("add.keep", "keep"),
        bind("example.close", "back", in_palette=False),
    )

    def __init__(
        self,
        name: str,
        values: Mapping[str, str],
        folder: Path | None = None,
        *,
        for_card: bool = False,
    ) -> None:
        """If its controls are being set `for_card`, it has a key that leaves with `kept` true."""
        super().__init__()
        self._for_card, self.kept = for_card, False
        self._live = LiveExample(name, values, folder, self._show_bar, keeps_to_folder=for_card)
        self.play = self._live.play

    def compose(self) -> ComposeResult:
        yield self._live

    def on_mount(self) -> None:
        self.set_focus(self._live)  # now, for the keys that were typed ahead

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._for_card if action == "keep" else super().check_action(action, parameters)

    def follow(self, example: Mapping[str, str], folder: Path) -> None:
        """Shows the example afresh, as its deck now declares it."""
        self._live.load(example, folder)

    def _show_bar(self) -> None:
        keys = self._live.bar_keys()
        if self._for_card:  # "save" is for a picture, and would be taken for saving the card
            keep = key_for("add.keep"), "keep it like this", "keep"
            keys = [keep, *(key for key in keys if key[2] != "save")]
        self.show_keys(keys)

    def action_keep(self) -> None:
        if self._live.catch_up():
            self.kept = True
            self.action_back()


def card_example(example: Mapping[str, str], folder: Path) -> ExampleScreen:
    """The example as a card gives it: a `name`, and values for its controls."""
    values = dict(example)
    return ExampleScreen(values.pop("name"), values, folder)


def example_picker(
    present: Mapping[str, str] | None, deck: Path, folder: Path, keep: Keep
) -> Picker:
    """The examples of the file `deck` come first."""
    own = {each.name.rpartition("/")[2]: each for each in examples_in(deck)}
    examples = own | {each.name: each for each in catalogue() if each.name not in own}
    options = [Option(name, each.title, each.summary) for name, each in examples.items()]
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
        start = {**(values if name == present_name else {}), **examples[name].values}
        screen = ExampleScreen(name, start, folder, for_card=True)

        def closed(_: None) -> None:
            if screen.kept:
                finish({"name": name, **as_typed(screen.play.values)})

        picker.app.push_screen(screen, closed)

    title = "Which example? It opens first, so that you can set its controls."
    picker = Picker(title, "Type to search", partial(matching, options), take, present_name)
    return picker

"""What the pages that work on the library share."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.binding import BindingType

from leitlab.errors import LeitlabError
from leitlab.library import Item, Library
from leitlab.tui.keys import bind
from leitlab.tui.loading import example_screen
from leitlab.tui.page import Page


class LibraryPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("decks.faults", "faults"),
    ]

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.faults = library.faults()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "faults" or bool(self.faults)

    def attempt(self, change: Callable[[], object]) -> bool:
        """Whether `change` went through. If it did not, the user has been told why."""
        try:
            change()
        except LeitlabError as error:
            self.say_failure(error)
            return False
        return True

    def open_example_of(self, item: Item, example: Mapping[str, str]) -> None:
        values = dict(example)
        name = values.pop("name")
        self.app.push_screen(example_screen()(name, values, self.library.folder_of(item)))

    def edit_card(self, item: Item) -> None:
        """Opens the user's editor at the card. `cards_edited` is called when all is over."""
        from leitlab.tui.editing import Editing

        self.presses.once(lambda: self.attempt(Editing(self, item).begin))

    def cards_edited(self, moved: Mapping[int, int]) -> None:
        """The library is up to date again. `moved` has the new key of each card that has one."""

    def action_faults(self) -> None:
        from leitlab.tui.reader import faults_page

        self.app.push_screen(faults_page(self.faults))

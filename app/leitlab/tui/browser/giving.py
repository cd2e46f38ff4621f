"""Choosing the card that is to have some progress that was kept aside."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import BindingType

from leitlab.library import Item, Library
from leitlab.render.card_text import without_macros
from leitlab.tui.browser.search_page import TO_LIST, SearchPage
from leitlab.tui.keys import bind, key_for
from leitlab.tui.parts import one_line

if TYPE_CHECKING:
    from leitlab.library.search import Finder


class GivingScreen(SearchPage):
    HELP = """
    Choose the card that this progress belongs to. The closest cards come first, and you can search
    for another. A card keeps its own answers too, and never ends in a lower box than it is in.
    """
    AUTO_FOCUS = "CardList"
    BINDINGS: ClassVar[list[BindingType]] = [
        TO_LIST,
        bind("giving.give", "give"),
    ]

    def __init__(
        self, library: Library, finder: "Finder", aside: Item, give: Callable[[Item], None]
    ) -> None:
        super().__init__(library, finder=finder)
        self._aside, self._give = aside, give
        self._closest = finder.closest(aside.wording)

    def on_mount(self) -> None:
        self.search()

    def title_text(self) -> Text:
        question = one_line(without_macros(self._aside.card.question))
        return Text.assemble(("Which card is this now?  ", "bold blue"), question)

    def list_keys(self) -> list[tuple[str, str, str]]:
        return [
            (key_for("giving.give"), "give it the progress", "give"),
            (key_for("browser.search"), "search", "to_field"),
        ]

    def find(self, finder: "Finder", query: str) -> list[int]:
        found = dict.fromkeys(super().find(finder, f"-is:aside {query}"))
        return list(dict.fromkeys(key for key in self._closest if key in found) | found)

    def action_give(self) -> None:
        self.presses.once(self._give_to_chosen)  # Enter also leaves the search for the list

    def _give_to_chosen(self) -> None:
        if self.is_active and self.is_settled and (item := self.cards.chosen):
            self.dismiss()
            self._give(item)

"""The list of cards that were found. A card is read only when its line comes into view."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.binding import BindingType
from textual.strip import Strip

from leitlab.clock import in_days
from leitlab.library import Item, Library
from leitlab.library.subdecks import levels
from leitlab.render.card_text import plain_text, shortened_markdown, with_macros
from leitlab.tui.choosing import ChoosingSheet
from leitlab.tui.keys import bind
from leitlab.tui.parts import Spread, one_line
from leitlab.tui.sheet import QUIET

WIDTH = 120
_BOX, _DUE = 5, 15


@lru_cache(maxsize=256)  # every line in view is drawn again at each move
def _as_line(markdown: str) -> str:
    return one_line(plain_text(shortened_markdown(markdown, 4 * WIDTH)))


class CardList(ChoosingSheet, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("cards.down", "move(1)", show=False),
        bind("cards.up", "move(-1)", show=False),
        bind("cards.page-down", "turn(1)", show=False),
        bind("cards.page-up", "turn(-1)", show=False),
        bind("cards.first", "jump(-1)", show=False),
        bind("cards.last", "jump(1)", show=False),
    ]

    def __init__(self, library: Library) -> None:
        super().__init__(column=WIDTH)
        self._library = library
        self._today = 0
        self.keys: Sequence[int] = ()
        self.marked: set[int] = set()

    @property
    def line_count(self) -> int:
        return len(self.keys)

    @property
    def chosen(self) -> Item | None:
        return self._item(self.index)

    def show_keys(self, keys: Sequence[int], index: int = 0) -> None:
        self.keys, self._today = keys, self._library.today()
        if self.marked:  # nothing is ever done to a card that is out of the list
            self.marked.intersection_update(keys)
        self.action_move(index - self.index)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * len(self.keys))

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def line_at(self, y: int) -> Strip | None:
        if y > 0 or not self.keys:
            return super().line_at(y)
        left = Text.assemble(("   question  ", QUIET), ("↑ more" if self.top else "", "yellow"))
        names = f" {'deck':<{self._deck_width}}{'box':>{_BOX}}{'due':>{_DUE}}"
        return self.draw(Spread(left, Text(names, QUIET)))[0]

    def content_line(self, index: int) -> Strip | None:
        item = self._item(index)
        if item is None:
            return None
        chosen, standing = index == self.index, item.standing
        left = Text.assemble(
            ("▸" if chosen else " ", "blue" if self.has_focus else QUIET),
            ("● " if item.key in self.marked else "  ", "magenta"),
            (_as_line(with_macros(item.card).question), "bold blue" if chosen else ""),
        )
        name = one_line(item.deck_name)
        if cell_len(name) > self._deck_width:  # sub-decks differ only at the end
            name = name.split("/")[-1] if name == item.deck_id else levels(name)[-1]
        deck = Text(name, QUIET)
        deck.truncate(self._deck_width, overflow="ellipsis", pad=True)
        due, colour = self._due(item)
        box = f"{standing.box or 'new':>{_BOX}}", "" if standing.box else "blue"
        right = Text.assemble(" ", deck, box, (f"{due:>{_DUE}}", colour))
        return self.draw(Spread(left, right))[0]

    @property
    def _deck_width(self) -> int:
        return max(4, self.column_width // 5)

    def _item(self, index: int) -> Item | None:
        return next(self._library.items_at(self.keys[index : index + 1]), None)

    def _due(self, item: Item) -> tuple[str, str]:
        standing = item.standing
        if item.is_aside:
            return "kept aside", "magenta"
        if standing.suspended:
            return "suspended", "yellow"
        if not standing.box:
            return "", ""
        if standing.is_wanted(self._today):
            return "today", "bold green"
        return in_days(standing.due - self._today), QUIET

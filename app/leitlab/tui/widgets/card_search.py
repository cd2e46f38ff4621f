"""A search field, the cards that it finds, and a look at the chosen one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import cast

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from leitlab.clock import in_days
from leitlab.errors import LeitlabError
from leitlab.library import Item, Library
from leitlab.library.subdecks import levels
from leitlab.render.card_text import plain_text, shortened_markdown, with_macros
from leitlab.text import plural, printable
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import Divider, Spread, one_line
from leitlab.tui.widgets.card_view import extras, prose
from leitlab.tui.widgets.line_field import LineField
from leitlab.tui.widgets.row_list import RowList
from leitlab.tui.widgets.sheet import MARGIN, QUIET, ScrollingSheet, Sheet

_WIDTH = 120
_BOX, _DUE = 5, 15


@lru_cache(maxsize=256)  # every line in view is drawn again at each move
def _as_line(markdown: str) -> str:
    return one_line(plain_text(shortened_markdown(markdown, 4 * _WIDTH)))


class CardList(RowList):
    """A card is read only when its line comes into view."""

    KEYS = (
        bind("cards.down", "move(1)", in_palette=False),
        bind("cards.up", "move(-1)", in_palette=False),
        bind("cards.page-down", "turn(1)", in_palette=False),
        bind("cards.page-up", "turn(-1)", in_palette=False),
        bind("cards.first", "jump(-1)", in_palette=False),
        bind("cards.last", "jump(1)", in_palette=False),
    )

    def __init__(self, library: Library) -> None:
        super().__init__(column=_WIDTH)
        self._library = library
        self._today = 0
        self.keys: Sequence[int] = ()
        self.marked: set[int] = set()

    @property
    def chosen(self) -> Item | None:
        return self._item(self.index)

    def show_cards(self, keys: Sequence[int], index: int = 0) -> None:
        self.keys, self._today = keys, self._library.today()
        if self.marked:  # nothing is ever done to a card that is out of the list
            self.marked.intersection_update(keys)
        self.show_rows(len(keys), index)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * len(self.keys))

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def heading(self) -> Spread:
        names = f" {'deck':<{self._deck_width}}{'box':>{_BOX}}{'due':>{_DUE}}"
        return Spread(Text("   question", QUIET), Text(names, QUIET))

    def row(self, index: int) -> RenderableType:
        item = self._item(index)
        if item is None:
            return ""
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
        return Spread(left, right)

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


class CardSearch(Widget):
    """The screen gives its `title`, and the `list_keys` for its bar once the typing is over.

    Nothing is searched until `find`, from a query to the keys of cards, has been set.
    """

    DEFAULT_CSS = """
    CardSearch { height: 1fr; layout: vertical; }
    CardSearch #heading { height: 2; }
    CardSearch CardList { height: 3fr; }
    CardSearch #about { height: 1; }
    CardSearch #preview { height: 2fr; }
    """
    KEYS = (
        # With priority, so that a quick next key is not typed into the search.
        bind("browser.list", "to_list", in_palette=False, priority=True),
        bind("browser.search", "to_field"),
    )

    def __init__(
        self,
        library: Library,
        title: Callable[[], Text],
        list_keys: Callable[[], list[tuple[str, str, str]]],
        query: str = "",
    ) -> None:
        super().__init__()
        self.find: Callable[[str], Sequence[int]] | None = None
        self._title, self._list_keys = title, list_keys
        self._library, self.cards = library, CardList(library)
        self.picture_folder: Path | None = None
        self._field = LineField('Search: words, "a phrase", tag: deck: box: is:due, -not', query)
        self._searched: str | None = None
        self._error = ""
        self._heading = Sheet(id="heading", column=_WIDTH)
        self._about = Sheet(id="about", column=_WIDTH)
        self._preview = ScrollingSheet(id="preview", column=_WIDTH)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._field, self.cards, self._about, self._preview)

    @property
    def is_typing(self) -> bool:
        return self.screen.focused in (self._field, None)

    @property
    def is_settled(self) -> bool:
        """Whether the list is the whole answer to what is typed."""
        return self._searched == self._field.value

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.is_typing if action == "to_list" else True

    def on_resize(self) -> None:
        side = max(MARGIN, (self.size.width - _WIDTH) // 2)
        self._field.styles.margin = (0, side)

    def on_unmount(self) -> None:
        self.find = None  # its memory is not needed for studying

    def on_input_changed(self) -> None:
        # The field is read now, so keys that came during one search make only one more.
        if not self.is_settled:
            self.search()

    def on_row_list_moved(self) -> None:
        self.show_state()

    def on_descendant_focus(self) -> None:
        self.show_state()

    def search(self, index: int = 0) -> None:
        if self.find is None:
            return
        self._searched, self._error = self._field.value, ""
        keys: Sequence[int] = ()
        try:
            keys = self.find(printable(self._searched))
        except LeitlabError as error:
            self._error = str(error)
        self.cards.show_cards(keys, index)

    def show_state(self) -> None:
        cards = self.cards
        count = plural(len(cards.keys), "card") if self.find else "reading the cards ..."
        marked = f"{len(cards.marked):,} marked · " if cards.marked else ""
        status = Text.assemble((marked, "magenta"), (count, QUIET))
        self._heading.show("", Spread(self._title(), status))
        self._show_chosen()
        cards.refresh()
        typing = [(key_for("browser.list", typing=True), "go to the list", "to_list")]
        keys = typing if self.is_typing else self._list_keys()
        cast(Page, self.screen).show_keys(keys, self.is_typing)

    def _show_chosen(self) -> None:
        item = self.cards.chosen
        self._preview.move_to(0)
        if item is None:
            self._about.show()
            nothing = "No card matches." if self.find else ""
            self._preview.show(Text(printable(self._error) or nothing, QUIET))
            return
        self.picture_folder = None if item.is_aside else self._library.folder_of(item)
        card = with_macros(item.card)
        facts = [item.deck_name, plural(item.standing.reviews, "review"), ", ".join(card.tags)]
        about = Text(one_line(" · ".join(filter(None, facts))))
        about.truncate(
            self._about.column_width - 2 if self._about.size else _WIDTH, overflow="crop"
        )
        self._about.show(Divider(about.plain))
        details = ["", prose(card.details, QUIET)] if card.details else []
        answer = prose(card.answer) if card.answer else Text("New numbers each time.", QUIET)
        self._preview.show(prose(card.question, "bold"), answer, *details, *extras(card))

    def action_to_field(self) -> None:
        self.screen.set_focus(self._field)

    def action_to_list(self) -> None:
        self.screen.set_focus(self.cards)

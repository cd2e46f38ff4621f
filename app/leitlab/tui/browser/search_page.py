"""A search field, the cards that it finds, and a look at the chosen one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from leitlab.errors import LeitlabError
from leitlab.library import Library
from leitlab.render.card_text import with_macros
from leitlab.text import plural, printable
from leitlab.tui.browser.card_list import WIDTH, CardList
from leitlab.tui.card_view import extras, prose
from leitlab.tui.keys import bind, key_for
from leitlab.tui.library_page import LibraryPage
from leitlab.tui.line_field import LineField
from leitlab.tui.parts import Divider, Spread, one_line
from leitlab.tui.scrolling import ScrollingSheet
from leitlab.tui.sheet import MARGIN, QUIET, Sheet

if TYPE_CHECKING:
    from leitlab.library.search import Finder

# It has priority, so that a quick next key is not typed into the search. Each page lists it
# itself, because a page's own use of Enter would replace an inherited one.
TO_LIST = bind("browser.list", "to_list", show=False, priority=True)


class SearchPage(LibraryPage):
    DEFAULT_CSS = """
    SearchPage #heading { height: 2; }
    SearchPage CardList { height: 3fr; }
    SearchPage #about { height: 1; }
    SearchPage #preview { height: 2fr; }
    """
    AUTO_FOCUS = "LineField"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("browser.search", "to_field"),
    ]

    def __init__(self, library: Library, query: str = "", finder: "Finder | None" = None) -> None:
        super().__init__(library)
        self.finder = finder
        self.cards = CardList(library)
        self._field = LineField('Search: words, "a phrase", tag: deck: box: is:due, -not', query)
        self._searched: str | None = None
        self._trouble = ""
        self._heading = Sheet(id="heading", column=WIDTH)
        self._about = Sheet(id="about", column=WIDTH)
        self._preview = ScrollingSheet(id="preview", column=WIDTH)

    def title_text(self) -> Text:
        raise NotImplementedError

    def list_keys(self) -> list[tuple[str, str, str]]:
        """For the key bar, once the typing is over."""
        raise NotImplementedError

    def find(self, finder: "Finder", query: str) -> Sequence[int]:
        return finder.keys(query, typing=True)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._field, self.cards, self._about, self._preview)

    @property
    def is_typing(self) -> bool:
        return self.focused in (self._field, None)

    @property
    def is_settled(self) -> bool:
        """Whether the list is the whole answer to what is typed."""
        return self._searched == self._field.value

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.is_typing if action == "to_list" else super().check_action(action, parameters)

    def on_resize(self) -> None:
        side = max(MARGIN, (self.size.width - WIDTH) // 2)
        self._field.styles.margin = (0, side)

    def on_unmount(self) -> None:
        self.finder = None  # its memory is not needed for studying

    def on_input_changed(self) -> None:
        # The field is read now, so keys that came during one search make only one more.
        if not self.is_settled:
            self.search()

    def on_choosing_sheet_moved(self) -> None:
        self.show_state()

    def on_descendant_focus(self) -> None:
        self.show_state()

    def search(self, index: int = 0) -> None:
        if self.finder is None:
            return
        self._searched, self._trouble = self._field.value, ""
        keys: Sequence[int] = ()
        try:
            keys = self.find(self.finder, printable(self._searched))
        except LeitlabError as error:
            self._trouble = str(error)
        self.cards.show_keys(keys, index)

    def show_state(self) -> None:
        cards = self.cards
        count = plural(len(cards.keys), "card") if self.finder else "reading the cards ..."
        marked = f"{len(cards.marked):,} marked · " if cards.marked else ""
        self.show_heading(Text.assemble((marked, "magenta"), (count, QUIET)))
        self._show_chosen()
        cards.refresh()
        typing = [(key_for("browser.list", typing=True), "go to the list", "to_list")]
        self.show_keys(typing if self.is_typing else self.list_keys(), self.is_typing)

    def show_heading(self, status: Text) -> None:
        self._heading.show("", Spread(self.title_text(), status))

    def _show_chosen(self) -> None:
        item = self.cards.chosen
        self._preview.move_to(0)
        if item is None:
            self._about.show()
            nothing = "No card matches." if self.finder else ""
            self._preview.show(Text(printable(self._trouble) or nothing, QUIET))
            return
        card = with_macros(item.card)
        facts = [item.deck_name, plural(item.standing.reviews, "review"), ", ".join(card.tags)]
        about = Text(one_line(" · ".join(filter(None, facts))))
        about.truncate(self._about.column_width - 2 if self._about.size else WIDTH, overflow="crop")
        self._about.show(Divider(about.plain))
        details = ["", prose(card.details, QUIET)] if card.details else []
        answer = prose(card.answer) if card.answer else Text("New numbers each time.", QUIET)
        self._preview.show(prose(card.question, "bold"), answer, *details, *extras(card))

    def action_to_field(self) -> None:
        self.set_focus(self._field)

    def action_to_list(self) -> None:
        self.set_focus(self.cards)

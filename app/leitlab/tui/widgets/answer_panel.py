"""What the panels that take a typed answer share: a card, and a field over the card's foot."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.widget import Widget

from leitlab.study.session import Session
from leitlab.tui.keys import Binding, bind
from leitlab.tui.page import Page
from leitlab.tui.widgets.card_view import CardView
from leitlab.tui.widgets.line_field import AnswerField


class AnswerPanel(Widget):
    """A subclass gives `_show_foot`. The field has the focus throughout."""

    DEFAULT_CSS = """
    AnswerPanel { height: 1fr; layout: vertical; }
    AnswerPanel CardView { height: 100%; }
    """
    KEYS: ClassVar[tuple[Binding, ...]] = (
        bind("marked.down", "move(1)", in_palette=False),
        bind("marked.up", "move(-1)", in_palette=False),
        bind("marked.page-down", "turn(1)", in_palette=False),
        bind("marked.page-up", "turn(-1)", in_palette=False),
    )

    def __init__(self, page: Page, session: Session, view: CardView, prompt: str) -> None:
        super().__init__()
        self._page, self._session = page, session
        self._view, self._field = view, AnswerField(prompt)
        view.can_focus = False  # or a click on the card would take the cursor from the answer

    def compose(self) -> ComposeResult:
        yield from (self._view, self._field)

    def on_mount(self) -> None:
        self._take_keys()

    def on_resize(self) -> None:
        self._show_foot()

    def on_scrolling_sheet_pictures_moved(self) -> None:
        self._show_foot()

    def _take_keys(self) -> None:
        if self._field.is_attached:
            self._page.set_focus(self._field, scroll_visible=False)

    def _show_foot(self) -> None:
        raise NotImplementedError

    def action_move(self, by: int) -> None:
        self._view.action_move(by)

    def action_turn(self, pages: int) -> None:
        self._view.action_turn(pages)

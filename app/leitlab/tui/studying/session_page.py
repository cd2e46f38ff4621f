"""Moving through a session, whatever its cards are like: the heading, grades, undo and the end."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Item
from leitlab.study.endings import Result, Summary
from leitlab.study.session import Session
from leitlab.tui.keys import Binding, bind
from leitlab.tui.page import Page
from leitlab.tui.studying.grade_bar import GradeBar
from leitlab.tui.widgets.blocks import Progress, Spread, fault_notice, one_line
from leitlab.tui.widgets.sheet import QUIET, Sheet


class SessionPage(Page):
    DEFAULT_CSS = "SessionPage #heading { height: 3; }"
    KEYS: ClassVar[tuple[Binding, ...]] = (
        bind("study.undo", "undo"),
        bind("study.suspend", "suspend"),
        bind("study.edit", "edit"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.library, self.faults = session.library, session.library.faults()
        self.session = session
        self.heading = Sheet(id="heading")

    @property
    def item(self) -> Item:
        assert self.session.current is not None  # check_action allows nothing that needs it
        return self.session.current

    def show_card(self, note: str) -> None:
        """Asks the current card."""
        raise NotImplementedError

    def show_edited(self) -> None:
        """Shows the current card anew, as far as the learner had got with it."""
        raise NotImplementedError

    def last_page(self) -> Page:
        match self.session.ending():
            case Summary() as summary:
                from leitlab.tui.studying.summary import SummaryScreen

                return SummaryScreen(self.session, summary)
            case Result() as result:
                from leitlab.tui.studying.results import ResultsScreen

                return ResultsScreen(self.session, result)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("suspend", "edit"):
            return True if self.session.current else None
        return super().check_action(action, parameters)

    def show_next(self, note: str = "") -> None:
        if self._turn_to_current():
            self.show_card(note)

    def _turn_to_current(self) -> bool:
        """Shows the card's heading, or if no card is left, the last page."""
        session = self.session
        while session.skipped:
            self.say_failure(LeitlabError(str(session.skipped.pop(0))))
        if session.current is None:
            self.app.push_screen(self.last_page(), self._after_last_page)
            return False
        counts = " · ".join([*session.place, f"{session.done:,} done", f"{session.left:,} left"])
        self.heading.show(
            fault_notice(self.faults, typing=self.item.card.is_marked),
            Spread(Text(one_line(self.item.deck_name), "bold blue"), Text(counts, QUIET)),
            Progress(session.done, session.done + session.left),
        )
        return True

    def action_edit(self) -> None:
        from leitlab.tui.editing import edit_card  # it loads YAML

        edit_card(self, self.library, self.item, self.cards_edited)

    def cards_edited(self, moved: Mapping[int, int]) -> None:
        if not self.session.follow(moved):
            self.say("The card that you edited is no longer in this session.")
            self.show_next()
        elif self._turn_to_current():
            self.show_edited()

    def _after_last_page(self, _: None) -> None:
        # The last page can put cards back in the session. If there is none, the user has left.
        if self.session.current is None:
            self.action_back()
        else:
            self.show_next()

    def grade_bar(self, proposed: Grade | None = None, *, marked: bool = False) -> GradeBar:
        return GradeBar({grade: self.session.outlook(grade) for grade in Grade}, proposed, marked)

    def give(self, grade: Grade) -> None:
        self._change(partial(self.session.answer, grade))

    def open_example(self, example: Mapping[str, str]) -> None:
        from leitlab.tui.example.screen import card_example  # it loads NumPy

        self.app.push_screen(card_example(example, self.library.folder_of(self.item)))

    def _change(self, change: Callable[[], object], note: str = "") -> None:
        if self.attempt(change):
            self.show_next(note)

    def action_suspend(self) -> None:
        note = "Suspended the last card. Undo brings it back."
        self.presses.once(partial(self._change, self.session.suspend, note))

    def action_undo(self) -> None:
        self.presses.once(partial(self.attempt, self._undo))

    def _undo(self) -> None:
        if self.session.undo():
            self.show_next("Undone. Here is that card again.")
        else:
            self.say("Nothing to undo.")

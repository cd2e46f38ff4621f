"""One card after another. Self-graded ones are turned over here; marked ones go to a panel."""

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult

from leitlab.cards.media import Media
from leitlab.leitner import Grade
from leitlab.render.card_text import warm_up
from leitlab.study.media import MediaOpener
from leitlab.study.session import Session
from leitlab.tui.keys import bind, key_for
from leitlab.tui.studying.preloading import load_for
from leitlab.tui.studying.session_page import SessionPage
from leitlab.tui.widgets.blocks import button
from leitlab.tui.widgets.card_view import CardView, Stage, media_shown, ways_deeper
from leitlab.tui.widgets.sheet import QUIET

if TYPE_CHECKING:
    from leitlab.marking.attempt import Attempt
    from leitlab.tui.marked.panel import MarkedPanel


class CardScreen(SessionPage):
    KEYS = (
        bind("study.space", "space", in_palette=False),
        bind("study.reveal", "reveal"),
        *(bind(f"study.{grade.name.lower()}", f"grade({grade.value})") for grade in Grade),
        bind("study.details", "details"),
        bind("study.example", "example"),
        bind("study.media", "open_media"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stage = Stage.QUESTION
        self._card_view = CardView()
        self._panel: MarkedPanel | None = None
        self._media = MediaOpener()
        self._reveal_button = button(key_for("study.space"), "show the answer", "reveal")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self._card_view)

    def on_mount(self) -> None:
        self.show_next()
        self.call_after_refresh(self.run_worker, warm_up, thread=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """None, not False, for what cannot be done just now: help still lists its key."""
        item, attempt = self.session.current, self.session.attempt
        if action == "open_media":
            return True if item and self.media_in_view() else None
        if action == "grade" and attempt:
            return attempt.mark is not None
        possible = {
            "space": item,
            "reveal": item and self.stage is Stage.QUESTION,
            "grade": item and self.stage > Stage.QUESTION,
            "details": item and (item.card.details or item.card.formula or item.card.code),
            "example": item and item.card.example,
        }
        if action not in possible:
            return super().check_action(action, parameters)
        if attempt:
            return False
        return True if possible[action] else None

    def media_in_view(self) -> list[Media]:
        attempt = self.session.attempt
        marked = Stage.DETAILS if attempt and attempt.mark else Stage.QUESTION
        return media_shown(self.item.card, marked if attempt else self.stage)

    def action_open_media(self) -> None:
        folder = self.library.folder_of(self.item)
        open_next = partial(self._media.open_next, self.media_in_view(), folder)
        self.presses.once(partial(self.say_outcome, open_next))

    def show_edited(self) -> None:
        attempt, card = self.session.attempt, self.item.card
        if attempt and self._panel and self._panel.display:
            self._panel.show_again(attempt)
            return
        stage = min(self.stage, Stage.DETAILS if card.details else Stage.ANSWER)
        self.show_card("")
        if not attempt:
            self._show_stage(stage)

    def show_card(self, note: str) -> None:
        attempt = self.session.attempt
        self.stage = Stage.QUESTION
        self._media.forget()
        self._card_view.display = attempt is None
        if attempt:
            self._marked_panel(attempt).ask(attempt, note)
        else:
            if self._panel and self._panel.display:
                self._panel.display = False
                self.set_focus(self._card_view)
            self._show_stage(Stage.QUESTION, note)
        self._look_ahead()  # last, or it wakes the screen to paint the heading in a frame alone

    def _look_ahead(self) -> None:
        item = self.session.upcoming
        if item and item.card.is_marked:
            work = partial(load_for, item.card)
            # A card that cannot be drawn is reported when its turn comes.
            self.call_after_refresh(self.run_worker, work, thread=True, exit_on_error=False)

    def _marked_panel(self, attempt: "Attempt") -> "MarkedPanel":
        """Made when the first marked card comes up, so that launch does not pay for it."""
        if self._panel is None:
            from leitlab.tui.marked.panel import MarkedPanel

            self._panel = MarkedPanel(self, attempt)
            self.mount(self._panel)
        return self._panel

    def _show_stage(self, stage: Stage, note: str = "") -> None:
        self.stage = stage
        card = self.item.card
        if stage > Stage.QUESTION:
            self._card_view.show_foot(self.grade_bar(), "")
        else:
            self._card_view.show_foot(Text(note, QUIET), self._reveal_button, "", "")
        self._card_view.show_card(card, stage, ways_deeper(card, stage))
        keys = [
            (key_for("study.undo"), "undo", "undo"),
            (key_for("study.suspend"), "suspend", "suspend"),
        ]
        keys += [(key_for("study.details"), "details", "details")] if card.details else []
        keys += [(key_for("study.example"), "example", "example")] if card.example else []
        keys += [(key_for("study.media"), "open", "open_media")] if self.media_in_view() else []
        self.show_keys([*keys, (key_for("study.edit"), "edit", "edit")])

    def action_space(self) -> None:
        if self.stage is Stage.QUESTION:
            self._reveal()  # it changes nothing, so a quick learner need not wait
        else:
            self.action_grade(Grade.GOOD)

    def action_reveal(self) -> None:
        self.presses.once(self._reveal)  # the Enter that accepted a mark may still be down

    def _reveal(self) -> None:
        self._show_stage(Stage.ANSWER)

    def action_details(self) -> None:
        opens = self.item.card.details and self.stage is not Stage.DETAILS
        self._show_stage(Stage.DETAILS if opens else Stage.ANSWER)

    def action_grade(self, grade: int) -> None:
        self.presses.once(partial(self.give, Grade(grade)))

    def action_example(self) -> None:
        self.open_example(self.item.card.example or {})

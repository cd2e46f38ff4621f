"""Asks a challenge card at its live example. The mark is the Attempt's, as on any marked card."""

from collections.abc import Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from leitlab.leitner import Grade
from leitlab.marking.attempt import Attempt
from leitlab.marking.explaining import needs_definition
from leitlab.render.card_text import with_macros
from leitlab.study.session import Session
from leitlab.tui.keys import bind, key_for, offered
from leitlab.tui.page import Page, TextScreen
from leitlab.tui.widgets.card_view import Stage, details, extras, prose
from leitlab.tui.widgets.challenge_view import ROOMY, ChallengeView
from leitlab.tui.widgets.grade_bar import GradeBar
from leitlab.tui.widgets.sheet import COLUMN, QUIET


class ChallengePanel(ChallengeView):
    KEYS = (
        bind("marked.accept", "accept"),
        bind("marked.details", "details"),
        bind("marked.another", "another"),
    )

    def __init__(self, page: Page, session: Session, give: Callable[[Grade], None]) -> None:
        assert session.current and session.attempt and session.attempt.problem.challenge
        self._session, self._attempt, self._give = session, session.attempt, give
        self._remark = ""
        folder = session.library.folder_of(session.current)
        super().__init__(page, session.attempt.problem.challenge, folder, COLUMN)

    def ask_current(self, note: str = "") -> None:
        session = self._session
        assert session.current and session.attempt and session.attempt.problem.challenge
        self._attempt, self.display = session.attempt, True
        self._remark = note
        self.ask(session.attempt.problem.challenge, session.library.folder_of(session.current))

    def shows(self, attempt: Attempt) -> bool:
        return self.display and attempt is self._attempt

    def on_resize(self) -> None:
        # In a low window the picture needs the lines that say what each grade would do.
        self.foot.styles.height = 4 if self.page.size.height >= ROOMY else 1
        self.show_foot()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        attempt, card = self._attempt, self._attempt.card
        if self._session.attempt is not attempt:
            return False
        offered = {
            "accept": not self.wants_a_press,
            "details": attempt.mark is not None and bool(card.details or card.formula or card.code),
            "another": bool(card.given),
        }
        return offered[action] if action in offered else super().check_action(action, parameters)

    def answered(self, answer: str | None) -> None:
        if answer is None:
            self._attempt.give_up()
        elif self.challenge.goal:
            self._attempt.reach(answer)
        else:
            self._attempt.submit(answer)

    def show_foot(self) -> None:
        attempt, air = self._attempt, [""] * (self.page.size.height >= ROOMY)
        if self._session.attempt is not attempt:
            return
        if attempt.mark:
            self.foot.show(*air, GradeBar.of(self._session, attempt.mark.grade))
        else:
            practice = "This is practice: your first mark stands." if attempt.first_mark else ""
            self.foot.show(*air, Text(practice or self._remark, QUIET))

    def own_keys(self) -> list[tuple[str, str, str]]:
        keys = [(key_for(f"marked.{name}"), name, name) for name in ("details", "another")]
        return [
            *offered(self, keys),
            *((key_for(f"study.{name}"), name, name) for name in ("undo", "suspend", "edit")),
        ]

    def afterword(self) -> list[RenderableType]:
        attempt, item = self._attempt, self._session.current
        is_missed = attempt.mark and not attempt.mark.right
        if not (is_missed or (item and needs_definition(item.standing))):
            return []
        return details(with_macros(attempt.card), Stage.DEFINITION)

    def action_accept(self) -> None:
        grade = self._attempt.mark.grade if self._attempt.mark else None
        self.page.presses.once(partial(self._give, grade) if grade else self.remind)

    def action_details(self) -> None:
        card = with_macros(self._attempt.card)
        self.app.push_screen(TextScreen("Details", [prose(card.details), *extras(card)]))

    def action_another(self) -> None:
        self.page.attempt(self._another)

    def _another(self) -> None:
        if self._attempt.another():
            self.ask_current()
        else:
            self.page.say("This challenge has no other start.")

"""Asks an open question, and then has the learner tick the points that their answer made."""

from collections.abc import Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual import events

from leitlab.leitner import Grade
from leitlab.marking.choices import label_range, labellings, place_of_key
from leitlab.marking.points import Reply
from leitlab.render.card_text import with_macros
from leitlab.study.session import Session
from leitlab.tui.keys import bind, key_for, pair_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.answer_panel import AnswerPanel
from leitlab.tui.widgets.blocks import Divider, button, one_line
from leitlab.tui.widgets.card_view import CardView, Stage, details, prose
from leitlab.tui.widgets.line_field import AnswerField
from leitlab.tui.widgets.problem_view import labelled, open_choice, tick_box
from leitlab.tui.widgets.sheet import QUIET

_POINTS = Divider("Tick the points that you made")
_MODEL = Divider("A model answer")


class InterviewPanel(AnswerPanel):
    KEYS = (
        bind("interview.tick", "tick"),
        bind("interview.next", "next"),
    )

    def __init__(self, page: Page, session: Session, give: Callable[[Grade, Reply], None]) -> None:
        super().__init__(page, session, CardView(), "Answer aloud, or jot your answer here")
        self._give = give
        self._reply, self._note, self._pointed = Reply(()), "", 0
        self.is_answered = False

    @property
    def _is_asking(self) -> bool:
        return self._session.current is not None and self._session.policy.ticks_points

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._is_asking and (self.is_answered or action in ("move", "turn"))

    def ask(self, note: str) -> None:
        self._reply, self._note, self.is_answered = Reply(()), note, False
        self.display = True
        self._field.clear()
        self.show()
        self._take_keys()
        self._view.move_to(0)

    def show(self) -> None:
        """The card as it now stands. If an edit has changed its points, the ticks are gone."""
        assert self._session.current
        card, fresh = with_macros(self._session.current.card), Reply.to(self._session.current.card)
        if fresh.points != self._reply.points:
            self._reply, self._pointed = fresh._replace(jotted=self._reply.jotted), 0
        blocks: list[RenderableType] = []
        if self.is_answered:
            if jotted := one_line(self._reply.jotted):
                blocks += ["", labelled("You said", Text(jotted, "italic"))]
            blocks += ["", _POINTS, *map(self._point, range(len(fresh.points)))]
            blocks += ["", _MODEL, prose(card.answer), *details(card, Stage.DEFINITION)]
        self._view.show_under(prose(card.question, "bold"), *blocks)
        self._show_foot()
        # A letter is text at first, and then may name a point.
        names = ("undo", "suspend", "edit")
        keys = [(key_for(f"study.{name}", True), name, name) for name in names]
        self._page.show_keys(keys, not self.is_answered)

    def _point(self, at: int) -> RenderableType:
        points, box = self._reply.points, tick_box(at in self._reply.made)
        label = labellings(points)[0][at]
        return open_choice(at, label, box, points[at], pointed=at == self._pointed)

    def _show_foot(self) -> None:
        if not self._is_asking:
            return
        reply, view = self._reply, self._view
        if self.is_answered:
            point, tick = pair_for("marked.up", "marked.down"), key_for("interview.tick")
            how = f"Press {label_range(reply.points)}, or point with {point} and press {tick}."
            words = f"{'next question' if self._session.left > 1 else 'finish'}, with {reply.score}"
            onward = button(key_for("interview.next"), words, "next")
            if (outlook := self._session.outlook(reply.grade)).move:
                onward.append(f"  {outlook}", "yellow")
            view.show_foot(Text(how, QUIET), onward, close=True)
        else:  # the field lies over the foot's first line
            how = "Press Enter once you have answered in full."
            view.show_foot("", Text(how, QUIET), Text(self._note, QUIET), close=True)
        self._field.place(view, typing=not self.is_answered)

    def on_input_submitted(self, event: AnswerField.Submitted) -> None:
        self._page.presses.see("enter", event.time)
        if event.value:
            self._reveal()
        else:  # it may be the Enter that ended the last question
            self._page.presses.once(self._reveal)

    def _reveal(self) -> None:
        if not self.is_answered:
            self._reply, self.is_answered = self._reply._replace(jotted=self._field.value), True
            self._point_at(0)

    def on_key(self, event: events.Key) -> None:
        at = place_of_key(event.key, self._reply.points)
        if at is not None and self.check_action("pick", ()):
            event.stop()
            self._page.presses.see(event.key, event.time)  # the key before it may act only now
            if self.check_action("pick", ()):
                self.action_pick(at)

    def action_pick(self, at: int) -> None:
        self._page.presses.once(partial(self._toggle, at))

    def action_tick(self) -> None:
        self.action_pick(self._pointed)

    def _toggle(self, at: int) -> None:
        self._reply = self._reply._replace(made=self._reply.made ^ {at})
        self._point_at(at)

    def _point_at(self, at: int) -> None:
        self._pointed = at
        self.show()
        self._view.scroll_to_block(self._point(at), alone=True)

    def action_move(self, by: int) -> None:
        """Past the first or the last point, it scrolls."""
        if self.is_answered and 0 <= self._pointed + by < len(self._reply.points):
            self._point_at(self._pointed + by)
        else:
            super().action_move(by)

    def action_next(self) -> None:
        self._page.presses.once(partial(self._give, self._reply.grade, self._reply))

"""Asks a marked card, takes the answer, and shows the verdict. The rules are all the Attempt's."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from leitlab.marking.attempt import Attempt, Unclear
from leitlab.marking.choices import labellings
from leitlab.tui.marked import blocks, keys
from leitlab.tui.marked.field import AnswerField
from leitlab.tui.marked.view import ProblemView, Shown
from leitlab.tui.studying.session_page import SessionPage
from leitlab.tui.widgets.sheet import QUIET


class MarkedPanel(Widget):
    DEFAULT_CSS = "MarkedPanel { height: 1fr; layout: vertical; }"
    KEYS = keys.KEYS

    def __init__(self, page: SessionPage, attempt: Attempt) -> None:
        super().__init__()
        self._page, self._presses = page, page.presses
        self._attempt, self._shown = attempt, Shown()
        self._view, self._field = ProblemView(), AnswerField("Type your answer, then Enter")

    def compose(self) -> ComposeResult:
        yield from (self._view, self._field)

    def on_mount(self) -> None:
        self._take_keys()
        for change in ("value", "selection"):
            self.watch(self._field, change, self._show_foot)
        self.watch(self.app, "theme", self._take_new_colours, init=False)

    def _take_new_colours(self) -> None:
        self.call_after_refresh(self._show_foot)

    def on_resize(self) -> None:
        self._show_foot()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self._page.session.attempt is not self._attempt:
            return False
        return keys.offered(self._attempt, self._shown).get(action, True)

    def ask(self, attempt: Attempt, note: str = "") -> None:
        self._attempt, self._shown = attempt, Shown(note=Text(note, QUIET))
        self.display = True
        self._field.clear()
        self._show()
        self._take_keys()
        self._view.move_to(0)

    def show_again(self, attempt: Attempt) -> None:
        """After an edit of the card. What has been typed stays."""
        if attempt is not self._attempt:
            self._attempt, self._shown = attempt, Shown()
        self._show()

    def _show(self, part: str = "", index: int = 0, *, alone: bool = False) -> None:
        """Draws everything as it now stands, and scrolls to the `part` that is new."""
        attempt = self._attempt
        typing = self._field.typing = attempt.mark is None and not attempt.problem.choices
        self._view.show_problem(attempt, self._shown)
        self._show_foot()
        # A long list of choices takes the letters n, q, s, u and x, as a field does.
        no_letters = typing or (attempt.mark is None and len(attempt.problem.choices) >= 14)
        self._page.show_keys(keys.in_the_bar(attempt, self._shown, no_letters), no_letters)
        if part and self._view.size:
            self._view.follow(part, index, alone=alone)
        elif part:  # a fast key has come before the first layout
            self.call_after_refresh(self._view.follow, part, index, alone=alone)

    def _show_foot(self) -> None:
        attempt, field = self._attempt, self._field
        if self._page.session.attempt is not attempt:
            return
        if attempt.mark:
            ask = [] if attempt.mark.grade else [Text("You decide: choose a grade.", "yellow")]
            self._view.show_foot(*ask, self._page.grade_bar(attempt.mark.grade, marked=True), "")
        else:
            line = [field.line()] if field.typing and field.is_mounted else []
            self._view.show_foot(*line, *blocks.prompt(attempt, self._shown.note), close=True)
            if line and self._view.size:  # an input method opens its window at the cursor
                self.app.cursor_position = self._view.in_foot(field.cursor_cell)

    def _take_keys(self) -> None:
        if self._field.is_attached:
            self._page.set_focus(self._field, scroll_visible=False)

    def on_key(self, event: events.Key) -> None:
        if not self.check_action("pick", ()):
            return
        ways = labellings(self._attempt.problem.choices)
        ways[0] = [label.removeprefix("#") for label in ways[0]]
        for way in ways:
            if (key := event.key.lower()) in way:
                event.stop()
                asked = self._attempt
                self._presses.see(event.key, event.time)  # the key before it may act only now
                if self._attempt is asked and self.check_action("pick", ()):
                    self.action_pick(way.index(key))
                return

    def on_input_submitted(self, event: AnswerField.Submitted) -> None:
        self._presses.see("enter", event.time)
        if event.value:
            self._submit(event.value)
        else:  # it may be the Enter that accepted the last mark
            self._presses.once(partial(self._submit, ""))

    def _submit(self, text: str) -> None:
        try:
            self._attempt.submit(text)
        except Unclear as unclear:
            self._ask_again(str(unclear) if str(unclear) != self._attempt.prompt else "")
        else:
            self._show_verdict()

    def _ask_again(self, why: str) -> None:
        self._shown.note = blocks.asked_again(why)
        self._show()

    def _show_verdict(self) -> None:
        self._shown.steps = len(self._attempt.hints)
        # The hints have been read, so they give way to the question that the verdict speaks of.
        self._view.move_to(0)
        self._show("verdict", alone=bool(self._attempt.hints))

    def action_pick(self, index: int) -> None:
        self._presses.once(partial(self._pick, index))

    def action_choose(self) -> None:
        self._presses.once(partial(self._pick, self._shown.choice))

    def _pick(self, index: int | None) -> None:
        if index is None:
            self._ask_again("No choice is pointed at yet.")
        else:
            self._shown.choice = index
            self._submit(self._attempt.problem.choices[index])

    def action_accept(self) -> None:
        assert self._attempt.mark is not None
        if grade := self._attempt.mark.grade:
            self._presses.once(partial(self._page.give, grade))

    def action_give_up(self) -> None:
        self._shown.choice = None
        self._attempt.give_up()
        self._show_verdict()

    def action_hint(self) -> None:
        self._attempt.hint()
        self._show("steps", -1)

    def action_step(self) -> None:
        self._shown.steps += 1
        self._show("steps", self._shown.steps)

    def action_working(self) -> None:
        first_new, self._shown.steps = self._shown.steps + 1, len(self._attempt.problem.steps)
        self._show("steps", first_new)

    def action_details(self) -> None:
        self._shown.details = not self._shown.details
        self._show("details" if self._shown.details else "")

    def action_example(self) -> None:
        example = self._attempt.example()
        self._show()
        self._page.open_example(example or {})

    def action_another(self) -> None:
        self._page.attempt(self._another)

    def _another(self) -> None:
        if self._attempt.another():
            self.ask(self._attempt)
        else:
            self._page.say("This problem has no other numbers.")

    def action_move(self, by: int) -> None:
        if not self.check_action("pick", ()):
            self._view.action_move(by)
            return
        count, choice = len(self._attempt.problem.choices), self._shown.choice
        self._shown.choice = (min(by, 0) if choice is None else choice + by) % count
        self._shown.note = Text()
        self._show("choices", self._shown.choice, alone=True)

    def action_turn(self, pages: int) -> None:
        self._view.action_turn(pages)

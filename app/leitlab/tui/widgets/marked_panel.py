"""Asks a marked card, takes the answer, and shows the verdict. The rules are all the Attempt's."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual import events

from leitlab.leitner import Grade
from leitlab.marking.attempt import Attempt, Unclear
from leitlab.marking.choices import label_range, place_of_key
from leitlab.marking.explaining import needs_definition
from leitlab.study.session import Session
from leitlab.text import printable
from leitlab.tui.keys import bind, key_for, pair_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.answer_panel import AnswerPanel
from leitlab.tui.widgets.blocks import button
from leitlab.tui.widgets.card_view import Stage, held_back, media_shown
from leitlab.tui.widgets.grade_bar import GradeBar
from leitlab.tui.widgets.line_field import AnswerField
from leitlab.tui.widgets.problem_view import ProblemView, Shown
from leitlab.tui.widgets.sheet import QUIET


class MarkedPanel(AnswerPanel):
    _view: ProblemView

    # Each has a key that is not printable, for use while typing.
    KEYS = (
        bind("marked.tick", "tick"),
        bind("marked.choose", "choose"),
        bind("marked.accept", "accept"),
        bind("marked.hint", "hint"),
        bind("marked.step", "step"),
        bind("marked.by-steps", "by_steps"),
        bind("marked.working", "working"),
        bind("marked.details", "details"),
        bind("marked.example", "example"),
        bind("marked.another", "another"),
        bind("marked.give-up", "give_up"),
    )

    def __init__(
        self,
        page: Page,
        session: Session,
        attempt: Attempt,
        give: Callable[[Grade], None],
        open_example: Callable[[Mapping[str, str]], None],
        on_shown: Callable[[], None],
    ) -> None:
        super().__init__(page, session, ProblemView(), "Type your answer, then Enter")
        self._give, self._open_example, self._on_shown = give, open_example, on_shown
        self._attempt, self._shown = attempt, Shown()

    @property
    def _is_typing(self) -> bool:
        attempt = self._attempt
        return not (attempt.mark or attempt.worked or attempt.asked.choices)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self._session.attempt is not self._attempt:
            return False
        return _offered(self._attempt, self._shown).get(action, True)

    def ask(self, attempt: Attempt, note: str = "") -> None:
        self._attempt, self._shown = attempt, Shown(note=Text(note, QUIET))
        self.display = True
        self._field.clear()
        self._show()
        self._take_keys()
        self._view.move_to(0)
        if attempt.is_guided and not attempt.worked:
            self._follow("steps", -1)

    def show_again(self, attempt: Attempt) -> None:
        """After an edit of the card. What has been typed stays."""
        if attempt is not self._attempt:
            self._attempt, self._shown = attempt, Shown()
        self._show()

    def _show(self, part: str = "", index: int = 0, *, alone: bool = False) -> None:
        """Draws everything as it now stands, and scrolls to the `part` that is new."""
        attempt = self._attempt
        self._view.show_problem(attempt, self._shown)
        self._show_foot()
        # A long list of choices takes the letters n, q, s, u and x, as a field does.
        no_letters = self._is_typing or (
            attempt.mark is None and len(attempt.problem.choices) >= 14
        )
        self._page.show_keys(_bar_keys(attempt, self._shown, no_letters), no_letters)
        self._on_shown()
        if part:
            self._follow(part, index, alone=alone)

    def _follow(self, part: str, index: int, *, alone: bool = False) -> None:
        if self._view.size:
            self._view.follow(part, index, alone=alone)
        else:  # it has come before the first layout
            self.call_after_refresh(self._view.follow, part, index, alone=alone)

    def _show_foot(self) -> None:
        attempt, view = self._attempt, self._view
        if self._session.attempt is not attempt:
            return
        if attempt.worked:
            onward = button(key_for("marked.accept"), "your turn, with new numbers", "accept")
            view.show_foot(*filter(None, [self._shown.note]), onward, close=True)
        elif attempt.mark:
            ask = [] if attempt.mark.grade else [Text("You decide: choose a grade.", "yellow")]
            view.show_foot(*ask, GradeBar.of(self._session, attempt.mark.grade), "")
        elif self._is_typing:  # the field lies over the foot's first line
            view.show_foot("", *_prompt(attempt, self._shown.note), close=True)
        else:
            view.show_foot(*_prompt(attempt, self._shown.note), close=True)
        self._field.place(view, typing=self._is_typing)

    def take_keys_back(self) -> None:
        self._take_keys()
        self._show()

    def on_key(self, event: events.Key) -> None:
        if not self.check_action("pick", ()):
            return
        asked = self._attempt
        if (index := place_of_key(event.key, asked.problem.choices)) is not None:
            event.stop()
            self._page.presses.see(event.key, event.time)  # the key before it may act only now
            if self._attempt is asked and self.check_action("pick", ()):
                self.action_pick(index)

    def on_input_submitted(self, event: AnswerField.Submitted) -> None:
        self._page.presses.see("enter", event.time)
        if not self._is_typing:  # a second Enter was already on its way
            return
        if event.value:
            self._submit(event.value)
        else:  # it may be the Enter that accepted the last mark
            self._page.presses.once(partial(self._submit, ""))

    def _submit(self, text: str) -> None:
        attempt = self._attempt
        try:
            (attempt.check if attempt.checkpoint else attempt.submit)(text)
        except Unclear as unclear:
            self._ask_again(str(unclear) if text.strip() else "Nothing is typed yet.")
        else:
            self._show_verdict() if attempt.mark else self._ask_next_number()

    def _ask_next_number(self) -> None:
        """A slip comes first, if it and the next question do not both fit."""
        self._shown = Shown()
        self._field.clear()
        self._show("steps", -1)
        if (checked := self._attempt.checked) and checked[-1].is_slip:
            self._follow("steps", checked[-1].checkpoint.step + len(checked), alone=True)

    def _ask_again(self, why: str) -> None:
        self._shown.note = Text(f"Not marked; try again. {printable(why)}", "yellow")
        self._show()

    def _show_verdict(self) -> None:
        attempt, item = self._attempt, self._session.current
        assert attempt.mark and item
        self._shown.steps = len(attempt.hints)
        if not attempt.mark.right or needs_definition(item.standing):
            self._shown.stage = Stage.DEFINITION
        # The hints have been read, so they give way to the question that the verdict speaks of.
        self._view.move_to(0)
        self._show("verdict", alone=bool(attempt.hints) or self._shown.stage is Stage.DEFINITION)

    def action_pick(self, index: int) -> None:
        self._page.presses.once(partial(self._pick, index))

    def action_choose(self) -> None:
        if self._attempt.problem.right_choices:
            self._page.presses.once(self._submit_ticked)
        else:
            self.action_tick()

    def action_tick(self) -> None:
        self._page.presses.once(partial(self._pick, self._shown.choice))

    def _submit_ticked(self) -> None:
        if self._shown.picked:
            self._submit(" ".join(self._attempt.labels[index] for index in self._shown.picked))
        else:
            self._ask_again("No choice is ticked yet.")

    def _pick(self, index: int | None) -> None:
        if index is None:
            self._ask_again("No choice is pointed at yet.")
        elif self._attempt.problem.right_choices:
            self._shown.picked ^= {index}
            self._shown.choice, self._shown.note = index, Text()
            self._show("choices", index, alone=True)
        else:
            self._shown.picked = frozenset([index])
            self._submit(self._attempt.problem.choices[index])

    def action_accept(self) -> None:
        if self._attempt.worked:  # the key that graded the last card may still be down
            self._page.presses.once(self._begin)
        elif self._attempt.mark and (grade := self._attempt.mark.grade):
            self._page.presses.once(partial(self._give, grade))

    def _begin(self) -> None:
        """But first the rest of the worked example, which ends with its answer."""
        view = self._view
        if view.top + view.room < view.line_count:
            view.action_turn(1)
        else:
            self._attempt.begin()
            self.ask(self._attempt)

    def action_by_steps(self) -> None:
        self._attempt.go_by_steps()
        self._ask_next_number()

    def action_give_up(self) -> None:
        self._shown.picked = frozenset()
        self._attempt.give_up()
        self._show_verdict()

    def action_hint(self) -> None:
        self._attempt.hint()
        self._show("steps", -1)

    def action_step(self) -> None:
        self._shown.steps += 1
        self._show("steps", self._shown.steps + len(self._attempt.checked), alone=True)

    def action_working(self) -> None:
        first_new, self._shown.steps = self._shown.steps + 1, len(self._attempt.problem.steps)
        self._show("steps", first_new + len(self._attempt.checked))

    def action_details(self) -> None:
        opens = held_back(self._attempt.card, self._shown.stage)
        self._shown.stage = Stage.DETAILS if opens else Stage.ANSWER
        self._show("details" if opens else "")

    def action_example(self) -> None:
        example = self._attempt.example()
        self._show()
        self._open_example(example or {})

    def action_another(self) -> None:
        self._page.attempt(self._another)

    def _another(self) -> None:
        if self._attempt.another():
            self.ask(self._attempt)
        else:
            self._page.say("This problem has no other numbers.")

    def action_move(self, by: int) -> None:
        if not self.check_action("pick", ()):
            super().action_move(by)
            return
        count, choice = len(self._attempt.problem.choices), self._shown.choice
        self._shown.choice = (min(by, 0) if choice is None else choice + by) % count
        self._shown.note = Text()
        self._show("choices", self._shown.choice, alone=True)


def _offered(attempt: Attempt, shown: Shown) -> dict[str, bool]:
    """Which actions can be taken just now."""
    card, is_marked = attempt.card, attempt.mark is not None
    asking = not (is_marked or attempt.worked)
    choosing = asking and bool(attempt.asked.choices)
    unworked = is_marked and shown.steps < len(attempt.problem.steps)
    return {
        "choose": choosing,
        "pick": choosing,
        "tick": choosing and bool(attempt.asked.right_choices),
        "hint": attempt.can_hint,
        "by_steps": attempt.can_go_by_steps,
        "give_up": asking,
        "accept": not asking,
        "step": unworked,
        "working": unworked,
        "details": is_marked and bool(card.details),
        "example": bool(attempt.example_in_view),
        "another": card.kind.is_problem,
    }


def _bar_keys(attempt: Attempt, shown: Shown, typing: bool) -> list[tuple[str, str, str]]:
    keys = (
        (key_for("marked.hint", typing), "hint", "hint"),
        (key_for("marked.by-steps", typing), "step by step", "by_steps"),
        (key_for("marked.example", typing), "example", "example"),
        (key_for("marked.give-up", typing), "give up", "give_up"),
        (key_for("marked.another", typing), "another", "another"),
    )
    can = _offered(attempt, shown)
    asking = attempt.mark is None  # a letter is then text, or may name a choice
    media = media_shown(attempt.card, Stage.QUESTION if asking else Stage.DETAILS)
    return [
        *([(key_for("study.media", asking), "open", "open_media")] if media else []),
        *((key, label, action) for key, label, action in keys if can[action]),
        (key_for("study.undo", typing), "undo", "undo"),
        (key_for("study.suspend", typing), "suspend", "suspend"),
        (key_for("study.edit", asking), "edit", "edit"),
    ]


def _prompt(attempt: Attempt, note: Text) -> list[RenderableType]:
    """Under the question: how to answer, what the answer will count for, and `note`."""
    how = attempt.prompt
    point, choose = pair_for("marked.up", "marked.down"), key_for("marked.choose")
    buttons = []
    if attempt.asked.right_choices:
        labels, tick = label_range(attempt.asked.choices), key_for("marked.tick")
        how = f"Tick all that are right: press {labels}, or point with {point} and press {tick}."
        buttons = [button(choose, "answer", "choose")]
    elif attempt.asked.choices:
        how = (
            f"Press {label_range(attempt.asked.choices)}, or point with {point} and press {choose}."
        )
    if attempt.first_mark:
        how += " This is practice: your first mark stands."
    elif any(each.is_slip for each in attempt.checked):
        how += " Go on with the right number."
    elif attempt.hinted:
        how += " After a hint, a right answer counts as hard."
    return [*([note] if note else []), Text(printable(how), QUIET), *buttons]

"""A lesson: a live picture and a sentence or two, a step at a time."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from leitlab.render.card_text import warm_up
from leitlab.study.lesson import Lesson
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import Spread, button, one_line
from leitlab.tui.widgets.challenge_view import ROOMY, ChallengeView
from leitlab.tui.widgets.sheet import QUIET, Sheet

_COLUMN = 104
_MOST_DOTS = 20
_SETTLED = 1  # seconds, by which the first picture is there


class LessonScreen(Page):
    """When it closes, `is_done` says whether the lesson was finished or skipped, or only left."""

    HELP = """\
# Lesson

Read the sentence, look at the picture, and press <lesson.next>. Move any control that the picture
has: nothing here is marked, and nothing can go wrong.

Some steps set a goal, which ticks as soon as you reach it. Others ask what a change will do, and
make it once you have guessed. If you leave, the lesson starts at the same step next time.
"""
    DEFAULT_CSS = "LessonScreen #heading { height: 1; }"

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self.is_done = lesson, False
        self._heading, self.view = Sheet(id="heading", column=_COLUMN), _StepView(self)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.view)

    def on_mount(self) -> None:
        self.show_heading()
        self.set_timer(_SETTLED, partial(self.run_worker, warm_up, thread=True))

    def on_resize(self) -> None:
        is_roomy = self.size.height >= ROOMY
        self._heading.styles.margin = (int(is_roomy), 0, 0, 0)
        self.view.foot.styles.margin = (int(is_roomy), 0)

    def show_heading(self) -> None:
        at, count = self.lesson.at + 1, len(self.lesson.steps)
        dots = [("● " * at, "green"), ("○ " * (count - at), QUIET)] if count <= _MOST_DOTS else []
        place = Text.assemble(*dots, (f" step {at} of {count}", QUIET))
        self._heading.show(Spread(Text(one_line(self.lesson.title), "bold blue"), place))

    def keep_place(self) -> None:
        self.attempt(self.lesson.keep_place)

    def action_back(self) -> None:
        self.keep_place()
        super().action_back()

    def finish(self, skipped: bool = False) -> None:
        if self.is_active and self.attempt(partial(self.lesson.finish, skipped)):
            self.is_done = True
            self.action_back()


class _StepView(ChallengeView):
    KEYS = (
        bind("lesson.next", "onward"),
        bind("lesson.previous", "step_back"),
        bind("lesson.pass", "pass_over"),
        bind("lesson.skip", "skip"),
    )

    def __init__(self, screen: LessonScreen) -> None:
        super().__init__(screen, screen.lesson.step, screen.lesson.folder, _COLUMN)
        self._lesson_screen, self._lesson = screen, screen.lesson
        self.series = screen.lesson.steps
        self._was_reminded = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "onward":
            return not self.wants_a_press
        if action == "step_back":
            return True if self._lesson.at else None
        return super().check_action(action, parameters)

    def show_foot(self) -> None:
        if self.is_open and self._was_reminded:
            onward = button(key_for("lesson.next"), "show me", "onward", "yellow")
            onward = Text("   ").join([self._pass_button(), onward])
        elif self.is_open:
            onward = self._pass_button()
        else:
            label = "finish the lesson" if self._lesson.is_at_end else "continue"
            onward = button(key_for("lesson.next"), label, "onward", "green")
        back = button(key_for("lesson.previous"), "step before", "step_back", QUIET)
        self.foot.show(Spread(back if self._lesson.at else Text(), onward))

    def _pass_button(self) -> Text:
        return button(key_for("lesson.pass"), "pass over", "pass_over", QUIET)

    def own_keys(self) -> list[tuple[str, str, str]]:
        return [(key_for("lesson.skip"), "skip the lesson", "skip")]

    def action_onward(self) -> None:
        """The one key gets through any lesson, but no single press gives an answer away."""
        if not self.is_open:
            self.action_pass_over()
        elif not self._was_reminded:
            self._was_reminded = True
            self.remind()
        elif self.check_action("show_me", ()):
            self.page.presses.once(self.action_show_me)

    def action_pass_over(self) -> None:
        if self._lesson.is_at_end:
            self.page.presses.once(self._lesson_screen.finish)
        else:
            self._turn(1)

    def action_step_back(self) -> None:
        self._turn(-1)

    def action_skip(self) -> None:
        self.page.presses.once(partial(self._lesson_screen.finish, skipped=True))

    def _turn(self, by: int) -> None:
        self._lesson.turn(by)
        self._was_reminded = False
        self.ask(self._lesson.step, self._lesson.folder)
        self._lesson_screen.show_heading()
        self.call_after_refresh(
            self._lesson_screen.keep_place
        )  # the step need not wait for the disk

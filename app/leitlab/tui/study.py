"""A study session or a quiz: one card after another, and then its last page."""

import math
import random
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from leitlab.cards.media import Media
from leitlab.cards.model import Card, CardKind
from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Item, TopicInfo
from leitlab.marking.explaining import needs_definition
from leitlab.render.card_text import warm_up
from leitlab.study.endings import Result, Summary
from leitlab.study.media import MediaOpener
from leitlab.study.session import Session
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.summary import SummaryScreen
from leitlab.tui.widgets.blocks import Progress, Spread, button, fault_notice, one_line
from leitlab.tui.widgets.card_view import CardView, Stage, held_back, media_shown, ways_deeper
from leitlab.tui.widgets.example_pane import ExamplePane
from leitlab.tui.widgets.grade_bar import GradeBar
from leitlab.tui.widgets.sheet import QUIET, Sheet

if TYPE_CHECKING:
    from leitlab.marking.attempt import Attempt
    from leitlab.marking.points import Reply
    from leitlab.tui.lesson import LessonScreen
    from leitlab.tui.widgets.challenge_panel import ChallengePanel
    from leitlab.tui.widgets.interview_panel import InterviewPanel
    from leitlab.tui.widgets.marked_panel import MarkedPanel

_STUDY_HELP = """
Think of the answer, reveal it, and say how it went. Some cards have you choose or type the
answer, and propose the grade. A card that you know moves up a box and waits longer before it
comes back. A card that you miss moves down and returns a few cards later. Every answer is saved
at once, so you can leave at any time.
"""
_QUIZ_HELP = """
Each question is asked once. Where you choose or type the answer it is marked for you, and you
can overrule the mark. On other cards, reveal the answer and mark yourself. A miss on a card
that is already in a box moves it down; nothing else in a quiz moves a card.
"""
_INTERVIEW_HELP = """
Answer as you would across a table: aloud, in full, and before you look. Then tick only the points
that you really made, in whatever words. Making under half of them is a miss, which moves a card
down if it is already in a box. Nothing else moves a card.
"""

# While the example has the keys, Space and Enter still go on, and s and o are the example's.
_AT_THE_CONTROLS = {
    **dict.fromkeys(("example", "space", "reveal"), True),
    **dict.fromkeys(("suspend", "open_media"), False),
}


class StudyScreen(Page):
    """Self-graded cards are turned over here, and marked ones go to a panel."""

    DEFAULT_CSS = "StudyScreen #heading { height: 3; }"
    KEYS = (
        bind("study.space", "space", in_palette=False),
        bind("study.reveal", "reveal"),
        *(bind(f"study.{grade.name.lower()}", f"grade({grade.value})") for grade in Grade),
        bind("study.details", "details"),
        bind("study.example", "example"),
        bind("example.reveal", "reveal_suggestion"),
        bind("study.media", "open_media"),
        bind("study.undo", "undo"),
        bind("study.suspend", "suspend"),
        bind("study.edit", "edit"),
        bind("study.browse", "browse"),
        bind("study.lesson", "lesson"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.library, self.faults = session.library, session.library.faults()
        self.stage = Stage.QUESTION
        self._heading, self._card_view = Sheet(id="heading"), CardView()
        self._panel: MarkedPanel | None = None
        self._challenge_panel: ChallengePanel | None = None
        self._interview: InterviewPanel | None = None
        self._pane = ExamplePane(self._show_example_keys)
        self._decks_with_examples: set[str] = set()
        self._media = MediaOpener()
        self._ready_at = math.inf if session.is_undrawn else 0  # for the first card's answer
        self._reveal_button = button(key_for("study.space"), "show the answer", "reveal")

    def help_text(self) -> str:
        if self.session.policy.ticks_points:
            return _INTERVIEW_HELP
        return _QUIZ_HELP if self.session.policy.is_quiz else _STUDY_HELP

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._card_view, self._pane)

    def on_mount(self) -> None:
        if self.session.is_undrawn:
            self._show_undrawn()
            self.after_paint(self._draw_first)
        else:
            self._show_first()

    def _show_undrawn(self) -> None:
        """As much as can be shown before the marking is loaded, and perhaps NumPy."""
        card = self.item.card
        self._turn_to_current()
        if card.problem or card.given:
            self._card_view.show_under(Text("Drawing the numbers…", QUIET))
        else:
            self._card_view.show_card(card, Stage.QUESTION)
        self.show_keys([], typing=True)

    def _draw_first(self) -> None:
        self.session.draw()
        self._show_first()
        self.call_next(self._note_ready)  # which waits until the card's panel is mounted

    def _note_ready(self) -> None:
        self._ready_at = events.Event().time  # by the clock that keys are timed with

    def on_key(self, event: events.Key) -> None:
        """An answer that is begun too soon is no command: "sqrt" would suspend, and then quit."""
        if event.is_printable and event.time < self._ready_at:
            event.stop()

    def _show_first(self) -> None:
        self._show_next()
        if not self.session.lesson:  # whose first words and picture must not wait for this
            self.after_paint(self.run_worker, warm_up, thread=True)

    @property
    def item(self) -> Item:
        assert self.session.current is not None  # check_action allows nothing that needs it
        return self.session.current

    @property
    def picture_folder(self) -> Path | None:
        return self.session.current and self.library.folder_of(self.item)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """None, not False, for what cannot be done just now: help still lists its key."""
        item, attempt = self.session.current, self.session.attempt
        if self.session.is_undrawn:  # or it could be graded as if it were not a marked card
            return action in ("back", "help")
        if self._pane.has_keys and action in _AT_THE_CONTROLS:
            return _AT_THE_CONTROLS[action]
        if action == "reveal_suggestion":
            return self._pane.can_reveal
        if action == "browse":
            return not self.session.policy.is_quiz
        if action == "lesson":
            return True if self.session.offer else None
        if action in ("suspend", "edit"):
            return True if item else None
        if action == "open_media":
            return True if item and self._media_in_view() else None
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
        if attempt or self.session.policy.ticks_points:
            return False
        return True if possible[action] else None

    def _media_in_view(self) -> list[Media]:
        attempt = self.session.attempt
        if self._interview and self._interview.display and self._interview.is_answered:
            return media_shown(self.item.card, Stage.DETAILS)
        marked = Stage.DETAILS if attempt and attempt.mark else Stage.QUESTION
        return media_shown(self.item.card, marked if attempt else self.stage)

    def _show_next(self, note: str = "") -> None:
        if not self.is_attached:  # the user has quit meanwhile, and no panel can be mounted
            return
        if self._pane.has_keys:
            self.set_focus(self._card_view if self._card_view.display else None)
        if self._turn_to_current():
            self._show_card(note)

    def _turn_to_current(self) -> bool:
        """Shows the card's heading, or else a lesson that comes first, or the last page."""
        session = self.session
        while session.skipped:
            self.say_failure(LeitlabError(str(session.skipped.pop(0))))
        if session.lesson:
            self._teach(session.lesson)
            return False
        if session.current is None:
            self.app.push_screen(self._last_page(), self._after_last_page)
            return False
        counts = " · ".join([*session.place, f"{session.done:,} done", f"{session.left:,} left"])
        typing = self.item.card.is_marked or session.policy.ticks_points
        self._heading.show(
            self._offer() or fault_notice(self.faults, typing),
            Spread(Text(one_line(self.item.deck_name), "bold blue"), Text(counts, QUIET)),
            Progress(session.done, session.done + session.left),
        )
        return True

    def _offer(self) -> Spread | None:
        if not self.session.offer:
            return None
        key = key_for("study.lesson", typing=self.item.card.is_marked)
        return Spread(
            Text("This one keeps slipping.", "yellow"),
            button(key, "take its lesson again", "lesson", "yellow"),
        )

    def _lesson_screen(self, topic: TopicInfo) -> "LessonScreen":
        from leitlab.study.lesson import TopicLesson  # most launches are onto a card
        from leitlab.tui.lesson import LessonScreen

        return LessonScreen(TopicLesson(self.library, topic))

    def action_lesson(self) -> None:
        """However the lesson ends, the card is there again as it was left."""
        if topic := self.session.offer:
            self.app.push_screen(self._lesson_screen(topic))

    def _teach(self, topic: TopicInfo) -> None:
        def closed(_: None) -> None:
            if screen.is_done:
                self.session.leave_lesson()
                self._show_next()
            else:
                self.action_back()

        screen = self._lesson_screen(topic)
        self.app.push_screen(screen, closed)

    def _last_page(self) -> Page:
        match self.session.ending():
            case Summary() as summary:
                return SummaryScreen(self.session, summary)
            case Result() as result:
                from leitlab.tui.results import ResultsScreen  # slow, and for quizzes only

                return ResultsScreen(self.session, result)

    def _after_last_page(self, _: None) -> None:
        # The last page can put cards back in the session. If there is none, the user has left.
        if not (self.session.current or self.session.lesson):
            self.action_back()
        else:
            self._show_next()

    def _show_card(self, note: str) -> None:
        attempt = self.session.attempt
        briefing, self.session.briefing = self.session.briefing, ""
        note = note or briefing
        self.stage = Stage.QUESTION
        self._media.forget()
        is_open = self.session.policy.ticks_points
        self._card_view.display = not (attempt or is_open)
        is_challenge = self.item.card.kind.is_challenge
        panels = (
            (self._challenge_panel, is_challenge),
            (self._panel, attempt and not is_challenge),
            (self._interview, is_open),
        )
        for panel, is_wanted in panels:
            if panel and panel.display and not is_wanted:
                panel.display = False
                self.set_focus(None if attempt else self._card_view)
        if is_open:
            self._ask_open(note)
        elif is_challenge:
            self._show_beside()
            self._ask_challenge(note)
        elif attempt:
            self._marked_panel(attempt).ask(attempt, note)
        else:
            self._show_stage(Stage.QUESTION, note)
        self._look_ahead()  # last, or it wakes the screen to paint the heading in a frame alone

    def _look_ahead(self) -> None:
        item = self.session.upcoming
        if item and item.card.is_marked:
            work = partial(_preload, item.card)
            # A card that cannot be drawn is reported when its turn comes.
            self.after_paint(self.run_worker, work, thread=True, exit_on_error=False)

    def _marked_panel(self, attempt: "Attempt") -> "MarkedPanel":
        """Made when the first marked card comes up, so that launch does not pay for it."""
        if self._panel is None:
            from leitlab.tui.widgets.marked_panel import MarkedPanel

            self._panel = MarkedPanel(
                self, self.session, attempt, self._give, self._open_example, self._show_beside
            )
            self.mount(self._panel)
        return self._panel

    def _ask_challenge(self, note: str) -> None:
        if self._challenge_panel is None:
            from leitlab.tui.widgets.challenge_panel import ChallengePanel

            self._challenge_panel = ChallengePanel(self, self.session, self._give)
            self.mount(self._challenge_panel)
        self._challenge_panel.ask_current(note)

    def _ask_open(self, note: str) -> None:
        if self._interview is None:
            from leitlab.tui.widgets.interview_panel import InterviewPanel

            self._interview = InterviewPanel(self, self.session, self._give)
            self.mount(self._interview)
        self._interview.ask(note)

    def _show_stage(self, stage: Stage, note: str = "") -> None:
        self.stage = stage
        card = self.item.card
        if stage > Stage.QUESTION:
            self._card_view.show_foot(GradeBar.of(self.session), "")
        else:
            self._card_view.show_foot(Text(note, QUIET), self._reveal_button, "", "")
        self._card_view.show_card(card, stage, ways_deeper(card, stage))
        self._show_beside()
        if not self._pane.has_keys:
            self._show_card_keys()

    def _show_card_keys(self) -> None:
        card = self.item.card
        keys = [
            (key_for("study.undo"), "undo", "undo"),
            (key_for("study.suspend"), "suspend", "suspend"),
        ]
        keys += [(key_for("study.details"), "details", "details")] if card.details else []
        keys += [(key_for("study.example"), "example", "example")] if card.example else []
        keys += [(key_for("study.media"), "open", "open_media")] if self._media_in_view() else []
        self.show_keys([*keys, (key_for("study.edit"), "edit", "edit")])

    def _show_beside(self) -> None:
        attempt, card = self.session.attempt, self.item.card
        example = attempt.example_in_view if attempt else card.example
        is_due = bool(attempt.mark or attempt.worked) if attempt else self.stage > Stage.QUESTION
        if example:  # from now on the deck's cards keep to the left, and do not hop about
            self._decks_with_examples.add(self.item.deck_id)
        has_place = self.item.deck_id in self._decks_with_examples and not card.kind.is_challenge
        folder = self.library.folder_of(self.item)
        self._pane.show(example, folder, has_place=has_place, is_due=is_due)
        if self._pane.has_keys and not self._pane.is_showing:
            self._leave_controls()

    def on_resize(self) -> None:
        session = self.session
        if session.current and not (session.lesson or session.policy.ticks_points):
            self._show_beside()

    def _show_example_keys(self) -> None:
        if self._pane.live and self._pane.has_keys:
            back = key_for("study.example"), "back to the card", "example"
            self.show_keys([back, *self._pane.live.bar_keys()])

    def on_descendant_focus(self) -> None:
        """Tab or a click may have given the example the keys, or taken them from it."""
        if self._pane.is_showing:
            self._pane.show_sign()
            self._show_example_keys() if self._pane.has_keys else self._leave_controls()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._pane.has_keys and event.screen_x < self._pane.region.x:
            self._leave_controls()

    def _leave_controls(self) -> None:
        if self._panel and self.session.attempt:
            self._panel.take_keys_back()
        elif self.session.current:
            self.set_focus(self._card_view)
            self._show_card_keys()

    @property
    def is_first(self) -> bool:
        return super().is_first and not self._pane.has_keys

    def action_back(self) -> None:
        if self._pane.has_keys:
            self._leave_controls()
        else:
            super().action_back()

    def action_space(self) -> None:
        if self._panel and self.session.attempt:  # from the example's controls
            self._panel.action_accept()
        elif self.stage is Stage.QUESTION:
            self._reveal()  # it changes nothing, so a quick learner need not wait
        else:
            self.action_grade(Grade.GOOD)

    def action_reveal(self) -> None:
        if self._panel and self.session.attempt:  # from the example's controls
            self._panel.action_accept()
        elif self.stage is Stage.QUESTION:
            self.presses.once(self._reveal)  # the Enter that accepted a mark may still be down

    def _reveal(self) -> None:
        in_full = self.item.card.details and needs_definition(self.item.standing)
        self._show_stage(Stage.DEFINITION if in_full else Stage.ANSWER)

    def action_details(self) -> None:
        opens = held_back(self.item.card, self.stage)
        self._show_stage(Stage.DETAILS if opens else Stage.ANSWER)

    def action_grade(self, grade: int) -> None:
        self.presses.once(partial(self._give, Grade(grade)))

    def _give(self, grade: Grade, reply: "Reply | None" = None) -> None:
        self._change(partial(self.session.answer, grade, reply))

    def _change(self, change: Callable[[], object], note: str = "") -> None:
        if self.attempt(change):
            self._show_next(note)

    def action_suspend(self) -> None:
        note = "Suspended the last card. Undo brings it back."
        self.presses.once(partial(self._change, self.session.suspend, note))

    def action_undo(self) -> None:
        self.presses.once(partial(self.attempt, self._undo))

    def _undo(self) -> None:
        if self.session.undo():
            self._show_next("Undone. Here is that card again.")
        else:
            self.say("Nothing to undo.")

    def action_example(self) -> None:
        self._open_example(self.item.card.example or {})

    def _open_example(self, example: Mapping[str, str]) -> None:
        if self._pane.has_keys:
            self._leave_controls()
        elif self._pane.is_showing:
            self._pane.take_keys()
        else:
            from leitlab.tui.example import card_example  # it loads NumPy

            self.app.push_screen(card_example(example, self.library.folder_of(self.item)))

    def action_reveal_suggestion(self) -> None:
        """The example names this key, whether or not it has the others."""
        if self._pane.live:
            self._pane.live.action_reveal_answer()

    def action_open_media(self) -> None:
        folder = self.library.folder_of(self.item)
        open_next = partial(self._media.open_next, self._media_in_view(), folder)
        self.presses.once(partial(self.say_outcome, open_next))

    def action_browse(self) -> None:
        from leitlab.tui.browser import BrowserScreen  # or launch would wait for it

        browser = BrowserScreen(self.library, StudyScreen)
        self.app.push_screen(browser, lambda _: self._cards_edited(browser.moved))

    def action_edit(self) -> None:
        from leitlab.tui.editing import edit_card  # it loads YAML

        edit_card(self, self.library, self.item, self._cards_edited)

    def _cards_edited(self, moved: Mapping[int, int]) -> None:
        if not self.session.follow(moved):
            self.say("The card that was in view is no longer in this session.")
            self._show_next()
        elif self._turn_to_current():
            self._show_edited()

    def _show_edited(self) -> None:
        attempt, card = self.session.attempt, self.item.card
        if self._interview and self.session.policy.ticks_points:
            self._interview.show()
            return
        if attempt and self._challenge_panel and self._challenge_panel.shows(attempt):
            return
        if attempt and self._panel and self._panel.display and not card.kind.is_challenge:
            self._panel.show_again(attempt)
            return
        stage = min(self.stage, Stage.DETAILS if card.details else Stage.ANSWER)
        self._show_card("")
        if not attempt:
            self._show_stage(stage)


def _preload(card: Card) -> None:
    """Loads what a coming marked card needs, NumPy above all. It belongs in a thread."""
    if card.kind.is_challenge:
        from leitlab.subjects import draw_problem

        import_module("leitlab.tui.widgets.challenge_panel")
        import_module("leitlab.render.terminal.layout")
        draw_problem(card, random.Random())
        return
    import_module("leitlab.tui.widgets.marked_panel")
    if card.kind is CardKind.BUILT_IN_PROBLEM:
        from leitlab.subjects import draw_builtin

        draw_builtin(str(card.problem), random.Random())

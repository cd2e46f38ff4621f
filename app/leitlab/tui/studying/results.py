"""The end of a quiz: the score, and the working for each miss."""

from rich.text import Text
from textual.app import ComposeResult

from leitlab.clock import iso_date
from leitlab.files import new_file, write_whole
from leitlab.marking.worksheet import worksheet
from leitlab.study.endings import Result
from leitlab.study.quiz import for_worksheet
from leitlab.study.session import Session
from leitlab.text import printable
from leitlab.tui.keys import bind, key_for, pair_for
from leitlab.tui.page import Page
from leitlab.tui.studying.result_blocks import misses, scores
from leitlab.tui.widgets.blocks import Divider
from leitlab.tui.widgets.sheet import ScrollingSheet, Sheet


class ResultsScreen(Page):
    """Enter does nothing here, since the one that ended the quiz may be pressed once too often."""

    HELP = """
    The quiz is over and its score is kept. A retry asks the misses again with new numbers, as
    practice: it moves no card and keeps no score.
    """
    DEFAULT_CSS = "ResultsScreen #saved { height: 3; display: none; }"
    KEYS = (
        bind("results.retry", "retry"),
        bind("results.save", "save"),
        bind("results.undo", "undo"),
    )

    def __init__(self, quiz: Session, result: Result) -> None:
        super().__init__()
        self.library, self.faults = quiz.library, quiz.library.faults()
        self._quiz, self._result = quiz, result
        self._saved = Sheet(id="saved")

    def compose(self) -> ComposeResult:
        sheet = ScrollingSheet()
        sheet.show(*scores(self._result), *misses(self._result))
        yield from (sheet, self._saved)

    def on_mount(self) -> None:
        keys = [
            (key_for("results.retry"), "retry the misses", "retry"),
            (key_for("results.save"), "save worksheet", "save"),
            (key_for("results.undo"), "undo", "undo"),
        ]
        keys = [key for key in keys if self.check_action(key[2], ())]
        self.show_keys([*keys, (pair_for("scroll.up", "scroll.down"), "scroll", "turn(1)")])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        possible = {
            "retry": self._result.misses,
            "save": self._result.asked,
            "undo": self._quiz.done,
        }
        if action in possible:
            return bool(possible[action])
        return super().check_action(action, parameters)

    def action_retry(self) -> None:
        if self.attempt(self._quiz.go_on):
            self.action_back()

    def action_undo(self) -> None:
        self.presses.once(self._undo)

    def _undo(self) -> None:
        if self.attempt(self._quiz.undo):
            self.action_back()

    def action_save(self) -> None:
        if not self._saved.display:  # a held key saves once
            self.attempt(self._save)

    def _save(self) -> None:
        name = f"quiz-{iso_date(self.library.today())}.md"
        with new_file(self.library.settings.data_folder / "worksheets" / name) as path:
            problems = [
                for_worksheet(self.library, answer.item, answer.problem, path.parent)
                for answer in self._result.answers
            ]
            write_whole(path, worksheet(problems, self._result.subject).encode())
        where = Text(printable(str(path)), "green", overflow="fold")
        self._saved.show(Divider("Worksheet saved"), where)
        self._saved.display = True

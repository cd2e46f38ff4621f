"""The end of a quiz: the score, and the working for each miss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text
from textual.app import ComposeResult

from leitlab.clock import iso_date
from leitlab.files import new_file
from leitlab.render.card_text import markdown
from leitlab.study.endings import Result
from leitlab.study.session import Session
from leitlab.text import printable
from leitlab.tui.keys import bind, key_for, offered
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import Divider, button, one_line
from leitlab.tui.widgets.problem_view import labelled, numbered_steps
from leitlab.tui.widgets.sheet import QUIET, ScrollingSheet, Sheet, scroll_key

_BAR = 24


class ResultsScreen(Page):
    """Enter does nothing here, since the one that ended the quiz may be pressed once too often."""

    HELP = """
    The quiz is over and its score is kept. A retry asks the misses again with new numbers, as
    practice: it moves no card and keeps no score.
    """
    DEFAULT_CSS = "ResultsScreen #saved { height: 3; display: none; }"
    KEYS = (
        bind("results.study", "study"),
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
        yield ScrollingSheet(*_scores(self._result), *_misses(self._result))
        yield self._saved

    def on_mount(self) -> None:
        keys = [
            (key_for("results.study"), "study", "study"),
            (key_for("results.retry"), "retry the misses", "retry"),
            (key_for("results.save"), "save worksheet", "save"),
            (key_for("results.undo"), "undo", "undo"),
        ]
        self.show_keys([*offered(self, keys), scroll_key()])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        possible = {
            "study": self._result.advice,
            "retry": self._result.misses,
            "save": self._result.asked,
            "undo": self._quiz.done,
        }
        if action in possible:
            return bool(possible[action])
        return super().check_action(action, parameters)

    def action_study(self) -> None:
        advice = self._result.advice
        if advice and self.attempt(advice.start):
            self.action_back()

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
        from leitlab.exchange.export.worksheet import save_worksheet, worksheet

        asked = [(answer.item, answer.problem) for answer in self._result.answers]
        sheet = worksheet(self.library, asked, self._result.subject)
        name = f"quiz-{iso_date(self.library.today())}.md"
        with new_file(self.library.settings.data_folder / "worksheets" / name) as path:
            save_worksheet(sheet, path)

        def save_page() -> str:
            with new_file(path.with_suffix(".html")) as page:
                remarks = save_worksheet(sheet, page)
            return "\n".join([f"Saved {page.name} beside it, to print.", *remarks[:3]])

        self.say("Drawing the page to print…")
        self.say_outcome_later(save_page)  # its figures take seconds
        where = Text(printable(str(path)), "green", overflow="fold")
        self._saved.show(Divider("Worksheet saved"), where)
        self._saved.display = True


@dataclass(frozen=True)
class _ScoreBars:
    rows: Sequence[tuple[str, int, int]]  # name, right, asked

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widest = max(cell_len(one_line(name)) for name, _, _ in self.rows)
        for name, right, asked in self.rows:
            line = Text(one_line(name), no_wrap=True)
            line.truncate(min(widest, options.max_width // 2), overflow="ellipsis", pad=True)
            share = right / asked
            filled = int(share * _BAR)
            colour = "green" if share >= 0.8 else "yellow" if share >= 0.5 else "red"
            line.append(f"  {right:>2} of {asked:<2}  ")
            line.append("■" * filled, colour).append("·" * (_BAR - filled), QUIET)
            yield line


def _scores(result: Result) -> Iterator[RenderableType]:
    yield Text(result.headline, "bold blue")
    if result.outcome:
        yield from ("", Text(result.outcome))
    if result.advice:
        start = button(key_for("results.study"), one_line(result.advice.words), "study", "green")
        yield from ("", Divider("What to study next"), start)
    if result.topics:
        yield from ("", Divider("By topic"), _ScoreBars(result.topics))
    if result.earlier:
        rows = [(f"{iso_date(s.day)}  {s.subject}", s.right, s.asked) for s in result.earlier]
        yield from ("", Divider("Earlier quizzes"), _ScoreBars(rows))


def _misses(result: Result) -> Iterator[RenderableType]:
    for number, miss in enumerate(result.misses, 1):
        yield from ("", Divider(miss.title(number, len(result.misses))), "")
        yield from (markdown(miss.problem.question), "")
        for place, choice in enumerate(miss.problem.choices):
            yield labelled("" if place else "Choices", markdown(choice))
        if miss.typed:
            yield labelled("You said", Text(one_line(miss.typed), "" if miss.reply else "red"))
        for point in miss.left_out:
            yield labelled("Left out", markdown(point), "yellow")
        if miss.diagnosis:
            yield labelled("", Text(one_line(miss.diagnosis), "yellow"))
        yield labelled("Answer", markdown(miss.answer), "green")
        if miss.problem.steps:
            yield from ("", *numbered_steps(miss.problem.steps))

"""The end of a session: how it went, and when to come back."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text
from textual.app import ComposeResult

from leitlab.leitner import Grade
from leitlab.study.endings import Summary
from leitlab.study.session import GRADE_NAMES, Session
from leitlab.text import plural
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import Divider, button, fault_notice
from leitlab.tui.widgets.grade_bar import GRADE_COLOURS
from leitlab.tui.widgets.sheet import QUIET, ScrollingSheet


@dataclass(frozen=True)
class _GradeChart:
    counts: Mapping[Grade, int]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        longest, most = options.max_width // 2, max(self.counts.values())
        for grade in Grade:
            count = self.counts.get(grade, 0)
            bar = "■" * min(count, -(-count * longest // most))
            yield Text.assemble(
                f"{GRADE_NAMES[grade]:<7}{count:>4,}  ", (bar, GRADE_COLOURS[grade])
            )


class SummaryScreen(Page):
    """It closes when it has put cards back in the session, and when the user leaves."""

    HELP = "The session is over and every answer is saved. The chart counts first answers only."
    KEYS = (
        bind("summary.finish", "finish"),
        bind("summary.more", "more"),
        bind("summary.undo", "undo"),
    )

    def __init__(self, session: Session, summary: Summary) -> None:
        super().__init__()
        self.faults = session.library.faults()
        self.session = session
        self._summary = summary

    def compose(self) -> ComposeResult:
        summary = self._summary
        blocks: list[RenderableType] = [fault_notice(self.faults), ""] if self.faults else []
        blocks += [Text(summary.headline, "bold blue"), ""]
        if any(summary.grades.values()):
            blocks += [Divider("How it went"), "", _GradeChart(summary.grades), ""]
        if summary.moved_up or summary.moved_down:
            moves = f"{plural(summary.moved_up, 'card')} moved up, {summary.moved_down:,} down."
            blocks += [Text(moves, QUIET), ""]
        blocks += [Divider("What is next"), "", Text(summary.comeback, "bold"), ""]
        buttons = [button(key_for("summary.finish"), "finish", "back")]
        if summary.more:
            buttons.append(
                button(key_for("summary.more"), f"study {summary.more} more", "more", "green")
            )
        yield ScrollingSheet(*blocks, Text("    ").join(buttons))

    def on_mount(self) -> None:
        self.show_keys([(key_for("summary.undo"), "undo", "undo")])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "more":
            return self._summary.more > 0
        return super().check_action(action, parameters)

    def action_finish(self) -> None:
        self.presses.once(self.action_back)  # the Enter that accepted a mark may still be down

    def action_more(self) -> None:
        if self.attempt(self.session.go_on):
            self.action_back()

    def action_undo(self) -> None:
        self.presses.once(self._undo)

    def _undo(self) -> None:
        if not self.attempt(self.session.undo):
            return
        if self.session.current is None:
            self.say("Nothing to undo.")
        else:
            self.action_back()

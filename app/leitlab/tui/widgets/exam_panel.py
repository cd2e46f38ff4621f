"""Home's countdown to the exam, and readiness topic by topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from leitlab.library import Library
from leitlab.study.exam import ExamDay, countdown
from leitlab.study.readiness import Readiness, overall, readiness
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.blocks import Spread, button, one_line
from leitlab.tui.widgets.box_chart import known_bar
from leitlab.tui.widgets.sheet import QUIET, Sheet

_BAR = 6
_GAP = 2


class ExamPanel(Sheet):
    """It takes no room while no exam is set."""

    DEFAULT_CSS = "ExamPanel { display: none; }"

    _head: Sequence[Spread | Text] = ()
    _rows: Sequence[Readiness] = ()

    def show_exam(self, library: Library, share: ExamDay | None) -> None:
        self.display = share is not None
        if share is None:
            return
        self._rows = readiness(library, share.decks, share.left_out)
        when = Text(countdown(share.exam, library.today()), "bold yellow")
        ready = Text.assemble((f"{overall(self._rows).percent}% ready", "bold"))
        take_in = button(key_for("home.map"), "start one to add it", "map")
        self._head = (
            Spread(when, button(key_for("home.exam"), "change", "exam")),
            Text(share.rate(), QUIET, no_wrap=True, overflow="ellipsis"),
            *([Spread(Text(share.omission(), QUIET), take_in)] if share.left_out else []),
            Spread(ready, Text("■ known  □ seen  · unseen", QUIET)),
        )

    def fit(self, room: int) -> int:
        """Takes the lines that it needs of `room`, and says how many are left."""
        if not self.display:
            return room
        head = len(self._head)
        lines = max(1, min(room - head, ceil(len(self._rows) / 2)))
        height = min(head + lines + 1, max(room, head + 1))  # with a blank line, if it fits
        self.styles.height = height
        self.show(*self._head, _Topics(self._rows, lines))
        return room - height


@dataclass(frozen=True)
class _Topics:
    """Two columns, read downward. What does not fit is summed up in the last place.

    The topics that are shown are then those that need work: begun, and least ready.
    """

    rows: Sequence[Readiness]
    lines: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows, places = list(self.rows), 2 * self.lines
        if len(rows) > places:
            by_need = sorted(range(len(rows)), key=lambda at: _need(rows[at]))
            rest = [rows[at] for at in by_need[places - 1 :]]
            rows = [rows[at] for at in sorted(by_need[: places - 1])]
            rows.append(overall(rest)._replace(title=f"and {len(rest):,} more"))
        width = (options.max_width - _GAP) // 2
        for line in range(self.lines):
            yield Text(" " * _GAP).join(_cell(row, width) for row in rows[line :: self.lines])


def _need(row: Readiness) -> tuple[bool, bool, int]:
    return row.known == row.cards, not row.seen, row.percent


def _cell(row: Readiness, width: int) -> Text:
    cell = known_bar(row.known, row.seen, row.cards, _BAR)
    cell.append(f"{row.percent:>4}% {one_line(row.title)}")
    cell.truncate(max(1, width), overflow="ellipsis", pad=True)
    return cell

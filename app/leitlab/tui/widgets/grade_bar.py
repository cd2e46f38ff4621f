"""The four grades, each with what it would do to the card."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style

from leitlab.leitner import Grade
from leitlab.study.session import GRADE_NAMES, Outlook, Session
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.sheet import QUIET, clickable

GRADE_COLOURS = {Grade.MISSED: "red", Grade.HARD: "yellow", Grade.GOOD: "green", Grade.EASY: "cyan"}
_GAP = 2
_QUIET = Style.parse(QUIET)
_CLICKS = {grade: clickable(f"grade({grade.value})") for grade in Grade}


@dataclass(frozen=True)
class GradeBar:
    """Three lines, laid out by hand: a Rich table would take as long as the rest of a flip."""

    outlooks: Mapping[Grade, Outlook]
    proposed: Grade | None = None  # by a mark
    marked: bool = False  # then no key gives a grade that was not proposed

    @classmethod
    def of(cls, session: Session, proposed: Grade | None = None) -> "GradeBar":
        outlooks = {grade: session.outlook(grade) for grade in Grade}
        return cls(outlooks, proposed, marked=session.attempt is not None)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = [self._column(grade) for grade in self.outlooks]
        widths = [options.max_width // len(columns)] * len(columns)
        needs = [max(map(Segment.get_line_length, column)) for column in columns]
        if max(needs) + _GAP > widths[0]:  # even columns would touch
            gap = (options.max_width - sum(needs)) // (len(columns) - 1)
            widths = [need + gap for need in needs[:-1]] + needs[-1:] if gap > 0 else widths
        for line in zip(*columns, strict=True):
            for grade, cell, width in zip(self.outlooks, line, widths, strict=True):
                yield from Segment.adjust_line_length(cell, width, _CLICKS[grade])
            yield Segment.line()

    def _column(self, grade: Grade) -> list[list[Segment]]:
        click, outlook = _CLICKS[grade], self.outlooks[grade]
        bold = Style(color=GRADE_COLOURS[grade], bold=True) + click
        key, name = f" {key_for(f'study.{grade.name.lower()}')} ", f" {GRADE_NAMES[grade]}"
        cap, plain = bold + Style(reverse=True), click
        if grade is self.proposed:
            key += f"{key_for('marked.accept')} "
        elif self.proposed:
            bold, plain = bold + Style(bold=False), _QUIET + click
            cap = _QUIET + Style(reverse=True) + click
        elif grade is Grade.GOOD and not self.marked:
            key += f"{key_for('study.space')} "
        return [
            [Segment(key, cap), Segment(name, bold)],
            [Segment(outlook.move, plain)],
            [Segment(outlook.back, _QUIET + click)],
        ]

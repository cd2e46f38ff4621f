"""How a quiz's result is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from leitlab.clock import iso_date
from leitlab.render.card_text import markdown
from leitlab.study.endings import Result
from leitlab.tui.marked import blocks
from leitlab.tui.widgets.blocks import Divider, one_line
from leitlab.tui.widgets.sheet import QUIET

_BAR = 24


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


def scores(result: Result) -> Iterator[RenderableType]:
    yield Text(result.headline, "bold blue")
    if result.topics:
        yield from ("", Divider("By topic"), _ScoreBars(result.topics))
    if result.earlier:
        rows = [(f"{iso_date(s.day)}  {s.subject}", s.right, s.asked) for s in result.earlier]
        yield from ("", Divider("Earlier quizzes"), _ScoreBars(rows))


def misses(result: Result) -> Iterator[RenderableType]:
    for number, miss in enumerate(result.misses, 1):
        title = f"Miss {number} of {len(result.misses)}{', nearly right' * miss.nearly}"
        yield from ("", Divider(title), "")
        yield from (markdown(miss.problem.question), "")
        for place, choice in enumerate(miss.problem.choices):
            yield blocks.said("" if place else "Choices", markdown(choice))
        if miss.typed:
            yield blocks.said("You said", Text(one_line(miss.typed), "red"))
        if miss.diagnosis:
            yield blocks.said("", Text(one_line(miss.diagnosis), "yellow"))
        yield blocks.said("Answer", markdown(miss.answer), "green")
        if miss.problem.steps:
            yield from ("", *blocks.steps(miss.problem.steps))

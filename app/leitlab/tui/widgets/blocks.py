"""Small renderables that several screens draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from leitlab.errors import Fault
from leitlab.text import plural, printable
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.sheet import QUIET, clickable

_QUIET = Style.parse(QUIET)
_MOST_FAULTS = 200


@dataclass(frozen=True)
class Spread:
    """A line with text at both ends. When it is too short, `left` is cut."""

    left: Text
    right: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        left = self.left.copy()
        left.truncate(max(1, options.max_width - self.right.cell_len - 1), overflow="ellipsis")
        gap = " " * (options.max_width - left.cell_len - self.right.cell_len)
        yield from Text.assemble(left, gap, self.right).render(console)


@dataclass(frozen=True)
class Divider:
    title: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Segment(f"{self.title} ".ljust(options.max_width, "─"), _QUIET)


@dataclass(frozen=True)
class Labelled:
    """A block that hangs from its label. It has no empty lines, which would split it in two."""

    label: Text
    body: RenderableType
    style: Style | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        indent = self.label.cell_len
        narrower = options.update_width(max(1, options.max_width - indent))
        lead = list(self.label.render(console))
        for line in console.render_lines(self.body, narrower, pad=False):
            if not any(segment.text.strip() for segment in line):
                continue
            yield from Segment.apply_style([*lead, *line], self.style)
            yield Segment.line()
            lead = [Segment(" " * indent)]


@dataclass(frozen=True)
class Progress:
    done: int
    total: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        filled = options.max_width * self.done // max(1, self.total)
        yield Segment("━" * filled, Style(color="green"))
        yield Segment("─" * (options.max_width - filled), _QUIET)


def one_line(text: str) -> str:
    """A user's text, such as a deck's name, made fit for a single line."""
    return " ".join(printable(text).split())


def button(key: str, label: str, action: str, colour: str = "blue") -> Text:
    return Text.assemble(
        (f" {key} ", f"bold reverse {colour}"), f" {label}", style=clickable(action)
    )


def fault_notice(faults: Sequence[Fault], typing: bool = False) -> Text:
    """One line, which is empty if there are no faults."""
    if not faults:
        return Text()
    notice = f"! {plural(len(faults), 'fault')} in your decks: some cards are left out."
    if key := key_for("decks.faults", typing):
        notice += f" Press {key}."
    return Text(notice, Style(color="yellow") + clickable("faults"), no_wrap=True)


def fault_blocks(faults: Sequence[Fault]) -> list[RenderableType]:
    blocks: list[RenderableType] = [
        Text("The other cards can be studied, and the progress of these is kept.", QUIET)
    ]
    for fault in faults[:_MOST_FAULTS]:
        place = Text(printable(f"{fault.file}:{fault.line}"), "yellow", overflow="fold")
        blocks += ["", place, Padding(Text(printable(fault.message)), (0, 0, 0, 2))]
    if len(faults) > _MOST_FAULTS:
        blocks += ["", Text(f"These are the first {_MOST_FAULTS}. `leitlab check` lists them all.")]
    return blocks

"""How the parts of a problem are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from leitlab.marking.attempt import Attempt, Mark
from leitlab.marking.difference import rows
from leitlab.marking.problem import Stretch, Verdict
from leitlab.render.card_text import markdown
from leitlab.text import printable
from leitlab.tui.keys import key_for, pair_for
from leitlab.tui.widgets.sheet import QUIET, clickable

_SIGNS = {
    Verdict.RIGHT: ("✓", "green"),
    Verdict.NEARLY: ("≈", "yellow"),
    Verdict.WRONG: ("✗", "red"),
}


@dataclass(frozen=True)
class _Labelled:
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


# The same arguments give the same block, which the sheet then need not draw again.
@lru_cache(maxsize=32)
def _step(number: int, text: str) -> RenderableType:
    return _Labelled(Text.assemble((f"{number:>2}  ", "bold blue")), markdown(text))


def steps(texts: Sequence[str]) -> list[RenderableType]:
    return [_step(number, text) for number, text in enumerate(texts, 1)]


@lru_cache(maxsize=32)
def open_choice(index: int, label: str, text: str, *, pointed: bool) -> RenderableType:
    cap = (f" {label} ", f"bold reverse {'blue' if pointed else QUIET}")
    lead = Text.assemble(("▶ " if pointed else "  ", "blue"), cap, " ")
    style = Style(bold=pointed) + clickable(f"pick({index})")
    return _Labelled(lead, markdown(text), style)


@lru_cache(maxsize=32)
def marked_choice(label: str, text: str, *, right: bool, picked: bool) -> RenderableType:
    sign, colour = ("✓", "bold green") if right else ("✗", "red") if picked else (" ", QUIET)
    return _Labelled(Text(f"{sign}  {label}  "), markdown(text), Style.parse(colour))


def said(label: str, body: RenderableType, style: str = "") -> RenderableType:
    return _Labelled(Text.assemble((f"{label:<10}", QUIET)), body, Style.parse(style))


@dataclass(frozen=True)
class _Difference:
    stretches: tuple[Stretch, ...]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for label, row in rows(self.stretches, options.max_width):
            yield Text.assemble((label, QUIET), (row, "" if label.strip() else "bold yellow"))


def verdict(mark: Mark) -> list[RenderableType]:
    sign, colour = _SIGNS[mark.verdict]
    lead = Text.assemble((f" {sign} ", f"bold reverse {colour}"), " ")
    headline = Text.assemble((printable(mark.headline), f"bold {colour}"))
    lines: list[RenderableType] = [headline]
    if mark.difference:
        lines.append(_Difference(mark.difference))
    elif mark.typed and not mark.problem.choices:
        headline.append(f"   You typed {printable(mark.typed)}", QUIET)
    if mark.diagnosis:
        lines.append(Text(printable(mark.diagnosis), "yellow"))
    return [_Labelled(lead, Group(*lines))]


def prompt(attempt: Attempt, note: Text) -> list[RenderableType]:
    """Under the question: how to answer, what the answer will count for, and `note`."""
    how = attempt.prompt
    if attempt.problem.choices:
        labels = attempt.labels
        point, choose = pair_for("marked.up", "marked.down"), key_for("marked.choose")
        how = f"Press {labels[0]} to {labels[-1]}, or point with {point} and press {choose}."
    if attempt.first_mark:
        how += " This is practice: your first mark stands."
    elif attempt.hinted:
        how += " After a hint, a right answer counts as hard."
    return [*([note] if note else []), Text(printable(how), QUIET)]


def asked_again(why: str) -> Text:
    return Text(f"Not marked; try again. {printable(why)}", "yellow")

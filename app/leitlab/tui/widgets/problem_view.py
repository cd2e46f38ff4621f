"""A problem as far as it has got: the question, the hints, the verdict and the working."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from leitlab.cards.model import Card
from leitlab.marking.attempt import Attempt, Mark
from leitlab.marking.difference import rows
from leitlab.marking.problem import Stretch, Verdict
from leitlab.render.card_text import markdown, with_macros
from leitlab.text import printable
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.blocks import Divider, button
from leitlab.tui.widgets.card_view import DETAILS, CardView, extras, prose
from leitlab.tui.widgets.sheet import QUIET, clickable

_HINTS = Divider("Hints")
_WORKING = Divider("Working")
_Part = list[RenderableType]
_SIGNS = {
    Verdict.RIGHT: ("✓", "green"),
    Verdict.NEARLY: ("≈", "yellow"),
    Verdict.WRONG: ("✗", "red"),
}


@dataclass
class Shown:
    """What the learner has done with one draw, beyond what its Attempt knows."""

    choice: int | None = None  # pointed at, and after the mark, picked
    note: Text = field(default_factory=Text)  # under the answer's line
    steps: int = 0  # of the working, after the mark
    details: bool = False


class ProblemView(CardView, can_focus=False):
    """The panel has its keys, so that a click here never takes the cursor from the answer."""

    def show_problem(self, attempt: Attempt, shown: Shown, screen: str = "marked") -> None:
        card, problem = attempt.card, attempt.problem
        # A story with a table is easier to read plain.
        question = prose(problem.question, "" if card.kind.is_problem else "bold")
        self._parts: dict[str, _Part] = {
            "question": [question],
            "choices": _choices(attempt, shown),
            "verdict": _verdict(attempt.mark) if attempt.mark else [],
            "steps": _steps(attempt, shown),
            "details": _details(card, shown) if attempt.mark else [],
            "ways": _ways(card, attempt, shown, screen) if attempt.mark else [],
        }
        self._order = [block for part in self._parts.values() if part for block in ("", *part)][1:]
        self.show(*self._order)

    def follow(self, part: str, index: int = 0, *, alone: bool = False) -> None:
        """Scroll to one block of a part, and to what comes after it unless it is wanted `alone`."""
        if not -len(self._parts[part]) <= index < len(self._parts[part]):
            return  # a fast key has moved on since this was asked for
        block = self._parts[part][index]
        last = self.line_count - 1
        place = next(place for place, other in enumerate(self._order) if other is block)
        first = sum(len(self.lines_of(other)) for other in self._order[:place])
        self.bring_into_view(first, first + len(self.lines_of(block)) - 1 if alone else last)


def _choices(attempt: Attempt, shown: Shown) -> _Part:
    choices = attempt.problem.choices
    return [
        _marked_choice(
            label, text, right=text == attempt.problem.answer, picked=index == shown.choice
        )
        if attempt.mark
        else _open_choice(index, label, text, pointed=index == shown.choice)
        for index, (label, text) in enumerate(zip(attempt.labels, choices, strict=True))
    ]


def _steps(attempt: Attempt, shown: Shown) -> _Part:
    texts = attempt.problem.steps[: shown.steps] if attempt.mark else attempt.hints
    return [_WORKING if attempt.mark else _HINTS, *numbered_steps(texts)] if texts else []


def _details(card: Card, shown: Shown) -> _Part:
    card = with_macros(card)
    if not card.details:
        return extras(card)[1:]
    return [DETAILS, "", prose(card.details), *extras(card)] if shown.details else []


def _ways(card: Card, attempt: Attempt, shown: Shown, screen: str) -> _Part:
    """Under the verdict, the ways to go deeper, with the keys that `screen` has for them."""
    left = len(attempt.problem.steps) - shown.steps
    ways = [
        (left, "next step" if shown.steps else "first step", "step"),
        (left > 1, "all the working", "working"),
        (card.details and not shown.details, "details", "details"),
        (attempt.problem.example or card.example, "try it live", "example"),
    ]
    buttons = [
        button(key_for(f"{screen}.{action}"), label, action, QUIET)
        for offered, label, action in ways
        if offered
    ]
    return [Text("   ").join(buttons)] if buttons else []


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


def numbered_steps(texts: Sequence[str]) -> list[RenderableType]:
    return [_step(number, text) for number, text in enumerate(texts, 1)]


@lru_cache(maxsize=32)
def _open_choice(index: int, label: str, text: str, *, pointed: bool) -> RenderableType:
    cap = (f" {label} ", f"bold reverse {'blue' if pointed else QUIET}")
    lead = Text.assemble(("▶ " if pointed else "  ", "blue"), cap, " ")
    style = Style(bold=pointed) + clickable(f"pick({index})")
    return _Labelled(lead, markdown(text), style)


@lru_cache(maxsize=32)
def _marked_choice(label: str, text: str, *, right: bool, picked: bool) -> RenderableType:
    sign, colour = ("✓", "bold green") if right else ("✗", "red") if picked else (" ", QUIET)
    return _Labelled(Text(f"{sign}  {label}  "), markdown(text), Style.parse(colour))


def labelled(label: str, body: RenderableType, style: str = "") -> RenderableType:
    return _Labelled(Text.assemble((f"{label:<10}", QUIET)), body, Style.parse(style))


@dataclass(frozen=True)
class _Difference:
    stretches: tuple[Stretch, ...]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for label, row in rows(self.stretches, options.max_width):
            yield Text.assemble((label, QUIET), (row, "" if label.strip() else "bold yellow"))


def _verdict(mark: Mark) -> list[RenderableType]:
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

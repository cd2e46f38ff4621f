"""A problem as far as it has got: the question, the hints, the verdict and the working."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.style import Style
from rich.text import Text

from leitlab.cards.model import Card
from leitlab.marking.attempt import Attempt, Checked, Mark
from leitlab.marking.difference import rows
from leitlab.marking.problem import Problem, Stretch, Verdict
from leitlab.render.card_text import markdown, with_macros
from leitlab.text import printable
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.blocks import Divider, Labelled, button
from leitlab.tui.widgets.card_view import CardView, Stage, details, held_back, prose, reasons
from leitlab.tui.widgets.sheet import QUIET, clickable

_HINTS = Divider("Hints")
_WORKING = Divider("Working")
_WORKED = Divider("A worked example")
_Part = list[RenderableType]
_SIGNS = {
    Verdict.RIGHT: ("✓", "green"),
    Verdict.NEARLY: ("≈", "yellow"),
    Verdict.WRONG: ("✗", "red"),
}


@dataclass
class Shown:
    """What the learner has done with one draw, beyond what its Attempt knows."""

    choice: int | None = None  # pointed at
    picked: frozenset[int] = frozenset()
    note: Text = field(default_factory=Text)  # under the answer's line
    steps: int = 0  # of the working, after the mark
    stage: Stage = Stage.ANSWER  # how far the details go, after the mark


class ProblemView(CardView, can_focus=False):
    """The panel has its keys, so that a click here never takes the cursor from the answer."""

    def show_problem(self, attempt: Attempt, shown: Shown, screen: str = "marked") -> None:
        card, mark = with_macros(attempt.card), attempt.mark
        is_story = card.kind.is_problem  # which, with its table, is easier to read plain
        question = prose((attempt.worked or attempt.problem).question, "" if is_story else "bold")
        self._parts: dict[str, _Part] = (
            {"steps": _worked(attempt.worked)}
            if attempt.worked
            else {
                "choices": _choices(attempt, shown),
                "verdict": _verdict(mark) if mark else [],
                "reasons": reasons(card)[1:] if mark else [],
                "steps": _steps(attempt, shown),
                "details": details(card, shown.stage)[1:] if mark else [],
                "ways": _ways(card, attempt, shown, screen) if mark else [],
            }
        )
        order = list(self._parts)
        if not mark and (attempt.is_guided or attempt.checked):  # the steps lead to the choice
            order.reverse()
        parts = filter(None, map(self._parts.get, order))
        self.show_under(question, *(b for part in parts for b in ("", *part)), is_story=is_story)

    def follow(self, part: str, index: int = 0, *, alone: bool = False) -> None:
        """Scroll to one block of a part, and to what comes after it unless it is wanted `alone`."""
        blocks = self._parts.get(part, [])
        if -len(blocks) <= index < len(blocks):  # or a fast key has moved on since
            self.scroll_to_block(blocks[index], alone=alone)


def _choices(attempt: Attempt, shown: Shown) -> _Part:
    if not (choices := attempt.asked.choices):
        return []
    several, blocks = attempt.problem.right_choices, []
    for index, (label, text) in enumerate(zip(attempt.labels, choices, strict=True)):
        picked = index in shown.picked
        box = tick_box(picked) if several else ""
        if attempt.mark:
            right = text in (several or [attempt.problem.answer])
            blocks.append(_marked_choice(label, box, text, right=right, picked=picked))
        else:
            blocks.append(open_choice(index, label, box, text, pointed=index == shown.choice))
    return blocks


def tick_box(ticked: bool) -> str:
    return "[x] " if ticked else "[ ] "


def _worked(problem: Problem) -> _Part:
    return [_WORKED, *numbered_steps(problem.steps)]


def _steps(attempt: Attempt, shown: Shown) -> _Part:
    """Each number on the way that was marked stands before the step that gives it."""
    texts = attempt.problem.steps[: shown.steps] if attempt.mark else attempt.hints
    blocks = numbered_steps(texts)
    for checked in reversed(attempt.checked):
        blocks.insert(checked.checkpoint.step, _checked(checked))
    is_led = attempt.is_guided or attempt.checked or attempt.checkpoint
    if is_led and not attempt.mark:
        task = (
            f"Work out {attempt.checkpoint.name}."
            if attempt.checkpoint
            else "Now do the last step."
        )
        blocks.append(Labelled(Text(" ▶  ", "blue"), Text(task), Style(bold=True)))
    return [_WORKING if attempt.mark or is_led else _HINTS, *blocks] if blocks else []


def _checked(checked: Checked) -> RenderableType:
    sign, colour = _SIGNS[checked.verdict]
    words = Text.assemble((f"{checked.headline}. ", colour), (checked.diagnosis, "yellow"))
    words.plain = printable(words.plain)
    return Labelled(Text.assemble((f" {sign}  ", f"bold {colour}")), words)


def _ways(card: Card, attempt: Attempt, shown: Shown, screen: str) -> _Part:
    """Under the verdict, the ways to go deeper, with the keys that `screen` has for them."""
    left = len(attempt.problem.steps) - shown.steps
    ways = [
        (left, "next step" if shown.steps else "first step", "step"),
        (left > 1, "all the working", "working"),
        (attempt.can_go_by_steps and not shown.steps, "find my slip", "by-steps"),
        (more := held_back(card, shown.stage), more, "details"),
        (attempt.example_in_view, "try it live", "example"),
    ]
    buttons = [
        button(key_for(f"{screen}.{action}"), label, action.replace("-", "_"), QUIET)
        for offered, label, action in ways
        if offered
    ]
    return [Text("  ").join(buttons)] if buttons else []


# The same arguments give the same block, which the sheet then need not draw again.
@lru_cache(maxsize=32)
def _step(number: int, text: str) -> RenderableType:
    return Labelled(Text.assemble((f"{number:>2}  ", "bold blue")), markdown(text))


def numbered_steps(texts: Sequence[str]) -> list[RenderableType]:
    return [_step(number, text) for number, text in enumerate(texts, 1)]


@lru_cache(maxsize=32)
def open_choice(index: int, label: str, box: str, text: str, *, pointed: bool) -> RenderableType:
    cap = (f" {label} ", f"bold reverse {'blue' if pointed else QUIET}")
    lead = Text.assemble(("▶ " if pointed else "  ", "blue"), cap, " ", (box, "bold blue"))
    style = Style(bold=pointed) + clickable(f"pick({index})")
    return Labelled(lead, markdown(text), style)


@lru_cache(maxsize=32)
def _marked_choice(label: str, box: str, text: str, *, right: bool, picked: bool) -> RenderableType:
    sign, colour = ("✓", "bold green") if right else ("✗", "red") if picked else (" ", QUIET)
    return Labelled(Text(f"{sign}  {label}  {box}"), markdown(text), Style.parse(colour))


def labelled(label: str, body: RenderableType, style: str = "") -> RenderableType:
    return Labelled(Text.assemble((f"{label:<10}", QUIET)), body, Style.parse(style))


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
    return [Labelled(lead, Group(*lines))]

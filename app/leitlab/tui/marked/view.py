"""A problem as far as it has got: the question, the hints, the verdict and the working."""

from dataclasses import dataclass, field

from rich.console import RenderableType
from rich.text import Text

from leitlab.cards.model import Card
from leitlab.marking.attempt import Attempt
from leitlab.render.card_text import with_macros
from leitlab.tui.keys import key_for
from leitlab.tui.marked import blocks
from leitlab.tui.widgets.blocks import Divider, button
from leitlab.tui.widgets.card_view import DETAILS, CardView, extras, prose
from leitlab.tui.widgets.sheet import QUIET

_HINTS = Divider("Hints")
_WORKING = Divider("Working")
Part = list[RenderableType]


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
        self._parts: dict[str, Part] = {
            "question": [question],
            "choices": _choices(attempt, shown),
            "verdict": blocks.verdict(attempt.mark) if attempt.mark else [],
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


def _choices(attempt: Attempt, shown: Shown) -> Part:
    choices = attempt.problem.choices
    return [
        blocks.marked_choice(
            label, text, right=text == attempt.problem.answer, picked=index == shown.choice
        )
        if attempt.mark
        else blocks.open_choice(index, label, text, pointed=index == shown.choice)
        for index, (label, text) in enumerate(zip(attempt.labels, choices, strict=True))
    ]


def _steps(attempt: Attempt, shown: Shown) -> Part:
    texts = attempt.problem.steps[: shown.steps] if attempt.mark else attempt.hints
    return [_WORKING if attempt.mark else _HINTS, *blocks.steps(texts)] if texts else []


def _details(card: Card, shown: Shown) -> Part:
    card = with_macros(card)
    if not card.details:
        return extras(card)[1:]
    return [DETAILS, "", prose(card.details), *extras(card)] if shown.details else []


def _ways(card: Card, attempt: Attempt, shown: Shown, screen: str) -> Part:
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

"""One go at a marked card: its hints, its mark, and practice afterwards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from leitlab.cards.model import Card
from leitlab.leitner import Grade
from leitlab.marking.choices import labellings
from leitlab.marking.draw import solved
from leitlab.marking.problem import RIGHT, WRONG, Finding, Problem, Stretch, Verdict
from leitlab.marking.typed_numbers import Unclear
from leitlab.marking.verdicts import judge, prompt, right_answer
from leitlab.render.card_text import plain_text

__all__ = ["Attempt", "Mark", "Unclear"]

_TRIES_FOR_NEW_NUMBERS = 8


class Mark(NamedTuple):
    """Its texts are plain, not Markdown."""

    verdict: Verdict
    headline: str
    diagnosis: str  # empty unless the answer shows a known slip, or is nearly right
    difference: tuple[Stretch, ...]
    grade: Grade | None  # proposed, unless nearly right. In practice, still the first mark's
    typed: str  # empty if the learner gave up
    problem: Problem

    @property
    def right(self) -> bool:
        return self.verdict is Verdict.RIGHT


class Attempt:
    def __init__(self, card: Card, rng: Random, draw: Callable[[Card, Random], Problem]) -> None:
        """`draw` is `subjects.draw_problem`, which knows the built-in kinds too."""
        self.card, self._draw = card, partial(draw, card, rng)
        self.problem = self._draw()
        self.mark: Mark | None = None  # of the problem in view
        self.first_mark: Mark | None = None  # the one that counts
        self.hinted = False
        self._hints = 0

    @property
    def prompt(self) -> str:
        return prompt(self.problem)

    @property
    def labels(self) -> list[str]:
        """What to show before each choice."""
        return labellings(self.problem.choices)[0]

    @property
    def is_practice(self) -> bool:
        return self.first_mark is not self.mark

    @property
    def hints(self) -> tuple[str, ...]:
        return self.problem.steps[: self._hints]

    @property
    def can_hint(self) -> bool:
        """The last step is never a hint, since it holds the answer."""
        return self.mark is None and self._hints < len(self.problem.steps) - 1

    def hint(self) -> bool:
        """Adds a step to `hints`. False if there is none to add."""
        if not self.can_hint:
            return False
        self._hints += 1
        self.hinted = True
        return True

    def example(self) -> dict[str, str] | None:
        """The name and controls of the example to open. Before the answer, this is a hint."""
        values = self.problem.example or self.card.example
        if not values:
            return None
        self.take_help()
        return dict(values)

    def take_help(self) -> None:
        """Counts a look at something else, such as the card's details, as a hint."""
        self.hinted |= self.mark is None

    def submit(self, text: str) -> Mark:
        """Raises Unclear, and marks nothing, if `text` cannot be read as an answer."""
        return self.mark or self._settle(judge(self.problem, text), text.strip())

    def reach(self, settings: str) -> Mark:
        """Marks a goal that the learner has been seen to reach, with these settings."""
        return self.mark or self._settle(RIGHT, settings)

    def give_up(self) -> Mark:
        return self.mark or self._settle(WRONG, "")

    def another(self) -> bool:
        """Draws fresh numbers. False if the card has none. A hint already taken still counts."""
        if not (self.card.kind.is_problem or self.card.given):
            return False
        for _ in range(_TRIES_FOR_NEW_NUMBERS):
            problem = self._draw()
            if (problem.question, problem.example) != (self.problem.question, self.problem.example):
                self.problem, self.mark, self._hints = problem, None, 0
                return True
        return False

    def _settle(self, finding: Finding, typed: str) -> Mark:
        verdict, diagnosis, difference = finding
        grade: Grade | None
        if self.card.goal:
            own = replace(self.problem, answer=typed)
            self.problem = own if finding.right else solved(self.problem)
        answer = plain_text(right_answer(self.problem))
        if finding.right:
            helped = self.hinted and not self.first_mark
            headline = f"Right{', with a hint' if helped else ''}: {answer}"
            grade = Grade.HARD if self.hinted else Grade.GOOD
        elif verdict is Verdict.NEARLY:
            headline, grade = f"Nearly. The answer is: {answer}", None
        else:
            headline, grade = f"{'Wrong. ' if typed else ''}The answer is: {answer}", Grade.MISSED
        if self.first_mark:
            grade = self.first_mark.grade
        self.mark = Mark(verdict, headline, diagnosis, difference, grade, typed, self.problem)
        self.first_mark = self.first_mark or self.mark
        return self.mark

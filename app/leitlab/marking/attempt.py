"""One go at a marked card: its worked example, hints and middle numbers, and its mark."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from leitlab.cards.model import Card, listed
from leitlab.leitner import Grade
from leitlab.marking.choices import (
    all_chosen,
    chosen,
    judge_several,
    labellings,
    prompt_for_several,
)
from leitlab.marking.draw import solved
from leitlab.marking.explaining import Guidance, why
from leitlab.marking.problem import RIGHT, WRONG, Checkpoint, Finding, Problem, Stretch, Verdict
from leitlab.marking.typed_numbers import Unclear
from leitlab.marking.verdicts import judge, prompt, right_answer
from leitlab.render.card_text import plain_text, with_macros

__all__ = ["Attempt", "Checked", "Mark", "Unclear"]

_TRIES_FOR_NEW_NUMBERS = 8


class Mark(NamedTuple):
    """Its texts are plain, not Markdown."""

    verdict: Verdict
    headline: str
    diagnosis: str  # empty unless the answer shows a known slip, has a reason, or is nearly right
    difference: tuple[Stretch, ...]
    grade: Grade | None  # proposed, unless nearly right. In practice, still the first mark's
    typed: str  # empty if the learner gave up
    problem: Problem

    @property
    def right(self) -> bool:
        return self.verdict is Verdict.RIGHT


class Checked(NamedTuple):
    """A number on the way that has been marked. Its texts are plain."""

    checkpoint: Checkpoint
    verdict: Verdict
    headline: str
    diagnosis: str

    @property
    def is_slip(self) -> bool:
        return self.verdict is Verdict.WRONG


class Attempt:
    def __init__(
        self,
        card: Card,
        rng: Random,
        draw: Callable[[Card, Random], Problem],
        guidance: Guidance = Guidance.BARE,
    ) -> None:
        """`draw` is `subjects.draw_problem`, which knows the built-in kinds too."""
        self.card, self._draw = card, partial(draw, card, rng)
        self.problem = self._draw()
        self.mark: Mark | None = None  # of the problem in view
        self.first_mark: Mark | None = None  # the one that counts
        self.hinted = False
        self._hints = 0
        # Every step but the last is given, and that does not count as a hint.
        self.is_guided = guidance is not Guidance.BARE and len(self.problem.steps) > 1
        # To be read before `problem`, until `begin`.
        self.worked = self._other() if guidance is Guidance.WORKED and self.problem.steps else None
        self.checked: list[Checked] = []
        self._ahead: list[Checkpoint] = []

    @property
    def checkpoint(self) -> Checkpoint | None:
        """The number on the way that is wanted next, through `check`."""
        return self._ahead[0] if self._ahead else None

    @property
    def asked(self) -> Problem:
        """What the next answer is marked against."""
        return self.problem.at(self._ahead[0]) if self._ahead else self.problem

    @property
    def prompt(self) -> str:
        asked = self.asked
        return prompt_for_several(asked.choices) if asked.right_choices else prompt(asked)

    @property
    def labels(self) -> list[str]:
        """What to show before each choice."""
        return labellings(self.problem.choices)[0]

    @property
    def is_practice(self) -> bool:
        return self.first_mark is not self.mark

    @property
    def hints(self) -> tuple[str, ...]:
        """The steps that are in view before the answer, whether given or asked for."""
        return self.problem.steps[: -1 if self.is_guided else self._hints]

    @property
    def can_hint(self) -> bool:
        """The last step is never a hint, since it holds the answer."""
        return not (self.mark or self._ahead) and len(self.hints) < len(self.problem.steps) - 1

    def hint(self) -> str:
        """The next step, which is then among `hints`, or "" if there is none to give."""
        # Unlike `can_hint`, a guided problem too: a script that asks for a hint must get one.
        if self.mark or self._ahead or self._hints >= len(self.problem.steps) - 1:
            return ""
        self._hints += 1
        self.hinted = True
        return self.problem.steps[self._hints - 1]

    def begin(self) -> None:
        """Puts the worked example away."""
        self.worked = None

    @property
    def can_go_by_steps(self) -> bool:
        """Before the answer, or after a wrong one, to find the slip."""
        if self._ahead or self.checked or self.is_guided or (self.mark and self.mark.right):
            return False
        return any(each.step >= len(self.hints) for each in self.problem.checkpoints)

    def go_by_steps(self) -> None:
        """Asks for each number on the way that no hint has given. It counts as a hint."""
        self._ahead = [each for each in self.problem.checkpoints if each.step >= len(self.hints)]
        self._hints = self._ahead[0].step
        self.take_help()
        self.mark = None

    def check(self, text: str) -> Checked:
        """Marks the answer to `checkpoint`, and moves on. Raises Unclear as `submit` does."""
        finding, right = judge(self.asked, text), right_answer(self.asked)
        point = self._ahead.pop(0)
        headline = f"{point.name[0].upper()}{point.name[1:]}: {right}"
        headline += "" if finding.right else f", not {text.strip()}"
        self.checked.append(Checked(point, finding.verdict, headline, finding.diagnosis))
        last = len(self.problem.steps) - 1
        self._hints = self._ahead[0].step if self._ahead else min(point.step + 1, last)
        return self.checked[-1]

    @property
    def example_in_view(self) -> Mapping[str, str] | None:
        """The name and controls of the example that goes with the numbers in view."""
        return (self.worked or self.problem).example or self.card.example

    def example(self) -> dict[str, str] | None:
        """Opens `example_in_view`. Before the answer, this is a hint."""
        if not (values := self.example_in_view):
            return None
        if not self.worked:
            self.take_help()
        return dict(values)

    def take_help(self) -> None:
        """Counts a look at something else, such as the card's details, as a hint."""
        self.hinted |= self.mark is None

    def submit(self, text: str) -> Mark:
        """Raises Unclear, and marks nothing, if `text` cannot be read as an answer."""
        if self.mark:
            return self.mark
        problem = self.problem
        if problem.right_choices:
            picked = all_chosen(text.strip(), problem.choices, problem.question)
            finding = judge_several(problem, picked, partial(why, with_macros(self.card)))
            return self._settle(finding, plain_text(listed(picked)))
        finding = judge(problem, text)
        if self.card.choices and not finding.right:
            choice = chosen(text.strip(), problem.choices, problem.question)
            reason = plain_text(why(with_macros(self.card), choice))
            finding = finding._replace(diagnosis=reason or finding.diagnosis)
        return self._settle(finding, text.strip())

    def reach(self, settings: str) -> Mark:
        """Marks a goal that the learner has been seen to reach, with these settings."""
        return self.mark or self._settle(RIGHT, settings)

    def give_up(self) -> Mark:
        return self.mark or self._settle(WRONG, "")

    def another(self) -> bool:
        """Draws fresh numbers. False if the card has none. A hint already taken still counts."""
        if not (problem := self._other()):
            return False
        if self.worked:
            self.worked = problem
            return True
        self.is_guided &= self.mark is None  # practice after the answer is bare
        self.problem, self.mark, self._hints = problem, None, 0
        self.checked, self._ahead = [], []
        return True

    def _other(self) -> Problem | None:
        """The card's problem with other numbers, if it has any."""
        if not (self.card.kind.is_problem or self.card.given):
            return None
        present = self.problem.question, self.problem.example
        draws = (self._draw() for _ in range(_TRIES_FOR_NEW_NUMBERS))
        return next((each for each in draws if (each.question, each.example) != present), None)

    def _settle(self, finding: Finding, typed: str) -> Mark:
        verdict, diagnosis, difference = finding
        grade: Grade | None
        if self.card.goal:
            own = replace(self.problem, answer=typed)
            self.problem = own if finding.right else solved(self.problem)
        answer = plain_text(right_answer(self.problem))
        slips = [each.checkpoint.name for each in self.checked if each.is_slip]
        if slips:  # the working carried on with the right number, which the learner did not have
            diagnosis = f"{diagnosis} Your first slip was in {slips[0]}.".lstrip()
        if finding.right and slips:
            headline, grade = f"Right, after a correction: {answer}", Grade.MISSED
        elif finding.right:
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
        self.first_mark, self.worked, self._ahead = self.first_mark or self.mark, None, []
        return self.mark

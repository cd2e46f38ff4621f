"""What a worksheet or a study sheet is made of, whichever format it is written in."""

from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.model import Card, listed
from leitlab.exchange.export.figures import Figure
from leitlab.marking.choices import labellings
from leitlab.marking.draw import solved
from leitlab.marking.problem import Problem
from leitlab.marking.verdicts import right_answer
from leitlab.marking.worksheet import feedback_blocks, instruction
from leitlab.render.gap import GAP


class Role(StrEnum):
    LEAD = auto()  # a question that may serve as a heading
    TEXT = auto()
    NOTE = auto()
    CHOICES = auto()
    STEPS = auto()
    ANSWER = auto()
    DETAILS = auto()
    FORMULA = auto()  # its text is LaTeX


class Block(NamedTuple):
    role: Role
    texts: Sequence[str]  # Markdown: the items of a list, or else paragraphs


class Room(NamedTuple):
    """Space to write in. Like a figure, it is only on a printed page."""

    lines: int


Part = Block | Figure | Room


class Section(NamedTuple):
    """A heading with what stands under it, or with a `number`, one question or solution."""

    level: int
    title: str  # plain text. Before a number, it may be empty
    parts: Sequence[Part] = ()
    number: int = 0
    folder: Path = Path()  # where its pictures are
    starts_page: bool = False


class Sheet(NamedTuple):
    title: str
    sections: Sequence[Section]
    is_handed_in: bool = False  # and so has a line for a name


def block(role: Role, *texts: str) -> list[Part]:
    """Nothing, if there is no text."""
    return [Block(role, kept)] if (kept := [text for text in texts if text]) else []


def question_parts(problem: Problem) -> list[Part]:
    """What follows the question's own text: how to answer, and the choices or room to do so."""
    parts = block(Role.NOTE, instruction(problem))
    if problem.choices:
        return parts + block(Role.CHOICES, *_labelled(problem).values())
    is_brief = problem.kind == "typed" or GAP in problem.question
    return [*parts, Room(1 if is_brief else min(max(len(problem.steps) + 1, 3), 7))]


def solution_parts(problem: Problem, card: Card) -> list[Part]:
    answer = right_answer(solved(problem))
    right = problem.right_choices or [answer]
    picked = [shown for text, shown in _labelled(problem).items() if text in right]
    return [
        *block(Role.STEPS, *problem.steps),
        *block(Role.ANSWER, listed(picked) or answer),
        *answer_notes(card),
    ]


def answer_notes(card: Card) -> list[Part]:
    also = block(Role.TEXT, f"*Also right:* {'; '.join(card.accept)}") if card.accept else []
    return also + block(Role.TEXT, *(f"{text}\n" for text in feedback_blocks(card)))


def _labelled(problem: Problem) -> dict[str, str]:
    labels = labellings(problem.choices)[0]
    return {text: f"({label}) {text}" for label, text in zip(labels, problem.choices, strict=True)}

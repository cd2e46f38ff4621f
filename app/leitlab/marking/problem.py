"""A question that can be marked, with its numbers drawn, and what marking finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from leitlab.formulas.precision import Tolerance
    from leitlab.marking.challenge import Challenge


class Numbers(tuple[float, ...]):
    """Several numbers in order, such as an interval's ends. Each is marked by its own type."""

    __slots__ = ()


# A float is right to the digits typed, an int is a count and must be exact, a tuple is several
# counts in order (the cells of a matrix), and a str is words or one of the choices.
Answer = float | int | Numbers | tuple[int, ...] | str


@dataclass(frozen=True)
class Mistake:
    """What a usual slip would give, and what to say to someone who made it."""

    value: Answer
    diagnosis: str  # it follows the typed answer: "is the recall: you divided by ..."
    is_sentence: bool = False  # the diagnosis stands alone, as an author's does

    def said_of(self, typed: str) -> str:
        return self.diagnosis if self.is_sentence else f"{typed} {self.diagnosis}"


class Checkpoint(NamedTuple):
    """A number on the way to the answer, which a learner who goes step by step is asked for."""

    step: int  # the index of the step that is held back until it has been asked
    name: str  # plain text that fits "Work out ...": "the parent's entropy"
    answer: Answer
    mistakes: tuple[Mistake, ...] = ()
    written: str = ""  # with the digits that the working carries on with


@dataclass(frozen=True)
class Problem:
    kind: str  # a built-in generator's name, or "own", "choices", "typed"
    question: str  # Markdown, holding every number that is needed
    answer: Answer
    given: Mapping[str, Any] = field(default_factory=dict)  # those numbers, in JSON's types
    steps: tuple[str, ...] = ()  # Markdown. Only the last gives the answer away, and ends in it
    choices: tuple[str, ...] = ()  # in the order shown
    accept: tuple[str, ...] = ()  # other right wordings
    mistakes: tuple[Mistake, ...] = ()
    example: Mapping[str, str] | None = None  # "name" and controls, set to these very numbers
    written: str = ""  # the answer with the digits that the last step gives it
    constants: tuple[float, ...] = ()  # in an author's formula: as exact as the numbers given
    ignore_accents: bool = False
    places: int | None = None  # the decimals that an author's formula rounds its answer to
    challenge: "Challenge | None" = None  # if it is answered at its live example
    checkpoints: tuple[Checkpoint, ...] = ()  # in the order of their steps
    right_choices: tuple[str, ...] = ()  # if any number may be picked: those that must be
    tolerance: "Tolerance | None" = None
    unit: str = ""  # which may be typed after the number, or left out
    gaps: int = 1  # of a cloze. `answer` holds what they hide, with commas between

    def at(self, checkpoint: Checkpoint) -> "Problem":
        """The same story, marked on a number on the way."""
        _, _, answer, mistakes, written = checkpoint
        return Problem(
            self.kind, self.question, answer, self.given, mistakes=mistakes, written=written
        )


class Verdict(IntEnum):
    WRONG = 0
    NEARLY = 1  # not right. Only the learner can tell a slip from not knowing
    RIGHT = 2


class Stretch(NamedTuple):
    """Some letters of a typed answer, and those that the right one has in their place."""

    typed: str
    right: str
    differs: bool


class Finding(NamedTuple):
    verdict: Verdict
    diagnosis: str = ""  # plain text
    difference: tuple[Stretch, ...] = ()  # of an answer that is nearly right

    @property
    def right(self) -> bool:
        return self.verdict is Verdict.RIGHT


RIGHT, WRONG = Finding(Verdict.RIGHT), Finding(Verdict.WRONG)

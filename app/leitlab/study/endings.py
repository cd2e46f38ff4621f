"""What a session has to show when it ends: a summary of study, or a quiz's result."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from leitlab.leitner import Grade
from leitlab.library import Item, QuizScore

if TYPE_CHECKING:
    from leitlab.marking.points import Reply
    from leitlab.marking.problem import Problem


class Summary(NamedTuple):
    headline: str
    comeback: str
    grades: Counter[Grade]  # of each card's first answer
    moved_up: int
    moved_down: int
    more: int  # how many more cards can be offered


class Answered(NamedTuple):
    item: Item
    problem: "Problem"  # of a plain card: its question and answer
    answer: str  # the right one, as Markdown
    grade: Grade
    typed: str = ""  # plain text, like the diagnosis
    diagnosis: str = ""
    nearly: bool = False  # and graded as no miss. It moves no card, and earns no point
    reply: "Reply | None" = None  # to an open question

    @property
    def right(self) -> bool:
        return self.grade is not Grade.MISSED and not (self.nearly or self.left_out)

    @property
    def left_out(self) -> tuple[str, ...]:
        return self.reply.left_out if self.reply else ()

    @property
    def marks(self) -> list[bool]:
        """What it scores: one for each point of an open question, and else just one."""
        if not self.reply:
            return [self.right]
        return [at in self.reply.made for at in range(len(self.reply.points))]

    def title(self, number: int, of: int) -> str:
        """As one of the misses."""
        if self.reply:
            return f"To work on, {number} of {of}: you made {self.reply.score}"
        return f"Miss {number} of {of}{', nearly right' * self.nearly}"


class TopicScore(NamedTuple):
    topic: str
    right: int
    asked: int


class Advice(NamedTuple):
    """What to study next."""

    words: str
    start: Callable[[], None]  # in the session that has ended


class Result(NamedTuple):
    subject: str
    headline: str
    answers: list[Answered]
    topics: list[TopicScore]  # the weakest first
    earlier: list[QuizScore]  # the newest first
    outcome: str = ""  # what has come of it, besides a score
    advice: Advice | None = None

    @property
    def asked(self) -> int:
        return len(self.answers)

    @property
    def right(self) -> int:
        return self.asked - len(self.misses)

    @property
    def misses(self) -> list[Answered]:
        return [answer for answer in self.answers if not answer.right]


Ending = Summary | Result

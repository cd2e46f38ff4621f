"""An answer in the learner's own words, which they mark by ticking the points that it made."""

from typing import NamedTuple

from leitlab.cards.model import Card
from leitlab.leitner import Grade
from leitlab.render.card_text import with_macros
from leitlab.text import plural

_GIST = ("The gist of the model answer",)  # all that can be asked of a card with no points


class Reply(NamedTuple):
    points: tuple[str, ...]
    jotted: str = ""  # plain text. Empty if the answer was spoken
    made: frozenset[int] = frozenset()  # places in `points`

    @staticmethod
    def to(card: Card) -> "Reply":
        return Reply(tuple(dict.fromkeys(with_macros(card).points or _GIST)))

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(point for at, point in enumerate(self.points) if at not in self.made)

    @property
    def grade(self) -> Grade:
        if not self.left_out:
            return Grade.GOOD
        return Grade.HARD if len(self.made) >= len(self.left_out) else Grade.MISSED

    @property
    def score(self) -> str:
        return f"{len(self.made)} of {plural(len(self.points), 'point')}"

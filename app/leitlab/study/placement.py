"""Testing out of a topic: a few questions, and on passing its new cards start in a higher box."""

import random
from collections.abc import Iterable, Sequence
from math import ceil

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade, How, Standing
from leitlab.library import Change, Item, Library, Selection, TopicInfo
from leitlab.marking.attempt import Mark
from leitlab.study.endings import Result
from leitlab.study.queue import one_per_family
from leitlab.study.quiz import Scored, is_right, seeded
from leitlab.study.session import Outlook, Question, Session, Step
from leitlab.study.topics import known_box
from leitlab.text import plural

QUESTIONS = 5
FEWEST_MARKED = 3  # with fewer, cards that the learner grades make up the number
PASS_SHARE = 0.75
MOST_A_DAY = 20  # of the placed cards that fall due together


class PlacementTest(Scored):
    """No answer moves a card. The cards are placed as soon as enough answers are right."""

    how = How.CRAM
    label = score_label = "test out"

    def __init__(self, library: Library, topic: TopicInfo) -> None:
        super().__init__(library, topic.title)
        self._topic, self._selection = topic, Selection(topics=(topic.key,))
        if not self._new_cards():
            raise LeitlabError(
                f"'{topic.title}' has no new cards, so there is nothing to test out of. "
                "A quiz on it tests what you know."
            )
        self.placed: Change = []
        self._needed = self._days = 0
        self._missed: set[int] | None = None  # as of the placing. None until the test is passed

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        rows = list(self.library.queue.all(self._topic.deck, self._selection))
        rng.shuffle(rows)
        asked = _to_ask(list(self.library.items_at(one_per_family(rows, set()))))
        self._needed = ceil(PASS_SHARE * len(asked))
        self.briefing = f"Get {self._needed} of {len(asked)} right, without hints, to test out."
        return seeded((item.key for item in asked), rng)

    def outlook(
        self, grade: Grade, before: Standing, after: Standing, today: int, mark: Mark | None
    ) -> Outlook:
        if grade is Grade.HARD or (grade is not Grade.MISSED and _was_helped(mark)):
            return Outlook("no move", "earns no point")
        return super().outlook(grade, before, after, today, mark)

    def record(self, steps: Sequence[Step]) -> None:
        missed = None
        if sum(map(_earns_point, steps)) >= self._needed:
            missed = {step.item.key for step in steps if not _earns_point(step)}
        if missed == self._missed:
            return
        with self.library.transaction():
            if self.placed:
                self.library.undo(self.placed)
            placed = [] if missed is None else self._place(missed)
        self.placed, self._missed = placed, missed

    def ending(self, session: Session) -> Result:
        result = super().ending(session)._replace(topics=[], earlier=[])
        if not result.asked:
            return result
        score = f"{sum(map(_earns_point, session.steps))} of {result.asked} right"
        if self._missed is None:
            headline = f"Not yet: {score}, and it takes {self._needed}."
            return result._replace(headline=headline, outcome="No card has moved.")
        box, count = known_box(self.library), len(self.placed)
        but = " (box 1 for a miss)" if self._missed else ""
        outcome = (
            f"Placed {plural(count, 'new card')} in box {box}{but}, to come up over the next "
            f"{plural(self._days, 'day')}. 'leitlab cards --undo' takes this back."
        )
        return result._replace(headline=f"You tested out: {score}.", outcome=outcome)

    def _new_cards(self) -> list[int]:
        return [row.key for row in self.library.queue.in_box(self._topic.deck, self._selection, 0)]

    def _place(self, missed: set[int]) -> Change:
        library, keys = self.library, self._new_cards()
        box, tomorrow = known_box(library), library.today() + 1
        rest = library.settings.schedule.days(box)
        self._days = max(min(rest, len(keys)), ceil(len(keys) / MOST_A_DAY), 1)
        # Neighbours, such as the clozes of one text, fall on different days.
        change = library.place(
            {
                key: (1, tomorrow) if key in missed else (box, tomorrow + turn % self._days)
                for turn, key in enumerate(keys)
            }
        )
        if change:
            library.remember(change)
        return change


def _to_ask(items: list[Item]) -> list[Item]:
    """Marked cards, and then their problems once more, with other numbers."""
    asked = [item for item in items if item.card.is_marked]
    asked += [item for item in asked if item.card.kind.is_problem]
    if len(asked) < FEWEST_MARKED:
        asked += [item for item in items if not item.card.is_marked]
    return asked[:QUESTIONS]


def _earns_point(step: Step) -> bool:
    mark = step.attempt.first_mark if step.attempt else None
    return step.grade in (Grade.GOOD, Grade.EASY) and is_right(step) and not _was_helped(mark)


def _was_helped(mark: Mark | None) -> bool:
    """A wrong mark can be overruled, but not a hint, or an answer that was given away."""
    return mark is not None and (mark.grade is not Grade.GOOD if mark.right else not mark.typed)

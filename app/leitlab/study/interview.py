"""The mock interview: open questions across the topics, scored by the points that were made."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from leitlab.cards.model import CardKind
from leitlab.leitner import Grade, How, Standing
from leitlab.library import Item, Library, Selection, TopicId
from leitlab.marking.attempt import Mark
from leitlab.study.endings import Advice, Answered, Result
from leitlab.study.policies import Chosen, Learn
from leitlab.study.queue import Day
from leitlab.study.quiz import QUESTIONS, Quiz, topic_of
from leitlab.study.session import Outlook, Policy, Question, Session, Step, move
from leitlab.study.topics import Course
from leitlab.text import plural

_POOL = 500  # cards drawn by lot, from which the questions are spread over the topics
_FOR_A_CHILD = re.compile(
    r"\b(?:explain.{0,200} to a (?:(?:five|5)[- ]year[- ]old|child)|like I.?m (?:five|5)|eli5)\b",
    re.IGNORECASE,
)


class Interview(Quiz):
    """It moves cards as a quiz does, where a miss is an answer with under half of its points."""

    label = score_label = "interview"
    ticks_points = True

    def __init__(
        self,
        library: Library,
        selection: Selection,
        count: int = QUESTIONS,
        lean: bool = True,
        *,
        weak: bool = False,
    ) -> None:
        super().__init__(library, selection, count, lean, weak=weak)
        self.subject = f"Interview: {self.subject}"
        self._untaught: set[TopicId] = set()

    @property
    def why_empty(self) -> str:
        if self._aim.weak_below:
            return "No open question here is in a low box, or was just missed."
        return (
            "There are no open questions here. An interview asks cards with a question and an "
            "answer, and no gaps or choices. Suspended cards are left out, and so is a paused or "
            "optional deck unless you name it."
        )

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        decks = Day(self.library, today).decks(self._selection)
        self._untaught = set(self._not_met(decks))
        # A deck that was asked for has its say, even if it has no points and another has.
        groups = [[deck] for deck in decks] if self._selection.decks else [decks]
        pool = [item for group in groups for item in self._pool(group, rng)]
        asked = self._spread(pool)[: self._count]
        turns = {key: turn for turn, key in enumerate(self._course.by_key)}
        asked.sort(key=lambda item: turns.get(_topic_id(item), len(turns)))  # the basics first
        self.briefing = f"{plural(len(asked), 'question')}. Take a minute or two over each."
        if not all(item.card.points for item in asked):
            self.briefing += " A card with no points counts as one."
        return [Question(item.key) for item in asked]

    def _pool(self, decks: Sequence[str], rng: random.Random) -> list[Item]:
        """Cards with points, or failing those, any that are answered in one's own words."""

        def draw(without: Iterable[TopicId], *, points: bool) -> list[int]:
            aim = self._aim._replace(without=list(without), open=True, points=points)
            return self._draw(decks, max(self._count, _POOL), rng, aim)

        keys = draw(self._untaught, points=True) or draw(self._untaught, points=False)
        if self._untaught and len(keys) < self._count:
            keys += draw((), points=True)
        return list(self.library.items_at(dict.fromkeys(keys)))

    def _spread(self, pool: Sequence[Item]) -> list[Item]:
        """A question on each topic before a second on any. Ties keep the order of the draw."""
        asked = Counter[str]()
        ranks = {}
        for item in sorted(pool, key=_is_for_a_child):
            key, name = _topic_id(item), topic_of(item, self._course.by_key).casefold()
            is_extra = key in self._course.by_key and self._course.by_key[key].extra
            ranks[item.key] = key in self._untaught, asked[name], _is_for_a_child(item), is_extra
            asked[name] += 1
        return sorted(pool, key=lambda item: ranks[item.key])

    def still_wants(self, item: Item, today: int) -> bool:
        return item.card.kind is CardKind.PLAIN  # an edit may have made it something else

    def heading(self, item: Item) -> list[str]:
        return [self.label, *["topic not begun"] * (_topic_id(item) in self._untaught)]

    def outlook(
        self, grade: Grade, before: Standing, after: Standing, today: int, mark: Mark | None
    ) -> Outlook:
        if before.box == after.box:
            return Outlook("", "")
        return Outlook(move(before, after), "counts as a miss")

    def ending(self, session: Session) -> Result:
        result = super().ending(session)
        if not result.asked:
            return result
        made, points = self._score(session.steps)
        score = f"{made} of {plural(points, 'point')} ({made / points:.0%})"
        complete = f"{result.right} of {plural(result.asked, 'answer')} complete"
        headline = f"{self.score_label.title()}: {score}, with {complete}"
        if not (next_up := self._next_up(result)):
            return result._replace(headline=headline)
        words, policy = next_up
        advice = Advice(words, partial(session.begin, policy))
        return result._replace(headline=headline, advice=advice)

    def _score(self, steps: Sequence[Step]) -> tuple[int, int]:
        replies = [step.reply for step in steps if step.reply]
        return sum(len(each.made) for each in replies), sum(len(each.points) for each in replies)

    def _next_up(self, result: Result) -> tuple[str, Policy] | None:
        """The weakest topic's lesson, or its missed cards. With no miss, the next new lesson."""
        library, course = self.library, Course(self.library)
        if not result.misses:
            decks = self._selection.decks
            waiting = course.next_lesson()
            if not waiting or (decks and waiting.deck not in decks):
                return None
            return f"start a new lesson: {waiting.title}", Learn(library, waiting)
        shares = {each.topic.casefold(): each.right / each.asked for each in result.topics}

        def share(miss: Answered) -> float:
            return shares[topic_of(miss.item, course.by_key).casefold()]

        weakest = min(result.misses, key=share)  # of equals, the one that is taught first
        topic = course.by_key.get(_topic_id(weakest.item))
        if topic and topic.steps:
            verb = "start the lesson" if course.awaits_lesson(topic) else "go over the lesson"
            return f"{verb}: {topic.title}", Learn(library, topic)
        keys = [miss.item.key for miss in result.misses]
        words = f"study the {plural(len(keys), 'card')} with points missed"
        return words, Chosen(library, keys)

    def go_on(self, session: Session) -> None:
        keys = [step.question.key for step in session.steps if step.reply and step.reply.left_out]
        session.begin(Rehearsal(self, keys))


class Rehearsal(Interview):
    """The incomplete answers again. No card moves, and no score is kept."""

    how = How.CRAM
    label = score_label = "practice"

    def __init__(self, interview: Interview, keys: Sequence[int | None]) -> None:
        super().__init__(interview.library, interview._selection)
        self._id, self._keys = interview._id, keys

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        return map(Question, self._keys)

    def record(self, steps: Sequence[Step]) -> None:
        pass


def _topic_id(item: Item) -> TopicId:
    return TopicId(item.deck_id, item.card.topic)


def _is_for_a_child(item: Item) -> bool:
    return any(map(_FOR_A_CHILD.search, (item.card.question, *item.card.tags)))

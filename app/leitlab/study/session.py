"""The one loop of asking cards, and what a policy tells it.

The full-screen app and --plain both drive a `Session`, and neither holds a rule. All that differs
between studying, cramming, a quiz and the rest is in a `Policy`.
"""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from leitlab.cards.model import Card
from leitlab.errors import Fault, LeitlabError
from leitlab.leitner import Grade, How, Standing, answered
from leitlab.library import Change, Item, Library, TopicId, TopicInfo
from leitlab.marking.explaining import Guidance, guidance_for
from leitlab.study.endings import Ending
from leitlab.study.following import resumed
from leitlab.study.topics import Course

if TYPE_CHECKING:
    from leitlab.marking.attempt import Attempt, Mark
    from leitlab.marking.points import Reply

GRADE_NAMES = {Grade.MISSED: "missed", Grade.HARD: "hard", Grade.GOOD: "got it", Grade.EASY: "easy"}
REPEAT_AFTER = (3, 5)  # a missed card returns after this few, to this many, others
OFTEN_MISSED = (3, 6)  # a card missed so many of its last so many times offers its lesson again


class Question(NamedTuple):
    key: int | None  # None once an edit has removed the card
    seed: int | None = None  # fixes a problem's numbers. Without it they are fresh each time


class Step(NamedTuple):
    """A card that was answered or suspended."""

    question: Question
    item: Item  # as it is now, after any edit
    asked: Card  # as it was shown
    change: Change
    grade: Grade | None = None  # None: the card was suspended
    attempt: "Attempt | None" = None
    climb: int = 0  # boxes gained or lost
    reply: "Reply | None" = None


class Outlook(NamedTuple):
    """What a grade would do."""

    move: str
    back: str

    def __str__(self) -> str:
        return f"{self.move}, {self.back}"


class Policy(ABC):
    """The rules of one kind of session."""

    how: How | None = None  # how an answer counts. None: as due or early, by the day
    repeats_misses = True  # a missed card comes back a few cards later
    plans_daily = False  # a session left open overnight starts on the new day's cards
    is_quiz = False  # the learner may not look cards up
    teaches = False  # a topic's lesson comes before its first card
    opens_with: TopicInfo | None = None  # a lesson to give first, whether or not it was done before
    guides = False  # a new kind of problem is shown worked first, and not asked bare
    ticks_points = False  # questions are open, and the learner ticks the points that they made
    briefing = ""  # what to say before the first card

    def __init__(self, library: Library) -> None:
        self.library = library

    @abstractmethod
    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        """What to ask, in order."""

    def still_wants(self, item: Item, today: int) -> bool:
        """Asked when a card's turn comes, since another copy of the app may have dealt with it."""
        return True

    @abstractmethod
    def heading(self, item: Item) -> list[str]:
        """Words to show above the card."""

    @abstractmethod
    def outlook(
        self, grade: Grade, before: Standing, after: Standing, today: int, mark: "Mark | None"
    ) -> Outlook:
        """Words for an answer that takes a card from `before` to `after`."""

    def record(self, steps: Sequence[Step]) -> None:  # noqa: B027 - most policies keep nothing
        """Called after each answer, suspension and undo, which are already in the log."""

    @abstractmethod
    def ending(self, session: "Session") -> Ending:
        """How it has gone so far, and what can follow."""

    @abstractmethod
    def go_on(self, session: "Session") -> None:
        """Gives the session what the ending offered."""


class Session:
    def __init__(
        self, policy: Policy, rng: random.Random | None = None, *, draws: bool = True
    ) -> None:
        """Unless it `draws` at once, a marked first card `is_undrawn` until `draw` is called.

        Drawing may load NumPy, and a screen can paint before that.
        """
        self.library = policy.library
        self.current: Item | None = None
        self.attempt: Attempt | None = None  # at the current card, if that is a marked one
        self.lesson: TopicInfo | None = None  # to be given before the current card, if any
        self.skipped: list[Fault] = []  # problems that could not be drawn, for the learner to see
        self._rng = rng or random.Random()
        self.begin(policy, draws=draws)

    def begin(self, policy: Policy, *, draws: bool = True) -> None:
        """Starts afresh. What was done before can no longer be undone."""
        self.policy = policy
        self.steps: list[Step] = []
        self._queue: deque[Question] = deque()
        self.done = 0
        self._asked_for = policy.opens_with
        self._taught: set[TopicId] = set()
        self._plan(self.library.today())
        self._advance(draws=draws)

    @property
    def is_undrawn(self) -> bool:
        item = self.current
        return bool(item and item.card.is_marked and not (self.attempt or self.lesson))

    def draw(self) -> None:
        self._advance()

    def add(self, questions: Iterable[Question]) -> None:
        self._queue += questions
        self._advance()

    @property
    def left(self) -> int:
        return len(self._queue)

    @property
    def upcoming(self) -> Item | None:
        return self._card(self._queue[1]) if len(self._queue) > 1 else None

    @property
    def place(self) -> list[str]:
        """Words for the heading."""
        return self.policy.heading(self._item)

    def outlook(self, grade: Grade) -> Outlook:
        mark = self.attempt.first_mark if self.attempt else None
        return self.policy.outlook(grade, self._item.standing, self._after(grade), self._day, mark)

    def leave_lesson(self) -> None:
        """Goes on after `lesson`, to the current card or to another lesson."""
        if self.lesson:
            self._taught.add(self.lesson.key)
        self.lesson = self._asked_for = None
        self._advance()

    @property
    def offer(self) -> TopicInfo | None:
        """The lesson to offer again, since the current card keeps being missed."""
        item, (misses, answers) = self.current, OFTEN_MISSED
        if not (item and item.card.topic) or item.standing.reviews < misses or self.policy.is_quiz:
            return None
        if self.library.last_grades(item.key, answers).count(Grade.MISSED) < misses:
            return None
        topic = Course(self.library).topic(TopicId(item.deck_id, item.card.topic))
        return topic if topic and topic.steps else None

    def answer(self, grade: Grade, reply: "Reply | None" = None) -> None:
        """Commits the answer, and only then moves on. If that fails, the card stays."""
        item = self._item
        climb = max(self._after(grade).box, 1) - max(item.standing.box, 1)
        change = self.library.answer(item, grade, self.policy.how)
        question = self._queue[0]
        self._finish(Step(question, item, item.card, change, grade, self.attempt, climb, reply))

    def suspend(self) -> None:
        item = self._item
        self._finish(Step(self._queue[0], item, item.card, self.library.suspend([item.key])))

    def undo(self) -> bool:
        """Takes back the last answer or suspension. False if there is none."""
        if not self.steps:
            return False
        self.library.undo(self.steps[-1].change)
        step = self.steps.pop()
        self.done -= not self._repeats(step)
        if step.question in self._queue:
            self._queue.remove(step.question)
        self._queue.appendleft(step.question)
        self._advance()
        self.policy.record(self.steps)
        return True

    def follow(self, moved: Mapping[int, int]) -> bool:
        """Goes on after an edit of the decks, which gave the cards in `moved` new keys.

        False if the card that was in view is no longer the current one.
        """
        # A card whose key another has taken, and which has no new one, was removed.
        keys: dict[int | None, int | None] = dict.fromkeys(moved.values())
        keys.update(moved.items())

        def followed(question: Question) -> Question:
            return Question(keys.get(question.key, question.key), question.seed)

        self._queue = deque(map(followed, self._queue))
        for at, step in enumerate(self.steps):
            question = followed(step.question)
            self.steps[at] = step._replace(
                question=question, item=self._card(question) or step.item
            )
        in_view, attempt = self._queue[0] if self._queue else None, self.attempt
        self._advance()
        if not self._queue or self._queue[0] != in_view:
            return False
        self.attempt = resumed(attempt, self.attempt)
        return True

    def ending(self) -> Ending:
        return self.policy.ending(self)

    def go_on(self) -> None:
        """Takes up the ending's offer."""
        self.policy.go_on(self)

    def attempts_ahead(self) -> list[tuple[Item, "Attempt"]]:
        """All that is still to be asked. Seeded questions have the numbers that they will have."""
        return [
            (item, attempt)
            for question in self._queue
            if (item := self._card(question)) and (attempt := self._start(item, question))
        ]

    @property
    def _item(self) -> Item:
        assert self.current is not None, "the session is over"
        return self.current

    def _card(self, question: Question) -> Item | None:
        return None if question.key is None else self.library.item(question.key)

    def _after(self, grade: Grade) -> Standing:
        before = self._item.standing
        how = self.policy.how or before.timing(self._day)
        return answered(before, grade, self._day, how, self.library.settings.schedule)

    def _repeats(self, step: Step) -> bool:
        return step.grade is Grade.MISSED and self.policy.repeats_misses

    def _plan(self, today: int) -> None:
        self._queue = deque(self.policy.questions(today, self._rng))
        self._day, self.briefing = today, self.policy.briefing

    def _finish(self, step: Step) -> None:
        self.steps.append(step)
        self._queue.popleft()
        if self._repeats(step):
            self._queue.insert(self._rng.randint(*REPEAT_AFTER), step.question)
        else:
            self.done += 1
        self._advance()
        self.policy.record(self.steps)

    def _lesson_before(self, item: Item | None) -> TopicInfo | None:
        waiting = []
        if self.policy.teaches and item and item.card.topic and not item.standing.box:
            waiting = Course(self.library).lessons_before(TopicId(item.deck_id, item.card.topic))
        untaught = (topic for topic in waiting if topic.key not in self._taught)
        return self._asked_for or next(untaught, None)

    def _advance(self, *, draws: bool = True) -> None:
        """Makes the first card that can still be asked the current one."""
        today = self.library.today()
        if today != self._day and self.policy.plans_daily:
            self._plan(today)
        self._day = today
        while self._queue:
            item = self._card(self._queue[0])
            if item and not item.standing.suspended and self.policy.still_wants(item, today):
                self.lesson = self._lesson_before(item)
                # Drawing may load NumPy, which a lesson's first words need not wait for.
                is_drawn = draws and item.card.is_marked and not self.lesson
                attempt = self._start(item, self._queue[0]) if is_drawn else None
                if attempt or not is_drawn:
                    self.current, self.attempt = item, attempt
                    return
            self._queue.popleft()
        self.current = self.attempt = None
        self.lesson = self._asked_for

    def _start(self, item: Item, question: Question) -> "Attempt | None":
        """None, with a note in `skipped`, if the card's problem cannot be drawn."""
        from leitlab.marking.attempt import Attempt  # a launch onto a plain card does not need it
        from leitlab.subjects import draw_problem

        seed = self._rng.getrandbits(64) if question.seed is None else question.seed
        guidance = guidance_for(item.card, item.standing) if self.policy.guides else Guidance.BARE
        try:
            draw = partial(draw_problem, folder=self.library.folder_of(item))
            return Attempt(item.card, random.Random(seed), draw, guidance)
        except LeitlabError as error:
            path = self.library.decks[item.deck_id].path
            fault = Fault(path, item.card.line, f"This card was skipped. {error}")
            if fault not in self.skipped:
                self.skipped.append(fault)
            return None


def move(before: Standing, after: Standing) -> str:
    if not before.box:
        return f"new → box {after.box}"
    if before.box == after.box:
        return f"stays in box {after.box}"
    return f"box {before.box} → {after.box}"

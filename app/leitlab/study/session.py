"""A study session. The full-screen app and --plain both drive this, and neither holds a rule."""

import random
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from leitlab.clock import in_days
from leitlab.collector import collector_paused
from leitlab.errors import Fault
from leitlab.leitner import Grade, How, Standing, answered
from leitlab.library import Change, Item, Library, Selection
from leitlab.progress import Progress, unheard
from leitlab.study.overview import comeback
from leitlab.study.questions import start
from leitlab.study.queue import Day
from leitlab.text import plural

if TYPE_CHECKING:
    from leitlab.quiz.attempt import Attempt
    from leitlab.study.exam import ExamDay

GRADE_NAMES = {Grade.MISSED: "missed", Grade.HARD: "hard", Grade.GOOD: "got it", Grade.EASY: "easy"}
MORE = 10
REPEAT_AFTER = (3, 5)  # a missed card returns after this few, to this many, others


class Outlook(NamedTuple):
    """What a grade would do."""

    move: str
    back: str

    def __str__(self) -> str:
        return f"{self.move}, {self.back}"


def move(before: Standing, after: Standing) -> str:
    if not before.box:
        return f"new → box {after.box}"
    if before.box == after.box:
        return f"stays in box {after.box}"
    return f"box {before.box} → {after.box}"


class Summary(NamedTuple):
    headline: str
    comeback: str
    grades: Counter[Grade]  # of each card's first answer
    moved_up: int
    moved_down: int
    more: int  # how many more cards can be offered


class Step(NamedTuple):
    key: int
    change: Change
    grade: Grade | None  # None: the card was suspended
    climb: int  # boxes gained or lost


class Session:
    def __init__(
        self,
        library: Library,
        selection: Selection,
        rng: random.Random | None = None,
        cram: bool = False,
        keys: Sequence[int] | None = None,
        exam: int | None = None,
        progress: Progress = unheard,
    ) -> None:
        """Given `keys`, it asks just those cards, due or not, and keeps to no daily limit.

        Given the day of an `exam`, it asks today's share of what has to be seen by then.
        `progress` hears of the first plan for it, which reads every card.
        """
        self.library, self.selection, self.cram = library, selection, cram
        self.exam = exam
        self.briefing = ""  # what to say before the first card
        self.current: Item | None = None
        self.attempt: Attempt | None = None  # at the current card, if that is a marked one
        self.skipped: list[Fault] = []  # problems that could not be drawn, for the learner to see
        self.done = 0
        self._rng = rng or random.Random()
        self._steps: list[Step] = []
        self._queue: deque[int] = deque(keys or ())
        self._by_hand = keys is not None
        self._day = 0
        self._advance(progress)

    @property
    def left(self) -> int:
        return len(self._queue)

    @property
    def upcoming(self) -> Item | None:
        return self.library.item(self._queue[1]) if len(self._queue) > 1 else None

    @property
    def place(self) -> list[str]:
        """Words for the heading: the kind of session, if it is special, and the card's box."""
        box = self._item.standing.box
        mode = ["cram"] if self.cram else ["exam"] if self.exam else []
        return [*mode, f"box {box}" if box else "new"]

    def outlook(self, grade: Grade) -> Outlook:
        missed = grade is Grade.MISSED
        if self.cram:
            return Outlook("no move", "again soon" if missed else "done for now")
        before, after = self._item.standing, self._after(grade)
        back = "again soon" if missed else f"back {in_days(after.due - self._day)}"
        return Outlook(move(before, after), back)

    def answer(self, grade: Grade) -> None:
        """Commits the answer, and only then moves on. If that fails, the card stays."""
        before = self._item.standing
        climb = self._after(grade).box - max(before.box, 1) if not self.cram else 0
        change = self.library.answer(self._item, grade, How.CRAM if self.cram else None)
        self._finish(Step(self._item.key, change, grade, climb))

    def suspend(self) -> None:
        self._finish(Step(self._item.key, self.library.suspend([self._item.key]), None, 0))

    def undo(self) -> bool:
        """Takes back the last answer or suspension. False if there is none."""
        if not self._steps:
            return False
        self.library.undo(self._steps[-1].change)
        step = self._steps.pop()
        self.done -= step.grade is not Grade.MISSED
        if step.key in self._queue:
            self._queue.remove(step.key)
        self._queue.appendleft(step.key)
        self._advance()
        return True

    def follow(self, moved: Mapping[int, int]) -> None:
        """Goes on after an edit of the decks, which gave the cards in `moved` new keys."""
        from leitlab.study.following import resumed

        self._queue = deque(moved.get(key, key) for key in self._queue)
        self._steps = [step._replace(key=moved.get(step.key, step.key)) for step in self._steps]
        key, attempt = self._queue[0], self.attempt
        self._advance()
        if self.current and self.current.key == key:
            self.attempt = resumed(attempt, self.attempt)

    def more(self) -> None:
        """Adds ten cards beyond the daily limits."""
        self._queue += self._extra(self._exam_day())
        self._advance()

    def summary(self) -> Summary:
        first = {s.key: s.grade for s in reversed(self._steps) if s.grade is not None}
        grades = Counter(first.values())
        right = len(first) - grades[Grade.MISSED]
        headline = f"You studied {plural(len(first), 'card')} and knew {right:,} at the first try."
        if not first:
            headline = "No cards were answered." if self._queue else "Nothing to study right now."
        if exam := self._exam_day():
            what_next = f"{exam.pace()}\n{exam.waiting()}"
        else:
            what_next = comeback(Day(self.library, self.library.today()), self.selection)
        return Summary(
            headline,
            what_next,
            grades,
            moved_up=sum(step.climb > 0 for step in self._steps),
            moved_down=sum(step.climb < 0 for step in self._steps),
            more=len(self._extra(exam)),
        )

    @property
    def _item(self) -> Item:
        assert self.current is not None, "the session is over"
        return self.current

    def _after(self, grade: Grade) -> Standing:
        schedule = self.library.settings.schedule
        before = self._item.standing
        return answered(before, grade, self._day, before.timing(self._day), schedule)

    def _exam_day(self, progress: Progress = unheard) -> "ExamDay | None":
        if self.exam is None:
            return None
        from leitlab.study.exam import ExamDay

        with collector_paused():
            return ExamDay(self.library, self.selection, self.exam, self.library.today(), progress)

    def _extra(self, exam: "ExamDay | None") -> list[int]:
        if self.cram or self._by_hand or self._queue:
            return []
        if exam:
            return list(islice(exam.beyond_share(), MORE))
        return list(islice(Day(self.library, self._day).beyond_limits(self.selection), MORE))

    def _finish(self, step: Step) -> None:
        self._steps.append(step)
        self._queue.popleft()
        if step.grade is Grade.MISSED:
            self._queue.insert(self._rng.randint(*REPEAT_AFTER), step.key)
        else:
            self.done += 1
        self._advance()

    def _advance(self, progress: Progress = unheard) -> None:
        today = self.library.today()
        if self._by_hand:
            self._day = today
        if today != self._day and not (self.cram and self._day):  # the start, or a new morning
            day, self._day = Day(self.library, today), today
            if self.cram:
                self._queue = deque(day.cram(self.selection, self._rng))
            elif exam := self._exam_day(progress):
                self._queue = deque(exam.keys)
                self.briefing = exam.pace()
            else:
                plan = day.plan(self.selection)
                self._queue = deque(plan.due + plan.new)
        while self._queue:
            # Another copy of the app may have dealt with the card meanwhile.
            self.current = item = self.library.item(self._queue[0])
            if (
                item
                and not item.standing.suspended
                and (self.cram or self._by_hand or self.exam or item.standing.is_wanted(today))
                and self._start(item)
            ):
                return
            self._queue.popleft()
        self.current = self.attempt = None

    def _start(self, item: Item) -> bool:
        """Whether the card can be asked."""
        self.attempt = None
        if item.card.is_marked:
            self.attempt = start(self.library, item, self._rng.getrandbits(64), self.skipped)
        return self.attempt is not None or not item.card.is_marked

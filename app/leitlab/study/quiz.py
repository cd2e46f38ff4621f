"""A self-quiz. It is driven like a study session, but each question is asked only once."""

import random
from collections import deque
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import NamedTuple

from leitlab.errors import Fault
from leitlab.leitner import Grade, How, answered
from leitlab.library import Change, Item, Library, QuizScore, Selection
from leitlab.library.subdecks import in_short
from leitlab.quiz.attempt import Attempt
from leitlab.quiz.draw import draw_problem
from leitlab.quiz.model import Problem, Verdict
from leitlab.quiz.worksheet import for_saving
from leitlab.study.following import resumed
from leitlab.study.questions import Question, choose, start
from leitlab.study.result import Answered, Result, result_of
from leitlab.study.session import Outlook, move

QUESTIONS = 10  # unless the learner asks for another number
EARLIER_SHOWN = 5


class Step(NamedTuple):
    question: Question
    change: Change
    answered: Answered | None  # None: the card was suspended


class Quiz:
    def __init__(
        self,
        library: Library,
        selection: Selection,
        count: int,
        rng: random.Random,
        lean: bool = True,
    ) -> None:
        """Without `lean`, progress plays no part, so the same `rng` gives the same quiz."""
        self.library, self.selection, self._rng = library, selection, rng
        self.current: Item | None = None
        self.attempt: Attempt | None = None
        self.skipped: list[Fault] = []
        self.is_practice = False
        decks = in_short(library.decks[deck].name for deck in selection.decks)
        self.subject = (
            ", ".join(dict.fromkeys(filter(None, [decks, *selection.tags]))) or "All decks"
        )
        self._queue: deque[Question]
        self._steps: list[Step]
        self._id: int | None = None  # that of its first event
        self._begin(choose(library, selection, count, rng, lean))

    @property
    def done(self) -> int:
        return len(self._steps)

    @property
    def left(self) -> int:
        return len(self._queue)

    @property
    def upcoming(self) -> Item | None:
        return self._queue[1].item if len(self._queue) > 1 else None

    @property
    def place(self) -> list[str]:
        return ["practice" if self.is_practice else "quiz"]

    def asked(self, saved_in: Path) -> list[Problem]:
        """What has been answered, with the numbers that counted, for a file in `saved_in`."""
        return [self._linked(answer.item, answer.problem, saved_in) for answer in self._answers]

    def problems(self, saved_in: Path | None = None) -> list[Problem]:
        """What is still to be asked, with the very numbers that it will have."""
        return [
            self._linked(item, attempt.problem, saved_in) if saved_in else attempt.problem
            for item, seed in self._queue
            if (attempt := start(self.library, item, seed, self.skipped))
        ]

    def _linked(self, item: Item, problem: Problem, saved_in: Path) -> Problem:
        if item.deck_id not in self.library.decks:  # removed during the quiz
            return problem
        return for_saving(problem, self.library.folder_of(item), saved_in)

    def outlook(self, grade: Grade) -> Outlook:
        before, schedule = self._item.standing, self.library.settings.schedule
        after = answered(before, grade, self.library.today(), self._how, schedule)
        counts = "counts as a miss" if grade is Grade.MISSED else "counts as right"
        if self._is_nearly(grade):
            counts = "counts as nearly"
        return Outlook(move(before, after) if before.box != after.box else "no move", counts)

    def answer(self, grade: Grade) -> None:
        """Commits the answer, and only then moves on. If that fails, the question stays."""
        item, attempt = self._item, self.attempt
        if attempt and (mark := attempt.first_mark):
            given = Answered(
                item, mark.problem, grade, mark.typed, mark.diagnosis, self._is_nearly(grade)
            )
        else:
            problem = attempt.problem if attempt else draw_problem(item.card, self._rng)
            given = Answered(item, problem, grade)
        self._finish(self.library.answer(item, grade, self._how), given)

    def suspend(self) -> None:
        self._finish(self.library.suspend([self._item.key]), None)

    def undo(self) -> bool:
        """Takes back the last answer or suspension. False if there is none."""
        if not self._steps:
            return False
        self.library.undo(self._steps[-1].change)
        self._queue.appendleft(self._steps.pop().question)
        self._advance()
        self._keep_score()
        return True

    def follow(self, moved: Mapping[int, int]) -> None:
        """Goes on after an edit of the decks, which gave the cards in `moved` new keys."""

        def found(question: Question) -> Question:
            key = moved.get(question.item.key, question.item.key)
            return question._replace(item=self.library.item(key) or question.item)

        self._queue = deque(map(found, self._queue))
        for at, (question, change, given) in enumerate(self._steps):
            question = found(question)
            given = given and given._replace(item=question.item)
            self._steps[at] = Step(question, change, given)
        key, attempt = self._queue[0].item.key, self.attempt
        self._advance()
        if self.current and self.current.key == key:
            self.attempt = resumed(attempt, self.attempt)

    def result(self) -> Result:
        earlier = self.library.scores(EARLIER_SHOWN, but=self._id or 0)
        return result_of(self._answers, earlier, self.is_practice)

    def retry(self) -> "Quiz":
        """The misses again, with fresh numbers, as practice: no card moves, no score is kept."""
        again = copy(self)
        again.is_practice = True
        missed = [answer.item for answer in self._answers if not answer.right]
        again._begin([Question(item, self._rng.getrandbits(64)) for item in missed])
        return again

    @property
    def _item(self) -> Item:
        assert self.current is not None, "the quiz is over"
        return self.current

    @property
    def _how(self) -> How:
        return How.CRAM if self.is_practice else How.QUIZ

    @property
    def _answers(self) -> list[Answered]:
        return [step.answered for step in self._steps if step.answered]

    def _is_nearly(self, grade: Grade) -> bool:
        mark = self.attempt.first_mark if self.attempt else None
        return mark is not None and mark.verdict is Verdict.NEARLY and grade is not Grade.MISSED

    def _begin(self, questions: list[Question]) -> None:
        self._queue = deque(questions)
        self._steps = []
        self._advance()

    def _finish(self, change: Change, given: Answered | None) -> None:
        self._steps.append(Step(self._queue.popleft(), change, given))
        self._id = self._id or (change[-1].id if change else None)
        self._advance()
        self._keep_score()

    def _keep_score(self) -> None:
        """After every answer, so that it outlives a closed terminal."""
        if self.is_practice or self._id is None:
            return
        marks = [answer.right for answer in self._answers]
        score = QuizScore(self.library.today(), self.subject, sum(marks), len(marks))
        self.library.keep_score(self._id, score)

    def _advance(self) -> None:
        while self._queue:
            question = self._queue[0]
            # An earlier question, or another copy of the app, may have moved or suspended it.
            self.current = item = self.library.item(question.item.key)
            self.attempt = None
            if item and not item.standing.suspended:
                if not item.card.is_marked:
                    return
                if attempt := start(self.library, item, question.seed, self.skipped):
                    self.attempt = attempt
                    return
            self._queue.popleft()
        self.current = self.attempt = None

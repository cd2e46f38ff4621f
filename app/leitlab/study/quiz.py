"""The self-quiz, which asks each question once and keeps a score, and practice of its misses."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice

from leitlab.leitner import Grade, How, Standing
from leitlab.library import Aim, Item, Library, QuizScore, Selection, TopicId, TopicInfo
from leitlab.library.subdecks import in_short
from leitlab.marking.attempt import Mark
from leitlab.marking.problem import Verdict
from leitlab.marking.verdicts import right_answer
from leitlab.study.endings import Answered, Result, TopicScore
from leitlab.study.queue import Day
from leitlab.study.session import Outlook, Policy, Question, Session, Step, move
from leitlab.study.topics import Course, State, known_box
from leitlab.subjects import draw_problem

QUESTIONS = 10  # unless the learner asks for another number
EARLIER_SHOWN = 5
_NEW_AS_BOX = 3  # a new card is as likely to be asked as one in this box


class Scored(Policy):
    """Each question is asked once, and a result follows."""

    repeats_misses = False
    is_quiz = True
    label: str  # for the heading
    score_label: str

    def __init__(self, library: Library, subject: str, quiz_id: int | None = None) -> None:
        super().__init__(library)
        self.subject = subject
        self._id = quiz_id  # that of the quiz's first event

    def heading(self, item: Item) -> list[str]:
        return [self.label]

    def outlook(
        self, grade: Grade, before: Standing, after: Standing, today: int, mark: Mark | None
    ) -> Outlook:
        counts = "counts as a miss" if grade is Grade.MISSED else "counts as right"
        if _is_nearly(grade, mark):
            counts = "counts as nearly"
        return Outlook(move(before, after) if before.box != after.box else "no move", counts)

    def ending(self, session: Session) -> Result:
        answers = _answers(session.steps)
        right, asked = sum(answer.right for answer in answers), len(answers)
        headline = "No questions were answered."
        if asked:
            headline = f"{self.score_label}: {right} of {asked} ({right / asked:.0%})"
        if nearly := sum(answer.nearly for answer in answers):
            headline += f", and {nearly} nearly"
        earlier = self.library.scores(EARLIER_SHOWN, but=self._id or 0)
        return Result(self.subject, headline, answers, _by_topic(self.library, answers), earlier)

    def go_on(self, session: Session) -> None:
        missed = [s.question.key for s in session.steps if s.grade and not is_right(s)]
        session.begin(Practice(self.library, self.subject, self._id, missed))


class Quiz(Scored):
    how = How.QUIZ
    label, score_label = "quiz", "Score"

    def __init__(
        self,
        library: Library,
        selection: Selection,
        count: int = QUESTIONS,
        lean: bool = True,
        *,
        weak: bool = False,
        calculations: bool = False,
        on_paper: bool = False,
    ) -> None:
        """With `lean`, it keeps to the topics that were met, and lower boxes are likelier.

        Without it progress plays no part, so the same random generator gives the same quiz.
        """
        self._course = course = Course(library)
        decks = in_short(library.decks[deck].name for deck in selection.decks)
        titles = [course.by_key[key].title for key in selection.topics if key in course.by_key]
        aims = ["Weak cards" * weak, "Calculations" * calculations]
        subject = ", ".join(dict.fromkeys(filter(None, [*aims, decks, *titles, *selection.tags])))
        super().__init__(library, subject or "All decks")
        self._selection, self._count, self._lean = selection, count, lean
        self._aim = Aim((), known_box(library) if weak else 0, calculations, on_paper)

    @property
    def why_empty(self) -> str:
        """What to say if it has no questions."""
        what = "calculations" if self._aim.problems else "cards"
        if self._aim.weak_below:
            return f"There are no weak {what} here: none is in a low box, or was just missed."
        if self._aim.without:
            return f"The topics that you have met have no {what} to ask. Name another topic."
        return (
            f"There are no {what} to ask here. Suspended cards are left out, and so is a paused "
            "or optional deck unless you name it."
        )

    def _not_met(self, decks: Sequence[str]) -> list[TopicId]:
        """The topics to leave out. Someone with no history in these decks is asked about all."""
        if not self._lean or self._selection.topics or self._selection.tags:
            return []
        course, tallies, wanted = self._course, self.library.tallies(), set(decks)
        topics = [topic.key for topic in course.topics if topic.deck in wanted]
        not_met = [key for key in topics if course.progress(key).state is State.NOT_BEGUN]
        studied = any(box > 0 for deck in decks for box in +tallies[deck])
        return not_met if studied or not_met != topics else []

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        library, count = self.library, self._count
        decks = Day(library, today).decks(self._selection)
        self._aim = self._aim._replace(without=self._not_met(decks))
        items = list(library.items_at(self._draw(decks, count, rng, self._aim)))
        rng.shuffle(items)
        problems = [item for item in items if item.card.kind.is_problem]
        items += islice(cycle(problems), count - len(items))
        return seeded((item.key for item in items), rng)

    def _draw(self, decks: Sequence[str], count: int, rng: random.Random, aim: Aim) -> list[int]:
        new_as_box = _NEW_AS_BOX if self._lean else None
        return self.library.queue.draw(decks, self._selection, count, rng, new_as_box, aim)

    def _score(self, steps: Sequence[Step]) -> tuple[int, int]:
        marks = [is_right(step) for step in steps if step.grade]
        return sum(marks), len(marks)

    def record(self, steps: Sequence[Step]) -> None:
        """Keeps the score as it stands, so that it outlives a closed terminal."""
        self._id = self._id or next((step.change[-1].id for step in steps if step.change), None)
        if self._id is not None:
            score = QuizScore(self.library.today(), self.subject, *self._score(steps))
            self.library.keep_score(self._id, score)


class Practice(Scored):
    """A quiz's misses again, with fresh numbers. No card moves, and no score is kept."""

    how = How.CRAM
    label, score_label = "practice", "Practice"

    def __init__(
        self, library: Library, subject: str, quiz_id: int | None, keys: Sequence[int | None]
    ) -> None:
        super().__init__(library, subject, quiz_id)
        self._keys = keys

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        return seeded(self._keys, rng)


def seeded(keys: Iterable[int | None], rng: random.Random) -> list[Question]:
    """With a seed each, nothing done at one question changes the next one's numbers."""
    return [Question(key, rng.getrandbits(64)) for key in keys]


def _is_nearly(grade: Grade | None, mark: Mark | None) -> bool:
    return mark is not None and mark.verdict is Verdict.NEARLY and grade is not Grade.MISSED


def is_right(step: Step) -> bool:
    mark = step.attempt.first_mark if step.attempt else None
    return step.grade is not Grade.MISSED and not _is_nearly(step.grade, mark)


def _answers(steps: Iterable[Step]) -> list[Answered]:
    return [_answered(step, step.grade) for step in steps if step.grade]


def _answered(step: Step, grade: Grade) -> Answered:
    item = step.item
    if step.attempt and (mark := step.attempt.first_mark):
        problem, nearly = mark.problem, _is_nearly(grade, mark)
        return Answered(
            item, problem, right_answer(problem), grade, mark.typed, mark.diagnosis, nearly
        )
    problem = step.attempt.problem if step.attempt else draw_problem(step.asked, random.Random())
    jotted = step.reply.jotted if step.reply else ""
    return Answered(item, problem, right_answer(problem), grade, jotted, reply=step.reply)


def topic_of(item: Item, topics: Mapping[TopicId, TopicInfo]) -> str:
    """A card with no topic counts under its first tag, or else its deck."""
    topic = topics.get(TopicId(item.deck_id, item.card.topic))
    return (topic and topic.title) or next(iter(item.card.tags), item.deck_name)


def _by_topic(library: Library, answers: Iterable[Answered]) -> list[TopicScore]:
    by_key = {topic.key: topic for topic in library.topics()}
    marks: dict[str, list[bool]] = defaultdict(list)
    names: dict[str, str] = {}  # tags match in any letter case
    for answer in answers:
        topic = topic_of(answer.item, by_key)
        marks[names.setdefault(topic.casefold(), topic)] += answer.marks
    topics = [TopicScore(topic, sum(each), len(each)) for topic, each in marks.items()]
    return sorted(topics, key=lambda score: (score.right / score.asked, score.topic))

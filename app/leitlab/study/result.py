"""How a quiz went."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leitlab.leitner import Grade
from leitlab.library import Item, QuizScore
from leitlab.quiz.marking import right_answer
from leitlab.quiz.model import Problem


class Answered(NamedTuple):
    item: Item
    problem: Problem  # of a plain card: its question and answer
    grade: Grade
    typed: str = ""  # plain text, like the diagnosis
    diagnosis: str = ""
    nearly: bool = False  # and graded as no miss. It moves no card, and earns no point

    @property
    def right(self) -> bool:
        return self.grade is not Grade.MISSED and not self.nearly

    @property
    def answer(self) -> str:
        """The right answer, as Markdown."""
        return right_answer(self.problem)


class TopicScore(NamedTuple):
    topic: str
    right: int
    asked: int


class Result(NamedTuple):
    headline: str
    right: int
    asked: int
    topics: list[TopicScore]  # the weakest first
    misses: list[Answered]
    earlier: list[QuizScore]  # the newest first


def result_of(answers: Sequence[Answered], earlier: list[QuizScore], practice: bool) -> Result:
    by_topic = defaultdict(list)
    names: dict[str, str] = {}  # tags match in any letter case
    for answer in answers:
        topic = next(iter(answer.item.card.tags), answer.item.deck_name)
        by_topic[names.setdefault(topic.casefold(), topic)].append(answer.right)
    topics = [TopicScore(topic, sum(marks), len(marks)) for topic, marks in by_topic.items()]
    topics.sort(key=lambda score: (score.right / score.asked, score.topic))
    misses = [answer for answer in answers if not answer.right]
    right, asked = len(answers) - len(misses), len(answers)
    headline = "No questions were answered."
    if asked:
        headline = (
            f"{'Practice' if practice else 'Score'}: {right} of {asked} ({right / asked:.0%})"
        )
    if nearly := sum(answer.nearly for answer in answers):
        headline += f", and {nearly} nearly"
    return Result(headline, right, asked, topics, misses, earlier)

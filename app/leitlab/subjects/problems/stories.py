"""The settings that problems on classification metrics take place in."""

from collections.abc import Iterable
from typing import NamedTuple

from leitlab.subjects.problems.writing import csv, example


class Story(NamedTuple):
    model: str
    cases: str
    positive: str  # both classes are words that fit "the emails are ..."
    negative: str

    @property
    def opening(self) -> str:
        return f"A {self.model} flags {self.cases} that it takes to be **{self.positive}**."

    @property
    def positives(self) -> str:
        return f"{self.positive} {self.cases}"

    @property
    def negatives(self) -> str:
        return f"{self.negative} {self.cases}"

    def labels(self, y_true: Iterable[int]) -> list[str]:
        return [self.positive if actual else self.negative for actual in y_true]

    def scored_example(
        self, name: str, y_true: Iterable[int], scores: Iterable[float], **controls: object
    ) -> dict[str, str]:
        data = csv(actual=self.labels(y_true), score=scores)
        columns = {"target": "actual", "score": "score", "positive": self.positive}
        return example(name, data=data, **columns, **controls)


STORIES = (
    Story("mail filter", "emails", "spam", "wanted"),
    Story("blood test", "patients", "ill", "healthy"),
    Story("bank's model", "payments", "fraudulent", "honest"),
    Story("factory camera", "parts", "cracked", "sound"),
    Story("forager's app", "mushrooms", "poisonous", "edible"),
    Story("sorting robot", "apples", "bruised", "perfect"),
    Story("shop's scanner", "banknotes", "forged", "genuine"),
)

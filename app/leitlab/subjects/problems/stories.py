"""The settings that problems take place in."""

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


class Sorting(NamedTuple):
    """A tree that predicts a class."""

    rows: str
    classes: tuple[str, str, str, str]  # a problem takes as many as it needs
    features: dict[str, tuple[str, str, str]]  # likewise, of each one's categories
    measures: tuple[str, str]  # features that are numbers

    @property
    def opening(self) -> str:
        return f"A tree sorts {self.rows}."


class Guessing(NamedTuple):
    """A tree that predicts a number."""

    rows: str
    target: str
    unit: str
    feature: str
    categories: tuple[str, str]
    measure: str

    @property
    def opening(self) -> str:
        return f"A tree predicts the {self.target} of {self.rows}, in {self.unit}."


_SIZES = ("small", "large", "medium")

SORTINGS = (
    Sorting(
        "toys",
        ("dinosaur", "robot", "teddy", "doll"),
        {"colour": ("green", "red", "blue"), "size": _SIZES, "feel": ("hard", "soft", "bendy")},
        ("height", "weight"),
    ),
    Sorting(
        "pets",
        ("cat", "dog", "rabbit", "ferret"),
        {"coat": ("short", "long", "curly"), "size": _SIZES, "mood": ("calm", "lively", "shy")},
        ("tail", "ears"),
    ),
    Sorting(
        "pieces of fruit",
        ("apple", "pear", "plum", "peach"),
        {"skin": ("green", "red", "yellow"), "size": _SIZES, "taste": ("sweet", "sour", "bland")},
        ("width", "sugar"),
    ),
    Sorting(
        "garden birds",
        ("robin", "finch", "wren", "sparrow"),
        {"perch": ("hedge", "roof", "fence"), "size": _SIZES, "song": ("loud", "quiet", "shrill")},
        ("beak", "wing"),
    ),
    Sorting(
        "seashells",
        ("cockle", "mussel", "whelk", "limpet"),
        {"shade": ("brown", "white", "pink"), "size": _SIZES, "place": ("sand", "rock", "pool")},
        ("length", "ridges"),
    ),
)

GUESSINGS = (
    Guessing("dogs", "weight", "kilos", "coat", ("short", "long"), "age"),
    Guessing("pizza orders", "delay", "minutes", "day", ("weekday", "weekend"), "distance"),
    Guessing("used books", "price", "euros", "cover", ("paper", "cloth"), "condition"),
    Guessing("seedlings", "height", "centimetres", "spot", ("shady", "sunny"), "weeks"),
    Guessing("vines", "harvest", "boxes", "soil", ("sand", "clay"), "age"),
)

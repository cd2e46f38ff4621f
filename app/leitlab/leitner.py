"""The box rule: what an answer does to a card. Pure functions of card, grade and day."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Grade(IntEnum):
    MISSED = 1
    HARD = 2
    GOOD = 3
    EASY = 4


class How(StrEnum):
    """The circumstances of an answer, which decide whether it may move the card."""

    DUE = "due"
    EARLY = "early"
    CRAM = "cram"
    QUIZ = "quiz"


class OnMiss(StrEnum):
    HALVE = "halve"
    FIRST = "first"
    DOWN = "down"


class Schedule(NamedTuple):
    intervals: tuple[float, ...] = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
    on_miss: OnMiss = OnMiss.HALVE
    pace: float = 1

    @property
    def boxes(self) -> int:
        return len(self.intervals)

    def days(self, box: int) -> int:
        """How long a card rests in `box`. Halves round up."""
        return max(1, int(self.intervals[box - 1] * self.pace + 0.5))

    def next_box(self, box: int, grade: int) -> int:
        if grade != Grade.MISSED:
            return min(box + grade - Grade.HARD, self.boxes)
        if self.on_miss is OnMiss.HALVE:
            return (box + 1) // 2
        return 1 if self.on_miss is OnMiss.FIRST else max(box - 1, 1)


CLASSIC = Schedule(intervals=(1, 2, 4, 8, 16), on_miss=OnMiss.FIRST)


class Standing(NamedTuple):
    """Where a card stands. The defaults are a new card; a day of 0 means never."""

    box: int = 0
    due: int = 0
    first_day: int = 0  # when it entered the boxes
    moved_day: int = 0  # when an answer last counted
    missed_day: int = 0  # when it was missed, until it is right again
    reviews: int = 0
    suspended: bool = False

    def is_wanted(self, day: int) -> bool:
        """Whether the card is new, due, missed on `day`, or was answered by a clock far ahead."""
        return self.due <= day or self.missed_day == day or self.moved_day > day + 1

    def timing(self, day: int) -> How:
        return How.DUE if self.is_wanted(day) else How.EARLY


NEW = Standing()


def answered(card: Standing, grade: int, day: int, how: str, schedule: Schedule) -> Standing:
    """Where `card` stands after an answer."""
    box, due, first_day, moved_day, missed_day, reviews, suspended = card
    missed = grade == Grade.MISSED
    if how == How.DUE or (missed and how != How.CRAM and box > 0):
        missed_day = day if missed else 0
        if moved_day != day:
            first_day = first_day if box else day
            box = schedule.next_box(max(box, 1), grade)
            due, moved_day = day + schedule.days(box), day
    return Standing(box, due, first_day, moved_day, missed_day, reviews + 1, suspended)


def placed(card: Standing, box: int, due: int, schedule: Schedule) -> Standing:
    """Where `card` stands when it is put in a box by hand. Box 0 makes it new."""
    if not box:
        return Standing(reviews=card.reviews, suspended=card.suspended)
    # A card that is due on the day of its last answer must still be able to move on that day.
    moved_day = card.moved_day if card.moved_day < due else 0
    box = min(box, schedule.boxes)
    return Standing(box, due, card.first_day, moved_day, 0, card.reviews, card.suspended)

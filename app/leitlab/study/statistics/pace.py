"""The `pace` at which about nine reviews in ten would be passed."""

import math
from typing import NamedTuple

import numpy as np

from leitlab.leitner import Schedule
from leitlab.library.statistics import Answers

TARGET = 0.9
LEAST_REVIEWS, LEAST_DAYS = 200, 14
_LOWEST_BOX = 2  # box 1 holds cards that are still being learnt, whatever the pace
_GREATEST_CHANGE = 1.5
_Z = 1.96  # 95% confidence


class Pace(NamedTuple):
    current: float
    suggested: float | None  # None until there is enough history
    target_rate: float
    reviews: int  # that it rests on
    passed: int
    days: int  # on which those were given
    reviews_needed: int
    days_needed: int


def suggest_pace(recent: Answers, schedule: Schedule) -> Pace:
    reviews = np.compress((recent["box"] >= _LOWEST_BOX) & (recent["rested"] > 0), recent)
    count, passed = len(reviews), int(reviews["passed"].sum())
    days = len(np.unique(reviews["day"]))
    needed = max(LEAST_REVIEWS - count, 0), max(LEAST_DAYS - days, 0)
    suggested = None
    if not any(needed):
        # The pace really kept, not the setting: else advice that was taken would be given again.
        planned = np.array(schedule.intervals)[reviews["box"] - 1]
        kept = float(reviews["rested"].sum() / planned.sum())
        low, high = (kept * _stretch(rate) for rate in _plausible_rates(passed, count))
        suggested = schedule.pace
        if not low <= schedule.pace <= high:
            change = min(max(_stretch(passed / count), 1 / _GREATEST_CHANGE), _GREATEST_CHANGE)
            # Lateness lengthens the kept pace, but must never turn the advice round.
            towards = max if passed / count > TARGET else min
            suggested = towards(min(max(float(f"{kept * change:.2g}"), 0.01), 100), schedule.pace)
    return Pace(schedule.pace, suggested, TARGET, count, passed, days, *needed)


def _stretch(rate: float) -> float:
    """How much longer a wait would turn this pass rate into TARGET, if memory fades as e^-t."""
    return math.log(TARGET) / math.log(min(max(rate, 0.001), 0.999))


def _plausible_rates(passed: int, count: int) -> tuple[float, float]:
    """Wilson's score interval."""
    middle = passed + _Z**2 / 2
    spread = _Z * math.sqrt(passed * (count - passed) / count + _Z**2 / 4)
    return (middle - spread) / (count + _Z**2), (middle + spread) / (count + _Z**2)

"""The statistics of some decks, or of all, as plain figures."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leitlab.clock import iso_date
from leitlab.collector import collector_paused
from leitlab.library import SUSPENDED, Library, Selection
from leitlab.library.statistics import (
    NO_TEST,
    Answers,
    at_one_moment,
    due_in,
    keys_of,
    read_answers,
    runs,
)
from leitlab.status import OnStatus, no_status
from leitlab.study.queue import Day
from leitlab.study.statistics import trouble
from leitlab.study.statistics.pace import Pace, suggest_pace
from leitlab.study.statistics.trouble import MissedCard, Topic

RECENT_DAYS = 90
_FORECAST_DAYS = 30


class PassRate(NamedTuple):
    box: int  # 0 for cards at first sight
    reviews: int
    passed: int


class Statistics(NamedTuple):
    today: int
    decks: list[str]  # the names of those that were asked for
    boxes: list[int]  # new cards are at 0
    suspended: int
    answers: dict[int, int]  # by day
    streak: int
    longest_streak: int
    overdue: int
    forecast: list[int]  # from today on
    pass_rates: list[PassRate]
    pace: Pace
    topics: list[Topic]
    missed_cards: list[MissedCard]

    @property
    def weak_topics(self) -> list[Topic]:
        return [t for t in self.topics if t.passed / t.reviews < trouble.WEAK_BELOW]


@collector_paused()
def statistics(
    library: Library, decks: Sequence[str] = (), on_status: OnStatus = no_status
) -> Statistics:
    schedule, today = library.settings.schedule, library.today()
    with at_one_moment(library):
        answers = read_answers(library, on_status)
        if decks:
            answers = _in_decks(library, answers, decks)
        days, counts = np.unique(answers["day"], return_counts=True)
        by_day = dict(zip(days.tolist(), counts.tolist(), strict=True))
        tests = np.compress(answers["box"] != NO_TEST, answers)
        reviews = np.compress(tests["box"] > 0, tests)
        recent = np.compress(reviews["day"] > today - RECENT_DAYS, reviews)
        return Statistics(
            today,
            [library.decks[deck].name for deck in dict.fromkeys(decks)],
            *_boxes(library, decks or list(library.decks)),
            by_day,
            *_streaks(list(by_day), today),
            *_forecast(library, Day(library, today).decks(Selection(tuple(decks))), today),
            _pass_rates(tests, schedule.boxes),
            suggest_pace(recent, schedule),
            trouble.topics(library, recent),
            trouble.missed_cards(library, reviews),
        )


def _in_decks(library: Library, answers: Answers, decks: Sequence[str]) -> Answers:
    keys = keys_of(library, decks)
    cards, lengths = runs(answers)
    return np.compress(np.repeat(np.isin(cards, keys), lengths), answers)


def _boxes(library: Library, decks: Sequence[str]) -> tuple[list[int], int]:
    """How many cards each box holds, and how many more are suspended."""
    by_deck = library.tallies()
    total: Counter[int] = sum((by_deck[deck] for deck in set(decks)), Counter())
    return [total[box] for box in range(library.settings.schedule.boxes + 1)], total[SUSPENDED]


def _streaks(days: list[int], today: int) -> tuple[int, int]:
    """The present run of days, which lives until today is over, and the longest."""
    ending_on: dict[int, int] = {}
    for day in days:
        ending_on[day] = ending_on.get(day - 1, 0) + 1
    return ending_on.get(today, ending_on.get(today - 1, 0)), max(ending_on.values(), default=0)


def _forecast(library: Library, decks: Sequence[str], today: int) -> tuple[int, list[int]]:
    due = due_in(library, decks, today)
    return due[-1], [due[ahead] for ahead in range(_FORECAST_DAYS)]


def _pass_rates(tests: Answers, boxes: int) -> list[PassRate]:
    tally = np.bincount(tests["box"] * 2 + tests["passed"], minlength=2 * boxes + 2).reshape(-1, 2)
    return [PassRate(box, no + yes, yes) for box, (no, yes) in enumerate(tally.tolist())]


def as_json(stats: Statistics) -> dict[str, Any]:
    def rated(tally: PassRate | Topic) -> dict[str, Any]:
        return {**tally._asdict(), "rate": tally.passed / tally.reviews if tally.reviews else None}

    return {
        "today": iso_date(stats.today),
        "cards_per_box": stats.boxes,
        "suspended": stats.suspended,
        "answers": sum(stats.answers.values()),
        "answers_per_day": {iso_date(day): count for day, count in stats.answers.items()},
        "streak": stats.streak,
        "longest_streak": stats.longest_streak,
        "overdue": stats.overdue,
        "due_per_day": {iso_date(day): n for day, n in enumerate(stats.forecast, stats.today)},
        "pass_rate_per_box": list(map(rated, stats.pass_rates)),
        "pace": stats.pace._asdict(),
        "weak_topics": list(map(rated, stats.weak_topics)),
        "missed_cards": [
            {
                "deck": item.deck_id,
                "id": item.card.id or None,
                "question": item.card.question,
                "box": item.standing.box,
                "reviews": reviews,
                "misses": misses,
                "example": (item.card.example or {}).get("name"),
            }
            for item, reviews, misses in stats.missed_cards
        ],
    }

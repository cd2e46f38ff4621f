"""The statistics of some decks, or of all: streaks, the forecast, the pace and weak spots.

A *review* is a card's first due answer of a day. Cram, quiz, early and repeated answers are not
reviews, and nor are imported ones, which were given under another schedule. The forecast is before
daily limits, and leaves out suspended cards and paused decks that were not named.

The suggested pace rests on recent reviews from box 2 up, without a card's first after an import,
whose wait was not set here. It assumes that memory fades exponentially, which is a rule of thumb.
The pace really kept (days waited, over the boxes' intervals) is multiplied by ln TARGET / ln (pass
rate), but by at most 1.5 either way. A setting within the 95% interval of that is kept.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from leitlab.clock import iso_date
from leitlab.leitner import Schedule
from leitlab.library import SUSPENDED, Item, Library, Selection, TopicId
from leitlab.library.statistics import (
    NO_TEST,
    Answers,
    at_one_moment,
    due_in,
    keys_by_subject,
    read_answers,
    runs,
)
from leitlab.study.queue import Day

TARGET = 0.9
LEAST_REVIEWS, LEAST_DAYS = 200, 14
_LOWEST_BOX = 2  # box 1 holds cards that are still being learnt, whatever the pace
_GREATEST_CHANGE = 1.5
_Z = 1.96  # 95% confidence
LEAST_FOR_TOPIC, WEAK_BELOW = 20, 0.85
LEAST_MISSES, LAST_REVIEWS = 3, 8
_MOST_CARDS = 50
RECENT_DAYS = 90
_FORECAST_DAYS = 30


class Pace(NamedTuple):
    """The `pace` at which about nine reviews in ten would be passed."""

    current: float
    suggested: float | None  # None until there is enough history
    target_rate: float
    reviews: int  # that it rests on
    passed: int
    days: int  # on which those were given
    reviews_needed: int
    days_needed: int


def _suggested_pace(recent: Answers, schedule: Schedule) -> Pace:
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


class TopicRate(NamedTuple):
    name: str
    reviews: int
    passed: int
    selection: Selection  # its cards, to practise them


class MissedCard(NamedTuple):
    item: Item
    reviews: int  # its latest, LAST_REVIEWS at most
    misses: int  # among those


def _topics(library: Library, reviews: Answers) -> list[TopicRate]:
    """Those with enough reviews, weakest first.

    A card with no topic counts under each of its tags, or else under its deck.
    """
    cards, counts, passes = _by_card(reviews)
    tallies = dict(zip(cards, zip(counts, passes, strict=True), strict=True))
    titles = {topic.key: topic.title for topic in library.topics()}

    def subjects(topic: TopicId, tags: list[str]) -> set[tuple[str, Selection]]:
        if topic in titles:
            return {(titles[topic], Selection(topics=(topic,)))}
        if tags or topic.deck not in library.decks:
            return {(tag, Selection(tags=(tag,))) for tag in tags}
        return {(library.decks[topic.deck].name, Selection((topic.deck,), topics=(topic,)))}

    asked: Counter[tuple[str, Selection]] = Counter()
    passed: Counter[tuple[str, Selection]] = Counter()
    for topic, tags, keys in keys_by_subject(library) if cards else ():
        own = list(filter(None, map(tallies.get, keys)))
        count, right = sum(tally[0] for tally in own), sum(tally[1] for tally in own)
        for subject in subjects(topic, tags):
            asked[subject] += count
            passed[subject] += right
    found = (
        TopicRate(name, count, passed[name, selection], selection)
        for (name, selection), count in asked.items()
        if count >= LEAST_FOR_TOPIC
    )
    return sorted(found, key=lambda topic: (topic.passed / topic.reviews, topic.name))


def _missed_cards(library: Library, reviews: Answers) -> list[MissedCard]:
    """The most missed first. A card that is suspended, reset or gone is no trouble now."""
    _, lengths = runs(reviews)
    from_end = np.repeat(np.cumsum(lengths), lengths) - np.arange(len(reviews))
    tallies = zip(*_by_card(np.compress(from_end <= LAST_REVIEWS, reviews)), strict=True)
    worst = sorted((right - n, n, key) for key, n, right in tallies if n - right >= LEAST_MISSES)
    found = (
        MissedCard(item, count, -shortfall)
        for shortfall, count, key in worst
        if (item := library.item(key)) and item.standing.box and not item.standing.suspended
    )
    return list(islice(found, _MOST_CARDS))


def _by_card(reviews: Answers) -> tuple[list[int], list[int], list[int]]:
    """The cards' keys, their numbers of reviews, and their numbers of passes."""
    cards, lengths = runs(reviews)
    passes = np.diff(np.cumsum(reviews["passed"])[np.cumsum(lengths) - 1], prepend=0)
    return cards.tolist(), lengths.tolist(), passes.tolist()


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
    topics: list[TopicRate]
    missed_cards: list[MissedCard]

    @property
    def weak_topics(self) -> list[TopicRate]:
        return [t for t in self.topics if t.passed / t.reviews < WEAK_BELOW]


def statistics(library: Library, decks: Sequence[str] = ()) -> Statistics:
    schedule, today = library.settings.schedule, library.today()
    with at_one_moment(library):
        answers = read_answers(library, decks)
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
            _suggested_pace(recent, schedule),
            _topics(library, recent),
            _missed_cards(library, reviews),
        )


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
    def rated(tally: PassRate | TopicRate) -> dict[str, Any]:
        rate = tally.passed / tally.reviews if tally.reviews else None
        return {"reviews": tally.reviews, "passed": tally.passed, "rate": rate}

    def named(topic: TopicRate) -> dict[str, Any]:
        names = (key.full_name for key in topic.selection.topics if key.id)
        return {"name": topic.name, "topic": next(names, None)}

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
        "pass_rate_per_box": [{"box": each.box, **rated(each)} for each in stats.pass_rates],
        "pace": stats.pace._asdict(),
        "weak_topics": [named(each) | rated(each) for each in stats.weak_topics],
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

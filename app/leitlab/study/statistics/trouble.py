"""Where the trouble is: weak topics, and cards that keep being missed."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np

from leitlab.library import Item, Library
from leitlab.library.statistics import Answers, keys_by_tags, runs

LEAST_FOR_TOPIC, WEAK_BELOW = 20, 0.85
LEAST_MISSES, LAST_REVIEWS = 3, 8
_MOST_CARDS = 50


class Topic(NamedTuple):
    name: str
    reviews: int
    passed: int


class MissedCard(NamedTuple):
    item: Item
    reviews: int  # its latest, LAST_REVIEWS at most
    misses: int  # among those


def topics(library: Library, reviews: Answers) -> list[Topic]:
    """Those with enough reviews, weakest first: each tag, and each deck for its untagged cards."""
    cards, counts, passes = _by_card(reviews)
    tallies = dict(zip(cards, zip(counts, passes, strict=True), strict=True))
    asked: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    for deck, tags, keys in keys_by_tags(library) if cards else ():
        own = list(filter(None, map(tallies.get, keys)))
        count, right = sum(tally[0] for tally in own), sum(tally[1] for tally in own)
        untagged = library.decks[deck].name if deck in library.decks else deck
        for name in set(tags) or {untagged}:
            asked[name] += count
            passed[name] += right
    found = (Topic(name, n, passed[name]) for name, n in asked.items() if n >= LEAST_FOR_TOPIC)
    return sorted(found, key=lambda topic: (topic.passed / topic.reviews, topic.name))


def missed_cards(library: Library, reviews: Answers) -> list[MissedCard]:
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

"""What the statistics read: above all, every answer and the box it was given in, as one array."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager

import numpy as np
from numpy.typing import NDArray

from leitlab.library.boxes import ANSWER
from leitlab.library.boxes import NO_TEST as NO_TEST
from leitlab.library.library import Library
from leitlab.library.model import TopicId
from leitlab.library.store import AMONG

Answers = NDArray[np.void]  # a card's answers are neighbours, oldest first

_PACKED = [("day", "<i4"), ("box", "<i2"), ("passed", "?"), ("rested", "<i4")]  # boxes.ANSWER


def at_one_moment(library: Library) -> AbstractContextManager[None]:
    """Goes around the calls below, so that the log holds still."""
    return library.store.reading()


def keys_by_subject(library: Library) -> Iterator[tuple[TopicId, list[str], list[int]]]:
    """A deck's topic or lack of one, some tags, and the cards that have just those."""
    query = (
        "SELECT deck, topic, tags, json_group_array(key) FROM cards WHERE NOT aside"
        " GROUP BY deck, topic, tags"
    )
    for deck, topic, tags, keys in library.store.db.execute(query):
        yield TopicId(deck, topic), list(filter(None, tags.split("\n"))), json.loads(keys)


def due_in(library: Library, decks: Sequence[str], today: int) -> Counter[int]:
    """How many cards are due in so many days. All that are overdue are at -1."""
    query = (
        f"SELECT max(due - ?, -1), count(*) FROM cards WHERE aside = 0 AND deck {AMONG}"
        " AND suspended = 0 AND box > 0 GROUP BY 1"
    )
    return Counter(dict(library.store.db.execute(query, (today, json.dumps(decks)))))


def read_answers(library: Library, decks: Sequence[str]) -> Answers:
    """Those of some decks' cards, or else all that were not undone, each with its card's key."""
    query = "SELECT card, packed FROM answers"
    if decks:
        query += f" WHERE card IN (SELECT key FROM cards WHERE aside = 0 AND deck {AMONG})"
    by_card = dict(library.store.db.execute(query, [json.dumps(decks)] if decks else []))
    packed = np.frombuffer(b"".join(by_card.values()), _PACKED)
    counts = np.fromiter(map(len, by_card.values()), np.intp) // ANSWER.size
    answers = np.empty(len(packed), [("card", np.int64), *_PACKED])
    answers["card"] = np.repeat(np.fromiter(by_card, np.int64), counts)
    for name, _ in _PACKED:
        answers[name] = packed[name]
    return answers


def runs(answers: Answers) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each card's key, and how many of the answers are its own."""
    cards = answers["card"]
    starts = np.flatnonzero(np.append(True, cards[1:] != cards[:-1])[: len(cards)])
    return cards[starts], np.diff(starts, append=len(cards))

"""Which cards a day brings, and in what order."""

import heapq
import random
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from leitlab.library import Library, Queued, Selection, TopicId, TopicInfo
from leitlab.study.exam_date import coming_exam
from leitlab.study.topics import Course

LESSONS_A_DAY = 3
CARDS_A_LESSON = 6  # a raised limit of new cards makes room for a lesson with each so many


class Plan(NamedTuple):
    """Keys of cards, in the order of study."""

    due: list[int]
    new: list[int]
    topics: dict[int, TopicId]  # of the new cards that have one


class NewCard(NamedTuple):
    key: int
    topic: TopicId | None = None


class Day:
    """One study day as it stands now: what has been done, and what is left."""

    def __init__(self, library: Library, day: int) -> None:
        self.library, self.day = library, day
        self.course = Course(library)
        self.exam = coming_exam(library, day)
        moved = library.queue.moved_on(day)
        self.families_seen = {family for _, family, _ in moved}
        self._met = Counter(deck for deck, _, is_new in moved if is_new)
        self._done = Counter((self._is_in_exam(deck), is_new) for deck, _, is_new in moved)

    def _is_in_exam(self, deck: str) -> bool:
        return self.exam is not None and self.exam.covers(deck)

    def new_cards_met(self, decks: Iterable[str]) -> int:
        return sum(self._met[deck] for deck in decks)

    def _left(self, selection: Selection) -> tuple[int, int]:
        """How many reviews and new cards the daily limits still allow."""
        # An exam's cards use up no limit of the other decks, or they would crowd those out.
        in_exam = self.exam is not None and any(map(self._is_in_exam, self.decks(selection)))
        reviews, new = (self._done[False, n] + in_exam * self._done[True, n] for n in (False, True))
        settings = self.library.settings
        return max(0, settings.reviews_per_day - reviews), max(0, settings.new_per_day - new)

    def _room(self, selection: Selection) -> dict[str, int]:
        """How many more new cards each deck with a limit of its own may bring."""
        decks = filter(None, map(self.library.decks.get, self.decks(selection)))
        return {
            deck.id: max(0, deck.new_per_day - self._met[deck.id])
            for deck in decks
            if deck.new_per_day is not None
        }

    def plan(self, selection: Selection) -> Plan:
        """What is left to study within the daily limits."""
        families = set(self.families_seen)
        due = one_per_family(self.due(selection), families)
        reviews_left, new_left = self._left(selection)
        reviews = list(islice(due, reviews_left))
        left_over = next(due, None) is not None
        # Topics that the learner has named are never held back.
        turns = self.turns(selection, families, not selection.topics, self._room(selection))
        new = list(islice(turns, 0 if left_over else new_left))
        topics = {card.key: card.topic for card in new if card.topic}
        return Plan(self.missed(selection) + reviews, [card.key for card in new], topics)

    def lessons(self, topics: Mapping[int, TopicId]) -> dict[int, list[TopicInfo]]:
        """Those that the topics of new cards bring, by the key of the card that they precede."""
        firsts: dict[TopicId, int] = {}
        for key, topic in topics.items():
            firsts.setdefault(topic, key)
        before = {key: self.course.lessons_before(topic) for topic, key in firsts.items()}
        return {key: lessons for key, lessons in before.items() if lessons}

    def beyond_limits(self, selection: Selection) -> Iterator[int]:
        """All that could be studied if there were no limits."""
        families = set(self.families_seen)
        due = one_per_family(self.due(selection), families)
        return chain(due, self.new(selection, families))

    def next_day(self, selection: Selection) -> int | None:
        """The first later day that has something to study."""
        days = [
            row.due
            for deck in self.decks(selection)
            for box in range(not self._brings_new(deck), self._boxes + 1)
            for row in islice(self.library.queue.in_box(deck, selection, box), 1)
        ]
        return max(min(days), self.day + 1) if days else None

    def _brings_new(self, deck_id: str) -> bool:
        deck = self.library.decks.get(deck_id)
        return bool(self.library.settings.new_per_day and deck and deck.new_per_day != 0)

    def cram(self, selection: Selection, rng: random.Random) -> list[int]:
        """Every card: the unseen in their order, then box by box from the lowest, shuffled."""
        rows = [
            row for deck in self.decks(selection) for row in self.library.queue.all(deck, selection)
        ]
        rows.sort(key=lambda row: (row.box, rng.random() if row.box else row.position))
        return [row.key for row in rows]

    def decks(self, selection: Selection) -> list[str]:
        if selection.decks:
            return list(dict.fromkeys(selection.decks))
        if selection.topics:
            return list(dict.fromkeys(topic.deck for topic in selection.topics))
        return [deck for deck in self.library.decks if deck not in self._left_out]

    @cached_property
    def unchosen(self) -> set[str]:
        """Naming an optional deck for the exam chooses it."""
        return self.library.unchosen().difference(self.exam.decks if self.exam else ())

    @cached_property
    def _left_out(self) -> set[str]:
        return self.unchosen.union(self.library.paused())

    @property
    def _boxes(self) -> int:
        return self.library.settings.schedule.boxes

    def due(self, selection: Selection) -> Iterator[Queued]:
        queue, decks = self.library.queue, self.decks(selection)
        due = queue.due(decks, selection, self.day)
        return heapq.merge(queue.postdated(decks, selection, self.day), due)

    def new(self, selection: Selection, families: set[int]) -> Iterator[int]:
        """Every new card that can come today, whatever the limits."""
        return (card.key for card in self.turns(selection, families, limits_lessons=False))

    def turns(
        self,
        selection: Selection,
        families: set[int],
        limits_lessons: bool,
        room: Mapping[str, int] = {},
    ) -> Iterator[NewCard]:
        """The decks take turns. Those with topics spend theirs on the course's next card."""
        decks = [deck for deck in self.decks(selection) if room.get(deck) != 0]
        with_topics = self.course.decks
        taught = [deck for deck in decks if deck in with_topics]
        course = self._topic_by_topic(taught, selection, families, limits_lessons, dict(room))
        course_is_over = False  # which spares each of many decks a query

        def turns_of(deck: str) -> Iterator[NewCard]:
            nonlocal course_is_over
            rows = self.library.queue.in_box(deck, selection, 0)
            if deck not in with_topics:
                yield from map(NewCard, islice(one_per_family(rows, families), room.get(deck)))
            elif not course_is_over and next(rows, None):
                yield from course
                course_is_over = True

        turns = deque(map(turns_of, decks))
        while turns:
            deck = turns.popleft()
            if card := next(deck, None):
                yield card
                turns.append(deck)

    def _topic_by_topic(
        self,
        decks: list[str],
        selection: Selection,
        families: set[int],
        limits_lessons: bool,
        room: dict[str, int],
    ) -> Iterator[NewCard]:
        """In teaching order, and then the cards that have no topic."""
        lessons_left, topics = self._lessons_left, self.library.queue.topics_with_new(decks)
        for topic in chain(topics, (TopicId(deck, "") for deck in decks)):
            if selection.topics and topic not in selection.topics:
                continue
            rows = self.library.queue.in_box(topic.deck, selection._replace(topics=(topic,)), 0)
            for count, key in enumerate(
                islice(one_per_family(rows, families), room.get(topic.deck))
            ):
                if limits_lessons and not count and self._begins_with_lesson(topic):
                    if lessons_left <= 0:
                        return
                    lessons_left -= 1
                if topic.deck in room:
                    room[topic.deck] -= 1
                yield NewCard(key, topic if topic.id else None)

    @cached_property
    def _lessons_left(self) -> int:
        """A lesson counts from its topic's first card, so finishing one changes no plan."""
        library = self.library
        had = sum(
            self._begins_with_lesson(topic, but_on=self.day)
            for topic in library.queue.topics_introduced(self.day)
        )
        return max(LESSONS_A_DAY, library.settings.new_per_day // CARDS_A_LESSON) - had

    def _begins_with_lesson(self, key: TopicId, but_on: int = -1) -> bool:
        topic = self.course.topic(key)
        return bool(topic and topic.steps) and not self.library.queue.has_met(key, but_on)

    def missed(self, selection: Selection) -> list[int]:
        missed = self.library.queue.missed(self.decks(selection), selection, self.day)
        return [card.key for card in missed]


def one_per_family(rows: Iterable[Queued], families: set[int]) -> Iterator[int]:
    """Skips a card when another made from the same entry has its turn on this day."""
    for row in rows:
        if row.family not in families:
            families.add(row.family)
            yield row.key

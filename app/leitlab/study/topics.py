"""The topics of all decks as one course: how far each has come, and which lessons wait."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from leitlab.cards.model import topics_named
from leitlab.errors import LeitlabError, nearest
from leitlab.library import SUSPENDED, Library, TopicId, TopicInfo
from leitlab.text import plural

KNOWN_BOX = 3  # a card gets here by being right on two days
KNOWN_SHARE = 0.8  # of a topic's cards, so that one bad day does not undo it


class State(StrEnum):
    NOT_BEGUN = "not begun"
    LEARNING = "learning"
    KNOWN = "known"


class TopicProgress(NamedTuple):
    state: State
    cards: int
    seen: int  # in a box, and not suspended
    known: int
    boxes: list[int]  # how many cards each box holds; new cards are at 0

    @property
    def counts(self) -> str:
        if not self.seen:
            return plural(self.cards, "card")
        return f"{plural(self.cards, 'card')}, {self.seen:,} seen, {self.known:,} known"


def known_box(library: Library) -> int:
    return min(KNOWN_BOX, library.settings.schedule.boxes)


class Course:
    """It reads what it needs once, so make another after progress has changed."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._by_deck: dict[str, dict[TopicId, TopicInfo]] = {}

    @cached_property
    def topics(self) -> list[TopicInfo]:
        """In teaching order."""
        return self._library.topics_in_order()

    @cached_property
    def by_key(self) -> dict[TopicId, TopicInfo]:
        return {topic.key: topic for topic in self.topics}

    @cached_property
    def decks(self) -> set[str]:
        """Those that have topics."""
        return self._library.decks_with_topics()

    def topic(self, key: TopicId) -> TopicInfo | None:
        """Unlike `by_key`, it reads one deck's topics only, as befits a launch."""
        return self._of_deck(key.deck).get(key)

    def _of_deck(self, deck: str) -> dict[TopicId, TopicInfo]:
        if deck not in self._by_deck:
            self._by_deck[deck] = {each.key: each for each in self._library.topics_in_order([deck])}
        return self._by_deck[deck]

    @cached_property
    def lessons_done(self) -> dict[TopicId, str]:
        return self._library.lessons_done()

    @cached_property
    def _boxes(self) -> Mapping[TopicId, Counter[int]]:
        return self._library.topic_boxes()

    @cached_property
    def _resting(self) -> set[str]:
        """The decks that bring nothing new of their own accord."""
        decks = self._library.decks.values()
        return self._library.left_out() | {deck.id for deck in decks if deck.new_per_day == 0}

    def here(self) -> TopicInfo | None:
        """Where the learner is: the first topic with anything new, in the daily queue."""
        for topic in self.topics:
            has_new = self._boxes[topic.key][0] or (
                not self._boxes[topic.key] and self.awaits_lesson(topic)
            )
            if has_new and topic.deck not in self._resting:
                return topic
        return None

    def progress(self, topic: TopicId) -> TopicProgress:
        held = self._boxes[topic]
        boxes = [held[box] for box in range(self._library.settings.schedule.boxes + 1)]
        seen, known = sum(boxes[1:]), sum(boxes[known_box(self._library) :])
        if not seen and topic not in self.lessons_done:
            state = State.NOT_BEGUN
        elif boxes[0] or known < KNOWN_SHARE * seen:
            state = State.LEARNING
        else:
            state = State.KNOWN
        return TopicProgress(state, sum(boxes) + held[SUSPENDED], seen, known, boxes)

    def awaits_lesson(self, topic: TopicInfo) -> bool:
        """Whether it has a lesson that is not done, and none of its cards has been met."""
        return topic.steps > 0 and not self._is_begun(topic.key)

    def _is_begun(self, key: TopicId) -> bool:
        return self._library.queue.has_met(key) or bool(self._library.lessons_done([key]))

    def next_lesson(self) -> TopicInfo | None:
        """The first that waits, in a deck that brings new cards."""
        return next(
            (
                each
                for each in self.topics
                if each.deck not in self._resting and self.awaits_lesson(each)
            ),
            None,
        )

    def lessons_before(self, key: TopicId) -> list[TopicInfo]:
        """The lessons that come before a topic's first card.

        A topic that is only a lesson has no card to bring it, so it comes with a later one.
        """
        if self._is_begun(key) or not (topic := self.topic(key)):
            return []
        earlier = takewhile(lambda other: other != key, self._of_deck(key.deck))
        elsewhere = (need for need in topic.needs if need.deck != key.deck)
        cardless = [
            lesson
            for other in (*elsewhere, *earlier)
            if not self._library.queue.has_cards(other) and (lesson := self.topic(other))
        ]
        return list(filter(self.awaits_lesson, [*cardless, topic]))


def step_reached(library: Library, topic: TopicInfo) -> int:
    """Where its lesson was left, from 0. An edit may have shortened the lesson since."""
    step: int = library.preference(_step_preference(topic), 0)
    return max(min(step, topic.steps - 1), 0)


def keep_step(library: Library, topic: TopicInfo, step: int) -> None:
    library.set_preference(_step_preference(topic), step)


def _step_preference(topic: TopicInfo) -> str:
    return f"lesson:{topic.key.full_name}"


def find_topic(library: Library, name: str, decks: Sequence[str] = ()) -> TopicInfo:
    """The topic that `name` means, in some decks or in all: its id, "deck/id" or its title."""
    topics = [topic for topic in library.topics() if not decks or topic.deck in decks]
    where = " in the decks that you named" if decks else ""
    if not topics:
        raise LeitlabError(f"There is no topic '{name}': there are no topics{where} at all.")
    keys = topics_named(name, {topic.key: topic.title for topic in topics})
    found = [topic for topic in topics if topic.key in keys]
    if len(found) > 1:
        choices = ", ".join(topic.key.full_name for topic in found)
        raise LeitlabError(f"Several topics are called '{name}'. Choose from: {choices}.")
    if not found:
        names = [topic.key.full_name if "/" in name else topic.id for topic in topics]
        meant = nearest(name, [*names, *(topic.title for topic in topics)])
        hint = f"Did you mean '{meant}'?" if meant else "'leitlab topics' lists them."
        raise LeitlabError(f"There is no topic '{name}'{where}. {hint}")
    return found[0]

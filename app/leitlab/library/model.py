"""The library's plain data."""

from hashlib import blake2b
from typing import NamedTuple

from leitlab.cards.model import Card
from leitlab.leitner import Standing

SUSPENDED = -1  # in a tally, counted as a box of its own


def card_key(deck_id: str, entry: str, variant: str) -> int:
    """Names a place in a deck, the same on every machine. Format 1 logged progress under it."""
    return _hashed(f"{deck_id}\x1f{entry}\x1f{variant}")


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


class Wording(NamedTuple):
    """A card as the learner saw it, and where it stood."""

    deck: str
    id: str
    variant: str
    question: str
    answer: str

    @property
    def key(self) -> int:
        """Progress is logged under it, so it must never change."""
        return _hashed("\x1e".join(self))


class Text(NamedTuple):
    """What a history belongs to: a wording without the id and the variant."""

    deck: str
    question: str
    answer: str


class EditedCard(NamedTuple):
    """A card on one side of an edit: its wording, and its entry."""

    deck: str
    id: str
    variant: str
    question: str
    answer: str
    entry: str


class Item(NamedTuple):
    """A card in the library."""

    key: int
    card: Card
    deck_id: str
    deck_name: str
    standing: Standing
    is_aside: bool = False  # it is only progress, under the wording of a card that has vanished

    @property
    def wording(self) -> Wording:
        card = self.card
        return Wording(self.deck_id, card.id, card.variant, card.question, card.answer)


class DeckInfo(NamedTuple):
    id: str
    name: str
    path: str
    optional: bool = False
    new_per_day: int | None = None


class RemovedDeck(NamedTuple):
    name: str
    path: str
    kept: str  # where its file was moved to; empty if the file is only hidden


class TopicId(NamedTuple):
    deck: str
    id: str  # empty for the deck's cards that have no topic

    @staticmethod
    def named(name: str, within: str) -> "TopicId":
        """`name` is "other-deck/topic", or a topic of the deck `within`."""
        deck, _, topic = name.rpartition("/")
        return TopicId(deck or within, topic)

    @property
    def full_name(self) -> str:
        return f"{self.deck}/{self.id}"


class TopicInfo(NamedTuple):
    deck: str
    id: str
    title: str
    needs: tuple[TopicId, ...]
    extra: bool
    steps: int  # of its lesson
    line: int

    @property
    def key(self) -> TopicId:
        return TopicId(self.deck, self.id)


class Selection(NamedTuple):
    decks: tuple[str, ...] = ()  # none: every deck that is not left out
    tags: tuple[str, ...] = ()  # a card needs any one of them
    topics: tuple[TopicId, ...] = ()  # and any one of these


class Moment(NamedTuple):
    time: int  # UTC, in milliseconds since 1970
    day: int


class EventId(NamedTuple):
    key: int
    id: int


# The events that an answer, a suspension, a reset or a gift logged: what `Library.undo` takes.
Change = list[EventId]


class QuizScore(NamedTuple):
    day: int
    subject: str
    right: int
    asked: int

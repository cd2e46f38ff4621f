"""Cards and decks as plain data."""

import binascii
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from leitlab.errors import Fault

_Topic = TypeVar("_Topic", bound=tuple[str, str])

# Other names for the sides of a card, in a deck and at the head of a table.
SYNONYMS = {"front": "question", "term": "question", "back": "answer", "definition": "answer"}

# The key under which a card's example carries what its deck declares of it. Keys are stripped when
# they are read, so no one can type this one.
DECLARATION = " declaration"


def packed(declared: Mapping[str, Any]) -> str:
    """An example's declaration as short text, with no braces for a card's numbers to fill in."""
    return binascii.b2a_base64(zlib.compress(json.dumps(declared).encode()), newline=False).decode()


def unpacked(declaration: str) -> dict[str, Any]:
    return dict(json.loads(zlib.decompress(binascii.a2b_base64(declaration))))


def as_typed(example: Mapping[str, str]) -> dict[str, str]:
    """A card's example as its author wrote it, for whatever prints or saves it."""
    return {key: text for key, text in example.items() if key != DECLARATION}


def topics_named(name: str, titles: Mapping[_Topic, str], *, begun: bool = False) -> list[_Topic]:
    """Those that `name` means. `titles` are by deck and id.

    An id or "deck/id" goes before the same in another letter case, and that before a title. With
    `begun`, if none fits, they are those with a name that begins so.
    """

    def folded(text: str) -> str:
        return normalize("NFKC", canonical(text)).casefold()

    wanted = folded(name)
    ids = {topic: (topic[1], "/".join(topic)) for topic in titles}
    names = {topic: [*map(folded, (*ids[topic], title))] for topic, title in titles.items()}
    return (
        [topic for topic in titles if name in ids[topic]]
        or [topic for topic in titles if wanted in names[topic][:-1]]
        or [topic for topic in titles if wanted in names[topic]]
        or [t for t in titles if begun and any(each.startswith(wanted) for each in names[t])]
    )


def canonical(text: str) -> str:
    """`text` as it stands in a card's key: the same however it was wrapped or its accents typed."""
    return normalize("NFC", " ".join(text.split()))


def entry_name(card_id: str, question: str = "") -> str:
    return f"id:{canonical(card_id)}" if card_id else f"text:{canonical(question)}"


class CardKind(Enum):
    """How a card is asked. The reverse of a card is a plain one."""

    PLAIN = auto()
    CLOZE = auto()
    CHOICES = auto()
    TYPED = auto()
    TYPED_CLOZE = auto()
    BUILT_IN_PROBLEM = auto()
    OWN_PROBLEM = auto()
    GOAL = auto()
    PREDICTION = auto()

    @property
    def is_marked(self) -> bool:
        """Whether leitlab marks the answer. Otherwise the learner reveals it and gives a grade."""
        return self not in (CardKind.PLAIN, CardKind.CLOZE)

    @property
    def has_gaps(self) -> bool:
        return self in (CardKind.CLOZE, CardKind.TYPED_CLOZE)

    @property
    def is_challenge(self) -> bool:
        """Whether it is answered at its live example."""
        return self in (CardKind.GOAL, CardKind.PREDICTION)

    @property
    def is_problem(self) -> bool:
        """Whether it has new numbers each time."""
        return self in (CardKind.BUILT_IN_PROBLEM, CardKind.OWN_PROBLEM)


class Card(NamedTuple):
    """One thing to recall. An entry in a deck makes one card, or several as clozes or a reverse.

    `entry` and `variant` together identify a card within its deck. Stored progress and exported
    notes name cards by them, so how they are made must never change.
    """

    entry: str  # "id:" and the id, or else "text:" and the question (of a cloze: its plain text)
    variant: str  # "", "reverse", or a cloze's "c1", "c2" ...
    line: int
    question: str  # of a cloze: its text, with this card's gaps hidden
    answer: str  # of a cloze: what the gaps hide
    tags: tuple[str, ...] = ()
    id: str = ""
    filled: str = ""  # of a cloze: its text, with this card's gaps filled in and marked
    details: str = ""
    formula: str = ""
    code: str = ""
    example: Mapping[str, str] | None = None  # "name", and the example's controls
    choices: Sequence[str] | None = None  # as written; `answer` is one, or joins several
    accept: Sequence[str] | None = None  # other right wordings. Even if empty, the answer is typed
    problem: str | Mapping[str, Any] | None = None  # a built-in kind, or the author's declarations
    cloze: str = ""  # of a cloze: its text as written, with every gap's marks
    ignore_accents: bool | None = None  # of a typed card. None leaves it to the deck
    topic: str = ""  # the id of a topic of its deck
    points: Sequence[str] | None = None  # what a right answer must contain
    why: str | Mapping[str, str] = ""  # shown after the answer; by choice, if it has choices
    goal: str = ""  # a condition on the example's values, for the learner to bring about
    predict: Mapping[str, Any] | None = None  # "set", some controls, and "watch", a value's name
    given: Mapping[str, Any] | None = None  # of a challenge: "given", "let" and "where"
    right_choices: Sequence[str] = ()  # if any number may be picked: those that must be
    language: str = ""  # of `code`. Empty leaves it to the deck, and then it is Python

    @property
    def kind(self) -> CardKind:
        """It follows from the keys that the author wrote, so it is never stored."""
        if self.goal or self.predict:
            return CardKind.GOAL if self.goal else CardKind.PREDICTION
        if self.problem:
            is_named = isinstance(self.problem, str)
            return CardKind.BUILT_IN_PROBLEM if is_named else CardKind.OWN_PROBLEM
        if self.choices:
            return CardKind.CHOICES
        if self.accept is not None:
            return CardKind.TYPED_CLOZE if self.cloze else CardKind.TYPED
        return CardKind.CLOZE if self.cloze else CardKind.PLAIN

    @property
    def is_marked(self) -> bool:
        return self.kind.is_marked

    @property
    def feedback_texts(self) -> list[str]:
        """Its points and its reasons."""
        reasons = [self.why] if isinstance(self.why, str) else self.why.values()
        return [*(self.points or ()), *filter(None, reasons)]


class LessonStep(NamedTuple):
    line: int
    say: str
    example: Mapping[str, str] | None = None  # with all that it keeps from the step before
    goal: str = ""
    predict: Mapping[str, Any] | None = None  # these two are as on a card
    why: str = ""


class Topic(NamedTuple):
    line: int
    id: str
    title: str
    needs: Sequence[str] = ()  # each "topic", or "other-deck/topic"
    extra: bool = False  # beside the core path, and met after it
    lesson: Sequence[LessonStep] = ()
    needs_line: int = 0


class About(NamedTuple):
    """What a deck says of itself, for those whom it is handed to."""

    description: str = ""
    author: str = ""
    licence: str = ""
    version: str = ""

    @property
    def summary(self) -> str:
        """All of it, on one line."""
        by, version = (
            self.author and f"by {self.author}",
            self.version and f"version {self.version}",
        )
        return canonical(" · ".join(filter(None, (self.description, by, version, self.licence))))


class Deck(NamedTuple):
    """What could be read from one file: its sound cards, and the faults of the rest."""

    id: str  # as declared by `id:`, else empty
    name: str  # as declared by `name:`, else empty
    cards: list[Card]
    faults: list[Fault]
    ignore_accents: bool = False
    topics: Sequence[Topic] = ()
    retired: Sequence[str] = ()  # the ids of cards that the author took out on purpose
    about: About = About()
    optional: bool = False  # it is in no one's queue until they start on it
    new_per_day: int | None = None
    language: str = ""
    examples: Mapping[str, str] = {}  # its own, each packed, by name
    notes: Sequence[Fault] = ()  # what an inspection has to say that is no fault

    def declaring(self, example: Mapping[str, str] | None) -> Mapping[str, str] | None:
        """`example` with its declaration, if it is one of the deck's own."""
        if example and (declaration := self.examples.get(example.get("name", ""))):
            return {**example, DECLARATION: declaration}
        return example

    def with_examples(self) -> "Deck":
        """The deck with cards and lessons that can open its examples away from it."""
        if not self.examples:
            return self
        cards = [card._replace(example=self.declaring(card.example)) for card in self.cards]
        topics = tuple(
            topic._replace(
                lesson=tuple(s._replace(example=self.declaring(s.example)) for s in topic.lesson)
            )
            for topic in self.topics
        )
        return self._replace(cards=cards, topics=topics)

    def cards_with_defaults(self) -> list[Card]:
        """The cards as they are studied: the deck's choice fills in where a card makes none."""
        if not (self.ignore_accents or self.language):
            return self.cards
        return list(map(self._with_defaults, self.cards))

    def _with_defaults(self, card: Card) -> Card:
        if self.ignore_accents and card.accept is not None and card.ignore_accents is None:
            card = card._replace(ignore_accents=True)
        return card._replace(language=self.language) if card.code and not card.language else card


def listed(choices: Sequence[str]) -> str:
    """Several choices as one Markdown text."""
    return ("\n\n" if any("\n" in choice for choice in choices) else "; ").join(choices)


def split_tags(typed: str) -> list[str]:
    """`a b`, `#a #b`, `a, b` or `a; b`. Only commas and semicolons let a tag hold spaces."""
    words = re.split("[,;]", typed) if "," in typed or ";" in typed else typed.split()
    return list(dict.fromkeys(filter(None, (word.strip().lstrip("#") for word in words))))

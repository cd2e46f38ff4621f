"""The keys of a deck and of its entries. The reader and the JSON Schema are both made from them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from leitlab.cards.nodes import Node
from leitlab.cards.problems import read_example, read_problem
from leitlab.cards.source import DeckText
from leitlab.cards.values import read_flag, read_tags, read_text, read_texts, read_word


class Key(NamedTuple):
    read: Callable[[Node, str, DeckText], Any]
    description: str


DECK_KEYS = {
    "id": "The name that commands and progress know the deck by. By default, its file's.",
    "name": "The title that is shown for the deck.",
    "ignore_accents": "true lets every typed answer leave out accents, unless its card says false.",
    "cards": "The list of cards.",
}
CARD_KEYS = {
    "id": Key(read_word, "A name, unique in the deck. With one, rewording keeps the progress."),
    "question": Key(read_text, "The front of the card, in Markdown with $maths$."),
    "answer": Key(read_text, "The back of the card, in Markdown with $maths$."),
    "cloze": Key(read_text, "Text with gaps, as in {{c1::hidden}}. Each number makes a card."),
    "details": Key(read_text, "More Markdown, shown on request."),
    "formula": Key(read_text, "LaTeX, shown with the answer."),
    "code": Key(read_text, "Python, which is highlighted and never run."),
    "example": Key(read_example, "A live example: its name, or 'name' and its controls."),
    "tags": Key(read_tags, "Labels to study and search by, as in [metrics, easy]."),
    "reverse": Key(read_flag, "true adds a card that asks the other way round."),
    "choices": Key(read_texts, "A list to pick from. The answer must be among them."),
    "accept": Key(read_texts, "Other right wordings. Even [] makes the answer a typed one."),
    "ignore_accents": Key(read_flag, "true lets a typed answer leave out accents."),
    "problem": Key(read_problem, "New numbers each time: a built-in kind, or your own."),
}
# Each key that makes a card marked, and the keys that make no sense beside it.
CLASHES = {
    "problem": ("cloze", "answer", "choices", "accept", "reverse"),
    "choices": ("cloze", "accept", "reverse"),
    "accept": ("reverse",),
}

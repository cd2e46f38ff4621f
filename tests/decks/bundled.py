import pytest

from leitlab.bundled import DECKS
from leitlab.cards.reader import read_deck
from leitlab.subjects import open_example

decks = {path.stem: read_deck(path) for path in sorted(DECKS.glob("*.yaml"))}
# One card for each entry: its clozes and its reverse share everything else.
entries = {(name, card.entry): card for name, deck in decks.items() for card in deck.cards}
by_id = {card.id: card for card in entries.values()}


def each_card(wanted=lambda card: True):
    cards = [card for card in entries.values() if wanted(card)]
    assert cards
    return pytest.mark.parametrize("card", cards, ids=lambda card: card.id)


def words_of(card):
    return " ".join(
        f"{card.question} {card.answer} {card.filled} {card.details} {card.why}".split()
    )


def example_of(card, **changes):
    values = {**card.example, **changes}
    return open_example(values.pop("name"), values, DECKS)

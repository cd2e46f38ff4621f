import pytest

from leitlab import bundled
from leitlab.authoring.deck_examples import deck_with_examples
from leitlab.cards.reader import read_deck


@pytest.mark.parametrize("ending", ["", "\n  - question: [never closed\n"])
def test_examples_found_without_the_cards_are_those_of_the_whole_deck(tmp_path, ending):
    path = tmp_path / "deck.yaml"
    path.write_text((bundled.DECKS / "chance-and-spread.yaml").read_text("utf-8") + ending, "utf-8")
    deck = deck_with_examples(path)
    assert "fair-share" in deck.examples
    assert (deck.examples, deck.cards) == (read_deck(path).examples, [])

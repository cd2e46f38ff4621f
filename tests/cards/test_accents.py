import pytest

from leitlab.cards.deck_file import DeckFile
from leitlab.cards.reader import parse_deck
from leitlab.cards.writer import deck_text

TYPED = {"answer": "niña", "accept": []}
ENTRIES = [
    {"question": "silent", **TYPED},
    {"question": "for", **TYPED, "ignore_accents": True},
    {"question": "against", **TYPED, "ignore_accents": False},
]


def choices_in(text):
    deck = parse_deck(text, "d")
    assert deck.faults == []
    return [bool(card.ignore_accents) for card in deck.cards_with_defaults()]


@pytest.mark.parametrize("of_deck", [True, False])
def test_a_card_follows_its_deck_unless_it_chooses_itself(of_deck):
    assert choices_in(deck_text({"ignore_accents": of_deck}, ENTRIES)) == [of_deck, True, False]


def test_the_deck_may_choose_below_its_cards():
    assert choices_in(deck_text({}, ENTRIES) + "ignore_accents: yes\n") == [True, True, False]


def test_a_choice_that_is_no_flag_is_reported():
    deck = parse_deck(deck_text({"ignore_accents": "some"}, ENTRIES), "d")
    assert [(f.line, "true or false" in f.message) for f in deck.faults] == [(1, True)]


def test_a_card_can_be_added_to_a_deck_that_ignores_accents(tmp_path):
    path = tmp_path / "d.yaml"
    path.write_text(deck_text({"ignore_accents": True}, ENTRIES[1:]), encoding="utf-8")
    file = DeckFile(path)
    file.append(ENTRIES[:1])
    file.save()
    assert choices_in(path.read_text(encoding="utf-8")) == [True, False, True]

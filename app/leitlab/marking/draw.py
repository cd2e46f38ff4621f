"""The problem that a card asks, where its deck spells it out."""

import random

from leitlab.cards.model import Card
from leitlab.marking.problem import Problem
from leitlab.render.card_text import with_macros


def draw_from_deck(card: Card, rng: random.Random) -> Problem:
    """Raises LeitlabError if an author's own problem cannot be drawn."""
    card = with_macros(card)
    if card.problem:
        from leitlab.marking.own import draw_own

        return draw_own(card, rng)
    if card.choices:
        choices = tuple(rng.sample(card.choices, len(card.choices)))
        return Problem("choices", card.question, card.answer, choices=choices)
    kind = "typed" if card.is_marked else "plain"
    accept, ignore_accents = tuple(card.accept or ()), bool(card.ignore_accents)
    return Problem(kind, card.question, card.answer, accept=accept, ignore_accents=ignore_accents)

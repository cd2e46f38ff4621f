"""The problem that a card asks, where its deck spells it out."""

import random
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from leitlab.cards.cloze import gap_count
from leitlab.cards.model import Card, CardKind
from leitlab.marking.choices import shuffled
from leitlab.marking.problem import Problem
from leitlab.render.card_text import with_macros

if TYPE_CHECKING:
    from leitlab.marking.challenge import Challenge


def draw_from_deck(card: Card, rng: random.Random) -> Problem:
    """Raises LeitlabError if an author's own problem cannot be drawn."""
    card = with_macros(card)
    match kind := card.kind:
        case CardKind.PLAIN | CardKind.CLOZE:
            return Problem("plain", card.question, card.answer)
        case CardKind.CHOICES:
            choices, right = shuffled(card.choices or (), rng), tuple(card.right_choices)
            return Problem(
                "choices", card.question, card.answer, choices=choices, right_choices=right
            )
        case CardKind.TYPED | CardKind.TYPED_CLOZE:
            accept, ignore_accents = tuple(card.accept or ()), bool(card.ignore_accents)
            gaps = gap_count(card.cloze, int(card.variant[1:])) if card.cloze else 1
            asked = Problem("typed", card.question, card.answer, accept=accept, gaps=gaps)
            return replace(asked, ignore_accents=ignore_accents)
        case CardKind.OWN_PROBLEM:
            from leitlab.marking.own import draw_own  # 7 ms that a typed card need not wait

            return draw_own(card, rng)
        case CardKind.BUILT_IN_PROBLEM | CardKind.GOAL | CardKind.PREDICTION:
            raise ValueError("subjects.draw_problem draws what needs the built-in subjects")
        case _:
            assert_never(kind)


def challenge_problem(challenge: "Challenge") -> Problem:
    """A goal has many answers, and finding one takes a search, so `solved` adds that later."""
    from leitlab.marking.challenge import DIRECTIONS

    steps = (challenge.why,) if challenge.why else ()
    asked = Problem(
        "goal",
        challenge.text,
        f"any setting at which `{challenge.goal}`",
        challenge.given,
        steps,
        example=challenge.example,
        challenge=challenge,
    )
    if challenge.goal:
        return asked
    outcome = challenge.outcome
    steps = (" ".join([str(outcome), *steps]),)
    return replace(asked, kind="predict", answer=outcome.direction, choices=DIRECTIONS, steps=steps)


def solved(problem: Problem) -> Problem:
    """A goal with settings that reach it as its answer. Any other problem is left as it is."""
    challenge = problem.challenge
    if challenge and challenge.goal and challenge.solution:
        return replace(problem, answer=challenge.solution.typed)
    return problem

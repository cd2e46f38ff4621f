"""Draws a problem that a deck's author declared."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import Any

from leitlab.cards.model import Card
from leitlab.formulas.example_settings import EXAMPLE, as_settings, slider_key
from leitlab.formulas.filling import fill, names_in
from leitlab.formulas.recipe import is_always_whole, read_recipe, rounded_places
from leitlab.formulas.variables import rounded, shown
from leitlab.marking.problem import Problem

_LARGEST_COUNT = 10**15


def draw_own(card: Card, rng: Random) -> Problem:
    """Raises LeitlabError if no numbers can be found for the card."""
    assert isinstance(card.problem, Mapping)
    recipe = read_recipe(card.problem)
    values, answer = recipe.draw(rng)
    numbers = {name: shown(value) for name, value in values.items()}
    question = fill(card.question, numbers)
    # A constant may be the very thing to recall, but a drawn number cannot be guessed.
    needed = set(recipe.answer.names.values()) - set(names_in(card.question))
    if unsaid := [each.name for each in recipe.variables if each.name in needed and each.count > 1]:
        question += "\n\n" + ", ".join(f"{name} = {numbers[name]}" for name in unsaid)
    is_count = is_always_whole(recipe.answer, recipe.variables) and abs(answer) < _LARGEST_COUNT
    return Problem(
        "own",
        question,
        int(answer) if is_count else float(answer),
        {name: _plain(value) for name, value in values.items()},
        tuple(recipe.working(values, answer)),
        example=_example(card.example or {}, card.problem, numbers),
        written=rounded(answer),
        constants=tuple(map(float, recipe.answer.numbers.values())),
        places=rounded_places(recipe.answer),
    )


def _plain(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def _example(
    asked: Mapping[str, str], declared: Mapping[str, Any], numbers: dict[str, str]
) -> dict[str, str]:
    if asked.get("name", EXAMPLE) != EXAMPLE or "given" in asked:
        return {key: text if key == "steps" else fill(text, numbers) for key, text in asked.items()}
    drawn = {slider_key(name): text for name, text in numbers.items()}
    return {**as_settings(declared), **asked, **drawn}

"""Draws a problem that a deck's author declared."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from leitlab.cards.model import DECLARATION, Card
from leitlab.formulas.counts import LARGEST_COUNT
from leitlab.formulas.dials import settings_at
from leitlab.formulas.example_settings import EXAMPLE, as_settings
from leitlab.formulas.filling import filled_setting, formulas_in, names_in, told
from leitlab.formulas.formula import Formula
from leitlab.formulas.recipe import Draw, Recipe, read_recipe
from leitlab.formulas.variables import Value, in_json, rounded, text_of
from leitlab.formulas.working import fill_in, middle_numbers, working, written
from leitlab.marking.choices import shuffled
from leitlab.marking.problem import Answer, Checkpoint, Mistake, Numbers, Problem
from leitlab.marking.verdicts import YES_NO
from leitlab.render.card_text import macro_sharer, plain_text
from leitlab.text import with_raised_powers, with_unit


def draw_own(card: Card, rng: Random) -> Problem:
    """Raises LeitlabError if no numbers can be found for the card."""
    assert isinstance(card.problem, Mapping)
    recipe = read_recipe({**card.problem, "question": card.question})
    values, answer, slips = draw = recipe.draw(rng)
    share = macro_sharer(card)

    def text(template: str) -> str:
        return share(fill_in(recipe, template, values, answer))

    def marked(value: Value) -> Answer:
        return share(value) if isinstance(value, str) else _marked(recipe, value)

    unit = with_raised_powers(text(recipe.unit))
    result = with_unit(written(recipe, answer), unit)
    formulas = [each for each in (recipe.answer, *recipe.lets.values()) if type(each) is Formula]
    choices = shuffled(list(dict.fromkeys(map(text, recipe.choices))), rng)
    problem = Problem(
        "own",
        "\n\n".join(filter(None, [text(card.question), _unsaid(recipe, draw)])),
        marked(answer),
        {name: in_json(value) for name, value in values.items() if name not in recipe.lets},
        tuple(map(share, working(recipe, values, answer, result))),
        choices=YES_NO if isinstance(answer, bool) else choices,
        mistakes=tuple(
            Mistake(marked(value), plain_text(text(recipe.mistakes[index].why)), True)
            for index, value in slips.items()
        ),
        example=_example(card.example or {}, card.problem, recipe, draw),
        written=share(result),
        constants=tuple(float(number) for each in formulas for number in each.numbers.values()),
        places=recipe.places,
        tolerance=recipe.tolerance,
        unit=unit,
    )
    return _with_middle_numbers(problem, recipe, draw)


def _marked(recipe: Recipe, answer: Value) -> Answer:
    if isinstance(answer, tuple):
        return Numbers(_number(part, recipe.is_count(at)) for at, part in enumerate(answer))
    return _number(answer, recipe.is_count()) if isinstance(answer, Fraction) else text_of(answer)


def _number(value: Fraction, is_count: bool) -> float:
    is_count = is_count and value.denominator == 1 and abs(value) < LARGEST_COUNT
    return int(value) if is_count else float(value)


def _unsaid(recipe: Recipe, draw: Draw) -> str:
    """The drawn numbers that the answer needs, and that the question says nothing of.

    A constant may be the very thing to recall, and so may a value that is paired with one shown.
    """
    if isinstance(recipe.answer, str):
        return ""
    question = told(recipe.question, draw.values)
    formulas = formulas_in(question, draw.values).values()
    used = [name for formula in formulas for name in formula.names.values()]
    said = recipe.needs([*names_in(recipe.question), *names_in(question), *used])
    needed, texts = recipe.needs(recipe.answer.names.values()), recipe.shown(draw.values)
    return ", ".join(
        f"{name} = {texts[name]}"
        for given in recipe.givens
        if given.count > 1 and said.isdisjoint(given.names)
        for name in given.names
        if name in needed and not isinstance(draw.values[name], str)
    )


def _with_middle_numbers(problem: Problem, recipe: Recipe, draw: Draw) -> Problem:
    """Each can be asked for on the way, and is recognised if it is typed as the answer."""
    checkpoints, mistakes = [], list(problem.mistakes)
    for name, value, is_count, step in middle_numbers(recipe, draw.values, draw.answer):
        name, number = plain_text(name), _number(value, is_count)
        if step is not None:
            checkpoints.append(Checkpoint(step, name, number, written=rounded(value)))
        others = draw.answer, *draw.slips.values()
        if isinstance(draw.answer, Fraction) and all(recipe.are_apart(value, v) for v in others):
            mistakes.append(Mistake(number, f"is {name}, a number on the way: go on from there."))
    return replace(problem, checkpoints=tuple(checkpoints), mistakes=tuple(mistakes))


def _example(
    asked: Mapping[str, str], declared: Mapping[str, Any], recipe: Recipe, draw: Draw
) -> dict[str, str] | None:
    if asked.get("name", EXAMPLE) != EXAMPLE or "given" in asked:
        return dict(_on_the_numbers(asked, recipe, draw))
    if isinstance(draw.answer, str):  # words cannot be plotted
        return None
    return {**as_settings(declared), **asked, **settings_at(recipe.givens, draw.values)}


def _on_the_numbers(
    asked: Mapping[str, str], recipe: Recipe, draw: Draw
) -> Iterator[tuple[str, str]]:
    values = draw.values | {"answer": draw.answer}
    for key, text in asked.items():
        if key in ("steps", DECLARATION):
            yield key, text
        elif key in ("try", "reveal"):
            yield key, fill_in(recipe, text, draw.values, draw.answer)
        else:
            yield key, filled_setting(key, text, values)

"""The steps of an author's problem with a draw's numbers, and the middle numbers in them."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from leitlab.formulas.counts import is_always_whole
from leitlab.formulas.filling import filled, formulas_in, names_in, told
from leitlab.formulas.formula import Formula
from leitlab.formulas.recipe import Recipe
from leitlab.formulas.variables import Value, Values, rounded, shown, text_of

_LABEL = re.compile(r"([^{}$]+?)(?: ?[=≈:] ?| (?:is|are) )")


class Middle(NamedTuple):
    name: str
    value: Fraction
    is_count: bool
    step: int | None  # that first shows it, if that comes before the answer


def written(recipe: Recipe, answer: Value) -> str:
    """With enough digits to be marked right."""

    def number(value: Fraction) -> str:
        text, digits = rounded(value), 4
        while recipe.tolerance and digits < 15:
            if abs(Fraction(text) - value) <= recipe.tolerance.around(float(value)):
                break
            text = shown(Fraction(f"{float(value):.{(digits := digits + 1)}g}"))
        return shown(value) if recipe.places is not None else text

    return text_of(answer, number)


def fill_in(recipe: Recipe, text: str, values: Values, answer: Value) -> str:
    shown = recipe.shown(values) | {"answer": written(recipe, answer)}
    return filled(told(text, values), values | {"answer": answer}, shown)


def working(recipe: Recipe, values: Values, answer: Value, result: str = "") -> list[str]:
    """Only the last step shows the answer. One that is added ends in `result`, if that is given.

    A problem gives a `result`. With no sliders beside it, its formula says what each name is.
    """
    templates = _templates(recipe, values)
    steps = [fill_in(recipe, step, values, answer) for step in templates]
    if (last := _telling_step(recipe, templates, values | {"answer": answer})) < len(steps):
        return [*steps[:last], "\n\n".join(steps[last:])]
    is_problem, result = bool(result), result or written(recipe, answer)
    if isinstance(answer, str):
        return [*steps, result] if steps else []
    formula = recipe.formula
    if not recipe.steps:
        steps.append(_with_legend(recipe, values) if is_problem else formula.filled({}))
    sign = ":" if isinstance(answer, bool) else " ="
    return [*steps, f"{_with_numbers(recipe, formula, values)}{sign} {result}"]


def middle_numbers(recipe: Recipe, values: Values, answer: Value) -> Iterator[Middle]:
    """Every `let`, and what a step works out. A step is asked for the last that it shows."""
    templates, known = _templates(recipe, values), values | {"answer": answer}
    seen = set(names_in(told(recipe.question, values)))
    for index, step in enumerate(templates[: _telling_step(recipe, templates, known)]):
        formulas = {**recipe.lets, **formulas_in(step, known)}
        new = [text for text in names_in(step) if text in formulas and text not in seen]
        if new:
            label = _LABEL.match(step) if len(set(new)) == 1 else None
            name = re.sub("^The ", "the ", label[1]) if label else new[-1]
            yield from _middle(recipe, name, formulas[new[-1]], values, index)
        seen.update(new[-1:])
    for name, formula in recipe.lets.items():
        if name not in seen:
            yield from _middle(recipe, name, formula, values, None)


def _middle(
    recipe: Recipe, name: str, formula: Formula, values: Values, step: int | None
) -> Iterator[Middle]:
    if isinstance(value := recipe.value("steps", formula, values), Fraction):
        yield Middle(name, value, is_always_whole(formula, recipe.lows), step)


def entries_of(formula: Formula) -> list[str]:
    """The text of each entry of a list that is written out."""
    if not isinstance(formula.tree, ast.List):
        return []
    entries, depth = [""], 0
    for character in formula.text.strip()[1:-1]:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            entries.append("")
        else:
            entries[-1] += character
    return [entry.strip() for entry in entries]


def _templates(recipe: Recipe, values: Values) -> list[str]:
    """Where the author wrote no steps, each middle number that the answer needs gets one."""
    if recipe.steps or isinstance(recipe.answer, str):
        return list(recipe.steps)
    needed = recipe.needs(recipe.answer.names.values())
    return [
        f"{name} = {_with_numbers(recipe, formula, values)} = {{{name}}}"
        for name, formula in recipe.lets.items()
        if name in needed and isinstance(values[name], Fraction | tuple)
    ]


def _telling_step(recipe: Recipe, templates: list[str], known: Values) -> int:
    """The first that shows the answer or a part of it, by any name."""
    telling = {"answer"}
    if isinstance(formula := recipe.answer, Formula):
        telling |= {re.sub(r"[\s{}]", "", text) for text in (formula.text, *entries_of(formula))}
        telling -= set(names_in(recipe.question)) - {"answer"}
    for index, step in enumerate(templates):
        used = [name for each in formulas_in(step, known).values() for name in each.names.values()]
        if "answer" in used or any(text.replace(" ", "") in telling for text in names_in(step)):
            return index
    return len(templates)


def _with_legend(recipe: Recipe, values: Values) -> str:
    """A question shows its numbers, and seldom the names that its author gave them."""
    formula = recipe.formula
    legend = [
        f"{name} = [{text}]" if isinstance(values[name], tuple) else f"{name} = {text}"
        for name, text in recipe.shown(values).items()
        if name in formula.names.values() and name not in recipe.lets
    ]
    is_telling = all(entry in values for entry in entries_of(formula) or [formula.filled({})])
    if not legend or is_telling:
        return formula.filled({})
    return f"{formula.filled({})}, where {', '.join(legend)}"


def _with_numbers(recipe: Recipe, formula: Formula, values: Values) -> str:
    numbers = recipe.shown(values)
    for name, text in numbers.items():
        if isinstance(values[name], tuple):
            numbers[name] = f"[{text}]"
        elif text.startswith("-"):
            numbers[name] = f"({text})"
    return formula.filled(numbers)

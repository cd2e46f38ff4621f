"""The example `formula`: a slider for each variable, and a plot of the answer."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.formulas.arithmetic import exact
from leitlab.formulas.example_settings import read_given, slider_key
from leitlab.formulas.recipe import Recipe, RecipeError, Values, is_always_whole, read_recipe
from leitlab.formulas.variables import MOST_VARIABLES, Variable, rounded, shown
from leitlab.scene import Axis, Chart, Scene, Series, Steps

TITLE = "Formula"
SUMMARY = "Any formula, with a slider for each variable and a plot of the answer."
SUBJECT = "Your own"
ORDER = 1

_MOST_STOPS = 1001
_POINTS = 61
_MOST_NAMED = 3  # of the variables that are held still
_SAVINGS = {
    "given": "years=0..40; rate=0..12 step 0.5; deposit=100..5000 step 100",
    "where": "",
    "answer": "deposit * (1 + rate / 100)^years",
    "steps": "Savings grow {rate}% a year, so each year multiplies them by 1 + {rate}/100.\n"
    "{deposit} × (1 + {rate}/100)^{years} = {answer}",
}


def build(knobs: Knobs) -> Scene:
    recipe = _recipe(knobs)
    values = {variable.name: _slider(knobs, variable) for variable in recipe.variables}
    used = recipe.answer.names.values()
    ranked = sorted(recipe.variables, key=lambda variable: variable.name not in used)
    varied = {variable.name: variable for variable in ranked if variable.count > 1}
    try:
        answer = recipe.answer.value(values)
        lines = "\n".join(recipe.working(values, answer)).replace("\n\n", "\n").split("\n")
        sentence = f"The answer is {rounded(answer)}."
    except LeitlabError as error:
        answer, lines = None, [f"{recipe.answer.filled({})} is undefined"]
        sentence = f"The answer is undefined. {error}"
    steps = Steps("Working", lines, is_markdown=True, name="working")
    numbers = {name: float(value) for name, value in values.items()}
    numbers["answer"] = math.nan if answer is None else float(answer)
    title = f"{TITLE}: {recipe.answer.filled({})}"
    if not varied:
        hint = "Give a variable a range, to get a slider."
        return Scene(title, [[steps]], sentence, hint, values=numbers)
    along = varied[knobs.choice("plot", varied, label="Plot against")]
    if answer is not None:
        sentence += _effect(recipe, values, along, answer)
    if recipe.where and not recipe.surely_allows(values):
        sentence += f" These numbers break the condition {recipe.where.filled({})}."
    return Scene(
        title,
        [[replace(_chart(recipe, values, along, answer), name="chart"), steps]],
        sentence,
        f"Guess what doubling {along.name} does to the answer, then move it.",
        values=numbers,
    )


def _recipe(knobs: Knobs) -> Recipe:
    typed = {key: knobs.setting(key) for key in _SAVINGS}
    if not (typed["given"] or typed["answer"]):
        typed = {key: typed[key] or text for key, text in _SAVINGS.items()}
    if not (typed["given"] and typed["answer"]):
        raise LeitlabError(
            "The example formula needs both given and answer, as in "
            "--set 'given=km=40..400 step 10; hours=2, 4, 5' --set 'answer=km / hours'"
        )
    steps = list(filter(str.strip, typed["steps"].splitlines()))
    try:
        return read_recipe({**typed, "given": read_given(typed["given"]), "steps": steps})
    except LeitlabError as error:
        key = error.key if isinstance(error, RecipeError) else "given"
        raise knobs.refusal(key, str(error)) from None


def _slider(knobs: Knobs, variable: Variable) -> Fraction:
    key, middle = slider_key(variable.name), float(variable.at(variable.count // 2))
    if variable.count == 1:
        if knobs.setting(key, shown(variable.low)) != shown(variable.low):
            raise knobs.refusal(key, "It has one value. To change it, change 'given'.")
        return variable.low
    return exact(knobs.slider(key, _stops(variable), middle, label=variable.name))


@lru_cache(maxsize=MOST_VARIABLES)
def _stops(variable: Variable) -> tuple[float, ...]:
    return tuple(map(float, variable.spread(_MOST_STOPS)))


def _effect(recipe: Recipe, values: Values, along: Variable, answer: Fraction) -> str:
    """What a step of the plotted variable would do."""
    now = values[along.name]
    stops = _stops(along)
    after = bisect_right(stops, float(now))
    beside = exact(stops[after if after < len(stops) else -2])
    try:
        change = recipe.answer.value(values | {along.name: beside}) - answer
    except LeitlabError:
        return ""
    effect = f"{'rise' if change > 0 else 'fall'} by {rounded(abs(change))}"
    return (
        f" If {along.name} went from {shown(now)} to {shown(beside)}, "
        f"it would {effect if change else 'stay the same'}."
    )


class _Point(NamedTuple):
    x: float
    y: float
    allowed: bool


def _chart(recipe: Recipe, values: Values, along: Variable, answer: Fraction | None) -> Chart:
    def point(x: Fraction) -> _Point | None:
        there = values | {along.name: x}
        with suppress(LeitlabError):
            return _Point(float(x), float(recipe.answer.value(there)), recipe.surely_allows(there))
        return None

    curve = []
    if not is_always_whole(recipe.answer, recipe.variables) or along.count > _POINTS:
        xs = along.spread(_POINTS)
        if along.count <= _POINTS:
            xs = [
                along.low + (along.high - along.low) * at / (_POINTS - 1) for at in range(_POINTS)
            ]
        curve = list(map(point, xs))
    series = list(_lines(curve, point))
    if not series:  # a count, or something like a factorial, has no values in between
        found = list(filter(None, map(point, along.spread(_POINTS))))
        series = [Series("", [p.x for p in found], [p.y for p in found], "points", 0)]
    if answer is not None:
        now = float(values[along.name])
        series.append(Series("now", [now], [float(answer)], "marker", "accent"))
    held = [f"{name} = {shown(value)}" for name, value in values.items() if name != along.name]
    return Chart(
        f"With {', '.join(held)}" if 0 < len(held) <= _MOST_NAMED else f"As {along.name} changes",
        Axis(along.name, float(along.low), float(along.high), along.is_whole),
        _answer_axis([float(y) for each in series for y in each.y]),
        series,
        control=slider_key(along.name),
    )


def _lines(
    curve: list[_Point | None], point: Callable[[Fraction], _Point | None]
) -> Iterator[Series]:
    """Broken where the answer is undefined or leaps through infinity, dashed where ruled out."""

    def style(pair: tuple[_Point | None, _Point | None]) -> str:
        left, right = pair
        if left is None or right is None:
            return ""
        if left.y * right.y < 0:
            middle = point(Fraction((left.x + right.x) / 2))
            if middle is None or not min(left.y, right.y) <= middle.y <= max(left.y, right.y):
                return ""
        return "line" if left.allowed and right.allowed else "dashed"

    label = "ruled out"
    for kind, run in groupby(pairwise(curve), style):
        pairs = list(run)
        points = list(filter(None, [pairs[0][0], *(right for _, right in pairs)]))
        x, y = [each.x for each in points], [each.y for each in points]
        if kind == "line":
            yield Series("", x, y, "line", 0)
        elif kind:
            yield Series(label, x, y, "dashed", "muted")
            label = ""


def _answer_axis(answers: list[float]) -> Axis:
    """It takes in 0, so that moving another slider is seen to change the curve's shape."""
    low, high = min([0, *answers]), max([0, *answers])
    return Axis("answer", low, high if high > low else 1)

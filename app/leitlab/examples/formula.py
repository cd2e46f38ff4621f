"""The example `formula`: a slider for each variable, and a plot of the answer."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.formulas.arithmetic import exact
from leitlab.formulas.dials import entry_dials, row_labels
from leitlab.formulas.evaluation import MOST_STEPS, Budget
from leitlab.formulas.example_settings import read_given, slider_key
from leitlab.formulas.given import Sample, Table, names_of
from leitlab.formulas.recipe import Recipe, RecipeError, read_recipe
from leitlab.formulas.variables import (
    Value,
    Values,
    Variable,
    read_number,
    rounded,
    shown,
    slider_stops,
    text_of,
)
from leitlab.formulas.working import entries_of, working
from leitlab.scene import Axis, Chart, Scene, Series, Steps
from leitlab.text import with_raised_powers, with_unit

TITLE = "Formula"
SUMMARY = "Any formula, with a slider for each variable and a plot of the answer."
SUBJECT = "Your own"
ORDER = 1

_POINTS = 61
_MOST_CURVES = 6
_MOST_ENTRIES = 8  # of a list, that get a slider
_MOST_NAMED = 3  # of the variables that are held still
_NO_SLIDER = "Give a variable a range, to get a slider."
_SAVINGS = {
    "given": "years=0..40; rate=0..12 step 0.5; deposit=100..5000 step 100",
    "where": "",
    "answer": "deposit * (1 + rate / 100)^years",
    "steps": "Savings grow {rate}% a year, so each year multiplies them by 1 + {rate}/100.\n"
    "{deposit} × (1 + {rate}/100)^{years} = {answer}",
}


@dataclass(frozen=True)
class _Setting:
    """Where the controls stand."""

    recipe: Recipe
    dials: dict[str, Variable]  # of numbers, and of the entries of lists
    numbers: dict[str, Fraction]  # by dial
    rows: Values  # of paired values
    budget: Budget  # of the whole picture

    def given(self, moved: Mapping[str, Fraction] = {}) -> Values:
        numbers, values = self.numbers | dict(moved), dict(self.rows)
        for given in self.recipe.givens:
            if isinstance(given, Sample):
                names = (f"{given.item.name}.{at + 1}" for at in range(given.size))
                values[given.item.name] = tuple(numbers[name] for name in names)
            elif isinstance(given, Variable):
                values[given.name] = numbers[given.name]
        return values

    def solved(self, moved: Mapping[str, Fraction] = {}) -> tuple[Values, Value]:
        """Raises LeitlabError where there is no answer."""
        values, failure = self.recipe.with_lets(self.given(moved), self.budget)
        if failure:
            raise failure
        return values, self.recipe.value("answer", self.recipe.answer, values, self.budget)

    def allows(self, values: Values) -> bool:
        """False too where the condition has no value."""
        try:
            return self.recipe.allows(values, self.budget)
        except RecipeError:
            return False


def build(knobs: Knobs) -> Scene:
    recipe = _recipe(knobs)
    setting = _setting(knobs, recipe)
    formula, values = recipe.formula, setting.given()
    used = recipe.needs(formula.names.values())
    ranked = sorted(setting.dials.values(), key=lambda dial: dial.name.split(".")[0] not in used)
    varied = {dial.name: dial for dial in ranked if dial.count > 1}
    try:
        values, answer = setting.solved()
        heights = _heights(answer)
        lines = "\n".join(working(recipe, values, answer)).replace("\n\n", "\n").split("\n")
        sentence = f"The answer is {with_unit(text_of(answer), with_raised_powers(recipe.unit))}."
    except LeitlabError as error:
        answer, heights, lines = None, (), [f"{formula.filled({})} is undefined"]
        sentence = f"The answer is undefined. {error.__cause__ or error}"
    steps = Steps("Working", lines, is_markdown=True, name="working")
    known = (values | setting.numbers).items()
    numbers = {name: float(value) for name, value in known if isinstance(value, Fraction | bool)}
    numbers = dict.fromkeys(recipe.lets, math.nan) | numbers if answer is None else numbers
    count = len(heights) or len(entries_of(formula))
    names = [f"answer{at + 1}" for at in range(count)] if count > 1 else ["answer"]
    numbers |= dict.fromkeys(names, math.nan) | dict(zip(names, map(float, heights), strict=False))
    title = f"{TITLE}: {formula.filled({})}"
    if not varied or isinstance(answer, str):
        hint = "Change a control." if knobs.controls() else _NO_SLIDER
        return Scene(title, [[steps]], sentence, hint, values=numbers)
    along = varied[knobs.choice("plot", varied, label="Plot against")]
    if isinstance(answer, Fraction):
        sentence += _effect(setting, along, answer)
    if recipe.where and not setting.allows(values):
        sentence += f" These numbers break the condition {recipe.where.filled({})}."
    return Scene(
        title,
        [[replace(_chart(setting, along, heights), name="chart"), steps]],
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
    key = "given"
    try:
        given = read_given(typed["given"])
        taken = {name for each in given for name in names_of(each)}
        let, unit = ("" if name in taken else knobs.setting(name) for name in ("let", "unit"))
        key = "let"
        more = {"given": given, "let": read_given(let), "unit": unit, "steps": steps}
        return read_recipe(typed | more)
    except LeitlabError as error:
        key = error.key.split("/")[0] if isinstance(error, RecipeError) else key
        raise knobs.refusal(key, str(error)) from None


def _setting(knobs: Knobs, recipe: Recipe) -> _Setting:
    setting = _Setting(recipe, {}, {}, {}, Budget(5 * MOST_STEPS))
    for given in recipe.givens:
        if isinstance(given, Table):
            labels, name = row_labels(given), given.names[0]
            label = knobs.choice(slider_key(name), labels, label=name)
            setting.rows.update(given.values_at(labels.index(label)))
            continue
        dials = entry_dials(given) if isinstance(given, Sample) else [given]
        for at, dial in enumerate(dials, 1):  # the entries of a list start spread out
            start = dial.at(dial.count * at // (len(dials) + 1))
            if at <= _MOST_ENTRIES:
                setting.dials[dial.name] = dial
                setting.numbers[dial.name] = _slider(knobs, dial, float(start))
            else:
                setting.numbers[dial.name] = read_number(knobs.setting(dial.name, shown(start)))
    return setting


def _slider(knobs: Knobs, variable: Variable, start: float) -> Fraction:
    key = slider_key(variable.name)
    if variable.count == 1:
        if knobs.setting(key, shown(variable.low)) != shown(variable.low):
            raise knobs.refusal(key, "It has one value. To change it, change 'given'.")
        return variable.low
    return exact(knobs.slider(key, slider_stops(variable), start, label=variable.name))


def _effect(setting: _Setting, along: Variable, answer: Fraction) -> str:
    """What a step of the plotted variable would do."""
    now = setting.numbers[along.name]
    stops = slider_stops(along)
    after = bisect_right(stops, float(now))
    beside = exact(stops[after if after < len(stops) else -2])
    try:
        change = _heights(setting.solved({along.name: beside})[1])[0] - answer
    except (LeitlabError, IndexError):
        return ""
    effect = f"{'rise' if change > 0 else 'fall'} by {rounded(abs(change))}"
    return (
        f" If {along.name} went from {shown(now)} to {shown(beside)}, "
        f"it would {effect if change else 'stay the same'}."
    )


def _heights(answer: Value) -> tuple[Fraction, ...]:
    """A number for each curve. Yes is 1, and no is 0."""
    entries = answer if isinstance(answer, tuple) else (answer,)
    return tuple(Fraction(entry) for entry in entries if isinstance(entry, Fraction | bool))


class _Point(NamedTuple):
    x: float
    y: float
    allowed: bool


def _chart(setting: _Setting, along: Variable, heights: tuple[Fraction, ...]) -> Chart:
    recipe = setting.recipe

    @cache
    def column(x: Fraction) -> tuple[_Point, ...]:
        with suppress(LeitlabError):
            values, answer = setting.solved({along.name: x})
            allowed = setting.allows(values)
            return tuple(_Point(float(x), float(y), allowed) for y in _heights(answer))
        return ()

    def point(curve: int, x: Fraction) -> _Point | None:
        return points[curve] if curve < len(points := column(x)) else None

    stops = xs = along.spread(_POINTS)
    if along.count <= _POINTS:
        xs = [along.low + (along.high - along.low) * at / (_POINTS - 1) for at in range(_POINTS)]
        # A count, or a sum up to this variable, has no values in between.
        xs = [] if recipe.is_count() or (along.is_whole and _has_range(recipe)) else xs
    names = entries_of(recipe.formula)
    count = min(max(len(heights), len(names), 1), _MOST_CURVES)
    series = []
    for curve in range(count):
        name = "" if count == 1 else names[curve] if names else f"answer{curve + 1}"
        lines = list(_lines([point(curve, x) for x in xs], partial(point, curve), name, curve))
        found = [] if lines else [each for x in stops if (each := point(curve, x))]
        series += lines or [
            Series(name, [p.x for p in found], [p.y for p in found], "points", curve)
        ]
    if marks := [float(height) for height in heights[:count]]:
        now = float(setting.numbers[along.name])
        series.append(Series("now", [now] * len(marks), marks, "marker", "accent"))
    others = ((name, value) for name, value in setting.given().items() if name != along.name)
    held = [f"{k} = {shown(value)}" for k, value in others if isinstance(value, Fraction)]
    label = (
        "yes = 1" if recipe.formula.is_condition else with_raised_powers(recipe.unit) or "answer"
    )
    return Chart(
        f"With {', '.join(held)}" if 0 < len(held) <= _MOST_NAMED else f"As {along.name} changes",
        Axis(along.name, float(along.low), float(along.high), along.is_whole),
        _answer_axis(label, [float(y) for each in series for y in each.y], count),
        series,
        control=slider_key(along.name),
    )


def _has_range(recipe: Recipe) -> bool:
    return any(".." in formula.text for formula in (recipe.formula, *recipe.lets.values()))


def _lines(
    curve: list[_Point | None], point: Callable[[Fraction], _Point | None], name: str, tone: int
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

    label = "" if tone else "ruled out"
    for kind, run in groupby(pairwise(curve), style):
        pairs = list(run)
        points = list(filter(None, [pairs[0][0], *(right for _, right in pairs)]))
        x, y = [each.x for each in points], [each.y for each in points]
        if kind == "line":
            yield Series(name, x, y, "line", tone)
            name = ""
        elif kind:
            yield Series(label, x, y, "dashed", "muted")
            label = ""


def _answer_axis(label: str, answers: list[float], curves: int) -> Axis:
    """One curve's takes in 0, so that another slider is seen to change its shape.

    Several are seen against each other, and an interval's ends would run together.
    """
    answers = answers if curves > 1 and answers else [0, *answers]
    low, high = min(answers), max(answers)
    return Axis(label, low, high if high > low else low + max(abs(low), 1))

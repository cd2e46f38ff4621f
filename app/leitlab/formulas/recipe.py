"""An author's problem: its variables, the condition on them, its answer and its steps."""

import ast
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from leitlab.errors import LeitlabError, PartError
from leitlab.formulas.filling import fill, names_in
from leitlab.formulas.formula import Formula, read_formula
from leitlab.formulas.variables import MOST_VARIABLES, Variable, read_variable, rounded, shown

Values = dict[str, Fraction]

TRIES = 2000
_ENOUGH = 200  # sound draws, after which a trial of many possible ones ends
_FEWEST = 20  # of TRIES. At this rate, a draw fails less than once in 100 million
_MEASURED = 10**15  # a number such as 6.02e23 is whole only because it was rounded


class RecipeError(PartError):
    """`key` is given, where or answer."""


@dataclass(frozen=True)
class Recipe:
    variables: tuple[Variable, ...]
    where: Formula | None
    answer: Formula
    steps: tuple[str, ...]

    def allows(self, values: Values) -> bool:
        return self.where is None or bool(_value("where", self.where, values))

    def surely_allows(self, values: Values) -> bool:
        """False too where the condition has no value."""
        try:
            return self.allows(values)
        except RecipeError:
            return False

    def draw(self, rng: Random) -> tuple[Values, Fraction]:
        """Numbers that meet the condition, and their answer. A draw with no answer is redrawn."""
        failure = None
        for values in self._candidates(rng):
            try:
                if self.allows(values):
                    return values, _value("answer", self.answer, values)
            except RecipeError as error:
                failure = failure or error
        raise failure or self._too_strict(0)

    def try_draws(self) -> None:
        """Raises if a draw has no answer, or if draws are too hard to find."""
        sound: list[Values] = []
        for values in self._candidates(Random(0)):
            if self._try(values):
                sound.append(values)
            if len(sound) == _ENOUGH and self._count > TRIES:
                break
        if len(sound) < (_FEWEST if self._count > TRIES else 1):
            raise self._too_strict(len(sound))
        for variable in self.variables:  # in a long range, chance would miss these
            for edge in (variable.low, variable.high, variable.nearest(Fraction(0))):
                for values in sound[:5]:
                    self._try(values | {variable.name: edge})

    def working(self, values: Values, answer: Fraction) -> list[str]:
        """The steps with their numbers. Only the last shows the answer."""
        numbers = {name: shown(value) for name, value in values.items()}
        result = rounded(answer)
        steps = [fill(step, numbers | {"answer": result}) for step in self.steps]
        for index, step in enumerate(self.steps):
            if "answer" in names_in(step):
                return [*steps[:index], "\n\n".join(steps[index:])]
        signed = {name: f"({text})" if text[0] == "-" else text for name, text in numbers.items()}
        return [*(steps or [self.answer.filled({})]), f"{self.answer.filled(signed)} = {result}"]

    @property
    def _count(self) -> int:
        return math.prod(variable.count for variable in self.variables)

    def _candidates(self, rng: Random) -> Iterator[Values]:
        """Random draws. When there are few, each comes once, so that none is missed."""
        count = self._count
        few = rng.sample(range(count), count) if count <= TRIES else None
        for number in few or (rng.randrange(count) for _ in range(TRIES)):
            values = {}
            for variable in self.variables:
                number, index = divmod(number, variable.count)
                values[variable.name] = variable.at(index)
            yield values

    def _try(self, values: Values) -> bool:
        if allowed := self.allows(values):
            _value("answer", self.answer, values)
        return allowed

    def _too_strict(self, held: int) -> RecipeError:
        how = f"holds too rarely: in {held} of {TRIES:,} draws" if held else "never holds"
        if not held and self._count > TRIES:
            how += f" in {TRIES:,} draws"
        return RecipeError("where", f"This 'where' {how}. Loosen it, or change 'given'.")


def _value(key: str, formula: Formula, values: Values) -> Fraction:
    try:
        return formula.value(values)
    except LeitlabError as error:
        used = dict.fromkeys(formula.names.values())
        numbers = ", ".join(f"{name} = {shown(values[name])}" for name in used)
        fix = f" It happens with {numbers}. Change 'given', or rule that out in 'where'."
        raise RecipeError(key, f"{error}{fix if used else ''}") from None


def read_draws(given: Mapping[str, Any]) -> Recipe:
    """From a challenge's `given` and `where`, which draw numbers and work out no answer."""
    return read_recipe({**given, "answer": "0"})


def read_recipe(declared: Mapping[str, Any]) -> Recipe:
    """From `given`, which maps each name to its values as text, `where`, `answer` and `steps`."""
    with RecipeError.blaming("given"):
        if not 0 < len(declared["given"]) <= MOST_VARIABLES:
            raise LeitlabError(f"'given' needs from 1 to {MOST_VARIABLES} variables.")
        variables = tuple(read_variable(*pair) for pair in declared["given"].items())
    names = tuple(declared["given"])
    with RecipeError.blaming("where"):
        where = read_formula(declared["where"], names, True) if declared.get("where") else None
    with RecipeError.blaming("answer"):
        answer = read_formula(declared["answer"], names)
    return Recipe(variables, where, answer, tuple(declared.get("steps", ())))


def is_always_whole(formula: Formula, variables: Iterable[Variable]) -> bool:
    """Whether the answer is a count. Told from the form, so that the draw never matters."""
    by_name = {variable.name: variable for variable in variables}
    lows = {key: value for key, value in formula.numbers.items() if value.denominator == 1}
    lows |= {key: by_name[n].low for key, n in formula.names.items() if by_name[n].is_whole}
    lows = {key: value for key, value in lows.items() if abs(value) < _MEASURED}

    def whole(node: ast.expr) -> bool:
        match node:
            case ast.Name(id=name):
                return name in lows
            case ast.UnaryOp(operand=operand):
                return whole(operand)
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Mod()):
                return whole(node.left) and whole(node.right)
            case ast.BinOp(op=ast.Pow(), right=ast.Name(id=name)):
                return whole(node.left) and lows.get(name, -1) >= 0
            case ast.BinOp(op=ast.FloorDiv()) | ast.Call(func=ast.Name(id="round"), args=[_]):
                return True
            case ast.Call(func=ast.Name(id="abs" | "min" | "max"), args=arguments):
                return all(map(whole, arguments))
            case ast.Call(func=ast.Name(id=name)):
                return name in ("floor", "ceil", "factorial", "comb")
        return False

    return whole(formula.tree)


def rounded_places(formula: Formula) -> int | None:
    """The decimals of a formula that is `round(x, 2)`, or the like."""
    match formula.tree:
        case ast.Call(func=ast.Name(id="round"), args=[_, ast.Name(id=places)]):
            return int(formula.numbers.get(places, 0)) or None
    return None

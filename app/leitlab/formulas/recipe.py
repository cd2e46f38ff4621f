"""An author's problem: its variables, its middle numbers, its answer and the usual slips."""

import ast
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, NamedTuple

from leitlab.errors import LeitlabError, PartError, suggestion
from leitlab.formulas.arithmetic import Undefined
from leitlab.formulas.counts import Lows, is_always_whole, rounded_places, whole_names
from leitlab.formulas.evaluation import MOST_STEPS, Budget
from leitlab.formulas.filling import filled, formulas_in, names_in, told
from leitlab.formulas.formula import NAME, QUOTED, Formula, read_formula
from leitlab.formulas.given import Given, Table, read_givens
from leitlab.formulas.precision import Tolerance, coarsest_unit
from leitlab.formulas.variables import (
    MOST_VARIABLES,
    Value,
    Values,
    Variable,
    check_name,
    read_number,
    rounded,
    shown,
    text_of,
)
from leitlab.text import printable, shortened

TRIES = 2000
LONGEST_ANSWER = 20  # numbers
_ENOUGH = 200  # sound draws, after which a trial of many possible ones ends
_RAREST = 100  # draws for each sound one. At this rate, a draw fails less than once in 100 million
_MOST_WORK = 5 * MOST_STEPS  # of all the tries together

Term = Formula | str  # a str is an answer in words, just as its author wrote it


class RecipeError(PartError):
    """`key` is a key of the problem, and perhaps a part of it: answer, let/tp or mistakes/0/why."""


class Slip(NamedTuple):
    answer: Term
    why: str


class Draw(NamedTuple):
    values: Values  # of `given` and `let`
    answer: Value
    slips: Mapping[int, Value]  # by their place in `mistakes`, if they differ from the answer


@dataclass(frozen=True)
class Recipe:
    givens: tuple[Given, ...]
    lets: Mapping[str, Formula]
    where: Formula | None
    answer: Term
    words: Values  # the words that a formula may name, each standing for itself
    question: str
    steps: tuple[str, ...]
    mistakes: tuple[Slip, ...]
    choices: tuple[str, ...]
    tolerance: Tolerance | None
    unit: str

    @cached_property
    def lows(self) -> Lows:
        return whole_names(self.givens, self.lets)

    @cached_property
    def places(self) -> int | None:
        is_free = self.tolerance or isinstance(self.answer, str)
        return None if is_free else rounded_places(self.formula, self.lets)

    @cached_property
    def explanations(self) -> dict[str, str]:
        """The steps and the slips' reasons, by their keys."""
        steps = {f"steps/{index}": step for index, step in enumerate(self.steps)}
        return steps | {f"mistakes/{at}/why": slip.why for at, slip in enumerate(self.mistakes)}

    @property
    def formula(self) -> Formula:
        assert isinstance(self.answer, Formula)
        return self.answer

    def is_count(self, entry: int | None = None) -> bool:
        return not self.tolerance and is_always_whole(self.formula, self.lows, entry)

    def needs(self, names: Collection[str]) -> set[str]:
        """These names, and all that they are worked out from."""
        needed = set(names)
        for name, formula in reversed(list(self.lets.items())):
            if name in needed:
                needed.update(formula.names.values())
        return needed

    def shown(self, values: Values) -> dict[str, str]:
        """A given number keeps every digit, and one that was worked out is rounded."""
        return {k: text_of(v, rounded if k in self.lets else shown) for k, v in values.items()}

    def text(self, template: str, values: Values, budget: Budget | None = None) -> str:
        """With its names and formulas filled in."""
        if "{" not in template:
            return template
        template = told(template, values)
        used = {name: values[name] for name in names_in(template) if name in values}
        return filled(template, values, self.shown(used), budget=budget)

    def with_lets(self, drawn: Values, budget: Budget) -> tuple[Values, RecipeError | None]:
        """The middle numbers that have a value, and why the first of the others has none."""
        values, failure = dict(drawn), None
        for name, formula in self.lets.items():
            try:
                values[name] = self.value(f"let/{name}", formula, values, budget)
            except RecipeError as error:
                failure = failure or error
            except KeyError:  # it needs one that has no value
                continue
        return values, failure

    def allows(self, values: Values, budget: Budget) -> bool:
        """True too if the condition needs a middle number that has no value."""
        try:
            holds = self.where is None or self.value("where", self.where, values, budget)
        except KeyError:
            return True
        if isinstance(holds, tuple):
            raise RecipeError("where", "This gives a list of yeses and noes. Put it in all( ).")
        return bool(holds)

    def value(self, key: str, term: Term, values: Values, budget: Budget | None = None) -> Value:
        if isinstance(term, str):
            with RecipeError.blaming(key):
                return self.text(term, values, budget)
        known: dict[str, Any] = self.words | values
        try:
            result: Any = term.value(known, budget)
        except Undefined as error:
            used = [name for name in self.needs(term.names.values()) if name not in self.lets]
            fix = "Change 'given', or rule that out in 'where'."
            raise RecipeError(key, f"{error}{_happens_with(used, values, fix)}") from error
        except LeitlabError as error:
            raise RecipeError(key, str(error)) from None
        value: Value = result
        return value

    def are_apart(self, one: Value, other: Value) -> bool:
        """Whether nothing that is typed can be right for both."""
        if isinstance(one, tuple) and isinstance(other, tuple):
            return any(map(self.are_apart, one, other))
        if not (isinstance(one, Fraction) and isinstance(other, Fraction)):
            return one != other
        size = float(max(abs(one), abs(other)))
        if self.tolerance:
            return abs(one - other) > 2 * self.tolerance.around(size)
        if self.places is not None:
            return abs(one - other) > Fraction(10) ** -self.places / 2
        return abs(one - other) > (0 if self._is_all_counts else coarsest_unit(size))

    def draw(self, rng: Random) -> Draw:
        """A draw is redrawn if it has no answer, or if a slip would give the answer too."""
        failure = None
        for drawn, budget in _while_affordable(self._candidates(rng)):
            try:
                if draw := self._try(drawn, budget):
                    if not (alike := self._lucky_slips(draw)):
                        return draw
                    failure = failure or _coincides(alike[0], "in every draw")
            except RecipeError as error:
                failure = failure or error
        raise failure or self._too_strict(0, TRIES)

    def try_draws(self) -> None:
        """Raises if a draw has no answer, if draws are too hard to find, or if a slip is none."""
        allowed: list[Draw] = []
        sound = tried = 0
        for drawn, budget in _while_affordable(self._candidates(Random(0))):
            tried += 1
            if draw := self._try(drawn, budget):
                allowed.append(draw)
                sound += not self._lucky_slips(draw)
            if sound == _ENOUGH and self._count > TRIES:
                break
        fewest = 1 if tried == self._count else tried / _RAREST
        if len(allowed) < fewest:
            raise self._too_strict(len(allowed), tried)
        for index in range(len(self.mistakes)):
            if all(index not in draw.slips for draw in allowed):
                raise _coincides(index, "in every draw")
        if sound < fewest:
            lucky = [index for draw in allowed for index in self._lucky_slips(draw)]
            raise _coincides(max(set(lucky), key=lucky.count), "in too many draws")
        if tried < self._count:
            for drawn, budget in _while_affordable(self._at_the_ends(allowed[:5])):
                self._try(drawn, budget)

    def _at_the_ends(self, draws: list[Draw]) -> Iterator[Values]:
        """In a long range, chance would miss these."""
        for draw, variable in product(draws, self.givens):
            if isinstance(variable, Variable):
                drawn = {k: v for k, v in draw.values.items() if k not in self.lets}
                for end in {variable.low, variable.high, variable.nearest(Fraction(0))}:
                    yield drawn | {variable.name: end}

    @cached_property
    def _count(self) -> int:
        return math.prod(given.count for given in self.givens)

    @cached_property
    def _is_all_counts(self) -> bool:
        return self.is_count()

    def _candidates(self, rng: Random) -> Iterator[Values]:
        """Random draws. When there are few, each comes once, so that none is missed."""
        count = self._count
        few = rng.sample(range(count), count) if count <= TRIES else None
        for number in few or (rng.randrange(count) for _ in range(TRIES)):
            values: Values = {}
            for given in self.givens:
                number, index = divmod(number, given.count)
                values |= given.values_at(index)
            yield values

    def _try(self, drawn: Values, budget: Budget) -> Draw | None:
        """None if `where` rules these out. Raises if anything to be shown has no value."""
        values, failure = self.with_lets(drawn, budget)
        if not self.allows(values, budget):
            return None
        if failure:
            raise failure
        choices = [str(self.value("choices", each, values, budget)) for each in self.choices]
        answer = self._answer("answer", self.answer, values, choices, budget)
        known = values | {"answer": answer}
        texts = {"question": self.question, "unit": self.unit, **self.explanations}
        for key, text in texts.items():
            with RecipeError.blaming(key):
                budget.spend(len(text) / 200)
                for formula in formulas_in(told(text, values), known).values():
                    self.value(key, formula, known, budget)
        slips = {}
        for index, slip in enumerate(self.mistakes):
            key = f"mistakes/{index}/answer"
            slips[index] = self._answer(key, slip.answer, values, choices, budget)
            if (kind := _kind(slips[index])) != _kind(answer):
                raise RecipeError(
                    key, f"This mistake gives {kind}, and the answer {_kind(answer)}."
                )
        return Draw(values, answer, {i: v for i, v in slips.items() if self.are_apart(v, answer)})

    def _answer(
        self, key: str, term: Term, values: Values, choices: list[str], budget: Budget
    ) -> Value:
        """Words are spelt as their choice is."""
        answer = self.value(key, term, values, budget)
        if isinstance(answer, str) and isinstance(term, Formula):
            answer = self.value(key, answer, values, budget)  # words may hold {names}
        if isinstance(answer, tuple):
            if not (0 < len(answer) <= LONGEST_ANSWER and all(map(_is_number, answer))):
                raise RecipeError(key, f"A list in an answer holds 1 to {LONGEST_ANSWER} numbers.")
            answer = answer if len(answer) > 1 else answer[0]
        if not choices:
            return answer
        if (word := text_of(answer)) in choices:  # Co and CO may both be choices
            return word
        alike = [choice for choice in choices if choice.casefold() == word.casefold()]
        if len(alike) != 1:
            hint = suggestion(word[:200], [text[:200] for text in choices])
            message = f"This gives '{shortened(word)}', which is not among the choices. {hint}"
            raise RecipeError(key, printable(message))
        return alike[0]

    def _lucky_slips(self, draw: Draw) -> list[int]:
        """To redraw for a word would make it never the answer, so there the slip is left out."""
        if isinstance(draw.answer, str | bool):
            return []
        return [index for index in range(len(self.mistakes)) if index not in draw.slips]

    def _too_strict(self, held: int, tried: int) -> RecipeError:
        how = f"holds too rarely: in {held} of {tried:,} draws" if held else "never holds"
        if not held and self._count > tried:
            how += f" in {tried:,} draws"
        return RecipeError("where", f"This 'where' {how}. Loosen it, or change 'given'.")


def _while_affordable(draws: Iterable[Values]) -> Iterator[tuple[Values, Budget]]:
    """Each with a budget of its own, until they have cost too much together."""
    work = 0.0
    for drawn in draws:
        yield drawn, (budget := Budget())
        if (work := work + budget.spent) > _MOST_WORK:
            return


def _is_number(value: object) -> bool:
    return isinstance(value, Fraction)


def _kind(value: Value) -> str:
    if isinstance(value, tuple):
        return f"a list of {len(value)}"
    return "a number" if _is_number(value) else "words" if type(value) is str else "yes or no"


def _happens_with(names: Collection[str], values: Values, fix: str) -> str:
    numbers = (f"{k} = {shortened(text_of(v, shown))}" for k, v in values.items() if k in names)
    return f" It happens with {listed}. {fix}" if (listed := ", ".join(numbers)) else ""


def _coincides(index: int, when: str) -> RecipeError:
    return RecipeError(
        f"mistakes/{index}/answer",
        f"This mistake gives the right answer {when}, or comes too near to be told from it. "
        "Change it or 'given', or set a smaller 'tolerance'.",
    )


def read_draws(given: Mapping[str, Any]) -> Recipe:
    """From a challenge's `given`, `let` and `where`, which draw numbers and work out no answer."""
    return read_recipe({**given, "answer": "0"})


def read_recipe(declared: Mapping[str, Any]) -> Recipe:
    """From a problem's keys, and perhaps its `question`. `given` holds each value as text."""
    with RecipeError.blaming("given"):
        givens = read_givens(declared["given"])
    choices = tuple(declared.get("choices", ()))
    scope = _Scope(givens, choices, declared.get("let", {}))
    with RecipeError.blaming("where"):
        where = scope.read(declared["where"], True) if declared.get("where") else None
    with RecipeError.blaming("answer"):
        answer = declared["answer"] if declared["answer"] in choices else None
        answer = answer or scope.read(declared["answer"])
    in_words = isinstance(answer, str) or scope.gives_words(answer)
    mistakes = []
    for index, slip in enumerate(declared.get("mistakes", ())):
        with RecipeError.blaming(f"mistakes/{index}/answer"):
            mistakes.append(Slip(scope.read_slip(slip["answer"], in_words), slip["why"]))
    for key in ("tolerance", "unit"):
        if declared.get(key) and (in_words or choices or answer.is_condition):
            raise RecipeError(key, f"'{key}' is for a number that is typed. Remove it.")
    with RecipeError.blaming("tolerance"):
        tolerance = _tolerance(declared["tolerance"]) if declared.get("tolerance") else None
    return Recipe(
        givens,
        scope.lets,
        where,
        answer,
        scope.words,
        declared.get("question", ""),
        tuple(declared.get("steps", ())),
        tuple(mistakes),
        choices,
        tolerance,
        declared.get("unit", ""),
    )


def _tolerance(text: str) -> Tolerance:
    number = text.removeprefix("±").removesuffix("%").strip()
    is_relative = text.endswith("%")
    with suppress(LeitlabError):
        size = read_number(number)
        if is_relative and 0 < size < 100:
            return Tolerance(f"{shown(size)}% of the answer", float(size / 100), True)
        if not is_relative and size > 0:
            return Tolerance(shown(size), float(size), False)
    raise LeitlabError("A tolerance is a number above 0, such as 0.005, or a share, such as 2%.")


class _Scope:
    """The names that a problem's formulas may use, and which of them hold words or yes and no."""

    def __init__(
        self, givens: tuple[Given, ...], choices: tuple[str, ...], lets: Mapping[str, str]
    ) -> None:
        self._names = [name for given in givens for name in given.names]
        self._keys = {name: ", ".join(given.names) for given in givens for name in given.names}
        tables = (given for given in givens if isinstance(given, Table))
        rows = (zip(table.names, row, strict=True) for table in tables for row in table.rows)
        cells = [(name, cell) for row in rows for name, cell in row if isinstance(cell, str)]
        self._texts = {*choices, *(cell for _, cell in cells)}
        self._has_choices = bool(choices)
        nameable = self._texts - {*self._names, *lets, "yes", "no"}
        self.words: Values = {word: word for word in sorted(nameable) if re.fullmatch(NAME, word)}
        self._worded = {**self.words, **dict(reversed(cells))}  # with a word that each may hold
        self.lets: dict[str, Formula] = {}
        if len(lets) > MOST_VARIABLES:
            raise RecipeError("let", f"'let' is over the limit of {MOST_VARIABLES} names.")
        for name, text in lets.items():
            with RecipeError.blaming(f"let/{name}"):
                self._declare(name, text, [each for each in lets if each not in self._names])

    def _declare(self, name: str, text: str, later: list[str]) -> None:
        check_name(name)
        if name in self._names:
            raise LeitlabError(f"'{name}' is in 'given' already. Rename one.")
        try:
            self.lets[name] = formula = self.read(text)
        except LeitlabError:
            if early := next((word for word in re.findall(NAME, text) if word in later), None):
                fix = "Use another name" if early == name else f"Move '{early}' above '{name}'"
                raise LeitlabError(f"'{early}' is used before it is worked out. {fix}.") from None
            raise
        self._names.append(name)
        if self.gives_words(formula):
            self._worded[name] = name

    def read(self, text: str, is_condition: bool | None = None) -> Formula:
        conditions = [name for name, formula in self.lets.items() if formula.is_condition]
        quoted = {each: each[1:-1] for each in re.findall(QUOTED, text)}
        self.words |= quoted
        self._worded |= quoted
        formula = read_formula(
            text, (*self._names, *self.words), is_condition, conditions=conditions
        )
        self.gives_words(formula)
        self._texts.update(quoted.values())
        return formula

    def read_slip(self, text: str, in_words: bool) -> Term:
        if text in self._texts and text not in self._names and (in_words or self._has_choices):
            return text
        try:
            return self.read(text.lower() if text in ("Yes", "No") else text)
        except LeitlabError:
            if not in_words:
                raise
            return text

    def gives_words(self, formula: Formula) -> bool:
        """Words can be chosen between, or compared by = and !=. Raises at any other use."""

        def word_of(node: ast.AST) -> str:
            if isinstance(node, ast.Name):
                name = formula.names.get(node.id, "")
                return name if name in self._worded else ""
            parts = [word_of(part) for part in ast.iter_child_nodes(node)]
            if not (name := next(filter(None, parts), "")):
                return ""
            match node:
                case ast.IfExp() if all(parts[1:]) and not parts[0]:
                    return name
                case ast.Compare(ops=[ast.Eq() | ast.NotEq()]) if parts[0] and parts[-1]:
                    self._check_compared(parts[0], parts[-1])
                    return ""
            word = printable(shortened(str(self._worded[name])))
            cause = f"'{word}' is not a plain number, such as 1200, -0.5 or 3e8"
            if name not in self._keys:
                raise LeitlabError(f"{cause}. Words can only be chosen between, or compared by =.")
            raise RecipeError(f"given/{self._keys[name]}", f"{cause}, and {name} is used as one.")

        return bool(self._worded and word_of(formula.tree))

    def _check_compared(self, *names: str) -> None:
        """A misspelt word would just never be equal."""
        for word in (name[1:-1] for name in names if re.fullmatch(QUOTED, name)):
            if word not in self._texts:
                hint = suggestion(word, sorted(text[:200] for text in self._texts))
                raise LeitlabError(printable(f"Nothing here can be '{shortened(word)}'. {hint}"))

"""What the names of a declared example stand for, and its formulas worked out with them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from leitlab.errors import LeitlabError
from leitlab.examples.samples import Floats
from leitlab.formulas.arithmetic import exact
from leitlab.formulas.arrays import evaluate_arrays
from leitlab.formulas.evaluation import Budget
from leitlab.formulas.filling import fill, is_arithmetic, places
from leitlab.formulas.formula import MOST_CHARACTERS, NAME, WORDS, Formula, read_formula
from leitlab.formulas.functions import DRAWS
from leitlab.formulas.variables import rounded
from leitlab.text import printable, shortened

MOST_WORK = 400_000  # in the steps of a budget, for one picture
_KEPT_IN_A_STEP = 50  # numbers
_MOST_SHOWN = 12  # of a list's numbers, in a sentence
_WORD = re.compile(rf"(?<!\w)({NAME})(\s*\()?")
_LOOP = re.compile(rf"(?i)\bfor\s+({NAME})")


class DeclarationError(LeitlabError):
    """`keys` lead from an example to the part of it that is at fault."""

    def __init__(self, keys: tuple[str, ...], cause: str, example: str = "") -> None:
        place = f", at {' > '.join(keys)}" if keys else ""
        super().__init__(printable(f"The example {example} has a fault{place}. {cause}"))
        self.keys, self.cause = keys, cause


@contextmanager
def within(*keys: str) -> Iterator[None]:
    """Puts `keys` before the place of any fault."""
    try:
        yield
    except DeclarationError as error:
        raise DeclarationError(keys + error.keys, error.cause) from None
    except LeitlabError as error:
        raise DeclarationError(keys, str(error)) from None


class _Function(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    body: str

    def misused(self) -> LeitlabError:
        return LeitlabError(f"Write it as {self.name}({', '.join(self.parameters)}).")

    def written_out(self, arguments: Sequence[str]) -> str:
        """An argument that draws at random is drawn once, however often the body uses it."""
        if len(arguments) != len(self.parameters):
            raise self.misused()
        body, given = self.body, {}
        for parameter, argument in zip(self.parameters, arguments, strict=True):
            own = f"{parameter}__{self.name}"
            if any(call and word.lower() in DRAWS for word, call in _WORD.findall(argument)):
                body = f"[{body} for {own} in [{argument}]][1]"
            else:
                given[own] = f"({argument})"
        return f"({_renamed(body, given)})"


class Scope:
    def __init__(self) -> None:
        self.words: dict[str, str] = {}  # what `{name}` shows, where that is not a number
        self.later: Sequence[str] = ()  # names that will be defined
        self._known: dict[str, Floats] = {}
        self._options: set[str] = set()
        self._conditions: tuple[str, ...] = ()
        self._functions: tuple[_Function, ...] = ()
        self._budget = Budget(MOST_WORK)

    def define(self, name: str, value: ArrayLike, is_condition: bool = False) -> None:
        if name in ("x", "y"):
            raise LeitlabError(
                f"{name} stands for a chart's axis. Use another name, such as {name}s."
            )
        if _checked(name) in self._known:
            raise LeitlabError(f"'{name}' already stands for something above. Rename one of them.")
        self._known[name] = np.asarray(value, np.float64)
        self._conditions += (name,) * is_condition

    def define_option(self, word: str, place: int) -> None:
        """Two choices may share a word, if it has the same place in both."""
        if word not in self._options or self._known[word] != place:
            self.define(word, place)
            self._options.add(word)

    def define_function(self, name: str, parameters: Sequence[str], body: str) -> None:
        self.read(body, None, tuple(map(_checked, parameters)))
        words = [*parameters, *set(_LOOP.findall(body))]
        if len(set(words)) < len(words) or name in (f.name for f in self._functions):
            raise LeitlabError("One name stands for two things here. Rename one of them.")
        # Its own names are made unlike any other, so that writing a call out confuses none.
        own = {word: f"{word}__{name}" for word in words}
        body = _expanded(_renamed(body, own), self._functions)
        self._functions += (_Function(name, tuple(parameters), body),)

    def values(self) -> dict[str, float]:
        single = (name for name, value in self._known.items() if not value.ndim)
        return {name: float(self._known[name]) for name in single if name not in self._options}

    def read(self, text: str, is_condition: bool | None, more: tuple[str, ...] = ()) -> Formula:
        names = (*self._known, *more)
        try:
            return _read(text, names, is_condition, self._conditions, self._functions)
        except LeitlabError:
            for word, call in _WORD.findall(text):
                if not call and word in self.later and word not in names:
                    fix = "A formula can use only the names above it"
                    raise LeitlabError(f"'{word}' has no value yet. {fix}.") from None
                for function in self._functions:
                    if not call and word == function.name and word not in names:
                        raise function.misused() from None
            raise

    def evaluate(
        self,
        formula: Formula,
        rng: np.random.Generator | None = None,
        more: Mapping[str, ArrayLike] = {},
        over: Mapping[str, Floats] = {},
    ) -> Floats:
        """A list in `more` goes entry by entry with others. Each point `over` is one number."""
        if formula.is_random and not rng:
            raise LeitlabError("Draw at random only under 'let', and use that name here.")
        found = evaluate_arrays(formula, {**self._known, **more}, over, rng, self._budget)
        self._budget.spend(found.size / _KEPT_IN_A_STEP)  # even a bare name is kept, or drawn
        return found

    def numbers(self, text: str, **over: Floats) -> Floats:
        return self.evaluate(self.read(text, None, tuple(over)), over=over)

    def number(self, text: str) -> float:
        return single(self.numbers(text))

    def count(self, text: str, least: int, most: int) -> int:
        number = round(self.number(text), 9)
        if not (least <= number <= most and number.is_integer()):
            raise LeitlabError(f"This is {number:g}. Give a whole number from {least} to {most:,}.")
        return int(number)

    def filled(self, text: str) -> str:
        """Braces in maths are LaTeX's own unless they hold a formula, and so are a set's."""
        shown = dict(self.words)
        for place, in_maths in places(text):
            written = place[2]
            used = {word for word, _ in _WORD.findall(written)}
            is_ours = not used.isdisjoint([*self._known, *(f.name for f in self._functions)])
            # One whose names are all misspelt is still a fault.
            looks_ours = not in_maths and (re.fullmatch(NAME, written) or is_arithmetic(written))
            if written in shown or not (is_ours or looks_ours):
                continue
            try:
                formula = self.read(written, None)
            except LeitlabError as error:
                if in_maths:
                    continue
                raise LeitlabError(f"In {{{shortened(written)}}}: {error}") from None
            shown[written] = _shown(self.evaluate(formula), formula.is_condition)
        return fill(text, shown)


def single(found: Floats) -> float:
    if found.ndim:
        raise LeitlabError("One number is needed here, not a list. Sum it up, as with mean().")
    return float(found)


def _checked(name: str) -> str:
    if not re.fullmatch(NAME, name) or name.lower() in WORDS:
        fix = "Use one word of letters, digits and _, other than and, or and not"
        raise LeitlabError(f"'{shortened(name)}' cannot be a name. {fix}.")
    return name


def _shown(value: Floats, is_condition: bool) -> str:
    if value.ndim:
        first = [_shown(entry, is_condition) for entry in value.ravel()[:_MOST_SHOWN]]
        return ", ".join(first + ["..."] * (value.size > _MOST_SHOWN))
    if not abs(value) < 1e300:
        return "undefined"
    if is_condition:
        return "yes" if value else "no"
    return rounded(exact(f"{float(value):.14g}"))


@lru_cache(maxsize=1024)
def _read(
    text: str,
    names: tuple[str, ...],
    is_condition: bool | None,
    conditions: tuple[str, ...],
    functions: tuple[_Function, ...],
) -> Formula:
    text = _expanded(text, functions)
    return read_formula(text, names, is_condition, conditions=conditions, draws=True)


def _renamed(text: str, new: dict[str, str]) -> str:
    return _WORD.sub(lambda word: word[0] if word[2] else new.get(word[1], word[0]), text)


def _expanded(text: str, functions: tuple[_Function, ...]) -> str:
    """With the author's functions written out, from the right, so that inner calls come first."""
    by_name, loops = {function.name: function for function in functions}, _LOOP.findall(text)
    for call in reversed(list(_WORD.finditer(text))):
        if not (call[2] and (function := by_name.get(call[1]))):
            continue
        arguments, end = _arguments(text, call.end())
        for word, is_called in _WORD.findall(function.body):
            if word in loops and not is_called:
                problem = f"{function.name} uses the '{word}' from above, which a loop here hides"
                raise LeitlabError(f"{problem}. Give the loop another name.")
        text = f"{text[: call.start()]}{function.written_out(arguments)}{text[end:]}"
        if len(text) > MOST_CHARACTERS:
            raise LeitlabError(
                f"With its functions written out, this is over the limit of {MOST_CHARACTERS} "
                "characters. Name a part of it under 'let'."
            )
    return text


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """Those of the call whose bracket opens just before `start`, and where the call ends."""
    arguments, depth = [], 0
    for at in range(start, len(text)):
        if not depth and text[at] in ",)":
            arguments.append(text[start:at].strip())
            start = at + 1
            if text[at] == ")":
                return [] if arguments == [""] else arguments, start
        depth += (text[at] in "([") - (text[at] in ")]")
    raise LeitlabError("A bracket is never closed.")

"""The values that a problem's variable can take, and how a number is shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from leitlab.errors import LeitlabError
from leitlab.formulas.arithmetic import exact
from leitlab.formulas.formula import NAME, NUMBER, WORDS
from leitlab.text import printable, shortened

Value = Fraction | tuple[Fraction, ...] | bool | str
Values = dict[str, Value]

MOST_VARIABLES = 30
MOST_VALUES = 10**12
_MOST_DIGITS = 15
_MOST_STOPS = 1001
_RANGE = re.compile(r"(\S+?) ?\.\. ?(\S+)(?: step (\S+))?")


def shown(number: Fraction) -> str:
    """Every digit of a number that has at most 15, with no noise from floats."""
    decimal = Decimal(f"{float(number):.{_MOST_DIGITS}g}").normalize()
    return f"{decimal:f}" if -7 < decimal.adjusted() < 15 else f"{decimal:e}".replace("+", "")


def rounded(number: Fraction) -> str:
    """A result: whole if it is short, and otherwise to four digits, or two decimals if more."""
    if number.denominator == 1 and abs(number) < 10**_MOST_DIGITS:
        return shown(number)
    if exact(f"{float(number):.8g}") == number:
        return shown(number)
    return f"{float(number):{'.2f' if 100 <= abs(number) < 10**12 else '#.4g'}}".replace("+", "")


def text_of(value: Value, number: Callable[[Fraction], str] = rounded) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, tuple):
        texts = (text_of(entry, number) for entry in value)
        return ("; " if value and isinstance(value[0], tuple) else ", ").join(texts)
    return value if isinstance(value, str) else number(value)


def in_json(value: Value) -> Any:
    if isinstance(value, tuple):
        return list(map(in_json, value))
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value


@dataclass(frozen=True)
class Variable:
    """Its values ascend. A range is never spelt out, so it may be long."""

    name: str
    count: int
    listed: tuple[Fraction, ...] = ()
    first: Fraction = Fraction(0)
    step: Fraction = Fraction(0)

    def at(self, index: int) -> Fraction:
        return self.listed[index] if self.listed else self.first + index * self.step

    def values_at(self, index: int) -> Values:
        return {self.name: self.at(index)}

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def low(self) -> Fraction:
        return self.at(0)

    @property
    def high(self) -> Fraction:
        return self.at(self.count - 1)

    @property
    def is_whole(self) -> bool:
        return all(value.denominator == 1 for value in self.listed or (self.first, self.step))

    def spread(self, most: int) -> list[Fraction]:
        """All its values, or `most` of them at even distances, with both ends."""
        gaps = min(self.count, most) - 1
        return [self.at(at * (self.count - 1) // max(gaps, 1)) for at in range(gaps + 1)]

    def nearest(self, value: Fraction) -> Fraction:
        if self.listed:
            return min(self.listed, key=lambda each: abs(each - value))
        return self.at(min(max(round((value - self.first) / self.step), 0), self.count - 1))


@lru_cache(maxsize=4 * MOST_VARIABLES)
def slider_stops(variable: Variable) -> tuple[float, ...]:
    return tuple(map(float, variable.spread(_MOST_STOPS)))


def check_name(name: str) -> None:
    if not re.fullmatch(NAME, name) or name.lower() in WORDS or name == "answer":
        raise LeitlabError(
            f"'{printable(shortened(name))}' cannot be a variable's name. Use one word of letters, "
            "digits and _, other than answer, and, or and not."
        )


def read_variable(name: str, text: str) -> Variable:
    """`text` is a range, `40..400 step 10`, or a list, `2, 4, 5`."""
    check_name(name)
    text = " ".join(text.split())
    if not (found := _RANGE.fullmatch(text) if len(text) < 200 else None):
        listed = tuple(sorted({read_number(item) for item in re.split(r",(?!0\d)", text)}))
        return Variable(name, len(listed), listed)
    first, last = read_number(found[1]), read_number(found[2])
    unit = _unit(found[1], found[2])
    step = read_number(found[3]) if found[3] else unit
    if step <= 0 or last < first:
        raise LeitlabError(f"The range of {name} must go upwards, by a step above 0.")
    count = (last - first) // step + 1
    finest = min(_unit(shown(first)) if first else step, _unit(shown(step)))
    if count > MOST_VALUES or max(abs(first), abs(last)) / finest > 10**_MOST_DIGITS:
        raise LeitlabError(
            f"The range of {name} is over the limit of {MOST_VALUES:,} values, each of up to "
            f"{_MOST_DIGITS} digits. Use a larger step."
        )
    return Variable(name, count, first=first, step=step)


def read_number(text: str) -> Fraction:
    typed = text.strip().replace("−", "-")
    if (
        len(typed) > 40
        or not re.fullmatch(f"[-+]?{NUMBER}", typed)
        or re.search(r"[eE][-+]?\d{4}", typed)
    ):
        raise LeitlabError(
            f"'{printable(shortened(typed))}' is not a plain number, such as 1200, -0.5 or 3e8."
        )
    return exact(typed)


def _unit(*numbers: str) -> Fraction:
    """The place of the last digit that was typed: 0.01 for 0.25 and 1.5."""
    places = (Decimal(number.replace("−", "-")).as_tuple().exponent for number in numbers)
    return Fraction(10) ** min(map(int, places))

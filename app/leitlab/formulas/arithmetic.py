"""Operators and functions on fractions, so that 0.1 + 0.2 is 0.3 and 1/3 * 3 is 1."""

import ast
import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from leitlab.errors import LeitlabError

LARGEST = 10**300
_EXACT_BITS = 2000  # a longer fraction is rounded, so that no operation is ever slow
_MOST_FACTORS = 1000


class Undefined(LeitlabError):
    """A formula has no value for these numbers. It may have one for others."""


class OverLimit(LeitlabError):
    """A formula asks for too much work or memory."""


def exact(number: float | str) -> Fraction:
    """The number as it is written, to 15 digits: 0.1 is one tenth."""
    if not abs(float(number)) <= LARGEST:
        raise LeitlabError("A number is over the limit of 1e300.")
    return Fraction(Decimal(f"{float(number):.15g}"))


class _Inexact(Fraction):
    """A root, a logarithm or the like, or what is worked out from one. Its last digit is noise."""


def settled(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that jumps. Noise must not tip it: ceil(ln(8) / ln(2)) is 3."""

    def call(*numbers: Fraction) -> Any:
        return function(*(exact(f"{float(n):.13g}") if type(n) is _Inexact else n for n in numbers))

    return call


def bounded(function: Callable[..., Any]) -> Callable[..., Fraction]:
    def call(*numbers: Fraction) -> Fraction:
        result = function(*numbers)
        if isinstance(result, float):
            return exact(result) if result.is_integer() else _Inexact(exact(result))
        fraction = result if isinstance(result, Fraction) else Fraction(result)
        if abs(fraction.numerator) > LARGEST * fraction.denominator:
            raise OverflowError
        if _bits(fraction) > _EXACT_BITS:
            fraction = exact(float(fraction))
        is_inexact = fraction.denominator > 1 and _Inexact in map(type, numbers)
        return _Inexact(fraction) if is_inexact else fraction

    return call


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction | float:
    if not base and exponent < 0:
        raise ZeroDivisionError
    if exponent.denominator == 1 and _bits(base) * abs(exponent.numerator) <= _EXACT_BITS:
        return base**exponent.numerator
    return math.pow(base, exponent)


def _count(number: Fraction) -> int:
    if number.denominator != 1:
        raise ValueError
    if abs(number) > _MOST_FACTORS:
        raise OverflowError
    return number.numerator


def _round(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    """Halves go away from zero, as on paper."""
    unit = Fraction(10) ** -_count(places)
    return math.floor(abs(number) / unit + Fraction(1, 2)) * (unit if number > 0 else -unit)


def _sine(angle: Fraction) -> float:
    # Pi is not exact, and sin(pi) should still be 0.
    return math.sin(angle) if abs(angle) < 1 else round(math.sin(angle), 13)


def _cosine(angle: Fraction) -> float:
    return round(math.cos(angle), 13)


FUNCTIONS = {
    "sqrt": bounded(math.sqrt),
    "exp": bounded(math.exp),
    "ln": bounded(math.log),
    "log2": bounded(math.log2),
    "log10": bounded(math.log10),
    "abs": bounded(abs),
    "min": bounded(min),
    "max": bounded(max),
    "round": bounded(settled(_round)),
    "floor": bounded(settled(math.floor)),
    "ceil": bounded(settled(math.ceil)),
    "factorial": bounded(lambda n: math.factorial(_count(n))),
    "comb": bounded(lambda n, k: math.comb(_count(n), _count(k))),
    "sin": bounded(_sine),
    "cos": bounded(_cosine),
    "tan": bounded(lambda angle: _sine(angle) / _cosine(angle)),
    "asin": bounded(settled(math.asin)),
    "acos": bounded(settled(math.acos)),
    "atan": bounded(math.atan),
    "atan2": bounded(math.atan2),
    "tanh": bounded(math.tanh),
}
CONSTANTS = {"pi": exact(math.pi), "π": exact(math.pi), "e": exact(math.e)}
OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: bounded(operator.add),
    ast.Sub: bounded(operator.sub),
    ast.Mult: bounded(operator.mul),
    ast.Div: bounded(operator.truediv),
    ast.FloorDiv: bounded(settled(operator.floordiv)),
    ast.Mod: bounded(settled(operator.mod)),
    ast.Pow: bounded(_power),
    ast.USub: bounded(operator.neg),
    ast.UAdd: bounded(operator.pos),
    ast.Not: operator.not_,
    ast.Eq: settled(operator.eq),
    ast.NotEq: settled(operator.ne),
    ast.Lt: settled(operator.lt),
    ast.LtE: settled(operator.le),
    ast.Gt: settled(operator.gt),
    ast.GtE: settled(operator.ge),
}

"""Reading a number, or a little arithmetic, as people type it."""

import math
import re
from collections.abc import Container
from contextlib import suppress
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from leitlab.errors import LeitlabError
from leitlab.formulas import evaluate
from leitlab.formulas.formula import LOWERED
from leitlab.formulas.precision import coarsest_unit

LONGEST = 200  # characters
NOISE = 1e-12  # of floating point, relative

_SIGNS = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-")
    | dict.fromkeys("\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}\N{DOT OPERATOR}", "*")
    | dict.fromkeys("\N{DIVISION SIGN}\N{FRACTION SLASH}\N{DIVISION SLASH}", "/")
    | {"^": "**", "½": " (1/2)", "¼": " (1/4)", "¾": " (3/4)"}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
)
_POWER_OF_TEN = re.compile(r"(?<=\d) ?[*x] ?10(\*\*(?:\(-?\d+\)|\{-?\d+\}|-?\d+)|⁻?[⁰¹²³⁴-⁹]+)")
_DIGITS = r"(?:\d{1,3}(?: \d{3})+(?!\d)|\d|[.,]\d)[\d.,]*"
_END = r"(e[-+]?\d{1,3}(?!\d))? ?(%)?"
_NUMBER = re.compile(rf"(?<![\w.])({_DIGITS}){_END}")
_ARGUMENT = re.compile(rf"(?<![\w.])(\d+\.?\d*|\.\d+){_END}")


class Unclear(LeitlabError):
    """An answer that cannot be read. It is asked for again, and not marked."""


class Form(Enum):
    DECIMAL = auto()
    PERCENT = auto()
    SCIENTIFIC = auto()
    FRACTION = auto()  # in its lowest terms
    UNCANCELLED = auto()


class Number(NamedTuple):
    """One number, exactly as it was typed."""

    text: str
    value: Fraction
    form: Form
    digits: int = 0  # significant ones. A fraction has none
    unit: Fraction = Fraction(0)  # the place of the last of them


class Calculation(NamedTuple):
    value: float
    slack: float  # how far the rounding of its decimals may have moved it


def read_number(text: str) -> Number | None:
    """None if `text` is not one number. Raises Unclear if it can be read in two ways."""
    tidy = _with_e(_tidied(text)).lstrip("=≈~ ")
    sign = -1 if tidy.startswith("-") else 1
    unsigned = tidy[1:].lstrip() if tidy.startswith(("-", "+")) else tidy
    if fraction := re.fullmatch(r"\(?(\d+) ?/ ?(0*[1-9]\d*)\)?", unsigned):
        top, bottom = map(int, fraction.groups())
        is_lowest = bottom > 1 and math.gcd(top, bottom) == 1
        form = Form.FRACTION if is_lowest else Form.UNCANCELLED
        return Number(text, Fraction(sign * top, bottom), form)
    if not (match := _NUMBER.fullmatch(unsigned)):
        return None
    number = _decimal(match)
    if not math.isfinite(number):
        raise Unclear("That number is too large.")
    _, digits, exponent = number.as_tuple()
    form = Form.PERCENT if match[3] else Form.SCIENTIFIC if match[2] else Form.DECIMAL
    return Number(text, sign * Fraction(number), form, len(digits), Fraction(10) ** int(exponent))


def numbers_in(text: str) -> set[Fraction]:
    """The sizes of the numbers and fractions in a text, but for those said to be rough."""
    found = set()
    text = re.sub(r"(?<=\d) ?per ?cent\b", "%", _with_e(_keyed(text)))
    for match in _NUMBER.finditer(re.sub(r"(?:about|roughly|[≈~]) ?[\d.]+", "", text)):
        digits, rest = match[1].rstrip(".,"), match.string[match.end(1) : match.end() + LONGEST]
        under = re.match(r" ?/ ?\d+", rest)
        for end in {"", match[0][len(match[1]) :], under[0] if under else ""}:
            with suppress(Unclear):
                if number := read_number(digits + end):
                    found.add(number.value)
    return found


def sides_of(text: str) -> list[str]:
    """`8/10 = 0.8` has two. `x >= 5` has one."""
    return [side.strip() for side in re.split("(?<![<>!\uff1c\uff1e])[=≈~\uff1d]", text)]


def _keyed(text: str) -> str:
    return " ".join(text.translate(_SIGNS).lower().split())


def _with_e(text: str) -> str:
    """6.02 × 10²³ as 6.02e23. Not for a calculation, where 1/2 × 10³ is no 1/2e3."""
    return _POWER_OF_TEN.sub(lambda power: f"e{power[1].strip('*({})').translate(LOWERED)}", text)


def _tidied(text: str) -> str:
    if len(text) > LONGEST:
        raise Unclear(f"A number or a calculation may be up to {LONGEST} characters long.")
    return _keyed(text).removesuffix(".")


def _decimal(match: re.Match[str]) -> Decimal:
    """The number with just the digits that were typed."""
    typed, exponent, percent = match.groups("")
    digits = typed.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise Unclear(f"{typed} can be read in two ways. Type {whole} or {decimal}.")
    if re.fullmatch(r"\d*[.,]\d+|\d+[.,]?", digits):
        digits = digits.replace(",", ".")
    elif re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?", digits):
        digits = digits.replace(".", "").replace(",", ".")
    else:
        raise Unclear(f"{typed} is not a number. Type one such as 1234.5.")
    return Decimal(f"{digits}e{int(exponent[1:] or 0) - (2 if percent else 0)}")


def calculate(text: str, exact: Container[float]) -> Calculation:
    """Any decimal in `text` may be a rounded one, unless it is known to be `exact`."""
    text = _tidied(text)
    names: dict[str, float] = {}
    slacks: dict[str, float] = {}

    def named(match: re.Match[str]) -> str:
        number, name = _decimal(match), f"N{len(names)}"  # typed names are in lower case by now
        names[name] = float(number)
        _, digits, exponent = number.as_tuple()
        is_decimal = int(exponent) < 0 or (match[2] and len(digits) > 1)
        if is_decimal and names[name] not in exact and math.isfinite(number):
            # 0.5 stands for 0.50
            slacks[name] = min(float(f"1e{exponent}"), coarsest_unit(names[name])) / 2
        return f"({name})"

    # In max(1,2) the comma parts the arguments.
    numbers = _ARGUMENT if re.search(r"[a-z]{2}\w* ?\(", text) else _NUMBER
    # Each number gets brackets, so two with no sign between them would be multiplied.
    gaps = (text[one.end() : other.start()] for one, other in pairwise(numbers.finditer(text)))
    if not all(map(str.strip, gaps)) or re.search(r"%\d|\d \(\d/\d\)", text):
        raise Unclear("Type one number, or put a sign such as + between the numbers.")
    formula = re.sub(r"\) ?x? ?\(", ")*(", numbers.sub(named, re.sub(r"(?<=\d)x", " x ", text)))
    try:
        value = evaluate(formula, names)
    except LeitlabError:
        raise Unclear("Type a number, or a calculation such as 8/(8+2).") from None
    slack = 0.0
    for name, nudge in slacks.items():
        with suppress(LeitlabError):
            slack += abs(evaluate(formula, names | {name: names[name] - nudge}) - value)
    return Calculation(value, slack)


def shown(number: float) -> str:
    """All of a short number. Of any other, four significant digits, or all of the whole part."""
    if math.isclose(float(short := f"{number + 0:.8g}"), number, rel_tol=NOISE):
        return short
    return f"{number:.0f}" if 999.5 <= abs(number) < 1e15 else f"{number:#.4g}"

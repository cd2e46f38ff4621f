"""Puts values in the place of `{names}` and `{formulas}`, and leaves the braces of LaTeX alone."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from leitlab.errors import LeitlabError
from leitlab.formulas.arithmetic import OverLimit
from leitlab.formulas.evaluation import Budget
from leitlab.formulas.formula import NAME, Formula, read_formula
from leitlab.formulas.variables import Values, rounded, shown, text_of

MOST_FILLED = 100_000  # characters that the values in one text may come to
_PIECE = re.compile(r"\\([a-zA-Z]+)\*?(?:\[[^\]]{0,20}\])?|\\.|\{([^{}\\$]+)\}|[{}]|\$+", re.S)
# How many arguments a command takes. Any other takes all the braces that touch it.
_ARGUMENTS = {
    command: count
    for count, commands in enumerate(
        [
            "times cdot div pm mp approx le leq ge geq ne neq lt gt to quad qquad",
            "sqrt text mathrm mathbf mathit operatorname bar hat vec overline",
            "frac dfrac tfrac binom",
        ]
    )
    for command in commands.split()
}


def places(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each `{name}` or `{formula}` that is no argument, and whether a `$` is open before it."""
    wanted: float = 0  # arguments that the last command may still take
    outer: list[float] = []
    end, in_maths, in_code = 0, False, False
    for piece in _PIECE.finditer(text):
        between, end = text[end : piece.start()], piece.end()
        if between.strip() or (between and wanted == math.inf):
            wanted = 0
        in_code ^= len(re.findall("`+", between)) % 2 == 1
        if piece[2]:
            is_script = between.rstrip().endswith(("^", "_")) or (
                in_maths and text.startswith(("^", "_"), end)
            )
            if not wanted and (re.fullmatch(NAME, piece[2]) or not (is_script or in_code)):
                yield piece, in_maths
            wanted = max(wanted - 1, 0)
        elif piece[0] == "{":
            outer.append(max(wanted - 1, 0))
            wanted = 0
        elif piece[0] == "}":
            wanted = outer.pop() if outer else 0
        else:
            wanted = _ARGUMENTS.get(piece[1], math.inf) if piece[1] else 0
            in_maths ^= piece[0][0] == "$"


def names_in(text: str) -> list[str]:
    return [place[2] for place, _ in places(text)]


def told(text: str, values: Values) -> str:
    """With just its words filled in. They may hold {names} of numbers, as a story does."""
    words = {name: value for name, value in values.items() if isinstance(value, str)}
    return fill(text, words) if any("{" in each for each in words.values()) else text


def formulas_in(text: str, values: Values) -> Mapping[str, Formula]:
    """Braces that hold no formula on these values, as a set's do, are just text."""
    return _formulas_in(text, *_scope(values)) if "{" in text else {}


def is_arithmetic(written: str) -> bool:
    """Whether braces are meant as a formula, by their look alone. {x | x > a + 1} is a set."""
    outside = re.sub(r"[(\[].*[)\]]", "()", written)
    return not re.search(r"[,;|:<>=…]", outside) and bool(re.search(r"[-+*/^×]|\w\(", outside))


def fault_in(written: str, values: Values) -> str:
    """Why this is no formula on these values, if it is none."""
    names, conditions = _scope(values)
    try:
        read_formula(written, names, conditions=conditions)
    except LeitlabError as error:
        return str(error)
    return ""


def _scope(values: Values) -> tuple[tuple[str, ...], tuple[str, ...]]:
    names = tuple(name for name, value in values.items() if not isinstance(value, str))
    return names, tuple(name for name in names if isinstance(values[name], bool))


@lru_cache(maxsize=256)
def _formulas_in(
    text: str, names: tuple[str, ...], conditions: tuple[str, ...]
) -> Mapping[str, Formula]:
    found = {}
    for written in names_in(text):
        if written not in names and not set(re.findall(NAME, written)).isdisjoint(names):
            with suppress(LeitlabError):
                found[written] = read_formula(written, names, conditions=conditions)
    return found


def filled(
    text: str,
    values: Values,
    texts: Mapping[str, str],
    number: Callable[[Fraction], str] = rounded,
    budget: Budget | None = None,
) -> str:
    """With names as in `texts`, and formulas worked out. Raises if one has no value."""
    known: dict[str, Any] = values
    formulas = formulas_in(text, values).items()
    results: dict[str, Any] = {written: each.value(known, budget) for written, each in formulas}
    worked = {written: text_of(result, number) for written, result in results.items()}
    return fill(text, {**texts, **worked})


def filled_setting(key: str, text: str, values: Values) -> str:
    """An example's setting, which gets every digit of a number."""
    exactly = {name: text_of(value, shown) for name, value in values.items()}
    # In a formula, braces are brackets, and steps have names of their own.
    is_formula = key in ("goal", "answer", "where", "let", "steps")
    return fill(text, exactly) if is_formula else filled(text, values, exactly, shown)


def fill(text: str, texts: Mapping[str, str]) -> str:
    parts: list[str] = []
    end, last_dollar, added = 0, text.rfind("$"), 0
    for place, in_maths in places(text):
        if (number := texts.get(place[2])) is None:
            continue
        if (added := added + len(number)) > MOST_FILLED:
            raise OverLimit(f"A text's values are over the limit of {MOST_FILLED:,} characters.")
        start = place.start()
        before, after = text[max(start - 9, 0) : start], text[place.end() : place.end() + 3]
        if in_maths and start < last_dollar and before.endswith(("^", "_")):
            number = f"{{{number}}}"
        elif number.startswith("-") and (
            after.lstrip().startswith(("^", "²", "³"))
            or re.search(r"\S ?[-−+×*/÷·] ?$|\\(times|cdot) ?$", before)
        ):
            number = f"({number})"  # -3² is not (-3)²
        parts += text[end:start], number
        end = place.end()
    return "".join([*parts, text[end:]])

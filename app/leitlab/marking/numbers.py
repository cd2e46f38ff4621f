"""Marking numbers. A card's own number is fixed; only a problem's may be rounded or calculated."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto

from leitlab.formulas.precision import coarsest_unit, fewest_digits
from leitlab.marking.difference import difference
from leitlab.marking.problem import RIGHT, WRONG, Finding, Problem, Verdict
from leitlab.marking.quantities import without_unit
from leitlab.marking.typed_numbers import (
    NOISE,
    Calculation,
    Form,
    Number,
    Unclear,
    calculate,
    numbers_in,
    read_number,
    shown,
    sides_of,
)
from leitlab.render.card_text import plain_text
from leitlab.text import plural

_ROUGHEST = 0.05  # the most that rounding to two significant digits can cost
_PERCENT = r"(?:%|per ?cent(?:age)?s?\b)"
_ASKS_FOR_PERCENT = re.compile(
    rf"\b(?:what|which|how (?:many|much)|in|as|to|into)(?: an?)? {_PERCENT}|[(\[]{_PERCENT}[)\]]"
    rf"|\b(?:what(?: is| was|.s)|find|give|calculate|compute|work out) (?:the|its) "
    rf"(?:[a-z]+ )?{_PERCENT}(?! \d)"
)
_NAMES_PERCENT = re.compile(
    rf"(?<!\d)(?<!\d )(?:{_PERCENT}|pro[cz]ent|pour ?cent|por ?ci?ent|percentu"
    "|процент|百分|パーセント)"
)
_NAMES_A_FORM = re.compile(
    r"(?i)\b(?:as|to|into)(?: an?)? (?:fraction|decimal)|scientific notation"
)


class Percent(Enum):
    """What a % sign after an answer means."""

    HUNDREDTH = auto()
    UNIT = auto()  # the answer is in percent, so 5% is 5
    UNKNOWN = auto()


def percent_in(question: str, answer: float | Number) -> Percent:
    # Parsing the Markdown would be too slow for a prompt that is drawn at every key.
    question = " ".join(re.sub(r"[*_$\\{}]", "", question).lower().split())
    has_sign = isinstance(answer, Number) and answer.form is Form.PERCENT
    is_named = bool(_NAMES_PERCENT.search(question))
    if _ASKS_FOR_PERCENT.search(question) or (has_sign and is_named):
        return Percent.UNIT
    size = abs(float(answer.value) if isinstance(answer, Number) else answer)
    # "3% grows by 2 points. What is it now?" and "What is 10% of 50?" both have the answer 5.
    if is_named or (size > 1 and not has_sign and re.search(_PERCENT, question)):
        return Percent.UNKNOWN
    return Percent.HUNDREDTH


def _without_unit(text: str, percent: Percent) -> str:
    bare = re.fullmatch(r"([^%\uff05]+)[%\uff05]\.?", text)
    if not bare or percent is Percent.HUNDREDTH:
        return text
    if percent is Percent.UNKNOWN:
        raise Unclear("A % sign can be read in two ways here. Type the number without it.")
    return bare[1].strip()


def fixed_number(wording: str) -> Number | None:
    """The number that a card's own answer is, if it is one. 007, 120/80 and code are text."""
    text = plain_text(wording).strip()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):  # an author who means a decimal can add it
        text = text.replace(",", "")
    if "`" not in wording and not re.match(r"[^\w.,]?0\d", text):
        with suppress(Unclear):
            number = read_number(text)
            return number if number and number.form is not Form.UNCANCELLED else None
    return None


def judge_bare(text: str, answer: Number, question: str) -> Finding:
    """With no unit, 3.1 may be a version and 2,3 a list, which 3.10 and 2.3 are not."""
    finding = judge_fixed(text, answer, question)
    if finding.right and re.fullmatch(r"[1-9]\d*[.,]\d+", answer.text):
        typed = read_number(text)
        if typed and typed.form is answer.form and typed.unit < answer.unit:
            return _nearly(typed, answer.text, "has more digits than the card's answer.")
        if typed and re.fullmatch(r"\d+,\d+", answer.text) and "," not in text:
            return _nearly(typed, answer.text, "is the same only if the comma is a decimal one.")
    return finding


def judge_fixed(text: str, answer: Number, question: str) -> Finding:
    """Right only if it has the very same value, and no digit less."""
    percent = percent_in(question, answer)
    if percent is Percent.UNIT:
        answer = read_number(_without_unit(answer.text, percent)) or answer
    typed = read_number(_without_unit(text, percent))
    if typed is None:
        raise Unclear("Type the number itself. Only problems take calculations.")
    if typed.value != answer.value:
        if answer.form is Form.PERCENT and typed.value == 100 * answer.value:
            return _nearly(typed, answer.text, "needs its % sign.")
        is_finer = typed.unit < answer.unit and answer.value.denominator > 1 and answer.digits > 1
        if is_finer and abs(typed.value - answer.value) < answer.unit / 2:
            return _nearly(typed, answer.text, "rounds to the card's answer, but is not the same.")
        return WRONG
    if typed.form is Form.UNCANCELLED:
        return _nearly(typed, answer.text, "has the same value, but can be cancelled.")
    if typed.form is answer.form and typed.unit > answer.unit:
        return _nearly(typed, answer.text, "has fewer digits than the card's answer.")
    # Where the question holds the value already, its form is all that is asked.
    if typed.form is not answer.form and (
        abs(answer.value) in numbers_in(plain_text(question)) or _NAMES_A_FORM.search(question)
    ):
        return _nearly(typed, answer.text, "has the same value, but in another form.")
    return RIGHT


def _nearly(typed: Number, right: str, why: str) -> Finding:
    return Finding(Verdict.NEARLY, f"{typed.text} {why}", difference(typed.text, right))


def judge_worked(text: str, answer: float, problem: Problem) -> Finding:
    """Right if it is exact, or if nothing but rounding parts it from the answer."""
    percent = Percent.UNIT if problem.unit else percent_in(problem.question, answer)
    *working, last = sides_of(text)
    exact = _exact_numbers(problem)
    result, typed = _read_result(last, percent, problem.unit, exact)
    number = read_number(result)
    is_tolerated = _is_tolerated(typed, answer, problem)
    slips = sorted(
        (abs(slip.value - typed.value), slip.said_of(text))
        for slip in problem.mistakes
        if isinstance(slip.value, int | float)
        and (_explains(typed, slip.value) or _is_tolerated(typed, slip.value, problem))
    )
    # The slack of a calculation may reach both the answer and a slip. The nearer is meant.
    if slips and slips[0][0] < abs(answer - typed.value) and not is_tolerated:
        return Finding(Verdict.WRONG, slips[0][1])
    if problem.tolerance and not is_tolerated:
        if _explains(typed, answer):
            why = f"{text} is not within {problem.tolerance.text}: keep more digits."
            return _nearly_worked(float(typed.value), answer, why)
        return _judge_percent(text, typed, answer, percent)
    is_unrounded = problem.places is not None and _is_within(typed, answer, 10**-problem.places / 2)
    is_close = is_tolerated or is_unrounded or _is_right(typed, answer)
    if is_close or (number and _is_fraction_of(number, answer)):
        for side in working:
            if (value := _other_value(side, (last, result), exact)) is not None:
                return _nearly_worked(value, answer, f"{side} comes to {shown(value)}, not {last}.")
        if problem.places is not None and not is_unrounded:
            why = f"{text} is not right to {plural(problem.places, 'decimal place')}."
            return _nearly_worked(float(typed.value), answer, why)
        is_given = problem.kind == "own" and result in map(shown, _leaves(problem.given))
        if number and is_given and not (is_tolerated or _is_within(number, answer, 0)):
            return _nearly(number, shown(answer), "was given: keep the digits that differ from it.")
        return RIGHT
    return _judge_miss(text, typed, answer, percent)


def _read_result(
    text: str, percent: Percent, unit: str, exact: set[float]
) -> tuple[str, Number | Calculation]:
    """What was typed without its unit, and its value."""
    result = without_unit(text, unit) if unit else _without_unit(text, percent)
    other_unit = Unclear(f"Type a number in {unit}, with that unit or with none.")
    if unit and result.rstrip(".").endswith(("%", "\uff05")):
        raise other_unit
    try:
        number = read_number(result)
        return result, number if number and number.digits else calculate(result, exact)
    except Unclear:
        if unit and re.search(r"[^\d\s.,()*/+-]", result):
            raise other_unit from None
        raise


def _is_tolerated(typed: Number | Calculation, true: float, problem: Problem) -> bool:
    return bool(problem.tolerance and _is_within(typed, true, problem.tolerance.around(true)))


def _judge_miss(text: str, typed: Number | Calculation, answer: float, percent: Percent) -> Finding:
    """Says so if too much rounding, or a missing % sign, is all that is wrong."""
    if isinstance(typed, Calculation):
        if _explains(typed, answer):
            why = f"{text} comes to {shown(typed.value)}: keep more digits on the way."
            return _nearly_worked(typed.value, answer, why)
    elif isinstance(answer, float) and typed.value:
        why = (
            f"is rounded too far: keep {'two' if abs(answer) < 1 else 'three'} significant digits."
        )
        if _explains(typed, answer):
            return _nearly(typed, shown(answer), why)
        if _is_within(typed, answer, min(float(typed.unit) / 2, abs(answer) / 3)):
            return Finding(Verdict.WRONG, f"{text} {why}")
        return _judge_percent(text, typed, answer, percent)
    return WRONG


def _judge_percent(
    text: str, typed: Number | Calculation, answer: float, percent: Percent
) -> Finding:
    is_bare = isinstance(typed, Number) and typed.form is Form.DECIMAL
    if is_bare and percent is not Percent.UNIT and _explains(typed, answer * 100):
        why = "is 100 times too large: a percentage needs its % sign."
        return Finding(Verdict.WRONG, f"{text} {why}")
    return WRONG


def _nearly_worked(value: float, answer: float, diagnosis: str) -> Finding:
    return Finding(Verdict.NEARLY, diagnosis, difference(shown(value), shown(answer)))


def _other_value(side: str, results: tuple[str, ...], exact: set[float]) -> float | None:
    """What one side of an equation comes to, if that is none of the `results`. A name is None."""
    try:
        worked = calculate(side, exact)
        for result in results:
            stated = calculate(result, ())
            if _is_within(worked, stated.value, worked.slack + coarsest_unit(stated.value) / 2):
                return None
    except Unclear:
        return None
    return worked.value


def _exact_numbers(problem: Problem) -> set[float]:
    stated = map(float, numbers_in(plain_text(problem.question)))
    return set(map(abs, (*stated, *problem.constants, *_leaves(problem.given))))


def _leaves(given: object) -> Iterator[float]:
    if isinstance(given, int | float):
        yield given
    elif isinstance(given, Mapping | list | tuple):
        for part in given.values() if isinstance(given, Mapping) else given:
            yield from _leaves(part)


def _explains(typed: Number | Calculation, true: float) -> bool:
    """Whether `typed` is `true`, but for rounding to as few as two significant digits."""
    if isinstance(true, int):
        return _is_count(typed, true)
    if isinstance(typed, Calculation):
        return _is_within(typed, true, min(typed.slack, _ROUGHEST * abs(true)))
    unit = typed.unit
    # The closing zeros of 1390 may only hold its place.
    while unit >= 1 and typed.value % (10 * unit) == 0 and abs(typed.value) >= 100 * unit:
        unit *= 10
    return _is_within(typed, true, float(unit) / 2 if typed.digits > 1 else 0)


def _is_right(typed: Number | Calculation, true: float) -> bool:
    is_short = isinstance(typed, Number) and typed.digits < fewest_digits(true)
    slack = 0 if is_short else coarsest_unit(true) / 2
    return _explains(typed, true) and _is_within(typed, true, slack)


def _is_fraction_of(typed: Number, true: float) -> bool:
    """2/3 for an answer of just 0.6667, which must itself have been rounded."""
    is_endless = typed.value.denominator in (3, 6, 7, 9, 11, 12)
    return is_endless and abs(true) < 10 and float(f"{float(typed.value):.4g}") == true


def _is_count(typed: Number | Calculation, count: int) -> bool:
    if isinstance(typed, Calculation):
        return abs(typed.value - count) <= 1e-9  # the noise of sqrt(2)^2
    return typed.value == count


def _is_within(typed: Number | Calculation, true: float, slack: float) -> bool:
    """A half is within the slack from either side, so it may be rounded either way."""
    return abs(float(typed.value) - true) <= slack + NOISE * abs(true)

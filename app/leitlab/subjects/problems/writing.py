"""What every kind writes its question, its working and its example with."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from statistics import fmean
from typing import TypeVar

from leitlab.engine.working import Group, Spread
from leitlab.marking.problem import Answer, Checkpoint, Mistake, Problem
from leitlab.subjects.wording import weighted_mean
from leitlab.text import number

# A Problem but for its kind, which `drawn` fills in.
draft = partial(Problem, "")
_PLACES = 4  # of a number on the way: enough, most often, for three digits in the answer
T = TypeVar("T")


def equals(value: float) -> str:
    """`= 0.75` or `≈ 0.667`."""
    return f"{_sign(value)} {number(value)}"


def result(value: float) -> str:
    """How the last step ends: `= **0.75**` or `≈ **0.667**`."""
    return f"{_sign(value)} **{final(value)}**"


def final(value: float) -> str:
    """An answer as it would be marked right: 2.503 keeps its zero, as 2.50."""
    return number(value) if _sign(value) == "=" or abs(value) >= 99.95 else f"{value:#.3g}"


def _sign(value: float) -> str:
    return "=" if math.isclose(float(number(value).replace(",", "")), value) else "≈"


def table(header: Sequence[object], *rows: Sequence[object]) -> str:
    """A Markdown table."""
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def csv(**columns: Iterable[object]) -> str:
    """Columns as the text that an example takes for its `data`."""
    rows = (columns, *zip(*columns.values(), strict=True))
    return "".join(f"{','.join(map(str, row))}\n" for row in rows)


def example(name: str, **settings: object) -> dict[str, str]:
    """As on a card, `show` and `controls` keep it to what the problem is about."""
    return {"name": name, **{key: str(value) for key, value in settings.items()}}


def to_try(suggestion: str, answer: str) -> dict[str, str]:
    return {"try": suggestion, "reveal": answer}


def rounded(value: float) -> float:
    return round(value, _PLACES)


def comes_to(value: float) -> str:
    """`= 0.75` or `≈ 0.6667`, for a number on the way."""
    return f"{'=' if rounded(value) == round(value, 10) else '≈'} {rounded(value):g}"


def on_the_way(step: int, name: str, value: Answer, *mistakes: Mistake) -> Checkpoint:
    """A middle number, with those of its usual slips that can be told from it and each other."""
    written = f"{rounded(value) + 0:g}" if isinstance(value, float) else ""
    told: list[Mistake] = []
    for mistake in mistakes:
        if all(_apart(mistake.value, other) for other in (value, *(each.value for each in told))):
            told.append(mistake)
    return Checkpoint(step, name, value, tuple(told), written)


def leads_to(worked: float, answer: float) -> bool:
    """Whether a sum of rounded numbers gives the answer shown, whichever way halves are rounded."""
    nudged = (value * nudge for value in (worked, answer) for nudge in (1 - 1e-9, 1 + 1e-9))
    return len(set(map(number, nudged))) == 1


def weighted(children: Sequence[Group | Spread], values: Iterable[float]) -> tuple[str, float]:
    """The size-weighted mean of the rounded values, written out and worked out."""
    sizes, terms = [child.size for child in children], list(map(rounded, values))
    return weighted_mean(sizes, map("{:g}".format, terms)), fmean(terms, sizes)


def bullets(names: Iterable[str], lines: Iterable[str]) -> str:
    return "".join(f"\n- {name}: {line}" for name, line in zip(names, lines, strict=True))


def repeated(values: Iterable[T], counts: Iterable[int]) -> list[T]:
    return [value for value, count in zip(values, counts, strict=False) for _ in range(count)]


def drawn(write: Callable[[Random], Problem | None], kind: str, rng: Random) -> Problem:
    """Draws until the answer and the usual mistakes can all be told from each other."""
    while True:
        problem = write(rng)
        if problem is None:
            continue
        values = [problem.answer, *(mistake.value for mistake in problem.mistakes)]
        if all(_apart(*pair) for pair in combinations(values, 2)):
            written = final(problem.answer) if isinstance(problem.answer, float) else ""
            return replace(problem, kind=kind, written=written)


def _apart(one: Answer, other: Answer) -> bool:
    """Whether no rounding to two or more significant digits could stand for both."""
    if one == other:
        return False
    if isinstance(one, str | tuple) or isinstance(other, str | tuple):
        return True
    if isinstance(one, int) and isinstance(other, int):
        return True
    if not math.isfinite(one - other):
        return False
    second_digit = 10.0 ** (math.floor(math.log10(max(abs(one), abs(other)))) - 1)
    return abs(one - other) > 1.001 * second_digit

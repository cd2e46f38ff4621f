"""What every kind writes its question, its working and its example with."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from leitlab.quiz.model import Problem
from leitlab.text import number

# A Problem but for its kind, which `draw_builtin` fills in.
draft = partial(Problem, "")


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


def example(name: str, **controls: object) -> dict[str, str]:
    return {"name": name, **{key: str(value) for key, value in controls.items()}}

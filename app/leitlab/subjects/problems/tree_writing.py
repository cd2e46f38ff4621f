"""What the kinds about trees share: sums written out, and counts as an example's table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from leitlab.engine.working import Group, Spread
from leitlab.subjects.problems.writing import csv, example
from leitlab.text import number

CALCULATOR = "Use a calculator: log₂ x = ln x / ln 2."
YES_OR_NO = ("yes", "no")
_PLACES = 4  # of a number on the way: enough, most often, for three digits in the answer

T = TypeVar("T")
Counts = Sequence[Sequence[int]]  # a row for each child, and a column for each class


def rounded(value: float) -> float:
    return round(value, _PLACES)


def comes_to(value: float) -> str:
    """`= 0.75` or `≈ 0.6667`, for a number on the way."""
    return f"{'=' if rounded(value) == round(value, 10) else '≈'} {rounded(value):g}"


def leads_to(worked: float, answer: float) -> bool:
    """Whether a sum of rounded numbers gives the answer shown, whichever way halves are rounded."""
    nudged = (value * nudge for value in (worked, answer) for nudge in (1 - 1e-9, 1 + 1e-9))
    return len(set(map(number, nudged))) == 1


def weighted(children: Sequence[Group | Spread], values: Iterable[float]) -> tuple[str, float]:
    """The size-weighted mean of the rounded values, written out and worked out."""
    pairs = [(child.size, rounded(value)) for child, value in zip(children, values, strict=True)]
    total = sum(size for size, _ in pairs)
    terms = " + ".join(f"{size} × {value:g}" for size, value in pairs)
    return f"({terms}) / {total}", sum(size * value for size, value in pairs) / total


def squared_shares(counts: Sequence[float]) -> str:
    return " + ".join(f"({count}/{sum(counts)})²" for count in counts if count)


def surprises(counts: Sequence[float]) -> str:
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    return "−" + " − ".join(f"{share} × log₂({share})" for share in shares)


def gini_sum(group: Group) -> str:
    if not group.impurity:
        return "pure, so 0"
    return f"1 − ({squared_shares(group.counts)}) {comes_to(group.impurity)}"


def bullets(names: Iterable[str], lines: Iterable[str]) -> str:
    return "".join(f"\n- {name}: {line}" for name, line in zip(names, lines, strict=True))


def repeated(values: Iterable[T], counts: Iterable[int]) -> list[T]:
    return [value for value, count in zip(values, counts, strict=False) for _ in range(count)]


def split_example(
    criterion: str,
    classes: Sequence[str],
    categories: Mapping[str, Sequence[str]],
    splits: Mapping[str, Counts],
) -> dict[str, str]:
    """Rows, a class at a time, that each feature parts into these counts."""
    columns = {}
    for feature, counts in splits.items():
        by_class = list(zip(*counts, strict=True))
        columns[feature] = [
            value for each in by_class for value in repeated(categories[feature], each)
        ]
    data = csv(**columns, kind=repeated(classes, map(sum, by_class)))
    return example("split", criterion=criterion, data=data, target="kind")

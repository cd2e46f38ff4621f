"""Checks on the arguments that callers pass in, and the array operations that many modules use."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leitlab.errors import LeitlabError, suggestion

Array = NDArray[Any]
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Option = TypeVar("Option")
BLOCK = 1 << 15  # rows worked on at a time, so that they stay in the processor's cache
_FEW_EDGES = 32
_MANY_VALUES = 2000


class DataError(LeitlabError, ValueError):
    """Arguments that the engine cannot use. A ValueError too, as scikit-learn would raise."""


class OptionError(DataError):
    """A keyword argument that is out of range. `wanted` says what it takes."""

    def __init__(self, option: str, value: object, wanted: str) -> None:
        super().__init__(option, value, wanted)
        self.option, self.value, self.wanted = option, value, wanted

    def __str__(self) -> str:
        return f"{self.option} cannot be {self.value!r}. Give {self.wanted}."


def columns(**named: ArrayLike) -> list[Array]:
    """The arguments as flat arrays with one value for each case. Their names go into errors."""
    arrays = same_length(**named)
    for name, array in zip(named, arrays, strict=True):
        if array.dtype.kind == "f" and (gaps := np.isnan(array)).any():
            raise DataError(f"{name}[{gaps.argmax()}] is NaN. Fill it in or drop that case.")
    return arrays


def same_length(**named: ArrayLike) -> list[Array]:
    """As `columns`, for a caller whose own arithmetic will show up any gap."""
    arrays = [_column(name, values) for name, values in named.items()]
    if len(set(map(len, arrays))) > 1:
        sizes = (f"{name} has {len(array):,}" for name, array in zip(named, arrays, strict=True))
        raise DataError(f"The lengths differ: {' and '.join(sizes)}. Give one value for each case.")
    return arrays


def _column(name: str, values: ArrayLike) -> Array:
    array = as_array(name, values)
    if array.ndim == 2 and array.shape[1] == 1:  # a table of one column
        array = array[:, 0]
    if array.ndim != 1:
        found = f"has shape {array.shape}" if array.ndim else f"is one {type(values).__name__}"
        raise DataError(f"{name} {found}. Give one value for each case, in a list or a column.")
    if not array.size:
        raise DataError(f"{name} is empty. Give at least one case.")
    return array


def as_array(name: str, values: ArrayLike) -> Array:
    """Like `np.asarray`, which would turn the numbers and gaps of a list with text into text."""
    if not isinstance(values, list | tuple):
        return np.asarray(values)
    if values and isinstance(values[0], str):
        return np.array(values, dtype=object)
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError(f"The rows of {name} differ in length. Make them all alike.") from None
    return np.array(values, dtype=object) if array.dtype.kind == "U" else array


def floats(name: str, values: Array) -> Floats:
    try:
        return values.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must hold numbers: {error}.") from None


def numbers(name: str, values: Array) -> Floats:
    """As floats, all of them finite."""
    converted = floats(name, values)
    if not (finite := np.isfinite(converted)).all():
        at = finite.argmin()
        raise DataError(f"{name}[{at}] is {values[at]}. Give a finite number or drop that case.")
    return converted


def feature_table(X: ArrayLike) -> Floats:
    table = as_array("X", X)
    if table.ndim == 1:  # one feature
        table = table[:, None]
    if table.ndim != 2:
        raise DataError(f"X has shape {table.shape}. Give one row of features for each case.")
    try:
        features = table.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise DataError(f"X must hold numbers, with NaN for gaps: {error}.") from None
    if (infinite := np.isinf(features)).any():
        row, column = np.argwhere(infinite)[0]
        raise DataError(f"X[{row}, {column}] is infinite. Give a finite number, or NaN for a gap.")
    return features


def is_count(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def is_fraction(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral) and 0 < float(value) <= 1


def whole_number(option: str, value: Any, least: int, most: int | None = None) -> None:
    if not is_count(value, least) or (most and value > most):
        span = f"to {most:,}" if most else "up"
        raise OptionError(option, value, f"a whole number from {least} {span}")


def blocks(size: int, least: int = 0) -> Iterator[slice]:
    """The rows in runs of `BLOCK`, or of `least` if that is more."""
    step = max(BLOCK, least)
    return (slice(start, start + step) for start in range(0, size, step))


def last(stages: Iterable[Floats]) -> Floats:
    """Without holding the earlier ones in memory."""
    return deque(stages, maxlen=1)[0]


def choose(keyword: str, name: str, options: Mapping[str, Option]) -> Option:
    """The option that a keyword argument names."""
    if not isinstance(name, str) or name not in options:
        raise DataError(f"{keyword}={name!r} is not known. {suggestion(str(name), options)}")
    return options[name]


def divide(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """A share of a count. Nothing out of nothing is undefined, which is NaN and not a warning."""
    with np.errstate(invalid="ignore"):
        share: Floats = np.divide(top, bottom)
    return share


def edges_below(edges: ArrayLike, values: Array) -> Integers:
    """How many of the sorted edges lie below each value, as `searchsorted`. NaN is above them all.

    With few edges, comparing each value with them all is over twice as fast as a binary search,
    which takes a tenth to a fifth off CHAID's time on a large table.
    """
    edges = np.asarray(edges)
    if len(edges) > _FEW_EDGES or len(values) < _MANY_VALUES:
        return edges.searchsorted(values)
    values = np.ascontiguousarray(values)
    not_below = (values <= edges[:, None]).view(np.uint8).sum(axis=0, dtype=np.uint8)
    below: Integers = (len(edges) - not_below).astype(np.intp)
    return below

"""Checks on the arguments that callers pass in, and two array operations that many modules use."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leitlab.errors import LeitlabError, suggestion

Array = NDArray[Any]
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Option = TypeVar("Option")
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
    if array.dtype.kind == "f" and (gaps := np.isnan(array)).any():
        raise DataError(f"{name}[{gaps.argmax()}] is NaN. Fill it in or drop that case.")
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


def numbers(name: str, values: Array) -> Floats:
    try:
        floats = values.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must hold numbers: {error}.") from None
    if not (finite := np.isfinite(floats)).all():
        at = finite.argmin()
        raise DataError(f"{name}[{at}] is {values[at]}. Give a finite number or drop that case.")
    return floats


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
    not_below = np.ascontiguousarray(values) <= edges[:, None]
    below: Integers = len(edges) - not_below.sum(axis=0, dtype=np.uint8).astype(np.intp)
    return below

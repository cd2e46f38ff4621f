"""Works out a formula on NumPy arrays: a curve, a grid, a column, or many random draws at once.

Yes and no are 1 and 0, and whatever has no value is NaN.
"""

import ast
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leitlab.errors import LeitlabError
from leitlab.formulas import arithmetic
from leitlab.formulas.arithmetic import LARGEST, OverLimit, Undefined
from leitlab.formulas.evaluation import UNEVEN, Budget, Evaluator, Operation, check_size
from leitlab.formulas.formula import Formula
from leitlab.formulas.functions import FUNCTIONS

Floats = NDArray[np.float64]

MOST_NUMBERS = 2_000_000
_NUMBERS_IN_A_STEP = 500
_NOISE = 1e-13  # relative


def evaluate_arrays(
    formula: Formula,
    values: Mapping[str, ArrayLike],
    over: Mapping[str, ArrayLike] | None = None,
    rng: np.random.Generator | None = None,
    budget: Budget | None = None,
) -> Floats:
    """An array in `values` is a list. One in `over` holds points, each a number to the formula.

    The result has the shape of the points, and then that of the list, if the formula gives one.
    """
    evaluator, over = _Arrays(budget, rng), over or {}
    used = set(formula.names.values()) - set(over)
    arrays = {name: np.asarray(values[name], float) for name in used}
    known = {name: _Batch(data, data.ndim) for name, data in arrays.items()}
    points = np.broadcast_arrays(*(np.asarray(axis, float) for axis in over.values()))

    def at(*point: _Batch) -> _Batch:
        return evaluator.run(formula, known | dict(zip(over, point, strict=True)))

    with np.errstate(all="ignore"):
        if not over:
            return np.array(at().data, float)
        try:
            data = evaluator.each(at, [_Batch(axis.ravel(), 1) for axis in points]).data
        except OverLimit:  # a long column at every point may still fit a point at a time
            singly = (at(*(_Batch(np.asarray(x)) for x in xs)) for xs in np.broadcast(*points))
            data = evaluator.pack(list(singly)).data
    return np.array(data, float).reshape(points[0].shape + data.shape[1:])


class _Batch(NamedTuple):
    """A value in every round of the loops around it, at once.

    The last `depth` axes are those of its list. Before them is an axis for each loop, the
    innermost first, which is short or missing if the value is the same in all of its rounds.
    """

    data: Floats
    depth: int = 0


class _Ragged(Exception):
    """A list's length differs between the rounds of a loop, so they must be done one by one."""


class _Arrays(Evaluator[_Batch]):
    def __init__(self, budget: Budget | None, rng: np.random.Generator | None) -> None:
        super().__init__(budget)
        self._rng = rng
        self._rounds: tuple[int, ...] = ()  # of each loop under way, the innermost first

    def constant(self, number: Fraction | int) -> _Batch:
        return _Batch(np.asarray(float(number)))

    def shape(self, value: _Batch) -> tuple[int, ...]:
        return value.data.shape[value.data.ndim - value.depth :]

    def pack(self, entries: Sequence[_Batch]) -> _Batch:
        if len(set(map(self.shape, entries))) > 1:
            raise LeitlabError(UNEVEN)
        lists = [_Batch(self._padded(entry)[self._at(None)], entry.depth + 1) for entry in entries]
        return self._chain(lists)

    def each(
        self, body: Callable[..., _Batch], lists: Sequence[_Batch], joined: bool = False
    ) -> _Batch:
        outer, length = self._rounds, self.shape(lists[0])[0]
        if not length:
            return self.pack([])
        self.budget.spend(3)
        rows = [_Batch(np.moveaxis(self._padded(v), len(outer), 0), v.depth - 1) for v in lists]
        self._rounds = (length, *outer)
        try:
            result = body(*rows)
            data = self._padded(result)
        except _Ragged:
            self._rounds = outer
            results = [
                body(*(_Batch(np.asarray(row.data[at]), row.depth) for row in rows))
                for at in range(length)
            ]
            return self._chain(results) if joined else self.pack(results)
        finally:
            self._rounds = outer
        check_size([length * data[0].size, *[1] * (result.depth - 1)], MOST_NUMBERS)
        data = np.moveaxis(np.broadcast_to(data, (length, *data.shape[1:])), 0, len(outer))
        if not joined:
            return _Batch(data, result.depth + 1)
        inner, *rest = self.shape(result)
        self._charge(data.shape)
        return _Batch(data.reshape(*data.shape[: len(outer)], length * inner, *rest), result.depth)

    def keep(self, entries: _Batch, wanted: _Batch) -> _Batch:
        self._charge(entries.data.shape)
        return _Batch(self._padded(entries)[self._at(self._constant(wanted) == 1)], entries.depth)

    def entry(self, entries: _Batch, position: _Batch) -> _Batch:
        length, *inner = self.shape(entries)
        at = _settled(self._padded(position))
        at = at.reshape(at.shape + (1,) * len(inner))
        exists = (at % 1 == 0) & (at != 0) & (abs(at) <= length)
        if not length:
            return _Batch(np.full(inner, np.nan), len(inner))
        data, axis = self._padded(entries), len(self._rounds)
        self._charge(data[self._at(0)].shape, at.shape)
        index = np.where(exists, at - (at > 0), 0).astype(int)[self._at(None)]
        taken = np.take_along_axis(data, index, axis).squeeze(axis)
        return _Batch(np.where(exists, taken, np.nan), len(inner))

    def span(self, first: _Batch, last: _Batch) -> _Batch:
        start = float(self._constant(_Batch(_settled(first.data))))
        stop = float(self._constant(_Batch(np.floor(_settled(last.data))))) + 1
        if start % 1 or math.isnan(stop):
            return _Batch(np.array([np.nan]), 1)
        self._charge((max(int(stop - start), 0),))
        return _Batch(start + np.arange(max(stop - start, 0)), 1)

    def choose(
        self, condition: _Batch, then: Callable[[], _Batch], otherwise: Callable[[], _Batch]
    ) -> _Batch:
        self._charge(condition.data.shape)
        if (condition.data == 1).all():
            return then()
        if (condition.data == 0).all():
            return otherwise()
        one, other = then(), otherwise()
        if self.shape(one) != self.shape(other):
            if np.isnan(condition.data).all():
                return _Batch(one.data * np.nan, one.depth)
            raise _Ragged
        test = condition.data.reshape(condition.data.shape + (1,) * one.depth)
        self._charge(test.shape, one.data.shape, other.data.shape)
        data = np.where(test == 1, one.data, np.where(test == 0, other.data, np.nan))
        return _Batch(data, one.depth)

    def operate(self, operation: Operation, *numbers: _Batch) -> _Batch:
        arrays = [number.data for number in numbers]
        size = self._charge(*(array.shape for array in arrays))
        if operation in _AT_ONCE:
            return _finite(_AT_ONCE[operation](*arrays))
        function = FUNCTIONS[str(operation)]
        self.budget.spend(size * function.cost(np.nanmax(array, initial=0) for array in arrays))
        call = function.on_floats or partial(_exactly, str(operation))
        one_by_one = np.frompyfunc(partial(_or_nan, call), len(arrays), 1)
        return _finite(np.asarray(one_by_one(*map(_settled, arrays)), float))

    def summarise(self, name: str, numbers: _Batch) -> _Batch:
        self._charge(numbers.data.shape)
        if name in ("min", "max") and not numbers.data.size:
            return _Batch(np.asarray(np.nan))
        data = _SUMMARIES[name](numbers.data)
        return _finite(data, depth=int(name in ("cumsum", "sort")))

    def draw(self, name: str, *parameters: _Batch) -> _Batch:
        if self._rng is None:
            return super().draw(name)
        [rng] = self._rng.spawn(1)  # so that one draw's count does not move the next draw
        self.budget.spend(5)
        self._charge(self._rounds)

        def drawn(method: Callable[..., Floats]) -> Floats:
            # The outermost loop runs slowest, so more rounds of it leave the first ones alone.
            return method(self._rounds[::-1]).T

        one, other = parameters[0].data, parameters[-1].data
        match name:
            case "pick":
                places = np.floor(drawn(rng.random) * self.shape(parameters[0])[0]) + 1
                return self.entry(parameters[0], _Batch(np.asarray(places)))
            case "normal":
                data, is_sound = one + other * drawn(rng.standard_normal), other >= 0
            case "exponential":
                data, is_sound = one * drawn(rng.standard_exponential), one >= 0
            case "uniform":
                data, is_sound = one + (other - one) * drawn(rng.random), one <= other
            case "randint":
                low, high = np.ceil(_settled(one)), np.floor(_settled(other))
                data, is_sound = low + np.floor((high - low + 1) * drawn(rng.random)), low <= high
            case _:
                n = _settled(one)
                is_sound = (n % 1 == 0) & (n >= 0) & (n < 1e15) & (other >= 0) & (other <= 1)
                n, p = (np.where(is_sound, each, 0) for each in (n, other))
                data = self._binomial_at(drawn(rng.random), n, p)
        return _finite(np.where(is_sound, data, np.nan))

    def _binomial_at(self, shares: Floats, n: Floats, p: Floats) -> Floats:
        """The inverse of the cdf, by which a draw moves only a little when n or p does."""
        laws, law = np.unique(n + 1j * p, return_inverse=True)
        trials, chance = laws.real[:, None], np.clip(laws.imag, 1e-300, 1 - 1e-16)[:, None]
        reach = np.ceil(7 * np.sqrt(trials * chance * (1 - chance)) + 10)  # the rest is too rare
        width = int(np.minimum(2 * reach, trials).max(initial=0)) + 1
        self._charge((len(laws), width))
        counts = np.maximum(np.floor(trials * chance) - reach, 0) + np.arange(width)
        odds = np.maximum(trials - counts, 0) / (counts + 1) * chance / (1 - chance)
        logs = np.cumsum(np.log(np.column_stack([np.ones(len(laws)), odds[:, :-1]])), 1)
        cdf = np.cumsum(np.exp(logs - logs.max(1, keepdims=True)), 1)
        # Each law's cdf is lifted above the last, so that one search serves them all.
        lifted = cdf / cdf[:, -1:] + 2 * np.arange(len(laws))[:, None]
        found = np.searchsorted(lifted.ravel(), shares + 2 * law.reshape(n.shape))
        return np.asarray(counts.ravel()[found])

    def _charge(self, *shapes: tuple[int, ...]) -> int:
        """Pays for the array that these broadcast to, before it is made."""
        if len(shapes) > 1:
            shapes = (np.broadcast_shapes(*shapes),)
        check_size([size := math.prod(shapes[0])], MOST_NUMBERS)
        self.budget.spend(3 + size / _NUMBERS_IN_A_STEP)
        return size

    def _padded(self, value: _Batch) -> Floats:
        """With an axis for every loop."""
        missing = len(self._rounds) + value.depth - value.data.ndim
        return value.data.reshape((1,) * missing + value.data.shape)

    def _at(self, index: Any) -> tuple[Any, ...]:
        """An index into the first axis after those of the loops."""
        return (*[slice(None)] * len(self._rounds), index, ...)

    def _constant(self, value: _Batch) -> Floats:
        """Its data, which must be the same in every round."""
        self._charge(value.data.shape)
        first: Floats = value.data[(0,) * (value.data.ndim - value.depth)]
        if not ((value.data == first) | (np.isnan(value.data) & np.isnan(first))).all():
            raise _Ragged
        return first

    def _chain(self, lists: Sequence[_Batch]) -> _Batch:
        if not (lists := [part for part in lists if self.shape(part)[0]]):
            return _Batch(np.empty(0), 1)
        if len({self.shape(part)[1:] for part in lists}) > 1:
            raise LeitlabError(UNEVEN)
        check_size([1] * lists[0].depth, MOST_NUMBERS)
        axis, parts = len(self._rounds), [self._padded(part) for part in lists]
        rounds = np.broadcast_shapes(*{part.shape[:axis] for part in parts})
        parts = [np.broadcast_to(part, rounds + part.shape[axis:]) for part in parts]
        self.budget.spend(len(parts))
        self._charge((sum(part.size for part in parts),))
        return _Batch(np.concatenate(parts, axis), lists[0].depth)


def _finite(data: ArrayLike, depth: int = 0) -> _Batch:
    return _Batch(np.where(np.abs(data) <= float(LARGEST), data, np.nan), depth)


def _or_nan(function: Callable[..., float], *numbers: float) -> float:
    try:
        return math.nan if math.isnan(sum(numbers)) else function(*numbers)
    except (Undefined, ArithmeticError, ValueError):
        return math.nan


def _exactly(name: str, *numbers: float) -> float:
    return float(arithmetic.FUNCTIONS[name](*map(Fraction, numbers)))


def _settled(x: Floats) -> Floats:
    """Whole, if it is so but for the noise of floats."""
    whole = np.rint(x)
    return np.where(abs(x - whole) <= np.minimum(_NOISE * abs(x), 1e-3), whole, x)


def _without_noise(result: Floats, size: Floats) -> Floats:
    """0, if it is all that the noise of numbers of this size leaves: 0.1 + 0.2 - 0.3."""
    return np.where(abs(result) < 1e-14 * abs(size), 0, result)


def _add(a: Floats, b: Floats) -> Floats:
    return _without_noise(a + b, a)


def _quotient(a: Floats, b: Floats) -> Floats:
    return np.floor(_settled(a / b))


def _round(x: Floats, places: Floats | float = 0) -> Floats:
    scale = 10.0 ** np.where(places % 1, np.nan, places)
    rounded: Floats = np.sign(x) * np.floor(_settled(abs(x) * scale + 0.5)) / scale
    return rounded


def _wave(function: np.ufunc) -> Callable[[Floats], Floats]:
    return lambda angle: _without_noise(function(angle), angle)


def _comparison(holds: np.ufunc) -> Callable[[Floats, Floats], Floats]:
    return lambda a, b: np.where(np.isnan(gap := _add(a, -b)), np.nan, holds(gap, 0))


_AT_ONCE: dict[Operation, Callable[..., ArrayLike]] = {
    ast.Add: _add,
    ast.Sub: lambda a, b: _add(a, -b),
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: _quotient,
    ast.Mod: lambda a, b: _add(a, -b * _quotient(a, b)),
    ast.Pow: lambda a, b: np.where(np.isnan(a + b), np.nan, a ** _settled(b)),
    ast.USub: lambda a: 0 - a,
    ast.UAdd: np.positive,
    ast.Not: lambda a: 1 - a,
    ast.Eq: _comparison(np.equal),
    ast.NotEq: _comparison(np.not_equal),
    ast.Lt: _comparison(np.less),
    ast.LtE: _comparison(np.less_equal),
    ast.Gt: _comparison(np.greater),
    ast.GtE: _comparison(np.greater_equal),
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    "round": _round,
    "floor": lambda x: np.floor(_settled(x)),
    "ceil": lambda x: np.ceil(_settled(x)),
    "sin": _wave(np.sin),
    "cos": _wave(np.cos),
    "tan": lambda angle: _wave(np.sin)(angle) / _wave(np.cos)(angle),
    "asin": lambda x: np.arcsin(_settled(x)),
    "acos": lambda x: np.arccos(_settled(x)),
    "atan": np.arctan,
    "atan2": lambda y, x: np.arctan2(y + 0, x + 0),  # -0.0 + 0 is 0.0
    "tanh": np.tanh,
}
_SUMMARIES: dict[str, Callable[[Floats], ArrayLike]] = {
    "sum": lambda xs: _without_noise(xs.sum(-1), abs(xs).max(-1, initial=0)),
    "prod": lambda xs: xs.prod(-1),
    "cumsum": lambda xs: xs.cumsum(-1),
    # An undefined entry could belong anywhere.
    "sort": lambda xs: np.where(np.isnan(xs).any(-1, keepdims=True), np.nan, np.sort(xs)),
    "min": lambda xs: xs.min(-1),
    "max": lambda xs: xs.max(-1),
}

"""Works out a formula. `Evaluator` says what each form means, and `Exact` does it on fractions.

Whatever goes entry by entry, be it `xs + 1` or a `for`, goes through `each`. That is the one place
where arrays differ: they do all the entries at once.
"""

import ast
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate, chain, compress, pairwise
from typing import Any, Generic, TypeAlias, TypeVar

from leitlab.errors import LeitlabError
from leitlab.formulas import arithmetic
from leitlab.formulas.arithmetic import OPERATORS, OverLimit, Undefined, bounded, settled
from leitlab.formulas.functions import DRAWS, FUNCTIONS

Value: TypeAlias = "Fraction | bool | tuple[Value, ...]"
Operation = str | type[ast.AST]  # a function's name, or an operator
V = TypeVar("V")

MOST_STEPS = 100_000
MOST_ENTRIES = 10_000
MOST_LEVELS = 3  # of lists within lists
UNEVEN = "The entries of a list must be all numbers, or all lists of one length."


@dataclass(frozen=True)
class Expression:
    """As much of a formula as it takes to work it out."""

    tree: ast.expr  # its numbers and names are all stand-ins, so a name may be `lambda`
    numbers: Mapping[str, Fraction]  # by stand-in
    names: Mapping[str, str]  # by stand-in. A loop's own name is not among them
    filters: Collection[ast.expr]  # the indexes that are conditions, as in xs[xs > 0]
    definitions: Mapping[str, "Expression"]  # of the functions that it calls


@dataclass
class Budget:
    """The work that is allowed. A step is about one operation on fractions."""

    steps: float = MOST_STEPS
    spent: float = field(default=0, init=False)

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self.steps:
            raise OverLimit(
                f"Working this out is over the limit of {self.steps:,.0f} steps. "
                "Use shorter lists or ranges."
            )


class Evaluator(ABC, Generic[V]):
    def __init__(self, budget: Budget | None) -> None:
        self.budget = budget or Budget()

    @abstractmethod
    def constant(self, number: Fraction | int) -> V: ...

    @abstractmethod
    def shape(self, value: V) -> tuple[int, ...]:
        """Empty for a number, and otherwise the length of the list, and of the lists in it."""

    @abstractmethod
    def pack(self, entries: Sequence[V]) -> V: ...

    @abstractmethod
    def each(self, body: Callable[..., V], lists: Sequence[V], joined: bool = False) -> V:
        """The list of `body` of each row of the lists. If `joined`, its lists run together."""

    @abstractmethod
    def keep(self, entries: V, wanted: V) -> V: ...

    @abstractmethod
    def entry(self, entries: V, position: V) -> V: ...

    @abstractmethod
    def span(self, first: V, last: V) -> V: ...

    @abstractmethod
    def choose(self, condition: V, then: Callable[[], V], otherwise: Callable[[], V]) -> V: ...

    @abstractmethod
    def operate(self, operation: Operation, *numbers: V) -> V: ...

    @abstractmethod
    def summarise(self, name: str, numbers: V) -> V:
        """The sum, prod, cumsum, sort, min or max of a list."""

    def draw(self, name: str, *parameters: V) -> V:
        raise LeitlabError(f"'{name}' draws at random, which only a live example can do.")

    def run(self, formula: Expression, values: Mapping[str, V]) -> V:
        return self._value(formula.tree, formula, values)

    def _value(self, node: ast.expr, formula: Expression, values: Mapping[str, V]) -> V:
        of = partial(self._value, formula=formula, values=values)
        match node:
            case ast.Name(id=key):
                return self._named(key, formula, values)
            case ast.BinOp(op=ast.BitOr()):
                return self._range(of(node.left), of(node.right))
            case ast.BinOp():
                return self._apply(type(node.op), of(node.left), of(node.right))
            case ast.UnaryOp():
                return self._apply(type(node.op), of(node.operand))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, [of(argument) for argument in node.args], formula)
            case ast.Compare():
                return self._compare(of(node.left), node.ops, node.comparators, of)
            case ast.BoolOp():
                return self._join(isinstance(node.op, ast.And), node.values, of)
            case ast.IfExp():
                return self._branch(of(node.test), lambda: of(node.body), lambda: of(node.orelse))
            case ast.List():
                return self.pack([of(entry) for entry in node.elts])
            case ast.Subscript():
                return self._index(of(node.value), of(node.slice), node.slice in formula.filters)
        assert isinstance(node, ast.ListComp | ast.GeneratorExp)
        return self._loop(node.elt, node.generators, formula, values)

    def _named(self, key: str, formula: Expression, values: Mapping[str, V]) -> V:
        if key in formula.numbers:
            return self.constant(formula.numbers[key])
        if key in ("yes", "no"):
            return self.operate(ast.Not, self.constant(key == "no"))
        return values[formula.names.get(key, key)]

    def _range(self, first: V, last: V) -> V:
        if self.shape(first) or self.shape(last):
            raise LeitlabError("The ends of a range must be numbers, not lists.")
        return self.span(first, last)

    def _index(self, entries: V, index: V, is_filter: bool) -> V:
        self._list(entries, "[ ] after a value")
        if is_filter:
            self._check_lengths([entries, self._flat(index)])
            return self.keep(entries, index)
        return self._over(lambda position: self.entry(entries, position), [index], [0])

    def _over(self, body: Callable[..., V], arguments: Sequence[V], depths: Sequence[int]) -> V:
        """Calls `body`, entry by entry for any argument that is nested deeper than it takes."""
        deep = [at for at, value in enumerate(arguments) if len(self.shape(value)) > depths[at]]
        if not deep:
            return body(*arguments)
        lists = [arguments[at] for at in deep]
        self._check_lengths(lists)

        def row(*entries: V) -> V:
            taken = dict(zip(deep, entries, strict=True))
            return self._over(body, [taken.get(*pair) for pair in enumerate(arguments)], depths)

        return self.each(row, lists)

    def _apply(self, operation: Operation, *values: V) -> V:
        return self._over(lambda *row: self.operate(operation, *row), values, [0] * len(values))

    def _branch(self, condition: V, then: Callable[[], V], otherwise: Callable[[], V]) -> V:
        """Only the branch that is taken needs a value, unless the condition is a list."""
        if not self.shape(condition):
            return self.choose(condition, then, otherwise)
        return self._over(
            lambda is_met, one, other: self.choose(is_met, lambda: one, lambda: other),
            [condition, then(), otherwise()],
            [0, 0, 0],
        )

    def _compare(
        self, left: V, signs: list[ast.cmpop], rest: list[ast.expr], of: Callable[[ast.expr], V]
    ) -> V:
        right = of(rest[0])
        first = self._apply(type(signs[0]), left, right)
        if len(rest) == 1:
            return first
        return self._branch(
            first, lambda: self._compare(right, signs[1:], rest[1:], of), lambda: first
        )

    def _join(self, needs_all: bool, parts: list[ast.expr], of: Callable[[ast.expr], V]) -> V:
        first = of(parts[0])
        if len(parts) == 1:
            return first
        branches = [lambda: first, lambda: self._join(needs_all, parts[1:], of)]
        return self._branch(first, branches[needs_all], branches[not needs_all])

    def _loop(
        self,
        result: ast.expr,
        loops: list[ast.comprehension],
        formula: Expression,
        values: Mapping[str, V],
    ) -> V:
        loop, *inner = loops
        assert isinstance(loop.target, ast.Name)
        name = loop.target.id

        def at(node: ast.expr) -> Callable[[V], V]:
            return lambda entry: self._value(node, formula, {**values, name: entry})

        entries = self._list(self._value(loop.iter, formula, values), "'for ... in'")
        for condition in loop.ifs:
            entries = self.keep(entries, self._flat(self.each(at(condition), [entries])))
        if not inner:
            return self.each(at(result), [entries])
        return self.each(
            lambda entry: self._loop(result, inner, formula, {**values, name: entry}),
            [entries],
            joined=True,
        )

    def _call(self, name: str, arguments: list[V], formula: Expression) -> V:
        function = FUNCTIONS[name]
        depths = [int(parameter.endswith("s")) for parameter in function.names]
        if name in ("min", "max"):
            if len(arguments) > 1:
                return reduce(lambda one, other: self._apply(name, one, other), arguments)
            depths = [1]
        elif depths == [1] and len(arguments) > 1:  # mean(a, b, c)
            if any(map(self.shape, arguments)):
                raise LeitlabError(f"'{name}' takes one list, or several numbers.")
            arguments = [self.pack(arguments)]
        for argument in compress(arguments, depths):
            self._list(argument, f"'{name}'")
        if name == "len":
            return self.constant(self.shape(arguments[0])[0])
        if name in DRAWS:
            return self._over(lambda *row: self._draws(name, *row), arguments, depths)
        if function.definition:
            return self._over(lambda *row: self._defined(name, row, formula), arguments, depths)
        if depths == [1]:
            return self._over(lambda row: self._summary(name, row), arguments, depths)
        return self._apply(name, *arguments)

    def _summary(self, name: str, row: V) -> V:
        return self.constant(self.shape(row)[0]) if name == "count" else self.summarise(name, row)

    def _defined(self, name: str, arguments: Sequence[V], formula: Expression) -> V:
        function = FUNCTIONS[name]
        try:
            return self.run(
                formula.definitions[name], dict(zip(function.names, arguments, strict=True))
            )
        except Undefined:
            raise Undefined(f"'{name}' needs {function.needs}.") from None

    def _draws(self, name: str, *arguments: V) -> V:
        if len(arguments) < len(DRAWS[name].names):
            return self.draw(name, *arguments)
        places = self.span(self.constant(1), arguments[-1])
        return self.each(lambda _: self.draw(name, *arguments[:-1]), [places])

    def _list(self, value: V, user: str) -> V:
        if not self.shape(value):
            raise LeitlabError(f"{user} needs a list, such as [1, 2, 3] or 1..n, not one number.")
        return value

    def _flat(self, wanted: V) -> V:
        if len(self.shape(wanted)) != 1:
            raise LeitlabError("To choose from a list, give one yes or no for each of its entries.")
        return wanted

    def _check_lengths(self, lists: Sequence[V]) -> None:
        for one, other in pairwise(self.shape(value)[0] for value in lists):
            if one != other:
                raise LeitlabError(f"Lists of {one:,} and {other:,} entries cannot be paired up.")


def check_size(shape: Sequence[float], most: int) -> None:
    if math.prod(shape) > most:
        raise OverLimit(f"A list is over the limit of {most:,} numbers.")
    if len(shape) > MOST_LEVELS:
        raise OverLimit(f"Lists are nested past the limit of {MOST_LEVELS} levels.")


def _through_floats(function: Callable[..., float]) -> Callable[..., Fraction]:
    return bounded(settled(lambda *numbers: float(function(*map(float, numbers)))))


_EXACT: dict[Any, Callable[..., Any]] = {
    **OPERATORS,
    **arithmetic.FUNCTIONS,
    **{name: _through_floats(f.on_floats) for name, f in FUNCTIONS.items() if f.on_floats},
}
_whole_part = arithmetic.FUNCTIONS["floor"]
_is_whole = settled(lambda number: number.denominator == 1)


class Exact(Evaluator[Any]):
    """On fractions, bools and tuples. What has no value raises Undefined."""

    def run(self, formula: Expression, values: Mapping[str, Any]) -> Any:
        try:
            return super().run(formula, values)
        except ZeroDivisionError:
            raise Undefined("There is a division by zero.") from None
        except ValueError:
            raise Undefined(
                "A root, power, logarithm, angle or count has no value, as with sqrt(-1) or ln(0)."
            ) from None

    def constant(self, number: Fraction | int) -> Fraction:
        return number if isinstance(number, Fraction) else Fraction(number)

    def shape(self, value: Value) -> tuple[int, ...]:
        if type(value) is not tuple:
            return ()
        return (len(value), *self.shape(value[0])) if value else (0,)

    def pack(self, entries: Sequence[Value]) -> Value:
        self.budget.spend(1 + len(entries) / 4)
        if len(set(map(self.shape, entries))) > 1:
            raise LeitlabError(UNEVEN)
        check_size(self.shape(packed := tuple(entries)), MOST_ENTRIES)
        return packed

    def each(self, body: Callable[..., Any], lists: Sequence[Any], joined: bool = False) -> Value:
        self.budget.spend(len(lists[0]) / 4)
        results = list(map(body, *lists))
        return self.pack(list(chain.from_iterable(results)) if joined else results)

    def keep(self, entries: Any, wanted: Any) -> Value:
        self.budget.spend(len(entries) / 50)
        return tuple(compress(entries, wanted))

    def entry(self, entries: Any, position: Fraction) -> Any:
        self.budget.spend(2)
        at = int(_whole_part(position))
        if not (_is_whole(position) and 0 < abs(at) <= len(entries)):
            raise Undefined(
                f"A list of {len(entries):,} has no entry {float(position):g}. "
                "The first is [1], and the last is [-1]."
            )
        return entries[at - (at > 0)]

    def span(self, first: Fraction, last: Fraction) -> Value:
        if not _is_whole(first):
            raise Undefined(f"A range must start at a whole number, not {float(first):g}.")
        start, stop = int(_whole_part(first)), int(_whole_part(last)) + 1
        check_size([stop - start], MOST_ENTRIES)
        return self.pack(list(map(Fraction, range(start, stop))))

    def choose(self, condition: bool, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
        self.budget.spend(1)
        return then() if condition else otherwise()

    def operate(self, operation: Operation, *numbers: Fraction) -> Any:
        self.budget.spend(
            1 + (FUNCTIONS[operation].cost(numbers) if isinstance(operation, str) else 0)
        )
        return _EXACT[operation](*numbers)

    def summarise(self, name: str, numbers: Any) -> Any:
        self.budget.spend(1 + len(numbers))
        match name:
            case "sum":
                return reduce(OPERATORS[ast.Add], numbers, Fraction(0))
            case "prod":
                return reduce(OPERATORS[ast.Mult], numbers, Fraction(1))
            case "cumsum":
                return tuple(accumulate(numbers, OPERATORS[ast.Add], initial=Fraction(0)))[1:]
            case "sort":
                return tuple(sorted(numbers))
        if not numbers:
            raise Undefined(f"'{name}' needs at least one number.")
        return min(numbers) if name == "min" else max(numbers)

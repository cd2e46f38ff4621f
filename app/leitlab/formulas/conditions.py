"""A condition on measured numbers, which carry the noise of floats and may be undefined."""

import ast
import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from leitlab.formulas.arithmetic import LARGEST, OPERATORS, Undefined, exact
from leitlab.formulas.evaluation import Budget
from leitlab.formulas.formula import Formula, read_formula

_UNDEFINED = 2.0  # further than any comparison of two numbers


@lru_cache(maxsize=32)
def _read(text: str, names: tuple[str, ...]) -> Formula:
    return read_formula(text, names, is_condition=True)


def holds(text: str, values: Mapping[str, float]) -> bool:
    """Raises LeitlabError if `text` is not a condition on these names."""
    return not shortfall(text, values)


def shortfall(text: str, values: Mapping[str, float]) -> float:
    """0 if the condition holds, and otherwise more, the further it is from holding.

    A comparison with an undefined number never holds, and nor does its opposite.
    """
    formula = _read(text, tuple(values))
    known = {name: values[name] for name in formula.names.values()}
    measured = {name: exact(value) for name, value in known.items() if abs(value) <= LARGEST}
    budget = Budget()

    def number(node: ast.expr) -> float:
        try:
            return float(replace(formula, tree=node).number(measured, budget))
        except (Undefined, KeyError):  # the latter for a value that is NaN or infinite
            return math.nan

    def distance(node: ast.expr, wanted: bool) -> float:
        if isinstance(node, ast.UnaryOp):
            return distance(node.operand, not wanted)
        if isinstance(node, ast.BoolOp):
            parts = [distance(part, wanted) for part in node.values]
            needs_all = isinstance(node.op, ast.And) == wanted
        elif not isinstance(node, ast.Compare):  # such as any(...), which is never nearly so
            return _gap(ast.Eq(), number(node), 1, wanted)
        else:
            pairs = pairwise(map(number, [node.left, *node.comparators]))
            parts = [_gap(op, *pair, wanted) for op, pair in zip(node.ops, pairs, strict=True)]
            needs_all = wanted
        return sum(parts) if needs_all else min(parts)

    return distance(formula.tree, True)


def order(one: float, other: float) -> int:
    """-1, 0 or 1, as `one` is below, level with or above `other`. Noise is no difference."""
    if math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12):
        return 0
    return 1 if one > other else -1


def _gap(comparison: ast.cmpop, left: float, right: float, wanted: bool) -> float:
    if math.isnan(left) or math.isnan(right):
        return _UNDEFINED
    if OPERATORS[type(comparison)](order(left, right), 0) == wanted:
        return 0
    return 0.01 + abs(left - right) / (1 + abs(left) + abs(right))

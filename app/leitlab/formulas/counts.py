"""How exactly a formula must be answered: as a count, or to the places that it rounds to."""

import ast
from collections.abc import Iterable

from leitlab.formulas.formula import Formula
from leitlab.formulas.variables import Variable

_MEASURED = 10**15  # a number such as 6.02e23 is whole only because it was rounded


def is_always_whole(formula: Formula, variables: Iterable[Variable]) -> bool:
    """Told from its form, so that how an answer is marked never depends on the draw."""
    by_name = {variable.name: variable for variable in variables}
    lows = {key: value for key, value in formula.numbers.items() if value.denominator == 1}
    lows |= {key: by_name[n].low for key, n in formula.names.items() if by_name[n].is_whole}
    lows = {key: value for key, value in lows.items() if abs(value) < _MEASURED}

    def whole(node: ast.expr) -> bool:
        match node:
            case ast.Name(id=name):
                return name in lows
            case ast.UnaryOp(operand=operand):
                return whole(operand)
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Mod()):
                return whole(node.left) and whole(node.right)
            case ast.BinOp(op=ast.Pow(), right=ast.Name(id=name)):
                return whole(node.left) and lows.get(name, -1) >= 0
            case ast.BinOp(op=ast.FloorDiv()) | ast.Call(func=ast.Name(id="round"), args=[_]):
                return True
            case ast.Call(func=ast.Name(id="abs" | "min" | "max"), args=arguments):
                return all(map(whole, arguments))
            case ast.Call(func=ast.Name(id=name)):
                return name in ("floor", "ceil", "factorial", "comb")
        return False

    return whole(formula.tree)


def rounded_places(formula: Formula) -> int | None:
    """The decimals of a formula that is `round(x, 2)`, or the like."""
    match formula.tree:
        case ast.Call(func=ast.Name(id="round"), args=[_, ast.Name(id=places)]):
            return int(formula.numbers.get(places, 0)) or None
    return None

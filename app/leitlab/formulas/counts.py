"""What a formula's form says of its value, so that how it is marked never depends on the draw."""

import ast
from collections.abc import Iterable, Mapping
from fractions import Fraction

from leitlab.formulas.formula import Formula
from leitlab.formulas.given import Given, Sample, Table

LARGEST_COUNT = 10**15  # a number such as 6.02e23 is whole only because it was rounded
_KEEP_WHOLE = ("abs", "min", "max", "sum", "prod", "cumsum", "sort")
_GIVE_WHOLE = ("floor", "ceil", "factorial", "comb", "len", "count", "sign")
_UNKNOWN = Fraction(-1)

Lows = Mapping[str, Fraction]  # the names that are always whole, and the least that each can be


def whole_names(givens: Iterable[Given], lets: Mapping[str, Formula]) -> Lows:
    lows = {}
    for given in givens:
        if isinstance(given, Table):
            for name, column in zip(given.names, zip(*given.rows, strict=True), strict=True):
                cells = [n for cell in column for n in (cell if type(cell) is tuple else [cell])]
                if all(isinstance(n, Fraction) and n.denominator == 1 for n in cells):
                    lows[name] = min(cells)
        elif (variable := given.item if isinstance(given, Sample) else given).is_whole:
            lows[variable.name] = variable.low
    for name, formula in lets.items():
        if is_always_whole(formula, lows):
            lows[name] = _UNKNOWN
    return lows


def is_always_whole(formula: Formula, names: Lows, entry: int | None = None) -> bool:
    """Whether it gives a count. Of a list, whether that `entry` does, or else all of them."""
    lows = {key: value for key, value in formula.numbers.items() if value.denominator == 1}
    lows |= {key: names[name] for key, name in formula.names.items() if name in names}

    def whole(node: ast.expr) -> bool:
        match node:
            case ast.Name(id=name):
                return name in lows and abs(lows[name]) < LARGEST_COUNT
            case ast.UnaryOp(operand=part) | ast.Subscript(value=part):
                return whole(part)
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Mod()):
                return whole(node.left) and whole(node.right)
            case ast.BinOp(op=ast.Pow(), right=ast.Name(id=name)):
                return whole(node.left) and whole(node.right) and lows[name] >= 0
            case ast.BinOp(op=ast.FloorDiv() | ast.BitOr()) | ast.Compare() | ast.BoolOp():
                return True
            case ast.IfExp():
                return whole(node.body) and whole(node.orelse)
            case ast.List(elts=entries):
                return all(map(whole, entries))
            case ast.ListComp() | ast.GeneratorExp():
                for loop in node.generators:
                    assert isinstance(loop.target, ast.Name)
                    lows[loop.target.id] = _UNKNOWN if whole(loop.iter) else Fraction(LARGEST_COUNT)
                return whole(node.elt)
            case ast.Call(func=ast.Name(id=name), args=arguments):
                places = [formula.numbers.get(getattr(each, "id", "")) for each in arguments[1:]]
                rounds = name in _GIVE_WHOLE or (name == "round" and places in ([], [0]))
                return rounds or (name in _KEEP_WHOLE and all(map(whole, arguments)))
        return False

    tree = formula.tree
    return whole(tree.elts[entry] if entry is not None and isinstance(tree, ast.List) else tree)


def rounded_places(formula: Formula, lets: Mapping[str, Formula]) -> int | None:
    """The decimals of a formula that is `round(x, 2)`, or a list of such."""

    def places(node: ast.expr) -> int | None:
        match node:
            case ast.Call(func=ast.Name(id="round"), args=[_, ast.Name(id=key)]):
                return int(formula.numbers.get(key, 0)) or None
            case ast.Name(id=key) if formula.names.get(key) in lets:
                return rounded_places(lets[formula.names[key]], lets)
            case ast.List(elts=entries) if len(found := set(map(places, entries))) == 1:
                return found.pop()
        return None

    return places(formula.tree)

"""Reads a formula as people type it. Only numbers, known names and operators reach the parser."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from simpleeval import SimpleEval  # type: ignore[import-untyped]

from leitlab.errors import LeitlabError, suggestion
from leitlab.formulas.arithmetic import CONSTANTS, FUNCTIONS, OPERATORS, exact
from leitlab.text import plural, printable, shortened

MOST_CHARACTERS = 500
MOST_DEPTH = 100
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NAME = rf"[^\W\d{_RAISED}][^\W{_RAISED}]*"
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
WORDS = ("and", "or", "not")

_LOWERED = str.maketrans(f"⁻{_RAISED}", "-0123456789")
_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<name>{NAME})|(?P<power>⁻?[{_RAISED}]+)|\*\*|//|[<>=!]=|\S"
)
_SIGNS = {sign: sign for sign in re.split(" ", "+ - * / // % ** ( ) , < <= > >= == !=")}
_SIGNS |= {"^": "**", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-", "√": "sqrt"}
_SIGNS |= {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}
_SIGNS |= {"{": "(", "}": ")"}
_NOT_ARITHMETIC = "This is not arithmetic. Check its brackets, and write * for each product."
_COMMA = "A comma cannot stand in a number. Write 1000 for 1,000, and 0.5 for 0,5."
_CALLS = {name: function.call for name, function in FUNCTIONS.items()}


@dataclass(frozen=True)
class Formula:
    text: str
    tree: ast.expr  # its numbers and names are all stand-ins, so a name may be `lambda`
    numbers: Mapping[str, Fraction]  # by stand-in
    names: Mapping[str, str]  # by stand-in
    evaluator: SimpleEval

    def value(self, values: Mapping[str, Fraction]) -> Fraction:
        """Of a condition, this is true or false."""
        self.evaluator.names = {**self.numbers, **{k: values[n] for k, n in self.names.items()}}
        try:
            result: Fraction = self.evaluator.eval(self.text, self.tree)
        except ZeroDivisionError:
            raise LeitlabError("There is a division by zero.") from None
        except OverflowError:
            raise LeitlabError("A number grows too large to work out.") from None
        except ValueError:
            raise LeitlabError(
                "A root, power, logarithm or count has no value, as with sqrt(-1) or ln(0)."
            ) from None
        return result

    def filled(self, shown: Mapping[str, str]) -> str:
        """Its text for reading, with `shown` in place of those names."""
        text = _TOKEN.sub(lambda token: shown.get(token[0], token[0]), self.text)
        text = " ".join(re.sub("[{}]", "", text).split()).replace("**", "^")
        return re.sub(r" ?\* ?", " × ", text)


def read_formula(text: str, names: tuple[str, ...], is_condition: bool = False) -> Formula:
    if not text.strip():
        raise LeitlabError("The formula is empty. Write one, such as 2 * (3 + 4).")
    if len(text) > MOST_CHARACTERS:
        raise LeitlabError(f"This formula is over the limit of {MOST_CHARACTERS} characters.")
    source, numbers, used = _translate(text, names, is_condition)
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise LeitlabError(_NOT_ARITHMETIC) from None
    _check(tree, is_condition, 0)
    return Formula(text, tree, numbers, used, SimpleEval(OPERATORS, _CALLS, {}))


def _translate(
    text: str, names: tuple[str, ...], is_condition: bool
) -> tuple[str, dict[str, Fraction], dict[str, str]]:
    """Python's spelling of `text`, and what each stand-in in it stands for."""
    if re.search(r"[0-9],0[0-9]", text):
        raise LeitlabError(_COMMA)
    if re.search(r"%\s*([-+−*×/)]|$)", text):
        raise LeitlabError("In a formula, % is the remainder. For 5%, write 0.05.")
    numbers, used, parts = {}, {}, []
    for token in _TOKEN.finditer(text):
        word, part = token[0], f"_{token.start()}"
        is_called = text[token.end() :].lstrip().startswith("(")
        if token["number"]:
            numbers[part] = exact(word)
        elif token["power"]:
            numbers[part] = exact(word.translate(_LOWERED))
            part = f"** {part}"
        elif word in _SIGNS:
            part = _SIGNS[word]
        elif word in names and not (is_called and word in FUNCTIONS):
            used[part] = word
        elif word in CONSTANTS:
            numbers[part] = CONSTANTS[word]
        elif word.lower() in WORDS or (is_called and word.lower() in FUNCTIONS):
            part = word.lower()
        else:
            raise LeitlabError(printable(_unknown(token, names, is_called, is_condition)))
        parts.append(part)
    return " ".join(parts), numbers, used


def _unknown(
    token: re.Match[str], names: tuple[str, ...], is_called: bool, is_condition: bool
) -> str:
    word = shortened(token[0])
    if not token["name"]:
        return f"'{word}' cannot stand in a formula. Use numbers, names and + - * / ^ ( )."
    if is_called and word == "log":
        return "'log' could have any base. Write ln, log2 or log10."
    if is_called:
        return f"Unknown function '{word}'. {suggestion(word, FUNCTIONS, len(FUNCTIONS))}"
    if word in FUNCTIONS:
        return f"'{word}' needs brackets, as in {word}(2)."
    if not (is_condition or token.start()) and re.match(r"\s*=(?!=)", token.string[token.end() :]):
        return f"Unknown name '{word}'. Remove '{word} =' if it only names the result."
    if word == "x" and re.search(r"[\w)]\s*$", token.string[: token.start()]):
        return "Unknown name 'x'. To multiply, write * or ×."
    return f"Unknown name '{word}'. {suggestion(word, names) if names else 'Use numbers only.'}"


def _check(node: ast.expr, is_condition: bool, depth: int) -> None:
    """Refuses all but arithmetic, and a comparison in the place of a number, or the reverse."""
    if depth > MOST_DEPTH:
        raise LeitlabError(f"This formula is nested past the limit of {MOST_DEPTH} levels.")
    joins = isinstance(node, ast.BoolOp) or isinstance(getattr(node, "op", None), ast.Not)
    for operand in _operands(node):
        _check(operand, joins, depth + 1)
    if (joins or isinstance(node, ast.Compare)) != is_condition:
        raise LeitlabError(
            "A comparison is needed here, such as a < b or a != 0."
            if is_condition
            else "A number is needed here, not a comparison. Remove the =, < or >."
        )


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Name(id=name) if name not in FUNCTIONS:
            return []
        case ast.UnaryOp(operand=operand):
            return [operand]
        case ast.BinOp(left=left, right=right):
            return [left, right]
        case ast.BoolOp(values=values):
            return values
        case ast.Compare(left=left, comparators=others):
            return [left, *others]
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
            if not FUNCTIONS[name].least <= len(arguments) <= FUNCTIONS[name].most:
                raise LeitlabError(f"'{name}' cannot take {plural(len(arguments), 'number')}.")
            return arguments
        case ast.Tuple(elts=[_, *_]):
            raise LeitlabError(_COMMA)
    raise LeitlabError(_NOT_ARITHMETIC)

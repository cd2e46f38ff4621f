"""Reads a formula as people type it. Only numbers, known names and signs reach Python's parser.

The tree that it gives is never compiled: `evaluation` walks it.
"""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from leitlab.errors import LeitlabError, suggestion
from leitlab.formulas.arithmetic import CONSTANTS, Undefined, exact
from leitlab.formulas.evaluation import Budget, Exact, Expression, Value
from leitlab.formulas.functions import BASIC, DRAWS, FUNCTIONS
from leitlab.text import plural, printable, shortened

MOST_CHARACTERS = 500
MOST_DEPTH = 100
MOST_LOOPS = 10
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NAME = rf"[^\W\d{_RAISED}][^\W{_RAISED}]*"
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
WORDS = ("and", "or", "not")
QUOTED = r""""[^"]+"|'[^']+'"""  # words, which only a problem can name

LOWERED = str.maketrans(f"⁻{_RAISED}", "-0123456789")
_TOKEN = re.compile(
    rf"\.\.+|(?P<number>[0-9]+(?=\.\.)|{NUMBER})|(?P<name>{NAME})|(?P<power>⁻?[{_RAISED}]+)"
    rf"|{QUOTED}|\*\*|//|[<>=!]=|\S"
)
_SIGNS = {sign: sign for sign in re.split(" ", "+ - * / // % ** ( ) , < <= > >= == !=")}
_SIGNS |= {"^": "**", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-", "√": "sqrt"}
_SIGNS |= {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}
_SIGNS |= {"{": "(", "}": ")"}
_LIST_SIGNS = {"[": "[", "]": "]", "..": "|"}  # | binds less tightly than + and more than <
_KEYWORDS = ("for", "in", "if", "else")  # only straight after a value, so they can be names too
_NOT_ARITHMETIC = "This is not arithmetic. Check its brackets, and write * for each product."
_COMMA = "A comma cannot stand in a number. Write 1000 for 1,000, and 0.5 for 0,5."
_FORMS = {
    "for": "Write a loop as sum(i^2 for i in 1..n), or as [2 * x for x in xs if x > 0].",
    "if": "Write a choice as: a if x > 0 else b.",
}
# What other tools call them. The nearest spelling would often be another function.
_OTHER_SPELLINGS = {
    **dict.fromkeys(["sd", "std"], "stdev for a sample, or pstdev for a population"),
    "var": "variance for a sample, or pvariance for a population",
    "range": "1..n for the numbers from 1 to n, or max(xs) - min(xs)",
    "average": "mean",
    "zip": "xs * ys and the like, since arithmetic pairs the entries of lists",
    "binompdf": "binompmf(k, n, p)",
    "poissonpdf": "poissonpmf(k, rate)",
}


@dataclass(frozen=True)
class Formula(Expression):
    text: str
    is_condition: bool  # it gives yes or no, or a list of them
    is_random: bool

    def value(self, values: Mapping[str, Value], budget: Budget | None = None) -> Value:
        try:
            result: Value = Exact(budget).run(self, values)
        except OverflowError:
            raise Undefined("A number grows too large to work out.") from None
        return result

    def number(self, values: Mapping[str, Value], budget: Budget | None = None) -> Fraction:
        if isinstance(result := self.value(values, budget), tuple):
            raise LeitlabError("One value is needed here, and this formula gives a list.")
        return result if isinstance(result, Fraction) else Fraction(result)

    def filled(self, shown: Mapping[str, str]) -> str:
        """Its text for reading, with `shown` in place of those names."""
        text = _TOKEN.sub(lambda token: shown.get(token[0], token[0]), self.text)
        text = " ".join(re.sub("[{}]", "", text).split()).replace("**", "^")
        return re.sub(r" ?\* ?", " × ", text)


def read_formula(
    text: str,
    names: tuple[str, ...],
    is_condition: bool | None = False,
    *,
    conditions: Collection[str] = (),
    draws: bool = False,
    is_basic: bool = False,
) -> Formula:
    """`is_condition` is None if either kind will do. `conditions` are the names of yes or no.

    A basic formula is a learner's: it has no lists, choices, statistics or distributions.
    """
    if not text.strip():
        raise LeitlabError("The formula is empty. Write one, such as 2 * (3 + 4).")
    if len(text) > MOST_CHARACTERS:
        raise LeitlabError(f"This formula is over the limit of {MOST_CHARACTERS} characters.")
    unquoted = re.sub(QUOTED, "_", text)
    if re.search(r"[0-9],0[0-9]", unquoted):
        raise LeitlabError(_COMMA)
    if re.search(r"%\s*([-+−*×/)\],]|$)", unquoted):
        raise LeitlabError("In a formula, % is the remainder. For 5%, write 0.05.")
    reader = _Reader(names, conditions, draws, is_basic, bool(is_condition))
    source = reader.translate(text)
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        forms = [form for word, form in _FORMS.items() if word in source.split()]
        raise LeitlabError(" ".join([_NOT_ARITHMETIC, *forms[:1]])) from None
    is_condition = reader.check([tree], is_condition, {}, 0)
    definitions = {name: _definition(name) for name in reader.called if FUNCTIONS[name].definition}
    is_random = not reader.called.isdisjoint(DRAWS)
    return Formula(
        tree,
        reader.numbers,
        reader.used,
        reader.filters,
        definitions,
        text,
        is_condition,
        is_random,
    )


@cache
def _definition(name: str) -> Formula:
    return read_formula(FUNCTIONS[name].definition, FUNCTIONS[name].names, None)


class _Reader:
    """Gathers what a formula's stand-ins stand for, and refuses all that is not the language."""

    def __init__(
        self,
        names: tuple[str, ...],
        conditions: Collection[str],
        draws: bool,
        is_basic: bool,
        is_condition: bool,
    ) -> None:
        self.names, self.conditions = names, conditions
        self.draws, self.is_basic, self.is_condition = draws, is_basic, is_condition
        self.functions = BASIC if is_basic else FUNCTIONS
        self.tokens: dict[str, re.Match[str]] = {}  # of names, by stand-in
        self.numbers: dict[str, Fraction] = {}
        self.used: dict[str, str] = {}
        self.called: set[str] = set()
        self.filters: set[ast.expr] = set()

    def translate(self, text: str) -> str:
        """Python's spelling of `text`."""
        signs = _SIGNS if self.is_basic else _SIGNS | _LIST_SIGNS
        tokens, parts = list(_TOKEN.finditer(text)), [""]
        has_loop = re.search(r"(?i)\bfor\b", text)  # then a name may be declared after its use
        for token in tokens:
            word, part = token[0], f"_{token.start()}"
            is_called = text[token.end() :].lstrip().startswith("(")
            follows_value = parts[-1][-1:] in (")", "]") or "_" in parts[-1]
            if token["number"]:
                self.numbers[part] = exact(word)
            elif token["power"]:
                self.numbers[part] = exact(word.translate(LOWERED))
                part = f"** {part}"
            elif word in signs:
                part = signs[word]
            elif (
                (word.lower() in WORDS and word not in self.names)
                or (word.lower() in _KEYWORDS and follows_value and not self.is_basic)
                or (word.lower() in self.functions and is_called)
            ):
                part = word.lower()
            elif word in self.names or word in CONSTANTS or (token["name"] and not is_called):
                self.tokens[part] = token
                if not has_loop:
                    self._resolve(ast.Name(part), {})
            else:
                raise LeitlabError(self._unknown(token, is_called))
            parts.append(part)
        if parts.count("for") > MOST_LOOPS:
            raise LeitlabError(f"This formula is over the limit of {MOST_LOOPS} loops.")
        return " ".join(parts[1:])

    def check(
        self, nodes: list[ast.expr], wanted: bool | None, loops: Mapping[str, bool], depth: int
    ) -> bool:
        """Whether these are conditions. Refuses one in the place of a number, or the reverse."""
        if depth > MOST_DEPTH:
            raise LeitlabError(f"This formula is nested past the limit of {MOST_DEPTH} levels.")
        for node in nodes:
            is_condition = self._kind(node, loops, depth + 1)
            if wanted not in (None, is_condition):
                raise LeitlabError(
                    "A comparison is needed here, such as a < b or a != 0."
                    if wanted
                    else "A number is needed here, not a comparison. Remove the =, < or >, "
                    "or write (1 if a > b else 0)."
                )
            wanted = is_condition
        return bool(wanted)

    def _kind(self, node: ast.expr, loops: Mapping[str, bool], depth: int) -> bool:
        check = partial(self.check, loops=loops, depth=depth)
        match node:
            case ast.Name(id=key) if key not in FUNCTIONS:
                return key in self.tokens and self._resolve(node, loops)
            case ast.UnaryOp(op=sign, operand=operand):
                return check([operand], isinstance(sign, ast.Not))
            case ast.BinOp(left=left, right=right):
                return check([left, right], False)
            case ast.BoolOp(values=parts):
                return check(parts, True)
            case ast.Compare(left=left, ops=signs, comparators=others):
                if any(isinstance(sign, ast.In | ast.NotIn) for sign in signs):
                    raise LeitlabError("'in' goes with 'for'. To look for x, write any(xs = x).")
                # Each link of a chain is worked out within the last.
                depth += len(others) - 1
                if len(signs) > 1 or not isinstance(signs[0], ast.Eq | ast.NotEq):
                    check([left, *others], False, depth=depth)
                elif check([left], None) != check(others, None):
                    fix = "Write the condition alone, or after 'not'"
                    raise LeitlabError(f"Yes or no cannot be compared with a number. {fix}.")
                return True
            case ast.IfExp(test=test, body=one, orelse=other):
                check([test], True)
                return check([one, other], None)
            case ast.Call(func=ast.Name(id=name) as callee, keywords=[]) if name in FUNCTIONS:
                self._check_call(name, len(node.args))
                is_test = name in ("any", "all")
                counts_yeses = name in ("len", "count", "sum", "cumsum", "mean")
                if check(node.args, None if counts_yeses else is_test) and name == "count":
                    callee.id = "sum"
                return is_test
        return self._list_kind(node, loops, depth)

    def _list_kind(self, node: ast.expr, loops: Mapping[str, bool], depth: int) -> bool:
        match node:
            case ast.List(elts=entries):
                return self.check(entries, None, loops, depth)
            case ast.Subscript(slice=ast.Tuple()):
                raise LeitlabError("An entry has one position. Write xs[1], or rows[1][2].")
            case ast.Subscript(value=whole, slice=index):
                if self.check([index], None, loops, depth):
                    self.filters.add(index)
                return self.check([whole], None, loops, depth)
            case ast.ListComp() | ast.GeneratorExp():
                for loop in node.generators:
                    if not (isinstance(loop.target, ast.Name) and loop.target.id in self.tokens):
                        raise LeitlabError(f"'for' takes one name. {_FORMS['for']}")
                    name = self.tokens[loop.target.id][0]
                    loops = {**loops, name: self.check([loop.iter], None, loops, depth)}
                    loop.target.id = f"for {name}"
                    self.check(loop.ifs, True, loops, depth)
                return self.check([node.elt], None, loops, depth)
            case ast.Tuple(elts=[_, *_]):
                raise LeitlabError(f"{_COMMA} A list needs square brackets: [a, b].")
        raise LeitlabError(_NOT_ARITHMETIC)

    def _resolve(self, node: ast.Name, loops: Mapping[str, bool]) -> bool:
        """Notes what a name stands for, and says whether that is yes or no."""
        word = (token := self.tokens[node.id])[0]
        if word in loops:
            node.id = f"for {word}"
            return loops[word]
        if word in self.names:
            self.used[node.id] = word
            return word in self.conditions
        if word in CONSTANTS:
            self.numbers[node.id] = CONSTANTS[word]
            return False
        if word in ("yes", "no") and not self.is_basic:
            node.id = word
            return True
        raise LeitlabError(self._unknown(token, is_called=False))

    def _check_call(self, name: str, count: int) -> None:
        function = FUNCTIONS[name]
        self.called.add(name)
        if name in DRAWS and not self.draws:
            raise LeitlabError(f"'{name}' draws at random, which only a live example can do.")
        most = len(function.names)
        takes_many = function.parameters == "xs" or name in ("min", "max")
        if not (count > 0 if takes_many else count in (most, most - function.optional)):
            raise LeitlabError(
                f"'{name}' cannot take {plural(count, 'number')}. "
                f"Write {name}({function.parameters})."
            )

    def _unknown(self, token: re.Match[str], is_called: bool) -> str:
        word = printable(shortened(token[0]))
        before, after = token.string[: token.start()], token.string[token.end() :]
        if not token["name"]:
            word = word[0] if re.match(QUOTED, token[0]) else word
            return f"'{word}' cannot stand in a formula. Use numbers, names and + - * / ^ ( )."
        if is_called and word == "log":
            return "'log' could have any base. Write ln, log2 or log10."
        if word.lower() in _FORMS:
            return _FORMS[word.lower()]
        if is_called and word in _OTHER_SPELLINGS:
            return f"Unknown function '{word}'. Write {_OTHER_SPELLINGS[word]}."
        if is_called:
            return f"Unknown function '{word}'. {suggestion(word, self.functions, 30)}"
        if not (self.is_condition or before) and re.match(r"\s*=(?!=)", after):
            return f"Unknown name '{word}'. Remove '{word} =' if it only names the result."
        if word == "x" and re.search(r"[\w)]\s*$", before) and "for" not in token.string:
            return "Unknown name 'x'. To multiply, write * or ×."
        advice = suggestion(word, self.names) if self.names else "Use numbers only."
        if word in self.functions:
            call = f"{word}({FUNCTIONS[word].parameters})"
            return f"Unknown name '{word}'. The function needs brackets, as in {call}. {advice}"
        return f"Unknown name '{word}'. {advice}"

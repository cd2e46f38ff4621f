"""Reads LaTeX. What it does not wholly understand is shown as source, never half drawn."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from leitlab.render.maths import atoms, chemistry, mathml, vocabulary
from leitlab.render.maths.atoms import NOTHING, Atom, literal
from leitlab.render.maths.macros import (
    DEFINERS,
    NO_MACROS,
    Macros,
    NotUnderstood,
    Tokens,
    misplaced,
    split_definitions,
)
from leitlab.render.maths.vocabulary import Kind

_Read = TypeVar("_Read")

_LONGEST = 5000
_DEEPEST = 30
_TALLEST = 100
_WIDEST = 30  # columns of a table
_TOO_MUCH = (
    f"it is over {_LONGEST:,} characters long, {_DEEPEST} levels deep, {_TALLEST} lines tall or "
    f"{_WIDEST} columns wide. Split it."
)
_CELL_ENDS = ("", "}", "&", "\\\\", r"\end", r"\right")
_INFIX = (r"\over", r"\choose", r"\atop")
_ANGLES = {"<": "⟨", ">": "⟩", ".": ""}
_WRAPPED = re.compile(r"\$\$?([^$]*)\$\$?|\\[(\[](.*)\\[)\]]", re.DOTALL)
_LENGTH = re.compile(r"\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in|mu|px)\s*")


def one_line(latex: str, macros: Macros = NO_MACROS) -> str:
    formula = typeset(latex, macros)
    if isinstance(formula, Atom):
        return formula.line.strip()
    return " ".join(split_definitions(latex)[1].split())


@lru_cache(maxsize=256)
def typeset(latex: str, macros: Macros = NO_MACROS) -> Atom | NotUnderstood:
    """The formula, or what keeps it from being drawn."""
    definitions, rest = split_definitions(latex)
    if wrapped := _WRAPPED.fullmatch(rest.strip()):
        latex = definitions + (wrapped[1] or wrapped[2] or "")
    if len(rest) > _LONGEST:
        return NotUnderstood(_TOO_MUCH)
    try:
        return _Parser(Tokens(latex if rest else "", macros)).formula()
    except NotUnderstood as error:
        return error.with_traceback(None)


class _Unknown(NotUnderstood):
    def __init__(self, token: str) -> None:
        super().__init__(f"leitlab does not know {token}.", token)


def obstacle(latex: str, macros: Macros = NO_MACROS) -> tuple[str, str] | None:
    """The token that keeps a formula from being drawn, and a sentence on the cause and the fix."""
    error = typeset(latex, macros)
    if isinstance(error, _Unknown):
        return error.token, f"{error.cause} {_advice(error.token)}"
    return (error.token, error.cause) if isinstance(error, NotUnderstood) else None


@lru_cache(maxsize=256)
def _advice(token: str) -> str:
    from difflib import get_close_matches

    if token.startswith(r"\begin{"):
        known = [rf"\begin{{{name}}}" for name in (*vocabulary.TABLES, *vocabulary.EQUATIONS)]
        close = get_close_matches(token, sorted(known), 1, 0.85)
        return f"Did you mean {close[0]}?" if close else "Write it another way."
    names = [*_COMMANDS, *vocabulary.SHORTHANDS, *vocabulary.FUNCTIONS, *vocabulary.symbol_names()]
    names += [*vocabulary.FUNCTIONS_WITH_LIMITS, *(definer[1:] for definer in DEFINERS)]
    # A slip keeps most of a name's letters, which likeness alone would not favour among thousands.
    names = [name for name in names if abs(len(name) - len(token) + 1) < 2]
    swapped = [name for name in names if sorted(name) == sorted(token[1:])]
    close = get_close_matches(token[1:], swapped, 1, 0.7) or get_close_matches(
        token[1:], names, 1, 0.75
    )
    return f"Did you mean \\{close[0]}?" if close else r"Define it with \newcommand."


class _Parser:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._depth = 0
        self._font, self._is_upright = "", False

    def formula(self) -> Atom:
        return atoms.equations(self._rows("")[0])

    def _rows(self, end: str) -> tuple[list[list[Atom]], set[int]]:
        """The cells up to `end`, and the rows with a rule above. Most often there is one cell."""
        rows: list[list[Atom]] = [[]]
        rules = set()
        while True:
            while self._tokens.peek() in (r"\hline", r"\hdashline") and self._tokens.take():
                rules.add(len(rows) - 1)
            rows[-1].append(atoms.joined(self._row()))
            token = self._tokens.peek() and self._tokens.take()
            if token == end:
                break
            if token == "\\\\":
                self._skip_row_spacing()
                if len(rows[-1]) == 1 and not rows[-1][0].line:  # a row that is only a gap
                    rows.pop()
                rows.append([])
            elif token != "&":
                raise misplaced(token)
            if len(rows) > _TALLEST or len(rows[-1]) >= _WIDEST:
                raise NotUnderstood(_TOO_MUCH)
        while len(rows) > 1 and not any(cell.line for cell in rows[-1]):
            rows.pop()
        return rows, rules

    def _skip_row_spacing(self) -> None:
        if self._tokens.next_raw() == "[":
            with_brackets = self._tokens.ahead(12)
            length, bracket, _ = with_brackets[1:].partition("]")
            if bracket and _LENGTH.fullmatch(length):
                self._tokens.optional()

    def _row(self, *ends: str) -> list[Atom]:
        row: list[Atom] = []
        around = self._font, self._is_upright
        base = 0  # a script belongs to all of the row from `base` on
        while (token := self._tokens.peek()) not in _CELL_ENDS and token not in ends:
            if token in ("^", "_", r"\limits", r"\nolimits"):
                row[base:] = [self._scripts(row[base:], follows=base > 0)]
            elif token in _INFIX:
                self._tokens.take()
                row = [_infix(token, atoms.joined(row), self._nested(self._joined_row))]
            elif token == "{":
                base = len(row)
                row += self._nested(self._group)
            elif token[1:] in vocabulary.SWITCHES:
                self._font = vocabulary.SWITCHES[self._tokens.take()[1:]]
                self._is_upright = token != r"\it"
            elif (atom := self._atom()) is not NOTHING:
                _append(row, atom, self._tokens.next_raw())
                base = len(row) - 1
        self._font, self._is_upright = around
        return row

    def _joined_row(self) -> Atom:
        return atoms.joined(self._row())

    def _group(self) -> list[Atom]:
        """Braces that only group are invisible, so what they hold joins the row around them."""
        self._tokens.take()
        row = self._row()
        if self._tokens.takes("}"):
            return [literal(",")] if [atom.line for atom in row] == [","] else row  # 1{,}000
        rows, _ = self._rows("}")  # as when a gap of a cloze holds an &
        rows[0][0] = atoms.joined(row)
        return [atoms.equations(rows)]

    def _nested(self, read: Callable[[], _Read]) -> _Read:
        self._depth += 1
        if self._depth > 2 * _DEEPEST:  # a level is a command, and the braces of its argument
            raise NotUnderstood(_TOO_MUCH)
        result = read()
        self._depth -= 1
        return result

    def _scripts(self, row: list[Atom], *, follows: bool) -> Atom:
        base = atoms.joined(row, is_part=True)
        stacked = base.end is Kind.LARGE or base.line in vocabulary.FUNCTIONS_WITH_LIMITS
        scripts: dict[str, Atom] = {}
        while (mark := self._tokens.peek()) in ("^", "_", r"\limits", r"\nolimits"):
            if self._tokens.take() in scripts:
                raise misplaced(mark)
            if mark in ("^", "_"):
                scripts[mark] = self._argument()
            else:
                stacked = mark == r"\limits"
        atom = atoms.scripted(base, scripts.get("_"), scripts.get("^"), stacked=stacked)
        # The scripts of {}^{14}C must not seem to belong to what stands before them.
        return atom._replace(start=Kind.WORD) if follows and not row else atom

    def _argument(self, *, is_part: bool = False) -> Atom:
        if self._tokens.peek(grouped=True) == "{":
            return atoms.joined(self._nested(self._group), is_part=is_part)
        return self._atom()

    def _optional(self) -> Atom | None:
        if not self._tokens.takes("["):
            return None
        inside = atoms.joined(self._row("]"))
        if not self._tokens.takes("]"):
            raise misplaced(self._tokens.peek())
        return inside

    def _atom(self) -> Atom:
        token = self._tokens.take()
        if token in (*_CELL_ENDS, *_INFIX, "$", "^", "_", "\\", r"\hline") or token[1:].isdigit():
            raise misplaced(token)
        if token == ":" and self._tokens.takes("="):
            token = ":="
        if token[0] != "\\":
            return self._symbol({"'": "′", "~": " "}.get(token, token))
        atom = self._nested(lambda: self._command(token[1:]))
        if atom.box.height > _TALLEST:
            raise NotUnderstood(_TOO_MUCH)
        return atom

    def _symbol(self, text: str) -> Atom:
        kind = vocabulary.kind_of(text)
        atom = literal(vocabulary.in_font(text, self._font), kind)
        return atom._replace(mathml=mathml.upright(atom.mathml)) if self._is_upright else atom

    def _command(self, name: str) -> Atom:
        if read := _COMMANDS.get(name):
            return read(self, name)
        if name in vocabulary.FUNCTIONS or name in vocabulary.FUNCTIONS_WITH_LIMITS:
            return literal(name, Kind.FUNCTION)
        if symbol := vocabulary.symbol_named(name):
            return self._symbol(symbol)
        raise _Unknown(f"\\{name}")

    def _delimiter(self) -> str:
        sign = self._atom().line
        return _ANGLES.get(sign, sign)

    def _sized(self, name: str) -> Atom:
        sign = self._delimiter()
        return literal(sign, Kind.RELATION) if name == "middle" else atoms.symbol(sign)

    def _fenced(self, name: str) -> Atom:
        left, inside = self._delimiter(), self._joined_row()
        if not self._tokens.takes(r"\right"):
            raise misplaced(self._tokens.peek())
        return atoms.bracketed(left, inside, self._delimiter())

    def _environment(self, _: str) -> Atom:
        written = "".join(self._tokens.argument())
        name = written.removesuffix("*")
        if name not in vocabulary.TABLES and name not in vocabulary.EQUATIONS:
            raise _Unknown(rf"\begin{{{written}}}")
        left, columns, right = vocabulary.TABLES.get(name, ("", "", ""))
        if name in ("array", "subarray", "tabular"):
            self._tokens.optional()
            columns = self._columns()
        elif name in ("alignat", "alignedat"):
            self._tokens.argument()
        elif columns and written != name:
            columns = "".join(self._tokens.optional() or "")
            columns = columns if columns in ("l", "r") else "c"
        rows, rules = self._rows(r"\end")
        if (ended := "".join(self._tokens.argument())) != written:
            raise misplaced(rf"\end{{{ended}}}")
        if name == "eqnarray":  # its relations have a column of their own
            rows = [[row[0], atoms.joined(row[1:], is_part=True)] for row in rows]
        if name in vocabulary.EQUATIONS:
            return atoms.equations(rows)
        table = atoms.table(rows, columns, rules, is_small="small" in name or name == "subarray")
        return atoms.bracketed(left, table, right) if left or right else table

    def _columns(self) -> str:
        columns = re.sub(r"\s|@\{(?:\\.)?\}", "", "".join(self._tokens.argument()))
        columns = re.sub(r"\*\{(\d\d?)\}\{([lcr|]+)\}", lambda m: int(m[1]) * m[2], columns)
        if not re.fullmatch("[lcr|:]*", columns):
            cause = r"an array names its columns with l, c, r and |, as in \begin{array}{cc|c}."
            raise NotUnderstood(cause, r"\begin")
        return columns.replace(":", "|")

    def _root(self, _: str) -> Atom:
        degree = self._optional()
        return atoms.root(self._argument(), degree)

    def _arrow(self, name: str) -> Atom:
        below = self._optional() or NOTHING
        return atoms.arrow(vocabulary.ARROWS[name], self._argument(), below)

    def _labelled(self, name: str) -> Atom:
        label, base = self._argument(), self._argument()
        if name == "overset":
            return atoms.labelled(base, label, NOTHING)
        if base.end in (Kind.FUNCTION, Kind.LARGE):
            return atoms.scripted(base, label, None, stacked=True)
        return atoms.labelled(base, NOTHING, label)

    def _braced(self, name: str) -> Atom:
        inside, is_under = self._argument(), name.startswith("under")
        label = self._argument() if self._tokens.takes("_" if is_under else "^") else NOTHING
        return atoms.braced(inside, label, is_under=is_under)

    def _negated(self, _: str) -> Atom:
        sign = self._argument().line
        negated = unicodedata.normalize("NFC", sign.replace("|", "∣") + "\u0338")
        # Few fonts can strike out a sign, and a stroke that is lost would turn the sense around.
        return literal(negated if len(negated) == 1 else f"not {sign}", Kind.RELATION)

    def _perpendicular(self, _: str) -> Atom:
        """Two that are pulled together are the sign of independence."""
        while self._tokens.takes(r"\!"):
            if self._tokens.takes(r"\perp"):
                return literal("⟂⟂", Kind.RELATION)
        return self._symbol("⟂")

    def _lettering(self, name: str) -> Atom:
        around, self._font = self._font, vocabulary.FONTS[name] or self._font
        inside = self._argument(is_part=True)
        self._font = around
        is_word = len(inside.line) > 1 and inside.line.isalnum() and not vocabulary.FONTS[name]
        markup = mathml.upright(inside.mathml) if name != "mathit" else inside.mathml
        atom = atoms.as_kind(inside, Kind.WORD)._replace(pieces=()) if is_word else inside
        return atom._replace(mathml=markup)

    def _operator(self, name: str) -> Atom:
        has_limits = self._tokens.takes("*") or name == "mathop"
        inside = self._argument()
        if has_limits and self._tokens.peek() in ("^", "_"):
            self._tokens.push([r"\limits"])
        return atoms.as_kind(inside, Kind.FUNCTION)

    def _derivative(self, name: str) -> Atom:
        r"""The physics package's `\dv[2]{f}{x}`, `\dv{x}` and `\pdv{f}{x}{y}`."""
        sign, order = "d" if name == "dv" else "∂", "".join(self._tokens.optional() or "")
        parts = ["".join(self._tokens.argument())]
        while self._tokens.next_raw() == "{" and len(parts) < (2 if name == "dv" else 3):
            parts.append("".join(self._tokens.argument()))
        function, *variables = parts if parts[1:] else ["", *parts]
        power = f"^{{{order}}}" if order else ""
        below = "".join(f"{sign}{{{variable}}}{power}" for variable in variables)
        self._tokens.push(f"{{{sign}{'^2' if variables[1:] else power}{function}}}{{{below}}}")
        return atoms.fraction(self._argument(), self._argument())

    def _braket(self, _: str) -> Atom:
        parts = [self._argument()]
        if self._tokens.next_raw() == "{":
            parts += literal("|"), self._argument()
        return atoms.bracketed("⟨", atoms.joined(parts), "⟩")

    def _chemistry(self, name: str) -> Atom:
        self._open()
        source, depth = "", 1
        while depth:
            token = self._tokens.take(spaces=True)
            depth += (token == "{") - (token == "}")
            is_glued = token[1:].isalpha() and self._tokens.next_raw().isalpha()
            source += token + "{}" * is_glued
        translate = chemistry.reaction if name == "ce" else chemistry.quantity
        self._tokens.push(f"{{{translate(source[:-1])}}}")
        return atoms.as_kind(self._argument(), Kind.WORD)._replace(pieces=())

    def _open(self) -> None:
        """Takes the brace that opens an argument, which is given braces if it has none."""
        self._tokens.push([*self._tokens.argument(), "}"])

    def _text(self, name: str) -> Atom:
        self._open()
        words = re.sub(r"\s+", " ", self._words())
        if name == "textbf" and len(words) == 1:  # a vector
            return literal(vocabulary.in_font(words, "BOLD"))
        start = Kind.POSTFIX if words.startswith((*"-,.;:?)",)) else Kind.WORD
        return literal(words, Kind.WORD)._replace(start=start)

    def _words(self) -> str:
        words = ""
        while (token := self._tokens.peek(spaces=True)) != "}":
            if token[1:] in vocabulary.TEXT_ACCENTS:
                mark = vocabulary.TEXT_ACCENTS[self._tokens.take()[1:]]
                words += unicodedata.normalize("NFC", self._argument().line + mark)
            elif token in ("$", r"\("):
                self._tokens.take()
                row = self._nested(lambda: self._row("$", r"\)"))
                words += atoms.joined([*row, NOTHING], is_part=True).line.strip()
                if not self._tokens.takes("$" if token == "$" else r"\)"):
                    raise misplaced(self._tokens.peek())
            elif token == "{":
                self._tokens.take()
                words += self._nested(self._words)
            elif token[1:] in vocabulary.SWITCHES:
                self._tokens.take()
            elif token.startswith("\\"):
                words += self._atom().line
            else:
                words += self._tokens.take(spaces=True).replace("~", " ")
        self._tokens.take()
        return words

    def _unseen(self, name: str) -> Atom:
        if name in vocabulary.UNSEEN:
            self._tokens.optional()
            self._tokens.argument()
        return NOTHING


def _append(row: list[Atom], atom: Atom, following: str) -> None:
    """Digits join into one number, with any comma that stands between them."""
    is_numeric = atom.line.isdecimal() or (atom.line in (".", ",") and following.isdecimal())
    if is_numeric and row and re.fullmatch(r"\d[\d.,]*", row[-1].line):
        row[-1] = literal(row[-1].line + atom.line)
    else:
        row.append(atom)


def _infix(command: str, above: Atom, below: Atom) -> Atom:
    if command == r"\atop":
        return atoms.table([[above], [below]], "c", set(), is_small=True)
    return atoms.fraction(above, below) if command == r"\over" else atoms.binomial(above, below)


_COMMANDS: dict[str, Callable[[_Parser, str], Atom]] = {
    "frac": lambda parser, _: atoms.fraction(parser._argument(), parser._argument()),
    "binom": lambda parser, _: atoms.binomial(parser._argument(), parser._argument()),
    "boxed": lambda parser, _: atoms.framed(parser._argument()),
    "cancel": lambda parser, _: atoms.cancelled(parser._argument()),
    "sqrt": _Parser._root,
    "left": _Parser._fenced,
    "begin": _Parser._environment,
    "not": _Parser._negated,
    "perp": _Parser._perpendicular,
    "braket": _Parser._braket,
    **dict.fromkeys(["middle", *vocabulary.SIZES], _Parser._sized),
    **dict.fromkeys(["overset", "underset"], _Parser._labelled),
    **dict.fromkeys(["overbrace", "underbrace"], _Parser._braced),
    **dict.fromkeys(["operatorname", "mathop"], _Parser._operator),
    **dict.fromkeys(["dv", "pdv"], _Parser._derivative),
    **dict.fromkeys(["ce", "pu"], _Parser._chemistry),
    **dict.fromkeys([*vocabulary.UNSEEN, *vocabulary.IGNORED], _Parser._unseen),
    **dict.fromkeys(vocabulary.TEXTS, _Parser._text),
    **dict.fromkeys(vocabulary.FONTS, _Parser._lettering),
    **dict.fromkeys(vocabulary.ARROWS, _Parser._arrow),
    **dict.fromkeys(
        vocabulary.ACCENTS,
        lambda parser, name: atoms.accented(parser._argument(), name, *vocabulary.ACCENTS[name]),
    ),
    **dict.fromkeys(
        vocabulary.CLASSES,
        lambda parser, name: atoms.as_kind(
            parser._argument(is_part=True), vocabulary.CLASSES[name]
        ),
    ),
}

r"""A formula as a stream of tokens, with its macros expanded as TeX would: when they are met."""

import re
from collections import ChainMap
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from leitlab.cards.spans import maths_in
from leitlab.render.maths.vocabulary import SHORTHANDS

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|#[1-9]|.", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+|\\.")
_COMMENT = re.compile(r"(?<![\\\d])%[^\n]*\n")
DEFINERS = (
    *(r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\gdef", r"\let"),
    *(r"\DeclareMathOperator", r"\DeclarePairedDelimiter", r"\require"),
)
_TOKENS_FOR_A_FORMULA = 10_000
_TOKENS_FOR_A_TEXT = 200_000
ENDS_TOO_SOON = r"it ends too soon. Close each {, \left and \begin, and give each argument."


class NotUnderstood(Exception):
    """`cause` is a sentence on what is wrong and how to fix it. `token` says where, if it can."""

    def __init__(self, cause: str, token: str = "") -> None:
        self.cause, self.token = cause, token


def misplaced(token: str) -> NotUnderstood:
    if not token:
        return NotUnderstood(ENDS_TOO_SOON)
    cause = f"{token} cannot stand there. Check the braces and scripts around it."
    return NotUnderstood(cause, token)


class Macros(NamedTuple):
    """What the formulas of one text share."""

    definitions: str = ""  # as LaTeX
    allowance: int = _TOKENS_FOR_A_FORMULA  # how many tokens they may add to each formula


NO_MACROS = Macros()


class _Macro(NamedTuple):
    body: list[str]
    arity: int = 0
    default: list[str] | None = None  # of its first argument, if that is optional


class _Primitive(str):
    r"""A command as `\let` found it, which no later definition changes."""


class Tokens:
    def __init__(self, latex: str, macros: Macros = NO_MACROS) -> None:
        self._stack: list[str] = _TOKEN.findall(latex)[::-1]
        self._allowance = macros.allowance + 20 * len(latex)
        self.defined: dict[str, _Macro] = {}
        shared = _defined_by(macros.definitions) if macros.definitions else {}
        self._macros = ChainMap(self.defined, shared, _shorthands())

    def next_raw(self) -> str:
        """The next token, even a space, without taking it. Empty at the end."""
        return self._stack[-1] if self._stack else ""

    def ahead(self, count: int) -> str:
        return "".join(self._stack[: -count - 1 : -1])

    def peek(self, *, spaces: bool = False, grouped: bool = False) -> str:
        """The next token that is no macro. `grouped` keeps a macro together, as an argument."""
        while True:
            token = self.next_raw() if spaces else self._skip_spaces()
            if token[:1] != "\\" or isinstance(token, _Primitive):
                return token
            if token in DEFINERS:
                self.define()
            elif macro := self._macros.get(token):
                self._stack.pop()
                body = self._expanded(macro)
                self.push(["{", *body, "}"] if grouped else body, token)
            else:
                return token

    def take(self, *, spaces: bool = False) -> str:
        if not self.peek(spaces=spaces):
            raise misplaced("")
        return self._stack.pop()

    def takes(self, token: str) -> bool:
        """Takes `token` if it comes next."""
        return self._skip_spaces() == token and bool(self._stack.pop())

    def push(self, tokens: list[str] | str, command: str = "") -> None:
        tokens = _TOKEN.findall(tokens) if isinstance(tokens, str) else tokens
        self._spend(len(tokens) + 1, command)
        self._stack += reversed(tokens)

    def argument(self) -> list[str]:
        """One token, or what a pair of braces holds, unexpanded."""
        if self.takes("{"):
            return self._until("}")
        if self.next_raw() in ("", "}"):
            raise misplaced(self.next_raw())
        return [self._stack.pop()]

    def optional(self) -> list[str] | None:
        return self._until("]") if self.takes("[") else None

    def _spend(self, count: int, command: str) -> None:
        self._allowance -= count
        if self._allowance < 0:
            cause = "its macros never end, or grow too long. Does one use itself?"
            raise NotUnderstood(cause, command)

    def _skip_spaces(self) -> str:
        while self._stack and self._stack[-1].isspace():
            self._stack.pop()
        return self.next_raw()

    def _until(self, end: str) -> list[str]:
        inside: list[str] = []
        depth = 0
        while self._stack:
            token = self._stack.pop()
            if token == end and not depth:
                return inside
            depth += (token == "{") - (token == "}")
            inside.append(token)
        raise misplaced("")

    def _expanded(self, macro: _Macro) -> list[str]:
        if macro.arity and self._stack[-2:] == ["{", "*"]:  # \abs*{x} differs only in size
            self._stack.pop()
        given = []
        if macro.default is not None:
            first = self.optional()
            given.append(macro.default if first is None else first)
        given += [self.argument() for _ in range(macro.arity - len(given))]
        arguments = {f"#{number}": tokens for number, tokens in enumerate(given, 1)}
        body: list[str] = []
        for token in macro.body:
            body += arguments.get(token, (token,))
            if len(body) > self._allowance:
                break  # `push` will refuse it
        self._spend(len(macro.body), "")  # even a body that comes to nothing takes time
        return body

    def define(self) -> None:
        """Reads the definition that comes next."""
        definer = self._stack.pop()
        star = "*" * self.takes("*")
        name = "".join(self.argument()).strip()
        if definer == r"\require":  # MathJax's way to load a package
            return
        if not _COMMAND.fullmatch(name):
            cause = rf"{definer} needs a name of letters, as in \newcommand{{\half}}{{1/2}}."
            raise NotUnderstood(cause, definer)
        macro = self._definition(definer, star)
        if definer != r"\providecommand" or name not in self._macros:
            self.defined[name] = macro

    def _definition(self, definer: str, star: str) -> _Macro:
        if definer == r"\DeclareMathOperator":
            return _Macro([r"\operatorname", *star, "{", *self.argument(), "}"])
        if definer == r"\DeclarePairedDelimiter":
            return _Macro([r"\left", *self.argument(), "#1", r"\right", *self.argument()], 1)
        if definer == r"\let":
            self.takes("=")
            meaning = "".join(self.argument())
            return self._macros.get(meaning) or _Macro([_Primitive(meaning)])
        if definer.endswith("def"):
            arity = 0
            while self.takes(f"#{arity + 1}"):
                arity += 1
            if self.next_raw() != "{":
                raise NotUnderstood(rf"write {definer} as in \def\pair#1#2{{(#1, #2)}}.", definer)
            return _Macro(self.argument(), arity)
        count = "".join(self.optional() or "0").strip()
        if not re.fullmatch("[0-9]", count):
            raise NotUnderstood(f"{definer} takes from [0] to [9] arguments.", definer)
        default = self.optional()
        return _Macro(self.argument(), int(count), default)

    def split(self) -> tuple[str, str]:
        """The definitions, and all else, as they were written."""
        written = self._stack[::-1]
        definitions = rest = ""
        while token := self.next_raw():
            if token in DEFINERS:
                start = len(written) - len(self._stack)
                self.define()
                definitions += "".join(written[start : len(written) - len(self._stack)]) + " "
            else:
                rest += self._stack.pop()
        return definitions, rest


@cache
def _shorthands() -> dict[str, _Macro]:
    macros = {}
    for name, body in SHORTHANDS.items():
        # Those with arguments take options first, as in \textcolor[rgb], which change only looks.
        shifted = _TOKEN.findall(re.sub(r"#(\d)", lambda found: f"#{int(found[1]) + 1}", body))
        arity = max((int(token[1]) for token in shifted if token[0] == "#"), default=0)
        macros[f"\\{name}"] = _Macro(shifted, arity, [] if arity else None)
    return macros


@lru_cache(maxsize=16)
def _defined_by(definitions: str) -> dict[str, _Macro]:
    tokens = Tokens(definitions)
    tokens.split()
    return tokens.defined


@lru_cache(maxsize=64)  # an imported deck repeats its definitions on every card
def split_definitions(latex: str) -> tuple[str, str]:
    """A formula's definitions, and what else it holds. A faulty one is left to be reported."""
    if not any(definer in latex for definer in DEFINERS):
        return "", latex
    try:
        definitions, rest = Tokens(_COMMENT.sub(" ", latex)).split()
    except NotUnderstood:
        return "", latex
    return definitions, rest if rest.strip("{} \t\n") else ""


class SharedMacros:
    """The definitions in all of one card, to be put before each of its texts that lacks one."""

    def __init__(self, texts: Iterable[str], formula: str) -> None:
        formulas = [latex for text in texts for _, latex in maths_in(text)] + [formula]
        self._definitions = "".join(
            split_definitions(latex)[0] for latex in dict.fromkeys(formulas)
        )

    def in_text(self, text: str) -> str:
        used = "$" in text and self._used_in(text)
        if not used or used <= _defined_by(without_definitions(text)[1].definitions).keys():
            return text
        return f"$${self._definitions}$$\n\n{text}"

    def in_formula(self, latex: str) -> str:
        return self._definitions + latex if self._used_in(latex) else latex

    def _used_in(self, text: str) -> set[str]:
        return _defined_by(self._definitions).keys() & _COMMAND.findall(text)


def without_definitions(text: str) -> tuple[str, Macros]:
    """Markdown without the formulas that only define, nor the room that they took; its macros."""
    formulas = maths_in(text)
    definitions = ""
    kept: list[str] = []
    copied = 0
    for whole, latex in formulas:
        defined, rest = split_definitions(latex)
        definitions += defined
        if defined and not rest:
            kept.append(text[copied : whole.start])
            copied = whole.stop
    if kept:
        text = _closed_up([*kept, text[copied:]])
    share = _TOKENS_FOR_A_TEXT // max(len(formulas), 1)
    return text, Macros(definitions, min(share, _TOKENS_FOR_A_FORMULA))


def _closed_up(parts: list[str]) -> str:
    """Of the spaces and line breaks on the two sides of each cut, only the wider is kept."""
    text, gap = "", ""
    for number, part in enumerate(parts):
        lead = len(part) - len(re.sub(r"\A(?:\s|\\\n)+", "", part)) if number else 0
        gap = max(part[:lead], gap, key=lambda space: (min(space.count("\n"), 2), bool(space)))
        if words := part[lead:]:
            end = len(words.rstrip())
            end -= words[end - 1 : end + 1] == "\\\n"  # a hard line break
            text += (gap if text else "") + words[:end]
            gap = words[end:]
    return text

"""Text as Markdown that shows as typed, with backslashes only where they are needed."""

import re
from itertools import compress, count, repeat
from operator import contains

from leitlab.cards.spans import DISPLAY_MATHS, INLINE_MATHS, special_spans

_SIGNS = "\\*_`$~&<]\n"  # without one of these, text is the same as Markdown or HTML
_SIGN = re.compile(f"[{re.escape(_SIGNS)}]")
# A formula is a word of its own, which the dollars of `^a$|^b$` and `$a$b` do not make.
_MATHS = re.compile(
    rf"(?s)(?<![A-Za-z0-9\\$])"
    rf"(?:{DISPLAY_MATHS}|{INLINE_MATHS}(?(latex)|(?=th\b|s\b|(?![A-Za-z]))))"
)
_INDENT = re.compile(r"(?m)^[ \t]+")
_MARKUP = re.compile(
    r"(?m)(?<![\w*])(\*\*?)\w[^*\n]*+(?<=\S)\1(?![\w*])|`[^`\n]+`|^```|\\\n|^\|.*\|\n\|"
    r"|\]\((?:https?:|<|[^\s()]+\.\w+\))|^(?:-|\d\.) .*\n(?:-|\d\.) "
)

MARK = "\x00"  # stands for a piece of finished Markdown, which must not be escaped

_RISK = re.compile(r"[\\*_`$~&<\]!]")
_ALWAYS = re.compile(
    r"\\(?=[!-/:-@\[-`{-~\0]|[^\S\n]*+(?:\n|\Z))|~(?=~)|(?<=~)~|&(?=#?\w{1,32};)"
    r"|<(?=[A-Za-z][\w+.-]{1,31}:[^\s<>]*>|[^\s<>@]+@[^\s<>]+>)"
    r"|\](?=\(\s*<?(?:https?:|mailto:|[^\s()]+\.\w+>?\)))"
)
# What may start and end emphasis. The stars of 2*3*4 start none, and a line's end is no space,
# because the backslash of a line break will stand before it.
_EMPHASIS = {
    "*": (r"(?<!\*)(?!(?<=[A-Za-z0-9)\]])\*[A-Za-z0-9(\[])\*++(?! [^\n])", r"(?<=[^\s*])\*"),
    "_": (r"(?<!\w)_++(?! [^\n])", r"(?<=[^\s_])_++(?![^\W_])"),
}
# Runs of signs that stand between spaces, and underscores inside a word, are always text.
_NO_EMPHASIS = r"((?<!\S)(?:\*++|_++)(?= [^\n])|(?<=[^\W_])_++(?=[^\W_]))|"
_HALF_ESCAPED = re.compile(r"^\\([*_])\1+")
_BLOCK_START = re.compile(
    r"(?m)^(?:\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+*](?: |$)|```|[-*_|:][-*_|: ]+$))"
)


def places_with_signs(rows: list[list[str]]) -> set[int]:
    """Of the rows that may need converting. This is several times faster than a search of each."""
    texts = list(map("".join, rows))
    everything = "".join(texts)
    signs = [sign for sign in _SIGNS if sign in everything]
    return set().union(*(compress(count(), map(contains, texts, repeat(sign))) for sign in signs))


def as_typed(text: str) -> str:
    """Only gaps and `$maths$` keep a meaning."""
    if not _SIGN.search(text):
        return text
    formulas = []
    if "$" in text:
        formulas = [found[0] for found in _MATHS.finditer(text)]
        text = _MATHS.sub(MARK, text)
    text = escaped(text, "".join(formulas))
    if "\n" in text:
        text = "\n\n".join(map(_with_breaks, re.split(r"\n(?:[^\S\n]*+\n)+", text)))
    if formulas:
        text = "".join(map(str.__add__, text.split(MARK), [*formulas, ""]))
        # A displayed formula has a line to itself anyway.
        text = text.replace("$$\\\n", "$$\n").replace("\\\n$$", "\n$$")
    return text


def as_typed_unless_markdown(text: str) -> str:
    return text if not _SIGN.search(text) or _MARKUP.search(text) else as_typed(text)


def _with_breaks(paragraph: str) -> str:
    paragraph = _INDENT.sub(lambda indent: "\xa0" * len(indent[0].expandtabs(4)), paragraph)
    return "\\\n".join([without_blocks(line.rstrip()) for line in paragraph.split("\n")])


def escaped(text: str, markup: str) -> str:
    """A paragraph's `text`, given all the `markup` that its marks stand for."""
    if not _RISK.search(text):
        return text
    has_maths = "$" in text and ("$" in markup or "$$" in text or _makes_maths(text))
    text = _ALWAYS.sub(r"\\\g<0>", text)
    if has_maths:
        text = text.replace("$", r"\$")
    if "`" in text and ("`" in markup or text.count("`") > 1):
        text = text.replace("`", r"\`")
    if "[" in markup:
        text = text.replace(f"!{MARK}", f"\\!{MARK}")
    if "~" in markup:
        text = re.sub(r"(\\.)|~", lambda match: match[1] or r"\~", text)
    for sign in _EMPHASIS:
        if sign in text:
            text = _without_emphasis(text, sign, sign == "*" and sign in markup)
    return text


def without_blocks(line: str) -> str:
    """`line`, so that it starts no heading, list, quote, rule or table."""
    line = _BLOCK_START.sub(r"\g<0>\\", line)
    # The rest of a run of signs could end an emphasis, once its first is escaped.
    return _HALF_ESCAPED.sub(lambda run: f"\\{run[1]}" * (len(run[0]) - 1), line)


def code_span(code: str) -> str:
    ticks = _more_ticks(code, 1)
    return f"{ticks} {code} {ticks}" if "`" in code else f"{ticks}{code}{ticks}"


def code_block(code: str, language: str) -> str:
    ticks = _more_ticks(code, 3)
    return f"{ticks}{language}\n{code}\n{ticks}"


def _more_ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _makes_maths(text: str) -> bool:
    """Also once its backticks and line breaks are escaped, and so no longer end a formula."""
    starts_as_latex = re.search(r"\$(?:\s*+\\|[_^])[^$]*+\$", text)
    return bool(starts_as_latex or special_spans(re.sub(r"[\\`]|\s*\n\s*", ".", text)))


def _without_emphasis(text: str, sign: str, is_in_markup: bool) -> str:
    start, end = _EMPHASIS[sign]
    first = re.search(start, text)
    if is_in_markup or (first and re.compile(end).search(text, first.end())):
        return re.sub(_NO_EMPHASIS + re.escape(sign), lambda match: match[1] or f"\\{sign}", text)
    return text

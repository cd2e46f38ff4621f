"""Backslashes for text that Markdown would otherwise change, and for no other text."""

import re

from leitlab.cards.spans import special_spans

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
_SIGNS = r"((?<!\S)(?:\*++|_++)(?= [^\n])|(?<=[^\W_])_++(?=[^\W_]))|"
_HALF_ESCAPED = re.compile(r"^\\([*_])\1+")
_BLOCK_START = re.compile(
    r"(?m)^(?:\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+*](?: |$)|```|[-*_|:][-*_|: ]+$))"
)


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


def _makes_maths(text: str) -> bool:
    """Also once its backticks and line breaks are escaped, and so no longer end a formula."""
    starts_as_latex = re.search(r"\$(?:\s*+\\|[_^])[^$]*+\$", text)
    return bool(starts_as_latex or special_spans(re.sub(r"[\\`]|\s*\n\s*", ".", text)))


def _without_emphasis(text: str, sign: str, is_in_markup: bool) -> str:
    start, end = _EMPHASIS[sign]
    first = re.search(start, text)
    if is_in_markup or (first and re.compile(end).search(text, first.end())):
        return re.sub(_SIGNS + re.escape(sign), lambda match: match[1] or f"\\{sign}", text)
    return text

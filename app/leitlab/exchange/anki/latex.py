r"""A note's formulas, and its definitions such as `\newcommand`.

Definitions are taken from wherever a note has them, seen or not, and apply to a whole card.
"""

import re
from functools import lru_cache
from html import escape, unescape
from typing import Any

from leitlab.cards.cloze import gap_numbers
from leitlab.cards.spans import TEXT_WITH_MATHS
from leitlab.exchange.anki.html_tokens import without_tags
from leitlab.exchange.escaping import without_blocks
from leitlab.render.maths.macros import DEFINERS, split_definitions

_DEFINER = re.compile("|".join(map(re.escape, sorted(DEFINERS))))
_COMMAND = r"\\(?:[A-Za-z]+|.)"
_FORMULA = re.compile(
    r"""(?isx)(?=[<\\\[])(?:
    <(?P<code>pre|code|script)\b.*?(?:</(?P=code)|\Z) | <!--.*?(?:-->|\Z)
    | (?P<opening>\\[(\[] | \[\$\$?\] | \[latex\])
      (?P<latex>(?:[^\\\[\x1f]++ | \\[^()\[\]] | \[(?!/?(?:\$\$?|latex)\]))*+)
      (?P<closing>\\[)\]] | \[/(?:\$\$?|latex)\])
      (?P<space>(?:\s(?<!\x1f)|&nbsp;)*+) (?P<break><br\s*/?>)?
    )"""
)
_LINE_START = re.compile(r"(?i)(?:\A|\x1f|<(?:br|/?div|/?p)\b[^<>]*>)(?:\s|&nbsp;)*\Z")


def maths(html: str, is_displayed: bool) -> str:
    latex = " ".join(unescape(without_tags(html)).split())
    latex = re.sub(r"(\\.)|\\$", lambda match: match[1] or "", latex)  # `\ ` lost its space above
    latex = re.sub(rf"({TEXT_WITH_MATHS}|\\.)|\$", lambda match: match[1] or r"\$", latex)
    dollars = "$$" if is_displayed else "$"
    return f"{dollars}{latex.strip()}{dollars}" if latex.strip() else ""


def take_definitions(html: str) -> tuple[str, str]:
    """`html` without its definitions and the lines that they stood on; and them, as LaTeX."""
    if "\\" not in html or not _DEFINER.search(html):
        return html, ""
    kept, taken = [""], []
    copied = 0
    for formula in _FORMULA.finditer(html):
        defined, rest = _split(formula["latex"] or "")
        if not defined:
            continue
        taken.append(defined)
        kept += filter(None, [html[copied : formula.start()]])
        if rest:
            kept.append(formula["opening"] + rest)
            copied = formula.start("closing")
        elif _LINE_START.search(kept[-1], max(0, len(kept[-1]) - 200)):
            copied = formula.end()
        else:
            copied = formula.end("closing")
    return "".join([*kept, html[copied:]]), "".join(dict.fromkeys(taken))


def in_preamble(latex: str) -> str:
    """Those in the header that a note type gives its `[latex]` pictures."""
    return split_definitions(latex + "\n")[0]


def define(fields: dict[str, Any], definitions: str) -> None:
    """Puts `definitions` above each text that is asked, if the entry uses any of them."""
    texts = (fields.get(key, "") for key in ("question", "cloze", "answer", "details"))
    if _names(definitions).isdisjoint(re.findall(_COMMAND, " ".join(texts))):
        return
    for key in ("question", "answer") if fields.get("reverse") else ("question", "cloze"):
        if text := fields.get(key):
            # One line alone starts no heading, but it would below another.
            is_item = re.match(r"(?:-|1\.) ", text)
            text = text if "\n" in text or is_item else without_blocks(text)
            fields[key] = f"{_as_formula(definitions)}\n\n{text}"


@lru_cache(maxsize=256)  # a deck repeats its definitions in every note
def _split(html: str) -> tuple[str, str]:
    if not _DEFINER.search(html):
        return "", html
    defined, rest = split_definitions(unescape(without_tags(html)))
    return ("", html) if gap_numbers(defined) else (defined, escape(rest, quote=False))


@lru_cache(maxsize=16)
def _names(definitions: str) -> frozenset[str]:
    return frozenset(re.findall(rf"(?:{_DEFINER.pattern})[*{{\s]*({_COMMAND})", definitions))


@lru_cache(maxsize=16)
def _as_formula(definitions: str) -> str:
    return maths(escape(definitions), is_displayed=False)

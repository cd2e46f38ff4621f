"""Formulas, raised and lowered text, code and tables, as a deck writes them."""

import re
from html import unescape

from leitlab.cards.spans import TEXT_WITH_MATHS
from leitlab.text import REORDERING

_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()aeijknmx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₙₘₓ", strict=True))),
}
UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)")
_MARKS = REORDERING + "\N{LRM}\N{RLM}\N{ALM}"
_CODES = "|".join(f"{ord(mark)}|x0*{ord(mark):x}" for mark in _MARKS)
_DIRECTIONS = re.compile(f"[{_MARKS}]|&(?:lrm|rlm|#(?i:{_CODES}));")
_ENVIRONMENT = r"\\(begin|end)\{(?:displaymath|equation\*?|math)\}"


def without_tags(html: str) -> str:
    """The text of `html`, with its entities left as they are."""
    if "<" not in html:
        return html
    html = re.sub(r"(?i)<(?:br|/?div)\b[^<>]*>", " ", UNSEEN.sub("", html))
    return re.sub(r"</?[A-Za-z][^<>]*>", "", html)


def without_directions(html: str) -> str:
    """Marks for right-to-left text are unseen, but would make a typed answer differ."""
    return html if html.isascii() and "&" not in html else _DIRECTIONS.sub("", html)


def maths(html: str, is_displayed: bool) -> str:
    latex = " ".join(unescape(without_tags(html)).split())
    latex = re.sub(r"(\\.)|\\$", lambda match: match[1] or "", latex)  # `\ ` lost its space above
    latex = re.sub(rf"({TEXT_WITH_MATHS}|\\.)|\$", lambda match: match[1] or r"\$", latex)
    dollars = "$$" if is_displayed else "$"
    return f"{dollars}{latex.strip()}{dollars}" if latex.strip() else ""


def latex_as_mathjax(html: str) -> str:
    """The inside of `[latex]`, which is prose with formulas in it, or else one formula."""
    html = re.sub(_ENVIRONMENT, "$$", html)
    if alone := re.fullmatch(r"\s*\$\$([^$]+)\$\$\s*", html):
        return f"[$$]{alone[1]}[/$$]"
    html = re.sub(r"\$\$([^$]+)\$\$", r"\\[\1\\]", html)
    html = re.sub(r"(?<!\\)\$([^$]+)\$", r"\\(\1\\)", html)
    is_formula = re.search(r"[\\^_]", html) and not re.search(r"(?<!\\)\\[(\[]", html)
    return f"[$$]{html}[/$$]" if is_formula else html


def script(tag: str, text: str) -> str:
    """The text of a <sup> or <sub>: in small letters if they exist, else as `^(text)`."""
    sign, small = _SCRIPTS[tag]
    if not text.strip() or (tag == "sup" and re.fullmatch(r"st|nd|rd|th|[®™°*]|\[\w+\]", text)):
        return text
    if all(letter in small for letter in text):
        return "".join(map(small.__getitem__, text))
    return f"{sign}{text}" if len(text) == 1 else f"{sign}({text})"


def code_span(code: str) -> str:
    ticks = _more_ticks(code, 1)
    return f"{ticks} {code} {ticks}" if "`" in code else f"{ticks}{code}{ticks}"


def code_block(code: str, language: str) -> str:
    ticks = _more_ticks(code, 3)
    lines = "\n".join(line.rstrip() for line in code.split("\n")).strip("\n")
    return f"{ticks}{language}\n{lines}\n{ticks}"


def table(rows: list[list[str]]) -> str:
    """The first row is the heading, since Markdown has no table without one."""
    head, *body = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    head += [""] * (max(map(len, rows)) - len(head))
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])


def _more_ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])

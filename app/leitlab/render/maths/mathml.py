"""The parts of a formula in MathML, as browsers draw it. Each function gives one element.

Text enters only through `token`, which escapes it, so no formula can bring markup of its own.
"""

from collections.abc import Sequence
from html import escape

from leitlab.render.maths.vocabulary import Kind

THIN_SPACE = '<mspace width="0.17em"></mspace>'
_TIGHT = 'lspace="0" rspace="0"'
_UPRIGHT = '<mi mathvariant="normal">'
_SIGNS = {"-": "−", "*": "∗"}
_ACCENTS = {"hat": "ˆ", "tilde": "˜", "dot": "˙", "ddot": "¨", "vec": "\u20d7"}
_WIDE_ACCENTS = {"hat": "\u0302", "tilde": "\u0303"}  # fonts stretch only these forms
_RULES = {"bar": "ruled-above", "overline": "ruled-above", "underline": "ruled-below"}


def element(tag: str, *children: str, attributes: str = "") -> str:
    return f"<{tag}{' ' * bool(attributes)}{attributes}>{''.join(children)}</{tag}>"


def row(*children: str, style: str = "") -> str:
    """`style` names a class of the page's style sheet, for what MathML Core leaves to CSS."""
    return element("mrow", *children, attributes=style and f'class="{style}"')


def token(text: str, kind: Kind) -> str:
    if not text.strip():
        return f'<mspace width="{len(text) * (0.5 if text[1:] else 0.25)}em"></mspace>'
    if kind is Kind.WORD:
        return element("mtext", escape(text).replace(" ", "\xa0"))
    safe = escape(_SIGNS.get(text, text))
    if kind is Kind.FUNCTION:
        return element("mo", safe, attributes=f'{_TIGHT} movablelimits="true"')
    if kind in (Kind.OPENING, Kind.CLOSING, Kind.BAR, Kind.POSTFIX):
        return element("mo", safe, attributes=f'{_TIGHT} stretchy="false"')
    if kind in (Kind.SIGN, Kind.OPERATOR, Kind.RELATION):
        return element("mo", safe, attributes='form="infix" stretchy="false"')
    if kind is not Kind.ORDINARY:
        return element("mo", safe)
    if text[0].isdecimal():
        return element("mn", safe)
    return upright(element("mi", safe)) if "Α" <= text <= "Ω" else element("mi", safe)


def upright(markup: str) -> str:
    return markup.replace("<mi>", _UPRIGHT)


def unary(sign: str) -> str:
    return sign.replace('form="infix"', 'form="prefix"', 1)


def spaced(markup: str) -> str:
    """As an operator is, for what is made of letters, such as `mod`."""
    return row(THIN_SPACE, markup, THIN_SPACE)


def wrapping(parts: Sequence[str]) -> str:
    """A row that may go on to another line between its parts."""
    return parts[0] if len(parts) == 1 else row(*parts, style="wraps")


def stretched(sign: str) -> str:
    return sign and element("mo", escape(sign), attributes='stretchy="true"')


def fenced(left: str, inside: str, right: str) -> str:
    fence = f'{_TIGHT} stretchy="true" symmetric="true"'
    opening, closing = (s and element("mo", escape(s), attributes=fence) for s in (left, right))
    return row(opening, inside, closing)


def scripts(base: str, below: str, above: str, *, stacked: bool) -> str:
    under, over = ("under", "over") if stacked else ("sub", "sup")
    tag = under * bool(below) + over * bool(above)
    small = (below + above).replace('<mo form="infix"', f'<mo {_TIGHT} form="infix"')
    return element(f"m{tag}", base, small) if tag else base


def accented(inside: str, name: str, sign: str, *, is_wide: bool) -> str:
    if rule := _RULES.get(name):
        return row(inside, style=rule)
    sign = (_WIDE_ACCENTS if is_wide else _ACCENTS).get(name, sign)
    mark = element("mo", escape(sign), attributes=f'stretchy="{str(is_wide).lower()}"')
    return element("mover", inside, mark, attributes='accent="true"')


def table(
    rows: Sequence[Sequence[str]], columns: Sequence[str], rules: set[int], style: str
) -> str:
    """`columns` has the classes of each column, and `rules` the rows with a rule above."""
    lines = []
    for number, cells in enumerate(rows):
        ruled = " ruled-above" * (number in rules)
        ruled += " ruled-below" * (number + 1 == len(rows) and len(rows) in rules)
        filled = [*cells, *[""] * (len(columns) - len(cells))]
        pairs = zip(filled, columns, strict=True)
        lines.append([element("mtd", cell, attributes=f'class="{c}{ruled}"') for cell, c in pairs])
    body = (element("mtr", *line) for line in lines)
    return element("mtable", *body, attributes=f'class="{style}"')

"""Where maths and code begin and end in a card's text."""

import re

TEXT_WITH_MATHS = r"\\(?:text[a-z]*|mbox|ce)\{[^{}$]*+(?:\$[^$\n]++\$[^{}$]*+)++\}"
DISPLAY_MATHS = rf"\$\$(?P<display>(?:{TEXT_WITH_MATHS}|[^$\\]|\\.)++)\$\$"
INLINE_MATHS = (
    r"\$(?![/)](?!\$))"  # not `$/kg` or `($)`
    r"(?!\d[\d.,]*+ [a-z]{2,} [a-z ]*+\d[\d.,]*+\$)"  # nor `$5 and 10$`
    r"(?!(?<=[A-Z]\$)\d[\d.,]*+[\s;])"  # nor `R$20 `
    # What starts as only LaTeX does is maths wherever it ends: `$ \alpha $`, `$\mu$m`, `H$_2$O`.
    r"(?:(?P<latex>(?=\s*+\\[A-Za-z]|[_^][\d{\\+-]))|(?!\s))"
    r"(?P<price>(?<=\d\$)(?![A-Za-z]))?+"
    r"(?P<symbol>(?<![A-Za-z0-9)\]]\$)(?![{(]?[A-Za-z]{3}))?+"  # not `df$x`, nor `$HOME`
    rf"(?P<inline>(?:{TEXT_WITH_MATHS}|[^$\\`\n]|\\.|\n(?!\n))++)"
    # Other dollars must hug the formula and not both follow a number: `$5 and $10` and `5$-10$`
    # are prose. They must end a word too, unlike those of `$A$1` and `$a+$b`, but letters may
    # follow a whole formula that starts with a symbol, as in `$x$y`.
    r"(?(latex)\$|(?(price)(?<!\d))(?<!\s)\$"
    r"(?=th\b|s\b|(?![A-Za-z0-9])|(?(symbol)(?<=[^\W_]\$|[)\]}']\$)[A-Za-z]|(?!))))"
)
_FENCE = r"(?P<fence>^[ \t]*(?P<bar>```|~~~)[^`\n]*\n.*?(?:^[ \t]*(?P=bar)|\Z))"
_CODE = r"(?<!`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
_SPANS = rf"(?sm)\\.|{_FENCE}|{_CODE}|{DISPLAY_MATHS}|{INLINE_MATHS}"
_KINDS = {"fence": "code", "code": "code", "display": "maths", "inline": "maths"}


def special_spans(text: str) -> list[tuple[range, str]]:
    """The insides of the "maths" and "code" in `text`."""
    return [
        (range(*match.span(match.lastgroup)), _KINDS[match.lastgroup])
        for match in re.finditer(_SPANS, text)
        if match.lastgroup
    ]


def maths_in(text: str) -> list[tuple[range, str]]:
    """Where each formula stands, with its dollars, and its LaTeX."""
    return [
        (range(*match.span()), match[match.lastgroup])
        for match in re.finditer(_SPANS, text)
        if match.lastgroup and _KINDS[match.lastgroup] == "maths"
    ]

"""A cell's text as the Markdown of a card, such that it shows as it was typed."""

import re
from collections.abc import Iterable
from itertools import compress, count, repeat
from operator import contains

from leitlab.cards.spans import DISPLAY_MATHS, INLINE_MATHS
from leitlab.exchange.anki.escapes import MARK, escaped, without_blocks

# Any table may have these. Only one that was made for leitlab has another key of a card.
_COMMON_COLUMNS = frozenset(("question", "answer", "tags", "id", "deck"))

_SIGNS = "\\*_`$~&<]\n"  # without one of these, text is the same as Markdown or HTML
_SIGN = re.compile(f"[{re.escape(_SIGNS)}]")
# A formula starts a word, which the dollars of `^a$|^b$` do not.
_MATHS = re.compile(rf"(?s)(?<![A-Za-z0-9\\$])(?:{DISPLAY_MATHS}|{INLINE_MATHS})")
_INDENT = re.compile(r"(?m)^[ \t]+")
_MARKUP = re.compile(
    r"(?m)(?<![\w*])(\*\*?)\w[^*\n]*+(?<=\S)\1(?![\w*])|`[^`\n]+`|^```|\\\n|^\|.*\|\n\|"
    r"|\]\((?:https?:|<|[^\s()]+\.\w+\))|^(?:-|\d\.) .*\n(?:-|\d\.) "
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


def is_all_markdown(columns: Iterable[str]) -> bool:
    """Whether a header of our own keys shows that the table was made for leitlab."""
    return not _COMMON_COLUMNS.issuperset(columns)


def _with_breaks(paragraph: str) -> str:
    paragraph = _INDENT.sub(lambda indent: "\xa0" * len(indent[0].expandtabs(4)), paragraph)
    return "\\\n".join([without_blocks(line.rstrip()) for line in paragraph.split("\n")])

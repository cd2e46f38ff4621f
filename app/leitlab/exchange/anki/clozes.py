"""Anki's clozes as ours. Anki forgives more: empty gaps, lone braces and gaps with no card."""

import re
from bisect import bisect_right
from collections.abc import Set

from leitlab.cards.cloze import read_cloze, without_hints
from leitlab.cards.limits import NESTING
from leitlab.cards.spans import special_spans
from leitlab.errors import LeitlabError

_SIMPLE_GAP = re.compile(r"\{\{c([1-9]\d?)::[^{}\s:\\\ufdd0][^{}\\]*\}\}")
_TOKEN = re.compile(r"(\{\{c\d{1,9}(?:,\d{1,9})*::|\}\})")
_COLONS = re.compile(r"(?=[<{\[:])(?:(<[^<>]*>|\{\{c[\d,]+::|\[sound:[^\[\]]*\])|::)")
_HINT = "\ufdd0"  # Unicode keeps it for private use inside programs
_COLON_BEFORE_HINT = re.compile(rf"(?<!\d:):(?={_HINT})")
# The end of a line, a paragraph or an item, with what continues a list or a quote after it.
_BREAK = r"(?:\\\n|\n[ >]*+\n)[ >]*+"
_ITEM = r"(?:-|\d+\.) "
_BREAK_AT_AN_EDGE = re.compile(rf"::\\?\n|\n[ >]*+(?:{_ITEM})?[}}{_HINT}]")
_BREAK_AT_END = re.compile(
    rf"({_BREAK}(?:{_ITEM})?|\n[ >]*+{_ITEM})((?:(?:{_HINT}[^{{}}\n]*+)?\}}\}}){{1,{NESTING}}}+)"
    rf"({_BREAK}|\n|\Z)?"
)
_EMPTY_FIRST_LINE = re.compile(rf"(?m)^([ >]*+(?:{_ITEM})*+(?:\{{\{{c[\d,]+::)++)\\\n[ >]*+")
_BREAK_AT_START = re.compile(
    rf"({_BREAK})?((?:\{{\{{c[\d,]+::){{1,{NESTING}}}+)({_BREAK}|\n[ >]*+(?={_ITEM}))"
)


def with_hints_marked(html: str) -> str:
    """To Anki, colons that an entity spells or a tag parts start no hint. Markdown would lose the
    difference, so the others get a mark of their own, for `fitted`."""
    if html.count("::") == html.count("{{c"):
        return html
    return _COLONS.sub(lambda found: found[1] or _HINT, html)


def fitted(text: str, numbers: Set[int]) -> tuple[str, Set[int]]:
    """`text` with gaps for none but these card `numbers`, and the numbers that it has gaps for."""
    if "\n" in text and _BREAK_AT_AN_EDGE.search(text):
        text = _BREAK_AT_END.sub(lambda found: found[2] + _wider(found[3], found[1]), text)
        text = _EMPTY_FIRST_LINE.sub(r"\1", text)
        text = _BREAK_AT_START.sub(lambda found: _wider(found[1], found[3]) + found[2], text)
        text = text.removeprefix("\\\n").removesuffix("\\\n").strip()
    simple = _SIMPLE_GAP.findall(text)
    if len(simple) == text.count("{{") == text.count("::") and f":{_HINT}" not in text:
        cloze, found = text.replace(_HINT, "::"), set(map(int, simple))
    else:
        cloze, found = _read(text)
    return (cloze, found) if found and found <= numbers else _read(_fixed(text, numbers))


def _wider(outside: str | None, inside: str) -> str:
    """The one break that stands for those on the two sides of a gap's edge."""
    return inside if outside is None or outside.startswith("\\") else outside


def _read(text: str) -> tuple[str, set[int]]:
    try:
        if text.count("::") > text.count("{{c"):
            text = without_hints(text)
        cloze = _COLON_BEFORE_HINT.sub(": ", text).replace(_HINT, "::")
        return cloze, {side.number for side in read_cloze(cloze)[1]}
    except LeitlabError:
        return text.replace(_HINT, "::"), set()


def _fixed(text: str, numbers: Set[int]) -> str:
    """Reads gaps as Anki does, each to its first `}}`."""
    levels: list[list[str]] = [[]]
    code = [span for span, kind in special_spans(text) if kind == "code"]
    end = 0
    for index, piece in enumerate(_TOKEN.split(text)):
        start, end = end, end + len(piece)
        if index % 2 == 0:
            piece = _without_lone_braces(piece, start, code) if len(levels) > 1 else piece
            levels[-1].append(re.sub(r"\{\{(?=[cC]\d)", r"{\\{", piece))
        elif piece != "}}" and len(levels) <= NESTING:
            levels.append([piece])
        elif piece == "}}" and len(levels) > 1:
            opening, *inside = levels.pop()
            levels[-1].append(_gap(opening, inside, numbers))
        else:
            levels[-1].append(piece.replace("{{", r"{\{"))
    unclosed = (level[0].replace("{{", r"{\{") + "".join(level[1:]) for level in levels[1:])
    return "".join([*levels[0], *unclosed])


def _without_lone_braces(piece: str, start: int, code: list[range]) -> str:
    """Escapes those with no partner, but not in code, which would show the backslash."""
    opened, lone = [], []
    for brace in re.finditer(r"\\.|[{}]", piece):
        if brace[0] == "{":
            opened.append(brace.start())
        elif brace[0] == "}" and opened:
            opened.pop()
        elif brace[0] == "}":
            lone.append(brace.start())
    letters = list(piece)
    for place in opened + lone:
        nearest = bisect_right(code, start + place, key=lambda span: span.start)
        if not (nearest and start + place in code[nearest - 1]):
            letters[place] = f"\\{piece[place]}"
    return "".join(letters)


def _gap(opening: str, inside: list[str], numbers: Set[int]) -> str:
    last, colons, hint = inside[-1].partition(_HINT)
    hidden = "".join(inside[:-1]) + last
    kept = [number for number in opening[3:-2].split(",") if int(number) in numbers]
    if not kept or not hidden.strip():
        return hidden
    return f"{{{{c{','.join(kept)}::{hidden}{colons}{hint}}}}}"

"""Markdown as cards need it: with maths, and with no markup where people type none."""

import re
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.tree import SyntaxTreeNode

from leitlab.cards.media import kind_of
from leitlab.cards.spans import DISPLAY_MATHS, INLINE_MATHS, special_spans

_MATHS = re.compile(f"{DISPLAY_MATHS}|{INLINE_MATHS}", re.DOTALL)
_PRODUCT = re.compile(r"(?<=[A-Za-z0-9)\]])\*\*?(?=[A-Za-z0-9(\[])")
_BOLD_IN_A_WORD = re.compile(r"(?<=[A-Za-z]{2})\*\*[A-Za-z]+\*\*")
_LABEL = re.compile(r"!?\[")
_EMPHASIS = re.compile(r"\*+|~~+")
_TABLE = re.compile(r"(?m)^(?=.*\|).*\n[ \t>]*+(?=.*\|)[-|: \t]+$(?:\n.+)*")
_BAR = re.compile(r"(?<!\\)\|")
_DUNDER = re.compile(r"__[a-z]+(?:_[a-z]+)*__")


class _CardMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Only an address or media makes a link, so `handlers[i](event)` stays as typed."""
        return url.lower().startswith(("http://", "https://", "mailto:")) or bool(kind_of(url))


def _maths(state: StateInline, silent: bool) -> bool:
    match = _MATHS.match(state.src, state.pos, state.posMax)
    if not match or not match.lastgroup:
        return False
    if not silent:
        state.push(f"{match.lastgroup}_maths", "", 0).content = match[match.lastgroup]
    state.pos = match.end()
    return True


def _as_typed(state: StateInline, silent: bool) -> bool:
    """Keeps the stars of `2*3*4` and the underscores of `__init__`."""
    match = _DUNDER.match(state.src, state.pos, state.posMax)
    if not match:
        match = _PRODUCT.match(state.src, state.pos, state.posMax)
        if not match or _BOLD_IN_A_WORD.match(state.src, state.pos):
            return False
        last = state.delimiters[-1] if state.delimiters else None
        if last and last.open and last.length == len(match[0]):  # the end of `**T**rue`
            return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _call(state: StateInline, silent: bool) -> bool:
    """Keeps `handlers[i]()`, which Markdown takes for a link to nowhere."""
    opening = _LABEL.match(state.src, state.pos, state.posMax)
    if not opening or "]()" not in state.src:
        return False
    end = parseLinkLabel(state, opening.end() - 1)
    if end < 0 or not state.src.startswith("]()", end):
        return False
    if not silent:
        state.pending += opening[0]
    state.pos = opening.end()
    return True


def _beside_cjk(state: StateInline, silent: bool) -> bool:
    """Lets emphasis end at punctuation in scripts that use no spaces, as in `**提示：**这个`."""
    run = _EMPHASIS.match(state.src, state.pos, state.posMax)
    if not run:
        return False
    before, after = state.src[run.start() - 1 : run.start()], state.src[run.end() : run.end() + 1]
    if not any(side and east_asian_width(side) in "WFH" for side in (before, after)):
        return False
    known = len(state.delimiters)
    rule = emphasis if run[0][0] == "*" else strikethrough
    if not rule.tokenize(state, silent):
        return False
    for delimiter in state.delimiters[known:]:
        delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True


_PARSER = _CardMarkdown("commonmark", {"html": False, "maxNesting": 60})
_PARSER.enable(["table", "strikethrough"]).disable(["reference", "lheading"])
_PARSER.inline.ruler.before("emphasis", "maths", _maths)
_PARSER.inline.ruler.before("emphasis", "as_typed", _as_typed)
_PARSER.inline.ruler.before("strikethrough", "beside_cjk", _beside_cjk)
_PARSER.inline.ruler.before("link", "call", _call)


def parse(text: str) -> SyntaxTreeNode:
    if "\n" not in text:  # `# of leaves`, `> 5` and `1984.` are no heading, quote and list
        return SyntaxTreeNode(_PARSER.parseInline(text))
    if "$" in text:
        # A formula's second line may start with a sign, which must not start a list.
        for span, kind in special_spans(text):
            inside = text[span.start : span.stop]
            if kind == "maths" and "\n" in inside:
                text = text[: span.start] + inside.replace("\n", " ") + text[span.stop :]
    if "|" in text and (escaped := _TABLE.sub(_with_whole_cells, text)) != text:
        # What only looks like a table, as in a block of code, must stay as it was.
        lines = text.split("\n")
        changed = escaped.split("\n")
        for token in _PARSER.parse(escaped):
            if token.type == "table_open" and token.map:
                lines[slice(*token.map)] = changed[slice(*token.map)]
        text = "\n".join(lines)
    return SyntaxTreeNode(_PARSER.parse(text))


def _with_whole_cells(table: re.Match[str]) -> str:
    """Escapes the bars in `$P(A|B)$`, in code, and past the last column, where text is dropped."""
    rows = table[0].split("\n")
    columns = len(re.findall("-+", rows[1]))
    return "\n".join(_with_columns(row, columns) for row in rows)


def _with_columns(row: str, columns: int) -> str:
    inside = {place for span, _ in special_spans(row) for place in span}
    first, last = len(row) - len(row.lstrip("> \t")), len(row.rstrip()) - 1
    bars = [bar.start() for bar in _BAR.finditer(row) if first < bar.start() < last]
    walls = set([bar for bar in bars if bar not in inside][: columns - 1]) | {first, last}
    return _BAR.sub(lambda bar: "|" if bar.start() in walls else r"\|", row)

"""The smallest changes to a deck's text that add entries or rewrite one."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import yaml

from leitlab.cards.layout import Layout, Place, Span, place
from leitlab.cards.nodes import Loader, is_card_keys, key_name
from leitlab.cards.reader import readable
from leitlab.cards.writer import Fields, entry_text, given, inline_text, pair_text

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_COMMENT = re.compile(r"#[^\r\n]*")
_LINE_END = re.compile(r"\r\n?|\n")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Page:
    """A deck's text with its own line ends, which new lines take too."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines: list[str] = [*_LINE.findall(text), ""]
        self._starts = [0, *accumulate(map(len, self.lines))]
        found = _LINE_END.search(text)
        self._line_end = found[0] if found else "\n"

    def at(self, where: Place) -> int:
        return self._starts[where.line] + where.column

    def line_after(self, where: Place) -> int:
        """The first line that starts at or after `where`."""
        return where.line + bool(where.column)

    def splice(self, start: int, end: int, text: str) -> Splice:
        return Splice(start, end, _LINE_END.sub(self._line_end, text))

    def insertion(self, line: int, text: str, spaced: bool = False) -> Splice:
        """Puts whole lines before `line`; if `spaced`, with an empty line above them."""
        above = self.lines[line - 1] if line else "\n"
        gap = "\n" * ((above[-1] not in "\r\n") + (spaced and bool(above.strip())))
        return self.splice(self._starts[line], self._starts[line], gap + text)

    def changed(self, splices: Sequence[Splice]) -> str:
        pieces: list[str] = []
        done = 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            pieces += self.text[done:start], text
            done = end
        return "".join([*pieces, self.text[done:]])


def appending(page: Page, layout: Layout, entries: Sequence[Fields]) -> list[Splice]:
    root, cards = layout.root, layout.cards
    last_line = len(page.lines) - 1
    if root is None:
        ended = any(line.startswith("...") for line in page.lines)
        return [page.insertion(last_line, ("---\n" if ended else "") + _block(entries, 0))]
    indent = 0 if root is cards else _margin(page, root) + 2
    if cards is None:
        names = {key_name(key.first) for key in root.parts[::2]}
        if root.is_flow or not names or "cards" in names or is_card_keys(names):
            return [page.insertion(last_line, "---\n" + _block(entries, 0))]
        text = f"{' ' * (indent - 2)}cards:\n{_block(entries, indent)}"
        return [page.insertion(place(root.last.start_mark).line, text)]
    if cards.is_flow:
        return _appending_inline(page, root, cards, entries, indent)
    if not cards.parts:
        return [page.insertion(page.line_after(cards.end), _block(entries, indent))]
    line = page.line_after(cards.end)
    if root is cards or root.parts[-1] is cards:
        # Only comments follow, and one may invite the new card, so it goes below them.
        line = min(place(cards.last.start_mark).line, last_line)
        line += line < last_line and not page.lines[line].startswith(("---", "...", "%"))
    return [page.insertion(line, _block(entries, _margin(page, cards)), spaced=True)]


def _margin(page: Page, block: Span) -> int:
    # The event ends on the line of the first key or dash, though it may start at an anchor above.
    line = page.lines[block.first.end_mark.line].lstrip("\ufeff")
    return len(line) - len(line.lstrip(" "))


def _block(entries: Sequence[Fields], indent: int) -> str:
    return "\n".join([entry_text(fields, indent) for fields in entries])


def _appending_inline(
    page: Page, root: Span, cards: Span, entries: Sequence[Fields], indent: int
) -> list[Splice]:
    start, end = page.at(cards.start), page.at(cards.end)
    if page.text[start:end] in ("[]", "[ ]") and (root is cards or not root.is_flow):
        start = len(page.text[:start].rstrip(" "))
        below = page.insertion(page.line_after(cards.end), _block(entries, indent))
        return [Splice(start, end, ""), below]
    if cards.parts:
        after, indent = cards.parts[-1].end, max(cards.parts[-1].start.column, indent)
    else:
        after = place(cards.first.end_mark)
    text = ",".join(f"\n{' ' * indent}{inline_text(given(fields))}" for fields in entries)
    return [page.splice(page.at(after), page.at(after), "," * bool(cards.parts) + text)]


def replacing(page: Page, entry: Span, fields: Fields) -> Splice:
    """Keys that keep their values stay as they were typed, and so does every comment."""
    left = given(fields)
    if entry.is_flow:
        opening = page.at(place(entry.first.end_mark)) - 1
        margin = " " * (entry.start.column + 1)
        above = "".join(
            f" {c}\n{margin}" for c in _comments(page, opening, page.at(entry.end), entry)
        )
        return page.splice(opening, page.at(entry.end), "{" + above + inline_text(left)[1:])
    keys, values = entry.parts[::2], entry.parts[1::2]
    margin = " " * keys[0].start.column
    starts = [page.at(key.start) for key in keys]
    last = page.text[starts[-1] : page.at(Place(page.line_after(entry.end), 0))]
    starts.append(starts[-1] + len(last.rstrip()))
    pieces = []
    for key, value, start, end in zip(keys, values, starts, starts[1:], strict=False):
        name, typed = key_name(key.first), page.text[start:end].rstrip()
        if name in left:
            pair = pair_text(name, left.pop(name), margin)
            if _means(margin + typed) == _means(margin + pair):
                pieces.append(typed)
                continue
            pieces.append(pair)
        pieces += _comments(page, page.at(key.end), end, value)
    pieces += [pair_text(name, value, margin) for name, value in left.items()]
    return page.splice(starts[0], starts[-1], f"\n{margin}".join(pieces))


def _comments(page: Page, start: int, end: int, around: Span) -> list[str]:
    """The comments in a stretch of the text that holds only `around`."""
    found = []
    for scalar in around.scalars():
        found += _COMMENT.findall(page.text, start, page.at(scalar.start))
        start = page.at(scalar.end)
    return found + _COMMENT.findall(page.text, start, end)


def _means(pair: str) -> object:
    try:
        return list(yaml.load(readable(pair), Loader).values())
    except yaml.YAMLError:  # it holds an alias
        return None

"""Where entries stand in a deck's text, and the smallest changes that add or rewrite one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

import yaml
from yaml import (
    AliasEvent,
    CollectionEndEvent,
    CollectionStartEvent,
    DocumentStartEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceStartEvent,
)

from leitlab.cards.nodes import Loader, card_key_name, events_of, is_card_keys, key_name
from leitlab.cards.reader import readable
from leitlab.cards.writer import Fields, entry_text, given, inline_text, pair_text


class Place(NamedTuple):
    """Both count from 0."""

    line: int
    column: int


class Span(NamedTuple):
    """A YAML node. An alias is not followed, since only what is typed here can be changed."""

    first: Any  # the parser's event that opens it
    last: Any  # and the one that closes it
    parts: list["Span"]  # the items of a list, or key, value, key, value ...

    @property
    def is_flow(self) -> bool:
        return bool(getattr(self.first, "flow_style", False))

    @property
    def start(self) -> Place:
        return place(self.first.start_mark)

    @property
    def end(self) -> Place:
        """Where its own text ends. To the parser, a block also holds the comments after it."""
        return self.parts[-1].end if self.parts and not self.is_flow else place(self.last.end_mark)

    def scalars(self) -> Iterator["Span"]:
        if self.first is self.last:
            yield self
        for part in self.parts:
            yield from part.scalars()


@dataclass
class Layout:
    wanted: frozenset[int]  # the lines, from 1, of the entries to find
    entries: dict[int, list[Span]] = field(default_factory=dict)
    root: Span | None = None  # of the last document that is not empty
    cards: Span | None = None  # its list of cards, with only the last item; or an empty `cards:`
    lists: dict[int, Any] = field(default_factory=dict)  # the event that opens each entry's list
    anchors: dict[str, Span] = field(default_factory=dict)
    aliases: dict[Place, tuple[Span, Span]] = field(default_factory=dict)  # and what each means
    examples: dict[str, tuple[Span, Span]] = field(default_factory=dict)  # each key and value
    in_cards: set[Place] = field(default_factory=set)  # where the anchors in lists of cards are

    def note(self, entry: Span, within: Any = None) -> None:
        line = entry.first.start_mark.line + 1
        if line in self.wanted and type(entry.first) is MappingStartEvent:
            self.entries.setdefault(line, []).append(entry)
            self.lists[line] = within

    def note_anchor(self, span: Span, is_card: bool) -> None:
        if type(span.first) is not AliasEvent:
            self.anchors[span.first.anchor] = span
            self.in_cards.update([span.start] * is_card)
        elif target := self.anchors.get(span.first.anchor or ""):
            self.aliases[span.start] = span, target


def place(mark: Any) -> Place:
    return Place(mark.line, mark.column)


def read_layout(text: str, wanted: frozenset[int]) -> Layout:
    """`text` must be sound YAML, within the limit of nesting."""
    layout = Layout(wanted)
    events = events_of(text)
    for event in events:
        if type(event) is not DocumentStartEvent:
            continue
        first = next(events)
        if type(first) is SequenceStartEvent:
            layout.root = layout.cards = _cards(first, events, layout)
        elif type(first) is MappingStartEvent:
            layout.cards = None
            layout.root = _deck(first, events, layout)
        elif not _is_empty(first):
            layout.root, layout.cards = Span(first, first, []), None
    return layout


def _is_empty(event: Any) -> bool:
    return type(event) is ScalarEvent and place(event.start_mark) == place(event.end_mark)


def _deck(first: Any, events: Iterator[Any], layout: Layout) -> Span:
    parts: list[Span] = []
    while not isinstance(event := next(events), CollectionEndEvent):
        key, opening = _span(event, events, layout), next(events)
        is_cards = key_name(event) == "cards"
        if is_cards and type(opening) is SequenceStartEvent:
            layout.cards = value = _cards(opening, events, layout)
        else:
            value = _span(opening, events, layout)
            if is_cards and _is_empty(opening) and not first.flow_style:
                layout.cards = value
        if key_name(event) == "examples" and type(opening) is MappingStartEvent:
            for name, declared in zip(value.parts[::2], value.parts[1::2], strict=True):
                layout.examples[key_name(name.first)] = name, declared
        parts += key, value
    deck = Span(first, event, parts)
    if is_card_keys({key_name(key.first) for key in parts[::2]}):
        layout.note(deck)
    return deck


def _cards(first: Any, events: Iterator[Any], layout: Layout) -> Span:
    last_item = []
    while not isinstance(event := next(events), CollectionEndEvent):
        last_item = [_span(event, events, layout, is_card=True)]
        layout.note(last_item[0], first)
    return Span(first, event, last_item)


def _span(first: Any, events: Iterator[Any], layout: Layout, is_card: bool = False) -> Span:
    last, parts = first, []
    if isinstance(first, CollectionStartEvent):
        while not isinstance(last := next(events), CollectionEndEvent):
            parts.append(_span(last, events, layout, is_card))
    span = Span(first, last, parts)
    if first.anchor:
        layout.note_anchor(span, is_card)
    return span


def flow_text(span: Span, layout: Layout) -> str:
    """What a node means, on one line and with no anchor or alias."""
    if type(span.first) is AliasEvent:
        found = layout.aliases.get(span.start)
        return flow_text(found[1], layout) if found else f"*{span.first.anchor}"
    if type(span.first) is ScalarEvent:
        text: str = span.first.value
        is_word = not span.first.style and re.fullmatch(r"<<|-?[\w.]+", text)
        return text if is_word else inline_text(text)
    parts = [flow_text(part, layout) for part in span.parts]
    if type(span.first) is SequenceStartEvent:
        return f"[{', '.join(parts)}]"
    return "{" + ", ".join(map("{}: {}".format, parts[::2], parts[1::2])) + "}"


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

    def changed(self, splices: Sequence[Splice], done: int = 0, until: int | None = None) -> str:
        pieces: list[str] = []
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            pieces += self.text[done:start], text
            done = end
        return "".join([*pieces, self.text[done:until]])


# An entry's keys, or its text as an item of a list at the margin.
Entry = Fields | str


def appending(page: Page, layout: Layout, entries: Sequence[Entry]) -> list[Splice]:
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


def _block(entries: Sequence[Entry], indent: int) -> str:
    return "\n".join(
        re.sub("(?m)^(?=.)", " " * indent, entry)
        if isinstance(entry, str)
        else entry_text(entry, indent)
        for entry in entries
    )


def _inline(entry: Entry) -> str:
    if not isinstance(entry, str):
        return inline_text(given(entry))
    layout = read_layout(entry, frozenset())
    assert layout.cards is not None
    return flow_text(layout.cards.parts[0], layout)


def _has_comments(entry: Entry) -> bool:
    if not isinstance(entry, str) or "#" not in entry:
        return False
    cards = read_layout(entry, frozenset()).cards
    return bool(cards and comments_in(Page(entry), 0, len(entry), cards))


def _appending_inline(
    page: Page, root: Span, cards: Span, entries: Sequence[Entry], indent: int
) -> list[Splice]:
    start, end = page.at(cards.start), page.at(cards.end)
    if page.text[start:end] in ("[]", "[ ]") and (root is cards or not root.is_flow):
        start = len(page.text[:start].rstrip(" "))
        below = page.insertion(page.line_after(cards.end), _block(entries, indent))
        return [Splice(start, end, ""), below]
    if any(map(_has_comments, entries)):  # which, like #tags, one line has no room for
        return [page.insertion(len(page.lines) - 1, "---\n" + _block(entries, 0))]
    if cards.parts:
        after, indent = cards.parts[-1].end, max(cards.parts[-1].start.column, indent)
    else:
        after = place(cards.first.end_mark)
    text = ",".join(f"\n{' ' * indent}{_inline(entry)}" for entry in entries)
    return [page.splice(page.at(after), page.at(after), "," * bool(cards.parts) + text)]


def replacing(page: Page, entry: Span, fields: Fields) -> Splice:
    """Keys that keep their values stay as they were typed, and so does every comment."""
    left = given(fields)
    if entry.is_flow:
        opening = page.at(place(entry.first.end_mark)) - 1
        margin = " " * (entry.start.column + 1)
        above = "".join(
            f" {c}\n{margin}" for c in comments_in(page, opening, page.at(entry.end), entry)
        )
        return page.splice(opening, page.at(entry.end), "{" + above + inline_text(left)[1:])
    keys, values = entry.parts[::2], entry.parts[1::2]
    margin = " " * keys[0].start.column
    starts = [page.at(key.start) for key in keys]
    last = page.text[starts[-1] : page.at(Place(page.line_after(entry.end), 0))]
    starts.append(starts[-1] + len(last.rstrip()))
    pieces = []
    for key, value, start, end in zip(keys, values, starts, starts[1:], strict=False):
        name, typed = card_key_name(key.first), page.text[start:end].rstrip()
        if name in left:
            pair = pair_text(key_name(key.first), left.pop(name), margin)  # `front` stays `front`
            if _means(margin + typed) == _means(margin + pair):
                pieces.append(typed)
                continue
            pieces.append(pair)
        pieces += comments_in(page, page.at(key.end), end, value)
    pieces += [pair_text(name, value, margin) for name, value in left.items()]
    return page.splice(starts[0], starts[-1], f"\n{margin}".join(pieces))


def comments_in(page: Page, start: int, end: int, around: Span) -> list[str]:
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

"""A deck's text cut into parts, each with the comments above it, to be left out or exchanged.

The parts are the deck's keys, and each of its cards, topics and examples.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, MappingStartEvent, ScalarNode, SequenceNode, SequenceStartEvent

from leitlab.cards.entries import DECK_KEYS
from leitlab.cards.model import Deck
from leitlab.cards.nodes import Loader, events_of, is_card_keys, key_name
from leitlab.cards.reader import parse_deck
from leitlab.cards.writer import pair_text
from leitlab.exchange.file_names import digest

_SECTIONS = {
    "cards": SequenceStartEvent,
    "topics": SequenceStartEvent,
    "examples": MappingStartEvent,
}
_TOP, _END = "top:", "end:"  # the comments before and after all else
_COMMENT = re.compile(r"(?<!\S)#.*")
_TO_LAST_GAP = re.compile(r"(?sm).*^(?:---[^\n]*| *)\n")


class Part(NamedTuple):
    text: str  # whole lines
    section: str = ""  # the key of the part that it stands under
    margin: int = 0
    mark: str = ""  # of what it says, however it is laid out. Cards have fingerprints instead


# In the file's order, by `Card.entry`, "topic:" and an id, or "example:" or "key:" and a name.
Outline = dict[str, Part]


class _NotInBlocks(Exception):
    """The parts do not each have lines of their own, as in JSON, or are in several documents."""


def outline_of(text: str, deck: Deck) -> Outline:
    """Of the readable text of a deck with no fault."""
    try:
        return _Cutter(text, deck).outline()
    except _NotInBlocks:
        return spelt_out(text, deck)


def spelt_out(text: str, deck: Deck) -> Outline:
    """Each part alone and whole: with no aliases, comments, or keys that only hold anchors."""
    known = {*DECK_KEYS, "license", "<<"} - (set() if deck.examples else {"examples"})
    pairs: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    cards: list[yaml.Node] = []
    for root in map(_copied, yaml.compose_all(text, Loader)):
        if isinstance(root, SequenceNode):
            cards += root.value
        elif isinstance(root, MappingNode):
            keys = {str(key.value).strip().lower(): (key, value) for key, value in root.value}
            if is_card_keys(set(keys)):
                cards.append(root)
            else:
                cards += keys.pop("cards")[1].value if "cards" in keys else ()
                for name, (key, value) in keys.items():
                    if name in known and value.value:
                        _, earlier = pairs.setdefault(name, (key, value))
                        if earlier is not value and isinstance(value, yaml.CollectionNode):
                            earlier.value += value.value if type(earlier) is type(value) else []
    tags = yaml.BaseDumper
    listed = SequenceNode(tags.DEFAULT_SEQUENCE_TAG, cards)
    pairs["cards"] = ScalarNode(tags.DEFAULT_SCALAR_TAG, "cards"), listed
    for name in pairs.keys() & _SECTIONS:
        if isinstance(node := pairs[name][1], yaml.CollectionNode):
            node.flow_style = False
    root = MappingNode(tags.DEFAULT_MAPPING_TAG, [p for p in pairs.values() if p[1].value])
    text = yaml.serialize(root, Dumper=tags, allow_unicode=True, width=10**9)
    return _Cutter(text, parse_deck(text, "")).outline()


def _copied(node: Any, overridden: Collection[str] = ()) -> yaml.Node:
    """Of a mapping that `<<` brings, only the keys that count."""
    if isinstance(node, ScalarNode):
        return ScalarNode(node.tag, node.value, style=node.style or None)
    if isinstance(node, SequenceNode):
        return SequenceNode(node.tag, [_copied(item, overridden) for item in node.value])
    own = {*overridden, *(str(key.value) for key, _ in node.value)} - {"<<"}
    pairs = [
        (_copied(key), _copied(value, own if key.value == "<<" else ()))
        for key, value in node.value
        if str(key.value) not in overridden
    ]
    return MappingNode(node.tag, pairs)


def text_of(outline: Outline) -> str:
    sections = defaultdict(list)
    for part in outline.values():
        sections[part.section].append(part)
    pieces: list[str] = []
    for key in sorted(outline, key=lambda key: (key == _END) - (key == _TOP)):
        if not outline[key].section:
            under = sections.get(key, [])
            pieces += outline[key].text, *(_moved(part, under[0].margin) for part in under)
    return "".join(pieces)


def _moved(part: Part, margin: int) -> str:
    if part.margin == margin:
        return part.text
    return re.sub(f"(?m)^(?=.) {{0,{part.margin}}}", " " * margin, part.text)


def with_key(outline: Outline, name: str, value: str) -> Outline:
    key = f"key:{name}"
    part = Part(pair_text(name, value, "") + "\n", mark=_mark([value]))
    return outline | {key: part} if key in outline else {key: part} | outline


def with_comments(outline: Outline, comments: Mapping[str, Iterable[str]]) -> Outline:
    """Puts comments above the parts of those keys, or else at the end."""
    outline = dict(outline)
    for key, texts in comments.items():
        part = outline[place := key if key in outline else _END]
        body = part.text.lstrip("\n")
        above = "".join(f"{' ' * part.margin}{text}\n" for text in texts)
        outline[place] = part._replace(text=part.text.removesuffix(body) + above + body)
    return outline


def comments_in(text: str) -> list[str]:
    found, start = [], 0
    for event in events_of(text) if "#" in text else ():
        if hasattr(event, "value"):
            begins = event.start_mark.index
            if event.style in ("|", ">"):  # a comment may follow the sign
                begins = text.find("\n", begins)
            found += _COMMENT.findall(text, start, begins)
            start = event.end_mark.index
    return [comment.rstrip() for comment in found + _COMMENT.findall(text, start)]


def _mark(values: list[str]) -> str:
    return digest(repr(values), 6)


class _Cutter:
    def __init__(self, text: str, deck: Deck) -> None:
        self._lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
        self._events = events_of(text)
        self._keys = {card.line: card.entry for card in deck.cards}
        self._keys |= {topic.line: f"topic:{topic.id}" for topic in deck.topics}
        self._parts: Outline = {}
        self._done = 0  # the lines that are in parts
        self._read = 0  # the lines that hold what was parsed so far

    def outline(self) -> Outline:
        _, _, root = (next(self._events) for _ in range(3))
        if getattr(root, "flow_style", True) or root.anchor:
            raise _NotInBlocks
        top = "".join(self._lines[: root.start_mark.line])
        if type(root) is SequenceStartEvent:  # a comment just above the first card is that card's
            top = found[0] if (found := _TO_LAST_GAP.match(top)) else ""
        self._parts[_TOP], self._done = Part(top), top.count("\n")
        if type(root) is SequenceStartEvent:
            self._parts["key:cards"] = Part("cards:\n")
            self._section("key:cards", root)
        else:
            self._deck(root)
        if len(list(self._events)) > 2:  # the ends of the document and of the file
            raise _NotInBlocks
        self._parts[_END] = Part("".join(self._lines[self._done :]))
        return self._parts

    def _deck(self, root: Any) -> None:
        for key in self._members():
            name = key_name(key)
            if root.start_mark.column or not name or is_card_keys({name}):
                raise _NotInBlocks
            value = next(self._events)
            if type(value) is not _SECTIONS.get(name):
                self._cut(f"key:{name}", "", 0, self._values(value))
            elif value.flow_style:
                raise _NotInBlocks
            else:
                self._read = key.end_mark.line + 1
                self._cut(f"key:{name}", "", None, [])
                self._section(f"key:{name}", value)

    def _section(self, section: str, start: Any) -> None:
        line = self._lines[start.end_mark.line]
        margin = len(line) - len(line.lstrip(" "))
        for first in self._members():
            if type(start) is MappingStartEvent:
                key, first = f"example:{getattr(first, 'value', '').strip()}", next(self._events)
            else:
                key = self._keys.get(first.start_mark.line + 1, f"blank:{len(self._parts)}")
            values = self._values(first)
            self._cut(key, section, margin, [] if section == "key:cards" else values)

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _values(self, event: Any) -> list[str]:
        """Reads the node that `event` starts."""
        values: list[str] = []
        in_flow: list[bool] = []
        while True:
            if isinstance(event, yaml.CollectionStartEvent):
                in_flow.append(bool(event.flow_style))
            # To the parser, a block ends only where the next one starts.
            elif not isinstance(event, yaml.CollectionEndEvent) or in_flow.pop():
                end = event.end_mark
            if isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
                values.append(str(getattr(event, "value", event.anchor)))
            if not in_flow:
                self._read = end.line + bool(end.column)
                return values
            event = next(self._events)

    def _cut(self, key: str, section: str, margin: int | None, values: list[str]) -> None:
        """Comments that are indented like the inside of a part are its own."""
        end, lines = self._read, self._lines
        for at in range(end, len(lines)) if margin is not None else ():
            if lines[at].startswith(" " * ((margin or 0) + 1)) and lines[at].lstrip()[:1] == "#":
                end = at + 1
            elif lines[at].strip():
                break
        text = "".join(lines[self._done : end])
        self._parts[key] = Part(text, section, margin or 0, _mark(values) if values else "")
        self._done = end

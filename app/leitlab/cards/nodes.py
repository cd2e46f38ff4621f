"""YAML as nodes that keep their places, one card at a time. Every scalar stays text."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from leitlab.cards import limits
from leitlab.cards.model import SYNONYMS

# A ScalarEvent, a Pairs, an Items, or the AliasEvent of an anchor that does not exist.
Node = Any

# A PyYAML that was built without libyaml has only its own, slower parser.
Loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader

_CODE = re.compile(r"%[89a-fA-F][0-9a-fA-F]|\\u[dD]|\\U[0-9a-fA-F]")

TOO_DEEP = f"This is nested past the limit of {limits.NESTING} levels. If it is text, quote it."


class Group(list[Node]):
    __slots__ = ("anchor", "end_mark", "flow_style", "start_mark")
    anchor: str | None
    end_mark: Any
    flow_style: bool
    start_mark: Any


class Items(Group):
    """A YAML list."""

    __slots__ = ()


class Pairs(Group):
    """A YAML mapping: key, value, key, value ..., so that a repeated key is not lost."""

    __slots__ = ()

    def items(self) -> Iterator[tuple[Node, Node]]:
        return zip(self[::2], self[1::2], strict=True)


class Refusal(yaml.MarkedYAMLError):
    """Valid YAML that is past a limit. `problem` is a message for the user."""


def line_of(node: Node) -> int:
    line: int = node.start_mark.line
    return line + 1


def key_name(node: Node) -> str:
    return node.value.strip().lower() if type(node) is ScalarEvent else ""


def card_key_name(node: Node) -> str:
    """As `key_name`, with `front` read as `question`, and so on."""
    name = key_name(node)
    return SYNONYMS.get(name, name)


def place_of(pairs: Pairs, name: str) -> Node:
    """The key of that name, or else the mapping itself."""
    return next((key for key in pairs[::2] if card_key_name(key) == name), pairs)


def value_of(pairs: Pairs, name: str) -> Node | None:
    """Of the key that is typed just so, or else of one that is read as the same."""
    exact = (value for key, value in pairs.items() if getattr(key, "value", "") == name)
    meant = SYNONYMS.get(name.lower(), name.lower())
    return next(exact, next((v for key, v in pairs.items() if card_key_name(key) == meant), None))


def value_at(node: Node, keys: Iterable[str]) -> Node:
    """The value at the end of `keys`, which count a list's items from 1, or else the nearest."""
    for key in keys:
        if type(node) is Items and key.isdecimal():
            node = node[int(key) - 1]
        elif type(node) is Pairs and (value := value_of(node, key)) is not None:
            node = value
    return node


def is_blank(node: Node) -> bool:
    return type(node) is ScalarEvent and not node.value


def is_null(node: Node) -> bool:
    return type(node) is ScalarEvent and not node.style and node.value.lower() in ("null", "~")


def is_lone_card(node: Node) -> bool:
    """Whether a whole document is one card, with no `-` before it."""
    return type(node) is Pairs and is_card_keys(set(map(key_name, node[::2])))


def is_card_keys(names: set[str]) -> bool:
    has_sides = {SYNONYMS.get(name, name) for name in names} >= {"question", "answer"}
    return "name" not in names and (has_sides or not names.isdisjoint({"question", "cloze"}))


def events_of(text: str) -> Iterator[Any]:
    events = iter(Loader(text).get_event, None)
    return _with_codes_checked(events) if _CODE.search(text) else events


def _with_codes_checked(events: Iterator[Any]) -> Iterator[Any]:
    """A code that names no character gets past the parsers' own checks.

    The C parser fails to decode a tag such as `!%ed%a0%80`. The other fails on `"\\UFFFFFFFF"`,
    and lets `"\\ud800"` through, which cannot be stored.
    """
    mark = yaml.Mark("", 0, 0, 0, None, 0)
    try:
        for event in events:
            mark = event.end_mark
            getattr(event, "value", "").encode()
            yield event
    except (ValueError, OverflowError):
        raise yaml.MarkedYAMLError(problem="found a bad code", problem_mark=mark) from None


class Composer:
    """Builds nodes from the parser's events, with none of the cost of `yaml.load`."""

    def __init__(self, text: str) -> None:
        self._events = events_of(text)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._expanded = 0
        self._most_expanded = limits.ALIAS_CHARACTERS + 10 * len(text)

    def parts(self) -> Iterator[tuple[bool, Node]]:
        """(True, an item of a list of cards) or (False, the rest of a document)."""
        for event in self._events:
            if type(event) is not DocumentStartEvent:
                continue
            root = next(self._events)
            if type(root) is SequenceStartEvent:
                yield from self._cards()
            elif type(root) is MappingStartEvent:
                yield from self._deck(root)
            else:
                yield False, self._node(root, 0)

    def _cards(self) -> Iterator[tuple[bool, Node]]:
        for event in self._events:
            if type(event) is SequenceEndEvent:
                return
            yield True, self._node(event, 1)

    def _deck(self, start: Any) -> Iterator[tuple[bool, Node]]:
        rest = Pairs()
        rest.start_mark = rest.end_mark = start.start_mark
        rest.flow_style = start.flow_style
        try:
            while type(event := next(self._events)) is not MappingEndEvent:
                key = self._node(event, 1)
                value = next(self._events)
                if key_name(key) == "cards" and type(value) is SequenceStartEvent:
                    yield from self._cards()
                else:
                    rest += key, self._node(value, 1)
        except yaml.YAMLError:
            if not is_lone_card(rest):
                yield False, rest  # the deck keeps its id
            raise
        rest.end_mark = event.end_mark
        yield False, rest

    def _node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        if kind is AliasEvent:
            return self._alias(event)
        expanded = self._expanded
        node = event
        if kind is not ScalarEvent:
            if depth > limits.NESTING:
                raise Refusal(problem=TOO_DEEP, problem_mark=event.start_mark)
            node = Pairs() if kind is MappingStartEvent else Items()
            for child in self._events:
                kind = type(child)
                if kind is ScalarEvent and child.anchor is None:
                    node.append(child)
                elif kind is MappingEndEvent or kind is SequenceEndEvent:
                    node.end_mark = child.end_mark
                    break
                else:
                    node.append(self._node(child, depth + 1))
            node.start_mark, node.flow_style = event.start_mark, event.flow_style
            node.anchor = event.anchor
        if event.anchor:
            size = node.end_mark.index - node.start_mark.index + self._expanded - expanded
            self._anchors[event.anchor] = node, size
        return node

    def _alias(self, event: Any) -> Node:
        node, size = self._anchors.get(event.anchor, (event, 0))
        self._expanded += size
        if self._expanded > self._most_expanded:
            raise Refusal(
                problem=f"Aliases expand this deck past the limit of {self._most_expanded:,} "
                "characters, so it was read no further. Use fewer aliases.",
                problem_mark=event.start_mark,
            )
        return node

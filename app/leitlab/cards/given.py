"""Reads `given`: each variable's values, in the one-line form that the command line takes too."""

import json
import re

from yaml import ScalarEvent

from leitlab.cards import values
from leitlab.cards.deck_text import DeckText, quoted
from leitlab.cards.nodes import Items, Node, Pairs
from leitlab.errors import LeitlabError
from leitlab.formulas.example_settings import read_given
from leitlab.formulas.given import is_number, names_of, read_row, read_values
from leitlab.formulas.variables import read_number

RANGE_KEYS = {
    "from": "The lowest value.",
    "to": "The highest value.",
    "step": "The distance between values.",
    "count": "Makes the variable a list of this many numbers from the range.",
}
GIVEN = "given: {km: {from: 40, to: 400, step: 10}, hours: [2, 4, 5]}"


def read_variables(node: Node, key: str, deck: DeckText) -> dict[str, str] | None:
    if type(node) is ScalarEvent and "=" in node.value:  # as on the command line
        try:
            return read_given(node.value)
        except LeitlabError as error:
            deck.fault(node, str(error))
            return None
    if type(node) is not Pairs:
        deck.fault(node, f"'{key}' must name each variable and its values, as in {GIVEN}")
        return None
    given = {}
    for name, place, value in values.named_values(node, deck, keep_case=True):
        faults = len(deck.faults)
        if values.is_cut_off(node, value) and re.match(r"\s*,", deck.rest_of_line(place)):
            fix = "Inside { }, paired names need quotes, as in {'level, z': [[90, 1.645]]}"
            deck.fault(place, f"{quoted(name)} has no values. {fix}")
            return None
        try:
            given[name] = _values_text(value, name, deck)
            if len(deck.faults) == faults:
                read_values(name, given[name])
        except LeitlabError as error:
            deck.fault(place, str(error))
    return given


def _values_text(node: Node, name: str, deck: DeckText) -> str:
    if not getattr(node, "value", node):
        raise LeitlabError(f"{quoted(name)} has no values. List some, as in [2, 4, 5].")
    if type(node) is Items:
        return _listed(node, names_of(name), deck)
    if type(node) is not Pairs:
        word = values.read_word(node, name, deck)
        if word is None or word.startswith("["):
            return word or ""
        if re.search(r"\d\s*(?:to|à|[-–~])\s*\d", word):
            raise LeitlabError(f"Write a range as in {name}: {{from: 40, to: 400, step: 10}}.")
        return word if re.search(r"\.\.|, |\d of ", word) else _number(node, name, deck)
    if (parts := values.known_values(node, RANGE_KEYS, deck)) is None:
        return ""
    if "from" not in parts or "to" not in parts:
        raise LeitlabError("A range needs both ends, as in {from: 40, to: 400, step: 10}.")
    ends = {key: _number(part, key, deck) for key, part in parts.items()}
    span = f"{ends['from']}..{ends['to']}" + (f" step {ends['step']}" if "step" in ends else "")
    return f"{ends['count']} of {span}" if "count" in ends else span


def _listed(node: Items, names: tuple[str, ...], deck: DeckText) -> str:
    rows = _cells(node, deck)
    assert isinstance(rows, list)
    if len(names) == 1 and all(isinstance(row, str) and is_number(row) for row in rows):
        return ", ".join(_number(item, "", deck) for item in node)
    for place, row in zip(node, rows, strict=True):
        try:
            read_row(names, row)
        except LeitlabError as error:
            deck.fault(place, str(error))
            break
    return json.dumps(rows, ensure_ascii=False)


def _cells(node: Node, deck: DeckText) -> object:
    if type(node) is not Items:
        return values.read_text(node, "", deck) or ""
    is_flat = all(type(item) is ScalarEvent for item in node)
    if node.flow_style and is_flat and values.splits_a_number(node, deck):
        raise LeitlabError("A comma cannot stand in a number. Write [1000, 0.5].")
    return [_cells(item, deck) for item in node]


def _number(node: Node, key: str, deck: DeckText) -> str:
    word = values.read_word(node, key, deck)
    if word is not None:
        read_number(word)
    return word or ""

"""Reads a card's `problem`: a built-in kind's name, or the author's own declarations."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from random import Random
from typing import Any

from yaml import ScalarEvent

from leitlab.cards import values
from leitlab.cards.deck_text import DeckText, quoted
from leitlab.cards.nodes import Items, Node, Pairs, is_null, key_name, place_of
from leitlab.errors import LeitlabError, suggestion
from leitlab.formulas.example_settings import EXAMPLE, as_settings, read_given
from leitlab.formulas.filling import places
from leitlab.formulas.recipe import Recipe, RecipeError, read_draws, read_recipe
from leitlab.formulas.variables import read_number, read_variable

PROBLEM_KEYS = {
    "given": "Each variable and its values: a list, or a range with from, to and step.",
    "where": "A condition that the drawn numbers must meet, such as km / hours <= 130.",
    "answer": "The formula for the answer, such as km / hours.",
    "steps": "The working. {name} and {answer} are filled in.",
}
RANGE_KEYS = {
    "from": "The lowest value.",
    "to": "The highest value.",
    "step": "The distance between values.",
}
_GIVEN = "given: {km: {from: 40, to: 400, step: 10}, hours: [2, 4, 5]}"


def read_problem(node: Node, key: str, deck: DeckText) -> str | dict[str, Any] | None:
    if type(node) is Pairs:
        return _read_declared(node, known_values(node, PROBLEM_KEYS, deck), deck)
    kind = "" if type(node) is Items else values.read_word(node, key, deck)
    if kind == "":
        deck.fault(
            node, "'problem' needs a built-in kind's name, or 'given' and 'answer' below it."
        )
    elif kind:
        kind = "-".join(kind.lower().replace("_", " ").split())
        if deck.kinds is not None and kind not in deck.kinds:
            hint = suggestion(kind[:40], deck.kinds, len(deck.kinds))
            deck.fault(node, f"There is no built-in problem {quoted(kind)}. {hint}")
    return kind


def read_example(
    node: Node, key: str, deck: DeckText, before: Mapping[str, str] | None = None
) -> dict[str, str] | None:
    """An example's name, alone or with its controls. The formula example takes a problem's keys.

    What it does not name is kept from `before`, unless it is another example.
    """
    before = before or {}
    if type(node) is not Pairs:
        name = values.read_word(node, key, deck)
        if not name or name == before.get("name"):
            return dict(before) or None
        return {"name": name}
    pairs = zip(node[::2], node[1::2], strict=True)
    named = next((key_name(value) for key, value in pairs if key_name(key) == "name"), None)
    if named is not None and named != before.get("name", "").lower():
        before = {}
    is_formula = (named or before.get("name")) == EXAMPLE
    faults = len(deck.faults)
    parts, settings, defaults = {}, {}, set()
    for name, _, value in values.named_values(node, deck, keep_case=is_formula):
        if before and is_null(value):
            defaults.add(name)
        elif is_formula and name.lower() in PROBLEM_KEYS:
            parts[name.lower()] = value
        elif not (is_formula and name.lower() == "name"):
            settings[name] = values.read_setting(value, name, deck)
    if is_formula:
        if parts and (declared := _read_declared(node, parts, deck)):
            before, settings = {}, settings | as_settings(declared)
        if len(deck.faults) > faults:
            return None  # or its other settings would be blamed, as unknown to the default formula
        settings["name"] = EXAMPLE
    example = {name: text for name, text in before.items() if name not in defaults} | settings
    if not example.get("name"):
        deck.fault(node, "This example has no name. Add one, as in example: {name: roc}")
    return example


def known_values(node: Pairs, keys: dict[str, str], deck: DeckText) -> dict[str, Node] | None:
    """The value of each key, or None if one is unknown."""
    parts, faults = {}, len(deck.faults)
    for name, key, value in values.named_values(node, deck):
        parts[name] = value
        if name not in keys:
            deck.fault(key, values.unknown_key(name, keys, values.is_cut_off(node, value)).message)
    return parts if len(deck.faults) == faults else None


def _read_declared(
    node: Pairs, parts: dict[str, Node] | None, deck: DeckText
) -> dict[str, Any] | None:
    if parts is None:
        return None
    faults = len(deck.faults)
    for key, fix in (("given", _GIVEN), ("answer", "answer: km / hours")):
        if key not in parts:
            deck.fault(node, f"This problem has no '{key}'. Add it, as in {fix}")
    readers = {"given": read_variables, "steps": _read_steps}
    declared: dict[str, Any] = {
        key: readers.get(key, values.read_word)(part, key, deck) for key, part in parts.items()
    }
    if len(deck.faults) > faults:
        return None
    try:
        _try(read_recipe(declared), deck)
    except RecipeError as error:
        deck.fault(parts[error.key], str(error))
    if "steps" in parts:
        for step in parts["steps"] if type(parts["steps"]) is Items else [parts["steps"]]:
            check_names(step, step.value, [*declared["given"], "answer"], deck)
    return declared


def check_draws(node: Pairs, given: Mapping[str, Any], deck: DeckText) -> None:
    """Reports it if the `given` and `where` of a challenge do not yield numbers."""
    try:
        _try(read_draws(given), deck)
    except RecipeError as error:
        deck.fault(place_of(node, error.key), str(error))


def _try(recipe: Recipe, deck: DeckText) -> None:
    if deck.kinds is None:
        recipe.draw(Random(0))
    else:
        recipe.try_draws()


def check_names(node: Node, text: str, names: list[str], deck: DeckText) -> None:
    """Reports a `{name}` that is nearly a declared one. Other braces are just text."""
    written = {place[2]: text[place.start() - 1 : place.start()] for place, _ in places(text)}
    if "answer" in written and "answer" not in names:
        deck.fault(node, "{answer} would give the answer away. Use it in 'steps'.")
    missing = {name.casefold(): name for name in names if name not in written and len(name) > 1}
    for name, before in written.items():
        if name in names or before in ("_", "^"):
            continue
        if close := get_close_matches(name[:40].casefold(), missing, 1, 0.75):
            deck.fault(node, f"Unknown name {{{name}}}. Did you mean {{{missing[close[0]]}}}?")


def _read_steps(node: Node, key: str, deck: DeckText) -> list[str] | None:
    if type(node) is not ScalarEvent:
        return values.read_texts(node, key, deck)
    text = values.read_text(node, key, deck) or ""
    return list(filter(str.strip, text.splitlines()))


def read_variables(node: Node, key: str, deck: DeckText) -> dict[str, str] | None:
    if type(node) is ScalarEvent and "=" in node.value:  # as on the command line
        try:
            return read_given(node.value)
        except LeitlabError as error:
            deck.fault(node, str(error))
            return None
    if type(node) is not Pairs:
        deck.fault(node, f"'{key}' must name each variable and its values, as in {_GIVEN}")
        return None
    given = {}
    for name, place, value in values.named_values(node, deck, keep_case=True):
        faults = len(deck.faults)
        try:
            given[name] = _values_text(value, name, deck)
            if len(deck.faults) == faults:
                read_variable(name, given[name])
        except LeitlabError as error:
            deck.fault(place, str(error))
    return given


def _values_text(node: Node, name: str, deck: DeckText) -> str:
    """A list or a range, in the one-line form that `read_variable` takes."""
    if not getattr(node, "value", node):
        raise LeitlabError(f"{quoted(name)} has no values. List some, as in [2, 4, 5].")
    if type(node) is Items:
        if node.flow_style and values.splits_a_number(node, deck):
            raise LeitlabError("A comma cannot stand in a number. Write [1000, 0.5].")
        return ", ".join(_number(item, "", deck) for item in node)
    if type(node) is not Pairs:
        word = values.read_word(node, name, deck)
        if word is None:
            return ""
        if re.search(r"\d\s*(?:to|à|[-–~])\s*\d", word):
            raise LeitlabError(f"Write a range as in {name}: {{from: 40, to: 400, step: 10}}.")
        return word if ".." in word or ", " in word else _number(node, name, deck)
    if (parts := known_values(node, RANGE_KEYS, deck)) is None:
        return ""
    if "from" not in parts or "to" not in parts:
        raise LeitlabError("A range needs both ends, as in {from: 40, to: 400, step: 10}.")
    ends = {key: _number(part, key, deck) for key, part in parts.items()}
    return f"{ends['from']}..{ends['to']}" + (f" step {ends['step']}" if "step" in ends else "")


def _number(node: Node, key: str, deck: DeckText) -> str:
    word = values.read_word(node, key, deck)
    if word is not None:
        read_number(word)
    return word or ""

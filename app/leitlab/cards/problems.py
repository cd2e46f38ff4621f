"""Reads a card's `problem`: a built-in kind's name, or the author's own declarations."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from fractions import Fraction
from random import Random
from typing import Any

from yaml import ScalarEvent

from leitlab.cards import limits, values
from leitlab.cards.deck_text import DeckText, quoted
from leitlab.cards.given import GIVEN, read_variables
from leitlab.cards.nodes import (
    Items,
    Node,
    Pairs,
    is_blank,
    is_null,
    key_name,
    place_of,
    value_at,
    value_of,
)
from leitlab.errors import LeitlabError, suggestion
from leitlab.formulas.example_settings import EXAMPLE, as_settings, read_given
from leitlab.formulas.filling import fault_in, formulas_in, is_arithmetic, places, told
from leitlab.formulas.formula import NAME
from leitlab.formulas.recipe import RecipeError, read_recipe
from leitlab.formulas.variables import Values

PROBLEM_KEYS = {
    "given": "Each variable and its values: a list, or a range with from, to and step.",
    "let": "Middle numbers: each name and its formula, which may use those above it.",
    "where": "A condition that the drawn numbers must meet, such as km / hours <= 130.",
    "answer": "The formula for the answer: a number, a list, a condition or a word.",
    "unit": "The answer's unit, such as km/h. It may be typed or left out.",
    "tolerance": "How far off an answer may be, as in 0.005 or 2%.",
    "choices": "Words to pick the answer from.",
    "mistakes": "Usual slips: each has the 'answer' that it gives, and 'why' it is wrong.",
    "steps": "The working. {name}, {a + b} and {answer} are filled in.",
}
MISTAKE_KEYS = {
    "answer": "The formula or the word that this slip gives.",
    "why": "What to tell someone who made it. {name} is filled in.",
}
MOST_MISTAKES = 30
_MISTAKE = "- {answer: km * hours, why: You multiplied.}"
_NOT_PROSE = re.compile(r"\\.|`+[^`]*`+|\$+[^$]*\$+")
_RESERVED_KEYS = ("given", "where", "answer", "steps")  # any other may be a variable's name too


def read_problem(node: Node, key: str, deck: DeckText) -> str | dict[str, Any] | None:
    if type(node) is Pairs:
        return _read_declared(node, values.known_values(node, PROBLEM_KEYS, deck), deck)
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
    named = next((key_name(value) for key, value in node.items() if key_name(key) == "name"), None)
    if named is not None and named != before.get("name", "").lower():
        before = {}
    is_formula = (named or before.get("name")) == EXAMPLE
    faults = len(deck.faults)
    parts, settings, defaults = {}, {}, set()
    keys = PROBLEM_KEYS.keys() - (_variables_of(node, before) - {*_RESERVED_KEYS})
    for name, _, value in values.named_values(node, deck, keep_case=is_formula):
        if before and is_null(value):
            defaults.add(name)
        elif is_formula and name.lower() in keys:
            parts[name.lower()] = value
        elif not (is_formula and name.lower() == "name"):
            settings[name] = values.read_setting(value, name, deck)
    if is_formula:
        if parts and (declared := _formula_settings(node, parts, deck)):
            before, settings = {}, settings | declared
        if len(deck.faults) > faults:
            return None  # or its other settings would be blamed, as unknown to the default formula
        settings["name"] = EXAMPLE
    example = {name: text for name, text in before.items() if name not in defaults} | settings
    if not example.get("name"):
        deck.fault(node, "This example has no name. Add one, as in example: {name: roc}")
    return example


def _formula_settings(node: Pairs, parts: dict[str, Node], deck: DeckText) -> dict[str, str] | None:
    if "choices" in parts:
        deck.fault(parts["choices"], "An example has no 'choices'. Move them to the card.")
        return None
    declared = _read_declared(node, parts, deck)
    return as_settings(declared) if declared else None


def _variables_of(example: Pairs, before: Mapping[str, str]) -> set[str]:
    given: Node = value_of(example, "given")
    if type(given) is Pairs:
        return set(map(key_name, given[::2]))
    line = given.value if type(given) is ScalarEvent else before.get("given", "")
    return set(re.findall(r"\b(\w+) *=", line.lower()))


def _read_declared(
    node: Pairs, parts: dict[str, Node] | None, deck: DeckText
) -> dict[str, Any] | None:
    if parts is None:
        return None
    faults = len(deck.faults)
    for key, fix in (("given", GIVEN), ("answer", "answer: km / hours")):
        if key not in parts:
            deck.fault(node, f"This problem has no '{key}'. Add it, as in {fix}")
    declared: dict[str, Any] = {
        key: _READERS.get(key, values.read_word)(part, key, deck) for key, part in parts.items()
    }
    if len(deck.faults) > faults:
        return None
    try:
        recipe = read_recipe(declared)
        if deck.kinds is not None:
            recipe.try_draws()
        drawn, answer, _ = recipe.draw(Random(0))
        for key, text in recipe.explanations.items():  # which may grow too long
            recipe.value(key, text, drawn | {"answer": answer})
    except RecipeError as error:
        deck.fault(_part(parts, error.key), str(error))
        return None
    for key, text in recipe.explanations.items():
        _check_names(_part(parts, key), text, drawn | {"answer": answer}, deck)
    return declared


def _part(parts: Mapping[str, Node], path: str) -> Node:
    """The node that a RecipeError's key names. It counts from 0, and passes over blank items."""
    key, *within = path.split("/")
    node = parts[key]
    for step in within:
        if type(node) is Items and step.isdecimal():
            node = [item for item in node if not is_blank(item)][int(step)]
        else:
            node = value_at(node, [step])
    return node


def check_texts(
    node: Pairs, declared: Mapping[str, Any], texts: Mapping[str, str], deck: DeckText
) -> None:
    """Tries a card's own `texts`, by their keys, on the numbers of its problem or challenge."""
    for key, text in texts.items():
        try:
            recipe = read_recipe({"answer": "0", **declared, "question": text})
            drawn = recipe.draw(Random(0)).values
            recipe.value("question", text, drawn)
            is_tried = "answer" in declared and not formulas_in(text, drawn)
            if deck.kinds is not None and not is_tried:
                recipe.try_draws()
        except RecipeError as error:
            blamed = key if error.key == "question" else error.key
            deck.fault(place_of(node, blamed.split("/")[0]), str(error))
            return
        _check_names(place_of(node, key), text, drawn, deck)


def check_example(
    node: Node, declared: Mapping[str, Any], example: Mapping[str, str], deck: DeckText
) -> None:
    """Without a formula of its own, the formula example shows the problem's."""
    is_own = example.get("name") == EXAMPLE and "given" not in example
    if is_own and isinstance(read_recipe(declared).draw(Random(0)).answer, str):
        fix = "Remove it, or give it its own 'given' and 'answer'"
        deck.fault(node, f"The formula example cannot plot an answer in words. {fix}.")


def _check_names(node: Node, text: str, known: Values, deck: DeckText) -> None:
    """Reports braces that nearly hold a name or a formula. Those of maths, code and sets stay."""
    text = told(text, known)
    found = list(places(text))
    written = {place[2] for place, _ in found}
    telling = formulas_in(text, {"answer": Fraction(0)} | known).values()
    if "answer" not in known and (
        "answer" in written or any("answer" in each.names.values() for each in telling)
    ):
        deck.fault(node, "{answer} would give the answer away. Use it in 'steps'.")
        return
    missing = {name.casefold(): name for name in known if name not in written and len(name) > 1}
    prose = _NOT_PROSE.sub(" ", text) if deck.kinds is not None else ""  # a thorough check's
    escape, messages = "To show the braces, write \\{ and \\}.", []
    for place, in_maths in found:
        name = place[2]
        if name in known or text.endswith(("_", "^"), 0, place.start()):
            continue
        is_prose = not in_maths and place[0] in prose
        if re.fullmatch(NAME, name):
            if close := get_close_matches(name[:40].casefold(), missing, 1, 0.75):
                messages.append(f"Unknown name {{{name}}}. Did you mean {{{missing[close[0]]}}}?")
            elif is_prose:
                messages.append(f"Unknown name {{{name}}}. {suggestion(name[:40], known)} {escape}")
        elif is_prose and (fault := _fault_in(name, known)):
            messages.append(f"In {quoted(place[0])}: {fault} {escape}")
    for name in re.findall(rf"\{{({NAME})(?![\w}}])", prose):
        if name in known and prose.count("{") > prose.count("}"):
            messages.append(f"The brace before {name} is never closed. Write {{{name}}}.")
    for message in dict.fromkeys(messages):
        deck.fault(node, message)


def _fault_in(written: str, known: Values) -> str:
    """Only if it does arithmetic on a name."""
    if not re.search(NAME, written):
        return ""
    if {"if", "else"} <= {*written.split()} and (fault := fault_in(written, known)):
        return f"{fault} To choose between words, name the choice under 'let'."
    return fault_in(written, known) if is_arithmetic(written) else ""


def _read_steps(node: Node, key: str, deck: DeckText) -> list[str] | None:
    if type(node) is not ScalarEvent:
        return values.read_texts(node, key, deck)
    text = values.read_text(node, key, deck) or ""
    return list(filter(str.strip, text.splitlines()))


def read_lets(node: Node, key: str, deck: DeckText) -> dict[str, str | None] | None:
    if type(node) is ScalarEvent and "=" in node.value:  # as on the command line
        with suppress(LeitlabError):
            return {**read_given(node.value)}
    if type(node) is not Pairs:
        fix = "as in let: {speed: km / hours}"
        deck.fault(node, f"'{key}' must name each middle number and its formula, {fix}")
        return None
    lets = {}
    for name, place, value in values.named_values(node, deck, keep_case=True):
        if values.is_cut_off(node, value) and not deck.rest_of_line(place).startswith(":"):
            deck.fault(place, values.unknown_key(name, (), True).message)
        lets[name] = values.read_formula(value, name, deck)
    return lets


def _read_mistakes(node: Node, key: str, deck: DeckText) -> list[dict[str, str | None]] | None:
    if type(node) is not Items or len(node) > MOST_MISTAKES:
        deck.fault(node, f"'{key}' must list up to {MOST_MISTAKES} slips, each as in {_MISTAKE}")
        return None
    mistakes = []
    for item in node:
        parts = values.known_values(item, MISTAKE_KEYS, deck) if type(item) is Pairs else {}
        if parts is None:
            continue
        if lacking := [name for name in MISTAKE_KEYS if not _holds_anything(parts.get(name))]:
            deck.fault(item, f"This mistake has no '{lacking[0]}'. Write it as in {_MISTAKE}")
            continue
        answer = values.read_formula(parts["answer"], "answer", deck)
        mistakes.append({"answer": answer, "why": values.read_text(parts["why"], "why", deck)})
    return mistakes


def _holds_anything(node: Node) -> bool:
    return bool(getattr(node, "value", node))


def _read_choices(node: Node, key: str, deck: DeckText) -> list[str] | None:
    choices = values.read_texts(node, key, deck)
    if choices is not None and not 2 <= len({*choices}) == len(choices) <= limits.CHOICES:
        deck.fault(node, f"Give from 2 to {limits.CHOICES} choices, each of them once.")
    return choices


_READERS: dict[str, Callable[[Node, str, DeckText], Any]] = {
    "given": read_variables,
    "let": read_lets,
    "answer": values.read_formula,
    "choices": _read_choices,
    "mistakes": _read_mistakes,
    "steps": _read_steps,
}

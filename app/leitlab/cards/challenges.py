"""Reads what cards and the steps of lessons share: a prediction, its numbers, and the reasons."""

from typing import Any

from yaml import ScalarEvent

from leitlab.cards import values
from leitlab.cards.deck_text import DeckText, quoted
from leitlab.cards.nodes import Node, Pairs

PREDICT_KEYS = {
    "set": "The controls to move once the learner has answered, as in {threshold: 0.8}.",
    "watch": "The name of the value that goes up, goes down or stays the same.",
    "called": "What the verdict calls that value, as in The number missed.",
}
_PREDICT = "predict: {set: {threshold: 0.8}, watch: recall}"


def read_predict(node: Node, key: str, deck: DeckText) -> dict[str, Any] | None:
    if type(node) is not Pairs:
        deck.fault(node, f"'{key}' needs 'set' and 'watch', as in {_PREDICT}")
        return None
    if (parts := values.known_values(node, PREDICT_KEYS, deck)) is None:
        return None
    faults = len(deck.faults)
    moves = {}
    if type(moved := parts.get("set")) is Pairs:
        for name, place, value in values.named_values(moved, deck, keep_case=True):
            moves[name] = values.read_word(value, name, deck)
            if moves[name] == "":
                fix = f"Give {quoted(name)} a value, with a space after the colon"
                deck.fault(place, f"{fix}, as in {_PREDICT}")
    if not moves:
        message = f"This prediction sets no control, so nothing moves. Write, say, {_PREDICT}"
        deck.fault(parts.get("set", node), message)
    watch = values.read_word(parts["watch"], "watch", deck) if "watch" in parts else ""
    if watch == "":
        deck.fault(node, f"This prediction watches no value. Name one, as in {_PREDICT}")
    predict = {"set": moves, "watch": watch}
    if "called" in parts:
        predict["called"] = values.read_word(parts["called"], "called", deck)
    return predict if len(deck.faults) == faults else None


def read_goal(node: Node, key: str, deck: DeckText) -> str | None:
    if type(node) is ScalarEvent and not node.value.strip() and not node.tag:
        deck.fault(node, f"The goal is empty. Write a condition, as in {key}: recall >= 0.9")
        return None
    return values.read_word(node, key, deck)


def read_why(node: Node, key: str, deck: DeckText) -> str | dict[str, str] | None:
    """One reason, or a reason for each of some choices."""
    if type(node) is not Pairs:
        return values.read_text(node, key, deck)
    reasons = {}
    for choice, place, value in values.named_values(node, deck, keep_case=True):
        if not choice or values.is_cut_off(node, value):
            deck.fault(place, values.unknown_key(choice, (), bool(choice)).message)
        elif reason := values.read_text(value, quoted(choice), deck):
            reasons[choice] = reason
    return reasons

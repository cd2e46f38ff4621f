"""The keys of a deck and of its entries, and how an entry is read and makes its cards."""

from collections.abc import Callable
from typing import Any, NamedTuple

from yaml import ScalarEvent

from leitlab.cards import limits, problems, values
from leitlab.cards.cloze import gap_numbers, read_cloze
from leitlab.cards.deck_text import DeckText, Finding, quoted
from leitlab.cards.model import Card, canonical, entry_name
from leitlab.cards.nodes import Node, Pairs, key_name, line_of
from leitlab.cards.problems import read_example, read_problem
from leitlab.cards.values import read_flag, read_tags, read_text, read_texts, read_word
from leitlab.errors import LeitlabError, suggestion


class Key(NamedTuple):
    read: Callable[[Node, str, DeckText], Any]
    description: str


# The reader and the JSON Schema are both made from these.
DECK_KEYS = {
    "id": "The name that commands and progress know the deck by. By default, its file's.",
    "name": "The title that is shown for the deck.",
    "ignore_accents": "true lets every typed answer leave out accents, unless its card says false.",
    "cards": "The list of cards.",
}
CARD_KEYS = {
    "id": Key(read_word, "A name, unique in the deck. With one, rewording keeps the progress."),
    "question": Key(read_text, "The front of the card, in Markdown with $maths$."),
    "answer": Key(read_text, "The back of the card, in Markdown with $maths$."),
    "cloze": Key(read_text, "Text with gaps, as in {{c1::hidden}}. Each number makes a card."),
    "details": Key(read_text, "More Markdown, shown on request."),
    "formula": Key(read_text, "LaTeX, shown with the answer."),
    "code": Key(read_text, "Python, which is highlighted and never run."),
    "example": Key(read_example, "A live example: its name, or 'name' and its controls."),
    "tags": Key(read_tags, "Labels to study and search by, as in [metrics, easy]."),
    "reverse": Key(read_flag, "true adds a card that asks the other way round."),
    "choices": Key(read_texts, "A list to pick from. The answer must be among them."),
    "accept": Key(read_texts, "Other right wordings. Even [] makes the answer a typed one."),
    "ignore_accents": Key(read_flag, "true lets a typed answer leave out accents."),
    "problem": Key(read_problem, "New numbers each time: a built-in kind, or your own."),
}
# Each key that makes a card marked, and the keys that make no sense beside it.
CLASHES = {
    "problem": ("cloze", "answer", "choices", "accept", "reverse"),
    "choices": ("cloze", "accept", "reverse"),
    "accept": ("reverse",),
}
_READERS = {name: key.read for name, key in CARD_KEYS.items()}
_MARKED_KEYS = frozenset(CLASHES)


def read_entry(node: Node, deck: DeckText) -> list[Card]:
    """The cards of one entry, or none if it has a fault."""
    if type(node) is not Pairs:
        if type(node) is not ScalarEvent or node.value:
            deck.fault(node, "This is not a card. Write '- question: ...' and 'answer: ...' below.")
        return []
    faults = len(deck.faults)
    fields = _read_fields(node, deck)
    if not (fields.get("question") and fields.get("answer")) or "cloze" in fields:
        _check_sides(node, fields, deck)
    if not _MARKED_KEYS.isdisjoint(fields):
        _check_marking(node, fields, deck)
    try:
        cards = cards_of(fields, line_of(node))
    except LeitlabError as error:
        deck.fault(_place(node, "cloze"), str(error))
        return []
    if len(deck.faults) > faults:
        cards = []
    if deck.inspect:
        for finding in deck.inspect(fields):
            _report(finding, node, deck)
    return cards


def _report(finding: Finding, node: Node, deck: DeckText) -> None:
    for name in finding.keys:
        pairs = zip(node[::2], node[1::2], strict=True) if type(node) is Pairs else ()
        node = next((value for key, value in pairs if key_name(key) == name.lower()), node)
    typed = deck.typed(node)
    deck.fault(node, finding.message, typed.count("\n", 0, max(typed.find(finding.text), 0)))


def _read_fields(node: Pairs, deck: DeckText) -> dict[str, Any]:
    """The value of each key; None where it has a fault."""
    fields: dict[str, Any] = {}
    faults = len(deck.faults)
    pairs = iter(node)
    for key in pairs:
        name = key.value if type(key) is ScalarEvent else ""
        if name not in CARD_KEYS or name in fields:
            del deck.faults[faults:]
            return _read_irregular_fields(node, deck)
        fields[name] = _READERS[name](next(pairs), name, deck)
    return fields


def _read_irregular_fields(node: Pairs, deck: DeckText) -> dict[str, Any]:
    """As `_read_fields`, for keys that are capitalised, merged in, repeated or unknown."""
    fields: dict[str, Any] = {}
    for name, key, value in values.named_values(node, deck):
        if name in CARD_KEYS:
            fields[name] = _READERS[name](value, name, deck)
        elif name in ("given", "where", "steps"):
            deck.fault(key, f"'{name}' belongs to a problem. Indent it under 'problem:'.")
        else:
            unknown = values.unknown_key(name, CARD_KEYS, values.is_cut_off(node, value))
            deck.fault(key, unknown.message)
            if unknown.meant:  # one fault is enough for a misspelt key: it is not also missing
                fields.setdefault(unknown.meant, None)
    return fields


def _place(node: Pairs, name: str) -> Node:
    return next((key for key in node[::2] if key_name(key) == name), node)


def _check_sides(node: Pairs, fields: dict[str, Any], deck: DeckText) -> None:
    needed = ["question"] if "problem" in fields else ["question", "answer"]
    if "cloze" in fields:
        needed = ["cloze"]
        for key in ("question", "answer", "reverse"):
            if fields.get(key):
                deck.fault(
                    _place(node, key),
                    f"'{key}' does not go with the 'cloze' on line "
                    f"{line_of(_place(node, 'cloze'))}. Remove it, or start a new card with '- '.",
                )
    for key in needed:
        if key not in fields:
            gaps = gap_numbers(fields.get("question") or "")
            fix = "For gaps, write 'cloze:' for 'question:'" if gaps else f"Add '{key}: ...'"
            deck.fault(node, f"This card has no {key}. {fix}.")
        elif fields[key] == "":
            deck.fault(_place(node, key), f"The {key} is empty. Write it after '{key}:'.")


def _check_marking(node: Pairs, fields: dict[str, Any], deck: DeckText) -> None:
    key = next(key for key in CLASHES if key in fields)
    for other in CLASHES[key]:
        if fields.get(other) or fields.get(other) == []:
            fix = "Remove one, or make two cards"
            if other == "answer":
                fix = "A problem works out its own: remove it, or move its text to 'details'"
            deck.fault(
                _place(node, other),
                f"'{other}' does not go with the '{key}' on line {line_of(_place(node, key))}. "
                f"{fix}.",
            )
    if fields.get("accept") and "cloze" in fields:
        message = "A cloze takes no other wordings. Write 'accept: []' to have its gaps typed."
        deck.fault(_place(node, "accept"), message)
    if isinstance(problem := fields.get("problem"), dict):
        question = fields.get("question") or ""
        problems.check_names(_place(node, "question"), question, list(problem["given"]), deck)
    if key == "choices" and fields[key] is not None and fields.get("answer"):
        _check_choices(node, fields, deck)


def _check_choices(node: Pairs, fields: dict[str, Any], deck: DeckText) -> None:
    """Also spells the answer just as its choice is spelt."""
    choices: dict[str, str] = {}
    for choice in fields["choices"]:
        if canonical(choice) in choices:
            deck.fault(_place(node, "choices"), f"{quoted(choice)} is a choice twice. Remove one.")
        choices[canonical(choice)] = choice
    if not 2 <= len(fields["choices"]) <= limits.CHOICES:
        deck.fault(
            _place(node, "choices"),
            f"Give from 2 to {limits.CHOICES} choices, with a plain ',' between them.",
        )
    elif (answer := canonical(fields["answer"])) in choices:
        fields["answer"] = choices[answer]
    else:
        hint = suggestion(answer[:200], [choice[:200] for choice in choices])
        deck.fault(_place(node, "answer"), f"{quoted(answer)} is not among the choices. {hint}")


def cards_of(fields: dict[str, Any], line: int) -> list[Card]:
    get = fields.get
    card_id, tags = get("id") or "", get("tags") or ()
    extras = get("details", ""), get("formula", ""), get("code", ""), get("example")
    question, answer = get("question") or "", get("answer") or ""
    sides = None
    if cloze := get("cloze") or "":
        question, sides = read_cloze(cloze)
    entry = entry_name(card_id, question)
    if sides:
        cards = [
            Card(entry, f"c{n}", line, gapped, hidden, tags, card_id, filled, *extras, cloze=cloze)
            for n, gapped, hidden, filled in sides
        ]
        if get("accept") is None:
            return cards
        return [card._replace(accept=[], ignore_accents=get("ignore_accents")) for card in cards]
    card = Card(entry, "", line, question, answer, tags, card_id, "", *extras)
    if not _MARKED_KEYS.isdisjoint(fields):
        if get("accept") is not None:
            card = card._replace(ignore_accents=get("ignore_accents"))
        return [card._replace(choices=get("choices"), accept=get("accept"), problem=get("problem"))]
    if get("reverse"):
        return [card, card._replace(variant="reverse", question=answer, answer=question)]
    return [card]

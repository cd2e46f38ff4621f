"""The keys of a deck and of its entries, and how an entry is read and makes its cards."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from yaml import ScalarEvent

from leitlab.cards import limits, problems, values
from leitlab.cards.challenges import read_goal, read_predict, read_why
from leitlab.cards.cloze import gap_numbers, read_cloze
from leitlab.cards.deck_text import DeckText, Finding, quote_it, quoted
from leitlab.cards.given import read_variables
from leitlab.cards.model import SYNONYMS, Card, canonical, entry_name, listed
from leitlab.cards.nodes import Items, Node, Pairs, is_blank, line_of, place_of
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
    "description": "What the deck teaches, in a sentence or two.",
    "author": "Who wrote the deck.",
    "licence": "The terms on which others may use the deck, such as CC BY 4.0.",
    "version": "Which edition of the deck this is, such as 3 or 1.2.",
    "ignore_accents": "true lets every typed answer leave out accents, unless its card says false.",
    "optional": "true keeps the deck out of the daily queue until the learner starts on it.",
    "new_per_day": "The most new cards that this deck brings in a day. 0 pauses them.",
    "language": "The language of every card's code, such as r or sql, unless it names another.",
    "examples": "The deck's own live examples, by name, for its cards and lessons to open.",
    "topics": "The list of topics, in the order to teach them, each with its lesson.",
    "retired": "The ids of cards that were taken out on purpose, so that no one is warned.",
    "cards": "The list of cards.",
}
CARD_KEYS = {
    "id": Key(read_word, "A name, unique in the deck. With one, rewording keeps the progress."),
    "question": Key(read_text, "The front of the card, in Markdown with $maths$."),
    "answer": Key(values.read_answer, "The back of the card. With choices, it may list several."),
    "cloze": Key(read_text, "Text with gaps, as in {{c1::hidden}}. Each number makes a card."),
    "details": Key(read_text, "More Markdown, shown on request."),
    "formula": Key(read_text, "LaTeX, shown with the answer."),
    "code": Key(read_text, "Source code, which is highlighted and never run."),
    "language": Key(values.read_language, "The code's language, such as r or sql. Else Python."),
    "example": Key(read_example, "A live example: its name, or 'name' and its controls."),
    "tags": Key(read_tags, "Labels to study and search by, as in [metrics, easy]."),
    "reverse": Key(read_flag, "true adds a card that asks the other way round."),
    "choices": Key(read_texts, "A list to pick from. The answer must be among them."),
    "accept": Key(read_texts, "Other right wordings. Even [] makes the answer a typed one."),
    "ignore_accents": Key(read_flag, "true lets a typed answer leave out accents."),
    "problem": Key(read_problem, "New numbers each time: a built-in kind, or your own."),
    "topic": Key(read_word, "The id of one of the deck's topics."),
    "points": Key(read_texts, "A list of what a right answer must contain."),
    "why": Key(read_why, "Shown after the answer. With choices, it may give each its reason."),
    "goal": Key(read_goal, "A condition on the example's values, for the learner to bring about."),
    "predict": Key(read_predict, "Asks whether a value goes up, goes down or stays the same."),
    "given": Key(read_variables, "Numbers drawn afresh for a goal or a prediction."),
    "let": Key(problems.read_lets, "Numbers worked out from those that 'given' draws."),
    "where": Key(read_word, "A condition that the numbers drawn from 'given' must meet."),
}
# Each key that makes a card marked, and the keys that make no sense beside it.
CLASHES = {
    "goal": ("cloze", "problem", "choices", "accept", "reverse", "predict"),
    "predict": ("cloze", "problem", "choices", "accept", "reverse"),
    "problem": ("cloze", "answer", "choices", "accept", "reverse"),
    "choices": ("cloze", "accept", "reverse"),
    "accept": ("reverse",),
}
_OWNERS = dict.fromkeys(["steps", "mistakes", "tolerance", "unit"], "problem")
_OWNERS |= dict.fromkeys(["show", "controls", "try", "reveal"], "example")
_READERS = {name: key.read for name, key in CARD_KEYS.items()}
_MARKED_KEYS = frozenset(CLASHES)
DRAW_KEYS = ("given", "let", "where")  # of a challenge
TEACHING_KEYS = frozenset(["topic", "points", "why", "goal", "predict", "language", *DRAW_KEYS])
_RARER_KEYS = _MARKED_KEYS | TEACHING_KEYS


def read_entry(node: Node, deck: DeckText) -> list[Card]:
    """The cards of one entry, or none if it has a fault."""
    if type(node) is not Pairs:
        if not is_blank(node):
            deck.fault(node, "This is not a card. Write '- question: ...' and 'answer: ...' below.")
        return []
    faults = len(deck.faults)
    fields = _read_fields(node, deck)
    if type(fields.get("answer")) is Items:
        fields["answer"] = _read_right_choices(fields["answer"], fields, deck)
    if not (fields.get("question") and fields.get("answer")) or "cloze" in fields:
        _check_sides(node, fields, deck)
    findings: Sequence[Finding] = ()
    is_plain = _RARER_KEYS.isdisjoint(fields)
    if not is_plain:
        _check_marking(node, fields, deck)
        findings = _check_teaching(node, fields, deck)
        faults += sum(fields.get(key, "") is None for key in ("topic", "language"))  # cost no card
    try:
        cards = (_sides if is_plain else cards_of)(fields, line_of(node))
    except LeitlabError as error:
        deck.fault(place_of(node, "cloze"), str(error))
        return []
    if len(deck.faults) > faults:
        cards = []
    if deck.inspect:
        findings = [*findings, *deck.inspect(fields)]
    for finding in findings:
        deck.report(finding, node)
    return cards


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
    for name, key, value in values.named_values(node, deck, synonyms=SYNONYMS):
        if name in CARD_KEYS:
            fields[name] = _READERS[name](value, name, deck)
        elif name in _OWNERS:
            owner = _OWNERS[name]
            deck.fault(key, f"'{name}' belongs to the {owner}. Indent it under '{owner}:'.")
        else:
            unknown = values.unknown_key(name, CARD_KEYS, values.is_cut_off(node, value))
            deck.fault(key, unknown.message)
            if unknown.meant:  # one fault is enough for a misspelt key: it is not also missing
                fields.setdefault(unknown.meant, None)
    return fields


def _read_right_choices(items: Items, fields: dict[str, Any], deck: DeckText) -> list[str] | None:
    if "choices" not in fields:
        read_text(items, "answer", deck)  # which says how to make it text
    elif (typed := deck.typed(items)) in (fields["choices"] or ()):
        deck.fault(items, f"YAML reads [ ] as a list, not text. {quote_it('answer', typed)}")
    elif (right := read_texts(items, "answer", deck)) != []:
        return right
    else:
        deck.fault(items, "List at least one right choice, even if it is 'None of the above'.")
    return None


def _check_sides(node: Pairs, fields: dict[str, Any], deck: DeckText) -> None:
    needed = ["question", "answer"]
    if not fields.keys().isdisjoint(("problem", "goal", "predict")):
        needed = ["question"]
    if "cloze" in fields:
        needed = ["cloze"]
        for key in ("question", "answer", "reverse"):
            if fields.get(key):
                deck.fault(
                    place_of(node, key),
                    f"'{key}' does not go with the 'cloze' on line "
                    f"{line_of(place_of(node, 'cloze'))}. "
                    "Remove it, or start a new card with '- '.",
                )
    for key in needed:
        if key not in fields:
            gaps = gap_numbers(fields.get("question") or "")
            fix = "For gaps, write 'cloze:' for 'question:'" if gaps else f"Add '{key}: ...'"
            deck.fault(node, f"This card has no {key}. {fix}.")
        elif fields[key] == "":
            deck.fault(place_of(node, key), f"The {key} is empty. Write it after '{key}:'.")


def _check_marking(node: Pairs, fields: dict[str, Any], deck: DeckText) -> None:
    if (key := next((key for key in CLASHES if key in fields), None)) is None:
        return
    for other in CLASHES[key]:
        if fields.get(other) or fields.get(other) == []:
            fix = "Remove one, or make two cards"
            if other == "answer":
                fix = "A problem works out its own: remove it, or move its text to 'details'"
            elif (key, other) == ("problem", "choices"):
                fix = "Indent it under 'problem:', where 'mistakes' gives each its reason"
            deck.fault(
                place_of(node, other),
                f"'{other}' does not go with the '{key}' on line {line_of(place_of(node, key))}. "
                f"{fix}.",
            )
    if fields.get("accept") and "cloze" in fields:
        message = "A cloze takes no other wordings. Write 'accept: []' to have its gaps typed."
        deck.fault(place_of(node, "accept"), message)
    if isinstance(problem := fields.get("problem"), dict):
        problems.check_texts(node, problem, {"question": fields.get("question") or ""}, deck)
        if example := fields.get("example"):
            problems.check_example(place_of(node, "example"), problem, example, deck)
    if key == "choices" and fields[key] is not None and fields.get("answer"):
        _check_choices(node, fields, deck)


def _check_choices(node: Pairs, fields: dict[str, Any], deck: DeckText) -> None:
    """Also spells the answer just as its choice is spelt."""
    choices: dict[str, str] = {}
    for choice in fields["choices"]:
        if canonical(choice) in choices:
            deck.fault(
                place_of(node, "choices"), f"{quoted(choice)} is a choice twice. Remove one."
            )
        choices[canonical(choice)] = choice
    if not 2 <= len(fields["choices"]) <= limits.CHOICES:
        deck.fault(
            place_of(node, "choices"),
            f"Give from 2 to {limits.CHOICES} choices, with a plain ',' between them.",
        )
        return
    is_one, right = isinstance(fields["answer"], str), []
    for answer in map(canonical, [fields["answer"]] if is_one else fields["answer"]):
        if answer not in choices:
            hint = suggestion(answer[:200], [choice[:200] for choice in choices])
            if is_one and {*map(canonical, answer.split(","))} <= choices.keys():
                hint = "Put several right choices in square brackets, as in answer: [a, b]"
            cause = f"is not among the choices. {hint}"
        elif choices[answer] in right:
            cause = "is in the answer twice. Remove one."
        else:
            right.append(choices[answer])
            continue
        deck.fault(place_of(node, "answer"), f"{quoted(answer)} {cause}")
        return
    fields["answer"] = right[0] if is_one else right


def _check_teaching(node: Pairs, fields: dict[str, Any], deck: DeckText) -> list[Finding]:
    """Returns the faults that the card can be studied in spite of."""
    if fields.get("topic"):
        deck.topic_lines[line_of(node)] = line_of(place_of(node, "topic"))
    challenge = next((key for key in ("goal", "predict") if key in fields), None)
    if challenge and "example" not in fields:
        deck.fault(place_of(node, challenge), f"'{challenge}' needs an example. Add 'example:'.")
    for key in DRAW_KEYS:
        if key in fields and not challenge:
            fix = "Indent it under 'problem:', or add a 'goal' or a 'predict'"
            deck.fault(place_of(node, key), f"'{key}' belongs to a problem or a challenge. {fix}.")
        elif key in fields and "given" not in fields:
            deck.fault(place_of(node, key), f"'{key}' needs a 'given' to choose from. Add one.")
    if challenge and "given" in fields and None not in (fields.get(k, "") for k in DRAW_KEYS):
        texts = {key: fields[key] for key in ("question", "why") if type(fields.get(key)) is str}
        problems.check_texts(node, _given(fields), {"question": ""} | texts, deck)
    return list(_check_reasons(fields)) if isinstance(fields.get("why"), dict) else []


def _check_reasons(fields: dict[str, Any]) -> Iterator[Finding]:
    """Also spells each choice in `why` just as it is spelt in `choices`."""
    written, fields["why"] = fields["why"], {}
    if "choices" not in fields:
        fix = "Add 'choices', or if this is one text, put it in single quotes"
        yield Finding(("why",), f"YAML reads this 'why' as a reason for each choice. {fix}.")
    choices = {canonical(choice): choice for choice in fields.get("choices") or ()}
    for choice, reason in written.items() if choices else ():
        if canonical(choice) in choices:
            fields["why"][choices[canonical(choice)]] = reason
        else:
            hint = suggestion(choice[:200], [known[:200] for known in choices])
            yield Finding(("why",), f"{quoted(choice)} is not among the choices. {hint}", choice)


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: fields[key] for key in DRAW_KEYS if fields.get(key) is not None}


def cards_of(fields: dict[str, Any], line: int) -> list[Card]:
    cards = _sides(fields, line)
    if TEACHING_KEYS.isdisjoint(fields):
        return cards
    get = fields.get
    return [
        card._replace(
            topic=get("topic") or "",
            points=None if card.variant == "reverse" else get("points") or None,
            why=get("why") or "",
            goal=get("goal") or "",
            predict=get("predict"),
            given=_given(fields) or None,
            language=get("language") or "",
        )
        for card in cards
    ]


def _sides(fields: dict[str, Any], line: int) -> list[Card]:
    get = fields.get
    card_id, tags = get("id") or "", get("tags") or ()
    extras = get("details", ""), get("formula", ""), get("code", ""), get("example")
    question, answer = get("question") or "", get("answer") or ""
    right_choices: Sequence[str] = ()
    if not isinstance(answer, str):
        right_choices, answer = answer, listed(answer)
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
        card = card._replace(choices=get("choices"), right_choices=right_choices)
        return [card._replace(accept=get("accept"), problem=get("problem"))]
    if get("reverse"):
        return [card, card._replace(variant="reverse", question=answer, answer=question)]
    return [card]

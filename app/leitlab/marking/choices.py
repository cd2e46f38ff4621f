"""How choices are labelled, and telling which one is meant."""

import re
from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase

from leitlab.marking.numbers import fixed_number, judge_fixed
from leitlab.marking.typed_numbers import Unclear
from leitlab.marking.words import judge_words
from leitlab.render.card_text import plain_text


def labellings(choices: Sequence[str]) -> list[list[str]]:
    """The ways to name the choices that cannot be taken for their text. The first is shown."""
    words = [plain_text(choice).casefold().split() or [""] for choice in choices]
    letters = list(ascii_lowercase[: len(choices)])
    numbers = [str(place + 1) for place in range(len(choices))]
    ways = []
    if len(letters) == len(choices) and not any(w[-1] in letters for w in words):  # "Split B"
        ways.append(letters)
    if not any(re.match(r"\W*\d", w[0]) or w[-1] in numbers for w in words):
        ways.append(numbers)
    return [*ways, [f"#{number}" for number in numbers]]


def chosen(typed: str, choices: Sequence[str], question: str) -> str:
    if typed in choices:
        return typed
    ways = labellings(choices)
    label = typed.casefold().lstrip("(").rstrip(").")
    for way in ways:
        if label in way:
            return choices[way.index(label)]
    meant = (
        [choice for choice in choices if judge_words(typed, choice).right]
        or [choice for choice in choices if _same_number(typed, choice, question)]
        or [c for c in choices if judge_words(typed.lower(), plain_text(c).lower()).right]
        or [c for c in choices if len(label) == 1 and c.casefold().endswith(f" {label}")]
    )
    if len(meant) != 1:
        raise Unclear(f"Type {label_range(choices)}, or the choice itself.")
    return meant[0]


def label_range(choices: Sequence[str]) -> str:
    """Such as "a to d", or "a or b"."""
    labels = labellings(choices)[0]
    return f"{labels[0]} {'or' if len(labels) == 2 else 'to'} {labels[-1]}"


def _same_number(typed: str, choice: str, question: str) -> bool:
    with suppress(Unclear):
        number = fixed_number(choice)
        return number is not None and judge_fixed(typed, number, question).right
    return False

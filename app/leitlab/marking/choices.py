"""How choices are ordered and labelled, and telling which are meant."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from string import ascii_lowercase

from leitlab.marking.numbers import fixed_number, judge_fixed
from leitlab.marking.problem import RIGHT, Finding, Problem, Verdict
from leitlab.marking.typed_numbers import Unclear
from leitlab.marking.words import judge_words
from leitlab.render.card_text import plain_text

# A choice that speaks of the others.
_CLOSING = re.compile(
    r"(?:all|any|both|either|neither|none|more than one)(?: of)?(?: the)? "
    r"(?:above|these|those|them|others?|previous|preceding|listed|options|choices|answers)\b.*"
    r"|(?:both|neither)\W*|(?:todas|ninguna de) las anteriores\W*|(?:toutes|aucune de) ces .*"
    r"|(?:alle|keine) der (?:oben )?genannten.*|以上.*"
)


def shuffled(choices: Sequence[str], rng: Random) -> tuple[str, ...]:
    """The likes of "None of the above" come last, in the order in which they are written."""
    last = [each for each in choices if _CLOSING.fullmatch(each.strip("*_").casefold())]
    return *(each for each in rng.sample(choices, len(choices)) if each not in last), *last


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


def place_of_key(key: str, choices: Sequence[str]) -> int | None:
    """Of the choice that one key names."""
    ways = labellings(choices)
    ways[0] = [label.removeprefix("#") for label in ways[0]]
    return next((way.index(key.lower()) for way in ways if key.lower() in way), None)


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


def all_chosen(typed: str, choices: Sequence[str], question: str) -> list[str]:
    """The choices that `typed` names, in their order: `1 3`, `a, c`, or their own words."""
    labels = {word.strip("().") for word in re.split(r"[\s,;]+", typed.casefold())} - {"", "and"}
    ways, places = labellings(choices), [str(place + 1) for place in range(len(choices))]
    if set(re.findall(r"\d+", " ".join(choices))).isdisjoint(places):  # "95% of ..." is no rival
        ways.append(places)
    for way in ways:
        if labels and labels.issubset(way):
            return [choice for label, choice in zip(way, choices, strict=True) if label in labels]
    for parts in ([typed], typed.split(";"), typed.split(", "), typed.split()):
        with suppress(Unclear):
            if meant := {chosen(part.strip(), choices, question) for part in parts if part.strip()}:
                return [choice for choice in choices if choice in meant]
    raise Unclear(prompt_for_several(choices))


def prompt_for_several(choices: Sequence[str]) -> str:
    return f"Choose all that are right, of {label_range(choices)}, with spaces between."


def judge_several(problem: Problem, picked: Sequence[str], why: Callable[[str], str]) -> Finding:
    """Only the whole set is right. The reasons of the right choices come with the answer."""
    slips = [
        f"Wrongly picked: “{plain_text(choice)}”. {plain_text(why(choice))}".rstrip()
        for choice in picked
        if choice not in problem.right_choices
    ]
    slips += [f"Missed: “{plain_text(c)}”." for c in problem.right_choices if c not in picked]
    return Finding(Verdict.WRONG, "\n".join(slips)) if slips else RIGHT


def label_range(choices: Sequence[str]) -> str:
    """Such as "a to d", or "a or b"."""
    labels = labellings(choices)[0]
    if len(labels) == 1:
        return labels[0]
    return f"{labels[0]} {'or' if len(labels) == 2 else 'to'} {labels[-1]}"


def _same_number(typed: str, choice: str, question: str) -> bool:
    with suppress(Unclear):
        number = fixed_number(choice)
        return number is not None and judge_fixed(typed, number, question).right
    return False

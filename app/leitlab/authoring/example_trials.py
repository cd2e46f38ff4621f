"""Opens the example of a card or of a lesson's step, and plays its challenge, to find faults."""

import math
import time
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from pathlib import Path
from random import Random

from leitlab.cards.deck_text import Finding
from leitlab.cards.model import DECLARATION, Card, LessonStep, unpacked
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.examples.controls import Action, Choice, ControlError, Slider, View
from leitlab.examples.scope import DeclarationError
from leitlab.formulas.recipe import RecipeError, read_draws
from leitlab.marking.challenge import Challenge, ChallengeError, as_written, check_challenge
from leitlab.marking.challenge_moves import Opener
from leitlab.subjects import opener

_NO_TRY = "An example's '{}' answers its 'try'. Add 'try:', with what to do."
_STOPS_TRIED = 9  # of each slider
_MOST_SECONDS = 10  # of moving one example's controls


def declaration_findings(name: str, declaration: str, folder: Path) -> Iterator[Finding]:
    """Tries a deck's own example across its controls. The keys lead from the example."""
    open_example, example = opener(folder), {"name": name, DECLARATION: declaration}
    declared, settings = unpacked(declaration), dict[str, str]()
    try:
        view = open_example(example)
        undefined = _undefined(view)
        deadline = time.monotonic() + _MOST_SECONDS
        for settings in _settings_tried(view):
            if time.monotonic() > deadline:
                break
            undefined &= _undefined(open_example(example | settings))
    except LeitlabError as error:
        keys, cause = (
            (error.keys, error.cause) if isinstance(error, DeclarationError) else ((), error)
        )
        moved = ", ".join(f"{key} = {text.removesuffix('.0')}" for key, text in settings.items())
        yield _finding(keys, f"With {moved}: {cause}" if moved else cause)
        return
    for value in sorted(undefined):
        cause = "Look for a division by 0, or a root or a logarithm of a number below 0"
        yield Finding(("let", value), f"'{value}' is undefined wherever the controls are. {cause}.")
    for key in ("goal", "reveal"):
        if key in declared and not declared.get("try"):
            yield Finding((key,), _NO_TRY.format(key))
    if declared.get("goal") and not undefined:
        try:
            check_challenge(LessonStep(0, "", example, declared["goal"]), open_example)
        except LeitlabError as error:
            yield _finding(("goal",), error)


def _undefined(view: View) -> set[str]:
    return {name for name, value in view.scene.values.items() if math.isnan(value)}


def _settings_tried(view: View) -> Iterator[dict[str, str]]:
    """Each control over its range, and then two at a time at their ends, and all at once."""
    ranges: dict[str, list[str]] = {}
    for control in view.controls:
        if isinstance(control, Choice):
            ranges[control.key] = list(control.options)
        elif isinstance(control, Slider):
            last = len(control.stops) - 1
            places = sorted({last * at // (_STOPS_TRIED - 1) for at in range(_STOPS_TRIED)})
            ranges[control.key] = [str(control.stops[place]) for place in places]
    yield from ({key: text} for key, texts in ranges.items() for text in texts)
    for one, other in combinations(ranges, 2):
        for end, other_end in product((0, -1), repeat=2):
            yield {one: ranges[one][end], other: ranges[other][other_end]}
    yield from ({key: texts[end] for key, texts in ranges.items()} for end in (0, -1))


def example_findings(card: Card, folder: Path) -> Iterator[Finding]:
    open_example, example = opener(folder), card.example or {}
    for key in ("goal", "reveal"):
        if key in example and not example.get("try"):
            yield Finding(("example", key), _NO_TRY.format(key))
    try:
        drawn = _first_draw(card, open_example)
        _ = drawn.start
        if card.kind.is_challenge:
            check_challenge(card, open_example)
    except RecipeError:
        return  # the reader has reported it
    except LeitlabError as error:
        if not (isinstance(error, DeclarationError) and _never_opens(example, open_example)):
            yield _finding(_blamed(error, example), error)
        return
    if card.predict and not card.given and _moves_nothing(drawn):
        message = "This prediction sets its controls where they already are. Give another value."
        yield Finding(("predict", "set"), message)
    if example.get("goal"):
        try:
            check_challenge(card._replace(goal=example["goal"], predict=None), open_example)
        except LeitlabError as error:
            yield _finding(("example", "goal"), error)


def _never_opens(example: Mapping[str, str], open_example: Opener) -> bool:
    """Then its fault is reported where it is declared, and not again at each of its cards."""
    try:
        open_example({key: text for key, text in example.items() if key in ("name", DECLARATION)})
    except LeitlabError:
        return True
    return False


def _first_draw(card: Card, open_example: Opener) -> Challenge:
    values = read_draws(card.given).draw(Random(0))[0] if card.given else None
    return as_written(card, open_example, values)


def _blamed(error: LeitlabError, example: Mapping[str, str]) -> tuple[str, ...]:
    if isinstance(error, ChallengeError):
        return (error.key,)
    if isinstance(error, ControlError) and error.key in example:
        return "example", error.key
    return "example", "data" if isinstance(error, FaultyFile) else "name"


def _finding(keys: tuple[str, ...], error: LeitlabError | str) -> Finding:
    return Finding(keys, " ".join(str(error).split()))


def _moves_nothing(challenge: Challenge) -> bool:
    """A prediction may move a control that the learner is not given, so all are compared."""

    def settings(example: Mapping[str, str]) -> dict[str, object]:
        view = challenge.open_example({k: text for k, text in example.items() if k != "controls"})
        values = {it.key: it.value for it in view.controls if not isinstance(it, Action)}
        return {**example, **values}

    return settings(challenge.example) == settings(challenge.example_after)

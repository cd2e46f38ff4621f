"""Opens the example of a card or of a lesson's step, and plays its challenge, to find faults."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from leitlab.cards.deck_text import Finding
from leitlab.cards.model import Card
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.examples.controls import Action, ControlError
from leitlab.formulas.recipe import RecipeError, read_draws
from leitlab.marking.challenge import Challenge, ChallengeError, as_written, check_challenge
from leitlab.marking.challenge_moves import Opener
from leitlab.subjects import opener


def example_findings(card: Card, folder: Path) -> Iterator[Finding]:
    open_example, example = opener(folder), card.example or {}
    for key in ("goal", "reveal"):
        if key in example and not example.get("try"):
            message = f"An example's '{key}' answers its 'try'. Add 'try:', with what to do."
            yield Finding(("example", key), message)
    try:
        drawn = _first_draw(card, open_example)
        _ = drawn.start
        if card.kind.is_challenge:
            check_challenge(card, open_example)
    except RecipeError:
        return  # the reader has reported it
    except LeitlabError as error:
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


def _first_draw(card: Card, open_example: Opener) -> Challenge:
    values = read_draws(card.given).draw(Random(0))[0] if card.given else None
    return as_written(card, open_example, values)


def _blamed(error: LeitlabError, example: Mapping[str, str]) -> tuple[str, ...]:
    if isinstance(error, ChallengeError):
        return (error.key,)
    if isinstance(error, ControlError) and error.key in example:
        return "example", error.key
    return "example", "data" if isinstance(error, FaultyFile) else "name"


def _finding(keys: tuple[str, ...], error: LeitlabError) -> Finding:
    return Finding(keys, " ".join(str(error).split()))


def _moves_nothing(challenge: Challenge) -> bool:
    """A prediction may move a control that the learner is not given, so all are compared."""

    def settings(example: Mapping[str, str]) -> dict[str, object]:
        view = challenge.open_example({k: text for k, text in example.items() if k != "controls"})
        values = {it.key: it.value for it in view.controls if not isinstance(it, Action)}
        return {**example, **values}

    return settings(challenge.example) == settings(challenge.example_after)

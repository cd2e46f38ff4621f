"""A goal or a prediction at a live example, for a card or for a step of a lesson."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from leitlab.cards.model import DECLARATION, Card, LessonStep
from leitlab.errors import LeitlabError, PartError, suggestion
from leitlab.examples.controls import Action
from leitlab.formulas import conditions
from leitlab.formulas.filling import filled_setting
from leitlab.formulas.recipe import read_draws
from leitlab.formulas.variables import Values, in_json
from leitlab.marking.challenge_moves import Example, Opener, Position, search, value_of
from leitlab.marking.typed_numbers import Unclear
from leitlab.scene import Scene
from leitlab.text import number

UP, DOWN, SAME = DIRECTIONS = ("up", "down", "the same")
_DRAWS = 50  # in search of a start that is not already at the goal
_DRAWS_CHECKED = 8


class ChallengeError(PartError):
    """`key` is goal or predict."""


class Outcome(NamedTuple):
    """What became of the value that a prediction watches."""

    name: str  # as it starts a sentence
    direction: str
    before: float
    after: float
    change: str  # what was done, such as "Threshold 0.5 → 0.8"
    percents: tuple[str, str] = ("", "")  # before and after, where the picture gives them so

    def __str__(self) -> str:
        digits = next((n for n in range(3, 12) if self._tells_apart(n)), 3)
        before, after = (number_text(value, digits) for value in (self.before, self.after))
        if all(self.percents) and len(set(self.percents)) == 1 + (self.direction != SAME):
            before, after = self.percents
        if self.direction == SAME:
            return f"{self.name} stays the same, at {before}."
        return f"{self.name} goes {self.direction}, from {before} to {after}."

    def _tells_apart(self, digits: int) -> bool:
        return number_text(self.before, digits) != number_text(self.after, digits)


def _spelt(name: str, words: str) -> str:
    """A value's name as the `words` around it write it, such as AUC for auc, or R² for r2."""
    name, used = name.replace("_", " "), re.findall(r"\w+", words)
    if len(name) > 1:
        squared = re.sub("2$", "²", name)
        name = next((it for it in (name.upper(), squared.upper(), squared) if it in used), name)
    return name.capitalize() if len(name) > 3 and name.islower() else name  # but no symbol


def _as_percent(value: float, scene: Scene) -> str:
    """`value` as a percentage that the picture or its sentence shows, if they show one."""
    for figure in re.findall(r"(?<![\d.])\d+(?:\.\d+)?%", f"{scene.rows} {scene.sentence}"):
        if figure == f"{value:.{len(figure[:-1].partition('.')[2])}%}":
            return str(figure)
    return ""


def number_text(value: float, digits: int = 3) -> str:
    return "undefined" if math.isnan(value) else number(value, digits)


@dataclass(frozen=True)
class Challenge:
    """One draw, with its numbers filled in. What needs the example is worked out when asked for."""

    text: str  # Markdown, as `why` is
    example: Example
    goal: str
    predict: Mapping[str, Any] | None
    why: str
    given: Mapping[str, Any]  # in JSON's types
    open_example: Opener = field(compare=False, repr=False)

    @cached_property
    def start(self) -> Position:
        return Position(self.example, self.open_example(self.example))

    def holds(self, scene: Scene) -> bool:
        return not self._shortfall(scene)

    def is_reached_by(self, typed: str) -> bool:
        """Raises Unclear if the typed moves cannot be made."""
        try:
            position = self.start.after_typing(typed, self.open_example)
        except LeitlabError as error:
            raise Unclear(str(error)) from None
        return self.holds(position.view.scene)

    @cached_property
    def solution(self) -> Position | None:
        """Moves that reach the goal with the learner's own controls, if a search finds some."""
        if self.holds(self.start.view.scene):
            return self.start
        return search(self.start, self._shortfall, self.open_example)

    @property
    def example_after(self) -> Example:
        """With the controls that the prediction moves."""
        return {**self.example, **(self.predict["set"] if self.predict else {})}

    @cached_property
    def outcome(self) -> Outcome:
        assert self.predict is not None
        name, first = self.predict["watch"], self.start.view
        with ChallengeError.blaming("predict"):
            last = self.open_example(self.example_after)
        if name not in first.scene.values:
            hint = suggestion(name, first.scene.values, 30)
            raise ChallengeError("predict", f"This example has no value '{name}' to watch. {hint}")
        before, after = first.scene.values[name], last.scene.values.get(name, math.nan)
        if math.isnan(before) or math.isnan(after):
            when = "before" if math.isnan(before) else "after"
            raise ChallengeError("predict", f"'{name}' is undefined {when} the move. Change 'set'.")
        was = {c.key: value_of(c) for c in first.controls if not isinstance(c, Action)}
        change = ", ".join(
            f"{control.label} {was[control.key]} → {value_of(control)}"
            for control in last.controls
            if not isinstance(control, Action)
            and was.get(control.key, value_of(control)) != value_of(control)
        )
        direction = (SAME, UP, DOWN)[conditions.order(after, before)]
        words = f"{self.text} {self.why} {first.scene.sentence}"
        outcome = Outcome(
            self.predict.get("called") or _spelt(name, words), direction, before, after, change
        )
        if before % 1 or after % 1:  # or it may be a count, which only happens to match
            percents = _as_percent(before, first.scene), _as_percent(after, last.scene)
            return outcome._replace(percents=percents)
        return outcome

    def _shortfall(self, scene: Scene) -> float:
        with ChallengeError.blaming("goal"):
            numbers = {k: n for k, n in self.given.items() if isinstance(n, int | float)}
            return conditions.shortfall(self.goal, {**numbers, **scene.values})


def as_written(
    source: Card | LessonStep, open_example: Opener, values: Values | None = None
) -> Challenge:
    """The challenge with these `values` for its `given`. It opens nothing yet."""
    drawn = values or {}

    def setting(key: str, text: str) -> str:
        return text if key == DECLARATION else filled_setting(key, text, drawn)

    def settings(written: Example) -> Example:
        return {key: setting(key, str(text)) for key, text in written.items()}

    def said(text: str) -> str:
        return read_draws(given).text(text, drawn) if drawn else text

    given = (isinstance(source, Card) and source.given) or {}
    predict = source.predict and {**source.predict, "set": settings(source.predict["set"])}
    return Challenge(
        said(source.question if isinstance(source, Card) else source.say),
        settings(source.example or {}),
        setting("goal", source.goal),
        predict,
        said(source.why) if isinstance(source.why, str) else "",
        {name: in_json(value) for name, value in drawn.items()},
        open_example,
    )


def draw_challenge(source: Card | LessonStep, rng: Random, open_example: Opener) -> Challenge:
    """A start that is not yet at the goal, or a prediction that has an answer.

    Raises LeitlabError if there is none.
    """
    given = source.given if isinstance(source, Card) else None
    recipe = read_draws(given) if given else None
    for left in reversed(range(_DRAWS if recipe else 1)):
        challenge = as_written(source, open_example, recipe.draw(rng)[0] if recipe else None)
        if challenge.goal:
            if not challenge.holds(challenge.start.view.scene):
                return challenge
            continue
        try:
            _ = challenge.outcome
            return challenge
        except ChallengeError:
            if not left:
                raise
    raise ChallengeError("goal", "This goal already holds at the start. Start somewhere else.")


def check_challenge(source: Card | LessonStep, open_example: Opener) -> None:
    """Raises LeitlabError if one of a few draws cannot be asked, or cannot be solved."""
    rng, checked = Random(0), []
    for _ in range(_DRAWS_CHECKED if isinstance(source, Card) and source.given else 1):
        challenge = draw_challenge(source, rng, open_example)
        if challenge.goal and challenge not in checked and not challenge.solution:
            drawn = ", ".join(f"{name} = {value}" for name, value in challenge.given.items())
            raise ChallengeError(
                "goal",
                f"This goal cannot be reached{f' with {drawn}' if drawn else ''}: no setting that "
                "was tried makes it hold. Loosen it, or give the learner other 'controls'.",
            )
        checked.append(challenge)

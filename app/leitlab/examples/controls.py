"""The controls of an example, as plain data. Their values are text, as on a card or in `--set`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leitlab.errors import FaultyFile, PartError
from leitlab.scene import Scene


class ControlError(PartError):
    """An example refuses what the control `key` is set to."""


class Reply(NamedTuple):
    title: str
    about: str
    sets: Mapping[str, str]


class TableQuestion(FaultyFile):
    """A table cannot be used until more is known of it. A screen asks, and offers the replies."""

    def __init__(self, error: FaultyFile, prompt: str, replies: Sequence[Reply]) -> None:
        super().__init__(error.faults)
        self.prompt, self.replies = prompt, replies


@dataclass(frozen=True)
class Slider:
    key: str
    label: str
    value: float
    stops: Sequence[float]  # ascending: the values that the keys and the mouse move between
    resets: tuple[str, ...] = ()  # keys that go back to their defaults when this one changes

    @property
    def typed(self) -> str:
        """Its value as a card would set it, with every digit."""
        return str(self.value).removesuffix(".0")


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    value: str
    options: Sequence[str]
    resets: tuple[str, ...] = ()
    # For screens. With no repr, they stay out of `--json`.
    of_data: bool = field(default=False, repr=False)  # the table, or one of its columns or classes
    takes_file: bool = field(default=False, repr=False)  # a file's path will do as its value

    @property
    def typed(self) -> str:
        return self.value


@dataclass(frozen=True)
class Action:
    """A button that sets other controls, such as "best cut"."""

    hotkey: str
    label: str
    sets: Mapping[str, str]

    @property
    def key(self) -> str:
        """What `controls` calls it: "best-cut"."""
        return "-".join(self.label.lower().split())


Control = Slider | Choice | Action


@dataclass(frozen=True)
class View:
    """An example at one setting of its controls."""

    scene: Scene
    controls: Sequence[Control]
    start: str = ""  # the key of the control to choose at first; by default the first slider


def first_named(text: str, controls: Sequence[Control]) -> str:
    """The key of the control that `text` mentions first, by its label or key, if any."""
    places = {}
    for control in controls:
        if not isinstance(control, Action):
            names = "|".join(map(re.escape, (control.label, control.key)))
            if found := re.search(rf"\b(?:{names})(?:e?s)?\b", text, re.IGNORECASE):
                places[control.key] = found.start()
    return min(places, key=places.__getitem__, default="")

"""How an example asks for its controls: each call records one, and returns its present value."""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leitlab.errors import suggestion
from leitlab.examples.controls import (
    Action,
    Choice,
    Control,
    ControlError,
    Slider,
)
from leitlab.status import OnStatus, no_status
from leitlab.text import printable, shortened


@dataclass(frozen=True)
class Progress:
    """Long work calls this between its steps. It raises if the work is no longer wanted.

    All are equal, so a cached function can take one and still be found in its cache.
    """

    on_status: OnStatus = field(compare=False)

    def __call__(self, message: str, done: int = 0, total: int = 1) -> None:
        self.on_status(message, done, total)


class Knobs:
    def __init__(
        self,
        example: str,
        values: Mapping[str, str],
        folder: Path | None = None,
        on_status: OnStatus = no_status,
        asks: bool = False,
    ) -> None:
        self.asks = asks  # whether to raise a TableQuestion even where a column is evident
        self.folder = folder  # the only one that `data` may be read from; None for anywhere
        self.notes: list[str] = []  # about the data, such as rows left out; they end the sentence
        self.start = ""
        self.example = example
        self.values = values
        self.offered: list[str] = []  # panels that appear only when `show` names them
        self.on_status = Progress(on_status)
        self._keys: list[str] = []
        self._settings: list[Slider | Choice] = []
        self._actions: list[Action] = []

    def setting(self, key: str, default: str = "") -> str:
        """The text given for a key, which needs no control on screen."""
        self._keys.append(key)
        return self.values.get(key, default)

    def listed(self, key: str) -> list[str] | None:
        """The names under `show` or `controls`; None if the key is not given."""
        typed = self.values.get(key)
        return None if typed is None else [*filter(None, map(folded, typed.split(",")))]

    def shows(self, panel: str) -> bool:
        """Whether `show` names a panel that the example leaves out unless it does."""
        self.offered.append(panel)
        return panel in (self.listed("show") or ())

    def choice(
        self,
        key: str,
        options: Iterable[str],
        default: str = "",
        resets: tuple[str, ...] = (),
        label: str = "",
        of_data: bool = False,
    ) -> str:
        """One of `options`, typed in any case; by default the first."""
        names = tuple(options)
        typed = self.setting(key, default or names[0]).strip()
        value = among(typed, names)
        if value is None:
            raise self.refusal(key, suggestion(typed, names))
        self.show(Choice(key, label or key.capitalize(), value, names, resets, of_data))
        return value

    def slider(
        self,
        key: str,
        stops: Sequence[float],
        default: float,
        resets: tuple[str, ...] = (),
        label: str = "",
    ) -> float:
        """Any number from the first stop to the last."""
        value = self._number(key, default)
        if not stops[0] <= value <= stops[-1]:
            raise self.refusal(key, f"Give a number from {stops[0]:g} to {stops[-1]:g}.")
        self.show(Slider(key, label or key.capitalize(), value, stops, resets))
        return value

    def whole(
        self,
        key: str,
        stops: Sequence[int],
        default: int,
        resets: tuple[str, ...] = (),
        label: str = "",
        most: int | None = None,
    ) -> int:
        """A slider for a whole number. With `most`, one may be given that is past the last stop."""
        value, most = self._number(key, default), max(stops[-1], most or 0)
        if not (stops[0] <= value <= most and value.is_integer()):
            raise self.refusal(key, f"Give a whole number from {stops[0]:,} to {most:,}.")
        stops = [*stops, int(value)] if value > stops[-1] else stops
        self.show(Slider(key, label or key.capitalize(), int(value), stops, resets))
        return int(value)

    def action(self, hotkey: str, label: str, **sets: str | float) -> None:
        """A button that sets other controls."""
        self._actions.append(Action(hotkey, label, {key: str(to) for key, to in sets.items()}))

    def start_on(self, key: str) -> None:
        """The control that the keys move at first, where that is not the first slider."""
        self.start = key

    def show(self, control: Slider | Choice) -> None:
        """Puts on screen a control whose value the caller has checked."""
        self._settings.append(control)

    def keys(self) -> list[str]:
        return list(dict.fromkeys(self._keys))

    def controls(self) -> list[Control]:
        """In the order asked for, but for the data: it is needed first and changed least."""
        settings = sorted(self._settings, key=lambda it: isinstance(it, Choice) and it.of_data)
        return [*settings, *self._actions]

    def refusal(self, key: str, fix: str) -> ControlError:
        typed = shortened(self.values.get(key, ""))
        message = f"In the example {self.example}, {key} cannot be '{typed}'. {fix}"
        return ControlError(key, printable(message))

    def _number(self, key: str, default: float) -> float:
        try:
            return float(self.setting(key, str(default)))
        except ValueError:
            return math.nan


def folded(name: str) -> str:
    """The same for all ways of typing a name: case, spacing, accents' encoding, a full stop."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")


def among(typed: str, names: Sequence[str]) -> str | None:
    """The name that was typed, in its own case or else, if only one fits, in any."""
    if typed in names:
        return typed
    alike = [name for name in names if folded(name) == folded(typed)]
    return alike[0] if len(alike) == 1 else None

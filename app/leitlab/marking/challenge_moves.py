"""Moves at a live example: making one, reading typed ones, and searching for those that win."""

import heapq
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.controls import Action, Choice, Control, Slider, View
from leitlab.examples.knobs import folded
from leitlab.scene import Scene
from leitlab.text import printable, shortened

Example = Mapping[str, str]  # as on a card: "name", and the controls
Opener = Callable[[Example], View]

MOST_TRIES, MOST_SECONDS = 4000, 20  # of one search
_MOST_STOPS = 101  # tried of one slider in one turn, beside those near where it stands
_NEAR = 10


class Position(NamedTuple):
    """An example, and the moves that brought it there: controls as they were set, and buttons."""

    example: Example
    view: View
    moves: tuple[Control, ...] = ()

    def after(self, move: Control, open_example: Opener) -> "Position":
        example = _moved(self.example, move)
        return Position(example, open_example(example), (*self.moves, move))

    def after_typing(self, line: str, open_example: Opener) -> "Position":
        """`line` is such as `threshold=0.3; b`. Raises LeitlabError if a move cannot be made."""
        position = self
        for part in re.split(r";|,?\s+(?=[\w.-]+=)", line):
            if part.strip():
                position = position.after(_read_move(part, position.view.controls), open_example)
        return position

    @property
    def typed(self) -> str:
        """The moves, as `after_typing` reads them."""
        moves: Sequence[Control] = self.moves
        if not any(isinstance(move, Action) or move.resets for move in moves):
            moves = list({move.key: move for move in moves}.values())  # where each control ends
        return "; ".join(m.hotkey if isinstance(m, Action) else setting(m) for m in moves)

    @property
    def in_words(self) -> str:
        """Unless a button is pressed, all that matters is where the controls end."""
        moves: Sequence[Control] = self.moves
        if not any(isinstance(move, Action) for move in moves):
            moved = {move.key for move in moves}
            moves = [control for control in self.view.controls if control.key in moved] or moves
        return "; ".join(
            f"press “{m.label}”" if isinstance(m, Action) else f"set “{m.label}” to {value_of(m)}"
            for m in moves
        )


def value_of(control: Slider | Choice) -> str:
    return f"{control.value:.12g}" if isinstance(control, Slider) else control.value


def setting(control: Slider | Choice) -> str:
    return f"{control.key}={value_of(control)}"


def changes(before: Example, after: Example) -> str:
    """The settings that differ, as they would be typed."""
    changed = (f"{key}={text}" for key, text in after.items() if before.get(key) != text)
    return "; ".join(text.removesuffix(".0") for text in changed)


def _moved(example: Example, move: Control) -> Example:
    if isinstance(move, Action):
        return {**example, **move.sets}
    kept = {key: text for key, text in example.items() if key not in move.resets}
    return {**kept, move.key: str(move.value)}


def _read_move(text: str, controls: Sequence[Control]) -> Control:
    """A button's key, a control's name and value, or a value alone if there is one control."""
    text = text.strip()
    settings = [control for control in controls if not isinstance(control, Action)]
    for control in controls:
        if isinstance(control, Action):
            if text == control.hotkey or folded(text) == folded(control.label):
                return control
            continue
        names = "|".join(map(re.escape, (control.key, control.label)))
        if found := re.fullmatch(rf"(?:{names})(?:\s*=|\s)\s*(.+)", text, re.IGNORECASE):
            return _set(control, found[1])
    if not settings:
        keys = [control.hotkey for control in controls if isinstance(control, Action)]
        raise LeitlabError(f"Type {' or '.join(keys)}." if keys else "There is nothing to move.")
    if unknown := re.match(r"([\w.-]+)\s*=", text):
        hint = suggestion(unknown[1], [control.key for control in settings])
        raise LeitlabError(printable(f"There is no control '{shortened(unknown[1])}'. {hint}"))
    if len(settings) > 1:
        raise LeitlabError(f"Name a control and its value, as in {setting(settings[0])}.")
    return _set(settings[0], text)


def _set(control: Slider | Choice, typed: str) -> Control:
    if isinstance(control, Choice):
        return replace(control, value=typed)  # the example says if it is not an option
    try:
        return replace(control, value=float(typed))
    except ValueError:
        raise LeitlabError(f"Give {control.key} a number, as in {setting(control)}.") from None


def search(
    start: Position, shortfall: Callable[[Scene], float], open_example: Opener
) -> Position | None:
    """A position with no shortfall. It goes on from the best one so far, a move at a time."""
    deadline = time.monotonic() + MOST_SECONDS
    seen = {frozenset(start.example.items())}
    waiting = [(shortfall(start.view.scene), 0, start)]
    while waiting:
        *_, position = heapq.heappop(waiting)
        for move in _moves_from(position):
            if (key := frozenset(_moved(position.example, move).items())) in seen:
                continue
            if len(seen) > MOST_TRIES or time.monotonic() > deadline:
                return None
            seen.add(key)
            with suppress(LeitlabError):  # an example may refuse a move
                reached = position.after(move, open_example)
                if not (left := shortfall(reached.view.scene)):
                    return reached
                # Only the controls are needed to go on, and thousands of scenes are large.
                view = replace(reached.view, scene=start.view.scene)
                heapq.heappush(waiting, (left, len(seen), reached._replace(view=view)))
    return None


def _moves_from(position: Position) -> Iterator[Control]:
    """Small moves come first."""
    last = position.moves[-1] if position.moves else None
    for control in position.view.controls:
        match control:
            case Action():
                yield control
            case Choice(value=value, options=options):
                yield from (replace(control, value=each) for each in options if each != value)
            case Slider(value=value, stops=stops):
                if len(stops) <= _MOST_STOPS and last and last.key == control.key:
                    continue  # all its stops were tried one move ago
                nearest = sorted(map(float, stops), key=lambda stop: abs(stop - value))
                stride = -(-len(stops) // _MOST_STOPS)
                tried = dict.fromkeys([*nearest[:_NEAR], *nearest[::stride], nearest[-1]])
                yield from (replace(control, value=stop) for stop in tried if stop != value)

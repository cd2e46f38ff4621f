"""The controls under a scene, as many to a line as fit, and what the mouse does to them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from rich.segment import Segment
from textual import events

from leitlab.examples.controls import Action, Choice, Control, Slider
from leitlab.render.terminal.lines import Line, clean, gap, line_width, shortened, text_width
from leitlab.render.terminal.palette import Palette
from leitlab.tui.widgets.play import Play
from leitlab.tui.widgets.scene_view import Surface

_BETWEEN = 2
_LEAST_TRACK, _MOST_TRACK = 8, 60
_MOST_LABEL, _MOST_OPTION = 28, 32


class ControlBar(Surface):
    """It makes every move inside `with moving():`, so that the screen follows."""

    DEFAULT_CSS = "ControlBar { height: 1; background: $surface; }"

    def __init__(self, play: Play, moving: Callable[[], AbstractContextManager[None]]) -> None:
        super().__init__()
        self._play, self._moving = play, moving
        self._places: list[_Place] = []
        self._track = range(0)

    def show(self) -> None:
        play = self._play
        chosen = -1 if play.locked else play.chosen
        pointer = "▸" if play.is_settled else "…"  # its scene is on the way
        lines, places = _lay_out(play.controls, chosen, pointer, self.line_width, self.palette)
        if self.is_bare:  # the picture keeps its size as controls come and go
            lines = lines or [[]]
        air = int(self.screen.size.height >= 32)
        above = 0 if self.is_bare else air
        self._places = [place._replace(row=place.row + above) for place in places]
        if self.size.height != above + len(lines) + air:
            self.styles.height = above + len(lines) + air
        self.styles.margin = (0, 0, air - above, 0)
        self.styles.background = None
        self.paint([[]] * above + lines)

    def hide(self) -> None:
        """It keeps its height, which the next example may well need: a change costs two layouts."""
        self._places, self.styles.background = [], "transparent"
        self.paint([])

    def _index_under(self, event: events.MouseEvent) -> int | None:
        for index, place in enumerate(self._places):
            if event.y == place.row and event.x - self.margin in place.columns:
                return index
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (index := self._index_under(event)) is None:
            return
        control, grip = self._play.controls[index], self._places[index].grip
        column = event.x - self.margin
        with self._moving():
            if isinstance(control, Action):
                self._play.press(control.hotkey)
                return
            self._play.choose(index)
            if column in grip and isinstance(control, Choice):
                self._play.step(-1 if column < grip.start + 2 else 1)
            elif column in grip:
                self._track = grip
                self.capture_mouse()
                self._drag(column)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            with self._moving():
                self._drag(event.x - self.margin)

    def _drag(self, column: int) -> None:
        share = (column - self._track.start) / (len(self._track) - 1)
        self._play.go_to_share(min(max(share, 0), 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, steps: int) -> None:
        if (index := self._index_under(event)) is not None:
            with self._moving():
                self._play.choose(index)
                self._play.step(steps)


class _Place(NamedTuple):
    """Where a control is. `grip` is a slider's track, or a choice from its ‹ to its ›."""

    row: int
    columns: range
    grip: range


def _lay_out(
    controls: Sequence[Control], chosen: int, pointer: str, width: int, palette: Palette
) -> tuple[list[Line], list[_Place]]:
    rows: list[list[tuple[int, int]]] = []
    for index, control in enumerate(controls):
        least = min(_least_width(control), width)
        if not rows or sum(size + _BETWEEN for _, size in rows[-1]) + least > width:
            rows.append([])
        rows[-1].append((index, least))
    lines, places = [], []
    for number, row in enumerate(rows):
        spare = width + _BETWEEN - sum(size + _BETWEEN for _, size in row)
        sliders = sum(isinstance(controls[index], Slider) for index, _ in row)
        line: Line = []
        for index, size in row:
            if isinstance(controls[index], Slider):
                size += min(spare // sliders, _MOST_TRACK - _LEAST_TRACK)
            label, grip, value = _parts(controls[index], pointer * (index == chosen), size, palette)
            left = line_width(line)
            start = left + line_width(label)
            places.append(
                _Place(number, range(left, left + size), range(start, start + line_width(grip)))
            )
            line += [*label, *grip, *value]
            line.append(gap(left + size + _BETWEEN - line_width(line)))
        lines.append(line)
    return lines, places


def _least_width(control: Control) -> int:
    """Wide enough for any value, so that moving one control never shifts another."""
    label = min(text_width(control.label), _MOST_LABEL) + 2
    match control:
        case Slider():
            return label + _LEAST_TRACK + 1 + _value_width(control)
        case Choice():
            return label + min(max(map(text_width, control.options)), _MOST_OPTION) + 4
        case Action():
            return label + text_width(control.hotkey) + 2


def _value_width(slider: Slider) -> int:
    some = slider.stops[:: max(len(slider.stops) // 20, 1)]
    least = 1 if isinstance(slider.stops[-1], int) else 6
    return max(least, *(len(_number(value)) for value in (slider.value, slider.stops[-1], *some)))


def _number(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) and 1 <= abs(value) < 1e12 else f"{value:g}"


def _parts(control: Control, sign: str, size: int, palette: Palette) -> tuple[Line, Line, Line]:
    """What comes before the grip, the grip, and what comes after. Only the chosen has a `sign`."""
    chosen = bool(sign)
    ink = palette.style("accent" if chosen else "plain", bold=chosen)
    muted = palette.style("muted")
    pointer, name = Segment(sign or " ", ink), shortened(control.label, _MOST_LABEL)
    if isinstance(control, Action):
        hotkey = Segment(clean(control.hotkey), palette.style("accent", bold=True))
        button = [Segment("[", muted), hotkey, Segment(f" {name}", ink), Segment("]", muted)]
        return [pointer], button, []
    label = [pointer, Segment(f"{name} ", ink if chosen else muted)]
    room = size - line_width(label)
    if isinstance(control, Choice):
        value = Segment(shortened(control.value, room - 4), ink)
        spare = max(room - 4 - value.cell_length, 0)
        before, after = " " * (spare // 2), " " * (spare - spare // 2)
        return label, [Segment(f"‹ {before}", muted), value, Segment(f"{after} ›", muted)], []
    length = max(room - 1 - _value_width(control), 2)
    last = max(len(control.stops) - 1, 1)
    knob = round(min(bisect_left(control.stops, control.value) / last, 1) * (length - 1))
    track = [Segment("━" * knob + "●", ink), Segment("─" * (length - 1 - knob), muted)]
    return label, track, [Segment(f" {_number(control.value)}", ink)]

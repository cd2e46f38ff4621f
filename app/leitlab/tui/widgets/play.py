"""An example being played with: its controls move at once, and its scene catches up when asked."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Choice, Control, Slider, TableQuestion, View
from leitlab.scene import Scene
from leitlab.tui.widgets.builder import Builder, Job

# Seconds for which the screen waits, so that a quick scene comes in one frame with its control.
PATIENCE, _OPENING_PATIENCE = 0.008, 0.1
_BIG_STEPS = 10  # to cross a slider


def failure_scene(error: LeitlabError) -> Scene:
    return Scene("This example cannot be shown", [], str(error))


class Play:
    """An example that will not open has the reason as its scene.

    A move that the example refuses is taken back, and `catch_up` raises its LeitlabError. If
    that is a TableQuestion about a table, `reply` makes the move again with the answer.
    """

    def __init__(
        self, name: str, values: Mapping[str, str], folder: Path | None, builder: Builder
    ) -> None:
        self._builder = builder
        self.view = View(Scene("", [], ""), [])
        self.locked = False  # then its controls are only to be looked at
        self.opening_patience = _OPENING_PATIENCE
        self.load(name, values, folder)

    def load(self, name: str, values: Mapping[str, str], folder: Path | None) -> None:
        """Starts afresh. The old scene stays until the new one is ready; with no name, none is."""
        self._name, self._folder = name, folder
        self._wanted = values
        self._opening = values, folder
        self._accepted: tuple[Job, View] | None = None
        self._questioned: Job | None = None
        self._moved: dict[str, Slider | Choice] = {}  # since the view was made
        self._pressed = ""  # a button waits for the view, which says what it does
        self.view = View(self.view.scene if name else Scene("", [], ""), [])
        self.chosen = 0
        self._want(values)

    @property
    def is_settled(self) -> bool:
        """Whether the example is open, and its scene is that of its controls."""
        return self._accepted is not None and not self._builder.busy

    @property
    def controls(self) -> list[Control]:
        return [
            control if isinstance(control, Action) else self._moved.get(control.key, control)
            for control in self.view.controls
        ]

    @property
    def values(self) -> Mapping[str, str]:
        """What would open the example as it now stands."""
        return self._wanted

    @property
    def file_choice(self) -> Choice | None:
        return next((c for c in self.controls if isinstance(c, Choice) and c.takes_file), None)

    def index_of(self, key: str) -> int | None:
        keys = [None if isinstance(control, Action) else control.key for control in self.controls]
        return keys.index(key) if key in keys else None

    def choose(self, index: int) -> None:
        if index != self.chosen:
            self.chosen = index % max(len(self.controls), 1)
            self.catch_up()  # one control's move may change what another can do

    def step(self, steps: int, big: bool = False) -> None:
        match control := self.present():
            case Slider(value=value, stops=stops):
                steps *= max(round(len(stops) / _BIG_STEPS), 2) if big else 1
                # From between two stops, the first step is to the nearer one on that side.
                start = bisect_right(stops, value) - 1 if steps > 0 else bisect_left(stops, value)
                self._move(_at_stop(control, start + steps))
            case Choice(value=value, options=options):
                option = options[(options.index(value) + steps) % len(options)]
                self._move(replace(control, value=option))

    def go_to_share(self, share: float) -> None:
        """0 is the first stop or option of the chosen control, and 1 the last."""
        match control := self.present():
            case Slider(stops=stops):
                self._move(_at_stop(control, round(share * (len(stops) - 1))))
            case Choice(options=options):
                self._move(replace(control, value=options[round(share * (len(options) - 1))]))

    def go_near(self, value: float) -> None:
        if isinstance(slider := self.present(), Slider):
            after = bisect_left(slider.stops, value)
            neighbours = _at_stop(slider, after - 1), _at_stop(slider, after)
            self._move(min(neighbours, key=lambda moved: abs(moved.value - value)))

    def press(self, hotkey: str) -> None:
        self.catch_up()
        self._pressed = "" if self.locked else hotkey
        self._press_if_idle()

    def reset(self) -> None:
        self._moved, self._pressed = {}, ""
        values, self._folder = self._opening
        self._want(values)

    def open_file(self, path: str, folder: Path | None) -> None:
        """Keeps the choices that do not depend on the data, such as the view."""
        if file := self.file_choice:
            keys = self._wanted.keys() - file.resets
            choices = [each for each in self.controls if isinstance(each, Choice)]
            kept = {c.key: c.value for c in choices if c.key in keys and not c.of_data}
            self._folder, self._moved = folder, {}
            self._want({**kept, file.key: path}, asks=True)

    def reply(self, sets: Mapping[str, str]) -> None:
        if job := self._questioned:
            self._folder = job.folder
            self._want({**job.values, **sets}, job.asks)

    def present(self) -> Control | None:
        return self.controls[self.chosen] if self.controls else None

    def catch_up(self) -> None:
        """Starts on the scene for all the moves so far, and takes any scene that is ready."""
        patience = self.opening_patience if self._accepted is None else PATIENCE
        while job := self._builder.collect(patience):
            if not job.stale:
                self._take(job)
                self._press_if_idle()
            elif self._accepted and not job.outcome.exception() and (view := job.outcome.result()):
                self.view = replace(self.view, scene=view.scene)

    def _take(self, job: Job) -> None:
        held, self._moved = self.present(), {}
        try:
            self.view = job.outcome.result() or self.view
        except LeitlabError as error:
            self._pressed, self._questioned = "", job if isinstance(error, TableQuestion) else None
            if self._accepted:
                accepted, self.view = self._accepted
                self._wanted, self._folder = accepted.values, accepted.folder
            else:
                self.view = View(failure_scene(error), [])
            if self._accepted or self._questioned:
                raise
            return
        if self._accepted is None:
            sliders = (at for at, each in enumerate(self.controls) if isinstance(each, Slider))
            self._opening = job.values, job.folder  # with any replies
            start = self.index_of(self.view.start)
            self.chosen = next(sliders, 0) if start is None else start
        elif isinstance(held, Slider | Choice) and (index := self.index_of(held.key)) is not None:
            self.chosen = index  # other controls may have come or gone
        self._accepted = job, self.view
        self.chosen = max(min(self.chosen, len(self.controls) - 1), 0)

    def _press_if_idle(self) -> None:
        if self._builder.busy:
            return
        hotkey, self._pressed = self._pressed, ""
        for control in self.controls:
            if isinstance(control, Action) and control.hotkey == hotkey:
                self._want({**self._wanted, **control.sets})

    def _move(self, moved: Slider | Choice) -> None:
        if self.locked:
            return
        # A control that is being reset still has the stops and options of the old scene.
        if moved.value == getattr(self.present(), "value", None) or any(
            moved.key in other.resets for other in self._moved.values()
        ):
            return
        self._moved[moved.key] = moved
        kept = {key: text for key, text in self._wanted.items() if key not in moved.resets}
        self._want({**kept, moved.key: moved.typed})

    def _want(self, values: Mapping[str, str], asks: bool = False) -> None:
        self._wanted = values
        if self._name:
            self._builder.ask(Job(self._name, values, self._folder, asks))
        else:
            self._builder.cancel()


def _at_stop(slider: Slider, index: int) -> Slider:
    return replace(slider, value=float(slider.stops[min(max(index, 0), len(slider.stops) - 1)]))

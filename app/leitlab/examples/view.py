"""Builds an example, and keeps of it what a card or a lesson step asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.controls import Control, ControlError, Slider, View, first_named
from leitlab.examples.knobs import Knobs, folded
from leitlab.formulas.example_settings import COMMON_KEYS
from leitlab.scene import Cases, Chart, Panel, Scene, Stack, stacked
from leitlab.text import printable, shortened


def view_of(build: Callable[[Knobs], Scene], knobs: Knobs) -> View:
    """The key `try` replaces what the scene suggests, and picks the first control it names."""
    try:
        scene = build(knobs)
    except MemoryError:
        scene = None  # raising from here would keep alive all that filled the memory
    if scene is None:
        raise LeitlabError("There is not enough memory for this table. Give fewer rows or columns.")
    given, known = knobs.values, [*knobs.keys(), *COMMON_KEYS]
    for key in given:
        if key not in known:
            problem = f"The example {knobs.example} has no control '{key}'."
            raise ControlError(key, f"{problem} {suggestion(key, known)}")
        if f"given.{key}" in known and key in ("goal", "reveal") and "try" not in given:
            raise ControlError(key, f"'{key}' answers a 'try'. Set the variable as given.{key}.")
    controls = knobs.controls()
    sliders = {it.key.replace("-", "_"): it.value for it in controls if isinstance(it, Slider)}
    scene = replace(
        scene,
        sentence=" ".join([scene.sentence, *knobs.notes]),
        values={name: float(value) for name, value in {**sliders, **scene.values}.items()},
    )
    # The example's own suggestion may speak of a panel or a control that is left out.
    if given.keys() & {"try", "show", "controls"}:
        suggested, goal, answer = (given.get(key, "") for key in ("try", "goal", "reveal"))
        scene = replace(scene, try_this=suggested, try_goal=goal, try_answer=answer)
    panels = [*(panel.name for panel in scene.panels()), *knobs.offered, "title", "sentence"]
    if (shown := _picked(knobs, "show", "panel", panels)) is not None:
        scene = _with_panels(scene, lambda panel: panel if folded(panel.name) in shown else None)
        title, sentence = scene.title * ("title" in shown), scene.sentence * ("sentence" in shown)
        scene = replace(scene, title=title, sentence=sentence)
    if (kept := _picked(knobs, "controls", "control", [it.key for it in controls])) is not None:
        controls = [control for control in controls if folded(control.key) in kept]
        scene = _with_panels(scene, lambda panel: _moving_only(controls, panel))
    start = first_named(given.get("try", ""), controls) or knobs.start
    return View(scene, controls, start if any(it.key == start for it in controls) else "")


def _picked(knobs: Knobs, key: str, noun: str, known: Sequence[str]) -> list[str] | None:
    names, known = knobs.listed(key), [*dict.fromkeys(filter(None, known))]
    for name in names or ():
        if name not in map(folded, known):
            problem = f"The example {knobs.example} has no {noun} '{shortened(name)}'."
            raise ControlError(key, printable(f"{problem} {suggestion(name, known)}"))
    return names


def _with_panels(scene: Scene, change: Callable[[Panel], Panel | None]) -> Scene:
    """Changes or drops each panel. A stack left alone in its row stands its panels side by side."""
    rows: list[Sequence[Panel | Stack]] = []
    for row in scene.rows:
        stacks = [kept for place in row if (kept := [*filter(None, map(change, stacked(place)))])]
        if len(stacks) == 1 < len(row):
            rows.append(stacks[0])
        elif stacks:
            rows.append([Stack(stack) if len(stack) > 1 else stack[0] for stack in stacks])
    return replace(scene, rows=rows)


def _moving_only(controls: Sequence[Control], panel: Panel) -> Panel:
    """The mouse must not move a slider that the learner is not given."""
    if isinstance(panel, Chart | Cases) and all(it.key != panel.control for it in controls):
        return replace(panel, control="")
    return panel

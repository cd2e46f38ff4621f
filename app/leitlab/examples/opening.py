"""Running an example at one setting of its controls."""

from collections.abc import Callable
from dataclasses import replace

from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.controls import ControlError, View, first_named
from leitlab.examples.knobs import Knobs
from leitlab.scene import Scene


def view_of(build: Callable[[Knobs], Scene], knobs: Knobs) -> View:
    """The key `try` replaces what the scene suggests, and picks the first control it names."""
    try:
        scene = build(knobs)
    except MemoryError:
        scene = None  # raising from here would keep alive all that filled the memory
    if scene is None:
        raise LeitlabError("There is not enough memory for this table. Give fewer rows or columns.")
    values, known = knobs.values, [*knobs.keys(), "try"]
    for key in values:
        if key not in known:
            problem = f"The example {knobs.example} has no control '{key}'."
            raise ControlError(key, f"{problem} {suggestion(key, known)}")
    sentence = " ".join([scene.sentence, *knobs.notes])
    scene = replace(scene, sentence=sentence, try_this=values.get("try", scene.try_this))
    controls = knobs.controls()
    return View(scene, controls, first_named(values.get("try", ""), controls) or knobs.start)

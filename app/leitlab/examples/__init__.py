"""Live examples: control values in, a scene out.

An example is one file in `gallery/`, with a `TITLE`, a `SUMMARY`, a `SUBJECT`, its `ORDER` in the
teaching of that subject, and `build(knobs) -> Scene`. Its name is the file's, with hyphens for
underscores.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.controls import ControlError, View, first_named
from leitlab.examples.knobs import Knobs
from leitlab.status import OnStatus


class Example(NamedTuple):
    name: str
    title: str
    summary: str
    subject: str
    order: int


@cache
def example_names() -> tuple[str, ...]:
    """Every example's name, found without importing it or NumPy."""
    files = (Path(__file__).parent / "gallery").glob("[a-z]*.py")
    return tuple(sorted(file.stem.replace("_", "-") for file in files))


def _module(name: str) -> ModuleType:
    if name not in example_names():
        raise LeitlabError(f"There is no example '{name}'. {suggestion(name, example_names())}")
    return import_module(f"{__name__}.gallery.{name.replace('-', '_')}")


def catalogue() -> list[Example]:
    """Every example, a subject at a time, in teaching order."""
    modules = {name: _module(name) for name in example_names()}
    examples = [
        Example(name, m.TITLE, m.SUMMARY, m.SUBJECT, m.ORDER) for name, m in modules.items()
    ]
    return sorted(examples, key=lambda example: (example.subject, example.order))


def open_example(
    name: str,
    values: Mapping[str, str],
    folder: Path | None = None,
    progress: OnStatus | None = None,
    asks: bool = False,
) -> View:
    """The example with its controls at `values`, and the rest at their defaults.

    The key `try` replaces the scene's own suggestion of what to try, and the first control that
    it names is chosen. A card gives its deck's `folder`, and its `data` is then read from nowhere
    else. With `asks`, a Question is raised about a table's columns even where they are evident.
    """
    knobs = Knobs(name, values, folder, progress, asks)
    try:
        scene = _module(name).build(knobs)
    except MemoryError:
        scene = None  # raising from here would keep alive all that filled the memory
    if scene is None:
        raise LeitlabError("There is not enough memory for this table. Give fewer rows or columns.")
    known = [*knobs.keys(), "try"]
    for key in values:
        if key not in known:
            raise ControlError(
                key, f"The example {name} has no control '{key}'. {suggestion(key, known)}"
            )
    sentence = " ".join([scene.sentence, *knobs.notes])
    scene = replace(scene, sentence=sentence, try_this=values.get("try", scene.try_this))
    controls = knobs.controls()
    return View(scene, controls, first_named(values.get("try", ""), controls) or knobs.start)

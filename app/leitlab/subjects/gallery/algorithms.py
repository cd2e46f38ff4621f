from collections.abc import Callable

from leitlab.engine.trees import BoostedTrees
from leitlab.examples.knobs import Knobs
from leitlab.scene import Cell, Scene, Stack, Table
from leitlab.subjects.inputs.datasets import choose_table
from leitlab.subjects.trees.contest import (
    MOST_TRIALS,
    Contest,
    Model,
    accuracy,
    boosted,
    cart,
    contest,
    grown,
)
from leitlab.subjects.trees.lessons import LESSON_KEYS, LESSONS
from leitlab.subjects.trees.panels import MOST_COUNTS, tree_panel

SUBJECT = "Decision trees"
ORDER = 8
TITLE = "Five algorithms"
SUMMARY = "CART, ID3, C4.5, boosted C4.5 and CHAID on the same data, and what marks each out."

_DATA = (
    "penguins",
    "weather_nominal",
    "weather",
    "iris",
    "titanic",
    "breast_cancer",
    "hypothyroid",
)
_ENTRANTS: dict[str, tuple[str, Callable[[Contest], Model]]] = {
    "cart": ("CART", lambda rows: cart(rows).tree),
    "id3": ("ID3", lambda rows: grown(rows, "id3")),
    "c45": ("C4.5", lambda rows: grown(rows, "c45")),
    "boosted": ("Boosted C4.5", lambda rows: boosted(rows, MOST_TRIALS, False, 1)),
    "chaid": ("CHAID", lambda rows: grown(rows, "chaid")),
}


def build(knobs: Knobs) -> Scene:
    rows = contest(choose_table(knobs, _DATA))
    knobs.notes += rows.notes
    chosen = knobs.choice("algorithm", _ENTRANTS, resets=("focus", *LESSON_KEYS))
    focus = knobs.choice("focus", LESSONS[chosen], resets=LESSON_KEYS)
    models = {}
    for done, (key, (name, fit)) in enumerate(_ENTRANTS.items()):
        knobs.progress(f"Growing {name}", done, len(_ENTRANTS))
        models[key] = fit(rows)
    lesson = LESSONS[chosen][focus](knobs, rows)
    models[chosen] = lesson.model
    title = _ENTRANTS[chosen][0]
    if isinstance(lesson.model, BoostedTrees):
        title = f"Trial {len(lesson.model.trees)}"
    if len(classes := lesson.tree.classes_) <= MOST_COUNTS:
        title += f" ({'+'.join(classes)})"
    panels = Stack([_results(rows, models, chosen), lesson.panel])
    return Scene(
        TITLE, [[panels, tree_panel(lesson.tree, title)]], lesson.sentence, lesson.try_this
    )


def _results(rows: Contest, models: dict[str, Model], chosen: str) -> Table:
    cells = [
        [
            Cell(text, lit=key == chosen)
            for text in (_ENTRANTS[key][0], f"{model.n_leaves:,}", f"{accuracy(rows, model):.1%}")
        ]
        for key, model in models.items()
    ]
    judges = "held-out rows" if rows.held_out else "training rows (none to spare)"
    return Table(f"On {len(rows.y_test):,} {judges}", ["", "leaves", "accuracy"], cells)

from collections.abc import Callable
from dataclasses import replace
from typing import cast

import numpy as np

from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import (
    BoostedTrees,
    Tree,
)
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Cell, Panel, Part, Scene, Stack, Table
from leitlab.subjects.gallery.algorithms.models import (
    MOST_TRIALS,
    Contest,
    Model,
    accuracy,
    boosted,
    cart,
    contest,
    grown,
    predictions,
)
from leitlab.subjects.gallery.algorithms.traits import TRAITS
from leitlab.subjects.piles import row_name
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import (
    MOST_COUNTS,
    class_key,
    same_answer,
    tree_panel,
    tree_values,
)

SUBJECT = "Decision trees"
ORDER = 8
TITLE = "Five algorithms"
SUMMARY = "CART, ID3, C4.5, boosted C4.5 and CHAID on the same data, and what marks each out."

_HEAVIEST, _HEAVY = 7, 3  # rows whose weights are shown, and the least weight of a full bar
# The traits' own controls, which go when another trait is chosen.
_TRAIT_KEYS = ("prune", "confidence", "trials", "winnow", "cost", "alpha")
_DATA = (
    "penguins",
    "weather_nominal",
    "weather",
    "iris",
    "titanic",
    "breast_cancer",
    "hypothyroid",
    "toys",
    "toy_clues",
)


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, _DATA)
    rows = contest(data)
    knobs.notes += rows.notes
    chosen = knobs.choice("algorithm", _ENTRANTS, resets=("focus", *_TRAIT_KEYS))
    focus = knobs.choice("focus", TRAITS[chosen], resets=_TRAIT_KEYS)
    models = {}
    for done, (key, (name, fit)) in enumerate(_ENTRANTS.items()):
        knobs.on_status(f"Growing {name}", done, len(_ENTRANTS))
        models[key] = fit(rows)
    trait = TRAITS[chosen][focus](knobs, rows)
    models[chosen] = trait.model
    title = _ENTRANTS[chosen][0]
    if isinstance(trait.model, BoostedTrees):
        title = f"Trial {len(trait.model.trees)}"
    if len(trait.tree.classes_) <= MOST_COUNTS:
        title += f": {class_key(trait.tree, data.target)}"
    panels = Stack([_results(rows, models, chosen), replace(trait.panel, name="trait")])
    row: list[Panel | Stack] = [panels, _outline(trait.tree, title, "tree")]
    if knobs.setting("rival"):
        name, fit = _ENTRANTS[knobs.choice("rival", (key for key in _ENTRANTS if key != "boosted"))]
        row.append(_outline(cast(Tree, fit(rows)), name, "rival"))
    if knobs.shows("weights"):
        row.append(_weights(data, rows, trait.tree))
    values = tree_values(trait.tree) | {"accuracy": accuracy(rows, trait.model)}
    values |= {"branches": len(trait.tree.children(0)), **trait.values}
    sentence = trait.sentence + same_answer(predictions(rows, trait.model))
    return Scene(TITLE, [row], sentence, trait.try_this, values, try_answer=trait.answer)


def _outline(tree: Tree, title: str, name: str) -> Panel:
    """The five trees differ so in size that only an outline suits them all."""
    return replace(tree_panel(tree, title, name=name), outline=True)


def _weights(data: Dataset, rows: Contest, tree: Tree) -> Bars:
    """The rows that count most for a tree. Only boosting makes them differ."""
    weights = tree.data.weights
    heaviest = np.argsort(-weights.round(9), kind="stable")[:_HEAVIEST].tolist()
    bars = [
        Bar(
            row_name(data, rows.places[at]),
            [Part("", weights[at], "accent" if weights[at] > 1 else "muted")],
            f"{weights[at]:.3g}",
        )
        for at in heaviest
    ]
    high = max(weights.max(), _HEAVY)
    return Bars(f"How much each counts (the top {len(bars)})", bars, high, name="weights")


_ENTRANTS: dict[str, tuple[str, Callable[[Contest], Model]]] = {
    "cart": ("CART", lambda rows: cart(rows).tree),
    "id3": ("ID3", lambda rows: grown(rows, "id3")),
    "c45": ("C4.5", lambda rows: grown(rows, "c45")),
    "boosted": ("Boosted C4.5", lambda rows: boosted(rows, MOST_TRIALS, False, 1)),
    "chaid": ("CHAID", lambda rows: grown(rows, "chaid")),
}


def _results(rows: Contest, models: dict[str, Model], chosen: str) -> Table:
    cells = [
        [
            Cell(text, lit=key == chosen)
            for text in (_ENTRANTS[key][0], f"{model.n_leaves:,}", f"{accuracy(rows, model):.1%}")
        ]
        for key, model in models.items()
    ]
    judges = "held-out rows" if rows.held_out else "training rows (none to spare)"
    return Table(
        f"On {len(rows.y_test):,} {judges}", ["", "leaves", "accuracy"], cells, name="results"
    )

"""The registry of built-in examples and problems, and the only way in to them.

All that knows machine learning is in this package. It needs NumPy, which takes longer to import
than the rest of a launch, so a module is imported only when its example or its problem is used.
"""

import os
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from leitlab.cards.model import DECLARATION, Card, CardKind, as_typed
from leitlab.errors import LeitlabError, suggestion
from leitlab.marking.draw import challenge_problem, draw_from_deck
from leitlab.marking.problem import Problem
from leitlab.render.card_text import with_macros
from leitlab.status import OnStatus, no_status

if TYPE_CHECKING:
    from leitlab.examples.controls import View

# The kinds in each module of `problems/`, in teaching order.
_KINDS = {
    "rates": (
        *("confusion-matrix", "accuracy", "precision", "recall", "specificity", "fpr", "f1"),
        *("always-no-accuracy", "f1-from-rates"),
    ),
    "thresholds": ("cheapest-threshold", "roc-point", "auc"),
    "validation": (
        *("undersampling", "oversampling"),
        *("macro-average", "weighted-average", "cross-validation"),
    ),
    "split_scores": (
        *("gini", "gini-purity", "entropy", "gini-split", "information-gain", "gain-ratio"),
        *("expected-count", "chi-square", "best-split"),
    ),
    "regression": ("variance-reduction", "sse"),
    "trees": ("tree-prediction", "split-allowed"),
    "pruning": ("prune", "cost-complexity"),
}


class Example(NamedTuple):
    name: str
    title: str
    summary: str
    subject: str
    order: int
    values: Mapping[str, str] = {}  # these two open a deck's own
    folder: Path | None = None


@cache
def _example_modules() -> dict[str, str]:
    files = (Path(__file__).parent / "gallery").glob("[a-z]*")  # modules, and packages of views
    gallery = {file.stem.replace("_", "-"): f"{__name__}.gallery.{file.stem}" for file in files}
    return {**gallery, "formula": "leitlab.examples.formula"}


def example_names() -> tuple[str, ...]:
    return tuple(sorted(_example_modules()))


def _example(name: str) -> ModuleType:
    if name not in _example_modules():
        raise LeitlabError(f"There is no example '{name}'. {suggestion(name, example_names())}")
    return import_module(_example_modules()[name])


def catalogue() -> list[Example]:
    """Every example, a subject at a time, in teaching order."""
    modules = {name: _example(name) for name in example_names()}
    examples = [
        Example(name, m.TITLE, m.SUMMARY, m.SUBJECT, m.ORDER) for name, m in modules.items()
    ]
    return sorted(examples, key=lambda example: (example.subject, example.order))


def open_example(
    name: str,
    values: Mapping[str, str],
    folder: Path | None = None,
    on_status: OnStatus = no_status,
    asks: bool = False,
) -> "View":
    """The example with its controls at `values`, and the rest at their defaults.

    A card gives its deck's `folder`, and its `data` is then read from nowhere else. With `asks`,
    a TableQuestion is raised about a table's columns even where they are evident. A deck's own
    example has its declaration among the `values`.
    """
    # A launch onto a typed card should not wait the 12 ms that the scene classes take.
    from leitlab.examples.knobs import Knobs
    from leitlab.examples.view import view_of

    knobs = Knobs(name, as_typed(values), folder, on_status, asks)
    if DECLARATION not in values:
        return view_of(_example(name).build, knobs)
    from leitlab.examples.declared import build

    return view_of(partial(build, values[DECLARATION]), knobs)


def opener(folder: Path) -> Callable[[Mapping[str, str]], "View"]:
    """Opens examples as the cards and lessons of a deck in `folder` give them, with a "name"."""
    return partial(_open_named, folder)


def _open_named(folder: Path, example: Mapping[str, str]) -> "View":
    values = dict(example)
    return open_example(values.pop("name", ""), values, folder)


def kind_names() -> tuple[str, ...]:
    return tuple(kind for kinds in _KINDS.values() for kind in kinds)


def draw_builtin(kind: str, rng: Random) -> Problem:
    from leitlab.subjects.problems.writing import drawn

    for module, kinds in _KINDS.items():
        if kind in kinds:
            write = getattr(import_module(f"{__name__}.problems.{module}"), kind.replace("-", "_"))
            return drawn(write, kind, rng)
    raise LeitlabError(f"There is no problem '{kind}'. {suggestion(kind, kind_names())}")


def draw_problem(card: Card, rng: Random, folder: Path = Path(os.devnull)) -> Problem:
    """What any card asks. Raises LeitlabError if an author's problem or challenge cannot be drawn.

    Without its deck's `folder`, a challenge can read no file.
    """
    if card.kind.is_challenge:
        from leitlab.marking.challenge import draw_challenge

        return challenge_problem(draw_challenge(with_macros(card), rng, opener(folder)))
    if card.kind is CardKind.BUILT_IN_PROBLEM:
        return draw_builtin(str(card.problem), rng)
    return draw_from_deck(card, rng)

"""What the examples about one split share: the feature to cut, and classes folded to fit."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.datasets import Dataset
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Part

_MOST_CLASSES = 4


@lru_cache(maxsize=8)
def _cuttable(data: Dataset) -> list[str]:
    numbers = data.numeric_features.items()
    return [name for name, x in numbers if np.fmin.reduce(x) < np.fmax.reduce(x)]


def numeric_feature(knobs: Knobs, data: Dataset, resets: tuple[str, ...] = ()) -> str:
    """Adds the control `feature`, which offers the columns of numbers that can be cut."""
    names = _cuttable(data)
    if not names:
        raise LeitlabError(
            f"Besides the target, '{data.target}', no column holds two different numbers, so there "
            "is nothing to cut. Add one, or see categories in the example split."
        )
    typed = knobs.setting("feature")
    if typed in data.feature_names and typed not in names:
        raise knobs.refusal("feature", f"It does not hold two different numbers. Try {names[0]}.")
    return knobs.choice("feature", names, resets=resets)


def class_groups(
    names: Sequence[str], totals: Array, most: int = _MOST_CLASSES
) -> list[tuple[str, Array]]:
    """A label and the classes under it. When there are too many, the rarer ones go together."""
    places = np.arange(len(names))
    if len(names) <= most:
        return [(name, places[at : at + 1]) for at, name in enumerate(names)]
    common = np.sort(np.argsort(-totals, kind="stable")[: most - 1])
    rare = np.delete(places, common)
    return [*((names[at], places[at : at + 1]) for at in common), (f"{len(rare)} others", rare)]


def class_bar(label: str, groups: list[tuple[str, Array]], counts: Array) -> Bar:
    parts = [Part(name, int(counts[own].sum()), tone) for tone, (name, own) in enumerate(groups)]
    return Bar(label, parts, "+".join(str(part.value) for part in parts))

"""Toys made up from a known rule and random numbers, so that an example can show the truth."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.datasets import Dataset

GRAMS_NOISE = 16.0  # the standard deviation of a toy's weight about `true_grams`
HEIGHTS = 2, 32
BOXES, _TOYS_IN_A_BOX = 30, 60


def true_grams(height: Floats) -> Floats:
    """Small toys are hollow, those over 10 cm are wood, and the tallest are mostly fluff."""
    wooden = 1 / (1 + np.exp((10 - height) / 0.4))
    grams: Floats = 30 + wooden * (95 - 0.2 * (height - 12) ** 2)
    return grams


def _boxes(random: np.random.Generator) -> dict[str, Array]:
    height = random.uniform(*HEIGHTS, BOXES * _TOYS_IN_A_BOX)
    return {"height_cm": height, "grams": random.normal(true_grams(height), GRAMS_NOISE)}


def _fair(random: np.random.Generator) -> dict[str, Array]:
    """A dinosaur's tail is longer than it is tall, but one label in 25 is wrong."""
    tail, height = random.uniform(0, 20, (2, 2400)).round(1)
    kind = _kind((tail > height) != (random.random(len(tail)) < 0.04))
    return {"tail_cm": tail, "height_cm": height, "kind": kind}


def _crate(random: np.random.Generator) -> dict[str, Array]:
    """The number of scales is a strong clue, a tail is a weaker one, and being green is none."""
    scales = random.integers(0, 6, 1000).astype(np.float64)
    tail, green = np.where(random.random((2, len(scales))) < 0.5, "yes", "no")
    log_odds = scales - 2.5 + np.where(tail == "yes", 1.2, -1.2)
    kind = _kind(random.logistic(size=len(scales)) < log_odds)
    return {"scales": scales, "tail": tail, "green": green, "kind": kind}


def _kind(is_dinosaur: Array) -> Array:
    return np.where(is_dinosaur, "dinosaur", "other")


MADE_UP: dict[str, Callable[[np.random.Generator], dict[str, Array]]] = {
    "toy_boxes": _boxes,
    "toy_fair": _fair,
    "toy_crate": _crate,
}


@lru_cache(maxsize=6)
def made_up(name: str, seed: int) -> Dataset:
    """One of `MADE_UP`. The target is its last column."""
    columns = MADE_UP[name](np.random.default_rng(seed))
    *features, target = columns
    return Dataset(columns, tuple(features), target, "Made up with random numbers")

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
    """Dinosaurs lie within a circle, whose edge is blurred."""
    tail, height = random.uniform(0, 20, (2, 600)).round(1)
    inside = np.hypot(tail - 13, height - 10) < random.logistic(7.5, 0.9, len(tail))
    return {"tail_cm": tail, "height_cm": height, "kind": np.where(inside, "dinosaur", "other")}


def _crate(random: np.random.Generator) -> dict[str, Array]:
    """Most toys with scales or a tail are dinosaurs. Tails are rarer, and green is no clue."""
    scales, tail, _ = clues = random.random((3, 1200)) < [[0.4], [0.2], [0.5]]
    chance = np.where(scales, 0.85, np.where(tail, 0.8, 0.1))
    kind = np.where(random.random(len(chance)) < chance, "dinosaur", "other")
    answers = np.where(clues, "yes", "no")
    return {**dict(zip(("scales", "tail", "green"), answers, strict=True)), "kind": kind}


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

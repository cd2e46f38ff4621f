"""The rows that a tree is grown on and tested on, and the trees, each grown once."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.sampling import train_test_split
from leitlab.engine.trees import Forest, Tree, grow_forest, grow_tree
from leitlab.engine.trees.holdout_pruning import holdout, node_errors
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs, Progress

_MOST_ROWS = 5000  # boosting more would take minutes


@dataclass(frozen=True, eq=False)  # hashed by identity, so that work on it can be cached
class Sample:
    X: dict[str, Array]
    y: Array

    def take(self, rows: Array) -> "Sample":
        return Sample({name: column[rows] for name, column in self.X.items()}, self.y[rows])


class Points(NamedTuple):
    """Rows with one feature, and a number for a target."""

    x: Floats
    y: Floats


def in_order_of(x: Floats) -> Integers:
    """The rows from the lowest value up, without those that have a gap."""
    return x.argsort(kind="stable")[: np.count_nonzero(~np.isnan(x))]


@lru_cache(maxsize=8)
def all_rows(data: Dataset, features: tuple[str, ...] = ()) -> Sample:
    return Sample({name: data.columns[name] for name in features or data.feature_names}, data.y)


def half_rows(y: Array, seed: int = 0) -> list[Integers]:
    """The rows to train on and the rows to test on: half of each class, the same each time."""
    return train_test_split(np.arange(len(y)), test_size=0.5, stratify=y, random_state=seed)


@lru_cache(maxsize=8)
def halves(sample: Sample, seed: int = 0) -> tuple[Sample, Sample]:
    """Training rows and held-out rows, with any classes in the same shares."""
    if sample.y.dtype.kind == "f":
        training, held = half_rows(np.zeros(len(sample.y)), seed)
        return sample.take(training), sample.take(held)
    if len(sample.y) < 2 or len(np.unique(sample.y)) > len(sample.y) / 2:
        raise LeitlabError(
            f"{len(sample.y):,} rows are too few to hold some out, as there must be twice as many "
            "rows as classes. Give more rows, or a target with fewer classes."
        )
    training, held = half_rows(sample.y, seed)
    return sample.take(training), sample.take(held)


@lru_cache(maxsize=32)
def grown(sample: Sample, **limits: Any) -> Tree:
    return grow_tree(sample.X, sample.y, criterion="gini", random_state=0, **limits)


@lru_cache(maxsize=8)
def grown_forest(
    sample: Sample, n_trees: int, max_features: int, seed: int, on_status: Progress
) -> Forest:
    progress = partial(on_status, "Growing the forest")
    progress(0, n_trees)
    return grow_forest(
        sample.X,
        sample.y,
        n_trees,
        criterion="squared_error" if sample.y.dtype.kind == "f" else "gini",
        max_features=max_features,
        random_state=seed,
        progress=progress,
    )


def to_depth(tree: Tree, depth: int) -> Tree:
    """The tree that `max_depth` would have given."""
    return tree.collapse(np.flatnonzero(tree.shape.depths == depth))


def error_rate(tree: Tree, sample: Sample) -> float:
    return float(np.mean(tree.predict(sample.X) != sample.y))


def wrong_rows(tree: Tree) -> Floats:
    """How many of its training rows each node would get wrong as a leaf."""
    wrong: Floats = tree.weight - tree.table.max(axis=1)
    return wrong


def training_wrong(tree: Tree) -> int:
    return round(float(wrong_rows(tree)[tree.shape.n_children == 0].sum()))


@lru_cache(maxsize=16)
def without(data: Dataset, rows: tuple[int, ...]) -> Dataset:
    columns = {name: np.delete(column, rows) for name, column in data.columns.items()}
    return replace(data, columns=columns)


def choose_handful(knobs: Knobs, data: Dataset) -> Dataset:
    """With the key `handful`, a seed, about a quarter of each class is left out: a fresh puzzle."""
    if not knobs.setting("handful") or not (seed := knobs.whole("handful", range(1000), 0)):
        return data
    order = np.random.default_rng(seed).permutation(len(data.y))
    by_class = order[data.y[order].argsort(kind="stable")]
    return without(data, tuple(by_class[3::4].tolist())) if len(order) > 3 else data


def few_enough_rows(data: Dataset) -> tuple[Integers, list[str]]:
    """All the rows; or of too many to grow many trees on, a random sample and a note."""
    if len(data.y) <= _MOST_ROWS:
        return np.arange(len(data.y)), []
    rows = np.random.default_rng(0).choice(len(data.y), _MOST_ROWS, replace=False)
    return rows, [f"This uses {_MOST_ROWS:,} random rows of {len(data.y):,}."]


def at_most_rows(knobs: Knobs, data: Dataset) -> Dataset:
    data, notes = _cut_down(data)
    knobs.notes += notes
    return data


@lru_cache(maxsize=8)
def _cut_down(data: Dataset) -> tuple[Dataset, list[str]]:
    rows, notes = few_enough_rows(data)
    columns = {name: column[rows] for name, column in data.columns.items()}
    return replace(data, columns=columns) if notes else data, notes


def choose_sample(knobs: Knobs) -> int:
    """With the key `sample`, a seed, other rows are held out."""
    return knobs.whole("sample", range(1000), 0) if knobs.setting("sample") else 0


@dataclass(frozen=True, eq=False)
class Trial:
    """An unlimited tree, and its errors had it been stopped at each depth from 0."""

    training: Sample
    held: Sample

    @cached_property
    def tree(self) -> Tree:
        return grown(self.training)

    @cached_property
    def training_wrong(self) -> Floats:
        return self._by_depth(wrong_rows(self.tree))

    @cached_property
    def held_wrong(self) -> Floats:
        return self._by_depth(node_errors(self.tree, holdout(self.tree, self.held.X, self.held.y)))

    def _by_depth(self, errors: Floats) -> Floats:
        shape = self.tree.shape
        in_leaves = np.bincount(shape.depths, errors * (shape.n_children == 0))
        totals: Floats = np.bincount(shape.depths, errors) + in_leaves.cumsum() - in_leaves
        return totals


@lru_cache(maxsize=8)
def trial(data: Dataset, seed: int = 0) -> Trial:
    return Trial(*halves(all_rows(data), seed))


@lru_cache(maxsize=8)
def class_sizes(data: Dataset) -> dict[str, int]:
    """How many rows each class has, in the order of their names."""
    names, sizes = np.unique(data.y, return_counts=True)
    return dict(zip(names.tolist(), sizes.tolist(), strict=True))


def tree_predictions(data: Dataset, training: Integers, test: Integers, depth: int) -> Array:
    """What a tree that is grown on some rows predicts for others."""
    learnt, tested = map(all_rows(data).take, (training, test))
    return grow_tree(learnt.X, learnt.y, max_depth=depth).predict(tested.X)


@cache
def xor_rows(corner: int) -> Sample:
    """So many rows at each corner of a square, where neither feature alone tells the class."""
    a, b = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]]).repeat(corner, axis=1)
    toys = {"size": np.where(a, "small", "big"), "colour": np.where(b, "red", "green")}
    return Sample(toys, np.where(a == b, "dino", "other"))

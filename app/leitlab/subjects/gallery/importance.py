"""Which columns a forest leans on, measured in two ways, and a column that misleads each."""

import math
from functools import lru_cache
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.importance import permutation_importance
from leitlab.engine.trees import Forest
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs, Progress
from leitlab.scene import Bar, Bars, Cell, Panel, Part, Scene, Stack, Table
from leitlab.subjects.samples import (
    Sample,
    all_rows,
    at_most_rows,
    choose_sample,
    grown_forest,
    halves,
)
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import class_name

SUBJECT = "Forests and boosting"
ORDER = 5
TITLE = "Feature importance"
SUMMARY = "A column of random numbers can look important, and a copied column can look useless."

_DATA = ("toy_crate", "titanic", "toy_shop", "penguins", "breast_cancer", "abalone")
_TREES, _REPEATS = 40, 3
_MOST_SHUFFLED = 40  # columns: each costs the forest a pass over the rows for every repeat
_MOST_BARS, _ROWS_SHOWN, _COLUMNS_SHOWN = 7, 4, 3


class _Falls(NamedTuple):
    alone: dict[str, float]
    together: float  # the columns that were named, shuffled as one


def build(knobs: Knobs) -> Scene:
    seed = choose_sample(knobs)
    data = at_most_rows(knobs, choose_table(knobs, _DATA, or_else="numbers", seed=seed))
    extra = knobs.choice("extra", ("id", "none", "copy"), label="Extra column")
    on_training = knobs.choice("rows", ("held-out", "training"), label="Shuffle on") == "training"
    knobs.start_on("extra")
    features = math.isqrt(len(data.feature_names) + 1)  # the same with the extra column as without

    def grow(table: Sample) -> Forest:
        return grown_forest(halves(table, seed)[0], _TREES, features, seed, knobs.on_status)

    before = _impurity(grow(all_rows(data)))
    top = max(before, key=before.__getitem__)
    added, table = _with_column(all_rows(data), extra, top, seed)
    forest, judged = grow(table), halves(table, seed)[0 if on_training else 1]
    impurity = _impurity(forest)
    ranked = sorted(impurity, key=lambda name: -impurity[name])
    first = [name for name in (top, added) if name]
    shuffled = tuple(dict.fromkeys([*first, *ranked]))[:_MOST_SHUFFLED]
    together = (top, added) if extra == "copy" else ()
    falls = _falls(forest, judged, shuffled, together, seed, knobs.on_status)
    if len(shuffled) < len(ranked):
        knobs.notes.append(f"Only the first {len(shuffled)} columns by impurity are shuffled.")

    # The columns that either measure puts first, in one order so that the eye can go across.
    by_fall = sorted(shuffled, key=lambda name: -falls.alone[name])
    best = [name for pair in zip(ranked, by_fall, strict=False) for name in pair]
    shown = [name for name in ranked if name in [*dict.fromkeys(first + best)][:_MOST_BARS]]
    unit = "R²" if data.y.dtype.kind == "f" else "accuracy"
    removed = [_bar(name, impurity[name], f"{impurity[name]:.0%}", added) for name in shown]
    lost = [
        _bar(name, falls.alone[name], _written(unit, falls.alone[name]), added) for name in shown
    ]
    if extra == "copy":
        lost.append(_bar("both at once", falls.together, _written(unit, falls.together), added))
    highest = max(before[top], *impurity.values())  # so that a bar that loses its share shrinks
    part = f" ({len(shown)} of {len(ranked):,})" * (len(shown) < len(ranked))
    title = f"Shuffled: {'training' if on_training else 'held-out'} {unit} lost"
    bars: list[Panel | Stack] = [
        Bars(f"Impurity removed{part or ' in training'}", removed, highest, name="impurity"),
        Bars(title, lost, name="permutation"),
    ]
    columns = [
        name for name in judged.X if name in [*dict.fromkeys(first + shown)][:_COLUMNS_SHOWN]
    ]
    tables: list[Panel | Stack] = [
        _some_rows(judged, columns, data.target, top, name)
        for name in ("table", "shuffled")
        if knobs.shows(name)
    ]
    values = {
        "impurity_importance": impurity[top],
        "permutation_importance": falls.alone[top],
        "extra_impurity": impurity.get(added, np.nan),
        "extra_permutation": falls.alone.get(added, np.nan),
        "extra_rank": ranked.index(added) + 1 if added else np.nan,
        "both_permutation": falls.together,
    }
    sentences = {
        "none": f"Splits on {top} remove {impurity[top]:.0%} of the impurity. Shuffling it "
        f"costs {_written(unit, falls.alone[top])} of {unit}.",
        "id": f"The extra column, {added}, is a random number. It gets "
        f"{values['extra_impurity']:.0%} of the credit for impurity. "
        f"Shuffling it on {'training' if on_training else 'held-out'} rows "
        f"costs {_written(unit, values['extra_permutation'])} of {unit}"
        + ("." if on_training else ", which is only luck."),
        "copy": f"With a copy beside it, {top} gets {impurity[top]:.0%} of the credit, against "
        f"{before[top]:.0%} without. Shuffling it alone costs "
        f"{_written(unit, falls.alone[top])} of {unit}, "
        f"and both at once {_written(unit, falls.together)}.",
    }
    return Scene(
        TITLE,
        [tables, bars] if tables else [bars],
        sentences[extra],
        "With the random column, shuffle on the training rows. Why does it now seem to matter?",
        values,
        try_answer="The trees learnt those rows by their numbers. Only new rows expose that.",
    )


@lru_cache(maxsize=8)
def _impurity(forest: Forest) -> dict[str, float]:
    names = (feature.name for feature in forest.data.features)
    return dict(zip(names, forest.feature_importances_.tolist(), strict=True))


@lru_cache(maxsize=6)
def _with_column(table: Sample, extra: str, top: str, seed: int) -> tuple[str, Sample]:
    """The new column's name, and the table with it."""
    if extra == "none":
        return "", table
    name = "ticket" if extra == "id" else f"{top} copy"
    while name in table.X:
        name += "′"
    tickets = np.random.default_rng([seed, 1]).permutation(len(table.y)) + 1.0
    return name, Sample({**table.X, name: tickets if extra == "id" else table.X[top]}, table.y)


@lru_cache(maxsize=12)
def _falls(
    forest: Forest,
    rows: Sample,
    names: tuple[str, ...],
    together: tuple[str, ...],
    seed: int,
    on_status: Progress,
) -> _Falls:
    passes = count()
    scoring = "r2" if rows.y.dtype.kind == "f" else "accuracy"
    if scoring == "r2" and rows.y.min() == rows.y.max():
        raise LeitlabError("The target does not vary among half of the rows. Give more rows.")
    groups = [*((name,) for name in names), *[together] * bool(together)]

    def predict(orders: Array) -> Array:
        """For each group of columns, `orders` says from which row each row takes its values."""
        on_status("Shuffling the columns", next(passes), len(groups) * _REPEATS + 1)
        columns = dict(rows.X)
        for group, order in zip(groups, orders.T, strict=True):
            columns |= {name: columns[name][order] for name in group}
        return forest.predict(columns)

    # Shuffling rows' numbers in place of their values lets two columns move as one.
    orders = np.arange(len(rows.y))[:, None].repeat(len(groups), axis=1)
    falls = permutation_importance(
        SimpleNamespace(predict=predict),
        orders,
        rows.y,
        scoring=scoring,
        n_repeats=_REPEATS,
        random_state=seed,
    ).importances_mean.tolist()
    return _Falls(dict(zip(names, falls, strict=False)), falls[-1] if together else np.nan)


def _written(unit: str, fall: float) -> str:
    """A fall in accuracy from 80% to 70% is 10 points. R² is no percentage, and can lose over 1."""
    return (f"{fall:z.3f}" if unit == "R²" else f"{100 * fall:z.1f} points").replace("-", "−")


def _bar(name: str, size: float, note: str, added: str) -> Bar:
    return Bar(name, [Part("", size, "bad" if name == added else "accent")], note)


def _some_rows(rows: Sample, columns: list[str], target: str, top: str, name: str) -> Table:
    """Rows from one end of the targets to the other, so that a shuffle visibly mixes them up."""
    first = np.arange(min(len(rows.y), 100))
    order = first[rows.y[first].argsort(kind="stable")]
    few = rows.take(order[np.unique(np.linspace(0, len(order) - 1, _ROWS_SHOWN).astype(int))])
    shuffled = top if name == "shuffled" else None
    values = {column: few.X[column] for column in columns}
    if shuffled:
        values[top] = np.roll(values[top], len(few.y) // 2)
    cells = [
        [
            Cell("gap" if it != it else class_name(it), "accent" if column == shuffled else "plain")
            for it in own.tolist()
        ]
        for column, own in [(target, few.y), *values.items()]
    ]
    title = f"With {top} shuffled" if shuffled else "Some rows"
    return Table(title, [target, *columns], list(zip(*cells, strict=True)), name=name)

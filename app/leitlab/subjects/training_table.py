"""The table that an example learns from: a bundled data set, or the user's own CSV."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.datasets import Dataset, load_dataset
from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.controls import Choice, Reply, TableQuestion
from leitlab.examples.knobs import Knobs
from leitlab.examples.sources import Source, choose_source, find_column, read_table
from leitlab.subjects.columns import (
    Task,
    feature_columns,
    glimpse,
    target_column,
    target_options,
)
from leitlab.subjects.made_up import MADE_UP, made_up
from leitlab.tables import Table
from leitlab.text import plural

_TRUTH = re.compile(r"(?i)(?<![a-z])(actual|true|truth|target|gold)(?![a-z])|^y(_test)?$")


def choose_table(
    knobs: Knobs,
    bundled: Iterable[str],
    task: Task = "classes",
    resets: tuple[str, ...] = (),
    or_else: Task | None = None,
    says_trained: bool = True,
    seed: int = 0,
) -> Dataset:
    """Adds the control `data`, and `target` for a user's CSV. `resets` are keys that depend on it.

    The target has no gaps, and two or more different values: text for "classes", and floats for
    "numbers". There is a feature, but features may have gaps, be constant, or all be categories.
    `or_else` is the task for a target that suits it and does not suit `task`. With
    `says_trained`, the sentence tells whoever brought a table that the model is not theirs. Another
    `seed` gives other rows of the data that is made up on the spot.
    """
    source = choose_source(knobs, bundled, resets)
    if isinstance(source, str):
        return made_up(source, seed) if source in MADE_UP else load_dataset(source)
    data = choose_target(knobs, source, task, resets, or_else)
    if says_trained:
        knobs.notes.insert(0, f"leitlab trained this on the table, to predict {data.target}.")
    return data


def choose_target(
    knobs: Knobs, source: Source, task: Task, resets: tuple[str, ...], or_else: Task | None = None
) -> Dataset:
    """The user's table, as `choose_table` gives it."""
    table = read_table(source)
    target, ignored = named_target(knobs, table, task), ignored_columns(knobs, table)
    suited, others = target_options(table, task), target_options(table, or_else or task)
    if or_else and target in others and target not in suited:
        task = or_else
    data, notes = own_dataset(source, target, task, ignored)
    options = list(dict.fromkeys([*suited, *others, target]))
    knobs.show(Choice("target", "Target", target, options, resets, of_data=True))
    knobs.notes += notes
    return data


def note_made_up(knobs: Knobs) -> None:
    """For a view that makes up its cases: says so to someone who brought a table."""
    if knobs.setting("target"):
        knobs.notes.append("This view makes up its own cases, and does not use your table.")


def named_target(knobs: Knobs, table: Table, task: Task) -> str:
    if typed := knobs.setting("target").strip():
        return find_column(table, "target", typed)
    options = target_options(table, task) or list(table.columns)
    problem = f"Name the column to predict, with target=COLUMN. {suggestion('', options)}"
    # Unless its heading gives it away, the target is more often last than first.
    likely = sorted(options, key=lambda name: bool(_TRUTH.search(name)))
    replies = [Reply(name, glimpse(table, name), {"target": name}) for name in reversed(likely)]
    prompt = f"Which column holds the true {'classes' if task == 'classes' else 'values'}?"
    raise TableQuestion(table.fault(None, problem), prompt, replies)


def ignored_columns(knobs: Knobs, table: Table) -> tuple[str, ...]:
    typed = knobs.setting("ignore")
    names = [typed] if typed in table.columns else typed.split(",")
    return tuple(find_column(table, "ignore", name) for name in names if name.strip())


@lru_cache(maxsize=2)
def own_dataset(
    source: Source, target: str, task: Task, ignored: tuple[str, ...]
) -> tuple[Dataset, list[str]]:
    """The rows that have a target, and notes on all that was left out."""
    table = read_table(source)
    values, known, merged = target_column(table, target, task)
    features, notes = feature_columns(table, target, ignored, source.on_status)
    columns = {heading: column[known] for heading, column in features.items()}
    columns[target] = values[known].astype(str if task == "classes" else float)
    data = Dataset(columns, tuple(features), target, source.name)
    return data, [*left_out(table, known, target), *merged, *notes]


def left_out(table: Table, kept: Array, lacking: str) -> list[str]:
    """A note on the rows that are not `kept`, if there are any."""
    rows = np.flatnonzero(~kept)
    if not len(rows):
        return []
    where = f"{'first on ' if len(rows) > 1 else ''}line {table.lines[rows[0]]}"
    return [f"Left out: {plural(len(rows), 'row')} with no {lacking} ({where})."]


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


def note_gaps(knobs: Knobs, data: Dataset, feature: str) -> None:
    """For an example that draws the target against one feature, and so has no place for a gap."""
    if gaps := np.isnan(data.numeric_features[feature]).sum():
        knobs.notes.append(f"Rows with no {feature} are left out: {gaps:,}.")

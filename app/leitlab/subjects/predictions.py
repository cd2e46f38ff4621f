"""The classes that a user's model predicted, read from a table and spelt as the true ones are."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.errors import FaultyFile
from leitlab.examples.knobs import among
from leitlab.subjects.columns import (
    MOST_CLASSES,
    Column,
    class_column,
    different,
    listed,
    number_column,
    target_column,
)
from leitlab.tables import Table
from leitlab.text import plural

LIKELIEST = "likeliest"  # predictions that follow from a column of scores for each class
_WORDS = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+")
PREDICTING = re.compile(r"y?pred(s|ict|icted|ictions?)?|y?hat|guess")
SCORING = re.compile(r"y?scores?|y?prob(s|as?|ability|abilities)?|logits?")
_FILLER = re.compile(r".|\d+|test|class|label|model")
_FRACTION = re.compile(r"-?\d*\.\d+(e-\d+)?")
_TRUTH_VALUES = {"true": "1", "false": "0", "1": "true", "0": "false"}


class Predictions(NamedTuple):
    kept: Array  # the rows that have both classes
    actual: Array
    predicted: Array
    notes: list[str]


@lru_cache(maxsize=1)
def true_classes(table: Table, target: str) -> list[str]:
    return sorted(different(target_column(table, target, "classes")), key=lambda c: (c.lower(), c))


def obvious_positive(classes: list[str]) -> str:
    """Only two pairs say for themselves which class is the positive one."""
    return classes[-1] if [c.lower() for c in classes] in (["0", "1"], ["false", "true"]) else ""


@lru_cache(maxsize=2)
def read_predictions(table: Table, target: str, heading: str) -> Predictions:
    """The true and the predicted classes, spelt alike."""
    truth = target_column(table, target, "classes")
    said = class_column(table, heading) if heading in table.columns else _likeliest(table, target)
    classes, labels = true_classes(table, target), sorted(different(said))
    meant = {label: class_of(label, classes) for label in labels}
    meant |= {label: label for label in labels if meant[label] in meant}  # AA beside Aa is not Aa
    strange = [label for label in meant.values() if label not in classes]
    if len(classes) + len(strange) > MOST_CLASSES or any(map(_FRACTION.fullmatch, strange)):
        raise table.fault(
            None,
            f"'{heading}' has {plural(len(labels), 'different value')}, such as {strange[0]}, "
            f"that are not classes of '{target}'. If they are scores, set score to this column.",
        )
    kept = truth.known & said.known
    if len(strange) == len(labels) or not kept.any():
        raise table.fault(
            None,
            f"'{heading}' ({listed(labels) or 'empty'}) predicts no class of '{target}' "
            f"({listed(classes)}). Write both with the same labels, or set predicted=none.",
        )
    notes = list(said.notes)
    if strange:
        notes.append(f"Predicted, but in no row of {target}: {listed(strange)}.")
    places = np.searchsorted(labels, said.values[kept].astype(str))
    predicted = np.array([meant[label] for label in labels])[places]
    return Predictions(kept, truth.values[kept].astype(str), predicted, notes)


def class_of(label: str, classes: list[str]) -> str:
    """The class that a predicted label means: in another case, True for 1, or 2.5 for 2.50."""
    padded = (c for c in classes if "." in label and c.rstrip("0") == label.rstrip("0"))
    truth = _TRUTH_VALUES.get(label.lower(), "")
    return among(label, classes) or among(truth, classes) or next(padded, label)


def _likeliest(table: Table, target: str) -> Column:
    """Of equal scores the first wins, as in scikit-learn."""
    headings = class_score_columns(table, target)
    scores = np.array([number_column(table, heading).values for heading in headings])
    classes = np.array(true_classes(table, target))[scores.argmax(axis=0)]
    note = f"Each prediction is the class with the highest of your columns {listed(headings)}."
    return Column(classes, ~np.isnan(scores).any(axis=0), (note,))


@lru_cache(maxsize=2)
def class_score_columns(table: Table, target: str) -> list[str]:
    """A column of scores for each class in turn, as prob_cat and prob_dog are; or none.

    The headings differ only by the class. They name scores, or the rows add up to 1.
    """
    classes = true_classes(table, target)
    families: dict[tuple[str, ...], dict[str, str]] = {}
    for label, heading in product(classes, table.columns):
        name, words = heading_words(label), heading_words(heading)
        for at in range(len(words)):
            if name and words[at : at + len(name)] == name:
                rest = *words[:at], *words[at + len(name) :]
                families.setdefault(rest, {})[label] = heading
    for rest, family in families.items():
        headings = list(family.values())
        if len(set(headings)) == len(classes) and (
            names_only_output(rest) or _add_up_to_one(table.head(), headings)
        ):
            return headings
    return []


def _add_up_to_one(table: Table, headings: list[str]) -> bool:
    """As rounded probabilities do. Only 0s and 1s may be the true classes over again."""
    try:
        shares = np.array([number_column(table, heading).values for heading in headings])
    except FaultyFile:
        return False
    shares = shares[:, ~np.isnan(shares).any(axis=0)]
    return bool((shares % 1).any()) and np.allclose(shares.sum(axis=0), 1, atol=0.05)


def names_only_output(words: Sequence[str]) -> bool:
    """Whether they name a model's output and nothing else: y_pred, but not pred_age."""
    rest = [word for word in words if not (PREDICTING.fullmatch(word) or SCORING.fullmatch(word))]
    return len(rest) < len(words) and all(map(_FILLER.fullmatch, rest))


def heading_words(heading: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(heading)]

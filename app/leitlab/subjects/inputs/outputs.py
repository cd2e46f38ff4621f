"""What the user's own model said: a table's columns of predicted classes, and of scores."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.errors import FaultyFile
from leitlab.examples.controls import Choice, Question, Reply
from leitlab.examples.knobs import Knobs, among
from leitlab.subjects.inputs.columns import (
    MOST_CLASSES,
    Column,
    class_column,
    different,
    feature_column,
    find_column,
    glimpse,
    listed,
    number_column,
    target_column,
)
from leitlab.subjects.inputs.datasets import ignored_columns
from leitlab.tables import Table
from leitlab.text import plural

NONE = "none"  # no column: leitlab trains a model
LIKELIEST = "likeliest"  # predictions that follow from a column of scores for each class
_WORDS = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+")
_PREDICTING = re.compile(r"y?pred(s|ict|icted|ictions?)?|y?hat|guess")
_SCORING = re.compile(r"y?scores?|y?prob(s|as?|ability|abilities)?|logits?")
_FILLER = re.compile(r".|\d+|test|class|label|model")
_FRACTION = re.compile(r"-?\d*\.\d+(e-\d+)?")
_TRUTH_VALUES = {"true": "1", "false": "0", "1": "true", "0": "false"}


class Output(NamedTuple):
    column: str
    key: str  # "predicted" for classes, "score" for numbers

    @property
    def what(self) -> str:
        return "scores" if self.key == "score" else "predictions"


class Outputs(NamedTuple):
    possible: list[Output]
    evident: list[Output]
    note: str  # on a column that was passed over


class Predictions(NamedTuple):
    kept: Array  # the rows that have both classes
    actual: Array
    predicted: Array
    notes: list[str]


def choose_output(
    knobs: Knobs, table: Table, target: str, prefers: str, resets: tuple[str, ...], rival: str = ""
) -> Output | None:
    """Adds the controls `predicted` and `score`. None means that a model must be trained.

    Unless either is set, an evident column is taken, of the kind that the example `prefers`.
    """
    typed = {key: knobs.setting(key).strip() for key in ("predicted", "score")}
    named = [
        Output(_named_column(table, target, key, text), key)
        for key, text in typed.items()
        if text and (text.casefold() != NONE or text in table.columns)
    ]
    for column, key in named:
        if column == target:
            raise table.fault(None, f"'{target}' is both target and {key}. Name two columns.")
    possible, evident, note = outputs(knobs, table, target, rival)
    is_open = not any(typed.values())
    ranked = sorted(evident if is_open else named, key=lambda output: output.key != prefers)
    if is_open and knobs.asks and possible:
        raise _question(table, ranked, possible)
    chosen = next(iter(ranked), None)
    for key, other in ("predicted", "score"), ("score", "predicted"):
        value = chosen.column if chosen and chosen.key == key else NONE
        options = dict.fromkeys(
            [*(each.column for each in possible if each.key == key), value, NONE]
        )
        if len(options) > 1:
            knobs.show(Choice(key, key.capitalize(), value, list(options), (other, *resets)))
    if chosen and is_open and chosen.column in table.columns:
        knobs.notes.append(f"The {chosen.what} are your column {chosen.column}.")
    if note and is_open:
        knobs.notes.append(note)
    return chosen


def _named_column(table: Table, target: str, key: str, typed: str) -> str:
    if (key, typed) == ("predicted", LIKELIEST) and _class_scores(table, target):
        return LIKELIEST
    return find_column(table, key, typed)


def _question(table: Table, evident: list[Output], possible: list[Output]) -> Question:
    def reply(output: Output) -> Reply:
        column = output.column
        cells = glimpse(table, column) if column in table.columns else "each row's top class"
        return Reply(column, f"{output.what}: {cells}", {output.key: column})

    train = Reply("None of them", "leitlab trains a model on the columns", {"score": NONE})
    others = [output for output in possible if output not in evident]
    return Question(
        table.fault(None, "Name your model's column, with predicted=COLUMN or score=COLUMN."),
        "Which column holds your model's predictions or scores?",
        [*map(reply, evident), train, *map(reply, others)],
    )


@lru_cache(maxsize=1)
def true_classes(table: Table, target: str) -> list[str]:
    return sorted(different(target_column(table, target, "classes")), key=lambda c: (c.lower(), c))


def outputs(knobs: Knobs, table: Table, target: str, rival: str = "") -> Outputs:
    """The columns that could be a model's, and those besides `rival` that plainly are."""
    classes = true_classes(table, target)
    positive = among(knobs.setting("positive") or obvious_positive(classes), classes)
    left = (target, *ignored_columns(knobs, table))
    looks = [look for look in _looks(table, target) if look.output.column not in left]
    rest = [look for look in looks if look.output.column != among(rival, list(table.columns))]
    # Of prob_0 and prob_1, only the positive class's is a score.
    negatives = {" ".join(_words(c)): c for c in classes if positive not in (None, c)}
    evident = [
        look.output
        for look in rest
        if (look.is_named or (look.fits and len(rest) == 1))
        and not (look.output.key == "score" and look.subject in negatives)
    ]
    possible = [look.output for look in looks if look.output.key]
    by_class = _class_scores(table, target)
    # Between 0 and 1, a threshold does the same and can be moved.
    if by_class and set(left).isdisjoint(by_class) and not obvious_positive(classes):
        for each in possible, evident:
            each.append(Output(LIKELIEST, "predicted"))
    note = ""
    if pair := _label_and_confidence(table, rest, classes):
        label, confidence = pair
        evident = [label, *(output for output in evident if output not in pair)]
        note = f"{confidence.column} seems to be the confidence in {label.column}, and is not used."
    elif not evident and (look := next((look for look in rest if look.fits), None)):
        column, key = look.output
        turned = f" and positive={negatives[look.subject]}" if look.subject in negatives else ""
        note = f"If {column} is your own model's, set {key}={column}{turned} to judge it."
    return Outputs(possible, evident, note)


def _label_and_confidence(
    table: Table, looks: "list[_Look]", classes: list[str]
) -> tuple[Output, Output] | None:
    """Predictions, and a score that is never below chance: that of whichever class they name."""
    labels = [
        look.output
        for look in looks
        if look.output.key == "predicted" and (look.is_named or look.subject == "label")
    ]
    for look in looks if labels else ():
        if look.output.key == "score" and look.fits and look.subject in ("", "confidence"):
            lowest = np.nanmin(number_column(table, look.output.column).values)
            if lowest >= 1 / len(classes):
                return labels[0], look.output
    return None


def obvious_positive(classes: list[str]) -> str:
    """Only two pairs say for themselves which class is the positive one."""
    return classes[-1] if [c.lower() for c in classes] in (["0", "1"], ["false", "true"]) else ""


class _Look(NamedTuple):
    """What a column's heading and first rows say of it."""

    output: Output  # with no key, if it holds other categories
    fits: bool  # it holds the target's classes, or probabilities
    is_named: bool  # as a model's output
    subject: str  # the rest of its heading, as in prob_setosa


@lru_cache(maxsize=2)
def _looks(table: Table, target: str) -> list[_Look]:
    first, classes, looks = table.head(), true_classes(table, target), []
    by_class = dict(zip(_class_scores(table, target), classes, strict=False))
    for heading in first.columns:
        if heading in by_class:
            subject = " ".join(_words(by_class[heading]))
            looks.append(_Look(Output(heading, "score"), True, True, subject))
            continue
        try:
            column = feature_column(first, heading)
        except FaultyFile:  # which is said if the column is used, since one named so will be
            column = Column(np.array([math.inf]), np.array([True]))
        if column and column.known.any():
            looks.append(_look(heading, column, classes))
    return looks


def _look(heading: str, column: Column, classes: list[str]) -> _Look:
    words = _words(heading)
    rest = [word for word in words if not _PREDICTING.fullmatch(word)]
    is_predicting = len(rest) < len(words)
    rest = [word for word in rest if not _SCORING.fullmatch(word)]
    is_bare = _is_bare(words)
    values, is_numbers = different(column), column.values.dtype.kind == "f"
    labels = [f"{value + 0:.15g}" for value in values] if is_numbers else values
    fits = all(_class_of(label, classes) in classes for label in labels)
    is_discrete = not is_numbers or all(value.is_integer() for value in values)
    if fits or (is_bare and is_predicting and is_discrete):
        key = "predicted"
    elif is_numbers:
        key, fits = "score", not is_discrete and min(values) >= 0 and max(values) <= 1
    else:
        key = ""
    is_named = bool(key) and (is_bare or (fits and (len(rest) < len(words) or "model" in words)))
    subject = " ".join(word for word in rest if word not in ("y", "class"))
    return _Look(Output(heading, key), fits, is_named, subject)


@lru_cache(maxsize=2)
def _class_scores(table: Table, target: str) -> list[str]:
    """A column of scores for each class in turn, as prob_cat and prob_dog are; or none.

    The headings differ only by the class. They name scores, or the rows add up to 1.
    """
    classes = true_classes(table, target)
    families: dict[tuple[str, ...], dict[str, str]] = {}
    for label, heading in product(classes, table.columns):
        name, words = _words(label), _words(heading)
        for at in range(len(words)):
            if name and words[at : at + len(name)] == name:
                rest = *words[:at], *words[at + len(name) :]
                families.setdefault(rest, {})[label] = heading
    for rest, family in families.items():
        headings = list(family.values())
        if len(set(headings)) == len(classes) and (
            _is_bare(rest) or _add_up_to_one(table.head(), headings)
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


def _is_bare(words: Sequence[str]) -> bool:
    """Whether they name a model's output and nothing else: y_pred, but not pred_age."""
    rest = [word for word in words if not (_PREDICTING.fullmatch(word) or _SCORING.fullmatch(word))]
    return len(rest) < len(words) and all(map(_FILLER.fullmatch, rest))


def _words(heading: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(heading)]


def _class_of(label: str, classes: list[str]) -> str:
    """The class that a predicted label means: in another case, True for 1, or 2.5 for 2.50."""
    padded = (c for c in classes if "." in label and c.rstrip("0") == label.rstrip("0"))
    truth = _TRUTH_VALUES.get(label.lower(), "")
    return among(label, classes) or among(truth, classes) or next(padded, label)


def _likeliest(table: Table, target: str) -> Column:
    """Of equal scores the first wins, as in scikit-learn."""
    headings = _class_scores(table, target)
    scores = np.array([number_column(table, heading).values for heading in headings])
    classes = np.array(true_classes(table, target))[scores.argmax(axis=0)]
    note = f"Each prediction is the class with the highest of your columns {listed(headings)}."
    return Column(classes, ~np.isnan(scores).any(axis=0), (note,))


@lru_cache(maxsize=2)
def read_predictions(table: Table, target: str, heading: str) -> Predictions:
    """The true and the predicted classes, spelt alike."""
    truth = target_column(table, target, "classes")
    said = class_column(table, heading) if heading in table.columns else _likeliest(table, target)
    classes, labels = true_classes(table, target), sorted(different(said))
    meant = {label: _class_of(label, classes) for label in labels}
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

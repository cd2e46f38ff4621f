"""Which columns of a user's table hold their model's predictions or scores."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.errors import FaultyFile
from leitlab.examples.controls import Choice, Reply, TableQuestion
from leitlab.examples.knobs import Knobs, among
from leitlab.examples.sources import find_column
from leitlab.subjects.columns import (
    Column,
    different,
    feature_column,
    glimpse,
    number_column,
)
from leitlab.subjects.predictions import (
    LIKELIEST,
    PREDICTING,
    SCORING,
    class_of,
    class_score_columns,
    heading_words,
    names_only_output,
    obvious_positive,
    true_classes,
)
from leitlab.subjects.training_table import ignored_columns
from leitlab.tables import Table

NONE = "none"  # no column: leitlab trains a model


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


class _Candidate(NamedTuple):
    """What a column's heading and first rows say of it."""

    output: Output  # with no key, if it holds other categories
    fits: bool  # it holds the target's classes, or probabilities
    is_named: bool  # as a model's output
    subject: str  # the rest of its heading, as in prob_setosa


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
            label, stale = key.capitalize(), (other, *resets)
            knobs.show(Choice(key, label, value, list(options), stale, of_data=True))
    if chosen and is_open and chosen.column in table.columns:
        knobs.notes.append(f"The {chosen.what} are your column {chosen.column}.")
    if note and is_open:
        knobs.notes.append(note)
    return chosen


def _named_column(table: Table, target: str, key: str, typed: str) -> str:
    if (key, typed) == ("predicted", LIKELIEST) and class_score_columns(table, target):
        return LIKELIEST
    return find_column(table, key, typed)


def _question(table: Table, evident: list[Output], possible: list[Output]) -> TableQuestion:
    def reply(output: Output) -> Reply:
        column = output.column
        cells = glimpse(table, column) if column in table.columns else "each row's top class"
        return Reply(column, f"{output.what}: {cells}", {output.key: column})

    train = Reply("None of them", "leitlab trains a model on the columns", {"score": NONE})
    others = [output for output in possible if output not in evident]
    return TableQuestion(
        table.fault(None, "Name your model's column, with predicted=COLUMN or score=COLUMN."),
        "Which column holds your model's predictions or scores?",
        [*map(reply, evident), train, *map(reply, others)],
    )


def outputs(knobs: Knobs, table: Table, target: str, rival: str = "") -> Outputs:
    """The columns that could be a model's, and those besides `rival` that plainly are."""
    classes = true_classes(table, target)
    positive = among(knobs.setting("positive") or obvious_positive(classes), classes)
    left = (target, *ignored_columns(knobs, table))
    candidates = [each for each in _candidates(table, target) if each.output.column not in left]
    rest = [each for each in candidates if each.output.column != among(rival, list(table.columns))]
    # Of prob_0 and prob_1, only the positive class's is a score.
    negatives = {" ".join(heading_words(c)): c for c in classes if positive not in (None, c)}
    evident = [
        each.output
        for each in rest
        if (each.is_named or (each.fits and len(rest) == 1))
        and not (each.output.key == "score" and each.subject in negatives)
    ]
    possible = [each.output for each in candidates if each.output.key]
    by_class = class_score_columns(table, target)
    # Between 0 and 1, a threshold does the same and can be moved.
    if by_class and set(left).isdisjoint(by_class) and not obvious_positive(classes):
        for found in possible, evident:
            found.append(Output(LIKELIEST, "predicted"))
    note = ""
    if pair := _label_and_confidence(table, rest, classes):
        label, confidence = pair
        evident = [label, *(output for output in evident if output not in pair)]
        note = f"{confidence.column} seems to be the confidence in {label.column}, and is not used."
    elif not evident and (likely := next((each for each in rest if each.fits), None)):
        column, key = likely.output
        label_meant = negatives.get(likely.subject)
        turned = f" and positive={label_meant}" if label_meant else ""
        note = f"If {column} is your own model's, set {key}={column}{turned} to judge it."
    return Outputs(possible, evident, note)


def _label_and_confidence(
    table: Table, candidates: list[_Candidate], classes: list[str]
) -> tuple[Output, Output] | None:
    """Predictions, and a score that is never below chance: that of whichever class they name."""
    labels = [
        each.output
        for each in candidates
        if each.output.key == "predicted" and (each.is_named or each.subject == "label")
    ]
    for each in candidates if labels else ():
        if each.output.key == "score" and each.fits and each.subject in ("", "confidence"):
            lowest = np.nanmin(number_column(table, each.output.column).values)
            if lowest >= 1 / len(classes):
                return labels[0], each.output
    return None


@lru_cache(maxsize=2)
def _candidates(table: Table, target: str) -> list[_Candidate]:
    first, classes, candidates = table.head(), true_classes(table, target), []
    by_class = dict(zip(class_score_columns(table, target), classes, strict=False))
    for heading in first.columns:
        if heading in by_class:
            subject = " ".join(heading_words(by_class[heading]))
            candidates.append(_Candidate(Output(heading, "score"), True, True, subject))
            continue
        try:
            column = feature_column(first, heading)
        except FaultyFile:  # which is said if the column is used, since one named so will be
            column = Column(np.array([math.inf]), np.array([True]))
        if column and column.known.any():
            candidates.append(_candidate(heading, column, classes))
    return candidates


def _candidate(heading: str, column: Column, classes: list[str]) -> _Candidate:
    words = heading_words(heading)
    rest = [word for word in words if not PREDICTING.fullmatch(word)]
    is_predicting = len(rest) < len(words)
    rest = [word for word in rest if not SCORING.fullmatch(word)]
    is_bare = names_only_output(words)
    values, is_numbers = different(column), column.values.dtype.kind == "f"
    labels = [f"{value + 0:.15g}" for value in values] if is_numbers else values
    fits = all(class_of(label, classes) in classes for label in labels)
    is_discrete = not is_numbers or all(value.is_integer() for value in values)
    if fits or (is_bare and is_predicting and is_discrete):
        key = "predicted"
    elif is_numbers:
        key, fits = "score", not is_discrete and min(values) >= 0 and max(values) <= 1
    else:
        key = ""
    is_named = bool(key) and (is_bare or (fits and (len(rest) < len(words) or "model" in words)))
    subject = " ".join(word for word in rest if word not in ("y", "class"))
    return _Candidate(Output(heading, key), fits, is_named, subject)

"""The metrics that are one fraction of a confusion matrix's cells."""

from collections.abc import Sequence
from functools import partial
from random import Random

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import (
    ACCURACY,
    ERROR_RATE,
    F1,
    FALSE_POSITIVE_RATE,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Metric,
)
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.panels import formula
from leitlab.subjects.problems.matrix import matrix_example
from leitlab.subjects.problems.stories import STORIES, Story
from leitlab.subjects.problems.writing import draft, result, table

_EASY_DIVISORS = (5, 8, 10, 12, 15, 16, 20, 25, 30, 40, 50, 60, 80)
_FALSE_FLAGS = Metric("share of flags that are false", Counts(fp=1), PRECISION.bottom, "")
_RIGHTLY_CLEARED = Metric("negative class's precision", Counts(tn=1), Counts(tn=1, fn=1), "")
_MISS_RATE = Metric("miss rate", Counts(fn=1), RECALL.bottom, "")


def _rate(
    metric: Metric, focus: str, idea: str, mistaken: Sequence[tuple[Metric, str]], rng: Random
) -> Problem | None:
    story = rng.choice(STORIES)
    counts = Counts(
        tn=rng.randint(8, 40), fp=rng.randint(1, 12), fn=rng.randint(1, 12), tp=rng.randint(3, 20)
    )
    top, bottom = metric.fraction(counts)
    if bottom not in _EASY_DIVISORS:
        return None
    used = [
        f"{cell.upper()} = {count}"
        for (cell, count), weight in zip(counts._asdict().items(), metric.bottom, strict=True)
        if weight
    ]
    return draft(
        f"{story.opening} {_told(story, counts, rng)}\n\nWhat is its **{metric.name}**?",
        metric.of(counts),
        given=counts._asdict(),
        steps=(
            f"{idea.format(story)}: {formula(metric)}.",
            f"Here {', '.join(reversed(used))}.",
            f"{formula(metric, counts)} = {top} / {bottom} {result(metric.of(counts))}",
        ),
        mistakes=tuple(
            Mistake(other.of(counts), f"is the {other.name}: {why}.") for other, why in mistaken
        ),
        example=matrix_example(story, counts, focus),
    )


def _told(story: Story, counts: Counts, rng: Random) -> str:
    """The four cells, in words or as a matrix in either of the usual orders."""
    tn, fp, fn, tp = counts
    rows = [(f"really {story.negative}", tn, fp), (f"really {story.positive}", fn, tp)]
    return rng.choice(
        [
            f"It flags {tp} {story.positives} and misses {fn}. "
            f"Of the {story.negative} ones, it flags {fp} and clears {tn}.",
            f"Among those it flags are {tp} {story.positive} and {fp} {story.negative}. "
            f"Among the rest are {fn} {story.positive} and {tn} {story.negative}.",
            "\n\n" + table(("", "not flagged", "flagged"), *rows),
            "\n\n" + table(("", "flagged", "not flagged"), *((a, c, b) for a, b, c in rows[::-1])),
        ]
    )


accuracy = partial(
    _rate,
    ACCURACY,
    "accuracy",
    "Accuracy is the share of all the {0.cases} that it gets right",
    [
        (ERROR_RATE, "you counted the wrong calls"),
        (PRECISION, "you looked only at the flagged cases"),
        (RECALL, "you looked only at the actual positives"),
    ],
)
precision = partial(
    _rate,
    PRECISION,
    "precision",
    "Precision is the share of the flagged {0.cases} that really are {0.positive}",
    [
        (RECALL, "you divided by the actual positives, not by those flagged"),
        (ACCURACY, "you counted the cases that were not flagged too"),
    ],
)
recall = partial(
    _rate,
    RECALL,
    "recall",
    "Recall is the share of the {0.positives} that it flags",
    [
        (PRECISION, "you divided by those flagged, not by the actual positives"),
        (SPECIFICITY, "you took the actual negatives for the positives"),
        (ACCURACY, "you counted the actual negatives too"),
    ],
)
specificity = partial(
    _rate,
    SPECIFICITY,
    "specificity",
    "Specificity is the share of the {0.negatives} that it leaves alone",
    [
        (FALSE_POSITIVE_RATE, "specificity is 1 minus that"),
        (RECALL, "you took the actual positives for the negatives"),
        (_RIGHTLY_CLEARED, "you divided by those not flagged, not by the actual negatives"),
    ],
)
fpr = partial(
    _rate,
    FALSE_POSITIVE_RATE,
    "fpr",
    "The false positive rate is the share of the {0.negatives} that it flags",
    [
        (SPECIFICITY, "the false positive rate is 1 minus that"),
        (_FALSE_FLAGS, "you divided by those flagged, not by the actual negatives"),
        (_MISS_RATE, "you counted the false negatives, not the false positives"),
    ],
)
f1 = partial(
    _rate,
    F1,
    "f1",
    "F1 is the harmonic mean of precision and recall. In counts",
    [(PRECISION, "F1 counts the misses too"), (RECALL, "F1 counts the false alarms too")],
)

"""Problems on a confusion matrix: filling it in, and the metrics that follow from its cells."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from leitlab.engine.counts import Counts, count_outcomes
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
from leitlab.subjects.problems.stories import STORIES, Story
from leitlab.subjects.problems.writing import draft, example, result, table
from leitlab.subjects.wording import formula, harmonic_mean

_EASY_DIVISORS = (5, 8, 10, 12, 15, 16, 20, 25, 30, 40, 50, 60, 80)
_FALSE_FLAGS = Metric("share of flags that are false", Counts(fp=1), PRECISION.bottom, "")
_RIGHTLY_CLEARED = Metric("negative class's precision", Counts(tn=1), Counts(tn=1, fn=1), "")
_MISS_RATE = Metric("miss rate", Counts(fn=1), RECALL.bottom, "")
_PERCENTAGES = (10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 100)


def confusion_matrix(rng: Random) -> Problem | None:
    story = rng.choice(STORIES)
    y_true = rng.choices((0, 1), k=rng.randint(9, 12))
    y_pred = [actual if rng.random() < 0.65 else 1 - actual for actual in y_true]
    tn, fp, fn, tp = counts = count_outcomes(y_true, y_pred)
    if not all(counts):
        return None
    return draft(
        f"A {story.model} checks {len(y_true)} {story.cases}, one to a column. The label `1` means "
        f"{story.positive}, and the label `0` means {story.negative}."
        f"\n\n```\nactual     {_spaced(y_true)}\npredicted  {_spaced(y_pred)}\n```"
        "\n\nFill in its confusion matrix, in the order **TN, FP, FN, TP**.",
        tuple(counts),
        given={"y_true": y_true, "y_pred": y_pred},
        steps=(
            "Each column is one case. A predicted 1 is positive (P), and a 0 negative (N). "
            "That is true (T) if the two rows agree, and otherwise false (F).",
            f"The {tn + fp} actual 0s are shared between TN (predicted 0) and FP (predicted 1). "
            f"The {fn + tp} actual 1s are shared between FN (predicted 0) and TP (predicted 1).",
            f"It flags {fp} of the 0s and {tp} of the 1s: **{tn}, {fp}, {fn}, {tp}**",
        ),
        mistakes=(
            Mistake((tn, fn, fp, tp), "swaps FP and FN: a false positive is predicted 1, wrongly."),
            Mistake((tp, fp, fn, tn), "swaps TP and TN: a true positive is a 1 in both rows."),
            Mistake((tp, fn, fp, tn), "is the textbook order: scikit-learn starts with TN."),
        ),
        example=_matrix_example(story, counts, "errors"),
    )


def _spaced(labels: list[int]) -> str:
    return "  ".join(map(str, labels))


def _matrix_example(story: Story, counts: Counts, focus: str) -> dict[str, str]:
    """Each cell's cases, with scores that fan out on its side of the threshold."""
    cases = [
        (actual, (5 + 50 * flagged + 10 * (place % 5)) / 100)
        for cell, count in enumerate(counts)
        for actual, flagged in [divmod(cell, 2)]
        for place in range(count)
    ]
    y_true, scores = zip(*cases, strict=True)
    return story.scored_example(
        "confusion-matrix", y_true, scores, threshold=0.5, focus=focus, controls="threshold"
    )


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
        example=_matrix_example(story, counts, focus),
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
        (SPECIFICITY, "you used TN where TP belongs"),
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
        (_RIGHTLY_CLEARED, "you used TN where TP belongs"),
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
        (PRECISION, "you used TP where TN belongs"),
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


def always_no_accuracy(rng: Random) -> Problem:
    story = rng.choice(STORIES)
    total = rng.choice((100, 200, 250, 500, 1000))
    positives = rng.randint(2, total // 8)
    negatives = total - positives
    accuracy = ACCURACY.of(Counts(tn=negatives, fn=positives))
    return draft(
        f"Of {total:,} {story.cases}, {positives} are **{story.positive}**. A lazy model calls "
        f"all {total:,} {story.negative}, without looking.\n\nWhat is its **accuracy**?",
        accuracy,
        given={"positives": positives, "negatives": negatives},
        steps=(
            "Accuracy is the share of all the calls that are right, whether they say yes or no.",
            f"It is wrong about each of the {positives} {story.positives}, and about no other.",
            f"({total:,} − {positives}) / {total:,} {result(accuracy)}",
        ),
        mistakes=(
            Mistake(positives / total, "is the error rate: you counted the wrong calls."),
            Mistake(0.0, "is the recall: it finds nothing, but a right no counts for accuracy."),
            Mistake(0.5, "would hold for even classes: here most cases are negative."),
        ),
        example=example("accuracy-paradox", positives=positives, negatives=negatives),
    )


def f1_from_rates(rng: Random) -> Problem:
    story = rng.choice(STORIES)
    right, found = rng.sample(_PERCENTAGES, 2)
    # The fewest cases that have this precision and this recall.
    cells = (right * found, (100 - right) * found, right * (100 - found))
    tp, fp, fn = (cell // math.gcd(*cells) for cell in cells)
    counts = Counts(tp=tp, fp=fp, fn=fn)
    p, r, f1 = (metric.of(counts) for metric in (PRECISION, RECALL, F1))
    return draft(
        f"{story.opening} Its precision is {p:g} and its recall is {r:g}.\n\nWhat is its **F1**?",
        f1,
        given={"precision": p, "recall": r},
        steps=(
            f"F1 is the harmonic mean of precision and recall: {harmonic_mean()}.",
            f"Here that is {harmonic_mean(f'{p:g}', f'{r:g}')}.",
            f"{2 * p * r:g} / {p + r:g} {result(f1)}",
        ),
        mistakes=(
            Mistake((p + r) / 2, "is the plain mean: F1 stays nearer to the smaller of the two."),
            Mistake(f1 / 2, "is half of F1: you left out the 2."),
        ),
        example=example("f1", tp=tp, fp=fp, fn=fn),
    )

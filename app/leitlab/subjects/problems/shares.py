"""Metrics that follow from a few shares, with no confusion matrix in sight."""

import math
from random import Random

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import ACCURACY, F1, PRECISION, RECALL
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import STORIES
from leitlab.subjects.problems.writing import draft, example, result

_PERCENTAGES = (10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 100)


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
            "F1 is the harmonic mean of precision and recall: 2 × P × R / (P + R).",
            f"Here that is 2 × {p:g} × {r:g} / ({p:g} + {r:g}).",
            f"{2 * p * r:g} / {p + r:g} {result(f1)}",
        ),
        mistakes=(
            Mistake((p + r) / 2, "is the plain mean: F1 stays nearer to the smaller of the two."),
            Mistake(f1 / 2, "is half of F1: you left out the 2."),
        ),
        example=example("f1", tp=tp, fp=fp, fn=fn),
    )

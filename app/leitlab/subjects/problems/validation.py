"""Problems on training and testing fairly: resampling, and averages over classes or folds.

The example of cross-validation grows trees of its own. It is given one feature, the problem's
prediction, which they learn to repeat: so the rows that it tests have the counts of the problem.
"""

from functools import partial
from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np

from leitlab.engine.arrays import Integers
from leitlab.engine.counts import Counts, count_classes
from leitlab.engine.metrics import F1, PRECISION, RECALL, average_of
from leitlab.engine.sampling import oversample, stratified_folds, undersample
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import STORIES
from leitlab.subjects.problems.writing import csv, draft, example, on_the_way, result, table
from leitlab.subjects.wording import formula, plain_mean, weighted_mean
from leitlab.text import number

# The classes are in a report's order, the alphabet's.
_SORTERS = (
    ("A garden camera names the birds that it sees", ("finch", "robin", "wren")),
    ("A robot sorts rubbish", ("glass", "metal", "paper")),
    ("An app names trees from their leaves", ("ash", "beech", "oak")),
    ("A help desk's model sorts messages", ("billing", "faults", "sales")),
)
_PER_FOLD = 10  # rows of each class
# TP and FP that make a short decimal of the precision.
_FOLDS = ((6, 2), (6, 4), (6, 0), (7, 3), (8, 2), (8, 0), (9, 1), (9, 3), (9, 6), (4, 1), (3, 1))


def _resampling(method: str, rng: Random) -> Problem:
    story = rng.choice(STORIES)
    common, rare = rng.randrange(80, 201, 5), rng.randint(8, 35)
    y = np.repeat([0, 1], [common, rare])
    sizes = {
        name: len(resample(y, y, random_state=0)[1])
        for name, resample in (("under", undersample), ("over", oversample))
    }
    rows = sizes[method]
    if method == "under":
        other, kept, changed = "over", story.positives, "dropped"
        idea = "Undersampling drops rows of the common class, until it is as small as the rare one."
    else:
        other, kept, changed = "under", story.negatives, "added"
        idea = "Oversampling draws rare rows again, until their class is as large as the other."
    # The example trains on half of each class, so it is given twice the rows.
    y_true = 2 * y.tolist()
    signal = [round(rng.gauss(50 + 15 * actual, 10)) for actual in y_true]
    return draft(
        f"You have {common} {story.negatives} and {rare} {story.positive} ones to train a model "
        f"on. You **{method}sample** until the classes are even.\n\n"
        "How many training rows are there now, in all?",
        rows,
        given={"common": common, "rare": rare},
        steps=(
            idea,
            f"The {rows // 2} {kept} stay as they are, and the other class comes to match them.",
            f"{rows // 2} + {rows // 2} {result(rows)}",
        ),
        mistakes=(
            Mistake(sizes[other], f"is what {other}sampling gives: you changed the wrong class."),
            Mistake(rows // 2, "is one class alone: count both."),
            Mistake(common - rare, f"is how many rows are {changed}, not how many there are now."),
            Mistake(common + rare, "is the number before resampling."),
        ),
        example=example(
            "resampling",
            data=csv(actual=story.labels(y_true), signal=signal),
            target="actual",
            positive=story.positive,
            method=method,
            show="rows",
            controls="method",
        ),
    )


undersampling = partial(_resampling, "under")
oversampling = partial(_resampling, "over")


def _average(average: str, rng: Random) -> Problem | None:
    opening, names = rng.choice(_SORTERS)
    matrix = _matrix(rng)
    if (2 * matrix.diagonal() <= matrix.sum(axis=0)).any():
        return None  # a prediction that is mostly wrong, which no useful model would make
    actual, predicted = np.divmod(np.arange(9).repeat(matrix.ravel()), 3)
    counts = count_classes(actual, predicted)
    scores, support = F1.of_each(counts).tolist(), counts.support.tolist()
    means = {way: average_of(F1.of_each(counts, 0), counts, way) for way in ("macro", "weighted")}
    terms = [f"{score:g}" for score in scores]
    if average == "macro":
        idea = "The macro average counts every class alike, whatever its support."
        weights, mean = [1, 1, 1], plain_mean(terms)
        mistake = Mistake(means["weighted"], "is the weighted average: macro ignores the support.")
    else:
        idea = "The weighted average counts each class as many times as its support."
        weights, mean = support, weighted_mean(support, terms)
        mistake = Mistake(means["macro"], "is the macro average: you left out the weights.")
    labels = np.array(names)
    shown = table(("", *names), ("F1", *(f"{f1:.2f}" for f1 in scores)), ("support", *support))
    return draft(
        f"{opening}. Its classification report says:\n\n{shown}\n\n"
        f"What is the **{average} average** of F1?",
        means[average],
        given={"f1": scores, "support": support},
        steps=(
            idea,
            f"Here that is {mean}.",
            f"{np.dot(weights, scores):g} / {sum(weights)} {result(means[average])}",
        ),
        mistakes=(mistake,),
        example=example(
            "report",
            data=csv(actual=labels[actual].tolist(), predicted=labels[predicted].tolist()),
            target="actual",
            predicted="predicted",
            focus=average,
            controls="focus,class",
        ),
    )


def _matrix(rng: Random) -> Integers:
    """Three classes. Mix-ups go both ways alike, so that each F1 is a short decimal."""
    matrix = np.diag(rng.sample((10, 20, 25, 50), 3))
    for one, other in combinations(range(3), 2):
        mixed = rng.randint(1, 4)
        matrix[[one, other], [one, other]] -= mixed
        matrix[[one, other], [other, one]] = mixed
    return matrix


macro_average = partial(_average, "macro")
weighted_average = partial(_average, "weighted")


def cross_validation(rng: Random) -> Problem:
    story = rng.choice(STORIES)
    metric, other = rng.sample((PRECISION, RECALL), 2)
    folds = [
        Counts(tn=_PER_FOLD - fp, fp=fp, fn=_PER_FOLD - tp, tp=tp)
        for tp, fp in rng.sample(_FOLDS, rng.randint(3, 5))
    ]
    pooled = Counts(*map(sum, zip(*folds, strict=True)))
    scores = [metric.of(fold) for fold in folds]
    mean = fmean(scores)
    mistakes = [
        Mistake(fmean(map(other.of, folds)), f"is the mean {other.name}: {formula(other)}."),
        Mistake(max(scores), "is the best fold alone: every fold counts."),
    ]
    if metric is PRECISION:  # for recall the two agree, since the folds have as many positives
        mistakes.append(Mistake(metric.of(pooled), "pools the counts: score each fold first."))
    y = np.array(story.labels([0, 1])).repeat(_PER_FOLD * len(folds))
    looks = y.copy()
    for fold, (_, rows) in zip(folds, stratified_folds(y, len(folds)), strict=True):
        looks[np.sort(rows)] = np.repeat(story.labels([0, 1, 0, 1]), fold)
    given = {cell: [getattr(fold, cell) for fold in folds] for cell in ("tp", "fp", "fn")}
    shown = table(
        ("fold", *range(1, len(folds) + 1)), *((cell.upper(), *row) for cell, row in given.items())
    )
    fractions = ", ".join("{}/{}".format(*metric.fraction(fold)) for fold in folds)
    return draft(
        f"A {story.model} that flags {story.positives} is cross-validated.\n\n{shown}\n\n"
        f"What is its **mean {metric.name}** over the folds?",
        mean,
        given={**given, "scoring": metric.name},
        steps=(
            f"Score each fold by itself, as {formula(metric)}. Then take the plain mean.",
            f"The folds score {fractions}.",
            f"{plain_mean(list(map(number, scores)))} {result(mean)}",
        ),
        mistakes=tuple(mistakes),
        checkpoints=tuple(
            on_the_way(
                1,
                f"the {metric.name} of fold {place}",
                metric.of(fold),
                Mistake(other.of(fold), f"is its {other.name}: {formula(other)}."),
            )
            for place, fold in enumerate(folds, 1)
        ),
        example=example(
            "cross-validation",
            data=csv(actual=y.tolist(), looks=looks.tolist()),
            target="actual",
            positive=story.positive,
            folds=len(folds),
            scoring=metric.name,
            controls="folds,fold,scoring",
        ),
    )

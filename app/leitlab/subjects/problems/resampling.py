"""How many training rows are left, or made, by evening out the classes."""

from functools import partial
from random import Random

import numpy as np

from leitlab.engine.sampling import oversample, undersample
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import STORIES
from leitlab.subjects.problems.writing import csv, draft, example, result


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
        ),
    )


undersampling = partial(_resampling, "under")
oversampling = partial(_resampling, "over")

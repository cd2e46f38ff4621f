"""Filling in a confusion matrix from labels."""

from random import Random

from leitlab.engine.counts import Counts, count_outcomes
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import STORIES, Story
from leitlab.subjects.problems.writing import draft


def confusion_matrix(rng: Random) -> Problem | None:
    story = rng.choice(STORIES)
    y_true = rng.choices((0, 1), k=rng.randint(9, 12))
    y_pred = [actual if rng.random() < 0.65 else 1 - actual for actual in y_true]
    tn, fp, fn, tp = counts = count_outcomes(y_true, y_pred)
    if not all(counts):
        return None
    return draft(
        f"A {story.model} checks {len(y_true)} {story.cases}: 1 is {story.positive}, and 0 is "
        f"{story.negative}.\n\n```\nactual     {_spaced(y_true)}\npredicted  {_spaced(y_pred)}\n```"
        "\n\nFill in its confusion matrix, in the order **TN, FP, FN, TP**.",
        tuple(counts),
        given={"y_true": y_true, "y_pred": y_pred},
        steps=(
            "Each column is one case. It is a P if it is predicted 1, and otherwise an N. "
            "It is a T if the two rows agree, and otherwise an F.",
            f"The {tn + fp} actual 0s are shared between TN (predicted 0) and FP (predicted 1). "
            f"The {fn + tp} actual 1s are shared between FN (predicted 0) and TP (predicted 1).",
            f"It flags {fp} of the 0s and {tp} of the 1s: **{tn}, {fp}, {fn}, {tp}**",
        ),
        mistakes=(
            Mistake((tn, fn, fp, tp), "swaps FP and FN: a false positive is predicted 1, wrongly."),
            Mistake((tp, fn, fp, tn), "is the textbook order: scikit-learn starts with TN."),
        ),
        example=matrix_example(story, counts, "errors"),
    )


def _spaced(labels: list[int]) -> str:
    return "  ".join(map(str, labels))


def matrix_example(story: Story, counts: Counts, focus: str) -> dict[str, str]:
    """Each cell's cases, with scores that fan out on its side of the threshold."""
    cases = [
        (actual, (5 + 50 * flagged + 10 * (place % 5)) / 100)
        for cell, count in enumerate(counts)
        for actual, flagged in [divmod(cell, 2)]
        for place in range(count)
    ]
    y_true, scores = zip(*cases, strict=True)
    return story.scored_example("confusion-matrix", y_true, scores, threshold=0.5, focus=focus)

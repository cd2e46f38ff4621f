"""Trees that predict a number: choosing their splits, and judging them."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from leitlab.engine.metrics import mean_squared_error, sum_squared_error
from leitlab.engine.working import Spread, variance_working
from leitlab.marking.problem import Checkpoint, Mistake, Problem
from leitlab.subjects.problems.stories import GUESSINGS
from leitlab.subjects.problems.writing import (
    bullets,
    comes_to,
    csv,
    draft,
    example,
    leads_to,
    on_the_way,
    repeated,
    result,
    rounded,
    table,
    weighted,
)
from leitlab.subjects.wording import VARIANCE, added, plain_mean, squared_miss

_BY_N = "divides by n − 1: a tree's variances divide by n."
# The children's sizes, and how far apart their means are: the parent's mean is then whole too.
_SHAPES = (
    *((2, 3, gap) for gap in (5, 10)),
    *((2, 4, gap) for gap in (3, 6, 9)),
    *((2, 6, gap) for gap in (4, 8)),
)


def _around(rng: Random, mean: int, size: int) -> list[int]:
    """Whole numbers with exactly this mean."""
    misses = [rng.randint(0, 4) for _ in range(size // 2)]
    return sorted(mean + miss for miss in (*misses, *(-miss for miss in misses), *[0] * (size % 2)))


def _variance_sum(group: Spread) -> str:
    squares = [f"{deviation**2:g}" for deviation in group.deviations]
    return f"mean {group.mean:g}, variance {plain_mean(squares)} {comes_to(group.variance)}"


def _sample_variance(group: Spread) -> float:
    return group.sum_of_squares / (group.size - 1)


def _variance_of(step: int, name: str, group: Spread) -> Checkpoint:
    return on_the_way(
        step,
        f"{name}'s variance",
        group.variance,
        Mistake(_sample_variance(group), _BY_N),
        Mistake(group.sum_of_squares, "is the sum of the squares: divide it by n."),
    )


def variance_reduction(rng: Random) -> Problem | None:
    story, low = rng.choice(GUESSINGS), rng.randint(5, 12)
    small, large, gap = rng.choice(_SHAPES)
    sizes = rng.sample((small, large), 2)
    values = [_around(rng, low, sizes[0]), _around(rng, low + gap, sizes[1])]
    work = variance_working(values)
    parent, children = work.parent, work.children
    variances = [child.variance for child in children]
    mean, worked = weighted(children, variances)
    if not leads_to(rounded(parent.variance) - worked, work.reduction):
        return None
    listed = (", ".join(map(str, each)) for each in values)
    data: dict[str, Sequence[object]] = {
        story.feature: repeated(story.categories, sizes),
        story.target: values[0] + values[1],
    }
    return draft(
        f"{story.opening} It splits a node by {story.feature}:\n"
        f"{bullets(story.categories, listed)}\n\nWhat is the **variance reduction**? "
        "Divide each variance by n, not by n − 1.",
        work.reduction,
        given={"values_by_child": values},
        steps=(
            "It is the parent's variance minus the size-weighted mean variance of the children. "
            f"A variance is {VARIANCE}.",
            f"The parent has {_variance_sum(parent)}.",
            f"The children:{bullets(story.categories, map(_variance_sum, children))}",
            f"So the reduction is {rounded(parent.variance):g} − {mean} {result(work.reduction)}",
        ),
        mistakes=(
            Mistake(
                parent.variance - fmean(variances),
                "takes the plain mean of the children: weight each by its size.",
            ),
            Mistake(
                _sample_variance(parent) - sum(c.weight * _sample_variance(c) for c in children),
                _BY_N,
            ),
            Mistake(
                work.weighted_variance, "is the variance that is left: take it from the parent's."
            ),
        ),
        checkpoints=(
            on_the_way(1, "the parent's mean", parent.mean),
            _variance_of(1, "the parent", parent),
            *(
                _variance_of(2, f"the {name} child", child)
                for name, child in zip(story.categories, children, strict=True)
            ),
        ),
        example=example(
            "split",
            criterion="variance",
            data=csv(**data),
            target=story.target,
            show="branches,table,working",
            controls="criterion",
        ),
    )


def sse(rng: Random) -> Problem:
    story, low = rng.choice(GUESSINGS), rng.randint(6, 15)
    high = low + rng.randint(4, 12)
    measures, left = sorted(rng.sample(range(1, 10), 4)), rng.randint(1, 3)
    cut = fmean(measures[left - 1 : left + 1])
    predicted = repeated((low, high), (left, len(measures) - left))
    misses = [rng.randint(-5, 5) for _ in measures]
    actual = [guess + miss for guess, miss in zip(predicted, misses, strict=True)]
    answer = round(sum_squared_error(actual, predicted))
    # The example holds out every second row, so each has a training twin that is on its step.
    data = {
        story.measure: repeated(measures, [2] * len(measures)),
        story.target: [value for pair in zip(predicted, actual, strict=True) for value in pair],
    }
    terms = added(map(squared_miss, actual, predicted))
    return draft(
        f"{story.opening} It says {low} if {story.measure} ≤ {cut:g}, and otherwise {high}. "
        "These four were held out:\n\n"
        f"{table((story.measure, f'actual {story.target}'), *zip(measures, actual, strict=True))}"
        "\n\nWhat is its **sum of squared errors** (SSE) on them?",
        answer,
        given={
            "cut": cut,
            "leaf_predictions": [low, high],
            "feature_values": measures,
            "actual": actual,
        },
        steps=(
            "Find what the tree predicts for each row. Square each miss, and add the squares.",
            f"It predicts {', '.join(map(str, predicted))}, which gives {terms}.",
            f"So the SSE is {added(miss**2 for miss in misses)} = **{answer}**",
        ),
        mistakes=(
            Mistake(mean_squared_error(actual, predicted), "is the mean: SSE does not divide."),
            Mistake(sum(map(abs, misses)), "adds the misses without squaring them."),
            Mistake(sum(misses) ** 2, "squares the total: square each miss first, and then add."),
        ),
        checkpoints=(
            on_the_way(1, "the four predictions", tuple(predicted)),
            on_the_way(1, "the four squared misses", tuple(miss**2 for miss in misses)),
        ),
        example=example(
            "regression-tree",
            leaves=2,
            data=csv(**data),
            target=story.target,
            controls="leaves,best-size",
        ),
    )

"""Problems on cases with scores: the cheapest threshold, a point of the ROC curve, and its area."""

from random import Random

from leitlab.engine.curves import best_threshold, rank
from leitlab.engine.metrics import FALSE_POSITIVE_RATE, PRECISION, RECALL, SPECIFICITY
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import STORIES, Story
from leitlab.subjects.problems.writing import draft, on_the_way, result, table
from leitlab.subjects.wording import added, auc_sum, cost_sum, formula

_AXES = {
    "x": (
        FALSE_POSITIVE_RATE,
        "false positive rate",
        [
            (SPECIFICITY, "is the specificity: the x axis is 1 minus that."),
            (RECALL, "is the true positive rate, which goes on the y axis."),
        ],
    ),
    "y": (
        RECALL,
        "true positive rate",
        [
            (FALSE_POSITIVE_RATE, "is the false positive rate, which goes on the x axis."),
            (PRECISION, "is the precision: you divided by those flagged, not by the positives."),
        ],
    ),
}


def cheapest_threshold(rng: Random) -> Problem | None:
    story = rng.choice(STORIES)
    fp_cost, fn_cost = rng.sample((1, 2, 3, 5, 10), 2)
    offered = [tenths / 10 for tenths in sorted(rng.sample(range(2, 10), 3))]
    # Every case scores 0.1 or one of the thresholds, and the higher scores hold more positives.
    sizes = zip([0.1, *offered], (16, 9, 6, 3), (2, 5, 7, 12), strict=True)
    cases = [
        (actual, score)
        for score, *most in sizes
        for actual in (0, 1)
        for _ in range(rng.randint(max(1, most[actual] // 3), most[actual]))
    ]
    y_true, scores = zip(*cases, strict=True)
    curve = best_threshold(y_true, scores, fp_cost=fp_cost, fn_cost=fn_cost)
    if curve.threshold not in offered or len(set(curve.costs.tolist())) < len(curve.costs):
        return None
    # The curve runs from flagging nothing down to flagging everything: the rest are on offer.
    fp, fn, costs = (each[-2:0:-1].tolist() for each in (curve.fp, curve.fn, curve.costs))
    names = [f"Threshold {threshold:g}" for threshold in offered]
    best = offered.index(curve.threshold)
    errors = [alarms + misses for alarms, misses in zip(fp, fn, strict=True)]
    fewest = errors.index(min(errors))
    if errors.count(errors[fewest]) > 1:
        return None
    slip = Mistake(names[fewest], "makes the fewest errors, but they do not all cost the same.")
    sums = [cost_sum(fp[at], fp_cost, fn[at], fn_cost) for at in range(3)]
    return draft(
        f"{story.opening} A false alarm costs {fp_cost}, and a miss costs {fn_cost}.\n\n"
        f"{table(('threshold', *offered), ('false alarms', *fp), ('misses', *fn))}\n\n"
        "Which of these is **cheapest**?",
        names[best],
        given={"thresholds": offered, "fp": fp, "fn": fn, "fp_cost": fp_cost, "fn_cost": fn_cost},
        steps=(
            f"Price the errors at each threshold: false alarms × {fp_cost} + misses × {fn_cost}.",
            f"From left to right, that is {sums[0]}, then {sums[1]}, then {sums[2]}.",
            f"These come to {costs[0]:g}, {costs[1]:g} and {costs[2]:g}. "
            f"The cheapest: **{names[best]}**",
        ),
        choices=tuple(names),
        mistakes=tuple(
            slip if at == fewest else Mistake(name, f"costs {costs[at]:g}, and another costs less.")
            for at, name in enumerate(names)
            if at != best
        ),
        checkpoints=tuple(
            on_the_way(
                1,
                f"the cost at {threshold:g}",
                round(costs[at]),
                Mistake(errors[at], "counts the errors: multiply each kind by its cost."),
                Mistake(fp[at] * fn_cost + fn[at] * fp_cost, "swaps the two costs."),
            )
            for at, threshold in enumerate(offered)
        ),
        example=story.scored_example(
            "threshold-cost",
            y_true,
            scores,
            threshold=offered[1],
            fp_cost=fp_cost,
            fn_cost=fn_cost,
            controls="threshold,fp_cost,fn_cost,best",
        ),
    )


def roc_point(rng: Random) -> Problem | None:
    story, axis = rng.choice(STORIES), rng.choice("xy")
    metric, name, mistaken = _AXES[axis]
    y_true, scores = _cases(rng, *rng.choices((4, 5, 6, 8), k=2))
    threshold = rng.randint(3, 7) / 10
    counts = rank(y_true, scores).counts_at(threshold)
    if not all(counts) or counts.tp * counts.tn <= counts.fp * counts.fn:  # no better than chance
        return None
    top, bottom = metric.fraction(counts)
    judged = story.negatives if axis == "x" else story.positives
    return draft(
        f"{_told(story, y_true, scores)}\n\nFlagging scores of {threshold:g} or more gives one "
        f"point of its ROC curve. What is that point's **{axis}**?",
        metric.of(counts),
        given={"y_true": y_true, "scores": scores, "threshold": threshold, "axis": axis},
        steps=(
            f"The {axis} axis of an ROC curve is the {name}: {formula(metric)}.",
            f"Only the {bottom} {judged} count. How many of them score {threshold:g} or more?",
            f"It flags {top} of them: {top} / {bottom} {result(metric.of(counts))}",
        ),
        mistakes=tuple(Mistake(other.of(counts), why) for other, why in mistaken),
        example=story.scored_example(
            "roc", y_true, scores, threshold=threshold, controls="threshold"
        ),
    )


def auc(rng: Random) -> Problem | None:
    story = rng.choice(STORIES)
    y_true, scores = _cases(rng, rng.randint(3, 4), rng.randint(3, 5))
    negatives, positives = ranking = rank(y_true, scores)
    area, (won, pairs) = ranking.auc(), ranking.pairs_won()
    if not 0.5 < area < 1:
        return None
    wins = negatives.searchsorted(positives)[::-1].tolist()
    ties = round(2 * (won - sum(wins)))
    mistakes = [Mistake(1 - area, "is 1 − AUC: you counted the pairs that the positive loses.")]
    if ties:
        mistakes += [
            Mistake(sum(wins) / pairs, "counts a tie as a loss: it is worth half."),
            Mistake((sum(wins) + ties) / pairs, "counts a tie as a win: it is worth half."),
        ]
    return draft(
        f"{_told(story, y_true, scores)}\n\nWhat is its **AUC**, the area under its ROC curve?",
        area,
        given={"y_true": y_true, "scores": scores},
        steps=(
            f"Pair each of the {story.positives} with each {story.negative} one. AUC is the share "
            "of pairs in which the first scores higher, a tie counting half.",
            f"There are {len(positives)} × {len(negatives)} = {pairs} pairs. The "
            f"{story.positive} ones win {added(wins)}, and tie {ties or 'none'}.",
            f"{auc_sum(sum(wins), ties, pairs)} {result(area)}",
        ),
        mistakes=tuple(mistakes),
        checkpoints=(
            on_the_way(
                1,
                "the number of pairs",
                pairs,
                Mistake(len(scores), "adds the two classes: multiply them."),
            ),
            on_the_way(1, f"the pairs that the {story.positive} one wins outright", sum(wins)),
            on_the_way(1, "the pairs that tie", ties),
        ),
        example=story.scored_example("auc", y_true, scores, focus="pairs", controls="focus,case"),
    )


def _cases(rng: Random, positives: int, negatives: int) -> tuple[list[int], list[float]]:
    """Labels and scores: the positives and then the negatives, each from the highest down."""
    high = sorted(rng.choices(range(2, 10), k=positives), reverse=True)
    low = sorted(rng.choices(range(1, 8), k=negatives), reverse=True)
    return [1] * positives + [0] * negatives, [tenths / 10 for tenths in high + low]


def _told(story: Story, y_true: list[int], scores: list[float]) -> str:
    width = max(len(story.positive), len(story.negative))
    split = sum(y_true)
    lines = "\n".join(
        f"{name:{width}}  {'  '.join(map(str, own))}"
        for name, own in ((story.positive, scores[:split]), (story.negative, scores[split:]))
    )
    return (
        f"A {story.model} scores {len(scores)} {story.cases} by how likely they are to be "
        f"**{story.positive}**.\n\n```\n{lines}\n```"
    )

"""Problems on pruning a branch: an upper split, with one or two splits below it."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from leitlab.engine.trees import Tree, grow_tree, prune_reduced_error, pruning_path
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import SORTINGS
from leitlab.subjects.problems.writing import (
    csv,
    draft,
    equals,
    example,
    on_the_way,
    repeated,
    to_try,
)
from leitlab.subjects.samples import Sample, halves
from leitlab.subjects.wording import net_gain, signed

_KEEP, _TRIM, _PRUNE = _CHOICES = ("keep it", "prune only part of it", "prune it")
_HELD_OUT = 100  # so that the example's percentages are counts too
_WORK_UP = "Work up from the bottom: a split stays if it gains, with what stays below it."


def _evenly(write: Callable[[str, Random], Problem | None], rng: Random) -> Problem:
    """Each choice is right as often as any other, however rarely the numbers lead to it."""
    wanted = rng.choice(_CHOICES)
    while not (problem := write(wanted, rng)):
        pass
    return problem


def _total(upper: int, lower: Sequence[int]) -> int:
    return upper + sum(gain for gain in lower if gain > 0)


def _is_tied(upper: int, lower: Sequence[int]) -> bool:
    return not all((upper, *lower, _total(upper, lower)))


def _outcome(whole: Tree, pruned: Tree) -> str:
    return {whole.n_leaves: _KEEP, 1: _PRUNE}.get(pruned.n_leaves, _TRIM)


def _last_step(answer: str, upper: int, lower: Sequence[int]) -> str:
    kept = [gain for gain in lower if gain > 0]
    cut = "" if len(kept) == len(lower) else "A lower split that loses is cut. "
    total = signed(_total(upper, lower))
    if kept:
        terms = "".join(f" + {gain}" for gain in kept)
        gains = f"{signed(upper)}{terms} = {total}"
        return f"{cut}With what stays below it, the upper one gains {gains}, so **{answer}**"
    return f"{cut}That leaves the upper one alone, at {total}, so **{answer}**"


def _mistakes(answer: str, upper: int, lower: Sequence[int]) -> tuple[Mistake, ...]:
    reasons = {
        _KEEP: "keeps a lower split that loses: judge each of those by itself first."
        if min(lower) < 0
        else "looks below alone: nothing there can stay without the upper split, which loses more.",
        _TRIM: "cuts a lower split that pays."
        if answer == _KEEP
        else "leaves the upper split, which loses even with all that pays below it.",
        _PRUNE: "is what early stopping does: pruning judges a split with all that is below it."
        if upper < 0
        else "throws away an upper split that pays by itself.",
    }
    return tuple(Mistake(choice, why) for choice, why in reasons.items() if choice != answer)


def _table(training: Sample, held_out: Sample) -> str:
    """The example holds out its own half of a table, so the rows are put where it will look."""
    kinds = np.sort(np.concatenate([training.y, held_out.y]))
    columns = {name: np.empty(len(kinds), dtype=int) for name in training.X}
    places = halves(Sample({"row": np.arange(len(kinds))}, kinds))
    for half, rows in zip(places, (training, held_out), strict=True):
        by_class = half.X["row"][half.y.argsort(kind="stable")]
        for name, column in columns.items():
            column[by_class] = rows.X[name][rows.y.argsort(kind="stable")]
    return csv(**{name: column.tolist() for name, column in columns.items()}, kind=kinds)


def prune(rng: Random) -> Problem:
    return _evenly(_on_held_out_rows, rng)


def _on_held_out_rows(wanted: str, rng: Random) -> Problem | None:
    story = rng.choice(SORTINGS)
    upper_fixes, upper_breaks = rng.randint(6, 20), rng.randint(4, 24)
    lower_fixes, lower_breaks = rng.randint(1, upper_breaks), rng.randint(1, upper_fixes)
    upper, lower = upper_fixes - upper_breaks, lower_fixes - lower_breaks
    if _is_tied(upper, [lower]):
        return None
    # Three ranges of one number. The tree says the common class, then the rare one past the upper
    # split, and the common one again past the lower.
    commons = _HELD_OUT - upper_fixes
    kinds = np.repeat(story.classes[:2], [commons, upper_fixes])

    def rows(*counts: int) -> Sample:
        return Sample({story.measures[0]: np.repeat([1, 2, 3] * 2, counts)}, kinds)

    training = rows(commons - 3, 0, 3, 0, upper_fixes, 0)
    held = rows(
        *(commons - upper_breaks, upper_breaks - lower_fixes, lower_fixes),
        *(0, upper_fixes - lower_breaks, lower_breaks),
    )
    tree = grow_tree(training.X, training.y)
    answer = _outcome(tree, prune_reduced_error(tree, held.X, held.y))
    if answer != wanted:
        return None
    return draft(
        f"{story.opening} One branch is a split with a second split below it. Of {_HELD_OUT} "
        f"held-out {story.rows}, the upper split puts {upper_fixes} right that were wrong, and "
        f"spoils {upper_breaks} that were right. The lower split then puts {lower_fixes} right, "
        f"and spoils {lower_breaks}.\n\nWhat should **post-pruning** do with the branch?",
        answer,
        given={
            "held_out_rows": _HELD_OUT,
            "upper_split": {"made_right": upper_fixes, "made_wrong": upper_breaks},
            "lower_split": {"made_right": lower_fixes, "made_wrong": lower_breaks},
        },
        steps=(
            f"A split gains the rows that it puts right, minus those that it spoils. {_WORK_UP}",
            f"The lower split gains {net_gain(lower_fixes, lower_breaks)}. The upper "
            f"one alone gains {net_gain(upper_fixes, upper_breaks)}.",
            _last_step(answer, upper, [lower]),
        ),
        choices=_CHOICES,
        mistakes=_mistakes(answer, upper, [lower]),
        checkpoints=(
            on_the_way(1, "the lower split's gain", lower),
            on_the_way(1, "the upper split's own gain", upper),
        ),
        example=example(
            "pruning",
            data=_table(training, held),
            target="kind",
            controls="step",
            **to_try(
                "Each 1% of held-out error is one row. What does the cut at step 1 do to it?",
                f"It {'rises' if lower > 0 else 'falls'} by {abs(lower)} points, which the lower "
                f"split had {'gained' if lower > 0 else 'lost'}.",
            ),
        ),
    )


def cost_complexity(rng: Random) -> Problem:
    return _evenly(_at_a_price, rng)


def _at_a_price(wanted: str, rng: Random) -> Problem | None:
    story, price = rng.choice(SORTINGS), rng.randint(3, 15)
    # Rows at the corners of a square. One odd corner takes two splits, and two opposite ones three.
    corners, sizes = rng.choice(((1, 0, 0, 0), (1, 0, 0, 1))), rng.choices(range(4, 31), k=4)
    places = np.repeat([[1, 1, 2, 2], [1, 2, 1, 2]], sizes, axis=1)
    kinds = repeated((story.classes[odd] for odd in corners), sizes)
    rows = Sample(dict(zip(story.measures, places, strict=True)), np.array(kinds))
    tree, alpha = grow_tree(rows.X, rows.y), price / sum(sizes)
    exact = tree.impurity_removed[tree.shape.n_children > 0]
    first, *below = removed = [round(each) for each in exact.tolist()]
    upper, lower = first - price, [each - price for each in below]
    # Too near a tie, the rounded numbers that are shown could lead to another answer.
    if _is_tied(upper, lower) or abs(_total(upper, lower)) < len(removed) / 2:
        return None
    path = pruning_path(tree)
    step = path.step_at(alpha)
    answer = _outcome(tree, path.tree(step))
    if answer != wanted:
        return None
    told = (
        f"One child is pure, and a split of the other removes about {below[0]}"
        if len(below) == 1
        else f"Splits of its two children remove about {below[0]} and {below[1]}"
    )
    names = ["the lower"] if len(below) == 1 else ["the first lower", "the second lower"]
    return draft(
        f"{story.opening} A branch's upper split parts {sum(sizes)} of them, and removes about "
        f"{first} of impurity (rows × Gini). {told}. Every extra leaf costs {price}.\n\n"
        "What should **cost-complexity pruning** do with the branch?",
        answer,
        given={
            "rows": sum(sizes),
            "impurity_removed_by_split": removed,
            "price_per_leaf": price,
            "class_and_rows_by_corner": [list(each) for each in zip(corners, sizes, strict=True)],
        },
        steps=(
            f"Each split adds one leaf, so it gains what it removes minus the price. {_WORK_UP}",
            f"Below, that is {', and '.join(net_gain(each, price) for each in below)}. The upper "
            f"split alone gains {net_gain(first, price)}.",
            _last_step(answer, upper, lower),
        ),
        choices=_CHOICES,
        mistakes=_mistakes(answer, upper, lower),
        checkpoints=tuple(
            on_the_way(
                1, f"{name} split's own gain", gain, Mistake(gain + price, "leaves out the price.")
            )
            for name, gain in zip([*names, "the upper"], [*lower, upper], strict=True)
        ),
        example=example(
            "pruning",
            data=_table(rows, rows),
            target="kind",
            step=step,
            show="tree,working",
            controls="step",
            **to_try(
                f"Your price for each row is {price}/{sum(sizes)} {equals(alpha)}. Which steps "
                "have a lower α, and so are taken?",
                f"Those up to step {step}."
                if step
                else "None: every cut loses more than it saves.",
            ),
        ),
    )

"""Whether a branch pays: on held-out rows, or at a price for each leaf."""

from random import Random

import numpy as np

from leitlab.engine.trees import grow_tree, prune_reduced_error
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.gallery.pruning import xor_rows
from leitlab.subjects.problems.tree_stories import SORTINGS
from leitlab.subjects.problems.tree_writing import repeated
from leitlab.subjects.problems.writing import csv, draft, example
from leitlab.subjects.trees.samples import Sample, halves

_KEEP, _PRUNE = _CHOICES = ("keep it", "prune it")
_HELD_OUT = 100  # so that the example's percentages are counts too


def _signed(gain: int) -> str:
    return f"{gain:+}".replace("-", "−")


def _verdict(kept: bool, total: str, forgotten: str) -> tuple[str, str, tuple[Mistake]]:
    """The answer, the last step, and what is wrong with the other choice."""
    if kept:
        early = "is what early stopping does: pruning judges a split with all that is below it."
        return _KEEP, f"{total}. The branch pays, so **{_KEEP}**", (Mistake(_PRUNE, early),)
    return _PRUNE, f"{total}. The branch loses, so **{_PRUNE}**", (Mistake(_KEEP, forgotten),)


def prune(rng: Random) -> Problem:
    story = rng.choice(SORTINGS)
    loss, gain = rng.sample(range(2, 13), 2)
    lower_spoils = rng.randint(2, 5)
    upper_mends = lower_spoils + gain + rng.randint(1, 4)
    lower_mends, upper_spoils = lower_spoils + gain, upper_mends + loss
    # Three ranges of one number. The tree says the common class, then the rare one past the upper
    # split, and the common one again past the lower.
    common, rare = story.classes[:2]
    commons = _HELD_OUT - upper_mends
    held_out = {
        common: (commons - upper_spoils, upper_spoils - lower_mends, lower_mends),
        rare: (0, upper_mends - lower_spoils, lower_spoils),
    }
    training = {common: (commons - 3, 0, 3), rare: (0, upper_mends, 0)}
    kinds = np.repeat([common, rare], [2 * commons, 2 * upper_mends])
    # The example holds out its own half of the table, so the rows are put where it will look.
    learnt, held = halves(Sample({"row": np.arange(len(kinds))}, kinds))
    x = np.empty(len(kinds), dtype=int)
    for half, counts in ((learnt, training), (held, held_out)):
        for kind, sizes in counts.items():
            x[half.X["row"][half.y == kind]] = repeated((1, 2, 3), sizes)
    tree = grow_tree(x[learnt.X["row"], None], learnt.y)
    answer, last, mistakes = _verdict(
        prune_reduced_error(tree, x[held.X["row"], None], held.y).n_leaves > 1,
        f"Together they gain {_signed(-loss)} + {gain} = {_signed(gain - loss)}",
        "looks at the lower split alone: it cannot stay without the upper one, which loses more.",
    )
    return draft(
        f"{story.opening} One branch is a split with a second split below it. Of {_HELD_OUT} "
        f"held-out {story.rows}, the upper split puts {upper_mends} wrong answers right, and makes "
        f"{upper_spoils} right ones wrong. The lower split then puts {lower_mends} right, and "
        f"makes {lower_spoils} wrong.\n\nWhat should **post-pruning** do with the branch?",
        answer,
        given={
            "held_out_rows": _HELD_OUT,
            "upper_split": {"made_right": upper_mends, "made_wrong": upper_spoils},
            "lower_split": {"made_right": lower_mends, "made_wrong": lower_spoils},
        },
        steps=(
            "Work up from the bottom. A split stays if it, with what stays below it, puts more "
            "held-out rows right than it makes wrong.",
            f"The lower split gains {lower_mends} − {lower_spoils} = {_signed(gain)}. The upper "
            f"one alone gains {upper_mends} − {upper_spoils} = {_signed(-loss)}.",
            last,
        ),
        choices=_CHOICES,
        mistakes=mistakes,
        example=example(
            "pruning",
            data=csv(**{story.measures[0]: x.tolist()}, kind=kinds),
            target="kind",
            **{"try": "Step 0 keeps the whole branch. Each 1% of held-out error is one row."},
        ),
    )


def cost_complexity(rng: Random) -> Problem:
    story, corner = rng.choice(SORTINGS), rng.randint(13, 30)
    price = round(2 * corner / 3) + rng.choice((-1, 1)) * rng.randint(1, 3)
    rows = xor_rows(corner)
    upper, lower = rng.sample(list(story.features), 2)
    answer, last, mistakes = _verdict(
        grow_tree(rows.X, rows.y, ccp_alpha=price / len(rows.y)).n_leaves > 1,
        f"Together they gain {_signed(-price)} + 2 × {corner - price} = "
        f"{_signed(2 * corner - 3 * price)}",
        "charges only the two lower splits: the first one adds a leaf too.",
    )
    return draft(
        f"{story.opening} A branch splits {len(rows.y)} of them by {upper}, which removes no "
        f"impurity. Each of the two children then splits by {lower}, which removes {corner} "
        f"apiece (rows × Gini). Every extra leaf costs {price}.\n\n"
        "What should **cost-complexity pruning** do with the branch?",
        answer,
        given={
            "rows": len(rows.y),
            "impurity_removed_by_split": [0, corner, corner],
            "price_per_leaf": price,
        },
        steps=(
            "Each split adds one leaf, so it gains what it removes minus the price. A branch "
            "stays if its splits gain in all.",
            f"The first split gains 0 − {price} = {_signed(-price)}. Each of the next two gains "
            f"{corner} − {price} = {_signed(corner - price)}.",
            last,
        ),
        choices=_CHOICES,
        mistakes=mistakes,
        example=example("pruning", view="xor", corner=corner, price=price),
    )

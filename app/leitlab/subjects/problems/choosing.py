"""Which question a tree asks, and where its questions send a row."""

from random import Random
from statistics import fmean
from typing import Any

from leitlab.engine.trees import Tree, grow_tree
from leitlab.engine.working import GiniWorking, gini_working
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.tree_stories import SORTINGS
from leitlab.subjects.problems.tree_writing import (
    bullets,
    leads_to,
    rounded,
    split_example,
    weighted,
)
from leitlab.subjects.problems.writing import csv, draft, equals, example, table
from leitlab.text import number

_CLEAR_LEAD = 0.015  # between two scores, so that rounding on paper cannot change their order


def best_split(rng: Random) -> Problem | None:
    story, size = rng.choice(SORTINGS), rng.choice((10, 12))
    first = rng.randint(4, size - 4)
    splits = {name: _parted(rng, first, size - first) for name in story.features}
    works = {name: gini_working(counts) for name, counts in splits.items()}
    scores = {name: work.weighted_impurity for name, work in works.items()}
    means = {
        name: weighted(work.children, [child.impurity for child in work.children])
        for name, work in works.items()
    }
    best, middle, worst = sorted(scores, key=scores.__getitem__)
    lead = min(scores[middle] - scores[best], scores[worst] - scores[middle])
    if lead < _CLEAR_LEAD or not scores[best]:  # a perfect split needs no working
        return None
    if not all(leads_to(means[name][1], scores[name]) for name in scores):
        return None
    rows = [(name, *(f"{a} + {b}" for a, b in counts)) for name, counts in splits.items()]
    impurities = (
        " and ".join(f"{rounded(child.impurity):g}" for child in work.children)
        for work in works.values()
    )
    sums = (f"{means[name][0]} {equals(score)}" for name, score in scores.items())
    return draft(
        f"{story.opening} A node of {size} can be split in three ways. Each child is given as "
        f"{story.classes[0]} + {story.classes[1]}.\n\n"
        f"{table(('split by', 'one child', 'the other'), *rows)}\n\n"
        "Which is the **best split** by Gini?",
        best,
        given={"class_counts_by_feature_and_child": splits},
        steps=(
            "Find each child's impurity, 1 − Σp², and weight the two by size. The lowest wins.",
            f"The children's impurities:{bullets(works, impurities)}",
            f"Weighted by size:{bullets(works, sums)}\n\nSo the best is **{best}**",
        ),
        choices=tuple(splits),
        mistakes=tuple(Mistake(name, _why_not(name, works, worst)) for name in (middle, worst)),
        example=split_example("gini", story.classes, story.features, splits),
    )


def _parted(rng: Random, first: int, second: int) -> list[list[int]]:
    """A node with these counts of two classes, dealt into two children of at least two rows."""
    size = rng.randint(2, first + second - 2)
    left = rng.randint(max(0, size - second), min(first, size))
    return [[left, size - left], [first - left, second - size + left]]


def _why_not(name: str, works: dict[str, GiniWorking], worst: str) -> str:
    plain = {key: fmean(child.impurity for child in work.children) for key, work in works.items()}
    if rounded(plain[name]) == rounded(min(plain.values())):
        return "is lowest on the plain mean of the children: weight each by its size."
    if name == worst:
        return "has the highest impurity: highest wins only for purity."
    return f"leaves {number(works[name].weighted_impurity)}, and another split leaves less."


def tree_prediction(rng: Random) -> Problem | None:
    story = rng.choice(SORTINGS)
    across, up = story.measures
    # Two rows of each class, in a box of their own: a wall, and a shelf on each side of it.
    wall = rng.randint(5, 14)
    points = [
        (wall + side * rng.randint(1, 4), shelf + level * rng.randint(1, 4))
        for side, shelf in zip((-1, 1), rng.sample(range(5, 15), 2), strict=True)
        for level in (-1, -1, 1, 1)
    ]
    kinds = [name for name in rng.sample(story.classes, 4) for _ in range(2)]
    columns = dict(zip((across, up), zip(*points, strict=True), strict=True))
    tree = grow_tree(columns, kinds)
    if (tree.n_leaves, tree.depth) != (4, 2):
        return None
    place = rng.randrange(len(points))
    row = {name: values[place] for name, values in columns.items()}
    top, lower = tree.path(row)
    first, second = (story.measures[tree.shape.feature[step.node]] for step in (top, lower))
    answer = str(tree.prediction[lower.child])
    return draft(
        f"{story.opening} What does it **predict** for one with {across} {row[across]} and {up} "
        f"{row[up]}?\n\n{_outline(tree)}",
        answer,
        given={"tree": _nested(tree, 0), "row": row},
        steps=(
            "Start at the root, and follow the branch that is true of the row until it ends.",
            f"With {first} {row[first]}, it takes the branch {top.condition}.",
            f"With {second} {row[second]}, it takes {lower.condition}, to the leaf **{answer}**",
        ),
        choices=story.classes,
        mistakes=tuple(
            Mistake(
                str(tree.prediction[leaf]),
                f"lies under {tree.condition(leaf if node == top.child else node)}, which is not "
                "true of this one.",
            )
            for node in tree.children(0)
            for leaf in tree.children(node)
            if leaf != lower.child
        ),
        example=example(
            "tree", view="follow", row=place + 1, data=csv(**columns, kind=kinds), target="kind"
        ),
    )


def _outline(tree: Tree) -> str:
    return "\n".join(
        f"- {tree.condition(node)}"
        if tree.children(node)
        else f"  - {tree.condition(node)}: {tree.prediction[node]}"
        for node in tree.walk()
        if node
    )


def _nested(tree: Tree, node: int) -> dict[str, Any] | str:
    if not (split := tree.split(node)):
        return str(tree.prediction[node])
    left, right = (_nested(tree, child) for child in tree.children(node))
    feature = tree.data.features[split.feature].name
    return {"feature": feature, "cut": split.thresholds[0], "at_or_below": left, "above": right}

"""Problems on whole trees: where a row goes, and whether a limit allows a split."""

from random import Random
from typing import Any, NamedTuple

from leitlab.engine.trees import Tree, grow_tree
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.stories import SORTINGS
from leitlab.subjects.problems.writing import csv, draft, example, repeated
from leitlab.text import plural

_YES_OR_NO = ("yes", "no")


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
            "tree",
            view="follow",
            row=place + 1,
            data=csv(**columns, kind=kinds),
            target="kind",
            controls="row,asked",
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


class _Case(NamedTuple):
    """A limit, and a node that is just within it or just past it."""

    value: float
    depth: int
    children: tuple[int, int]
    rule: str
    working: str
    slip: str  # the diagnosis of the wrong answer


def _max_depth(rng: Random, rows: int) -> _Case:
    depth = rng.randint(1, 2)
    return _Case(
        depth + rng.randint(0, 1),
        depth,
        (rng.randint(2, 9), rng.randint(2, 9)),
        "`max_depth` is the most questions on any path. The root has depth 0.",
        f"The node has depth {depth}, so its children would have depth {depth + 1}.",
        "miscounts the depth: count the questions down to the children, not the levels.",
    )


def _max_leaf_nodes(rng: Random, rows: int) -> _Case:
    depth = rng.randint(1, 2)
    leaves = depth + 1
    return _Case(
        leaves + rng.randint(0, 1),
        depth,
        (rng.randint(2, 9), rng.randint(2, 9)),
        "`max_leaf_nodes` is the most leaves. A split turns one leaf into two.",
        f"The tree would have {leaves} − 1 + 2 = {leaves + 1} leaves.",
        "miscounts the leaves: a split adds one, and the limit itself may be reached.",
    )


def _least_rows(rng: Random, rows: int, percents: tuple[int, ...]) -> tuple[float, int, str]:
    """A limit as a count or a fraction, a size on either side of it, and the limit in words."""
    percent = rng.choice(percents)
    least = -(-percent * rows // 100)
    size = least + rng.randint(-2, 1)
    if rng.random() < 0.5:
        return least, size, f"A whole number is a count, so the limit is {least} rows."
    return (
        percent / 100,
        size,
        f"A decimal is a fraction of all the rows, rounded up: {percent / 100} × {rows} = "
        f"{percent * rows / 100:g}, so {least}.",
    )


def _slip(value: float, tested: str) -> str:
    fraction = " A decimal is a fraction of all the training rows, rounded up."
    return (
        f"misreads the limit: it is the fewest rows allowed in {tested}."
        f"{fraction * isinstance(value, float)}"
    )


def _min_samples_split(rng: Random, rows: int) -> _Case:
    value, size, limit = _least_rows(rng, rows, (10, 20, 25))
    left = rng.randint(1, size - 1)
    return _Case(
        value,
        1,
        (left, size - left),
        "`min_samples_split` is the fewest rows that a node needs to be split.",
        f"{limit} The node has {size}.",
        _slip(value, "the node, whatever its children"),
    )


def _min_samples_leaf(rng: Random, rows: int) -> _Case:
    value, size, limit = _least_rows(rng, rows, (5, 10))
    left, right = rng.sample((size, size + rng.randint(3, 9)), 2)
    return _Case(
        value,
        1,
        (left, right),
        "`min_samples_leaf` is the fewest rows that a split may leave in a child.",
        f"{limit} The smaller child has {size}.",
        _slip(value, "each child"),
    )


_CASES = {
    "max_depth": _max_depth,
    "max_leaf_nodes": _max_leaf_nodes,
    "min_samples_split": _min_samples_split,
    "min_samples_leaf": _min_samples_leaf,
}


def split_allowed(rng: Random) -> Problem:
    story, rows = rng.choice(SORTINGS), rng.choice((50, 64, 75, 80, 90, 100, 125))
    name = rng.choice(list(_CASES))
    case = _CASES[name](rng, rows)
    # A tree that has such a node: each question above it parts one larger class from the rest.
    others = rows - sum(case.children)
    above = [others] if case.depth == 1 else [others - others // 3, others // 3]
    sizes = [*above, *case.children]
    places, kinds = repeated(range(len(sizes)), sizes), repeated(story.classes, sizes)
    columns = {
        f"q{question + 1}": [int(place > question) for place in places]
        for question in range(case.depth + 1)
    }
    limit: dict[str, Any] = {name: case.value}
    allowed = grow_tree(columns, kinds, **limit).n_leaves == len(sizes)
    answer, wrong = _YES_OR_NO if allowed else _YES_OR_NO[::-1]
    return draft(
        f"A tree is growing on {rows} {story.rows}, and its only limit is `{name}={case.value}`. "
        f"So far it has {case.depth + 1} leaves. One of them, {plural(case.depth, 'question')} "
        f"below the root, holds {sum(case.children)}, and a split would part those into "
        f"{case.children[0]} and {case.children[1]}.\n\nIs that split **allowed**?",
        answer,
        given={
            "limit": limit,
            "training_rows": rows,
            "leaves_so_far": case.depth + 1,
            "node_depth": case.depth,
            "child_sizes": list(case.children),
        },
        steps=(
            case.rule,
            case.working,
            f"That {'keeps to' if allowed else 'breaks'} the limit, so **{answer}**",
        ),
        choices=_YES_OR_NO,
        mistakes=(Mistake(wrong, case.slip),),
        example=example(
            "tree",
            view="limits",
            data=csv(**columns, kind=kinds),
            target="kind",
            controls=",".join(_CASES),
            **{"max_depth": "none", **limit},
        ),
    )

"""The views `bag` and `features`: the two kinds of chance that make the trees differ."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Floats, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Forest, Tree
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Bar,
    Bars,
    Cell,
    Panel,
    Part,
    Pile,
    Piles,
    Scene,
    Stack,
    Table,
)
from leitlab.subjects.gallery.forest.vote import TREES, choose_features
from leitlab.subjects.piles import has_names, row_name
from leitlab.subjects.samples import (
    all_rows,
    grown_forest,
)
from leitlab.subjects.tree_panels import (
    class_bar,
    class_key,
    class_name,
    tone_groups,
    tone_of,
    tree_panel,
)
from leitlab.subjects.wording import percent
from leitlab.text import plural

_MOST_NAMED, _MOST_SPLITS, _MOST_COLUMNS, _MOST_BARS = 20, 4, 4, 5


def bag_view(title: str, knobs: Knobs, data: Dataset, seed: int) -> Scene:
    which, rows = knobs.whole("tree", range(1, TREES + 1), 1), len(data.y)
    features = math.isqrt(len(data.feature_names))
    forest = grown_forest(all_rows(data), TREES, features, seed, knobs.on_status)
    tree, noun = forest.trees[which - 1], "toys" if has_names(data) else "rows"
    bags = np.array([each.data.weights for each in forest.trees])
    bag, missed = bags[which - 1], (bags == 0).mean(axis=1)
    left_out, expected = int((bag == 0).sum()), (1 - 1 / rows) ** rows
    piles = [
        _pile(f"In the bag: {rows - left_out:,} different", data, tree, np.flatnonzero(bag)),
        replace(_pile(f"Left out: {left_out:,}", data, tree, np.flatnonzero(bag == 0)), lit=True),
    ]
    title = f"Bag {which}, {rows:,} draws: {class_key(tree, data.target)}"
    shares = {"this bag": missed[which - 1], f"{TREES} bags": missed.mean(), "in theory": expected}
    bars = [Bar(name, [Part("", it, "accent")], percent(it)) for name, it in shares.items()]
    below: list[Panel | Stack] = [Bars("Left out", bars, 1, name="share")]
    if knobs.shows("votes"):
        below.append(_votes(knobs, data, forest, bags))
    drawn = [tree_panel(tree, f"Tree {which}")] if knobs.shows("tree") else []
    return Scene(
        title,
        [[Piles(title, [piles], name="bag"), *drawn], below],
        f"Each draw is put back, so some {noun} come up again and {left_out:,} of {rows:,} never "
        "do. Those can test this tree.",
        "Look through the bags. About what share is left out?",
        {
            "in_bag": rows - left_out,
            "left_out": left_out,
            "left_out_share": missed[which - 1],
            "mean_left_out": missed.mean(),
            "most_copies": bag.max(),
        },
        try_answer=f"(1 − 1/{rows})^{rows} = {percent(expected)}. With many rows it is 1/e, 37%.",
    )


def _pile(label: str, data: Dataset, tree: Tree, rows: Integers) -> Pile:
    """The rows that were drawn most often come first."""
    copies = tree.data.weights.astype(int)
    things = [
        Cell(
            row_name(data, row) + f" ×{copies[row]}" * int(copies[row] > 1),
            tone_of(tree, tree.data.y[row]),
        )
        for row in sorted(rows[:_MOST_NAMED].tolist(), key=lambda row: -copies[row])
    ]
    more = len(rows) - len(things)
    return Pile(label, things + [Cell(f"{more:,} more", "muted")] * (more > 0))


def _votes(knobs: Knobs, data: Dataset, forest: Forest, bags: Floats) -> Bars:
    names = [row_name(data, row) for row in range(min(len(data.y), _MOST_NAMED))]
    row = names.index(knobs.choice("toy", names))
    votes, groups = _each_vote(forest)[:, row], tone_groups(forest.trees[0])
    voters = {"saw it": bags[:, row] > 0, "never saw it": bags[:, row] == 0}
    bars = [
        class_bar(label, groups, np.bincount(votes[own], minlength=len(forest.classes_)))
        for label, own in voters.items()
    ]
    title = f"The trees' votes on {names[row]} (really {class_name(data.y[row])})"
    return Bars(title, bars, name="votes")


@lru_cache(maxsize=2)
def _each_vote(forest: Forest) -> Integers:
    rows = forest.data.X[:_MOST_NAMED]
    return np.array([tree.values_encoded(rows).argmax(axis=1) for tree in forest.trees])


def features_view(title: str, knobs: Knobs, data: Dataset, seed: int) -> Scene:
    dealt, names = choose_features(knobs, data, least=2), data.feature_names  # a choice to see
    deal = knobs.whole("tree", range(1, TREES + 1), 1, label="Deal")
    forest = grown_forest(all_rows(data), TREES, dealt, seed, knobs.on_status)
    first = Counter(
        names[tree.shape.feature[0]] if tree.n_nodes > 1 else "nothing" for tree in forest.trees
    )
    ranked = first.most_common(_MOST_BARS)
    if others := TREES - sum(count for _, count in ranked):
        ranked.append((plural(len(first) - len(ranked), "other"), others))
    bars = [Bar(name, [Part("", count, "accent")], str(count)) for name, count in ranked]
    (commonest, most), everything = ranked[0], dealt == len(names)
    return Scene(
        title,
        [
            [
                _offers(forest.trees[deal - 1], dealt, np.random.default_rng([seed, deal])),
                Bars(f"The first question of {TREES} trees", bars, TREES, name="first"),
            ]
        ],
        (
            "Every split may use every feature, which is plain bagging. "
            if everything
            else f"Each split is dealt {dealt} of the {len(names)} features afresh. "
        )
        + f"{most} of the {TREES} trees start with {commonest}.",
        "Deal every feature. Do the trees grow more alike, or less?",
        {"favourite_share": most / TREES, "first_features": len(first)},
        try_answer="More alike, as the strongest feature wins. Trees that are alike err together.",
    )


def _offers(tree: Tree, dealt: int, random: np.random.Generator) -> Table:
    """The first splits of a further tree on `tree`'s bag, each dividing the last one's larger pile.

    A grown tree does not keep its deals, so none of the forest's own can be shown.
    """
    data, rows = tree.data, tree.data.all_rows()
    names = [feature.name for feature in data.features]
    has_columns = len(names) <= _MOST_COLUMNS
    lines: list[list[Cell]] = []
    while len(lines) < _MOST_SPLITS:
        hand = sorted(random.choice(len(names), dealt, replace=False).tolist())
        candidates = [] if data.is_pure(rows) else tree.score_splits(rows, hand)
        if not candidates:
            break
        split = min(candidates, key=lambda candidate: candidate.score).split
        if has_columns:
            cells = [
                Cell("dealt") if at in hand else Cell("·", "muted") for at in range(len(names))
            ]
            cells[split.feature] = Cell("asked", "accent")
        else:
            rest = [names[at] for at in hand if at != split.feature]
            others = ", ".join(rest[:1]) + f" +{len(rest) - 1}" * (len(rest) > 1)
            cells = [Cell(names[split.feature], "accent"), Cell(others, "muted")]
        lines.append([Cell(str(len(lines) + 1)), *cells])
        rows = max(split.divide(data, rows), key=lambda it: (not data.is_pure(it), len(it.ids)))
    headings = names if has_columns else ["asked", "also dealt"]
    return Table("One more tree, dealt split by split", ["split", *headings], lines, name="offers")

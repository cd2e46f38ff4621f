"""The split that each feature offers for a whole table, before any criterion has judged it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import grow_tree
from leitlab.engine.trees.data import Data
from leitlab.scene import Bar, Bars, Part
from leitlab.subjects.tree_panels import class_bar, class_groups, class_name, class_names
from leitlab.subjects.wording import MOST_TERMS


class Offer(NamedTuple):
    feature: str
    branches: list[str]  # what to call each
    branch_of: Integers  # for each row
    table: Floats  # a line for each branch, as in `Data.table`


class Root(NamedTuple):
    data: Data
    offers: list[Offer]
    target: str  # in words


@lru_cache(maxsize=12)
def root_offers(table: Dataset, impurity: str) -> Root:
    """A category has a branch for each value. A number is cut where `impurity` falls most."""
    y, target = table.y, table.target
    if impurity == "squared_error" and y.dtype.kind != "f":
        counted = np.unique(y)[-1]
        y, target = (y == counted).astype(np.float64), f"{target} ({counted} is 1, else 0)"
    stump = grow_tree(
        table.X, y, criterion=impurity, feature_names=table.feature_names, max_depth=0
    )
    data = stump.data
    numbers = np.flatnonzero(~data.is_categorical).tolist()
    candidates = stump.score_splits(data.all_rows(), numbers) if numbers else []
    cuts = {candidate.split.feature: candidate.split for candidate in candidates}
    offers = []
    for place, (name, categories, _) in enumerate(data.features):
        column = data.X[:, place]
        if categories is not None:
            codes, branch_of = np.unique(column, return_inverse=True)
            branches = [
                "(gap)" if code != code else class_name(categories[int(code)])
                for code in codes.tolist()
            ]
        elif cut := cuts.get(place):
            gaps, branch_of = bool(np.isnan(column).any()), cut.branches(column)
            conditions = (cut.condition(data.features, branch, gaps) for branch in (0, 1))
            branches = [
                text.removeprefix(f"{name} ").replace(" or missing", ", gap") for text in conditions
            ]
        else:
            continue
        if len(branches) > 1:
            offers.append(make_offer(data, name, branches, branch_of))
    return Root(data, offers, target)


def make_offer(data: Data, feature: str, branches: list[str], branch_of: Integers) -> Offer:
    return Offer(
        feature, branches, branch_of, data.table(data.all_rows(), branch_of, len(branches))
    )


def branch_bars(root: Root, offer: Offer) -> Bars:
    count, classes = len(offer.branches), root.data.classes
    title = f"{count:,} piles by {offer.feature}" + (
        f" (first {MOST_TERMS})" * (count > MOST_TERMS)
    )
    lines = zip(offer.branches[:MOST_TERMS], offer.table, strict=False)
    if classes is None:
        bars = [Bar(name, [Part("rows", line[0], 0)], f"{line[0]:,.0f}") for name, line in lines]
    else:
        groups = class_groups(class_names(classes, root.target), offer.table.sum(axis=0))
        bars = [class_bar(name, groups, line) for name, line in lines]
    return Bars(title, bars, name="branches")

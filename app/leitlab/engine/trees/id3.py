"""ID3 (Quinlan 1986): a branch for each value of the feature with the most information gain.

Each distinct number gets a branch, so bin numbers first. It splits even for no gain;
`min_impurity_decrease=1e-9` stops there, as Weka's Id3 does. The earlier column wins a tie. A value
that a node never met goes down its branch for gaps, or else down every branch in proportion.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from leitlab.engine.criteria import TIE, information_gain
from leitlab.engine.trees.data import Data, Feature, Rows
from leitlab.engine.trees.growth import Limits, grow_nodes
from leitlab.engine.trees.splits import EVERY_BRANCH, Candidate, Split
from leitlab.engine.trees.tree import Tree


def grow(data: Data, limits: Limits) -> Tree:
    """ID3 knows only categories: each distinct number is one, and so is a gap."""
    data = _as_categories(data)
    return grow_nodes(data, limits, "entropy", partial(_score_splits, data), _most_gain)


def _as_categories(data: Data) -> Data:
    features, matrix = list(data.features), data.X.copy(order="F")
    for place, (name, categories, is_boolean) in enumerate(features):
        if categories is None:
            known = ~np.isnan(matrix[:, place])
            values, matrix[known, place] = np.unique(matrix[known, place], return_inverse=True)
            whole = bool if is_boolean else int
            shown = (whole(value) if value.is_integer() else value for value in values.tolist())
            features[place] = Feature(name, tuple(shown))
    return replace(data, features=tuple(features), X=matrix)


def _score_splits(data: Data, rows: Rows, features: Sequence[int]) -> list[Candidate]:
    candidates = []
    for feature in features:
        codes, branches = np.unique(data.X[rows.ids, feature], return_inverse=True)
        if len(codes) > 1:
            known = codes[~np.isnan(codes)].astype(np.intp).tolist()
            gap = len(known) if len(known) < len(codes) else EVERY_BRANCH  # NaN sorts last
            split = Split(feature, groups=tuple(zip(known, strict=True)), gap=gap)
            table = data.table(rows, branches, len(codes))
            gain = float(information_gain(table))
            candidates.append(Candidate(split, table, gain, {"gain": gain}))
    return candidates


def _most_gain(candidates: list[Candidate]) -> Candidate:
    best = max(candidate.score for candidate in candidates)
    return next(candidate for candidate in candidates if candidate.score >= best - TIE)

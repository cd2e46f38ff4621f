"""How C4.5 finds and scores the split that each feature offers, and which of them it takes.

The best gain ratio wins, among the splits of at least average gain. A feature with as many
categories as 30% of the rows stays out of the average.

A number is cut where the gain is highest, at a training value, and the gain then pays log₂(cuts
tried) / cases. Each side needs a tenth of an average class, from `min_cases` to 25.

Gain is measured on the known values and multiplied by their share, and a candidate's `table` counts
only those. A row with a gap, or with a new category, goes down every branch in fractions.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats, Integers
from leitlab.engine.criteria import TIE, entropy, information_gain, total_entropy
from leitlab.engine.trees.data import Data, Rows
from leitlab.engine.trees.splits import Candidate, Split

# C4.5 takes weights and scores this close as equal. Fractional cases seldom add up exactly.
CLOSE = 1e-6
# Up to here every category has a branch, even one without rows. Beyond, empty leaves would
# outnumber the rows, so only the categories at the node have one.
MOST_BRANCHES = 64
_CELLS_AT_ONCE = 1 << 17  # rows by features by classes: few enough for the processor's cache
_NEARLY_AVERAGE = 1e-3

# Splits, their count tables without the gaps, and how many cuts each was the best of.
_Batch = tuple[list[Split], Floats, Integers]


class Scorer:
    """Holds what is worked out once for the whole training set."""

    def __init__(self, data: Data, min_cases: float, min_rows: float, ignored: set[int]) -> None:
        self.data, self.min_cases, self.min_rows, self.ignored = data, min_cases, min_rows, ignored
        everything = data.all_rows()
        self.n_classes = len(data.summary(everything))
        self.observed: dict[int, Floats] = {}
        self.branched: dict[int, Split] = {}
        self.many_valued: set[int] = set()
        for place, (_, categories, _) in enumerate(data.features):
            if categories is None:
                self.observed[place] = np.sort(data.X[everything.ids, place])
                continue
            if len(categories) <= MOST_BRANCHES:
                self.branched[place] = _branch_each(place, np.arange(len(categories)))
            if len(categories) >= 0.3 * len(everything.ids) - CLOSE:
                self.many_valued.add(place)
        if len(self.many_valued) == len(data.features):
            self.many_valued.clear()

    def score_splits(self, rows: Rows, features: Sequence[int]) -> list[Candidate]:
        weight = float(rows.weights.sum())
        if weight < 2 * self.min_cases - CLOSE:
            return []
        wanted = [feature for feature in features if feature not in self.ignored]
        found = [
            candidate
            for batch in self._batches(rows, wanted)
            for candidate in self._scored(batch, weight)
        ]
        return sorted(found, key=lambda candidate: candidate.split.feature)

    def choose(self, candidates: list[Candidate]) -> Candidate | None:
        """The best gain ratio among splits of at least average gain. The earlier wins a tie."""
        # A threshold that cannot pay its penalty is out. So many categories that they nearly name
        # the rows give a gain that would put the average beyond every other feature's reach.
        eligible = [c for c in candidates if c.split.groups or c.working["gain"] > CLOSE]
        gains = [c.working["gain"] for c in eligible if c.split.feature not in self.many_valued]
        if not gains:
            return None
        least_gain = sum(gains) / len(gains) - _NEARLY_AVERAGE
        best, ratio = None, 0.0
        for candidate in eligible:
            if candidate.working["gain"] >= least_gain and candidate.score > ratio + CLOSE:
                best, ratio = candidate, candidate.score
        return best

    def _batches(self, rows: Rows, features: list[int]) -> Iterator[_Batch]:
        step = max(1, _CELLS_AT_ONCE // (len(rows.ids) * self.n_classes))
        for kind, find in ((self.observed, self._numbers), (self.branched, self._categories)):
            alike = [feature for feature in features if feature in kind]
            for start in range(0, len(alike), step):
                yield find(rows, np.array(alike[start : start + step]))
        for feature in features:
            if feature not in self.observed and feature not in self.branched:
                yield self._many_categories(rows, feature)

    def _numbers(self, rows: Rows, features: Integers) -> _Batch:
        best = _best_thresholds(self.data, rows, features, self.min_cases, self.min_rows)
        cuts = zip(best.features.tolist(), best.below.tolist(), best.above.tolist(), strict=True)
        splits = [
            Split(feature, (_observed_threshold(self.observed[feature], below, above),))
            for feature, below, above in cuts
        ]
        return splits, best.tables, best.tried

    def _categories(self, rows: Rows, features: Integers) -> _Batch:
        splits = [self.branched[feature] for feature in features.tolist()]
        gap = max(len(split.groups) for split in splits)
        codes = np.fmin(self.data.X.T[features[:, None], rows.ids], gap).astype(np.intp)
        codes += np.arange(len(splits))[:, None] * (gap + 1)
        repeated = Rows(np.tile(rows.ids, len(splits)), np.tile(rows.weights, len(splits)))
        tables = self.data.table(repeated, codes.ravel(), len(splits) * (gap + 1))
        return self._big_enough(splits, tables.reshape(len(splits), gap + 1, -1)[:, :gap])

    def _many_categories(self, rows: Rows, feature: int) -> _Batch:
        known = rows.where(~np.isnan(self.data.X[rows.ids, feature]))
        codes, branches = np.unique(self.data.X[known.ids, feature], return_inverse=True)
        table = self.data.table(known, branches, len(codes))
        return self._big_enough([_branch_each(feature, codes.astype(np.intp))], table[None])

    def _big_enough(self, splits: list[Split], tables: Floats) -> _Batch:
        """Those with `min_cases` in at least two branches."""
        big = (tables.sum(axis=2) >= self.min_cases - CLOSE).sum(axis=1)
        kept = np.flatnonzero(big >= 2)
        return [splits[at] for at in kept], tables[kept], np.ones_like(kept)

    @staticmethod
    def _scored(batch: _Batch, weight: float) -> Iterator[Candidate]:
        splits, tables, tried = batch
        if not splits:
            return
        sizes = tables.sum(axis=2)
        known = np.minimum(sizes.sum(axis=1) / weight, 1)
        # Naming one cut of many takes log₂(tried) bits, which the node's cases pay between them.
        plain, penalty = information_gain(tables), np.log2(tried) / weight
        gain = known * plain - penalty
        information = entropy(np.column_stack([sizes, (1 - known) * weight]))  # gaps are a branch
        ratio = gain / np.maximum(information, TIE)
        names = ("known_gain", "known_share", "penalty", "gain", "split_information", "gain_ratio")
        lines = np.array([plain, known, penalty, gain, information, ratio]).T.tolist()
        for split, table, line in zip(splits, tables, lines, strict=True):
            working = dict(zip(names, line, strict=True))
            yield Candidate(split, table[: split.n_branches], working["gain_ratio"], working)


def _branch_each(feature: int, codes: Integers) -> Split:
    return Split(feature, groups=tuple(zip(codes.tolist(), strict=True)))


class _Thresholds(NamedTuple):
    """An entry for each feature that can be cut."""

    features: Integers
    below: Floats  # the node's values on either side of the best cut
    above: Floats
    tables: Floats  # by feature, side and class, of the rows whose value is known
    tried: Integers  # how many cuts were allowed


def _best_thresholds(
    data: Data, rows: Rows, features: Integers, min_cases: float, min_rows: float
) -> _Thresholds:
    """The cut with the most gain, and of equal ones the lowest."""
    n_classes = len(data.summary(rows))
    each = np.arange(len(features))
    values = data.X.T[features[:, None], rows.ids]
    order = values.argsort(axis=1)  # gaps go last
    values = values[each[:, None], order]
    gaps = np.isnan(values)
    weights = rows.weights[order]
    weights[gaps] = 0
    # The class comes first, since NumPy is slow along a short last axis.
    is_class = data.y[rows.ids][order] == np.arange(n_classes)[:, None, None]
    counts, sizes = (is_class * weights).cumsum(axis=2), weights.cumsum(axis=1)
    all_counts, known = counts[:, :, -1], sizes[:, -1:]

    # Each side needs a tenth of an average class, though never more than 25 cases.
    least = np.maximum(np.minimum(0.1 * known / n_classes, 25), min_cases) - CLOSE
    allowed = (sizes >= least) & (known - sizes >= least)
    allowed[:, :-1] &= values[:, :-1] < values[:, 1:]
    allowed[:, -1] = False
    if min_rows > 1:  # a row with a gap goes to both sides
        before = np.arange(1, len(rows.ids) + 1)
        allowed &= np.minimum(before + gaps.sum(axis=1)[:, None], len(before) - before) >= min_rows

    tried, cuts = allowed.sum(axis=1), np.flatnonzero(allowed)
    left, size = counts.reshape(n_classes, -1).take(cuts, axis=1), sizes.take(cuts)
    right, rest = all_counts.repeat(tried, axis=1) - left, known.repeat(tried) - size
    remaining = np.full(allowed.shape, np.inf)
    remaining.put(cuts, total_entropy(left.T, size) + total_entropy(right.T, rest))
    lowest = remaining.min(axis=1, keepdims=True)
    best = (remaining <= lowest + CLOSE * rows.weights.sum()).argmax(axis=1)

    each, best = each[tried > 0], best[tried > 0]
    left = counts[:, each, best]
    tables = np.array([left, all_counts[:, each] - left]).transpose(2, 0, 1)
    return _Thresholds(
        features[each], values[each, best], values[each, best + 1], tables, tried[each]
    )


def _observed_threshold(observed: Floats, below: float, above: float) -> float:
    """The largest of the sorted training values that is not above the middle of the cut."""
    # A value that is the middle but for rounding counts as the middle.
    middle = below / 2 + above / 2 + (above / 2 - below / 2) * 1e-9
    value = float(observed[observed.searchsorted(middle, side="right") - 1])
    return value if below <= value < above else below

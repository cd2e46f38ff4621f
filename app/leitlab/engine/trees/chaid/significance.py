"""The split that each feature offers CHAID at a node, and how significant it is.

CHAID sees every feature as a few categories, the last of which stands for the gaps.
"""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats, Integers, edges_below
from leitlab.engine.chi_square import chi_square, log_p_value
from leitlab.engine.criteria import TIE
from leitlab.engine.trees.chaid import bonferroni
from leitlab.engine.trees.chaid.merging import merge_categories
from leitlab.engine.trees.data import Data, Rows
from leitlab.engine.trees.splits import Candidate, Split

_CATEGORIES_AT_ONCE = 1 << 14  # over all the tables that are merged side by side


class Binned(NamedTuple):
    codes: Integers  # features by rows; a gap is -1
    edges: list[Floats | None]  # where a numeric feature's bins end; None for a nominal one
    widths: list[int]  # how many categories each feature has, counting the gaps as one


def bin_features(data: Data, bins: int) -> Binned:
    """Bins are made once, from all the training rows, and not afresh at each node."""
    codes = np.empty(data.X.shape[::-1], dtype=np.intp)
    edges: list[Floats | None] = []
    widths = []
    taking_part = data.weights > 0
    for coded, feature, column in zip(codes, data.features, data.X.T, strict=True):
        values = np.ascontiguousarray(column)
        gaps = np.isnan(values)
        if feature.categories is None:
            edges.append(ends := bin_edges(values[taking_part & ~gaps], bins))
            widths.append(len(ends) + 2)
            values = edges_below(ends, values)
        else:
            edges.append(None)
            widths.append(len(feature.categories) + 1)
        coded[:] = np.where(gaps, -1, values)
    return Binned(codes, edges, widths)


def bin_edges(values: Floats, bins: int) -> Floats:
    """The largest value of every bin but the last, for at most `bins` bins of about equal size.

    Equal values share a bin. With no more distinct values than bins, each has its own.
    """
    ordered = np.sort(values)
    ends = np.flatnonzero(ordered[:-1] != ordered[1:])
    if len(ends) >= bins:
        wanted = np.arange(1, bins) * len(values) / bins - 1
        nearest = ((ends[:-1] + ends[1:]) / 2).searchsorted(wanted)
        ends = ends[np.unique(nearest)]
    return ordered[ends]


class _MergedTable(NamedTuple):
    """A feature's merged table at a node. Only those that are wanted become candidates."""

    feature: int
    group_of: Integers  # each category's group, or -1 if the node has none of it
    table: Floats
    statistic: float
    dof: int
    groupings: int
    log_p: float

    @property
    def score(self) -> float:
        return -(self.log_p + math.log(self.groupings)) / math.log(10)


def most_significant(scores: list[float]) -> int:
    """The place of the highest score, or of the first of those that tie."""
    top = max(scores)
    return next(place for place, score in enumerate(scores) if score >= top - TIE * abs(top))


@dataclass(frozen=True, eq=False)
class Scorer:
    data: Data
    binned: Binned
    alpha_merge: float
    min_rows: float
    bonferroni: bool

    def score_splits(self, rows: Rows, features: Sequence[int]) -> list[Candidate]:
        """A feature offers nothing unless it ends with two groups or more, all large enough."""
        return [self._candidate(merged) for merged in self._merged_tables([rows], features)[0]]

    def shortlist(self, nodes: list[Rows]) -> list[list[Candidate]]:
        """The best candidate of each node, if it has any."""
        return [
            [self._candidate(found[most_significant([each.score for each in found])])]
            if found
            else []
            for found in self._merged_tables(nodes, range(len(self.data.features)))
        ]

    def _merged_tables(
        self, nodes: list[Rows], features: Sequence[int]
    ) -> list[list[_MergedTable]]:
        # Tables that are merged together are padded to one width, so each batch has similar widths.
        batches: dict[int, list[int]] = {}
        for feature in features:
            batches.setdefault((self.binned.widths[feature] // 16).bit_length(), []).append(feature)
        by_node: list[list[_MergedTable]] = [[] for _ in nodes]
        for batch in batches.values():
            width = max(self.binned.widths[feature] for feature in batch)
            step = max(1, _CATEGORIES_AT_ONCE // (width * len(batch)))
            for start in range(0, len(nodes), step):
                for node, merged in self._merge_batch(nodes[start : start + step], batch, width):
                    by_node[start + node].append(merged)
        return [sorted(each, key=lambda merged: merged.feature) for each in by_node]

    def _count(self, nodes: list[Rows], features: list[int], width: int) -> tuple[Floats, Floats]:
        """A table for each feature and node, and the rows in each of its categories."""
        rows = Rows(*map(np.concatenate, zip(*nodes, strict=True)))
        cells = len(nodes) * width
        # A gap's code, -1, lands in the first place of its table, and is rolled round to the last.
        starts = 1 + np.arange(0, cells, width).repeat([len(node.ids) for node in nodes])
        tables, sizes = [], []
        for feature in features:
            places = self.binned.codes[feature].take(rows.ids) + starts
            tables.append(self.data.table(rows, places, cells))
            sizes.append(np.bincount(places, minlength=cells))
        shape = (len(features) * len(nodes), width)
        return (
            np.roll(np.reshape(tables, (*shape, -1)), -1, axis=1),
            np.roll(np.reshape(sizes, shape), -1, axis=1),
        )

    def _merge_batch(
        self, nodes: list[Rows], features: list[int], width: int
    ) -> Iterator[tuple[int, _MergedTable]]:
        tables, sizes = self._count(nodes, features, width)
        ordered = ~self.data.is_categorical[features].repeat(len(nodes))
        group_of, merged, merged_sizes = merge_categories(
            tables, sizes, ordered, self.alpha_merge, self.min_rows
        )
        group_of[sizes == 0] = -1
        test = chi_square(merged)
        n_groups = (merged_sizes > 0).sum(axis=1)
        usable = (n_groups > 1) & ((merged_sizes >= self.min_rows).sum(axis=1) == n_groups)
        facts = (test.statistic, test.dof, ordered, sizes[:, -1] > 0, (sizes > 0).sum(1), n_groups)
        lines = zip(*(fact[usable].tolist() for fact in facts), strict=True)
        for at, (statistic, dof, *kind) in zip(usable.nonzero()[0].tolist(), lines, strict=True):
            feature, node = divmod(at, len(nodes))
            groupings = bonferroni.groupings(*kind) if self.bonferroni else 1
            outcome = statistic, dof, groupings, log_p_value(statistic, dof)
            yield node, _MergedTable(features[feature], group_of[at], merged[at], *outcome)

    def _candidate(self, merged: _MergedTable) -> Candidate:
        *known, of_gaps = merged.group_of.tolist()
        members: dict[int, list[int]] = {}
        for code, group in enumerate(known):
            if group >= 0:
                members.setdefault(group, []).append(code)
        groups = tuple(map(tuple, members.values()))
        names = [*members, of_gaps] if of_gaps == len(known) else list(members)
        table = merged.table[names]
        gap = names.index(of_gaps) if of_gaps >= 0 else int(table.sum(axis=1).argmax())
        if (edges := self.binned.edges[merged.feature]) is None:
            split = Split(merged.feature, groups=groups, gap=gap)
        else:
            split = Split(merged.feature, tuple(float(edges[g[-1]]) for g in groups[:-1]), gap=gap)
        return Candidate(split, table, merged.score, _working(merged))


def _working(merged: _MergedTable) -> dict[str, float]:
    log_multiplier = math.log(merged.groupings)
    fits_a_float = merged.groupings < sys.float_info.max
    return {
        "chi_square": merged.statistic,
        "dof": merged.dof,
        "p": math.exp(merged.log_p),
        "multiplier": float(merged.groupings) if fits_a_float else math.inf,
        "adjusted_p": math.exp(min(merged.log_p + log_multiplier, 0)),
        "log_p": merged.log_p,
        "log_multiplier": log_multiplier,
    }

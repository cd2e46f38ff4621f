"""CHAID's merging: categories whose classes do not differ significantly become one group.

Many count tables are merged side by side, a pair in each at every step, because NumPy takes about
as long over a hundred small tables as over one.
"""

import math

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.chi_square import chi_square, log_p_value

_CELLS_AT_ONCE = 1 << 16  # of the pairs' tables: memory must not grow with categories squared
_MANY_CATEGORIES = 24  # from here on, looking for equal mixes first saves more than it costs


def merge_categories(
    tables: Array, sizes: Array, ordered: Array, alpha_merge: float, min_rows: float
) -> tuple[Integers, Floats, Floats]:
    """Merge the categories of each of `tables`, whose axes are table, category and class.

    The pair of groups with the largest chi-square p-value merges, again and again, while that p is
    at least `alpha_merge`. When no pair is that alike, the smallest group of under `min_rows` rows
    joins the group most like it, and merging goes on. It ends at two groups at the latest, and a
    merged group is never taken apart. Of equally alike pairs the earlier is taken.

    In a table that is `ordered` only neighbours merge, empty categories being skipped, but its last
    category floats: it stands for the gaps, and may join any group.

    `sizes` gives the rows in each category, which differ from the counts if rows have weights.
    Returns each category's group, named by the group's first category, and the merged tables and
    sizes, in which that category stands for the group and the others are empty.
    """
    groups = _Groups(tables, sizes, ordered)
    if tables.shape[1] >= _MANY_CATEGORIES:
        for table in np.flatnonzero(~ordered).tolist():
            groups.merge_equal_mixes(table)
    _merge_pairs(groups, math.log(alpha_merge), min_rows)
    return groups.of_categories(), groups.counts.transpose(1, 2, 0), groups.sizes


def _merge_pairs(groups: "_Groups", log_alpha: float, min_rows: float) -> None:
    # Each group remembers the partner that was most like it, until either of them changes. A newer
    # group may be more like it still, but then that group's own entry is at least as high.
    partner = np.zeros(groups.live.shape, dtype=np.intp)
    similarity = np.full(groups.live.shape, -np.inf)
    active = np.flatnonzero(groups.live.sum(axis=1) > 2)
    stale = groups.live[active]
    while active.size:
        at, group = stale.nonzero()
        table = active[at]
        partner[table, group], similarity[table, group] = groups.most_alike(table, group)
        one = similarity[active].argmax(axis=1)
        other = partner[active, one]
        merging = similarity[active, one] >= log_alpha
        if not merging.all():
            sizes = np.where(groups.live[active], groups.sizes[active], np.inf)
            if (forced := ~merging & (sizes.min(axis=1) < min_rows)).any():
                one[forced] = sizes[forced].argmin(axis=1)
                other[forced] = groups.most_alike(active[forced], one[forced])[0]
            merging |= forced
            active, one, other = active[merging], one[merging], other[merging]
        kept, gone = np.minimum(one, other), np.maximum(one, other)
        groups.merge(active, kept, gone)
        similarity[active, gone] = -np.inf
        partner[active, kept] = gone  # which marks it as stale below
        partners, live = partner[active], groups.live[active]
        stale = live & ((partners == kept[:, None]) | (partners == gone[:, None]))
        more = live.sum(axis=1) > 2
        active, stale = active[more], stale[more]


class _Groups:
    """The tables while they are being merged."""

    def __init__(self, tables: Array, sizes: Array, ordered: Array) -> None:
        # The class comes first, since NumPy sums slowly along a short last axis.
        self.sums = np.concatenate([tables.transpose(2, 0, 1), sizes[None]], dtype=np.float64)
        self.sums = np.ascontiguousarray(self.sums)
        self.counts, self.sizes = self.sums[:-1], self.sums[-1]
        self.ordered = ordered
        self.live = self.sizes > 0
        self.joined = np.tile(np.arange(tables.shape[1]), (len(tables), 1))

    def merge(self, table: Integers, kept: Integers, gone: Integers) -> None:
        self.sums[:, table, kept] += self.sums[:, table, gone]
        self.sums[:, table, gone] = 0
        self.live[table, gone] = False
        self.joined[table, gone] = kept

    def merge_equal_mixes(self, table: int) -> None:
        """Pairs with p = 1 would go first anyway. All at once is fast on a column of names."""
        live = np.flatnonzero(self.live[table])
        counts = self.counts[:, table, live]
        _, first, mix = np.unique(
            counts / counts.sum(axis=0), axis=1, return_index=True, return_inverse=True
        )
        kept = self.joined[table, live] = live[first][mix.ravel()]
        for sums in self.sums[:, table]:
            sums[:] = np.bincount(kept, sums[live], len(sums))
        self.live[table, live] = kept == live

    def of_categories(self) -> Integers:
        group, table = self.joined, np.arange(len(self.joined))[:, None]
        while ((further := group[table, group]) != group).any():
            group = further
        return group

    def most_alike(self, table: Integers, group: Integers) -> tuple[Integers, Floats]:
        """For each of these groups, the allowed partner with the largest p, and its log p."""
        step = max(1, _CELLS_AT_ONCE // self.counts[:, 0].size)
        if len(table) > step:
            starts = range(0, len(table), step)
            parts = [self.most_alike(table[i : i + step], group[i : i + step]) for i in starts]
            partners, log_ps = zip(*parts, strict=True)
            return np.concatenate(partners), np.concatenate(log_ps)
        allowed = self._allowed(table, group)
        at, other = allowed.nonzero()
        pairs = np.empty((2, len(self.counts), len(at)))
        pairs[0], pairs[1] = self.counts[:, table[at], group[at]], self.counts[:, table[at], other]
        test = chi_square(pairs.transpose(2, 0, 1))
        # Classes that both groups lack cost degrees of freedom. Among pairs with equal degrees the
        # smallest statistic has the largest p, so only that one's p is worked out.
        dof = np.maximum(test.dof, 1)
        partner, similarity = np.zeros_like(group), np.full(len(group), -np.inf)
        for degrees in np.bincount(dof).nonzero()[0].tolist():
            statistics = np.full(allowed.shape, np.inf)
            statistics[at, other] = np.where(dof == degrees, test.statistic, np.inf)
            least = statistics.min(axis=1).tolist()
            log_p = np.array([log_p_value(x, degrees) if x < math.inf else -x for x in least])
            partner = np.where(log_p > similarity, statistics.argmin(axis=1), partner)
            similarity = np.maximum(log_p, similarity)
        return partner, similarity

    def _allowed(self, table: Integers, group: Integers) -> Array:
        live, each = self.live[table], np.arange(len(table))
        rank = live.cumsum(axis=1)
        allowed: Array = np.abs(rank - rank[each, group, None]) == 1
        allowed[:, -1] = True
        allowed[~self.ordered[table] | (group == live.shape[1] - 1)] = True
        allowed[each, group] = False
        allowed &= live
        return allowed

"""The best cut of each ordering in each node, found for a whole level in a few array operations.

A cut sends the ranks up to some rank left. With a node's cases in order, a running total of their
amounts is the left child of every cut. Counting and sorting are two ways to get them in order.
"""

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.cuts import first_lowest, impurity_left_over, running_totals
from leitlab.engine.trees.cart.level import Level, rule_out
from leitlab.engine.trees.cart.orderings import Orderings

# Numbers handled together: enough to pay for a call, and few enough to stay in the cache.
_BLOCK = 1 << 16
_MOST_RANKS = 256  # of an ordering that is counted

# Until a large array has been freed, glibc hands each block's memory back to the system and asks
# for it again, which doubles the time. This one is never written to, so it takes no real memory.
np.empty(1 << 21)


def best_cuts(
    level: Level, orderings: Orderings, drawn: Integers | None = None
) -> tuple[Floats, Integers]:
    """For each ordering and node, the lowest score and the last rank to go left.

    `drawn` has a column for each node, with the only orderings to try there.
    """
    cases, n_nodes = level.cases, len(level.size)
    n_ranks = orderings.n_ranks if drawn is None else orderings.n_ranks.take(drawn).max(axis=1)
    scores, cuts = np.empty((len(n_ranks), n_nodes)), np.empty((len(n_ranks), n_nodes), np.intp)
    few = _worth_counting(level, n_ranks)
    for method, lines in ((_Counting, few.nonzero()[0]), (_Sorting, (~few).nonzero()[0])):
        if not len(lines):
            continue
        search = method(level, max(int(n_ranks.take(lines).max()), 2))
        step = max(_BLOCK // search.numbers_a_line, 1)
        for block in (lines[at : at + step] for at in range(0, len(lines), step)):
            if drawn is None:
                ranks = orderings.ranks.take(block, axis=0).take(cases.ids, axis=1)
            else:
                ranks = orderings.ranks_by_node(cases, drawn.take(block, axis=0))
            with np.errstate(divide="ignore", invalid="ignore"):  # a cut with an empty side
                scores[block], cuts[block] = search.best(ranks)
    return scores, cuts


def _worth_counting(level: Level, n_ranks: Integers) -> Array:
    """Counting is faster while there are not many more bins than cases."""
    n_cases, bins_a_case = len(level.cases.node), 4 if level.n_amounts == 1 else 2
    few: Array = n_ranks <= min(_MOST_RANKS, bins_a_case * n_cases // len(level.size))
    # A little counting does not pay for its calls, if the other orderings are to be sorted.
    return few if np.count_nonzero(few) * n_cases > 5000 else few & few.all()


class _Counting:
    """For few distinct values: a histogram, with a bin for each rank, ordering and node."""

    def __init__(self, level: Level, n_ranks: int) -> None:
        self.level, self.n_ranks = level, n_ranks
        n_bins = n_ranks * len(level.size)
        self.numbers_a_line = max(len(level.cases.node) // 2, n_bins * level.n_amounts)

    def best(self, ranks: Array) -> tuple[Floats, Array]:
        level, n_lines, n_nodes = self.level, len(ranks), len(self.level.size)
        bins = ranks * np.intp(n_lines * n_nodes)
        bins += level.cases.node
        bins[1:] += np.arange(1, n_lines)[:, None] * n_nodes
        sums = level.tally(bins, self.n_ranks * n_lines * n_nodes)
        sums = sums.reshape(len(sums), self.n_ranks, -1)
        if sums[:, 0].size < 500:
            sums.cumsum(axis=1, out=sums)
        else:  # the same, and on long lines ten times as fast
            for rank in range(1, self.n_ranks):
                sums[:, rank] += sums[:, rank - 1]
        scores = level.score(sums[:, :-1], sums[:, -1:]).reshape(-1, n_lines, n_nodes)
        lowest = np.fmin.reduce(scores, initial=np.inf)
        # The first of the best cuts: `argmax` too is slow along a short axis.
        countdown = np.arange(len(scores), 0, -1, dtype=np.uint8)[:, None, None]
        return lowest, len(scores) - ((scores <= lowest + level.tie) * countdown).max(axis=0)


class _Sorting:
    """For many distinct values: the cases in order of node and then of rank, a run for each node.

    Node, rank and column of amounts are packed into the bits of one key, because sorting plain
    numbers is several times faster than `argsort`.
    """

    def __init__(self, level: Level, n_ranks: int) -> None:
        node, size = level.cases.node, level.size
        self.level, self.starts, self.numbers_a_line = level, size.cumsum() - size, 2 * len(node)
        self.amounts, column = level.amounts()
        self.column_bits = (self.amounts.shape[1] - 1).bit_length()
        self.rank_bits = (n_ranks - 1).bit_length()
        bits = self.rank_bits + self.column_bits
        keys = node << bits | column
        self.keys = keys.astype(np.uint32) if len(size) << bits <= 1 << 32 else keys
        wholes = level.tally(node[None], len(size))[: len(self.amounts), None]
        self.wholes, self.whole = wholes.astype(np.intp), wholes.repeat(size, axis=-1)
        self.n_left = np.arange(1.0, len(node) + 1) - self.starts.repeat(size)
        self.n_whole = size.astype(np.float64).repeat(size)
        self.too_few = level.too_few(self.n_left, self.n_whole)

    def best(self, ranks: Array) -> tuple[Floats, Array]:
        keys = np.left_shift(ranks, self.column_bits, dtype=self.keys.dtype)
        keys |= self.keys
        keys.sort()
        amounts = self.amounts.take(keys & ((1 << self.column_bits) - 1), axis=1)
        left, scores = running_totals(amounts, self.starts, self.wholes), np.empty(keys.shape)
        step = max(_BLOCK // left[..., 0].size, 1)
        for part in (np.s_[..., at : at + step] for at in range(0, keys.shape[1], step)):
            sums, whole = left[part].astype(np.float64), self.whole[part]
            sides = sums, whole, self.n_left[part], self.n_whole[part]
            if self.level.cases.weights is not None:
                sides = sums[:-1], whole[:-1], sums[-1], whole[-1]
            scores[part] = impurity_left_over(self.level.total, *sides)
        keys >>= self.column_bits
        same_as_next = np.zeros(keys.shape, dtype=np.bool_)  # no cut can part equal values
        np.equal(keys.ravel()[:-1], keys.ravel()[1:], out=same_as_next.ravel()[:-1])
        rule_out(scores, same_as_next | self.too_few)
        lowest, at = first_lowest(scores, self.starts, self.level.size, self.level.tie)
        return lowest, keys.take(at) & ((1 << self.rank_bits) - 1)

"""The best cuts of orderings with many distinct values, found by sorting.

The cases are put in order of node and then of rank, so each node has a *run* of them. A running
total of their amounts is then the left child of every cut.
"""

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.cuts import first_lowest, impurity_left_over, running_totals
from leitlab.engine.trees.cart.level import Level, rule_out

# Numbers handled together: enough to pay for a call, and few enough to stay in the cache.
BLOCK = 1 << 16


class Sorting:
    """Node, rank and column of amounts are packed into the bits of one key, because sorting plain
    numbers is several times faster than `argsort`."""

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
        """For each line of `ranks` and each node, the lowest score and its cut."""
        keys = np.left_shift(ranks, self.column_bits, dtype=self.keys.dtype)
        keys |= self.keys
        keys.sort()
        amounts = self.amounts.take(keys & ((1 << self.column_bits) - 1), axis=1)
        left, scores = running_totals(amounts, self.starts, self.wholes), np.empty(keys.shape)
        step = max(BLOCK // left[..., 0].size, 1)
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

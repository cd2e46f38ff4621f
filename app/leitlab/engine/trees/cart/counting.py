"""The best cuts of orderings with few distinct values, found by counting.

A histogram has a bin for each rank, ordering and node. A running total over the ranks is then the
left child of every cut, and the cases never need to be put in order.
"""

import math
from functools import cache

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.trees.cart.level import Level

MOST_RANKS = 256
_CASES_A_CODE, _MOST_CODES = 4, 1024  # past these, taking the margins costs what the codes saved


class Counting:
    def __init__(self, level: Level, n_ranks: int) -> None:
        self.level, self.n_ranks = level, n_ranks
        n_cases, n_nodes = len(level.cases.node), len(level.size)
        most_codes = min(n_cases // (n_nodes * _CASES_A_CODE), _MOST_CODES)
        self.n_digits = max(int(math.log(most_codes + 0.5, n_ranks)), 1)
        n_bins = n_ranks * n_nodes
        self.numbers_a_line = max(n_cases // (2 * self.n_digits), n_bins * level.n_amounts)

    def best(self, ranks: Array) -> tuple[Floats, Array]:
        """For each line of `ranks` and each node, the lowest score and its cut."""
        level = self.level
        if (n_digits := min(self.n_digits, len(ranks))) > 1:
            sums = _joint_histograms(level, ranks, self.n_ranks, n_digits)
        else:
            sums = _histograms(level, ranks, self.n_ranks)
        if sums[:, 0].size < 500:
            sums.cumsum(axis=1, out=sums)
        else:  # the same, and on long lines ten times as fast
            for rank in range(1, self.n_ranks):
                sums[:, rank] += sums[:, rank - 1]
        scores = level.score(sums[:, :-1], sums[:, -1:]).reshape(-1, len(ranks), len(level.size))
        lowest = np.fmin.reduce(scores, initial=np.inf)
        # The first of the best cuts: `argmax` too is slow along a short axis.
        countdown = np.arange(len(scores), 0, -1, dtype=np.uint8)[:, None, None]
        return lowest, len(scores) - ((scores <= lowest + level.tie) * countdown).max(axis=0)


def _histograms(level: Level, ranks: Array, n_ranks: int) -> Floats:
    """The sums of `Level.tally`, by rank, and then by line and node."""
    n_lines, n_nodes = len(ranks), len(level.size)
    bins = ranks * np.intp(n_lines * n_nodes)
    bins += level.cases.node
    bins[1:] += np.arange(1, n_lines)[:, None] * n_nodes
    return level.tally(bins, n_ranks * n_lines * n_nodes).reshape(-1, n_ranks, n_lines * n_nodes)


def _joint_histograms(level: Level, ranks: Array, base: int, n_digits: int) -> Floats:
    """The same in fewer passes over the cases, which pays in large nodes.

    A case's ranks in several orderings are the digits of one code. Counting the codes gives their
    cross-table, and each ordering's histogram is a margin of that.
    """
    n_lines = math.ceil(len(ranks) / n_digits)
    codes = np.zeros((n_lines, ranks.shape[1]), dtype=np.uint16)
    for digit in range(n_digits):
        lines = ranks[digit * n_lines : (digit + 1) * n_lines]
        codes[: len(lines)] += lines.astype(np.uint16, copy=False) * base**digit
    sums = _has_digit(base, n_digits) @ _histograms(level, codes, base**n_digits)
    return sums.reshape(len(sums), base, -1)[..., : len(ranks) * len(level.size)]


@cache
def _has_digit(base: int, n_digits: int) -> Floats:
    """A line for each digit's value and place, with 1 for the codes that have it there."""
    digits = np.arange(base**n_digits) // base ** np.arange(n_digits)[:, None] % base
    return np.vstack([digits == value for value in range(base)], dtype=np.float64)

"""The best cut of each ordering in each node, found for a whole level in a few array operations.

A cut sends the ranks up to some rank left. Each ordering is searched by counting or by sorting,
whichever is faster. Both give the same answer.
"""

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.trees.cart.counting import MOST_RANKS, Counting
from leitlab.engine.trees.cart.level import Level
from leitlab.engine.trees.cart.orderings import Orderings
from leitlab.engine.trees.cart.sorting import BLOCK, Sorting

_FEW_CLASSES = 10  # with no more, parting the nodes by their classes costs what it saves

# Until a large array has been freed, glibc hands each block's memory back to the system and asks
# for it again, which doubles the time. This one is never written to, so it takes no real memory.
np.empty(1 << 21)


def best_cuts(
    level: Level, orderings: Orderings, drawn: Integers | None = None
) -> tuple[Floats, Integers]:
    """For each ordering and node, the lowest score and the last rank to go left.

    `drawn` has a column for each node, with the only orderings to try there.
    """
    n_lines = len(orderings.ranks if drawn is None else drawn)
    if (
        level.n_amounts <= _FEW_CLASSES
        or level.n_amounts * n_lines * len(level.cases.node) < 4 * BLOCK
    ):
        return _search(level, orderings, drawn)
    # The work grows with the classes, and most nodes hold only a few of many.
    shape = n_lines, len(level.size)
    scores, cuts = np.empty(shape), np.empty(shape, np.intp)
    for nodes, part in level.by_classes_present():
        own = None if drawn is None else drawn.take(nodes, axis=1)
        scores[:, nodes], cuts[:, nodes] = _search(part, orderings, own)
    return scores, cuts


def _search(level: Level, orderings: Orderings, drawn: Integers | None) -> tuple[Floats, Integers]:
    cases, n_nodes = level.cases, len(level.size)
    n_ranks = orderings.n_ranks if drawn is None else orderings.n_ranks.take(drawn).max(axis=1)
    scores, cuts = np.empty((len(n_ranks), n_nodes)), np.empty((len(n_ranks), n_nodes), np.intp)
    n_rows = orderings.ranks.shape[1]  # near the root of a lone tree, they all still take part
    every_row = len(cases.ids) == n_rows and np.array_equal(cases.ids, np.arange(n_rows))
    few = _worth_counting(level, n_ranks)
    # Many columns of 0 and 1 are counted apart, so that one with more values does not slow them.
    flags = few & (n_ranks <= 2)
    flags &= np.count_nonzero(flags) * len(cases.node) > BLOCK // 2
    for method, chosen in ((Counting, flags), (Counting, few ^ flags), (Sorting, ~few)):
        if not len(lines := chosen.nonzero()[0]):
            continue
        search = method(level, max(int(n_ranks.take(lines).max()), 2))
        step = max(BLOCK // search.numbers_a_line, 1)
        for block in (lines[at : at + step] for at in range(0, len(lines), step)):
            if drawn is None:
                ranks = orderings.ranks.take(block, axis=0)
                ranks = ranks if every_row else ranks.take(cases.ids, axis=1)
            else:
                ranks = orderings.ranks_by_node(cases, drawn.take(block, axis=0))
            with np.errstate(divide="ignore", invalid="ignore"):  # a cut with an empty side
                scores[block], cuts[block] = search.best(ranks)
    return scores, cuts


def _worth_counting(level: Level, n_ranks: Integers) -> Array:
    """Counting is faster while there are not many more bins than cases."""
    n_cases, bins_a_case = len(level.cases.node), 4 if level.n_amounts == 1 else 2
    few: Array = n_ranks <= min(MOST_RANKS, bins_a_case * n_cases // len(level.size))
    # A little counting does not pay for its calls, if the other orderings are to be sorted.
    return few if np.count_nonzero(few) * n_cases > 5000 else few & few.all()

"""Each node's choice among the best cuts of its features, and the question that it then asks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.cuts import midpoints
from leitlab.engine.trees.cart.level import Cases, Level
from leitlab.engine.trees.cart.orderings import Orderings
from leitlab.engine.trees.cart.search import best_cuts
from leitlab.engine.trees.data import Data
from leitlab.engine.trees.splits import Split

_MOST_ORDERS, _MOST_SHUFFLED = 256, 8192  # for a level: orders, and the features in them all


class Choice(NamedTuple):
    """An entry for each node."""

    found: Array  # whether it can be split at all
    ordering: Integers
    cut: Integers  # the last rank to go left


class Shuffles(NamedTuple):
    """A random order of the features for each node."""

    orders: Integers  # a column for each
    column: Integers  # each node's
    start: Integers  # where in its column each node begins, going round from the end to the top

    def turns(self, first: int, stop: int, nodes: Integers | slice = slice(None)) -> Integers:
        """The features that have those turns, in a column for each node."""
        n_features, width = self.orders.shape
        places = (np.arange(first, min(stop, n_features)) * width)[:, None]
        places = places + (self.start * width + self.column)[nodes]
        return np.asarray(self.orders.take(places, mode="wrap"))


def shuffle(random: np.random.Generator, n_features: int, n_nodes: int) -> Shuffles:
    """Shuffling is slow, so every 256th node shares an order. With many features there are fewer
    orders still, and the nodes that share one begin at different places in it."""
    width = min(n_nodes, _MOST_ORDERS, max(_MOST_SHUFFLED // n_features, 1))
    orders = random.permuted(np.arange(n_features)[:, None].repeat(width, axis=1), axis=0)
    share, column = np.divmod(np.arange(n_nodes) % _MOST_ORDERS, width)
    starts = np.append(0, random.integers(n_features, size=share.max()))
    return Shuffles(orders, column, starts.take(share))


def choose(level: Level, orderings: Orderings, shuffles: Shuffles | None, n_drawn: int) -> Choice:
    """The best cut of the first `n_drawn` features in each node's shuffle.

    If none of them offers a cut, the next feature that does is taken. Of equally good features the
    earlier wins: in the table, if they are not shuffled.
    """
    if shuffles is None:
        return _lowest(level, *best_cuts(level, orderings), orderings.feature[:, None])
    features, n_features = shuffles.turns(0, n_drawn), len(shuffles.orders)
    if n_drawn == n_features:  # every node tries every ordering, so a shuffle only settles ties
        return _lowest(level, *best_cuts(level, orderings), features[orderings.feature])
    choice = _choose_among(level, orderings, features)
    while n_drawn < n_features and len(stuck := (~choice.found).nonzero()[0]):
        further = shuffles.turns(n_drawn, 2 * n_drawn, stuck)
        again = _choose_among(level.only(stuck), orderings, further, first_useful=True)
        choice.found[stuck], choice.ordering[stuck], choice.cut[stuck] = again
        n_drawn *= 2
    return choice


def _choose_among(
    level: Level, orderings: Orderings, features: Integers, first_useful: bool = False
) -> Choice:
    """`features` has a column for each node. With `first_useful`, the first with a cut wins."""
    drawn = orderings.of_feature.take(features, axis=1).swapaxes(0, 1).reshape(-1, len(level.size))
    turn = np.arange(len(drawn))[:, None] // len(orderings.of_feature)
    scores, cuts = best_cuts(level, orderings, drawn)
    if first_useful:
        scores[turn != turn.take(np.isfinite(scores).argmax(axis=0))] = np.inf
    found, line, cut = _lowest(level, scores, cuts, turn)
    return Choice(found, drawn[line, np.arange(len(line))], cut)


def choose_for_each_feature(
    level: Level, orderings: Orderings, features: Sequence[int]
) -> Iterator[Choice]:
    scores, cuts = best_cuts(level, orderings)
    owner = orderings.feature[:, None]
    for feature in features:
        yield _lowest(level, np.where(owner == feature, scores, np.inf), cuts, owner)


def _lowest(level: Level, scores: Floats, cuts: Integers, turn: Integers) -> Choice:
    """For each node, the line with the lowest score, or of several the one with the first turn."""
    lowest = scores.min(axis=0)
    line = (turn + (scores > lowest + level.tie) * len(scores)).argmin(axis=0)
    return Choice(lowest < np.inf, line, cuts[line, np.arange(len(line))])


class Splits(NamedTuple):
    """An entry for each node of a level."""

    feature: Integers
    threshold: Floats  # infinite if the split only parts the known values from the gaps
    gap: Array
    subsets: dict[int, Split]  # the splits on categories

    def split(self, node: int) -> Split:
        return self.subsets.get(node) or Split.at(
            self.feature[node], self.threshold[node], self.gap[node]
        )


def divide(
    data: Data, cases: Cases, level: Level, orderings: Orderings, choice: Choice
) -> tuple[Splits, Cases, Floats, Integers]:
    """The splits, the cases in the children, and the children's table and sizes.

    Node i has children 2i and 2i + 1.
    """
    node, (_, ordering, cut) = cases.node, choice
    ranks = orderings.ranks_by_node(level.cases, ordering)
    child = 2 * node + (ranks > cut.astype(ranks.dtype).take(node))
    cases = cases._replace(node=child)
    table, sizes = cases.tabulate(2 * len(cut))
    least = np.full(len(sizes), orderings.n_ranks.max() - 1, dtype=ranks.dtype)
    np.minimum.at(least, child, ranks)
    lower, upper = orderings.value(data.X, ordering, np.array([cut, least[1::2]]))
    threshold = np.where(np.isnan(upper), np.inf, midpoints(lower, upper))
    # Where training saw no gap, a later one follows most of the rows.
    splits = Splits(orderings.feature.take(ordering), threshold, sizes[1::2] >= sizes[::2], {})
    if (data.has_gaps | data.is_categorical).take(splits.feature).any():
        _note_gaps_and_categories(splits, data, child, data.X[cases.ids, splits.feature.take(node)])
    return splits, cases, table, sizes


def _note_gaps_and_categories(splits: Splits, data: Data, child: Integers, values: Floats) -> None:
    """Reads which way they went from each row's `child` and its value of the feature asked."""
    missing = np.isnan(values)
    splits.gap[child[missing] >> 1] = child[missing] & 1
    asks_category = data.is_categorical[splits.feature]
    groups: dict[int, list[list[int]]] = {n: [[], []] for n in asks_category.nonzero()[0].tolist()}
    known = asks_category[child >> 1] & ~missing
    codes = values[known].astype(np.intp)
    width = int(codes.max(initial=0)) + 1
    for cell in np.unique(child[known] * width + codes).tolist():
        side, code = divmod(cell, width)
        groups[side >> 1][side & 1].append(code)
    for node, (left, right) in groups.items():
        feature, gap = int(splits.feature[node]), int(splits.gap[node])
        splits.subsets[node] = Split(feature, (), (tuple(left), tuple(right)), gap)

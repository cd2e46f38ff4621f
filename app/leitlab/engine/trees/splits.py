"""The question that a node asks, and where it sends each row."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats, Integers, edges_below
from leitlab.engine.trees.data import Data, Feature, Rows

EVERY_BRANCH = -1


class Split(NamedTuple):
    """Thresholds for a number (at or below goes to the earlier branch), or groups of codes.

    `gap` is the branch for a gap, and for a category that is in no group. It may be one past the
    other branches, to give gaps their own, or EVERY_BRANCH, to share them out by weight.
    """

    feature: int
    thresholds: tuple[float, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()
    gap: int = EVERY_BRANCH

    @classmethod
    def at(cls, feature: int, threshold: float, gap: int) -> "Split":
        """A split in two. An infinite threshold parts the known values from the gaps."""
        return cls(int(feature), (float(threshold),) if threshold < np.inf else (), gap=int(gap))

    @property
    def n_branches(self) -> int:
        return max(len(self.groups), len(self.thresholds) + 1, self.gap + 1)

    def branches(self, values: Floats) -> Integers:
        """The branch for each value of the feature."""
        if not self.groups:
            return np.where(np.isnan(values), self.gap, edges_below(self.thresholds, values))
        codes = [code for group in self.groups for code in group]
        beyond = max(codes) + 1
        branch_of = np.full(beyond + 1, self.gap)
        branch_of[codes] = [branch for branch, group in enumerate(self.groups) for _ in group]
        return branch_of[np.fmin(values, beyond).astype(np.intp)]  # fmin takes NaN there too

    def divide(self, data: Data, rows: Rows) -> list[Rows]:
        """The training rows of each child."""
        branches = self.branches(data.X[rows.ids, self.feature])
        # NumPy sorts short integers by their digits, which is several times faster.
        order = branches.astype(np.min_scalar_type(-self.n_branches)).argsort(kind="stable")
        starts = branches[order].searchsorted(np.arange(self.n_branches))
        gaps, *children = (rows.where(part) for part in np.split(order, starts))
        if not len(gaps.ids):
            return children
        known = np.array([child.weights.sum() for child in children])
        shares = known / known.sum() if known.any() else np.full(len(known), 1 / len(known))
        return [
            Rows(np.append(child.ids, gaps.ids), np.append(child.weights, gaps.weights * share))
            if share
            else child
            for child, share in zip(children, shares, strict=True)
        ]

    def condition(
        self, features: Sequence[Feature], branch: int, gaps: bool = True, most: int | None = None
    ) -> str:
        """What is true of the rows in a branch. With `gaps`, says if they go there too.

        Categories past the first `most` are counted and not named.
        """
        name, categories, is_boolean = features[self.feature]
        if branch >= max(len(self.groups), len(self.thresholds) + 1):
            return f"{name} is missing"
        if categories is not None:
            members = [str(categories[code]) for code in self.groups[branch]]
            if most and len(members) > most + 1:
                members[most:] = [f"{len(members) - most:,} more"]
            text = f"= {members[0]}" if len(members) == 1 else f"in {{{', '.join(members)}}}"
            text = f"{name} {text}" if members else f"{name} is missing"
        elif is_boolean and self.thresholds:
            text = f"{name} = {bool(branch)}"
        else:
            text = _interval(name, [f"{cut:.12g}" for cut in self.thresholds], branch)
        return f"{text} or missing" if gaps and branch == self.gap else text


def _interval(name: str, cuts: list[str], branch: int) -> str:
    if not cuts:
        return f"{name} is known"
    if branch == len(cuts):
        return f"{name} > {cuts[-1]}"
    return f"{cuts[branch - 1]} < {name} ≤ {cuts[branch]}" if branch else f"{name} ≤ {cuts[0]}"


class Candidate(NamedTuple):
    """The best split that one feature offers at a node."""

    split: Split
    table: Floats  # a line for each child, as in `Data.table`
    score: float  # what the algorithm ranks by
    working: Mapping[str, float] = MappingProxyType({})  # named numbers that led to the score


# An algorithm's scoring: the candidates that these features offer for these rows.
ScoreSplits = Callable[[Rows, Sequence[int]], list[Candidate]]

"""C4.5 (Quinlan 1993, with the 1996 penalty on thresholds), and C5.0's winnowing and costs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from numbers import Real

from leitlab.engine.arrays import Array, DataError, Floats
from leitlab.engine.trees.c45.costs import Costs, cheapest, cost_matrix, row_factors
from leitlab.engine.trees.c45.pruning import collapse_useless, prune_pessimistic
from leitlab.engine.trees.c45.splits import Scorer
from leitlab.engine.trees.c45.winnowing import unhelpful_features
from leitlab.engine.trees.data import Data, Rows
from leitlab.engine.trees.features import column_place
from leitlab.engine.trees.grower import grow_nodes
from leitlab.engine.trees.limits import Limits
from leitlab.engine.trees.nodes import build_tree, linked_nodes
from leitlab.engine.trees.splits import Candidate
from leitlab.engine.trees.tree import Tree


@dataclass(frozen=True, eq=False, repr=False)
class C45Tree(Tree):
    ignored: tuple[str, ...] = ()  # the features that were left out, by request or by winnowing
    costs: Floats | None = None

    def answers(self, values: Floats) -> Array:
        if self.costs is None:
            return super().answers(values)
        return cheapest(values, self.costs, self.classes_)


def grow(
    data: Data,
    limits: Limits,
    *,
    min_cases: float = 2,
    confidence: float = 0.25,
    collapse: bool = True,
    prune: bool = True,
    raising: bool = True,
    ignore: Iterable[str | int] = (),
    winnow: bool = False,
    costs: Costs | None = None,
) -> C45Tree:
    """`min_cases` and `confidence` are J48's -M and -C. A lower confidence prunes more."""
    if not (isinstance(min_cases, Real) and min_cases >= 1):
        raise DataError(f"min_cases cannot be {min_cases!r}. Give a number from 1 up.")
    if not (isinstance(confidence, Real) and 1e-9 <= confidence <= 0.5):
        raise DataError(f"confidence cannot be {confidence!r}. Give a number from 1e-9 to 0.5.")
    data = data.in_cases()
    names = [feature.name for feature in data.features]
    ignored = {column_place(n, names) for n in ([ignore] if isinstance(ignore, str) else ignore)}

    def grow_without(data: Data, unhelpful: set[int]) -> Tree:
        scorer = Scorer(data, min_cases, limits.min_samples_leaf, ignored | unhelpful)
        tree = grow_nodes(data, limits, "entropy", scorer.weigh, scorer.choose)
        if collapse:
            tree = collapse_useless(tree)
        if prune:
            tree = prune_pessimistic(tree, confidence, raising, limits.min_samples_leaf)
        return tree

    matrix, weighted = None, data
    if costs is not None and data.classes is not None:
        matrix = cost_matrix(costs, data.classes)
        factors = row_factors(data, matrix)
        weighted = replace(data, weights=data.weights * factors)
    if winnow:
        ignored |= unhelpful_features(weighted, grow_without, limits.random_state or 0)
    tree = grow_without(weighted, set())
    if matrix is not None:
        tree = _with_true_counts(tree, data, factors)
    parts = {part.name: getattr(tree, part.name) for part in fields(Tree)}
    return C45Tree(**parts, ignored=tuple(names[place] for place in sorted(ignored)), costs=matrix)


def _with_true_counts(tree: Tree, data: Data, factors: Floats) -> Tree:
    """Costs shaped the tree and score its candidates, but must not bend its probabilities."""
    weigh_costly = tree.weigh

    def weigh(rows: Rows, features: Sequence[int]) -> list[Candidate]:
        return weigh_costly(Rows(rows.ids, rows.weights * factors[rows.ids]), features)

    return build_tree(linked_nodes(tree)[0], data, tree.criterion, weigh)

"""CHAID (Kass, 1980): split many ways where the class depends most significantly on a feature.

Numbers are binned. At each node, every feature's categories are merged into groups
that differ significantly (`merging`), and the p-value of Pearson's test on those groups is
adjusted for that search (`bonferroni`). Growth stops when nothing is significant, so the
tree is not pruned. The target is a class, and a row's weight counts as so many rows in the tests.

Only neighbouring bins merge, but gaps may join any group. At a node that met no gaps, they and new
categories take the heaviest branch. A candidate's `score` is -log₁₀ of its adjusted p. The CHAID
package on PyPI makes no adjustment, as with `bonferroni=False`.
"""

from numbers import Real

from leitlab.engine.arrays import OptionError, whole_number
from leitlab.engine.trees.chaid.significance import Scorer, bin_features, most_significant
from leitlab.engine.trees.data import Data
from leitlab.engine.trees.growth import Limits, grow_nodes
from leitlab.engine.trees.splits import Candidate
from leitlab.engine.trees.tree import Tree


def grow(
    data: Data,
    limits: Limits,
    *,
    alpha_merge: float = 0.05,
    alpha_split: float = 0.05,
    bins: int = 10,
    bonferroni: bool = True,
) -> Tree:
    """Splits on the smallest adjusted p, if at most `alpha_split`; the first column wins ties.

    Two groups merge while their p is at least `alpha_merge`, and a group under `min_samples_leaf`
    joins the one most like it. A numeric feature starts as at most `bins` bins, and only neighbours
    merge. Gaps are one more category, which may join any group or have its own branch. At a node
    that met no gaps, they take the heaviest branch; a category that the node never met goes where
    gaps go. Without `bonferroni` every multiplier is 1. The tree's `impurity` is Gini.

    A candidate's `score` is -log10 of its adjusted p, so higher is better. Its `working` has
    `chi_square`, `dof`, `p`, `multiplier`, `adjusted_p` (at most 1), and the natural logs `log_p`
    and `log_multiplier`, which still tell splits apart when p rounds to 0.
    """
    for name, alpha in (("alpha_merge", alpha_merge), ("alpha_split", alpha_split)):
        if not (isinstance(alpha, Real) and 0 < alpha <= 1):
            raise OptionError(name, alpha, "a number above 0 and at most 1")
    whole_number("bins", bins, 2)

    def choose(candidates: list[Candidate]) -> Candidate | None:
        best = candidates[most_significant([candidate.score for candidate in candidates])]
        return best if best.working["adjusted_p"] <= alpha_split else None

    data = data.in_cases()
    binned = bin_features(data, bins)
    scorer = Scorer(data, binned, alpha_merge, limits.min_samples_leaf, bonferroni)
    return grow_nodes(data, limits, "gini", scorer.score_splits, choose, scorer.shortlist)

"""Decision trees: CART, ID3, C4.5 and CHAID, all giving the same kind of `Tree`, and ensembles."""

from leitlab.engine.trees.algorithms import grow_tree
from leitlab.engine.trees.boosting import BoostedTrees, boost_trees
from leitlab.engine.trees.cost_complexity import prune, pruning_path
from leitlab.engine.trees.forest import Forest, grow_forest
from leitlab.engine.trees.gradient_boosting import GradientBoostedTrees, gradient_boost
from leitlab.engine.trees.grafting import graft, grow_on_leaf
from leitlab.engine.trees.holdout_pruning import (
    prune_by_cross_validation,
    prune_on_holdout,
    prune_reduced_error,
)
from leitlab.engine.trees.tree import Tree

__all__ = [
    "BoostedTrees",
    "Forest",
    "GradientBoostedTrees",
    "Tree",
    "boost_trees",
    "gradient_boost",
    "graft",
    "grow_forest",
    "grow_on_leaf",
    "grow_tree",
    "prune",
    "prune_by_cross_validation",
    "prune_on_holdout",
    "prune_reduced_error",
    "pruning_path",
]

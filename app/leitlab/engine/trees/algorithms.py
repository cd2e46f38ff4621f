"""`grow_tree`: from a table and options to the algorithm that was asked for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from leitlab.engine.arrays import DataError
from leitlab.engine.class_weights import ClassWeight
from leitlab.engine.trees import c45, cart, chaid, id3
from leitlab.engine.trees.cost_complexity import check_alpha, prune
from leitlab.engine.trees.data import Table, prepare
from leitlab.engine.trees.growth import Limits
from leitlab.engine.trees.tree import Tree
from leitlab.errors import suggestion


class Algorithm(NamedTuple):
    grow: Callable[..., Tree]  # called as `grow(data, limits, *, option=default, ...)`
    criteria: tuple[str, ...]


ALGORITHMS = {
    "cart": Algorithm(cart.grow, ("gini", "entropy", "squared_error")),
    "id3": Algorithm(id3.grow, ("entropy",)),
    "c45": Algorithm(c45.grow, ("entropy", "gain_ratio")),
    "chaid": Algorithm(chaid.grow, ("chi_square",)),
}
_LIMITS = [limit.name for limit in fields(Limits)]


def grow_tree(
    X: Table,
    y: ArrayLike,
    algorithm: str = "cart",
    *,
    criterion: str | None = None,
    sample_weight: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    feature_names: Sequence[str] | None = None,
    categorical: Iterable[str | int] = (),
    ccp_alpha: float = 0.0,
    **options: Any,
) -> Tree:
    """Grows a "cart", "id3", "c45" or "chaid" tree. Only CART can predict numbers.

    X is a 2-D array, a list of rows or of dicts, a dict of columns, a DataFrame, or a flat list for
    one feature. Text is categorical, as are the columns that `categorical` gives by name or place.
    NaN, None and blank text are gaps. Text among numbers, dates and infinity are errors. `predict`
    matches named columns by name.

    y holds labels, or numbers: with `criterion="squared_error"`, or fractions and no criterion.
    A row whose `sample_weight` is 0 takes no part. `class_weight`, which is {class: weight} or
    "balanced", multiplies it. `ccp_alpha` prunes as `prune` does.

    `options` are the fields of `Limits` in growth.py, and the algorithm's own, which its module
    describes. Depth has no limit. The tree keeps a copy of its data.
    """
    _check("algorithm", algorithm, ALGORITHMS, "grow_tree")
    grow = ALGORITHMS[algorithm].grow
    own = grow.__kwdefaults__ or {}
    limits = take_limits(options, [*own, "ccp_alpha", "class_weight"], algorithm)
    criterion = checked_criterion(criterion, algorithm)
    if criterion and "criterion" in own:
        options["criterion"] = criterion
    check_alpha(ccp_alpha)
    y_decides = criterion is None and algorithm == "cart"
    data = prepare(
        X,
        y,
        regression=None if y_decides else criterion == "squared_error",
        sample_weight=sample_weight,
        class_weight=class_weight,
        feature_names=feature_names,
        categorical=categorical,
    )
    tree = grow(data, limits.counted(data), **options)
    return prune(tree, ccp_alpha) if ccp_alpha else tree


def take_limits(options: dict[str, Any], others: Iterable[str], owner: str) -> Limits:
    """Takes the limits out of `options`. What is left must be among `others`."""
    known = dict.fromkeys([*_LIMITS, *others])
    for name in options:
        _check("option", name, known, owner)
    return Limits(**{name: options.pop(name) for name in _LIMITS if name in options})


def checked_criterion(criterion: str | None, algorithm: str) -> str | None:
    if criterion == "log_loss":  # scikit-learn's other name for it
        criterion = "entropy"
    if criterion is not None:
        _check("criterion", criterion, ALGORITHMS[algorithm].criteria, algorithm)
    return criterion


def _check(kind: str, name: str, known: Iterable[str], owner: str) -> None:
    if name not in known:
        raise DataError(f"{owner} has no {kind} {name!r}. {suggestion(str(name), known)}")

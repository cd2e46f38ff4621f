"""SMOTE: evening out the classes with made-up rows, where oversampling would copy real ones."""

from typing import Any

import numpy as np

from leitlab.engine.arrays import (
    DataError,
    Floats,
    Integers,
    feature_table,
    whole_number,
)
from leitlab.engine.sampling import Seed, classes_to_even, generator, take_rows

_MOST_DISTANCES = 1 << 18  # held at a time; those of all pairs would grow as the square of the rows


def smote(X: Any, y: Any, *, k_neighbors: int = 5, random_state: Seed = None) -> tuple[Floats, Any]:
    """Keeps every row, then makes up rows until every class is as large as the commonest.

    Each lies at a random point between a real row and one of its `k_neighbors` nearest in the same
    class. Distance is in the columns' own units, so scale them first. For training rows only.
    """
    whole_number("k_neighbors", k_neighbors, 1)
    random = generator(random_state)
    groups, features = classes_to_even(X, y, random), feature_table(X)
    if (gaps := np.isnan(features)).any():
        raise DataError(f"X{np.argwhere(gaps)[0].tolist()} is NaN. SMOTE needs gaps filled in.")
    most = max(map(len, groups))
    tables, rows = [features], [np.arange(len(features))]
    for group in (group for group in groups if len(group) < most):
        if len(group) < 2:
            label = np.asarray(take_rows(y, group)).item()
            raise DataError(f"The class {label!r} has one row. SMOTE needs two to go between.")
        own, wanted = features[group], most - len(group)
        starts = random.integers(len(own), size=wanted)
        ranks = random.integers(min(k_neighbors, len(own) - 1), size=wanted)
        ends = _neighbours(own, starts, ranks)
        tables.append(own[starts] + random.random((wanted, 1)) * (own[ends] - own[starts]))
        rows.append(group[starts])
    return np.concatenate(tables), take_rows(y, np.concatenate(rows))


def _neighbours(points: Floats, starts: Integers, ranks: Integers) -> Integers:
    """For each of the points `starts`, the other point of that rank: 0 is its nearest."""
    points = points - points.mean(axis=0)  # far from the origin, rounding would swamp the distances
    points /= np.abs(points).max() or 1  # and huge numbers would overflow when squared
    half_squares = np.square(points).sum(axis=1) / 2
    order = starts.argsort()
    asked, firsts, places = np.unique(starts[order], return_index=True, return_inverse=True)
    firsts, ends = np.append(firsts, len(starts)), np.empty_like(starts)
    step, k = max(1, _MOST_DISTANCES // len(points)), int(ranks.max()) + 1
    for at in range(0, len(asked), step):
        block = asked[at : at + step]
        # |a-b|² is |a|² + |b|² - 2a·b, and |a|² is the same for all of a's neighbours.
        far = half_squares - points[block] @ points.T
        each = np.arange(len(block))
        far[each, block] = np.inf
        near = far.argpartition(k - 1, axis=1)[:, :k]
        near = near[each[:, None], far[each[:, None], near].argsort(axis=1)]
        draws = slice(firsts[at], firsts[at + len(block)])
        ends[order[draws]] = near[places[draws] - at, ranks[order[draws]]]
    return ends

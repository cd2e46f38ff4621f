"""Random sampling: train-test splits, folds, resampling to even classes, and synthetic data."""

import math
from collections.abc import Iterator, Sized
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import DataError, Floats, Integers, columns
from leitlab.engine.labels import encode

Seed = int | np.random.Generator | None
Fold = tuple[Integers, Integers]  # the rows to train on, and the rows to test on


def generator(random_state: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise DataError(
            f"random_state is {random_state!r}. Give a whole number, 0 or more, or None."
        ) from None


def take_rows(data: Any, rows: Integers) -> Any:
    """Those rows of a list, an array or a pandas object, as the same kind of thing."""
    if isinstance(data, list | tuple | range):
        return [data[row] for row in rows.tolist()]
    return data.take(rows, axis=0)


def count_rows(*arrays: Any) -> int:
    """The length that all the arrays share."""
    for array in arrays:
        if not (isinstance(array, list | tuple | range) or getattr(array, "ndim", False)):
            raise DataError(f"A {type(array).__name__} has no rows. Give a list, array or table.")
    lengths = list(map(len, arrays))
    if len(set(lengths)) > 1:
        found = " and ".join(f"{length:,}" for length in lengths)
        raise DataError(f"The lengths differ: {found}. Give one row or value for each case.")
    if not any(lengths):
        raise DataError("The data is empty. Give at least one case.")
    return lengths[0]


def _by_class(y: ArrayLike, random: np.random.Generator) -> list[Integers]:
    """The rows of each class that occurs, shuffled."""
    _, (codes,) = encode(*columns(y=y))
    rows = random.permutation(len(codes))
    rows = rows[codes[rows].argsort(kind="stable")]
    return [group for group in np.split(rows, np.bincount(codes).cumsum()) if len(group)]


def train_test_split(
    *arrays: Any,
    test_size: float = 0.25,
    random_state: Seed = None,
    stratify: ArrayLike | None = None,
) -> list[Any]:
    """The training part and the test part of each array, shuffled alike.

    `test_size` is a share if a float and a count if an integer. With `stratify=y`, each class gives
    its share of the test rows, to within one row.
    """
    size = count_rows(*arrays, *([] if stratify is None else [stratify]))
    wanted = _test_rows(test_size, size)
    random = generator(random_state)
    groups = [random.permutation(size)] if stratify is None else _by_class(stratify, random)
    quotas, remainders = np.divmod(np.array(list(map(len, groups))) * wanted, size)
    # The rows left over go to the classes that rounding down cost the most.
    quotas[np.lexsort([random.random(len(groups)), -remainders])[: wanted - quotas.sum()]] += 1
    parts = [(group[quota:], group[:quota]) for group, quota in zip(groups, quotas, strict=True)]
    train, test = (random.permutation(np.concatenate(part)) for part in zip(*parts, strict=True))
    return [take_rows(array, rows) for array in arrays for rows in (train, test)]


def _test_rows(test_size: float, size: int) -> int:
    wanted = 0
    if isinstance(test_size, Integral):
        wanted = int(test_size)
    elif isinstance(test_size, Real) and 0 < test_size < 1:
        wanted = math.ceil(test_size * size)
    if not 0 < wanted < size:
        raise DataError(
            f"test_size={test_size!r} does not split {size:,} rows in two. Give a share between "
            "0 and 1, or a count, that leaves rows on both sides."
        )
    return wanted


def stratified_folds(y: ArrayLike, n_splits: int = 5, *, random_state: Seed = 0) -> Iterator[Fold]:
    """Folds that test each row once. Each class is shuffled and dealt out to them like cards."""
    return _assign_folds(np.concatenate(_by_class(y, generator(random_state))), n_splits)


def folds(y: Sized, n_splits: int = 5, *, random_state: Seed = 0) -> Iterator[Fold]:
    """Shuffled folds that ignore the values of `y`, as regression needs."""
    return _assign_folds(generator(random_state).permutation(count_rows(y)), n_splits)


def _assign_folds(rows: Integers, n_splits: int) -> Iterator[Fold]:
    if not isinstance(n_splits, Integral) or not 2 <= n_splits <= len(rows):
        raise DataError(
            f"{len(rows):,} rows cannot make {n_splits!r} folds. Ask for at least 2 folds, and "
            "no more than there are rows."
        )
    fold_of = np.empty_like(rows)
    fold_of[rows] = np.arange(len(rows)) % n_splits
    return ((np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(n_splits))


def undersample(X: Any, y: Any, *, random_state: Seed = None) -> tuple[Any, Any]:
    """Drops random rows until every class is as small as the rarest. For training rows only."""
    groups = classes_to_even(X, y, generator(random_state))
    fewest = min(map(len, groups))
    rows = np.sort(np.concatenate([group[:fewest] for group in groups]))
    return take_rows(X, rows), take_rows(y, rows)


def oversample(X: Any, y: Any, *, random_state: Seed = None) -> tuple[Any, Any]:
    """Keeps every row, then draws again with replacement until every class is as large as the
    commonest. For training rows only: a copy on each side of a split inflates every score."""
    random = generator(random_state)
    groups = classes_to_even(X, y, random)
    most = max(map(len, groups))
    again = [random.choice(group, most - len(group)) for group in groups]
    rows = np.concatenate([np.arange(len(y)), *again])
    return take_rows(X, rows), take_rows(y, rows)


def classes_to_even(X: Any, y: Any, random: np.random.Generator) -> list[Integers]:
    count_rows(X, y)
    groups = _by_class(y, random)
    if len(groups) < 2:
        raise DataError("y has only one class. Give cases of at least two.")
    return groups


def make_classes(
    n_samples: int = 1000,
    *,
    prevalence: float = 0.5,
    separation: float = 1.5,
    n_features: int = 2,
    random_state: Seed = None,
) -> tuple[Floats, Integers]:
    """X and y for two round bell-shaped clouds, whose centres are `separation` deviations apart.

    The share `prevalence` of the rows is positive, rounded, with at least one row in each class.
    One seed gives the same noise at any prevalence and separation, so points move and do not jump.
    """
    for name, count, least in ("n_samples", n_samples, 2), ("n_features", n_features, 1):
        if not isinstance(count, Integral) or count < least:
            raise DataError(f"{name} is {count!r}. Give a whole number, {least} or more.")
    if not isinstance(prevalence, Real) or not 0 < prevalence < 1:
        raise DataError(f"prevalence is {prevalence!r}. Give a share between 0 and 1, such as 0.1.")
    if not isinstance(separation, Real) or not 0 <= float(separation) < math.inf:
        raise DataError(f"separation is {separation!r}. Give a finite number, 0 or more.")
    random = generator(random_state)
    positives = min(max(round(n_samples * prevalence), 1), n_samples - 1)
    y = (random.permutation(n_samples) < positives).astype(np.intp)
    centres = (y[:, None] - 0.5) * separation / math.sqrt(n_features)
    return centres + random.standard_normal((n_samples, n_features)), y

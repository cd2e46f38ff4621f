"""Class weights: how much each row counts because of its class."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from leitlab.engine.arrays import Array, DataError, Floats, Integers, OptionError, columns
from leitlab.engine.labels import encode
from leitlab.errors import suggestion

ClassWeight = str | Mapping[Any, float] | None


def compute_class_weight(class_weight: ClassWeight, *, classes: ArrayLike, y: ArrayLike) -> Floats:
    """How much a row of each of `classes` counts. "balanced" gives every class the same total."""
    known, (places, codes) = encode(*columns(classes=classes), *columns(y=y))
    sizes = np.bincount(codes, minlength=len(known))
    if sizes[places].sum() != len(codes) or len(set(places.tolist())) < len(places):
        raise DataError("classes does not match y. Name every class of y, and each one once.")
    if isinstance(class_weight, str) and not sizes[places].all():
        absent = known[places].tolist()[sizes[places].argmin()]
        raise DataError(f"y has no case of {absent!r} to balance. Leave it out of classes.")
    return _weights(class_weight, known[places], sizes[places])


def row_weights(class_weight: ClassWeight, classes: Array, codes: Integers) -> Floats:
    """`codes` are places among `classes`."""
    return _weights(class_weight, classes, np.bincount(codes, minlength=len(classes)))[codes]


def _weights(class_weight: ClassWeight, classes: Array, sizes: Integers) -> Floats:
    """A class that a mapping leaves out weighs 1."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str) and class_weight == "balanced":
        return np.asarray(sizes.sum() / (np.count_nonzero(sizes) * np.maximum(sizes, 1)))
    if not isinstance(class_weight, Mapping):
        raise OptionError("class_weight", class_weight, "None, 'balanced' or {class: weight}")
    known = classes.tolist()
    for label, weight in class_weight.items():
        # A fold may lack a rare class, so a stray name is a slip only if some class is left out.
        if label not in known and not set(known) <= set(class_weight):
            raise DataError(
                f"class_weight names {label!r}, which is not a class of y. "
                + suggestion(repr(label), map(repr, known))
            )
        if not (isinstance(weight, Real) and 0 <= float(weight) < np.inf):
            raise OptionError(f"class_weight[{label!r}]", weight, "a number from 0 up")
    weights: Floats = np.array([float(class_weight.get(label, 1)) for label in known])
    if not weights[sizes > 0].any():
        raise DataError("class_weight is 0 for every class. Give some class a weight above 0.")
    return weights

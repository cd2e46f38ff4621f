"""Class weights: how much each row counts because of its class."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from leitlab.engine.arrays import Array, DataError, Floats, Integers, OptionError
from leitlab.errors import suggestion

ClassWeight = str | Mapping[Any, float] | None


def row_weights(class_weight: ClassWeight, classes: Array, codes: Integers) -> Floats:
    """`codes` are places among `classes`. A class that a mapping leaves out weighs 1."""
    if class_weight is None:
        return np.ones(len(codes))
    if isinstance(class_weight, str) and class_weight == "balanced":  # every class weighs the same
        counts = np.bincount(codes)
        return len(codes) / (np.count_nonzero(counts) * counts[codes])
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
    weights: Floats = np.array([float(class_weight.get(label, 1)) for label in known])[codes]
    if not weights.any():
        raise DataError("class_weight is 0 for every class. Give some class a weight above 0.")
    return weights

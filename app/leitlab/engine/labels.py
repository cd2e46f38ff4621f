"""From labels of any kind to class numbers, and to which cases are positive."""

from collections import defaultdict
from itertools import count
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leitlab.engine.arrays import Array, DataError, Integers, columns
from leitlab.errors import suggestion

Label = str | int | float | bool

_SAMPLE = 1000  # this many labels nearly always show every class
_SHORT_TABLE = 256  # a table with this many entries costs next to nothing
_MIXED = "Some labels are text and some are numbers. Use one kind for all."


def encode(*labelled: Array) -> tuple[Array, list[Integers]]:
    """The sorted classes, and each array with its labels replaced by their places among them.

    Labels 0 and 1 always make two classes, even when only one of them occurs. An array that needs
    no change is returned itself, so do not write to the results.
    """
    if ceiling(*labelled) == 2:
        classes = np.array([0, 1], dtype=np.result_type(*labelled))
        return classes, [labels.astype(np.intp, copy=False) for labels in labelled]
    found = [_classes(labels) for labels in labelled]
    if len({own.dtype.kind in "US" for own, _ in found}) > 1:
        raise DataError(_MIXED)
    classes = np.array(sorted({label for own, _ in found for label in own.tolist()}))
    if len(classes) == 1 and classes[0] in (0, 1):
        classes = np.arange(2).astype(classes.dtype)
    return classes, [
        codes if own.tolist() == classes[: len(own)].tolist() else classes.searchsorted(own)[codes]
        for own, codes in found
    ]


def ceiling(*labelled: Array) -> float:
    """A number, 2 or more, that all the labels lie under, if they are 0, 1, 2 and so on.

    This is the commonest case, and is told in one pass, from the bits that any label has set.
    """
    bits = 1
    for labels in labelled:
        bits |= int(np.bitwise_or.reduce(labels)) if labels.dtype.kind in "biu" else -1
    return bits + 1 if bits > 0 else np.inf


def _classes(labels: Array) -> tuple[Array, Integers]:
    """One array's classes, in any order, and each label's place. Sorting is the last resort."""
    kind = labels.dtype.kind
    if kind in "biuf":
        return _number_classes(labels)
    if kind == "U" and len(labels) > _SAMPLE:
        return _text_classes(labels)
    return _object_classes(labels.tolist())


def _number_classes(labels: Array) -> tuple[Array, Integers]:
    if labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == labels.round())).all():
        raise DataError("Some labels are fractions. Compare scores with a threshold first.")
    low, high = int(labels.min()), int(labels.max())
    if max(-low, high) > len(labels) + _SHORT_TABLE:  # a table would outgrow the input
        return np.unique(labels, return_inverse=True)
    offsets = labels.astype(np.intp, copy=False)
    if low:
        offsets = offsets - low
    present = np.bincount(offsets[:_SAMPLE], minlength=high - low + 1) > 0
    # Looking at every label is needed only if the first few leave a value in the range unseen.
    if not present.all():
        present = np.bincount(offsets) > 0
        offsets = (present.cumsum() - 1)[offsets]
    return (present.nonzero()[0] + low).astype(labels.dtype), offsets


def _text_classes(labels: Array) -> tuple[Array, Integers]:
    """Guesses each label's class from a sample, by a hash of its letters, then checks the guess."""
    classes = np.unique(labels[:: len(labels) // _SAMPLE])
    letters, known = _letters(labels), _letters(classes)
    weights = np.cumprod(np.full(known.shape[1], 2654435761, dtype=np.uint32), dtype=np.uint32)
    slots = np.zeros(1 << 16, dtype=np.intp)
    slots[known @ weights >> 16] = np.arange(len(classes))
    codes = slots.take(letters @ weights >> 16)
    if (differs := known.take(codes, axis=0) != letters).any():
        wrong = differs.any(axis=1)
        others, places = _object_classes(labels[wrong].tolist())
        codes[wrong] = len(classes) + places
        classes = np.append(classes, others)
    return classes, codes


def _letters(text: Array) -> Array:
    return np.ascontiguousarray(text).view(np.uint32).reshape(len(text), -1)


def _object_classes(labels: list[Label]) -> tuple[Array, Integers]:
    places: dict[Label, int] = defaultdict(count().__next__)  # numbers each label when first met
    try:
        codes = np.fromiter(map(places.__getitem__, labels), np.intp, len(labels))
    except TypeError as error:
        raise DataError(f"Each label must be one text or number: {error}.") from None
    for label, place in places.items():
        if not isinstance(label, str | bytes | Real | np.bool_) or label != label:  # so is NaN
            at = (codes == place).argmax()
            raise DataError(
                f"The label at index {at} is {label!r}, which is missing or neither text nor a "
                "number. Fill it in or drop that case."
            )
    if len({isinstance(label, str | bytes) for label in places}) > 1:
        raise DataError(_MIXED)
    classes = np.array(list(places))
    if classes.dtype.kind == "f":
        _number_classes(classes)  # refuses fractions
    return classes, codes


def comparable(first: Array, second: Array) -> list[Array]:
    """The two arrays, checked, in a form that is equal just where their labels are."""
    kinds = first.dtype.kind + second.dtype.kind
    if kinds == "UU" or not kinds.strip("biu"):  # these can hold no gap and no fraction
        return [first, second]
    return encode(first, second)[1]


def places_among(classes: Array, labels: ArrayLike) -> tuple[Array, Integers]:
    """The classes that a caller picked, and each class's place among them, or past their end."""
    known, (found, picked) = encode(classes, *columns(labels=labels))
    places = np.full(len(known), len(picked))
    places[picked] = np.arange(len(picked))
    if np.count_nonzero(places < len(picked)) < len(picked):
        raise DataError("labels names a class twice. Name each one once.")
    if (places[found] == len(picked)).all():
        hint = suggestion(str(known[picked[0]]), map(str, classes))
        raise DataError(f"None of the classes in labels occurs in the data. {hint}")
    return known[picked], places[found]


def positives(*labelled: Array, pos_label: Label | None) -> list[NDArray[np.bool_]]:
    """Which cases of each array belong to the positive class. Every other class is negative."""
    classes, codes = encode(*labelled)
    if isinstance(pos_label, Real) and pos_label not in classes.tolist():
        classes = classes[np.unique(np.concatenate(codes))]  # 0 or 1 may only have been assumed
        positive_place(classes, pos_label)
        return [np.zeros(len(code), dtype=bool) for code in codes]
    place = positive_place(classes, pos_label)
    return [code == place for code in codes]


def positive_place(classes: Array, pos_label: Label | None) -> int:
    """Where the positive class stands among `classes`: past their end, if no case has it."""
    known = classes.tolist()
    if pos_label is None and known == [0, 1]:
        return 1
    if pos_label in known:
        return int(known.index(pos_label))
    if pos_label is None:
        # The alphabet would make "healthy" the positive class, and not "cancer".
        problem = "The labels are not 0 and 1, so name the positive class with pos_label."
        if len(known) > 2:
            problem = (
                f"There are {len(known):,} classes. Ask for an average over them, where the "
                "metric has one, or name the positive class with pos_label."
            )
    elif len(known) == 1:  # a sample may hold negatives alone
        return 1
    else:
        problem = f"pos_label={pos_label!r} is not among the labels."
    raise DataError(f"{problem} {suggestion(str(pos_label or ''), map(str, known))}")

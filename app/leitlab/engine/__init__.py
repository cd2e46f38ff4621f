"""Metrics, data and trees in NumPy alone, with scikit-learn's names and conventions.

Rows of a confusion matrix are actual and columns are predicted. A score at or above the threshold
is positive; a value at or below a cut goes left. An undefined value is NaN, and counts as 0 in an
average or a report.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leitlab.engine.exports import *  # noqa: F403
else:
    # The exports load when first used, so that an example on metrics does not wait for the trees.
    def __getattr__(name: str) -> object:
        if find_spec(f"{__name__}.{name}"):
            return import_module(f"{__name__}.{name}")
        exports = import_module(f"{__name__}.exports")
        if name != "__all__" and name not in exports.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(exports, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]

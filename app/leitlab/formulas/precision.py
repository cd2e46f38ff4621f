"""How near to its answer a typed number must come."""

from decimal import Decimal
from typing import NamedTuple


class Tolerance(NamedTuple):
    """An author's own rule, in the place of the one on significant digits."""

    text: str
    size: float
    is_relative: bool

    def around(self, value: float) -> float:
        return self.size * abs(value) if self.is_relative else self.size


def fewest_digits(value: float) -> int:
    """The significant digits that a rounded number must keep."""
    return 2 if abs(value) < 1 else 3


def coarsest_unit(value: float) -> float:
    """The place of the last digit that a rounding of `value` must keep."""
    if not value:
        return 0
    return float(f"1e{Decimal(f'{value:.12g}').adjusted() - fewest_digits(value) + 1}")

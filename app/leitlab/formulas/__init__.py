"""Arithmetic that people type, and the problems that authors declare with it."""

from collections.abc import Mapping

from leitlab.formulas.arithmetic import exact
from leitlab.formulas.formula import read_formula


def evaluate(text: str, names: Mapping[str, float] | None = None) -> float:
    """A learner's calculation. Whatever is not plain arithmetic with a value is a LeitlabError."""
    values = {name: exact(value) for name, value in (names or {}).items()}
    return float(read_formula(text, tuple(values), is_basic=True).number(values))

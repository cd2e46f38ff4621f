"""Arithmetic that people type, and the problems that authors declare with it."""

from collections.abc import Mapping

from leitlab.formulas.arithmetic import exact
from leitlab.formulas.formula import read_formula


def evaluate(text: str, names: Mapping[str, float] | None = None) -> float:
    """The value of a formula. Whatever is not arithmetic, or has no value, is a LeitlabError."""
    values = {name: exact(value) for name, value in (names or {}).items()}
    return float(read_formula(text, tuple(values)).value(values))

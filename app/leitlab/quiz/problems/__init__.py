"""Built-in problems: small stories with fresh numbers, answered by the engine.

A kind is a function `(rng) -> Problem | None`, named as the kind with underscores for hyphens. It
makes its problem with `writing.draft`, or returns None for a degenerate draw or a tie.
"""

import math
from dataclasses import replace
from importlib import import_module
from itertools import combinations
from random import Random

from leitlab.errors import LeitlabError, suggestion
from leitlab.quiz.model import Answer, Problem
from leitlab.quiz.problems.writing import final

# Each module's kinds, in teaching order. Named here so that listing them does not load NumPy.
_KINDS = {
    "matrix": ("confusion-matrix",),
    "rates": ("accuracy", "precision", "recall", "specificity", "fpr", "f1"),
    "shares": ("always-no-accuracy", "f1-from-rates"),
    "thresholds": ("cheapest-threshold", "roc-point", "auc"),
    "resampling": ("undersampling", "oversampling"),
    "averages": ("macro-average", "weighted-average", "cross-validation"),
    "nodes": ("gini", "gini-purity", "entropy"),
    "splits": ("gini-split", "information-gain", "gain-ratio", "expected-count", "chi-square"),
    "choosing": ("best-split", "tree-prediction"),
    "regression": ("variance-reduction", "sse"),
    "limits": ("split-allowed",),
    "pruning": ("prune", "cost-complexity"),
}
_MODULES = {kind: module for module, kinds in _KINDS.items() for kind in kinds}


def kind_names() -> tuple[str, ...]:
    return tuple(_MODULES)


def draw_builtin(kind: str, rng: Random) -> Problem:
    """A problem whose answer and usual mistakes can all be told from each other."""
    if kind not in _MODULES:
        raise LeitlabError(f"There is no problem '{kind}'. {suggestion(kind, kind_names())}")
    write = getattr(import_module(f"{__name__}.{_MODULES[kind]}"), kind.replace("-", "_"))
    while True:
        problem: Problem | None = write(rng)
        if problem is None:
            continue
        values = [problem.answer, *(mistake.value for mistake in problem.mistakes)]
        if all(_apart(*pair) for pair in combinations(values, 2)):
            written = final(problem.answer) if isinstance(problem.answer, float) else ""
            return replace(problem, kind=kind, written=written)


def _apart(one: Answer, other: Answer) -> bool:
    """Whether no rounding to two or more significant digits could stand for both."""
    if one == other:
        return False
    if isinstance(one, str | tuple) or isinstance(other, str | tuple):
        return True
    if isinstance(one, int) and isinstance(other, int):
        return True
    if not math.isfinite(one - other):
        return False
    second_digit = 10.0 ** (math.floor(math.log10(max(abs(one), abs(other)))) - 1)
    return abs(one - other) > 1.001 * second_digit

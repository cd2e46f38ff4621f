"""The functions that a formula may call, and what each takes.

A statistic is defined in the formula language itself, so one definition serves exact numbers and
arrays alike.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, SupportsFloat

from leitlab.formulas import distributions


class Function(NamedTuple):
    """A parameter whose name ends in `s` is a list. Given more, a function goes entry by entry."""

    parameters: str
    optional: int = 0  # how many of the last may be left out, together
    definition: str = ""
    needs: str = ""  # to have a value
    on_floats: Callable[..., float] | None = None
    steps: float = 1  # of a budget, for small numbers

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.parameters.split(", "))

    def cost(self, arguments: Iterable[SupportsFloat]) -> float:
        """In steps. A series takes more terms, the more degrees of freedom or trials there are."""
        if self.steps <= 1:
            return self.steps
        largest = min(max(0, *map(float, arguments)), distributions.MOST_SIZE)
        return self.steps * (1 + math.sqrt(largest) / 50)


def _on_floats(function: Callable[..., float], parameters: str, steps: float) -> Function:
    return Function(parameters, 2 * parameters.endswith("sd"), on_floats=function, steps=steps)


def _statistic(parameters: str, definition: str, needs: str = "at least one number") -> Function:
    return Function(parameters, definition=definition, needs=needs)


# All that a learner may use in a typed answer. A statistic would do the problem for them.
BASIC = {
    **dict.fromkeys(["sqrt", "exp", "ln", "log2", "log10", "abs"], Function("x")),
    **dict.fromkeys(["floor", "ceil", "sin", "cos", "tan"], Function("x")),
    **dict.fromkeys(["min", "max"], Function("a, b")),
    "round": Function("x, digit", optional=1),
    "factorial": Function("n", steps=3),
    "comb": Function("n, k", steps=3),
}
DRAWS = {
    "normal": Function("mean, sd, count", optional=1),
    "uniform": Function("low, high, count", optional=1),
    "randint": Function("low, high, count", optional=1),
    "exponential": Function("mean, count", optional=1),
    "binomial": Function("n, p, count", optional=1),
    "pick": Function("xs, count", optional=1),
}
_TWO = "at least two numbers"
_PAIRS = "two lists of at least two numbers"
FUNCTIONS = {
    **BASIC,
    **DRAWS,
    **dict.fromkeys(["asin", "acos", "atan", "tanh"], Function("x")),
    "atan2": Function("y, x"),
    "sign": Function("x", definition="1 if x > 0 else -1 if x < 0 else 0"),
    "radians": Function("x", definition="x * pi / 180"),
    "degrees": Function("x", definition="x * 180 / pi"),
    **dict.fromkeys(["len", "count", "sum", "prod", "cumsum", "sort"], Function("xs")),
    "any": Function("xs", definition="sum(xs) > 0"),
    "all": Function("xs", definition="sum(xs) = len(xs)"),
    "mean": _statistic("xs", "sum(xs) / len(xs)"),
    "median": _statistic("xs", "quantile(xs, 0.5)"),
    "quantile": _statistic(
        "xs, q",
        # Between the two nearest entries, in a straight line. Entry 0 has no value.
        "sum(s[floor(at)] + (at - floor(at)) * (s[ceil(at)] - s[floor(at)])"
        " for s in [sort(xs)] for at in [1 + q * (len(xs) - 1) if 0 <= q <= 1 else 0])",
        "at least one number, and a share from 0 to 1",
    ),
    "variance": _statistic("xs", "covariance(xs, xs)", _TWO),
    "stdev": _statistic("xs", "sqrt(variance(xs))", _TWO),
    "pvariance": _statistic("xs", "mean((xs - mean(xs))^2)"),
    "pstdev": _statistic("xs", "sqrt(pvariance(xs))"),
    "covariance": _statistic(
        "xs, ys", "sum((xs - mean(xs)) * (ys - mean(ys))) / (len(xs) - 1)", _PAIRS
    ),
    "correlation": _statistic(
        "xs, ys",
        "covariance(xs, ys) / sqrt(variance(xs) * variance(ys))",
        f"{_PAIRS}, which vary in both",
    ),
    "slope": _statistic("xs, ys", "covariance(xs, ys) / variance(xs)", f"{_PAIRS}, and x to vary"),
    "intercept": _statistic(
        "xs, ys", "mean(ys) - slope(xs, ys) * mean(xs)", f"{_PAIRS}, and x to vary"
    ),
    "erf": _on_floats(math.erf, "x", 0.2),
    "normpdf": _on_floats(distributions.normpdf, "x, mean, sd", 0.2),
    "normcdf": _on_floats(distributions.normcdf, "x, mean, sd", 0.2),
    "norminv": _on_floats(distributions.norminv, "share, mean, sd", 0.2),
    "tpdf": _on_floats(distributions.tpdf, "x, df", 1),
    "tcdf": _on_floats(distributions.tcdf, "x, df", 10),
    "tinv": _on_floats(distributions.tinv, "share, df", 50),
    "chi2pdf": _on_floats(distributions.chi2pdf, "x, df", 1),
    "chi2cdf": _on_floats(distributions.chi2cdf, "x, df", 10),
    "chi2sf": _on_floats(distributions.chi2sf, "x, df", 10),
    "chi2inv": _on_floats(distributions.chi2inv, "share, df", 50),
    "binompmf": _on_floats(distributions.binompmf, "k, n, p", 1),
    "binomcdf": _on_floats(distributions.binomcdf, "k, n, p", 10),
    "binominv": _on_floats(distributions.binominv, "share, n, p", 50),
    "poissonpmf": _on_floats(distributions.poissonpmf, "k, rate", 1),
    "poissoncdf": _on_floats(distributions.poissoncdf, "k, rate", 10),
    "poissoninv": _on_floats(distributions.poissoninv, "share, rate", 50),
}

"""The normal, t, chi-square, binomial and Poisson distributions, on floats.

Each tail is worked out directly, and not as 1 less the other, so a far tail keeps its digits.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import count
from statistics import NormalDist

from leitlab.formulas.arithmetic import OverLimit, Undefined

MOST_SIZE = 10**6  # of degrees of freedom, trials or a rate. Beyond it, lgamma loses digits
_STANDARD = NormalDist()
_TINY = 1e-300


def normpdf(x: float, mean: float = 0, sd: float = 1) -> float:
    z = (x - mean) / _positive(sd, "A standard deviation")
    return math.exp(-z * z / 2) / (sd * math.sqrt(math.tau))


def normcdf(x: float, mean: float = 0, sd: float = 1) -> float:
    return math.erfc((mean - x) / _positive(sd, "A standard deviation") / math.sqrt(2)) / 2


def norminv(share: float, mean: float = 0, sd: float = 1) -> float:
    return mean + _positive(sd, "A standard deviation") * _STANDARD.inv_cdf(_inside(share))


def tpdf(t: float, df: float) -> float:
    stretch = math.hypot(1, t / math.sqrt(_freedom(df)))
    return math.exp(-(df + 1) * math.log(stretch) - _log_beta(df / 2, 0.5)) / math.sqrt(df)


def tcdf(t: float, df: float) -> float:
    total = _freedom(df) + t * t
    if math.isinf(total):
        raise OverflowError
    tail = _beta_cdf(df / total, t * t / total, df / 2, 0.5) / 2
    return tail if t < 0 else 1 - tail


def tinv(share: float, df: float) -> float:
    tail = min(_inside(share), 1 - share)
    if tcdf(0, df) == tail:
        return 0
    size = _solve(lambda t: tcdf(-t, df), lambda t: -tpdf(t, df), tail, -norminv(tail))
    return math.copysign(size, share - 0.5)


def chi2pdf(x: float, df: float) -> float:
    shape = _freedom(df) / 2
    if x == 0 and df < 2:
        raise Undefined("With under 2 degrees of freedom, the density at 0 is infinite.")
    return _gamma_term(shape - 1, x / 2) / 2 if x >= 0 else 0


def chi2cdf(x: float, df: float) -> float:
    return _gamma_tails(_freedom(df) / 2, x / 2)[0]


def chi2sf(x: float, df: float) -> float:
    return _gamma_tails(_freedom(df) / 2, x / 2)[1]


def chi2inv(share: float, df: float) -> float:
    if share == 0:
        return chi2cdf(0, df)
    if _inside(share) < 0.5:
        return _solve(lambda x: chi2cdf(x, df), lambda x: chi2pdf(x, df), share, df)
    return _solve(lambda x: chi2sf(x, df), lambda x: -chi2pdf(x, df), 1 - share, df)


def binompmf(k: float, n: float, p: float) -> float:
    _check_trials(n, p)
    if k % 1 or not 0 <= k <= n:
        return 0
    if p in (0, 1):
        return float(k == n * p)
    ways = -math.log(n + 1) - _log_beta(k + 1, n - k + 1)
    return _tidy(math.exp(ways + k * math.log(p) + (n - k) * math.log1p(-p)))


def binomcdf(k: float, n: float, p: float) -> float:
    _check_trials(n, p)
    k = math.floor(k)
    return _tidy(_beta_cdf(1 - p, p, n - k, k + 1)) if 0 <= k < n else float(k >= n)


def binominv(share: float, n: float, p: float) -> float:
    _check_trials(n, p)
    if _chance(share) == 1 and p:
        return n
    return _first_reaching(share, lambda k: binomcdf(k, n, p), n)


def poissonpmf(k: float, rate: float) -> float:
    _size(rate, "A rate")
    return 0 if k % 1 or k < 0 else _gamma_term(k, rate)


def poissoncdf(k: float, rate: float) -> float:
    _size(rate, "A rate")
    return _gamma_tails(math.floor(k) + 1, rate)[1] if k >= 0 else 0


def poissoninv(share: float, rate: float) -> float:
    most = 2 * _size(rate, "A rate") + 100
    return _first_reaching(_inside(share), lambda k: poissoncdf(k, rate), most)


def _positive(number: float, what: str) -> float:
    if number <= 0:
        raise Undefined(f"{what} must be above 0, not {number:g}.")
    return number


def _size(number: float, what: str) -> float:
    if number > MOST_SIZE:
        raise OverLimit(f"{what} may be at most {MOST_SIZE:,}. Use the normal distribution.")
    if number < 0:
        raise Undefined(f"{what} cannot be below 0, as {number:g} is.")
    return number


def _freedom(df: float) -> float:
    return _size(_positive(df, "Degrees of freedom"), "Degrees of freedom")


def _chance(p: float) -> float:
    if not 0 <= p <= 1:
        raise Undefined(f"A chance must be from 0 to 1, not {p:g}.")
    return p


def _inside(share: float) -> float:
    if not 0 < share < 1:
        raise Undefined(f"An inverse needs a share above 0 and below 1, not {share:g}.")
    return share


def _check_trials(n: float, p: float) -> None:
    if _size(n, "A number of trials") % 1:
        raise Undefined(f"A number of trials must be whole, not {n:g}. The order is k, n, p.")
    _chance(p)


def _tidy(chance: float) -> float:
    """Without the noise of logarithms, so that 3/8 is 0.375."""
    return float(f"{chance:.13g}")


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def _gamma_term(a: float, x: float) -> float:
    """x^a e^-x / a!"""
    return math.exp(a * math.log(x) - x - math.lgamma(a + 1)) if x else float(a == 0)


def _continued_fraction(first: float, terms: Iterable[tuple[float, float]]) -> float:
    """first + a1 / (b1 + a2 / (b2 + ...)), by Lentz's method."""
    value, upper, lower = first, first, 0.0
    for a, b in terms:
        upper, lower = (b + a / upper) or _TINY, 1 / ((b + a * lower) or _TINY)
        value *= upper * lower
        if not abs(upper * lower - 1) > 1e-15:
            break
    return value


def _beta_cdf(x: float, rest: float, a: float, b: float) -> float:
    """The regularised incomplete beta function (DLMF 8.17.22). `rest` is 1 - x."""
    if not (x and rest):
        return float(x > 0)
    if x * (b + 1) > rest * (a + 1):  # the fraction is quick only below the mean
        return 1 - _beta_cdf(rest, x, b, a)

    def term(index: int) -> tuple[float, float]:
        m = index // 2
        top = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        return top * x / ((a + index - 1) * (a + index)), 1

    front = math.exp(a * math.log(x) + b * math.log(rest) - _log_beta(a, b)) / a
    return front / _continued_fraction(1, map(term, count(1)))


def _gamma_tails(a: float, x: float) -> tuple[float, float]:
    """The regularised incomplete gamma functions, lower and upper (DLMF 8.7.1 and 8.9.2)."""
    if x <= 0:
        return 0, 1
    if x < a + 1:
        lower = term = _gamma_term(a, x)
        while term > lower * 1e-17:
            a += 1
            term *= x / a
            lower += term
        return lower, 1 - lower
    terms = ((i * (a - i), x - a + 1 + 2 * i) for i in count(1))
    upper = a * _gamma_term(a, x) / _continued_fraction(x - a + 1, terms)
    return 1 - upper, upper


def _solve(
    tail: Callable[[float], float], slope: Callable[[float], float], share: float, x: float
) -> float:
    """The x above 0 at which `tail` is `share`. Newton's method, on logarithms of both."""
    last = x
    for _ in range(200):
        if not ((found := tail(x)) and (rise := slope(x))):  # so far out that floats give 0
            x = math.sqrt(x) * math.sqrt(last)
            continue
        step = (math.log(share) - math.log(found)) * found / (x * rise)
        last, x = x, x * math.exp(max(-20, min(step, 20)))
        if abs(step) < 1e-8 or x < _TINY:
            return x
    raise OverflowError


def _first_reaching(share: float, cdf: Callable[[int], float], most: float) -> int:
    return bisect_left(range(int(most)), share, key=cdf)

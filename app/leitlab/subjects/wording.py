"""One wording of each worked step, so that a problem and its example show the same sums.

The engine works the numbers out. A function here only writes a sum: the caller rounds its terms,
and adds what it comes to. The sums are tight, since an example has half a screen for them.
"""

import math
from collections.abc import Iterable, Sequence

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import Metric

PURITY = "Σp²"
GINI = f"1 − {PURITY}"
ENTROPY = "−Σp log₂p"
CHI_SQUARE_TERM = "(O−E)²/E"
VARIANCE = "Σ(y−mean)²/n"
MOST_TERMS = 4  # classes or branches that are worked out one by one
_FLOAT_DIGITS = 300


def decimal(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:z.3f}"


def percent(share: float) -> str:
    """To one decimal, or as many more as keep it from passing for none or all."""
    if math.isnan(share):
        return "undefined"
    margin = min(share, 1 - share)
    digits = max(1, -math.floor(math.log10(margin) + 1e-9) - 2) if margin > 0 else 1
    return f"{share:.{digits}%}".replace(".0%", "%")


def p_text(log_p: float) -> str:
    """A chance from its natural log, which still tells it where the chance itself rounds to 0."""
    power = log_p / math.log(10)
    if power < -_FLOAT_DIGITS:
        return f"1e{round(power)}"
    return f"{math.exp(log_p):.3f}" if power >= -3 else f"{math.exp(log_p):.0e}"


def signed(value: float) -> str:
    return f"{value:+.0f}".replace("-", "−")


def share(part: float, whole: float) -> str:
    """`3 / 4 = 75%`."""
    return f"{part:,.0f} / {whole:,.0f} = {percent(part / whole)}"


def added(terms: Iterable[object], count: int = 0, plus: str = " + ") -> str:
    """`1 + 2`, or `1 + 2 + …` if these are only the first of `count` terms."""
    texts = list(map(str, terms))
    return plus.join([*texts, *["…"] * (count > len(texts))])


def plain_mean(values: Sequence[str]) -> str:
    return f"({added(values)})/{len(values)}"


def weighted_mean(sizes: Sequence[float], values: Iterable[str], plus: str = " + ") -> str:
    """`(4×0.5 + 6×0.25)/10`. There may be values for the first sizes only."""
    terms = (f"{size:.0f}×{value}" for size, value in zip(sizes, values, strict=False))
    return f"({added(terms, len(sizes), plus)})/{sum(sizes):.0f}"


def formula(metric: Metric, counts: Counts | None = None) -> str:
    # Textbooks start the denominator with the numerator's cells: FP / (FP+TN).
    order = sorted(("tp", "tn", "fp", "fn"), key=lambda cell: not getattr(metric.top, cell))
    return " / ".join(_cells(times, order, counts) for times in (metric.top, metric.bottom))


def _cells(times: Counts, order: list[str], counts: Counts | None) -> str:
    """A sum of cells as it is written: by their names, or else with `counts` filled in."""
    terms = []
    for cell in order:
        if weight := getattr(times, cell):
            term = cell.upper() if counts is None else str(getattr(counts, cell))
            terms.append(term if weight == 1 else f"{weight}×{term}")
    return terms[0] if len(terms) == 1 else f"({'+'.join(terms)})"


def equation(metric: Metric, counts: Counts) -> str:
    """The formula with its numbers filled in, and the result."""
    return f"{formula(metric, counts)} = {decimal(metric.of(counts))}"


def undefined(metric: Metric) -> str:
    return f"The {metric.name} is undefined, because {metric.undefined_when}."


def harmonic_mean(precision: str = "P", recall: str = "R") -> str:
    return f"2×{precision}×{recall} / ({precision}+{recall})"


def cost_sum(fp: object, fp_cost: float, fn: object, fn_cost: float) -> str:
    return f"{fp}×{fp_cost:g} + {fn}×{fn_cost:g}"


def auc_sum(won: int, tied: int, pairs: int) -> str:
    """The share of pairs in which the positive scores higher, a tie counting half."""
    return f"({won:,} + {tied:,}/2) / {pairs:,}" if tied else f"{won:,} / {pairs:,}"


def purity_sum(counts: Sequence[float]) -> str:
    """`(6²+2²)/8²`."""
    squares = [f"{count}²" for count in counts if count]
    return f"({added(squares[:MOST_TERMS], len(squares), '+')})/{sum(counts)}²"


def gini_sum(counts: Sequence[float]) -> str:
    return f"1−{purity_sum(counts)}"


def entropy_sum(counts: Sequence[float]) -> str:
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    return "−" + " − ".join(f"{p} × log₂({p})" for p in shares)


def squared_miss(actual: object, predicted: object) -> str:
    return f"({actual}−{predicted})²"


def chi_square_term(observed: object, expected: str) -> str:
    return f"{squared_miss(observed, expected)}/{expected}"


def net_gain(gain: float, cost: float) -> str:
    """What a split is worth to pruning: `30 − 10 = +20`."""
    return f"{gain:.0f} − {cost:.0f} = {signed(gain - cost)}"

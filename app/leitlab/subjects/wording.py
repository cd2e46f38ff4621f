"""One wording of each worked step."""

import math

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import Metric


def decimal(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.3f}"


def percent(share: float) -> str:
    """To one decimal, or as many more as keep it from passing for none or all."""
    if math.isnan(share):
        return "undefined"
    margin = min(share, 1 - share)
    digits = max(1, -math.floor(math.log10(margin) + 1e-9) - 2) if margin > 0 else 1
    return f"{share:.{digits}%}".replace(".0%", "%")


def _cells(times: Counts, order: list[str], counts: Counts | None) -> str:
    """A sum of cells as it is written: by their names, or else with `counts` filled in."""
    terms = []
    for cell in order:
        if weight := getattr(times, cell):
            term = cell.upper() if counts is None else str(getattr(counts, cell))
            terms.append(term if weight == 1 else f"{weight}×{term}")
    return terms[0] if len(terms) == 1 else f"({'+'.join(terms)})"


def formula(metric: Metric, counts: Counts | None = None) -> str:
    # Textbooks start the denominator with the numerator's cells: FP / (FP+TN).
    order = sorted(("tp", "tn", "fp", "fn"), key=lambda cell: not getattr(metric.top, cell))
    return " / ".join(_cells(times, order, counts) for times in (metric.top, metric.bottom))


def equation(metric: Metric, counts: Counts) -> str:
    """The formula with its numbers filled in, and the result."""
    return f"{formula(metric, counts)} = {decimal(metric.of(counts))}"


def undefined(metric: Metric) -> str:
    return f"The {metric.name} is undefined, because {metric.undefined_when}."


_FLOAT_DIGITS = 300


def p_text(log_p: float) -> str:
    """A chance from its natural log, which still tells it where the chance itself rounds to 0."""
    power = log_p / math.log(10)
    if power < -_FLOAT_DIGITS:
        return f"1e{round(power)}"
    return f"{math.exp(log_p):.3f}" if power >= -3 else f"{math.exp(log_p):.0e}"

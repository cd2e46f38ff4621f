"""How each criterion scores a split, and the working behind the score."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from leitlab.engine import criteria
from leitlab.engine.arrays import Floats
from leitlab.engine.chi_square import chi_square, log_p_value
from leitlab.engine.working import gini_working
from leitlab.subjects.panels import decimal

SHOWN = 4  # branches, and classes, that are worked out one by one
_FLOAT_DIGITS = 300


class Score(NamedTuple):
    merit: float  # higher is better
    length: float  # of its bar
    text: str


class Working(NamedTuple):
    columns: list[str]
    rows: list[list[str]]  # for the first branches
    lines: list[str]


class Criterion(NamedTuple):
    name: str
    better: str
    impurity: str  # what places the cut of a number
    score: Callable[[Floats], Score]
    working: Callable[[Floats], Working]
    try_this: str


def _higher(measure: Callable[[Floats], Floats]) -> Callable[[Floats], Score]:
    def score(table: Floats) -> Score:
        value = float(measure(table))
        return Score(value, value, decimal(value))

    return score


def _lower(value: float, text: str) -> Score:
    return Score(-value, value, text)


def _sum(terms: Iterable[str], count: int) -> str:
    return " + ".join([*terms, *["…"] * (count > SHOWN)])


def _weighted(name: str, sizes: Floats, values: Iterable[str], result: str) -> list[str]:
    terms = (f"{size:.0f}×{value}" for size, value in zip(sizes[:SHOWN], values, strict=True))
    return [f"{name} = ({_sum(terms, len(sizes))})/{sizes.sum():.0f} ≈ {result}"]


def _gini_score(table: Floats) -> Score:
    value = float(criteria.weighted_gini(table))
    return _lower(value, decimal(value))


def _purity(table: Floats) -> Floats:
    return 1 - criteria.weighted_gini(table)


def squares(counts: Sequence[float]) -> str:
    present = [count for count in counts if count]
    terms = [f"{count}²" for count in present[:SHOWN]]
    return f"({_sum(terms, len(present)).replace(' ', '')})/{sum(counts)}²"


def _gini(table: Floats) -> Working:
    groups = gini_working(table[:SHOWN]).children
    values = [decimal(group.impurity) for group in groups]
    before, after = criteria.gini_impurity(table.sum(axis=0)), criteria.weighted_gini(table)
    lines = _weighted("after", table.sum(axis=1), values, decimal(float(after)))
    return Working(
        ["1 − Σp²", "Gini"],
        [[f"1−{squares(g.counts)}", value] for g, value in zip(groups, values, strict=True)],
        [f"before = {decimal(float(before))}", *lines],
    )


def _gini_purity(table: Floats) -> Working:
    groups = gini_working(table[:SHOWN]).children
    values = [decimal(group.purity) for group in groups]
    before, after = criteria.gini_purity(table.sum(axis=0)), float(_purity(table))
    lines = _weighted("after", table.sum(axis=1), values, decimal(after))
    return Working(
        ["Σp²", "purity"],
        [[squares(g.counts), value] for g, value in zip(groups, values, strict=True)],
        [f"before = {decimal(float(before))}", *lines, f"as impurity: 1 − that = {1 - after:.3f}"],
    )


def _gain(table: Floats) -> Working:
    groups = gini_working(table[:SHOWN]).children
    rows = []
    for group in groups:
        terms = [f"{bits:.2f}" for bits, n in zip(group.bits, group.counts, strict=True) if n]
        rows.append([_sum(terms[:SHOWN], len(terms)).replace(" ", ""), decimal(group.entropy)])
    before = decimal(float(criteria.entropy(table.sum(axis=0))))
    after = decimal(float(criteria.weighted_entropy(table)))
    lines = [
        f"entropy before = {before}",
        *_weighted("after", table.sum(axis=1), [row[1] for row in rows], after),
        f"gain = {before} − {after} ≈ {decimal(float(criteria.information_gain(table)))}",
    ]
    return Working(["−Σp log₂p", "bits"], rows, lines)


def _gain_ratio(table: Floats) -> Working:
    sizes = table.sum(axis=1)
    # The branches' sizes are taken as classes. Those that are not shown count as one.
    shares = gini_working([[*sizes[:SHOWN], sizes[SHOWN:].sum()]]).parent
    rows = [
        [f"{size:.0f}/{shares.size}", decimal(bits)]
        for size, bits in zip(sizes[:SHOWN], shares.bits, strict=False)
    ]
    gain = decimal(float(criteria.information_gain(table)))
    information = decimal(float(criteria.split_information(table)))
    lines = [
        _gain(table).lines[-1],
        f"split information = {_sum((row[1] for row in rows), len(sizes))} ≈ {information}",
        f"ratio = {gain} / {information} ≈ {decimal(float(criteria.gain_ratio(table)))}",
    ]
    return Working(["share w", "−w log₂w"], rows, lines)


def p_text(log_p: float) -> str:
    """A chance from its natural log, which still tells it where the chance itself rounds to 0."""
    power = log_p / math.log(10)
    if power < -_FLOAT_DIGITS:
        return f"1e{round(power)}"
    return f"{math.exp(log_p):.3f}" if power >= -3 else f"{math.exp(log_p):.0e}"


def _chi_square_score(table: Floats) -> Score:
    test = chi_square(table)
    log_p = log_p_value(float(test.statistic), int(test.dof))
    return Score(-log_p, -log_p, f"χ² {test.statistic:.1f}, p {p_text(log_p)}")


def _chi_square(table: Floats) -> Working:
    test = chi_square(table)
    statistic, dof = float(test.statistic), int(test.dof)
    totals = [f"{total:.2f}" for total in test.terms[:SHOWN].sum(axis=1)]
    rows = [
        [" ".join([*(f"{e:.1f}" for e in line[:SHOWN]), *["…"] * (len(line) > SHOWN)]), total]
        for line, total in zip(test.expected[:SHOWN], totals, strict=True)
    ]
    observed, expected = table[0, 0], test.expected[0, 0]
    lines = [
        f"first: ({observed:.0f}−{expected:.2f})²/{expected:.2f} ≈ {test.terms[0, 0]:.2f}",
        f"χ² = {_sum(totals, len(table))} ≈ {statistic:.2f}",
        f"freedom = ({len(table)}−1)×({table.shape[1]}−1) = {dof}",
        f"p = {p_text(log_p_value(statistic, dof))}",
    ]
    return Working(["expected E", "Σ(O−E)²/E"], rows, lines)


def _variance_score(table: Floats) -> Score:
    value = float(np.average(table[:, 2], weights=table[:, 0]))
    return _lower(value, f"{value:.4g}")


def _variance(table: Floats) -> Working:
    rows = [
        [f"{mean:.3g}", f"{size * spread:.4g}/{size:.0f} = {spread:.4g}"]
        for size, mean, spread in table[:SHOWN].tolist()
    ]
    values = (f"{spread:.4g}" for spread in table[:SHOWN, 2])
    lines = _weighted("after", table[:, 0], values, _variance_score(table).text)
    return Working(["mean", "Σ(y−mean)²/n"], rows, lines)


CRITERIA = {
    "gini": Criterion(
        "weighted Gini",
        "lowest",
        "gini",
        _gini_score,
        _gini,
        "Step through the criteria. Do they all choose the same feature?",
    ),
    "purity": Criterion(
        "weighted purity",
        "highest",
        "gini",
        _higher(_purity),
        _gini_purity,
        "Go back to gini: each score becomes 1 minus itself, and the order stays.",
    ),
    "gain": Criterion(
        "information gain",
        "highest",
        "entropy",
        _higher(criteria.information_gain),
        _gain,
        "Give the meaningless ID more values until it wins. Then try gain-ratio.",
    ),
    "gain-ratio": Criterion(
        "gain ratio",
        "highest",
        "entropy",
        _higher(criteria.gain_ratio),
        _gain_ratio,
        "Give the ID 6 values, and compare with gain. Can more still fool it?",
    ),
    "chi-square": Criterion(
        "chi-square",
        "lowest p",
        "gini",
        _chi_square_score,
        _chi_square,
        "Press i: the ID gets the biggest χ² of all. Does it get the lowest p?",
    ),
    "variance": Criterion(
        "weighted variance",
        "lowest",
        "squared_error",
        _variance_score,
        _variance,
        "Average the branches' variances without weights. Why is that unfair?",
    ),
}

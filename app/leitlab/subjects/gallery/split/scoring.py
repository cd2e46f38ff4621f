"""Each criterion's score for a split, and its working."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from leitlab.engine import criteria
from leitlab.engine.arrays import Floats
from leitlab.engine.chi_square import chi_square, log_p_value
from leitlab.engine.working import gini_working
from leitlab.subjects.wording import (
    CHI_SQUARE_TERM,
    ENTROPY,
    GINI,
    MOST_TERMS,
    PURITY,
    VARIANCE,
    added,
    chi_square_term,
    decimal,
    gini_sum,
    p_text,
    purity_sum,
    weighted_mean,
)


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
    answer: str


def _higher(measure: Callable[[Floats], Floats]) -> Callable[[Floats], Score]:
    def score(table: Floats) -> Score:
        value = float(measure(table))
        return Score(value, value, decimal(value))

    return score


def _lower(value: float, text: str) -> Score:
    return Score(-value, value, text)


def _after(sizes: Floats, values: Iterable[str], result: str) -> str:
    return f"after = {weighted_mean(sizes.tolist(), values)} ≈ {result}"


def _gini_score(table: Floats) -> Score:
    value = float(criteria.weighted_gini(table))
    return _lower(value, decimal(value))


def _purity(table: Floats) -> Floats:
    return 1 - criteria.weighted_gini(table)


def _gini(table: Floats) -> Working:
    groups = gini_working(table[:MOST_TERMS]).children
    values = [decimal(group.impurity) for group in groups]
    before, after = criteria.gini_impurity(table.sum(axis=0)), criteria.weighted_gini(table)
    weighted = _after(table.sum(axis=1), values, decimal(float(after)))
    return Working(
        [GINI, "Gini"],
        [[gini_sum(g.counts), value] for g, value in zip(groups, values, strict=True)],
        [f"before = {decimal(float(before))}", weighted],
    )


def _gini_purity(table: Floats) -> Working:
    groups = gini_working(table[:MOST_TERMS]).children
    values = [decimal(group.purity) for group in groups]
    before, after = criteria.gini_purity(table.sum(axis=0)), float(_purity(table))
    weighted = _after(table.sum(axis=1), values, decimal(after))
    return Working(
        [PURITY, "purity"],
        [[purity_sum(g.counts), value] for g, value in zip(groups, values, strict=True)],
        [
            f"before = {decimal(float(before))}",
            weighted,
            f"as impurity: 1 − that = {1 - after:.3f}",
        ],
    )


def _gain(table: Floats) -> Working:
    groups = gini_working(table[:MOST_TERMS]).children
    rows = []
    for group in groups:
        terms = [f"{bits:.2f}" for bits, n in zip(group.bits, group.counts, strict=True) if n]
        rows.append([added(terms[:MOST_TERMS], len(terms), "+"), decimal(group.entropy)])
    before = decimal(float(criteria.entropy(table.sum(axis=0))))
    after = decimal(float(criteria.weighted_entropy(table)))
    lines = [
        f"entropy before = {before}",
        _after(table.sum(axis=1), [row[1] for row in rows], after),
        f"gain = {before} − {after} ≈ {decimal(float(criteria.information_gain(table)))}",
    ]
    return Working([ENTROPY, "bits"], rows, lines)


def _gain_ratio(table: Floats) -> Working:
    sizes = table.sum(axis=1)
    # The branches' sizes are taken as classes. Those that are not shown count as one.
    shares = gini_working([[*sizes[:MOST_TERMS], sizes[MOST_TERMS:].sum()]]).parent
    rows = [
        [f"{size:.0f}/{shares.size}", decimal(bits)]
        for size, bits in zip(sizes[:MOST_TERMS], shares.bits, strict=False)
    ]
    gain = decimal(float(criteria.information_gain(table)))
    information = decimal(float(criteria.split_information(table)))
    lines = [
        _gain(table).lines[-1],
        f"split information = {added((row[1] for row in rows), len(sizes))} ≈ {information}",
        f"ratio = {gain} / {information} ≈ {decimal(float(criteria.gain_ratio(table)))}",
    ]
    return Working(["share w", "−w log₂w"], rows, lines)


def _chi_square_score(table: Floats) -> Score:
    test = chi_square(table)
    log_p = log_p_value(float(test.statistic), int(test.dof))
    return Score(-log_p, -log_p, f"χ² {test.statistic:.1f}, p {p_text(log_p)}")


def _chi_square(table: Floats) -> Working:
    test = chi_square(table)
    statistic, dof = float(test.statistic), int(test.dof)
    totals = [f"{total:.2f}" for total in test.terms[:MOST_TERMS].sum(axis=1)]
    rows = [
        [added((f"{e:.1f}" for e in line[:MOST_TERMS]), len(line), " "), total]
        for line, total in zip(test.expected[:MOST_TERMS], totals, strict=True)
    ]
    first = chi_square_term(f"{table[0, 0]:.0f}", f"{test.expected[0, 0]:.2f}")
    lines = [
        f"first: {first} ≈ {test.terms[0, 0]:.2f}",
        f"χ² = {added(totals, len(table))} ≈ {statistic:.2f}",
        f"freedom = ({len(table)}−1)×({table.shape[1]}−1) = {dof}",
        f"p = {p_text(log_p_value(statistic, dof))}",
    ]
    return Working(["expected E", f"Σ{CHI_SQUARE_TERM}"], rows, lines)


def _variance_score(table: Floats) -> Score:
    value = float(np.average(table[:, 2], weights=table[:, 0]))
    return _lower(value, f"{value:.4g}")


def _variance(table: Floats) -> Working:
    rows = [
        [f"{mean:.3g}", f"{size * spread:.4g}/{size:.0f} = {spread:.4g}"]
        for size, mean, spread in table[:MOST_TERMS].tolist()
    ]
    values = (f"{spread:.4g}" for spread in table[:MOST_TERMS, 2])
    lines = [_after(table[:, 0], values, _variance_score(table).text)]
    return Working(["mean", VARIANCE], rows, lines)


CRITERIA = {
    "gini": Criterion(
        "weighted Gini",
        "lowest",
        "gini",
        _gini_score,
        _gini,
        "Step through the criteria. Do they all choose the same feature?",
        "Often, but not always: gain ratio and chi-square charge for having many branches.",
    ),
    "purity": Criterion(
        "weighted purity",
        "highest",
        "gini",
        _higher(_purity),
        _gini_purity,
        "Go back to gini. Does the order of the features change?",
        "No: they add up to 1, so the highest purity is the lowest impurity.",
    ),
    "gain": Criterion(
        "information gain",
        "highest",
        "entropy",
        _higher(criteria.information_gain),
        _gain,
        "Give the meaningless ID more values until it wins. Then try gain-ratio.",
        "Tiny branches are pure by luck, which fools gain. Gain ratio charges for them.",
    ),
    "gain-ratio": Criterion(
        "gain ratio",
        "highest",
        "entropy",
        _higher(criteria.gain_ratio),
        _gain_ratio,
        "Give the ID 6 values, and compare with gain. Can more still fool it?",
        "Yes, on a small table: the charge curbs the bias, and does not remove it.",
    ),
    "chi-square": Criterion(
        "chi-square",
        "lowest p",
        "gini",
        _chi_square_score,
        _chi_square,
        "Press i: the ID gets the biggest χ² of all. Does it get the lowest p?",
        "Seldom: it has so many degrees of freedom that luck alone gives a large χ².",
    ),
    "variance": Criterion(
        "weighted variance",
        "lowest",
        "squared_error",
        _variance_score,
        _variance,
        "Average the branches' variances without weights. Why is that unfair?",
        "A branch of one row always has variance 0, and would count as much as all the rest.",
    ),
}

from itertools import product

import pytest
from scipy import stats

from leitlab.formulas import distributions

FREEDOMS = [0.5, 1, 2, 3, 7.3, 30, 1000, 10**6]
LAWS = {
    "norm": (stats.norm, [(0, 1), (100, 15), (0, 1e-6)]),
    "t": (stats.t, [(df,) for df in FREEDOMS]),
    "chi2": (stats.chi2, [(df,) for df in FREEDOMS]),
    "binom": (stats.binom, list(product([1, 7, 100, 5001, 10**6], [1e-6, 0.13, 0.55, 0.999]))),
    "poisson": (stats.poisson, [(0.01,), (3,), (250.5,), (10**5,)]),
}
SHARES = [1e-30, 1e-12, 1e-5, 0.025, 0.3, 0.4999, 0.51, 0.8, 0.975, 1 - 1e-9]


def near(expected):
    return pytest.approx(expected, rel=1e-7, abs=1e-290)


@pytest.mark.parametrize("name", LAWS)
def test_a_distribution_agrees_with_scipy_into_its_far_tails(name):
    law, cases = LAWS[name]
    density = "pmf" if hasattr(law, "pmf") else "pdf"
    for parameters, share in product(cases, SHARES):
        x = float(law.ppf(share, *parameters))
        assert getattr(distributions, f"{name}inv")(share, *parameters) == near(x), parameters
        for kind, at in product([density, "cdf"], [x, x + 0.5, x + 3, -1]):
            found = getattr(distributions, name + kind)(at, *parameters)
            assert found == near(getattr(law, kind)(at, *parameters)), (kind, at, parameters)


def test_the_upper_tail_of_chi_square_keeps_its_digits():
    for df, share in product(FREEDOMS, [1e-200, *SHARES[:-1]]):
        assert distributions.chi2sf(float(stats.chi2.isf(share, df)), df) == near(share)


def test_the_edges_of_a_distribution():
    assert [distributions.binompmf(k, 3, p) for k, p in [(0, 0), (3, 1), (1, 1)]] == [1, 1, 0]
    assert [distributions.binomcdf(1, 3, p) for p in (0, 1)] == [1, 0]
    assert [distributions.binominv(share, 5, 0.5) for share in (0, 0.5, 1)] == [0, 2, 5]
    assert [distributions.chi2pdf(0, df) for df in (2, 3)] == [0.5, 0]
    assert distributions.tinv(0.5, 4) == distributions.chi2inv(0, 4) == 0
    assert distributions.poissonpmf(0, 0) == distributions.poissoncdf(0, 0) == 1
